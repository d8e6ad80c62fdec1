//! `waggle agents`: lists the coding agents that waggle can install packages for.

use serde::Serialize;
use waggle_core::Context;
use waggle_core::agents::{self, Agent};
use waggle_core::workspace::Workspace;
use waggle_types::Result;

#[derive(Serialize)]
pub(crate) struct AgentList {
    pub agents: Vec<AgentRow>,
}

#[derive(Serialize)]
pub(crate) struct AgentRow {
    pub name: &'static str,
    pub title: &'static str,
    /// The agent's skills directory in the current scope.
    pub path: Option<String>,
    /// The config file that lists the agent's MCP servers in the current scope.
    pub servers: Option<String>,
    pub detected: bool,
    /// Whether the manifest or the user's settings list the agent.
    #[serde(rename = "chosen")]
    pub is_configured: bool,
}

pub(crate) fn list_agents(context: &Context<'_>) -> Result<AgentList> {
    let workspace = Workspace::open_shared(context)?;
    let iter_configured_ids = || workspace.manifest.agents.iter().flatten().chain(&context.settings.agents);
    let create_row = |agent: &'static Agent| AgentRow {
        name: agent.id,
        title: agent.display_name,
        path: agent.get_skills_directory(&context.scope).map(|directory| context.scope.format_path(&directory)),
        servers: agent.get_config_path(&context.scope).map(|file| context.scope.format_path(&file)),
        detected: agent.is_in_use(&context.scope, &context.home.user_directory),
        is_configured: agent.is_listed_in(iter_configured_ids()),
    };
    Ok(AgentList { agents: agents::list_agents().iter().map(create_row).collect() })
}
