//! Implements the platform-specific functions for Windows. Each item has a counterpart in `unix.rs`.

use std::fs::{File, Metadata};
use std::io;
use std::os::windows::fs::{FileTypeExt, MetadataExt};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, OpenProcess, PROCESS_SET_QUOTA, PROCESS_TERMINATE};

pub(crate) const BASE_ENV_VARS: &[&str] = &[
    "APPDATA",
    "COMSPEC",
    "HOMEDRIVE",
    "HOMEPATH",
    "LOCALAPPDATA",
    "PATH",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "PROGRAMDATA",
    "PROGRAMFILES",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TEMP",
    "TMP",
    "USERNAME",
    "USERPROFILE",
];

const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub fn get_config_directory(home: &Path) -> PathBuf {
    crate::get_env_var("APPDATA").map_or_else(|| home.join(r"AppData\Roaming"), PathBuf::from)
}

/// Canonicalizes the existing part of `path`, because Windows accepts any letter case and short names like `RUNNER~1`.
pub(crate) fn get_canonical_path(path: PathBuf) -> PathBuf {
    let canonicalize_prefix = |existing: &Path| {
        let mut canonical = dunce::canonicalize(existing).ok()?;
        canonical.extend(path.strip_prefix(existing).ok()?);
        Some(canonical)
    };
    path.ancestors().find_map(canonicalize_prefix).unwrap_or_else(|| path.clone())
}

/// Creates a temporary symlink as a probe, because symlinks require Developer Mode or administrator rights.
pub fn can_create_symlinks() -> bool {
    static CAN_CREATE_SYMLINKS: LazyLock<bool> = LazyLock::new(|| {
        tempfile::tempdir().is_ok_and(|directory| symlink(".", directory.path().join("link")).is_ok())
    });
    *CAN_CREATE_SYMLINKS
}

/// Creates a file symlink or a directory symlink, which Windows distinguishes. A missing `target` is assumed to be a
/// directory.
pub(crate) fn symlink(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    let target = target.as_ref();
    let link = link.as_ref();
    if link.with_file_name(target).is_file() {
        fs_err::os::windows::fs::symlink_file(target, link)?;
    } else {
        fs_err::os::windows::fs::symlink_dir(target, link)?;
    }
    // Wine reports success without creating the symlink.
    fs_err::read_link(link).map(drop)
}

pub fn remove_symlink(link: &Path) -> io::Result<()> {
    if fs_err::symlink_metadata(link)?.file_type().is_symlink_dir() {
        fs_err::remove_dir(link)
    } else {
        fs_err::remove_file(link)
    }
}

pub(crate) fn is_executable(_: &Metadata) -> bool {
    false
}

/// Ignores `_mode`. A new file inherits the permissions of its directory, which are private in a user profile.
pub(crate) fn create_open_options(_mode: u32) -> fs_err::OpenOptions {
    fs_err::OpenOptions::new()
}

pub fn is_same_device(a: &Path, b: &Path) -> io::Result<bool> {
    Ok(a.components().next() == b.components().next())
}

/// Opens a separate, empty lock file for `path`, because Windows cannot lock a directory and a file lock would block
/// readers.
pub fn open_lock_handle(path: &Path) -> io::Result<Option<File>> {
    let directory =
        crate::get_env_var("LOCALAPPDATA").map_or_else(std::env::temp_dir, PathBuf::from).join(r"waggle\locks");
    let key = Sha256::digest(get_canonical_path(path.to_owned()).as_os_str().as_encoded_bytes());
    fs_err::create_dir_all(&directory)?;
    let lock_file = directory.join(base16ct::lower::encode_string(&key[..12]));
    File::options().read(true).append(true).create(true).open(lock_file).map(Some)
}

pub(crate) fn is_locking_unsupported(_: &File, error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::Unsupported
}

/// Windows has no call that flushes a directory, and NTFS journals renames.
pub fn sync_directory(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn must_write_in_place(_: &Path) -> bool {
    false
}

// A new file inherits the access control list of its directory, so waggle sets no owner or mode.

pub fn is_owner_only(_: &Metadata) -> bool {
    false
}

pub(crate) fn is_superuser_in_user_directory(_: &Path) -> bool {
    false
}

pub(crate) fn copy_owner(_: &Metadata, _: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn restrict_directory(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Renames `from` to `to`, retrying for up to 5 seconds. A virus scanner briefly opens each new file, which prevents
/// renaming the file or its directory.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let deadline = Instant::now() + Duration::from_secs(5);
    let is_in_use = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32)
    };
    loop {
        match std::fs::rename(from, to) {
            Err(error) if is_in_use(&error) && Instant::now() < deadline => std::thread::sleep(POLL_INTERVAL),
            result => return result,
        }
    }
}

pub(crate) fn exchange_paths(_: &Path, _: &Path) -> io::Result<bool> {
    Ok(false)
}

pub(crate) fn try_rename_no_replace(_: &Path, _: &Path) -> io::Result<bool> {
    Ok(false)
}

/// File metadata that changes whenever the file does, unless its modification time is then reset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileFingerprint {
    creation_time: u64,
    size: u64,
    last_write_time: u64,
}

impl FileFingerprint {
    pub fn from_metadata(metadata: &Metadata) -> Self {
        Self {
            creation_time: metadata.creation_time(),
            size: metadata.len(),
            last_write_time: metadata.last_write_time(),
        }
    }

    /// Compares creation times, because `Metadata` does not expose the file index.
    pub fn is_same_file(&self, other: &Self) -> bool {
        self.creation_time == other.creation_time
    }
}

pub fn get_output_fingerprints() -> Vec<FileFingerprint> {
    let read_metadata = |stream: BorrowedHandle<'_>| File::from(stream.try_clone_to_owned().ok()?).metadata().ok();
    let stdout = io::stdout();
    let stderr = io::stderr();
    [stdout.as_handle(), stderr.as_handle()]
        .into_iter()
        .filter_map(read_metadata)
        .map(|it| FileFingerprint::from_metadata(&it))
        .collect()
}

/// Resolves `program` with its extension, such as `npx` to `npx.cmd`. `sh` and `bash` resolve to the shells of Git for
/// Windows, because the `bash` on PATH starts WSL.
pub fn resolve_program(directory: &Path, program: &str) -> PathBuf {
    let find = |program: &str| which::which_in(program, crate::get_env_var("PATH"), directory).ok();
    let find_git_shell = || {
        let git = find("git")?;
        git.ancestors()
            .skip(1)
            .take(3)
            .map(|ancestor| ancestor.join(format!(r"bin\{program}.exe")))
            .find(|it| it.is_file())
    };
    matches!(program, "sh" | "bash").then(find_git_shell).flatten().or_else(|| find(program)).unwrap_or(program.into())
}

/// Configures `command` to start with its own hidden console.
pub fn isolate_command(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
}

/// A job object. Closing it kills its processes, also when waggle itself is killed.
pub struct ProcessGroup(Option<OwnedHandle>);

#[expect(unsafe_code)]
impl ProcessGroup {
    pub fn from_leader(leader: Option<u32>) -> Self {
        // SAFETY: neither call accesses caller memory, and each returns null or a new handle that has no other owner.
        let open_handles = |id| unsafe {
            let handles = [CreateJobObjectW(null(), null()), OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, 0, id)];
            handles.map(|handle| OwnedHandle::try_from(HandleOrNull::from_raw_handle(handle)).ok())
        };
        let Some([Some(job), Some(process)]) = leader.map(open_handles) else { return Self(None) };
        Self::set_limit_flags(&job, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
        // SAFETY: both handles are open.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), process.as_raw_handle()) };
        Self(Some(job))
    }

    fn set_limit_flags(job: &OwnedHandle, flags: JOB_OBJECT_LIMIT) {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = flags;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the handle is open, and the pointer is to a value of the type and size that the class takes.
        unsafe { SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size) };
    }

    /// Does nothing, because a process without a window cannot receive a termination request.
    pub fn request_termination(&self) {}

    pub fn release(self) {
        if let Some(job) = &self.0 {
            Self::set_limit_flags(job, 0);
        }
    }
}

pub(crate) fn kill_current_process() -> io::Result<()> {
    std::process::abort()
}

pub fn hide_environment() {}

pub fn is_stdin_pipe() -> bool {
    // SAFETY: `GetFileType` only queries the handle.
    #[expect(unsafe_code)]
    let kind = unsafe { GetFileType(io::stdin().as_raw_handle()) };
    kind == FILE_TYPE_PIPE
}

pub fn poll_stdin(timeout: Duration) -> bool {
    let deadline = Instant::now() + timeout;
    loop {
        let mut available_bytes = 0;
        // SAFETY: the only non-null pointer refers to `available_bytes`, which outlives the call.
        #[expect(unsafe_code)]
        let is_open_pipe = unsafe {
            PeekNamedPipe(io::stdin().as_raw_handle(), null_mut(), 0, null_mut(), &raw mut available_bytes, null_mut())
        };
        if is_open_pipe == 0 || available_bytes > 0 {
            return true;
        } else if Instant::now() >= deadline {
            return false;
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

pub fn listen_for_stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let mut interrupt = ctrl_c()?;
    let mut terminate = ctrl_break()?;
    let mut hangup = ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
        }
    })
}
