//! Tracks the tool calls that an agent reports during a turn.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use agent_client_protocol::v1::schema::{ToolCallId, ToolCallStatus, ToolCallUpdateFields, ToolKind};
use serde::Deserialize;
use serde_json::{Value, json};
use waggle_types::text;

use crate::engine::state::{AbortReason, TurnContext};

pub(super) const MAX_TITLE_LENGTH: usize = 100;
/// The keys under which agents put a path in `rawInput`.
const INPUT_PATH_KEYS: [&str; 4] = ["file_path", "filePath", "filepath", "path"];

/// The merged fields of all updates to one tool call.
pub(super) struct ToolCall {
    pub id: ToolCallId,
    pub kind: ToolKind,
    pub status: ToolCallStatus,
    pub raw_input: Value,
    /// Whether waggle denied a permission request for this call.
    pub is_refused: bool,
    location_paths: Vec<String>,
    content_paths: Vec<String>,
}

impl ToolCall {
    fn new(id: ToolCallId) -> Self {
        Self {
            id,
            kind: ToolKind::Other,
            status: ToolCallStatus::Pending,
            raw_input: Value::Null,
            is_refused: false,
            location_paths: Vec::new(),
            content_paths: Vec::new(),
        }
    }

    /// Returns the name of the built-in tool whose grant covers this call.
    pub(super) fn get_equivalent_tool(&self) -> Option<&'static str> {
        match self.kind {
            ToolKind::Read => Some("Read"),
            ToolKind::Search => Some("Search"),
            ToolKind::Edit | ToolKind::Delete | ToolKind::Move => Some("Edit"),
            ToolKind::Execute => Some("Bash"),
            ToolKind::Fetch => Some("WebFetch"),
            _ => None,
        }
    }

    pub(super) fn list_paths(&self) -> impl Iterator<Item = &str> {
        let input_paths = INPUT_PATH_KEYS.into_iter().filter_map(|key| self.raw_input[key].as_str());
        self.location_paths.iter().chain(&self.content_paths).map(String::as_str).chain(input_paths)
    }

    /// Overwrites the fields that `update` sets. `fields` is the library's parse of `update`.
    fn apply_update(&mut self, update: &Value, fields: ToolCallUpdateFields) {
        // The library parses an invalid `kind` as absent, which would keep the grant of the previous kind.
        if !update["kind"].is_null() {
            self.kind = fields.kind.unwrap_or(ToolKind::Other);
        }
        self.status = fields.status.unwrap_or(self.status);
        if let Some(raw_input) = fields.raw_input {
            self.raw_input = raw_input;
        }
        // The library skips list items that it cannot parse, such as a diff without `newText`, and their paths must
        // still be checked.
        for (key, paths) in [("locations", &mut self.location_paths), ("content", &mut self.content_paths)] {
            if let Some(items) = update[key].as_array() {
                *paths = items.iter().filter_map(|item| item["path"].as_str()).map(str::to_owned).collect();
            }
        }
    }
}

/// The tool calls of one turn, by id.
#[derive(Default)]
pub(super) struct ToolCalls(HashMap<ToolCallId, ToolCall>);

impl ToolCalls {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &ToolCall> {
        self.0.values()
    }

    /// Merges `update` into the tool call with the same id, and returns that call. A new call counts toward the budget.
    ///
    /// No field of `update` is required, so that an invalid update cannot bypass the budget or the check for edits.
    pub(super) fn merge_update(
        &mut self,
        context: TurnContext<'_>,
        update: &Value,
    ) -> Result<&mut ToolCall, AbortReason> {
        let raw_id = &update["toolCallId"];
        let id = ToolCallId::deserialize(raw_id).unwrap_or_else(|_| raw_id.to_string().into());
        let fields = ToolCallUpdateFields::deserialize(update).unwrap_or_default();
        let call = match self.0.entry(id.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let title = fields.title.as_deref().or(update["kind"].as_str()).unwrap_or("a tool");
                let title = text::summarize(title, MAX_TITLE_LENGTH);
                context.begin_tool_call(&title, fields.raw_input.as_ref().unwrap_or(&json!({})))?;
                entry.insert(ToolCall::new(id))
            }
        };
        call.apply_update(update, fields);
        Ok(call)
    }
}
