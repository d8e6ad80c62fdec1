//! The policies of a workspace, and the provenance that they are matched against.

use waggle_gate::{PolicySet, SourceTrust};
use waggle_types::error::{Error, LogError, Result};
use waggle_types::package::Server;
use waggle_types::project::{Artifact, LockedSource, Provenance, normalize_url};

use super::Workspace;
use crate::Context;
use crate::policy::{collect_policies, read_parent_policies};

impl Workspace {
    pub fn get_policies<'a>(&'a self, context: &'a Context<'_>) -> Result<PolicySet<'a>> {
        let parent_policies = self.inherited_policies.get_or_init(|| read_parent_policies(&self.scope));
        let user_manifest = self.get_user_manifest(context)?;
        let parent_policies = parent_policies.as_ref().map_err(Error::clone)?;
        Ok(collect_policies(&context.home, &context.settings, user_manifest, &self.manifest, parent_policies))
    }

    pub fn get_provenance(&self, context: &Context<'_>, locked_source: &LockedSource) -> Provenance {
        let origin = match locked_source {
            LockedSource::Builtin { .. } => "builtin".to_owned(),
            LockedSource::Path { .. } => "local".to_owned(),
            LockedSource::Dependency { dependency, .. } => dependency.to_string(),
            LockedSource::Git { url, .. }
            | LockedSource::Registry { artifact: Artifact::Git { location: url, .. }, .. } => normalize_url(url),
            LockedSource::Archive { location, .. } => get_origin(location),
            LockedSource::Server { server: Server::Remote { url, .. }, .. } => normalize_url(url),
            LockedSource::Server { .. } => {
                let registry = locked_source.get_catalog_source().and_then(|name| {
                    self.get_source_list(context).ok_or_log("cannot read the catalog sources")?.get(&name)
                });
                get_origin(registry.map_or("", |registry| &registry.location))
            }
            LockedSource::Registry { artifact, .. } => get_origin(artifact.location()),
        };
        Provenance {
            location: origin,
            catalog_source: locked_source
                .get_catalog_source()
                .map(|name| (name.to_string(), self.get_package_trust(context, locked_source) == SourceTrust::Catalog)),
        }
    }
}

/// Returns the address of `location` if it is a URL, and `local` otherwise.
fn get_origin(location: &str) -> String {
    if location.contains("://") { normalize_url(location) } else { "local".to_owned() }
}
