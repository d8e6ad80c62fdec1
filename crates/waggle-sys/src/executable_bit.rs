//! Detects whether the file system stores the executable bit. Windows has no such bit, and a drive that is shared with
//! Windows reports every file as executable.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use crate::{fault_injection, os};

/// The root directory of the current command, and two files in it that are expected to be non-executable.
static PROBE_PATHS: OnceLock<(PathBuf, [PathBuf; 2])> = OnceLock::new();

/// Sets the paths that `supports_executable_bit` probes. Only the first call has an effect.
pub fn set_executable_bit_probe_paths(directory: &Path, non_executable_files: [PathBuf; 2]) {
    PROBE_PATHS.get_or_init(|| (directory.to_owned(), non_executable_files));
}

pub fn supports_executable_bit() -> bool {
    static SUPPORTS_EXECUTABLE_BIT: LazyLock<bool> = LazyLock::new(|| {
        cfg!(unix) && !fault_injection::is_executable_bit_disabled() && !marks_every_file_executable()
    });
    *SUPPORTS_EXECUTABLE_BIT
}

pub fn is_executable(metadata: &Metadata) -> bool {
    supports_executable_bit() && os::is_executable(metadata)
}

/// Returns `true` if the file system reports every file as executable. One non-executable file disproves that without
/// a write. Existing executable files prove nothing, because anyone can commit them, so a temporary file is probed.
fn marks_every_file_executable() -> bool {
    let Some((directory, non_executable_files)) = PROBE_PATHS.get() else { return false };
    let is_non_executable = |file: &PathBuf| file.metadata().is_ok_and(|metadata| !os::is_executable(&metadata));
    let probe_new_file = || tempfile::NamedTempFile::new_in(directory)?.as_file().metadata();
    !non_executable_files.iter().any(is_non_executable)
        && probe_new_file().is_ok_and(|metadata| os::is_executable(&metadata))
}
