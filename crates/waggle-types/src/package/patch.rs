//! Creates and applies git-style patches between trees, and performs three-way merges of trees.

use std::collections::{BTreeMap, BTreeSet};

use diffy::patch_set::{FileMode, FileOperation, FilePatch, ParseOptions, PatchSet};

use super::{File, RelPath, Tree};
use crate::error::{Code, Diagnostic, Error, Result, check_format_version};

const HEADER_PREFIX: &str = "# waggle patch version ";
const FORMAT_VERSION: u64 = 1;

/// Returns the patch from `base` to `edited`, in the format that `waggle skill keep` stores.
pub fn create_patch(base: &Tree, edited: &Tree) -> Vec<u8> {
    let mut patch = format!("{HEADER_PREFIX}{FORMAT_VERSION}\n").into_bytes();
    for (path, old, new) in list_changed_files(base, edited) {
        write_file_diff(&mut patch, path, old, new);
    }
    patch
}

/// Returns the diff from `old` to `new` for display. For a binary file, only the path is shown.
pub fn format_diff(old: &Tree, new: &Tree) -> String {
    let mut patch = Vec::new();
    for (path, old, new) in list_changed_files(old, new) {
        if [old, new].iter().flatten().any(|file| file.bytes().contains(&0)) {
            patch.extend(format!("diff --git a/{path} b/{path}\nBinary file {path} differs\n").bytes());
        } else {
            write_file_diff(&mut patch, path, old, new);
        }
    }
    String::from_utf8_lossy_owned(patch)
}

fn list_changed_files<'a>(
    old: &'a Tree,
    new: &'a Tree,
) -> impl Iterator<Item = (&'a RelPath, Option<&'a File>, Option<&'a File>)> {
    let paths: BTreeSet<_> = old.files().keys().chain(new.files().keys()).collect();
    paths
        .into_iter()
        .map(|path| (path, old.files().get(path), new.files().get(path)))
        .filter(|(_, old, new)| old != new)
}

fn write_file_diff(patch: &mut Vec<u8>, path: &RelPath, old: Option<&File>, new: Option<&File>) {
    let format_mode = |file: &File| if file.executable { "100755" } else { "100644" };
    let mode_lines = match (old, new) {
        (None, Some(new)) => format!("new file mode {}\n", format_mode(new)),
        (Some(old), None) => format!("deleted file mode {}\n", format_mode(old)),
        (Some(old), Some(new)) if format_mode(old) != format_mode(new) => {
            format!("old mode {}\nnew mode {}\n", format_mode(old), format_mode(new))
        }
        _ => String::new(),
    };
    // Paths are quoted as in git, so that spaces and quotes do not make the header ambiguous.
    let format_path = |side: &str| match path.as_str() {
        path if path.contains([' ', '"']) => format!("\"{side}/{}\"", path.replace('"', "\\\"")),
        path => format!("{side}/{path}"),
    };
    patch.extend(format!("diff --git {} {}\n{mode_lines}", format_path("a"), format_path("b")).bytes());
    let [old_bytes, new_bytes] = [old, new].map(|file| file.map_or(&[][..], File::bytes));
    if old_bytes != new_bytes {
        let format_header_path = |side, file: Option<&File>| file.map_or("/dev/null".to_owned(), |_| format_path(side));
        patch.extend(format!("--- {}\n+++ {}\n", format_header_path("a", old), format_header_path("b", new)).bytes());
        let diff = diffy::create_patch_bytes(old_bytes, new_bytes).to_bytes();
        patch.extend(diff.split_inclusive(|byte| *byte == b'\n').skip(2).flatten());
    }
}

pub fn apply(base: &Tree, patch: &[u8]) -> Result<Tree> {
    apply_patch(base, patch, false)
}

/// Applies `patch` in reverse to `patched`, and returns the base tree.
pub fn revert(patched: &Tree, patch: &[u8]) -> Result<Tree> {
    apply_patch(patched, patch, true)
}

fn apply_patch(tree: &Tree, patch: &[u8], is_reverse: bool) -> Result<Tree> {
    let first_line = patch.split(|byte| *byte == b'\n').next().unwrap_or_default();
    if let Some(version) = crate::text::decode(first_line).trim().strip_prefix(HEADER_PREFIX) {
        check_format_version(version.parse().map_err(create_patch_error)?, FORMAT_VERSION)?;
    }
    if patch.trim_ascii_end() == first_line.trim_ascii_end() && patch.starts_with(HEADER_PREFIX.as_bytes()) {
        return Ok(tree.clone());
    }
    let mut files = tree.files().clone();
    for file_patch in PatchSet::parse_bytes(patch, ParseOptions::gitdiff()) {
        apply_file_patch(&mut files, &file_patch.map_err(create_patch_error)?, is_reverse)?;
    }
    Tree::new(files)
}

fn apply_file_patch(
    files: &mut BTreeMap<RelPath, File>,
    file_patch: &FilePatch<'_, [u8]>,
    is_reverse: bool,
) -> Result<()> {
    let operation = file_patch.operation().strip_prefix(1);
    let (path, is_creation, is_deletion) = match &operation {
        FileOperation::Create(path) => (path, !is_reverse, is_reverse),
        FileOperation::Delete(path) => (path, is_reverse, !is_reverse),
        FileOperation::Modify { modified, .. } => (modified, false, false),
        _ => return Err(create_patch_error("it renames or copies a file")),
    };
    let path: RelPath = String::from_utf8_lossy(path).parse()?;
    let create_mismatch_error = || create_patch_error(format!("it does not match the content of `{path}`"));
    let old = files.remove(&path);
    if old.is_some() == is_creation {
        return Err(create_mismatch_error());
    }
    let hunks = file_patch.patch().as_text().ok_or_else(|| create_patch_error("it contains a git binary patch"))?;
    let (hunks, mode) =
        if is_reverse { (&hunks.reverse(), file_patch.old_mode()) } else { (hunks, file_patch.new_mode()) };
    let bytes =
        diffy::apply_bytes(old.as_ref().map_or(&[][..], File::bytes), hunks).map_err(|_| create_mismatch_error())?;
    if !is_deletion {
        let executable = mode.map_or(old.is_some_and(|file| file.executable), |mode| *mode == FileMode::Executable);
        files.insert(path, File::new(bytes, executable));
    }
    Ok(())
}

fn create_patch_error(cause: impl std::fmt::Display) -> Error {
    PatchError::Invalid { cause: cause.to_string() }.into()
}

/// Applies the changes between `base` and `ours` to `theirs`. On a conflict, the error lists the conflicting files.
pub fn merge_trees(base: &Tree, ours: &Tree, theirs: &Tree) -> Result<Tree> {
    let mut files = theirs.files().clone();
    let mut conflicts = Vec::new();
    for (path, old, our_file) in list_changed_files(base, ours) {
        let their_file = files.remove(path);
        let merged = match (old, our_file, their_file.as_ref()) {
            (_, _, their_file) if their_file == old || their_file == our_file => Some(our_file.cloned()),
            (Some(old), Some(ours), Some(theirs)) => merge_file(old, ours, theirs).map(Some),
            _ => None,
        };
        match merged {
            Some(file) => files.extend(file.map(|file| (path.clone(), file))),
            None => conflicts.push(path),
        }
    }
    if conflicts.is_empty() {
        return Tree::new(files);
    }
    Err(PatchError::MergeConflict { paths: conflicts.into_iter().cloned().collect() }.into())
}

fn merge_file(base: &File, ours: &File, theirs: &File) -> Option<File> {
    let bytes = match [base, ours, theirs].map(File::bytes) {
        [base, unchanged, changed] | [base, changed, unchanged] if base == unchanged => changed.to_vec(),
        versions if versions.iter().any(|bytes| bytes.contains(&0)) => return None,
        [base, ours, theirs] => diffy::merge_bytes(base, ours, theirs).ok()?,
    };
    let executable = if ours.executable == base.executable { theirs.executable } else { ours.executable };
    Some(File::new(bytes, executable))
}

/// Local modifications that cannot be applied.
#[derive(Debug, thiserror::Error)]
pub enum PatchError {
    #[error("the patch cannot be applied: {cause}")]
    Invalid { cause: String },
    #[error("the saved local modifications conflict with the new version in")]
    MergeConflict { paths: Vec<RelPath> },
}

impl Diagnostic for PatchError {
    fn code(&self) -> Code {
        match self {
            Self::Invalid { .. } => Code::InvalidFile,
            Self::MergeConflict { .. } => Code::MergeConflict,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::MergeConflict { paths } => paths.iter().map(ToString::to_string).collect(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::Invalid { .. } => Some("restore the patch file from git".to_owned()),
            _ => None,
        }
    }
}
