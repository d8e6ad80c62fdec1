//! Discovers the skills in an opened source, reads its packages and computes their locked sources.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::limits::{MAX_PATH_DEPTH, MAX_SOURCE_BYTES, MAX_SOURCE_ENTRIES};
use waggle_types::package::{InstallRoot, Kind, Name, Server, Skill, Tree, limits, skill};
use waggle_types::project::{DependencyId, LockedSource};

use super::error::SourceError;
use super::file_list::{FileListOptions, PackageFileList};
use super::filter::{FileFilter, LockedLayout};
use super::git_location::parse_subdirectory;
use super::source_fs::{self, NodeKind, ResolvedPath, SourceFs, is_within, join_path, split_path};
use super::spec::is_markdown;
use crate::frontend::Frontend;
use crate::git::IgnoreRule;
use crate::privacy::{self, FileClassifier};

/// A repository, archive or local directory that is open for reading.
pub struct SourceCheckout<'a> {
    pub(super) source_fs: Box<dyn SourceFs + Send + 'a>,
    pub(super) locator: SourceLocator,
    /// The directory or file that the user specified, relative to the source root.
    pub(super) start_path: String,
    /// The default name of a package at the source root that declares no name.
    pub(super) root_name: String,
    /// The source's display name in messages.
    pub label: String,
    pub(super) read_mode: ReadMode,
    pub(super) frontend: &'a dyn Frontend,
    /// The paths of the submodules that could not be searched, each reported once.
    pub(super) reported_submodules: Mutex<BTreeSet<String>>,
    /// A cache of parsed marketplace entries, keyed by the marketplace's directory.
    pub(super) marketplaces: Mutex<BTreeMap<String, Arc<[MarketplacePlugin]>>>,
}

/// The reason that a local source is read, which determines the files that are excluded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReadMode {
    /// Packages are copied, without private files.
    Install,
    /// Packages are read as agents load them, without run-time files.
    Inspect,
    /// Packages are read as for `Inspect`, but unreachable content is an error.
    Audit,
}

/// The location of a checkout's root, from which the locked source of each package is derived.
pub(super) enum SourceLocator {
    /// A local directory. Stored paths are relative to `manifest_directory`, and skills in `skills_directory` are used
    /// in place.
    Directory {
        root: PathBuf,
        manifest_directory: PathBuf,
        skills_directory: PathBuf,
        destination_repository: Option<PathBuf>,
        /// The dependency that is installed in `root`, and its version.
        dependency: Option<(DependencyId, String)>,
    },
    /// A git commit or an archive, identified by the locked source of its root.
    Remote(LockedSource),
}

/// A skill directory or Markdown file that was discovered in a source. `skill` is an `Err` if it is invalid.
pub struct DiscoveredSkill {
    /// The skill's path relative to the source root.
    pub path: String,
    /// Whether the skill is a single Markdown file rather than a directory.
    pub is_single_file: bool,
    pub skill: Result<(Name, Skill)>,
}

/// A package as fetched from its source, before normalization and patches.
#[derive(Debug, Clone)]
pub struct SourcePackage {
    pub locked_source: LockedSource,
    pub tree: Tree,
    /// The name that the package declares, which may differ from its installed name.
    pub name: Name,
    /// The commit date, for a git source.
    pub commit_date: Option<jiff::civil::Date>,
    /// The JSON fields that a plugin's marketplace entry adds to the plugin.
    pub definition: Option<String>,
    pub warnings: Vec<String>,
    /// The URLs of the submodules that supplied files.
    pub submodules: BTreeSet<String>,
    pub outside_links: Vec<OutsideLink>,
    /// The rule by which git ignores the whole source directory, if there is one.
    pub directory_rule: Option<IgnoreRule>,
}

impl SourcePackage {
    pub fn new(locked_source: LockedSource, name: Name, tree: Tree) -> Self {
        Self {
            locked_source,
            tree,
            name,
            commit_date: None,
            definition: None,
            warnings: Vec::new(),
            submodules: BTreeSet::new(),
            outside_links: Vec::new(),
            directory_rule: None,
        }
    }

    /// Creates the package for an MCP server that is defined inline rather than in a catalog.
    pub fn from_server(name: &Name, server: &Server) -> Result<Self> {
        Ok(Self::new(
            LockedSource::Server { server: server.clone(), catalog_entry: None },
            name.clone(),
            server.to_tree()?,
        ))
    }
}

/// Identifies a package to read from a checkout.
#[derive(Debug, Clone, Copy)]
pub struct PackageQuery<'p> {
    pub kind: Kind,
    pub path: &'p str,
    /// The package name, which distinguishes plugins that a marketplace defines with the same source directory.
    pub name: Option<&'p Name>,
    /// Whether the catalog already has the package's marketplace entry, so that the source is not searched for it.
    pub is_from_catalog: bool,
    /// The locked file set, if a locked package is being restored.
    pub layout: Option<&'p LockedLayout>,
}

impl SourceCheckout<'_> {
    #[must_use]
    pub fn for_inspection(self) -> Self {
        Self { read_mode: ReadMode::Inspect, ..self }
    }

    #[must_use]
    pub fn for_audit(self) -> Self {
        Self { read_mode: ReadMode::Audit, ..self }
    }

    /// Returns whether the directory or submodule at `path` can be searched, and warns if it cannot.
    pub(super) fn can_enter(&self, path: &str, node_kind: NodeKind) -> bool {
        node_kind == NodeKind::Directory
            || self.source_fs.list_directory(path).map_err(|error| self.report_submodule(path, &error)).is_ok()
    }

    fn report_submodule(&self, path: &str, error: &waggle_types::Error) {
        if parallel::lock_mutex(&self.reported_submodules).insert(path.to_owned()) {
            self.frontend.warn(&format!("the search of {} is incomplete: {}", self.label, error.message()));
        }
    }

    /// Returns whether the user specified exactly `path` inside a remote source, rather than a source to search.
    pub fn is_explicit_target(&self, path: &str) -> bool {
        matches!(self.locator, SourceLocator::Remote(_)) && !self.start_path.is_empty() && path == self.start_path
    }

    /// Returns `path` relative to `start_path`, or `.` if they are equal.
    pub fn get_relative_path<'p>(&self, path: &'p str) -> &'p str {
        let relative_path = path.strip_prefix(&self.start_path).map_or(path, |rest| rest.trim_start_matches('/'));
        if relative_path.is_empty() { "." } else { relative_path }
    }

    /// Returns every skill at or below `start_path`, sorted by path. If `prefetch_all` is set, the network request that
    /// fetches their `SKILL.md` files also fetches their other files.
    pub fn discover_skills(&self, prefetch_all: bool) -> Result<Vec<DiscoveredSkill>> {
        let skill_paths = self.find_skill_paths()?;
        self.source_fs.queue_prefetch(&mut skill_paths.iter().map(|(_, file)| file.as_str()));
        if matches!(self.locator, SourceLocator::Remote(LockedSource::Git { .. }))
            && (prefetch_all || skill_paths.len() == 1)
        {
            for (path, _) in &skill_paths {
                // This call only queues a prefetch. An error occurs again, and is reported, when the skill is read.
                drop(self.plan_package(Kind::Skill, path, None));
            }
        }
        let read_entry = |(path, file): &(String, String)| match self.read_skill(path, file) {
            Err(error) if matches!(error.code(), Code::Network | Code::Offline) => Err(error),
            skill => Ok(DiscoveredSkill {
                path: path.clone(),
                is_single_file: path == file,
                skill: skill.map_err(|error| error.with_context(self.format_path(file))),
            }),
        };
        parallel::try_map(&skill_paths, read_entry)
    }

    /// Formats `path`, which is relative to the source root, for display in messages.
    pub fn format_path(&self, path: &str) -> String {
        match self.get_relative_path(path) {
            "." => self.label.clone(),
            relative_path if matches!(self.locator, SourceLocator::Directory { .. }) => {
                format!("{}/{relative_path}", self.label.trim_end_matches('/'))
            }
            relative_path => format!("{} ({relative_path})", self.label),
        }
    }

    /// Returns each skill's directory and the path of its `SKILL.md`. For a single-file skill, both are the file.
    fn find_skill_paths(&self) -> Result<Vec<(String, String)>> {
        let source_fs = &*self.source_fs;
        let start_directory = match source_fs::resolve_path(source_fs, &self.start_path)? {
            ResolvedPath::Inside(_, NodeKind::File) if is_markdown(&self.start_path) => {
                return Ok(vec![(self.start_path.clone(), self.start_path.clone())]);
            }
            ResolvedPath::Inside(directory, NodeKind::Directory) => directory,
            ResolvedPath::Outside => return Err(super::file_list::create_escaping_symlink_error(&self.start_path)),
            _ => {
                return Err(SourceError::MissingDirectory {
                    label: self.label.to_string(),
                    path: self.start_path.to_string(),
                }
                .into());
            }
        };
        let mut skill_paths = Vec::new();
        let mut visited_targets = BTreeSet::new();
        let mut entry_count = 0;
        let mut pending_directories = vec![(start_directory.clone(), 0)];
        while let Some((directory, depth)) = pending_directories.pop() {
            let children = source_fs.list_directory(&directory)?;
            entry_count += children.len();
            if children.is_empty()
                && let Err(error) = source_fs.check_empty_directory(&directory)
            {
                self.report_submodule(&directory, &error);
            }
            limits::check_file_count(&self.label, entry_count, MAX_SOURCE_ENTRIES)?;
            let skill_file = children.keys().find(|name| skill::is_skill_file(name));
            if let Some(name) = skill_file {
                skill_paths.push((directory.clone(), join_path(&directory, name)));
            }
            for (name, node_kind) in
                children.iter().filter(|(name, _)| depth < MAX_PATH_DEPTH && !privacy::is_dependency_directory(name))
            {
                let path = join_path(&directory, name);
                if matches!(node_kind, NodeKind::Directory | NodeKind::Submodule) && self.can_enter(&path, *node_kind) {
                    pending_directories.push((path, depth + 1));
                } else if *node_kind == NodeKind::Symlink
                    && skill_file.is_none()
                    && !start_directory.is_empty()
                    && let ResolvedPath::Inside(target, NodeKind::Directory) =
                        source_fs::resolve_path(source_fs, &path)?
                    && !is_within(&target, &start_directory)
                    && !is_within(&start_directory, &target)
                    && visited_targets.insert(target.clone())
                {
                    pending_directories.push((target, depth + 1));
                }
            }
        }
        skill_paths.sort();
        skill_paths.dedup();
        Ok(skill_paths)
    }

    fn read_skill(&self, path: &str, file: &str) -> Result<(Name, Skill)> {
        let ResolvedPath::Inside(source_path, NodeKind::File) = source_fs::resolve_path(&*self.source_fs, file)? else {
            return Err(SourceError::PathOutsideSource.into());
        };
        let content = self.source_fs.read_file(&source_path)?;
        let skill = if path == file {
            Skill::from_tree(&skill::from_single_file(content.bytes().to_vec(), self.get_default_name(path))?)?
        } else {
            Skill::parse(content.bytes())?
        };
        Ok((skill.resolve_name(self.get_default_name(path))?, skill))
    }

    /// Returns the default name of the package at `path`: its last component without `.md`, or `root_name` at the root.
    pub fn get_default_name<'p>(&'p self, path: &'p str) -> &'p str {
        match split_path(path).1 {
            "" => &self.root_name,
            file if is_markdown(file) => &file[..file.len() - ".md".len()],
            directory => directory,
        }
    }

    /// Lists the files of the package at `path`, if there is one, and queues them to be fetched in one batch.
    pub fn plan_package(
        &self,
        kind: Kind,
        path: &str,
        layout: Option<&LockedLayout>,
    ) -> Result<Option<PackageFileList>> {
        let file_list = self.list_package_files(kind, path, layout)?;
        self.source_fs
            .queue_prefetch(&mut file_list.iter().flat_map(|file_list| file_list.files.values()).map(String::as_str));
        Ok(file_list)
    }

    /// Lists the files of the package at `path`, if there is one, without queuing a prefetch.
    pub(super) fn list_package_files(
        &self,
        kind: Kind,
        path: &str,
        layout: Option<&LockedLayout>,
    ) -> Result<Option<PackageFileList>> {
        let (filter, is_strict) = match &self.locator {
            // A dependency that is a symlink to a working directory has private files, like any local directory.
            SourceLocator::Directory { root, dependency: Some(_), .. }
                if root.iter().any(|name| name == "node_modules" || name == "site-packages") =>
            {
                (FileFilter::Dependency, true)
            }
            SourceLocator::Directory { root, skills_directory, destination_repository, .. } => {
                let directory = sys::resolve_symlinks(&root.join(path))?;
                let classifier = FileClassifier::for_package(&directory);
                let is_in_place = root.join(path).parent() == Some(skills_directory);
                let filter = if is_in_place || self.read_mode != ReadMode::Install {
                    FileFilter::Loaded { root, classifier }
                } else {
                    FileFilter::Copied { root, classifier, destination_repository: destination_repository.as_deref() }
                };
                (filter, is_in_place || self.read_mode == ReadMode::Audit)
            }
            SourceLocator::Remote(LockedSource::Archive { location, .. })
                if !location.contains("://") && self.read_mode == ReadMode::Install =>
            {
                (FileFilter::LocalArchive, true)
            }
            SourceLocator::Remote(_) => (FileFilter::Published, true),
        };
        PackageFileList::list_files(&*self.source_fs, kind, path, &FileListOptions { filter, is_strict, layout })
            .map_err(|error| error.with_context(self.format_path(path)))
    }

    /// Returns the files at `path`, even if they are not a valid package, and the warnings from reading them.
    /// `locked_paths` are never excluded.
    pub fn read_files(&self, kind: Kind, path: &str, locked_paths: &BTreeSet<String>) -> Result<(Tree, Vec<String>)> {
        let create_not_found_error = || SourceError::NoPackage { location: self.format_path(path), kind };
        let layout = LockedLayout { files: locked_paths.clone(), has_submodules: true };
        let mut file_list = self.plan_package(kind, path, Some(&layout))?.ok_or_else(create_not_found_error)?;
        let tree = file_list.read_tree(&*self.source_fs).map_err(|error| error.with_context(self.format_path(path)))?;
        Ok((tree, file_list.warnings))
    }

    pub fn read_start_files(&self, kind: Kind, locked_paths: &BTreeSet<String>) -> Result<(Tree, Vec<String>)> {
        self.read_files(kind, &self.start_path, locked_paths)
    }

    /// Reads the skill at `start_path`.
    pub fn read_start_skill(&self) -> Result<SourcePackage> {
        let result = self
            .read_packages(&[PackageQuery {
                kind: Kind::Skill,
                path: &self.start_path,
                name: None,
                is_from_catalog: false,
                layout: None,
            }])
            .pop();
        result
            .transpose()?
            .flatten()
            .ok_or_else(|| SourceError::NoPackage { location: self.label.clone(), kind: Kind::Skill }.into())
    }

    /// Reads the packages in `planned` in parallel. The result is `Ok(None)` for a package that does not exist.
    pub fn read_planned_packages(
        &self,
        planned: Vec<(PackageQuery<'_>, Result<Option<PackageFileList>>)>,
    ) -> Vec<Result<Option<SourcePackage>>> {
        // If the known file sizes already exceed `MAX_SOURCE_BYTES`, every package fails before any file is read.
        let known_bytes: u64 =
            planned.iter().filter_map(|(_, file_list)| Some(file_list.as_ref().ok()?.as_ref()?.known_bytes)).sum();
        let total_bytes = AtomicU64::new(if known_bytes > MAX_SOURCE_BYTES { known_bytes } else { 0 });
        let read_entry = |(query, file_list): (PackageQuery<'_>, Result<Option<PackageFileList>>)| {
            limits::check_size(
                format_args!("the content selected from {}", self.label),
                total_bytes.load(Ordering::Relaxed),
                MAX_SOURCE_BYTES,
            )?;
            let package = file_list?
                .map(|file_list| {
                    self.read_package(query, file_list)
                        .map_err(|error| error.with_context(self.format_path(query.path)))
                })
                .transpose()?;
            total_bytes.fetch_add(package.as_ref().map_or(0, |package| package.tree.size()), Ordering::Relaxed);
            Ok(package)
        };
        parallel::map(planned, read_entry)
    }

    pub fn read_packages(&self, queries: &[PackageQuery<'_>]) -> Vec<Result<Option<SourcePackage>>> {
        self.read_planned_packages(parallel::map(queries, |query| {
            (*query, self.plan_package(query.kind, query.path, query.layout))
        }))
    }

    fn read_package(&self, query: PackageQuery<'_>, mut file_list: PackageFileList) -> Result<SourcePackage> {
        let tree = file_list.read_tree(&*self.source_fs)?;
        let (name, definition) = self.identify_package(query, &tree)?;
        // A definition from a marketplace in an ancestor directory must be found again on restore, so the locked source
        // records the root.
        let locked_source = self.get_locked_source(
            query.path,
            file_list.has_external_files || (definition.is_some() && !query.path.is_empty()),
        )?;
        let is_new_skill = query.kind.install_root() == Some(InstallRoot::SharedSkills) && query.layout.is_none();
        let outside_links = if is_new_skill { self.resolve_outside_links(query.path, &tree) } else { Vec::new() };
        let PackageFileList { warnings, submodules, directory_rule, .. } = file_list;
        let commit_date = self.source_fs.get_commit_date();
        Ok(SourcePackage {
            locked_source,
            tree,
            name,
            commit_date,
            definition,
            warnings,
            submodules,
            outside_links,
            directory_rule,
        })
    }

    /// Returns the locked source of the package at `path`. A path source records its root only if `needs_root` is set.
    fn get_locked_source(&self, path: &str, needs_root: bool) -> Result<LockedSource> {
        match &self.locator {
            SourceLocator::Directory { dependency: Some((dependency, version)), .. } => Ok(LockedSource::Dependency {
                dependency: dependency.clone(),
                path: parse_subdirectory(path)?,
                version: version.clone(),
            }),
            SourceLocator::Directory { root, manifest_directory, .. } => {
                let to_stored_path = |path: &std::path::Path| {
                    sys::to_slash_string(&sys::get_relative_path(&sys::normalize_path(path), manifest_directory))
                };
                Ok(LockedSource::Path {
                    path: to_stored_path(&root.join(path)),
                    root: needs_root.then(|| to_stored_path(root)),
                })
            }
            SourceLocator::Remote(locked_source) => {
                let mut locked_source = locked_source.clone();
                if let LockedSource::Git { path: directory, .. } | LockedSource::Archive { path: directory, .. } =
                    &mut locked_source
                {
                    *directory = parse_subdirectory(path)?;
                }
                Ok(locked_source)
            }
        }
    }
}

/// A link in a skill's text to a file outside the skill's directory.
#[derive(Debug, Clone)]
pub struct OutsideLink {
    /// The link target, relative to the skill's directory.
    pub target: String,
    /// The directory of the skill that contains the target, relative to the linking skill's directory.
    pub skill_directory: Option<String>,
}

/// A plugin as a marketplace in the source lists it.
pub(super) struct MarketplacePlugin {
    pub name: Name,
    pub description: String,
    /// The plugin's directory relative to the source root, or the reason that it is not in this source.
    pub directory: Result<String, &'static str>,
    pub definition: Option<String>,
}
