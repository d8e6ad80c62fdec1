use std::io;
use std::path::{Component, Path, PathBuf};

const MAX_SYMLINK_HOPS: usize = 40;

/// Returns the path that a write to the absolute `path` would modify. Follows symlinks, including dangling ones.
pub fn resolve_symlinks(path: &Path) -> io::Result<PathBuf> {
    let mut remaining_hops = MAX_SYMLINK_HOPS;
    follow_symlinks(PathBuf::new(), path, &mut remaining_hops)
        .map(crate::os::get_canonical_path)
        .ok_or_else(|| io::Error::other(format!("cannot resolve `{}`: symlink loop", path.display())))
}

fn follow_symlinks(mut resolved: PathBuf, path: &Path, remaining_hops: &mut usize) -> Option<PathBuf> {
    for component in path.components() {
        push_component(&mut resolved, component);
        if let (Component::Normal(_), Ok(target)) = (component, resolved.read_link()) {
            *remaining_hops = remaining_hops.checked_sub(1)?;
            resolved.pop();
            resolved = follow_symlinks(resolved, &target, remaining_hops)?;
        }
    }
    Some(resolved)
}

fn push_component(path: &mut PathBuf, component: Component<'_>) {
    match component {
        Component::CurDir => {}
        Component::ParentDir => drop(path.pop()),
        other => path.push(other),
    }
}

/// Returns `true` if `link_path` is a symlink that stores the relative path to `target`. The parent directories of both
/// paths must contain no symlinks.
pub fn is_relative_symlink_to(link_path: &Path, target: &Path) -> bool {
    link_path
        .parent()
        .zip(link_path.read_link().ok())
        .is_some_and(|(directory, relative_path)| relative_path == get_relative_path(target, directory))
}

/// Resolves `.` and `..` in the absolute `path` lexically, without accessing the file system.
pub fn normalize_path(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        push_component(&mut normalized, component);
    }
    normalized
}

/// Returns `path` relative to the directory `base`. Both must be absolute.
pub fn get_relative_path(path: &Path, base: &Path) -> PathBuf {
    let relative_path = pathdiff::diff_paths(path, base).unwrap_or_else(|| path.to_owned());
    if relative_path.is_empty() { PathBuf::from(".") } else { relative_path }
}

/// Returns `true` if `input` can only be a file system path, not a package name or a URL.
pub fn is_explicit_path(input: &str) -> bool {
    input.starts_with(['.', '/', '~']) || Path::new(input).is_absolute() || (cfg!(windows) && input.contains('\\'))
}

/// Returns `path` with `/` as the separator, which is the format of stored files and reports.
pub fn to_slash_string(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Returns the configuration directory of programs that follow the XDG specification on every platform.
pub fn get_xdg_config_directory(home: &Path) -> PathBuf {
    crate::get_env_var("XDG_CONFIG_HOME")
        .map(PathBuf::from)
        .filter(|dir| dir.is_absolute())
        .unwrap_or_else(|| home.join(".config"))
}
