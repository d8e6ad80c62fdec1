use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Bound;
use std::sync::Arc;

use super::limits::{self, MAX_FILE_BYTES, MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES};
use super::{Digest, FileHashEntry, FileHashes, RelPath, name};
use crate::error::{Code, Diagnostic, Result};

/// A file's content and its hash. Clones share the content.
#[derive(Debug, Clone)]
pub struct File {
    bytes: Arc<Vec<u8>>,
    hash: Digest,
    pub executable: bool,
}

impl File {
    pub fn new(bytes: impl Into<Vec<u8>>, executable: bool) -> Self {
        Self::from_shared(Arc::new(bytes.into()), executable)
    }

    pub fn from_shared(bytes: Arc<Vec<u8>>, executable: bool) -> Self {
        Self { hash: Digest::hash_bytes(&*bytes), bytes, executable }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn to_hash_entry(&self) -> FileHashEntry {
        FileHashEntry::File { hash: self.hash, executable: self.executable }
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.to_hash_entry() == other.to_hash_entry()
    }
}

/// A package's files. They are held in memory and are immutable, so the bytes that are scanned are the bytes that are
/// installed. Every tree is within the size limits and can be written to a case-insensitive file system.
#[derive(Debug, Clone)]
pub struct Tree {
    files: Arc<BTreeMap<RelPath, File>>,
    digest: Digest,
}

impl Tree {
    pub fn new(files: BTreeMap<RelPath, File>) -> Result<Self> {
        limits::check_file_count("the package", files.len(), MAX_PACKAGE_FILES)?;
        for (path, file) in &files {
            limits::check_size(path, file.bytes.len() as u64, MAX_FILE_BYTES)?;
        }
        limits::check_size("the package", sum_file_sizes(&files), MAX_PACKAGE_BYTES)?;
        check_path_collisions(&files)?;
        Ok(Self { digest: collect_file_hashes(&files).compute_digest(), files: Arc::new(files) })
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn files(&self) -> &BTreeMap<RelPath, File> {
        &self.files
    }

    /// Returns the tree rooted at `directory`. An empty `directory` selects the whole tree.
    pub fn get_subtree(&self, directory: &str) -> Result<Self> {
        let prefix = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let subtree_files = self
            .list_files_below(directory)
            .map(|(path, file)| Ok((path.as_str()[prefix.len()..].parse()?, file.clone())));
        Self::new(subtree_files.collect::<Result<_>>()?)
    }

    /// Returns the files in `directory`, at any depth.
    pub fn list_files_below<'t>(&'t self, directory: &str) -> impl Iterator<Item = (&'t RelPath, &'t File)> + use<'t> {
        let prefix = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let files_from_prefix = self.files.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
        files_from_prefix.take_while(move |(path, _)| path.as_str().starts_with(&prefix))
    }

    /// Returns whether a file or directory exists at `path`.
    pub fn contains_path(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.list_files_below(path).next().is_some()
    }

    pub fn get_file_hashes(&self) -> FileHashes {
        collect_file_hashes(&self.files)
    }

    pub fn size(&self) -> u64 {
        sum_file_sizes(&self.files)
    }

    pub fn list_executables(&self) -> BTreeSet<RelPath> {
        self.files.iter().filter(|(_, file)| file.executable).map(|(path, _)| path.clone()).collect()
    }
}

fn sum_file_sizes(files: &BTreeMap<RelPath, File>) -> u64 {
    files.values().map(|file| file.bytes.len() as u64).sum()
}

fn collect_file_hashes(files: &BTreeMap<RelPath, File>) -> FileHashes {
    FileHashes(files.iter().map(|(path, file)| (path.to_string(), file.to_hash_entry())).collect())
}

fn check_path_collisions(files: &BTreeMap<RelPath, File>) -> Result<()> {
    let mut seen_paths: HashMap<String, &str> = HashMap::new();
    for path in files.keys() {
        if let Some(parent) = path.parents().find(|parent| files.contains_key(*parent)) {
            return Err(TreeError::FileIsDirectory { parent: parent.to_owned() }.into());
        }
        for candidate_path in path.parents().chain([path.as_str()]) {
            let existing_path = *seen_paths.entry(name::fold_case(candidate_path)).or_insert(candidate_path);
            if existing_path != candidate_path {
                return Err(TreeError::CaseCollision {
                    existing_path: existing_path.to_owned(),
                    candidate_path: candidate_path.to_owned(),
                }
                .into());
            }
        }
    }
    Ok(())
}

/// Paths that cannot exist together in one directory tree.
#[derive(Debug, thiserror::Error)]
pub enum TreeError {
    #[error("`{parent}` is both a file and a directory")]
    FileIsDirectory { parent: String },
    #[error("`{existing_path}` and `{candidate_path}` differ only by case or Unicode form")]
    CaseCollision { existing_path: String, candidate_path: String },
}

impl Diagnostic for TreeError {
    fn code(&self) -> Code {
        Code::UnsafePath
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::CaseCollision { .. } => {
                Some("rename one of them, because they are the same path on macOS and Windows".to_owned())
            }
            _ => None,
        }
    }
}
