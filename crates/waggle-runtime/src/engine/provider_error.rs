//! The errors of model providers, and the parser of their error responses.

use reqwest::StatusCode;
use serde_json::Value;
use std::time::Duration;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::text;

/// A model provider that is misconfigured, or whose request failed.
#[derive(Debug, thiserror::Error)]
pub enum ProviderError {
    #[error("unknown {entry_kind} `{name}`")]
    UnknownName { entry_kind: String, name: String, section: String, known_names: String },
    #[error("the provider `{provider}` needs both `protocol` and `base-url` in your config.toml")]
    IncompleteConfig { provider: String },
    #[error("the provider `{provider}` has a base URL that does not start with http:// or https://")]
    InvalidBaseUrl { provider: String },
    #[error("the provider `{provider}` is not on this machine, and waggle is offline")]
    Offline { provider: String },
    #[error("the provider `{provider}` requires an API key, but {name} is not set")]
    MissingApiKey { provider: String, name: String },
    #[error("the API key of the provider `{provider}` would be sent unencrypted")]
    UnencryptedApiKey { provider: String },
    #[error("cannot create the HTTP client: {source}")]
    Client { source: Box<genai::Error> },
    #[error("the provider `{provider}` {failure}")]
    Request { provider: String, failure: RequestFailure },
}

impl Diagnostic for ProviderError {
    fn code(&self) -> Code {
        match self {
            Self::UnknownName { .. } | Self::UnencryptedApiKey { .. } => Code::Usage,
            Self::IncompleteConfig { .. } | Self::InvalidBaseUrl { .. } => Code::InvalidFile,
            Self::Offline { .. } => Code::Offline,
            Self::MissingApiKey { .. } => Code::NotFound,
            Self::Client { .. } | Self::Request { .. } => Code::Network,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::UnknownName { name, section, known_names, .. } => {
                Some(format!("choose from {known_names}, or add `[{section}.{name}]` to your config.toml"))
            }
            Self::Offline { .. } => Some("run the command without --offline and with WAGGLE_OFFLINE unset".to_owned()),
            Self::MissingApiKey { name, .. } => Some(format!("set {name} in the environment")),
            Self::UnencryptedApiKey { .. } => Some("use an https:// base URL".to_owned()),
            Self::Request { provider, failure } => failure.hint(provider),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum RequestFailure {
    #[error("timed out: no data received for {} s", .0.as_secs())]
    Timeout(Duration),
    #[error("cannot be reached at {origin}: {cause}")]
    Unreachable { origin: String, cause: String },
    #[error("cannot be called: {0}")]
    InvalidRequest(String),
    #[error("returned HTTP {status}{}", if .message.is_empty() { String::new() } else { format!(": {message}") })]
    Status { status: StatusCode, message: String, cause: StatusCause },
    #[error("reported an error: {0}")]
    StreamError(String),
    #[error("sent an invalid stream: {0}")]
    InvalidStream(String),
    #[error("ended the stream before the response was complete")]
    IncompleteStream,
    #[error("refused to answer ({0})")]
    Refusal(String),
    #[error("ended the response with stop reason `{0}`")]
    StopReason(String),
}

/// Why a provider returned an HTTP error.
#[derive(Debug)]
pub enum StatusCause {
    QuotaExceeded,
    /// The provider requests a delay that is longer than waggle waits.
    LongRetryDelay(Duration),
    Transient,
    Unauthorized {
        key_variable: Option<String>,
    },
    RejectedRequest,
}

impl RequestFailure {
    fn hint(&self, provider: &str) -> Option<String> {
        Some(match self {
            Self::Timeout(_) => "set WAGGLE_TIMEOUT to a larger number of seconds".to_owned(),
            Self::Unreachable { .. } => "check the provider's base URL, the network and HTTPS_PROXY".to_owned(),
            Self::Status { cause, message, .. } => match cause {
                StatusCause::Transient => return None,
                StatusCause::QuotaExceeded => "check the account's credit and limits".to_owned(),
                StatusCause::LongRetryDelay(delay) => {
                    format!("retry in {} s, as the provider requests", delay.as_secs())
                }
                StatusCause::Unauthorized { key_variable: Some(name) } => format!("check the API key in {name}"),
                StatusCause::Unauthorized { key_variable: None } => {
                    "set `key-env` in your config.toml to the name of the API key variable".to_owned()
                }
                // Anthropic and Gemini have no error code for a prompt that exceeds the context.
                StatusCause::RejectedRequest if message.contains("context") || message.contains("too long") => {
                    format!("set `context-tokens` under `[providers.{provider}]` to the model's context size")
                }
                StatusCause::RejectedRequest => {
                    "check the model's name, and the provider's `protocol` and `base-url`".to_owned()
                }
            },
            _ => return None,
        })
    }
}

/// The JSON or plain text that a provider sends with an error.
pub(super) struct ErrorBody {
    pub(super) message: String,
    /// The values of the machine-readable fields, at any depth.
    codes: Vec<String>,
}

impl ErrorBody {
    pub(super) fn parse(body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let message_pointers = ["/error/message", "/0/error/message", "/message", "/error"];
        let message = message_pointers.iter().find_map(|pointer| json.pointer(pointer)?.as_str()).unwrap_or(body);
        Self { message: text::summarize(message, 400), codes: list_codes(&json) }
    }

    pub(super) fn is_quota_exceeded(&self) -> bool {
        self.has_any_code(&["insufficient_quota", "enforced_spend_limit_reached"])
    }

    pub(super) fn is_transient(&self) -> bool {
        self.has_any_code(&[
            "overloaded_error",
            "rate_limit_error",
            "rate_limit_exceeded",
            "server_error",
            "UNAVAILABLE",
        ])
    }

    fn has_any_code(&self, codes: &[&str]) -> bool {
        self.codes.iter().any(|code| codes.contains(&code.as_str()))
    }
}

fn list_codes(json: &Value) -> Vec<String> {
    let list_field_codes = |(key, value): (&String, &Value)| match (key.as_str(), value) {
        ("type" | "code" | "error_code" | "status", Value::String(code)) => vec![code.clone()],
        _ => list_codes(value),
    };
    match json {
        Value::Object(fields) => fields.iter().flat_map(list_field_codes).collect(),
        Value::Array(items) => items.iter().flat_map(list_codes).collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::ErrorBody;

    #[test]
    fn an_error_is_classified_by_its_codes_and_not_its_message() {
        let overloaded = ErrorBody::parse(r#"{"type":"error","error":{"type":"overloaded_error","message":"Busy"}}"#);
        assert_eq!((overloaded.is_transient(), overloaded.message.as_str()), (true, "Busy"));
        assert!(ErrorBody::parse(r#"[{"error":{"code":503,"status":"UNAVAILABLE"}}]"#).is_transient());
        assert!(ErrorBody::parse(r#"{"error":{"code":"insufficient_quota"}}"#).is_quota_exceeded());

        let quoted = ErrorBody::parse(r#"{"error":{"message":"no tool `server_error` or `insufficient_quota`"}}"#);
        assert!(!quoted.is_transient() && !quoted.is_quota_exceeded());
    }
}
