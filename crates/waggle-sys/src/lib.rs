//! Wraps operating system services. Platform-specific code is in `unix.rs` and `windows.rs`, which export the same
//! names.

mod executable_bit;
mod fault_injection;
mod files;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
mod ownership;
pub mod parallel;
mod paths;
mod process;

pub use executable_bit::{is_executable, set_executable_bit_probe_paths, supports_executable_bit};
pub use fault_injection::check_fault_point;
pub use files::{
    LockMode, create_file, create_private_file, create_symlink, exchange_paths, lock_file, open_for_appending,
    overwrite_file, read_limited, read_optional, rename, rename_no_replace, truncate_file, write_atomic,
    write_atomic_public,
};
pub use os::{
    FileFingerprint, ProcessGroup, can_create_symlinks, get_config_directory, get_output_fingerprints,
    hide_environment, is_owner_only, is_same_device, is_stdin_pipe, isolate_command, listen_for_stop_signal,
    must_write_in_place, open_lock_handle, poll_stdin, remove_symlink, resolve_program, sync_directory,
};
pub use ownership::{copy_owner_and_permissions, create_directories, create_private_directory, inherit_owner};
pub use paths::{
    get_relative_path, get_xdg_config_directory, is_explicit_path, is_relative_symlink_to, normalize_path,
    resolve_symlinks, to_slash_string,
};
pub use process::{create_shell_command, find_program, restrict_env};

/// Returns the environment variable `name`, or `None` if it is unset or empty.
pub fn get_env_var(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// Returns the environment variable `name` without the surrounding whitespace that a typed or pasted value can have.
/// Returns `None` if it is unset or blank.
pub fn get_trimmed_env_var(name: &str) -> Option<String> {
    Some(get_env_var(name)?.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}
