//! Sends a streaming request to a model. Transient failures are retried only if no response text has been received.

use std::time::Duration;

use futures_util::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::{ChatOptions, ChatRequest, ChatStreamEvent, ReasoningEffort, StopReason, StreamEnd};
use genai::resolver::{self, AuthData};
use genai::{Client, Headers, ModelIden, ServiceTarget};
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde_json::json;
use tokio::time::timeout;
use waggle_core::config::Protocol;
use waggle_core::http;
use waggle_core::http::{AttemptError, Network};
use waggle_types::error::{Error, LogError, Result};
use waggle_types::package::limits;
use waggle_types::text;

use super::endpoint::Endpoint;
use super::provider_error::ProviderError;
use super::provider_error::{ErrorBody, RequestFailure, StatusCause};
use super::{Event, Reporter};

const RETRY_DELAYS: [Duration; 3] = [Duration::from_millis(500), Duration::from_secs(1), Duration::from_secs(2)];
const MAX_RETRY_AFTER: Duration = Duration::from_mins(2);
pub(super) const MAX_RESPONSE_BYTES: u64 = 16 << 20;

pub(super) struct ChatClient {
    client: Client,
    read_timeout: Duration,
}

impl ChatClient {
    pub(super) fn new(network: Network<'_>) -> Result<Self> {
        let client = Client::builder().with_reqwest(network.build_async_client()?).build();
        let client = client.map_err(|error| ProviderError::Client { source: Box::new(error) })?;
        Ok(Self { client, read_timeout: network.settings.get_model_timeout() })
    }

    pub(super) async fn send_request(
        &self,
        endpoint: &Endpoint,
        request: &ChatRequest,
        reporter: &Reporter<'_>,
        on_text: &mut dyn FnMut(String),
    ) -> Result<StreamEnd> {
        let mut delays = RETRY_DELAYS.into_iter();
        loop {
            let mut received_bytes = 0;
            match (self.stream_response(endpoint, request, &mut received_bytes, on_text).await, delays.next()) {
                (Ok(end), _) => return Ok(end),
                (Err(AttemptError::Transient(error, retry_after)), Some(delay)) if received_bytes == 0 => {
                    let delay = retry_after.unwrap_or(delay);
                    reporter.emit_event(Event::Retry { cause: error.message(), seconds: delay.as_secs_f64() });
                    tokio::time::sleep(delay).await;
                }
                (Err(AttemptError::Fatal(error) | AttemptError::Transient(error, _)), _) => return Err(error),
            }
        }
    }

    async fn stream_response(
        &self,
        endpoint: &Endpoint,
        request: &ChatRequest,
        received_bytes: &mut u64,
        on_text: &mut dyn FnMut(String),
    ) -> Result<StreamEnd, AttemptError> {
        let (target, options) = endpoint.build_service_target();
        let stream_result = self.client.exec_chat_stream(target, request.clone(), Some(&options)).await;
        let mut stream = stream_result.map_err(|error| endpoint.classify_error(&error))?.stream;
        let create_timeout_error = |_| endpoint.create_error(RequestFailure::Timeout(self.read_timeout));
        while let Some(event) = timeout(self.read_timeout, stream.next()).await.map_err(create_timeout_error)? {
            match event.map_err(|error| endpoint.classify_error(&error))? {
                ChatStreamEvent::Chunk(chunk) => {
                    *received_bytes += chunk.content.len() as u64;
                    limits::check_size("the response", *received_bytes, MAX_RESPONSE_BYTES)?;
                    on_text(chunk.content);
                }
                ChatStreamEvent::End(end) => return endpoint.check_stream_end(end),
                _ => {}
            }
        }
        Err(endpoint.create_incomplete_stream_error())
    }
}

impl Endpoint {
    fn build_service_target(&self) -> (ServiceTarget, ChatOptions) {
        let (adapter, path) = match self.protocol {
            Protocol::OpenaiChat => (AdapterKind::OpenAI, Some("chat/completions")),
            Protocol::OpenaiResponses => (AdapterKind::OpenAIResp, Some("responses")),
            Protocol::Anthropic => (AdapterKind::Anthropic, Some("messages")),
            Protocol::Gemini => (AdapterKind::Gemini, None),
        };
        let auth = match (
            self.read_api_key(),
            path.and_then(|path| self.base_url.join(path).ok_or_log("cannot build the request URL")),
        ) {
            // Without this override, `genai` would send an empty API key.
            (None, Some(url)) => {
                let version = (self.protocol == Protocol::Anthropic).then_some(("anthropic-version", "2023-06-01"));
                AuthData::RequestOverride { url: url.into(), headers: Headers::from(Vec::from_iter(version)) }
            }
            (key, _) => AuthData::Key(key.unwrap_or_default()),
        };
        let mut options = ChatOptions::default()
            .with_capture_usage(true)
            .with_capture_content(true)
            .with_capture_tool_calls(true)
            .with_capture_reasoning_content(true);
        options.max_tokens = self.max_output_tokens;
        // `genai` parses a suffix such as `-medium` as a reasoning effort, and `::` as a namespace separator. Both
        // occur in real model names, so the exact name is set in the request body.
        let name = path.map(|_| ("model".to_owned(), json!(self.model)));
        options.extra_body = Some(self.extra_body.clone().into_iter().chain(name).collect());
        let has_effort_suffix = path.is_some() && ReasoningEffort::from_model_name(&self.model).0.is_some();
        let model = ModelIden::new(adapter, format!("{}{}", self.model, if has_effort_suffix { "-" } else { "" }));
        (ServiceTarget { endpoint: resolver::Endpoint::from_owned(self.base_url.as_str()), auth, model }, options)
    }

    fn create_error(&self, failure: RequestFailure) -> Error {
        ProviderError::Request { provider: self.provider.clone(), failure }.into()
    }

    fn create_incomplete_stream_error(&self) -> AttemptError {
        AttemptError::Fatal(self.create_error(RequestFailure::IncompleteStream))
    }

    /// Fails unless `end` marks a complete response. `genai` also emits an end event for some truncated or failed
    /// streams.
    fn check_stream_end(&self, end: StreamEnd) -> Result<StreamEnd, AttemptError> {
        let is_failure = |reason: &str| {
            ["error", "fail", "cancel", "malformed", "progress"].iter().any(|word| reason.to_lowercase().contains(word))
        };
        match &end.captured_stop_reason {
            None if self.protocol != Protocol::OpenaiChat => Err(self.create_incomplete_stream_error()),
            Some(StopReason::ContentFilter(reason)) => {
                Err(self.create_error(RequestFailure::Refusal(reason.clone())).into())
            }
            Some(StopReason::Other(reason)) if is_failure(reason) => {
                Err(self.create_error(RequestFailure::StopReason(reason.clone())).into())
            }
            _ => Ok(end),
        }
    }

    fn classify_error(&self, error: &genai::Error) -> AttemptError {
        let failure = match error {
            genai::Error::WebStream { error, .. } if let Some(inner) = error.downcast_ref() => {
                return self.classify_error(inner);
            }
            genai::Error::HttpError { status, body, headers, .. } => {
                return self.classify_http_error(*status, headers, body);
            }
            genai::Error::ChatResponse { body, .. } => {
                let body = ErrorBody::parse(&body.to_string());
                if body.is_transient() {
                    return AttemptError::Transient(self.create_error(RequestFailure::StreamError(body.message)), None);
                }
                RequestFailure::StreamError(body.message)
            }
            genai::Error::WebStream { error, .. } => match error.downcast_ref::<reqwest::Error>() {
                Some(error) if error.is_connect() || error.is_request() => {
                    let origin = self.base_url.origin().ascii_serialization();
                    let failure = RequestFailure::Unreachable { origin, cause: http::format_root_cause(error) };
                    return AttemptError::Transient(self.create_error(failure), None);
                }
                Some(_) => RequestFailure::IncompleteStream,
                None => RequestFailure::InvalidStream(http::format_root_cause(&**error)),
            },
            genai::Error::StreamParse { serde_error, .. } => RequestFailure::InvalidStream(serde_error.to_string()),
            other => RequestFailure::InvalidRequest(text::summarize(&other.to_string(), 300)),
        };
        AttemptError::Fatal(self.create_error(failure))
    }

    fn classify_http_error(&self, status: StatusCode, headers: &HeaderMap, body: &str) -> AttemptError {
        let body = ErrorBody::parse(body);
        let retry_delay = http::get_retry_delay(headers);
        let cause = match status.as_u16() {
            _ if body.is_quota_exceeded() => StatusCause::QuotaExceeded,
            408 | 409 | 429 | 500..600 => match retry_delay {
                Some(delay) if delay > MAX_RETRY_AFTER => StatusCause::LongRetryDelay(delay),
                _ => StatusCause::Transient,
            },
            401 | 403 => StatusCause::Unauthorized { key_variable: self.key_env.clone() },
            _ => StatusCause::RejectedRequest,
        };
        let is_transient = matches!(cause, StatusCause::Transient);
        let error = self.create_error(RequestFailure::Status { status, message: body.message, cause });
        if is_transient { AttemptError::Transient(error, retry_delay) } else { AttemptError::Fatal(error) }
    }
}
