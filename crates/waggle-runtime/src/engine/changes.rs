//! Finds the files that a command or an ACP agent changed, by comparing snapshots of the workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use waggle_core::installer::disk;
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::LogError;
use waggle_types::package::Digest;

/// The size of the largest file that is hashed. A larger file counts as changed whenever its metadata changes.
const MAX_HASHED_BYTES: u64 = 4 << 20;
/// File systems round timestamps, so a file modified within this interval can change again and keep its mtime.
const MTIME_GRANULARITY: Duration = Duration::from_secs(2);

/// The state of a set of files.
#[derive(Default)]
pub(super) struct Snapshot(BTreeMap<PathBuf, FileState>);

#[derive(Clone, Copy)]
struct FileState {
    fingerprint: sys::FileFingerprint,
    /// Whether the file was older than `MTIME_GRANULARITY`, so that any later write changes its mtime.
    is_mtime_reliable: bool,
    is_executable: bool,
    digest: Option<Digest>,
}

/// Returns a walker over `directory` that includes hidden files, and skips `.git` and the files that git ignores.
pub(super) fn walk_builder(directory: &Path) -> ignore::WalkBuilder {
    let mut walk_builder = ignore::WalkBuilder::new(directory);
    walk_builder.hidden(false).ignore(false).require_git(false).filter_entry(|entry| entry.file_name() != ".git");
    walk_builder
}

impl Snapshot {
    /// Returns a new snapshot of the files under `root`, except those that git ignores and those in `waggle_home`.
    pub(super) fn capture_directory(&self, root: &Path, waggle_home: &Path) -> Self {
        let entries = walk_builder(root)
            .build()
            .filter_map(|entry| entry.ok_or_log("cannot list a directory in the workspace"))
            .filter(|entry| entry.file_type().is_some_and(|file_type| !file_type.is_dir()));
        let paths = entries.map(ignore::DirEntry::into_path).filter(|path| !path.starts_with(waggle_home));
        self.capture_files(paths.collect(), |_| true)
    }

    /// Returns a new snapshot of `paths`. A file is read only if it may have changed since this snapshot and
    /// `should_hash` returns `true` for it.
    pub(super) fn capture_files(&self, paths: Vec<PathBuf>, should_hash: impl Fn(&Path) -> bool + Sync) -> Self {
        let now = SystemTime::now();
        let output_files = sys::get_output_fingerprints();
        let read_file_state = |path: PathBuf| {
            let metadata = path.symlink_metadata().ok()?;
            let fingerprint = Some(sys::FileFingerprint::from_metadata(&metadata))
                .filter(|fingerprint| !output_files.iter().any(|it| it.is_same_file(fingerprint)))?;
            let compute_digest =
                || disk::hash_file(&path, &metadata).ok_or_log(format_args!("cannot hash {}", path.display()));
            let file_state = self
                .0
                .get(&path)
                .copied()
                .filter(|file_state| file_state.is_mtime_reliable && file_state.fingerprint == fingerprint);
            let file_state = file_state.unwrap_or_else(|| FileState {
                fingerprint,
                is_mtime_reliable: metadata
                    .modified()
                    .is_ok_and(|time| now.duration_since(time).is_ok_and(|age| age > MTIME_GRANULARITY)),
                is_executable: sys::is_executable(&metadata),
                digest: (metadata.is_file() && metadata.len() <= MAX_HASHED_BYTES && should_hash(&path))
                    .then(compute_digest)
                    .flatten(),
            });
            Some((path, file_state))
        };
        Self(parallel::map(paths, read_file_state).into_iter().flatten().collect())
    }

    pub(super) fn contains(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    pub(super) fn list_relative_changes(&self, newer: &Self, root: &Path) -> BTreeSet<String> {
        self.list_changes(newer).iter().map(|path| sys::to_slash_string(&sys::get_relative_path(path, root))).collect()
    }

    pub(super) fn list_changes(&self, newer: &Self) -> BTreeSet<PathBuf> {
        let is_changed = |path: &&PathBuf| match (self.0.get(*path), newer.0.get(*path)) {
            (Some(old), Some(new)) if old.digest.is_some() => {
                (old.digest, old.is_executable) != (new.digest, new.is_executable)
            }
            (old, new) => old.map(|it| it.fingerprint) != new.map(|it| it.fingerprint),
        };
        self.0.keys().chain(newer.0.keys()).filter(is_changed).cloned().collect()
    }
}
