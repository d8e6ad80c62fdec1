//! The errors of `agents::config`.

use waggle_types::error::{Code, Diagnostic};

/// An agent's config file that cannot be edited. No variant quotes the file, which may contain secrets.
#[derive(Debug, thiserror::Error)]
pub enum ConfigFileError {
    #[error("line {line}: {reason}")]
    Syntax { line: usize, reason: String },
    #[error("the top-level value is not a JSON object")]
    NotAnObject,
    #[error("duplicate key `{key}`")]
    DuplicateKey { key: String },
    #[error("`{key}` is not a table of servers")]
    InvalidSection { key: String },
    #[error("`{key}` is written in a form that cannot be edited safely")]
    Uneditable { key: String },
    #[error("the file is not UTF-8")]
    InvalidEncoding { source: std::str::Utf8Error },
}

impl Diagnostic for ConfigFileError {
    fn code(&self) -> Code {
        Code::InvalidFile
    }

    fn hint(&self) -> Option<String> {
        Some("fix the file, which waggle did not modify, then run the command again".to_owned())
    }
}
