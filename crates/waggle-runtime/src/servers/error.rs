//! The errors of `servers`.

use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::PackageId;

/// A server whose entry in the lockfile is missing or out of date.
#[derive(Debug, thiserror::Error)]
pub enum ServerLockError {
    #[error("the checked source of `{owner}` does not match `waggle.lock`")]
    SourceMismatch { owner: PackageId },
    #[error("`{package_id}` is not in `waggle.lock`")]
    NotLocked { package_id: PackageId },
}

impl Diagnostic for ServerLockError {
    fn code(&self) -> Code {
        Code::OutOfDate
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::SourceMismatch { .. } => Some("run `waggle install`, then pin its tools".to_owned()),
            Self::NotLocked { .. } => Some("run `waggle install`".to_owned()),
        }
    }
}
