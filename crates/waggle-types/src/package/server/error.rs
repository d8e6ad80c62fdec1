//! The errors of `package::server`.

use crate::error::{Code, Diagnostic};
use crate::package::Name;
use crate::text;

/// An invalid server entry, or a `server.json` from which none can be built.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("`--env` takes the name of a variable, or NAME=VALUE")]
    InvalidEnvArgument,
    #[error("{usage}")]
    InvalidPair { usage: &'static str },
    #[error("the {name} header has no value")]
    EmptyHeader { name: String },
    #[error("invalid server.json: {source}")]
    InvalidManifest { source: serde_json::Error },
    #[error("the server `{name}` needs {}", text::format_count(.inputs.len(), "input"))]
    MissingInputs { name: Name, inputs: Vec<String> },
    #[error("`{name}` is distributed only in forms that waggle cannot start: {distributions}")]
    UnsupportedDistributions { name: Name, distributions: String },
    #[error("`{name}` is available only as {available}")]
    UnavailableDistribution { name: Name, available: String },
    #[error("`{name}` has no input `{unknown_input}`")]
    UnknownInput { name: Name, declared_names: Vec<String>, unknown_input: String },
    #[error("the server.json of `{name}` has no valid package `identifier`")]
    InvalidIdentifier { name: String },
    #[error("`{name}` is remote, so it takes no arguments or environment")]
    RemoteWithArguments { name: String },
    #[error("the input `{label}` must be one of {choices}")]
    InvalidChoice { choices: String, label: String },
    #[error("`registryBaseUrl` is not an http(s) URL: {url}")]
    InvalidRegistryUrl { url: String },
    #[error("its server.json refers to an undeclared environment variable: {text}")]
    UndeclaredVariable { text: String },
    #[error("a server must have either a `command` with `args` and `env`, or a `url` with `headers`")]
    AmbiguousTransport,
    #[error("a server entry cannot contain a NUL character")]
    NulCharacter,
    #[error("a variable name in `env` may contain only letters, digits and `_`")]
    InvalidVariableName,
    #[error("a server's URL must start with https:// or http://")]
    InvalidUrl,
    #[error("invalid header name: expected `Name: value`")]
    InvalidHeaderName,
    #[error("a URL or header cannot contain a line break or other control character")]
    ControlCharacter,
    #[error("`{name}` is not a valid server name: agents accept only `a-z`, digits, `-` and `_`")]
    InvalidName { name: Name },
    #[error("{location} looks like a secret, and waggle stores secrets only as variable references")]
    LiteralSecret { location: String, replacement: String },
}

impl Diagnostic for ServerError {
    fn code(&self) -> Code {
        match self {
            Self::InvalidEnvArgument
            | Self::InvalidPair { .. }
            | Self::EmptyHeader { .. }
            | Self::UnknownInput { .. }
            | Self::RemoteWithArguments { .. }
            | Self::InvalidChoice { .. }
            | Self::AmbiguousTransport
            | Self::NulCharacter
            | Self::InvalidVariableName
            | Self::InvalidUrl
            | Self::InvalidHeaderName
            | Self::ControlCharacter
            | Self::InvalidName { .. }
            | Self::LiteralSecret { .. } => Code::Usage,
            Self::InvalidManifest { .. }
            | Self::InvalidIdentifier { .. }
            | Self::InvalidRegistryUrl { .. }
            | Self::UndeclaredVariable { .. } => Code::InvalidPackage,
            Self::MissingInputs { .. } => Code::ChoiceNeeded,
            Self::UnsupportedDistributions { .. } => Code::Unsupported,
            Self::UnavailableDistribution { .. } => Code::NotFound,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::MissingInputs { inputs, .. } => inputs.clone(),
            Self::UnknownInput { declared_names, .. } => declared_names.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::InvalidEnvArgument => "write `--env TOKEN`, without a `$`".to_owned(),
            Self::EmptyHeader { .. } => {
                "put a reference such as `${TOKEN}` in single quotes, so that your shell does not expand it".to_owned()
            }
            Self::MissingInputs { name, .. } => {
                format!("pass each input with `waggle mcp install {name} --input NAME=VALUE`")
            }
            Self::UnsupportedDistributions { .. } => {
                "follow the publisher's installation instructions, then use `waggle mcp add`".to_owned()
            }
            Self::RemoteWithArguments { .. } => "give a header's value as `--input 'NAME=${VARIABLE}'`".to_owned(),
            Self::UndeclaredVariable { .. } => "to allow this, create the entry with `waggle mcp add`".to_owned(),
            Self::LiteralSecret { replacement, .. } => format!(
                "put it in an environment variable, and write {replacement}; in a shell, use single quotes \
                 around it"
            ),
            _ => return None,
        };
        Some(hint)
    }
}
