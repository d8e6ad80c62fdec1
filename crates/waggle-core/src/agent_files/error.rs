//! The errors of `agent_files`.

use waggle_types::error::{Code, Diagnostic};
use waggle_types::text;

/// A file or directory that agents load and that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum AgentFileError {
    #[error("the directory has more than the limit of {} files", text::format_thousands(*.limit))]
    TooManyFiles { limit: usize },
    #[error("it is a symlink that git tracks, and it leads outside the repository")]
    EscapingSymlink,
    #[error("the file is not valid YAML")]
    InvalidYaml,
}

impl Diagnostic for AgentFileError {
    fn code(&self) -> Code {
        match self {
            Self::TooManyFiles { .. } => Code::TooLarge,
            Self::EscapingSymlink => Code::UnsafePath,
            Self::InvalidYaml => Code::InvalidFile,
        }
    }
}
