//! Platform-specific test helpers. Windows has no file modes and no signals.

pub(super) use imp::*;

#[cfg(unix)]
mod imp {
    use std::os::unix::fs::PermissionsExt;
    pub(crate) use std::os::unix::fs::symlink;
    use std::path::Path;
    use std::process::Child;

    pub(crate) fn chmod(path: &Path, mode: u32) {
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    }

    pub(crate) fn mode(path: &Path) -> u32 {
        path.metadata().unwrap().permissions().mode() & 0o777
    }

    pub(crate) fn interrupt(child: &Child) {
        rustix::process::kill_process(rustix::process::Pid::from_child(child), rustix::process::Signal::INT).unwrap();
    }
}

#[cfg(windows)]
mod imp {
    pub(crate) use std::os::windows::fs::symlink_dir as symlink;
    use std::path::Path;
    use std::process::Child;

    pub(crate) fn chmod(_: &Path, _: u32) {}

    pub(crate) fn mode(_: &Path) -> u32 {
        0o644
    }

    pub(crate) fn interrupt(_: &Child) {
        panic!("Windows has no signals");
    }
}
