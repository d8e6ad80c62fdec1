//! The main loop of a run: executes turns until the session ends, a budget is exhausted or the user interrupts it.

use std::cell::{Cell, RefCell};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use waggle_session::{Budget, Decision, DialogueSummary, EndReason, Session, Turn, Usage};
use waggle_types::error::{Annotate, Result};

use super::acp::AcpClient;
use super::chat::ChatClient;
use super::error::EngineError;
use super::hooks::HookEvent;
use super::state::{AbortReason, Participant, RunState, TurnContext};
use super::{
    ApiKeys, Backend, Event, Hooks, InterruptSignal, ParticipantUsage, Reporter, RunEnd, RunStart, ToolExecutor,
};

/// The inputs of a run.
pub struct RunSetup<'a> {
    pub session: Session,
    pub run_start: RunStart,
    pub is_resumed: bool,
    /// The files that an interrupted turn changed. They are attributed to the turn that replaces it.
    pub changed_files: BTreeSet<String>,
    pub participants: Vec<Participant>,
    pub tool_executor: ToolExecutor<'a>,
    pub hooks: Hooks,
    pub budget: Budget,
    pub api_keys: &'a ApiKeys,
    pub reporter: Reporter<'a>,
    /// A check that runs after each turn. If it fails, the turn is not recorded and the run ends with the error.
    pub validate_turn: &'a dyn Fn() -> Result<()>,
}

pub(super) async fn run_session(setup: RunSetup<'_>, interrupt_signal: &mut InterruptSignal) -> Result<RunEnd> {
    let RunSetup {
        mut session,
        run_start,
        is_resumed,
        changed_files,
        participants,
        tool_executor,
        hooks,
        budget,
        api_keys,
        reporter,
        validate_turn,
    } = setup;
    let last_editors = session
        .iter_turns_with_participants()
        .flat_map(|(agent, turn)| turn.changed_files.iter().map(|it| (it.clone(), agent.label.clone())));
    let last_editors = RefCell::new(last_editors.collect());
    let changed_files = RefCell::new(changed_files);
    let state = RunState {
        tool_executor,
        api_keys,
        reporter,
        hooks,
        budget,
        usage_totals: Cell::default(),
        snapshot: RefCell::default(),
        changed_files,
        last_editors,
    };
    let mut clients = BackendClients::default();
    state.reporter.emit_event(Event::RunStart(run_start));
    let source = if is_resumed { "resume" } else { "startup" };
    let run_turns = async {
        let additional_context =
            state.run_hooks(HookEvent::SessionStart, source, json!({"source": source})).await?.additional_context;
        loop {
            let next_index = match session.decide_next() {
                Decision::Next(index) => index,
                Decision::End(ending) => return Ok(ending),
            };
            let Some(participant) = participants.get(next_index) else { return Ok(EndReason::Completed(None)) };
            let context = TurnContext {
                state: &state,
                session: &session,
                participant,
                turn_number: session.turns().len() + 1,
                additional_context: &additional_context,
            };
            let turn = clients.run_turn(context, validate_turn).await?;
            session.record_turn(turn);
        }
    };
    let result = tokio::select! {
        result = run_turns => result,
        () = interrupt_signal => Ok(EndReason::UserStop),
        () = tokio::time::sleep(Duration::from_secs(budget.seconds)) => {
            Err(AbortReason::BudgetExhausted(format!("the budget of {} s is exhausted", budget.seconds)))
        }
    };
    let check_open_turn = |participant: &Participant| match clients.acp_clients.get_mut(&participant.config.label) {
        Some(agent) => {
            agent.check_edits(&state, &participant.tools).map_err(|error| error.with_context(&participant.config.label))
        }
        None => Ok(()),
    };
    let result = participants.iter().try_for_each(check_open_turn).map_err(AbortReason::Error).and(result);
    let (ending, hint) = match result {
        Ok(ending) => (ending, None),
        Err(AbortReason::BudgetExhausted(message)) => (EndReason::BudgetExhausted(message), None),
        Err(AbortReason::Error(error)) => (EndReason::Error(error.to_string()), error.hint()),
    };
    join_all(clients.acp_clients.into_values().map(AcpClient::close)).await;
    let _ = state.run_hooks(HookEvent::SessionEnd, ending.as_str(), json!({"reason": ending.as_str()})).await;
    state.hooks.wait_for_async_hooks().await;
    let RunState { tool_executor, reporter, .. } = state;
    tool_executor.close().await;
    let run_end = build_run_end(&session, &participants, &ending, hint, &reporter);
    reporter.emit_event(Event::RunEnd(run_end.clone()));
    Ok(run_end)
}

/// The clients of the participants' backends. Each is created on first use and reused in later turns.
#[derive(Default)]
struct BackendClients {
    chat_client: Option<ChatClient>,
    /// The running ACP agents, by participant label.
    acp_clients: BTreeMap<String, AcpClient>,
}

impl BackendClients {
    async fn run_turn(
        &mut self,
        context: TurnContext<'_>,
        validate_turn: &dyn Fn() -> Result<()>,
    ) -> Result<Turn, AbortReason> {
        let TurnContext {
            state,
            session,
            participant: Participant { config: agent, model, backend, .. },
            turn_number,
            ..
        } = context;
        context.check_request_allowed()?;
        state.usage_totals.update(|(run_usage, _)| (run_usage, Usage::default()));
        let label = agent.label.clone();
        state.reporter.emit_event(Event::TurnStart {
            turn: turn_number,
            agent: label.clone(),
            model: model.clone(),
            color: agent.color,
        });
        let turn_result = match backend {
            Backend::Model(endpoint) => {
                let chat_client =
                    self.chat_client.take().map_or_else(|| ChatClient::new(state.tool_executor.network), Ok)?;
                super::model_turn::run_turn(context, self.chat_client.insert(chat_client), endpoint).await
            }
            Backend::Acp(program) => {
                match self.acp_clients.entry(label.clone()) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(AcpClient::start(state, program)?),
                }
                .run_turn(context)
                .await
            }
        };
        let add_participant_label = |abort_reason| {
            if let AbortReason::Error(error) = abort_reason {
                AbortReason::Error(error.with_context(&label))
            } else {
                abort_reason
            }
        };
        let turn = Turn { changed_files: state.changed_files.take(), ..turn_result.map_err(add_participant_label)? };
        if let Some(error_message) = session.get_turn_error(&turn) {
            return Err(EngineError::InvalidTurn { reason: error_message.to_owned() }.with_context(&label).into());
        }
        validate_turn()?;
        state.reporter.emit_event(Event::TurnEnd {
            turn: turn_number,
            agent: label,
            content: turn.clone(),
            usage: state.usage_totals.get().1,
        });
        state.reporter.check_write_error()?;
        Ok(turn)
    }
}

fn build_run_end(
    session: &Session,
    participants: &[Participant],
    ending: &EndReason,
    hint: Option<String>,
    reporter: &Reporter<'_>,
) -> RunEnd {
    let get_usage = |participant: &Participant| ParticipantUsage {
        agent: participant.config.label.clone(),
        model: participant.model.clone(),
        usage: participant.usage.get(),
    };
    RunEnd {
        reason: ending.as_str().to_owned(),
        outcome: if let EndReason::Consensus(outcome) | EndReason::Completed(Some(outcome)) = ending {
            Some(*outcome)
        } else {
            None
        },
        turn_count: session.turns().len(),
        message: if let EndReason::BudgetExhausted(message) | EndReason::Error(message) = ending {
            Some(message.clone())
        } else {
            None
        },
        hint,
        summary: DialogueSummary::from_session(session),
        result: session
            .turns()
            .last()
            .filter(|_| matches!(ending, EndReason::Completed(_)))
            .map(|turn| turn.text.clone()),
        usage: participants.iter().map(get_usage).collect(),
        id: reporter.transcript.id.clone(),
        transcript_path: waggle_sys::to_slash_string(&reporter.transcript.path),
        exit: ending.get_exit_code(),
    }
}
