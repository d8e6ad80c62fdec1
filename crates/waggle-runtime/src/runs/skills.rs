//! Loads the enabled skills for a run. Each must match the lockfile and pass the gate.

use std::collections::BTreeMap;
use std::path::PathBuf;

use waggle_core::installer::{KnownFiles, disk};
use waggle_core::inventory::plugins::InstalledPlugin;
use waggle_core::inventory::skills::ListedSkill;
use waggle_core::inventory::{PackageScope, PackageState, skills};
use waggle_core::kinds::OutputPlanner;
use waggle_core::sync::resolution::Resolution;
use waggle_core::sync::{PolicyChecker, PolicySubject, ReleaseStatus, SyncOptions};
use waggle_core::target_agents::TargetAgents;
use waggle_core::workspace::Workspace;
use waggle_gate::{PackageFacts, WaiverState, evaluate_package};
use waggle_session::SkillPromptEntry;
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, Error, LogError, Result};
use waggle_types::package::{Kind, Name, PackageId, Tree};
use waggle_types::project::LockedSource;

use super::error::RunError;
use crate::definitions::DefinitionLoader;
use crate::engine::{SkillFiles, SkillSet};

/// A package that has not yet been checked by the gate.
struct UncheckedPackage<'w> {
    workspace: &'w Workspace,
    package_id: PackageId,
    locked_source: LockedSource,
    tree: Tree,
}

pub(super) fn load_skill_set(loader: &DefinitionLoader<'_>, options: &SyncOptions) -> Result<SkillSet> {
    let context = loader.context;
    let mut skill_set = SkillSet::default();
    let mut unchecked_packages = Vec::new();
    let current_workspace = loader.get_current_workspace();
    let mut plugin_skills = BTreeMap::new();
    for plugin in &loader.plugins {
        let tree = plugin.require_unmodified_tree()?.clone();
        plugin_skills.extend(list_plugin_skill_trees(plugin, &tree)?);
        unchecked_packages.push(UncheckedPackage {
            workspace: plugin.workspace,
            package_id: plugin.package_id.clone(),
            locked_source: plugin.locked.source.clone(),
            tree,
        });
    }
    let mut mismatches: Vec<_> = Resolution::from_lockfile(&current_workspace.manifest, &current_workspace.lockfile)
        .list_missing_from_lockfile(&current_workspace.lockfile)
        .iter()
        .map(|package_id| format!("{package_id}: not in the lockfile"))
        .collect();
    let manifests: Vec<_> = loader.workspaces.iter().map(|workspace| &*workspace.manifest).collect();
    let load_skill = |skill: ListedSkill| {
        let Ok(name) = skill.name.parse::<Name>() else { return Ok(None) };
        let is_disabled =
            skills::get_configured_state(&Kind::Skill.package_id(&name), &manifests) == Some(PackageState::Disabled);
        match skill.state {
            PackageState::Disabled | PackageState::Shadowed | PackageState::Available => Ok(None),
            _ if is_disabled && skill.state != PackageState::Enabled => Ok(None),
            PackageState::Invalid if skill.origin.is_none() => Ok(None),
            _ => verify_skill_files(loader, &skill, &name, &plugin_skills).map(|files| Some((skill, files))),
        }
    };
    for loaded_skill in parallel::try_map(skills::list_visible_skills(context, current_workspace, false)?, load_skill)?
        .into_iter()
        .flatten()
    {
        match loaded_skill {
            (ListedSkill { name, description, source, display_path: path, locked, .. }, Some((files, package))) => {
                let package_id = name.parse().map(|name| Kind::Skill.package_id(&name))?;
                let workspace =
                    loader.workspaces.iter().find(|workspace| PackageScope::from_workspace(workspace) == source);
                let private_paths = workspace
                    .zip(locked)
                    .map_or_default(|(it, locked)| it.list_locked_private_files(&package_id, &locked));
                skill_set.add(
                    SkillPromptEntry { name, description, source: source.as_str(), path },
                    files,
                    private_paths,
                );
                unchecked_packages.extend(package);
            }
            (skill, None) => mismatches.push(format!(
                "{}: {}",
                skill.display_path,
                if skill.state == PackageState::Missing { "missing" } else { "modified" }
            )),
        }
    }
    if !mismatches.is_empty() {
        let error = RunError::LockfileMismatch { mismatches: mismatches.iter().map(ToString::to_string).collect() };
        return Err(error.into());
    }
    for workspace in &loader.workspaces {
        let subjects = unchecked_packages.iter().filter(|it| it.workspace.scope.kind == workspace.scope.kind).map(
            |UncheckedPackage { package_id, locked_source, tree, .. }| PolicySubject {
                package_id,
                locked_source,
                tree,
                release: ReleaseStatus::Locked,
            },
        );
        let policy_checker = PolicyChecker {
            context: &context.with_scope(&workspace.scope),
            workspace,
            options,
            consequence: "nothing was run",
        };
        policy_checker.check_packages(&workspace.manifest, subjects).map_err(add_blocked_hint)?;
    }
    Ok(skill_set)
}

fn add_blocked_hint(error: Error) -> Error {
    match error.code() {
        Code::Blocked => error.with_hint(
            "run `waggle skill disable NAME` to exclude a skill, or `waggle skill enable NAME --force` to waive \
             its HIGH findings",
        ),
        _ => error,
    }
}

/// Returns the expected files of each of a plugin's skills, by the directory that the skill is read from: a derived
/// copy, or a subdirectory of the plugin.
fn list_plugin_skill_trees(installed_plugin: &InstalledPlugin<'_>, tree: &Tree) -> Result<BTreeMap<PathBuf, Tree>> {
    let InstalledPlugin { workspace, package_id, locked, plugin, .. } = installed_plugin;
    let mut skills = BTreeMap::new();
    for directory in plugin.iter().flat_map(|plugin| plugin.skills.values()) {
        let subtree = tree.get_subtree(directory)?;
        if let Some(plugin_directory) = workspace.get_install_directory(package_id) {
            skills.insert(plugin_directory.join(directory), subtree);
        }
    }
    let target_agents = TargetAgents::from_manifest(&workspace.scope, &workspace.manifest)?;
    for derivation in OutputPlanner::new(workspace, &workspace.manifest, &target_agents)
        .plan_layout(package_id, locked, Some(tree))?
        .derived_skills
    {
        skills.insert(
            workspace.scope.get_skills_directory().join(derivation.name.as_str()),
            derivation.derive_tree(tree)?,
        );
    }
    Ok(skills)
}

/// Returns the files of `skill` and, if the gate must still check it, its package. Returns `None` if the files are
/// missing or do not match the lockfile.
fn verify_skill_files<'w>(
    loader: &DefinitionLoader<'w>,
    skill: &ListedSkill,
    name: &Name,
    plugin_skills: &BTreeMap<PathBuf, Tree>,
) -> Result<Option<(SkillFiles, Option<UncheckedPackage<'w>>)>> {
    let context = loader.context;
    let package_id = Kind::Skill.package_id(name);
    let has_waiver =
        |workspace: &&&Workspace| workspace.manifest.waivers.iter().any(|waiver| waiver.package == package_id);
    let skill_workspace =
        loader.workspaces.iter().find(|workspace| PackageScope::from_workspace(workspace) == skill.source);
    let (Some(path), Some(workspace)) = (&skill.path, skill_workspace) else { return Ok(None) };
    let load_in_memory = |workspace, locked_source: LockedSource, tree: Tree| {
        (
            SkillFiles::InMemory(tree.clone()),
            Some(UncheckedPackage { workspace, package_id: package_id.clone(), locked_source, tree }),
        )
    };
    Ok(match (&skill.locked, &skill.plugin) {
        (Some(locked), _) if skill.state == PackageState::Enabled => {
            let files = SkillFiles::OnDisk(path.clone(), locked.digest, skill.known_files.clone());
            let policies = workspace.get_policies(context)?;
            let passes_gate = context.scan_results.get(locked.digest).is_some_and(|scan_result| {
                let provenance = workspace.get_provenance(context, &locked.source);
                let facts = PackageFacts { provenance: Some(&provenance), ..PackageFacts::new(&scan_result) };
                !evaluate_package(facts, &policies, |_| WaiverState::Absent).is_blocked()
            });
            let package = (!passes_gate).then(|| files.read_tree()).transpose()?;
            Some((
                files,
                package.map(|tree| UncheckedPackage {
                    workspace,
                    package_id: package_id.clone(),
                    locked_source: locked.source.clone(),
                    tree,
                }),
            ))
        }
        // A skill that is installed in place may contain symlinks, which are hashed as their targets.
        (Some(locked), _) => {
            let tree = if workspace.is_in_place(&package_id, &locked.source) {
                skill.load_tree(context, name).ok_or_log(format_args!("cannot read skill `{name}`"))
            } else {
                None
            };
            tree.filter(|tree| tree.digest() == locked.digest)
                .map(|tree| load_in_memory(workspace, locked.source.clone(), tree))
        }
        (None, Some(_)) => {
            let is_intact = |tree: &&Tree| match disk::inspect_path(path, &KnownFiles::from_tree(tree)) {
                Ok(Some(disk::PathState::Directory(files, _))) => files.compute_digest() == tree.digest(),
                _ => false,
            };
            plugin_skills.get(path).filter(is_intact).map(|tree| (SkillFiles::InMemory(tree.clone()), None))
        }
        (None, None) => {
            let locked_source = LockedSource::Path {
                path: sys::to_slash_string(&sys::get_relative_path(path, &workspace.scope.manifest_directory)),
                root: None,
            };
            Some(load_in_memory(
                loader.workspaces.iter().find(has_waiver).unwrap_or(workspace),
                locked_source,
                skill.load_tree(context, name)?,
            ))
        }
    })
}
