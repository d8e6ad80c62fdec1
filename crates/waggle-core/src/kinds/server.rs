//! An MCP server: an entry in each agent's config file.

use std::path::Path;

use waggle_types::error::Result;
use waggle_types::package::plugin::AutoCommand;
use waggle_types::package::{PackageId, Tree, server};
use waggle_types::project::LockedPackage;

use super::{FetchedPackage, LoadPaths, Metadata, NormalizedTree, Output, OutputPlanner, PackageKind};
use crate::agents::Agent;
use crate::config::Scope;
use crate::workspace::Workspace;

pub(super) struct ServerKind;

impl PackageKind for ServerKind {
    fn is_package_directory(&self, _: &Path) -> bool {
        false
    }

    fn list_load_paths(&self, scope: &Scope, agent: &Agent) -> LoadPaths {
        LoadPaths { agent_path: agent.get_config_path(scope), uses_shared_skills: false }
    }

    fn normalize_tree(&self, workspace: &Workspace, package: FetchedPackage<'_>) -> Result<NormalizedTree> {
        server::check_name(&package.package_id.name)?;
        workspace.reject_new_secrets(package.package_id, package.locked_source)?;
        Ok(NormalizedTree::unchanged(package.tree))
    }

    fn read_metadata(&self, _: &Tree) -> Result<Metadata> {
        Ok(Metadata::default())
    }

    fn plan_outputs(
        &self,
        planner: &OutputPlanner<'_>,
        package_id: &PackageId,
        locked: &LockedPackage,
        _: Option<&Tree>,
    ) -> Result<Vec<Output>> {
        let Some(server) = locked.source.server() else { return Ok(Vec::new()) };
        let mut outputs = vec![Output::AutoCommand(AutoCommand::new("server", server))];
        for agent in planner.list_agents(package_id) {
            outputs.push(planner.plan_server_entry(agent, &package_id.name, server, false)?);
        }
        Ok(outputs)
    }
}
