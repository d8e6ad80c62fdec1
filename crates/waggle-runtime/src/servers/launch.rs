//! Selects the MCP servers that waggle itself may start or connect to. Each must be enabled or named explicitly, match
//! the lockfile, pass the gate, and be trusted.

use waggle_core::Context;
use waggle_core::inventory::servers::{list_plugin_servers, list_plugins_with_servers};
use waggle_core::sync::command_trust::PackageCommands;
use waggle_core::sync::resolution::Resolution;
use waggle_core::sync::{PolicyChecker, PolicySubject, ReleaseStatus, SyncOptions, command_trust};
use waggle_core::workspace::Workspace;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::plugin::AutoCommand;
use waggle_types::package::{Kind, Name, PackageId, Server, Tree};
use waggle_types::project::{LockedSource, ToolDigests};

use super::error::ServerLockError;
use crate::mcp::ServerTarget;

pub struct LaunchableServer {
    pub name: Name,
    /// The id of the package that provides the server: the server itself or its plugin.
    pub owner: PackageId,
    pub locked_source: LockedSource,
    pub tree: Tree,
    auto_commands: Vec<AutoCommand>,
    server: Server,
    pub pinned_tools: Option<ToolDigests>,
}

impl LaunchableServer {
    pub fn build_target(&self, workspace: &Workspace) -> Result<ServerTarget> {
        ServerTarget::new(&self.server, workspace.scope.root.clone())
    }
}

/// Returns the servers in `names`, or all enabled servers if `names` is empty, sorted by name.
pub fn list_launchable_servers(
    context: &Context<'_>,
    workspace: &Workspace,
    names: &[Name],
    options: &SyncOptions,
) -> Result<Vec<LaunchableServer>> {
    let Workspace { manifest, lockfile, .. } = workspace;
    let is_selected = |name: &Name, owner: &PackageId| {
        if names.is_empty() { !manifest.disabled.contains(owner) } else { names.contains(name) }
    };
    let resolution = Resolution::from_lockfile(manifest, lockfile);
    let mut servers = Vec::new();
    for (package_id, requirement) in resolution
        .packages
        .iter()
        .filter(|(package_id, _)| package_id.kind.is_config_entry() && is_selected(&package_id.name, package_id))
    {
        let inline_source =
            requirement.server().map(|server| LockedSource::Server { server: server.clone(), catalog_entry: None });
        let locked_source = inline_source.or(resolution.selected.get(package_id).cloned());
        let Some((server, locked_source)) =
            locked_source.as_ref().and_then(LockedSource::server).cloned().zip(locked_source)
        else {
            return Err(ServerLockError::NotLocked { package_id: package_id.clone() }.into());
        };
        workspace.reject_new_secrets(package_id, &locked_source).map_err(|error| error.with_context(package_id))?;
        let tree = server.to_tree()?;
        let auto_commands = vec![AutoCommand::new("server", &server)];
        let pinned_tools =
            lockfile.packages.get(package_id).and_then(|locked| locked.tools.get(&package_id.name)).cloned();
        servers.push(LaunchableServer {
            name: package_id.name.clone(),
            owner: package_id.clone(),
            locked_source,
            tree,
            auto_commands,
            server,
            pinned_tools,
        });
    }
    for installed_plugin in &list_plugins_with_servers(context, workspace) {
        let owner = installed_plugin.package_id;
        if !installed_plugin
            .locked
            .components()
            .any(|component| component.kind.is_config_entry() && is_selected(&component.name, owner))
        {
            continue;
        }
        let tree = installed_plugin.require_unmodified_tree()?;
        let auto_commands = installed_plugin.plugin.clone()?.list_auto_commands();
        let plugin_paths = installed_plugin.get_plugin_paths();
        for (name, server) in list_plugin_servers(installed_plugin).filter(|(name, _)| is_selected(name, owner)) {
            let mut server = server.map(|text| plugin_paths.expand_variables(text));
            if let Server::Local { env, .. } = &mut server {
                env.extend(plugin_paths.list_variables());
            }
            servers.push(LaunchableServer {
                name: name.clone(),
                owner: owner.clone(),
                locked_source: installed_plugin.locked.source.clone(),
                tree: tree.clone(),
                auto_commands: auto_commands.clone(),
                server,
                pinned_tools: lockfile.packages.get(owner).and_then(|locked| locked.tools.get(name)).cloned(),
            });
        }
    }
    if let Some(unknown_name) = names.iter().find(|name| !servers.iter().any(|server| server.name == **name)) {
        return Err(workspace.create_not_installed_error(&(&Kind::Mcp.package_id(unknown_name)).into()));
    }

    let mut packages: Vec<_> = servers.iter().collect();
    packages.dedup_by_key(|server| &server.owner);
    let subjects = packages.iter().map(|it| PolicySubject {
        package_id: &it.owner,
        locked_source: &it.locked_source,
        tree: &it.tree,
        release: ReleaseStatus::Locked,
    });
    PolicyChecker { context, workspace, options, consequence: "no server was started" }
        .check_packages(manifest, subjects)?;
    let commands = packages.iter().map(|it| PackageCommands {
        package_id: &it.owner,
        digest: it.tree.digest(),
        auto_commands: &it.auto_commands,
    });
    command_trust::require_trust(context, &workspace.scope, options, &Vec::from_iter(commands))?;
    servers.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(servers)
}
