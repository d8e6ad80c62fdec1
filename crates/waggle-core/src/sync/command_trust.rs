//! Requires trust for the commands that a project's hooks, servers and tools run automatically. They run only after
//! the user has added or trusted the package with that exact digest.

use std::collections::BTreeSet;

use waggle_gate::SourceTrust;
use waggle_types::error::{Annotate, Error, Result};
use waggle_types::package::plugin::AutoCommand;
use waggle_types::package::{Digest, PackageId};
use waggle_types::project::{LockedPackage, LockedSource};
use waggle_types::text;

use super::error::SyncError;
use super::install_plan::InstallPlan;
use super::request::TrustRule;
use super::{ApprovedPackages, SyncContext, SyncOptions, SyncRequest};
use crate::Context;
use crate::config::{Scope, ScopeKind, TrustStore};

/// The commands that one package would run automatically.
pub struct PackageCommands<'a> {
    pub package_id: &'a PackageId,
    pub digest: Digest,
    pub auto_commands: &'a [AutoCommand],
}

pub fn is_trusted(context: &Context<'_>, scope: &Scope, digest: Digest) -> bool {
    scope.kind == ScopeKind::User || TrustStore::new(&context.home).contains_commands(&scope.root, digest)
}

fn record_trust(context: &Context<'_>, scope: &Scope, options: &SyncOptions, digest: Digest) -> Result<()> {
    if options.dry_run { Ok(()) } else { TrustStore::new(&context.home).insert_commands(&scope.root, digest) }
}

/// Records trust for the untrusted `packages` if `--trust` was passed or the user confirms a prompt. Fails otherwise.
pub fn require_trust(
    context: &Context<'_>,
    scope: &Scope,
    options: &SyncOptions,
    packages: &[PackageCommands<'_>],
) -> Result<()> {
    let untrusted_packages: Vec<_> =
        packages.iter().filter(|package| !is_trusted(context, scope, package.digest)).collect();
    if untrusted_packages.is_empty() {
        return Ok(());
    }
    let mut lines = Vec::new();
    for package in &untrusted_packages {
        for command in package.auto_commands {
            lines.push(format!("{}, {command}", package.package_id));
        }
    }
    let frontend = context.frontend;
    if options.trust
        || (frontend.is_interactive()
            && frontend.confirm("This project would run these commands. Trust them?", &lines)?)
    {
        return untrusted_packages.iter().try_for_each(|package| record_trust(context, scope, options, package.digest));
    }
    Err(create_untrusted_error(&text::join_with_commas(
        untrusted_packages.iter().map(|package| format!("`{}`", package.package_id)),
    ))
    .with_details(lines))
}

fn create_untrusted_error(names: &str) -> Error {
    SyncError::UntrustedCommands { names: names.to_string() }.into()
}

/// Requires trust for the automatic commands of each package that the sync writes. If a package is already fully
/// installed, an error would not prevent anything, so only a note is printed.
pub(super) fn require_command_trust(
    sync: &SyncContext<'_>,
    approved: &ApprovedPackages,
    install_plan: &InstallPlan,
) -> Result<()> {
    let SyncContext { context, options, request, .. } = sync;
    let ApprovedPackages { lockfile, checked_packages, .. } = approved;
    let mut packages_to_confirm = Vec::new();
    let mut untrusted_ids = Vec::new();
    let requested_ids = lockfile.get_dependency_closure(request.requested_packages.iter().cloned());
    for (package_id, effect) in
        install_plan.effects.iter().filter(|(_, effect)| !effect.layout.auto_commands.is_empty())
    {
        let Some(locked) = lockfile.packages.get(package_id).filter(|_| checked_packages.contains_key(package_id))
        else {
            continue;
        };
        if is_trusted(context, &context.scope, locked.digest) {
            continue;
        }
        if options.trust || is_user_selected(sync, request, &requested_ids, package_id, locked) {
            record_trust(context, &context.scope, options, locked.digest)?;
        } else if effect.has_writes && !options.dry_run && request.mode.trust_rule != TrustRule::Never {
            packages_to_confirm.push(PackageCommands {
                package_id,
                digest: locked.digest,
                auto_commands: &effect.layout.auto_commands,
            });
        } else {
            untrusted_ids.push(package_id);
        }
    }
    require_trust(context, &context.scope, options, &packages_to_confirm)?;
    if !untrusted_ids.is_empty() {
        let names = text::join_with_commas(untrusted_ids);
        context.frontend.note(&format!(
            "waggle will not run the commands of {names}, because they are not trusted; pass `--trust` to trust them"
        ));
    }
    Ok(())
}

/// Returns whether every input of `new` (its source, patch and setup) comes from the user, or from a source that the
/// user chose.
fn is_user_selected(
    sync: &SyncContext<'_>,
    request: &SyncRequest,
    requested_ids: &BTreeSet<PackageId>,
    package_id: &PackageId,
    new: &LockedPackage,
) -> bool {
    let SyncContext { context, workspace, .. } = sync;
    let locked_source = &new.source;
    let old = workspace.lockfile.packages.get(package_id);
    let trusted_old = old.filter(|old| is_trusted(context, &context.scope, old.digest));
    let is_patch_trusted = new.patched.is_none() || trusted_old.is_some_and(|old| old.patched.is_some());
    let is_from_known_source = || {
        locked_source
            .get_catalog_source()
            .is_some_and(|source| workspace.get_source_trust(context, &source) != SourceTrust::Unknown)
    };
    let is_newly_resolved = old.is_none_or(|old| old.source != *locked_source);
    let is_setup_trusted = locked_source.setup().is_none()
        || locked_source.setup() != workspace.manifest.setups.get(package_id)
        || trusted_old.is_some_and(|old| old.source.setup() == locked_source.setup());
    match request.mode.trust_rule {
        TrustRule::PreviouslyTrusted => trusted_old.is_some(),
        TrustRule::Never => false,
        TrustRule::SameSource => trusted_old.is_some_and(|old| {
            let is_same_repository = matches!(locked_source, LockedSource::Git { .. })
                && old.source.to_requirement() == locked_source.to_requirement();
            is_patch_trusted
                && is_setup_trusted
                && (is_same_repository
                    || (old.source.get_catalog_source() == locked_source.get_catalog_source()
                        && is_from_known_source()))
        }),
        TrustRule::Requested if request.fetched_packages.contains_key(package_id) => is_patch_trusted,
        TrustRule::Requested => {
            requested_ids.contains(package_id)
                && is_newly_resolved
                && is_from_known_source()
                && is_setup_trusted
                && is_patch_trusted
        }
    }
}
