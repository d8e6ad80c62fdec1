use clap::Args;
use waggle_types::error::{Exit, Result};
use waggle_types::package::Name;
use waggle_types::text;

use super::flags::KindFlag;
use super::{Invocation, install};
use crate::ops::search::{self, SearchHit, SearchOptions, SearchResults};
use crate::output::{Line, Render, TextBuffer, style};

const HEADERS: [&str; 7] = ["Name", "Type", "Version", "Publisher", "Source", "State", "Description"];

#[derive(Args)]
pub(super) struct SearchArgs {
    /// What you need, in your own words, or a name; results that match more of the words come first
    words: Vec<String>,
    #[command(flatten)]
    kind_flag: KindFlag,
    /// Show only packages in this category
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// Show only packages from this source
    #[arg(long, value_name = "NAME", visible_alias = "from")]
    source: Option<Name>,
    /// The maximum number of results to show [default: 20, or 50 when browsing]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl SearchArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let Self { words, kind_flag, category, source, limit } = self;
        let options = SearchOptions { words, kind: kind_flag.kind, category, source, limit, includes_specs: false };
        if options.words.is_empty() && invocation.terminal.is_fully_interactive() {
            return install::install_interactively(invocation, options, &Default::default(), &Default::default());
        }
        let includes_specs = !invocation.terminal.is_json() && invocation.terminal.create_buffer().is_terminal();
        invocation
            .print_report(search::search_catalog(&invocation.context, &SearchOptions { includes_specs, ..options }))
    }
}

/// A row that has a spec omits the version and the source, to leave room for the description.
fn format_result_row(hit: &SearchHit) -> Vec<Line> {
    let state = match &hit.installed_version {
        Some(installed_version) if hit.installed_version != hit.version => format!("{installed_version} installed"),
        _ => if hit.installed { "installed" } else { "" }.to_owned(),
    };
    let format_unless_spec = |text: &str| Line::new(style::DIM, if hit.spec.is_some() { "" } else { text });
    vec![
        Line::new(style::BOLD, hit.spec.as_deref().unwrap_or(hit.name.as_str())),
        Line::new(style::DIM, hit.kind),
        format_unless_spec(hit.version.as_deref().unwrap_or_default()),
        Line::new(style::ACCENT, &hit.publisher),
        format_unless_spec(hit.source.as_str()),
        Line::new(style::SUCCESS, state),
        Line::plain(text::summarize(&hit.description, 300)),
    ]
}

impl Render for SearchResults {
    fn render(&self, output: &mut TextBuffer) {
        if let Some(correction) = &self.suggestion {
            output.write_line(format_args!("Showing results for `{correction}`."));
        }
        let mut hits = self.results.iter();
        for category in self.categories.iter().filter(|category| category.shown_count > 0) {
            let id = if category.id == category.title { String::new() } else { format!("{}, ", category.id) };
            let count = text::format_thousands(category.count);
            output.write_styled_line(
                Line::new(style::ACCENT.bold(), &category.title)
                    .append_styled(style::DIM, format_args!(" ({id}{count})")),
            );
            output.write_table_with_headers(
                2,
                &HEADERS,
                hits.by_ref().take(category.shown_count).map(format_result_row),
            );
        }
        output.write_table_with_headers(0, &HEADERS, hits.map(format_result_row));
        if self.total == 0 {
            output.write_line("Nothing found.");
        } else if self.total > self.results.len() {
            let (shown_count, total) = (self.results.len(), text::format_thousands(self.total));
            output.write_styled_line(Line::new(
                style::DIM,
                format_args!("{shown_count} of {total} shown; see --limit, --type and --category"),
            ));
        }
    }
}
