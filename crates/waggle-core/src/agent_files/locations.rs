//! The names by which agents find their files, at any depth of a project. Letter case is ignored, as on macOS.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use waggle_types::package::{InstallRoot, Kind};
use waggle_types::text::matches_wildcard;

use crate::agents;

/// The agent directories that supplement the hidden directories in `agents.txt`.
const AGENT_DIRECTORIES: &str = ".amazonq .amp .kilo .kilocode .gemini .copilot .opencode .claude-plugin .warp .cline";
/// The agent directories whose parent also has unrelated content, as `parent/name` patterns.
const AGENT_SUBDIRECTORIES: &str = ".*/skills .*/skill .github/agents .github/chatmodes .github/copilot .github/extensions \
    .github/hooks .github/instructions .github/plugin .github/prompts .waggle/abilities .waggle/commands \
    .waggle/presets .waggle/workflows .agent/rules .agent/workflows";
const INSTRUCTION_FILES: &str = "agents.md agents.override.md agents.local.md agent.md claude.md claude.local.md \
    gemini.md qwen.md crush.md warp.md codebuddy.md iflow.md replit.md .cursorrules .windsurfrules .clinerules \
    .roorules .roorules-* .goosehints .augment-guidelines .rules .github/copilot-instructions.md";
const CONFIG_FILES: &str = ".mcp.json .lsp.json opencode.json opencode.jsonc crush.json .crush.json .github/mcp.json \
    .github/lsp.json .vscode/settings.json .aider.conf.yml .*/mcp.json .*/mcp_config.json .*/mcp-config.json";
/// The names of configs inside an agent's directory.
const CONFIG_NAMES: &str = "settings*.json settings*/*.json *mcp*.json hooks.json config.json config.toml opencode.json* hooks/*.json \
    mcpservers/*.y*ml .claude.json claude_desktop_config.json";
/// The children of an agent's directory that it loads even if git ignores them.
const COMPONENT_DIRECTORIES: &str = "skills skill plugins plugin commands command agents agent hooks rules prompts \
    instructions tools tool workflows presets abilities output-styles steering settings";
const PACKAGE_DIRECTORIES: [&str; 3] = ["skills", "skill", "plugins"];
const PROMPT_DIRECTORIES: [&str; 6] = ["commands", "command", "agents", "presets", "workflows", "abilities"];

/// How an agent reads a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    /// Text for the prompt, which can import other files and run commands.
    Instruction,
    /// Settings that can name servers and commands.
    Config,
    /// A command, subagent or preset in TOML, JSON or YAML.
    StructuredPrompt,
    /// Source code that an instruction file includes as text, and that nothing runs.
    Attachment,
    Other,
}

/// A path's last two components in lower case.
pub(super) struct EntryName {
    parent: String,
    name: String,
}

impl EntryName {
    pub(super) fn new(path: &Path) -> Self {
        let get_name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Self { parent: path.parent().map_or_default(get_name), name: get_name(path) }
    }

    fn matches_any(&self, patterns: &str) -> bool {
        patterns.split_ascii_whitespace().any(|pattern| match pattern.split_once('/') {
            Some((parent, name)) => matches_wildcard(parent, &self.parent) && matches_wildcard(name, &self.name),
            None => matches_wildcard(pattern, &self.name),
        })
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.name.starts_with('.')
    }

    pub(super) fn is_agent_directory(&self) -> bool {
        static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
            agents::list_agents()
                .iter()
                .flat_map(agents::Agent::list_project_directories)
                .chain(AGENT_DIRECTORIES.split(' '))
                .collect()
        });
        NAMES.contains(&*self.name)
            || self.is_managed_install_root()
            || (self.parent.starts_with('.') && self.matches_any(AGENT_SUBDIRECTORIES))
    }

    fn is_managed_install_root(&self) -> bool {
        let is_root_of =
            |kind: Kind| matches!(kind.install_root(), Some(InstallRoot::Managed(name)) if name == self.name);
        self.parent == ".waggle" && Kind::ALL.into_iter().any(is_root_of)
    }

    /// Returns whether agents load a file of this name outside their directories too.
    pub(super) fn is_agent_file(&self) -> bool {
        // Most files of a project are source code, which this rules out before any pattern is tried.
        let is_candidate = self.is_hidden() || [".md", ".json", ".jsonc"].iter().any(|it| self.name.ends_with(it));
        is_candidate && (self.matches_any(INSTRUCTION_FILES) || self.matches_any(CONFIG_FILES))
    }

    pub(super) fn is_component_directory(&self) -> bool {
        self.matches_any(COMPONENT_DIRECTORIES)
    }

    /// Returns whether the children of this directory are packages.
    pub(super) fn is_package_directory(&self) -> bool {
        PACKAGE_DIRECTORIES.contains(&&*self.name) || self.is_managed_install_root()
    }

    pub(super) fn is_prompt_directory(&self) -> bool {
        PROMPT_DIRECTORIES.contains(&&*self.name)
    }

    /// Returns the file's role. `is_in_prompt_directory` is `true` for a file at any depth below a prompt directory.
    pub(super) fn get_role(&self, is_in_prompt_directory: bool) -> FileRole {
        if self.matches_any(CONFIG_FILES) || self.matches_any(CONFIG_NAMES) {
            FileRole::Config
        } else if self.matches_any(INSTRUCTION_FILES)
            || self.matches_any("rules/*.md *.mdc *.instructions.md")
            || (is_in_prompt_directory && self.matches_any("*.md"))
        {
            FileRole::Instruction
        } else if is_in_prompt_directory && self.matches_any("*.toml *.json *.yaml *.yml") {
            FileRole::StructuredPrompt
        } else {
            FileRole::Other
        }
    }
}

/// Returns whether an agent would load a file at `path`, which is relative to a project and need not exist.
pub fn is_agent_path(path: &Path) -> bool {
    EntryName::new(path).is_agent_file() || path.ancestors().any(|entry| EntryName::new(entry).is_agent_directory())
}

pub(super) const SCRIPT_EXTENSIONS: [&str; 12] =
    ["sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "mts", "rb", "pl", "ps1"];

pub(super) fn get_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(super) fn is_script(path: &Path) -> bool {
    SCRIPT_EXTENSIONS.contains(&get_extension(path).as_str())
}
