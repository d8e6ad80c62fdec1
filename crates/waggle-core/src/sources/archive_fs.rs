//! The `SourceFs` implementation for an archive that is unpacked in memory.

use std::collections::{BTreeMap, HashMap};

use waggle_types::archive;
use waggle_types::archive::ArchiveMember;
use waggle_types::error::{Error, Result};
use waggle_types::package::{File, RelPath};

use super::error::SourceError;
use super::source_fs::{self, NodeKind, ResolvedPath, SourceFs, split_path};

pub(super) struct ArchiveFs {
    members: BTreeMap<RelPath, ArchiveMember>,
    directories: HashMap<String, BTreeMap<String, NodeKind>>,
}

impl ArchiveFs {
    pub(super) fn new(bytes: &[u8]) -> Result<Self> {
        let members = archive::unpack_package(bytes)?;
        let mut directories: HashMap<String, BTreeMap<String, NodeKind>> = HashMap::new();
        for (path, member) in &members {
            if let Some(parent) = path.parents().find(|parent| members.contains_key(*parent)) {
                return Err(
                    SourceError::InvalidArchiveEntry { path: path.to_string(), parent: parent.to_string() }.into()
                );
            }
            let node_kind =
                if matches!(member, ArchiveMember::Symlink(_)) { NodeKind::Symlink } else { NodeKind::File };
            for (path, node_kind) in
                path.parents().map(|parent| (parent, NodeKind::Directory)).chain([(path.as_str(), node_kind)])
            {
                let (directory, name) = split_path(path);
                directories.entry(directory.to_owned()).or_default().insert(name.to_owned(), node_kind);
            }
        }
        let archive_fs = Self { members, directories };
        for (path, _) in archive_fs.members.iter().filter(|(_, member)| matches!(member, ArchiveMember::Symlink(_))) {
            if source_fs::resolve_path(&archive_fs, path.as_str())? == ResolvedPath::Outside {
                return Err(super::file_list::create_escaping_symlink_error(path.as_str()));
            }
        }
        Ok(archive_fs)
    }
}

fn create_not_found_error(path: &str) -> Error {
    SourceError::MissingArchiveEntry { path: path.to_string() }.into()
}

impl SourceFs for ArchiveFs {
    fn list_directory(&self, directory: &str) -> Result<BTreeMap<String, NodeKind>> {
        Ok(self.directories.get(directory).cloned().unwrap_or_default())
    }

    fn get_node_kind(&self, directory: &str, name: &str) -> Result<Option<NodeKind>> {
        Ok(self.directories.get(directory).and_then(|children| children.get(name)).copied())
    }

    fn read_file(&self, path: &str) -> Result<File> {
        match self.members.get(path) {
            Some(ArchiveMember::File(file)) => Ok(file.clone()),
            _ => Err(create_not_found_error(path)),
        }
    }

    fn read_symlink(&self, path: &str) -> Result<String> {
        match self.members.get(path) {
            Some(ArchiveMember::Symlink(target)) => Ok(target.clone()),
            _ => Err(create_not_found_error(path)),
        }
    }
}
