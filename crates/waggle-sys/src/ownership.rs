//! Keeps files usable by their owner when root runs waggle in another user's home directory or project.

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use crate::os;

/// Gives the new file, symlink or directory at `path` the owner of its parent directory.
pub fn inherit_owner(path: &Path) {
    static IS_ACTING_FOR_USER: LazyLock<bool> = LazyLock::new(|| {
        let mut directories = std::env::home_dir().into_iter().chain(std::env::current_dir().ok());
        directories.any(|directory| os::is_superuser_in_user_directory(&directory))
    });
    if *IS_ACTING_FOR_USER && let Some(Ok(parent)) = path.parent().map(Path::metadata) {
        // This fails on a file system without file ownership, where it is unnecessary.
        let _ = os::copy_owner(&parent, path);
    }
}

/// Creates `directory` and its missing parents.
pub fn create_directories(directory: &Path) -> io::Result<()> {
    let missing: Vec<_> = directory.ancestors().take_while(|ancestor| !ancestor.exists()).collect();
    fs_err::create_dir_all(directory)?;
    for ancestor in missing.into_iter().rev() {
        inherit_owner(ancestor);
    }
    Ok(())
}

/// Creates `directory` and its missing parents. Only the owner can enter `directory`.
pub fn create_private_directory(directory: &Path) -> io::Result<()> {
    create_directories(directory)?;
    // This fails on a file system without permission bits.
    let _ = os::restrict_directory(directory);
    Ok(())
}

/// Gives `path` the owner and the permissions in `original`.
pub fn copy_owner_and_permissions(original: &std::fs::Metadata, path: &Path) -> io::Result<()> {
    // Only root can change a file's owner. The caller writes another user's file in place if possible.
    let _ = os::copy_owner(original, path);
    fs_err::set_permissions(path, original.permissions())
}
