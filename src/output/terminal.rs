use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use anstyle::Style;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use waggle_core::config::ScopeKind;
use waggle_core::frontend::{Frontend, PickerItem, ProgressTask, Ranker, SilentFrontend};
use waggle_types::error::{Error, Exit, LogError, Result};

use super::actions::{self, Annotation, escape_workflow_commands};
use super::line::escape_control_characters;
use super::{Line, Render, TextBuffer, prompt, style};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

pub(crate) struct Terminal {
    json: bool,
    verbosity: Verbosity,
    progress_bars: OnceLock<MultiProgress>,
    /// The scope of the running command, once it is known.
    scope_kind: OnceLock<ScopeKind>,
}

impl Terminal {
    pub(crate) fn new(json: bool, verbosity: Verbosity) -> Self {
        Self { json, verbosity, progress_bars: OnceLock::new(), scope_kind: OnceLock::new() }
    }

    /// Makes the commands in later hints, warnings and notes apply to a scope of `kind`.
    pub(crate) fn set_scope_kind(&self, kind: ScopeKind) {
        self.scope_kind.get_or_init(|| kind);
    }

    fn qualify_commands(&self, message: &str) -> String {
        self.scope_kind.get().unwrap_or(&ScopeKind::Project).qualify_commands(message)
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Returns `true` if the output is text, and stdin, stdout and stderr are all terminals.
    pub(crate) fn is_fully_interactive(&self) -> bool {
        !self.json && self.is_interactive() && io::stdout().is_terminal()
    }

    pub(crate) fn is_quiet(&self) -> bool {
        self.verbosity == Verbosity::Quiet
    }

    pub(crate) fn create_buffer(&self) -> TextBuffer {
        let width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
        TextBuffer { text: String::new(), width, verbose: self.verbosity == Verbosity::Verbose }
    }

    pub(crate) fn print_buffer(&self, TextBuffer { text, .. }: TextBuffer) -> Result<()> {
        // Styles are stripped from the whole text at once, because `anstream` would make a system call for each span.
        match anstream::AutoStream::choice(&io::stdout()) {
            anstream::ColorChoice::Never => self.write_bytes(
                escape_workflow_commands(&anstream::adapter::strip_str(&text).to_string(), false).as_bytes(),
            ),
            _ => write_and_flush(anstream::stdout().lock(), escape_workflow_commands(&text, false).as_bytes()),
        }
    }

    /// Writes `annotations` if running in GitHub Actions. They go to stderr if stdout is machine-readable; the runner
    /// reads both streams.
    pub(crate) fn write_annotations(
        &self,
        annotations: impl Iterator<Item = Annotation>,
        is_stdout_text: bool,
    ) -> Result<()> {
        let lines: String =
            annotations.take_while(|_| *actions::IS_IN_ACTIONS).map(|annotation| format!("{annotation}\n")).collect();
        if is_stdout_text && !self.json {
            self.write_bytes(lines.as_bytes())
        } else {
            io::stderr().write_all(lines.as_bytes()).or(Ok(()))
        }
    }

    pub(crate) fn print_report(&self, report: &impl Render) -> Result<Exit> {
        if self.json {
            self.write_json(report)?;
        } else if self.verbosity > Verbosity::Quiet || !report.is_suppressed_by_quiet() {
            let mut output = self.create_buffer();
            report.render(&mut output);
            self.print_buffer(output)?;
        }
        Ok(report.get_exit_status())
    }

    /// Writes `bytes` to stdout without escaping. They must not contain untrusted text.
    pub(crate) fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        write_and_flush(io::stdout().lock(), bytes)
    }

    pub(crate) fn write_json(&self, value: &impl serde::Serialize) -> Result<()> {
        let json = serde_json::to_string_pretty(value).map_err(io::Error::from)? + "\n";
        self.write_bytes(escape_workflow_commands(&json, true).as_bytes())
    }

    /// Writes `value` to stdout as one line of a JSON Lines stream.
    pub(crate) fn write_json_line(&self, value: &impl serde::Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(io::Error::from)? + "\n";
        self.write_bytes(escape_workflow_commands(&json, true).as_bytes())
    }

    pub(crate) fn report_failure(&self, error: &Error) -> Exit {
        self.report_failure_with_fields(serde_json::json!({}), error)
    }

    /// Prints `error` and returns its exit status. With `--json`, also prints `object` with an added `error` field.
    pub(crate) fn report_failure_with_fields(&self, mut object: serde_json::Value, error: &Error) -> Exit {
        if self.json {
            let hint = error.hint().as_deref().map(|hint| self.qualify_commands(hint));
            object["error"] = serde_json::json!({"code": error.code(), "message": error.to_string(), "hint": hint});
            self.write_json_line(&object).ok_or_log("cannot write the JSON error to stdout");
        }
        self.report_error(error);
        error.code().to_exit_status()
    }

    fn print_labeled(&self, style: Style, label: &str, message: &str) {
        let message = self.qualify_commands(message);
        self.print_to_stderr(
            &Line::new(style.bold(), format_args!("{label}:")).append_plain(format_args!(" {message}")),
        );
    }

    fn print_to_stderr(&self, line: &Line) {
        self.suspend(&mut || {
            drop(writeln!(anstream::stderr().lock(), "{}", escape_workflow_commands(&line.to_string(), false)))
        });
    }
}

/// Writes `bytes` to `stdout` and flushes it. A broken pipe, as when piping to `head`, is not an error.
fn write_and_flush(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

impl Frontend for Terminal {
    fn is_verbose(&self) -> bool {
        self.verbosity == Verbosity::Verbose
    }

    fn report_error(&self, error: &Error) {
        self.print_labeled(style::ERROR, "error", &error.message());
        for detail in &error.details() {
            self.print_to_stderr(&Line::plain(format_args!("  {detail}")));
        }
        for cause in std::iter::successors(std::error::Error::source(error), |cause| cause.source()) {
            tracing::debug!("caused by: {cause}");
        }
        if let Some(hint) = &error.hint() {
            self.print_labeled(style::ACCENT, "hint", hint);
        }
    }

    fn warn(&self, message: &str) {
        self.print_labeled(style::WARNING, "warning", message);
    }

    fn note(&self, message: &str) {
        if self.verbosity > Verbosity::Quiet {
            self.print_labeled(style::PLAIN, "note", message);
        }
    }

    fn is_interactive(&self) -> bool {
        io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    fn confirm(&self, question: &str, details: &[String]) -> Result<bool> {
        for detail in details {
            self.print_to_stderr(&Line::plain(format_args!("  {detail}")));
        }
        prompt::confirm(question)
    }

    fn prompt_text(&self, question: &str) -> Result<String> {
        prompt::prompt_text(question)
    }

    fn prompt_selection(
        &self,
        question: &str,
        choices: &[PickerItem],
        ranker: Option<&Ranker<'_>>,
    ) -> Result<Vec<usize>> {
        prompt::prompt_selection(question, choices, ranker)
    }

    fn start_task(&self, label: &str) -> Box<dyn ProgressTask> {
        if self.verbosity == Verbosity::Quiet || !io::stderr().is_terminal() {
            return Box::new(SilentFrontend);
        }
        let bar = self
            .progress_bars
            .get_or_init(MultiProgress::new)
            .add(ProgressBar::new_spinner().with_message(escape_control_characters(label)));
        bar.enable_steady_tick(Duration::from_millis(100));
        Box::new(ProgressBarTask(bar))
    }

    fn suspend(&self, callback: &mut dyn FnMut()) {
        match self.progress_bars.get() {
            Some(progress_bars) => progress_bars.suspend(callback),
            None => callback(),
        }
    }
}

struct ProgressBarTask(ProgressBar);

impl ProgressTask for ProgressBarTask {
    fn set_progress(&self, done: u64, total: Option<u64>) {
        if let Some(total) = total.filter(|_| self.0.length().is_none()) {
            self.0.set_length(total);
            if let Ok(style) = ProgressStyle::with_template("{spinner} {bar:20} {percent:>3}% {wide_msg}") {
                self.0.set_style(style);
            }
        }
        if total.is_none()
            && self.0.position() == 0
            && let Ok(style) = ProgressStyle::with_template("{spinner} {msg} ({human_pos})")
        {
            self.0.set_style(style);
        }
        self.0.set_position(done);
    }
}

impl Drop for ProgressBarTask {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
