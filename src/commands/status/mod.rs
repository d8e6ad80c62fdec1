mod tables;

use std::cmp::Reverse;
use std::path::PathBuf;

use clap::Args;
use waggle_core::frontend::Frontend;
use waggle_core::inventory::PackageState;
use waggle_types::error::{Exit, Result};
use waggle_types::text;

use self::tables::{StatusTable, build_tables};
use super::Invocation;
use crate::ops::status::{self, ContextCost, SkillStatus, StatusReport};
use crate::output::{HtmlPage, Line, Render, TextBuffer, style};

const MAX_TEXT_ROWS: usize = 20;
const MAX_CHARTED_SKILLS: usize = 15;

#[derive(Args)]
pub(super) struct StatusArgs {
    /// Write the report to a self-contained HTML file instead of printing it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Include the user scope's packages, hooks and sources in a project's HTML report
    #[arg(long, requires = "html")]
    include_user: bool,
}

impl StatusArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let is_shareable = self.html.is_some() && !self.include_user;
        let status = if is_shareable {
            status::get_shareable_status(&invocation.context)
        } else {
            status::get_status(&invocation.context)
        }?;
        let Some(file) = self.html else { return invocation.terminal.print_report(&status) };
        waggle_sys::write_atomic_public(
            &invocation.context.resolve_output_path(&file)?,
            build_html_report(&status).to_string().as_bytes(),
        )?;
        invocation.terminal.note(&format!("wrote {}", file.display()));
        if invocation.terminal.is_json() { invocation.terminal.print_report(&status) } else { Ok(Exit::Success) }
    }
}

fn format_verification_summary(status: &StatusReport) -> Line {
    match &status.hashes {
        None => Line::new(style::DIM, "no locked packages"),
        Some(report) if report.ok => {
            Line::new(style::SUCCESS, format_args!("{} verified", text::format_count(report.file_count, "file")))
        }
        Some(_) => Line::new(style::ERROR, "does not match the lockfile"),
    }
}

fn format_context_cost(cost: &ContextCost) -> String {
    format!(
        "about {} tokens for {}",
        text::format_thousands(cost.tokens),
        text::format_count(cost.skill_count, "skill")
    )
}

impl Render for StatusReport {
    fn render(&self, output: &mut TextBuffer) {
        output.write_styled_line(
            Line::new(style::BOLD, &self.scope.root).append_plain("  ").append_line(format_verification_summary(self)),
        );
        render_diagnoses(self, output);
        let (package_tables, other_tables): (Vec<_>, Vec<_>) =
            build_tables(self).into_iter().partition(|it| it.lists_packages);
        for table in package_tables {
            render_table(table, output);
        }
        let no_agent_row = (self.context.is_empty() && !self.skills.is_empty())
            .then(|| vec![Line::new(style::DIM, "no agent is configured; run `waggle install --agent ID` to add one")]);
        let cost_rows =
            self.context.iter().map(|it| vec![Line::new(style::BOLD, it.title), Line::plain(format_context_cost(it))]);
        output.write_section("Context cost per prompt", &[], cost_rows.chain(no_agent_row));
        for table in other_tables {
            render_table(table, output);
        }
    }
}

fn render_table(StatusTable { heading, columns, mut rows, max_text_rows, .. }: StatusTable, output: &mut TextBuffer) {
    let row_limit = if output.verbose { usize::MAX } else { max_text_rows.min(MAX_TEXT_ROWS) };
    let omitted_count = rows.split_off(row_limit.min(rows.len())).len();
    output.write_section(heading, columns, rows);
    output.write_omitted_count(if row_limit > 0 { omitted_count } else { 0 });
}

fn render_diagnoses(status: &StatusReport, output: &mut TextBuffer) {
    output.write_blank_line();
    match status.diagnoses.len() {
        0 if status.hashes.is_none() => {
            output.write_line("Run `waggle suggest` to get started, or `waggle import` to import existing packages.")
        }
        0 => output.write_styled_line(Line::new(style::SUCCESS.bold(), "No problems found")),
        count => output.write_styled_line(Line::new(
            style::ERROR.bold(),
            format_args!("{} found", text::format_count(count, "problem")),
        )),
    }
    let row_limit = if output.verbose { usize::MAX } else { MAX_TEXT_ROWS };
    for diagnosis in status.diagnoses.iter().take(row_limit) {
        output.write_styled_line(
            Line::new(style::BOLD, format_args!("  {}", diagnosis.subject))
                .append_plain(format_args!(": {}", diagnosis.problem)),
        );
        output.write_styled_line(Line::new(style::ACCENT, format_args!("    {}", diagnosis.fix)));
    }
    output.write_omitted_count(status.diagnoses.len().saturating_sub(row_limit));
}

fn build_html_report(status: &StatusReport) -> HtmlPage {
    let format_number = |count: usize| Line::plain(text::format_thousands(count));
    let problem_count =
        Line::new(if status.diagnoses.is_empty() { style::SUCCESS } else { style::ERROR }, status.diagnoses.len());
    let counts = [
        ("Skills", status.skills.len()),
        ("Plugins", status.plugins.len()),
        ("Servers", status.servers.len()),
        ("Tools", status.tools.total),
    ];
    let summary_fields = counts
        .into_iter()
        .map(|(label, count)| (label, format_number(count)))
        .chain([("Hashes", format_verification_summary(status)), ("Problems", problem_count)]);
    let mut output =
        HtmlPage::new(&format!("waggle: {}", status.scope.root.rsplit('/').next().unwrap_or_default()), summary_fields);
    let diagnosis_rows = status.diagnoses.iter().map(|it| {
        vec![Line::new(style::BOLD, &it.subject), Line::plain(&it.problem), Line::new(style::ACCENT, &it.fix)]
    });
    output.add_table("Problems", &["Subject", "Problem", "Command"], &Vec::from_iter(diagnosis_rows));
    let agent_bars = status
        .context
        .iter()
        .map(|it| (Line::new(style::BOLD, it.title), it.tokens, Line::plain(format_context_cost(it))));
    output.add_bar_chart(
        "Context cost",
        &["Agent", "Names and descriptions in every prompt", ""],
        &Vec::from_iter(agent_bars),
    );
    let mut skills: Vec<&SkillStatus> = status.skills.iter().collect();
    skills.retain(|skill| skill.listed.state != PackageState::Disabled);
    skills.sort_by_key(|skill| Reverse(skill.tokens));
    let skill_bars = skills
        .iter()
        .take(MAX_CHARTED_SKILLS)
        .map(|it| (Line::new(style::BOLD, &it.listed.name), it.tokens, format_number(it.tokens)));
    output.add_bar_chart("Skills by context cost", &["Skill", "", "Tokens"], &Vec::from_iter(skill_bars));
    for table in &build_tables(status) {
        output.add_table(table.heading, table.columns, &table.rows);
    }
    output
}
