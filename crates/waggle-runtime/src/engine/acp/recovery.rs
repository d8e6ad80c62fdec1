//! Detects every file that an ACP agent changes, and saves the previous content that git cannot restore.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use waggle_core::config::find_common_directory;
use waggle_core::git::WorkingTree;
use waggle_core::installer::{RuntimeFiles, create_backup};
use waggle_core::privacy;
use waggle_sys as sys;
use waggle_types::error::LogError;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::limits::MAX_FILE_BYTES;
use waggle_types::text;

use crate::engine::changes::Snapshot;
use crate::engine::tools::PathGuard;

const MAX_SAVED_BYTES: u64 = 512 << 20;
/// The paths of git's hooks and configuration, relative to the git directory.
const GIT_CONTROL_PATHS: [&str; 4] = ["hooks", "config", "info/exclude", "info/attributes"];

/// The state of the workspace before a turn.
#[derive(Default)]
pub(super) struct RecoveryPoint {
    snapshot: Snapshot,
    /// The temporary directory that contains the copies. It is deleted when this value is dropped.
    directory: Option<TempDir>,
    /// The path of each saved copy, by the path of the original file.
    copies: BTreeMap<PathBuf, PathBuf>,
    copy_count: usize,
    /// The tracked files that are identical to their entries in git's index.
    clean_files: BTreeSet<PathBuf>,
    /// The directories that a build tool has marked with a `CACHEDIR.TAG`.
    build_directories: BTreeSet<PathBuf>,
}

/// Lists all files, ignored ones too, except caches that programs write as a side effect of reading.
fn list_files(guard: &PathGuard) -> Vec<PathBuf> {
    let working_tree = WorkingTree::open(&guard.root);
    let git_directory = working_tree.repository_root().and_then(find_common_directory);
    let mut walk_builder = ignore::WalkBuilder::new(&guard.root);
    for path in git_directory.iter().flat_map(|directory| GIT_CONTROL_PATHS.map(|path| directory.join(path))) {
        walk_builder.add(path);
    }
    let waggle_directory = guard.home.waggle_directory.clone();
    walk_builder.standard_filters(false).filter_entry(move |entry| {
        let is_repository = entry.file_name() == ".git" && entry.path().is_dir();
        !is_repository && !privacy::is_cache(&entry.file_name().to_string_lossy()) && entry.path() != waggle_directory
    });
    let files = walk_builder
        .build()
        .filter_map(|entry| entry.ok_or_log("cannot read a workspace entry"))
        .filter(|entry| entry.file_type().is_some_and(|file_type| !file_type.is_dir()));
    files.map(ignore::DirEntry::into_path).collect()
}

impl RecoveryPoint {
    /// Records the workspace as it is now. Files that have not changed since the last call are not copied again.
    pub(super) fn update(&mut self, guard: &PathGuard) -> Result<()> {
        let working_tree = WorkingTree::open(&guard.root);
        let modified = working_tree.list_modified_files();
        let files = list_files(guard);
        let is_clean = |path: &&PathBuf| {
            modified.as_ref().is_some_and(|modified| !modified.contains(*path))
                && working_tree.is_tracked(path) == Some(true)
        };
        self.clean_files = files.iter().filter(is_clean).cloned().collect();
        let cache_tags = files.iter().filter(|file| file.ends_with("CACHEDIR.TAG"));
        self.build_directories = cache_tags.filter_map(|tag| tag.parent()).map(Path::to_owned).collect();
        let snapshot = self.take_snapshot(guard, files.clone());
        for path in self.snapshot.list_changes(&snapshot) {
            if let Some(copy) = self.copies.remove(&path) {
                let _ = std::fs::remove_file(copy);
            }
        }
        self.snapshot = snapshot;

        // Up to `MAX_SAVED_BYTES` are copied: uncommitted work before ignored files, and smaller files first.
        let mut unsaved = Vec::new();
        for path in files.iter().filter(|path| !self.clean_files.contains(*path)) {
            if !self.is_generated(guard, path) || working_tree.is_tracked(path) == Some(true) {
                let size = path.symlink_metadata().map_or(0, |metadata| metadata.len());
                unsaved.push((working_tree.find_ignore_rule(path).is_some(), size, path));
            }
        }
        unsaved.sort();
        let mut total_bytes = 0;
        for (_, size, path) in unsaved.into_iter().filter(|(_, size, _)| *size <= MAX_FILE_BYTES) {
            if total_bytes + size <= MAX_SAVED_BYTES {
                total_bytes += size;
                self.save_copy(guard, path)?;
            }
        }
        Ok(())
    }

    fn take_snapshot(&self, guard: &PathGuard, files: Vec<PathBuf>) -> Snapshot {
        self.snapshot.capture_files(files, |path| !self.is_generated(guard, path))
    }

    fn is_generated(&self, guard: &PathGuard, path: &Path) -> bool {
        privacy::is_regenerable(&guard.format_path(path))
            || path.ancestors().any(|it| self.build_directories.contains(it))
    }

    fn save_copy(&mut self, guard: &PathGuard, path: &Path) -> Result<()> {
        if self.copies.contains_key(path) {
            return Ok(());
        }
        let directory = match &self.directory {
            Some(directory) => directory,
            None => {
                sys::create_directories(&guard.home.waggle_directory)?;
                let directory =
                    tempfile::Builder::new().prefix("run-snapshot-").tempdir_in(&guard.home.waggle_directory)?;
                sys::create_private_directory(directory.path())?;
                self.directory.insert(directory)
            }
        };
        self.copy_count += 1;
        let copy = directory.path().join(self.copy_count.to_string());
        let copy_result = match path.symlink_metadata() {
            Ok(metadata) if metadata.is_symlink() => {
                path.read_link().and_then(|target| sys::create_symlink(target, &copy))
            }
            Ok(metadata) if metadata.is_file() => fs_err::copy(path, &copy).map(drop),
            _ => return Ok(()),
        };
        match copy_result {
            Ok(()) => drop(self.copies.insert(path.to_owned(), copy)),
            // The file was deleted, or it is unreadable, in which case the agent cannot read it either.
            Err(_) if fs_err::File::open(path).is_err() => {}
            Err(error) => {
                return Err(
                    waggle_types::Error::from(error).with_context("cannot save the uncommitted files before the turn")
                );
            }
        }
        Ok(())
    }

    /// Returns the files that have changed since the last call to `update`, and records the new files in `guard`.
    pub(super) fn list_changes(&self, guard: &PathGuard) -> BTreeSet<PathBuf> {
        let mut changes = self.snapshot.list_changes(&self.take_snapshot(guard, list_files(guard)));
        // An agent installs its own dependencies in its directory when it starts.
        changes.retain(|path| {
            let relative = guard.format_path(path);
            let is_agent_dependency =
                privacy::is_regenerable(&relative) && waggle_core::agent_files::is_agent_path(relative.as_ref());
            self.snapshot.contains(path) || !is_agent_dependency
        });
        for path in &changes {
            if !self.snapshot.contains(path) {
                guard.record_created(path);
            }
        }
        changes
    }

    /// Backs up the previous content of the changed `paths`, and returns error details that say where to find it.
    pub(super) fn back_up_files(
        &self,
        guard: &PathGuard,
        paths: &BTreeSet<PathBuf>,
        run_id: &str,
    ) -> Result<Vec<String>> {
        let timestamp = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ");
        let backup_directory = guard.home.get_backups_directory().join(format!("{timestamp}-run-{run_id}"));
        let mut saved = Vec::new();
        let mut in_git = Vec::new();
        let mut unsaved = Vec::new();
        for path in paths.iter().filter(|path| self.snapshot.contains(path)) {
            let display_path = guard.format_path(path);
            if let Some(copy) = self.copies.get(path) {
                sys::create_private_directory(&backup_directory)?;
                let relative = display_path.trim_start_matches('/').replace(':', "");
                create_backup(copy, &backup_directory.join(relative), RuntimeFiles::NONE)?;
                saved.push(display_path);
            } else if self.clean_files.contains(path) {
                in_git.push(display_path);
            } else {
                unsaved.push(display_path);
            }
        }
        let groups = [
            (saved, format!("is backed up in {}", sys::to_slash_string(&backup_directory))),
            (in_git, "is in git, and can be recovered with `git restore`".to_owned()),
            (unsaved, "was generated or too large, and has no backup".to_owned()),
        ];
        let groups = groups.into_iter().filter(|(paths, _)| !paths.is_empty());
        Ok(groups
            .map(|(paths, recovery_status)| {
                format!(
                    "the previous content of {} {recovery_status}",
                    text::summarize(&text::join_with_commas(paths), 400)
                )
            })
            .collect())
    }
}
