//! The `SourceFs` implementation for a local directory.

use std::collections::BTreeMap;
use std::fs::FileType;
use std::io::Read;
use std::path::PathBuf;

use waggle_sys as sys;
use waggle_types::error::{LogError, Result};
use waggle_types::package::limits::MAX_FILE_BYTES;
use waggle_types::package::{File, limits};

use super::source_fs::{NodeKind, SourceFs};
use crate::git::WorkingTree;

/// A read-only view of the directory `root`. The path `root` contains no symlinks, and no file outside it is read.
pub(super) struct DirectoryFs {
    root: PathBuf,
}

impl DirectoryFs {
    pub(super) fn new(root: PathBuf) -> Self {
        Self { root }
    }
}

fn classify_file_type(file_type: FileType) -> NodeKind {
    if file_type.is_dir() {
        NodeKind::Directory
    } else if file_type.is_file() {
        NodeKind::File
    } else if file_type.is_symlink() {
        NodeKind::Symlink
    } else {
        NodeKind::Special
    }
}

impl SourceFs for DirectoryFs {
    fn list_directory(&self, directory: &str) -> Result<BTreeMap<String, NodeKind>> {
        let mut children = BTreeMap::new();
        for entry in fs_err::read_dir(self.root.join(directory))? {
            let entry = entry?;
            if entry.file_name() != ".git" {
                children
                    .insert(entry.file_name().to_string_lossy().into_owned(), classify_file_type(entry.file_type()?));
            }
        }
        Ok(children)
    }

    fn get_node_kind(&self, directory: &str, name: &str) -> Result<Option<NodeKind>> {
        Ok(self
            .root
            .join(directory)
            .join(name)
            .symlink_metadata()
            .ok()
            .map(|metadata| classify_file_type(metadata.file_type())))
    }

    fn read_file(&self, path: &str) -> Result<File> {
        let file = fs_err::File::open(self.root.join(path))?;
        let metadata = file.metadata()?;
        limits::check_size(format_args!("`{path}`"), metadata.len(), MAX_FILE_BYTES)?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        let is_executable_in_index = || WorkingTree::get_cached(&self.root).is_executable(&self.root.join(path));
        Ok(File::new(
            bytes,
            if sys::supports_executable_bit() { sys::is_executable(&metadata) } else { is_executable_in_index() },
        ))
    }

    fn get_size(&self, path: &str) -> Option<u64> {
        self.root
            .join(path)
            .metadata()
            .ok_or_log(format_args!("cannot read the size of `{path}`"))
            .map(|metadata| metadata.len())
    }

    fn check_empty_directory(&self, directory: &str) -> Result<()> {
        let path = self.root.join(directory);
        WorkingTree::get_cached(&path).require_checked_out(&path)
    }

    fn read_symlink(&self, path: &str) -> Result<String> {
        let symlink_path = self.root.join(path);
        let target = fs_err::read_link(&symlink_path)?;
        if !target.has_root() {
            return Ok(sys::to_slash_string(&target));
        }
        // An absolute target inside `root` is made relative. Any other becomes `/`, which resolves as outside.
        let internal_target = sys::resolve_symlinks(&target)
            .ok_or_log(format_args!("cannot resolve the symlink `{path}`"))
            .filter(|target_path| target_path.starts_with(&self.root));
        Ok(internal_target.zip(symlink_path.parent()).map_or("/".to_owned(), |(target_path, parent_directory)| {
            sys::to_slash_string(&sys::get_relative_path(&target_path, parent_directory))
        }))
    }
}
