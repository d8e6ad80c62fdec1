use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use waggle_core::audit_log::{AuditAction, AuditEvent};
use waggle_core::verify::{Problem, VerifyReport};
use waggle_core::{scan, verify};
use waggle_types::error::{Annotate, Code, Exit, Result};
use waggle_types::text;

use super::review::ReviewArgs;
use super::scan::ScanArgs;
use super::{Invocation, format_variant};
use crate::error::CodeExt;
use crate::ops::log::{self, LogFilter, LogReport};
use crate::ops::sbom;
use crate::output::{Annotation, Line, Render, TextBuffer, style};

const DEFAULT_EVENT_LIMIT: usize = 200;
const OVERRIDE_ACTION: &str = "override";

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum AuditCommand {
    /// Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not
    Verify {
        /// Also fail on runtime files that git does not track, such as __pycache__, node_modules or .env
        #[arg(long)]
        strict: bool,
    },
    /// Run the gate without installing; exit 3 if it would block
    Scan(ScanArgs),
    /// Review a package with two model participants, which can raise its severity but not lower it
    Review(ReviewArgs),
    /// List the gate's rules, or explain one
    Rules {
        /// The rule ID, as shown in findings
        id: Option<String>,
    },
    /// Print the lockfile as a CycloneDX bill of materials
    Sbom,
    /// Show the audit log, newest first; exit 4 if its hash chain is broken
    Log(LogArgs),
}

#[derive(Args)]
pub(super) struct LogArgs {
    /// Show only the events for this package
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
    /// Show only the events with this action; `override` matches any action that a waiver allowed
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(AuditAction::ALL.map(AuditAction::as_str).into_iter().chain([OVERRIDE_ACTION])))]
    action: Option<String>,
    /// Show the events since this date (UTC), timestamp or duration before now, such as 7d
    #[arg(long, value_name = "WHEN")]
    since: Option<String>,
    /// Show the events up to and including this date or timestamp
    #[arg(long, value_name = "WHEN")]
    until: Option<String>,
    /// The maximum number of events to show [default: 200, or all with --json]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl AuditCommand {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        match self {
            Self::Verify { strict } => {
                let report = verify::verify_scope(&invocation.context, strict)?;
                let create_annotation = |problem: &Problem| Annotation {
                    level: "error",
                    file: problem.get_file_path(&invocation.context.scope),
                    line: problem.line.unwrap_or(1),
                    title: "waggle audit verify".to_owned(),
                    message: format!("{}: {}", problem.path, problem.kind.get_description()),
                };
                invocation.terminal.write_annotations(report.problems.iter().map(create_annotation), true)?;
                invocation.terminal.print_report(&report)
            }
            Self::Sbom => {
                invocation.terminal.write_json(&sbom::create_sbom(&invocation.context)?).map(|()| Exit::Success)
            }
            Self::Scan(args) => args.run(invocation),
            Self::Review(args) => args.run(invocation),
            Self::Rules { id } => invocation.print_report(scan::list_rules(id.as_deref())),
            Self::Log(args) => args.run(invocation),
        }
    }
}

impl LogArgs {
    fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let Self { package, action, since, until, limit } = self;
        let is_action = |name: &str| action.as_ref().is_some_and(|input| input.eq_ignore_ascii_case(name));
        let action = AuditAction::ALL.into_iter().find(|action| is_action(action.as_str()));
        let limit = limit.or((!invocation.terminal.is_json()).then_some(DEFAULT_EVENT_LIMIT));
        let log = log::read_audit_log(
            &invocation.context,
            &LogFilter { package, action, only_overrides: is_action(OVERRIDE_ACTION), since, until, limit },
        )?;
        invocation.terminal.print_report(&log)?;
        let Some(chain_break) = log.broken else { return Ok(Exit::Success) };
        let error = Code::BrokenAuditLog.error(format!(
            "the audit log's hash chain is broken at {}:{}: {}",
            log.path, chain_break.line, chain_break.cause
        ));
        invocation.context.frontend.report_error(&error.with_hint(
            "keep the file as evidence; to start a new audit log, move it and audit.head to another directory",
        ));
        Ok(Code::BrokenAuditLog.to_exit_status())
    }
}

impl Render for VerifyReport {
    fn render(&self, output: &mut TextBuffer) {
        if self.ok {
            let other_counts = [(self.plugin_count, "plugin"), (self.server_count, "server")]
                .into_iter()
                .filter(|(count, _)| *count > 0);
            let package_counts = [(self.skill_count, "skill")]
                .into_iter()
                .chain(other_counts)
                .map(|(count, noun)| text::format_count(count, noun));
            let counts = format!(
                " {}",
                text::join_with_and(package_counts.chain([text::format_count(self.file_count, "file")]))
            );
            return output.write_styled_line(Line::new(style::SUCCESS.bold(), "Verified").append_plain(counts));
        }
        for problem @ Problem { path, kind, .. } in &self.problems {
            let owner = problem
                .get_package_id()
                .filter(|package_id| !path.split('/').any(|component| component == package_id.name.as_str()));
            let owner = owner.map_or_default(|package_id| format!(" ({package_id})"));
            output.write_styled_line(
                Line::new(style::BOLD, path)
                    .append_plain(owner)
                    .append_plain(": ")
                    .append_styled(style::ERROR, kind.get_description()),
            );
        }
        let hint = self.hint.as_deref().unwrap_or_default();
        output.write_line(format_args!("{}; {hint}.", text::format_count(self.problems.len(), "problem")));
    }

    fn get_exit_status(&self) -> Exit {
        if self.ok { Exit::Success } else { Exit::IntegrityFailure }
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        self.ok
    }
}

impl Render for LogReport {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |event: &AuditEvent| {
            let reason = event.reason.as_ref().map_or_default(|reason| format!("  ({reason})"));
            vec![
                Line::new(style::DIM, event.time),
                Line::plain(event.action.as_str()),
                Line::new(style::BOLD, &event.package),
                Line::new(style::for_severity(event.severity), event.severity),
                Line::plain(format_variant(event.approval)),
                Line::plain(&event.source)
                    .append_plain(reason)
                    .append_styled(style::DIM, format_args!("  in {}", event.scope)),
            ]
        };
        output.write_table_with_headers(
            0,
            &["Time", "Action", "Package", "Gate", "Approval", "Source"],
            self.events.iter().map(format_row),
        );
        match self.total - self.events.len() {
            0 if self.total == 0 => output.write_line("No events."),
            0 => {}
            omitted_count => output.write_line(format_args!(
                "{} older not shown; pass `--limit {}` to show all events.",
                text::format_thousands(omitted_count),
                self.total
            )),
        }
    }
}
