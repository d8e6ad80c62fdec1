//! Warns about links from a skill to outside files that are not installed, and names the command that installs them.

use std::collections::{BTreeMap, BTreeSet};

use waggle_sys as sys;
use waggle_types::package::links::{find_outside_links, join_paths};
use waggle_types::package::{Kind, Name, PackageId, Tree};
use waggle_types::project::{Artifact, GitReference, LockedSource, Lockfile};
use waggle_types::text;

use super::{CheckedPackages, SyncContext};
use crate::config::ScopeKind;
use crate::sources::OutsideLink;

const MAX_LISTED_LINKS: usize = 5;

pub(super) fn warn_about_unresolved_links(
    sync: &SyncContext<'_>,
    lockfile: &Lockfile,
    checked_packages: &CheckedPackages,
    derived_skills: &BTreeMap<PackageId, Tree>,
) {
    let workspace = sync.workspace;
    let is_installed = |name: &str| {
        let package_id = name.parse::<Name>().map(|name| Kind::Skill.package_id(&name));
        package_id.is_ok_and(|package_id| lockfile.contains(&package_id) || derived_skills.contains_key(&package_id))
            || workspace.skills_directory.join(name).exists()
    };
    let is_resolvable = |link: &str| match link.split('/').nth(1) {
        Some("..") | None => sys::normalize_path(&workspace.skills_directory.join("skill").join(link)).exists(),
        Some(sibling) => is_installed(sibling),
    };
    for (package_id, (prepared, _)) in
        checked_packages.iter().filter_map(|(package_id, checked)| Some((package_id, checked.as_ref()?)))
    {
        if workspace.lockfile.packages.get(package_id).is_some_and(|locked| locked.digest == prepared.tree.digest()) {
            continue;
        }
        let mut links_by_hint = BTreeMap::<String, BTreeSet<String>>::new();
        for OutsideLink { target, skill_directory } in
            prepared.outside_links.iter().filter(|it| !is_resolvable(&it.target))
        {
            let hint = match skill_directory.as_deref().map(|directory| (directory, get_file_name(directory))) {
                Some((_, name)) if is_installed(name) => format!("that skill is installed at `../{name}`"),
                Some((directory, _)) => {
                    format!(
                        "install that skill with `{}`",
                        format_skill_command(sync, &prepared.locked_source, directory)
                    )
                }
                None => describe_shared_file(sync, &prepared.locked_source),
            };
            links_by_hint.entry(hint).or_default().insert(target.clone());
        }
        // A derived skill is a copy in the skills directory, so its links to the plugin's other files do not resolve.
        for component in lockfile.packages.get(package_id).into_iter().flat_map(|locked| locked.components()) {
            let links = derived_skills.get(&component).map_or_default(find_outside_links);
            let is_in_plugin = |link: &String| prepared.tree.contains_path(&join_paths("skills/skill", link));
            let is_plugin_link = |link: &String| link.contains(&format!("plugins/{}/", package_id.name));
            let hint = format!(
                "agents other than Claude Code find it in `{}/skills`",
                workspace.format_install_directory(package_id)
            );
            for link in
                links.into_iter().filter(|link| !is_resolvable(link) && is_in_plugin(link) && !is_plugin_link(link))
            {
                links_by_hint.entry(hint.clone()).or_default().insert(link);
            }
        }
        for (hint, links) in links_by_hint {
            let listed = links.iter().take(MAX_LISTED_LINKS).map(|link| format!("`{link}`"));
            let remainder =
                (links.len() > MAX_LISTED_LINKS).then(|| format!("{} more", links.len() - MAX_LISTED_LINKS));
            let links = text::join_with_and(listed.chain(remainder));
            sync.context
                .frontend
                .warn(&format!("{package_id}: it links to {links}, where nothing is installed; {hint}"));
        }
    }
}

fn get_file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn get_scope_flag(sync: &SyncContext<'_>) -> &'static str {
    if sync.workspace.scope.kind == ScopeKind::User { " -g" } else { "" }
}

/// Returns the spec of the repository or archive of `locked_source`, and the directory of the skill in it.
fn locate_in_source(locked_source: &LockedSource) -> Option<(String, &str)> {
    let (spec, path) = match locked_source {
        LockedSource::Git { url, path, reference: GitReference::Head, .. } => (url.clone(), path),
        LockedSource::Git { url, path, reference: GitReference::Ref(name), .. } => (format!("{url}#{name}"), path),
        LockedSource::Git { url, path, reference: GitReference::Range(range), .. } => {
            (format!("{url}#semver:{range}"), path)
        }
        LockedSource::Registry { artifact: Artifact::Git { location, path, .. }, .. }
        | LockedSource::Archive { location, path, .. } => (location.clone(), path),
        _ => return None,
    };
    let is_shell_safe = spec.chars().all(|c| c.is_ascii_alphanumeric() || "./-_:@#".contains(c));
    Some((
        if is_shell_safe { spec } else { text::quote_shell_argument(&spec) },
        path.as_ref().map_or("", |path| path.as_str()),
    ))
}

/// Returns the command that installs the skill in `directory`, which is relative to the skill at `locked_source`.
fn format_skill_command(sync: &SyncContext<'_>, locked_source: &LockedSource, directory: &str) -> String {
    let name = text::quote_shell_argument(get_file_name(directory));
    let arguments = match (
        locked_source.get_catalog_source(),
        sync.workspace.get_source_path(locked_source),
        locate_in_source(locked_source),
    ) {
        (Some(source), ..) => format!("{name} --from {source}"),
        (_, Some(source), _) => sync.context.format_path_argument(&sys::normalize_path(&source.join(directory))),
        (.., Some((spec, path))) if !join_paths(path, directory).starts_with("..") => {
            format!("{spec} --skill {}", text::quote_shell_argument(&join_paths(path, directory)))
        }
        _ => name,
    };
    format!("waggle install{} {arguments}", get_scope_flag(sync))
}

/// Returns the hint for a link target that is not part of any skill. Such a file can be installed only by installing
/// the directory that contains `skills` as a plugin.
fn describe_shared_file(sync: &SyncContext<'_>, locked_source: &LockedSource) -> String {
    let spec = match sync.workspace.get_source_path(locked_source) {
        Some(source) => source
            .parent()
            .filter(|it| it.ends_with("skills"))
            .and_then(|it| Some(sync.context.format_path_argument(it.parent()?))),
        None => locate_in_source(locked_source)
            .filter(|(_, path)| path.rsplit('/').nth(1) == Some("skills"))
            .map(|(spec, _)| spec),
    };
    match spec {
        Some(spec) => format!(
            "the target is not part of a skill; install the whole source with `waggle plugin install{} {spec}`",
            get_scope_flag(sync)
        ),
        None => "the target is not part of a skill, so copy it from the source".to_owned(),
    }
}
