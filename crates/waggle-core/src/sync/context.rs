//! The immutable state that all phases of one sync share.

use std::collections::BTreeSet;
use std::path::PathBuf;

use waggle_types::error::{LogError, Result};
use waggle_types::package::PackageId;
use waggle_types::project::Checksums;

use super::history;
use super::request::{SyncOptions, SyncRequest};
use crate::Context;
use crate::installer::{AdoptedItems, Receipts};
use crate::target_agents::TargetAgents;
use crate::workspace::Workspace;

pub(super) struct SyncContext<'a> {
    pub context: &'a Context<'a>,
    pub workspace: &'a Workspace,
    pub options: &'a SyncOptions,
    pub request: &'a SyncRequest,
    /// The packages to relink, and to restore if missing. Their local modifications are preserved.
    pub relink_targets: BTreeSet<PackageId>,
    pub checksums: &'a Checksums,
    pub receipts: &'a Receipts,
    /// The directories and config entries that existed before waggle started to manage them.
    pub adopted: AdoptedItems,
    pub backup_directory: PathBuf,
    /// The agents in the requested manifest.
    pub shared_agents: TargetAgents,
    /// The agents in the manifest on disk.
    pub previous_shared_agents: TargetAgents,
    /// The agents in the user's `config.toml`.
    pub personal_agents: TargetAgents,
}

impl<'a> SyncContext<'a> {
    pub(super) fn new(
        context: &'a Context<'a>,
        workspace: &'a Workspace,
        options: &'a SyncOptions,
        request: &'a SyncRequest,
    ) -> Result<Self> {
        let scope = &workspace.scope;
        scope.resolve_write_path(&scope.get_skills_directory())?;
        let checksums = workspace.get_checksums()?;
        let receipts = workspace.get_receipts()?;
        let shared_agents = TargetAgents::from_manifest(scope, &request.manifest)?;
        let previous_shared_agents = TargetAgents::from_manifest(scope, &workspace.manifest)?;

        let mut relink_targets = request.relink_targets.clone();
        if shared_agents.agents != previous_shared_agents.agents {
            relink_targets.extend(request.preferences.packages.keys().cloned());
        }
        relink_targets.retain(|package_id| {
            !request.sync_targets.contains(package_id) && !request.fetched_packages.contains_key(package_id)
        });

        let start_time = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.6fZ");
        Ok(Self {
            context,
            workspace,
            options,
            request,
            relink_targets,
            checksums,
            receipts,
            adopted: load_adopted_items(receipts, &scope.state_directory),
            backup_directory: context.home.get_backups_directory().join(start_time.to_string()),
            shared_agents,
            previous_shared_agents,
            personal_agents: TargetAgents::new(scope, &context.settings.agents, "config.toml")?,
        })
    }
}

/// Returns the items that earlier syncs adopted: from `receipts`, or else from the history in `state_directory`.
fn load_adopted_items(receipts: &Receipts, state_directory: &std::path::Path) -> AdoptedItems {
    receipts.adopted.clone().unwrap_or_else(|| {
        let mut adopted = AdoptedItems::default();
        for entry in history::read_entries(state_directory) {
            if let Some(entry) = entry.ok_or_log("cannot read a history entry") {
                adopted.insert_all(&entry.snapshot.after.adopted);
            }
        }
        adopted
    })
}
