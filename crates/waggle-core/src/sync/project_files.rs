//! Plans the writes to waggle's own files: the manifest, the lockfile, the checksum file, the patches, the managed
//! blocks in `.gitattributes` and `.gitignore`, and the local state.

use std::path::Path;

use waggle_sys as sys;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::PackageId;
use waggle_types::project::{CHECKSUM_FILE, Checksums, LOCK_FILE, MANIFEST_FILE, ManifestFile, marked_block};

use super::install_plan::InstallPlan;
use super::{ApprovedPackages, SyncContext, SyncReport, history, managed_blocks};
use crate::audit_log::{AuditAction, AuditEvent};
use crate::config::ScopeKind;
use crate::installer::{AdoptedItems, Plan, Receipts, Step};
use crate::workspace::Workspace;
use crate::{Context, installer};

/// Writes a change to `manifest` that affects no package. `subject` describes the change in the audit log.
pub fn save_manifest(
    context: &Context<'_>,
    workspace: &Workspace,
    manifest: ManifestFile,
    subject: &str,
) -> Result<()> {
    let scope = &workspace.scope;
    let mut snapshot = history::Snapshot::from_workspace(workspace);
    let file_path = scope.resolve_write_path(&scope.manifest_directory.join(MANIFEST_FILE))?;
    let bytes = manifest.to_bytes();
    snapshot.set_digests_after(bytes.as_deref(), workspace.lockfile_bytes.as_deref());
    let Some(step) = Step::for_changed_file(file_path, snapshot.manifest.as_deref(), bytes, true) else {
        return Ok(());
    };
    let events = vec![AuditEvent::new(
        AuditAction::Sync,
        MANIFEST_FILE.to_owned(),
        subject.to_owned(),
        sys::to_slash_string(&scope.root),
    )];
    let steps = [step].into_iter().chain(snapshot.into_write_step(scope)?).collect();
    installer::apply_plan(scope, &context.home, &Plan { steps, events, ..Plan::default() }).map(drop)
}

/// Returns the complete plan: the steps of `install_plan`, the writes to waggle's own files, and the audit events.
pub(super) fn complete_plan(
    sync: &SyncContext<'_>,
    approved: &ApprovedPackages,
    mut install_plan: InstallPlan,
    report: &SyncReport,
) -> Result<Plan> {
    let scope = &sync.workspace.scope;
    let lockfile = &approved.lockfile;
    let mut planner =
        ProjectFilePlanner { sync, plan: Plan { steps: std::mem::take(&mut install_plan.steps), ..Plan::default() } };

    let checksums = build_checksums(sync, approved, &install_plan);
    planner.plan_committed_files(approved, &checksums, std::mem::take(&mut install_plan.adopted))?;
    let mut blocks = managed_blocks::build_data_directory_blocks(sync, &install_plan);
    if scope.kind == ScopeKind::Project {
        blocks.extend(managed_blocks::build_personal_ignore_blocks(sync, &install_plan.receipts));
        let makes_copies = !planner.plan.steps.is_empty() && !sync.context.uses_symlinks();
        if *lockfile != sync.workspace.lockfile || checksums != *sync.checksums || makes_copies {
            blocks.push(managed_blocks::build_attributes_block(sync, lockfile)?);
            blocks.extend(managed_blocks::build_unignore_blocks(sync, lockfile, &checksums)?);
        }
    }
    for (path, lines) in &blocks {
        planner.plan_managed_block(path, lines)?;
    }
    let mut plan = planner.plan;
    let mut receipts = install_plan.receipts;
    if !plan.steps.is_empty() {
        receipts.managed_directories.retain(|directory| directory.exists());
        receipts.managed_directories.extend(plan.list_missing_directories().into_iter().filter(|directory| {
            !scope.state_directory.starts_with(directory) && !directory.starts_with(&scope.state_directory)
        }));
        plan.managed_directories.clone_from(&receipts.managed_directories);
    }
    let file_path = scope.state_directory.join(Receipts::FILE_NAME);
    let needs_initial_receipts = !file_path.exists() && !lockfile.packages.is_empty();
    if !plan.steps.is_empty() || needs_initial_receipts || receipts != *sync.receipts {
        let old = sys::read_optional(&file_path)?;
        plan.steps.extend(Step::for_changed_file(file_path, old.as_deref(), Some(receipts.to_bytes()?), false));
    }
    plan.events = report.changes.iter().map(|package| package.to_audit_event(scope)).collect();
    if plan.events.is_empty() {
        let action = sync.request.mode.action.unwrap_or(AuditAction::Sync);
        plan.events.push(AuditEvent::new(
            action,
            MANIFEST_FILE.to_owned(),
            String::new(),
            sys::to_slash_string(&scope.root),
        ));
    }
    Ok(plan)
}

fn build_checksums(sync: &SyncContext<'_>, approved: &ApprovedPackages, install_plan: &InstallPlan) -> Checksums {
    let ApprovedPackages { manifest, lockfile, checked_packages, .. } = approved;
    let mut checksums = Checksums::default();
    let packages_with_directory = lockfile.packages.iter().filter(|(package_id, _)| package_id.kind.has_directory());
    for (package_id, locked) in packages_with_directory
        .filter(|(package_id, locked)| sync.workspace.is_active(manifest, package_id, &locked.source))
    {
        if let Some(Some((prepared, _))) = checked_packages.get(package_id) {
            checksums.insert(package_id.clone(), &prepared.tree.get_file_hashes());
        } else {
            let get_existing_entry =
                |package_id: PackageId| sync.checksums.0.get(&package_id).cloned().map(|files| (package_id, files));
            checksums
                .0
                .extend([package_id.clone()].into_iter().chain(locked.components()).filter_map(get_existing_entry));
        }
    }
    for (package_id, skill) in &install_plan.derived_skills {
        checksums.insert(package_id.clone(), &skill.get_file_hashes());
    }
    checksums
}

struct ProjectFilePlanner<'a> {
    sync: &'a SyncContext<'a>,
    plan: Plan,
}

impl ProjectFilePlanner<'_> {
    /// Adds a step that replaces `old` with `new` at `path` if they differ, and returns whether they do.
    fn plan_write(&mut self, path: &Path, old: Option<&[u8]>, new: Option<Vec<u8>>, is_durable: bool) -> Result<bool> {
        let is_changed = old != new.as_deref();
        if is_changed {
            self.plan.steps.extend(Step::for_changed_file(
                self.sync.workspace.scope.resolve_write_path(path)?,
                old,
                new,
                is_durable,
            ));
        }
        Ok(is_changed)
    }

    /// Plans the writes to the patches, the manifest, the lockfile and the checksum file, and updates the history.
    fn plan_committed_files(
        &mut self,
        approved: &ApprovedPackages,
        checksums: &Checksums,
        adopted: AdoptedItems,
    ) -> Result<()> {
        let lockfile = &approved.lockfile;
        let mode = &self.sync.request.mode;
        let workspace = self.sync.workspace;
        let get_path = |name| workspace.scope.manifest_directory.join(name);
        let mut snapshot = history::Snapshot::from_workspace(workspace);
        let manifest = approved.manifest.to_bytes();
        let lockfile_bytes = match &mode.rollback_entry {
            Some(entry) => entry.snapshot.lockfile.clone(),
            _ if *lockfile == workspace.lockfile
                && !workspace.is_lockfile_conflicted
                && (workspace.lockfile_bytes.is_some() || self.sync.options.locked) =>
            {
                workspace.lockfile_bytes.clone()
            }
            _ => manifest.as_ref().map(|_| lockfile.to_string().into_bytes()),
        };
        let has_same_checksums = checksums == self.sync.checksums
            && workspace.checksum_file_bytes.as_deref().is_some_and(|bytes| !Checksums::has_conflict_markers(bytes));
        let checksum_bytes = lockfile_bytes.as_ref().and_then(|_| {
            if has_same_checksums {
                workspace.checksum_file_bytes.clone()
            } else {
                Some(checksums.to_string().into_bytes())
            }
        });
        snapshot.set_digests_after(manifest.as_deref(), lockfile_bytes.as_deref());

        snapshot.after.adopted = adopted;
        let mut is_undoable = false;
        for (package_id, patch) in &approved.patches {
            let file_path = workspace.scope.get_patch_path(package_id);
            let old = sys::read_optional(&file_path)?;
            if self.plan_write(&file_path, old.as_deref(), patch.clone(), true)? {
                let is_discarded = patch.is_none() && self.sync.options.discard_edits;
                if let Some(step) = self.plan.steps.last_mut().filter(|_| is_discarded) {
                    step.backup_path = Some(self.sync.backup_directory.join(package_id.patch_file_name()));
                }
                snapshot.add_patch(package_id, old, patch.as_deref());
                is_undoable = true;
            }
        }
        is_undoable |=
            self.plan_write(&get_path(MANIFEST_FILE), snapshot.manifest.clone().as_deref(), manifest, true)?;
        is_undoable |=
            self.plan_write(&get_path(LOCK_FILE), workspace.lockfile_bytes.as_deref(), lockfile_bytes, true)?;
        self.plan_write(&get_path(CHECKSUM_FILE), workspace.checksum_file_bytes.as_deref(), checksum_bytes, false)?;
        if let Some(entry) = &mode.rollback_entry {
            self.plan.steps.extend(entry.create_removal_step());
        } else if is_undoable {
            self.plan.steps.extend(snapshot.with_kept_packages(&mode.kept_packages).into_write_step(&workspace.scope)?);
        }
        Ok(())
    }

    /// Plans to set waggle's managed block in `path` to `lines`. The file is deleted if it becomes empty.
    fn plan_managed_block(&mut self, path: &Path, lines: &[String]) -> Result<()> {
        let old = sys::read_optional(path)?;
        let new = marked_block::write_block(old.as_deref().unwrap_or_default(), lines);
        let new = new.map_err(|error| error.with_context(self.sync.workspace.scope.format_path(path)))?;
        if old.as_deref().unwrap_or_default() != new {
            let may_have_user_lines = old.is_some();
            self.plan_write(path, old.as_deref(), Some(new).filter(|new| !new.is_empty()), may_have_user_lines)?;
        }
        Ok(())
    }
}
