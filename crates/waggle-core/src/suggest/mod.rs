//! Suggests packages for a project: those of the catalog that fit its technologies, and the skills that its
//! dependencies ship. It uses no network.

mod matching;
mod technologies;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{LogError, Result};
use waggle_types::package::Name;
use waggle_types::project::DependencyId;

use self::technologies::Technologies;
use crate::Context;
use crate::catalog::{CatalogMatch, Searcher, SourceList, SourceScope};
use crate::project_dependencies::{DeclaredDependency, InstallDirectories, list_project_files, parse_dependencies};
use crate::sources::{DiscoveredSkill, is_template_or_fixture};

/// What a project is built with.
pub struct ProjectProfile {
    root: PathBuf,
    files: Vec<PathBuf>,
    /// The dependencies that each of `files` declares.
    dependencies: Vec<Vec<DeclaredDependency>>,
    technologies: Technologies,
}

pub struct CatalogSuggestion {
    pub catalog_match: CatalogMatch,
    pub reason: String,
}

/// A skill in one of the project's installed dependencies.
pub struct DependencySkill {
    pub dependency: DependencyId,
    pub version: String,
    pub name: Name,
    /// Its name, or its path if another skill of the dependency has that name.
    pub selector: String,
    pub description: String,
}

impl ProjectProfile {
    /// Reads the project at `root`. A manifest that cannot be read is skipped with a warning.
    pub fn read(context: &Context<'_>, root: PathBuf) -> Self {
        let files = list_project_files(&root);
        let mut technologies = Technologies::load();
        let mut dependencies = Vec::new();
        for (file, result) in files.iter().zip(parallel::map(&files, |file| parse_dependencies(file))) {
            let path = sys::to_slash_string(file.strip_prefix(&root).unwrap_or(file));
            let declared = result.unwrap_or_else(|error| {
                context.frontend.warn(&format!("cannot read the dependencies in {path}: {error}"));
                Vec::new()
            });
            technologies.add_file(&path, &declared);
            dependencies.push(declared);
        }
        Self { root, files, dependencies, technologies }
    }

    /// Returns the names of the known technologies that the project uses.
    pub fn list_technologies(&self) -> Vec<String> {
        let used = self.technologies.list.iter().filter(|it| it.is_listed && it.evidence.is_some());
        used.map(|technology| technology.name.clone()).collect()
    }

    /// Returns up to `limit` packages of `searcher`, including those that are already installed.
    pub fn suggest_catalog_packages(
        &self,
        searcher: &mut Searcher,
        sources: &SourceList,
        limit: usize,
    ) -> Result<Vec<CatalogSuggestion>> {
        let is_own_source = |name: &Name| sources.get(name).is_some_and(|source| source.scope != SourceScope::Default);
        let selected = matching::select_packages(&mut searcher.indexes, is_own_source, &self.technologies, limit)?;
        let create_suggestion = |(technology, catalog_match): (&technologies::Technology, _)| CatalogSuggestion {
            catalog_match,
            reason: technology.evidence.as_ref().map_or_default(|evidence| evidence.reason.clone()),
        };
        Ok(selected.into_iter().map(create_suggestion).collect())
    }

    /// Returns the skills of the direct dependencies that are installed.
    pub fn list_dependency_skills(&self, context: &Context<'_>) -> Vec<DependencySkill> {
        let directories = InstallDirectories::new(&self.root, &self.files);
        let mut ids: Vec<_> = self.dependencies.iter().flatten().filter_map(DeclaredDependency::to_id).collect();
        ids.sort_unstable();
        ids.dedup();
        let list_skills = |dependency: DependencyId| {
            let installed = directories.may_have_skills(&dependency).then(|| directories.list_copies(&dependency));
            let Some(installed) = installed.and_then(|copies| copies.into_iter().next()) else { return Vec::new() };
            let checkout = context.create_fetcher().open_installed_dependency(&dependency, &installed);
            let mut discovered = checkout.discover_skills(false).unwrap_or_else(|error| {
                context.frontend.warn(&format!("cannot read the skills of {dependency}: {}", error.message()));
                Vec::new()
            });
            discovered.retain(|it| !it.is_internal() && !is_template_or_fixture(&it.path));
            // A skill is installed with those that are nested in it.
            let paths: BTreeSet<_> = discovered.iter().map(|it| PathBuf::from(&it.path)).collect();
            discovered.retain(|it| !Path::new(&it.path).ancestors().skip(1).any(|parent| paths.contains(parent)));
            discovered.sort_by_key(|it| !Path::new(&it.path).parent().is_some_and(|parent| parent.ends_with("skills")));
            let mut skills = BTreeMap::<Name, (String, DependencySkill)>::new();
            for DiscoveredSkill { path, skill, .. } in discovered {
                let Some((name, skill)) = skill.ok_or_log("cannot read a dependency's skill") else { continue };
                let (dependency, version, selector) = (dependency.clone(), installed.version.clone(), name.to_string());
                let skill = DependencySkill {
                    dependency,
                    version,
                    name: name.clone(),
                    selector,
                    description: skill.description,
                };
                skills.entry(name).and_modify(|(path, first)| first.selector = path.clone()).or_insert((path, skill));
            }
            skills.into_values().map(|(_, skill)| skill).collect()
        };
        parallel::map(ids, list_skills).into_iter().flatten().collect()
    }
}
