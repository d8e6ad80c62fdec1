//! Supplies the resolver with candidates from the lockfile and the catalog, and converts its output to a `Resolution`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use jiff::civil::Date;
use semver::{Version, VersionReq};
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::server::manifest::ServerManifest;
use waggle_types::package::{CatalogId, FullName, Kind, Name, PackageId, PackageIdSpec, marketplace, version};
use waggle_types::project::{
    Artifact, Dependencies, LockedPack, LockedSource, Lockfile, Manifest, RequirementSource, ServerCatalogEntry,
    get_builtin_source,
};

use super::error::SyncError;
use super::resolution::{Resolution, SelectedReleases};
use crate::catalog::{Catalog, CatalogMatch, Release, ReleaseContent};
use crate::resolver::{Candidate, CandidateDependencies, ResolverProvider};
use crate::workspace::Workspace;
use crate::{Context, resolver};

struct ResolverInput<'a> {
    catalog: &'a Catalog<'a>,
    manifest: &'a Manifest,
    lockfile: &'a Lockfile,
    /// The packages to update to their newest release.
    unlocked_packages: &'a BTreeSet<PackageId>,
    /// A release that was published after this date is selected only if no other satisfies the requirements.
    release_cutoff: Option<Date>,
    /// The directory that paths in the lockfile are relative to.
    manifest_directory: &'a Path,
}

impl Workspace {
    /// Resolves `manifest`, selecting the newest release of each of `unlocked_packages`. Other packages keep their
    /// version in `lockfile` unless a requirement conflicts with it.
    pub fn resolve_dependencies(
        &self,
        context: &Context<'_>,
        catalog: &Catalog<'_>,
        (manifest, lockfile): (&Manifest, &Lockfile),
        unlocked_packages: &BTreeSet<PackageId>,
    ) -> Result<Resolution> {
        let release_cutoff = self.get_policies(context)?.get_release_cutoff(waggle_types::text::get_utc_date());
        let manifest_directory = &self.scope.manifest_directory;
        let input =
            ResolverInput { catalog, manifest, lockfile, unlocked_packages, release_cutoff, manifest_directory };
        // The first attempt keeps each locked version, so it does not need the sources of the locked packages.
        let first_attempt = CatalogProvider::new(&input, false).run_resolver();
        if first_attempt.as_ref().is_err_and(|error| error.code() == Code::Unsatisfiable) {
            return CatalogProvider::new(&input, true).run_resolver();
        }
        first_attempt
    }
}

/// A catalog package, as the resolver identifies it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Package {
    install_name: Name,
    id: CatalogId,
    source: Name,
}

impl Package {
    fn new(source: Name, id: CatalogId) -> Self {
        Self { install_name: id.name.short_name().clone(), id, source }
    }

    fn to_package_id(&self) -> PackageId {
        self.id.kind.package_id(&self.install_name)
    }

    fn is_renamed(&self) -> bool {
        *self.id.name.short_name() != self.install_name
    }

    /// Returns the package's name in the catalog, if that differs from `install_name`.
    fn get_catalog_name(&self) -> Option<FullName> {
        Some(self.id.name.clone()).filter(|full_name| full_name.as_str() != self.install_name.as_str())
    }
}

/// A package that has dependencies. `source` is `None` for a plugin that is not from the catalog.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Dependent {
    package_id: PackageId,
    source: Option<Name>,
}

type DependencyEdges = Vec<(PackageIdSpec, Rc<DependencyEdge>, VersionReq)>;

impl fmt::Display for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.id.name)
    }
}

/// A version that the resolver may select: the one in the lockfile, or a release in the catalog.
enum CandidateRelease {
    Locked(Option<Version>),
    Catalog(Release),
}

/// The target of a declared dependency.
enum DependencyEdge {
    Resolved(Package),
    /// The manifest excludes the dependency, or replaces it with another package.
    Excluded(CatalogId),
    /// No source provides the dependency.
    Missing,
}

/// The state of one resolution attempt. It memoizes the candidates and the dependency edges.
struct CatalogProvider<'a> {
    input: &'a ResolverInput<'a>,
    /// Whether a locked package that is not in `unlocked_packages` may change its version.
    can_change_locked: bool,
    candidates: RefCell<BTreeMap<Package, Rc<[CandidateRelease]>>>,
    edges: RefCell<BTreeMap<(Dependent, PackageIdSpec), Rc<DependencyEdge>>>,
}

impl<'a> CatalogProvider<'a> {
    fn new(input: &'a ResolverInput<'a>, can_change_locked: bool) -> Self {
        Self { input, can_change_locked, candidates: RefCell::default(), edges: RefCell::default() }
    }

    fn run_resolver(&self) -> Result<Resolution> {
        let ResolverInput { manifest, lockfile, .. } = self.input;
        let mut root_requirements = manifest
            .package_ids()
            .filter_map(|package_id| self.find_root_requirement(&package_id).transpose())
            .collect::<Result<Vec<_>>>()?;
        let mut requirements = BTreeMap::new();
        for (package_id, locked) in
            lockfile.filter_by_kind(Kind::Plugin).filter(|(_, locked)| locked.source.get_catalog_source().is_none())
        {
            if manifest.packages.get(package_id).is_some_and(|requirement| locked.source.satisfies(requirement)) {
                let edges = self.resolve_edges(
                    &Dependent { package_id: package_id.clone(), source: None },
                    to_dependency_specs(&locked.dependencies),
                )?;
                root_requirements.extend(list_plugin_requirements(package_id, &edges)?);
                requirements.insert(package_id.clone(), to_locked_dependencies(edges));
            }
        }
        let selected = resolver::solve(self, &root_requirements)?;
        check_name_collisions(selected.keys())?;

        let mut packs = BTreeMap::new();
        let mut locked_sources = BTreeMap::new();
        let mut publish_dates = BTreeMap::new();
        for (package, index) in &selected {
            let candidates = self.list_candidates(package)?;
            let Some(candidate) = candidates.get(*index) else { continue };
            tracing::debug!(
                "selected {} {} from {}: candidate {} of {}, the first in order of preference that satisfies all requirements",
                package.to_package_id(),
                candidate.get_version().map_or_default(|it| it.to_string()),
                package.source,
                index + 1,
                candidates.len()
            );
            let package_id = package.to_package_id();
            let dependencies = to_locked_dependencies(self.resolve_candidate_edges(package, candidate)?);
            if package_id.kind.is_group() {
                let version = candidate.get_version().unwrap_or(Version::new(0, 0, 0));
                packs.insert(package_id.name, LockedPack { source: package.source.clone(), version, dependencies });
                continue;
            }
            if let Some(locked_source) =
                self.create_locked_source(package, candidate).map_err(|error| error.with_context(&package_id))?
            {
                locked_sources.insert(package_id.clone(), locked_source);
            }
            if let Some(date) = candidate.get_publish_date() {
                publish_dates.insert(package_id.clone(), date);
            }
            requirements.insert(package_id, dependencies);
        }
        requirements.retain(|_, required| !required.is_empty());
        Ok(Resolution {
            publish_dates,
            ..Resolution::from_releases(
                manifest,
                SelectedReleases {
                    packs: &packs,
                    locked_sources: locked_sources.iter().collect(),
                    plugin_dependencies: requirements,
                },
            )
        })
    }

    /// Returns the catalog package that the manifest installs as `package_id`, and its version requirement.
    fn find_root_requirement(&self, package_id: &PackageId) -> Result<Option<(Package, VersionReq)>> {
        let ResolverInput { manifest, catalog, .. } = self.input;
        let Some(RequirementSource::Catalog { source, package, version }) = manifest.get_requirement(package_id) else {
            return Ok(None);
        };
        let id = CatalogId { kind: package_id.kind, name: package.unwrap_or_else(|| package_id.name.clone().into()) };
        let source = match source
            .or(self.find_locked_package(package_id).filter(|locked| locked.id == id).map(|locked| locked.source))
        {
            Some(source) => source,
            None => catalog.require_package(&id.clone().into(), None)?.source,
        };
        Ok(Some((Package { install_name: package_id.name.clone(), id, source }, version)))
    }

    /// Returns the catalog package that the lockfile records as `package_id`.
    fn find_locked_package(&self, package_id: &PackageId) -> Option<Package> {
        let lockfile = self.input.lockfile;
        let catalog_name =
            lockfile.packages.get(package_id).and_then(|locked| locked.source.get_catalog_name()).cloned();
        let id =
            CatalogId { kind: package_id.kind, name: catalog_name.unwrap_or_else(|| package_id.name.clone().into()) };
        Some(Package { install_name: package_id.name.clone(), id, source: lockfile.get_catalog_source(package_id)? })
    }

    /// Returns the candidates for `package`, in order of preference.
    fn list_candidates(&self, package: &Package) -> Result<Rc<[CandidateRelease]>> {
        if let Some(cached) = self.candidates.borrow().get(package) {
            return Ok(cached.clone());
        }
        let ResolverInput { catalog, unlocked_packages, manifest, lockfile, .. } = self.input;
        let package_id = package.to_package_id();
        let locked_version = self
            .find_locked_package(&package_id)
            .filter(|locked| locked == package)
            .map(|_| lockfile.get_version(&package_id).cloned());
        // A server whose setup has changed needs its catalog entry again, but keeps its locked version.
        let has_same_setup = lockfile.packages.get(&package_id).and_then(|locked| locked.source.setup())
            == manifest.setups.get(&package_id);
        let locked = locked_version.clone().filter(|_| has_same_setup);
        let is_unlocked = unlocked_packages.contains(&package_id);
        let is_source_configured =
            package.source == get_builtin_source() || catalog.source_list.get(&package.source).is_some();
        let spec = package.id.clone().into();
        let source_name = Some(&package.source);
        let catalog_entry = match locked {
            None => Some(catalog.require_package(&spec, source_name)?),
            Some(_) if is_unlocked || (self.can_change_locked && is_source_configured) => {
                catalog.find_package(&spec, source_name)?
            }
            Some(_) => None,
        };
        let mut candidates: Vec<_> =
            catalog_entry.into_iter().flat_map(|found| found.entry.releases).map(CandidateRelease::Catalog).collect();
        // The locked version stays a candidate even if it was yanked or removed from the catalog.
        if let Some(version) = locked {
            candidates.insert(if is_unlocked { candidates.len() } else { 0 }, CandidateRelease::Locked(version));
        } else if !is_unlocked {
            candidates.sort_by_key(|candidate| Some(candidate.get_version()) != locked_version);
        }
        candidates.sort_by_key(|candidate| {
            candidate
                .get_publish_date()
                .zip(self.input.release_cutoff)
                .is_some_and(|(date, release_cutoff)| date > release_cutoff)
        });
        let candidates: Rc<[_]> = candidates.into();
        self.candidates.borrow_mut().insert(package.clone(), candidates.clone());
        Ok(candidates)
    }

    fn resolve_candidate_edges(&self, package: &Package, candidate: &CandidateRelease) -> Result<DependencyEdges> {
        let dependent = Dependent { package_id: package.to_package_id(), source: Some(package.source.clone()) };
        let required = match candidate {
            CandidateRelease::Catalog(release) => release.dependencies.clone(),
            CandidateRelease::Locked(_) => {
                self.input.lockfile.get_dependencies(&dependent.package_id).map_or_default(to_dependency_specs)
            }
        };
        self.resolve_edges(&dependent, required)
    }

    fn resolve_edges(
        &self,
        dependent: &Dependent,
        required: BTreeMap<PackageIdSpec, VersionReq>,
    ) -> Result<DependencyEdges> {
        let mut edges = Vec::new();
        for (spec, range) in required {
            let cache_key = (dependent.clone(), spec.clone());
            let cached = self.edges.borrow().get(&cache_key).cloned();
            let edge = match cached {
                Some(edge) => edge,
                None => Rc::new(self.resolve_edge(dependent, &spec)?),
            };
            self.edges.borrow_mut().insert(cache_key, edge.clone());
            edges.push((spec, edge, range));
        }
        Ok(edges)
    }

    /// Resolves the dependency `spec` of `dependent`. In order of precedence, it uses the manifest, the lockfile entry
    /// of `dependent`, the source of `dependent`, the installed packages, and the whole catalog.
    fn resolve_edge(&self, dependent: &Dependent, spec: &PackageIdSpec) -> Result<DependencyEdge> {
        let ResolverInput { catalog, manifest, lockfile, .. } = self.input;
        let name = spec.name.short_name();
        let to_catalog_id = |kind| CatalogId { kind, name: spec.name.clone() };
        let to_package =
            |CatalogMatch { source, entry }| Package::new(source, CatalogId { kind: entry.kind, name: entry.name });
        let find_installed =
            |kind: Kind| self.find_locked_package(&kind.package_id(name)).filter(|found| !found.is_renamed());

        let locked = lockfile
            .get_dependencies(&dependent.package_id)
            .filter(|_| lockfile.get_catalog_source(&dependent.package_id) == dependent.source);
        let locked_dependency =
            locked.into_iter().flat_map(Dependencies::keys).find(|id| spec.matches(&id.package_id()));
        // A pack may be named after its main skill.
        let main_skill_kind = (*name == dependent.package_id.name).then_some(Kind::Skill);
        let qualified_spec = spec.clone().with_default_kind(locked_dependency.map(|id| id.kind).or(main_skill_kind));
        let default_kind = qualified_spec.kind.unwrap_or(Kind::Skill);
        if manifest.is_excluded(&default_kind.package_id(name)) {
            return Ok(DependencyEdge::Excluded(to_catalog_id(default_kind)));
        }
        let preferred_package = match (locked_dependency.and_then(|id| find_installed(id.kind)), &dependent.source) {
            (Some(package), _) => Some(package),
            (None, _)
                if qualified_spec.kind.is_some_and(|kind| manifest.packages.contains_key(&kind.package_id(name))) =>
            {
                None
            }
            (None, Some(source)) => catalog.find_package(&qualified_spec, Some(source))?.map(to_package),
            (None, None) => None,
        };
        let known_kind = qualified_spec.kind.or(preferred_package.as_ref().map(|package| package.id.kind));
        let kinds = Kind::list_by_precedence().into_iter();
        let mut kinds = kinds.filter(|kind| known_kind.is_none_or(|expected_kind| expected_kind == *kind));
        for package_id in kinds.clone().map(|kind| kind.package_id(name)) {
            match self.find_root_requirement(&package_id)? {
                Some((package, _)) if !package.is_renamed() => return Ok(DependencyEdge::Resolved(package)),
                _ if manifest.packages.contains_key(&package_id) || manifest.is_excluded(&package_id) => {
                    return Ok(DependencyEdge::Excluded(to_catalog_id(package_id.kind)));
                }
                _ => {}
            }
        }
        match preferred_package.or_else(|| kinds.find_map(find_installed)) {
            Some(package) => Ok(DependencyEdge::Resolved(package)),
            None => Ok(catalog
                .find_package(&qualified_spec, None)?
                .map(to_package)
                .map_or(DependencyEdge::Missing, DependencyEdge::Resolved)),
        }
    }

    fn create_locked_source(&self, selected: &Package, candidate: &CandidateRelease) -> Result<Option<LockedSource>> {
        let ResolverInput { catalog, manifest, lockfile, manifest_directory, .. } = self.input;
        let package_id = selected.to_package_id();
        let CandidateRelease::Catalog(release) = candidate else {
            return Ok(lockfile.packages.get(&package_id).map(|locked| locked.source.clone()));
        };
        let source = selected.source.clone();
        let package = selected.get_catalog_name();
        let version = release.parse_semver();
        let (artifact, definition) = match &release.content {
            ReleaseContent::Builtin | ReleaseContent::DependenciesOnly => {
                return Ok(version.map(|version| LockedSource::Builtin { catalog_name: package, version }));
            }
            ReleaseContent::Server(catalog_entry) => {
                let setup = manifest.setups.get(&package_id).cloned().unwrap_or_default();
                let server = ServerManifest::parse(catalog_entry.get())?.build_server(&package_id.name, &setup)?;
                return Ok(Some(LockedSource::Server {
                    server,
                    catalog_entry: Some(ServerCatalogEntry { source, catalog_name: package, version, setup }),
                }));
            }
            ReleaseContent::Skill(artifact) => (artifact.clone(), None),
            ReleaseContent::Plugin(location, entry) => {
                (catalog.resolve_plugin_location(location)?, marketplace::extract_definition(entry.get()))
            }
        };
        Ok(Some(LockedSource::Registry {
            source,
            catalog_name: package,
            version,
            artifact: make_artifact_relative(manifest_directory, artifact),
            definition,
        }))
    }
}

fn make_artifact_relative(manifest_directory: &Path, artifact: Artifact) -> Artifact {
    let location = match artifact.location() {
        path if Path::new(path).is_absolute() => {
            sys::to_slash_string(&sys::get_relative_path(Path::new(path), manifest_directory))
        }
        url => url.to_owned(),
    };
    artifact.with_location(location)
}

fn to_dependency_specs(dependencies: &Dependencies) -> BTreeMap<PackageIdSpec, VersionReq> {
    dependencies.iter().map(|(id, range)| (id.clone().into(), range.clone())).collect()
}

/// Converts `edges` to the form that the lockfile records. Missing dependencies are omitted.
fn to_locked_dependencies(edges: DependencyEdges) -> Dependencies {
    let mut dependencies = Dependencies::new();
    for (_, edge, range) in edges {
        if let DependencyEdge::Resolved(Package { id, .. }) | DependencyEdge::Excluded(id) = &*edge {
            dependencies.entry(id.clone()).or_default().comparators.extend(range.comparators);
        }
    }
    dependencies
}

/// Returns the catalog requirements of `plugin`, which is not itself from the catalog. Fails if one is missing.
fn list_plugin_requirements(plugin: &PackageId, edges: &DependencyEdges) -> Result<Vec<(Package, VersionReq)>> {
    let mut requirements = Vec::new();
    for (spec, edge, range) in edges {
        match &**edge {
            DependencyEdge::Resolved(package) => requirements.push((package.clone(), range.clone())),
            DependencyEdge::Excluded(_) => {}
            DependencyEdge::Missing => {
                let formatted_range = version::format_requirement(range);
                return Err(SyncError::MissingDependency {
                    plugin: plugin.clone(),
                    spec: spec.to_string(),
                    formatted_range: formatted_range.to_string(),
                }
                .into());
            }
        }
    }
    Ok(requirements)
}

impl CandidateRelease {
    fn get_publish_date(&self) -> Option<Date> {
        if let Self::Catalog(release) = self { release.published } else { None }
    }

    fn get_version(&self) -> Option<Version> {
        match self {
            Self::Locked(version) => version.clone(),
            Self::Catalog(release) => release.parse_semver(),
        }
    }
}

impl ResolverProvider for CatalogProvider<'_> {
    type Package = Package;

    fn get_candidates(&self, package: &Package) -> Result<Vec<Candidate>> {
        let to_resolver_candidate = |candidate: &CandidateRelease| Candidate {
            version: candidate.get_version(),
            yanked: matches!(candidate, CandidateRelease::Catalog(release) if release.yanked),
        };
        Ok(self.list_candidates(package)?.iter().map(to_resolver_candidate).collect())
    }

    fn get_dependencies(&self, package: &Package, candidate_index: usize) -> Result<CandidateDependencies<Package>> {
        let candidates = self.list_candidates(package)?;
        let mut requirements = Vec::new();
        let dependencies = candidates
            .get(candidate_index)
            .map(|candidate| self.resolve_candidate_edges(package, candidate))
            .transpose()?;
        for (spec, edge, range) in dependencies.into_iter().flatten() {
            match &*edge {
                DependencyEdge::Resolved(required) => requirements.push((required.clone(), range)),
                DependencyEdge::Excluded(_) => {}
                DependencyEdge::Missing => {
                    return Ok(CandidateDependencies::Missing(format!(
                        "`{spec}` {}, which no source has",
                        version::format_requirement(&range)
                    )));
                }
            }
        }
        Ok(CandidateDependencies::Available(requirements))
    }
}

/// Fails if two of the `selected` packages have the same kind and install name.
fn check_name_collisions<'p>(selected: impl Iterator<Item = &'p Package>) -> Result<()> {
    let mut by_install_name = BTreeMap::new();
    for package in selected {
        if let Some(other) = by_install_name.insert((package.id.kind, &package.install_name), package) {
            let kind = package.id.kind;
            let name = &package.install_name;
            return Err(SyncError::DependencyCollision {
                name: name.clone(),
                kind,
                sources: [other, package].map(|package| format!("from {}", package.source)).into(),
            }
            .into());
        }
    }
    Ok(())
}
