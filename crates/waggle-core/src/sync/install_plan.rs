//! Phase 4: compares the old and new state of each affected package, and plans the steps that update its directories,
//! symlinks and config entries.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use waggle_gate::ApprovedTree;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, Error, LogError, Result};
use waggle_types::package::{FileHashes, Kind, PackageId, Tree};
use waggle_types::project::{LockedPackage, Lockfile};

use super::error::SyncError;
use super::{ApprovedPackages, CheckedPackages, SyncContext, SyncMode, SyncRequest, retention, tree_loader};
use crate::installer::{
    AdoptedItems, ConfigEntryTarget, DirectoryTarget, KnownFiles, OnModified, Planner, Receipts, Step,
};
use crate::kinds::{InstallLayout, OutputPlanner, get_link_name};
use crate::target_agents::TargetAgents;

/// The steps that install and remove packages, without those for the project files.
pub(super) struct InstallPlan {
    pub steps: Vec<Step>,
    pub receipts: Receipts,
    /// The skills that are derived from the affected plugins.
    pub derived_skills: BTreeMap<PackageId, Tree>,
    pub effects: BTreeMap<PackageId, PackageEffect>,
    pub adopted: AdoptedItems,
}

/// The effect of the planned steps on one package.
#[derive(Default)]
pub(super) struct PackageEffect {
    pub layout: InstallLayout,
    /// `Some(true)` if the install directory is written, `Some(false)` if it is deleted, and `None` if it is unchanged.
    pub is_directory_written: Option<bool>,
    /// Whether any directory, symlink or config entry of the package changes.
    pub has_changes: bool,
    /// Whether any directory, symlink or config entry of the package is written, and not just deleted.
    pub has_writes: bool,
    pub warnings: Vec<String>,
}

/// The state of one affected package before and after the sync.
struct PackageTransition<'a> {
    package_id: &'a PackageId,
    old_locked: Option<&'a LockedPackage>,
    new_locked: Option<&'a LockedPackage>,
    desired_tree: Option<&'a ApprovedTree>,
    is_copy_up_to_date: bool,
    on_modified: OnModified,
    old_layout: InstallLayout,
    new_layout: InstallLayout,
    old_derived_skills: BTreeMap<PackageId, FileHashes>,
    new_derived_skills: BTreeMap<PackageId, ApprovedTree>,
}

struct InstallPlanner<'a> {
    sync: &'a SyncContext<'a>,
    request: &'a SyncRequest,
    approved: &'a ApprovedPackages,
    old_planner: OutputPlanner<'a>,
    new_planner: OutputPlanner<'a>,
}

pub(super) fn plan_install(sync: &SyncContext<'_>, approved: &ApprovedPackages) -> Result<InstallPlan> {
    let ApprovedPackages { manifest, lockfile, checked_packages, .. } = approved;
    let request = sync.request;
    let workspace = sync.workspace;
    let old = OutputPlanner::new(workspace, &workspace.manifest, &sync.previous_shared_agents);
    let new = OutputPlanner::new(workspace, manifest, &sync.shared_agents).with_personal_agents(&sync.personal_agents);
    let install_planner = InstallPlanner { sync, request, approved, old_planner: old, new_planner: new };
    let transitions = parallel::try_map(checked_packages.keys(), |package_id| {
        install_planner.create_transition(package_id, lockfile, checked_packages)
    })?;
    transitions.iter().try_for_each(|transition| install_planner.require_supporting_agent(transition))?;

    let mut adopted = BTreeSet::new();
    let planner = create_planner(sync, &request.mode);
    let targets = install_planner.build_directory_targets(&transitions);
    let planned = collect_plan_results(parallel::map(targets.values(), |target| planner.plan_directory(target)))?;
    let mut steps = Vec::new();
    let mut receipts = sync.receipts.clone();
    let mut effects: BTreeMap<PackageId, PackageEffect> = BTreeMap::new();
    for (target, planned) in targets.values().zip(planned) {
        let effect = effects.entry(target.owner.clone()).or_default();
        for step in planned.steps {
            let is_install_directory = step.path == target.install_directory;
            let is_written = step.content.is_some();
            effect.is_directory_written = effect
                .is_directory_written
                .or((is_install_directory && target.package_id == *target.owner).then_some(is_written));
            effect.has_changes = true;
            effect.has_writes |= is_written;
            // A symlink is deleted before its target directory, and created after it.
            steps.push((is_install_directory != is_written, step));
        }
        effect.warnings.extend(planned.warnings);
        adopted.extend(planned.adopted);
        receipts.installed_digests.insert(target.package_id.clone(), planned.receipts);
    }
    receipts.installed_digests.retain(|_, paths| !paths.is_empty());
    steps.sort_by_key(|(is_deferred, _)| *is_deferred);

    let config_transitions =
        transitions.iter().filter(|transition| transition.package_id.kind.may_have_config_entries());
    let config_edits = planner.plan_config_edits(
        &Vec::from_iter(config_transitions.map(|it| install_planner.build_config_entry_target(it))),
        &mut receipts,
    )?;
    let adopted = AdoptedItems { paths: adopted, entries: config_edits.adopted };
    retention::update_receipts(sync, manifest, lockfile, &adopted, &mut receipts);
    let mut derived_skills = BTreeMap::new();
    for PackageTransition { package_id, new_layout: new, new_derived_skills, .. } in transitions {
        let effect = effects.entry(package_id.clone()).or_default();
        let config_change = config_edits.changed.get(package_id);
        effect.has_changes |= config_change.is_some();
        effect.has_writes |= config_change == Some(&true);
        effect.layout = new;
        derived_skills
            .extend(new_derived_skills.into_iter().map(|(package_id, skill)| (package_id, skill.tree().clone())));
    }
    Ok(InstallPlan {
        steps: steps.into_iter().map(|(_, step)| step).chain(config_edits.steps).collect(),
        receipts,
        derived_skills,
        effects,
        adopted,
    })
}

fn create_planner<'a>(sync: &'a SyncContext<'_>, mode: &'a SyncMode) -> Planner<'a> {
    let scope = &sync.workspace.scope;
    let receipt_directories =
        sync.receipts.installed_digests.values().flat_map(BTreeMap::keys).filter_map(|path| path.parent());
    // A directory may have been replaced by a symlink since the receipt was written.
    let receipt_directories = BTreeSet::from_iter(receipt_directories)
        .into_iter()
        .filter_map(|directory| scope.resolve_write_path(directory).ok_or_log("cannot resolve a skills directory"));
    let agent_directories = [&sync.shared_agents, &sync.previous_shared_agents, &sync.personal_agents]
        .into_iter()
        .flat_map(TargetAgents::list_directories);
    Planner {
        scope,
        previous_link_directories: agent_directories.chain(receipt_directories).collect(),
        backup_directory: sync.backup_directory.clone(),
        use_symlinks: sync.context.uses_symlinks(),
        is_importing: mode.adopts_existing,
        preserved_paths: mode.get_preserved_items(),
        adopted: &sync.adopted,
    }
}

impl<'a> InstallPlanner<'a> {
    fn create_transition(
        &self,
        package_id: &'a PackageId,
        lockfile: &'a Lockfile,
        checked_packages: &'a CheckedPackages,
    ) -> Result<PackageTransition<'a>> {
        let SyncContext { context, workspace, .. } = self.sync;
        let checked = checked_packages.get(package_id).and_then(Option::as_ref);
        let old_locked = workspace.lockfile.packages.get(package_id);
        let new_locked = lockfile.packages.get(package_id);
        let is_active = new_locked
            .is_some_and(|new_locked| workspace.is_active(&self.approved.manifest, package_id, &new_locked.source));
        let desired = checked.filter(|_| is_active).map(|(_, approved_package)| &approved_package.approved_tree);
        let new = new_locked
            .zip(desired)
            .map(|(new_locked, desired)| self.new_planner.plan_layout(package_id, new_locked, Some(desired.tree())));
        let new = new.transpose()?.unwrap_or_default();

        let old_tree = old_locked.filter(|old_locked| !old_locked.provides.is_empty()).and_then(|old_locked| {
            let unchanged_tree = desired.map(ApprovedTree::tree).filter(|tree| tree.digest() == old_locked.digest);
            unchanged_tree.cloned().or_else(|| {
                tree_loader::load_locked_tree(context, workspace, package_id, old_locked)
                    .ok_or_log(format_args!("cannot load the previous version of `{package_id}`"))
            })
        });
        let old = old_locked
            .filter(|_| package_id.kind.may_have_config_entries())
            .map(|old| self.old_planner.plan_layout(package_id, old, old_tree.as_ref()));
        let old = old.transpose()?.unwrap_or_default();
        let mut old_derived_skills = BTreeMap::new();
        let mut new_derived_skills = BTreeMap::new();
        for (skill, tree) in old.derived_skills.iter().filter_map(|skill| Some((skill, old_tree.as_ref()?))) {
            old_derived_skills.insert(Kind::Skill.package_id(&skill.name), skill.derive_tree(tree)?.get_file_hashes());
        }
        for (skill, plugin) in new.derived_skills.iter().filter_map(|skill| Some((skill, desired?))) {
            new_derived_skills.insert(
                Kind::Skill.package_id(&skill.name),
                plugin.derive_component(skill).map_err(|error| error.with_context(package_id))?,
            );
        }
        let is_copy_up_to_date = checked.is_some_and(|(prepared, _)| prepared.is_installed);
        let on_modified = self.get_on_modified(package_id, is_active);
        Ok(PackageTransition {
            package_id,
            old_locked,
            new_locked,
            desired_tree: desired,
            is_copy_up_to_date,
            on_modified,
            old_layout: old,
            new_layout: new,
            old_derived_skills,
            new_derived_skills,
        })
    }

    fn get_on_modified(&self, package_id: &PackageId, is_active: bool) -> OnModified {
        let request = self.request;
        let should_discard = self.sync.options.discard_edits;
        if request.mode.reverts_patch(package_id) {
            OnModified::RevertPatch
        } else if should_discard && self.approved.patches.get(package_id) == Some(&None) {
            OnModified::DiscardPatch
        } else if self.sync.relink_targets.contains(package_id) && is_active {
            OnModified::Preserve
        } else if should_discard || request.mode.kept_packages.contains(package_id) {
            // A kept package differs from its install directory only if its patch was merged into a newer version.
            OnModified::Discard
        } else {
            OnModified::Fail
        }
    }

    /// Returns the `OnModified` mode for derived skills and config entries. Patches do not cover them, so they are
    /// overwritten only if `discard_edits` is set.
    fn get_derived_on_modified(&self, transition: &PackageTransition<'_>) -> OnModified {
        match transition.on_modified {
            OnModified::Preserve => OnModified::Preserve,
            _ if self.sync.options.discard_edits => OnModified::Discard,
            _ => OnModified::Fail,
        }
    }

    /// Fails if a requested package consists only of config entries, and none of the requested agents supports it.
    fn require_supporting_agent(
        &self,
        PackageTransition { package_id, new_layout: new, .. }: &PackageTransition<'_>,
    ) -> Result<()> {
        let agents = &self.request.requested_agents;
        if package_id.kind.has_directory()
            || !self.request.requested_packages.contains(package_id)
            || agents.is_empty()
            || agents.iter().any(|agent| new.configured_agents.contains(agent))
        {
            return Ok(());
        }
        Err(SyncError::NoSupportingAgent {
            package_id: PackageId::clone(package_id),
            reasons: new.describe_unsupported_components(),
        }
        .into())
    }

    /// Returns the target state of each install directory. The map is keyed by installed name, not by owner, because
    /// one sync can transfer a skill name between packages.
    fn build_directory_targets(
        &self,
        transitions: &[PackageTransition<'a>],
    ) -> BTreeMap<PackageId, DirectoryTarget<'a>> {
        let SyncContext { workspace, checksums, .. } = self.sync;
        let receipts = self.sync.receipts;
        let create_empty_target =
            |package_id: &PackageId, owner: &'a PackageId, on_modified, install_directory: PathBuf| DirectoryTarget {
                package_id: package_id.clone(),
                owner,
                install_directory,
                desired_package: None,
                link_name: package_id.name.clone(),
                link_directories: BTreeSet::new(),
                locked_digest: None,
                locked_files: None,
                known_files: KnownFiles::default(),
                is_only_copy: false,
                receipts: receipts.installed_digests.get(package_id),
                source_path: None,
                is_up_to_date: false,
                on_modified,
            };
        let mut targets = BTreeMap::new();
        for &PackageTransition {
            package_id,
            old_locked,
            new_locked,
            desired_tree: desired,
            is_copy_up_to_date,
            on_modified,
            new_layout: ref new,
            ..
        } in transitions
        {
            let Some(install_directory) = workspace.get_install_directory(package_id) else { continue };
            let managed_entry = old_locked.filter(|old_locked| !workspace.is_in_place(package_id, &old_locked.source));
            let latest_entry = new_locked.or(old_locked);
            let symlink_receipt = receipts
                .installed_digests
                .get(package_id)
                .into_iter()
                .flatten()
                .find(|(path, _)| **path != install_directory);
            let symlink_name = symlink_receipt.and_then(|(path, _)| path.file_name()?.to_str()?.parse().ok());
            let target = DirectoryTarget {
                desired_package: desired.cloned(),
                link_name: latest_entry
                    .map(|latest_entry| get_link_name(package_id, latest_entry).clone())
                    .or(symlink_name)
                    .unwrap_or(package_id.name.clone()),
                link_directories: new.link_directories.clone(),
                locked_digest: managed_entry.map(|managed_entry| managed_entry.digest),
                locked_files: managed_entry
                    .and_then(|managed_entry| checksums.get_verified_hashes(package_id, managed_entry)),
                known_files: workspace
                    .list_known_files(package_id)
                    .with_version(desired.map(|it| it.tree().get_file_hashes()).as_ref()),
                is_only_copy: new_locked.is_none()
                    && old_locked
                        .is_some_and(|old_locked| retention::is_only_copy(self.sync, &install_directory, old_locked)),
                source_path: latest_entry.and_then(|latest_entry| workspace.get_source_path(&latest_entry.source)),
                is_up_to_date: is_copy_up_to_date,
                ..create_empty_target(package_id, package_id, on_modified, install_directory)
            };
            targets.insert(package_id.clone(), target);
        }
        for transition in transitions {
            let owner = transition.package_id;
            let on_modified = self.get_derived_on_modified(transition);
            let components =
                transition.old_locked.into_iter().chain(transition.new_locked).flat_map(LockedPackage::components);
            for (install_directory, component) in
                components.filter_map(|component| Some((workspace.get_install_directory(&component)?, component)))
            {
                let target = targets
                    .entry(component.clone())
                    .or_insert_with(|| create_empty_target(&component, owner, on_modified, install_directory));
                if let Some(files) = transition.old_derived_skills.get(&component) {
                    target.locked_digest = Some(files.compute_digest());
                    target.locked_files = Some(files.clone());
                }
                let new_files =
                    transition.new_derived_skills.get(&component).map(|skill| skill.tree().get_file_hashes());
                let known_files = std::mem::take(&mut target.known_files).with_version(target.locked_files.as_ref());
                target.known_files = known_files.with_version(new_files.as_ref());
                if let Some(skill) = transition.new_derived_skills.get(&component) {
                    target.owner = owner;
                    target.desired_package = Some(skill.clone());
                    target.source_path = None;
                    target.link_directories.clone_from(&transition.new_layout.skill_link_directories);
                }
            }
        }
        targets
    }

    fn build_config_entry_target(&self, transition: &PackageTransition<'a>) -> ConfigEntryTarget<'a> {
        let manifest = &self.sync.workspace.manifest;
        let owner = transition.package_id;
        let desired = transition.new_layout.config_entries.clone();
        let mut locked_entries = Vec::new();
        let mut recognized_entries = Vec::new();
        let old = if manifest.disabled.contains(owner) { &mut recognized_entries } else { &mut locked_entries };
        old.clone_from(&transition.old_layout.config_entries);
        // The lockfile may be missing, or older than a manifest and config files that were committed together.
        if transition.old_locked.is_some() || manifest.packages.contains_key(owner) {
            recognized_entries.extend(desired.iter().cloned());
        }
        let is_orphan = transition.old_locked.is_none() && transition.new_locked.is_none();
        ConfigEntryTarget {
            owner,
            locked: locked_entries,
            recognized: recognized_entries,
            desired,
            on_modified: self.get_derived_on_modified(transition),
            is_orphan,
        }
    }
}

/// Collects `results`. If several packages have local modifications, returns one error that lists all of them.
fn collect_plan_results<T>(results: Vec<Result<T>>) -> Result<Vec<T>> {
    let modification_errors: Vec<&Error> = results
        .iter()
        .filter_map(|result| result.as_ref().err())
        .filter(|error| error.code() == Code::LocallyModified)
        .collect();
    if modification_errors.len() < 2 {
        return results.into_iter().collect();
    }
    Err(SyncError::LocalModifications {
        package_count: modification_errors.len(),
        differences: modification_errors.iter().flat_map(|error| error.details()).collect(),
    }
    .into())
}
