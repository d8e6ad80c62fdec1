//! Runs the git commands that contact a remote, with a timeout and with hints for failures.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, mpsc};

use waggle_sys as sys;
use waggle_sys::parallel::lock_mutex;
use waggle_types::error::{Error, Result};
use waggle_types::project::SafeUrl;

use super::error::{FetchFailure, GitError};
use crate::frontend::ProgressTask;
use crate::http::{AttemptError, Network};

pub(super) const REMOTE_NAME: &str = "waggle";
const MAX_STDERR_BYTES: usize = 16 * 1024;

const AUTHENTICATION_ERRORS: [&str; 7] = [
    "could not read Username",
    "could not read Password",
    "Authentication failed",
    "Permission denied",
    "Host key verification failed",
    "passphrase",
    "error: 401",
];
const TRANSIENT_ERRORS: [&str; 8] =
    ["error: 429", "error: 408", "error: 50", "HTTP 429", "HTTP 50", "early EOF", "Connection reset", "Empty reply"];
/// The messages of a reachable server that lacks the requested ref or does not support a partial fetch.
const REJECTED_REQUEST_ERRORS: [&str; 6] = [
    "couldn't find remote ref",
    "not our ref",
    "unadvertised object",
    "does not support shallow",
    "did not send all necessary objects",
    "no such remote ref",
];

/// Serializes credential prompts, which share the terminal.
static TERMINAL_LOCK: Mutex<()> = Mutex::new(());

pub(super) struct Transport<'a> {
    pub network: Network<'a>,
    pub remote: &'a SafeUrl,
    pub git_dir: &'a Path,
}

struct GitOutput {
    succeeded: bool,
    stdout: Vec<u8>,
    stderr: String,
}

impl Transport<'_> {
    /// Runs git with `args` and returns its stdout. The error code is `NotFound` if the server rejected the request.
    pub(super) fn run_git(&self, args: &[&str], stdin: &str) -> Result<Vec<u8>> {
        self.network.require_online(self.remote)?;
        tracing::debug!("git {} ({})", args.join(" "), self.remote);
        self.network.retry(|| {
            let mut output = self.run_once(args, stdin, false)?;
            let may_prompt = contains_any(&output.stderr, &AUTHENTICATION_ERRORS)
                || output.stderr.contains("Could not read from remote");
            if !output.succeeded && may_prompt && self.network.frontend.is_interactive() {
                let _lock = lock_mutex(&TERMINAL_LOCK);
                let mut interactive_result = None;
                self.network.frontend.suspend(&mut || interactive_result = Some(self.run_once(args, stdin, true)));
                output = interactive_result.transpose()?.unwrap_or(output);
            }
            if output.succeeded { Ok(output.stdout) } else { Err(self.classify_error(&output.stderr)) }
        })
    }

    pub(super) fn build_command(&self, args: &[&str], may_prompt: bool) -> Command {
        let mut git = super::build_git_command(self.git_dir);
        // The remote is configured per command, so that the URL is never written to disk and reading an object never
        // triggers a lazy fetch.
        let settings = [
            format!("remote.{REMOTE_NAME}.url={}", self.remote.expose_credentials()),
            format!("remote.{REMOTE_NAME}.promisor=true"),
            format!("remote.{REMOTE_NAME}.partialclonefilter=blob:none"),
        ];
        let fixed_settings = [
            "protocol.ext.allow=never",
            "fetch.unpackLimit=1",
            "maintenance.auto=false",
            "gc.auto=0",
            "core.fsync=none",
        ];
        git.args(settings.iter().map(String::as_str).chain(fixed_settings).flat_map(|setting| ["-c", setting]))
            .args(args);
        if !may_prompt {
            git.env("GIT_TERMINAL_PROMPT", "0").env("GCM_INTERACTIVE", "never").env("SSH_ASKPASS_REQUIRE", "never");
            sys::isolate_command(&mut git);
        }
        git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        git
    }

    fn run_once(&self, args: &[&str], stdin: &str, may_prompt: bool) -> Result<GitOutput> {
        let task = (!may_prompt).then(|| self.network.frontend.start_task(&format!("Fetching {}", self.remote)));
        let mut child = self.build_command(args, may_prompt).spawn().map_err(super::create_spawn_error)?;
        let process_group = sys::ProcessGroup::from_leader((!may_prompt).then(|| child.id()));
        let (sender, chunks) = mpsc::channel();
        forward_output(child.stdout.take(), false, sender.clone());
        forward_output(child.stderr.take(), true, sender);
        if let Some(mut pipe) = child.stdin.take() {
            let input = stdin.to_owned();
            std::thread::spawn(move || pipe.write_all(input.as_bytes()));
        }
        let read_timeout = if may_prompt { std::time::Duration::MAX } else { self.network.settings.timeout() };
        let mut stdout = Vec::new();
        let mut stderr = Vec::new();
        let mut current_timeout = read_timeout;
        loop {
            match chunks.recv_timeout(current_timeout) {
                Ok((true, chunk)) => {
                    if let Some(task) = &task {
                        report_progress(&**task, &chunk);
                    }
                    stderr.extend(chunk);
                    stderr.drain(..stderr.len().saturating_sub(MAX_STDERR_BYTES));
                }
                // An SSH control master may keep stderr open long after git has closed stdout and exited.
                Ok((false, chunk)) if chunk.is_empty() => current_timeout = std::time::Duration::from_millis(200),
                Ok((false, chunk)) => stdout.extend(chunk),
                Err(mpsc::RecvTimeoutError::Timeout) if current_timeout == read_timeout => {
                    drop(process_group);
                    let _ = child.kill().and_then(|()| child.wait());
                    return Err(self.network.create_timeout_error(self.remote));
                }
                Err(_) => break,
            }
        }
        let status = child.wait()?;
        // An SSH control master or a credential cache is meant to outlive git.
        process_group.release();
        Ok(GitOutput { succeeded: status.success(), stdout, stderr: String::from_utf8_lossy_owned(stderr) })
    }

    fn classify_error(&self, stderr: &str) -> AttemptError {
        let is_progress = |line: &&str| line.is_empty() || line.contains("objects:") || line.contains("deltas:");
        let redacted_stderr = self.remote.redact(stderr);
        let lines = redacted_stderr.split(['\r', '\n']).map(str::trim).filter(|line| !is_progress(line));
        let stderr_lines = lines.take(5).map(str::to_owned).collect();
        let failure = parse_failure(stderr);
        let error = GitError::Fetch { remote: self.remote.clone(), failure, stderr_lines }.into();
        if failure == FetchFailure::Transient {
            AttemptError::Transient(error, None)
        } else {
            AttemptError::Fatal(error)
        }
    }
}

/// Parses git's stderr. git exits with status 128 for every failure, so it reports the cause nowhere else.
fn parse_failure(stderr: &str) -> FetchFailure {
    if contains_any(stderr, &AUTHENTICATION_ERRORS) {
        FetchFailure::Authentication
    } else if contains_any(stderr, &REJECTED_REQUEST_ERRORS) {
        if stderr.contains("shallow") { FetchFailure::ShallowUnsupported } else { FetchFailure::UnknownRef }
    } else if contains_any(stderr, &TRANSIENT_ERRORS) {
        FetchFailure::Transient
    } else if stderr.contains("error: 403") {
        FetchFailure::Forbidden
    } else {
        FetchFailure::Other
    }
}

pub(super) fn is_shallow_fetch_unsupported(error: &Error) -> bool {
    matches!(error.downcast_ref(), Some(GitError::Fetch { failure: FetchFailure::ShallowUnsupported, .. }))
}

fn contains_any(stderr: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| stderr.contains(phrase))
}

/// Spawns a thread that sends each chunk read from `pipe` to `sender`, followed by an empty chunk at EOF.
fn forward_output(pipe: Option<impl Read + Send + 'static>, is_stderr: bool, sender: mpsc::Sender<(bool, Vec<u8>)>) {
    let Some(mut pipe) = pipe else { return };
    std::thread::spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if sender.send((is_stderr, buffer[..length].to_vec())).is_err() || length == 0 {
                break;
            }
        }
    });
}

fn report_progress(task: &dyn ProgressTask, chunk: &[u8]) {
    let text = String::from_utf8_lossy(chunk);
    let percent =
        text.rsplit_once("Receiving objects:").and_then(|(_, rest)| rest.split('%').next()?.trim().parse().ok());
    if let Some(percent) = percent {
        task.set_progress(percent, Some(100));
    }
}
