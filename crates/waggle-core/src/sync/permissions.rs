//! Requires the user's approval of the permissions that an update adds.

use std::collections::BTreeMap;

use waggle_gate::Approval;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::{PackageId, Permissions};
use waggle_types::text;

use super::error::SyncError;
use super::{CheckedPackages, PackageChange, SyncContext, tree_loader};
use crate::audit_log::AuditAction;
use crate::config::TrustStore;

/// Returns the permissions that each updated package adds. Fails, and records that in the audit log, if the user does
/// not approve them.
pub(super) fn confirm_added_permissions(
    sync: &SyncContext<'_>,
    checked_packages: &CheckedPackages,
) -> Result<BTreeMap<PackageId, Permissions>> {
    let SyncContext { context, workspace, options, request, .. } = sync;
    if !request.mode.can_relock {
        return Ok(BTreeMap::new());
    }
    let trust_store = TrustStore::new(&context.home);
    let mut added_by_package = BTreeMap::new();
    let mut rejected = Vec::new();
    for (package_id, (prepared, approved)) in
        checked_packages.iter().filter_map(|(package_id, checked)| Some((package_id, checked.as_ref()?)))
    {
        let digest = prepared.tree.digest();
        // A package whose source is its install directory is written by the user, so it needs no approval.
        let Some(old) = workspace
            .lockfile
            .packages
            .get(package_id)
            .filter(|old| old.digest != digest && !workspace.is_in_place(package_id, &old.source))
        else {
            continue;
        };
        // The old version is scanned again, because an older waggle may have recorded fewer permissions for it.
        let old_assessment = tree_loader::load_cached_tree(context, workspace, package_id, old)
            .map(|tree| context.scan_tree(tree, options.dry_run).into_assessment());
        let added_permissions = approved
            .assessment
            .permissions
            .difference(old_assessment.as_ref().map_or(&old.permissions, |old_assessment| &old_assessment.permissions));
        let lines: Vec<_> = added_permissions
            .iter_by_kind()
            .map(|(kind, values)| format!("{package_id} gains {kind}: {}", text::join_with_commas(values)))
            .collect();
        if lines.is_empty() {
            continue;
        }
        added_by_package.insert(package_id.clone(), added_permissions);
        if options.dry_run || trust_store.contains_permissions(digest) {
            continue;
        }
        let prompt_user =
            || context.frontend.confirm(&format!("Approve these new permissions for `{package_id}`?"), &lines);
        if options.trust || (context.frontend.is_interactive() && prompt_user()?) {
            trust_store.insert_permissions(digest)?;
        } else {
            let trust = workspace.get_package_trust(context, &prepared.locked_source);
            let blocked_change = PackageChange::from_assessment(
                package_id,
                AuditAction::Block,
                &prepared.locked_source,
                trust,
                digest,
                &approved.assessment,
            );
            let reason = Some("it gains permissions".to_owned());
            rejected.push((
                lines,
                PackageChange { approval: Approval::Blocked, reason, ..blocked_change }
                    .to_audit_event(&workspace.scope),
            ));
        }
    }
    if rejected.is_empty() {
        return Ok(added_by_package);
    }
    let (lines, events): (Vec<_>, Vec<_>) = rejected.into_iter().unzip();
    Err(SyncError::AddedPermissions { permissions: lines.concat() }
        .with_details(context.get_audit_log().append("", &events).err()))
}
