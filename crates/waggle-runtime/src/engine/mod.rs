//! Runs a session: sends prompts to models and ACP agents, executes tools and hooks, and writes the transcript.

mod acp;
mod changes;
mod chat;
mod driver;
mod endpoint;
mod error;
mod event;
mod hook_condition;
mod hooks;
mod markdown;
mod model_turn;
mod process;
mod provider_error;
mod reporter;
mod state;
mod tools;
mod transcript;

use std::pin::Pin;
use std::time::Duration;

pub use driver::RunSetup;
pub use endpoint::{ApiKeys, Backend};
pub use event::{Event, ParticipantUsage, RunEnd, RunStart};
use futures_util::future::join_all;
pub use hooks::Hooks;
pub use markdown::render_markdown;
pub use process::CommandOrigin;
pub use reporter::Reporter;
pub use state::{Participant, TurnPrompt};
pub use tools::{PathGuard, SkillFiles, SkillSet, Tool, ToolError, ToolExecutor};
pub use transcript::{ParsedTranscript, Transcript};
use waggle_core::http::Network;
use waggle_sys as sys;
use waggle_types::error::Result;

pub use self::error::EngineError;
pub use self::provider_error::ProviderError;
use crate::mcp::{Connection, ServerTarget};

/// The async runtime of a run. Once it has started, Ctrl-C terminates child processes before waggle exits.
pub struct Engine {
    runtime: Option<tokio::runtime::Runtime>,
    interrupt_signal: InterruptSignal,
}

type InterruptSignal = Pin<Box<dyn Future<Output = ()>>>;

impl Engine {
    pub fn start() -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let interrupt_signal = Box::pin(runtime.block_on(async { sys::listen_for_stop_signal() })?);
        sys::hide_environment();
        Ok(Self { runtime: Some(runtime), interrupt_signal })
    }

    fn block_on<T>(&mut self, operation: impl AsyncFnOnce(&mut InterruptSignal) -> Result<T>) -> Result<T> {
        let runtime = self.runtime.as_ref().ok_or(EngineError::RuntimeShutDown)?;
        runtime.block_on(operation(&mut self.interrupt_signal))
    }

    /// Connects to the MCP servers in `targets` concurrently, and returns one result per target, in order.
    pub fn connect_servers(
        &mut self,
        network: Network<'_>,
        targets: &[&ServerTarget],
        timeout: Duration,
    ) -> Result<Vec<Result<Connection>>> {
        self.block_on(async |interrupt_signal| {
            tokio::select! {
                connections = join_all(targets.iter().map(|target| Connection::open(network, target, timeout))) => Ok(connections),
                () = interrupt_signal => Err(EngineError::Interrupted.into()),
            }
        })
    }

    /// Runs the session in `setup` until it ends. No child process is left running, even after an error.
    pub fn run_session(mut self, setup: RunSetup<'_>) -> Result<RunEnd> {
        self.block_on(async |interrupt_signal| driver::run_session(setup, interrupt_signal).await)
    }
}

impl Drop for Engine {
    /// Shuts down the runtime without waiting for blocking tasks, because a DNS lookup or a file search may hang.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
