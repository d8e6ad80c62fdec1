//! The errors of `http`.

use jiff::Timestamp;
use reqwest::StatusCode;
use std::path::PathBuf;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::project::SafeUrl;

/// A failed HTTP request.
#[derive(Debug, thiserror::Error)]
pub enum HttpError {
    #[error("cannot fetch {url}: waggle is offline")]
    Offline { url: SafeUrl },
    #[error("{url} timed out: it sent nothing for {seconds} s")]
    Timeout { url: SafeUrl, seconds: u64 },
    #[error("`{path}` contains no PEM certificate")]
    NoCertificate { path: PathBuf },
    #[error("{url}: {source}")]
    Read { url: SafeUrl, source: std::io::Error },
    #[error("cannot create the HTTP client: {}", format_root_cause(.source))]
    Client { source: reqwest::Error },
    #[error("{url} cannot be downloaded: {cause}")]
    Transport { url: SafeUrl, cause: String, is_transient: bool },
    #[error("{url} returned {status}")]
    Status { url: SafeUrl, status: StatusCode },
    #[error("{url} returned {status}")]
    RateLimited { url: SafeUrl, status: StatusCode, reset_time: Timestamp },
}

impl Diagnostic for HttpError {
    fn code(&self) -> Code {
        match self {
            Self::Offline { .. } => Code::Offline,
            Self::Timeout { .. }
            | Self::Read { .. }
            | Self::Client { .. }
            | Self::Transport { .. }
            | Self::Status { .. }
            | Self::RateLimited { .. } => Code::Network,
            Self::NoCertificate { .. } => Code::InvalidFile,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::Offline { .. } => Some("run the command without --offline and WAGGLE_OFFLINE".to_owned()),
            Self::Timeout { .. } => Some("try again, or increase WAGGLE_TIMEOUT (in seconds)".to_owned()),
            Self::Transport { cause, is_transient, .. } => get_transport_hint(cause, *is_transient).map(str::to_owned),
            Self::Status { status, .. } => Some(get_status_hint(*status).to_owned()),
            Self::RateLimited { reset_time, .. } => {
                Some(format!("the rate limit resets at {reset_time:.0}; try again then"))
            }
            _ => None,
        }
    }
}

pub(super) fn is_transient_status(status: StatusCode) -> bool {
    status.is_server_error() || matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT)
}

fn get_status_hint(status: StatusCode) -> &'static str {
    match status {
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
            "if a token is required, set an environment variable and name it under `[tokens]` in your config.toml"
        }
        _ if is_transient_status(status) => "try again later",
        _ => "check the URL, and that you have access to it",
    }
}

/// Selects the hint by the text of `cause`, because reqwest does not expose the type of a TLS error.
fn get_transport_hint(cause: &str, is_transient: bool) -> Option<&'static str> {
    if cause.contains("certificate") {
        Some("add your organization's CA certificate to the system, or set WAGGLE_CA_FILE to its path")
    } else if is_transient {
        None
    } else {
        Some("check the URL, the network and HTTPS_PROXY")
    }
}

pub fn format_root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}
