//! Implements `waggle run`. The participants, models and resources are resolved and validated before anything starts.

mod error;
mod grants;
pub mod history;
pub mod listing;
mod plan;
mod resources;
mod skills;
mod task;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Serialize;
pub use task::Task;
use waggle_core::Context;
use waggle_session::{
    Budget, CommandTarget, Decision, EndReason, Grant, Message, ModelId, Session, SessionPlan, ToolId,
};
use waggle_sys as sys;
use waggle_types::error::Result;

pub use self::error::RunError;
use self::grants::GrantedTools;
pub use self::plan::SelectedPlan;
use self::resources::RunResources;
use crate::definitions::with_definition_loader;
use crate::engine::{
    ApiKeys, Backend, Engine, Event, ParsedTranscript, Participant, Reporter, RunEnd, RunSetup, RunStart, Tool,
    ToolExecutor, Transcript, TurnPrompt,
};

#[derive(Default)]
pub struct RunOptions {
    pub target: Option<CommandTarget>,
    pub config_path: Option<PathBuf>,
    pub model: Option<ModelId>,
    pub grants: Vec<Grant>,
    pub max_turns: Option<usize>,
    pub max_tokens: Option<u64>,
    pub max_seconds: Option<u64>,
    pub max_tool_calls: Option<u64>,
    pub trust: bool,
    /// The id of the run to resume, or `last`.
    pub resume_id: Option<String>,
    pub markdown_path: Option<PathBuf>,
}

/// A run that is ready to start.
pub struct PreparedRun {
    name: String,
    session: Session,
    pub model: Option<ModelId>,
    grants: Vec<Grant>,
    granted_tools: GrantedTools,
    resources: RunResources,
    /// The user's input to this invocation: the task, or a follow-up message if the run is resumed.
    user_input: String,
    previous_run: Option<(Transcript, ParsedTranscript)>,
}

impl PreparedRun {
    /// Prepares a run that has no tools, skills or hooks.
    pub fn without_resources(
        context: &Context<'_>,
        SelectedPlan { name, plan, task, .. }: SelectedPlan,
        options: &RunOptions,
    ) -> Result<Self> {
        let model = plan::resolve_default_model(context, options.model.as_ref())?;
        let mut session = Session::new(plan, task.clone());
        session.turn_limit = options.max_turns.unwrap_or(session.turn_limit);
        Ok(Self {
            name,
            session,
            model,
            grants: Vec::new(),
            granted_tools: GrantedTools::default(),
            resources: RunResources::default(),
            user_input: task,
            previous_run: None,
        })
    }

    fn from_transcript(context: &Context<'_>, run_id: &str, user_input: String, options: &RunOptions) -> Result<Self> {
        let (transcript, parsed_transcript) = history::reopen_run(context, run_id)?;
        let mut session = parsed_transcript.restore_session();
        let RunStart { name, model, grants, .. } = parsed_transcript.run_start.clone();
        if !user_input.is_empty() {
            if matches!(session.decide_next(), Decision::End(EndReason::Completed(_))) {
                return Err(RunError::WorkflowComplete { run_id: run_id.to_owned() }.into());
            }
            session.add_user_message(user_input.clone());
        }
        let turn_count = session.turns().len();
        let needs_more_turns = turn_count >= session.turn_limit || !user_input.is_empty();
        let additional_turns = options.max_turns.or(needs_more_turns.then(|| session.plan.max_turns()));
        session.turn_limit =
            additional_turns.map_or(session.turn_limit, |additional_turns| turn_count + additional_turns);
        Ok(Self {
            name,
            session,
            model: options.model.clone().or(model),
            grants,
            granted_tools: GrantedTools::default(),
            resources: RunResources::default(),
            user_input,
            previous_run: Some((transcript, parsed_transcript)),
        })
    }

    fn new(context: &Context<'_>, task: &Task, options: &RunOptions, dry_run: bool) -> Result<Self> {
        with_definition_loader(context, |loader| {
            let (mut prepared, requested_grants) = match &options.resume_id {
                Some(run_id) => {
                    (Self::from_transcript(context, run_id, task.build_text(&task.argument_text), options)?, Vec::new())
                }
                None => {
                    let selected_plan = SelectedPlan::new(loader, task, options)?;
                    let requested_grants = selected_plan.requested_grants.clone();
                    if selected_plan.task.is_empty() && !dry_run {
                        return Err(task::create_missing_task_error());
                    }
                    (Self::without_resources(context, selected_plan, options)?, requested_grants)
                }
            };
            if options.max_turns.is_some() && matches!(prepared.session.plan, SessionPlan::Workflow { .. }) {
                return Err(RunError::MaxTurnsWithWorkflow.into());
            }
            prepared.resolve_backends(context, dry_run)?;
            let added_grants: Vec<_> =
                options.grants.iter().filter(|it| !prepared.grants.contains(it)).cloned().collect();
            prepared.grants.extend(added_grants);
            let sync_options = waggle_core::sync::SyncOptions { trust: options.trust, dry_run, ..Default::default() };
            prepared.granted_tools = GrantedTools::new(
                loader,
                prepared.session.plan.participants(),
                &prepared.grants,
                &requested_grants,
                &sync_options,
            )?;
            prepared.resources = RunResources::load(loader, &prepared.granted_tools, &sync_options)?;
            Ok(prepared)
        })
    }

    /// Returns each participant's model and backend, in participant order. An element is `None` only if `dry_run` is
    /// set and no model is configured.
    fn resolve_backends(&self, context: &Context<'_>, dry_run: bool) -> Result<Vec<Option<(ModelId, Backend)>>> {
        let models = context.settings.load_models()?;
        let mut backends = Vec::new();
        for participant_config in self.session.plan.participants() {
            let Some(model) = participant_config.model.as_ref().or(self.model.as_ref()) else {
                if !dry_run {
                    return Err(plan::create_missing_model_error());
                }
                backends.push(None);
                continue;
            };
            let backend = Backend::from_model(model, &models)?;
            if !dry_run {
                backend.check_usable(context.offline)?;
            }
            backends.push(Some((model.clone(), backend)));
        }
        Ok(backends)
    }

    fn list_tools(&self, participant_index: usize, backend: Option<&Backend>) -> Vec<Tool> {
        let RunResources { tools, skill_set, .. } = &self.resources;
        let mut tools: Vec<_> =
            tools.iter().filter(|tool| self.granted_tools.allows_tool(participant_index, &tool.id)).cloned().collect();
        if !skill_set.summaries.is_empty() {
            tools.push(Tool::builtin("Skill"));
        }
        if !tools.is_empty()
            && TurnPrompt::new(&self.session, participant_index, backend, &tools, &skill_set.summaries, &[])
                .prompt
                .is_task_truncated
        {
            tools.push(Tool::builtin("Task"));
        }
        tools
    }

    pub fn start(
        mut self,
        context: &Context<'_>,
        options: &RunOptions,
        on_event: &dyn Fn(&Event),
        validate_turn: &dyn Fn() -> Result<()>,
    ) -> Result<RunEnd> {
        let backends = self.resolve_backends(context, false)?;
        let api_keys = ApiKeys::from_environment(&context.settings.load_models()?);
        let markdown_path = options.markdown_path.as_ref().map(|path| context.resolve_output_path(path)).transpose()?;
        self.session.task = api_keys.redact(&self.session.task);
        let mut engine = Engine::start()?;
        let mut tool_executor = ToolExecutor::new(
            self.resources.create_guard(context),
            context.create_fetcher().network,
            self.session.task.clone(),
        );
        self.resources.connect_servers(context, &mut engine, &mut tool_executor)?;
        self.granted_tools.warn_about_unavailable_tools(context, &self.resources.tools);
        let previous_usage =
            self.previous_run.as_ref().map_or_default(|(_, parsed_transcript)| parsed_transcript.compute_usage());
        let mut participants = Vec::new();
        let participant_configs = self.session.plan.participants();
        for (participant_index, (participant_config, (model, backend))) in
            participant_configs.iter().zip(backends.into_iter().flatten()).enumerate()
        {
            participants.push(Participant {
                tools: self.list_tools(participant_index, Some(&backend)),
                usage: Cell::new(previous_usage.get(participant_index).copied().unwrap_or_default()),
                config: participant_config.clone(),
                model,
                backend,
            });
        }
        let Self {
            name,
            session,
            model,
            grants,
            resources: RunResources { skill_set, hooks, digests, .. },
            user_input,
            previous_run,
            ..
        } = self;
        tool_executor.skill_set = skill_set;
        let is_resumed = previous_run.is_some();
        let changed_files =
            previous_run.as_ref().map_or_default(|(_, parsed_transcript)| parsed_transcript.list_unfinished_changes());
        if let Some((_, parsed_transcript)) = &previous_run {
            history::warn_about_changed_packages(context, &parsed_transcript.run_start.digests, &digests);
        }
        let transcript =
            previous_run.map_or_else(|| Transcript::create(&context.home), |(transcript, _)| Ok(transcript))?;
        let run_start = RunStart {
            version: Transcript::VERSION,
            id: transcript.id.clone(),
            time: jiff::Timestamp::now(),
            workspace: sys::to_slash_string(&tool_executor.guard.root),
            name,
            plan: session.plan.clone(),
            turn_limit: session.turn_limit,
            model,
            grants,
            task: user_input,
            digests,
        };
        let budget = options.get_budget(context);
        let reporter = Reporter::new(transcript, &api_keys, on_event);
        let run_end = engine.run_session(RunSetup {
            session,
            run_start,
            is_resumed,
            changed_files,
            participants,
            tool_executor,
            hooks,
            budget,
            api_keys: &api_keys,
            reporter,
            validate_turn,
        })?;
        if let Some(path) = &markdown_path {
            history::save_markdown(&ParsedTranscript::read(&context.home, &run_end.id)?, path)?;
        }
        Ok(run_end)
    }
}

impl RunOptions {
    fn get_budget(&self, context: &Context<'_>) -> Budget {
        let default_budget = context.settings.budget;
        Budget {
            tokens: self.max_tokens.unwrap_or(default_budget.tokens),
            seconds: self.max_seconds.unwrap_or(default_budget.seconds),
            tool_calls: self.max_tool_calls.unwrap_or(default_budget.tool_calls),
        }
    }
}

pub fn start_run(
    context: &Context<'_>,
    task: &Task,
    options: &RunOptions,
    on_event: &dyn Fn(&Event),
) -> Result<RunEnd> {
    PreparedRun::new(context, task, options, false)?.start(context, options, on_event, &|| task.reject_late_stdin())
}

#[derive(Serialize)]
pub struct DryRunReport {
    pub event: &'static str,
    pub name: String,
    #[serde(rename = "limit")]
    pub turn_limit: usize,
    pub budget: Budget,
    pub hooks: Vec<String>,
    #[serde(rename = "agents")]
    pub participants: Vec<DryRunParticipant>,
    /// The messages that the participant with the next turn receives after its system prompt.
    pub messages: Vec<Message>,
    /// The parts of the prompts that were truncated to fit the context window.
    #[serde(rename = "cuts")]
    pub truncated_parts: BTreeSet<String>,
}

#[derive(Serialize)]
pub struct DryRunParticipant {
    pub label: String,
    pub model: Option<ModelId>,
    #[serde(rename = "system")]
    pub system_prompt: String,
    /// The granted tools. An MCP server's tools are unknown until it starts, so they appear as the grant names them.
    pub tools: Vec<ToolId>,
}

/// Implements `run --dry-run`. It builds the prompts and tool lists, but starts no server and calls no model.
pub fn plan_run(context: &Context<'_>, task: &Task, options: &RunOptions) -> Result<DryRunReport> {
    let prepared = PreparedRun::new(context, task, options, true)?;
    let PreparedRun { session, resources, granted_tools, .. } = &prepared;
    let mut participants = Vec::new();
    let mut messages = Vec::new();
    let mut truncated_parts = BTreeSet::new();
    for (participant_index, (participant_config, backend)) in
        session.plan.participants().iter().zip(prepared.resolve_backends(context, true)?).enumerate()
    {
        let (model, backend) = backend.unzip();
        let tools = prepared.list_tools(participant_index, backend.as_ref());
        let TurnPrompt { system: system_prompt, prompt, .. } =
            TurnPrompt::new(session, participant_index, backend.as_ref(), &tools, &resources.skill_set.summaries, &[]);
        truncated_parts.extend(prompt.truncated_parts);
        if participant_index == session.get_participant_index(session.turns().len()) {
            messages = prompt.messages;
        }
        let tools = tools
            .into_iter()
            .map(|tool| tool.id)
            .chain(granted_tools.list_server_tools(participant_index).cloned())
            .collect();
        participants.push(DryRunParticipant { label: participant_config.label.clone(), model, system_prompt, tools });
    }
    let budget = options.get_budget(context);
    let hooks = resources.hooks.list_commands();
    let turn_limit = session.turn_limit;
    Ok(DryRunReport {
        event: "dry-run",
        name: prepared.name,
        turn_limit,
        budget,
        hooks,
        participants,
        messages,
        truncated_parts,
    })
}
