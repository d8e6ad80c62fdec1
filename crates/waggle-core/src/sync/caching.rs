//! Caches the trees that a later restore or rollback may need.

use std::collections::BTreeSet;

use waggle_sys::parallel;
use waggle_types::error::Result;
use waggle_types::package::PackageId;

use super::tree_loader::is_embedded;
use super::{CheckedPackages, SyncContext};
use crate::installer::Plan;

/// Caches the trees that `plan` installs, for an offline restore, and the trees that it replaces, for a rollback.
pub(super) fn cache_trees(
    sync: &SyncContext<'_>,
    checked_packages: &CheckedPackages,
    plan: &Plan,
    disabled: &BTreeSet<PackageId>,
) -> Result<()> {
    let cache = sync.context.get_package_cache();
    let workspace = sync.workspace;
    let replaced_paths: std::collections::HashSet<_> =
        plan.steps.iter().filter(|step| step.old_fingerprint.is_some()).map(|step| &step.path).collect();
    parallel::try_map(checked_packages, |(package_id, checked)| {
        let old = workspace.lockfile.packages.get(package_id).filter(|old| !is_embedded(&old.source, old.patched));
        let replaced_tree = old
            .filter(|_| {
                workspace.get_install_directory(package_id).is_some_and(|directory| replaced_paths.contains(&directory))
            })
            .and_then(|old| workspace.read_installed_tree(package_id, old.digest));
        let new = checked
            .iter()
            .map(|(prepared, _)| prepared)
            .filter(|new| !new.is_cached && !is_embedded(&new.locked_source, new.patched));
        new.flat_map(|new| new.base_tree.iter().chain([&new.tree]))
            .chain(&replaced_tree)
            .try_for_each(|tree| cache.insert(tree))?;
        // The cache is about to have the only copy of a disabled package, so that entry is flushed to disk.
        replaced_tree.filter(|_| disabled.contains(package_id)).map_or(Ok(()), |tree| cache.sync_entry(tree.digest()))
    })
    .map(drop)
}
