//! The entries of the manifest's `[sources]` table. Each source adds its packages to the catalog.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::package::Name;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SourceKind {
    /// A repository or directory of skills, with or without a `marketplace.json`.
    Git,
    /// A website that lists its skills under `/.well-known/`.
    WellKnown,
    McpRegistry,
    /// An index that `waggle marketplace build` generates.
    Index,
}

impl SourceKind {
    pub const ALL: [Self; 4] = [Self::Git, Self::WellKnown, Self::McpRegistry, Self::Index];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Git => "git",
            Self::WellKnown => "well-known",
            Self::McpRegistry => "mcp-registry",
            Self::Index => "index",
        }
    }
}

impl fmt::Display for SourceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub enum SourceSetting {
    /// A source whose `location` is a URL, or a path relative to the manifest. If `kind` is `None`, the first sync
    /// detects it.
    Configured { location: String, kind: Option<SourceKind> },
    /// The value `false`, which removes a default source.
    Removed,
}

impl TryFrom<toml::Value> for SourceSetting {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a location, a table with `location` and `kind`, or `false`")]
        struct SourceTable {
            location: String,
            kind: Option<SourceKind>,
        }

        Ok(match value {
            toml::Value::Boolean(false) => Self::Removed,
            toml::Value::String(location) => Self::Configured { location, kind: None },
            table => {
                let SourceTable { location, kind } =
                    SourceTable::deserialize(table).map_err(|error| error.message().to_owned())?;
                Self::Configured { location, kind }
            }
        })
    }
}

/// Returns the reserved name of the source of the packages that are compiled into waggle.
pub fn get_builtin_source() -> Name {
    Name::from_static("builtin")
}
