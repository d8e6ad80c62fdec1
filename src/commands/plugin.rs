use clap::Subcommand;
use waggle_core::inventory::plugins;
use waggle_core::inventory::plugins::{ListedPlugin, PluginDetails, PluginList};
use waggle_types::error::{Exit, Result};
use waggle_types::package::Kind;
use waggle_types::text;

use super::new::NewArgs;
use super::shared::{DiffArgs, KeepArgs, ToggleArgs, format_trusted_state_cell};
use super::show::ShowArgs;
use super::{Invocation, format_variant, install, remove, scan};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum PluginCommand {
    /// Install plugins from the catalog, a path, a repository or an archive
    #[command(visible_alias = "add")]
    Install(install::KindInstallArgs),
    /// Remove plugins and all their installed components
    #[command(visible_alias = "uninstall")]
    Remove(remove::RemoveArgs),
    /// List the installed plugins
    List,
    /// Show a plugin's components, the commands that it runs, and its scan result
    Show(ShowArgs),
    /// Enable plugins
    Enable(ToggleArgs),
    /// Disable plugins, keeping their lockfile entries
    Disable(ToggleArgs),
    /// Create a plugin from a template
    New(NewArgs),
    /// Show local modifications to installed plugins
    Diff(DiffArgs),
    /// Record local modifications as a patch, which is applied on install and merged on update
    Keep(KeepArgs),
}

impl PluginCommand {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        match self {
            Self::Install(args) => args.run(invocation, Some(Kind::Plugin)),
            Self::Remove(args) => args.run(invocation, Some(Kind::Plugin)),
            Self::List => invocation.print_report(plugins::list_plugins(&invocation.context)),
            Self::Show(args) => args.run_for_kind(invocation, Kind::Plugin),
            Self::Enable(args) => args.set_enabled(invocation, Some(Kind::Plugin), true),
            Self::Disable(args) => args.set_enabled(invocation, Some(Kind::Plugin), false),
            Self::New(args) => args.run(invocation, Kind::Plugin),
            Self::Diff(args) => args.run(invocation, Kind::Plugin),
            Self::Keep(args) => args.run(invocation, Kind::Plugin),
        }
    }
}

pub(super) fn format_component_counts(plugin: &ListedPlugin) -> String {
    let counts = [
        (plugin.skills.len(), "skill"),
        (plugin.commands.len(), "command"),
        (plugin.agents.len(), "subagent"),
        (plugin.hooks.len(), "hook"),
        (plugin.servers.len(), "server"),
        (plugin.tools.len(), "tool"),
    ];
    text::join_with_commas(
        counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| text::format_count(count, noun)),
    )
}

impl Render for PluginList {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |plugin: &ListedPlugin| {
            vec![
                Line::new(style::BOLD, &plugin.name),
                Line::plain(plugin.version.as_deref().unwrap_or_default()),
                format_trusted_state_cell(plugin.state, plugin.trusted),
                Line::plain(format_variant(plugin.source)),
                Line::new(style::DIM, format_component_counts(plugin)),
                Line::plain(text::summarize(&plugin.description, 1024)),
            ]
        };
        output.write_table_with_headers(
            0,
            &["Name", "Version", "State", "Scope", "Components", "Description"],
            self.plugins.iter().map(format_row),
        );
        if self.plugins.is_empty() {
            output.write_line("No plugins are installed. Run `waggle search --type plugin` to find one.");
        }
    }
}

impl Render for PluginDetails {
    fn render(&self, output: &mut TextBuffer) {
        let plugin = &self.listed;
        let version = plugin.version.as_deref().unwrap_or_default();
        output.write_styled_line(Line::new(style::BOLD, &plugin.name).append_plain(format_args!(" {version}")));
        output.write_line(text::summarize(&plugin.description, usize::MAX));
        let fields = [
            ("state", format_variant(plugin.state) + if plugin.trusted { "" } else { ", not trusted" }),
            ("source", format_variant(plugin.source)),
            ("origin", plugin.origin.clone()),
            ("path", plugin.display_path.clone()),
            ("license", self.license.clone().unwrap_or_default()),
            ("digest", self.digest.to_string()),
            ("requires", text::join_with_commas(&self.dependencies)),
            ("skills", text::join_with_commas(&plugin.skills)),
            ("commands", text::join_with_commas(&plugin.commands)),
            ("subagents", text::join_with_commas(&plugin.agents)),
        ];
        let command_fields = self.auto_commands.iter().map(|auto_command| ("runs", auto_command.to_string()));
        let unsupported_fields = self.unsupported.iter().map(|feature| ("unsupported", feature.clone()));
        output.write_fields(
            fields
                .into_iter()
                .chain(command_fields)
                .chain(unsupported_fields)
                .chain([("gate", self.assessment.severity.to_string())]),
        );
        scan::render_assessment(&self.assessment, &Default::default(), output);
    }
}
