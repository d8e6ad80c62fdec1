//! Finds and reads individual files in a source, such as `pack.toml` or `marketplace.json`.

use waggle_sys as sys;
use waggle_types::error::{LogError, Result};
use waggle_types::package::limits::{MAX_PATH_DEPTH, MAX_SOURCE_ENTRIES};
use waggle_types::package::{File, Kind, PACK_FILE, RelPath, limits};
use waggle_types::project::{Artifact, LockedSource};

use super::checkout::{SourceCheckout, SourceLocator};
use super::source_fs::{self, NodeKind, ResolvedPath, join_path};

impl SourceCheckout<'_> {
    /// Converts `path` from relative to `start_path` to relative to the source root.
    pub fn join_start_path(&self, path: &str) -> String {
        join_path(&self.start_path, path)
    }

    /// Returns the sorted paths of the files named `file_name`, ignoring case, at or below `start_path`.
    pub fn find_files(&self, file_name: &str) -> Result<Vec<String>> {
        let ResolvedPath::Inside(start_directory, NodeKind::Directory) =
            source_fs::resolve_path(&*self.source_fs, &self.start_path)?
        else {
            return Ok(Vec::new());
        };
        let mut file_paths = Vec::new();
        let mut pending_directories = vec![(start_directory, 0)];
        let mut entry_count = 0;
        while let Some((directory, depth)) = pending_directories.pop() {
            for (name, node_kind) in self.source_fs.list_directory(&directory)? {
                entry_count += 1;
                limits::check_file_count(&self.label, entry_count, MAX_SOURCE_ENTRIES)?;
                match node_kind {
                    NodeKind::File if name.eq_ignore_ascii_case(file_name) => {
                        file_paths.push(join_path(&directory, &name))
                    }
                    NodeKind::Directory | NodeKind::Submodule
                        if depth < MAX_PATH_DEPTH
                            && name != "node_modules"
                            && self.can_enter(&join_path(&directory, &name), node_kind) =>
                    {
                        pending_directories.push((join_path(&directory, &name), depth + 1));
                    }
                    _ => {}
                }
            }
        }
        file_paths.sort();
        Ok(file_paths)
    }

    /// Returns the names of the entries in `directory`, or nothing if it is not a directory.
    pub fn list_child_names(&self, directory: &str) -> Vec<String> {
        match source_fs::resolve_path(&*self.source_fs, directory) {
            Ok(ResolvedPath::Inside(directory, NodeKind::Directory)) => {
                let children = self.source_fs.list_directory(&directory).ok_or_log("cannot list a directory");
                children.map_or_default(|children| children.into_keys().collect())
            }
            _ => Vec::new(),
        }
    }

    /// Queues the files at `paths`, so that they are fetched in the same network request as other files.
    pub fn queue_prefetch(&self, paths: &[String]) {
        self.source_fs.queue_prefetch(&mut paths.iter().map(String::as_str));
    }

    pub fn read_file(&self, path: &str) -> Result<Option<File>> {
        match source_fs::resolve_path(&*self.source_fs, path)? {
            ResolvedPath::Inside(file, NodeKind::File) => self.source_fs.read_file(&file).map(Some),
            _ => Ok(None),
        }
    }

    /// Returns the file paths of the skill at `path`, without fetching their content.
    pub fn list_skill_files(&self, path: &str) -> Result<Vec<RelPath>> {
        Ok(self
            .list_package_files(Kind::Skill, path, None)?
            .into_iter()
            .flat_map(|file_list| file_list.files.into_keys())
            .collect())
    }

    /// Returns the catalog artifact that refers to `path` in this source, or `None` if the source is an archive.
    pub fn to_artifact(&self, path: Option<RelPath>) -> Option<Artifact> {
        match &self.locator {
            SourceLocator::Directory { root, .. } => {
                Some(Artifact::Directory { location: sys::to_slash_string(root), path })
            }
            SourceLocator::Remote(LockedSource::Git { url, commit, .. }) => {
                Some(Artifact::Git { location: url.clone(), path, commit: commit.clone() })
            }
            SourceLocator::Remote(_) => None,
        }
    }
}

/// Returns whether the package at `path` is a repository's template or test fixture, and so is not listed.
pub fn is_template_or_fixture(path: &str) -> bool {
    let directory = path.trim_suffix(PACK_FILE).trim_end_matches('/');
    let is_template = directory.split('/').rev().skip(1).any(|component| matches!(component, "template" | "templates"));
    directory == "template" || is_template || is_test_fixture(directory)
}

/// Returns whether the package `directory` is below a directory of tests or their data.
pub(super) fn is_test_fixture(directory: &str) -> bool {
    const TEST_DIRECTORY_NAMES: [&str; 6] = ["test", "tests", "testdata", "test-data", "test_data", "fixture"];
    let is_test_directory = |name: &str| {
        let name = name.trim_matches('_').to_ascii_lowercase();
        TEST_DIRECTORY_NAMES.contains(&&*name) || name.ends_with("fixtures")
    };
    directory.split('/').rev().skip(1).any(is_test_directory)
}
