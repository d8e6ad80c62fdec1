//! Reads the text of a task from the command line, a file and stdin, in that order.

use std::io::{IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use waggle_core::Context;
use waggle_sys as sys;
use waggle_types::error::{Error, Result};
use waggle_types::package::limits;
use waggle_types::text;

use super::error::RunError;

const MAX_TASK_BYTES: u64 = 32 << 20;
/// The time to wait for data on stdin, because a parent process may leave it open and never write to it.
const STDIN_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Task {
    /// The command-line arguments, joined with spaces. Only this text can be a slash command.
    pub(super) argument_text: String,
    attachments: Vec<String>,
    stdin_timed_out: bool,
}

pub(super) fn create_missing_task_error() -> Error {
    RunError::MissingTask.into()
}

fn read_text(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(MAX_TASK_BYTES + 1).read_to_end(&mut bytes)?;
    limits::check_size("the task", bytes.len() as u64, MAX_TASK_BYTES)?;
    Ok(text::decode(&bytes).trim_end().to_owned())
}

impl Task {
    /// Reads the task. If one of `arguments` or `file_path` is `-`, stdin is read without a timeout.
    pub fn from_arguments(
        context: &Context<'_>,
        arguments: &[String],
        file_path: Option<&Path>,
        allow_empty: bool,
    ) -> Result<Self> {
        let is_stdin_explicit =
            arguments.iter().any(|argument| argument == "-") || file_path.is_some_and(|file_path| file_path == "-");
        let arguments = Vec::from_iter(arguments.iter().map(String::as_str).filter(|argument| *argument != "-"))
            .join(" ")
            .trim()
            .to_owned();
        let mut task = Self { argument_text: arguments, ..Self::default() };
        if let Some(file_path) = file_path.filter(|file_path| *file_path != "-") {
            task.attachments.push(read_text(fs_err::File::open(context.cwd.join(file_path))?)?);
        }
        let is_piped = !std::io::stdin().is_terminal();
        let needs_stdin = task.argument_text.is_empty() && task.attachments.is_empty() && !allow_empty;
        if is_stdin_explicit || (is_piped && (needs_stdin || sys::poll_stdin(STDIN_TIMEOUT))) {
            task.attachments.push(read_text(std::io::stdin())?);
        } else if is_piped {
            context.frontend.note("no data received on stdin, so the run starts without it; pass `-` to wait for it");
            task.stdin_timed_out = true;
        }
        let has_empty_input = task.attachments.iter().any(String::is_empty);
        task.attachments.retain(|text| !text.is_empty());
        // Empty input is reported, because a review of it would pass.
        if has_empty_input && task.attachments.is_empty() && !task.argument_text.is_empty() {
            if is_stdin_explicit || file_path.is_some() {
                return Err(RunError::EmptyInput {
                    file_path: file_path.filter(|file_path| *file_path != "-").map(Path::to_owned),
                    includes_stdin: is_stdin_explicit,
                }
                .into());
            } else if sys::is_stdin_pipe() {
                context
                    .frontend
                    .warn("stdin is empty, so the task consists only of the arguments; pass `-` to make this an error");
            }
        }
        Ok(task)
    }

    pub(super) fn has_attachment(&self) -> bool {
        !self.attachments.is_empty()
    }

    /// Returns `arguments` followed by the attachments. `arguments` is the command-line text, or its expansion by a
    /// slash command.
    pub(super) fn build_text(&self, arguments: &str) -> String {
        let parts = [arguments].into_iter().chain(self.attachments.iter().map(String::as_str));
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n\n")
    }

    /// Fails if data arrived on stdin after `STDIN_TIMEOUT`, because the verdict would not cover that input.
    pub(super) fn reject_late_stdin(&self) -> Result<()> {
        if self.stdin_timed_out
            && sys::poll_stdin(Duration::ZERO)
            && std::io::stdin().read(&mut [0]).is_ok_and(|length| length > 0)
        {
            return Err(RunError::LateStdin.into());
        }
        Ok(())
    }
}
