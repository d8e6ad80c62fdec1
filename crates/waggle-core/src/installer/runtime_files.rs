//! Files that running a package creates in its directory, such as `__pycache__`, `node_modules` or `.env`.
//!
//! They are not local modifications: an update moves them into the new version, and a removal backs them up.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::package::{FileHashes, Tree};

use super::ExecutableModes;
use crate::privacy;

/// The files of the package versions that a directory may contain. None of them is a run-time file.
#[derive(Debug, Clone, Default)]
pub struct KnownFiles {
    pub modes: ExecutableModes,
    paths: BTreeSet<String>,
}

impl KnownFiles {
    pub fn new(modes: ExecutableModes, paths: impl IntoIterator<Item = String>) -> Self {
        Self { modes, paths: paths.into_iter().collect() }
    }

    pub fn from_tree(tree: &Tree) -> Self {
        Self::default().with_version(Some(&tree.get_file_hashes()))
    }

    #[must_use]
    pub fn with_version(mut self, files: Option<&FileHashes>) -> Self {
        self.paths.extend(files.iter().flat_map(|files| files.0.keys().cloned()));
        Self { modes: self.modes.with_files(|| files.cloned()), paths: self.paths }
    }

    pub fn paths(&self) -> &BTreeSet<String> {
        &self.paths
    }
}

/// The outermost run-time files and directories of one package directory, by relative path.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuntimeFiles(pub BTreeSet<String>);

impl RuntimeFiles {
    pub const NONE: &Self = &Self(BTreeSet::new());

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn needs_backup(&self) -> bool {
        self.0.iter().any(|path| !privacy::is_regenerable(path))
    }

    /// Moves these files from `old_directory` to `new_directory`. Returns `false` if one that cannot be regenerated
    /// could not be moved. It is safe to repeat after an interruption.
    pub(super) fn move_files(&self, old_directory: &Path, new_directory: &Path) -> Result<bool> {
        let mut is_complete = true;
        for path in self.0.iter().filter(|path| old_directory.join(path).symlink_metadata().is_ok()) {
            let destination = new_directory.join(path);
            let parent = destination.parent().unwrap_or(new_directory);
            if privacy::is_cache(path) && !parent.is_dir() {
                continue;
            }
            let move_result = sys::create_directories(parent)
                .and_then(|()| sys::rename_no_replace(&old_directory.join(path), &destination));
            match move_result {
                _ if privacy::is_regenerable(path) => {}
                Ok(()) => sys::sync_directory(parent)?,
                Err(error) => {
                    tracing::debug!("cannot move the run-time file {path}: {error}");
                    is_complete = false;
                }
            }
        }
        Ok(is_complete)
    }
}
