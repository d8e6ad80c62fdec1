//! A read-only virtual file system over a local directory, a git commit or an archive.

use std::collections::{BTreeMap, VecDeque};

use waggle_types::error::Result;
use waggle_types::package::File;

const MAX_SYMLINK_HOPS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NodeKind {
    Directory,
    File,
    Symlink,
    Submodule,
    /// A device, socket or pipe.
    Special,
}

/// A read-only view of a source's files. Paths are `/`-separated and relative to the source root, which is `""`.
pub trait SourceFs: Sync {
    fn list_directory(&self, directory: &str) -> Result<BTreeMap<String, NodeKind>>;

    fn read_file(&self, path: &str) -> Result<File>;

    fn read_symlink(&self, path: &str) -> Result<String>;

    fn get_node_kind(&self, directory: &str, name: &str) -> Result<Option<NodeKind>> {
        Ok(self.list_directory(directory)?.get(name).copied())
    }

    /// Returns the size of a file, if that is known without reading it.
    fn get_size(&self, _path: &str) -> Option<u64> {
        None
    }

    /// Returns the URLs of the submodules that `directory` is in.
    fn list_submodule_urls(&self, _directory: &str) -> Vec<String> {
        Vec::new()
    }

    /// Fails if the empty `directory` is a submodule that is not checked out.
    fn check_empty_directory(&self, _directory: &str) -> Result<()> {
        Ok(())
    }

    fn get_commit_date(&self) -> Option<jiff::civil::Date> {
        None
    }

    /// Queues files that will be read, so that a remote source can fetch them in one request.
    fn queue_prefetch(&self, _paths: &mut dyn Iterator<Item = &str>) {}
}

/// The result of following all symlinks in a path.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum ResolvedPath {
    Inside(String, NodeKind),
    Missing,
    Outside,
}

pub(super) fn join_path(directory: &str, name: &str) -> String {
    if directory.is_empty() || name.is_empty() { format!("{directory}{name}") } else { format!("{directory}/{name}") }
}

/// Splits `path` into its parent directory and its file name.
pub(super) fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Returns the ancestor directories of `path`, starting at the source root.
pub(super) fn list_ancestors(path: &str) -> impl Iterator<Item = &str> {
    [""].into_iter().chain(path.match_indices('/').map(|(end, _)| &path[..end]))
}

pub(super) fn is_within(path: &str, directory: &str) -> bool {
    directory.is_empty() || path.strip_prefix(directory).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Follows every symlink in `path` without leaving `source_fs`. A path through `.git` resolves to `Outside`, because
/// that directory may contain credentials.
pub(super) fn resolve_path(source_fs: &dyn SourceFs, path: &str) -> Result<ResolvedPath> {
    let split_components = |path: &str| path.split('/').map(str::to_owned).collect::<VecDeque<_>>();
    let mut pending_components = split_components(path);
    let mut current_path = String::new();
    let mut current_kind = NodeKind::Directory;
    let mut hop_count = 0;
    while let Some(component) = pending_components.pop_front() {
        match component.as_str() {
            "" | "." => {}
            _ if current_kind != NodeKind::Directory => return Ok(ResolvedPath::Missing),
            ".." if current_path.is_empty() => return Ok(ResolvedPath::Outside),
            ".." => current_path.truncate(split_path(&current_path).0.len()),
            name if name.eq_ignore_ascii_case(".git") => return Ok(ResolvedPath::Outside),
            name => match source_fs.get_node_kind(&current_path, name)? {
                Some(NodeKind::Symlink) if hop_count < MAX_SYMLINK_HOPS => {
                    hop_count += 1;
                    let target = source_fs.read_symlink(&join_path(&current_path, name))?;
                    if target.starts_with('/') {
                        return Ok(ResolvedPath::Outside);
                    }
                    pending_components = split_components(&target).into_iter().chain(pending_components).collect();
                }
                None | Some(NodeKind::Symlink) => return Ok(ResolvedPath::Missing),
                Some(node_kind) => {
                    current_path = join_path(&current_path, name);
                    current_kind = if node_kind == NodeKind::Submodule { NodeKind::Directory } else { node_kind };
                }
            },
        }
    }
    Ok(ResolvedPath::Inside(current_path, current_kind))
}
