//! Loads the files of a lockfile entry from the cache, the installed copy or the source.

use waggle_sys as sys;
use waggle_types::error::{LogError, Result};
use waggle_types::package::{PackageId, Tree, patch};
use waggle_types::project::{LockedPackage, LockedSource, PatchDigests};

use super::errors::{create_digest_mismatch_error, create_missing_source_error};
use super::prepared_package::PreparedPackage;
use crate::Context;
use crate::workspace::Workspace;

/// Returns whether the waggle binary or `locked_source` contains the whole package, which then needs no cache entry.
pub(super) fn is_embedded(locked_source: &LockedSource, patched: Option<PatchDigests>) -> bool {
    matches!(locked_source, LockedSource::Builtin { .. } | LockedSource::Server { .. }) && patched.is_none()
}

/// Returns the files of `locked` from the cache, the installed copy or its server entry. Never fetches.
pub fn load_cached_tree(
    context: &Context<'_>,
    workspace: &Workspace,
    package_id: &PackageId,
    locked: &LockedPackage,
) -> Option<Tree> {
    match locked.source.server() {
        Some(server) => server.to_tree().ok_or_log(format_args!("cannot serialize the server `{package_id}`")),
        None => context
            .get_package_cache()
            .get(locked.digest)
            .or_else(|| workspace.read_installed_tree(package_id, locked.digest)),
    }
}

fn read_patch(workspace: &Workspace, package_id: &PackageId) -> Result<Vec<u8>> {
    Ok(sys::read_optional(&workspace.scope.get_patch_path(package_id))?.unwrap_or_default())
}

/// Returns the files of `locked` without its patch, from the cache or by reverting the patch. Never fetches.
pub(super) fn load_cached_base_tree(
    context: &Context<'_>,
    workspace: &Workspace,
    package_id: &PackageId,
    locked: &LockedPackage,
) -> Option<Tree> {
    let Some(patched) = locked.patched else { return load_cached_tree(context, workspace, package_id, locked) };
    context.get_package_cache().get(patched.base).or_else(|| {
        let patched_tree = load_cached_tree(context, workspace, package_id, locked)?;
        let patch_bytes =
            read_patch(workspace, package_id).ok_or_log(format_args!("cannot read the patch of `{package_id}`"))?;
        let base = patch::revert(&patched_tree, &patch_bytes)
            .ok_or_log(format_args!("cannot revert the patch of `{package_id}`"));
        base.filter(|base| base.digest() == patched.base)
    })
}

/// Returns the files of `locked` without its patch, and fetches them if they are not available locally.
pub fn load_base_tree(
    context: &Context<'_>,
    workspace: &Workspace,
    package_id: &PackageId,
    locked: &LockedPackage,
) -> Result<Tree> {
    if let Some(base) = load_cached_base_tree(context, workspace, package_id, locked) {
        return Ok(base);
    }
    let fetched = context
        .create_fetcher()
        .fetch_all([(package_id.clone(), workspace.create_fetch_request(package_id, locked))])
        .remove(package_id);
    let fetched = fetched
        .transpose()?
        .flatten()
        .ok_or_else(|| create_missing_source_error(package_id, &locked.source.to_requirement()))?;
    let base = PreparedPackage::from_fetched(workspace, package_id, fetched)?.tree;
    if base.digest() == locked.get_base_digest() {
        Ok(base)
    } else {
        Err(create_digest_mismatch_error(package_id, locked.get_base_digest(), base.digest()))
    }
}

/// Returns the files of `locked` with its patch applied, and fetches them if they are not available locally.
pub fn load_locked_tree(
    context: &Context<'_>,
    workspace: &Workspace,
    package_id: &PackageId,
    locked: &LockedPackage,
) -> Result<Tree> {
    match load_cached_tree(context, workspace, package_id, locked) {
        Some(tree) => Ok(tree),
        None if locked.patched.is_some() => {
            patch::apply(&load_base_tree(context, workspace, package_id, locked)?, &read_patch(workspace, package_id)?)
        }
        None => load_base_tree(context, workspace, package_id, locked),
    }
}
