use clap::Args;
use waggle_types::error::{Exit, Result};
use waggle_types::package::Kind;
use waggle_types::{secrets, text};

use super::flags::KindFlag;
use super::shared::{format_state_cell, format_trusted_state_cell};
use super::{Invocation, format_variant, pack};
use crate::ops::list::{self, PackageList};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct ListArgs {
    /// Show only the packages whose name or description contains this text
    word: Option<String>,
    #[command(flatten)]
    kind_flag: KindFlag,
}

impl ListArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        invocation.print_report(list::list_packages(&invocation.context, self.kind_flag.kind, self.word.as_deref()))
    }
}

fn format_row(
    name: &str,
    kind: Kind,
    version: Option<&str>,
    state: Line,
    scope: String,
    description: &str,
) -> Vec<Line> {
    vec![
        Line::new(style::BOLD, name),
        Line::new(style::DIM, kind),
        Line::plain(version.unwrap_or_default()),
        state,
        Line::new(style::DIM, scope),
        Line::plain(text::summarize(description, 300)),
    ]
}

impl Render for PackageList {
    fn render(&self, output: &mut TextBuffer) {
        let mut rows = Vec::new();
        rows.extend(self.skills.iter().flatten().map(|it| {
            let scope = it.plugin.as_ref().map_or(format_variant(it.source), ToString::to_string);
            let description = it.error_message.as_ref().unwrap_or(&it.description);
            format_row(&it.name, Kind::Skill, it.version.as_deref(), format_state_cell(it.state), scope, description)
        }));
        rows.extend(self.packs.iter().flatten().map(|it| {
            let (state, members) = (pack::format_state_cell(it), text::join_with_commas(&it.members));
            format_row(it.name.as_str(), Kind::Pack, Some(&it.version), state, String::new(), &members)
        }));
        rows.extend(self.plugins.iter().flatten().map(|it| {
            let (state, scope) = (format_trusted_state_cell(it.state, it.trusted), format_variant(it.source));
            format_row(it.name.as_str(), Kind::Plugin, it.version.as_deref(), state, scope, &it.description)
        }));
        rows.extend(self.servers.iter().flatten().map(|it| {
            let (state, scope) = (format_trusted_state_cell(it.state, it.trusted), format_variant(it.source));
            let entry = secrets::redact_text(&it.server.to_string());
            format_row(it.name.as_str(), Kind::Mcp, it.version.as_deref(), state, scope, &entry)
        }));
        if rows.is_empty() {
            output.write_line("No packages found. Run `waggle suggest` or `waggle search WORDS` to find some.");
        }
        output.write_table_with_headers(0, &["Name", "Type", "Version", "State", "Scope", "Description"], rows);
    }
}
