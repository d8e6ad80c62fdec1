//! `waggle enable` and `disable`: change the state of packages in the current scope.

use std::path::Path;

use std::collections::BTreeSet;
use waggle_core::audit_log::AuditAction;
use waggle_core::inventory::skills::ListedSkill;
use waggle_core::inventory::{PackageScope, PackageState, skills};
use waggle_core::sync::{
    NOTHING_CHANGED, PackageChange, PolicyChecker, PolicySubject, ReleaseStatus, SyncOptions, SyncReport, SyncRequest,
    sync_workspace,
};
use waggle_core::workspace::Workspace;
use waggle_core::{Context, agents};
use waggle_gate::SourceTrust;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, LogError, Result};
use waggle_types::package::{Kind, PackageId};
use waggle_types::project::{LockedSource, PackageList};

use crate::error::CodeExt;

pub(crate) fn set_enabled(
    context: &Context<'_>,
    names: &[String],
    kind: Option<Kind>,
    enable: bool,
    options: &SyncOptions,
) -> Result<SyncReport> {
    let workspace = Workspace::open_exclusive(context)?;
    let package_ids = &resolve_names(context, &workspace, names, kind)?;
    let mut request = SyncRequest::new(&workspace);
    let needs_search =
        package_ids.iter().any(|package_id| package_id.kind == Kind::Skill && !workspace.lockfile.contains(package_id));
    let visible_skills =
        if needs_search { skills::list_visible_skills(context, &workspace, true)? } else { Vec::new() };
    let providers = workspace.lockfile.get_component_owners();
    let mut still_loaded_ids = Vec::new();
    for package_id in package_ids {
        if let Some(PackageId { name, .. }) = providers.get(package_id).filter(|_| !enable) {
            return Err(Code::Unsupported
                .error(format!(
                    "`{}` is a component of the plugin `{name}`, and cannot be disabled separately",
                    package_id.name
                ))
                .with_hint(format!("to disable the whole plugin, run `waggle plugin disable {name}`")));
        }
        let is_still_loaded = match workspace.lockfile.packages.get(package_id) {
            Some(locked_package) => {
                request.sync_targets.insert(package_id.clone());
                workspace
                    .get_source_path(&locked_package.source)
                    .is_some_and(|source| is_read_by_agents(&workspace, &source))
            }
            None if package_id.kind != Kind::Skill => {
                return Err(workspace.create_not_installed_error(&package_id.into()));
            }
            None => {
                set_unmanaged_enabled(
                    context,
                    &workspace,
                    &mut request,
                    package_id,
                    skills::require_skill(&visible_skills, &package_id.name)?,
                    enable,
                    options,
                )?;
                true
            }
        };
        request.manifest.set_list_membership(PackageList::Disabled, package_id, !enable);
        request.manifest.set_list_membership(
            PackageList::Enabled,
            package_id,
            enable && !workspace.lockfile.packages.contains_key(package_id),
        );
        if is_still_loaded && !enable {
            still_loaded_ids.push(package_id);
        }
    }
    let report = sync_workspace(context, &workspace, &request, options)?;
    for package_id in still_loaded_ids {
        context.frontend.warn(&format!(
            "the directory of `{package_id}` is not managed by this scope, so it was not moved; the package is disabled for \
             `waggle run`, but agents that read the directory still load it"
        ));
    }
    Ok(report)
}

/// Returns the packages that `names` refer to. A pack stands for its members, and an unknown name for a skill that is
/// not in the lockfile.
fn resolve_names(
    context: &Context<'_>,
    workspace: &Workspace,
    names: &[String],
    kind: Option<Kind>,
) -> Result<Vec<PackageId>> {
    let lockfile = &workspace.lockfile;
    let mut package_ids = BTreeSet::new();
    for name in names {
        let spec = workspace.parse_installed_spec(context, name)?.require_kind(kind)?;
        let mut matches: Vec<_> = lockfile.package_ids().filter(|package_id| spec.matches(package_id)).collect();
        if let Some(pack) = matches.iter().find(|package_id| package_id.kind.is_group()) {
            package_ids.extend(
                lockfile
                    .get_dependency_closure([pack.clone()])
                    .into_iter()
                    .filter(|it| lockfile.packages.contains_key(it)),
            );
            continue;
        } else if let [first, _, ..] = &matches[..] {
            let error = Code::ChoiceNeeded.error(format!("more than one package is named `{}`", first.name));
            let choices = matches.iter().map(|it| format!("`{}:{}`", it.kind, it.name));
            return Err(error.with_hint(format!("use one of {}", waggle_types::text::join_with_commas(choices))));
        }
        let find_component = || lockfile.get_component_owners().into_keys().find(|component| spec.matches(component));
        let default_id = spec.kind.unwrap_or(Kind::DEFAULT).package_id(spec.name.short_name());
        package_ids.insert(matches.pop().or_else(find_component).unwrap_or(default_id));
    }
    Ok(package_ids.into_iter().collect())
}

/// Returns whether the path `skill` is directly inside the skills directory of the scope or of any agent.
fn is_read_by_agents(workspace: &Workspace, skill: &Path) -> bool {
    let directories = agents::list_agents().iter().filter_map(|agent| {
        sys::resolve_symlinks(&agent.get_skills_directory(&workspace.scope)?)
            .ok_or_log(format_args!("cannot resolve the skills directory of {}", agent.id))
    });
    directories.chain([workspace.skills_directory.clone()]).any(|directory| skill.parent() == Some(&directory))
}

/// Records in `request` that `skill`, which is not in the lockfile, is enabled or disabled. Enabling it runs the gate.
fn set_unmanaged_enabled(
    context: &Context<'_>,
    workspace: &Workspace,
    request: &mut SyncRequest,
    package_id: &PackageId,
    skill: &ListedSkill,
    enable: bool,
    options: &SyncOptions,
) -> Result<()> {
    let path = skill
        .path
        .as_deref()
        .map_or_default(|path| sys::to_slash_string(&sys::get_relative_path(path, &context.scope.manifest_directory)));
    if skill.source == PackageScope::BuiltIn {
        return Err(Code::NotFound
            .error(format!("`{package_id}` is not installed"))
            .with_hint(format!("run `waggle skill install {package_id}`")));
    } else if enable && let Some(problem) = &skill.error_message {
        return Err(Code::InvalidPackage
            .error(format!("{path}: {problem}"))
            .with_hint("run `waggle skill check` for details"));
    } else if enable && !skill.path.as_deref().is_some_and(Path::exists) {
        return Err(Code::NotFound
            .error(format!("`{package_id}` is disabled or missing in the user scope"))
            .with_hint(format!("run `waggle skill enable -g {package_id}`")));
    }
    let locked_source = LockedSource::Path { path, root: None };
    let package_change = if enable {
        let tree = skill.load_tree(context, &package_id.name)?;
        let approved = PolicyChecker { context, workspace, options, consequence: NOTHING_CHANGED }.check_packages(
            &request.manifest,
            [PolicySubject { package_id, locked_source: &locked_source, tree: &tree, release: ReleaseStatus::Locked }]
                .into_iter(),
        )?;
        for waiver in approved.iter().flat_map(|approved| &approved.new_waivers) {
            request.manifest.add_waiver(waiver.clone());
        }
        approved.first().map(|approved| PackageChange {
            approval: approved.approval,
            ..PackageChange::from_assessment(
                package_id,
                AuditAction::Enable,
                &locked_source,
                SourceTrust::Local,
                tree.digest(),
                &approved.assessment,
            )
        })
    } else {
        Some(PackageChange::new(package_id, AuditAction::Disable, locked_source.to_string(), SourceTrust::Local))
    };
    let target_state = if enable { PackageState::Enabled } else { PackageState::Disabled };
    if skill.state != target_state {
        request.unmanaged_changes.extend(package_change);
    }
    Ok(())
}
