//! The errors of `catalog`.

use semver::VersionReq;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::{Kind, Name, PackageIdSpec};
use waggle_types::text;

/// A failure to find a package or a source in the catalog.
#[derive(Debug, thiserror::Error)]
pub enum CatalogError {
    #[error("no version of `{name}` matches `{range}`")]
    NoMatchingVersion { name: String, range: VersionReq },
    #[error("`{spec}` is ambiguous: it matches {}", text::format_count(.matches.len(), "package"))]
    AmbiguousSpec { spec: PackageIdSpec, matches: Vec<String> },
    #[error(
        "{} has no {} `{}`",
        .source_name.as_ref().map_or("the catalog", Name::as_str), .spec.kind.map_or("package", Kind::noun), .spec.name
    )]
    PackageNotFound { spec: PackageIdSpec, source_name: Option<Name> },
    #[error("there is no source `{name}`")]
    UnknownSource { name: Name, suggestion: Option<String> },
    #[error("the source name `{name}` is reserved for waggle's built-in packages")]
    ReservedSourceName { name: Name },
    #[error("the URL of source `{name}` contains a credential")]
    CredentialInUrl { name: Name },
    #[error("`{location}` is neither an HTTP(S) URL nor a path")]
    InvalidLocation { location: String },
    #[error("invalid waggle index: {source}")]
    InvalidIndex { source: serde_json::Error },
}

impl Diagnostic for CatalogError {
    fn code(&self) -> Code {
        match self {
            Self::NoMatchingVersion { .. } | Self::PackageNotFound { .. } | Self::UnknownSource { .. } => {
                Code::NotFound
            }
            Self::AmbiguousSpec { .. } => Code::ChoiceNeeded,
            Self::ReservedSourceName { .. } | Self::CredentialInUrl { .. } | Self::InvalidLocation { .. } => {
                Code::Usage
            }
            Self::InvalidIndex { .. } => Code::InvalidFile,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::AmbiguousSpec { matches, .. } => matches.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::UnknownSource { name, suggestion } => suggestion.clone().or_else(|| {
                Some(format!(
                    "list the sources with `waggle marketplace list`, or run `waggle marketplace add {name} \
                     LOCATION`"
                ))
            }),
            Self::CredentialInUrl { .. } => {
                Some("remove it from the URL, and use a git credential helper or `--token-env VARIABLE`".to_owned())
            }
            _ => None,
        }
    }
}
