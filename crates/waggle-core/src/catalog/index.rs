//! waggle's own static index: the `index.json` that `marketplace build` writes and `sync` reads.

use std::collections::BTreeMap;

use jiff::civil::Date;
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};
use waggle_types::error::{Result, check_format_version};
use waggle_types::package::{Digest, Kind, Name, PackageIdSpec, RelPath};

use super::error::CatalogError;

pub const FILE: &str = "index.json";
const FORMAT_VERSION: u64 = 1;

/// A parsed `index.json`. A sync uses raw JSON for `P`, so that one invalid package does not fail the whole index.
#[derive(Deserialize)]
pub struct Index<P> {
    pub packages: Vec<P>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IndexPackage {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub license: Option<String>,
    pub versions: Vec<IndexVersion>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IndexVersion {
    pub version: Version,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published: Option<Date>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub yanked: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dependencies: BTreeMap<PackageIdSpec, VersionReq>,
    /// The URL of the archive, which may be relative to the index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archive: Option<String>,
    /// The checksum of the archive file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checksum: Option<Digest>,
    /// The digest of the extracted files, which does not depend on the archive format.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<Digest>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<RelPath>,
}

impl<'a, P: Deserialize<'a>> Index<P> {
    pub fn parse(text: &'a str) -> Result<Self> {
        #[derive(Deserialize)]
        struct FormatHeader {
            #[serde(rename = "waggle-index")]
            version: u64,
        }

        let to_parse_error = |error| CatalogError::InvalidIndex { source: error };
        // The version is checked first, so that a newer format is not reported as a corrupt file.
        check_format_version(
            serde_json::from_str::<FormatHeader>(text).map_err(to_parse_error)?.version,
            FORMAT_VERSION,
        )?;
        Ok(serde_json::from_str(text).map_err(to_parse_error)?)
    }
}

/// Serializes `packages` as an index with one package per line, which is compact and produces readable diffs.
pub fn serialize_packages<'a>(packages: impl Iterator<Item = &'a IndexPackage>) -> Result<String> {
    let lines = packages.map(serde_json::to_string).collect::<Result<Vec<_>, _>>().map_err(std::io::Error::from)?;
    Ok(format!("{{\"waggle-index\":{FORMAT_VERSION},\"packages\":[\n{}\n]}}\n", lines.join(",\n")))
}
