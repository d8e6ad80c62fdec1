//! A mock model provider on loopback. It sends scripted replies in the protocol that the request path selects.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::{Output, Response, Sandbox, Server};

pub(crate) const PROVIDERS: [&str; 4] = ["chat", "responses", "claude", "google"];
pub(crate) const API_KEY: &str = "test-key-0123456789";

#[derive(Clone)]
pub(crate) enum Reply {
    Text(String),
    ToolCall(String, Value),
    /// The response stops at the output token limit.
    OutputLimit(String),
    /// The stream ends before its closing events. The number is how many bytes of `Content-Length` are never sent.
    IncompleteStream(String, usize),
    /// An HTTP error response, with its status code, one header line and a JSON body.
    HttpError(u16, &'static str, Value),
    /// The server sends nothing for one minute.
    Stall,
}

pub(crate) fn text_reply(text: &str) -> Reply {
    Reply::Text(text.to_owned())
}

/// Returns a text reply that ends with a PASS verdict.
pub(crate) fn pass_reply() -> Reply {
    text_reply("It holds.\nVERDICT: PASS")
}

pub(crate) fn tool_call(tool: &str, arguments: Value) -> Reply {
    Reply::ToolCall(tool.to_owned(), arguments)
}

pub(crate) struct MockModel(pub Server);

impl Sandbox {
    /// Starts a mock model that sends `replies` in order and then repeats the last. Sets `chat/m` as the default model.
    pub(crate) fn start_model(&self, replies: impl IntoIterator<Item = Reply>) -> MockModel {
        self.start_model_with_settings("", replies)
    }

    /// Starts a mock model, and appends `settings` to `config.toml` with `URL` replaced by the mock's URL.
    pub(crate) fn start_model_with_settings(
        &self,
        settings: &str,
        replies: impl IntoIterator<Item = Reply>,
    ) -> MockModel {
        let replies = Vec::from_iter(replies);
        let request_count = AtomicUsize::new(0);
        let server = Server::new(move |request| {
            replies[request_count.fetch_add(1, Ordering::SeqCst).min(replies.len() - 1)].to_response(&request.target)
        });
        let mut config = format!(
            "model = 'chat/m'\nproviders.keyed = {{ protocol = 'openai-chat', base-url = '{}/v1', key-env = 'LLM_LOGIN' }}\n",
            server.url
        );
        for (name, protocol) in PROVIDERS.iter().zip(["openai-chat", "openai-responses", "anthropic", "gemini"]) {
            config += &format!("providers.{name} = {{ protocol = '{protocol}', base-url = '{}/v1' }}\n", server.url);
        }
        self.home.write_file(".waggle/config.toml", config + &settings.replace("URL", &server.url));
        MockModel(server)
    }
}

impl MockModel {
    /// Returns the JSON bodies of the requests received since the last call.
    pub(crate) fn take_request_bodies(&self) -> Vec<Value> {
        self.0.unread_requests().iter().map(|request| serde_json::from_slice(&request.body).unwrap()).collect()
    }
}

/// Returns the tool names in `request`, an OpenAI Chat Completions request body.
pub(crate) fn list_tool_names(request: &Value) -> Vec<&str> {
    request["tools"].as_array().into_iter().flatten().map(|tool| tool["function"]["name"].as_str().unwrap()).collect()
}

impl Reply {
    fn to_response(&self, target: &str) -> Response {
        let (text, tool_call) = match self {
            Self::HttpError(status, header, body) => {
                return Response::new(*status, body.to_string()).with_header(*header);
            }
            Self::Stall => {
                std::thread::sleep(std::time::Duration::from_mins(1));
                return Response::new(500, "");
            }
            Self::ToolCall(name, arguments) => ("", Some((name.as_str(), arguments))),
            Self::Text(text) | Self::OutputLimit(text) | Self::IncompleteStream(text, _) => (text.as_str(), None),
        };
        let chunks = text.split_at(text.floor_char_boundary(text.len() / 2)).into();
        let build_events = match target.rsplit('/').next().unwrap() {
            "completions" => build_chat_events,
            "responses" => build_responses_events,
            "messages" => build_anthropic_events,
            _ => build_gemini_events,
        };
        let (mut events, closing_events) = build_events(chunks, tool_call, matches!(self, Self::OutputLimit(_)));
        events.extend(closing_events.into_iter().filter(|_| !matches!(self, Self::IncompleteStream(..))));
        let format_sse_frame = |event: &Value| match (event.as_str(), event["type"].as_str()) {
            (Some(raw_data), _) => format!("data: {raw_data}\n\n"),
            (_, Some(name)) => format!("event: {name}\ndata: {event}\n\n"),
            _ => format!("data: {event}\n\n"),
        };
        let missing_bytes = if let Self::IncompleteStream(_, missing_bytes) = self { *missing_bytes } else { 0 };
        Response::new(200, events.iter().map(format_sse_frame).collect::<String>())
            .with_header("Content-Type: text/event-stream")
            .with_missing_bytes(missing_bytes)
    }
}

type OptionalToolCall<'a> = Option<(&'a str, &'a Value)>;
/// The content events and the closing events of a stream. Each response reports 100 input tokens, of which 40 are
/// cached, and 10 output tokens.
type StreamEvents = (Vec<Value>, Vec<Value>);

fn build_chat_events(chunks: [&str; 2], tool_call: OptionalToolCall<'_>, is_truncated: bool) -> StreamEvents {
    let create_delta = |delta: Value| json!({"choices": [{"index": 0, "delta": delta}]});
    let mut events = Vec::from(chunks.map(|chunk| create_delta(json!({"content": chunk}))));
    if let Some((name, arguments)) = tool_call {
        let arguments = arguments.to_string();
        events.push(create_delta(json!({"tool_calls": [{"index": 0, "id": "call_1", "function": {"name": name, "arguments": arguments[..1]}}]})));
        events.push(create_delta(json!({"tool_calls": [{"index": 0, "function": {"arguments": arguments[1..]}}]})));
    }
    let reason = if is_truncated { "length" } else { tool_call.map_or("stop", |_| "tool_calls") };
    let usage = json!({"prompt_tokens": 100, "completion_tokens": 10, "prompt_tokens_details": {"cached_tokens": 40}});
    (
        events,
        vec![
            json!({"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}),
            json!({"choices": [], "usage": usage}),
            json!("[DONE]"),
        ],
    )
}

fn build_responses_events(chunks: [&str; 2], tool_call: OptionalToolCall<'_>, is_truncated: bool) -> StreamEvents {
    let mut events =
        Vec::from(chunks.map(|it| json!({"type": "response.output_text.delta", "output_index": 0, "delta": it})));
    let mut item =
        json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": chunks.concat()}]});
    if let Some((name, arguments)) = tool_call {
        item = json!({"type": "function_call", "call_id": "call_1", "name": name, "arguments": ""});
        events.push(json!({"type": "response.output_item.added", "output_index": 0, "item": item}));
        item["arguments"] = json!(arguments.to_string());
        events.push(
            json!({"type": "response.function_call_arguments.delta", "output_index": 0, "delta": item["arguments"]}),
        );
    }
    events.push(json!({"type": "response.output_item.done", "output_index": 0, "item": item}));
    let status = if is_truncated { "incomplete" } else { "completed" };
    let usage = json!({"input_tokens": 100, "output_tokens": 10, "total_tokens": 110, "input_tokens_details": {"cached_tokens": 40}});
    let response = json!({"id": "r", "model": "m", "status": status, "output": [item], "usage": usage});
    (events, vec![json!({"type": format!("response.{status}"), "response": response})])
}

fn build_anthropic_events(chunks: [&str; 2], tool_call: OptionalToolCall<'_>, is_truncated: bool) -> StreamEvents {
    let create_delta = |delta: Value| json!({"type": "content_block_delta", "index": 0, "delta": delta});
    let usage = json!({"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 0});
    let block = tool_call.map_or(
        json!({"type": "text", "text": ""}),
        |(name, _)| json!({"type": "tool_use", "id": "call_1", "name": name, "input": {}}),
    );
    let mut events = vec![
        json!({"type": "message_start", "message": {"id": "r", "usage": usage}}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
    ];
    match tool_call {
        Some((_, arguments)) => {
            events.push(create_delta(json!({"type": "input_json_delta", "partial_json": arguments.to_string()})))
        }
        None => events.extend(chunks.map(|chunk| create_delta(json!({"type": "text_delta", "text": chunk})))),
    }
    events.push(json!({"type": "content_block_stop", "index": 0}));
    let reason = if is_truncated { "max_tokens" } else { tool_call.map_or("end_turn", |_| "tool_use") };
    (
        events,
        vec![
            json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 10}}),
            json!({"type": "message_stop"}),
        ],
    )
}

fn build_gemini_events(chunks: [&str; 2], tool_call: OptionalToolCall<'_>, is_truncated: bool) -> StreamEvents {
    let create_part = |part: Value| json!({"candidates": [{"content": {"role": "model", "parts": [part]}}]});
    let events = match tool_call {
        Some((name, arguments)) => vec![create_part(json!({"functionCall": {"name": name, "args": arguments}}))],
        None => chunks.map(|chunk| create_part(json!({"text": chunk}))).into(),
    };
    let mut closing_event = create_part(json!({"text": ""}));
    closing_event["candidates"][0]["finishReason"] = json!(if is_truncated { "MAX_TOKENS" } else { "STOP" });
    closing_event["usageMetadata"] = json!({"promptTokenCount": 100, "cachedContentTokenCount": 40, "candidatesTokenCount": 10, "totalTokenCount": 110});
    (events, vec![closing_event])
}

impl Output {
    /// Returns the events of type `name` from the output of `waggle run --json`.
    #[track_caller]
    pub(crate) fn filter_events(&self, name: &str) -> Vec<Value> {
        let events = self.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events
            .inspect(|event| assert!(event["event"].is_string(), "{event}"))
            .filter(|event| event["event"] == name)
            .collect()
    }

    /// Returns the value of `field`, as a string, for each event of type `name`.
    #[track_caller]
    pub(crate) fn extract_event_field(&self, name: &str, field: &str) -> Vec<String> {
        self.filter_events(name)
            .iter()
            .map(|event| event[field].as_str().map_or(event[field].to_string(), str::to_owned))
            .collect()
    }

    /// Asserts the exit code, and that the last event is an `end` event with `reason` and `turn_count`.
    #[track_caller]
    pub(crate) fn assert_run_ended(self, exit_code: i32, reason: &str, turn_count: usize) -> Self {
        let end: Value = serde_json::from_str(self.stdout.lines().last().unwrap_or("null")).unwrap();
        assert_eq!(
            (&end["event"], &end["reason"], &end["turns"]),
            (&json!("end"), &json!(reason), &json!(turn_count)),
            "{end}\n{}",
            self.stderr
        );
        self.assert_exit_code(exit_code)
    }
}
