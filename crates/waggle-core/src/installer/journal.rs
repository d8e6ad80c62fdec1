//! The write-ahead journal, from which the next command finishes or undoes an interrupted transaction.
//!
//! A transaction is committed once its events are in the audit log. Until then all displaced content still exists at
//! a staging path, and recovery determines from fingerprints alone which steps were applied.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::LogError;
use waggle_types::error::{Annotate, Result, check_json_format_version};
use waggle_types::package::Digest;

use super::backup::{copy_file, create_backup};
use super::disk::{self, Fingerprint};
use super::error::InstallError;
use super::{Content, RuntimeFiles, Step};
use crate::audit_log::AuditLog;
use crate::config::{Home, Scope, ScopeKind};

pub(super) const VERSION: u64 = 1;
const MAX_JOURNAL_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
pub(super) struct Journal {
    pub version: u64,
    /// The change id, which the audit log records with each event of the transaction.
    #[serde(rename = "id")]
    pub change_id: String,
    /// The size of the audit log in bytes when the transaction began.
    #[serde(rename = "trail_size")]
    pub audit_log_size: u64,
    /// The directories that the transaction creates. `undo` removes them if they are empty.
    #[serde(rename = "new_folders")]
    pub new_directories: Vec<PathBuf>,
    /// The directories that waggle created. `finish` removes them if they are empty.
    #[serde(rename = "own_folders")]
    pub managed_directories: Vec<PathBuf>,
    #[serde(rename = "moves")]
    pub entries: Vec<JournalEntry>,
}

/// The data that is needed to apply or undo one step of a plan.
#[derive(Serialize, Deserialize)]
pub(super) struct JournalEntry {
    pub path: PathBuf,
    /// The path that holds the new content before the swap, and the old content after an atomic exchange.
    #[serde(rename = "slot")]
    pub staging_path: PathBuf,
    /// Whether `path` existed at planning time.
    #[serde(rename = "replaces")]
    pub replaces_existing: bool,
    /// The fingerprints that the new content can have. The list is empty for a deletion.
    pub new: Vec<Fingerprint>,
    /// The fingerprint of `path` at planning time, without the `runtime_files`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    old: Option<Fingerprint>,
    #[serde(default, skip_serializing_if = "RuntimeFiles::is_empty")]
    runtime_files: RuntimeFiles,
    /// Whether the `runtime_files` move into the new directory. Otherwise the step has backed them up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keeps_runtime_files: bool,
    /// Whether `path` is copied and then overwritten, because a rename cannot replace it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_place: bool,
}

pub(super) fn format_staging_name(change_id: &str, index: usize) -> String {
    format!(".waggle-{change_id}-{index}")
}

fn get_journal_path(scope: &Scope) -> PathBuf {
    scope.state_directory.join("journal.json")
}

/// Returns whether `scope` has the journal of an unfinished transaction.
pub fn has_pending_journal(scope: &Scope) -> bool {
    get_journal_path(scope).exists()
}

/// Finishes or undoes an interrupted change, and returns messages for the user. The caller holds the scope's lock.
pub fn recover_journal(scope: &Scope, home: &Home) -> Result<Vec<String>> {
    let path = get_journal_path(scope);
    let Some(bytes) = sys::read_limited(&path, MAX_JOURNAL_BYTES)? else { return Ok(Vec::new()) };
    check_json_format_version(&bytes, "version", VERSION).map_err(|error| error.with_context(path.display()))?;
    let create_corruption_error = |cause: &dyn std::fmt::Display| {
        let flag = if scope.kind == ScopeKind::User { " -g" } else { "" };
        let hint = format!("delete the journal file, then run `waggle install{flag}` and `waggle audit verify{flag}`");
        InstallError::CorruptJournal { path: path.clone(), cause: cause.to_string() }.with_hint(hint)
    };
    let journal = match serde_json::from_slice::<Journal>(&bytes) {
        Ok(journal) => journal,
        // The process stopped while writing the journal, so no other path was modified.
        Err(error) if error.is_eof() => return Ok(fs_err::remove_file(&path).map(|()| Vec::new())?),
        Err(error) => return Err(create_corruption_error(&error)),
    };

    // Staging paths are deleted recursively, so a corrupt journal must not be able to name a user's directory.
    let has_valid_staging_path = |(index, step): (usize, &JournalEntry)| {
        step.staging_path.ends_with(format_staging_name(&journal.change_id, index))
    };
    if !journal.entries.iter().enumerate().all(has_valid_staging_path) {
        return Err(create_corruption_error(&"an entry has a staging path that waggle did not create"));
    }
    let (outcome, mut messages) = if AuditLog::new(home).contains_change(&journal.change_id, journal.audit_log_size)? {
        ("finished", journal.finish(scope, home)?)
    } else {
        ("undid", journal.undo(scope, home)?)
    };
    messages.insert(0, format!("{outcome} a change that was interrupted"));
    Ok(messages)
}

impl Journal {
    /// Creates the journal, or replaces it atomically.
    pub(super) fn write(&self, scope: &Scope) -> Result<()> {
        let bytes = serde_json::to_vec(self).map_err(std::io::Error::from)?;
        let path = get_journal_path(scope);
        let temporary_path = path.with_added_extension("new");
        let is_new_state = !scope.state_directory.exists();
        sys::create_directories(&scope.state_directory)?;
        disk::remove_path(&temporary_path)?;
        let write_result = sys::create_file(&temporary_path, &bytes, false).and_then(|file| file.sync_data());
        write_result.inspect_err(|_| drop(std::fs::remove_file(&temporary_path)))?;
        sys::rename(&temporary_path, &path)?;
        let mut directories = scope.state_directory.ancestors().take(if is_new_state { 3 } else { 1 });
        Ok(directories.try_for_each(sys::sync_directory)?)
    }

    /// Flushes the directories that contain the changed paths.
    pub(super) fn sync_directories(&self) -> Result<()> {
        let changed_paths = self.entries.iter().map(|entry| &entry.path).chain(&self.new_directories);
        let directories: BTreeSet<_> = changed_paths.filter_map(|path| path.parent()).collect();
        let mut existing_directories = directories.into_iter().filter(|directory| directory.is_dir());
        Ok(existing_directories.try_for_each(sys::sync_directory)?)
    }

    /// Moves run-time files into the new directories and deletes the old ones. Returns a message for each backup.
    pub(super) fn finish(&self, scope: &Scope, home: &Home) -> Result<Vec<String>> {
        let mut messages = Vec::new();
        for (index, entry) in self.entries.iter().enumerate().filter(|(_, it)| it.keeps_runtime_files) {
            for displaced_path in [entry.staging_path.clone(), entry.get_displaced_path()] {
                if !entry.runtime_files.move_files(&displaced_path, &entry.path)? {
                    messages.push(self.back_up_displaced(scope, home, index, &displaced_path)?);
                }
            }
        }
        self.clean_up(scope, &self.managed_directories).map(|()| messages)
    }

    /// Restores the old content. Returns a message for each backup.
    pub(super) fn undo(&self, scope: &Scope, home: &Home) -> Result<Vec<String>> {
        let mut messages = Vec::new();
        for (index, entry) in self.entries.iter().enumerate().rev() {
            entry.undo()?;
            if let Some(displaced_path) = entry.find_displaced_content()? {
                messages.push(self.back_up_displaced(scope, home, index, &displaced_path)?);
            }
        }
        self.sync_directories()?;
        self.clean_up(scope, &self.new_directories).map(|()| messages)
    }

    fn back_up_displaced(&self, scope: &Scope, home: &Home, index: usize, displaced_path: &Path) -> Result<String> {
        let JournalEntry { path, runtime_files, .. } = &self.entries[index];
        let name = format!("{index}-{}", path.file_name().unwrap_or_default().to_string_lossy());
        let backup_path =
            home.get_backups_directory().join(Digest::hash_bytes(&self.change_id).to_short_hex()).join(name);
        create_backup(displaced_path, &backup_path, runtime_files)?;
        Ok(format!(
            "backed up the earlier content of `{}` to {}",
            scope.format_path(path),
            sys::to_slash_string(&backup_path)
        ))
    }

    /// Removes the staging paths, each empty directory in `directories_to_prune`, and the journal file.
    fn clean_up(&self, scope: &Scope, directories_to_prune: &[PathBuf]) -> Result<()> {
        parallel::try_map(self.entries.chunks(16), |entries| entries.iter().try_for_each(JournalEntry::remove_staged))?;
        for directory in directories_to_prune.iter().rev() {
            // The error is ignored because a non-empty directory must be kept.
            let _ = std::fs::remove_dir(directory);
        }
        Ok(fs_err::remove_file(get_journal_path(scope))?)
    }
}

impl JournalEntry {
    pub(super) fn new(step: &Step, staging_path: PathBuf, in_place: bool) -> Self {
        Self {
            path: step.path.clone(),
            staging_path,
            replaces_existing: step.old_fingerprint.is_some(),
            new: step.content.iter().flat_map(Content::list_fingerprints).collect(),
            old: step.old_fingerprint.clone(),
            runtime_files: step.runtime_files.clone(),
            keeps_runtime_files: !step.runtime_files.is_empty() && matches!(step.content, Some(Content::Package(_))),
            in_place,
        }
    }

    /// Returns the path that holds the old content if the swap did not use an atomic exchange.
    fn get_displaced_path(&self) -> PathBuf {
        self.staging_path.with_added_extension("old")
    }

    fn has_old_content(&self, path: &Path) -> Result<bool> {
        Ok(disk::compute_fingerprint(path, &self.runtime_files)? == self.old)
    }

    fn has_new_content(&self, path: &Path) -> Result<bool> {
        Ok(disk::compute_fingerprint(path, RuntimeFiles::NONE)?
            .is_some_and(|fingerprint| self.new.contains(&fingerprint)))
    }

    /// Returns whether `path` has the same fingerprint as at planning time.
    pub(super) fn is_unchanged(&self) -> Result<bool> {
        self.has_old_content(&self.path)
    }

    /// Returns whether `staging_path` holds displaced content instead of the staged content.
    pub(super) fn is_exchanged(&self) -> Result<bool> {
        Ok(disk::exists(&self.staging_path) && !self.has_new_content(&self.staging_path)?)
    }

    /// Moves the staged content to `path`. Returns `false` if `path` was modified after planning.
    pub(super) fn swap(&self) -> Result<bool> {
        if self.in_place {
            return self.overwrite();
        }
        let has_staged_content = !self.new.is_empty();
        let swap = || {
            if self.replaces_existing && has_staged_content && sys::exchange_paths(&self.staging_path, &self.path)? {
                return Ok(Some(self.staging_path.clone()));
            }
            if self.replaces_existing {
                sys::rename_no_replace(&self.path, &self.get_displaced_path())?;
            }
            if has_staged_content {
                sys::rename_no_replace(&self.staging_path, &self.path)?;
            }
            Ok::<_, std::io::Error>(self.replaces_existing.then(|| self.get_displaced_path()))
        };
        match swap() {
            Ok(displaced_path) => {
                displaced_path.map_or(Ok(true), |displaced_path| self.has_old_content(&displaced_path))
            }
            Err(error) if matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::NotFound) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    fn overwrite(&self) -> Result<bool> {
        let bytes = fs_err::read(&self.staging_path)?;
        copy_file(&self.path, &self.get_displaced_path(), &fs_err::metadata(&self.path)?)?;
        self.staging_path.parent().map(sys::sync_directory).transpose()?;
        if !self.has_old_content(&self.get_displaced_path())? || !self.is_unchanged()? {
            disk::remove_path(&self.get_displaced_path())?;
            return Ok(false);
        }
        sys::overwrite_file(&self.path, &bytes).inspect_err(|_| {
            // The failed write may be partial, so restore the original bytes.
            fs_err::read(self.get_displaced_path())
                .and_then(|original| sys::overwrite_file(&self.path, &original))
                .ok_or_log(format_args!("cannot restore {}", self.path.display()));
        })?;
        Ok(true)
    }

    /// Reverts the swap. It is idempotent, and preserves content that was modified after the swap.
    pub(super) fn undo(&self) -> Result<()> {
        if self.in_place {
            if self.has_old_content(&self.get_displaced_path())? && self.has_new_content(&self.path)? {
                sys::overwrite_file(&self.path, &fs_err::read(self.get_displaced_path())?)?;
            }
            return Ok(());
        }
        if self.has_new_content(&self.path)? {
            if !disk::exists(&self.staging_path) {
                sys::rename_no_replace(&self.path, &self.staging_path)?;
            } else if self.replaces_existing {
                sys::exchange_paths(&self.staging_path, &self.path)?;
            }
        }
        if disk::exists(&self.get_displaced_path()) && !disk::exists(&self.path) {
            sys::rename_no_replace(&self.get_displaced_path(), &self.path)?;
        }
        Ok(())
    }

    /// Returns the path of old content that `undo` could not restore.
    pub(super) fn find_displaced_content(&self) -> Result<Option<PathBuf>> {
        for path in [self.get_displaced_path(), self.staging_path.clone()]
            .into_iter()
            .filter(|path| self.replaces_existing && disk::exists(path))
        {
            let is_restored = self.is_unchanged()? && (self.in_place || path == self.staging_path);
            if !is_restored && !self.has_new_content(&path)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// Deletes the staged content, or after the swap, the displaced content.
    pub(super) fn remove_staged(&self) -> Result<()> {
        let remove_result = disk::remove_path(&self.staging_path);
        Ok(remove_result.and(if self.replaces_existing {
            disk::remove_path(&self.get_displaced_path())
        } else {
            Ok(())
        })?)
    }
}
