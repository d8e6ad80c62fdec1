use clap::Subcommand;
use waggle_runtime::abilities;
use waggle_runtime::abilities::{AbilityList, CreatedAbility, ListedAbility};
use waggle_types::error::{Exit, Result};
use waggle_types::package::Name;
use waggle_types::text;

use super::flags::DryRunFlags;
use super::{Invocation, format_variant};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum AbilityCommand {
    /// List the abilities, by group
    List,
    /// Show an ability's tools
    Show {
        /// The ability ID, as shown by `ability list`
        ability: String,
    },
    /// Create an ability from a template
    New {
        /// The ability name: lowercase letters, digits and hyphens
        name: Name,
        /// A description of what the ability allows a participant to do
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
        #[command(flatten)]
        dry_run_flags: DryRunFlags,
    },
}

impl AbilityCommand {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        match self {
            Self::List => invocation.print_report(abilities::list_abilities(&invocation.context)),
            Self::Show { ability } => invocation.print_report(abilities::get_ability(&invocation.context, &ability)),
            Self::New { name, description, dry_run_flags } => invocation.print_report(abilities::create_ability(
                &invocation.context,
                name,
                description.as_deref(),
                dry_run_flags.dry_run,
            )),
        }
    }
}

impl Render for AbilityList {
    fn render(&self, output: &mut TextBuffer) {
        let rows = self.abilities.iter().map(|ListedAbility { id, ability, source, granted, .. }| {
            vec![
                Line::new(style::DIM, &ability.group),
                Line::new(style::BOLD, id),
                if *granted { Line::new(style::SUCCESS, "granted") } else { Line::plain("available") },
                Line::plain(format_variant(source)),
                Line::new(style::DIM, format_variant(ability.maturity)),
                Line::plain(text::summarize(&ability.description, 300)),
            ]
        });
        output.write_table_with_headers(0, &["Group", "Name", "State", "Source", "Maturity", "Description"], rows);
    }
}

impl Render for ListedAbility {
    fn render(&self, output: &mut TextBuffer) {
        let Self { id, ability, source, path, granted } = self;
        output.write_styled_line(Line::new(style::BOLD, id).append_plain(format_args!("  {}", ability.label)));
        output.write_line(text::summarize(&ability.description, usize::MAX));
        output.write_fields([
            ("tools", text::join_with_commas(&ability.tools)),
            ("group", ability.group.clone()),
            ("maturity", format_variant(ability.maturity)),
            ("source", format_variant(source)),
            ("path", path.clone().unwrap_or_default()),
            ("granted", if *granted { "yes".to_owned() } else { format!("with `waggle run --grant {id}`") }),
        ]);
    }
}

impl Render for CreatedAbility {
    fn render(&self, output: &mut TextBuffer) {
        output.write_line(format_args!("{} {}", if self.dry_run { "Would create" } else { "Created" }, self.path));
        output.write_styled_line(Line::new(
            style::DIM,
            format_args!("Add its tools to the file, then grant it with `waggle run --grant {}`.", self.id),
        ));
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        !self.dry_run
    }
}
