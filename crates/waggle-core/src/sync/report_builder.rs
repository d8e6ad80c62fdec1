//! Builds the report of a sync, and warns about each package that changes.

use waggle_gate::{Assessment, SourceTrust};
use waggle_types::error::LogError;
use waggle_types::package::{Kind, Name, PackageId, Permissions, Severity, patch};
use waggle_types::project::{LockedPackage, Lockfile};

use super::install_plan::{InstallPlan, PackageEffect};
use super::{ApprovedPackages, CheckedPackages, PackageChange, ScopeSummary, SyncContext, SyncReport, tree_loader};
use crate::audit_log::AuditAction;

/// Returns the report, without its steps, and prints the warnings for each package that changes.
pub(super) fn build_report(
    sync: &SyncContext<'_>,
    approved: &ApprovedPackages,
    install_plan: &InstallPlan,
    mut added_permissions: std::collections::BTreeMap<PackageId, Permissions>,
) -> SyncReport {
    let ApprovedPackages { lockfile, checked_packages, .. } = approved;
    let mut report = SyncReport {
        scope: ScopeSummary::from_scope(&sync.workspace.scope),
        dry_run: sync.options.dry_run,
        agents: sync.shared_agents.agents.union(&sync.personal_agents.agents).map(|agent| agent.id).collect(),
        changes: list_pack_changes(sync, lockfile),
        unchanged: Vec::new(),
        steps: Vec::new(),
    };
    for (package_id, effect) in &install_plan.effects {
        for warning in &effect.warnings {
            sync.context.frontend.warn(warning);
        }
        match classify_action(sync, package_id, lockfile.packages.get(package_id), effect) {
            Some(action) => report.changes.push(add_layout_details(
                sync,
                build_package_change(sync, package_id, action, lockfile, checked_packages),
                effect,
            )),
            None if lockfile.contains(package_id) => report.unchanged.push(package_id.clone()),
            None => {}
        }
    }
    report.changes.extend(sync.request.unmanaged_changes.iter().cloned());
    for package in &mut report.changes {
        package.action = sync.request.mode.action.unwrap_or(package.action);
        package.added_permissions = added_permissions.remove(&package.kind.package_id(&package.name));
    }
    report
}

fn list_pack_changes(sync: &SyncContext<'_>, after: &Lockfile) -> Vec<PackageChange> {
    let before = &sync.workspace.lockfile;
    let names: std::collections::BTreeSet<_> = before.packs.keys().chain(after.packs.keys()).collect();
    let describe_pack = |name: &Name| {
        let [old, new] = [before, after].map(|lockfile| lockfile.packs.get(name).map(|pack| pack.version.to_string()));
        let action = match (&old, &new) {
            _ if before.packs.get(name) == after.packs.get(name) => return None,
            (None, _) => AuditAction::Install,
            (_, None) => AuditAction::Remove,
            _ => AuditAction::Update,
        };
        let source = &after.packs.get(name).or(before.packs.get(name))?.source;
        let trust = sync.workspace.get_source_trust(sync.context, source);
        let change = PackageChange::new(&Kind::Pack.package_id(name), action, source.to_string(), trust);
        Some(PackageChange { version: new, previous_version: old, ..change })
    };
    names.into_iter().filter_map(describe_pack).collect()
}

/// Returns the action to report for `package_id`, whose new lockfile entry is `after`, or `None` if it is unchanged.
fn classify_action(
    sync: &SyncContext<'_>,
    package_id: &PackageId,
    after: Option<&LockedPackage>,
    effect: &PackageEffect,
) -> Option<AuditAction> {
    let workspace = sync.workspace;
    let (before, after) = match (workspace.lockfile.packages.get(package_id), after) {
        (None, None) => return effect.has_changes.then_some(AuditAction::Remove),
        (Some(_), None) => return Some(AuditAction::Remove),
        (None, Some(_)) => return Some(AuditAction::Install),
        (Some(before), Some(after)) => (before, after),
    };
    let was_disabled = workspace.manifest.disabled.contains(package_id);
    let is_disabled = sync.request.manifest.disabled.contains(package_id);
    let only_deletes = effect.has_changes && !effect.has_writes;
    let restores_config_entries =
        package_id.kind.may_have_config_entries() && effect.has_writes && !sync.relink_targets.contains(package_id);
    if !before.has_same_resolution(after) {
        Some(AuditAction::Update)
    } else if before.tools != after.tools {
        Some(AuditAction::Pin)
    } else if was_disabled && !is_disabled {
        Some(AuditAction::Enable)
    } else if is_disabled && (!was_disabled || only_deletes) {
        Some(AuditAction::Disable)
    } else if effect.is_directory_written.is_some() || restores_config_entries {
        Some(AuditAction::Restore)
    } else {
        effect.has_changes.then_some(AuditAction::Link)
    }
}

/// Adds the automatic commands and the unsupported components to `change`, and warns about what no agent can use.
fn add_layout_details(
    sync: &SyncContext<'_>,
    change: PackageChange,
    PackageEffect { layout, .. }: &PackageEffect,
) -> PackageChange {
    if change.action == AuditAction::Pin {
        return change;
    }
    let package_id = change.kind.package_id(&change.name);
    let unsupported = layout.describe_unsupported_components();
    for description in &unsupported {
        sync.context.frontend.warn(&format!("{package_id}: {description}"));
    }
    let needs_agent =
        (!layout.auto_commands.is_empty() || layout.has_native_only_components) && change.action != AuditAction::Link;
    if needs_agent && sync.shared_agents.agents.is_empty() && sync.personal_agents.agents.is_empty() {
        sync.context.frontend.warn(&format!(
            "{package_id}: no agent is configured to use it; add one with `waggle install --agent NAME`"
        ));
    }
    PackageChange { auto_commands: layout.auto_commands.clone(), unsupported, ..change }
}

fn build_package_change(
    sync: &SyncContext<'_>,
    package_id: &PackageId,
    action: AuditAction,
    lockfile: &Lockfile,
    checked_packages: &CheckedPackages,
) -> PackageChange {
    let context = sync.context;
    let before = sync.workspace.lockfile.packages.get(package_id);
    let Some((prepared, approved)) = checked_packages.get(package_id).and_then(Option::as_ref) else {
        let Some(entry) = lockfile.packages.get(package_id).or(before) else {
            return PackageChange::new(package_id, action, "an earlier lock".to_owned(), SourceTrust::Unknown);
        };
        let assessment = Assessment { severity: entry.severity, ..Assessment::default() };
        let trust = sync.workspace.get_package_trust(context, &entry.source);
        let change =
            PackageChange::from_assessment(package_id, action, &entry.source, trust, entry.digest, &assessment);
        let is_removed = !lockfile.packages.contains_key(package_id);
        return if is_removed {
            PackageChange { previous_version: change.version, version: None, ..change }
        } else {
            change
        };
    };
    let trust = sync.workspace.get_package_trust(context, &prepared.locked_source);
    let mut change = PackageChange::from_assessment(
        package_id,
        action,
        &prepared.locked_source,
        trust,
        prepared.tree.digest(),
        &approved.assessment,
    );
    change.approval = approved.approval;
    change.reason = approved.reason.clone();
    if !matches!(action, AuditAction::Link | AuditAction::Pin) {
        let summary = approved.assessment.summarize_findings(Severity::Medium, context.frontend.is_verbose());
        let findings = summary.groups.iter().map(ToString::to_string).chain(summary.describe_omissions());
        let risk = approved
            .assessment
            .describe_untrusted_source_risk(change.trust)
            .map(|risk| format!("it comes from an unknown source and {risk}"));
        for note in &prepared.notes {
            context.frontend.note(&format!("{package_id}: {note}"));
        }
        for warning in prepared.warnings.iter().cloned().chain(findings).chain(risk) {
            context.frontend.warn(&format!("{package_id}: {warning}"));
        }
    }
    if action == AuditAction::Install && change.trust != SourceTrust::Builtin {
        sync.workspace.warn_if_confusable(context, &package_id.name);
    }
    let patch_path = sync.workspace.scope.get_patch_path(package_id);
    if action == AuditAction::Install && prepared.patched.is_none() && patch_path.exists() {
        context.frontend.note(&format!(
            "{package_id}: `{}` is a patch from an earlier install; to apply it, list the package under `patched` in the manifest and run `waggle install`",
            sync.workspace.scope.format_path(&patch_path)
        ));
    }
    if let Some(before) = before.filter(|_| action == AuditAction::Update) {
        change.previous_version = before.source.format_version();
        change.files = sync
            .checksums
            .get_verified_hashes(package_id, before)
            .map_or_default(|old| old.list_differences(&prepared.tree.get_file_hashes()));
        if sync.options.dry_run {
            let old = tree_loader::load_locked_tree(context, sync.workspace, package_id, before)
                .ok_or_log(format_args!("cannot load the previous version of `{package_id}`"));
            change.diff = old.map(|old| patch::format_diff(&old, &prepared.tree));
        }
    }
    change
}
