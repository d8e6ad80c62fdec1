//! The errors of `config`.

use std::path::PathBuf;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::project::SafeUrl;

/// An invalid or missing setting, directory or credential.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("the user scope requires a home directory, but none was found")]
    NoHomeDirectory,
    #[error("there is no home directory for waggle's audit log and cache")]
    NoStateDirectory,
    #[error("config.toml: `key-env` of the provider `{name}` is not a valid environment variable name")]
    InvalidKeyVariable { name: String },
    #[error("`{path}` links outside the project's own files, to `{target}`")]
    EscapingSymlink { path: String, target: PathBuf },
    #[error("a project cannot use the network path `{stored_path}`")]
    NetworkPath { stored_path: String },
    #[error("WAGGLE_TIMEOUT must be a whole number of seconds")]
    InvalidTimeout { source: std::num::ParseIntError },
    #[error("a token is bound to {safe_url}, but would be sent unencrypted")]
    UnencryptedToken { safe_url: SafeUrl },
    #[error("`--token-env` requires an http:// or https:// URL")]
    InvalidTokenUrl,
    #[error("`--token-env` takes the name of a variable, such as ACME_TOKEN")]
    InvalidTokenVariable,
    #[error("config.toml: {source}")]
    InvalidToml { source: toml_edit::TomlError },
    #[error("{variable} contains U+{code_point:04X}, which is not valid in an API key or token")]
    InvalidCredential { variable: String, code_point: u32 },
}

impl Diagnostic for ConfigError {
    fn code(&self) -> Code {
        match self {
            Self::NoHomeDirectory | Self::NoStateDirectory => Code::NotFound,
            Self::InvalidKeyVariable { .. } | Self::InvalidToml { .. } => Code::InvalidFile,
            Self::EscapingSymlink { .. } | Self::NetworkPath { .. } => Code::UnsafePath,
            Self::InvalidTimeout { .. }
            | Self::UnencryptedToken { .. }
            | Self::InvalidTokenUrl
            | Self::InvalidTokenVariable
            | Self::InvalidCredential { .. } => Code::Usage,
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::NoHomeDirectory => "set HOME".to_owned(),
            Self::NoStateDirectory => "set HOME, or set WAGGLE_HOME to a writable directory".to_owned(),
            Self::InvalidKeyVariable { .. } => {
                "store the API key in an environment variable, and set `key-env` to its name".to_owned()
            }
            Self::EscapingSymlink { .. } => {
                "replace the symlink with a regular file or directory, or pass `-g` to install in the user \
                 scope"
                    .to_owned()
            }
            Self::NetworkPath { .. } => "copy it into the project, or install it with `-g`".to_owned(),
            Self::UnencryptedToken { .. } => "use an https:// URL".to_owned(),
            Self::InvalidCredential { .. } => "copy the key again, as plain text on one line".to_owned(),
            _ => return None,
        };
        Some(hint)
    }
}
