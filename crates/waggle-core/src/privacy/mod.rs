//! Defines which files are private, and which are run-time files that running a package creates.
//!
//! A file is private if it is named like a credential store, or is untracked and ignored by git. Every reader that
//! copies files into a project, an archive or a model request asks a [`FileClassifier`].

mod names;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use names::{is_cache, is_credential_store, is_dependency_directory, is_regenerable};
use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::package::{RelPath, Tree};

use crate::git::{IgnoreRule, IgnoreRules, WorkingTree};

/// The reason why a file is excluded from a package.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ExclusionReason {
    CredentialStore,
    Ignored(IgnoreRule),
    /// A cache or an installed dependency.
    Regenerable,
}

impl fmt::Display for ExclusionReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CredentialStore => f.write_str("it is named like a credential store"),
            Self::Ignored(rule) => write!(f, "git ignores it ({rule})"),
            Self::Regenerable => f.write_str("it is generated, and git does not track it"),
        }
    }
}

impl ExclusionReason {
    /// Returns the message that tells the user that `path` was excluded.
    pub fn describe(&self, path: impl fmt::Display) -> String {
        format!("`{path}` is left out: {self}")
    }
}

/// Classifies the files of one package directory or workspace. It reads nothing until the first query.
pub struct FileClassifier {
    directory: PathBuf,
    main_file: Option<PathBuf>,
    working_tree: OnceLock<Arc<WorkingTree>>,
    /// If git ignores `main_file`, the matching rule and the ignore rules that do not match `main_file`.
    ignored_as_whole: OnceLock<Option<(IgnoreRule, IgnoreRules)>>,
    /// The classifier for the enclosing repository of a nested one, such as a skill that was cloned into a project.
    outer_classifier: OnceLock<Option<Box<Self>>>,
}

impl FileClassifier {
    /// Creates a classifier for `directory`. An ignore rule that matches `main_file` is taken to apply to the whole
    /// directory, and makes none of its files private.
    pub fn new(directory: &Path, main_file: Option<&str>) -> Self {
        Self {
            directory: directory.to_owned(),
            main_file: main_file.map(|file| directory.join(file)),
            working_tree: OnceLock::new(),
            ignored_as_whole: OnceLock::new(),
            outer_classifier: OnceLock::new(),
        }
    }

    fn get_outer_classifier(&self, repository: Option<&Path>) -> Option<&Self> {
        let create = || {
            let repository_root = self.get_working_tree().repository_root()?;
            let outer_root = repository.filter(|root| repository_root != *root && repository_root.starts_with(root))?;
            let working_tree = WorkingTree::get_cached(outer_root).into();
            Some(Box::new(Self { working_tree, main_file: self.main_file.clone(), ..Self::new(&self.directory, None) }))
        };
        self.outer_classifier.get_or_init(create).as_deref()
    }

    /// Creates a classifier for the `directory` of a skill or a plugin.
    pub fn for_package(directory: &Path) -> Self {
        let candidates =
            [waggle_types::package::skill::SKILL_FILE].into_iter().chain(waggle_types::package::plugin::MANIFEST_PATHS);
        let mut existing = candidates.clone().filter(|file| directory.join(file).exists()).chain(candidates);
        Self::new(directory, existing.next())
    }

    pub fn get_working_tree(&self) -> &WorkingTree {
        self.working_tree.get_or_init(|| WorkingTree::get_cached(&self.directory))
    }

    fn get_ignored_as_whole(&self) -> Option<&(IgnoreRule, IgnoreRules)> {
        let evaluate = || {
            let main_file = self.main_file.as_ref()?;
            let rule = self.get_working_tree().find_ignore_rule(main_file)?;
            Some((rule, self.get_working_tree().ignore_rules().remove_rules_matching(main_file)))
        };
        self.ignored_as_whole.get_or_init(evaluate).as_ref()
    }

    /// Returns the rule by which git ignores the whole directory.
    pub fn find_directory_rule(&self, destination_repository: Option<&Path>) -> Option<&IgnoreRule> {
        let rules = self
            .get_ignored_as_whole()
            .or_else(|| self.get_outer_classifier(destination_repository)?.get_ignored_as_whole());
        rules.map(|(rule, _)| rule)
    }

    /// Classifies the absolute `path` by its name and the ignore rules, whether or not git tracks it.
    fn classify_path(&self, path: &Path, is_directory: bool) -> Option<ExclusionReason> {
        let relative_path = sys::to_slash_string(&sys::get_relative_path(path, &self.directory));
        if is_regenerable(&relative_path) {
            return Some(ExclusionReason::Regenerable);
        }
        if is_credential_store(&relative_path, is_directory) {
            return Some(ExclusionReason::CredentialStore);
        }
        self.find_ignore_rule(path, is_directory).map(ExclusionReason::Ignored)
    }

    fn find_ignore_rule(&self, path: &Path, is_directory: bool) -> Option<IgnoreRule> {
        let rules = self.get_ignored_as_whole().map_or(self.get_working_tree().ignore_rules(), |(_, rules)| rules);
        rules.find_rule_below(&self.directory, path, is_directory)
    }

    /// Returns why `path` is private.
    pub fn classify_private(&self, path: &Path, is_directory: bool) -> Option<ExclusionReason> {
        if is_credential_store(&sys::to_slash_string(&sys::get_relative_path(path, &self.directory)), is_directory) {
            return Some(ExclusionReason::CredentialStore);
        }
        let rule = self.find_ignore_rule(path, is_directory)?;
        (self.get_working_tree().is_tracked(path) != Some(true)).then_some(ExclusionReason::Ignored(rule))
    }

    /// Returns why `path` is not copied into `destination_repository`. A file that this repository already tracks is
    /// copied whatever its name, as the copy discloses nothing.
    pub fn classify_for_copy(
        &self,
        path: &Path,
        is_directory: bool,
        destination_repository: Option<&Path>,
    ) -> Option<ExclusionReason> {
        let classify_in_outer = || self.get_outer_classifier(destination_repository)?.classify_path(path, is_directory);
        let exclusion = self.classify_path(path, is_directory).or_else(classify_in_outer)?;
        if self.get_working_tree().is_tracked(path) != Some(true) {
            return Some(exclusion);
        }
        let is_same_repository = self.get_working_tree().repository_root() == destination_repository;
        self.classify_private(path, is_directory).filter(|_| !is_same_repository)
    }

    /// Returns why `path`, in a directory that agents load, is a run-time file. If git cannot read its index, no file
    /// is one, so that a tracked file never escapes verification.
    pub fn classify_runtime(&self, path: &Path, is_directory: bool) -> Option<ExclusionReason> {
        if path.file_name().is_some_and(|name| name == ".git") {
            return Some(ExclusionReason::CredentialStore);
        }
        self.classify_path(path, is_directory).filter(|_| self.get_working_tree().is_tracked(path) == Some(false))
    }
}

/// Returns `tree` without the files that are named like credential stores, and their paths.
pub fn remove_credential_stores(tree: &Tree) -> Result<(Tree, Vec<RelPath>)> {
    let mut files = tree.files().clone();
    let removed = files.extract_if(.., |path, _| is_credential_store(path.as_str(), false));
    let removed = removed.map(|(path, _)| path).collect();
    Ok((Tree::new(files)?, removed))
}

/// Returns whether `paths` has `path`, or has a file below `path`.
pub fn contains_path(paths: &BTreeSet<String>, path: &str) -> bool {
    let has_child = || {
        let prefix = format!("{path}/");
        let first_below = paths.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded)).next();
        first_below.is_some_and(|child| child.starts_with(&prefix))
    };
    paths.contains(path) || has_child()
}
