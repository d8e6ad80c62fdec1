use clap::Args;
use waggle_core::sources::PackageSelection;
use waggle_gate::Assessment;
use waggle_runtime::engine::Event;
use waggle_types::error::{Exit, Result};

use super::event_printer::EventPrinter;
use super::run::SessionFlags;
use super::{Invocation, scan};
use crate::ops::review;
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct ReviewArgs {
    /// An installed package, a catalog name, a path, a repository or an archive
    spec: String,
    /// Select this skill from the source, by name or path
    #[arg(short, long, value_name = "NAME")]
    skill: Option<String>,
    /// Look up the name in this catalog source
    #[arg(long, value_name = "SOURCE")]
    from: Option<String>,
    #[command(flatten)]
    session_flags: SessionFlags,
}

impl ReviewArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let selection = PackageSelection { names: Vec::from_iter(self.skill), ..PackageSelection::default() };
        let package_options = waggle_core::requirements::RequirementOptions {
            specs: vec![self.spec],
            selection,
            from: self.from,
            ..waggle_core::requirements::RequirementOptions::default()
        };
        let printer = EventPrinter::new(invocation.terminal);
        let print_event = |event: &Event| {
            if invocation.terminal.is_json() { printer.print_diagnostics(event) } else { printer.print_event(event) }
        };
        invocation.print_report(review::review_package(
            &invocation.context,
            &package_options,
            &self.session_flags.into_run_options(),
            &print_event,
        ))
    }
}

impl Render for review::ReviewReport {
    fn render(&self, output: &mut TextBuffer) {
        let severity = self.gate_severity;
        let findings = self.findings.clone();
        let permissions = self.permissions.clone();
        let severity_note = if self.is_raised {
            format!("  raised from {severity} by the review")
        } else {
            "  the gate's severity is unchanged".to_owned()
        };
        output.write_blank_line();
        output.write_styled_line(
            Line::new(style::for_severity(self.severity), format_args!("{:<9}", self.severity))
                .append_styled(style::BOLD, &self.name)
                .append_plain(severity_note),
        );
        scan::render_assessment(&Assessment { severity, permissions, findings }, &Default::default(), output);
    }

    fn get_exit_status(&self) -> Exit {
        self.exit_code()
    }
}
