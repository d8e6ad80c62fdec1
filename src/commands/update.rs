use clap::Args;
use waggle_types::error::{Exit, Result};
use waggle_types::package::PackageIdSpec;
use waggle_types::text;

use super::flags::SyncFlags;
use super::{Invocation, format_variant};
use crate::ops::update::{CheckedPackage, OutdatedReport, UpdateStatus};
use crate::ops::{rollback, update};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct UpdateArgs {
    /// The packages to update [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<PackageIdSpec>,
    #[command(flatten)]
    sync_flags: SyncFlags,
}

#[derive(Args)]
pub(super) struct OutdatedArgs {
    /// The packages to check [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<PackageIdSpec>,
}

#[derive(Args)]
pub(super) struct RollbackArgs {
    #[command(flatten)]
    sync_flags: SyncFlags,
}

impl UpdateArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation.print_report(update::update_packages(
            &invocation.context,
            &self.names,
            &self.sync_flags.into_sync_options()?,
        ))
    }
}

impl OutdatedArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation.print_report(update::list_outdated(&invocation.context, &self.names))
    }
}

impl RollbackArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation
            .print_report(rollback::roll_back_last_change(&invocation.context, &self.sync_flags.into_sync_options()?))
    }
}

impl Render for OutdatedReport {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |package: &CheckedPackage| {
            let versions =
                [&package.current, &package.latest].into_iter().flatten().cloned().collect::<Vec<_>>().join(" -> ");
            let color = if package.status == UpdateStatus::Outdated { style::WARNING } else { style::ERROR };
            vec![
                Line::new(style::BOLD, &package.name),
                Line::new(color, format_variant(package.status)),
                Line::plain(versions),
                Line::new(style::DIM, &package.source),
            ]
        };
        output.write_table_with_headers(
            0,
            &["Name", "Status", "Version", "Source"],
            self.packages.iter().map(format_row),
        );
        for package in &self.packages {
            if let Some(note) = &package.note {
                output.write_line(format_args!("{}: {note}", package.name));
            }
        }
        if self.packages.is_empty() {
            output.write_line(format_args!(
                "{} checked, all up to date",
                text::format_count(self.checked_count, "package")
            ));
        }
    }

    fn get_exit_status(&self) -> Exit {
        if self.packages.iter().any(|package| package.status == UpdateStatus::Unknown) {
            Exit::Failure
        } else {
            Exit::Success
        }
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        self.packages.is_empty()
    }
}
