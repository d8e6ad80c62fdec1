//! `waggle rollback`: undoes the last change offline, from the local history and the cache.

use waggle_core::Context;
use waggle_core::installer::AdoptedItems;
use waggle_core::sync::resolution::Resolution;
use waggle_core::sync::{SyncMode, SyncOptions, SyncReport, SyncRequest, history, sync_workspace};
use waggle_core::verify::verify_scope;
use waggle_core::workspace::Workspace;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::Digest;
use waggle_types::project::{LOCK_FILE, Lockfile, MANIFEST_FILE, ManifestFile};
use waggle_types::text;

use crate::error::CodeExt;

pub(crate) fn roll_back_last_change(context: &Context<'_>, options: &SyncOptions) -> Result<SyncReport> {
    let context = &Context { offline: true, ..context.clone() };
    let workspace = Workspace::open_exclusive(context)?;
    let entry = history::read_entries(&workspace.scope.state_directory).next().transpose()?.ok_or_else(|| {
        Code::NotFound
            .error("there is no change to roll back")
            .with_hint("use git to revert a change that was not made on this machine")
    })?;
    require_unmodified(&workspace, &entry.snapshot.after)?;

    let snapshot = &entry.snapshot;
    let mut request = SyncRequest::new(&workspace);
    request.manifest = ManifestFile::parse(snapshot.manifest.clone())?;
    request.preferences = snapshot.lockfile.as_deref().map(Lockfile::parse).transpose()?.unwrap_or_default().0;
    request.resolution = Some(Resolution::from_exact_lockfile(&request.preferences));
    request.patches.clone_from(&snapshot.patches);
    for package_id in request.preferences.packages.keys() {
        let [previous, current] = [&request.manifest, &workspace.manifest]
            .map(|manifest| (manifest.disabled.contains(package_id), manifest.skip_agents.get(package_id)));
        if previous != current {
            request.relink_targets.insert(package_id.clone());
        }
    }
    let has_adopted = snapshot.after.adopted != *AdoptedItems::NONE;
    request.mode = SyncMode::for_rollback(entry);
    let report = sync_workspace(context, &workspace, &request, options).map_err(|error| match error.code() {
        Code::Offline => error
            .with_context("the cache no longer has the earlier version")
            .with_hint("use git to restore the earlier manifest and lockfile, then run `waggle install`"),
        _ => error,
    })?;
    drop(workspace);
    if has_adopted {
        context.frontend.note("pre-existing files and config entries were kept, and waggle no longer manages them");
    }
    // Undoing a change does not revert the user's modifications to a package or the manifest that it recorded.
    if !options.dry_run && verify_scope(context, false).is_ok_and(|verify_report| !verify_report.ok) {
        context
            .frontend
            .note("local modifications were kept and differ from the lockfile; run `waggle audit verify` for details");
    }
    Ok(report)
}

/// Fails if the manifest, the lockfile or a patch file no longer has the digest that `after` records.
fn require_unmodified(workspace: &Workspace, after: &history::ChangeMetadata) -> Result<()> {
    let mut modified_paths = Vec::new();
    for (file, current, expected_digest) in [
        (MANIFEST_FILE, workspace.manifest.to_bytes(), after.manifest),
        (LOCK_FILE, workspace.lockfile_bytes.clone(), after.lockfile),
    ] {
        if current.map(Digest::hash_bytes) != expected_digest {
            modified_paths.push(workspace.format_project_file_path(file));
        }
    }
    for (package_id, expected_digest) in &after.patches {
        let file = workspace.scope.get_patch_path(package_id);
        if sys::read_optional(&file)?.map(Digest::hash_bytes) != *expected_digest {
            modified_paths.push(workspace.scope.format_path(&file));
        }
    }
    if modified_paths.is_empty() {
        return Ok(());
    }
    Err(Code::OutOfDate
        .error(format!(
            "{} changed after waggle's last change, and a rollback would discard those modifications",
            text::join_with_commas(modified_paths)
        ))
        .with_hint("use git to restore an earlier manifest and lockfile, then run `waggle install`"))
}
