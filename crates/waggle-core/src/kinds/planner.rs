//! The agents of a scope, and the directories and config files in which each receives packages.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use waggle_types::error::{Error, Result};
use waggle_types::package::{Name, PackageId, Server};
use waggle_types::project::{LockedPackage, Manifest};

use super::output::Output;
use crate::agents::Agent;
use crate::agents::config::ConfigSection;
use crate::config::Scope;
use crate::installer::ConfigEntry;
use crate::target_agents::TargetAgents;
use crate::workspace::Workspace;

/// Plans the outputs of packages for the target agents of one scope.
pub struct OutputPlanner<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) manifest: &'a Manifest,
    /// The agents that the manifest lists.
    pub(super) manifest_agents: &'a TargetAgents,
    /// The agents that the user's config lists.
    personal_agents: Option<&'a TargetAgents>,
    /// The config sections of each agent. They are resolved lazily, because only servers need them.
    config_sections: OnceLock<Result<BTreeMap<&'static Agent, AgentConfigSections>>>,
}

struct AgentConfigSections {
    /// The section that normally receives server entries.
    default_section: Option<ConfigSection>,
    /// The section in a config file that the agent does not share with other agents.
    unshared_section: Option<ConfigSection>,
}

/// Returns the name of the symlink to the package's install directory. Agents that load a plugin natively identify it
/// by this name.
pub fn get_link_name<'a>(package_id: &'a PackageId, locked: &'a LockedPackage) -> &'a Name {
    locked.provides.get(package_id).unwrap_or(&package_id.name)
}

/// Returns the server section of `agent` in `file`, or `None` if `file` is `None` or `agent` has no config dialect.
fn resolve_config_section(scope: &Scope, agent: &Agent, file: Option<PathBuf>) -> Result<Option<ConfigSection>> {
    let Some((file, dialect)) = file.zip(agent.get_dialect()) else { return Ok(None) };
    Ok(Some(ConfigSection { file: scope.resolve_write_path(&file)?, key: dialect.section.clone() }))
}

impl<'a> OutputPlanner<'a> {
    pub fn new(workspace: &'a Workspace, manifest: &'a Manifest, manifest_agents: &'a TargetAgents) -> Self {
        Self { workspace, manifest, manifest_agents, personal_agents: None, config_sections: OnceLock::new() }
    }

    /// Adds `personal_agents`, which come from the user's config and are not recorded in committed files.
    pub fn with_personal_agents(self, personal_agents: &'a TargetAgents) -> Self {
        Self { personal_agents: Some(personal_agents), ..self }
    }

    pub(super) fn list_agent_sets(&self) -> impl Iterator<Item = &'a TargetAgents> + use<'a> {
        [self.manifest_agents].into_iter().chain(self.personal_agents)
    }

    pub(super) fn list_agents(&self, package_id: &PackageId) -> Vec<&'static Agent> {
        let personal_agents = self
            .personal_agents
            .into_iter()
            .flat_map(|personal_agents| personal_agents.agents.difference(&self.manifest_agents.agents));
        self.manifest_agents
            .agents
            .iter()
            .chain(personal_agents)
            .copied()
            .filter(|agent| !self.manifest.is_skipped_for_agent(package_id, agent.id))
            .collect()
    }

    pub(super) fn get_skills_directory(&self, agent: &Agent) -> Option<&'a PathBuf> {
        self.list_agent_sets()
            .flat_map(|agent_set| &agent_set.skills_directories)
            .find(|(candidate, _)| *candidate == agent)
            .map(|(_, directory)| directory)
    }

    fn get_config_sections(&self) -> Result<&BTreeMap<&'static Agent, AgentConfigSections>> {
        let scope = &self.workspace.scope;
        let resolve_agent_sections = |agent: &&'static Agent| {
            let default_section = resolve_config_section(scope, agent, agent.get_config_path(scope))?;
            let unshared_section = resolve_config_section(scope, agent, agent.get_unshared_config_path(scope))?;
            Ok((*agent, AgentConfigSections { default_section, unshared_section }))
        };
        let resolve_all_sections =
            || self.list_agent_sets().flat_map(|agent_set| &agent_set.agents).map(resolve_agent_sections).collect();
        self.config_sections.get_or_init(resolve_all_sections).as_ref().map_err(Error::clone)
    }

    /// Returns the entry for `server` in the config file of `agent`, or `Output::Unsupported` with the reason. If
    /// `is_loaded_from_plugin` is set, another agent loads the server from its plugin, so an unshared config file is
    /// preferred.
    pub(super) fn plan_server_entry(
        &self,
        agent: &'static Agent,
        name: &Name,
        server: &Server,
        is_loaded_from_plugin: bool,
    ) -> Result<Output> {
        let config_sections = self.get_config_sections()?.get(agent);
        let section = config_sections.and_then(|it| {
            it.unshared_section.as_ref().filter(|_| is_loaded_from_plugin).or(it.default_section.as_ref())
        });
        let entry = match (agent.get_dialect(), section) {
            (None, _) => Err("waggle does not support its config file".to_owned()),
            (_, None) => Err("it reads servers only from the user's config, which `-g` writes".to_owned()),
            (Some(dialect), Some(section)) => dialect.format_entry(name, server).map(|fields| ConfigEntry {
                section: section.clone(),
                name: name.clone(),
                fields,
            }),
        };
        Ok(match entry {
            Ok(entry) => Output::ConfigEntry { agent, entry },
            Err(reason) => Output::Unsupported { agent, description: format!("the server `{name}`: {reason}") },
        })
    }
}
