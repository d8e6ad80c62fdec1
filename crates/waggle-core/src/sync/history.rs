//! Stores the most recent states of a scope's manifest, lockfile and patches, for `waggle rollback`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use waggle_types::archive;
use waggle_types::error::{Annotate, LogError, Result, check_json_format_version};
use waggle_types::package::{Digest, File, PackageId, Tree};
use waggle_types::project::{LOCK_FILE, MANIFEST_FILE};

use super::error::SyncError;
use crate::cache;
use crate::config::Scope;
use crate::installer::{AdoptedItems, Step};
use crate::workspace::Workspace;

const FORMAT_VERSION: u64 = 1;
const MAX_ENTRY_COUNT: usize = 20;
const METADATA_FILE: &str = "change.json";

/// The contents of the files before a change, and their digests after it. `None` means that the file did not exist.
#[derive(Default)]
pub struct Snapshot {
    pub manifest: Option<Vec<u8>>,
    pub lockfile: Option<Vec<u8>>,
    pub patches: BTreeMap<PackageId, Option<Vec<u8>>>,
    pub after: ChangeMetadata,
}

/// The contents of `change.json`: the digests of the files after a change, and what the change kept and adopted.
#[derive(Default, Serialize, Deserialize)]
pub struct ChangeMetadata {
    version: u64,
    pub manifest: Option<Digest>,
    #[serde(rename = "lock")]
    pub lockfile: Option<Digest>,
    pub patches: BTreeMap<PackageId, Option<Digest>>,
    /// The packages whose install directories already had the local modifications that the change recorded as patches.
    #[serde(rename = "kept")]
    pub kept_packages: BTreeSet<PackageId>,
    #[serde(default)]
    pub adopted: AdoptedItems,
}

pub struct HistoryEntry {
    path: PathBuf,
    bytes: Vec<u8>,
    pub snapshot: Snapshot,
}

/// Returns the sequence number and the path of each history entry in `state_directory`, oldest first.
fn list_entry_paths(state_directory: &Path) -> Vec<(u64, PathBuf)> {
    let directory_entries = std::fs::read_dir(state_directory).into_iter().flatten();
    let paths = directory_entries.filter_map(|entry| Some(entry.ok_or_log("cannot list the history entries")?.path()));
    let parse_entry_number = |path: &Path| path.file_name()?.to_str()?.strip_circumfix("undo-", ".tar")?.parse().ok();
    let mut entries: Vec<_> = paths.filter_map(|path| Some((parse_entry_number(&path)?, path))).collect();
    entries.sort();
    entries
}

/// Reads the history entries in `state_directory` lazily, newest first.
pub fn read_entries(state_directory: &Path) -> impl Iterator<Item = Result<HistoryEntry>> {
    list_entry_paths(state_directory).into_iter().rev().map(|(_, path)| {
        let bytes = fs_err::read(&path)?;
        let snapshot = Snapshot::parse(&bytes).map_err(|error| error.with_context(path.display()))?;
        Ok(HistoryEntry { path, bytes, snapshot })
    })
}

/// Deletes all but the newest `MAX_ENTRY_COUNT` history entries of `scope`.
pub(super) fn prune_entries(scope: &Scope) {
    for (_, path) in list_entry_paths(&scope.state_directory).into_iter().rev().skip(MAX_ENTRY_COUNT) {
        std::fs::remove_file(&path).ok_or_log(format_args!("cannot delete {}", path.display()));
    }
}

impl HistoryEntry {
    pub(super) fn create_removal_step(&self) -> Option<Step> {
        Step::for_changed_file(self.path.clone(), Some(&self.bytes), None, false)
    }
}

impl Snapshot {
    pub(super) fn from_workspace(workspace: &Workspace) -> Self {
        Self { manifest: workspace.manifest.to_bytes(), lockfile: workspace.lockfile_bytes.clone(), ..Self::default() }
    }

    pub(super) fn set_digests_after(&mut self, manifest: Option<&[u8]>, lockfile: Option<&[u8]>) {
        self.after = ChangeMetadata {
            version: FORMAT_VERSION,
            manifest: manifest.map(Digest::hash_bytes),
            lockfile: lockfile.map(Digest::hash_bytes),
            ..ChangeMetadata::default()
        };
    }

    pub(super) fn add_patch(&mut self, package_id: &PackageId, before: Option<Vec<u8>>, after: Option<&[u8]>) {
        self.patches.insert(package_id.clone(), before);
        self.after.patches.insert(package_id.clone(), after.map(Digest::hash_bytes));
    }

    pub(super) fn with_kept_packages(mut self, package_ids: &BTreeSet<PackageId>) -> Self {
        self.after.kept_packages.clone_from(package_ids);
        self
    }

    /// Returns the step that writes this snapshot as the next history entry of `scope`.
    pub(super) fn into_write_step(self, scope: &Scope) -> Result<Option<Step>> {
        let metadata = serde_json::to_vec(&self.after).map_err(std::io::Error::from)?;
        let fixed_files = [(MANIFEST_FILE, self.manifest), (LOCK_FILE, self.lockfile), (METADATA_FILE, Some(metadata))];
        let patches = self.patches.into_iter().map(|(package_id, patch)| (package_id.patch_file_name(), patch));
        let mut files = BTreeMap::new();
        for (path, bytes) in fixed_files.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).chain(patches) {
            files.extend(Some(path.parse()?).zip(bytes.map(|bytes| File::new(bytes, false))));
        }
        let number =
            list_entry_paths(&scope.state_directory).last().map_or(1, |(last_number, _)| last_number.saturating_add(1));
        Ok(Step::for_changed_file(
            scope.state_directory.join(format!("undo-{number}.tar")),
            None,
            Some(archive::create_tar(&Tree::new(files)?)?),
            false,
        ))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let create_corruption_error = |source| SyncError::CorruptHistory { source };
        let tree = cache::unpack_tree(bytes).map_err(|error| create_corruption_error(Some(error.into())))?;
        let read_file = |path: &str| tree.files().get(path).map(|read_file| read_file.bytes().to_vec());
        let metadata = read_file(METADATA_FILE).unwrap_or_default();
        check_json_format_version(&metadata, "version", FORMAT_VERSION)?;
        let after: ChangeMetadata =
            serde_json::from_slice(&metadata).map_err(|error| create_corruption_error(Some(error.into())))?;
        let patches = after
            .patches
            .keys()
            .map(|package_id| (package_id.clone(), read_file(&package_id.patch_file_name())))
            .collect();
        Ok(Self { manifest: read_file(MANIFEST_FILE), lockfile: read_file(LOCK_FILE), patches, after })
    }
}
