use clap::Args;
use waggle_types::error::{Exit, Result};
use waggle_types::text;

use super::Invocation;
use super::flags::SyncFlags;
use crate::ops::import::{self, ImportReport};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct ImportArgs {
    #[command(flatten)]
    sync_flags: SyncFlags,
}

impl ImportArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation.print_report(import::import_packages(&invocation.context, &self.sync_flags.into_sync_options()?))
    }
}

impl Render for ImportReport {
    fn render(&self, output: &mut TextBuffer) {
        match &self.sync_report {
            Some(sync_report) => sync_report.render(output),
            None if self.skipped.is_empty() => output.write_line("Nothing new to import."),
            None => output.write_line("Nothing was imported."),
        }
        if !self.variables.is_empty() {
            let explanation = ": plaintext secrets were replaced with references to these variables. \
                          Each rewritten config file has a backup.";
            output.write_styled_line(
                Line::new(
                    style::WARNING,
                    format_args!("Set {} in your environment", text::join_with_commas(&self.variables)),
                )
                .append_plain(explanation),
            );
        }
        if !self.skipped.is_empty() {
            output.write_styled_line(Line::new(style::WARNING.bold(), "Skipped:"));
        }
        for skipped in &self.skipped {
            output.write_styled_line(
                Line::new(style::BOLD, format_args!("  {}", skipped.name))
                    .append_plain(format_args!(": {}", skipped.reason)),
            );
            if let Some(hint) = &skipped.hint {
                output.write_styled_line(Line::new(style::DIM, format_args!("    {hint}")));
            }
        }
    }

    fn get_exit_status(&self) -> Exit {
        self.exit_code()
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        self.skipped.is_empty() && self.sync_report.as_ref().is_none_or(Render::is_suppressed_by_quiet)
    }
}
