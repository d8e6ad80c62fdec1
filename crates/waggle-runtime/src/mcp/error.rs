//! The errors of `mcp`.

use std::process::ExitStatus;
use waggle_types::error::{Code, Diagnostic, Error};

/// A failure to start an MCP server or to communicate with it.
#[derive(Debug, thiserror::Error)]
pub enum McpError {
    #[error("`{program}` cannot be started: {source}")]
    Spawn { source: std::io::Error, program: String },
    #[error("the stdio pipes of `{program}` are closed")]
    ClosedPipes { program: String },
    #[error("the server failed: {cause}")]
    ToolCall { cause: String },
    #[error("the server timed out: no response in {seconds} s")]
    Timeout { seconds: u64 },
    #[error("cannot check the server: waggle does not support the deprecated SSE transport")]
    SseTransport,
    #[error("the server did not report its capabilities")]
    MissingCapabilities,
    #[error("failed to list the server's tools: {cause}")]
    ListTools { cause: String },
    #[error("cannot check a remote server while waggle is offline")]
    Offline,
    #[error("HTTP header `{name}` has an invalid name or value")]
    InvalidHeader { name: String },
    #[error("the server requires authentication (HTTP 401)")]
    Unauthorized,
    #[error("the server closed the connection without a response")]
    ConnectionClosed,
    #[error("the server rejected initialization: {reason}")]
    InitializationRejected { reason: String },
    #[error("the server cannot be reached: {cause}")]
    Unreachable { cause: String },
    #[error("the server sent an invalid MCP response: {cause}")]
    InvalidResponse { cause: String },
    #[error("{}; the process ended ({status})", .source.message())]
    ProcessEnded { status: ExitStatus, source: Error },
    #[error("{message}")]
    Redacted { code: Code, message: String, details: Vec<String>, hint: Option<String> },
    #[error("the check was interrupted")]
    Interrupted,
    #[error("the server requires ${name}, which is not set")]
    UnsetVariable { name: String },
}

impl Diagnostic for McpError {
    fn code(&self) -> Code {
        match self {
            Self::Spawn { .. } | Self::ClosedPipes { .. } => Code::Io,
            Self::ToolCall { .. }
            | Self::Timeout { .. }
            | Self::MissingCapabilities
            | Self::ListTools { .. }
            | Self::Unauthorized
            | Self::ConnectionClosed
            | Self::InitializationRejected { .. }
            | Self::Unreachable { .. }
            | Self::InvalidResponse { .. } => Code::Network,
            Self::SseTransport => Code::Unsupported,
            Self::Offline => Code::Offline,
            Self::InvalidHeader { .. } => Code::Usage,
            Self::ProcessEnded { source, .. } => source.code(),
            Self::Redacted { code, .. } => *code,
            Self::Interrupted => Code::Canceled,
            Self::UnsetVariable { .. } => Code::NotFound,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::ProcessEnded { source, .. } => source.details(),
            Self::Redacted { details, .. } => details.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::Timeout { .. } => {
                Some("pass `--timeout SECONDS` to `waggle mcp check` to increase its timeout".to_owned())
            }
            Self::Unauthorized => Some(
                "pass a token with `--header` to `waggle mcp add`; unlike agents, waggle does not sign in".to_owned(),
            ),
            Self::ProcessEnded { source, .. } => source.hint(),
            Self::Redacted { hint, .. } => hint.clone(),
            _ => None,
        }
    }
}
