//! Decides which files of a source are not part of a package.

use std::collections::BTreeSet;
use std::path::Path;

use crate::git::IgnoreRule;
use crate::privacy::{self, ExclusionReason, FileClassifier};

/// The file set of a locked package. A restore reproduces it even if a new install would select other files.
#[derive(Debug, Clone, Default)]
pub struct LockedLayout {
    /// The locked paths, which are included even if they are private.
    pub files: BTreeSet<String>,
    pub has_submodules: bool,
}

pub(super) enum FileFilter<'a> {
    /// A remote source's files are published, so none of them is private.
    Published,
    /// A local archive has no ignore rules, so files are excluded only by name.
    LocalArchive,
    /// An installed dependency is published, but caches and credentials may have been written into it since.
    Dependency,
    /// A local directory below `root` that is copied elsewhere.
    Copied { root: &'a Path, classifier: FileClassifier, destination_repository: Option<&'a Path> },
    /// A local directory below `root` that agents load in place.
    Loaded { root: &'a Path, classifier: FileClassifier },
}

impl FileFilter<'_> {
    /// Returns the reason to exclude `path`, if there is one. `path` is relative to the source root.
    pub(super) fn classify_path(&self, path: &str, is_directory: bool) -> Option<ExclusionReason> {
        match self {
            Self::Published => None,
            Self::Dependency if privacy::is_regenerable(path) => Some(ExclusionReason::Regenerable),
            Self::LocalArchive | Self::Dependency => {
                privacy::is_credential_store(path, is_directory).then_some(ExclusionReason::CredentialStore)
            }
            Self::Copied { root, classifier, destination_repository } => {
                classifier.classify_for_copy(&root.join(path), is_directory, *destination_repository)
            }
            Self::Loaded { root, classifier } => classifier.classify_runtime(&root.join(path), is_directory),
        }
    }

    /// Returns the rule by which git ignores the whole directory that is copied.
    pub(super) fn find_directory_rule(&self) -> Option<IgnoreRule> {
        let Self::Copied { classifier, destination_repository, .. } = self else { return None };
        classifier.find_directory_rule(*destination_repository).cloned()
    }
}
