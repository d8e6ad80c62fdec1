//! Evaluates ignore rules as gitignore(5) specifies, and reports which rule matched.
//!
//! `git check-ignore` stops at the first ignored directory, so it cannot classify the files inside one.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::LogError;
use waggle_types::text;

pub const IGNORE_FILE: &str = ".gitignore";

/// One line of an ignore file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct IgnoreRule {
    pattern: String,
    /// The path of the ignore file, relative to the repository root if it is inside the repository.
    file: String,
}

impl fmt::Display for IgnoreRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` in {}", self.pattern, self.file)
    }
}

/// One parsed ignore file.
struct RuleFile {
    path: PathBuf,
    lines: Vec<String>,
    matcher: Gitignore,
}

impl RuleFile {
    /// Patterns in `lines` are relative to `directory`.
    fn compile(path: PathBuf, directory: &Path, lines: Vec<String>, ignore_case: bool) -> Self {
        let mut builder = GitignoreBuilder::new(directory);
        let _ = builder.case_insensitive(ignore_case);
        for line in &lines {
            // git has no `{a,b}` alternation, and skips a malformed pattern.
            builder
                .add_line(None, &escape_braces(line))
                .ok_or_log(format_args!("invalid pattern in {}", path.display()));
        }
        let matcher = builder.build().ok_or_log(format_args!("cannot compile the patterns in {}", path.display()));
        Self { path, lines, matcher: matcher.unwrap_or_else(Gitignore::empty) }
    }

    fn read(path: PathBuf, directory: &Path, ignore_case: bool) -> Option<Arc<Self>> {
        let bytes = sys::read_optional(&path).ok_or_log(format_args!("cannot read {}", path.display()))??;
        let lines = text::decode(&bytes).lines().map(str::to_owned).collect();
        Some(Arc::new(Self::compile(path, directory, lines, ignore_case)))
    }

    /// Returns this file without the patterns that ignore `file`.
    fn remove_rules_matching(mut self: Arc<Self>, file: &Path, ignore_case: bool) -> Arc<Self> {
        while let Match::Ignore(glob) = self.matcher.matched(file, false) {
            let is_other = |line: &&String| escape_braces(line).trim_end() != glob.original().trim_end();
            let lines: Vec<_> = self.lines.iter().filter(is_other).cloned().collect();
            if lines.len() == self.lines.len() {
                break;
            }
            self = Arc::new(Self::compile(self.path.clone(), self.matcher.path(), lines, ignore_case));
        }
        self
    }
}

fn escape_braces(pattern: &str) -> String {
    pattern.replace("\\{", "{").replace("\\}", "}").replace('{', "\\{").replace('}', "\\}")
}

/// The ignore rules below one root directory. Each `.gitignore` is read once, when a path first needs it.
pub struct IgnoreRules {
    root: PathBuf,
    ignore_case: bool,
    /// `info/exclude` and `core.excludesFile`, in order of precedence.
    exclude_files: Vec<Arc<RuleFile>>,
    by_directory: Mutex<HashMap<PathBuf, Option<Arc<RuleFile>>>>,
}

impl IgnoreRules {
    pub(super) fn new(root: PathBuf, exclude_files: Vec<PathBuf>, ignore_case: bool) -> Self {
        let exclude_files = exclude_files.into_iter().filter_map(|file| RuleFile::read(file, &root, ignore_case));
        Self { exclude_files: exclude_files.collect(), root, ignore_case, by_directory: Mutex::default() }
    }

    fn get_rule_file(&self, directory: &Path) -> Option<Arc<RuleFile>> {
        let mut by_directory = parallel::lock_mutex(&self.by_directory);
        if let Some(file) = by_directory.get(directory) {
            return file.clone();
        }
        let path = directory.join(IGNORE_FILE);
        // git does not follow a `.gitignore` that is a symlink.
        let file = if path.is_symlink() { None } else { RuleFile::read(path, directory, self.ignore_case) };
        by_directory.insert(directory.to_owned(), file.clone());
        file
    }

    /// Returns the directories from the parent of `path` up to the root.
    fn list_parents<'p>(&'p self, path: &'p Path) -> impl Iterator<Item = &'p Path> {
        path.ancestors().skip(1).take_while(|directory| directory.starts_with(&self.root))
    }

    /// Returns the rule that ignores `path` itself, without regard to its parent directories.
    pub fn match_entry(&self, path: &Path, is_directory: bool) -> Option<IgnoreRule> {
        let nested = self.list_parents(path).filter_map(|directory| self.get_rule_file(directory));
        for file in nested.chain(self.exclude_files.iter().cloned()) {
            match file.matcher.matched(path, is_directory) {
                Match::None => {}
                Match::Whitelist(_) => return None,
                Match::Ignore(glob) => {
                    let is_repository = self.root.parent().is_some();
                    let relative = file.path.strip_prefix(&self.root).ok().filter(|_| is_repository);
                    let file = sys::to_slash_string(relative.unwrap_or(&file.path));
                    return Some(IgnoreRule { pattern: glob.original().to_owned(), file });
                }
            }
        }
        None
    }

    /// Returns the rule that ignores `path` or one of its parent directories.
    pub fn find_rule(&self, path: &Path, is_directory: bool) -> Option<IgnoreRule> {
        self.find_rule_below(&self.root, path, is_directory)
    }

    /// Like [`Self::find_rule`], but skips rules that match `base` or a parent of `base`.
    pub fn find_rule_below(&self, base: &Path, path: &Path, is_directory: bool) -> Option<IgnoreRule> {
        let is_evaluated = |entry: &&Path| entry.starts_with(&self.root) && !base.starts_with(entry);
        let entries: Vec<_> = path.ancestors().take_while(is_evaluated).collect();
        entries.into_iter().rev().find_map(|entry| self.match_entry(entry, is_directory || entry != path))
    }

    /// Returns these rules without the ones that match `file`, such as `*` or `.claude/**`.
    pub fn remove_rules_matching(&self, file: &Path) -> Self {
        let remove = |rules: Arc<RuleFile>| rules.remove_rules_matching(file, self.ignore_case);
        let nested = self.list_parents(file).map(|parent| (parent.to_owned(), self.get_rule_file(parent).map(remove)));
        Self {
            root: self.root.clone(),
            ignore_case: self.ignore_case,
            exclude_files: self.exclude_files.iter().cloned().map(remove).collect(),
            by_directory: Mutex::new(nested.collect()),
        }
    }
}

/// Returns a `.gitignore` pattern that matches exactly `path`, relative to the ignore file.
pub fn escape_pattern(path: &str) -> String {
    let escaped = path.chars().flat_map(|c| "*?[] ".contains(c).then_some('\\').into_iter().chain([c]));
    "/".chars().chain(escaped).collect()
}
