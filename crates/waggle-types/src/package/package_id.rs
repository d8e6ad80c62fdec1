//! The identifier of an installed package.

use std::fmt;
use std::str::FromStr;

use super::{CatalogId, Kind, Name, PackageIdSpec};
use crate::error::{Code, Diagnostic, Error, Result};
use crate::text::serde_as_string;

/// The kind and name that identify an installed package, as in `plugin:kit` and `mcp:notes`. The string form of a
/// skill's ID omits the kind, as in `pdf`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackageId {
    pub kind: Kind,
    pub name: Name,
}

impl Kind {
    pub fn package_id(self, name: &Name) -> PackageId {
        PackageId { kind: self, name: name.clone() }
    }
}

impl PackageId {
    /// Returns the ID as a file name, with `+` in place of `:`. A name cannot contain `+`, so IDs cannot collide.
    pub fn file_stem(&self) -> String {
        self.to_string().replace(':', "+")
    }

    /// Returns the name of the patch file that stores the package's local modifications.
    pub fn patch_file_name(&self) -> String {
        self.file_stem() + ".patch"
    }
}

impl CatalogId {
    pub fn package_id(&self) -> PackageId {
        self.kind.package_id(self.name.short_name())
    }
}

impl PackageIdSpec {
    /// Returns whether this spec refers to `package_id`. A spec without a kind matches every kind.
    pub fn matches(&self, package_id: &PackageId) -> bool {
        *self.name.short_name() == package_id.name && self.kind.is_none_or(|kind| kind == package_id.kind)
    }

    /// Returns this spec with `kind` as its default kind. Fails if the spec has a different kind. This is for commands
    /// that accept only one kind.
    pub fn require_kind(self, kind: Option<Kind>) -> Result<Self> {
        match self.kind.zip(kind).filter(|(actual_kind, expected_kind)| actual_kind != expected_kind) {
            None => Ok(self.with_default_kind(kind)),
            Some((actual_kind, expected_kind)) => {
                Err(KindMismatch { spec: self.to_string(), actual_kind, expected_kind }.into())
            }
        }
    }

    /// Sets the spec's kind to `kind`, unless it already has one.
    #[must_use]
    pub fn with_default_kind(self, kind: Option<Kind>) -> Self {
        Self { kind: self.kind.or(kind), ..self }
    }
}

impl From<&PackageId> for PackageIdSpec {
    fn from(package_id: &PackageId) -> Self {
        Self { kind: Some(package_id.kind), name: package_id.name.clone().into() }
    }
}

impl FromStr for PackageId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, name) = Kind::split_prefix(text);
        Ok(Self { kind: kind.unwrap_or(Kind::DEFAULT), name: name.parse()? })
    }
}

impl fmt::Display for PackageId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind == Kind::DEFAULT { self.name.fmt(f) } else { f.pad(&format!("{}:{}", self.kind, self.name)) }
    }
}

serde_as_string!(PackageId);

/// A package of another kind than the command takes.
#[derive(Debug, thiserror::Error)]
#[error("`{spec}` is a {}, and this command takes {}s", .actual_kind.noun(), .expected_kind.noun())]
pub struct KindMismatch {
    pub spec: String,
    pub actual_kind: Kind,
    pub expected_kind: Kind,
}

impl Diagnostic for KindMismatch {
    fn code(&self) -> Code {
        Code::Usage
    }

    fn hint(&self) -> Option<String> {
        let Self { actual_kind, .. } = self;
        Some(format!("use `waggle {actual_kind} …`"))
    }
}
