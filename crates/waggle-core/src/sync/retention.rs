//! Tracks the content that waggle cannot recreate: adopted files, and packages whose source no longer exists.

use std::collections::BTreeSet;
use std::path::Path;

use waggle_types::project::{Artifact, LockedPackage, LockedSource, Lockfile};

use super::SyncContext;
use crate::installer::{AdoptedItems, Receipts};

/// Returns whether waggle adopted `install_directory` from the user, or the local source of `locked` no longer exists.
pub(super) fn is_only_copy(sync: &SyncContext<'_>, install_directory: &Path, locked: &LockedPackage) -> bool {
    let local_source = match &locked.source {
        LockedSource::Path { path: location, .. }
        | LockedSource::Archive { location, .. }
        | LockedSource::Registry { artifact: Artifact::Directory { location, .. }, .. } => {
            Some(location).filter(|location| !location.contains("://"))
        }
        _ => None,
    };
    let is_missing =
        |location: &String| !sync.workspace.scope.resolve_stored_path(location).is_ok_and(|path| path.exists());
    sync.adopted.paths.contains(install_directory) || local_source.is_some_and(is_missing)
}

/// Adds to `receipts` the items that this sync adopts or disables, and deletes those of the packages that it removes.
pub(super) fn update_receipts(
    sync: &SyncContext<'_>,
    manifest: &waggle_types::project::Manifest,
    lockfile: &Lockfile,
    newly_adopted: &AdoptedItems,
    receipts: &mut Receipts,
) {
    let workspace = sync.workspace;
    let mut adopted = sync.adopted.clone();
    let removed: BTreeSet<_> =
        workspace.lockfile.packages.keys().filter(|package_id| !lockfile.contains(package_id)).collect();
    let removed_directories: BTreeSet<_> =
        removed.iter().filter_map(|package_id| workspace.get_install_directory(package_id)).collect();
    adopted.paths.retain(|path| !removed_directories.contains(path));
    adopted.entries.retain(|(_, name)| !removed.contains(&waggle_types::package::Kind::Mcp.package_id(name)));
    adopted.insert_all(newly_adopted);
    receipts.adopted = Some(adopted);

    // A package stays in `receipts.disabled` if a branch switch, and not this sync, removed it from the lockfile.
    let is_enabled = |package_id: &_| lockfile.contains(package_id) && !manifest.disabled.contains(package_id);
    receipts.disabled.retain(|package_id, _| !removed.contains(package_id) && !is_enabled(package_id));
    for (package_id, locked) in
        manifest.disabled.iter().filter_map(|package_id| lockfile.packages.get_key_value(package_id))
    {
        receipts.disabled.entry(package_id.clone()).or_default().extend([locked.digest, locked.get_base_digest()]);
    }
}
