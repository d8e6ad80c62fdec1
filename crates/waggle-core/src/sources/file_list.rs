//! Lists and reads the files of one package in a `SourceFs`. Symlinks are replaced by copies of their targets.

use std::collections::{BTreeMap, BTreeSet};

use waggle_types::error::{Error, Result};
use waggle_types::package::limits::{MAX_FILE_BYTES, MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES};
use waggle_types::package::{Kind, RelPath, Tree, limits, skill};

use super::error::SourceError;
use super::filter::{FileFilter, LockedLayout};
use super::source_fs::{self, NodeKind, ResolvedPath, SourceFs, is_within, join_path, split_path};
use super::spec::is_markdown;
use crate::git::IgnoreRule;
use crate::privacy::{self, ExclusionReason};

/// The maximum number of entries visited per package. Directories count, so that nested empty ones are also bounded.
const MAX_VISITED_ENTRIES: usize = 4 * MAX_PACKAGE_FILES;

/// The options for listing the files of one package.
pub(super) struct FileListOptions<'a> {
    pub filter: FileFilter<'a>,
    /// Whether a symlink that points outside the source, or a submodule that is not checked out, is an error instead
    /// of a warning.
    pub is_strict: bool,
    pub layout: Option<&'a LockedLayout>,
}

/// The files of a package, listed but not yet read.
#[derive(Debug, Default)]
pub struct PackageFileList {
    /// Maps each path in the package to its path in the source.
    pub(super) files: BTreeMap<RelPath, String>,
    /// The file name without its extension, if the skill is a single Markdown file.
    single_file_stem: Option<String>,
    visited_entry_count: usize,
    /// The total size of the files, counting only those whose size is known without reading them.
    pub(super) known_bytes: u64,
    pub warnings: Vec<String>,
    /// Whether a symlink includes a file from outside the package directory.
    pub has_external_files: bool,
    /// The URLs of the submodules that supply files.
    pub submodules: BTreeSet<String>,
    /// The rule by which git ignores the whole source directory, if there is one.
    pub directory_rule: Option<IgnoreRule>,
}

pub(super) fn create_escaping_symlink_error(path: &str) -> Error {
    SourceError::EscapingSymlink { path: path.to_string() }.into()
}

impl FileListOptions<'_> {
    /// Returns the reason to exclude the entry at `source_path`, whose path in the package would be `path`.
    fn find_exclusion(&self, path: &str, source_path: &str, node_kind: NodeKind) -> Option<ExclusionReason> {
        let is_locked = self.layout.is_some_and(|layout| privacy::contains_path(&layout.files, path));
        if is_locked { None } else { self.filter.classify_path(source_path, node_kind == NodeKind::Directory) }
    }

    fn includes_submodules(&self) -> bool {
        self.layout.is_none_or(|layout| layout.has_submodules)
    }
}

impl PackageFileList {
    /// Lists the files of the package at `path`. Returns `None` if there is no package of `kind` at `path`.
    pub(super) fn list_files(
        source_fs: &dyn SourceFs,
        kind: Kind,
        path: &str,
        options: &FileListOptions<'_>,
    ) -> Result<Option<Self>> {
        let Some(format) = kind.directory_format() else { return Ok(None) };
        let mut file_list = Self::default();
        let is_package_directory = |directory: &str| -> Result<bool> {
            Ok(format.is_main_file_optional
                || source_fs.list_directory(directory)?.keys().any(|name| name.eq_ignore_ascii_case(format.main_file)))
        };
        match source_fs::resolve_path(source_fs, path)? {
            ResolvedPath::Inside(file, NodeKind::File) if format.accepts_markdown_file && is_markdown(path) => {
                file_list.single_file_stem = split_path(path).1.rsplit_once('.').map(|(stem, _)| stem.to_owned());
                file_list.add_file(source_fs, format.main_file.parse()?, file)?;
            }
            ResolvedPath::Inside(directory, NodeKind::Directory) if is_package_directory(&directory)? => {
                file_list.walk_directory(source_fs, options, &mut vec![directory.clone()], "")?;
                file_list.has_external_files =
                    file_list.files.values().any(|source_path| !is_within(source_path, &directory));
                file_list.directory_rule = options.filter.find_directory_rule();
            }
            ResolvedPath::Outside => return Err(create_escaping_symlink_error(path)),
            _ => return Ok(None),
        }
        Ok(Some(file_list))
    }

    fn add_file(&mut self, source_fs: &dyn SourceFs, path: RelPath, source_path: String) -> Result<()> {
        let size = source_fs.get_size(&source_path).unwrap_or(0);
        self.known_bytes = self.known_bytes.saturating_add(size);
        limits::check_size(format_args!("`{source_path}`"), size, MAX_FILE_BYTES)?;
        limits::check_size("the package", self.known_bytes, MAX_PACKAGE_BYTES)?;
        self.files.insert(path, source_path);
        Ok(())
    }

    /// Recursively adds the files of the last directory in `directory_stack`, whose path in the package is
    /// `package_prefix`. The stack is used to detect symlink cycles.
    fn walk_directory(
        &mut self,
        source_fs: &dyn SourceFs,
        options: &FileListOptions<'_>,
        directory_stack: &mut Vec<String>,
        package_prefix: &str,
    ) -> Result<()> {
        let directory = directory_stack.last().cloned().unwrap_or_default();
        let children = source_fs.list_directory(&directory)?;
        let submodule_urls = source_fs.list_submodule_urls(&directory);
        self.submodules.extend(submodule_urls);
        if children.is_empty()
            && let Err(error) = source_fs.check_empty_directory(&directory)
        {
            if options.is_strict {
                return Err(error);
            }
            self.warnings.push(error.message());
        }
        for (name, node_kind) in children {
            self.visited_entry_count += 1;
            limits::check_file_count(
                "the package",
                self.files.len().max(self.visited_entry_count * MAX_PACKAGE_FILES / MAX_VISITED_ENTRIES),
                MAX_PACKAGE_FILES,
            )?;
            let source_path = join_path(&directory, &name);
            let path = join_path(package_prefix, &name);
            if let Some(exclusion) = options.find_exclusion(&path, &source_path, node_kind) {
                self.report_exclusion(options, &path, &exclusion);
                continue;
            }
            let path: RelPath = path.parse()?;
            if name.contains('\u{fffd}') {
                return Err(SourceError::NonUtf8Name { path: path.to_string() }.into());
            }
            let target = match node_kind {
                NodeKind::Submodule if !options.includes_submodules() => continue,
                NodeKind::Submodule => ResolvedPath::Inside(source_path, NodeKind::Directory),
                NodeKind::Symlink => source_fs::resolve_path(source_fs, &source_path)?,
                _ => ResolvedPath::Inside(source_path, node_kind),
            };
            if let (NodeKind::Symlink, ResolvedPath::Inside(source_path, node_kind)) = (node_kind, &target) {
                let urls = source_fs.list_submodule_urls(if *node_kind == NodeKind::Directory {
                    source_path
                } else {
                    split_path(source_path).0
                });
                if !urls.is_empty() && !options.includes_submodules() {
                    continue;
                }
                self.submodules.extend(urls);
                if let Some(exclusion) = options.find_exclusion(path.as_str(), source_path, *node_kind) {
                    self.report_exclusion(options, path.as_str(), &exclusion);
                    continue;
                }
            }
            let exclusion_reason = match target {
                ResolvedPath::Inside(source_path, NodeKind::File) => {
                    self.add_file(source_fs, path, source_path)?;
                    continue;
                }
                ResolvedPath::Inside(source_path, NodeKind::Directory)
                    if !directory_stack.iter().any(|ancestor| is_within(ancestor, &source_path)) =>
                {
                    directory_stack.push(source_path);
                    self.walk_directory(source_fs, options, directory_stack, path.as_str())?;
                    directory_stack.pop();
                    continue;
                }
                ResolvedPath::Inside(_, NodeKind::Special) => {
                    return Err(SourceError::SpecialFile { path: path.to_string() }.into());
                }
                ResolvedPath::Outside if options.is_strict => return Err(create_escaping_symlink_error(path.as_str())),
                ResolvedPath::Outside => "it is a symlink that points outside the source directory",
                ResolvedPath::Inside(..) => "it is a symlink to a directory that contains it",
                ResolvedPath::Missing => "it is a symlink to a missing path",
            };
            self.warnings.push(format!("`{path}` is left out: {exclusion_reason}"));
        }
        Ok(())
    }

    /// Adds a warning that `path` is excluded. Regenerable files are reported only if the package is copied and they
    /// are not a cache, because the copy would otherwise silently lack its dependencies.
    fn report_exclusion(&mut self, options: &FileListOptions<'_>, path: &str, exclusion: &ExclusionReason) {
        let is_copied = matches!(options.filter, FileFilter::Copied { .. });
        if *exclusion != ExclusionReason::Regenerable || (is_copied && !privacy::is_cache(path)) {
            self.warnings.push(exclusion.describe(path));
        }
    }

    pub fn read_tree(&mut self, source_fs: &dyn SourceFs) -> Result<Tree> {
        let mut files = BTreeMap::new();
        let mut size = 0;
        for (path, source_path) in &self.files {
            let file = source_fs.read_file(source_path)?;
            size += file.bytes().len() as u64;
            limits::check_size("the package", size, MAX_PACKAGE_BYTES)?;
            if let Some(stem) = &self.single_file_stem {
                return skill::from_single_file(file.bytes().to_vec(), stem);
            }
            if file.bytes().starts_with(b"version https://git-lfs") {
                self.warnings.push(format!("`{path}` is a Git LFS pointer; its content is not fetched"));
            }
            files.insert(path.clone(), file);
        }
        Tree::new(files)
    }
}
