//! Creates the patch that records the local modifications of a package.

use waggle_types::error::Result;
use waggle_types::package::{PackageId, Tree, patch};

use super::error::SyncError;
use crate::privacy;
use crate::workspace::Workspace;

/// Returns the patch from `base` to `modified`, or `None` if they are equal. Fails if the patch does not reproduce
/// `modified`. The files in `current` are known not to be private.
pub fn create_verified_patch(
    workspace: &Workspace,
    package_id: &PackageId,
    base: &Tree,
    current: &Tree,
    modified: &Tree,
) -> Result<Option<Vec<u8>>> {
    check_credential_stores(workspace, package_id, current, modified)?;
    let patch_bytes = (modified.digest() != base.digest()).then(|| patch::create_patch(base, modified));
    if let Some(patch_bytes) = &patch_bytes
        && patch::apply(base, patch_bytes)?.digest() != modified.digest()
    {
        return Err(SyncError::Unpatchable { package_id: package_id.clone() }.into());
    }
    Ok(patch_bytes)
}

/// Fails if `modified` adds or changes a credential store, even one that the package has or git tracks, because the
/// patch will be committed.
fn check_credential_stores(
    workspace: &Workspace,
    package_id: &PackageId,
    current: &Tree,
    modified: &Tree,
) -> Result<()> {
    let changed_files = modified.files().iter().filter(|(path, file)| current.files().get(*path) != Some(*file));
    let credential_paths =
        changed_files.map(|(path, _)| path).filter(|path| privacy::is_credential_store(path.as_str(), false));
    let credential_paths: Vec<_> =
        credential_paths.map(|path| format!("{}/{path}", workspace.format_install_directory(package_id))).collect();
    if credential_paths.is_empty() {
        return Ok(());
    }
    Err(SyncError::CredentialsInPatch {
        package_id: package_id.clone(),
        paths: credential_paths.iter().map(ToString::to_string).collect(),
    }
    .into())
}
