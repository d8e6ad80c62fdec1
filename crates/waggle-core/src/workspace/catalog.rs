//! The catalog sources of a workspace, and the trust level of each source.

use waggle_gate::SourceTrust;
use waggle_sys as sys;
use waggle_types::error::{Error, Result};
use waggle_types::package::{Kind, Name, PackageId, PackageIdSpec};
use waggle_types::project::GitReference;
use waggle_types::project::normalize_url;
use waggle_types::project::{Artifact, LockedSource, get_builtin_source};

use super::Workspace;
use super::error::WorkspaceError;
use crate::Context;
use crate::catalog::CatalogSource;
use crate::catalog::{Catalog, CatalogMatch, RefreshMode, SourceList, SourceScope};
use crate::config::{ScopeKind, TrustStore};
use crate::sources::{SourceSpec, parse_catalog_spec};

impl Workspace {
    /// Returns the catalog sources of this scope. The first call warns about each project source that shadows a source
    /// with a different location.
    pub fn get_source_list(&self, context: &Context<'_>) -> Result<&SourceList> {
        let read = || {
            let home = &context.home;
            if self.scope.kind == ScopeKind::User {
                return SourceList::new(home, &[(SourceScope::User, &self.manifest, &home.waggle_directory)]);
            }
            let user_manifest = self.get_user_manifest(context)?;
            let manifests = [
                (SourceScope::Project, &*self.manifest, &*self.scope.manifest_directory),
                (SourceScope::User, user_manifest, &home.waggle_directory),
            ];
            let source_list = SourceList::new(home, &manifests)?;
            for shadowed_source in &source_list.shadowed {
                if let Some(project_source) = source_list.get(&shadowed_source.name).filter(|project_source| {
                    project_source.scope == SourceScope::Project && project_source.location != shadowed_source.location
                }) {
                    context.frontend.warn(&format!(
                        "in this project the source `{}` is {}, not {}",
                        project_source.name, project_source.location, shadowed_source.location
                    ));
                }
            }
            Ok(source_list)
        };
        self.source_list.get_or_init(read).as_ref().map_err(Error::clone)
    }

    pub fn open_catalog<'c>(&self, context: &'c Context<'_>, refresh_mode: RefreshMode) -> Result<Catalog<'c>> {
        Catalog::new(context.create_fetcher(), self.get_source_list(context)?.clone(), refresh_mode)
    }

    /// Looks up `spec` in `catalog`. If neither `from_source` nor a namespace selects a source, an installed package
    /// resolves to the source that it was installed from.
    pub fn require_catalog_package(
        &self,
        catalog: &Catalog<'_>,
        spec: &PackageIdSpec,
        from_source: Option<&Name>,
    ) -> Result<CatalogMatch> {
        let package_ids = Kind::list_by_precedence().map(|kind| kind.package_id(spec.name.short_name()));
        let installed_source = package_ids
            .iter()
            .filter(|package_id| spec.matches(package_id))
            .find_map(|package_id| self.lockfile.get_catalog_source(package_id));
        let from_source = from_source.map(|name| catalog.resolve_source_name(name));
        catalog.require_package(spec, from_source.or(installed_source.filter(|_| !spec.name.has_namespace())).as_ref())
    }

    /// Parses `[KIND:]NAME[@SOURCE]`. Fails if the package was installed from another source than `SOURCE`.
    pub fn parse_installed_spec(&self, context: &Context<'_>, text: &str) -> Result<PackageIdSpec> {
        let SourceSpec::Catalog { id_spec, range: None, source: Some(source) } = parse_catalog_spec(text)? else {
            return text.parse();
        };
        let source = self.open_catalog(context, RefreshMode::Never)?.resolve_source_name(&source);
        let is_match =
            |it: &PackageId| id_spec.matches(it) && self.lockfile.get_catalog_source(it).as_ref() == Some(&source);
        match Vec::from_iter(self.lockfile.package_ids().filter(is_match))[..] {
            [] => Err(WorkspaceError::NotFromSource { spec: id_spec.to_string(), source_name: source }.into()),
            [ref package_id] => Ok(package_id.into()),
            _ => Ok(id_spec),
        }
    }

    /// Returns the trust level of a package that comes from `locked_source`.
    pub fn get_package_trust(&self, context: &Context<'_>, locked_source: &LockedSource) -> SourceTrust {
        let is_local = |location: &str| !location.contains("://");
        match locked_source {
            LockedSource::Builtin { .. } => SourceTrust::Builtin,
            LockedSource::Path { .. } => SourceTrust::Local,
            LockedSource::Server { .. } => locked_source
                .get_catalog_source()
                .map_or(SourceTrust::Local, |source| self.get_source_trust(context, &source)),
            LockedSource::Archive { location, .. } if is_local(location) => SourceTrust::Local,
            // A host can serve a fork's commit or a pull request through the repository, so an explicit ref proves nothing.
            LockedSource::Git { url, reference: GitReference::Head | GitReference::Range(_), .. } => {
                let is_trusted_repository = |source: &CatalogSource| {
                    matches!(source.location.parse(), Ok(SourceSpec::Git { remote, .. }) if normalize_url(&remote.to_string()) == normalize_url(url))
                        && self.get_source_trust(context, &source.name) == SourceTrust::Catalog
                };
                let is_listed = self
                    .get_source_list(context)
                    .is_ok_and(|source_list| source_list.active.iter().any(is_trusted_repository));
                if is_listed { SourceTrust::Catalog } else { SourceTrust::Unknown }
            }
            LockedSource::Git { .. } | LockedSource::Archive { .. } | LockedSource::Dependency { .. } => {
                SourceTrust::Unknown
            }
            LockedSource::Registry { source, artifact, .. } => {
                let is_on_disk = !matches!(artifact, Artifact::Git { .. }) && is_local(artifact.location());
                let source_contains_artifact = |source_list: &SourceList| {
                    source_list.get(source).is_some_and(|source| source.contains_artifact(artifact))
                };
                match self.get_source_trust(context, source) {
                    SourceTrust::Unknown if is_on_disk => SourceTrust::Local,
                    trust if is_on_disk || self.get_source_list(context).is_ok_and(source_contains_artifact) => trust,
                    _ => SourceTrust::Unknown,
                }
            }
        }
    }

    /// Returns the trust level of the catalog source `name`. A source that only the project's manifest declares is
    /// `Unknown` until the user trusts it, because the manifest may come from a cloned repository.
    pub fn get_source_trust(&self, context: &Context<'_>, name: &Name) -> SourceTrust {
        let is_trusted_by_user = |source_list: &SourceList| {
            source_list.get(name).is_some_and(|source| {
                let mut all_sources = source_list.active.iter().chain(&source_list.shadowed);
                all_sources.any(|other| other.scope != SourceScope::Project && other.location == source.location)
                    || TrustStore::new(&context.home).contains_source(&source.location)
            })
        };
        if *name == get_builtin_source() {
            SourceTrust::Builtin
        } else if self.get_source_list(context).is_ok_and(is_trusted_by_user) {
            SourceTrust::Catalog
        } else {
            SourceTrust::Unknown
        }
    }
}

/// Returns the entry for `source` in the manifest of the current scope.
pub fn create_source_setting(
    context: &Context<'_>,
    source: &crate::catalog::CatalogSource,
) -> waggle_types::project::SourceSetting {
    let mut location = source.location.clone();
    if sys::is_explicit_path(&location) && context.scope.kind == crate::config::ScopeKind::Project {
        location = sys::to_slash_string(&sys::get_relative_path(
            std::path::Path::new(&location),
            &context.scope.manifest_directory,
        ));
        if location.starts_with("..") {
            context
                .frontend
                .warn(&format!("{location} is outside the project, so teammates cannot install from there"));
        } else if location != "." {
            location.insert_str(0, "./");
        }
    }
    waggle_types::project::SourceSetting::Configured { location, kind: source.kind }
}
