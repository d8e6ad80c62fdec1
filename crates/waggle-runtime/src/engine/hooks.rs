//! Runs hook commands before and after a session and its tool calls, with the same semantics as Claude Code.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use futures_util::future::join_all;
use regex::Regex;
use serde_json::{Value, json};
use waggle_session::truncation;
use waggle_types::error::{Error, LogError, Result};
use waggle_types::package::plugin::{CommandSpec, Hook, HookHandler};
use waggle_types::text;

use super::error::EngineError;
use super::hook_condition::HookCondition;
use super::process::{ProcessOutput, Subprocess};
use super::{ApiKeys, CommandOrigin, Event, Reporter};

const DEFAULT_TIMEOUT_SECONDS: u64 = 600;
/// The default timeout of `SessionEnd` hooks, and the final wait for `async` hooks. It is short so that Ctrl-C is fast.
const SHUTDOWN_TIMEOUT_SECONDS: u64 = 5;
const MAX_MESSAGE_LENGTH: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum HookEvent {
    SessionStart,
    SessionEnd,
    PreToolUse,
    PostToolUse,
    PostToolUseFailure,
}

impl HookEvent {
    const ALL: [Self; 5] =
        [Self::SessionStart, Self::SessionEnd, Self::PreToolUse, Self::PostToolUse, Self::PostToolUseFailure];

    fn name(self) -> String {
        format!("{self:?}")
    }

    fn from_hook(hook: &Hook) -> Option<Self> {
        Self::ALL.into_iter().find(|hook_event| hook_event.name().eq_ignore_ascii_case(&hook.event))
    }
}

#[derive(Default)]
pub struct Hooks {
    hooks: Vec<RegisteredHook>,
    /// The `async` hooks that have been started.
    background_tasks: RefCell<Vec<tokio::task::JoinHandle<()>>>,
}

struct RegisteredHook {
    hook_event: HookEvent,
    matcher: Regex,
    condition: Option<HookCondition>,
    /// The command to run, or the reason why the hook cannot run.
    command_spec: Result<CommandSpec, String>,
    origin: CommandOrigin,
    timeout_seconds: Option<u64>,
    on_failure: OnFailure,
    is_async: bool,
}

/// Which failures of a hook are treated as a decision to block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnFailure {
    /// Blocks only if a `PreToolUse` hook could not start, was killed or timed out.
    Default,
    Block,
    Continue,
}

/// The reason why a hook returned no valid response.
struct HookFailure {
    message: String,
    /// Whether the hook ran to completion, but exited with a code other than 0 or 2 or printed malformed JSON.
    has_finished: bool,
}

impl RegisteredHook {
    fn should_block(&self, failure: &HookFailure) -> bool {
        match self.on_failure {
            OnFailure::Block => true,
            OnFailure::Continue => false,
            OnFailure::Default => self.hook_event == HookEvent::PreToolUse && !failure.has_finished,
        }
    }

    fn format_command(&self) -> String {
        self.command_spec.as_ref().map_or_else(Clone::clone, CommandSpec::to_string)
    }
}

fn compile_matcher(matcher: &str) -> Option<Regex> {
    let pattern = match matcher.trim() {
        "" | "*" => String::new(),
        names if names.chars().all(|c| c.is_ascii_alphanumeric() || "_- ,|".contains(c)) => {
            format!("(?i)^({})$", Vec::from_iter(names.split([',', '|']).map(str::trim)).join("|"))
        }
        pattern => pattern.to_owned(),
    };
    Regex::new(&pattern).ok_or_log(format_args!("invalid hook matcher `{matcher}`"))
}

/// The merged response of all hooks that ran for one event.
#[derive(Default)]
pub(super) struct HookResponse {
    pub denial_reason: Option<String>,
    /// The text that the hooks add to the model's context.
    pub additional_context: Vec<String>,
    pub updated_input: Option<Value>,
    /// The reason for ending the run, if a hook returned `"continue": false`.
    pub stop_reason: Option<String>,
}

impl Hooks {
    /// Returns `true` if a run can trigger the event of `hook`.
    pub fn has_supported_event(hook: &Hook) -> bool {
        HookEvent::from_hook(hook).is_some()
    }

    /// Registers `hook`. An unsupported hook is an error, because its purpose may be to deny tool calls.
    pub fn register(&mut self, hook: &Hook, origin: &CommandOrigin) -> Result<()> {
        let create_unsupported_error =
            |cause: String| Error::from(EngineError::UnsupportedHook { event: hook.event.clone(), cause });
        let list_events = || text::join_with_commas(HookEvent::ALL.map(HookEvent::name));
        let hook_event = HookEvent::from_hook(hook).ok_or_else(|| {
            create_unsupported_error(format!("has an unsupported event; expected one of {}", list_events()))
        })?;
        let HookHandler::Command(command_spec) = &hook.handler else {
            return Err(create_unsupported_error("is not a command".to_owned()));
        };
        let matcher = compile_matcher(&hook.matcher)
            .ok_or_else(|| create_unsupported_error(format!("has an invalid matcher: {}", hook.matcher)))?;
        let parse_condition = |rule: &String| {
            HookCondition::parse(rule)
                .ok_or_else(|| create_unsupported_error(format!("has an invalid `if` condition: {rule}")))
        };
        let on_failure = match hook.on_failure.as_deref().map(str::to_ascii_lowercase).as_deref() {
            None => OnFailure::Default,
            Some("block") => OnFailure::Block,
            Some("continue") => OnFailure::Continue,
            Some(other) => {
                return Err(create_unsupported_error(format!(
                    "has `onFailure = {other}` instead of `block` or `continue`"
                )));
            }
        };
        self.hooks.push(RegisteredHook {
            hook_event,
            matcher,
            condition: hook.condition.as_ref().map(parse_condition).transpose()?,
            command_spec: Ok(command_spec.clone()),
            origin: origin.clone(),
            timeout_seconds: hook.timeout,
            on_failure,
            is_async: hook.is_async,
        });
        Ok(())
    }

    /// Replaces a `PreToolUse` hook that `register` rejected with one that denies every matching call, citing `cause`.
    /// Returns `false` if `hook` could not have denied a call, in which case nothing is registered.
    pub fn register_denial(&mut self, hook: &Hook, cause: &str) -> bool {
        let can_deny = HookEvent::from_hook(hook) == Some(HookEvent::PreToolUse) && !hook.is_async;
        let matcher = compile_matcher(&hook.matcher).or_else(|| compile_matcher(""));
        let Some(matcher) = matcher
            .filter(|_| can_deny && !hook.on_failure.as_deref().is_some_and(|it| it.eq_ignore_ascii_case("continue")))
        else {
            return false;
        };
        self.hooks.push(RegisteredHook {
            hook_event: HookEvent::PreToolUse,
            matcher,
            condition: hook.condition.as_deref().and_then(HookCondition::parse),
            command_spec: Err(cause.to_owned()),
            origin: CommandOrigin::User,
            timeout_seconds: None,
            on_failure: OnFailure::Block,
            is_async: false,
        });
        true
    }

    pub fn list_commands(&self) -> Vec<String> {
        self.hooks.iter().map(|hook| format!("{}: {}", hook.hook_event.name(), hook.format_command())).collect()
    }

    /// Waits up to `SHUTDOWN_TIMEOUT_SECONDS` for `async` hooks. Those still running are killed when the run ends.
    pub(super) async fn wait_for_async_hooks(&self) {
        let _ =
            tokio::time::timeout(Duration::from_secs(SHUTDOWN_TIMEOUT_SECONDS), join_all(self.background_tasks.take()))
                .await;
    }

    /// Runs the hooks for `hook_event` whose matcher matches `match_target`, and merges their responses.
    /// `payload` contains the event-specific fields of the JSON that each hook receives on stdin.
    pub(super) async fn run_hooks(
        &self,
        context: (&Path, &ApiKeys, &Reporter<'_>),
        hook_event: HookEvent,
        match_target: &str,
        payload: Value,
    ) -> HookResponse {
        let (working_directory, api_keys, reporter) = context;
        let mut response = HookResponse::default();
        let is_matching = |hook: &&RegisteredHook| {
            let matches_call = |condition: &HookCondition| {
                payload
                    .get("tool_input")
                    .is_some_and(|input| condition.matches_call(match_target, input, working_directory))
            };
            hook.hook_event == hook_event
                && hook.matcher.is_match(match_target)
                && hook.condition.as_ref().is_none_or(matches_call)
        };
        let matching_hooks: Vec<_> = self.hooks.iter().filter(is_matching).collect();
        if matching_hooks.is_empty() {
            return response;
        }
        let mut input = payload;
        input["session_id"] = json!(reporter.transcript.id);
        input["transcript_path"] = json!(reporter.transcript.path.to_string_lossy());
        input["cwd"] = json!(working_directory.to_string_lossy());
        input["hook_event_name"] = json!(hook_event.name());
        let input = format!("{input}\n");
        let run_hook = |hook: &RegisteredHook| {
            let default_seconds =
                if hook_event == HookEvent::SessionEnd { SHUTDOWN_TIMEOUT_SECONDS } else { DEFAULT_TIMEOUT_SECONDS };
            let timeout = Duration::from_secs(hook.timeout_seconds.unwrap_or(default_seconds));
            let environment = api_keys.build_sanitized_environment().collect();
            let command_spec = hook.command_spec.clone();
            let origin = hook.origin.clone();
            let working_directory = working_directory.to_owned();
            let input = input.clone();
            async move {
                let command_spec = &command_spec.map_err(|cause| EngineError::InvalidHookCommand { reason: cause })?;
                Subprocess {
                    command_spec,
                    origin: &origin,
                    working_directory: &working_directory,
                    environment,
                    input: input.as_bytes(),
                    timeout,
                }
                .run()
                .await
            }
        };
        let (async_hooks, matching_hooks): (Vec<_>, Vec<_>) =
            matching_hooks.into_iter().partition(|hook| hook.is_async);
        for hook in async_hooks {
            let hook_future = run_hook(hook);
            self.background_tasks
                .borrow_mut()
                .push(tokio::spawn(async { drop(hook_future.await.ok_or_log("an async hook failed")) }));
            let time = jiff::Timestamp::now();
            let command = hook.format_command();
            reporter.emit_event(Event::Hook { time, hook: hook_event.name(), command, denied: false, message: None });
        }
        for (hook, output) in
            matching_hooks.iter().zip(join_all(matching_hooks.iter().map(|hook| run_hook(hook))).await)
        {
            let failure = find_failure(&output);
            let (block_reason, system_message) =
                output.map_or_default(|output| response.merge_output(hook_event, &output));
            let blocking_failure = failure.as_ref().filter(|failure| hook.should_block(failure));
            let block_reason = block_reason.or(blocking_failure.map(|it| format!("the hook failed: {}", it.message)));
            let denied = block_reason.is_some() && hook_event == HookEvent::PreToolUse;
            let message = block_reason.clone().or(system_message).or(failure.map(|failure| failure.message));
            let time = jiff::Timestamp::now();
            let command = hook.format_command();
            reporter.emit_event(Event::Hook { time, hook: hook_event.name(), command, denied, message });
            match hook_event {
                HookEvent::PreToolUse => response.denial_reason = response.denial_reason.or(block_reason),
                HookEvent::PostToolUse | HookEvent::PostToolUseFailure => {
                    response.additional_context.extend(block_reason)
                }
                HookEvent::SessionStart | HookEvent::SessionEnd => {}
            }
        }
        for context_text in &mut response.additional_context {
            *context_text =
                truncation::truncate_middle(&api_keys.redact(context_text), MAX_MESSAGE_LENGTH).into_owned();
        }
        response
    }
}

fn find_failure(output: &Result<ProcessOutput>) -> Option<HookFailure> {
    /// A shell exits with 126 if the command is not executable, 127 if it is not found, and 128 or more for a signal.
    const FIRST_SHELL_ERROR: i32 = 126;
    let (message, has_finished) = match output {
        Err(error) => (error.message(), false),
        Ok(ProcessOutput { status: None, .. }) => ("it timed out".to_owned(), false),
        Ok(ProcessOutput { status: Some(status), stdout, stderr }) => match status.code() {
            Some(0) if stdout.trim_start().starts_with('{') && serde_json::from_str::<Value>(stdout).is_err() => {
                ("its output is not valid JSON".to_owned(), true)
            }
            Some(0 | 2) => return None,
            code => (format!("it ended with {status}. {stderr}"), code.is_some_and(|code| code < FIRST_SHELL_ERROR)),
        },
    };
    Some(HookFailure { message: text::summarize(&message, 300), has_finished })
}

impl HookResponse {
    /// Merges one hook's output into this response. Returns the hook's reason for blocking and its `systemMessage`.
    fn merge_output(
        &mut self,
        hook_event: HookEvent,
        ProcessOutput { status, stdout, stderr }: &ProcessOutput,
    ) -> (Option<String>, Option<String>) {
        let Some(status) = status else { return (None, None) };
        let json =
            serde_json::from_str(stdout.trim_prefix('\u{feff}')).ok().filter(Value::is_object).unwrap_or_default();
        let get_text = |value: &Value| value.as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
        let specific_output = &json["hookSpecificOutput"];
        let plain_stdout = (json.is_null() && status.success() && hook_event == HookEvent::SessionStart)
            .then(|| get_text(&json!(stdout)));
        self.additional_context.extend(get_text(&specific_output["additionalContext"]).or(plain_stdout.flatten()));
        self.updated_input =
            specific_output.get("updatedInput").filter(|it| it.is_object()).cloned().or(self.updated_input.take());
        if json["continue"] == false {
            self.stop_reason = Some(get_text(&json["stopReason"]).unwrap_or_else(|| "it gave no reason".to_owned()));
        }
        // A run is non-interactive, so `ask` is treated as `deny`.
        let is_denied = matches!(specific_output["permissionDecision"].as_str(), Some("deny" | "ask"))
            || json["decision"] == "block";
        let reason = get_text(&specific_output["permissionDecisionReason"])
            .or(get_text(&json["reason"]))
            .or(get_text(&json!(stderr)));
        let block_reason = (is_denied || status.code() == Some(2))
            .then(|| text::summarize(reason.as_deref().unwrap_or("it gave no reason"), MAX_MESSAGE_LENGTH));
        (block_reason, get_text(&json["systemMessage"]))
    }
}
