//! Walks a project for the packages and files that agents load.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Error, LogError, Result};
use waggle_types::package::InstallRoot;
use waggle_types::package::{Kind, skill};
use waggle_types::project::MANIFEST_FILE;

use super::error::AgentFileError;
use super::locations::{EntryName, FileRole, get_extension, is_script};
use super::references::{References, find_references};
use crate::config::{Scope, find_git_root};
use crate::git::WorkingTree;
use crate::{agents, privacy};

const MAX_ENTRIES: usize = 2_000_000;

#[derive(Debug, Clone)]
pub struct AgentFile {
    /// The path at which the agent finds the file. It may be a symlink.
    pub path: PathBuf,
    /// The path with symlinks resolved.
    pub real_path: PathBuf,
    pub role: FileRole,
}

impl AgentFile {
    /// Returns the config or instruction file at `path`, which has no symlinks.
    pub fn from_path(path: &Path) -> Option<Self> {
        let role = EntryName::new(path).get_role(false);
        (role != FileRole::Other && path.is_file()).then(|| Self {
            path: path.to_owned(),
            real_path: path.to_owned(),
            role,
        })
    }
}

#[derive(Default)]
pub struct Discovery {
    /// The directories of skills and plugins, without symlinks.
    pub packages: BTreeMap<PathBuf, Kind>,
    /// The files that are in no package.
    pub files: Vec<AgentFile>,
    /// Scripts and Markdown files that do not exist, and that an agent would load if they did.
    pub absent_files: BTreeSet<PathBuf>,
    /// Agents' directories, without symlinks.
    pub directories: BTreeSet<PathBuf>,
    /// The directories below the root that have a manifest.
    pub nested_projects: BTreeSet<PathBuf>,
    pub errors: Vec<(PathBuf, Error)>,
}

/// The kind of directory that the walker is visiting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Region {
    Project,
    /// A hidden directory that git ignores. Only its direct children can belong to an agent.
    IgnoredHidden,
    /// An agent's directory, or a subdirectory that the agent is not known to load.
    Agent,
    /// A directory of components, such as commands or hooks, which agents load even if git ignores them.
    Components {
        has_prompts: bool,
    },
    Packages,
}

struct Directory {
    /// The path through which the agent accesses the directory. It may contain symlinks.
    path: PathBuf,
    region: Region,
    /// The directory in which the agent starts, to which its configs' paths are relative.
    project: Arc<Path>,
    working_tree: Arc<WorkingTree>,
}

struct Walker {
    /// The directory that must contain the target of every symlink that git tracks.
    boundary: PathBuf,
    discovery: Discovery,
    pending_directories: Vec<Directory>,
    visited_directories: BTreeSet<(PathBuf, Region)>,
    visited_files: BTreeSet<(PathBuf, FileRole)>,
    references: Vec<(AgentFile, Arc<Path>)>,
    entry_count: usize,
}

/// Finds the packages and files that agents load at any depth below `root`, and in the additional `skill_directories`.
/// All of these paths must have their symlinks resolved.
pub fn discover_in_project(root: &Path, skill_directories: impl IntoIterator<Item = PathBuf>) -> Discovery {
    let mut walker = Walker::new(find_git_root(root).unwrap_or(root));
    walker.push_directory(root, Region::Project, root);
    for directory in skill_directories {
        walker.push_directory(&directory, Region::Packages, root);
    }
    walker.finish(root)
}

/// Finds what agents load from the home directory. Their sessions, caches and credentials there are not read.
pub fn discover_for_user(scope: &Scope, skill_directories: impl IntoIterator<Item = PathBuf>) -> Discovery {
    let mut walker = Walker::new(scope.root.ancestors().last().unwrap_or(&scope.root));
    let agent_skill_directories: BTreeSet<_> =
        agents::list_agents().iter().filter_map(|agent| agent.get_skills_directory(scope)).collect();
    let config_paths: BTreeSet<_> =
        agents::list_agents().iter().filter_map(|agent| agent.get_config_path(scope)).collect();
    let agent_directories = agent_skill_directories
        .iter()
        .chain(&config_paths)
        .filter_map(|path| path.parent())
        .chain([&*scope.manifest_directory]);
    for agent_directory in
        agent_directories.filter(|agent_directory| *agent_directory != scope.root).collect::<BTreeSet<_>>()
    {
        for path in std::fs::read_dir(agent_directory).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let name = EntryName::new(&path);
            // An agent's own `plugins` directory is a cache of whole marketplaces.
            if path.is_dir() && name.is_component_directory() && !name.is_package_directory() {
                walker.push_directory(
                    &path,
                    Region::Components { has_prompts: name.is_prompt_directory() },
                    agent_directory,
                );
            } else if path.is_file()
                && name.get_role(false) != FileRole::Other
                && agent_directory != scope.manifest_directory
            {
                walker.add_file(&path, name.get_role(false), &agent_directory.into());
            }
        }
    }
    for config_path in config_paths.iter().filter(|it| it.is_file()) {
        walker.add_file(config_path, FileRole::Config, &scope.root.as_path().into());
    }
    for directory in agent_skill_directories.into_iter().chain(skill_directories).chain(scope.list_install_roots()) {
        walker.push_directory(&directory, Region::Packages, &scope.root);
    }
    walker.finish(&scope.root)
}

impl Walker {
    fn new(boundary: &Path) -> Self {
        Self {
            boundary: boundary.to_owned(),
            discovery: Discovery::default(),
            pending_directories: Vec::new(),
            visited_directories: BTreeSet::new(),
            visited_files: BTreeSet::new(),
            references: Vec::new(),
            entry_count: 0,
        }
    }

    fn push_directory(&mut self, path: &Path, region: Region, project: &Path) {
        if path.is_dir() {
            let working_tree = WorkingTree::get_cached(path);
            self.pending_directories.push(Directory {
                path: path.to_owned(),
                region,
                project: project.into(),
                working_tree,
            });
        }
    }

    fn finish(mut self, root: &Path) -> Discovery {
        while !(self.pending_directories.is_empty() && self.references.is_empty()) && self.entry_count <= MAX_ENTRIES {
            self.visit_pending(root);
            let find =
                |(file, project): (AgentFile, Arc<Path>)| (find_references(&file.path, file.role, &project), project);
            for (references, project) in parallel::map(std::mem::take(&mut self.references), find) {
                self.add_references(references, &project, root);
            }
        }
        let files = &mut self.discovery.files;
        // A Markdown file that is also imported is scanned once.
        files.retain(|file| {
            let is_imported = || self.visited_files.contains(&(file.real_path.clone(), FileRole::Instruction));
            !(file.role == FileRole::Other && get_extension(&file.path) == "md" && is_imported())
        });
        for file in files.iter_mut().filter(|it| it.real_path.starts_with(root)) {
            if EntryName::new(&file.real_path).is_agent_file() {
                file.path.clone_from(&file.real_path);
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        self.discovery
    }

    fn visit_pending(&mut self, root: &Path) {
        while let Some(directory) = self.pending_directories.pop() {
            let path = directory.path.clone();
            if let Err(error) = self.visit_directory(directory, root) {
                self.discovery.errors.push((path, error));
            }
            if self.entry_count > MAX_ENTRIES {
                self.discovery
                    .errors
                    .push((root.to_owned(), AgentFileError::TooManyFiles { limit: MAX_ENTRIES }.into()));
                break;
            }
        }
    }

    fn add_references(&mut self, references: References, project: &Arc<Path>, root: &Path) {
        for (path, role) in references.files {
            if !path.is_file() {
                let is_loadable = is_script(&path) || get_extension(&path) == "md";
                if is_loadable {
                    self.discovery.absent_files.insert(path);
                }
                continue;
            }
            let real_path = sys::resolve_symlinks(&path).unwrap_or_default();
            let is_in_package = real_path.ancestors().any(|parent| self.discovery.packages.contains_key(parent));
            let is_known = [FileRole::Config, FileRole::StructuredPrompt, role]
                .into_iter()
                .chain((role == FileRole::Attachment).then_some(FileRole::Other))
                .any(|role| self.visited_files.contains(&(real_path.clone(), role)));
            if real_path.starts_with(&self.boundary)
                && !is_in_package
                && !is_known
                && !is_runtime_file(&real_path, root)
            {
                self.add_file(&path, role, project);
            }
        }
        for plugin in references
            .plugin_directories
            .iter()
            .filter_map(|directory| sys::resolve_symlinks(directory).ok_or_log("cannot resolve a plugin directory"))
        {
            let children = std::fs::read_dir(&plugin).into_iter().flatten().flatten().map(|entry| entry.path());
            for path in children {
                let name = EntryName::new(&path);
                if name.is_component_directory()
                    && sys::resolve_symlinks(&path).is_ok_and(|it| it.starts_with(&self.boundary))
                {
                    let components = Region::Components { has_prompts: name.is_prompt_directory() };
                    self.push_directory(
                        &path,
                        if name.is_package_directory() { Region::Packages } else { components },
                        &plugin,
                    );
                }
            }
        }
    }

    fn visit_directory(&mut self, mut directory: Directory, root: &Path) -> Result<()> {
        let is_agent_directory = !matches!(directory.region, Region::Project | Region::IgnoredHidden);
        let real_path = if directory.region == Region::Project {
            directory.path.clone()
        } else {
            sys::resolve_symlinks(&directory.path)?
        };
        if directory.region != Region::Project
            && !self.visited_directories.insert((real_path.clone(), directory.region))
        {
            return Ok(());
        }
        let entries = fs_err::read_dir(&directory.path)?.collect::<Result<Vec<_>, _>>()?;
        self.entry_count += entries.len();
        if is_agent_directory && entries.is_empty() {
            directory.working_tree.require_checked_out(&real_path)?;
        }
        if entries.iter().any(|entry| entry.file_name() == ".git") {
            directory.working_tree = WorkingTree::get_cached(&real_path);
        }
        if is_agent_directory {
            self.discovery.directories.insert(real_path.clone());
        }
        for entry in entries.iter().filter(|entry| entry.file_name() != ".git") {
            if directory.region == Region::Project && entry.file_name() == MANIFEST_FILE && directory.path != root {
                self.discovery.nested_projects.insert(directory.path.clone());
            }
            let path = entry.path();
            if let Err(error) =
                self.visit_entry(&directory, &path, &real_path.join(entry.file_name()), entry.file_type()?)
            {
                self.discovery.errors.push((path, error));
            }
        }
        Ok(())
    }

    /// `git_path` is `path` with the symlinks in its parent directories resolved.
    fn visit_entry(&mut self, parent: &Directory, path: &Path, git_path: &Path, kind: std::fs::FileType) -> Result<()> {
        let name = EntryName::new(path);
        let is_directory = kind.is_dir() || (kind.is_symlink() && path.is_dir());
        let working_tree = &parent.working_tree;
        let is_untracked = || working_tree.is_tracked(git_path) == Some(false);
        let is_ignored =
            || working_tree.ignore_rules().match_entry(git_path, kind.is_dir()).is_some() && is_untracked();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_generated = || privacy::is_regenerable(&file_name) && is_untracked();
        let is_outside_agent = matches!(parent.region, Region::Project | Region::IgnoredHidden);

        let region = match parent.region {
            _ if !is_directory && is_outside_agent && !name.is_agent_file() => return Ok(()),
            _ if !is_directory => parent.region,
            Region::Packages if find_package_kind(path).is_some() => Region::Packages,
            _ if is_generated() => return Ok(()),
            Region::Packages | Region::Components { .. } => parent.region,
            _ if is_outside_agent && !name.is_agent_directory() => match parent.region {
                Region::IgnoredHidden => return Ok(()),
                _ if !kind.is_symlink() && !is_ignored() => Region::Project,
                _ if name.is_hidden() => Region::IgnoredHidden,
                _ => return Ok(()),
            },
            _ if name.is_package_directory() => Region::Packages,
            _ if name.is_component_directory() => Region::Components { has_prompts: name.is_prompt_directory() },
            _ if is_outside_agent => Region::Agent,
            // Agents keep logs and whole worktrees in their directories.
            _ if is_ignored() || (path.join(".git").exists() && is_untracked()) => return Ok(()),
            _ => Region::Agent,
        };
        let real_path = if kind.is_symlink() { sys::resolve_symlinks(path)? } else { git_path.to_owned() };
        if kind.is_symlink() && !real_path.starts_with(&self.boundary) && !is_untracked() {
            return match region {
                Region::IgnoredHidden if is_directory && !path.join("skills").exists() => Ok(()),
                _ => Err(AgentFileError::EscapingSymlink.into()),
            };
        }

        if !is_directory {
            let role = name.get_role(parent.region == Region::Components { has_prompts: true });
            let is_private = || privacy::is_credential_store(&file_name, false) && is_untracked();
            let is_skipped = role == FileRole::Other
                && (is_generated() || is_private() || (parent.region == Region::Agent && is_ignored()));
            if !is_skipped && path.exists() {
                self.add_file(path, role, &parent.project);
            }
        } else if let Some(kind) = find_package_kind(path).filter(|_| parent.region == Region::Packages) {
            // A skill's hooks and load-time commands can run files of the project.
            let format = kind.directory_format().filter(|_| !kind.has_components());
            let path = real_path.join(format.map_or(skill::SKILL_FILE, |format| format.main_file));
            if self.discovery.packages.insert(real_path, kind).is_none() {
                let file = AgentFile { real_path: path.clone(), path, role: FileRole::Instruction };
                self.references.push((file, parent.project.clone()));
            }
        } else {
            let is_project = region == Region::Project && !name.is_hidden();
            let project = if is_project { path.into() } else { parent.project.clone() };
            self.pending_directories.push(Directory {
                path: path.to_owned(),
                region,
                project,
                working_tree: working_tree.clone(),
            });
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, role: FileRole, project: &Arc<Path>) {
        let real_path = sys::resolve_symlinks(path).unwrap_or_else(|_| path.to_owned());
        if self.visited_files.insert((real_path.clone(), role)) {
            let file = AgentFile { path: path.to_owned(), real_path, role };
            self.references.push((file.clone(), project.clone()));
            self.discovery.files.push(file);
        }
    }
}

fn is_runtime_file(path: &Path, root: &Path) -> bool {
    privacy::FileClassifier::new(root, Some(MANIFEST_FILE)).classify_runtime(path, false).is_some()
}

/// Returns the kind of the package in `directory`. If it matches several, the kind whose install root has the name of
/// its parent is preferred.
fn find_package_kind(directory: &Path) -> Option<Kind> {
    let is_named_by_parent = |kind: Kind| matches!(kind.install_root(), Some(InstallRoot::Managed(name)) if directory.parent().is_some_and(|it| it.ends_with(name)));
    let mut kinds = Kind::ALL;
    kinds.sort_by_key(|kind| !is_named_by_parent(*kind));
    kinds.into_iter().find(|kind| crate::kinds::get_handler(*kind).is_package_directory(directory))
}
