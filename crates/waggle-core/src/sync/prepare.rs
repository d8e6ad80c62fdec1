//! Phase 2: loads and patches the files of each package, and fetches only those that are not available locally.

use std::collections::BTreeMap;

use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::{Digest, PackageId, patch};
use waggle_types::project::{
    Checksums, Dependencies, LockedPackage, LockedSource, Lockfile, PatchDigests, RequirementSource,
};

use super::error::SyncError;
use super::errors::{create_digest_mismatch_error, create_missing_source_error};
use super::prepared_package::PreparedPackage;
use super::resolution::Resolution;
use super::{SyncContext, SyncRequest, tree_loader};
use crate::sources::{FetchRequest, SourcePackage};
use crate::workspace::Workspace;
use crate::{Context, kinds};

#[derive(Default)]
pub(super) struct PreparedPackages {
    /// The new lockfile. The entries of `affected_packages` do not have their scan results yet.
    pub lockfile: Lockfile,
    /// The packages that the sync affects. The value is `None` for one that is removed or disabled.
    pub affected_packages: BTreeMap<PackageId, Option<PreparedPackage>>,
    pub patches: Patches,
}

/// The patch files to write. `None` deletes one.
pub(super) type Patches = BTreeMap<PackageId, Option<Vec<u8>>>;

/// The preparation of one package.
struct PrepareTask<'a> {
    package_id: &'a PackageId,
    /// The package's lockfile entry, if that still satisfies the manifest.
    locked: Option<&'a LockedPackage>,
    patch: Option<Vec<u8>>,
    state: PrepareState,
}

enum PrepareState {
    /// The lockfile entry is kept, and the sync does not affect the package.
    Unaffected,
    /// The lockfile entry is kept, and the package is disabled, so its files are not needed.
    Inactive,
    Prepared(PreparedPackage),
    /// The source's files are loaded, and the patch is not applied yet.
    Unpatched(PreparedPackage),
    NeedsFetch(FetchRequest),
}

struct PackagePreparer<'a> {
    context: &'a Context<'a>,
    workspace: &'a Workspace,
    checksums: &'a Checksums,
    resolution: &'a Resolution,
    request: &'a SyncRequest,
    relink_targets: &'a std::collections::BTreeSet<PackageId>,
    previous_round: &'a PreparedPackages,
    /// Whether `--locked` was passed.
    is_locked: bool,
}

/// Prepares the packages of `resolution`. Those that `previous_round` has prepared are not fetched again.
pub(super) fn prepare_packages(
    sync: &SyncContext<'_>,
    resolution: &Resolution,
    previous_round: &PreparedPackages,
) -> Result<PreparedPackages> {
    let SyncContext { context, workspace, checksums, request, relink_targets, .. } = sync;
    let preparer = PackagePreparer {
        context,
        workspace,
        checksums,
        resolution,
        request,
        relink_targets,
        previous_round,
        is_locked: sync.options.locked,
    };
    let tasks = parallel::try_map(&resolution.packages, |(package_id, requirement)| {
        preparer.start_task(package_id, requirement)
    })?;
    let fetch_requests = tasks.iter().filter_map(|task| match &task.state {
        PrepareState::NeedsFetch(fetch_request) => Some((task.package_id.clone(), fetch_request.clone())),
        _ => None,
    });
    let mut fetched = context.create_fetcher().fetch_all(fetch_requests);
    let tasks: Vec<_> = tasks.into_iter().map(|task| (fetched.remove(task.package_id), task)).collect();
    let finished_tasks = parallel::try_map(tasks, |(fetched, task)| preparer.finish_task(task, fetched))?;

    let removed_ids =
        workspace.lockfile.packages.keys().filter(|package_id| !resolution.packages.contains_key(*package_id));
    let mut affected_packages: BTreeMap<_, _> = removed_ids.map(|package_id| (package_id.clone(), None)).collect();
    let mut packages = BTreeMap::new();
    let mut patches = previous_round.patches.clone();
    for PrepareTask { package_id, locked, patch, state } in finished_tasks {
        if let PrepareState::Prepared(prepared) = state {
            let entry = prepared.to_locked_package(request.preferences.packages.get(package_id));
            packages.insert(
                package_id.clone(),
                LockedPackage { dependencies: collect_dependencies(package_id, &prepared, resolution)?, ..entry },
            );
            if let Some(patch) = patch {
                patches.insert(package_id.clone(), prepared.patched.map(|_| patch));
            }
            affected_packages.insert(package_id.clone(), Some(prepared));
        } else {
            if let Some(locked) = locked {
                packages.insert(package_id.clone(), locked.clone());
            }
            if matches!(state, PrepareState::Inactive) {
                affected_packages.insert(package_id.clone(), None);
            }
        }
    }

    Ok(PreparedPackages {
        lockfile: Lockfile { packs: resolution.packs.clone(), packages },
        affected_packages,
        patches,
    })
}

/// Returns the dependencies in a plugin's manifest and, for a plugin from the catalog, those in its catalog entry.
fn collect_dependencies(
    package_id: &PackageId,
    prepared: &PreparedPackage,
    resolution: &Resolution,
) -> Result<Dependencies> {
    if !package_id.kind.has_components() {
        return Ok(Dependencies::new());
    }
    let resolved_dependencies = resolution.dependencies.get(package_id).cloned().unwrap_or_default();
    let mut dependencies =
        prepared.locked_source.get_catalog_source().map_or_default(|_| resolved_dependencies.clone());
    for (declared, range) in kinds::get_handler(package_id.kind)
        .read_metadata(&prepared.tree)
        .map_err(|error| error.with_context(package_id))?
        .dependencies
    {
        let resolved_id = resolved_dependencies.keys().find(|id| id.package_id() == declared.package_id()).cloned();
        dependencies.entry(resolved_id.unwrap_or(declared)).or_insert(range);
    }
    Ok(dependencies)
}

impl<'a> PackagePreparer<'a> {
    fn is_rollback(&self) -> bool {
        self.request.mode.rollback_entry.is_some()
    }

    /// Prepares `package_id` as far as is possible without fetching its source.
    fn start_task(&self, package_id: &'a PackageId, requirement: &RequirementSource) -> Result<PrepareTask<'a>> {
        let request = self.request;
        let workspace = self.workspace;
        let locked = request
            .preferences
            .packages
            .get(package_id)
            .filter(|locked| self.resolution.accepts_source(package_id, &locked.source));
        let patch = if request.manifest.patched.contains(package_id) && !self.is_rollback() {
            Some(self.read_patch(package_id)?)
        } else {
            None
        };
        if let Some(Some(prepared)) = self.previous_round.affected_packages.get(package_id)
            && self.resolution.accepts_source(package_id, &prepared.locked_source)
        {
            return Ok(PrepareTask { package_id, locked, patch, state: PrepareState::Prepared(prepared.clone()) });
        }
        let state = match (request.fetched_packages.get(package_id), locked) {
            (Some(fetched), _) => {
                PrepareState::Unpatched(PreparedPackage::from_fetched(workspace, package_id, fetched.clone())?)
            }
            (None, None) => PrepareState::NeedsFetch(match self.resolution.selected.get(package_id) {
                Some(selected_source) => FetchRequest::Pinned(selected_source.clone()),
                None => FetchRequest::Latest { requirement: requirement.clone(), fallback_name: None },
            }),
            (None, Some(locked))
                if self.is_rollback()
                    || locked.patched.map(|patched| patched.patch) == patch.as_ref().map(Digest::hash_bytes) =>
            {
                self.load_locked_package(package_id, locked)?
            }
            (None, Some(locked)) => {
                match tree_loader::load_cached_base_tree(self.context, workspace, package_id, locked) {
                    Some(base) => PrepareState::Unpatched(PreparedPackage {
                        patched: None,
                        ..PreparedPackage::from_locked(locked, base, false)
                    }),
                    None => PrepareState::NeedsFetch(self.create_fetch_request(package_id, locked)),
                }
            }
        };
        Ok(PrepareTask { package_id, locked, patch, state })
    }

    /// Returns the request that fetches `locked`. A path source that may be relocked is read as in a new install.
    fn create_fetch_request(&self, package_id: &PackageId, locked: &LockedPackage) -> FetchRequest {
        let can_relock =
            self.request.sync_targets.contains(package_id) && self.request.mode.can_relock && !self.is_locked;
        if can_relock && matches!(locked.source, LockedSource::Path { .. }) {
            FetchRequest::Pinned(locked.source.clone())
        } else {
            self.workspace.create_fetch_request(package_id, locked)
        }
    }

    fn read_patch(&self, package_id: &PackageId) -> Result<Vec<u8>> {
        let path = self.workspace.scope.get_patch_path(package_id);
        let patch =
            self.previous_round.patches.get(package_id).cloned().map_or_else(|| sys::read_optional(&path), Ok)?;
        patch.ok_or_else(|| {
            SyncError::MissingPatch { path: self.workspace.scope.format_path(&path), package_id: package_id.clone() }
                .into()
        })
    }

    /// Returns the state of a package whose lockfile entry and patch are both still valid.
    fn load_locked_package(&self, package_id: &PackageId, locked: &LockedPackage) -> Result<PrepareState> {
        let request = self.request;
        let workspace = self.workspace;
        let is_active = workspace.is_active(&request.manifest, package_id, &locked.source);
        let has_files = is_active && package_id.kind.has_directory();
        let has_current_checksums = if has_files {
            self.checksums.get_verified_hashes(package_id, locked).is_some()
        } else {
            !self.checksums.0.contains_key(package_id)
        };
        let is_target = request.sync_targets.contains(package_id) || self.relink_targets.contains(package_id);
        if has_current_checksums && !is_target && workspace.lockfile.packages.get(package_id) == Some(locked) {
            return Ok(PrepareState::Unaffected);
        }
        if !is_active {
            return Ok(PrepareState::Inactive);
        }
        // A path source is read in its current state. An embedded package never comes from the cache or the disk.
        let can_relock = request.sync_targets.contains(package_id) && request.mode.can_relock;
        let must_read_source = can_relock
            && workspace.get_source_path(&locked.source).is_some_and(|source| workspace.is_source_required(&source));
        if must_read_source || tree_loader::is_embedded(&locked.source, locked.patched) {
            return Ok(PrepareState::NeedsFetch(self.create_fetch_request(package_id, locked)));
        }
        Ok(match workspace.read_installed_tree(package_id, locked.digest) {
            Some(tree) => PrepareState::Prepared(PreparedPackage::from_locked(locked, tree, true)),
            None if can_relock && workspace.is_in_place(package_id, &locked.source) => {
                return Err(create_missing_source_error(package_id, &locked.source.to_requirement()));
            }
            None => match self.context.get_package_cache().get(locked.digest) {
                Some(tree) => PrepareState::Prepared(PreparedPackage {
                    is_cached: true,
                    ..PreparedPackage::from_locked(locked, tree, false)
                }),
                None => PrepareState::NeedsFetch(self.create_fetch_request(package_id, locked)),
            },
        })
    }

    /// Applies the patch to the `fetched` or already loaded files, and verifies their digests against the lockfile.
    fn finish_task(
        &self,
        mut task: PrepareTask<'a>,
        fetched: Option<Result<Option<SourcePackage>>>,
    ) -> Result<PrepareTask<'a>> {
        let package_id = task.package_id;
        let (unpatched, expected_entry) = match (task.state, fetched) {
            (PrepareState::Unpatched(unpatched), _) => (unpatched, None),
            (PrepareState::NeedsFetch(fetch_request), Some(fetched)) => {
                let fetched = fetched
                    .map_err(|error| error.with_context(package_id))?
                    .ok_or_else(|| create_missing_source_error(package_id, &fetch_request.to_requirement()))?;
                let can_relock = matches!(fetched.locked_source, LockedSource::Path { .. })
                    && self.request.sync_targets.contains(package_id)
                    && !self.is_rollback();
                (
                    PreparedPackage::from_fetched(self.workspace, package_id, fetched)?,
                    task.locked.filter(|_| !can_relock),
                )
            }
            (state, _) => return Ok(PrepareTask { state, ..task }),
        };
        if let Some(locked) = expected_entry.filter(|locked| locked.get_base_digest() != unpatched.tree.digest()) {
            return Err(create_digest_mismatch_error(package_id, locked.get_base_digest(), unpatched.tree.digest()));
        }
        if self.is_rollback() && expected_entry.is_some_and(|locked| locked.patched.is_some()) {
            task.patch = Some(self.read_patch(package_id)?);
        }
        let prepared = match &mut task.patch {
            Some(patch) => self.apply_patch(package_id, unpatched, patch)?,
            None => unpatched,
        };
        match expected_entry
            .filter(|locked| locked.patched == prepared.patched && locked.digest != prepared.tree.digest())
        {
            Some(locked) => Err(create_digest_mismatch_error(package_id, locked.digest, prepared.tree.digest())),
            None => Ok(PrepareTask { state: PrepareState::Prepared(prepared), ..task }),
        }
    }

    /// Applies `patch` to `prepared`. If the base tree has changed, does a three-way merge and rewrites `patch`.
    fn apply_patch(
        &self,
        package_id: &PackageId,
        mut prepared: PreparedPackage,
        patch: &mut Vec<u8>,
    ) -> Result<PreparedPackage> {
        let patch_path = self.workspace.scope.format_path(&self.workspace.scope.get_patch_path(package_id));
        let base = prepared.tree;
        let outdated_entry = self
            .request
            .preferences
            .packages
            .get(package_id)
            .filter(|old| old.patched.is_some() && old.get_base_digest() != base.digest());
        let old_base = outdated_entry
            .map(|old| tree_loader::load_base_tree(self.context, self.workspace, package_id, old))
            .transpose();
        prepared.tree = match old_base {
            Ok(Some(old_base)) => {
                let modified = patch::apply(&old_base, patch).map_err(|error| error.with_context(&patch_path))?;
                let merged = patch::merge_trees(&old_base, &modified, &base).map_err(|error| {
                    let PackageId { kind, name } = package_id;
                    error.with_context(package_id).with_hint(format!(
                        "nothing was changed; revert your modifications to those lines and run `waggle {kind} keep {name}`, or discard \
                         the whole patch with `waggle update {package_id} --discard-edits` and reapply it from the backup"
                    ))
                })?;
                *patch = patch::create_patch(&base, &merged);
                prepared.notes.push("the patch was merged into the new version".to_owned());
                merged
            }
            Err(error) if error.code() != Code::DigestMismatch && error.code() != Code::NotFound => return Err(error),
            // The base is unchanged, or the old base is permanently unavailable and the patch may still apply cleanly.
            _ => patch::apply(&base, patch).map_err(|error| error.with_context(&patch_path))?,
        };
        kinds::get_handler(package_id.kind)
            .read_metadata(&prepared.tree)
            .map_err(|error| error.with_context(package_id))?;
        if prepared.tree.digest() != base.digest() {
            prepared.patched = Some(PatchDigests { base: base.digest(), patch: Digest::hash_bytes(patch) });
            prepared.base_tree = Some(base);
        }
        Ok(prepared)
    }
}
