//! Runs a turn on a model API: sends a request, executes its tool calls, and repeats until a response has no calls.

use genai::chat::{CacheControl, ChatMessage, ChatRequest, ContentPart, StreamEnd, ToolCall, ToolResponse};
use serde_json::{Value, json};
use waggle_core::config::Protocol;
use waggle_session::{Message, Turn, Usage, Verdict, truncation};
use waggle_types::text;

use super::chat::ChatClient;
use super::endpoint::Endpoint;
use super::hooks::HookEvent;
use super::state::{AbortReason, TurnContext, TurnPrompt};
use super::tools::ToolOutput;
use super::{Event, Tool};

const MAX_TOOL_RESULT_BYTES: usize = 64 << 10;
const DROPPED_RESULT_PLACEHOLDER: &str = "[… cut to fit; call the tool again if you need it …]";

pub(super) async fn run_turn(
    context: TurnContext<'_>,
    chat_client: &ChatClient,
    endpoint: &Endpoint,
) -> Result<Turn, AbortReason> {
    let TurnPrompt { system, prompt, max_bytes } = context.build_prompt();
    let to_chat_message = |message| match message {
        Message::User(text) => ChatMessage::user(text),
        Message::Assistant(text) => ChatMessage::assistant(text),
    };
    let max_message_bytes = max_bytes.saturating_add(system.len());
    let mut request = ChatRequest::new(
        [ChatMessage::system(system)].into_iter().chain(prompt.messages.into_iter().map(to_chat_message)).collect(),
    );
    let to_tool_definition = |tool: &Tool| {
        genai::chat::Tool::new(&*tool.name).with_description(&tool.description).with_schema(tool.schema.clone())
    };
    request.tools = Some(Vec::from_iter(context.participant.tools.iter().map(to_tool_definition)))
        .filter(|tools| !tools.is_empty());
    let initial_message_count = request.messages.len();
    let mut text = String::new();
    loop {
        if endpoint.protocol == Protocol::Anthropic {
            mark_for_caching(&mut request.messages, initial_message_count);
        }
        let response_start = text.len();
        let mut on_text = |chunk: String| {
            let chunk = if text.len() == response_start && response_start > 0 && !chunk.is_empty() {
                format!("\n\n{chunk}")
            } else {
                chunk
            };
            text += &chunk;
            if !chunk.is_empty() {
                context.emit_text(chunk);
            }
        };
        let stream_end = chat_client.send_request(endpoint, &request, &context.state.reporter, &mut on_text).await?;
        context.record_usage(compute_usage(&stream_end, &request));
        // Tool calls in a truncated response are not executed, because their arguments may be truncated too.
        let truncated = stream_end.captured_stop_reason.as_ref().is_some_and(|reason| reason.is_max_tokens());
        let Some(tool_use) = stream_end.into_assistant_message_for_tool_use().filter(|_| !truncated) else {
            if truncated {
                context
                    .state
                    .reporter
                    .report_truncation(format!("turn {}, at the model's output limit", context.turn_number));
            }
            let verdict = if truncated { Verdict::Open } else { Verdict::from_text(&text[response_start..]) };
            return Ok(Turn { text, verdict, truncated, ..Turn::default() });
        };
        let mut results = Vec::new();
        for call in tool_use.content.tool_calls() {
            let result = handle_tool_call(context, call, (max_bytes / 4).min(MAX_TOOL_RESULT_BYTES)).await?;
            results.push(ToolResponse::from_tool_call(call, result));
        }
        request.messages.extend([tool_use, ChatMessage::from(results)]);
        if drop_old_results(&mut request.messages, max_message_bytes) {
            context.state.reporter.report_truncation(format!("earlier tool results of turn {}", context.turn_number));
        }
        context.check_request_allowed()?;
    }
}

/// Sets Anthropic cache breakpoints after the system prompt, the history and the latest tool results.
/// The other protocols cache automatically.
fn mark_for_caching(messages: &mut [ChatMessage], initial_message_count: usize) {
    let breakpoints = [0, initial_message_count - 1, messages.len() - 1];
    for (index, message) in messages.iter_mut().enumerate() {
        message.options = breakpoints.contains(&index).then(|| CacheControl::Ephemeral.into());
    }
}

/// Returns the usage of one request. Token counts that the provider omits are estimated, so that the budget applies.
fn compute_usage(stream_end: &StreamEnd, request: &ChatRequest) -> Usage {
    let reported_usage = stream_end.captured_usage.clone().unwrap_or_default();
    let to_token_count = |tokens: Option<i32>| tokens.and_then(|tokens| u64::try_from(tokens).ok());
    let estimate_tokens = |bytes: usize| (bytes / truncation::BYTES_PER_TOKEN) as u64;
    Usage {
        input_tokens: to_token_count(reported_usage.prompt_tokens)
            .unwrap_or_else(|| estimate_tokens(request.messages.iter().map(ChatMessage::size).sum())),
        cached_tokens: to_token_count(reported_usage.prompt_tokens_details.and_then(|payload| payload.cached_tokens))
            .unwrap_or(0),
        output_tokens: to_token_count(reported_usage.completion_tokens)
            .unwrap_or_else(|| estimate_tokens(stream_end.captured_content.as_ref().map_or(0, |it| it.size()))),
        tool_calls: 0,
    }
}

/// Replaces tool results with a placeholder, oldest first, until `messages` fit in `max_bytes`.
/// Returns `true` if `messages` exceeded `max_bytes`.
fn drop_old_results(messages: &mut [ChatMessage], max_bytes: usize) -> bool {
    let total_bytes: usize = messages.iter().map(ChatMessage::size).sum();
    let mut excess_bytes = total_bytes.saturating_sub(max_bytes);
    for part in messages.iter_mut().flat_map(|message| message.content.iter_mut()) {
        if let ContentPart::ToolResponse(ToolResponse { content, .. }) = part
            && excess_bytes > 0
            && content.len() > DROPPED_RESULT_PLACEHOLDER.len()
        {
            excess_bytes = excess_bytes.saturating_sub(content.len() - DROPPED_RESULT_PLACEHOLDER.len());
            *content = DROPPED_RESULT_PLACEHOLDER.to_owned();
        }
    }
    total_bytes > max_bytes
}

/// Executes `call` and returns the result text for the model. A tool error is returned as text, and the turn continues.
async fn handle_tool_call(context: TurnContext<'_>, call: &ToolCall, max_bytes: usize) -> Result<String, AbortReason> {
    let TurnContext { state, participant, turn_number, .. } = context;
    context.begin_tool_call(&call.fn_name, &call.fn_arguments)?;
    let has_no_arguments = call.fn_arguments.is_null() || call.fn_arguments == "";
    let arguments = if has_no_arguments { json!({}) } else { call.fn_arguments.clone() };
    let (output, additional_context) = match participant.tools.iter().find(|tool| tool.name == call.fn_name) {
        Some(tool) if arguments.is_object() => {
            call_tool_with_hooks(context, tool, arguments, &call.call_id, max_bytes).await?
        }
        Some(_) => (ToolOutput::failure("the arguments are not a JSON object"), Vec::new()),
        None => {
            let granted_tools = text::join_with_commas(participant.tools.iter().map(|tool| &tool.name));
            (
                ToolOutput::failure(format!(
                    "the tool `{}` is not granted to you; you have: {granted_tools}",
                    call.fn_name
                )),
                Vec::new(),
            )
        }
    };
    let redacted_text = state.api_keys.redact(&output.text);
    // Paginated output already fits in `max_bytes`. The extra 200 bytes preserve its footer, which has the next offset.
    let truncated_text = truncation::truncate_middle(&redacted_text, max_bytes + 200);
    if truncated_text.len() != redacted_text.len() {
        state.reporter.report_truncation(format!("a result of {} in turn {turn_number}", call.fn_name));
    }
    let prefix = if output.is_error {
        "Error: "
    } else if truncated_text.is_empty() {
        "[no output]"
    } else {
        ""
    };
    let text =
        [format!("{prefix}{truncated_text}")].into_iter().chain(additional_context).collect::<Vec<_>>().join("\n\n");
    state.reporter.emit_event(Event::ToolResult {
        turn: turn_number,
        tool: call.fn_name.clone(),
        is_error: output.is_error,
        text: text.clone(),
    });
    Ok(text)
}

async fn call_tool_with_hooks(
    context: TurnContext<'_>,
    tool: &Tool,
    arguments: Value,
    call_id: &str,
    max_bytes: usize,
) -> Result<(ToolOutput, Vec<String>), AbortReason> {
    let state = context.state;
    let tool_name = tool.id.to_string();
    let mut payload = json!({"tool_name": tool_name, "tool_input": state.tool_executor.build_hook_input(tool, arguments), "tool_use_id": call_id});
    let mut hook_response = state.run_hooks(HookEvent::PreToolUse, &tool_name, payload.clone()).await?;
    if let Some(reason) = hook_response.denial_reason {
        return Ok((
            ToolOutput::failure(format!("a hook denied the call: {reason}")),
            hook_response.additional_context,
        ));
    }
    if let Some(input) = hook_response.updated_input {
        payload["tool_input"] = input;
    }
    let tool_use = state.tool_executor.call_tool(tool, payload["tool_input"].clone(), state.api_keys, max_bytes);
    let output =
        if tool.needs_change_tracking() { context.track_file_changes(tool_use).await.0 } else { tool_use.await };
    if let Some(path) = &output.changed_file {
        context.record_file_change(path.clone());
    }
    let (hook_event, key) = if output.is_error {
        (HookEvent::PostToolUseFailure, "error")
    } else {
        (HookEvent::PostToolUse, "tool_response")
    };
    payload[key] = json!(state.api_keys.redact(&output.text));
    hook_response.additional_context.extend(state.run_hooks(hook_event, &tool_name, payload).await?.additional_context);
    Ok((output, hook_response.additional_context))
}
