//! Starts an agent, creates its session and runs its turns.

use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::schema::{
    CancelNotification, ClientNotification, ClientRequest, Implementation, InitializeRequest, InitializeResponse,
    NewSessionRequest, NewSessionResponse, PromptRequest, SessionId, SetSessionModeRequest, StopReason,
};
use serde::Deserialize;
use serde_json::Value;
use waggle_core::config::AcpAgentConfig;
use waggle_session::{Message, Turn, Usage, Verdict, truncation};
use waggle_sys as sys;
use waggle_types::error::{LogError, Result};

use super::connection::{AgentConnection, IncomingMessage};
use super::error::AcpError;
use super::recovery::RecoveryPoint;
use super::updates::TurnUpdates;
use super::{edits, permissions};
use crate::engine::Tool;
use crate::engine::state::{AbortReason, RunState, TurnContext, TurnPrompt};

/// The session mode in which Claude Code and Gemini CLI request permission for each tool call.
const DEFAULT_MODE: &str = "default";

pub(in crate::engine) struct AcpClient {
    connection: AgentConnection,
    session_id: Option<SessionId>,
    recovery_point: RecoveryPoint,
    /// Whether a turn has started and its edits have not been checked yet.
    is_turn_open: bool,
    updates: TurnUpdates,
}

impl AcpClient {
    pub(in crate::engine) fn start(state: &RunState<'_>, program: &AcpAgentConfig) -> Result<Self> {
        let root = &state.tool_executor.guard.root;
        let forwarded_variables = program.env.iter().filter_map(|name| Some((name, sys::get_env_var(name)?)));
        let mut command = std::process::Command::new(sys::resolve_program(root, &program.command));
        command
            .args(&program.args)
            .current_dir(root)
            .env_clear()
            .envs(state.api_keys.build_sanitized_environment())
            .envs(forwarded_variables);
        Ok(Self {
            connection: AgentConnection::start(command, state.tool_executor.network.settings.get_model_timeout())?,
            session_id: None,
            recovery_point: RecoveryPoint::default(),
            is_turn_open: false,
            updates: TurnUpdates::default(),
        })
    }

    async fn create_session(&mut self, context: TurnContext<'_>) -> Result<SessionId, AcpError> {
        let client_info = Implementation::new("waggle", env!("CARGO_PKG_VERSION"));
        let request = InitializeRequest::new(ProtocolVersion::V1).client_info(client_info);
        let result = self.connection.call_method(ClientRequest::InitializeRequest(request)).await?;
        if !InitializeResponse::deserialize(&result).is_ok_and(|it| it.protocol_version == ProtocolVersion::V1) {
            return Err(AcpError::UnsupportedVersion { version: result["protocolVersion"].clone() });
        }
        let request = NewSessionRequest::new(sys::to_slash_string(&context.state.tool_executor.guard.root));
        let result = self.connection.call_method(ClientRequest::NewSessionRequest(request)).await?;
        // `sessionId` is the only field that can fail to parse.
        let session = NewSessionResponse::deserialize(result).map_err(|_| AcpError::MissingSessionId)?;
        // In a mode such as `auto`, the agent approves its own tool calls, which would bypass grants and hooks.
        if let Some(modes) = session.modes
            && &*modes.current_mode_id.0 != DEFAULT_MODE
            && modes.available_modes.iter().any(|mode| &*mode.id.0 == DEFAULT_MODE)
        {
            let request = SetSessionModeRequest::new(session.session_id.clone(), DEFAULT_MODE);
            self.connection.call_method(ClientRequest::SetSessionModeRequest(request)).await?;
        }
        Ok(session.session_id)
    }

    pub(in crate::engine) async fn run_turn(&mut self, context: TurnContext<'_>) -> Result<Turn, AbortReason> {
        let TurnPrompt { system, prompt, .. } = context.build_prompt();
        let mut parts: Vec<_> = [system]
            .into_iter()
            .chain(prompt.messages.into_iter().map(|message| match message {
                Message::User(text) => text,
                Message::Assistant(text) => format!("You wrote:\n\n{text}"),
            }))
            .collect();
        let session_id = match self.session_id.clone() {
            // The agent's session already contains the earlier messages, so only the latest one is sent.
            Some(session_id) => {
                parts.drain(..parts.len() - 1);
                session_id
            }
            None => self.create_session(context).await?,
        };
        self.session_id = Some(session_id.clone());
        let prompt = parts.join("\n\n");
        let prompt_bytes = prompt.len();
        self.recovery_point.update(&context.state.tool_executor.guard)?;
        self.is_turn_open = true;
        self.updates = TurnUpdates::default();
        let request = PromptRequest::new(session_id, vec![prompt.into()]);
        let (result, _) = context.track_file_changes(self.send_prompt(context, request)).await;
        self.check_edits(context.state, &context.participant.tools)?;
        let text = std::mem::take(&mut self.updates).text;
        let result = result?;
        // Agents report `usage` in the result, but the library's `PromptResponse` has no such field.
        let count_tokens =
            |key, bytes: usize| result["usage"][key].as_u64().unwrap_or((bytes / truncation::BYTES_PER_TOKEN) as u64);
        let input_tokens = count_tokens("inputTokens", prompt_bytes);
        let output_tokens = count_tokens("outputTokens", text.len());
        context.record_usage(Usage { input_tokens, output_tokens, ..Usage::default() });
        let stop_reason = &result["stopReason"];
        match StopReason::deserialize(stop_reason) {
            Ok(StopReason::EndTurn) => Ok(Turn::from_text(text)),
            Ok(StopReason::MaxTokens | StopReason::MaxTurnRequests) => {
                Ok(Turn { verdict: Verdict::Open, truncated: true, ..Turn::from_text(text) })
            }
            _ => Err(AcpError::UnexpectedStopReason { stop_reason: stop_reason.as_str().map(str::to_owned) }.into()),
        }
    }

    /// Sends `request` and returns its result. Until then, handles the agent's updates and permission requests.
    async fn send_prompt(&mut self, context: TurnContext<'_>, request: PromptRequest) -> Result<Value, AbortReason> {
        self.connection.send_request(ClientRequest::PromptRequest(request));
        loop {
            match self.connection.receive_message().await? {
                IncomingMessage::Response(result) => return Ok(result),
                IncomingMessage::SessionUpdate(params) => self.updates.apply_notification(context, &params)?,
                IncomingMessage::PermissionRequest(params, responder) => {
                    let response =
                        permissions::decide_permission(context, &mut self.updates.tool_calls, &params).await?;
                    responder.cast().respond(response).ok_or_log("cannot respond to a permission request");
                }
            }
        }
    }

    /// Fails if the open turn changed a file that `tools` do not permit, after backing up the previous content.
    /// This also runs for a turn that was aborted by an exhausted budget or by the user.
    pub(in crate::engine) fn check_edits(&mut self, state: &RunState<'_>, tools: &[Tool]) -> Result<()> {
        if !std::mem::take(&mut self.is_turn_open) {
            return Ok(());
        }
        edits::check_edits(state, tools, &self.recovery_point, &self.updates.tool_calls)
    }

    pub(in crate::engine) async fn close(self) {
        if let Some(id) = self.session_id {
            self.connection.send_notification(ClientNotification::CancelNotification(CancelNotification::new(id)));
        }
        self.connection.close().await;
    }
}
