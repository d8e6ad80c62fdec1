//! `waggle remove`: removes packages from the manifest, along with the dependencies that no other package requires.

use std::collections::BTreeSet;

use waggle_core::agents::Agent;
use waggle_core::audit_log::AuditAction;
use waggle_core::kinds;
use waggle_core::sync::resolution::Resolution;
use waggle_core::sync::{SyncOptions, SyncReport, SyncRequest, sync_workspace};
use waggle_core::target_agents::TargetAgents;
use waggle_core::workspace::Workspace;
use waggle_core::{Context, agents};
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::{Kind, PackageId, PackageIdSpec};
use waggle_types::text;

use crate::error::CodeExt;

#[derive(Debug, Default)]
pub(crate) struct RemoveOptions {
    pub names: Vec<String>,
    pub kind: Option<Kind>,
    pub all: bool,
    /// The agents to remove the packages for. If no package is selected, the agents are removed from the manifest.
    pub agents: Vec<String>,
}

pub(crate) fn remove_packages(
    context: &Context<'_>,
    options: &RemoveOptions,
    sync_options: &SyncOptions,
) -> Result<SyncReport> {
    let workspace = Workspace::open_exclusive(context)?;
    let manifest = &workspace.manifest;
    let lockfile = &workspace.lockfile;
    if options.names.is_empty() && !options.all {
        return remove_agents(context, &workspace, options, sync_options);
    }
    let selected_ids = select_packages_to_remove(context, &workspace, options)?;
    let mut request = SyncRequest::new(&workspace);
    let members = lockfile.get_dependency_closure(selected_ids.iter().cloned());
    if !options.agents.is_empty() {
        let agents = options.agents.iter().map(|agent_id| agents::find_agent(agent_id)).collect::<Result<Vec<_>>>()?;
        for package_id in members.iter().filter(|package_id| {
            !package_id.kind.is_group() && (selected_ids.contains(package_id) || lockfile.contains(package_id))
        }) {
            remove_for_agents(&workspace, &mut request, package_id, &agents)?;
        }
        let report = sync_workspace(context, &workspace, &request, sync_options)?;
        let removed_packages = text::join_with_commas(
            report.changes.iter().filter(|it| it.action == AuditAction::Remove).map(|it| it.kind.package_id(&it.name)),
        );
        if !removed_packages.is_empty() {
            context.frontend.note(&format!(
                "no remaining agent uses these packages, so they are removed completely: {removed_packages}"
            ));
        }
        return Ok(report);
    }
    let is_named_pack =
        |package_id: &&PackageId| package_id.kind.is_group() && manifest.packs.contains_key(&package_id.name);
    let (named_packs, other_packages): (Vec<_>, Vec<_>) = selected_ids.iter().partition(is_named_pack);
    for pack in &named_packs {
        request.manifest.set_pack(&pack.name, None);
    }
    for package_id in &other_packages {
        request.manifest.set_package(package_id, None);
    }
    exclude_members(&workspace, &mut request, other_packages);
    let direct_dependencies: Vec<_> =
        members.into_iter().filter(|package_id| request.manifest.packages.contains_key(package_id)).collect();
    let report = sync_workspace(context, &workspace, &request, sync_options)?;

    let print_note = |note: String| context.frontend.note(&note);
    for PackageId { name, .. } in
        named_packs.into_iter().filter(|pack| !report.changes.iter().any(|it| it.name == pack.name))
    {
        print_note(format!(
            "`{name}` is still installed because another pack requires it; remove it again to exclude it"
        ));
    }
    if !direct_dependencies.is_empty() {
        print_note(format!(
            "kept because the manifest lists them directly: {}",
            text::join_with_commas(direct_dependencies)
        ));
    }
    let dependents = lockfile.get_dependents();
    for (package_id, locked_package) in
        lockfile.packages.iter().filter(|(package_id, _)| selected_ids.contains(package_id))
    {
        for plugin in dependents
            .get(package_id)
            .into_iter()
            .flatten()
            .filter(|other| other.kind.has_components() && !selected_ids.contains(other))
        {
            context.frontend.warn(&format!("`{plugin}` needs `{package_id}`, and may not work without it"));
        }
        if workspace.is_in_place(package_id, &locked_package.source) {
            print_note(format!(
                "`{}` was not deleted because it is the package's source",
                workspace.format_install_directory(package_id)
            ));
        } else if locked_package.patched.is_some() {
            print_note(format!(
                "your local modifications remain in `{}`",
                workspace.scope.format_path(&workspace.scope.get_patch_path(package_id))
            ));
        }
    }
    Ok(report)
}

/// Removes `options.agents` from the manifest, along with the symlinks and config entries that only they use. Every
/// package stays installed.
fn remove_agents(
    context: &Context<'_>,
    workspace: &Workspace,
    options: &RemoveOptions,
    sync_options: &SyncOptions,
) -> Result<SyncReport> {
    if let Some(kind) = options.kind {
        return Err(Code::Usage
            .error(format!("missing the name of the {} to remove", kind.noun()))
            .with_hint("to remove an agent from the manifest, run `waggle remove --agent NAME`"));
    }
    let mut request = SyncRequest::new(workspace);
    for agent_id in &options.agents {
        let agent = agents::find_agent(agent_id)?;
        if !agent.is_listed_in(workspace.manifest.agents.iter().flatten()) {
            return Err(Code::NotFound.error(format!("agent `{agent_id}` is not listed in the manifest")).with_hint(
                "run `waggle agents` to list the agents; your personal agents are set in ~/.waggle/config.toml",
            ));
        }
        request.manifest.remove_agent(agent.id);
    }
    sync_workspace(context, workspace, &request, sync_options)
}

/// Returns the packages that `options` selects. Fails if a name matches no package or is ambiguous.
fn select_packages_to_remove(
    context: &Context<'_>,
    workspace: &Workspace,
    options: &RemoveOptions,
) -> Result<BTreeSet<PackageId>> {
    let known_ids: BTreeSet<_> = workspace.manifest.package_ids().chain(workspace.lockfile.package_ids()).collect();
    if options.all {
        // Removing all skills also removes each pack that contains only skills, which would otherwise be left empty.
        let has_only_skills = |pack: &PackageId| {
            let members = workspace.lockfile.get_dependency_closure([pack.clone()]);
            members.iter().all(|member| member.kind.is_skill_or_pack())
        };
        let matches_kind = |package_id: &PackageId| {
            options.kind.is_none_or(|kind| {
                kind == package_id.kind
                    || ((kind, package_id.kind) == (Kind::Skill, Kind::Pack) && has_only_skills(package_id))
            })
        };
        return Ok(known_ids.into_iter().filter(matches_kind).collect());
    }
    let names: Vec<_> = options
        .names
        .iter()
        .map(|name| workspace.parse_installed_spec(context, name)?.require_kind(options.kind))
        .collect::<Result<_>>()?;
    let matching_ids = workspace.resolve_specs(&names, &known_ids)?;
    for name in &names {
        let same_name_ids: Vec<_> = matching_ids.iter().filter(|package_id| name.matches(package_id)).collect();
        if same_name_ids.len() > 1 && same_name_ids.iter().any(|package_id| !package_id.kind.is_skill_or_pack()) {
            return Err(Code::ChoiceNeeded
                .error(format!(
                    "ambiguous name `{name}`: it matches {}",
                    text::format_count(same_name_ids.len(), "package")
                ))
                .with_details(same_name_ids.into_iter().map(PackageIdSpec::from))
                .with_hint("prefix the name with the package type, as in the list above"));
        }
    }
    Ok(matching_ids)
}

/// Adds an exclusion to the manifest for each of `package_ids` that a remaining pack or plugin would reinstall.
fn exclude_members<'k>(
    workspace: &Workspace,
    request: &mut SyncRequest,
    package_ids: impl IntoIterator<Item = &'k PackageId>,
) {
    let members = Resolution::from_lockfile(&request.manifest, &workspace.lockfile).list_dependency_ids();
    for package_id in package_ids.into_iter().filter(|package_id| members.contains(package_id)) {
        let is_name_ambiguous = members.iter().any(|other| other.name == package_id.name && other != package_id);
        request
            .manifest
            .add_exclusion(PackageIdSpec { kind: is_name_ambiguous.then_some(package_id.kind), ..package_id.into() });
    }
}

/// Removes `package_id` for `agents` only, or completely if no other agent uses it. Fails if one of `agents` reads
/// the package from a path that other agents need.
fn remove_for_agents(
    workspace: &Workspace,
    request: &mut SyncRequest,
    package_id: &PackageId,
    agents: &[&Agent],
) -> Result<()> {
    let scope = &workspace.scope;
    let mut skipped_agents = request.manifest.skip_agents.get(package_id).cloned().unwrap_or_default();
    skipped_agents.extend(agents.iter().map(|agent| agent.id.to_owned()));
    skipped_agents.sort();
    skipped_agents.dedup();
    let target_agents = TargetAgents::from_manifest(scope, &request.manifest)?;
    request.manifest.set_skipped_agents(package_id, skipped_agents);
    let remaining_agents: Vec<_> = target_agents
        .agents
        .iter()
        .filter(|agent| !request.manifest.is_skipped_for_agent(package_id, agent.id))
        .collect();
    if remaining_agents.is_empty() && !target_agents.agents.is_empty() {
        request.manifest.set_package(package_id, None);
        exclude_members(workspace, request, [package_id]);
        return Ok(());
    }
    let list_load_paths = |agent: &Agent| kinds::get_handler(package_id.kind).list_load_paths(scope, agent);
    let get_agent_path =
        |agent: &Agent| list_load_paths(agent).agent_path.map(|path| scope.resolve_write_path(&path)).transpose();
    let shared_directory = remaining_agents
        .iter()
        .any(|agent| list_load_paths(agent).uses_shared_skills)
        .then_some(&workspace.skills_directory);
    let required_paths = remaining_agents.iter().map(|agent| get_agent_path(agent)).collect::<Result<Vec<_>>>()?;
    for agent in agents {
        if let Some(path) = get_agent_path(agent)?
            .filter(|path| required_paths.iter().flatten().chain(shared_directory).any(|other| other == path))
        {
            return Err(Code::Usage
                .error(format!(
                    "{} reads `{package_id}` from `{}`, which other agents need",
                    agent.display_name,
                    scope.format_path(&path)
                ))
                .with_hint("omit `--agent` to remove the package for every agent"));
        }
    }
    request.relink_targets.insert(package_id.clone());
    Ok(())
}
