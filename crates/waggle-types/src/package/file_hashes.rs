use std::collections::BTreeMap;
use std::fmt::{self, Write};

use serde::Serialize;

use super::Digest;

/// The hash and executable bit of each file of a package, by path. The package's digest depends only on these.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FileHashes(pub BTreeMap<String, FileHashEntry>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileHashEntry {
    File {
        hash: Digest,
        executable: bool,
    },
    /// A symlink, device or other special file that was found on disk. A package never contains one.
    Special,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FileDifference {
    pub path: String,
    pub kind: DifferenceKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DifferenceKind {
    Added,
    Missing,
    Changed,
    Mode,
}

impl FileHashes {
    /// Computes the tree digest. Lockfiles store it, so this algorithm must never change.
    pub fn compute_digest(&self) -> Digest {
        let mut text = String::from("waggle-tree-v1\n");
        for (path, entry) in &self.0 {
            let _ = match entry {
                FileHashEntry::File { hash, executable: true } => writeln!(text, "755 {} {path}", hash.to_hex()),
                FileHashEntry::File { hash, executable: false } => writeln!(text, "644 {} {path}", hash.to_hex()),
                FileHashEntry::Special => writeln!(text, "other {path:?}"),
            };
        }
        Digest::hash_bytes(text)
    }

    pub fn list_executables(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(|(_, entry)| matches!(entry, FileHashEntry::File { executable: true, .. }))
            .map(|(path, _)| &**path)
    }

    /// Returns the differences of `actual` from `self`, sorted by path.
    pub fn list_differences(&self, actual: &Self) -> Vec<FileDifference> {
        let mut kinds = BTreeMap::new();
        for (path, expected) in &self.0 {
            let kind = match (expected, actual.0.get(path)) {
                (_, None) => DifferenceKind::Missing,
                (_, Some(actual_entry)) if actual_entry == expected => continue,
                (
                    FileHashEntry::File { hash: expected_hash, .. },
                    Some(FileHashEntry::File { hash: actual_hash, .. }),
                ) if expected_hash == actual_hash => DifferenceKind::Mode,
                _ => DifferenceKind::Changed,
            };
            kinds.insert(path, kind);
        }
        let added = actual.0.keys().filter(|path| !self.0.contains_key(*path));
        kinds.extend(added.map(|path| (path, DifferenceKind::Added)));
        kinds.into_iter().map(|(path, kind)| FileDifference { path: path.clone(), kind }).collect()
    }
}

impl fmt::Display for FileDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            DifferenceKind::Added => "added",
            DifferenceKind::Missing => "deleted",
            DifferenceKind::Changed => "changed",
            DifferenceKind::Mode => "executable bit changed",
        };
        write!(f, "{} ({kind})", self.path)
    }
}
