//! The agents that a scope installs packages for, and their skills directories.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use waggle_types::error::{Annotate, Code, Diagnostic, LogError, Result};
use waggle_types::package::PackageId;
use waggle_types::project::{MANIFEST_FILE, Manifest, ManifestFile};

use crate::agents::Agent;
use crate::config::{Scope, ScopeKind};
use crate::{Context, agents};

/// The agents of one `agents` list, from a manifest or from the user's config.
#[derive(Debug, Default, PartialEq)]
pub struct TargetAgents {
    pub agents: BTreeSet<&'static Agent>,
    /// The agents that read skills in this scope, each with its skills directory. Symlinks are resolved.
    pub skills_directories: Vec<(&'static Agent, PathBuf)>,
}

impl TargetAgents {
    /// Looks up the agents with `ids`. `file_name` is the file that lists them, for error messages.
    pub fn new(scope: &Scope, ids: &[String], file_name: &str) -> Result<Self> {
        let mut target_agents = Self::default();
        for id in ids {
            let agent = agents::find_agent_by_id(id)
                .map_err(|error| error.with_code(Code::InvalidFile).with_context(file_name))?;
            let directory =
                agent.get_skills_directory(scope).map(|directory| scope.resolve_write_path(&directory)).transpose()?;
            target_agents.agents.insert(agent);
            if let Some(directory) = directory {
                target_agents.skills_directories.push((agent, directory));
            }
        }
        Ok(target_agents)
    }

    pub fn from_manifest(scope: &Scope, manifest: &Manifest) -> Result<Self> {
        Self::new(scope, manifest.agents.as_deref().unwrap_or_default(), MANIFEST_FILE)
    }

    pub fn list_directories(&self) -> BTreeSet<PathBuf> {
        self.skills_directories.iter().map(|(_, directory)| directory.clone()).collect()
    }

    /// Returns the skills directories of the agents for which `manifest` does not skip `package_id`.
    pub fn list_package_directories(&self, manifest: &Manifest, package_id: &PackageId) -> BTreeSet<PathBuf> {
        self.skills_directories
            .iter()
            .filter(|(agent, _)| !manifest.is_skipped_for_agent(package_id, agent.id))
            .map(|(_, directory)| directory.clone())
            .collect()
    }
}

/// Adds the agents in `requested_ids` to `manifest`, and returns them. If none is requested and `manifest` has no
/// `agents` list, adds the agents that are detected as in use.
pub fn select_agents(
    context: &Context<'_>,
    manifest: &mut ManifestFile,
    requested_ids: &[String],
    skills_only: bool,
) -> Result<Vec<&'static Agent>> {
    let mut agents = requested_ids.iter().map(|id| agents::find_agent(id)).collect::<Result<Vec<_>>>()?;
    let scope = &context.scope;
    let is_supported = |agent: &Agent| {
        if skills_only { agent.get_skills_directory(scope).is_some() } else { agent.supports_scope(scope) }
    };
    if let Some(agent) = agents.iter().find(|agent| !is_supported(agent)) {
        let (reason, hint) = match scope.kind {
            _ if skills_only && !agent.reads_skills() => {
                ("reads no skills from files", "install only MCP servers for this agent")
            }
            ScopeKind::User => ("reads skills only from a project", "install without `-g`"),
            ScopeKind::Project => ("reads nothing from a project", "install with `-g`"),
        };
        return Err(UnsupportedAgent { agent_name: agent.display_name, reason }.with_hint(hint));
    }
    if requested_ids.is_empty() && manifest.agents.is_none() {
        let is_personal = |agent: &Agent| agent.is_listed_in(&context.settings.agents);
        agents.extend(
            agents::list_agents()
                .iter()
                .filter(|agent| !is_personal(agent) && agent.is_in_use(&context.scope, &context.home.user_directory)),
        );
    }
    for agent in &agents {
        manifest.add_agent(agent.id);
    }
    Ok(agents)
}

/// Maps each skills directory to the agent that must be selected to install into it. The agent is `None` for the shared
/// directory, which needs none, and for directories that waggle never installs into.
pub type SkillDirectories = BTreeMap<PathBuf, Option<&'static Agent>>;

/// Returns the directories of `scope` from which any agent reads skills, whether or not that agent is selected.
pub fn find_skill_directories(scope: &Scope) -> SkillDirectories {
    let get_agent_directory = |agent: &'static Agent| {
        let directory = agent.get_hidden_skills_directory(scope)?;
        Some((
            scope
                .resolve_write_path(&directory)
                .ok_or_log("cannot resolve an agent's skills directory")
                .filter(|directory| directory.is_dir())?,
            Some(agent),
        ))
    };
    let shared_directory = scope
        .resolve_write_path(&scope.get_skills_directory())
        .ok_or_log("cannot resolve the skills directory")
        .map(|directory| (directory, None));
    // Several agents also read `skills` in their own hidden directory, such as `.cursor` or `.github`.
    let entries = std::fs::read_dir(&scope.root).ok_or_log(format_args!("cannot list {}", scope.root.display()));
    let hidden_names = entries
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok_or_log("cannot read a directory entry"))
        .map(|entry| entry.file_name());
    let hidden_names = hidden_names.filter(|name| name.as_encoded_bytes().starts_with(b".") && name != ".waggle");
    let other_directories = hidden_names
        .flat_map(|name| ["skills", "skill"].map(|agent_directory| scope.root.join(&name).join(agent_directory)));
    let other_directories = other_directories.filter(|directory| directory.is_dir()).filter_map(|directory| {
        Some((scope.resolve_write_path(&directory).ok_or_log("cannot resolve a skills directory")?, None))
    });
    other_directories
        .chain(agents::list_agents().iter().rev().filter_map(get_agent_directory))
        .chain(shared_directory)
        .collect()
}

/// A requested agent that cannot load the packages in this scope.
#[derive(Debug, thiserror::Error)]
#[error("{agent_name} {reason}")]
pub struct UnsupportedAgent {
    pub agent_name: &'static str,
    pub reason: &'static str,
}

impl Diagnostic for UnsupportedAgent {
    fn code(&self) -> Code {
        Code::Usage
    }
}
