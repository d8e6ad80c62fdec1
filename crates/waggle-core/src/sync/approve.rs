//! Phase 3: checks the prepared packages with the gate, and completes the lockfile and the manifest.

use std::collections::{BTreeMap, BTreeSet};

use waggle_gate::Assessment;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::{PackageId, PackageIdSpec};
use waggle_types::project::AnalysisRevision;
use waggle_types::project::{LockedPackage, Lockfile, ManifestFile, PackageList, get_builtin_source};
use waggle_types::text;

use super::context::SyncContext;
use super::errors::create_outdated_lockfile_error;
use super::policy_check::{ApprovedPackage, NOTHING_CHANGED, PolicyChecker, PolicySubject, ReleaseStatus};
use super::prepare::{Patches, PreparedPackages};
use super::prepared_package::PreparedPackage;
use super::resolution::Resolution;
use crate::catalog::SourceScope;
use crate::policy;
use crate::workspace::{Workspace, create_source_setting};

/// The packages that the sync changes. The value is `None` for one that is removed or disabled, and so needs no files.
pub(super) type CheckedPackages = BTreeMap<PackageId, Option<(PreparedPackage, ApprovedPackage)>>;

/// The final contents of the project files, and the trees that the gate approved.
pub(super) struct ApprovedPackages {
    pub manifest: ManifestFile,
    pub lockfile: Lockfile,
    pub patches: Patches,
    pub checked_packages: CheckedPackages,
}

pub(super) fn approve_packages(
    sync: &SyncContext<'_>,
    resolution: &Resolution,
    prepared: PreparedPackages,
) -> Result<ApprovedPackages> {
    let PreparedPackages { mut lockfile, affected_packages, patches } = prepared;
    let checked_packages = check_packages(sync, resolution, affected_packages, &lockfile)?;
    let mut manifest = sync.request.manifest.clone();
    for (package_id, (_, approved)) in
        checked_packages.iter().filter_map(|(package_id, checked)| Some((package_id, checked.as_ref()?)))
    {
        for waiver in &approved.new_waivers {
            manifest.add_waiver(waiver.clone());
        }
        if let Some(entry) = lockfile.packages.get_mut(package_id) {
            record_assessment(sync, package_id, approved, entry);
        }
    }
    if sync.options.locked {
        require_unchanged_lockfile(sync.workspace, &lockfile)?;
        require_accurate_lockfile(sync, &checked_packages)?;
    }
    if sync.request.mode.can_relock {
        copy_user_sources(sync, &lockfile, &mut manifest)?;
    }
    if sync.request.mode.rollback_entry.is_none() {
        prune_manifest(sync.workspace, &lockfile, &patches, &mut manifest);
    }
    Ok(ApprovedPackages { manifest, lockfile, patches, checked_packages })
}

fn check_packages(
    sync: &SyncContext<'_>,
    resolution: &Resolution,
    affected_packages: BTreeMap<PackageId, Option<PreparedPackage>>,
    lockfile: &Lockfile,
) -> Result<CheckedPackages> {
    let SyncContext { context, workspace, options, request, .. } = sync;
    for package_id in affected_packages.keys() {
        workspace.get_install_root(package_id.kind)?;
    }
    let mut checked_packages: CheckedPackages =
        affected_packages.keys().map(|package_id| (package_id.clone(), None)).collect();
    let prepared: Vec<_> =
        affected_packages.into_iter().filter_map(|(package_id, prepared)| Some((package_id, prepared?))).collect();
    let policies = workspace.get_policies(context)?;
    for (package_id, package) in &prepared {
        for url in &package.submodules {
            policy::check_submodule(&policies, url).map_err(|error| error.with_context(package_id))?;
        }
    }
    let subjects = prepared.iter().map(|(package_id, PreparedPackage { locked_source, tree, publish_date, .. })| {
        let is_locked =
            request.preferences.packages.get(package_id).is_some_and(|locked| locked.source == *locked_source);
        let release = if is_locked {
            ReleaseStatus::Locked
        } else {
            ReleaseStatus::New(resolution.publish_dates.get(package_id).copied().or(*publish_date))
        };
        PolicySubject { package_id, locked_source, tree, release }
    });
    let approved = PolicyChecker { context, workspace, options, consequence: NOTHING_CHANGED }
        .check_packages(&request.manifest, subjects)?;
    for ((package_id, prepared), approved) in prepared.into_iter().zip(approved) {
        checked_packages.insert(package_id, Some((prepared, approved)));
    }

    // A pull can remove a package from the lockfile and leave its files installed.
    let components = [lockfile.get_component_owners(), workspace.lockfile.get_component_owners()];
    for package_id in sync.receipts.list_package_ids() {
        let is_locked =
            lockfile.contains(package_id) || components.iter().any(|components| components.contains_key(package_id));
        if request.sync_targets.contains(package_id) && !is_locked {
            checked_packages.insert(package_id.clone(), None);
        }
    }
    Ok(checked_packages)
}

/// Writes the scan result to `entry`. An entry whose content has not changed is rewritten only if it is a sync target.
fn record_assessment(
    sync: &SyncContext<'_>,
    package_id: &PackageId,
    approved: &ApprovedPackage,
    locked_package: &mut LockedPackage,
) {
    let can_rewrite = !sync.options.locked && sync.request.sync_targets.contains(package_id);
    let Assessment { severity, permissions, .. } = &approved.assessment;
    let is_unchanged =
        |previous: &LockedPackage| (previous.severity, &previous.permissions) == (*severity, permissions);
    let previous =
        sync.request.preferences.packages.get(package_id).filter(|it| it.has_same_resolution(locked_package));
    match previous {
        Some(previous) if !can_rewrite => locked_package.clone_from(previous),
        _ => {
            locked_package.analysis =
                previous.filter(|it| is_unchanged(it)).map_or(AnalysisRevision::CURRENT, |it| it.analysis);
            locked_package.severity = *severity;
            locked_package.permissions.clone_from(permissions);
        }
    }
}

/// Copies to `manifest` the user's catalog sources that `lockfile` newly uses, so that teammates can update from them.
fn copy_user_sources(sync: &SyncContext<'_>, lockfile: &Lockfile, manifest: &mut ManifestFile) -> Result<()> {
    let SyncContext { context, workspace, .. } = sync;
    let is_new = |package_id: &PackageId| {
        lockfile.get_catalog_source(package_id) != workspace.lockfile.get_catalog_source(package_id)
    };
    for name in lockfile.package_ids().filter(is_new).filter_map(|package_id| lockfile.get_catalog_source(&package_id))
    {
        if name != get_builtin_source()
            && !manifest.sources.contains_key(&name)
            && let Some(source) =
                workspace.get_source_list(context)?.get(&name).filter(|source| source.scope == SourceScope::User)
        {
            manifest.set_source(&name, Some(create_source_setting(context, source)));
        }
    }
    Ok(())
}

fn require_unchanged_lockfile(workspace: &Workspace, lockfile: &Lockfile) -> Result<()> {
    let old = &workspace.lockfile;
    let is_changed = |package_id: &PackageId| {
        if package_id.kind.is_group() {
            old.packs.get(&package_id.name) != lockfile.packs.get(&package_id.name)
        } else {
            old.packages.get(package_id) != lockfile.packages.get(package_id)
        }
    };
    let changed_ids: BTreeSet<_> = old.package_ids().chain(lockfile.package_ids()).filter(is_changed).collect();
    if changed_ids.is_empty() && !workspace.is_lockfile_conflicted {
        return Ok(());
    }
    Err(create_outdated_lockfile_error(workspace).with_details(changed_ids))
}

/// Fails if the lockfile, which reviewers read, records a lower severity or fewer permissions than the gate finds. For an
/// entry that an earlier revision of the analysis wrote, it only warns.
fn require_accurate_lockfile(sync: &SyncContext<'_>, checked_packages: &CheckedPackages) -> Result<()> {
    let SyncContext { context, workspace, .. } = sync;
    let mut details = Vec::new();
    for (package_id, locked) in &workspace.lockfile.packages {
        if let Some(Some((_, approved))) = checked_packages.get(package_id) {
            let omissions = locked.list_omissions(approved.assessment.severity, &approved.assessment.permissions);
            if locked.has_current_analysis() {
                details.extend(omissions.iter().map(|omission| format!("{package_id}: {omission}")));
            } else if !omissions.is_empty() {
                let omissions = text::summarize(&omissions.join("; "), 200);
                context.frontend.warn(&format!(
                    "{package_id}: locked by an earlier waggle, and {omissions}; run `waggle install` to record this"
                ));
            }
        }
    }
    if details.is_empty() { Ok(()) } else { Err(create_outdated_lockfile_error(workspace).with_details(details)) }
}

/// Removes from `manifest` the waivers, list entries and exclusions of the versions and packages that this sync
/// replaces or removes, and updates its `patched` list from `patches`.
fn prune_manifest(workspace: &Workspace, lockfile: &Lockfile, patches: &Patches, manifest: &mut ManifestFile) {
    for (package_id, old) in &workspace.lockfile.packages {
        let new = lockfile.packages.get(package_id);
        if new.is_none_or(|new| new.digest != old.digest) {
            manifest.retain_waivers(|waiver| {
                waiver.package != *package_id || new.is_some_and(|new| new.digest == waiver.digest)
            });
        }
        if new.is_none() {
            for list in [PackageList::Enabled, PackageList::Disabled, PackageList::Patched] {
                manifest.set_list_membership(list, package_id, false);
            }
            manifest.set_skipped_agents(package_id, Vec::new());
        }
    }
    for (package_id, patch) in patches {
        manifest.set_list_membership(PackageList::Patched, package_id, patch.is_some());
    }
    if !workspace.manifest.excluded.is_empty() && *lockfile != workspace.lockfile {
        let dependents = lockfile.get_dependents();
        let is_needed = |excluded: &PackageIdSpec| dependents.keys().any(|package_id| excluded.matches(package_id));
        manifest.retain_excluded(|excluded| !workspace.manifest.excluded.contains(excluded) || is_needed(excluded));
    }
}
