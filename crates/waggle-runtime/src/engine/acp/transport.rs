//! Converts between the lines on the agent's stdio pipes and the frames of the ACP library.

use agent_client_protocol::{Error, ErrorCode, RawJsonRpcId, RawJsonRpcMessage, TransportFrame};
use futures_util::{Stream, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::process::ChildStdin;
use waggle_types::error::LogError;

/// Writes each of `frames` to `stdin` as one line. Write errors are ignored, because the reader reports the exit.
pub(super) async fn write_frames(mut frames: impl Stream<Item = TransportFrame> + Unpin, mut stdin: ChildStdin) {
    while let Some(frame) = frames.next().await {
        if let Some(json) = frame.to_json().ok_or_log("cannot serialize an ACP message") {
            let _ = stdin.write_all(format!("{json}\n").as_bytes()).await;
        }
    }
}

/// Parses `line`, or returns `None` if it is not a request, a notification or a response.
pub(super) fn parse_frame(line: &str) -> Option<TransportFrame> {
    match TransportFrame::parse_json(line) {
        TransportFrame::Malformed { .. } => parse_malformed_message(line).map(TransportFrame::Single),
        frame => Some(frame),
    }
}

/// Parses a message that violates JSON-RPC 2.0, such as a result with `"error": null`. The library would discard such
/// a response and answer such a request with a null `id`, so one side would wait until the read timeout.
fn parse_malformed_message(line: &str) -> Option<RawJsonRpcMessage> {
    #[derive(Deserialize)]
    struct Envelope {
        id: Option<RawJsonRpcId>,
        method: Option<String>,
    }

    let Envelope { id, method } =
        serde_json::from_str(line).ok_or_log("ignoring a line that is not a JSON-RPC message")?;
    // This can fail although the envelope is valid, for example on an unpaired surrogate in `params`.
    let message: Value = serde_json::from_str(line).unwrap_or_else(
        |error| serde_json::json!({"error": {"message": format!("the agent's response is not valid JSON: {error}")}}),
    );
    let params = message.get("params").filter(|params| params.is_object()).cloned().unwrap_or_default();
    match (id, method) {
        (Some(id), Some(method)) => RawJsonRpcMessage::request(method, params, id).ok_or_log("ignoring a request"),
        (None, Some(method)) => RawJsonRpcMessage::notification(method, params).ok_or_log("ignoring a notification"),
        (Some(id), None) => {
            let result = match &message["error"] {
                Value::Null => Ok(message["result"].clone()),
                error => {
                    let code = ErrorCode::deserialize(&error["code"]).unwrap_or(ErrorCode::INTERNAL_ERROR);
                    Err(Error::new(code, error["message"].as_str().unwrap_or_default()).data(error["data"].clone()))
                }
            };
            Some(RawJsonRpcMessage::response(id, result))
        }
        (None, None) => None,
    }
}
