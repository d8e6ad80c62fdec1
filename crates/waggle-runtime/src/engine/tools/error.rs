//! The errors of `engine::tools`.

use reqwest::StatusCode;
use waggle_core::http::format_root_cause;
use waggle_types::error::{Code, Diagnostic};

/// A tool call that is refused or fails. The model receives the message.
#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    #[error("the file `{path}` does not exist")]
    MissingFile { path: String },
    #[error("the file is binary")]
    NotText,
    #[error("the file is not UTF-8, so an edit would corrupt it")]
    NotUtf8 { source: std::str::Utf8Error },
    #[error("old_string is empty")]
    EmptyOldString,
    #[error("old_string is not in the file")]
    OldStringNotFound,
    #[error("old_string occurs {match_count} times; include more context, or set replace_all")]
    AmbiguousOldString { match_count: usize },
    #[error("`{display_path}` is read-only")]
    ReadOnlyFile { display_path: String },
    #[error("`{input_path}` is not a valid path on the workspace's drive")]
    InvalidWindowsPath { input_path: String },
    #[error("`{input_path}` is outside the workspace")]
    OutsideWorkspace { input_path: String },
    #[error("`{input_path}` {denial_reason}")]
    DeniedPath { input_path: String, denial_reason: String },
    #[error("invalid arguments: {source}")]
    InvalidArguments { source: serde_json::Error },
    #[error("`{input_path}` does not exist")]
    MissingPath { input_path: String },
    #[error("{source}")]
    InvalidGlob { source: globset::Error },
    #[error("the arguments have no `pattern`")]
    MissingPattern,
    #[error("{source}")]
    InvalidPattern { source: regex::Error },
    #[error("the skill's files no longer match the lockfile")]
    ModifiedSkill,
    #[error("no skill `{name}` is enabled{}", .suggestion.as_ref().map_or_default(|it| format!("; {it}")))]
    UnknownSkill { name: String, suggestion: Option<String> },
    #[error("`{path}` is excluded because it may contain secrets")]
    PrivateSkillFile { path: String },
    #[error("the skill has no file `{path}`; its files other than SKILL.md are: {other_files}")]
    MissingSkillFile { path: String, other_files: String },
    #[error("`{url_text}` is not an http or https URL")]
    InvalidUrl { url_text: String },
    #[error("cannot resolve `{name}`: {source}")]
    Lookup { source: std::io::Error, name: String },
    #[error("{host} is a private address")]
    PrivateAddress { host: String },
    #[error("the request failed: {}", format_root_cause(.source))]
    Request { source: reqwest::Error },
    #[error("waggle is offline")]
    Offline,
    #[error("the server responded with status {status}")]
    Status { status: StatusCode },
    #[error("too many redirects")]
    TooManyRedirects,
}

impl Diagnostic for ToolError {
    fn code(&self) -> Code {
        match self {
            Self::MissingFile { .. }
            | Self::OldStringNotFound
            | Self::MissingPath { .. }
            | Self::UnknownSkill { .. }
            | Self::MissingSkillFile { .. } => Code::NotFound,
            Self::NotText | Self::NotUtf8 { .. } => Code::Unsupported,
            Self::EmptyOldString
            | Self::AmbiguousOldString { .. }
            | Self::InvalidArguments { .. }
            | Self::InvalidGlob { .. }
            | Self::MissingPattern
            | Self::InvalidPattern { .. }
            | Self::InvalidUrl { .. } => Code::Usage,
            Self::ReadOnlyFile { .. } => Code::Io,
            Self::InvalidWindowsPath { .. }
            | Self::OutsideWorkspace { .. }
            | Self::DeniedPath { .. }
            | Self::PrivateSkillFile { .. } => Code::UnsafePath,
            Self::ModifiedSkill => Code::LocallyModified,
            Self::Lookup { .. } | Self::Request { .. } | Self::Status { .. } | Self::TooManyRedirects => Code::Network,
            Self::PrivateAddress { .. } => Code::Blocked,
            Self::Offline => Code::Offline,
        }
    }
}
