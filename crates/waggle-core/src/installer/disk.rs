//! Inspects, reads and writes installed files. Symlinks are reported, never followed.

use std::cell::{LazyCell, RefCell};
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::Result;
use waggle_types::package::limits::{MAX_FILE_BYTES, MAX_PACKAGE_BYTES, MAX_SOURCE_ENTRIES};
use waggle_types::package::{Digest, File, FileHashEntry, FileHashes, Tree, limits};

use super::error::InstallError;
use super::modes;
use super::runtime_files::{KnownFiles, RuntimeFiles};
use crate::privacy::{FileClassifier, contains_path};

/// The type and content of an existing path.
#[derive(Debug)]
pub enum PathState {
    /// A directory. The file hashes exclude the run-time files.
    Directory(FileHashes, RuntimeFiles),
    Symlink(PathBuf),
    File(Digest),
    Special,
}

/// A serializable summary of a `PathState`, used to detect whether a path has changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fingerprint {
    #[serde(rename = "folder")]
    Directory(Digest),
    #[serde(rename = "link")]
    Symlink(String),
    File(Digest),
    Special,
}

impl Fingerprint {
    pub(super) fn from_tree(tree: &Tree) -> Self {
        Self::Directory(if sys::supports_executable_bit() {
            tree.digest()
        } else {
            modes::compute_disk_digest(&tree.get_file_hashes())
        })
    }
}

impl PathState {
    pub fn to_fingerprint(&self) -> Fingerprint {
        match self {
            Self::Directory(file_hashes, _) => Fingerprint::Directory(modes::compute_disk_digest(file_hashes)),
            Self::Symlink(target) => Fingerprint::Symlink(sys::to_slash_string(target)),
            Self::File(hash) => Fingerprint::File(*hash),
            Self::Special => Fingerprint::Special,
        }
    }
}

/// Returns the state of `path`, or `None` if it does not exist.
pub fn inspect_path(path: &Path, known_files: &KnownFiles) -> Result<Option<PathState>> {
    inspect_path_with(path, || {
        let (files, runtime_files) = walk_package(path, known_files)?;
        Ok(PathState::Directory(known_files.modes.restore_hashes(hash_files(files)?), runtime_files))
    })
}

fn inspect_path_with(path: &Path, read_directory: impl FnOnce() -> Result<PathState>) -> Result<Option<PathState>> {
    let metadata = match fs_err::symlink_metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(error) => return Err(error.into()),
    };
    let state = if metadata.is_dir() {
        read_directory()?
    } else if metadata.is_symlink() {
        PathState::Symlink(fs_err::read_link(path)?)
    } else if metadata.is_file() {
        PathState::File(hash_file(path, &metadata)?)
    } else {
        PathState::Special
    };
    Ok(Some(state))
}

/// Returns the fingerprint of `path` without the `excluded` files, or `None` if `path` does not exist.
pub fn compute_fingerprint(path: &Path, excluded: &RuntimeFiles) -> Result<Option<Fingerprint>> {
    let read_directory = || {
        let files = walk_directory(path, |relative_path, _, _| excluded.0.contains(relative_path))?;
        Ok(PathState::Directory(hash_files(files)?, RuntimeFiles::default()))
    };
    Ok(inspect_path_with(path, read_directory)?.map(|state| state.to_fingerprint()))
}

/// Returns the size in bytes of the file or directory at `path`. Caches and installed dependencies are not counted.
pub fn measure_size(path: &Path) -> u64 {
    walk_directory(path, |relative_path, _, _| crate::privacy::is_regenerable(relative_path)).map_or_else(
        |_| path.metadata().map_or(0, |it| it.len()),
        |files| files.iter().map(|it| it.metadata.len()).sum(),
    )
}

/// Returns whether `path` exists. A dangling symlink counts as existing.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn hash_file(path: &Path, metadata: &Metadata) -> io::Result<Digest> {
    const BUFFER_BYTES: usize = 64 << 10;
    thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; BUFFER_BYTES]));
    BUFFER.with_borrow_mut(|buffer| Digest::hash_file(fs_err::File::open(path)?, metadata.len(), buffer))
}

pub(super) struct WalkEntry {
    /// The `/`-separated path relative to the root of the walk.
    relative_path: String,
    pub path: PathBuf,
    pub metadata: Metadata,
}

/// Returns the package files and the run-time files of the installed package in `directory`.
fn walk_package(directory: &Path, known_files: &KnownFiles) -> Result<(Vec<WalkEntry>, RuntimeFiles)> {
    let classifier = LazyCell::new(|| FileClassifier::for_package(directory));
    let mut runtime_files = RuntimeFiles::default();
    let files = walk_directory(directory, |relative_path, path, is_directory| {
        let is_runtime = !contains_path(known_files.paths(), relative_path)
            && classifier.classify_runtime(path, is_directory).is_some();
        if is_runtime {
            runtime_files.0.insert(relative_path.to_owned());
        }
        is_runtime
    })?;
    Ok((files, runtime_files))
}

/// Lists everything below `root` that is not a directory. `is_skipped` takes an entry's relative path, its absolute
/// path and whether it is a directory.
pub(super) fn walk_directory(
    root: &Path,
    mut is_skipped: impl FnMut(&str, &Path, bool) -> bool,
) -> Result<Vec<WalkEntry>> {
    let mut pending_directories = vec![(root.to_owned(), String::new())];
    let mut walk_entries = Vec::new();
    let mut entries = 0;
    while let Some((directory, prefix)) = pending_directories.pop() {
        for entry in fs_err::read_dir(directory)? {
            entries += 1;
            limits::check_file_count(root.display(), entries, MAX_SOURCE_ENTRIES)?;
            let entry = entry?;
            let relative_path = format!("{prefix}{}", entry.file_name().to_string_lossy());
            let path = entry.path();
            let is_directory = entry.file_type()?.is_dir();
            if is_skipped(&relative_path, &path, is_directory) {
                continue;
            }
            if is_directory {
                pending_directories.push((path, relative_path + "/"));
            } else {
                walk_entries.push(WalkEntry { relative_path, path, metadata: entry.metadata()? });
            }
        }
    }
    Ok(walk_entries)
}

/// Calls `read` on each of `files`, in parallel if their total size exceeds 512 KiB.
fn read_files<T: Send>(files: Vec<WalkEntry>, read: impl Fn(WalkEntry) -> Result<T> + Send + Sync) -> Result<Vec<T>> {
    let is_large = files.iter().map(|file| file.metadata.len()).sum::<u64>() > 512 << 10;
    if is_large { parallel::try_map(files, read) } else { files.into_iter().map(read).collect() }
}

/// Hashes the content of every file. Size and modification time are not trusted to detect changes.
fn hash_files(files: Vec<WalkEntry>) -> Result<FileHashes> {
    let entries = read_files(files, |WalkEntry { relative_path, path, metadata }| {
        // The digest input has one line per file, so a newline in a path could forge another file's line.
        let entry = if metadata.is_file() && !relative_path.contains('\n') {
            FileHashEntry::File { hash: hash_file(&path, &metadata)?, executable: sys::is_executable(&metadata) }
        } else {
            FileHashEntry::Special
        };
        Ok((relative_path, entry))
    })?;
    Ok(FileHashes(entries.into_iter().collect()))
}

/// Reads an installed package without its run-time files.
pub fn read_tree(directory: &Path, known_files: &KnownFiles) -> Result<Tree> {
    read_package(directory, known_files).map(|(tree, _)| tree)
}

/// Reads an installed package, and returns its tree and the paths of its run-time files.
pub fn read_package(directory: &Path, known_files: &KnownFiles) -> Result<(Tree, RuntimeFiles)> {
    if !fs_err::symlink_metadata(directory)?.is_dir() {
        return Err(InstallError::NotADirectory { path: directory.into() }.into());
    }
    let (walk_entries, runtime_files) = walk_package(directory, known_files)?;
    for WalkEntry { relative_path, metadata, .. } in &walk_entries {
        if !metadata.is_file() {
            return Err(InstallError::NotARegularFile { relative_path: relative_path.to_string() }.into());
        }
        limits::check_size(relative_path, metadata.len(), MAX_FILE_BYTES)?;
    }
    limits::check_size("the skill", walk_entries.iter().map(|file| file.metadata.len()).sum(), MAX_PACKAGE_BYTES)?;
    let files = read_files(walk_entries, |WalkEntry { relative_path, path, metadata }| {
        Ok((relative_path.parse()?, File::new(fs_err::read(path)?, sys::is_executable(&metadata))))
    })?;
    Ok((known_files.modes.restore_tree(Tree::new(files.into_iter().collect())?)?, runtime_files))
}

/// Creates `directory`, which must not exist, and writes the files of `tree` into it.
pub fn write_tree(directory: &Path, tree: &Tree) -> io::Result<()> {
    if cfg!(windows)
        && let Some(path) = tree.files().keys().find(|path| !path.is_valid_on_windows())
    {
        return Err(io::Error::other(format!(
            "the package contains `{path}`, which is not a valid file name on Windows"
        )));
    }
    let create_directory = |path: &Path| fs_err::create_dir(path).inspect(|()| sys::inherit_owner(path));
    create_directory(directory)?;
    let mut created_directories = std::collections::HashSet::new();
    for (path, file) in tree.files() {
        for parent in path.parents().filter(|parent| created_directories.insert(*parent)) {
            create_directory(&directory.join(parent))?;
        }
        sys::create_file(&path.to_path(directory), file.bytes(), file.executable)?;
    }
    Ok(())
}

/// Removes the file, symlink or directory at `path`, if it exists.
pub(super) fn remove_path(path: &Path) -> io::Result<()> {
    let Ok(metadata) = path.symlink_metadata() else { return Ok(()) };
    sys::check_fault_point()?;
    if metadata.is_dir() {
        fs_err::remove_dir_all(path)
    } else if metadata.is_symlink() {
        sys::remove_symlink(path)
    } else {
        fs_err::remove_file(path)
    }
}
