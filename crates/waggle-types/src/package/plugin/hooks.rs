//! Parses hooks in Claude Code's format.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::text;

/// A program and its arguments. If `args` is `None`, `command` is a shell command line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct CommandSpec {
    pub command: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<String>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Hook {
    pub event: String,
    /// The pattern that selects what the hook runs for. An empty string matches everything.
    pub matcher: String,
    #[serde(flatten)]
    pub handler: HookHandler,
    /// The timeout in seconds.
    pub timeout: Option<u64>,
    /// A permission rule, such as `Bash(git push *)`, that a tool call has to match.
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// The action to take if the hook fails: `block` or `continue`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_failure: Option<String>,
    /// Whether the hook runs in the background, in which case its result is ignored.
    #[serde(rename = "async", skip_serializing_if = "std::ops::Not::not")]
    pub is_async: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum HookHandler {
    Command(CommandSpec),
    /// An HTTP request, a prompt or an MCP tool call. `summary` contains its type and its target.
    Other {
        summary: String,
    },
}

impl CommandSpec {
    /// Parses the `command` and `args` keys of `object`. `command` may be a string or an array of strings.
    pub fn from_json(object: &Value) -> Option<Self> {
        let parse_words = |value: &Value| serde_json::from_value::<Vec<String>>(value.clone()).ok();
        let command_spec = match (&object["command"], object.get("args")) {
            (Value::String(command), None) => Self { command: command.clone(), args: None },
            (Value::String(command), Some(args)) => Self { command: command.clone(), args: Some(parse_words(args)?) },
            (list, _) => {
                let mut words = parse_words(list)?.into_iter();
                Self { command: words.next()?, args: Some(words.collect()) }
            }
        };
        Some(command_spec).filter(|command_spec| !command_spec.command.trim().is_empty())
    }
}

impl fmt::Display for CommandSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.args {
            Some(args) => f.write_str(&text::format_command_line([&self.command].into_iter().chain(args))),
            None => f.write_str(&self.command),
        }
    }
}

impl fmt::Display for HookHandler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(command_spec) => command_spec.fmt(f),
            Self::Other { summary } => f.write_str(summary),
        }
    }
}

/// Returns `value` as a string, or `None` if it is null. A value of another type is converted to JSON text, so that it
/// is reported instead of ignored.
fn read_as_string(value: &Value) -> Option<String> {
    (!value.is_null()).then(|| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

impl Hook {
    /// Parses `table`, a map of events that may be nested under a `hooks` key. Appends validation errors to `errors`.
    pub fn parse_all(table: &Value, errors: &mut Vec<String>) -> Vec<Self> {
        let Some(events) = table.get("hooks").unwrap_or(table).as_object() else {
            errors.push("`hooks` must be an object of events".to_owned());
            return Vec::new();
        };
        let mut hooks = Vec::new();
        for (event, groups) in
            events.iter().filter(|(key, _)| !matches!(key.as_str(), "description" | "$schema" | "modules"))
        {
            if !groups.is_array() {
                errors.push(format!("`hooks.{event}` must be a list"));
            }
            for group in groups.as_array().into_iter().flatten() {
                // Copilot lists handlers without a group around them.
                for handler in group["hooks"].as_array().map_or(std::slice::from_ref(group), Vec::as_slice) {
                    let target = ["url", "prompt", "tool", "bash"].iter().find_map(|key| handler[key].as_str());
                    let other_handler = target.map(|target| HookHandler::Other {
                        summary: format!(
                            "{} {}",
                            handler["type"].as_str().unwrap_or_default(),
                            text::summarize(target, 300)
                        ),
                    });
                    match CommandSpec::from_json(handler).map(HookHandler::Command).or(other_handler) {
                        Some(parsed_handler) => hooks.push(Self {
                            event: event.clone(),
                            matcher: group["matcher"].as_str().unwrap_or_default().to_owned(),
                            handler: parsed_handler,
                            timeout: handler["timeout"].as_f64().map(|seconds| seconds.ceil() as u64),
                            condition: read_as_string(&handler["if"]),
                            on_failure: read_as_string(&handler["onFailure"]),
                            is_async: handler["async"] == true,
                        }),
                        None => errors.push(format!("a hook for `{event}` has no `command`")),
                    }
                }
            }
        }
        hooks
    }
}
