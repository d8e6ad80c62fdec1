//! The lockfile, `waggle.lock`, which records the exact packages that the manifest resolved to.

mod error;
mod format;

use std::collections::{BTreeMap, BTreeSet};

use semver::{Version, VersionReq};
use serde::Deserialize;

pub use self::error::LockfileError;
use super::{LockedSource, conflict};
use crate::error::Result;
use crate::package::{CatalogId, Digest, Kind, Name, PackageId, Permissions, RelPath, Severity, version};
use crate::text;

/// A package's dependencies. Their version ranges are stored so that the lockfile can be checked against the manifest
/// without a catalog.
pub type Dependencies = BTreeMap<CatalogId, VersionReq>;

/// Maps the name of each tool of an MCP server to the digest of the tool's definition.
pub type ToolDigests = BTreeMap<String, Digest>;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lockfile {
    pub packs: BTreeMap<Name, LockedPack>,
    /// The entries of skills, plugins and MCP servers.
    pub packages: BTreeMap<PackageId, LockedPackage>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LockedPack {
    #[serde(rename = "catalog")]
    pub source: Name,
    pub version: Version,
    #[serde(default)]
    pub dependencies: Dependencies,
}

impl LockedPack {
    pub fn satisfies(&self, source: Option<&Name>, range: &VersionReq) -> bool {
        source.is_none_or(|source| *source == self.source) && version::satisfies(Some(&self.version), range)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "format::StoredEntry")]
pub struct LockedPackage {
    pub source: LockedSource,
    /// The package's name in its source, if it is installed under another name.
    pub alias_of: Option<Name>,
    /// The digest of the installed files.
    pub digest: Digest,
    pub patched: Option<PatchDigests>,
    /// The paths of the executable files. The checksum file's format cannot store file modes.
    pub executable: BTreeSet<RelPath>,
    /// The URLs of the git submodules that supplied files.
    pub submodules: BTreeSet<String>,
    pub severity: Severity,
    pub permissions: Permissions,
    /// The revision of the gate's analysis that found `severity` and `permissions`.
    pub analysis: AnalysisRevision,
    pub dependencies: Dependencies,
    /// Maps each component of a plugin to the name that it is installed under. Also has an entry for the plugin itself
    /// if its symlink is renamed to avoid a collision with a skill.
    pub provides: BTreeMap<PackageId, Name>,
    /// The tool digests of each of the package's MCP servers whose tools are pinned.
    pub tools: BTreeMap<Name, ToolDigests>,
}

/// A revision of the gate's analysis. It is raised when the gate starts to find more in the same files, so that an entry
/// from an earlier revision is not taken for an understatement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct AnalysisRevision(pub u32);

impl AnalysisRevision {
    pub const CURRENT: Self = Self(2);
}

impl Default for AnalysisRevision {
    /// Returns the revision of an entry that does not record one.
    fn default() -> Self {
        Self(1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PatchDigests {
    /// The digest of the files before the patch is applied.
    pub base: Digest,
    /// The digest of the patch file.
    pub patch: Digest,
}

impl LockedPackage {
    /// Returns the digest of the files as fetched from the source, before any patch is applied.
    pub fn get_base_digest(&self) -> Digest {
        self.patched.map_or(self.digest, |patched| patched.base)
    }

    /// Returns whether both entries have the same source, files, dependencies and components. The scan result is
    /// ignored, because it can differ between versions of waggle.
    pub fn has_same_resolution(&self, other: &Self) -> bool {
        (&self.source, self.digest, self.patched, &self.executable, &self.dependencies, &self.provides)
            == (&other.source, other.digest, other.patched, &other.executable, &other.dependencies, &other.provides)
    }

    pub fn has_current_analysis(&self) -> bool {
        self.analysis >= AnalysisRevision::CURRENT
    }

    /// Describes how this entry understates the `severity` and `permissions` that the gate finds in its files.
    pub fn list_omissions(&self, severity: Severity, permissions: &Permissions) -> Vec<String> {
        let mut omissions = Vec::new();
        if self.severity < severity {
            omissions.push(format!("the lock records {}, and the gate finds {severity}", self.severity));
        }
        for (kind, values) in permissions.difference(&self.permissions).iter_by_kind() {
            omissions.push(format!("the lock omits {kind}: {}", text::join_with_commas(values)));
        }
        omissions
    }

    /// Returns the IDs that a plugin's skills and MCP servers are installed under.
    pub fn components(&self) -> impl Iterator<Item = PackageId> {
        self.provides
            .iter()
            .filter(|(component, _)| !component.kind.has_components())
            .map(|(component, name)| component.kind.package_id(name))
    }

    /// Returns whether the entry has only the fields that a package of `kind` can have.
    fn is_valid_for_kind(&self, kind: Kind) -> bool {
        let is_server = self.source.server().is_some();
        is_server == kind.is_config_entry()
            && (!is_server || self.patched.is_none())
            && (kind.has_components() || (self.dependencies.is_empty() && self.provides.is_empty()))
            && (kind == Kind::Skill || !matches!(self.source, LockedSource::Builtin { .. }))
    }
}

impl Lockfile {
    /// Returns the parsed lockfile and whether `bytes` contained git conflict markers. If so, both sides are merged.
    pub fn parse(bytes: &[u8]) -> Result<(Self, bool)> {
        let text = text::decode(bytes);
        match conflict::split_sides(&text) {
            None => Ok((format::parse_lockfile(&text)?, false)),
            Some([ours, theirs]) => {
                Ok((format::parse_lockfile(&ours)?.merge_with(format::parse_lockfile(&theirs)?)?, true))
            }
        }
    }

    /// Returns the union of both lockfiles. Fails if they lock one package differently.
    fn merge_with(mut self, theirs: Self) -> Result<Self> {
        let mut conflicting_ids = Vec::new();
        for (name, pack) in theirs.packs {
            if *self.packs.entry(name.clone()).or_insert_with(|| pack.clone()) != pack {
                conflicting_ids.push(Kind::Pack.package_id(&name));
            }
        }
        for (package_id, locked_package) in theirs.packages {
            let ours = self.packages.entry(package_id.clone()).or_insert_with(|| locked_package.clone());
            if !ours.has_same_resolution(&locked_package) || ours.tools != locked_package.tools {
                conflicting_ids.push(package_id);
            }
        }
        if conflicting_ids.is_empty() {
            return Ok(self);
        }
        Err(LockfileError::MergeConflict { package_ids: conflicting_ids }.into())
    }

    /// Returns the IDs of the packs, followed by those of the other packages.
    pub fn package_ids(&self) -> impl Iterator<Item = PackageId> {
        self.packs.keys().map(|name| Kind::Pack.package_id(name)).chain(self.packages.keys().cloned())
    }

    pub fn contains(&self, package_id: &PackageId) -> bool {
        self.get_pack(package_id).is_some() || self.packages.contains_key(package_id)
    }

    pub fn filter_by_kind(&self, kind: Kind) -> impl Iterator<Item = (&PackageId, &LockedPackage)> {
        self.packages.iter().filter(move |(package_id, _)| package_id.kind == kind)
    }

    fn get_pack(&self, package_id: &PackageId) -> Option<&LockedPack> {
        self.packs.get(&package_id.name).filter(|_| package_id.kind.is_group())
    }

    /// Returns the name of the catalog source that `package_id` was installed from, if any.
    pub fn get_catalog_source(&self, package_id: &PackageId) -> Option<Name> {
        self.get_pack(package_id)
            .map(|pack| pack.source.clone())
            .or_else(|| self.packages.get(package_id)?.source.get_catalog_source())
    }

    pub fn get_version(&self, package_id: &PackageId) -> Option<&Version> {
        self.get_pack(package_id)
            .map(|pack| &pack.version)
            .or_else(|| self.packages.get(package_id)?.source.get_semver())
    }

    pub fn get_dependencies(&self, package_id: &PackageId) -> Option<&Dependencies> {
        self.get_pack(package_id)
            .map(|pack| &pack.dependencies)
            .or_else(|| Some(&self.packages.get(package_id)?.dependencies))
    }

    /// Returns `package_ids` and their transitive dependencies.
    pub fn get_dependency_closure(&self, package_ids: impl IntoIterator<Item = PackageId>) -> BTreeSet<PackageId> {
        get_dependency_closure(package_ids, |package_id| self.get_dependencies(package_id))
    }

    /// Maps each dependency to the packs and plugins that depend on it directly.
    pub fn get_dependents(&self) -> BTreeMap<PackageId, Vec<PackageId>> {
        let mut dependents = BTreeMap::<_, Vec<_>>::new();
        for package_id in self.package_ids() {
            for dependency in self.get_dependencies(&package_id).into_iter().flat_map(Dependencies::keys) {
                dependents.entry(dependency.package_id()).or_default().push(package_id.clone());
            }
        }
        dependents
    }

    /// Maps each component to the plugin that provides it.
    pub fn get_component_owners(&self) -> BTreeMap<PackageId, &PackageId> {
        self.filter_by_kind(Kind::Plugin)
            .flat_map(|(package_id, locked_package)| {
                locked_package.components().map(move |component| (component, package_id))
            })
            .collect()
    }
}

/// Returns `package_ids` and their transitive dependencies. `dependencies` returns a package's direct dependencies.
pub fn get_dependency_closure<'d>(
    package_ids: impl IntoIterator<Item = PackageId>,
    dependencies: impl Fn(&PackageId) -> Option<&'d Dependencies>,
) -> BTreeSet<PackageId> {
    let mut visited = BTreeSet::new();
    let mut pending = Vec::from_iter(package_ids);
    while let Some(package_id) = pending.pop() {
        if visited.insert(package_id.clone()) {
            pending
                .extend(dependencies(&package_id).into_iter().flat_map(Dependencies::keys).map(CatalogId::package_id));
        }
    }
    visited
}
