//! The input of the sync pipeline: the requested state, and the options that the user passed.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use waggle_types::error::Result;
use waggle_types::package::PackageId;
use waggle_types::project::{Lockfile, ManifestFile, PackageList};

use super::resolution::Resolution;
use super::{PackageChange, history};
use crate::Context;
use crate::agents::Agent;
use crate::audit_log::AuditAction;
use crate::catalog::{Catalog, RefreshMode};
use crate::installer::AdoptedItems;
use crate::sources::SourcePackage;
use crate::workspace::Workspace;

/// The command-line flags that control a sync.
#[derive(Debug, Clone, Default)]
pub struct SyncOptions {
    pub dry_run: bool,
    pub force: Option<ForceOptions>,
    pub trust: bool,
    pub discard_edits: bool,
    /// Whether the sync fails if the lockfile needs an update.
    pub locked: bool,
}

impl SyncOptions {
    pub fn get_refresh_mode(&self) -> RefreshMode {
        if self.dry_run { RefreshMode::DryRun } else { RefreshMode::IfNeeded }
    }
}

/// The reason and the expiry date of the waivers that `--force` creates.
#[derive(Debug, Clone, Default)]
pub struct ForceOptions {
    pub reason: Option<String>,
    pub expires: Option<Date>,
}

/// The state that a command requests for a workspace.
pub struct SyncRequest {
    pub manifest: ManifestFile,
    /// The previous lockfile. Its entries are reused wherever they still satisfy `manifest`.
    pub preferences: Lockfile,
    /// The resolution of `manifest`, if the command has already computed it.
    pub resolution: Option<Resolution>,
    /// The packages whose content is checked and reinstalled. Others change only if their manifest entry has changed.
    pub sync_targets: BTreeSet<PackageId>,
    /// The packages to relink, and to restore if missing. Their local modifications are preserved and are not an error.
    pub relink_targets: BTreeSet<PackageId>,
    /// The packages to install that were given on the command line.
    pub requested_packages: BTreeSet<PackageId>,
    /// The agents given on the command line. Each of `requested_packages` must be installed for at least one of them.
    pub requested_agents: Vec<&'static Agent>,
    /// The packages that the command has already fetched.
    pub fetched_packages: BTreeMap<PackageId, SourcePackage>,
    /// The patch files to write. `None` deletes the file.
    pub patches: BTreeMap<PackageId, Option<Vec<u8>>>,
    /// The changes to report for skills that are not in the lockfile.
    pub unmanaged_changes: Vec<PackageChange>,
    pub mode: SyncMode,
}

impl SyncRequest {
    pub fn new(workspace: &Workspace) -> Self {
        Self {
            manifest: workspace.manifest.clone(),
            preferences: workspace.lockfile.clone(),
            resolution: None,
            sync_targets: BTreeSet::new(),
            relink_targets: BTreeSet::new(),
            requested_packages: BTreeSet::new(),
            requested_agents: Vec::new(),
            fetched_packages: BTreeMap::new(),
            patches: BTreeMap::new(),
            unmanaged_changes: Vec::new(),
            mode: SyncMode::INSTALL,
        }
    }

    /// Requests the deletion of the patch of `package_id`. The patched copy is backed up like any modified copy.
    pub fn discard_patch(&mut self, package_id: &PackageId) {
        if self.manifest.patched.contains(package_id) {
            self.manifest.set_list_membership(PackageList::Patched, package_id, false);
            self.patches.insert(package_id.clone(), None);
        }
    }

    /// Resolves the manifest. Calls `load_catalog` only if `lockfile` leaves a requirement unresolved.
    pub fn resolve_dependencies<'c, C: Borrow<Catalog<'c>>>(
        &self,
        context: &Context<'_>,
        workspace: &Workspace,
        lockfile: &Lockfile,
        load_catalog: impl FnOnce() -> Result<C>,
    ) -> Result<Resolution> {
        let resolution = Resolution::from_lockfile(&self.manifest, lockfile);
        if resolution.unresolved.is_empty() {
            return Ok(resolution);
        }
        workspace.resolve_dependencies(context, load_catalog()?.borrow(), (&self.manifest, lockfile), &BTreeSet::new())
    }
}

/// The rules that differ between commands. The phases read these fields, and never check which command is running.
pub struct SyncMode {
    /// Whether a package may be locked to content that differs from its current lockfile entry.
    pub(super) can_relock: bool,
    /// Whether existing directories and config entries that waggle did not write are adopted.
    pub(super) adopts_existing: bool,
    pub(super) trust_rule: TrustRule,
    /// The action that overrides each package's own action in the report and the audit log.
    pub(super) action: Option<AuditAction>,
    /// The packages whose local modifications become patches.
    pub(super) kept_packages: BTreeSet<PackageId>,
    /// The history entry to restore exactly, and then to delete.
    pub(super) rollback_entry: Option<Box<history::HistoryEntry>>,
}

/// The rule that selects the packages whose commands become trusted without a prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TrustRule {
    /// Trusts the packages that the user requested, from a source that the user chose.
    Requested,
    /// Trusts the packages whose previous version was trusted and came from the same source.
    SameSource,
    /// Trusts the packages whose previous version was trusted.
    PreviouslyTrusted,
    /// Trusts no package. Untrusted commands are not an error.
    Never,
}

impl SyncMode {
    pub const INSTALL: Self = Self {
        can_relock: true,
        adopts_existing: false,
        trust_rule: TrustRule::Requested,
        action: None,
        kept_packages: BTreeSet::new(),
        rollback_entry: None,
    };

    pub fn for_import() -> Self {
        Self { adopts_existing: true, ..Self::INSTALL }
    }

    pub fn for_update() -> Self {
        Self { trust_rule: TrustRule::SameSource, ..Self::INSTALL }
    }

    pub fn for_keep(kept_packages: BTreeSet<PackageId>) -> Self {
        let trust_rule = TrustRule::PreviouslyTrusted;
        Self { can_relock: false, trust_rule, action: Some(AuditAction::Keep), kept_packages, ..Self::INSTALL }
    }

    pub fn for_rollback(entry: history::HistoryEntry) -> Self {
        let rollback_entry = Some(Box::new(entry));
        Self {
            can_relock: false,
            trust_rule: TrustRule::Never,
            action: Some(AuditAction::Rollback),
            rollback_entry,
            ..Self::INSTALL
        }
    }

    /// Returns whether the change being rolled back recorded the local modifications of `package_id` as a patch.
    pub(super) fn reverts_patch(&self, package_id: &PackageId) -> bool {
        self.rollback_entry.as_ref().is_some_and(|entry| entry.snapshot.after.kept_packages.contains(package_id))
    }

    /// Returns the paths and config entries that existed before the change being rolled back. The rollback must not
    /// delete them.
    pub(super) fn get_preserved_items(&self) -> &AdoptedItems {
        self.rollback_entry.as_ref().map_or(AdoptedItems::NONE, |entry| &entry.snapshot.after.adopted)
    }
}
