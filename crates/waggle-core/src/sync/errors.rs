//! The errors that more than one phase returns.

use waggle_types::error::Error;
use waggle_types::package::{Digest, PackageId};
use waggle_types::project::{LOCK_FILE, RequirementSource};

use super::error::SyncError;
use crate::workspace::Workspace;

pub fn create_outdated_lockfile_error(workspace: &Workspace) -> Error {
    SyncError::OutdatedLockfile { path: workspace.format_project_file_path(LOCK_FILE) }.into()
}

pub(super) fn create_missing_source_error(package_id: &PackageId, requirement: &RequirementSource) -> Error {
    SyncError::MissingSource { package_id: package_id.clone(), requirement: requirement.to_string() }.into()
}

pub(super) fn create_digest_mismatch_error(package_id: &PackageId, expected: Digest, actual: Digest) -> Error {
    SyncError::DigestMismatch { package_id: package_id.clone(), expected, actual }.into()
}
