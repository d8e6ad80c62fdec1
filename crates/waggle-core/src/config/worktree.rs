//! Relates a linked git worktree to its repository, as gitrepository-layout(5) describes.

use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_types::error::LogError;
use waggle_types::text;

use super::find_git_root;

/// Reads the path in `file` that follows `prefix`. A relative path starts at the directory of `file`.
fn read_path(file: &Path, prefix: &str) -> Option<PathBuf> {
    let bytes = sys::read_optional(file).ok_or_log("cannot read a worktree link")??;
    sys::resolve_symlinks(&file.parent()?.join(text::decode(&bytes).strip_prefix(prefix)?.trim())).ok()
}

/// Returns the git directory that all worktrees of the repository at `root` share.
pub fn find_common_directory(root: &Path) -> Option<PathBuf> {
    let dot_git = root.join(".git");
    let git_directory = if dot_git.is_dir() { dot_git } else { read_path(&dot_git, "gitdir:")? };
    Some(read_path(&git_directory.join("commondir"), "").unwrap_or(git_directory))
}

/// Returns the path that `project` has in the main worktree, if `project` is in a linked worktree.
pub(super) fn find_main_worktree_path(project: &Path) -> Option<PathBuf> {
    let root = find_git_root(project)?;
    let dot_git = root.join(".git");
    let git_directory = read_path(&dot_git, "gitdir:")?;
    let common_directory = find_common_directory(root)?;
    // Any archive can contain a `.git` file, so the repository has to list this worktree too.
    let is_registered = git_directory.parent() == Some(&common_directory.join("worktrees"))
        && read_path(&git_directory.join("gitdir"), "")? == dot_git;
    if !is_registered {
        return None;
    }
    // A bare repository has no main worktree, so its own directory is used instead.
    let main_root = if common_directory.ends_with(".git") { common_directory.parent()? } else { &common_directory };
    Some(sys::normalize_path(&main_root.join(project.strip_prefix(root).ok()?)))
}
