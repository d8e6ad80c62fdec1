//! Accumulates the `session/update` notifications of one turn.

use agent_client_protocol::v1::schema::TextContent;
use serde::Deserialize;
use serde_json::Value;
use waggle_types::error::LogError;
use waggle_types::package::limits;

use super::tool_calls::ToolCalls;
use crate::engine::chat::MAX_RESPONSE_BYTES;
use crate::engine::state::{AbortReason, TurnContext};

/// The updates that waggle uses. The library's `SessionUpdate` rejects a whole tool call if its `title` is missing.
#[derive(Deserialize)]
#[serde(tag = "sessionUpdate", rename_all = "snake_case")]
enum SessionUpdate {
    AgentMessageChunk {
        content: Box<TextContent>,
    },
    #[serde(alias = "tool_call_update")]
    ToolCall,
    #[serde(other)]
    Other,
}

#[derive(Default)]
pub(super) struct TurnUpdates {
    pub text: String,
    pub tool_calls: ToolCalls,
    /// The number of tool calls when `text` was last extended. Text after a new call starts a new paragraph.
    previous_call_count: usize,
}

impl TurnUpdates {
    /// Applies the notification with the parameters `params`. An unknown or invalid update is ignored.
    pub(super) fn apply_notification(&mut self, context: TurnContext<'_>, params: &Value) -> Result<(), AbortReason> {
        let update = &params["update"];
        match SessionUpdate::deserialize(update).ok_or_log("cannot parse a session update") {
            Some(SessionUpdate::AgentMessageChunk { content }) => self.append_text(context, &content.text),
            Some(SessionUpdate::ToolCall) => self.tool_calls.merge_update(context, update).map(drop),
            Some(SessionUpdate::Other) | None => Ok(()),
        }
    }

    fn append_text(&mut self, context: TurnContext<'_>, chunk: &str) -> Result<(), AbortReason> {
        let call_count = self.tool_calls.len();
        let has_new_call = std::mem::replace(&mut self.previous_call_count, call_count) < call_count;
        let separator = if has_new_call && !self.text.is_empty() { "\n\n" } else { "" };
        self.text.extend([separator, chunk]);
        limits::check_size("the response", self.text.len() as u64, MAX_RESPONSE_BYTES)?;
        context.emit_text(format!("{separator}{chunk}"));
        Ok(())
    }
}
