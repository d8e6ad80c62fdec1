//! The errors of the ACP client.

use std::process::ExitStatus;
use std::time::Duration;

use agent_client_protocol::ErrorCode;
use serde_json::Value;
use waggle_types::error::{Code, Diagnostic, Error};
use waggle_types::text;

use crate::engine::state::AbortReason;

const MAX_SUMMARY_LENGTH: usize = 400;

#[derive(Debug, thiserror::Error)]
pub(super) enum AcpError {
    #[error(transparent)]
    Spawn(Error),
    #[error("the agent exited without responding{}", .status.map_or_default(|status| format!(" ({status})")))]
    Exited { status: Option<ExitStatus>, stderr_tail: Vec<String> },
    #[error("the agent timed out: no data received for {} s", .read_timeout.as_secs())]
    TimedOut { read_timeout: Duration, stderr_tail: Vec<String> },
    #[error("the agent reported an error: {}", summarize_rpc_error(.0))]
    ErrorResponse(agent_client_protocol::Error),
    #[error("the agent uses ACP version {version}, but waggle supports only version 1")]
    UnsupportedVersion { version: Value },
    #[error("the agent's `session/new` response has no `sessionId`")]
    MissingSessionId,
    #[error("the agent ended its turn with stop reason `{}`", .stop_reason.as_deref().unwrap_or("nothing"))]
    UnexpectedStopReason { stop_reason: Option<String> },
    #[error(
        "the agent changed {} without a grant",
        text::summarize(&text::join_with_commas(.paths), MAX_SUMMARY_LENGTH)
    )]
    UngrantedEdits { paths: Vec<String>, has_edit_grant: bool, backup_details: Vec<String> },
}

fn summarize_rpc_error(error: &agent_client_protocol::Error) -> String {
    let data = error.data.as_ref().filter(|data| !data.is_null()).map_or_default(Value::to_string);
    text::summarize(&format!("{} {data}", error.message), MAX_SUMMARY_LENGTH)
}

impl Diagnostic for AcpError {
    fn code(&self) -> Code {
        match self {
            Self::Spawn(cause) => cause.code(),
            Self::UnsupportedVersion { .. } => Code::Unsupported,
            Self::UngrantedEdits { .. } => Code::Blocked,
            Self::Exited { .. }
            | Self::TimedOut { .. }
            | Self::ErrorResponse(_)
            | Self::MissingSessionId
            | Self::UnexpectedStopReason { .. } => Code::Network,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::Exited { stderr_tail, .. } | Self::TimedOut { stderr_tail, .. } => stderr_tail.clone(),
            Self::UngrantedEdits { backup_details, .. } => backup_details.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Spawn(_) => "install the agent, or set `command` under `[acp.NAME]` in config.toml",
            Self::TimedOut { .. } => "set WAGGLE_TIMEOUT to a larger number of seconds",
            Self::ErrorResponse(response) if response.code == ErrorCode::AUTH_REQUIRED => {
                "sign in with the agent's own command, or add its API key variable to `env` under `[acp.NAME]`"
            }
            Self::UngrantedEdits { has_edit_grant: true, .. } => {
                "review the changes, which were not reverted; no grant covers those files"
            }
            Self::UngrantedEdits { .. } => {
                "review the changes, which were not reverted; pass `--grant edit` to allow edits"
            }
            _ => return None,
        };
        Some(hint.to_owned())
    }
}

impl From<AcpError> for AbortReason {
    fn from(error: AcpError) -> Self {
        Self::Error(error.into())
    }
}
