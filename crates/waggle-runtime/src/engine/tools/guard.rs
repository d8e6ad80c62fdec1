//! Access control for the file tools. Each path is checked both as given and with its symlinks resolved.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use waggle_core::agent_files;
use waggle_core::config::{Home, find_git_root};
use waggle_core::privacy::{ExclusionReason, FileClassifier};
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::Result;
use waggle_types::package::is_invalid_on_windows;
use waggle_types::project::{CHECKSUM_FILE, LOCK_FILE, MANIFEST_FILE};

use super::error::ToolError;

const PROTECTED_NAMES: [&str; 5] = [".git", ".waggle", MANIFEST_FILE, LOCK_FILE, CHECKSUM_FILE];
/// Editors and git execute these paths automatically, so write access to them would equal a `terminal` grant.
const AUTO_EXECUTED_PATHS: [&str; 6] =
    [".vscode/tasks.json", ".husky", ".githooks", ".pre-commit-config.yaml", "lefthook.yml", ".devcontainer"];

pub struct PathGuard {
    /// The workspace root. Like the other paths in this struct, it contains no symlinks.
    pub root: PathBuf,
    pub home: Home,
    /// Files and directories that agents load although their names do not show it, such as a hook's script.
    agent_paths: BTreeSet<PathBuf>,
    classifier: FileClassifier,
    /// The files that this run created. They are not private, even if git ignores them.
    created_files: Mutex<BTreeSet<PathBuf>>,
}

impl PathGuard {
    pub fn new(root: PathBuf, home: Home, agent_paths: BTreeSet<PathBuf>) -> Self {
        // A repository in a parent directory may ignore the entire workspace.
        let main_file = (find_git_root(&root) != Some(&root)).then_some(MANIFEST_FILE);
        let classifier = FileClassifier::new(&root, main_file);
        Self { root, home, agent_paths, classifier, created_files: Mutex::default() }
    }

    pub fn record_created(&self, path: &Path) {
        parallel::lock_mutex(&self.created_files).insert(path.to_owned());
    }

    /// Returns whether a file that existed at `path` before the run was private.
    pub fn was_private(&self, path: &Path) -> bool {
        !parallel::lock_mutex(&self.created_files).contains(path)
            && self.classifier.classify_private(path, false).is_some()
    }

    pub fn resolve_readable_path(&self, input_path: &str) -> Result<PathBuf> {
        self.check_access(input_path, |_| None)
    }

    pub fn resolve_writable_path(&self, input_path: &str) -> Result<PathBuf> {
        self.check_access(input_path, |path| {
            let is_loaded_automatically = path.ancestors().any(|entry| self.agent_paths.contains(entry))
                || path.strip_prefix(&self.root).is_ok_and(agent_files::is_agent_path)
                || self.has_component(path, &AUTO_EXECUTED_PATHS);
            is_loaded_automatically
                .then(|| "is among the skills and settings that agents load, or that editors and git run".to_owned())
        })
    }

    /// Returns the resolved form of `input_path` if access is allowed. `extra_check` can supply a further reason to
    /// deny access.
    fn check_access(&self, input_path: &str, extra_check: impl Fn(&Path) -> Option<String>) -> Result<PathBuf> {
        let joined_path = self.root.join(input_path);
        let is_invalid_on_windows =
            |component| matches!(component, Component::Normal(name) if is_invalid_on_windows(&name.to_string_lossy()));
        if cfg!(windows)
            && (joined_path.components().any(is_invalid_on_windows)
                || joined_path.components().next() != self.root.components().next())
        {
            return Err(ToolError::InvalidWindowsPath { input_path: input_path.to_owned() }.into());
        }
        let resolved_path = sys::resolve_symlinks(&joined_path)?;
        let normalized_path = sys::normalize_path(&joined_path);
        if !resolved_path.starts_with(&self.root) || input_path.starts_with("~/") {
            return Err(ToolError::OutsideWorkspace { input_path: input_path.to_owned() }.into());
        }
        let check_path = |path: &PathBuf| self.find_denial_reason(path).or_else(|| extra_check(path));
        let denial_reason = [&normalized_path, &resolved_path]
            .into_iter()
            .filter(|path| path.starts_with(&self.root))
            .find_map(check_path);
        match denial_reason {
            Some(denial_reason) => {
                Err(ToolError::DeniedPath { input_path: input_path.to_owned(), denial_reason }.into())
            }
            None => Ok(resolved_path),
        }
    }

    /// Returns the reason for denying access to `path`, if any. Symlinks in `path` must already be resolved.
    pub(super) fn find_denial_reason(&self, path: &Path) -> Option<String> {
        if path.starts_with(&self.home.waggle_directory) || self.has_component(path, &PROTECTED_NAMES) {
            return Some("belongs to git or to waggle".to_owned());
        }
        let metadata = path.symlink_metadata().ok();
        match self.classifier.classify_private(path, metadata.as_ref().is_some_and(|it| it.is_dir()))? {
            ExclusionReason::Ignored(_)
                if metadata.is_none() || parallel::lock_mutex(&self.created_files).contains(path) =>
            {
                None
            }
            exclusion => Some(format!("may hold secrets: {exclusion}")),
        }
    }

    /// Returns whether `path`, or a parent of it in the workspace, ends in one of the lower-case `names`.
    fn has_component(&self, path: &Path, names: &[&str]) -> bool {
        let relative = PathBuf::from(self.format_path(path).to_lowercase());
        relative.ancestors().any(|entry| names.iter().any(|name| entry.ends_with(name)))
    }

    /// Formats `path` with forward slashes, relative to the workspace root if it is inside the workspace.
    pub fn format_path(&self, path: impl AsRef<Path>) -> String {
        sys::to_slash_string(path.as_ref().strip_prefix(&self.root).unwrap_or(path.as_ref()))
    }
}
