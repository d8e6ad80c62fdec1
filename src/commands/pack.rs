use clap::Subcommand;
use waggle_core::inventory::packs;
use waggle_core::inventory::packs::{PackList, PackState, PackStatus};
use waggle_types::error::{Exit, Result};
use waggle_types::package::{Kind, Name};
use waggle_types::text;

use super::new::NewArgs;
use super::{Invocation, format_variant, install, remove};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum PackCommand {
    /// Install packs; members that are already installed are skipped
    #[command(visible_alias = "add")]
    Install(install::KindInstallArgs),
    /// Remove packs, and the members that nothing else requires
    #[command(visible_alias = "uninstall")]
    Remove(remove::RemoveArgs),
    /// List the packs and their installation state
    List,
    /// Show a pack and its members
    Show {
        /// A pack in the catalog
        name: Name,
        /// Look up the name in this catalog source
        #[arg(long, value_name = "SOURCE")]
        from: Option<Name>,
    },
    /// Create a pack from a template
    New(NewArgs),
}

impl PackCommand {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        match self {
            Self::Install(args) => args.run(invocation, Some(Kind::Pack)),
            Self::Remove(args) => args.run(invocation, Some(Kind::Pack)),
            Self::List => invocation.print_report(packs::list_packs(&invocation.context)),
            Self::Show { name, from } => {
                invocation.print_report(packs::get_pack_status(&invocation.context, &name, from.as_ref()))
            }
            Self::New(args) => args.run(invocation, Kind::Pack),
        }
    }
}

pub(super) fn format_state_cell(pack: &PackStatus) -> Line {
    let color = match pack.state {
        PackState::Available => style::DIM,
        PackState::Incomplete => style::WARNING,
        PackState::Complete => style::SUCCESS,
    };
    Line::new(color, format_variant(pack.state))
}

impl Render for PackList {
    fn render(&self, output: &mut TextBuffer) {
        output.write_table_with_headers(
            0,
            &["Name", "State", "Source", "Members"],
            self.packs.iter().map(|pack| {
                vec![
                    Line::new(style::BOLD, &pack.name),
                    format_state_cell(pack),
                    Line::new(style::DIM, &pack.source),
                    Line::plain(text::join_with_commas(&pack.members)),
                ]
            }),
        );
    }
}

impl Render for PackStatus {
    fn render(&self, output: &mut TextBuffer) {
        output.write_table(
            0,
            [vec![
                Line::new(style::BOLD, &self.name),
                Line::plain(&self.version),
                format_state_cell(self),
                Line::new(style::DIM, &self.source),
            ]],
        );
        output.write_line(&self.description);
        let format_member_state = |member| {
            if self.missing.contains(member) {
                Line::new(style::DIM, "not installed")
            } else {
                Line::new(style::SUCCESS, "installed")
            }
        };
        output.write_table(2, self.members.iter().map(|member| vec![Line::plain(member), format_member_state(member)]));
    }
}
