//! The errors of `catalog::sync`.

use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::Kind;

/// A catalog source, or one of its entries, that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum IndexError {
    #[error("{source}")]
    InvalidJson { source: serde_json::Error },
    #[error("`{location}` does not exist")]
    MissingPath { location: String },
    #[error("{location} serves no index, registry or git repository")]
    UnknownFormat { location: String },
    #[error("no index found at")]
    NoIndexFound { urls: Vec<String> },
    #[error("only a pack can have dependencies")]
    UnexpectedDependencies,
    #[error("{version} has no `archive` or no `checksum`")]
    MissingArchive { version: semver::Version },
    #[error("this version of waggle does not support type `{kind}` in an index")]
    UnsupportedKind { kind: Kind },
    #[error("invalid URL: {source}")]
    InvalidUrl { source: url::ParseError },
    #[error("the `file:` URL is not a local path")]
    NonLocalFileUrl,
    #[error("the package URL uses `{scheme}:`, which is less secure than the index's scheme")]
    InsecureScheme { scheme: String },
    #[error("`name` cannot be converted to a valid package name")]
    InvalidPluginName,
    #[error("{reason}")]
    InvalidPlugin { reason: String },
    #[error("invalid `source`: {source}")]
    InvalidPluginSource { source: serde_json::Error },
    #[error("`source` cannot be pinned")]
    UnpinnablePluginSource,
    #[error("`source` is not a git URL")]
    NotAGitUrl,
    #[error("`source.sha256` is malformed")]
    InvalidChecksum,
    #[error("`source` would run a command, which is not supported")]
    CommandSource,
    #[error("{url} returned 404 Not Found")]
    MissingRegistryPage { url: String },
    #[error("the registry's pagination does not terminate: a cursor repeats, or there are over {max_pages} pages")]
    EndlessPagination { max_pages: usize },
    #[error("`{location}` is neither a repository nor a directory")]
    NotARepository { location: String },
    #[error("{label} contains no skill, pack or marketplace.json")]
    EmptyRepository { label: String },
    #[error("the skill's source cannot be pinned")]
    UnpinnableSkill,
    #[error("unknown index schema `{schema}`")]
    UnknownSchema { schema: String },
    #[error("`files` does not include SKILL.md")]
    MissingSkillFile,
}

impl Diagnostic for IndexError {
    fn code(&self) -> Code {
        match self {
            Self::MissingPath { .. }
            | Self::UnknownFormat { .. }
            | Self::NoIndexFound { .. }
            | Self::MissingRegistryPage { .. }
            | Self::NotARepository { .. }
            | Self::EmptyRepository { .. } => Code::NotFound,
            Self::InvalidJson { .. }
            | Self::UnexpectedDependencies
            | Self::MissingArchive { .. }
            | Self::UnsupportedKind { .. }
            | Self::InvalidUrl { .. }
            | Self::NonLocalFileUrl
            | Self::InsecureScheme { .. }
            | Self::InvalidPluginName
            | Self::InvalidPlugin { .. }
            | Self::InvalidPluginSource { .. }
            | Self::UnpinnablePluginSource
            | Self::NotAGitUrl
            | Self::InvalidChecksum
            | Self::CommandSource
            | Self::EndlessPagination { .. }
            | Self::UnpinnableSkill
            | Self::MissingSkillFile => Code::InvalidFile,
            Self::UnknownSchema { .. } => Code::NewerFormat,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::NoIndexFound { urls } => urls.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::MissingPath { .. } => "check the path".to_owned(),
            Self::UnknownFormat { .. } | Self::NoIndexFound { .. } => "check the URL".to_owned(),
            Self::UnknownSchema { .. } => "upgrade waggle".to_owned(),
            _ => return None,
        };
        Some(hint)
    }
}
