//! Runs a hook, a plugin tool or a shell command as a child process, and captures its output.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;
use waggle_sys as sys;
use waggle_sys::ProcessGroup;
use waggle_types::error::Result;
use waggle_types::package::plugin::{CommandSpec, PluginPaths};

use super::error::EngineError;

/// The number of bytes kept from the start of each output stream. The same number is kept from its end.
const MAX_CAPTURE_BYTES: usize = 512 << 10;
/// How long to keep reading the output pipes after the process has exited or timed out.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(200);

/// Who supplied a command. This determines which variables are expanded in it.
#[derive(Debug, Clone)]
pub enum CommandOrigin {
    User,
    Model,
    Plugin(PluginPaths),
}

pub(super) struct Subprocess<'a> {
    pub command_spec: &'a CommandSpec,
    pub origin: &'a CommandOrigin,
    pub working_directory: &'a Path,
    pub environment: Vec<(OsString, OsString)>,
    pub input: &'a [u8],
    pub timeout: Duration,
}

pub(super) struct ProcessOutput {
    /// The exit status, or `None` if the process timed out and was killed.
    pub status: Option<ExitStatus>,
    pub stdout: String,
    pub stderr: String,
}

impl Subprocess<'_> {
    fn build_command(&self) -> tokio::process::Command {
        let expand_variables = |text: &str| match self.origin {
            CommandOrigin::Plugin(plugin_paths) => plugin_paths.expand_variables(text),
            CommandOrigin::User => text.replace("${CLAUDE_PROJECT_DIR}", &sys::to_slash_string(self.working_directory)),
            CommandOrigin::Model => text.to_owned(),
        };
        // A shell command reads the path variables from its environment, so that a path cannot inject shell syntax.
        let mut command = match &self.command_spec.args {
            None => sys::create_shell_command(self.working_directory, &self.command_spec.command),
            Some(args) => {
                let mut command = std::process::Command::new(sys::resolve_program(
                    self.working_directory,
                    &expand_variables(&self.command_spec.command),
                ));
                command.args(args.iter().map(|arg| expand_variables(arg)));
                command
            }
        };
        command.env_clear().envs(self.environment.iter().cloned()).env("CLAUDE_PROJECT_DIR", self.working_directory);
        if let CommandOrigin::Plugin(plugin_paths) = self.origin {
            command.envs(plugin_paths.list_variables());
        }
        command.current_dir(self.working_directory).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        sys::isolate_command(&mut command);
        command.into()
    }

    /// Runs the command. Its process group is killed when it exits or times out, or when this future is dropped.
    pub(super) async fn run(self) -> Result<ProcessOutput> {
        let create_spawn_error = |error| EngineError::Spawn { command: self.command_spec.to_string(), source: error };
        let mut child = self.build_command().spawn().map_err(create_spawn_error)?;
        let process_group = ProcessGroup::from_leader(child.id());
        let stdin = child.stdin.take();
        let stdout = child.stdout.take();
        let stderr = child.stderr.take();
        let mut stdout_buffer = OutputBuffer::default();
        let mut stderr_buffer = OutputBuffer::default();
        let write_stdin = async {
            if let Some(mut stdin) = stdin {
                let _ = stdin.write_all(self.input).await;
            }
        };
        let status = {
            let mut pipe_io = std::pin::pin!(futures_util::future::maybe_done(async {
                tokio::join!(write_stdin, stdout_buffer.read_stream(stdout), stderr_buffer.read_stream(stderr));
            }));
            let wait_for_exit = timeout(self.timeout, async {
                tokio::select! {
                    status = child.wait() => status,
                    () = &mut pipe_io => child.wait().await,
                }
            });
            let status = wait_for_exit.await.ok().transpose()?;
            drop(process_group);
            let _ = timeout(DRAIN_TIMEOUT, pipe_io).await;
            status
        };
        Ok(ProcessOutput { status, stdout: stdout_buffer.into_text(), stderr: stderr_buffer.into_text() })
    }
}

/// A bounded buffer that keeps the start and the end of an output stream.
#[derive(Default)]
struct OutputBuffer {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    dropped_bytes: usize,
}

impl OutputBuffer {
    async fn read_stream(&mut self, stream: Option<impl AsyncRead + Unpin>) {
        let Some(mut stream) = stream else { return };
        let mut chunk = vec![0; 64 << 10];
        while let Ok(length @ 1..) = stream.read(&mut chunk).await {
            let (head, tail) = chunk[..length].split_at(length.min(MAX_CAPTURE_BYTES - self.head.len()));
            self.head.extend(head);
            self.tail.extend(tail);
            self.dropped_bytes += self.tail.drain(..self.tail.len().saturating_sub(MAX_CAPTURE_BYTES)).len();
        }
    }

    fn into_text(mut self) -> String {
        if self.dropped_bytes > 0 {
            self.head.extend(format!("\n[… {} bytes cut …]\n", self.dropped_bytes).bytes());
        }
        self.head.extend(self.tail);
        String::from_utf8_lossy_owned(self.head)
    }
}
