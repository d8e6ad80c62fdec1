//! Decides an agent's permission requests by the grants, the file access rules and the `PreToolUse` hooks.

use agent_client_protocol::v1::schema::{
    PermissionOption, PermissionOptionKind, RequestPermissionOutcome, RequestPermissionRequest,
    RequestPermissionResponse, SelectedPermissionOutcome, ToolKind,
};
use serde::Deserialize;
use serde_json::{Value, json};
use waggle_types::error::Result;
use waggle_types::text;

use super::tool_calls::{MAX_TITLE_LENGTH, ToolCall, ToolCalls};
use crate::engine::Event;
use crate::engine::hooks::HookEvent;
use crate::engine::state::{AbortReason, TurnContext};
use crate::engine::tools::resolve_public_addresses;

/// Returns the response to the permission request with the parameters `params`. An invalid request is denied.
pub(super) async fn decide_permission(
    context: TurnContext<'_>,
    tool_calls: &mut ToolCalls,
    params: &Value,
) -> Result<RequestPermissionResponse, AbortReason> {
    let call = tool_calls.merge_update(context, &params["toolCall"])?;
    let (options, denial_reason) = match parse_request(params.clone()) {
        Ok(request) => (request.options, get_denial_reason(context, call).await?),
        Err(error) => {
            let cause = text::summarize(&error.to_string(), 200);
            (Vec::new(), Some(format!("refused: the permission request is invalid: {cause}")))
        }
    };
    // The "always" options are never selected: each call must be checked individually, and no rule may be saved in
    // the agent's settings.
    let option_kind =
        if denial_reason.is_none() { PermissionOptionKind::AllowOnce } else { PermissionOptionKind::RejectOnce };
    let outcome = match options.into_iter().find(|option| option.kind == option_kind) {
        Some(option) => RequestPermissionOutcome::Selected(SelectedPermissionOutcome::new(option.option_id)),
        None => RequestPermissionOutcome::Cancelled,
    };
    if let Some(text) = denial_reason {
        call.is_refused = true;
        let tool = text::summarize(params["toolCall"]["title"].as_str().unwrap_or_default(), MAX_TITLE_LENGTH);
        context.state.reporter.emit_event(Event::ToolResult { turn: context.turn_number, tool, is_error: true, text });
    }
    Ok(RequestPermissionResponse::new(outcome))
}

/// Parses `params`. The library requires `sessionId` and each option's `name`, which do not affect the decision, so
/// they are set to empty strings. An option that is still invalid, such as one with an unknown `kind`, is removed.
fn parse_request(mut params: Value) -> serde_json::Result<RequestPermissionRequest> {
    let clear_field = |value: &mut Value, key: &str| {
        if let Some(object) = value.as_object_mut() {
            object.insert(key.to_owned(), json!(""));
        }
    };
    clear_field(&mut params, "sessionId");
    if let Some(Value::Array(options)) = params.get_mut("options") {
        options.retain_mut(|option| {
            clear_field(option, "name");
            PermissionOption::deserialize(&*option).is_ok()
        });
    }
    serde_json::from_value(params)
}

/// Returns the reason for denying the permission request for `call`, or `None` if the call is allowed.
async fn get_denial_reason(context: TurnContext<'_>, call: &ToolCall) -> Result<Option<String>> {
    let guard = &context.state.tool_executor.guard;
    let name = match call.get_equivalent_tool() {
        Some(name) if context.participant.tools.iter().any(|tool| tool.name == name) => name,
        None if call.kind == ToolKind::Think => return Ok(None),
        _ => return Ok(Some("refused: no grant covers it".to_owned())),
    };
    let check_path = |path| match name {
        "Edit" => guard.resolve_writable_path(path).err(),
        "Read" | "Search" => guard.resolve_readable_path(path).err(),
        _ => None,
    };
    let url = call.raw_input["url"].as_str().filter(|_| name == "WebFetch");
    let url_error = if let Some(url) = url { resolve_public_addresses(url).await.err() } else { None };
    if let Some(error) = call.list_paths().find_map(check_path).or(url_error) {
        return Ok(Some(format!("refused: {}", error.message())));
    }
    let mut input = call.raw_input.as_object().cloned().unwrap_or_default();
    if let Some(path) = call.list_paths().next() {
        input.insert("file_path".to_owned(), json!(path));
    }
    let payload = json!({"tool_name": name, "tool_input": input, "tool_use_id": call.id});
    let hook_denial = context.state.run_hooks(HookEvent::PreToolUse, name, payload).await?.denial_reason;
    Ok(hook_denial.map(|reason| format!("a hook denied the call: {reason}")))
}
