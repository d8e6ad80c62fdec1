use clap::Args;
use waggle_core::inventory::catalog_sources::{CatalogSyncReport, SourceRow, SourceTable, SyncRow, SyncStatus};
use waggle_types::error::{Exit, Result};
use waggle_types::package::Name;
use waggle_types::project::SourceKind;
use waggle_types::text;

use super::flags::{DryRunFlags, create_enum_parser};
use super::{Invocation, format_variant};
use crate::ops::sources;
use crate::ops::sources::{AddSourceOptions, SourceChange};
use crate::output::{Line, Render, TextBuffer, style};

/// The number of synced publisher sources above which they share one row.
const MAX_LISTED_PUBLISHERS: usize = 10;

#[derive(Args)]
pub(super) struct AddSourceArgs {
    /// The name of the source
    name: Name,
    /// A git URL, owner/repo, an HTTP(S) URL or a directory
    location: String,
    /// The kind of source [default: detected from its content]
    #[arg(long, ignore_case = true, value_parser = create_enum_parser(SourceKind::ALL, SourceKind::as_str))]
    kind: Option<SourceKind>,
    /// Send this environment variable's value as a bearer token to the source's origin; recorded in the user config
    #[arg(long, value_name = "VARIABLE")]
    token_env: Option<String>,
    #[command(flatten)]
    dry_run_flags: DryRunFlags,
}

#[derive(Args)]
pub(super) struct RemoveSourceArgs {
    /// A source that `marketplace list` shows
    name: Name,
    #[command(flatten)]
    dry_run_flags: DryRunFlags,
}

#[derive(Args)]
pub(super) struct SyncCatalogArgs {
    /// The sources to sync [default: all; the official MCP Registry only after it has been synced by name]
    #[arg(value_name = "NAME")]
    names: Vec<Name>,
    /// Fetch every entry again instead of syncing incrementally
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    dry_run_flags: DryRunFlags,
}

impl AddSourceArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let Self { name, location, kind, token_env, dry_run_flags } = self;
        invocation.print_report(sources::add_source(
            &invocation.context,
            &AddSourceOptions { name, location, kind, token_env },
            dry_run_flags.dry_run,
        ))
    }
}

impl RemoveSourceArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation.print_report(sources::remove_source(&invocation.context, &self.name, self.dry_run_flags.dry_run))
    }
}

impl SyncCatalogArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation.print_report(sources::sync_sources(
            &invocation.context,
            &self.names,
            self.full,
            self.dry_run_flags.dry_run,
        ))
    }
}

pub(super) fn list_sources(invocation: &Invocation<'_>) -> Result<Exit> {
    invocation.print_report(sources::list_sources(&invocation.context))
}

impl Render for SourceChange {
    fn render(&self, output: &mut TextBuffer) {
        let name = &self.source.name;
        let kind = text::join_with_commas(self.source.kind);
        let verb = match (self.added, self.dry_run) {
            (true, false) => "Added",
            (true, true) => "Would add",
            (false, false) => "Removed",
            (false, true) => "Would remove",
        };
        let summary = Line::new(style::BOLD, format_args!("{verb} {name}"));
        output.write_styled_line(
            summary.append_plain(format_args!(" ({kind} {}) in {}", self.source.location, self.manifest)),
        );
        if self.added && !self.dry_run {
            output.write_styled_line(Line::new(
                style::DIM,
                format_args!("Run `waggle marketplace sync {name}` to make it searchable."),
            ));
        }
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        !self.dry_run
    }
}

fn format_package_count(count: usize) -> String {
    format!("{} package{}", text::format_thousands(count), if count == 1 { "" } else { "s" })
}

impl Render for SourceTable {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |SourceRow { source, package_count: count, synced_at: synced, stale }: &SourceRow| {
            let sync_status = match synced {
                Some(time) => format!("synced {}", text::format_relative_time(*time)),
                None if source.is_on_demand() => "on demand".to_owned(),
                None => "not synced".to_owned(),
            };
            vec![
                Line::new(style::BOLD, &source.name),
                Line::plain(text::join_with_commas(source.kind)),
                Line::new(style::DIM, format_variant(source.scope)),
                Line::plain(text::join_with_commas(count.map(format_package_count))),
                Line::new(if *stale { style::WARNING } else { style::PLAIN }, sync_status),
                Line::new(style::DIM, &source.location),
            ]
        };
        output.write_table_with_headers(
            0,
            &["Name", "Kind", "Scope", "Size", "Synced", "Location"],
            self.sources.iter().map(format_row),
        );
        if self.sources.is_empty() {
            output.write_line("No sources are configured. Run `waggle marketplace add NAME LOCATION` to add one.");
        }
    }
}

impl Render for CatalogSyncReport {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |source: &SyncRow| {
            let (color, note) = match source.status {
                SyncStatus::Failed if source.package_count > 0 => {
                    (style::ERROR, "from the last successful sync".to_owned())
                }
                SyncStatus::Failed => (style::ERROR, String::new()),
                _ if source.skipped_count > 0 => (style::WARNING, format!("{} skipped", source.skipped_count)),
                _ => (style::SUCCESS, String::new()),
            };
            let status = Line::new(color, format_variant(source.status));
            vec![
                Line::new(style::BOLD, &source.name),
                status,
                Line::plain(format_package_count(source.package_count)),
                Line::new(style::DIM, note),
            ]
        };
        let (mut publishers, mut rows): (Vec<_>, Vec<_>) = self.sources.iter().partition(|row| row.is_publisher);
        if output.verbose || publishers.len() <= MAX_LISTED_PUBLISHERS {
            rows.append(&mut publishers);
        }
        let format_publishers_row = |status| {
            let group: Vec<_> = publishers.iter().filter(|row| row.status == status).collect();
            let color = if status == SyncStatus::Failed { style::WARNING } else { style::SUCCESS };
            (!group.is_empty()).then(|| {
                vec![
                    Line::new(style::BOLD, text::format_count(group.len(), "publisher")),
                    Line::new(color, format_variant(status)),
                    Line::plain(format_package_count(group.iter().map(|row| row.package_count).sum())),
                    Line::new(style::DIM, "pass -v to list them"),
                ]
            })
        };
        let statuses = [SyncStatus::Updated, SyncStatus::Unchanged, SyncStatus::Failed];
        let rows = rows.into_iter().map(format_row).chain(statuses.into_iter().filter_map(format_publishers_row));
        output.write_table_with_headers(0, &["Source", "Status", "Size", "Note"], rows);
        if self.sources.is_empty() {
            output.write_line("No source to sync.");
        }
    }

    fn get_exit_status(&self) -> Exit {
        if self.ok { Exit::Success } else { Exit::Failure }
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        self.ok
    }
}
