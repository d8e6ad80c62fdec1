//! Parses plugins in every supported manifest format.
//!
//! `normalize_plugin` gives every plugin a manifest in Claude Code's format, and `Plugin::from_tree` reads only that
//! manifest.

mod convert;
mod derive;
mod error;
mod hooks;
mod read;

use std::collections::{BTreeMap, BTreeSet};

pub use convert::normalize_plugin;
pub use derive::{PluginPaths, SkillDerivation};
pub use hooks::{CommandSpec, Hook, HookHandler};
pub use read::read_dependencies;
use semver::VersionReq;
use serde::Serialize;
use serde_json::Value;

pub use self::error::PluginError;
use super::{CatalogId, Name, RelPath, Server, Tree};
use crate::error::{Error, Result};
use crate::secrets::{Position, Sensitivity, classify_value};
use crate::text;

pub const PLUGIN_FILE: &str = "plugin.json";
pub const CLAUDE_MANIFEST: &str = ".claude-plugin/plugin.json";
/// The manifest paths, in order of precedence. One plugin often has several manifests, and the first is used.
pub const MANIFEST_PATHS: [&str; 6] = [
    CLAUDE_MANIFEST,
    ".codex-plugin/plugin.json",
    ".github/plugin/plugin.json",
    ".plugin/plugin.json",
    ".cursor-plugin/plugin.json",
    PLUGIN_FILE,
];
/// The default paths of components. A directory with no manifest is a plugin if it contains one of them.
pub const COMPONENT_PATHS: [&str; 6] = ["skills", "commands", "agents", "hooks", ".mcp.json", ".lsp.json"];
pub const COMPONENT_KEYS: [&str; 8] =
    ["skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles", "workflows"];

#[derive(Debug, Clone, Default, Serialize)]
pub struct Plugin {
    pub version: Option<String>,
    pub description: String,
    pub license: Option<String>,
    /// The directory of each skill, relative to the plugin root. It is empty for a skill at the root.
    pub skills: BTreeMap<Name, String>,
    pub commands: BTreeSet<RelPath>,
    pub agents: BTreeSet<RelPath>,
    pub hooks: Vec<Hook>,
    pub servers: BTreeMap<Name, Server>,
    pub tools: Vec<Tool>,
    pub dependencies: BTreeMap<CatalogId, VersionReq>,
    /// The other commands that run automatically, such as language servers.
    #[serde(rename = "helpers")]
    pub other_commands: Vec<AutoCommand>,
    /// The other component kinds in the plugin, which only Claude Code supports.
    #[serde(rename = "extras")]
    pub other_component_kinds: BTreeSet<&'static str>,
    /// The files that declare commands.
    #[serde(skip)]
    declaration_files: BTreeSet<RelPath>,
    /// A warning for each component that was skipped.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// A command that takes its arguments as JSON on stdin.
#[derive(Debug, Clone, Serialize)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// The JSON Schema of the arguments.
    pub parameters: Value,
    #[serde(flatten)]
    pub command_spec: CommandSpec,
}

/// A command that runs automatically, without the user invoking it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct AutoCommand {
    #[serde(rename = "when")]
    pub trigger: String,
    pub command: String,
}

impl AutoCommand {
    pub fn new(trigger: impl Into<String>, command: impl ToString) -> Self {
        Self { trigger: trigger.into(), command: command.to_string() }
    }
}

impl std::fmt::Display for AutoCommand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.trigger, self.command)
    }
}

impl Plugin {
    pub fn from_tree(tree: &Tree) -> Result<Self> {
        let mut errors = Vec::new();
        let plugin = read::read_plugin(tree, &mut errors);
        if errors.is_empty() { Ok(plugin) } else { Err(create_validation_error(errors)) }
    }

    pub fn list_auto_commands(&self) -> Vec<AutoCommand> {
        let hooks = self.hooks.iter().map(|hook| AutoCommand::new(format!("hook {}", hook.event), &hook.handler));
        let servers = self.servers.iter().map(|(name, server)| AutoCommand::new(format!("server {name}"), server));
        let tools = self.tools.iter().map(|tool| AutoCommand::new(format!("tool {}", tool.name), &tool.command_spec));
        hooks.chain(servers).chain(tools).chain(self.other_commands.iter().cloned()).collect()
    }

    /// Returns the location of each value in the plugin's servers and commands that is at least as sensitive as
    /// `threshold`.
    pub fn find_secrets(&self, threshold: Sensitivity) -> Vec<String> {
        let check_server = |(name, server): (&Name, &Server)| {
            Some(format!("server {name}: {}", server.check_secrets(threshold).err()?.message()))
        };
        let hooks = self.hooks.iter().map(|hook| AutoCommand::new(format!("hook {}", hook.event), &hook.handler));
        let commands = hooks.chain(self.other_commands.iter().cloned());
        let commands =
            commands.filter(|auto_command| classify_value("", &auto_command.command, Position::Argument) >= threshold);
        let commands = commands
            .map(|auto_command| format!("{}: its command looks like it contains a secret", auto_command.trigger));
        self.servers.iter().filter_map(check_server).chain(commands).collect()
    }

    /// Returns the component kinds in this plugin that only an agent with native plugin support can use.
    pub fn list_native_only_components(&self) -> Vec<&'static str> {
        let component_counts =
            [("commands", self.commands.len()), ("agents", self.agents.len()), ("hooks", self.hooks.len())];
        component_counts
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(kind, _)| kind)
            .chain(self.other_component_kinds.clone())
            .collect()
    }
}

/// Returns the files that declare commands according to the plugin's manifest, regardless of their names and of any
/// validation errors.
pub fn find_command_declaration_files(tree: &Tree) -> BTreeSet<RelPath> {
    if tree.contains_path(CLAUDE_MANIFEST) {
        read::read_plugin(tree, &mut Vec::new()).declaration_files
    } else {
        BTreeSet::new()
    }
}

/// Returns the name and description in `manifest`. A missing or invalid value gives `None` or an empty string.
pub fn read_summary(manifest: &[u8]) -> (Option<Name>, String) {
    let manifest: Value = serde_json::from_str(&text::decode(manifest)).unwrap_or_default();
    let name = manifest["name"].as_str().and_then(|name| name.parse().ok());
    (name, manifest["description"].as_str().unwrap_or_default().to_owned())
}

fn create_validation_error(mut errors: Vec<String>) -> Error {
    let mut seen = BTreeSet::new();
    errors.retain(|error| seen.insert(error.clone()));
    PluginError::Validation { errors }.into()
}
