//! The identifiers by which catalogs, users and other packages refer to a package.

use std::fmt;
use std::str::FromStr;

use super::server::to_server_name;
use super::{Kind, Name};
use crate::error::{Code, Diagnostic, Error, Result};
use crate::text::{serde_as_string, summarize};

/// A package's name in a catalog. The name of an MCP server has a namespace, as in `com.example/notes`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FullName {
    short_name: Name,
    /// The name with its namespace, in its original case, because the MCP Registry is case-sensitive.
    namespaced: Option<String>,
}

/// A package name with an optional kind, as a user types it: `tidy-csv` or `plugin:tidy-csv`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackageIdSpec {
    pub kind: Option<Kind>,
    pub name: FullName,
}

/// The kind and name that identify a package in a catalog. The string form of a skill's ID omits the kind.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CatalogId {
    pub kind: Kind,
    pub name: FullName,
}

impl FullName {
    /// Returns the name that the package is installed under.
    pub fn short_name(&self) -> &Name {
        &self.short_name
    }

    pub fn has_namespace(&self) -> bool {
        self.namespaced.is_some()
    }

    pub fn as_str(&self) -> &str {
        self.namespaced.as_deref().unwrap_or(self.short_name.as_str())
    }

    /// Returns whether this name, as typed by a user, matches `other`. A name without a namespace matches any
    /// namespace.
    pub fn matches(&self, other: &Self) -> bool {
        if self.has_namespace() {
            self.as_str().eq_ignore_ascii_case(other.as_str())
        } else {
            self.short_name == other.short_name
        }
    }
}

impl From<Name> for FullName {
    fn from(short_name: Name) -> Self {
        Self { short_name, namespaced: None }
    }
}

impl FromStr for FullName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((namespace, rest)) = text.split_once('/') else { return Ok(text.parse::<Name>()?.into()) };
        let is_valid_segment = |segment: &str| {
            !segment.trim_matches('.').is_empty()
                && segment.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        // Thousands of servers have a generic name such as `mcp`, so the publisher's name is used for those.
        let is_specific = |name: &Name| !matches!(name.as_str(), "mcp" | "server" | "mcp-server");
        let short_name =
            to_server_name(rest).filter(is_specific).or_else(|| to_server_name(namespace.rsplit('.').next()?));
        short_name
            .filter(|_| is_valid_segment(namespace) && is_valid_segment(rest) && text.len() <= 200)
            .map(|short_name| Self { short_name, namespaced: Some(text.to_owned()) })
            .ok_or_else(|| InvalidFullName { text: summarize(text, 80) }.into())
    }
}

impl FromStr for PackageIdSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, name) = Kind::split_prefix(text);
        Ok(Self { kind, name: name.parse()? })
    }
}

impl FromStr for CatalogId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let PackageIdSpec { kind, name } = text.parse()?;
        Ok(Self { kind: kind.unwrap_or(Kind::Skill), name })
    }
}

impl From<CatalogId> for PackageIdSpec {
    fn from(CatalogId { kind, name }: CatalogId) -> Self {
        Self { kind: Some(kind), name }
    }
}

impl fmt::Display for FullName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for PackageIdSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(kind) = self.kind {
            write!(f, "{kind}:")?;
        }
        f.write_str(self.name.as_str())
    }
}

impl fmt::Display for CatalogId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PackageIdSpec { kind: Some(self.kind).filter(|kind| *kind != Kind::DEFAULT), name: self.name.clone() }.fmt(f)
    }
}

serde_as_string!(FullName);
serde_as_string!(PackageIdSpec);
serde_as_string!(CatalogId);

/// Text that is not a package name, with or without a namespace.
#[derive(Debug, thiserror::Error)]
#[error("`{text}` is not a valid package name")]
pub struct InvalidFullName {
    pub text: String,
}

impl Diagnostic for InvalidFullName {
    fn code(&self) -> Code {
        Code::Usage
    }
}
