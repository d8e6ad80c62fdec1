//! The catalog sources of a scope: those of the project, those of the user and the defaults.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use url::Url;
use waggle_sys as sys;
use waggle_sys::is_explicit_path;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::{Digest, Name};
use waggle_types::project::{
    Artifact, Manifest, SafeUrl, SourceKind, SourceSetting, get_builtin_source, parse_versioned_toml,
};
use waggle_types::text;

use super::error::CatalogError;
use crate::builtin;
use crate::config::{Home, reject_network_path};
use crate::sources::SourceSpec;

/// The scope that declares a source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceScope {
    Project,
    User,
    #[default]
    Default,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CatalogSource {
    pub name: Name,
    /// A URL, GitHub shorthand or an absolute path.
    pub location: String,
    pub kind: Option<SourceKind>,
    #[serde(rename = "scope", skip_deserializing)]
    pub scope: SourceScope,
    /// Set only for a source in `publishers.txt`, to the license of its repository.
    #[serde(skip)]
    pub publisher_license: Option<String>,
}

#[derive(Debug, Clone)]
pub struct SourceList {
    /// The sources in order of precedence: project, user, then default.
    pub active: Vec<CatalogSource>,
    /// The sources whose name is also declared in a scope of higher precedence.
    pub shadowed: Vec<CatalogSource>,
    /// The publisher sources, if they are inactive because every other default repository was removed.
    pub disabled: Vec<CatalogSource>,
}

impl SourceList {
    /// Collects the sources of `manifests` and the defaults. `manifests` is in order of precedence, and each element
    /// includes the directory that contains the manifest.
    pub fn new(home: &Home, manifests: &[(SourceScope, &Manifest, &Path)]) -> Result<Self> {
        #[derive(Deserialize)]
        struct DefaultSources {
            sources: Vec<CatalogSource>,
        }

        let mut declarations = Vec::new();
        for (scope, manifest, base_directory) in manifests {
            for (name, setting) in &manifest.sources {
                declarations
                    .push((name.clone(), CatalogSource::from_setting(name, setting, *scope, base_directory, home)?));
            }
        }
        let defaults = parse_versioned_toml::<DefaultSources>(builtin::SOURCES, 1)?.sources;
        let is_removed = |source: &CatalogSource| {
            declarations.iter().find(|(name, _)| *name == source.name).is_some_and(|(_, it)| it.is_none())
        };
        let has_opted_out = defaults.iter().filter(|source| !source.is_on_demand()).all(is_removed);
        let mut publishers = builtin::PUBLISHERS.lines().filter_map(CatalogSource::from_publisher_row).collect();
        let disabled = if has_opted_out { std::mem::take(&mut publishers) } else { Vec::new() };
        declarations.extend(defaults.into_iter().chain(publishers).map(|source| (source.name.clone(), Some(source))));

        let mut list = Self { active: Vec::new(), shadowed: Vec::new(), disabled };
        let mut seen_names = BTreeSet::new();
        for (name, source) in declarations {
            if let Some(source) = source {
                if seen_names.contains(&name) {
                    list.shadowed.push(source);
                } else {
                    list.active.push(source);
                }
            }
            seen_names.insert(name);
        }
        Ok(list)
    }

    pub fn get(&self, name: &Name) -> Option<&CatalogSource> {
        self.active.iter().find(|source| source.name == *name)
    }

    pub fn require_source(&self, name: &Name) -> Result<&CatalogSource> {
        self.get(name).ok_or_else(|| {
            let suggestion =
                text::suggest_spelling(name.as_str(), self.active.iter().map(|source| source.name.as_str()));
            CatalogError::UnknownSource { name: name.clone(), suggestion }.into()
        })
    }
}

impl CatalogSource {
    fn from_publisher_row(row: &str) -> Option<Self> {
        let (name, rest) = row.split_once(' ').filter(|_| !row.starts_with('#'))?;
        let (location, license) = rest.trim_start().split_once(' ')?;
        Some(Self {
            name: name.parse().ok()?,
            location: location.to_owned(),
            kind: Some(SourceKind::Git),
            scope: SourceScope::Default,
            publisher_license: Some(license.trim().to_owned()),
        })
    }

    pub fn is_publisher(&self) -> bool {
        self.publisher_license.is_some()
    }

    fn from_setting(
        name: &Name,
        setting: &SourceSetting,
        scope: SourceScope,
        base_directory: &Path,
        home: &Home,
    ) -> Result<Option<Self>> {
        let SourceSetting::Configured { location, kind } = setting else { return Ok(None) };
        let source = Self::new(name, location, *kind, scope, base_directory, home);
        source.map(Some).map_err(|error| error.with_code(Code::InvalidFile).with_context("[sources]"))
    }

    /// Validates `name` and `location`. A relative path in `location` is resolved against `base_directory`.
    pub fn new(
        name: &Name,
        location: &str,
        kind: Option<SourceKind>,
        scope: SourceScope,
        base_directory: &Path,
        home: &Home,
    ) -> Result<Self> {
        let mut location = location.trim().to_owned();
        if *name == get_builtin_source() {
            return Err(CatalogError::ReservedSourceName { name: name.clone() }.into());
        } else if is_explicit_path(&location) {
            if scope == SourceScope::Project {
                reject_network_path(&location)?;
            }
            let path = home.expand_path(base_directory, Path::new(&location));
            location = sys::to_slash_string(&sys::resolve_symlinks(&path)?);
        } else if location.contains("://") && SafeUrl::parse(location.trim_start_matches("git+"))?.has_credentials() {
            return Err(CatalogError::CredentialInUrl { name: name.clone() }.into());
        }
        Ok(Self { name: name.clone(), location, kind, scope, publisher_license: None })
    }

    /// Returns `true` for the official MCP registry, which is queried per name because it is too large to sync by
    /// default.
    pub fn is_on_demand(&self) -> bool {
        self.scope == SourceScope::Default && self.kind == Some(SourceKind::McpRegistry)
    }

    /// Returns `true` for a default source other than the official registry. Lookups skip such a source until the user
    /// syncs it.
    pub(super) fn is_default_marketplace(&self) -> bool {
        self.scope == SourceScope::Default && !self.is_on_demand()
    }

    /// Returns the file name of the cached index. It is a hash of the kind and location, not of the name, so that
    /// projects share an index and cannot overwrite each other's. A publisher source omits some entries, so it has its own.
    pub(super) fn index_file_name(&self) -> String {
        let kind = if self.is_publisher() { "publisher" } else { self.kind.map_or("", SourceKind::as_str) };
        let digest = Digest::hash_bytes(format!("{kind} {}", self.location));
        format!("{}.sqlite", &digest.to_hex()[..32])
    }

    /// Returns the location as an HTTP(S) or `file:` URL.
    pub(super) fn to_url(&self) -> Result<Url> {
        let url = match &self.location {
            path if is_explicit_path(path) => Url::from_file_path(path).ok(),
            url if url.contains("://") => Url::parse(url).ok(),
            host => Url::parse(&format!("https://{host}")).ok(),
        };
        url.filter(|url| matches!(url.scheme(), "https" | "http" | "file"))
            .ok_or_else(|| CatalogError::InvalidLocation { location: self.location.to_string() }.into())
    }

    /// Returns `true` if `artifact` is in this source's repository or has the same URL origin. A lockfile can attribute
    /// any URL to any source, so its source name cannot be trusted.
    pub fn contains_artifact(&self, artifact: &Artifact) -> bool {
        match (artifact, self.location.parse()) {
            (Artifact::Git { location, .. }, Ok(SourceSpec::Git { remote, .. })) => remote.to_string() == *location,
            (Artifact::Git { .. }, _) => false,
            _ => Url::parse(artifact.location())
                .is_ok_and(|url| self.to_url().is_ok_and(|source_url| source_url.origin() == url.origin())),
        }
    }
}
