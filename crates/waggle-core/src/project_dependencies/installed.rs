//! Finds the project's installed npm and Python packages, and the skills that they ship.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use waggle_sys as sys;
use waggle_types::error::LogError;
use waggle_types::package::skill::SKILL_FILE;
use waggle_types::project::{DependencyId, PackageManager, normalize_python_name};
use waggle_types::text;

use crate::config::find_git_root;

/// Where packages conventionally have skills, relative to their directory.
const SKILL_PATHS: [&str; 4] = ["skills", ".agents/skills", "dist/skills", SKILL_FILE];
const VIRTUAL_ENVIRONMENT_NAMES: [&str; 3] = [".venv", "venv", "env"];

/// The `node_modules` and `site-packages` directories of a project.
pub struct InstallDirectories {
    node_modules: Vec<PathBuf>,
    /// The `.dist-info` directories of each Python distribution, by its normalized name.
    distributions: BTreeMap<String, Vec<PathBuf>>,
}

pub struct InstalledDependency {
    /// The directory that the paths of its skills are relative to: the npm package, or `site-packages`.
    pub root: PathBuf,
    /// The directory below `root` that has all its skills.
    pub search_path: PathBuf,
    pub version: String,
}

fn list_children(directory: &Path) -> Vec<PathBuf> {
    let entries =
        directory.is_dir().then(|| fs_err::read_dir(directory).ok_or_log("cannot list installed dependencies"));
    let entries = entries.flatten().into_iter().flatten();
    let mut paths: Vec<_> = entries.filter_map(|entry| Some(entry.ok_or_log("cannot read an entry")?.path())).collect();
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths
}

fn read_file(path: &Path) -> Option<Vec<u8>> {
    sys::read_optional(path).ok_or_log("cannot read a dependency's metadata").flatten()
}

impl InstallDirectories {
    /// Searches `root`, its ancestors in the same repository, the directories of the manifests in `project_files`, and
    /// the active virtual environment, in that order.
    pub fn new(root: &Path, project_files: &[PathBuf]) -> Self {
        let repository = find_git_root(root).unwrap_or(root);
        let is_manifest = |path: &&PathBuf| {
            path.file_name()
                .is_some_and(|name| ["package.json", "pyproject.toml", "requirements.txt"].iter().any(|it| name == *it))
        };
        let members =
            project_files.iter().filter(is_manifest).filter_map(|path| path.parent()).filter(|it| *it != root);
        let mut directories: Vec<_> = root.ancestors().filter(|it| it.starts_with(repository)).chain(members).collect();
        directories.dedup();
        let environments = directories.iter().flat_map(|it| VIRTUAL_ENVIRONMENT_NAMES.map(|name| it.join(name)));
        let active_environments = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(sys::get_env_var);
        let mut distributions = BTreeMap::<_, Vec<_>>::new();
        for environment in environments.chain(active_environments.map(PathBuf::from)).filter(|it| it.is_dir()) {
            // The first is the layout on Windows, and the others are `lib/python3.N`.
            let libraries = [environment.join("Lib")].into_iter().chain(list_children(&environment.join("lib")));
            for path in libraries.flat_map(|library| list_children(&library.join("site-packages"))) {
                if let Some((name, _)) = split_distribution_name(&path) {
                    distributions.entry(normalize_python_name(name)).or_default().push(path);
                }
            }
        }
        // pnpm links only the direct dependencies into `node_modules`, and the others into the second directory.
        let node_modules = ["node_modules", "node_modules/.pnpm/node_modules"].into_iter();
        let node_modules = node_modules
            .flat_map(|path| directories.iter().map(move |it| it.join(path)))
            .filter(|it| it.is_dir())
            .collect();
        Self { node_modules, distributions }
    }

    pub fn search_project(root: &Path) -> Self {
        Self::new(root, &super::list_project_files(root))
    }

    /// Returns the installed copies of `dependency`, in order of precedence.
    pub fn list_copies(&self, dependency: &DependencyId) -> Vec<InstalledDependency> {
        match dependency.package_manager() {
            PackageManager::Npm => {
                self.node_modules.iter().filter_map(|it| read_npm_package(&it.join(dependency.name()))).collect()
            }
            PackageManager::Pypi => {
                self.list_distributions(dependency).filter_map(|it| read_distribution(it)).collect()
            }
        }
    }

    /// Returns whether `dependency` is installed and appears to have a skill. It is much faster than a search.
    pub fn may_have_skills(&self, dependency: &DependencyId) -> bool {
        match dependency.package_manager() {
            PackageManager::Npm => self.node_modules.iter().any(|it| has_skill_path(&it.join(dependency.name()))),
            PackageManager::Pypi => self.list_distributions(dependency).any(|it| find_skills_directory(it).is_some()),
        }
    }

    fn list_distributions(&self, dependency: &DependencyId) -> impl Iterator<Item = &PathBuf> {
        self.distributions.get(dependency.name()).into_iter().flatten()
    }
}

fn has_skill_path(directory: &Path) -> bool {
    SKILL_PATHS.iter().any(|path| directory.join(path).exists())
}

fn read_npm_package(directory: &Path) -> Option<InstalledDependency> {
    #[derive(Deserialize)]
    struct PackageJson {
        version: Option<String>,
    }

    let json = read_file(&directory.join("package.json"))?;
    let PackageJson { version } =
        serde_json::from_str(&text::decode(&json)).ok_or_log("cannot parse a package.json")?;
    let root = sys::resolve_symlinks(directory).ok_or_log("cannot resolve a dependency's directory")?;
    Some(InstalledDependency {
        search_path: root.clone(),
        root,
        version: version.unwrap_or_else(|| "0.0.0".to_owned()),
    })
}

/// Splits the name of a `NAME-VERSION.dist-info` directory.
fn split_distribution_name(path: &Path) -> Option<(&str, &str)> {
    path.file_name()?.to_str()?.strip_suffix(".dist-info")?.rsplit_once('-')
}

fn read_distribution(metadata_directory: &Path) -> Option<InstalledDependency> {
    let root = sys::resolve_symlinks(metadata_directory.parent()?).ok_or_log("cannot resolve site-packages")?;
    let directory =
        find_skills_directory(metadata_directory).or_else(|| metadata_directory.file_name().map(PathBuf::from))?;
    let version = split_distribution_name(metadata_directory)?.1.to_owned();
    Some(InstalledDependency { search_path: root.join(directory), root, version })
}

/// Returns the directory, relative to `site-packages`, that has the skills of a distribution.
fn find_skills_directory(metadata_directory: &Path) -> Option<PathBuf> {
    // `RECORD` lists the installed files, but system package managers omit it.
    let Some(record) = read_file(&metadata_directory.join("RECORD")) else {
        let module = normalize_python_name(split_distribution_name(metadata_directory)?.0).replace('-', "_");
        return has_skill_path(&metadata_directory.with_file_name(&module)).then(|| module.into());
    };
    memchr::memmem::find(&record, SKILL_FILE.as_bytes())?;
    let record = text::decode(&record);
    let files = record.lines().filter_map(|row| row.split(',').next()?.strip_suffix(SKILL_FILE)?.strip_suffix('/'));
    let directories: Vec<_> =
        files.filter(|path| !path.starts_with('/') && !path.contains("..")).map(Path::new).collect();
    let first = directories.first()?;
    let ancestors = first.ancestors().filter(|ancestor| !ancestor.as_os_str().is_empty());
    let common = ancestors.clone().find(|ancestor| directories.iter().all(|directory| directory.starts_with(ancestor)));
    common.or(ancestors.last()).map(Path::to_owned)
}
