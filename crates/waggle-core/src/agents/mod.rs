//! The supported coding agents, and the paths from which each loads skills and MCP servers.

pub mod config;
mod dialect;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use dialect::{Dialect, WORKSPACE_PLACEHOLDER};
use waggle_sys as sys;
use waggle_types::error::{Code, Diagnostic, Result};
use waggle_types::package::Name;
use waggle_types::text;

use crate::config::{Scope, ScopeKind};

/// The entries of the home directory that an environment variable can relocate. Each tuple has the entry's name, the
/// variable, and the entry's path relative to the variable's value.
const RELOCATABLE_PATHS: [(&str, &str, &str); 4] = [
    (".claude", "CLAUDE_CONFIG_DIR", ""),
    (".claude.json", "CLAUDE_CONFIG_DIR", ".claude.json"),
    (".codex", "CODEX_HOME", ""),
    (".copilot", "COPILOT_HOME", ""),
];

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Agent {
    pub id: &'static str,
    pub display_name: &'static str,
    project_skills_directory: Option<&'static str>,
    pub user_skills_directory: Option<&'static str>,
    /// The comma-separated paths whose existence shows that the agent is in use.
    markers: Option<&'static str>,
}

static AGENTS: LazyLock<Vec<Agent>> = LazyLock::new(|| {
    include_str!("agents.txt").lines().filter(|row| !row.starts_with('#')).filter_map(parse_row).collect()
});

fn parse_row(row: &'static str) -> Option<Agent> {
    let mut cells = row.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
    let mut next_cell = || cells.next().filter(|cell| *cell != "-");
    Some(Agent {
        id: next_cell()?,
        project_skills_directory: next_cell(),
        user_skills_directory: next_cell(),
        markers: next_cell(),
        display_name: next_cell()?,
    })
}

pub fn list_agents() -> &'static [Agent] {
    &AGENTS
}

/// Returns the agent with `id`, ignoring ASCII case, or else the one that people call so, as in `copilot` and `claude`.
pub fn find_agent(id: &str) -> Result<&'static Agent> {
    let agents = list_agents().iter();
    let find_by_alias = || {
        let slug = Name::slugify(id)?;
        agents.clone().find(|agent| get_short_name(agent.id) == get_short_name(slug.as_str()))
    };
    agents.clone().find(|agent| agent.id.eq_ignore_ascii_case(id)).or_else(find_by_alias).ok_or_else(|| {
        let short_names = agents.clone().map(|agent| get_short_name(agent.id));
        let suggestion = text::suggest_spelling(id, agents.clone().map(|agent| agent.id))
            .or_else(|| text::suggest_spelling(id, short_names));
        UnknownAgent { id: id.to_string(), suggestion }.into()
    })
}

/// Like `find_agent`, for a stored list. Other entries refer to its elements by ID, so an alias is an error.
pub fn find_agent_by_id(id: &str) -> Result<&'static Agent> {
    let agent = find_agent(id)?;
    if agent.id.eq_ignore_ascii_case(id) {
        return Ok(agent);
    }
    Err(UnknownAgent { id: id.to_owned(), suggestion: Some(format!("did you mean `{}`?", agent.id)) }.into())
}

/// Returns `id` without the vendor's name and the words that only say what type of product it is.
fn get_short_name(id: &str) -> &str {
    id.trim_prefix("github-").trim_prefix("openai-").trim_suffix("-cli").trim_suffix("-code").trim_suffix("-agent")
}

impl Agent {
    /// Returns the directory from which the agent loads skills in `scope`, if it has one.
    pub fn get_skills_directory(&self, scope: &Scope) -> Option<PathBuf> {
        match scope.kind {
            ScopeKind::Project => self.project_skills_directory.map(|directory| scope.root.join(directory)),
            ScopeKind::User => self.user_skills_directory.map(|directory| resolve_home_path(&scope.root, directory)),
        }
    }

    /// Returns the agent's skills directory only if it is hidden. A visible directory, such as `skills`, may contain
    /// the project's own source files.
    pub fn get_hidden_skills_directory(&self, scope: &Scope) -> Option<PathBuf> {
        self.get_skills_directory(scope)
            .filter(|directory| scope.format_path(directory).trim_prefix("~/").starts_with('.'))
    }

    /// Returns the names of the hidden project directories that are specific to this agent.
    pub fn list_project_directories(&self) -> impl Iterator<Item = &'static str> {
        let markers = self.markers.into_iter().flat_map(|markers| markers.split(',')).filter(|it| !it.contains('/'));
        markers
            .chain(self.project_skills_directory.and_then(|directory| directory.split('/').next()))
            .filter(|name| name.starts_with('.'))
    }

    pub fn is_listed_in<'a>(&self, ids: impl IntoIterator<Item = &'a String>) -> bool {
        ids.into_iter().any(|id| id.eq_ignore_ascii_case(self.id))
    }

    pub fn reads_skills(&self) -> bool {
        self.project_skills_directory.or(self.user_skills_directory).is_some()
    }

    /// Returns the agent's config format, or `None` if waggle cannot configure MCP servers for it.
    pub fn get_dialect(&self) -> Option<&'static Dialect> {
        dialect::find_dialect(self.id)
    }

    pub fn loads_plugins(&self) -> bool {
        self.get_dialect().is_some_and(|dialect| dialect.loads_plugins)
    }

    /// Returns the path of the config file that lists the agent's MCP servers in `scope`, if it has one.
    pub fn get_config_path(&self, scope: &Scope) -> Option<PathBuf> {
        let dialect = self.get_dialect()?;
        let files: Vec<_> = match scope.kind {
            ScopeKind::Project => dialect.project.iter().map(|file| scope.root.join(file)).collect(),
            ScopeKind::User => dialect.user.iter().map(|file| resolve_home_path(&scope.root, file)).collect(),
        };
        files.iter().find(|file| files.len() > 1 && file.exists()).or(files.first()).cloned()
    }

    /// Returns the path of the agent's second config file in `scope`, which no other agent reads.
    pub fn get_unshared_config_path(&self, scope: &Scope) -> Option<PathBuf> {
        let file = self.get_dialect()?.project_unshared.as_ref()?;
        (scope.kind == ScopeKind::Project).then(|| scope.root.join(file))
    }

    /// Returns whether the agent has a skills directory or a config file path in `scope`.
    pub fn supports_scope(&self, scope: &Scope) -> bool {
        self.get_skills_directory(scope).is_some() || self.get_config_path(scope).is_some()
    }

    /// Returns whether the agent supports `scope`, and one of its marker paths exists or is relocated by a variable.
    pub fn is_in_use(&self, scope: &Scope, home: &Path) -> bool {
        let mut markers = self.markers.into_iter().flat_map(|markers| markers.split(','));
        let has_marker = markers.any(|marker| match marker.strip_prefix("~/") {
            Some(marker) => get_relocated_path(marker).is_some() || resolve_home_path(home, marker).exists(),
            None => scope.kind == ScopeKind::Project && scope.root.join(marker).exists(),
        });
        has_marker && self.supports_scope(scope)
    }
}

fn resolve_home_path(home: &Path, path: &str) -> PathBuf {
    let (prefix, rest) = path.split_once('/').unwrap_or((path, ""));
    let prefix = match prefix {
        "{xdg}" => sys::get_xdg_config_directory(home),
        "{config}" => sys::get_config_directory(home),
        _ => get_relocated_path(prefix).unwrap_or_else(|| home.join(prefix)),
    };
    sys::normalize_path(&prefix.join(rest))
}

fn get_relocated_path(entry_name: &str) -> Option<PathBuf> {
    let (_, variable, subpath) = RELOCATABLE_PATHS.iter().find(|(name, ..)| *name == entry_name)?;
    Some(std::path::absolute(sys::get_env_var(variable)?).ok()?.join(subpath))
}

/// An agent ID that is not in the agent table.
#[derive(Debug, thiserror::Error)]
#[error("unknown agent `{id}`")]
pub struct UnknownAgent {
    pub id: String,
    pub suggestion: Option<String>,
}

impl Diagnostic for UnknownAgent {
    fn code(&self) -> Code {
        Code::Usage
    }

    fn hint(&self) -> Option<String> {
        let Self { suggestion, .. } = self;
        Some(format!(
            "{}run `waggle agents` to list the supported agents",
            suggestion.as_ref().map_or_default(|it| format!("{it} "))
        ))
    }
}
