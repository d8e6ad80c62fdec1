//! Loads the skills, tools, servers and hooks of a run. A project's commands are used only if the user trusts them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use waggle_core::config::{Scope, ScopeKind};
use waggle_core::inventory::plugins::InstalledPlugin;
use waggle_core::sync::command_trust::PackageCommands;
use waggle_core::sync::{SyncOptions, command_trust};
use waggle_core::workspace::Workspace;
use waggle_core::{Context, agent_files, agents};
use waggle_sys as sys;
use waggle_sys::LockMode;
use waggle_types::error::{Annotate, Code, LogError, Result};
use waggle_types::package::plugin::{Hook, PluginPaths};
use waggle_types::package::{Digest, Kind};
use waggle_types::text;

use super::error::RunError;
use super::grants::GrantedTools;
use crate::definitions::DefinitionLoader;
use crate::engine::{CommandOrigin, Engine, Hooks, PathGuard, SkillSet, Tool, ToolExecutor};
use crate::mcp::ServerTarget;
use crate::servers::check::check_server_tools;
use crate::servers::launch::{LaunchableServer, list_launchable_servers};

#[derive(Default)]
pub(super) struct RunResources {
    pub skill_set: SkillSet,
    /// All tools that can be granted. An MCP server's tools are added when it is connected.
    pub tools: Vec<Tool>,
    pub hooks: Hooks,
    pub digests: BTreeMap<String, Digest>,
    servers: Vec<(LaunchableServer, Scope, ServerTarget)>,
    /// The files and directories that agents load in the workspace, without symlinks. Listed only if edits are granted.
    agent_paths: BTreeSet<PathBuf>,
}

impl RunResources {
    pub(super) fn load(
        loader: &DefinitionLoader<'_>,
        granted_tools: &GrantedTools,
        options: &SyncOptions,
    ) -> Result<Self> {
        let context = loader.context;
        let skill_set = super::skills::load_skill_set(loader, options)?;
        let digests = skill_set.digests().collect();
        let tools = Tool::GRANTABLE.map(Tool::builtin).into();
        let mut resources = Self { skill_set, tools, digests, ..Self::default() };
        resources
            .add_user_hooks(context)
            .map_err(|error| error.with_context(context.home.abbreviate_path(&context.home.get_config_path())))?;
        for plugin in &loader.plugins {
            resources.add_plugin(context, plugin, granted_tools, options)?;
        }
        if granted_tools.allows_edits() {
            let discovery = match context.scope.kind {
                ScopeKind::Project => waggle_core::scan::discover_agent_files(context, loader.get_current_workspace()),
                ScopeKind::User => agent_files::discover_in_project(&context.cwd, []),
            };
            let files = discovery.files.into_iter().map(|file| file.real_path);
            resources.agent_paths = files
                .chain(discovery.packages.into_keys())
                .chain(discovery.directories)
                .chain(discovery.absent_files)
                .collect();
        }
        let servers = loader.list_enabled_servers();
        for workspace in &loader.workspaces {
            let granted_servers = servers.iter().filter(|(package_id, server_workspace, _)| {
                server_workspace.scope.kind == workspace.scope.kind && granted_tools.includes_package(package_id)
            });
            let server_names: Vec<_> = granted_servers.map(|(package_id, ..)| package_id.name.clone()).collect();
            if server_names.is_empty() {
                continue;
            }
            for server in
                list_launchable_servers(&context.with_scope(&workspace.scope), workspace, &server_names, options)?
            {
                resources.digests.insert(server.owner.to_string(), server.tree.digest());
                if !options.dry_run {
                    let target = server.build_target(workspace).map_err(|error| error.with_context(&server.name))?;
                    resources.servers.push((server, workspace.scope.clone(), target));
                }
            }
        }
        Ok(resources)
    }

    fn add_user_hooks(&mut self, context: &Context<'_>) -> Result<()> {
        let mut errors = Vec::new();
        let hooks = context.settings.hooks.as_ref().map_or_default(|table| Hook::parse_all(table, &mut errors));
        if !errors.is_empty() {
            return Err(RunError::InvalidHooks { errors }.into());
        }
        hooks.iter().try_for_each(|hook| self.hooks.register(hook, &CommandOrigin::User))
    }

    fn add_plugin(
        &mut self,
        context: &Context<'_>,
        installed_plugin: &InstalledPlugin<'_>,
        granted_tools: &GrantedTools,
        options: &SyncOptions,
    ) -> Result<()> {
        let InstalledPlugin { workspace, package_id, locked, .. } = installed_plugin;
        let plugin = installed_plugin.plugin.clone()?;
        self.digests.insert(package_id.to_string(), locked.digest);
        let hooks: Vec<_> = plugin.hooks.iter().filter(|hook| Hooks::has_supported_event(hook)).collect();
        let has_tools = granted_tools.includes_package(package_id);
        if !has_tools && hooks.is_empty() {
            return Ok(());
        }
        match command_trust::require_trust(
            context,
            &workspace.scope,
            options,
            &[PackageCommands { package_id, digest: locked.digest, auto_commands: &plugin.list_auto_commands() }],
        ) {
            Err(error) if error.code() == Code::Untrusted && !has_tools => {
                context.frontend.warn(&format!(
                    "the hooks of `{package_id}` are skipped because they are not trusted; pass `--trust` to trust them"
                ));
                return Ok(());
            }
            trust_result => trust_result?,
        }
        let origin = CommandOrigin::Plugin(PluginPaths {
            project: sys::to_slash_string(&get_workspace_root(context)),
            ..installed_plugin.get_plugin_paths()
        });
        self.tools.extend(plugin.tools.iter().map(|tool| Tool::from_plugin(package_id, tool, &origin)));
        for hook in hooks {
            if let Err(error) = self.hooks.register(hook, &origin) {
                let denies_calls = self.hooks.register_denial(hook, &error.message());
                let effect = if denies_calls { "the calls that it would check are denied" } else { "it is skipped" };
                context.frontend.warn(&format!("{package_id}: {error}, so {effect}"));
            }
        }
        Ok(())
    }

    /// Connects to the granted MCP servers and adds their tools. The tool definitions must pass the gate, and must
    /// match the lockfile if they are pinned.
    pub(super) fn connect_servers(
        &mut self,
        context: &Context<'_>,
        engine: &mut Engine,
        tool_executor: &mut ToolExecutor<'_>,
    ) -> Result<()> {
        let targets: Vec<_> = self.servers.iter().map(|(.., target)| target).collect();
        let connections =
            engine.connect_servers(context.create_fetcher().network, &targets, context.settings.timeout())?;
        for ((server, scope, target), connection) in self.servers.drain(..).zip(connections) {
            let name = &server.name;
            let connection = connection.map_err(|error| {
                error.with_context(name).with_hint(format!("run `waggle mcp check {name}` to test the server"))
            })?;
            let workspace = Workspace::open(context, &scope, LockMode::Shared)?;
            let checked_server = check_server_tools(
                &context.with_scope(&scope),
                &workspace,
                &server,
                connection.get_description(),
                false,
            )?;
            if !checked_server.changes.is_empty() {
                let changes = checked_server.changes.iter().map(|change| format!("{}: {}", change.tool, change.kind));
                let error = RunError::ChangedServerTools { name: name.clone() };
                return Err(error.with_details(changes));
            } else if checked_server.blocked {
                let error = RunError::BlockedServerTools { name: name.clone(), severity: checked_server.severity };
                return Err(
                    error.with_details(checked_server.findings.iter().map(|it| text::summarize(&it.to_string(), 300)))
                );
            }
            self.tools.extend(tool_executor.add_server(&Kind::Mcp.package_id(name), connection, target));
        }
        Ok(())
    }
}

/// Returns the project root or, outside a project, the current directory.
pub(super) fn get_workspace_root(context: &Context<'_>) -> PathBuf {
    if context.scope.kind == ScopeKind::Project { context.scope.root.clone() } else { context.cwd.clone() }
}

impl RunResources {
    pub(super) fn create_guard(&self, context: &Context<'_>) -> PathGuard {
        let scope = &context.scope;
        let directories = agents::list_agents().iter().filter_map(|agent| agent.get_hidden_skills_directory(scope));
        let paths = directories.chain(agents::list_agents().iter().filter_map(|agent| agent.get_config_path(scope)));
        let paths = paths
            .filter_map(|path| {
                sys::resolve_symlinks(&path).ok_or_log(format_args!("cannot resolve {}", path.display()))
            })
            .chain(self.agent_paths.iter().cloned());
        PathGuard::new(get_workspace_root(context), context.home.clone(), paths.collect())
    }
}
