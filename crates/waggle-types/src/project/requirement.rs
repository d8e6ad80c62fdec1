//! The requirements in the manifest: each package's source and version range.

use std::fmt;

use semver::VersionReq;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::{DependencyId, SafeUrl, get_builtin_source};
use crate::package::server::manifest::ServerSetup;
use crate::package::version::format_requirement;
use crate::package::{FullName, Name, RelPath, Server, server};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RequirementSource {
    /// A catalog package. `package` is its name in the catalog, if it is installed under another name.
    Catalog {
        source: Option<Name>,
        package: Option<FullName>,
        version: VersionReq,
    },
    /// A local path, relative to the manifest. Symlinks in the package may point anywhere inside `root`.
    Path {
        path: String,
        root: Option<String>,
    },
    Git {
        url: String,
        path: Option<RelPath>,
        reference: GitReference,
    },
    /// An archive whose `location` is a URL, or a path relative to the manifest.
    Archive {
        location: String,
        path: Option<RelPath>,
    },
    /// A directory in the version of an npm or Python package that the project has installed.
    Dependency {
        dependency: DependencyId,
        path: Option<RelPath>,
    },
    Server(Server),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum GitReference {
    /// The remote's `HEAD`.
    #[default]
    Head,
    /// A branch, tag or commit.
    Ref(String),
    /// The tag with the highest version in this range.
    Range(VersionReq),
}

impl RequirementSource {
    /// Returns the keys and values of the requirement's TOML table, in the order that they are written.
    pub(super) fn to_fields(&self) -> server::OrderedFields {
        let convert_path = |path: &Option<RelPath>| ("path", path.as_ref().map(RelPath::to_string));
        let fields = match self {
            Self::Server(server) => return server.to_fields(),
            Self::Catalog { source, package, version } => vec![
                ("source", source.as_ref().map(Name::to_string)),
                ("package", package.as_ref().map(FullName::to_string)),
                ("version", Some(format_requirement(version))),
            ],
            Self::Path { path, root } => vec![("path", Some(path.clone())), ("root", root.clone())],
            Self::Archive { location, path } => vec![("archive", Some(location.clone())), convert_path(path)],
            Self::Dependency { dependency, path } => {
                vec![("dependency", Some(dependency.to_string())), convert_path(path)]
            }
            Self::Git { url, path, reference } => {
                let reference = match reference {
                    GitReference::Head => ("ref", None),
                    GitReference::Ref(name) => ("ref", Some(name.clone())),
                    GitReference::Range(range) => ("version", Some(format_requirement(range))),
                };
                vec![("git", Some(url.clone())), convert_path(path), reference]
            }
        };
        fields.into_iter().filter_map(|(key, value)| Some((key, value?.into()))).collect()
    }

    pub fn server(&self) -> Option<&Server> {
        if let Self::Server(server) = self { Some(server) } else { None }
    }

    /// Returns whether `self` and `other` refer to the same package, ignoring its version.
    pub fn is_same_package(&self, other: &Self) -> bool {
        let normalize_repository_url = |url: &'_ str| url.trim_end_matches('/').trim_end_matches(".git").to_owned();
        match (self, other) {
            (
                Self::Catalog { package: left, source: left_location, .. },
                Self::Catalog { package: right, source: right_location, .. },
            ) => {
                let get_source_or_builtin = |source: &Option<Name>| source.clone().unwrap_or_else(get_builtin_source);
                left == right && get_source_or_builtin(left_location) == get_source_or_builtin(right_location)
            }
            (Self::Path { path: left, .. }, Self::Path { path: right, .. }) => left == right,
            (Self::Git { url: left, path: left_location, .. }, Self::Git { url: right, path: right_location, .. }) => {
                normalize_repository_url(left) == normalize_repository_url(right) && left_location == right_location
            }
            _ => self == other,
        }
    }
}

/// An entry of `[packs]`. A pack always comes from the catalog and cannot be renamed.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "RequirementSource")]
pub struct PackRequirement {
    pub source: Option<Name>,
    pub version: VersionReq,
}

impl TryFrom<RequirementSource> for PackRequirement {
    type Error = &'static str;

    fn try_from(requirement: RequirementSource) -> Result<Self, Self::Error> {
        match requirement {
            RequirementSource::Catalog { source, package: None, version } => Ok(Self { source, version }),
            _ => Err("a pack entry accepts only the keys `version` and `source`"),
        }
    }
}

impl From<PackRequirement> for RequirementSource {
    fn from(PackRequirement { source, version }: PackRequirement) -> Self {
        Self::Catalog { source, package: None, version }
    }
}

/// An entry of `[mcp]`: either an inline server configuration, or a catalog requirement with its setup.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct ServerRequirement(pub RequirementSource, pub ServerSetup);

impl TryFrom<toml::Value> for ServerRequirement {
    type Error = String;

    fn try_from(mut value: toml::Value) -> Result<Self, String> {
        // The quoted value is removed from a deserialization error, because it may be a misplaced secret.
        let describe_error =
            |error: toml::de::Error| match error.message().split_once('"').zip(error.message().rsplit_once('"')) {
                Some(((before, _), (_, after))) => format!("{}{after}", before.trim_end()),
                None => error.message().to_owned(),
            };
        if value.get("command").or(value.get("url")).is_some() {
            return Ok(Self(
                RequirementSource::Server(value.try_into().map_err(describe_error)?),
                ServerSetup::default(),
            ));
        }
        let remove_field = |key: &str| Some((key.to_owned(), value.as_table_mut()?.remove(key)?));
        let setup: toml::Table = ["via", "inputs", "args", "env"].into_iter().filter_map(remove_field).collect();
        match value.try_into() {
            Ok(requirement @ RequirementSource::Catalog { .. }) => {
                Ok(Self(requirement, setup.try_into().map_err(describe_error)?))
            }
            _ => Err("a server entry requires `command`, `url`, or the catalog keys `source`, `package` and `version`"
                .to_owned()),
        }
    }
}

impl fmt::Display for RequirementSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Catalog { source, .. } => source.clone().unwrap_or_else(get_builtin_source).fmt(f),
            Self::Path { path, .. } if path.starts_with("../") || std::path::Path::new(path).is_absolute() => {
                f.write_str(path)
            }
            Self::Path { path, .. } => write!(f, "./{}", path.trim_start_matches("./")),
            Self::Git { url: location, path, .. } | Self::Archive { location, path } => {
                f.write_str(location)?;
                if let Some(path) = path {
                    write!(f, " ({path})")?;
                }
                Ok(())
            }
            Self::Dependency { dependency, path } => {
                write!(f, "{dependency}{}", path.as_ref().map_or_default(|path| format!(" ({path})")))
            }
            Self::Server(server) => server.fmt(f),
        }
    }
}

/// The keys of a requirement's TOML table, before their combination is validated.
#[derive(Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RequirementFields {
    pub source: Option<Name>,
    pub package: Option<FullName>,
    pub version: Option<VersionReq>,
    pub path: Option<String>,
    pub root: Option<String>,
    pub git: Option<String>,
    #[serde(rename = "ref")]
    pub git_ref: Option<String>,
    pub archive: Option<String>,
    pub dependency: Option<DependencyId>,
}

impl TryFrom<RequirementFields> for RequirementSource {
    type Error = String;

    fn try_from(fields: RequirementFields) -> Result<Self, String> {
        let convert_path = |path: Option<String>| {
            RelPath::parse_directory(&path.unwrap_or_default()).map_err(|error| error.to_string())
        };
        let urls = fields.git.iter().chain(fields.archive.iter().filter(|location| location.contains("://")));
        for url in urls {
            SafeUrl::parse_stored(url).map_err(|error| error.message())?;
        }
        if let Some(dependency) = fields.dependency {
            if (RequirementFields { dependency: None, path: None, ..fields }) != RequirementFields::default() {
                return Err("`dependency` accepts only the key `path`".to_owned());
            }
            return Ok(Self::Dependency { dependency, path: convert_path(fields.path)? });
        }
        let RequirementFields { source, package, version, path, root, git, git_ref, archive, .. } = fields;
        let has_catalog_keys = source.is_some() || package.is_some();
        Ok(match (git, archive, path, root, git_ref, version) {
            (Some(_), None, _, None, Some(_), Some(_)) => return Err("specify `ref` or `version`, not both".to_owned()),
            (Some(url), None, path, None, name, range) if !has_catalog_keys => {
                let reference = name.map(GitReference::Ref).or(range.map(GitReference::Range)).unwrap_or_default();
                Self::Git { url, path: convert_path(path)?, reference }
            }
            (None, Some(location), path, None, None, None) if !has_catalog_keys => {
                Self::Archive { location, path: convert_path(path)? }
            }
            (None, None, Some(path), root, None, None) if !has_catalog_keys => Self::Path { path, root },
            (None, None, None, None, None, version) if has_catalog_keys || version.is_some() => {
                Self::Catalog { source, package, version: version.unwrap_or_default() }
            }
            _ => {
                return Err("specify one source: `version`, `path`, `git`, `archive` or `dependency`, with only that source's keys"
                    .to_owned());
            }
        })
    }
}

impl<'de> Deserialize<'de> for RequirementSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct RequirementVisitor;

        impl<'de> Visitor<'de> for RequirementVisitor {
            type Value = RequirementSource;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a version range such as \"1\", or a table such as { path = \"tools/style\" }")
            }

            fn visit_str<E: de::Error>(self, range: &str) -> Result<RequirementSource, E> {
                let version =
                    range.parse().map_err(|error| E::custom(format!("`{range}` is not a version range: {error}")))?;
                Ok(RequirementSource::Catalog { source: None, package: None, version })
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<RequirementSource, A::Error> {
                RequirementFields::deserialize(de::value::MapAccessDeserializer::new(map))?
                    .try_into()
                    .map_err(de::Error::custom)
            }
        }

        deserializer.deserialize_any(RequirementVisitor)
    }
}
