use std::path::PathBuf;

use clap::Args;
use waggle_runtime::runs;
use waggle_runtime::runs::listing::{ListedCommand, ListedPlan, ListedRun, RunListing};
use waggle_runtime::runs::{DryRunReport, RunOptions, Task, history, listing};
use waggle_session::{CommandTarget, Grant, MAX_TURNS, Message, ModelId};
use waggle_types::error::{Exit, Result};
use waggle_types::text;

use super::event_printer::EventPrinter;
use super::{Invocation, format_variant};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct RunArgs {
    /// The task, or a slash command and its arguments; piped standard input is appended
    #[arg(value_name = "TASK")]
    words: Vec<String>,
    /// Append the contents of this file to the task
    #[arg(short, long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The preset that defines the two participants [default: code-review]
    #[arg(short, long, value_name = "ID", group = "plan")]
    preset: Option<String>,
    /// Run the steps of this workflow instead of a preset
    #[arg(short, long, value_name = "ID", group = "plan")]
    workflow: Option<String>,
    /// Read the two participants from this JSON or TOML file
    #[arg(long, value_name = "FILE", group = "plan")]
    config: Option<PathBuf>,
    /// Grant this ability to every participant, or to the one with the label or number AGENT
    #[arg(long = "grant", value_name = "ABILITY[:AGENT]", value_delimiter = ',')]
    grants: Vec<Grant>,
    #[command(flatten)]
    session_flags: SessionFlags,
    /// Stop after this many tool calls [default: 200]
    #[arg(long, value_name = "N")]
    max_tool_calls: Option<u64>,
    /// Trust the hooks, tools, servers and abilities that others added to the project
    #[arg(long)]
    trust: bool,
    /// Resume a run, by default the latest in this workspace; TASK is then a message to its participants
    #[arg(long, value_name = "ID", num_args = 0..=1, default_missing_value = history::LAST_RUN_ALIAS, group = "plan")]
    resume: Option<String>,
    /// Print an earlier run, by default the latest in this workspace
    #[arg(long, value_name = "ID", num_args = 0..=1, default_missing_value = history::LAST_RUN_ALIAS, group = "plan", conflicts_with = "words")]
    show: Option<String>,
    /// List the presets, workflows, commands and latest runs
    #[arg(short, long, group = "plan", conflicts_with = "words")]
    list: bool,
    /// Print the prompts and tools without calling a model or a tool
    #[arg(long)]
    dry_run: bool,
}

// The flags that `run` and `audit review` share. This is not a doc comment, because clap would use it as their help.
#[derive(Args)]
pub(super) struct SessionFlags {
    /// The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]
    #[arg(short, long, value_name = "PROVIDER/MODEL")]
    model: Option<ModelId>,
    /// Stop after this many turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_TURNS as i64))]
    max_turns: Option<u8>,
    /// Stop after this many tokens, not counting cached ones [default: 2000000]
    #[arg(long, value_name = "N")]
    max_tokens: Option<u64>,
    /// Stop after this duration, such as 90s or 10m [default: 30m]
    #[arg(long, value_name = "TIME", value_parser = parse_seconds)]
    max_time: Option<u64>,
    /// Also write the transcript as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

/// Parses `input`, a number of seconds or a duration with a unit, into a positive number of seconds.
fn parse_seconds(input: &str) -> Result<u64, &'static str> {
    let parse_with_unit = || input.parse::<jiff::SignedDuration>().ok()?.as_secs().try_into().ok();
    input
        .parse()
        .ok()
        .or_else(parse_with_unit)
        .filter(|seconds| *seconds > 0)
        .ok_or("expected a positive duration such as 90s, 10m or 1h")
}

impl SessionFlags {
    pub(super) fn into_run_options(self) -> RunOptions {
        let Self { model, max_turns, max_tokens, max_time: max_seconds, markdown } = self;
        RunOptions {
            model,
            max_turns: max_turns.map(usize::from),
            max_tokens,
            max_seconds,
            markdown_path: markdown,
            ..RunOptions::default()
        }
    }
}

impl RunArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let Self {
            mut words,
            file,
            preset,
            workflow,
            config,
            grants,
            session_flags,
            max_tool_calls,
            trust,
            mut resume,
            ..
        } = self;
        let context = &invocation.context;
        let printer = EventPrinter::new(invocation.terminal);
        if self.list {
            return invocation.print_report(listing::list_plans_and_runs(context));
        } else if let Some(id) = self.show {
            let transcript = history::load_run(context, &id, session_flags.markdown.as_deref())?;
            for event in &transcript.events {
                printer.print_event(event);
            }
            return Ok(Exit::Success);
        }
        // A run ID never contains a space, so such a value of `--resume` is a message for the latest run.
        if let Some(message) = resume.take_if(|id| id.contains(' ')) {
            words.insert(0, message);
            resume = Some(history::LAST_RUN_ALIAS.to_owned());
        }
        let task = Task::from_arguments(context, &words, file.as_deref(), resume.is_some() || self.dry_run)?;
        let target = preset.map(CommandTarget::Preset).or(workflow.map(CommandTarget::Workflow));
        let options = RunOptions {
            target,
            config_path: config,
            grants,
            max_tool_calls,
            trust,
            resume_id: resume,
            ..session_flags.into_run_options()
        };
        if !self.dry_run {
            Ok(runs::start_run(context, &task, &options, &|event| printer.print_event(event))?.exit)
        } else if invocation.terminal.is_json() {
            invocation.terminal.write_json_line(&runs::plan_run(context, &task, &options)?).map(|()| Exit::Success)
        } else {
            invocation.print_report(runs::plan_run(context, &task, &options))
        }
    }
}

impl Render for DryRunReport {
    fn render(&self, output: &mut TextBuffer) {
        let budget = self.budget;
        let turns = text::format_count(self.turn_limit, "turn");
        let tokens = text::format_thousands(budget.tokens as usize);
        output.write_styled_line(Line::new(style::BOLD, &self.name).append_plain(format_args!(
            ": at most {turns}, {tokens} tokens, {} tool calls and {} s",
            budget.tool_calls, budget.seconds
        )));
        output.write_fields(
            self.hooks
                .iter()
                .map(|hook| ("hook", hook.clone()))
                .chain([("truncated", text::join_with_commas(&self.truncated_parts))]),
        );
        for participant in &self.participants {
            output.write_blank_line();
            output.write_styled_line(Line::new(style::ACCENT.bold(), &participant.label));
            output.write_fields([
                ("model", participant.model.as_ref().map_or("not set".to_owned(), ToString::to_string)),
                ("tools", text::join_with_commas(&participant.tools)),
            ]);
            output.write_text(&format!("\n{}", participant.system_prompt));
        }
        for message in &self.messages {
            let (Message::User(text) | Message::Assistant(text)) = message;
            output.write_blank_line();
            output.write_styled_line(Line::new(
                style::ACCENT.bold(),
                if let Message::User(_) = message { "User message" } else { "Assistant message" },
            ));
            output.write_text(&format!("{text}\n"));
        }
    }
}

const PLAN_HEADERS: [&str; 4] = ["Name", "Source", "Participants", "Description"];

fn format_plan_row(plan: &ListedPlan, separator: &str) -> Vec<Line> {
    vec![
        Line::new(style::BOLD, &plan.id),
        Line::new(style::DIM, format_variant(plan.source)),
        Line::plain(text::summarize(&plan.participant_labels.join(separator), 60)),
        Line::plain(text::summarize(&plan.description, 300)),
    ]
}

fn format_command_row(command: &ListedCommand) -> Vec<Line> {
    let target_id = command.target.as_ref().map_or("", |(CommandTarget::Preset(id) | CommandTarget::Workflow(id))| id);
    vec![
        Line::new(style::BOLD, format_args!("/{}", command.id)),
        Line::new(style::DIM, format_variant(command.source)),
        Line::plain(target_id),
        Line::plain(text::summarize(&command.description, 300)),
    ]
}

fn format_run_row(run: &ListedRun) -> Vec<Line> {
    let result = Line::plain(run.result.as_deref().unwrap_or("Not finished"));
    vec![Line::new(style::BOLD, &run.id), Line::new(style::DIM, &run.name), result, Line::plain(&run.task)]
}

impl Render for RunListing {
    fn render(&self, output: &mut TextBuffer) {
        output.write_section(
            "Presets (--preset)",
            &PLAN_HEADERS,
            self.presets.iter().map(|plan| format_plan_row(plan, ", ")),
        );
        output.write_section(
            "Workflows (--workflow)",
            &PLAN_HEADERS,
            self.workflows.iter().map(|plan| format_plan_row(plan, " → ")),
        );
        output.write_section(
            "Commands",
            &["Name", "Source", "Runs", "Description"],
            self.commands.iter().map(format_command_row),
        );
        output.write_section(
            "Latest runs (--show, --resume)",
            &["ID", "Name", "Result", "Task"],
            self.runs.iter().map(format_run_row),
        );
    }
}
