//! The errors of `engine`.

use std::path::PathBuf;
use waggle_types::error::{Code, Diagnostic};

/// A failure that ends a run, or that prevents one from starting.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("{reason}")]
    InvalidTurn { reason: String },
    #[error("the async runtime has shut down")]
    RuntimeShutDown,
    #[error("the run was interrupted before it began")]
    Interrupted,
    #[error("`{command}` cannot be started: {source}")]
    Spawn { command: String, source: std::io::Error },
    #[error("a hook stopped the run: {reason}")]
    StoppedByHook { reason: String },
    #[error("the `{event}` hook {cause}")]
    UnsupportedHook { event: String, cause: String },
    #[error("{reason}")]
    InvalidHookCommand { reason: String },
    #[error("run {id} is still in progress in another process")]
    TranscriptLocked { id: String },
    #[error("cannot write the transcript {path}: {source}")]
    TranscriptWrite { path: PathBuf, source: std::io::Error },
    #[error("line {line_number} is not a valid event: {source}")]
    InvalidEvent { line_number: usize, source: serde_json::Error },
    #[error("the transcript does not begin with a `start` event")]
    MissingStartEvent,
}

impl Diagnostic for EngineError {
    fn code(&self) -> Code {
        match self {
            Self::InvalidTurn { .. } => Code::Network,
            Self::RuntimeShutDown | Self::Interrupted => Code::Canceled,
            Self::Spawn { .. } | Self::TranscriptWrite { .. } => Code::Io,
            Self::StoppedByHook { .. } => Code::Blocked,
            Self::UnsupportedHook { .. } | Self::InvalidHookCommand { .. } => Code::Unsupported,
            Self::TranscriptLocked { .. } => Code::Collision,
            Self::InvalidEvent { .. } | Self::MissingStartEvent => Code::InvalidFile,
        }
    }
}
