//! Warns about the git settings that would make a fresh clone fail `audit verify`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use waggle_sys as sys;
use waggle_types::error::LogError;
use waggle_types::package::{File, Tree};
use waggle_types::project::{CHECKSUM_FILE, LOCK_FILE, Lockfile, MANIFEST_FILE, Manifest, marked_block};
use waggle_types::text;

use super::{CheckedPackages, SyncContext};
use crate::config::{ScopeKind, find_git_root};
use crate::git::{IgnoreRule, WorkingTree};
use crate::kinds::{OutputPlanner, get_link_name};

const ATTRIBUTES_FILE: &str = ".gitattributes";
const CONVERSION_ATTRIBUTES: [&str; 5] = ["text", "eol", "ident", "filter", "working-tree-encoding"];
const MAX_LISTED_PATHS: usize = 3;

/// The paths that a clone needs for the packages that one sync affected.
#[derive(Default)]
struct RequiredPaths<'a> {
    /// The symlinks, the agents' config files and waggle's own files.
    files: BTreeSet<PathBuf>,
    packages: Vec<(PathBuf, &'a Tree)>,
    /// The `path` sources in the repository, which `audit verify` compares too.
    sources: Vec<(PathBuf, &'a Tree)>,
}

/// Warns about ignored files, converted files and nested repositories. It must be called after the plan is applied,
/// because packages can contain their own `.gitignore` and `.gitattributes` files.
pub(super) fn warn_about_clone_problems(
    sync: &SyncContext<'_>,
    manifest: &Manifest,
    lockfile: &Lockfile,
    checked_packages: &CheckedPackages,
    derived_skills: &BTreeMap<waggle_types::package::PackageId, Tree>,
) {
    let working_tree = WorkingTree::open(&sync.workspace.scope.root);
    if sync.workspace.scope.kind == ScopeKind::User
        || working_tree.repository_root().is_none()
        || lockfile.packages.is_empty()
    {
        return;
    }
    let mut required = list_required_paths(sync, manifest, lockfile, checked_packages);
    required.packages.extend(
        derived_skills
            .iter()
            .filter_map(|(package_id, tree)| Some((sync.workspace.get_install_directory(package_id)?, tree))),
    );
    warn_about_ignored_paths(sync, &working_tree, &required);
    warn_about_conversions(sync, &working_tree, &required);
    let directories = required.packages.iter().chain(&required.sources).map(|(directory, _)| &**directory);
    let directories: BTreeSet<_> = directories.chain(required.files.iter().filter_map(|file| file.parent())).collect();
    let repositories: BTreeSet<_> = directories.into_iter().filter_map(find_git_root).collect();
    for repository in repositories.into_iter().filter(|it| Some(*it) != working_tree.repository_root()) {
        sync.context.frontend.warn(&format!(
            "`{}` is a nested git repository, so a clone verifies only if it is a submodule, has these files committed, and is checked out with `git submodule update --init`",
            sync.workspace.scope.format_path(repository)
        ));
    }
}

fn list_required_paths<'a>(
    sync: &SyncContext<'_>,
    manifest: &Manifest,
    lockfile: &Lockfile,
    checked_packages: &'a CheckedPackages,
) -> RequiredPaths<'a> {
    let workspace = sync.workspace;
    let mut required = RequiredPaths::default();
    let project_files = [MANIFEST_FILE, LOCK_FILE, CHECKSUM_FILE, ATTRIBUTES_FILE];
    required.files.extend(project_files.map(|name| workspace.scope.manifest_directory.join(name)));
    required.files.extend(manifest.patched.iter().map(|package_id| workspace.scope.get_patch_path(package_id)));
    let planner = OutputPlanner::new(workspace, manifest, &sync.shared_agents);
    for (package_id, checked) in
        checked_packages.iter().filter(|(package_id, _)| !manifest.disabled.contains(package_id))
    {
        let (Some((prepared, _)), Some(locked)) = (checked, lockfile.packages.get(package_id)) else { continue };
        let Ok(layout) = planner.plan_layout(package_id, locked, Some(&prepared.tree)) else { continue };
        required
            .packages
            .extend(workspace.get_install_directory(package_id).map(|directory| (directory, &prepared.tree)));
        let source = workspace
            .get_source_path(&locked.source)
            .filter(|source| workspace.is_source_required(source) && source.is_dir());
        let source = source.filter(|_| !workspace.is_in_place(package_id, &locked.source));
        required.sources.extend(source.map(|source| (source, prepared.base_tree.as_ref().unwrap_or(&prepared.tree))));
        required.files.extend(layout.config_entries.into_iter().map(|entry| entry.section.file));
        let link_directories =
            layout.link_directories.iter().filter(|directory| **directory != workspace.skills_directory);
        required
            .files
            .extend(link_directories.map(|directory| directory.join(get_link_name(package_id, locked).as_str())));
        for directory in
            layout.skill_link_directories.iter().filter(|directory| **directory != workspace.skills_directory)
        {
            required.files.extend(layout.derived_skills.iter().map(|skill| directory.join(skill.name.as_str())));
        }
    }
    required
}

fn format_paths(sync: &SyncContext<'_>, paths: &[PathBuf]) -> String {
    let listed =
        paths.iter().take(MAX_LISTED_PATHS).map(|path| format!("`{}`", sync.workspace.scope.format_path(path)));
    let remaining_count = paths.len().saturating_sub(MAX_LISTED_PATHS);
    text::join_with_and(
        listed.chain((remaining_count > 0).then(|| format!("{} more", text::format_thousands(remaining_count)))),
    )
}

fn warn_about_ignored_paths(sync: &SyncContext<'_>, working_tree: &WorkingTree, required: &RequiredPaths<'_>) {
    let mut paths_by_rule = BTreeMap::<IgnoreRule, Vec<PathBuf>>::new();
    let mut check_path = |path: PathBuf| {
        working_tree.find_ignore_rule(&path).map(|rule| paths_by_rule.entry(rule).or_default().push(path))
    };
    for path in &required.files {
        check_path(path.clone());
    }
    for (directory, tree) in &required.packages {
        if check_path(directory.clone()).is_none() {
            for path in tree.files().keys() {
                check_path(path.to_path(directory));
            }
        }
    }
    let scope = &sync.workspace.scope;
    let is_restorable = |path: &PathBuf| {
        let is_project_file =
            [MANIFEST_FILE, LOCK_FILE].iter().any(|name| *path == scope.manifest_directory.join(name));
        !is_project_file && !path.starts_with(scope.get_waggle_subdirectory("patches"))
    };
    for (rule, paths) in paths_by_rule {
        let hint = if paths.iter().all(is_restorable) {
            "until `waggle install --locked` runs there"
        } else {
            "until you change that rule or use `git add --force`"
        };
        let paths = format_paths(sync, &paths);
        sync.context.frontend.warn(&format!("git ignores {paths} ({rule}), so a clone will not verify {hint}"));
    }
}

fn warn_about_conversions(sync: &SyncContext<'_>, working_tree: &WorkingTree, required: &RequiredPaths<'_>) {
    // waggle's block disables conversions, so only a later line or a file in a subdirectory can enable them.
    let root_file = sys::read_optional(&sync.workspace.scope.root.join(ATTRIBUTES_FILE))
        .ok_or_log("cannot read .gitattributes")
        .flatten();
    let is_overridden = !marked_block::ends_with_block(&root_file.unwrap_or_default());
    let has_attributes = |directory: &PathBuf, tree: &Tree| {
        let mut parents = directory.ancestors().skip(1).take_while(|parent| *parent != sync.workspace.scope.root);
        tree.files().keys().any(|path| path.file_name() == ATTRIBUTES_FILE)
            || parents.any(|parent| parent.join(ATTRIBUTES_FILE).exists())
    };
    let packages =
        required.packages.iter().filter(|(directory, tree)| is_overridden || has_attributes(directory, tree));
    let files: BTreeMap<_, _> = packages
        .chain(&required.sources)
        .flat_map(|(directory, tree)| tree.files().iter().map(|(path, file)| (path.to_path(directory), file)))
        .collect();
    if files.is_empty() {
        return;
    }
    let mut paths_by_attribute = BTreeMap::<String, Vec<PathBuf>>::new();
    for (path, attributes) in
        working_tree.read_attributes(&CONVERSION_ATTRIBUTES, &Vec::from_iter(files.keys().cloned()))
    {
        if let Some(attribute) = files.get(&path).and_then(|file| find_conversion(file, &attributes)) {
            paths_by_attribute.entry(attribute).or_default().push(path);
        }
    }
    for (attribute, paths) in paths_by_attribute {
        sync.context.frontend.warn(&format!(
            "git converts {} (`{attribute}` in a {ATTRIBUTES_FILE}), so a clone will not verify until you unset that attribute",
            format_paths(sync, &paths)
        ));
    }
}

/// Returns the attribute, in gitattributes(5) syntax, that would make the bytes in a clone differ from `file`.
fn find_conversion(file: &File, attributes: &BTreeMap<String, String>) -> Option<String> {
    let get_value = |name: &str| attributes.get(name).map(String::as_str).filter(|value| *value != "unset");
    let contains = |needle: &[u8]| memchr::memmem::find(file.bytes(), needle).is_some();
    let is_text = get_value("text").is_some_and(|value| value != "auto" || !contains(b"\0"));
    let has_bare_newline = || file.bytes().array_windows().any(|[left, right]| *right == b'\n' && *left != b'\r');
    let name = match get_value("eol") {
        Some("crlf") if is_text && has_bare_newline() => "eol",
        eol if is_text && eol != Some("crlf") && contains(b"\r\n") => "text",
        _ if get_value("ident").is_some() && contains(b"$Id") => "ident",
        _ if get_value("filter").is_some() && file.bytes().starts_with(b"version https://git-lfs") => "filter",
        _ => "working-tree-encoding",
    };
    get_value(name).map(|value| if value == "set" { name.to_owned() } else { format!("{name}={value}") })
}
