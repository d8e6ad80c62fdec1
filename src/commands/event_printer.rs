//! Prints a run's events as they occur.

use std::cell::Cell;

use waggle_core::frontend::Frontend;
use waggle_runtime::engine::{Event, ParticipantUsage, RunEnd};
use waggle_session::{Outcome, SessionPlan, Verdict};
use waggle_types::error::{Annotate, Code, LogError};
use waggle_types::text;

use crate::error::CodeExt;
use crate::output::{Line, Terminal, TextBuffer, style};

pub(super) struct EventPrinter<'a> {
    terminal: &'a Terminal,
    /// Whether the text printed so far lacks a final newline.
    is_mid_line: Cell<bool>,
    /// Whether the current turn's text was printed incrementally.
    has_streamed: Cell<bool>,
    /// Whether the run is a dialogue, whose turns end with a verdict, and not a workflow.
    has_verdicts: Cell<bool>,
    turn_limit: Cell<usize>,
}

impl<'a> EventPrinter<'a> {
    pub(super) fn new(terminal: &'a Terminal) -> Self {
        Self {
            terminal,
            is_mid_line: false.into(),
            has_streamed: false.into(),
            has_verdicts: true.into(),
            turn_limit: 0.into(),
        }
    }

    /// Prints `event` to stdout, and its diagnostics to stderr. A write error does not stop the run, because its exit
    /// code and transcript are still needed.
    pub(super) fn print_event(&self, event: &Event) {
        let write_result = match event {
            _ if self.terminal.is_json() => self.terminal.write_json_line(event),
            Event::RunEnd(_) => self.print_as_text(event),
            _ if self.terminal.is_quiet() => Ok(()),
            _ => self.print_as_text(event),
        };
        write_result.ok_or_log("cannot write the run event to stdout");
        self.print_diagnostics(event);
    }

    /// Prints the note, warning or error for `event` to stderr, if it has one.
    pub(super) fn print_diagnostics(&self, event: &Event) {
        let terminal = self.terminal;
        match event {
            Event::Retry { cause, seconds } => terminal.note(&format!("{cause}; trying again in {seconds:.1} s")),
            Event::Truncation { subject: description } => {
                terminal.warn(&format!("truncated to fit the context window: {description}"))
            }
            Event::FileConflict { path, previous_agent, current_agent, .. } => {
                terminal.warn(&format!("both {previous_agent} and {current_agent} have changed {path}"));
            }
            Event::Hook { hook, command, denied: false, message: Some(message), .. } => {
                terminal.warn(&format!("the {hook} hook `{}`: {message}", text::summarize(command, 60)));
            }
            Event::RunEnd(RunEnd { reason, message: Some(message), hint, .. }) if reason == "terminal-error" => {
                let mut lines = message.lines();
                let mut error = Code::Io.error(lines.next().unwrap_or_default()).with_details(lines.map(str::trim));
                if let Some(hint) = hint {
                    error = error.with_hint(hint);
                }
                terminal.report_error(&error);
            }
            _ => {}
        }
    }

    fn print_as_text(&self, event: &Event) -> waggle_types::Result<()> {
        let mut output = self.terminal.create_buffer();
        if let Event::Text { text, .. } = event {
            // In GitHub Actions, text is not streamed, because escaping workflow commands requires complete lines.
            if *crate::output::IS_IN_ACTIONS {
                return Ok(());
            }
            self.has_streamed.set(true);
            self.write_streamed_text(&mut output, text);
            return self.terminal.print_buffer(output);
        } else if let Event::TurnEnd { content: turn_content, .. } = event
            && !self.has_streamed.get()
        {
            self.write_streamed_text(&mut output, &turn_content.text);
        }
        if self.is_mid_line.take() {
            output.write_blank_line();
        }
        let create_dim_row = |text: String| vec![Line::new(style::DIM, text)];
        match event {
            Event::RunStart(run_start) => {
                self.turn_limit.set(run_start.turn_limit);
                self.has_verdicts.set(matches!(run_start.plan, SessionPlan::Dialogue(_)));
            }
            Event::TurnStart { turn, agent: participant, model, color } => {
                self.has_streamed.set(false);
                let progress = format!(
                    "  {} {turn} of {}, {model}",
                    if self.has_verdicts.get() { "turn" } else { "step" },
                    self.turn_limit.get()
                );
                output.write_styled_line(
                    Line::new(style::for_participant(*color), format_args!("● {participant}"))
                        .append_styled(style::DIM, progress),
                );
            }
            Event::ToolCall { tool, arguments, .. } => output
                .write_table(2, [create_dim_row(format!("→ {tool} {}", text::summarize(&arguments.to_string(), 200)))]),
            Event::ToolResult { is_error, text, .. } if *is_error || output.verbose => {
                output.write_table(4, [create_dim_row(text::summarize(text, 200))])
            }
            Event::FileChange { path, .. } => output.write_table(2, [create_dim_row(format!("changed {path}"))]),
            Event::TurnEnd { content: turn_content, .. } => {
                let lacks_explicit_open_verdict = waggle_session::find_labeled_values(&turn_content.text, "verdict")
                    .last()
                    .is_none_or(|it| !it.eq_ignore_ascii_case("open"));
                if self.has_verdicts.get() && turn_content.verdict == Verdict::Open && lacks_explicit_open_verdict {
                    output.write_styled_line(Line::new(
                        style::DIM,
                        "(no verdict on the last line, so this counts as OPEN)",
                    ));
                }
                output.write_blank_line();
            }
            Event::RunEnd(end) => self.render_run_end(end, &mut output),
            _ => {}
        }
        self.terminal.print_buffer(output)
    }

    fn write_streamed_text(&self, output: &mut TextBuffer, text: &str) {
        self.is_mid_line.update(|was_mid_line| if text.is_empty() { was_mid_line } else { !text.ends_with('\n') });
        output.write_text(text);
    }

    fn render_run_end(&self, end: &RunEnd, output: &mut TextBuffer) {
        // With `--quiet`, a workflow's result is the only output.
        if let Some(result) = end.result.as_ref().filter(|_| self.terminal.is_quiet()) {
            return output.write_text(&format!("{}\n", result.trim_end()));
        }
        let headline_style = match end.outcome {
            Some(Outcome::Fail) => style::ERROR,
            _ if end.exit == waggle_types::Exit::Success => style::SUCCESS,
            _ => style::WARNING,
        };
        let budget_suffix = end
            .message
            .as_ref()
            .filter(|_| end.reason == "budget")
            .map_or_default(|description| format!(" ({description})"));
        output.write_styled_line(Line::new(headline_style.bold(), end.format_headline()).append_plain(budget_suffix));
        for (heading, points) in
            end.summary.get_sections().into_iter().filter(|_| end.turn_count > 0 && end.result.is_none())
        {
            output.write_styled_line(
                Line::new(style::BOLD, format_args!("{heading}:"))
                    .append_styled(style::DIM, if points.is_empty() { " none" } else { "" }),
            );
            for point in points.iter() {
                output.write_line(format_args!("  - {point}"));
            }
        }
        let format_usage_row = |ParticipantUsage { agent: participant, usage, .. }: &ParticipantUsage| {
            let [input_tokens, cached_tokens, output_tokens] =
                [usage.input_tokens, usage.cached_tokens, usage.output_tokens]
                    .map(|it| text::format_thousands(it as usize));
            let tool_calls = text::format_count(usage.tool_calls as usize, "tool call");
            vec![
                Line::new(style::DIM, participant),
                Line::new(
                    style::DIM,
                    format_args!(
                        "{input_tokens} tokens in ({cached_tokens} cached), {output_tokens} out, {tool_calls}"
                    ),
                ),
            ]
        };
        output.write_table(0, end.usage.iter().map(format_usage_row));
        let flag = if end.outcome.is_some() || end.result.is_some() { "--show" } else { "--resume" };
        output.write_styled_line(Line::new(style::DIM, format_args!("waggle run {flag} {}", end.id)));
    }
}
