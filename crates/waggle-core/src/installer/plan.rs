use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use waggle_gate::ApprovedTree;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::{Digest, Name};

use super::RuntimeFiles;
use super::config_edit::{ConfigEdit, read_config};
use super::disk::Fingerprint;
use super::error::InstallError;
use crate::audit_log::AuditEvent;
use crate::config::Scope;

/// The file system steps of one transaction, and the audit events that commit it.
#[derive(Debug, Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    pub events: Vec<AuditEvent>,
    /// The directories that waggle created. They are removed if this plan leaves them empty.
    pub managed_directories: BTreeSet<PathBuf>,
}

/// The creation, replacement or deletion of one path.
#[derive(Debug)]
pub struct Step {
    /// The path to change. None of its parent directories is a symlink.
    pub path: PathBuf,
    /// The fingerprint of `path` at planning time. A mismatch is a concurrent modification, and aborts the transaction.
    pub old_fingerprint: Option<Fingerprint>,
    /// The new content, or `None` to delete `path`.
    pub content: Option<Content>,
    /// The destination for a backup of the current content, if one is needed.
    pub backup_path: Option<PathBuf>,
    /// The run-time files in the existing directory. `old_fingerprint` excludes them.
    pub runtime_files: RuntimeFiles,
    /// The edit that produced `content`, if `path` is an agent's config file.
    pub config_edit: Option<ConfigEdit>,
}

#[derive(Debug)]
pub enum Content {
    Package(ApprovedTree),
    /// A symlink to `target`. If it cannot be created, `package` is copied instead.
    Symlink {
        target: PathBuf,
        package: ApprovedTree,
    },
    /// A single file that waggle owns or shares with another program. A `durable` file cannot be regenerated, so it is
    /// flushed to disk.
    File {
        bytes: Vec<u8>,
        durable: bool,
    },
}

impl Content {
    /// Returns each fingerprint that a path can have after this content is written to it.
    pub(super) fn list_fingerprints(&self) -> Vec<Fingerprint> {
        let fingerprint_tree = |package: &ApprovedTree| Fingerprint::from_tree(package.tree());
        match self {
            Self::Package(package) => vec![fingerprint_tree(package)],
            Self::Symlink { target, package } => {
                vec![Fingerprint::Symlink(sys::to_slash_string(target)), fingerprint_tree(package)]
            }
            Self::File { bytes, .. } => vec![Fingerprint::File(Digest::hash_bytes(bytes))],
        }
    }
}

impl Step {
    /// Returns the step that writes or deletes the file at `path`, or `None` if `old_bytes` equals `new_bytes`.
    pub fn for_changed_file(
        path: PathBuf,
        old_bytes: Option<&[u8]>,
        new_bytes: Option<Vec<u8>>,
        durable: bool,
    ) -> Option<Self> {
        (old_bytes != new_bytes.as_deref()).then(|| Self::for_file(path, old_bytes, new_bytes, durable))
    }

    pub(super) fn for_file(path: PathBuf, old_bytes: Option<&[u8]>, new_bytes: Option<Vec<u8>>, durable: bool) -> Self {
        Self {
            path,
            old_fingerprint: old_bytes.map(|bytes| Fingerprint::File(Digest::hash_bytes(bytes))),
            content: new_bytes.map(|bytes| Content::File { bytes, durable }),
            backup_path: None,
            runtime_files: RuntimeFiles::default(),
            config_edit: None,
        }
    }

    /// Returns whether this step writes or deletes a single file.
    pub(super) fn is_file(&self) -> bool {
        matches!(
            (&self.content, &self.old_fingerprint),
            (Some(Content::File { .. }), _) | (None, Some(Fingerprint::File(_)))
        )
    }

    pub(super) fn get_parent_directory(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

impl Plan {
    /// Returns the directories that must be created before the steps run, parents first.
    pub fn list_missing_directories(&self) -> BTreeSet<PathBuf> {
        let directories: BTreeSet<_> =
            self.steps.iter().filter(|step| step.content.is_some()).map(Step::get_parent_directory).collect();
        let missing_directories = directories
            .into_iter()
            .flat_map(|directory| directory.ancestors().take_while(|directory| !directory.exists()));
        missing_directories.map(Path::to_owned).collect()
    }
}

/// The paths and config entries that existed before waggle began to manage them. A rollback or a branch switch does
/// not delete them, and `remove` backs them up.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AdoptedItems {
    /// The package directories, and the symlinks to them.
    pub paths: BTreeSet<PathBuf>,
    /// The MCP server entries, as pairs of config file path and server name.
    pub entries: BTreeSet<(PathBuf, Name)>,
}

impl AdoptedItems {
    pub const NONE: &Self = &Self { paths: BTreeSet::new(), entries: BTreeSet::new() };

    pub fn insert_all(&mut self, other: &Self) {
        self.paths.extend(other.paths.iter().cloned());
        self.entries.extend(other.entries.iter().cloned());
    }
}

impl ConfigEdit {
    /// Returns the step that applies this edit to the file as it is now.
    pub(super) fn create_step(&self, scope: &Scope) -> Result<Step> {
        let config = read_config(scope, &self.section)?;
        let display_path = scope.format_path(&self.section.file);
        let is_changed = |(name, entry): &(&String, &Option<Value>)| config.entries.get(*name) != entry.as_ref();
        if let Some((name, _)) = self.original_entries.iter().find(is_changed) {
            return Err(InstallError::ConcurrentServerEdit {
                name: name.clone(),
                display_path: display_path.to_string(),
            }
            .into());
        }
        let edited_bytes = config
            .apply_edits(&self.edits, &mut self.original_state.clone())
            .map_err(|error| error.with_context(&display_path))?;
        Ok(Step::for_file(self.section.file.clone(), config.bytes.as_deref(), edited_bytes, true))
    }
}
