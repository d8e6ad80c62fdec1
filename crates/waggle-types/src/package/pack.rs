use std::collections::BTreeMap;

use semver::{Version, VersionReq};
use serde::Deserialize;

use super::{Name, PackageIdSpec};
use crate::error::{Code, Diagnostic, Result};
use crate::text;

pub const PACK_FILE: &str = "pack.toml";

/// A `pack.toml`: a named set of packages that install together.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub name: Name,
    pub version: Version,
    pub description: String,
    pub category: Option<String>,
    #[serde(default)]
    pub tags: Vec<String>,
    pub license: Option<String>,
    #[serde(default)]
    pub dependencies: BTreeMap<PackageIdSpec, VersionReq>,
}

impl Pack {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes);
        toml::from_str(&text).map_err(|error| {
            let line = text::get_line_number(text.as_bytes(), error.span().unwrap_or_default().start);
            InvalidPack { line, reason: error.message().trim().to_owned() }.into()
        })
    }
}

/// A `pack.toml` that cannot be parsed.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct InvalidPack {
    pub line: usize,
    pub reason: String,
}

impl Diagnostic for InvalidPack {
    fn code(&self) -> Code {
        Code::InvalidPackage
    }
}
