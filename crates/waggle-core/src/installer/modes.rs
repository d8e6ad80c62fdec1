//! Restores executable bits on file systems that do not store them, as on Windows. Digests include the bits, so they
//! are taken from the lockfile or from the known file hashes.

use std::collections::BTreeSet;

use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::package::{Digest, FileHashEntry, FileHashes, Tree};
use waggle_types::project::LockedPackage;

/// The digest and the executable paths of each package version that a directory may contain. The list is empty if the
/// file system stores the executable bit.
#[derive(Debug, Clone, Default)]
pub struct ExecutableModes(Vec<(Digest, BTreeSet<String>)>);

impl ExecutableModes {
    pub fn from_locked_package(locked: &LockedPackage) -> Self {
        Self::default()
            .with_version(|| Some((locked.digest, locked.executable.iter().map(ToString::to_string).collect())))
    }

    pub fn from_tree(tree: &Tree) -> Self {
        Self::default().with_files(|| Some(tree.get_file_hashes()))
    }

    #[must_use]
    pub fn with_files(self, files: impl FnOnce() -> Option<FileHashes>) -> Self {
        self.with_version(|| {
            files().map(|files| (files.compute_digest(), files.list_executables().map(str::to_owned).collect()))
        })
    }

    fn with_version(mut self, version: impl FnOnce() -> Option<(Digest, BTreeSet<String>)>) -> Self {
        if !sys::supports_executable_bit()
            && let Some(version) = version()
        {
            self.0.push(version);
        }
        self
    }

    /// Returns `installed` with the executable bits of the version whose digest it matches. If none matches, the files
    /// have local modifications, and the bits of the first version are used.
    pub fn restore_hashes(&self, installed: FileHashes) -> FileHashes {
        let Some((_, default_executables)) = self.0.first() else { return installed };
        let versions = self.0.iter().map(|(digest, executables)| (digest, mark_executables(&installed, executables)));
        let mut matching_versions = versions.filter(|(digest, files)| files.compute_digest() == **digest);
        matching_versions.next().map_or_else(|| mark_executables(&installed, default_executables), |(_, files)| files)
    }

    pub fn restore_tree(&self, installed: Tree) -> Result<Tree> {
        if self.0.is_empty() {
            return Ok(installed);
        }
        let file_hashes = self.restore_hashes(installed.get_file_hashes());
        let mut files = installed.files().clone();
        let executables: BTreeSet<_> = file_hashes.list_executables().collect();
        for (path, file) in &mut files {
            file.executable = executables.contains(path.as_str());
        }
        Tree::new(files)
    }
}

fn mark_executables(files: &FileHashes, executables: &BTreeSet<String>) -> FileHashes {
    let mark_entry = |(path, entry): (&String, &FileHashEntry)| match *entry {
        FileHashEntry::File { hash, .. } => {
            (path.clone(), FileHashEntry::File { hash, executable: executables.contains(path) })
        }
        FileHashEntry::Special => (path.clone(), FileHashEntry::Special),
    };
    FileHashes(files.0.iter().map(mark_entry).collect())
}

/// Returns the digest of `files` as read from disk, which has no executable bits if the file system stores none.
pub(super) fn compute_disk_digest(files: &FileHashes) -> Digest {
    if sys::supports_executable_bit() {
        files.compute_digest()
    } else {
        mark_executables(files, &BTreeSet::new()).compute_digest()
    }
}
