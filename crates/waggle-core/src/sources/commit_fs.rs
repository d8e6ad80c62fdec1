//! The `SourceFs` implementation for a git commit. A submodule is fetched at its recorded commit on first access.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use jiff::civil::Date;
use waggle_sys::parallel::lock_mutex;
use waggle_types::error::{Annotate, LogError, Result};
use waggle_types::package::File;
use waggle_types::package::limits::MAX_SUBMODULES;
use waggle_types::project::GitOid;

use super::SubmodulePolicy;
use super::error::SourceError;
use super::source_fs::{NodeKind, SourceFs, split_path};
use crate::git::{EntryMode, GITMODULES_FILE, Repository, TreeEntry, find_submodule_remote};

/// A repository whose root is at `path` in the `CommitFs`.
struct Mount<'a> {
    repository: Arc<Repository<'a>>,
    path: String,
    /// The URLs of this submodule and of those that contain it. It is empty for the top-level repository.
    submodule_urls: Vec<String>,
}

struct Directory<'a> {
    mount: Arc<Mount<'a>>,
    entries: BTreeMap<String, TreeEntry>,
}

pub(super) struct CommitFs<'a> {
    root: Arc<Mount<'a>>,
    commit: GitOid,
    policy: &'a dyn SubmodulePolicy,
    directories: Mutex<HashMap<String, Arc<Directory<'a>>>>,
    submodules: Mutex<HashMap<String, Result<Arc<Mount<'a>>>>>,
    commit_date: OnceLock<Option<Date>>,
}

impl<'a> CommitFs<'a> {
    pub(super) fn new(repository: Arc<Repository<'a>>, commit: GitOid, policy: &'a dyn SubmodulePolicy) -> Self {
        let root = Arc::new(Mount { repository, path: String::new(), submodule_urls: Vec::new() });
        Self {
            root,
            commit,
            policy,
            directories: Mutex::default(),
            submodules: Mutex::default(),
            commit_date: OnceLock::new(),
        }
    }

    fn get_directory(&self, path: &str) -> Result<Arc<Directory<'a>>> {
        if let Some(directory) = lock_mutex(&self.directories).get(path) {
            return Ok(directory.clone());
        }
        let (mount, id) = if path.is_empty() {
            (self.root.clone(), self.commit.to_string())
        } else {
            match self.get_entry(path)? {
                (parent, TreeEntry { mode: EntryMode::Submodule, id }) => {
                    (self.mount_submodule(&parent, path, &id)?, id)
                }
                (parent, TreeEntry { id, .. }) => (parent, id),
            }
        };
        let entries = mount.repository.read_tree(&id, path)?;
        mount
            .repository
            .queue_prefetch(entries.values().filter(|it| it.mode == EntryMode::Symlink).map(|it| it.id.clone()));
        let directory = Arc::new(Directory { mount, entries });
        lock_mutex(&self.directories).insert(path.to_owned(), directory.clone());
        Ok(directory)
    }

    fn get_entry(&self, path: &str) -> Result<(Arc<Mount<'a>>, TreeEntry)> {
        let (parent, name) = split_path(path);
        let directory = self.get_directory(parent)?;
        let entry =
            directory.entries.get(name).ok_or_else(|| SourceError::MissingCommitEntry { path: path.to_string() })?;
        Ok((directory.mount.clone(), entry.clone()))
    }

    fn mount_submodule(&self, parent: &Mount<'a>, path: &str, commit: &str) -> Result<Arc<Mount<'a>>> {
        let gitmodules = self.read_file(&super::source_fs::join_path(&parent.path, GITMODULES_FILE));
        let mut submodules = lock_mutex(&self.submodules);
        let submodule_count = submodules.len();
        let fetch = || {
            if submodule_count >= MAX_SUBMODULES {
                return Err(SourceError::TooManySubmodules.into());
            }
            let relative_path = path[parent.path.len()..].trim_start_matches('/');
            let remote = find_submodule_remote(gitmodules?.bytes(), relative_path, parent.repository.remote())?;
            self.policy.check_submodule(&remote)?;
            let submodule_urls = [&parent.submodule_urls[..], &[remote.to_string()]].concat();
            let repository = Arc::new(Repository::new(parent.repository.network(), remote)?);
            repository.fetch_commits(&BTreeSet::from([commit.to_owned()]))?;
            Ok(Arc::new(Mount { repository, path: path.to_owned(), submodule_urls }))
        };
        let fetch =
            || fetch().map_err(|error: waggle_types::Error| error.with_context(format_args!("the submodule `{path}`")));
        submodules.entry(path.to_owned()).or_insert_with(fetch).clone()
    }
}

fn classify_tree_entry(entry: &TreeEntry) -> NodeKind {
    match entry.mode {
        EntryMode::Tree => NodeKind::Directory,
        EntryMode::Blob { .. } => NodeKind::File,
        EntryMode::Symlink => NodeKind::Symlink,
        EntryMode::Submodule => NodeKind::Submodule,
    }
}

impl SourceFs for CommitFs<'_> {
    fn list_directory(&self, directory: &str) -> Result<BTreeMap<String, NodeKind>> {
        Ok(self
            .get_directory(directory)?
            .entries
            .iter()
            .map(|(name, entry)| (name.clone(), classify_tree_entry(entry)))
            .collect())
    }

    fn get_node_kind(&self, directory: &str, name: &str) -> Result<Option<NodeKind>> {
        Ok(self.get_directory(directory)?.entries.get(name).map(classify_tree_entry))
    }

    fn read_file(&self, path: &str) -> Result<File> {
        let (mount, entry) = self.get_entry(path)?;
        Ok(File::from_shared(
            mount.repository.read_blob(&entry.id, path)?,
            entry.mode == EntryMode::Blob { executable: true },
        ))
    }

    fn read_symlink(&self, path: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(self.read_file(path)?.bytes()).into_owned())
    }

    fn get_commit_date(&self) -> Option<Date> {
        *self.commit_date.get_or_init(|| self.root.repository.read_commit_date(&self.commit))
    }

    fn queue_prefetch(&self, paths: &mut dyn Iterator<Item = &str>) {
        for (mount, entry) in paths.filter_map(|path| self.get_entry(path).ok()) {
            mount.repository.queue_prefetch([entry.id]);
        }
    }

    fn list_submodule_urls(&self, directory: &str) -> Vec<String> {
        self.get_directory(directory)
            .ok_or_log(format_args!("cannot read the git tree `{directory}`"))
            .map_or_default(|directory| directory.mount.submodule_urls.clone())
    }
}
