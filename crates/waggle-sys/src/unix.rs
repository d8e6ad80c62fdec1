//! Implements the platform-specific functions for Linux and macOS.

pub(crate) use std::fs::rename;
use std::fs::{File, Metadata};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use fs_err::os::unix::fs::OpenOptionsExt;
pub(crate) use fs_err::os::unix::fs::symlink;
use rustix::fs::{Access, CWD, FileType, RenameFlags, renameat_with};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, geteuid, getpid, kill_process, kill_process_group, setsid};

pub(crate) const BASE_ENV_VARS: &[&str] =
    &["HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "USER"];

/// Returns the configuration directory of desktop applications.
pub fn get_config_directory(home: &Path) -> PathBuf {
    if cfg!(target_os = "macos") {
        home.join("Library/Application Support")
    } else {
        crate::get_xdg_config_directory(home)
    }
}

/// Returns the canonical form of `path`, which must contain no symlinks.
pub(crate) fn get_canonical_path(path: PathBuf) -> PathBuf {
    path
}

pub fn can_create_symlinks() -> bool {
    true
}

pub fn remove_symlink(link: &Path) -> io::Result<()> {
    fs_err::remove_file(link)
}

/// Checks only the owner's executable bit, as git does.
pub(crate) fn is_executable(metadata: &Metadata) -> bool {
    metadata.mode() & 0o100 != 0
}

/// Returns options that create a file with the permission bits `mode`.
pub(crate) fn create_open_options(mode: u32) -> fs_err::OpenOptions {
    let mut options = fs_err::OpenOptions::new();
    options.mode(mode);
    options
}

pub fn is_same_device(a: &Path, b: &Path) -> io::Result<bool> {
    Ok(fs_err::metadata(a)?.dev() == fs_err::metadata(b)?.dev())
}

/// Opens the handle whose lock guards the file or directory at `path`. The handle is `path` itself, so a read-only
/// command creates no file. Returns `None` if `path` does not exist.
pub fn open_lock_handle(path: &Path) -> io::Result<Option<File>> {
    match fs_err::File::open(path) {
        Ok(file) => Ok(Some(file.into_file())),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Returns whether the `error` of locking `file` means that its file system has no such locks.
pub(crate) fn is_locking_unsupported(file: &File, error: &io::Error) -> bool {
    const NFS_MAGIC: i128 = 0x6969;
    match Errno::from_io_error(error) {
        // NFS has no locks without its lock daemon, and no exclusive lock on a directory.
        Some(Errno::NOLCK | Errno::BADF) => {
            !cfg!(target_os = "linux") || rustix::fs::fstatfs(file).is_ok_and(|it| i128::from(it.f_type) == NFS_MAGIC)
        }
        errno => errno.is_some_and(|errno| [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS].contains(&errno)),
    }
}

/// Flushes the entries of `directory`, so that a rename in it survives a power failure.
pub fn sync_directory(directory: &Path) -> io::Result<()> {
    match fs_err::File::open(directory).and_then(|directory| directory.sync_all()) {
        // Some file systems cannot flush a directory.
        Err(error) if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        result => result,
    }
}

/// Returns whether `file` is writable, and a rename over it would fail or would lose its owner or its hard links.
pub fn must_write_in_place(file: &Path) -> bool {
    let Ok(metadata) = file.metadata() else { return false };
    let Some(directory) = file.parent() else { return false };
    let is_writable = |path: &Path| rustix::fs::access(path, Access::WRITE_OK).is_ok();
    let loses_owner = !geteuid().is_root() && metadata.uid() != geteuid().as_raw();
    is_mount_point(file) || (is_writable(file) && (loses_owner || metadata.nlink() > 1 || !is_writable(directory)))
}

#[cfg(target_os = "linux")]
fn is_mount_point(path: &Path) -> bool {
    use rustix::fs::{AtFlags, StatxAttributes, StatxFlags, statx};
    statx(CWD, path, AtFlags::empty(), StatxFlags::empty())
        .is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}

#[cfg(not(target_os = "linux"))]
fn is_mount_point(_: &Path) -> bool {
    false
}

pub fn is_owner_only(metadata: &Metadata) -> bool {
    metadata.mode() & 0o044 == 0
}

pub(crate) fn is_superuser_in_user_directory(directory: &Path) -> bool {
    geteuid().is_root() && directory.metadata().is_ok_and(|metadata| metadata.uid() != 0)
}

/// Gives `path` the user and group in `original`. Does not follow a symlink at `path`.
pub(crate) fn copy_owner(original: &Metadata, path: &Path) -> io::Result<()> {
    std::os::unix::fs::lchown(path, Some(original.uid()), Some(original.gid()))
}

pub(crate) fn restrict_directory(directory: &Path) -> io::Result<()> {
    std::fs::set_permissions(directory, std::fs::Permissions::from_mode(0o700))
}

pub(crate) fn exchange_paths(a: &Path, b: &Path) -> io::Result<bool> {
    rename_with_flags(a, b, RenameFlags::EXCHANGE)
}

/// Renames `from` to `to`, and fails if `to` exists. Returns `false` if the file system cannot do that atomically.
pub(crate) fn try_rename_no_replace(from: &Path, to: &Path) -> io::Result<bool> {
    rename_with_flags(from, to, RenameFlags::NOREPLACE)
}

fn rename_with_flags(from: &Path, to: &Path, flags: RenameFlags) -> io::Result<bool> {
    match renameat_with(CWD, from, CWD, to, flags) {
        Ok(()) => Ok(true),
        Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP | Errno::XDEV) => Ok(false),
        Err(errno) => Err(errno.into()),
    }
}

/// File metadata that changes whenever the file does, even if its modification time is then reset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileFingerprint {
    file_id: (u64, u64),
    size: u64,
    change_time: (i64, i64),
}

impl FileFingerprint {
    pub fn from_metadata(metadata: &Metadata) -> Self {
        Self {
            file_id: (metadata.dev(), metadata.ino()),
            size: metadata.len(),
            change_time: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        self.file_id == other.file_id
    }
}

/// Returns the fingerprints of the files that stdout and stderr write to.
pub fn get_output_fingerprints() -> Vec<FileFingerprint> {
    let read_metadata = |stream: BorrowedFd<'_>| File::from(stream.try_clone_to_owned().ok()?).metadata().ok();
    [io::stdout().as_fd(), io::stderr().as_fd()]
        .into_iter()
        .filter_map(read_metadata)
        .map(|it| FileFingerprint::from_metadata(&it))
        .collect()
}

/// Returns the path to execute for `program` in a command whose working directory is `directory`.
pub fn resolve_program(directory: &Path, program: &str) -> PathBuf {
    if program.contains('/') { directory.join(program) } else { program.into() }
}

/// Configures `command` to start in a new session without a controlling terminal, so that no descendant can prompt and
/// the process can lead a `ProcessGroup`.
pub fn isolate_command(command: &mut Command) {
    let detach = || {
        setsid()?;
        // The child no longer receives Ctrl-C, so it must exit with its parent, which on Linux is the spawning thread.
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(Signal::TERM))?;
        Ok(())
    };
    // SAFETY: the closure makes two system calls; it neither allocates nor locks.
    #[expect(unsafe_code)]
    unsafe {
        command.pre_exec(detach)
    };
}

/// A process configured by `isolate_command`, and its descendants. Dropping this value kills those that still run.
pub struct ProcessGroup(Option<Pid>);

impl ProcessGroup {
    pub fn from_leader(leader: Option<u32>) -> Self {
        Self(leader.and_then(|id| Pid::from_raw(id.try_into().ok()?)))
    }

    pub fn request_termination(&self) {
        if let Some(group) = self.0 {
            let _ = kill_process_group(group, Signal::TERM);
        }
    }

    /// Drops this value without killing the remaining processes.
    pub fn release(mut self) {
        self.0 = None;
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Some(group) = self.0 {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

/// Terminates the current process with `SIGKILL`.
pub(crate) fn kill_current_process() -> io::Result<()> {
    Ok(kill_process(getpid(), Signal::KILL)?)
}

/// Prevents the user's other processes, including children, from reading this process's environment and memory.
pub fn hide_environment() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable);
}

pub fn is_stdin_pipe() -> bool {
    rustix::fs::fstat(io::stdin()).is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode) == FileType::Fifo)
}

/// Returns `true` if stdin has data or reaches end of file within `timeout`.
pub fn poll_stdin(timeout: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdin = io::stdin();
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], timeout.try_into().ok().as_ref()).is_ok_and(|ready| ready > 0)
}

/// Registers signal handlers immediately, and returns a future that completes on `SIGINT`, `SIGTERM` or `SIGHUP`.
pub fn listen_for_stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
        }
    })
}
