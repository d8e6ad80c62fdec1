//! The errors of `workspace`.

use std::path::PathBuf;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::{Kind, Name};
use waggle_types::project::{LOCK_FILE, MANIFEST_FILE};

use crate::config::ScopeKind;

/// A manifest or a package that a scope does not have.
#[derive(Debug, thiserror::Error)]
pub enum WorkspaceError {
    #[error("there is no {MANIFEST_FILE} in {directory}")]
    MissingManifest { directory: PathBuf },
    #[error("there is no {MANIFEST_FILE} in {directory}")]
    LockfileWithoutManifest { directory: PathBuf },
    #[error(
        "no {} `{name}` is installed in {}",
        .kind.map_or("package", Kind::noun), if *.scope == ScopeKind::Project { "this project" } else { "the user scope" }
    )]
    NotInstalled { name: Name, kind: Option<Kind>, scope: ScopeKind },
    #[error("no package `{spec}` is installed from `{source_name}`")]
    NotFromSource { spec: String, source_name: Name },
}

impl Diagnostic for WorkspaceError {
    fn code(&self) -> Code {
        match self {
            Self::MissingManifest { .. } | Self::NotInstalled { .. } | Self::NotFromSource { .. } => Code::NotFound,
            Self::LockfileWithoutManifest { .. } => Code::OutOfDate,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::MissingManifest { .. } => Some("create one with `waggle pack install research-workflow`".to_owned()),
            Self::LockfileWithoutManifest { .. } => {
                Some(format!("restore it from git, or delete {LOCK_FILE} to start over"))
            }
            _ => None,
        }
    }
}
