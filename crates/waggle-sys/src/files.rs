use std::fs::TryLockError;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::{check_fault_point, create_directories, fault_injection, inherit_owner, os};

/// The maximum size of a file that `read_optional` accepts.
const MAX_READ_BYTES: u64 = 64 << 20;

const PRIVATE_MODE: u32 = 0o600;
const PUBLIC_MODE: u32 = 0o666;

fn create_new_file(path: &Path, mode: u32) -> io::Result<fs_err::File> {
    os::create_open_options(mode).write(true).create_new(true).open(path).inspect(|_| inherit_owner(path))
}

/// Creates a file that contains `bytes`. Fails if `path` exists, so it never writes through a symlink.
pub fn create_file(path: &Path, bytes: &[u8], executable: bool) -> io::Result<fs_err::File> {
    check_fault_point()?;
    let mut file = create_new_file(
        path,
        if executable && !fault_injection::is_executable_bit_disabled() { 0o777 } else { PUBLIC_MODE },
    )?;
    check_fault_point()?;
    file.write_all(bytes)?;
    Ok(file)
}

/// Creates an empty file that only the owner can read. Fails if `path` exists.
pub fn create_private_file(path: &Path) -> io::Result<fs_err::File> {
    check_fault_point()?;
    let file = create_new_file(path, PRIVATE_MODE)?;
    check_fault_point().map(|()| file)
}

pub fn create_symlink(target: impl AsRef<Path>, path: &Path) -> io::Result<()> {
    os::symlink(target.as_ref(), path).inspect(|()| inherit_owner(path))
}

/// Opens `path` for reading and appending. Only the owner can read a file that this creates.
pub fn open_for_appending(path: &Path) -> io::Result<std::fs::File> {
    path.parent().map(create_directories).transpose()?;
    let is_new = !path.exists();
    let file = os::create_open_options(PRIVATE_MODE).read(true).append(true).create(true).open(path)?;
    if is_new {
        inherit_owner(path);
    }
    Ok(file.into_file())
}

/// Replaces the content of the existing file at `path` and keeps its inode. This is not atomic.
pub fn overwrite_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_fault_point()?;
    let mut file = fs_err::OpenOptions::new().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_data()
}

/// Truncates the file at `path` to `length` bytes. It takes a path because Windows cannot truncate a file through an
/// append-mode handle.
pub fn truncate_file(path: &Path, length: u64) -> io::Result<()> {
    fs_err::OpenOptions::new().write(true).open(path)?.set_len(length)
}

/// Calls `read_limited` with a limit of 64 MiB.
pub fn read_optional(path: &Path) -> io::Result<Option<Vec<u8>>> {
    read_limited(path, MAX_READ_BYTES)
}

/// Returns the content of the file at `path`, or `None` if it does not exist. Fails without reading if `path` is not a
/// regular file or is larger than `max_bytes`.
pub fn read_limited(path: &Path, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    match fs_err::metadata(path) {
        Ok(metadata) if metadata.is_file() && metadata.len() > max_bytes => {
            let message = format!("`{}` is larger than the limit of {} MiB", path.display(), max_bytes >> 20);
            Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
        }
        Ok(metadata) if metadata.is_file() => {
            let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
            fs_err::File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        }
        Ok(_) => Err(io::Error::other(format!("`{}` is not a regular file", path.display()))),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Writes `bytes` to `path` atomically, so readers never see partial content. A replaced file keeps its owner and
/// permissions, and only the owner can read a new file.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<std::fs::File> {
    replace_file(path, bytes, PRIVATE_MODE)
}

/// Behaves like `write_atomic`, except that other users can read a new file, subject to the umask.
pub fn write_atomic_public(path: &Path, bytes: &[u8]) -> io::Result<std::fs::File> {
    replace_file(path, bytes, PUBLIC_MODE)
}

fn replace_file(path: &Path, bytes: &[u8], mode: u32) -> io::Result<std::fs::File> {
    let directory = path.parent().unwrap_or(Path::new("."));
    if !directory.is_dir() {
        create_directories(directory)?;
    }
    let (mut file, mut temp_path) =
        tempfile::Builder::new().make_in(directory, |temp_path| create_new_file(temp_path, mode))?.into_parts();
    if let Some(original) = path.symlink_metadata().ok().filter(std::fs::Metadata::is_file) {
        crate::copy_owner_and_permissions(&original, &temp_path)?;
    }
    file.write_all(bytes)?;
    check_fault_point()?;
    rename(&temp_path, path)?;
    temp_path.disable_cleanup(true);
    Ok(file.into_file())
}

/// Renames `from` to `to`, replacing an existing file at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    os::rename(from, to).map_err(|error| add_rename_context(error, to))
}

/// Swaps `a` and `b` atomically. Returns `false` if the file system does not support that.
pub fn exchange_paths(a: &Path, b: &Path) -> io::Result<bool> {
    check_fault_point()?;
    os::exchange_paths(a, b).map_err(|error| add_rename_context(error, b))
}

/// Renames `from` to `to`. Fails if `to` exists.
pub fn rename_no_replace(from: &Path, to: &Path) -> io::Result<()> {
    check_fault_point()?;
    if os::try_rename_no_replace(from, to).map_err(|error| add_rename_context(error, to))? {
        Ok(())
    } else if to.symlink_metadata().is_ok() {
        Err(add_rename_context(io::ErrorKind::AlreadyExists.into(), to))
    } else {
        rename(from, to)
    }
}

fn add_rename_context(error: io::Error, to: &Path) -> io::Error {
    io::Error::new(error.kind(), format!("failed to move `{}` into place: {error}", to.display()))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LockMode {
    Shared,
    Exclusive,
}

/// Locks `file` until it is closed. If another process holds the lock, calls `on_contention` and then blocks. Does
/// nothing on a file system without locks.
pub fn lock_file(file: &std::fs::File, mode: LockMode, on_contention: impl FnOnce()) -> io::Result<()> {
    let is_shared = mode == LockMode::Shared;
    match if is_shared { file.try_lock_shared() } else { file.try_lock() } {
        Err(TryLockError::WouldBlock) => {
            on_contention();
            if is_shared { file.lock_shared() } else { file.lock() }
        }
        Err(TryLockError::Error(error)) if !os::is_locking_unsupported(file, &error) => {
            Err(io::Error::new(error.kind(), format!("cannot acquire a file lock: {error}")))
        }
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}
