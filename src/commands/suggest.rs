use clap::Args;
use waggle_core::frontend::PickerItem;
use waggle_core::requirements::RequirementOptions;
use waggle_types::error::{Exit, Result};
use waggle_types::text;

use super::flags::SyncFlags;
use super::{Invocation, install};
use crate::ops::suggest::{self, SuggestReport, Suggestion};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct SuggestArgs {
    /// The maximum number of catalog packages to suggest
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
    /// Add this agent to the manifest [default for a first install: the detected agents]
    #[arg(short, long = "agent", value_name = "NAME", value_delimiter = ',')]
    agents: Vec<String>,
    #[command(flatten)]
    sync_flags: SyncFlags,
}

impl SuggestArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let sync_options = self.sync_flags.into_sync_options()?;
        let report = suggest::suggest_packages(&invocation.context, self.limit)?;
        invocation.terminal.print_report(&report)?;
        let has_picker = invocation.terminal.is_fully_interactive();
        if !has_picker && (!self.agents.is_empty() || sync_options.force.is_some() || sync_options.trust) {
            invocation
                .context
                .frontend
                .warn("`--agent`, `--force` and `--trust` apply only to the picker, which needs a terminal");
        }
        if report.suggestions.is_empty() || !has_picker {
            return Ok(Exit::Success);
        }
        let create_item = |suggestion: &Suggestion| PickerItem {
            name: suggestion.name.to_string(),
            description: suggestion.description.clone(),
            ..PickerItem::default()
        };
        let items: Vec<_> = report.suggestions.iter().map(create_item).collect();
        let indexes = invocation.context.frontend.prompt_selection("Install which packages?", &items, None)?;
        let specs: Vec<_> =
            indexes.into_iter().filter_map(|index| Some(report.suggestions.get(index)?.spec.clone())).collect();
        if specs.is_empty() {
            return Ok(Exit::Success);
        }
        let options = RequirementOptions { specs, agents: self.agents, ..RequirementOptions::default() };
        install::install_and_report(invocation, &options, &sync_options)
    }
}

impl Render for SuggestReport {
    fn render(&self, output: &mut TextBuffer) {
        let is_narrow = output.is_narrow();
        let format_row = |suggestion: &Suggestion| {
            vec![
                Line::new(style::BOLD, &suggestion.spec),
                Line::new(style::DIM, if is_narrow { "" } else { suggestion.kind.as_str() }),
                Line::new(style::DIM, if is_narrow { "" } else { &suggestion.publisher }),
                Line::plain(&suggestion.reason),
            ]
        };
        output.write_table_with_headers(
            0,
            &["Name", "Type", "Publisher", "Reason"],
            self.suggestions.iter().map(format_row),
        );
        let mut notes = Vec::new();
        if !self.installed.is_empty() {
            notes.push(format!("Already installed: {}.", text::join_with_commas(&self.installed)));
        }
        if self.suggestions.is_empty() {
            output.write_line(match &self.technologies[..] {
                [] if self.installed.is_empty() => {
                    "Nothing to suggest: no known manifest, Dockerfile or CI file was found.".to_owned()
                }
                technologies => format!("Nothing more to suggest for {}.", text::join_with_commas(technologies)),
            });
            notes.push("Run `waggle search WORDS` to search the catalog.".to_owned());
        } else {
            notes.push("Run `waggle show NAME` to read one, and `waggle install NAME` to install it.".to_owned());
        }

        for note in notes {
            output.write_styled_line(Line::new(style::DIM, note));
        }
    }
}
