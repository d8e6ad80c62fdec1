//! The subcommands that several package kinds share: `enable`, `disable`, `diff` and `keep`.

use clap::Args;
use waggle_core::inventory::PackageState;
use waggle_types::error::{Exit, Result};
use waggle_types::package::{Kind, Name, PackageId};

use super::Invocation;
use super::flags::SyncFlags;
use crate::ops::enable;
use crate::ops::local_modifications::{self, DiffReport};
use crate::output::{Line, Render, TextBuffer, style};
use crate::pickers;

#[derive(Args)]
pub(super) struct KeepArgs {
    /// The installed names of the packages
    #[arg(value_name = "NAME", required = true)]
    names: Vec<Name>,
    #[command(flatten)]
    sync_flags: SyncFlags,
}

#[derive(Args)]
pub(super) struct ToggleArgs {
    /// The installed names of the packages [default: select interactively]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    sync_flags: SyncFlags,
}

impl ToggleArgs {
    pub(super) fn set_enabled(self, invocation: &Invocation<'_>, kind: Option<Kind>, enable: bool) -> Result<Exit> {
        let names = if self.names.is_empty() {
            pickers::pick_packages_to_toggle(&invocation.context, kind, enable)?
        } else {
            self.names
        };
        if names.is_empty() {
            return Ok(Exit::Success);
        }
        invocation.print_report(enable::set_enabled(
            &invocation.context,
            &names,
            kind,
            enable,
            &self.sync_flags.into_sync_options()?,
        ))
    }
}

#[derive(Args)]
pub(super) struct DiffArgs {
    /// The packages to compare [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<Name>,
    /// Compare with the upstream source, so that the diff includes patches recorded by `keep`
    #[arg(long)]
    upstream: bool,
}

fn build_package_ids(kind: Kind, names: &[Name]) -> Vec<PackageId> {
    names.iter().map(|name| kind.package_id(name)).collect()
}

impl KeepArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>, kind: Kind) -> Result<Exit> {
        invocation.print_report(local_modifications::keep_modifications(
            &invocation.context,
            &build_package_ids(kind, &self.names),
            &self.sync_flags.into_sync_options()?,
        ))
    }
}

impl DiffArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>, kind: Kind) -> Result<Exit> {
        invocation.print_report(local_modifications::diff_packages(
            &invocation.context,
            kind,
            &build_package_ids(kind, &self.names),
            self.upstream,
        ))
    }
}

impl Render for DiffReport {
    fn render(&self, output: &mut TextBuffer) {
        for package in self.packages.values().flatten() {
            output.write_styled_line(Line::new(style::ACCENT.bold(), format_args!("# {}", package.name)));
            output.write_diff(&package.diff);
        }
    }
}

/// Returns the colored table cell for `state`, as every `list` command shows it.
pub(super) fn format_state_cell(state: PackageState) -> Line {
    let color = match state {
        PackageState::Enabled => style::SUCCESS,
        PackageState::Available | PackageState::Disabled => style::DIM,
        PackageState::Shadowed | PackageState::Modified | PackageState::Outdated => style::WARNING,
        PackageState::Invalid | PackageState::Missing => style::ERROR,
    };
    Line::new(color, super::format_variant(state))
}

/// Like `format_state_cell`, for a package whose commands need the user's trust.
pub(super) fn format_trusted_state_cell(state: PackageState, is_trusted: bool) -> Line {
    format_state_cell(state).append_plain(if is_trusted { "" } else { ", not trusted" })
}
