//! The formats of a project's committed files: the manifest, the lockfile and the checksum file.

mod artifact;
mod checksums;
mod conflict;
mod dependency_id;
mod git_oid;
mod locked_source;
mod lockfile;
mod manifest;
mod manifest_edit;
pub mod marked_block;
mod policy;
mod policy_match;
mod requirement;
mod safe_url;
mod source;

pub use artifact::Artifact;
pub use checksums::{Checksums, InvalidChecksumLine};
pub use dependency_id::{DependencyId, InvalidDependencyId, PackageManager, normalize_python_name};
pub use git_oid::GitOid;
pub use locked_source::{GitDirectory, LockedSource, ServerCatalogEntry};
pub use lockfile::{
    AnalysisRevision, Dependencies, LockedPack, LockedPackage, Lockfile, LockfileError, PatchDigests, ToolDigests,
    get_dependency_closure,
};
pub use manifest::{Manifest, Waiver};
pub use manifest_edit::{ManifestFile, PackageList};
pub use policy::{Policy, Provenance, normalize_url};
pub use requirement::{GitReference, PackRequirement, RequirementSource};
pub use safe_url::{SafeUrl, UrlError};
use serde::Deserialize;
use serde::de::DeserializeOwned;
pub use source::{SourceKind, SourceSetting, get_builtin_source};

use crate::error::{Code, Diagnostic, Error, Result, check_format_version};
use crate::text;

pub const MANIFEST_FILE: &str = "waggle.toml";
pub const LOCK_FILE: &str = "waggle.lock";
pub const CHECKSUM_FILE: &str = "waggle.sum";
/// The directory that skills are installed in, relative to the project root or the home directory.
pub const SKILLS_DIRECTORY: &str = ".agents/skills";

/// Parses `text` as TOML. Fails if its optional top-level `version` is greater than `supported_version`.
pub fn parse_versioned_toml<T: DeserializeOwned>(text: &str, supported_version: u64) -> Result<T> {
    #[derive(Deserialize)]
    struct VersionHeader {
        version: Option<u64>,
    }

    let convert_error = |error: toml::de::Error| create_toml_error(text, error.span(), error.message());
    let table = toml::de::DeTable::parse(text).map_err(convert_error)?;
    // The version is checked first, so that the keys of a newer format are not reported as unknown fields.
    if table.get_ref().contains_key("version") {
        let header = VersionHeader::deserialize(toml::Deserializer::from(table.clone())).map_err(convert_error)?;
        check_format_version(header.version.unwrap_or(supported_version), supported_version)?;
    }
    T::deserialize(toml::Deserializer::from(table)).map_err(convert_error)
}

fn create_toml_error(text: &str, span: Option<std::ops::Range<usize>>, message: &str) -> Error {
    if conflict::split_sides(text).is_some() {
        return TomlError::ConflictMarkers.into();
    }
    let line = span.map(|span| text::get_line_number(text.as_bytes(), span.start));
    TomlError::Syntax { line, reason: message.trim().to_owned() }.into()
}

/// A TOML file that cannot be parsed.
#[derive(Debug, thiserror::Error)]
pub enum TomlError {
    #[error("the file contains git conflict markers")]
    ConflictMarkers,
    #[error("{}{reason}", .line.map_or_default(|line| format!("line {line}: ")))]
    Syntax { line: Option<usize>, reason: String },
}

impl Diagnostic for TomlError {
    fn code(&self) -> Code {
        Code::InvalidFile
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::ConflictMarkers => Some("finish the merge, then run `waggle install`".to_owned()),
            Self::Syntax { .. } => Some("correct the file, or restore it from git".to_owned()),
        }
    }
}
