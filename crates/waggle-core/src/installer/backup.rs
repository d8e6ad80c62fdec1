//! Backs up the user's files before waggle replaces or deletes them.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::io;
use std::path::Path;

use waggle_sys as sys;
use waggle_types::error::Result;

use super::disk;
use super::runtime_files::RuntimeFiles;
use crate::privacy;

/// Copies the file, symlink or directory at `original_path` to `backup_path`, and flushes the copy. Only the owner can
/// access the parent of `backup_path`. Of the `runtime_files`, those that can be regenerated are skipped.
pub fn create_backup(original_path: &Path, backup_path: &Path, runtime_files: &RuntimeFiles) -> Result<()> {
    let backup_root = backup_path.parent().unwrap_or(backup_path);
    sys::create_private_directory(backup_root)?;
    disk::remove_path(backup_path)?;
    let metadata = fs_err::symlink_metadata(original_path)?;
    let mut directories: BTreeSet<_> = backup_root.ancestors().take(2).map(Path::to_owned).collect();
    if metadata.is_dir() {
        let is_skipped = |name: &str, _: &Path, _| runtime_files.0.contains(name) && privacy::is_regenerable(name);
        for file in disk::walk_directory(original_path, is_skipped)? {
            let destination = backup_path.join(sys::get_relative_path(&file.path, original_path));
            let parent = destination.parent().unwrap_or(backup_path);
            sys::create_directories(parent)?;
            directories.extend(parent.ancestors().take_while(|it| it.starts_with(backup_path)).map(Path::to_owned));
            copy_file(&file.path, &destination, &file.metadata)?;
        }
    } else {
        copy_file(original_path, backup_path, &metadata)?;
    }
    Ok(directories.iter().try_for_each(|directory| sys::sync_directory(directory))?)
}

/// Copies a file with its owner and permissions, or a symlink. A socket or a pipe has no content to copy.
pub(super) fn copy_file(original_path: &Path, copy_path: &Path, metadata: &Metadata) -> io::Result<()> {
    if metadata.is_symlink() {
        return sys::create_symlink(fs_err::read_link(original_path)?, copy_path);
    }
    if metadata.is_file() {
        let mut file = sys::create_private_file(copy_path)?;
        io::copy(fs_err::File::open(original_path)?.file_mut(), file.file_mut())?;
        sys::copy_owner_and_permissions(metadata, copy_path)?;
        file.sync_data()?;
    }
    Ok(())
}
