//! Lists MCP servers for `mcp list` and `mcp show`, without starting them.

use std::collections::BTreeMap;

use serde::Serialize;
use waggle_gate::Assessment;
use waggle_types::error::Result;
use waggle_types::package::plugin::PluginPaths;
use waggle_types::package::{Digest, Kind, Name, PackageId, Server};
use waggle_types::project::LockedPackage;

use super::plugins::InstalledPlugin;
use super::{PackageScope, PackageState, open_user_workspace};
use crate::kinds::OutputPlanner;
use crate::sync::command_trust::is_trusted;
use crate::target_agents::TargetAgents;
use crate::workspace::Workspace;
use crate::{Context, installer};

#[derive(Serialize)]
pub struct ListedServer {
    pub name: Name,
    pub version: Option<String>,
    pub source: PackageScope,
    /// The catalog source or the plugin that provides the server, or `None` if it was added manually.
    pub origin: Option<String>,
    #[serde(skip)]
    pub plugin: Option<Name>,
    pub state: PackageState,
    /// Whether the user trusts waggle to start or connect to the server in this scope.
    pub trusted: bool,
    #[serde(flatten)]
    pub server: Server,
    /// The agent config files that should have an entry for the server.
    pub configs: Vec<String>,
    /// The names of the server's tools, if the lockfile pins them.
    pub tools: Option<Vec<String>>,
    pub unsupported: Vec<String>,
    /// The digest of the server's package, or of the plugin that contains it.
    pub digest: Digest,
}

impl ListedServer {
    /// Returns the environment variables that the user must set.
    pub fn list_required_variables(&self) -> impl Iterator<Item = &str> {
        let required = self.server.list_variables().into_iter().filter(|(_, is_required)| *is_required);
        required.map(|(name, _)| name).filter(|name| !PluginPaths::VARIABLES.contains(name))
    }
}

#[derive(Serialize)]
pub struct ServerList {
    pub servers: Vec<ListedServer>,
}

pub fn list_servers(context: &Context<'_>) -> Result<ServerList> {
    let workspace = Workspace::open_shared(context)?;
    let mut servers = list_scope_servers(context, &workspace)?;
    if let Some(user_workspace) = open_user_workspace(context, &workspace)? {
        servers.extend(list_scope_servers(context, &user_workspace)?);
    }
    servers.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(ServerList { servers })
}

/// Reads the installed plugins that contain servers.
pub fn list_plugins_with_servers<'w>(context: &Context<'_>, workspace: &'w Workspace) -> Vec<InstalledPlugin<'w>> {
    let plugins = workspace
        .lockfile
        .filter_by_kind(Kind::Plugin)
        .filter(|(_, locked)| locked.components().any(|it| it.kind.is_config_entry()));
    waggle_sys::parallel::map(plugins, |(package_id, locked)| {
        InstalledPlugin::read(context, workspace, package_id, locked)
    })
}

/// Returns the servers of `installed_plugin`, each with its installed name.
pub fn list_plugin_servers<'i>(
    installed_plugin: &'i InstalledPlugin<'_>,
) -> impl Iterator<Item = (&'i Name, &'i Server)> {
    let servers = installed_plugin.plugin.iter().flat_map(|plugin| &plugin.servers);
    servers.map(|(name, server)| {
        (installed_plugin.locked.provides.get(&Kind::Mcp.package_id(name)).unwrap_or(name), server)
    })
}

pub fn list_scope_servers(context: &Context<'_>, workspace: &Workspace) -> Result<Vec<ListedServer>> {
    let scope = &workspace.scope;
    let manifest = &workspace.manifest;
    let target_agents = TargetAgents::from_manifest(scope, manifest)?;
    let planner = OutputPlanner::new(workspace, manifest, &target_agents);
    let mut configs = BTreeMap::new();
    let mut describe_server =
        |package_id: &PackageId, locked: &LockedPackage, tree, name: &Name, server: &Server| -> Result<ListedServer> {
            let layout = planner.plan_layout(package_id, locked, tree)?;
            let entries: Vec<_> = layout.config_entries.iter().filter(|entry| entry.name == *name).collect();
            let match_results = entries.iter().map(|entry| {
                let config = configs
                    .entry(entry.section.clone())
                    .or_insert_with(|| installer::read_config(scope, &entry.section));
                config.as_ref().map_or(Some(false), |config| entry.matches_config(config))
            });
            let state = match match_results.min() {
                _ if manifest.disabled.contains(package_id) => PackageState::Disabled,
                Some(None) => PackageState::Missing,
                Some(Some(false)) => PackageState::Modified,
                Some(Some(true)) | None => PackageState::Enabled,
            };
            let is_component = package_id.kind.has_components();
            Ok(ListedServer {
                name: name.clone(),
                version: locked.source.format_version().filter(|_| !is_component),
                source: PackageScope::from_workspace(workspace),
                origin: if is_component {
                    Some(package_id.to_string())
                } else {
                    locked.source.get_catalog_source().map(|name| name.to_string())
                },
                plugin: is_component.then(|| package_id.name.clone()),
                state,
                trusted: is_trusted(context, scope, locked.digest),
                server: server.clone(),
                configs: entries.iter().map(|entry| scope.format_path(&entry.section.file)).collect(),
                tools: locked.tools.get(name).map(|tools| tools.keys().cloned().collect()),
                unsupported: if is_component { Vec::new() } else { layout.describe_unsupported_components() },
                digest: locked.digest,
            })
        };
    let mut servers = Vec::new();
    for (package_id, locked) in workspace.lockfile.filter_by_kind(Kind::Mcp) {
        if let Some(server) = locked.source.server() {
            servers.push(describe_server(package_id, locked, None, &package_id.name, server)?);
        }
    }
    for installed_plugin in &list_plugins_with_servers(context, workspace) {
        for (name, server) in list_plugin_servers(installed_plugin) {
            servers.push(describe_server(
                installed_plugin.package_id,
                installed_plugin.locked,
                installed_plugin.tree.as_ref(),
                name,
                server,
            )?);
        }
    }
    Ok(servers)
}

#[derive(Serialize)]
pub struct ServerDetails {
    #[serde(flatten)]
    pub listed: ListedServer,
    /// Maps each required environment variable to whether it is set.
    pub variables: BTreeMap<String, bool>,
    #[serde(flatten)]
    pub assessment: Assessment,
}

pub fn get_server_details(context: &Context<'_>, name: &Name) -> Result<ServerDetails> {
    let Some(listed) = list_servers(context)?.servers.into_iter().find(|server| server.name == *name) else {
        return Err(Workspace::open_shared(context)?.create_not_installed_error(&(&Kind::Mcp.package_id(name)).into()));
    };
    Ok(ServerDetails {
        variables: listed
            .list_required_variables()
            .map(|name| (name.to_owned(), waggle_sys::get_env_var(name).is_some()))
            .collect(),
        assessment: context.scan_tree(listed.server.to_tree()?, true).into_assessment(),
        listed,
    })
}
