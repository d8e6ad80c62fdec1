//! Applies the secret classifier to the servers and commands of new plugins.

use std::collections::BTreeMap;

use waggle_gate::SourceTrust;
use waggle_types::error::Result;
use waggle_types::package::{PackageId, Plugin, Tree};
use waggle_types::secrets::Sensitivity;

use super::SyncContext;
use super::error::SyncError;
use super::prepared_package::PreparedPackage;

/// Fails if a local source or a patch would put a secret in an installed plugin. Warns about a secret that is in the
/// plugin as published.
pub(super) fn check_plugin_secrets(
    sync: &SyncContext<'_>,
    affected_packages: &BTreeMap<PackageId, Option<PreparedPackage>>,
) -> Result<()> {
    for (package_id, prepared) in affected_packages.iter().filter(|(package_id, _)| package_id.kind.has_components()) {
        let locked_digest = sync.workspace.lockfile.packages.get(package_id).map(|locked| locked.digest);
        let Some(prepared) = prepared.as_ref().filter(|it| Some(it.tree.digest()) != locked_digest) else { continue };
        let is_local = sync.workspace.get_package_trust(sync.context, &prepared.locked_source) == SourceTrust::Local;
        let find_secrets =
            |tree: &Tree, threshold| Plugin::from_tree(tree).map_or_default(|it| it.find_secrets(threshold));
        let threshold = sync.workspace.scope.get_secret_threshold();
        let upstream_secrets = if is_local {
            Vec::new()
        } else {
            find_secrets(prepared.base_tree.as_ref().unwrap_or(&prepared.tree), threshold)
        };
        let mut local_secrets = find_secrets(&prepared.tree, threshold);
        local_secrets.retain(|secret| !upstream_secrets.contains(secret));
        if !local_secrets.is_empty() {
            return Err(SyncError::SecretInPlugin { package_id: package_id.clone(), locations: local_secrets }.into());
        }
        for secret in find_secrets(&prepared.tree, Sensitivity::Secret) {
            sync.context.frontend.warn(&format!("{package_id}: {secret}"));
        }
    }
    Ok(())
}
