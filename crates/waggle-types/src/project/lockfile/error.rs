//! The errors of `project::lockfile`.

use crate::error::{Code, Diagnostic};
use crate::package::PackageId;
use crate::text;

/// A lockfile that parses but cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum LockfileError {
    #[error(
        "invalid entry `[{}.{}]`: its keys are not valid for a {}",
        .package_id.kind.table_name(), .package_id.name, .package_id.kind.noun()
    )]
    InvalidEntry { package_id: PackageId },
    #[error("the two sides of the git conflict have different entries for {}", text::join_with_commas(.package_ids))]
    MergeConflict { package_ids: Vec<PackageId> },
}

impl Diagnostic for LockfileError {
    fn code(&self) -> Code {
        match self {
            Self::InvalidEntry { .. } => Code::InvalidFile,
            Self::MergeConflict { .. } => Code::OutOfDate,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::InvalidEntry { .. } => Some("restore the file from git".to_owned()),
            Self::MergeConflict { .. } => Some(
                "keep one side (`git checkout --ours waggle.lock`, or `--theirs`), then run `waggle install`"
                    .to_owned(),
            ),
        }
    }
}
