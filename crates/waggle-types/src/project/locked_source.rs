//! The exact source that a requirement resolved to, which is sufficient to fetch the same files again.

use std::fmt;

use semver::Version;

use super::git_oid::GitOid;
use super::{Artifact, DependencyId, GitReference, RequirementSource, get_builtin_source};
use crate::package::server::manifest::ServerSetup;
use crate::package::{Digest, FullName, Name, RelPath, Server, version};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LockedSource {
    Builtin {
        catalog_name: Option<FullName>,
        version: Version,
    },
    /// A package from the catalog source named `source`.
    Registry {
        source: Name,
        catalog_name: Option<FullName>,
        version: Option<Version>,
        artifact: Artifact,
        /// The fields that a plugin's marketplace entry adds to the plugin, as JSON.
        definition: Option<String>,
    },
    Path {
        path: String,
        root: Option<String>,
    },
    Git {
        url: String,
        path: Option<RelPath>,
        reference: GitReference,
        tag: Option<String>,
        commit: GitOid,
    },
    Archive {
        location: String,
        path: Option<RelPath>,
        checksum: Digest,
    },
    Dependency {
        dependency: DependencyId,
        path: Option<RelPath>,
        /// The version of the dependency, in its package manager's syntax.
        version: String,
    },
    /// An MCP server. The lockfile contains its whole configuration, so there is nothing to fetch.
    Server {
        server: Server,
        catalog_entry: Option<ServerCatalogEntry>,
    },
}

/// A repository and a path in it, which are equal however the repository's URL is spelled.
#[derive(Debug, PartialEq, Eq)]
pub struct GitDirectory {
    repository: String,
    path: Option<RelPath>,
}

impl GitDirectory {
    pub fn new(url: &str, path: Option<&RelPath>) -> Self {
        let mut repository = super::normalize_url(url);
        let host = repository.split('/').next().unwrap_or_default();
        if ["github.com", "gitlab.com", "bitbucket.org", "codeberg.org"].iter().any(|it| it.eq_ignore_ascii_case(host))
        {
            repository.make_ascii_lowercase();
        }
        Self { repository, path: path.cloned() }
    }
}

/// The catalog entry and the setup that an MCP server's configuration was generated from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServerCatalogEntry {
    pub source: Name,
    pub catalog_name: Option<FullName>,
    pub version: Option<Version>,
    pub setup: ServerSetup,
}

impl LockedSource {
    /// Returns a requirement that this source satisfies. For a catalog package, it requires exactly this version.
    pub fn to_requirement(&self) -> RequirementSource {
        match self.clone() {
            Self::Path { path, root } => RequirementSource::Path { path, root },
            Self::Git { url, path, reference, .. } => RequirementSource::Git { url, path, reference },
            Self::Archive { location, path, .. } => RequirementSource::Archive { location, path },
            Self::Dependency { dependency, path, .. } => RequirementSource::Dependency { dependency, path },
            Self::Server { server, catalog_entry: None } => RequirementSource::Server(server),
            Self::Builtin { .. } | Self::Registry { .. } | Self::Server { .. } => RequirementSource::Catalog {
                source: self.get_catalog_source(),
                package: self.get_catalog_name().cloned(),
                version: version::get_exact_range(self.get_semver()),
            },
        }
    }

    pub fn satisfies(&self, requirement: &RequirementSource) -> bool {
        match (self.get_catalog_source(), requirement) {
            (
                Some(locked_catalog_source),
                RequirementSource::Catalog { source, package: catalog_name, version: range },
            ) => {
                self.get_catalog_name() == catalog_name.as_ref()
                    && source.as_ref().is_none_or(|source| *source == locked_catalog_source)
                    && version::satisfies(self.get_semver(), range)
            }
            _ => self.to_requirement() == *requirement,
        }
    }

    /// Returns the name of the catalog source, or `None` if the package is not from the catalog.
    pub fn get_catalog_source(&self) -> Option<Name> {
        match self {
            Self::Builtin { .. } => Some(get_builtin_source()),
            Self::Registry { source, .. }
            | Self::Server { catalog_entry: Some(ServerCatalogEntry { source, .. }), .. } => Some(source.clone()),
            _ => None,
        }
    }

    /// Returns the package's name in the catalog, if it is installed under another name.
    pub fn get_catalog_name(&self) -> Option<&FullName> {
        match self {
            Self::Builtin { catalog_name, .. }
            | Self::Registry { catalog_name, .. }
            | Self::Server { catalog_entry: Some(ServerCatalogEntry { catalog_name, .. }), .. } => {
                catalog_name.as_ref()
            }
            _ => None,
        }
    }

    /// Returns the version that version ranges are matched against.
    pub fn get_semver(&self) -> Option<&Version> {
        match self {
            Self::Builtin { version, .. } => Some(version),
            Self::Registry { version, .. }
            | Self::Server { catalog_entry: Some(ServerCatalogEntry { version, .. }), .. } => version.as_ref(),
            _ => None,
        }
    }

    pub fn get_dependency_version(&self) -> Option<&str> {
        if let Self::Dependency { version, .. } = self { Some(version) } else { None }
    }

    /// Returns the directory in a git repository that the package comes from, directly or through the catalog.
    pub fn get_git_directory(&self) -> Option<GitDirectory> {
        match self {
            Self::Git { url, path, .. } => Some(GitDirectory::new(url, path.as_ref())),
            Self::Registry { artifact, .. } => artifact.to_locked_source()?.get_git_directory(),
            _ => None,
        }
    }

    pub fn server(&self) -> Option<&Server> {
        if let Self::Server { server, .. } = self { Some(server) } else { None }
    }

    /// Returns the setup of an MCP server from the catalog, unless it is the default.
    pub fn setup(&self) -> Option<&ServerSetup> {
        let Self::Server { catalog_entry: Some(ServerCatalogEntry { setup, .. }), .. } = self else { return None };
        Some(setup).filter(|setup| **setup != ServerSetup::default())
    }

    /// Returns the location of the files for display. Unlike `Display`, it looks through a catalog source.
    pub fn format_origin(&self) -> String {
        match self {
            Self::Registry { artifact, .. } => artifact.to_string(),
            _ => self.to_string(),
        }
    }

    /// Returns the version, tag or abbreviated commit ID for display, if the source has one.
    pub fn format_version(&self) -> Option<String> {
        match self {
            Self::Registry { version: None, artifact: Artifact::Git { commit, .. }, .. } => {
                Some(commit.abbreviate().to_owned())
            }
            Self::Git { tag, commit, .. } => Some(tag.clone().unwrap_or_else(|| commit.abbreviate().to_owned())),
            Self::Dependency { version, .. } => Some(version.clone()),
            _ => self.get_semver().map(Version::to_string),
        }
    }
}

impl fmt::Display for LockedSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_requirement().fmt(f)
    }
}

impl Artifact {
    /// Returns the equivalent git, path or archive source, or `None` if a manifest cannot express this artifact.
    pub fn to_locked_source(&self) -> Option<LockedSource> {
        match self.clone() {
            Self::Git { location, path, commit } => {
                Some(LockedSource::Git { url: location, path, reference: GitReference::Head, tag: None, commit })
            }
            Self::Directory { location, path } => Some(LockedSource::Path {
                path: path.map_or(location.clone(), |path| format!("{location}/{path}")),
                root: Some(location),
            }),
            Self::Archive { location, checksum } => Some(LockedSource::Archive { location, path: None, checksum }),
            Self::Document { .. } | Self::Files { .. } => None,
        }
    }
}
