//! The state that a turn uses with any backend: its prompt, the budgets, the hooks and the changed files.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use waggle_session::{
    Budget, ModelId, ParticipantConfig, Prompt, Session, SkillPromptEntry, SystemPromptContext, Usage,
};
use waggle_types::error::{Error, Result};
use waggle_types::text;

use super::changes::Snapshot;
use super::error::EngineError;
use super::hooks::{HookEvent, HookResponse};
use super::{ApiKeys, Backend, Event, Hooks, Reporter, Tool, ToolExecutor};

/// One side of a run, with its model, backend, granted tools and accumulated usage.
pub struct Participant {
    pub config: ParticipantConfig,
    pub model: ModelId,
    pub backend: Backend,
    pub tools: Vec<Tool>,
    pub usage: Cell<Usage>,
}

/// The reason why a turn was aborted.
pub(super) enum AbortReason {
    Error(Error),
    BudgetExhausted(String),
}

impl From<Error> for AbortReason {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// The state that all turns of a run share.
pub(super) struct RunState<'a> {
    pub tool_executor: ToolExecutor<'a>,
    pub api_keys: &'a ApiKeys,
    pub reporter: Reporter<'a>,
    pub hooks: Hooks,
    pub budget: Budget,
    /// The usage since this process started, and the usage of the current turn.
    pub usage_totals: Cell<(Usage, Usage)>,
    pub snapshot: RefCell<Snapshot>,
    /// The files that changed in the current turn.
    pub changed_files: RefCell<BTreeSet<String>>,
    /// The label of the participant that last changed each file, by path.
    pub last_editors: RefCell<BTreeMap<String, String>>,
}

/// The context of the turn in progress.
#[derive(Clone, Copy)]
pub(super) struct TurnContext<'t> {
    pub state: &'t RunState<'t>,
    pub session: &'t Session,
    pub participant: &'t Participant,
    /// The 1-based number of the turn.
    pub turn_number: usize,
    /// The text that `SessionStart` hooks add to the system prompt.
    pub additional_context: &'t [String],
}

/// The system prompt and the messages that a participant receives for one turn.
pub struct TurnPrompt {
    pub system: String,
    pub prompt: Prompt,
    /// The maximum combined size of the messages and tool results.
    pub(super) max_bytes: usize,
}

impl TurnPrompt {
    /// Builds the prompt for the next turn of `session`. `backend` may be `None` in a dry run.
    pub fn new(
        session: &Session,
        participant_index: usize,
        backend: Option<&Backend>,
        tools: &[Tool],
        skills: &[SkillPromptEntry],
        additional_context: &[String],
    ) -> Self {
        let load_instruction = match backend {
            Some(Backend::Acp(_)) => "read its text at its path",
            _ => "load it with the Skill tool",
        };
        let max_bytes = Backend::max_request_bytes(backend).saturating_sub(tools.iter().map(Tool::size_in_bytes).sum());
        let (system, is_truncated) = session.build_system_prompt(
            participant_index,
            SystemPromptContext { skills, load_instruction, notes: additional_context },
            max_bytes / 2,
        );
        let max_bytes = max_bytes.saturating_sub(system.len());
        let mut prompt = session.build_prompt(if tools.is_empty() { max_bytes } else { max_bytes - max_bytes / 3 });
        if is_truncated {
            prompt.truncated_parts.push("the list of skills".to_owned());
        }
        Self { system, prompt, max_bytes }
    }
}

impl RunState<'_> {
    /// Runs the hooks for `hook_event`. Fails if one of them stops the run.
    pub(super) async fn run_hooks(
        &self,
        hook_event: HookEvent,
        match_target: &str,
        payload: Value,
    ) -> Result<HookResponse> {
        let context = (&*self.tool_executor.guard.root, self.api_keys, &self.reporter);
        match self.hooks.run_hooks(context, hook_event, match_target, payload).await {
            HookResponse { stop_reason: Some(reason), .. } => Err(EngineError::StoppedByHook { reason }.into()),
            response => Ok(response),
        }
    }
}

impl TurnContext<'_> {
    pub(super) fn build_prompt(&self) -> TurnPrompt {
        let Participant { backend, tools, .. } = self.participant;
        let skills = &self.state.tool_executor.skill_set.summaries;
        let turn_prompt = TurnPrompt::new(
            self.session,
            self.session.get_participant_index(self.turn_number - 1),
            Some(backend),
            tools,
            skills,
            self.additional_context,
        );
        for truncated_item in &turn_prompt.prompt.truncated_parts {
            self.state.reporter.report_truncation(truncated_item.clone());
        }
        turn_prompt
    }

    pub(super) fn emit_text(&self, text: String) {
        self.state.reporter.emit_event(Event::Text { turn: self.turn_number, text });
    }

    pub(super) fn record_usage(&self, usage: Usage) {
        let (mut run_usage, mut turn) = self.state.usage_totals.get();
        let mut participant_usage = self.participant.usage.get();
        run_usage += usage;
        turn += usage;
        participant_usage += usage;
        self.state.usage_totals.set((run_usage, turn));
        self.participant.usage.set(participant_usage);
    }

    /// Fails if a transcript write has failed or the token budget is exhausted.
    pub(super) fn check_request_allowed(&self) -> Result<(), AbortReason> {
        let RunState { budget, usage_totals, reporter, .. } = self.state;
        reporter.check_write_error()?;
        let create_budget_error = || {
            AbortReason::BudgetExhausted(format!(
                "the budget of {} tokens is exhausted",
                text::format_thousands(budget.tokens as usize)
            ))
        };
        budget.allows_request(usage_totals.get().0).ok_or_else(create_budget_error)
    }

    /// Counts a call to `tool` and emits its event. Fails if the tool call budget is exhausted.
    pub(super) fn begin_tool_call(&self, tool: &str, arguments: &Value) -> Result<(), AbortReason> {
        let RunState { budget, usage_totals, reporter, .. } = self.state;
        let create_budget_error = || {
            AbortReason::BudgetExhausted(format!(
                "the budget of {} is exhausted",
                text::format_count(budget.tool_calls as usize, "tool call")
            ))
        };
        budget.allows_tool_call(usage_totals.get().0).ok_or_else(create_budget_error)?;
        self.record_usage(Usage { tool_calls: 1, ..Usage::default() });
        let turn = self.turn_number;
        let agent = self.participant.config.label.clone();
        reporter.emit_event(Event::ToolCall { turn, agent, tool: tool.to_owned(), arguments: arguments.clone() });
        Ok(())
    }

    /// Records that this turn changed `path`, and reports a conflict if another participant changed it last.
    pub(super) fn record_file_change(&self, path: String) {
        let RunState { reporter, changed_files, last_editors, .. } = self.state;
        let turn = self.turn_number;
        let agent = &self.participant.config.label;
        if changed_files.borrow_mut().insert(path.clone()) {
            reporter.emit_event(Event::FileChange { turn, agent: agent.clone(), path: path.clone() });
        }
        if let Some(previous_agent) =
            last_editors.borrow_mut().insert(path.clone(), agent.clone()).filter(|it| it != agent)
        {
            reporter.emit_event(Event::FileConflict { turn, path, previous_agent, current_agent: agent.clone() });
        }
    }

    /// Awaits `future`, and records and returns the files that changed meanwhile. This is for operations that do not
    /// report their own changes.
    pub(super) async fn track_file_changes<T>(&self, future: impl Future<Output = T>) -> (T, BTreeSet<String>) {
        let guard = &self.state.tool_executor.guard;
        let snapshot = &self.state.snapshot;
        let before = snapshot.borrow().capture_directory(&guard.root, &guard.home.waggle_directory);
        let output = future.await;
        let after = before.capture_directory(&guard.root, &guard.home.waggle_directory);
        let changes = before.list_relative_changes(&after, &guard.root);
        snapshot.replace(after);
        for path in &changes {
            self.record_file_change(path.clone());
        }
        (output, changes)
    }
}
