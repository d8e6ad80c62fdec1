//! The result of dependency resolution: the packages that a manifest requires, directly or through packs and plugins.

use std::collections::{BTreeMap, BTreeSet};

use semver::VersionReq;
use waggle_types::package::{CatalogId, Kind, Name, PackageId};
use waggle_types::project;
use waggle_types::project::{Dependencies, LockedPack, LockedSource, Lockfile, Manifest, RequirementSource};

#[derive(Debug, Clone, Default)]
pub struct Resolution {
    pub packs: BTreeMap<Name, LockedPack>,
    /// The requirement for each skill, plugin and server.
    pub packages: BTreeMap<PackageId, RequirementSource>,
    /// The selected release of each catalog package in `packages`.
    pub selected: BTreeMap<PackageId, LockedSource>,
    /// The dependencies that were assumed for each plugin. The plugin's files are authoritative, and may differ.
    pub dependencies: BTreeMap<PackageId, Dependencies>,
    /// The publish date of each newly selected release, if its source provides one.
    pub publish_dates: BTreeMap<PackageId, jiff::civil::Date>,
    /// The catalog packages for which no matching release has been selected yet.
    pub unresolved: BTreeSet<PackageId>,
}

/// The releases from which the transitive requirements of a manifest are computed.
pub(super) struct SelectedReleases<'a> {
    pub packs: &'a BTreeMap<Name, LockedPack>,
    pub locked_sources: BTreeMap<&'a PackageId, &'a LockedSource>,
    pub plugin_dependencies: BTreeMap<PackageId, Dependencies>,
}

/// Returns the dependencies of each plugin in `lockfile` that has any.
pub(super) fn collect_plugin_dependencies(lockfile: &Lockfile) -> BTreeMap<PackageId, Dependencies> {
    let plugins = lockfile.packages.iter().filter(|(_, locked)| !locked.dependencies.is_empty());
    plugins.map(|(package_id, locked)| (package_id.clone(), locked.dependencies.clone())).collect()
}

impl Resolution {
    /// Resolves `manifest` from `lockfile` alone. Unsatisfied catalog requirements are put in `unresolved`.
    pub fn from_lockfile(manifest: &Manifest, lockfile: &Lockfile) -> Self {
        let locked_sources =
            lockfile.packages.iter().map(|(package_id, locked)| (package_id, &locked.source)).collect();
        Self::from_releases(
            manifest,
            SelectedReleases {
                packs: &lockfile.packs,
                locked_sources,
                plugin_dependencies: collect_plugin_dependencies(lockfile),
            },
        )
    }

    /// Walks the dependency graph of `manifest`, selecting only from the given releases.
    pub(super) fn from_releases(
        manifest: &Manifest,
        SelectedReleases { packs, locked_sources, mut plugin_dependencies }: SelectedReleases<'_>,
    ) -> Self {
        let mut resolution = Self { packages: manifest.packages.clone(), ..Self::default() };
        let roots = manifest
            .packs
            .iter()
            .map(|(name, it)| (Kind::Pack.package_id(name), it.source.as_ref(), it.version.clone()));
        let plugins = manifest.packages.keys().filter(|package_id| plugin_dependencies.contains_key(package_id));
        let mut pending: Vec<_> =
            roots.chain(plugins.map(|package_id| (package_id.clone(), None, VersionReq::STAR))).collect();
        while let Some((package_id, source, range)) = pending.pop() {
            let dependencies = if !package_id.kind.is_group() {
                let required = plugin_dependencies.remove(&package_id);
                if let Some(required) = &required {
                    resolution.dependencies.insert(package_id, required.clone());
                }
                required
            } else if let Some(pack) = packs.get(&package_id.name).filter(|pack| pack.satisfies(source, &range)) {
                let is_first_visit = resolution.packs.insert(package_id.name, pack.clone()).is_none();
                is_first_visit.then(|| pack.dependencies.clone())
            } else {
                resolution.unresolved.insert(package_id);
                None
            };
            for (member, range) in
                dependencies.into_iter().flatten().filter(|(id, _)| !manifest.is_excluded(&id.package_id()))
            {
                if !member.kind.is_group() {
                    resolution.add_member_requirement(&member, &range);
                }
                pending.push((member.package_id(), None, range));
            }
        }
        for (package_id, requirement) in resolution
            .packages
            .iter()
            .filter(|(_, requirement)| matches!(requirement, RequirementSource::Catalog { .. }))
        {
            if let Some(locked_source) = locked_sources.get(package_id).filter(|locked_source| {
                locked_source.satisfies(requirement) && locked_source.setup() == manifest.setups.get(package_id)
            }) {
                resolution.selected.insert(package_id.clone(), (*locked_source).clone());
            } else {
                resolution.unresolved.insert(package_id.clone());
            }
        }
        resolution
    }

    fn add_member_requirement(&mut self, member: &CatalogId, range: &VersionReq) {
        let full_name = Some(member.name.clone()).filter(|name| name.has_namespace());
        let create_unconstrained =
            || RequirementSource::Catalog { source: None, package: full_name.clone(), version: VersionReq::STAR };
        // A package with the same name from another source replaces `member`, so `range` does not apply to it.
        if let RequirementSource::Catalog { package, version, .. } =
            self.packages.entry(member.package_id()).or_insert_with(create_unconstrained)
            && *package == full_name
        {
            version.comparators.extend(range.comparators.iter().cloned());
        }
    }

    /// Returns a resolution with exactly the packs and packages of `lockfile`, regardless of the manifest.
    pub fn from_exact_lockfile(lockfile: &Lockfile) -> Self {
        let packages = lockfile
            .packages
            .iter()
            .map(|(package_id, locked)| (package_id.clone(), locked.source.to_requirement()))
            .collect();
        Self {
            packs: lockfile.packs.clone(),
            packages,
            dependencies: collect_plugin_dependencies(lockfile),
            ..Self::default()
        }
    }

    /// Returns the ids of all packs and packages, including the unresolved ones.
    pub fn list_package_ids(&self) -> BTreeSet<PackageId> {
        let packs = self.packs.keys().map(|name| Kind::Pack.package_id(name));
        packs.chain(self.packages.keys().chain(&self.unresolved).cloned()).collect()
    }

    fn get_dependencies(&self, package_id: &PackageId) -> Option<&Dependencies> {
        let pack = self.packs.get(&package_id.name).filter(|_| package_id.kind.is_group());
        pack.map(|pack| &pack.dependencies).or(self.dependencies.get(package_id))
    }

    /// Returns `package_ids` and their transitive dependencies.
    pub fn collect_with_dependencies(&self, package_ids: impl IntoIterator<Item = PackageId>) -> BTreeSet<PackageId> {
        project::get_dependency_closure(package_ids, |package_id| self.get_dependencies(package_id))
    }

    /// Returns the id of each direct dependency of a pack or plugin, including the excluded ones.
    pub fn list_dependency_ids(&self) -> BTreeSet<PackageId> {
        let dependency_sets = self.packs.values().map(|pack| &pack.dependencies).chain(self.dependencies.values());
        dependency_sets.flat_map(Dependencies::keys).map(CatalogId::package_id).collect()
    }

    /// Returns the packages, from any kind of source, that have no matching entry in `lockfile`.
    pub fn list_missing_from_lockfile(&self, lockfile: &Lockfile) -> BTreeSet<&PackageId> {
        let is_locked = |package_id: &PackageId| {
            lockfile.packages.get(package_id).is_some_and(|locked| self.accepts_source(package_id, &locked.source))
        };
        self.packages.keys().filter(|package_id| !is_locked(package_id)).chain(&self.unresolved).collect()
    }

    /// Returns whether `locked_source` is the selected release of `package_id` or, if none is selected, satisfies its
    /// requirement.
    pub fn accepts_source(&self, package_id: &PackageId, locked_source: &LockedSource) -> bool {
        match self.selected.get(package_id) {
            Some(selected_source) => selected_source == locked_source,
            None => self.packages.get(package_id).is_some_and(|requirement| locked_source.satisfies(requirement)),
        }
    }
}
