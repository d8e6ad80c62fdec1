//! The errors of `installer`.

use std::path::PathBuf;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::{Name, PackageId};

/// A change that the installer refuses, or cannot complete.
#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("`{path}` is not a directory")]
    NotADirectory { path: PathBuf },
    #[error("`{relative_path}` is a symlink or a special file")]
    NotARegularFile { relative_path: String },
    #[error("the server `{name}` was edited in `{file}`, so nothing was changed")]
    ModifiedServerEntry { name: Name, file: String },
    #[error("`{file}` already has a server `{name}` that is not managed by waggle")]
    UnmanagedServerEntry { name: Name, file: String },
    #[error("another program modified `{path}` during this command, so nothing was changed")]
    ConcurrentModification { path: String },
    #[error("{path}: {cause}")]
    CorruptJournal { path: PathBuf, cause: String },
    #[error("`{package_id}` cannot be installed: its source `{source_path}` overlaps its destination")]
    SourceOverlapsDestination { package_id: PackageId, source_path: PathBuf },
    #[error("the new version of `{name}` would overwrite untracked files, so nothing was changed")]
    UntrackedFiles { name: Name, paths: Vec<String> },
    #[error("`{name}` has local modifications, so nothing was changed")]
    LocalModifications { name: Name, differences: Vec<String> },
    #[error("`{path}` already exists and is not managed by waggle")]
    UnmanagedPath { path: String },
    #[error("another program changed the server `{name}` in `{display_path}`, so nothing was changed")]
    ConcurrentServerEdit { name: String, display_path: String },
}

impl Diagnostic for InstallError {
    fn code(&self) -> Code {
        match self {
            Self::NotADirectory { .. } | Self::NotARegularFile { .. } | Self::SourceOverlapsDestination { .. } => {
                Code::UnsafePath
            }
            Self::ModifiedServerEntry { .. }
            | Self::ConcurrentModification { .. }
            | Self::UntrackedFiles { .. }
            | Self::LocalModifications { .. }
            | Self::ConcurrentServerEdit { .. } => Code::LocallyModified,
            Self::UnmanagedServerEntry { .. } | Self::UnmanagedPath { .. } => Code::Collision,
            Self::CorruptJournal { .. } => Code::InvalidFile,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::UntrackedFiles { paths, .. } => paths.clone(),
            Self::LocalModifications { differences, .. } => differences.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::NotARegularFile { .. } => "replace it with a regular file".to_owned(),
            Self::ModifiedServerEntry { .. } => {
                "make the edit in waggle.toml instead, or pass `--discard-edits` to back up and replace the \
                 entry"
                    .to_owned()
            }
            Self::UnmanagedServerEntry { .. } => {
                "use another name, or pass `--discard-edits` to back up the file and replace the entry".to_owned()
            }
            Self::ConcurrentModification { .. } | Self::ConcurrentServerEdit { .. } => {
                "run the command again".to_owned()
            }
            Self::SourceOverlapsDestination { .. } => {
                "move the source into a separate directory, or install it with `-g`".to_owned()
            }
            Self::UntrackedFiles { .. } => {
                "move the files elsewhere, or pass `--discard-edits` to move them to a backup".to_owned()
            }
            Self::UnmanagedPath { .. } => {
                "pass `--as NAME` to install under another name, or `--discard-edits` to back up and replace \
                 the path"
                    .to_owned()
            }
            _ => return None,
        };
        Some(hint)
    }
}
