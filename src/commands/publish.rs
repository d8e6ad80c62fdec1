use std::path::PathBuf;

use clap::Args;
use waggle_types::error::{Exit, Result};
use waggle_types::text;

use super::Invocation;
use super::flags::DryRunFlags;
use crate::ops::publish::{self, ChangedRelease, IndexReport};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct BuildArgs {
    /// The directory that contains the skills and packs, at any depth
    #[arg(value_name = "DIR")]
    input_directory: PathBuf,
    /// The output directory for the index; the versions already in it are kept
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// Publish despite HIGH findings; the gate still checks the package on install
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    dry_run_flags: DryRunFlags,
}

#[derive(Args)]
pub(super) struct YankArgs {
    /// The package and its exact version
    #[arg(value_name = "NAME@VERSION")]
    release: String,
    /// The directory that contains the index
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// Undo the yank, so that the version can be selected again
    #[arg(long)]
    undo: bool,
    #[command(flatten)]
    dry_run_flags: DryRunFlags,
}

impl BuildArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation.print_report(publish::build_index(
            &invocation.context,
            &self.input_directory,
            &self.out,
            self.force,
            self.dry_run_flags.dry_run,
        ))
    }
}

impl YankArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation.print_report(publish::set_yanked(
            &invocation.context,
            &self.release,
            &self.out,
            !self.undo,
            self.dry_run_flags.dry_run,
        ))
    }
}

impl Render for IndexReport {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |package: &ChangedRelease| {
            let (sign, color) = if package.yanked { ("-", style::ERROR) } else { ("+", style::SUCCESS) };
            let name = Line::new(color, sign).append_styled(style::BOLD, format_args!(" {}", package.name));
            vec![name, Line::plain(&package.version), Line::new(style::DIM, package.kind)]
        };
        output.write_table(0, self.packages.iter().map(format_row));
        let verb = match (self.packages.iter().any(|package| package.yanked), self.dry_run) {
            (true, false) => "Yanked",
            (true, true) => "Would yank",
            (false, false) => "Published",
            (false, true) => "Would publish",
        };
        let unchanged_suffix = if self.unchanged_count > 0 {
            format!(", {} already published", self.unchanged_count)
        } else {
            String::new()
        };
        let prefix = if self.dry_run { Line::new(style::WARNING, "Dry run: ") } else { Line::default() };
        let summary =
            format_args!("{verb} {}{unchanged_suffix}", text::format_count(self.packages.len(), "version")).to_string();
        output.write_styled_line(
            prefix.append_styled(style::BOLD, summary).append_plain(format_args!(" in {}", self.index)),
        );
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        !self.dry_run
    }
}
