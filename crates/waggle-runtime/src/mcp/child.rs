//! Manages a child process that exchanges JSON-RPC messages over its stdin and stdout.

use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Deserialize;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use waggle_sys as sys;
use waggle_sys::ProcessGroup;
use waggle_sys::parallel::lock_mutex;
use waggle_types::error::{LogError, Result};

use super::error::McpError;

const MAX_MESSAGE_BYTES: u64 = 16 << 20;
const MAX_STDERR_TAIL_BYTES: usize = 16 << 10;
const MAX_STDERR_TAIL_LINES: usize = 10;
/// The time to wait for the process to exit, both before and after the termination request.
const EXIT_GRACE_PERIOD: Duration = Duration::from_millis(500);

pub struct JsonRpcProcess {
    process: tokio::process::Child,
    group: ProcessGroup,
    skipped_line_count: Arc<AtomicUsize>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    stderr_task: JoinHandle<()>,
}

pub(super) type Pipes = (DuplexStream, ChildStdin);

impl JsonRpcProcess {
    pub fn spawn(mut command: std::process::Command) -> Result<(Self, Pipes)> {
        sys::isolate_command(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
        let program = command.get_program().display().to_string();
        let create_spawn_error = |error| McpError::Spawn { source: error, program: program.clone() };
        let mut process = Command::from(command).spawn().map_err(create_spawn_error)?;
        let group = ProcessGroup::from_leader(process.id());
        let pipes = process.stdin.take().zip(process.stdout.take()).zip(process.stderr.take());
        let ((stdin, stdout), stderr_pipe) = pipes.ok_or_else(|| McpError::ClosedPipes { program: program.clone() })?;
        let skipped_line_count = Arc::default();
        let stderr = Arc::default();
        let (message_writer, message_reader) = tokio::io::duplex(64 << 10);
        tokio::spawn(forward_messages(stdout, message_writer, Arc::clone(&skipped_line_count)));
        let stderr_task = tokio::spawn(collect_stderr_tail(stderr_pipe, Arc::clone(&stderr)));
        Ok((Self { process, group, skipped_line_count, stderr_tail: stderr, stderr_task }, (message_reader, stdin)))
    }

    /// Returns the number of stdout lines that were not JSON-RPC messages.
    pub fn skipped_line_count(&self) -> usize {
        self.skipped_line_count.load(Ordering::Relaxed)
    }

    /// Waits for the process to exit, then requests termination of its group. The caller must close stdin first.
    /// Returns the exit status if the process exited before the request.
    pub async fn stop(&mut self) -> Option<std::process::ExitStatus> {
        let status = timeout(EXIT_GRACE_PERIOD, self.process.wait())
            .await
            .ok()
            .and_then(|result| result.ok_or_log("cannot wait for the child process"));
        self.group.request_termination();
        let _ = timeout(EXIT_GRACE_PERIOD, self.process.wait()).await;
        status
    }

    /// Returns the last non-blank lines of the process's stderr. A line whose start was discarded is omitted.
    pub async fn read_stderr_tail(&mut self) -> Vec<String> {
        let _ = timeout(EXIT_GRACE_PERIOD / 5, &mut self.stderr_task).await;
        let text = String::from_utf8_lossy(&lock_mutex(&self.stderr_tail)).into_owned();
        let lines =
            text.lines().skip(usize::from(text.len() >= MAX_STDERR_TAIL_BYTES)).filter(|line| !line.trim().is_empty());
        let lines: Vec<_> = lines.map(str::to_owned).collect();
        lines[lines.len().saturating_sub(MAX_STDERR_TAIL_LINES)..].to_vec()
    }
}

/// Copies JSON-RPC lines from `stdout` to `message_writer`, and counts other non-blank lines in `skipped_line_count`.
async fn forward_messages(stdout: ChildStdout, mut message_writer: DuplexStream, skipped_line_count: Arc<AtomicUsize>) {
    #[derive(Deserialize)]
    struct Message {
        #[serde(rename = "jsonrpc")]
        _version: String,
    }

    let mut stdout = BufReader::new(stdout);
    let mut line = Vec::new();
    while (&mut stdout).take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line).await.is_ok_and(|length| length > 0) {
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if text.starts_with(b"{") && serde_json::from_slice::<Message>(text).is_ok() {
            let _ = message_writer.write_all(&[text, b"\n"].concat()).await;
        } else if !text.is_empty() {
            skipped_line_count.fetch_add(1, Ordering::Relaxed);
        }
        line.clear();
    }
}

async fn collect_stderr_tail(mut stderr: ChildStderr, tail: Arc<Mutex<Vec<u8>>>) {
    let mut chunk = [0; 4096];
    while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
        let mut tail = lock_mutex(&tail);
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(MAX_STDERR_TAIL_BYTES);
        tail.drain(..excess);
    }
}
