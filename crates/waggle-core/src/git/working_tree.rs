//! The working tree that contains a directory: its index, its ignore rules and its attributes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};

use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::Result;

use super::error::GitError;
use super::ignore_rules::{IgnoreRule, IgnoreRules};
use crate::config::{find_common_directory, find_git_root};

const EXECUTABLE_MODE: u32 = 0o100_755;
const SUBMODULE_MODE: u32 = 0o160_000;

/// A git working tree. Outside a repository no path is tracked, and the `.gitignore` files of all parent directories
/// apply.
pub struct WorkingTree {
    /// The root of the working tree, or of the file system.
    root: PathBuf,
    is_repository: bool,
    ignore_rules: OnceLock<IgnoreRules>,
    /// The mode of each tracked path. `None` if git cannot read the index.
    index: OnceLock<Option<BTreeMap<String, u32>>>,
}

impl WorkingTree {
    /// Returns the working tree of the absolute `directory`. Its index and ignore files are read once per process.
    pub fn get_cached(directory: &Path) -> Arc<Self> {
        static CACHE: Mutex<BTreeMap<PathBuf, Arc<WorkingTree>>> = Mutex::new(BTreeMap::new());
        let working_tree = Self::open(directory);
        parallel::lock_mutex(&CACHE).entry(working_tree.root.clone()).or_insert_with(|| Arc::new(working_tree)).clone()
    }

    /// Returns the working tree of `directory` without using the cache, so that changed ignore files are read again.
    pub fn open(directory: &Path) -> Self {
        let git_root = find_git_root(directory);
        let root = git_root.or(directory.ancestors().last()).unwrap_or(directory).to_owned();
        Self { root, is_repository: git_root.is_some(), ignore_rules: OnceLock::new(), index: OnceLock::new() }
    }

    pub fn repository_root(&self) -> Option<&Path> {
        self.is_repository.then_some(&self.root)
    }

    /// Runs git in the root with `input` on stdin. Returns stdout, or `None` if git fails.
    pub fn run_git(&self, args: &[&str], input: &[u8]) -> Option<Vec<u8>> {
        let mut git = Command::new("git");
        git.args(["-c", "core.fsmonitor=false"]).args(args).current_dir(&self.root);
        // In a git hook these variables describe the repository of the working directory, and no other.
        if std::env::current_dir().ok().as_deref().and_then(find_git_root) != Some(&self.root) {
            for variable in super::REPOSITORY_ENV_VARS.into_iter().chain(["GIT_DIR"]) {
                git.env_remove(variable);
            }
        }
        super::run_with_input(git, input)
    }

    fn run_git_on_paths<'p>(&self, args: &[&str], paths: impl IntoIterator<Item = &'p PathBuf>) -> Option<String> {
        // The `./` prefix keeps a name from being read as pathspec magic.
        let input: String = paths.into_iter().map(|path| format!("./{}\0", self.to_index_path(path))).collect();
        self.run_git(args, input.as_bytes()).map(String::from_utf8_lossy_owned)
    }

    pub fn to_index_path(&self, path: &Path) -> String {
        sys::to_slash_string(path.strip_prefix(&self.root).unwrap_or(path))
    }

    pub fn ignore_rules(&self) -> &IgnoreRules {
        self.ignore_rules.get_or_init(|| {
            let config_args = ["config", "-z", "--path", "--get-regexp", r"^core\.(excludesfile|ignorecase)$"];
            let output = String::from_utf8_lossy_owned(self.run_git(&config_args, b"").unwrap_or_default());
            let settings: BTreeMap<_, _> = output.split('\0').filter_map(|entry| entry.split_once('\n')).collect();
            let user_exclude_file = match settings.get("core.excludesfile") {
                Some(file) => Some(self.root.join(file)),
                None => std::env::home_dir().map(|home| sys::get_xdg_config_directory(&home).join("git/ignore")),
            };
            let repository_exclude_file =
                find_common_directory(&self.root).map(|directory| directory.join("info/exclude"));
            let exclude_files = repository_exclude_file.into_iter().chain(user_exclude_file).collect();
            IgnoreRules::new(self.root.clone(), exclude_files, settings.get("core.ignorecase") == Some(&"true"))
        })
    }

    fn get_index(&self) -> Option<&BTreeMap<String, u32>> {
        let read_index = || {
            if !self.is_repository {
                return Some(BTreeMap::new());
            }
            let output = String::from_utf8_lossy_owned(self.run_git(&["ls-files", "--stage", "-z"], b"")?);
            let parse_entry = |entry: &str| {
                let (fields, path) = entry.split_once('\t')?;
                Some((path.to_owned(), u32::from_str_radix(fields.split(' ').next()?, 8).ok()?))
            };
            Some(output.split('\0').filter_map(parse_entry).collect())
        };
        self.index.get_or_init(read_index).as_ref()
    }

    /// Returns whether the index has `path` or a file below it, or `None` if git cannot read the index.
    pub fn is_tracked(&self, path: &Path) -> Option<bool> {
        let index = self.get_index()?;
        let path = self.to_index_path(path);
        let prefix = format!("{path}/");
        let first_below = index.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded)).next();
        Some(index.contains_key(&path) || first_below.is_some_and(|(entry, _)| entry.starts_with(&prefix)))
    }

    /// Returns the rule that keeps `path` out of `git add`. A tracked path has none.
    pub fn find_ignore_rule(&self, path: &Path) -> Option<IgnoreRule> {
        let is_directory = path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
        self.ignore_rules().find_rule(path, is_directory).filter(|_| self.is_tracked(path) != Some(true))
    }

    fn get_mode(&self, path: &Path) -> Option<u32> {
        self.get_index()?.get(&self.to_index_path(path)).copied()
    }

    pub fn is_executable(&self, path: &Path) -> bool {
        self.get_mode(path) == Some(EXECUTABLE_MODE)
    }

    /// Fails if `empty_directory` is a submodule.
    pub fn require_checked_out(&self, empty_directory: &Path) -> Result<()> {
        if self.get_mode(empty_directory) != Some(SUBMODULE_MODE) {
            return Ok(());
        }
        let path = self.to_index_path(empty_directory);
        Err(GitError::SubmoduleNotCheckedOut { path: path.to_string() }.into())
    }

    /// Returns the tracked files whose content differs from the index, or `None` if git fails.
    pub fn list_modified_files(&self) -> Option<BTreeSet<PathBuf>> {
        let output = String::from_utf8_lossy_owned(self.run_git(&["ls-files", "--modified", "-z"], b"")?);
        Some(output.split_terminator('\0').map(|path| self.root.join(path)).collect())
    }

    /// Returns the value of each of the `attributes` that is specified for each of the `paths`.
    pub fn read_attributes(
        &self,
        attributes: &[&str],
        paths: &[PathBuf],
    ) -> BTreeMap<PathBuf, BTreeMap<String, String>> {
        let args = [&["check-attr", "--stdin", "-z"], attributes].concat();
        let output = self.run_git_on_paths(&args, paths).unwrap_or_default();
        let fields: Vec<_> = output.split('\0').collect();
        let mut by_path = BTreeMap::<_, BTreeMap<_, _>>::new();
        for [path, attribute, value] in fields.as_chunks::<3>().0.iter().filter(|[.., value]| *value != "unspecified") {
            let values = by_path.entry(self.root.join(path.trim_prefix("./"))).or_default();
            values.insert((*attribute).to_owned(), (*value).to_owned());
        }
        by_path
    }

    /// Stages `paths` with or without the executable bit. Returns `false` if git fails.
    pub fn stage_files(&self, paths: &[PathBuf], executable: bool) -> bool {
        let chmod = if executable { "--chmod=+x" } else { "--chmod=-x" };
        // The index may have a symlink where a copy now is.
        self.run_git_on_paths(&["update-index", "--add", "--replace", chmod, "-z", "--stdin"], paths).is_some()
    }
}
