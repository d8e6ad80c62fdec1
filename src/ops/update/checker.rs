//! Compares each locked package with the latest version at its source.

use std::collections::{BTreeMap, BTreeSet};

use semver::Version;
use serde::Serialize;
use waggle_core::Context;
use waggle_core::catalog::{Catalog, CatalogEntry, RefreshMode, Release};
use waggle_core::sources::{FetchRequest, SourcePackage};
use waggle_core::sync::prepared_package::PreparedPackage;
use waggle_core::sync::resolution::Resolution;
use waggle_core::workspace::Workspace;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, Error, LogError, Result};
use waggle_types::package::{CatalogId, Digest, Kind, Name, PackageId, PackageIdSpec};
use waggle_types::project::{Artifact, LockedPack, LockedSource, RequirementSource, SourceKind, get_builtin_source};

use crate::error::CodeExt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum UpdateStatus {
    Current,
    Outdated,
    /// The source no longer provides the package.
    Removed,
    /// The package's source could not be checked.
    Unknown,
}

/// The result of checking one package for an update.
#[derive(Debug, Serialize)]
pub(crate) struct CheckedPackage {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub source: String,
    pub status: UpdateStatus,
    pub current: Option<String>,
    pub latest: Option<String>,
    /// A message for the user, such as that the package was moved or renamed upstream, or why the check failed.
    pub note: Option<String>,
    /// The latest version, or the error that prevented the check. `None` if nothing was fetched.
    #[serde(skip)]
    pub(super) latest_fetch: Option<Result<SourcePackage>>,
}

impl CheckedPackage {
    fn package_id(&self) -> PackageId {
        self.kind.package_id(&self.name)
    }

    fn with_error(self, error: Error) -> Self {
        Self {
            status: UpdateStatus::Unknown,
            latest: None,
            note: Some(summarize_error(&error)),
            latest_fetch: Some(Err(error)),
            ..self
        }
    }
}

/// Resolves the manifest again with the packages in `names` and their members unlocked, and checks the source of
/// each. If `names` is empty, every package is checked.
pub(super) fn check_for_updates(
    context: &Context<'_>,
    workspace: &Workspace,
    names: &[PackageIdSpec],
    refresh_mode: RefreshMode,
) -> Result<(Vec<CheckedPackage>, Resolution)> {
    let manifest = &workspace.manifest;
    let lockfile = &workspace.lockfile;
    let all_ids = Resolution::from_lockfile(manifest, lockfile).list_package_ids();
    let selected_ids = if names.is_empty() {
        all_ids
    } else {
        lockfile.get_dependency_closure(workspace.resolve_specs(names, &all_ids)?)
    };
    let catalog = workspace.open_catalog(context, refresh_mode)?;
    let checker = UpdateChecker {
        workspace,
        sync_errors: sync_package_sources(&catalog, workspace, &selected_ids),
        catalog: &catalog,
    };
    let unlocked_ids =
        selected_ids.iter().filter(|package_id| checker.get_sync_error(package_id).is_none()).cloned().collect();
    let resolution = workspace.resolve_dependencies(context, &catalog, (manifest, lockfile), &unlocked_ids)?;
    let mut checked = Vec::new();
    for (name, pack) in resolution.packs.iter().filter(|(name, pack)| {
        selected_ids.contains(&Kind::Pack.package_id(name)) || lockfile.packs.get(*name) != Some(pack)
    }) {
        let old = lockfile.packs.get(name);
        let status = if old == Some(pack) { UpdateStatus::Current } else { UpdateStatus::Outdated };
        let checked_pack = CheckedPackage {
            name: name.clone(),
            kind: Kind::Pack,
            source: pack.source.to_string(),
            status,
            current: old.map(|old| old.version.to_string()),
            latest: Some(pack.version.to_string()),
            note: None,
            latest_fetch: None,
        };
        checked.push(match old.and_then(|old| checker.detect_republished_pack(old, pack)) {
            Some(error) => checked_pack.with_error(error),
            None => checker.check_availability(checked_pack, &pack.source)?,
        });
    }
    let mut fetch_requests = BTreeMap::new();
    for (package_id, requirement) in &resolution.packages {
        let locked = lockfile.packages.get(package_id);
        let selected_source = resolution.selected.get(package_id);
        let is_kept = locked.is_some_and(|locked| resolution.accepts_source(package_id, &locked.source));
        let catalog_source = selected_source
            .and_then(LockedSource::get_catalog_source)
            .filter(|source| is_kept && *source != get_builtin_source());
        match (selected_source, catalog_source) {
            _ if is_kept && !selected_ids.contains(package_id) => {}
            (Some(locked_source), Some(source)) => {
                let unchanged_package =
                    checker.check_availability(checker.create_current_result(package_id, locked_source), &source)?;
                let may_differ =
                    matches!(locked_source, LockedSource::Registry { artifact, .. } if !artifact.is_immutable());
                if unchanged_package.status == UpdateStatus::Current
                    && may_differ
                    && checker.is_version_listed(package_id, locked_source)?
                {
                    fetch_requests.insert(package_id.clone(), FetchRequest::Pinned(locked_source.clone()));
                } else {
                    checked.push(unchanged_package);
                }
            }
            (Some(locked_source), None) => {
                match locked.and_then(|locked| detect_republished_version(&locked.source, locked_source)) {
                    Some(error) => checked.push(checker.compare_with_lockfile(package_id, requirement, Err(error))),
                    None => {
                        fetch_requests.insert(package_id.clone(), FetchRequest::Pinned(locked_source.clone()));
                    }
                }
            }
            (None, _) => {
                let upstream_name =
                    locked.map(|locked| locked.alias_of.clone().unwrap_or_else(|| package_id.name.clone()));
                fetch_requests.insert(
                    package_id.clone(),
                    FetchRequest::Latest { requirement: requirement.clone(), fallback_name: upstream_name },
                );
            }
        }
    }
    for (package_id, fetch_result) in context.create_fetcher().fetch_all(fetch_requests) {
        if let Some(requirement) = resolution.packages.get(&package_id) {
            checked.push(checker.compare_with_lockfile(&package_id, requirement, fetch_result));
        }
    }
    for package in &mut checked {
        package.note = package.note.take().or_else(|| checker.get_note(package));
    }
    checked.sort_by(|a, b| (b.kind, &a.name).cmp(&(a.kind, &b.name)));
    Ok((checked, resolution))
}

/// Syncs the catalog sources that `package_ids` were installed from. Returns the errors by source name.
fn sync_package_sources(
    catalog: &Catalog<'_>,
    workspace: &Workspace,
    package_ids: &BTreeSet<PackageId>,
) -> BTreeMap<Name, Error> {
    let sources = package_ids.iter().filter_map(|package_id| workspace.lockfile.get_catalog_source(package_id));
    let sources: BTreeSet<_> = sources.filter(|source| *source != get_builtin_source()).collect();
    let sync = |name: Name| {
        // A registry that has never been synced is queried for each server instead.
        let sync = |source| {
            if catalog.is_synced_by_default(source) { catalog.sync_source(source, false).map(drop) } else { Ok(()) }
        };
        let error = catalog.source_list.require_source(&name).and_then(sync).err()?;
        Some((name, error))
    };
    parallel::map_io_bound(sources, sync).into_iter().flatten().collect()
}

/// Returns an error if `old` and `new` have the same version and catalog source but different archive checksums.
/// Published versions are immutable, so this is treated as tampering.
fn detect_republished_version(old: &LockedSource, new: &LockedSource) -> Option<Error> {
    let get_checksum = |locked_source: &LockedSource| match locked_source {
        LockedSource::Registry { artifact: Artifact::Archive { checksum, .. }, .. } => Some(*checksum),
        _ => None,
    };
    let version = old
        .get_semver()
        .filter(|_| (old.get_semver(), old.get_catalog_source()) == (new.get_semver(), new.get_catalog_source()))?;
    let (expected, actual) = get_checksum(old).zip(get_checksum(new)).filter(|(old, new)| old != new)?;
    Some(create_republished_error(version).with_details([format!("expected {expected}"), format!("found    {actual}")]))
}

fn create_republished_error(version: &Version) -> Error {
    Code::DigestMismatch
        .error(format!("the content of published version {version} has changed at its source"))
        .with_hint("contact the publisher; to accept the new content, remove the package and install it again")
}

struct UpdateChecker<'a> {
    workspace: &'a Workspace,
    catalog: &'a Catalog<'a>,
    /// The error of each catalog source that failed to sync, by source name.
    sync_errors: BTreeMap<Name, Error>,
}

impl UpdateChecker<'_> {
    fn get_sync_error(&self, package_id: &PackageId) -> Option<&Error> {
        self.sync_errors.get(&self.workspace.lockfile.get_catalog_source(package_id)?)
    }

    /// Returns the entries that the catalog source `source` currently has for `package_id`.
    fn find_catalog_entries(&self, package_id: &PackageId, source: &Name) -> Result<Vec<CatalogEntry>> {
        let upstream_name = self
            .workspace
            .lockfile
            .packages
            .get(package_id)
            .and_then(|locked| locked.source.get_catalog_name())
            .cloned();
        let catalog_id =
            CatalogId { kind: package_id.kind, name: upstream_name.unwrap_or_else(|| package_id.name.clone().into()) };
        self.catalog.find_in_source(source, &catalog_id.into())
    }

    /// Returns the releases that the catalog source of the installed package `package_id` currently lists.
    fn list_releases(&self, package_id: &PackageId) -> Result<Vec<Release>> {
        let source = self
            .workspace
            .lockfile
            .get_catalog_source(package_id)
            .filter(|_| self.get_sync_error(package_id).is_none());
        let entries = source.map(|source| self.find_catalog_entries(package_id, &source)).transpose()?;
        Ok(entries.into_iter().flatten().flat_map(|entry| entry.releases).collect())
    }

    /// Returns whether the catalog still lists the version of `locked_source`. If the upstream directory now has a
    /// version outside the required range, its content is not an update.
    fn is_version_listed(&self, package_id: &PackageId, locked_source: &LockedSource) -> Result<bool> {
        Ok(self
            .list_releases(package_id)?
            .iter()
            .any(|release| release.parse_semver().as_ref() == locked_source.get_semver()))
    }

    /// Returns a note if the package is not installed, or if its locked version was yanked.
    fn get_note(&self, checked @ CheckedPackage { current, .. }: &CheckedPackage) -> Option<String> {
        if current.is_none() && !self.workspace.lockfile.contains(&checked.package_id()) {
            return Some("it is not installed yet".to_owned());
        }
        let locked = self.workspace.lockfile.get_version(&checked.package_id())?;
        let is_yanked = |release: &Release| release.yanked && release.parse_semver().as_ref() == Some(locked);
        let releases = self
            .list_releases(&checked.package_id())
            .ok_or_log(format_args!("cannot list releases of {}", checked.name))?;
        releases.iter().any(is_yanked).then(|| format!("{locked} was yanked"))
    }

    /// Returns an error if a pack's dependencies changed without a new version and its source is an index. A git
    /// repository is allowed to make such a change.
    fn detect_republished_pack(&self, old: &LockedPack, new: &LockedPack) -> Option<Error> {
        let get_dependencies = |pack: &LockedPack| {
            BTreeMap::from_iter(
                pack.dependencies.iter().map(|(member, range)| (member.name.short_name().clone(), range.clone())),
            )
        };
        let get_index_cache_info = || {
            self.catalog
                .get_cache_info(self.catalog.source_list.get(&new.source)?)
                .filter(|cache_info| cache_info.kind == SourceKind::Index)
        };
        let is_replaced = (&old.source, &old.version) == (&new.source, &new.version)
            && get_dependencies(old) != get_dependencies(new);
        is_replaced.then(get_index_cache_info).flatten().map(|_| create_republished_error(&new.version))
    }

    fn create_current_result(&self, package_id: &PackageId, locked_source: &LockedSource) -> CheckedPackage {
        CheckedPackage {
            name: package_id.name.clone(),
            kind: package_id.kind,
            source: locked_source.to_string(),
            status: UpdateStatus::Current,
            current: locked_source.format_version(),
            latest: locked_source.format_version(),
            note: None,
            latest_fetch: None,
        }
    }

    /// Returns `checked` with status `Unknown` if `source` failed to sync, or `Removed` if `source` no longer lists
    /// the package. In both cases the resolver keeps the locked version, so the package would appear up to date.
    fn check_availability(&self, checked: CheckedPackage, source: &Name) -> Result<CheckedPackage> {
        if let Some(error) = self.get_sync_error(&checked.package_id()) {
            return Ok(checked.with_error(error.clone()));
        }
        if self.find_catalog_entries(&checked.package_id(), source)?.is_empty() {
            return Ok(CheckedPackage { status: UpdateStatus::Removed, latest: None, ..checked });
        }
        Ok(checked)
    }

    /// Compares the lockfile entry of `package_id` with `fetch_result`, which is `Ok(None)` if the source no longer
    /// has the package.
    fn compare_with_lockfile(
        &self,
        package_id: &PackageId,
        requirement: &RequirementSource,
        fetch_result: Result<Option<SourcePackage>>,
    ) -> CheckedPackage {
        let locked = self.workspace.lockfile.packages.get(package_id);
        let format_version = |locked_source: &LockedSource, digest: Digest| {
            locked_source.format_version().unwrap_or_else(|| digest.to_short_hex())
        };
        let latest_fetch = fetch_result.transpose();
        let prepared =
            latest_fetch.clone().map(|fetched| PreparedPackage::from_fetched(self.workspace, package_id, fetched?));
        let (status, latest, note) = match &prepared {
            None => (UpdateStatus::Removed, None, None),
            Some(Err(error)) => (UpdateStatus::Unknown, None, Some(summarize_error(error))),
            Some(Ok(new)) => {
                let is_same = locked.is_some_and(|old| {
                    (old.get_base_digest(), old.source.get_semver())
                        == (new.tree.digest(), new.locked_source.get_semver())
                        && old.source.get_dependency_version() == new.locked_source.get_dependency_version()
                        && old.source.satisfies(requirement)
                        && new.locked_source.satisfies(requirement)
                        && get_artifact_location(&old.source) == get_artifact_location(&new.locked_source)
                });
                let move_note = (!new.locked_source.satisfies(requirement))
                    .then(|| format!("it has moved upstream, to {}", new.locked_source));
                let is_relocated = locked.is_some_and(|old| old.get_base_digest() == new.tree.digest()) && !is_same;
                let move_note = move_note.or(get_artifact_location(&new.locked_source)
                    .filter(|_| is_relocated)
                    .map(|location| format!("it is now at {location}")));
                let rename_note = locked.filter(|old| old.alias_of != new.alias_of).map(|_| {
                    let upstream_name = new.alias_of.as_ref().unwrap_or(&package_id.name);
                    format!("it was renamed upstream, to `{upstream_name}`; its installed name is unchanged")
                });
                let status = if is_same { UpdateStatus::Current } else { UpdateStatus::Outdated };
                (status, Some(format_version(&new.locked_source, new.tree.digest())), rename_note.or(move_note))
            }
        };
        let catalog = prepared
            .iter()
            .flatten()
            .map(|new| &new.locked_source)
            .chain(locked.map(|old| &old.source))
            .find_map(LockedSource::get_catalog_source);
        let source = catalog.map_or_else(|| requirement.to_string(), |source| source.to_string());
        let latest_fetch = latest_fetch.zip(prepared).map(|(fetched, prepared)| prepared.and(fetched));
        let current = locked.map(|old| format_version(&old.source, old.get_base_digest()));
        CheckedPackage {
            name: package_id.name.clone(),
            kind: package_id.kind,
            source,
            status,
            current,
            latest,
            note,
            latest_fetch,
        }
    }
}

/// Returns the location that `locked_source` is downloaded from, or `None` if it is not a catalog package.
fn get_artifact_location(locked_source: &LockedSource) -> Option<&str> {
    if let LockedSource::Registry { artifact, .. } = locked_source { Some(artifact.location()) } else { None }
}

fn summarize_error(error: &Error) -> String {
    waggle_types::text::summarize(&error.to_string(), 400)
}
