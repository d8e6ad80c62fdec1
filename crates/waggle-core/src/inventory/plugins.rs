//! Lists the installed plugins, for `plugin list` and `plugin show`.

use std::path::PathBuf;

use serde::Serialize;
use waggle_gate::Assessment;
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, LogError, Result};
use waggle_types::package::plugin::{AutoCommand, PluginPaths};
use waggle_types::package::{Digest, Kind, Name, PackageId, Plugin, Tree};
use waggle_types::project::LockedPackage;

use super::error::InventoryError;
use super::{PackageScope, PackageState, open_user_workspace};
use crate::Context;
use crate::installer::disk;
use crate::kinds::OutputPlanner;
use crate::sync::command_trust::is_trusted;
use crate::target_agents::TargetAgents;
use crate::workspace::Workspace;

/// A locked plugin and its state on this machine.
pub struct InstalledPlugin<'w> {
    pub workspace: &'w Workspace,
    pub package_id: &'w PackageId,
    pub locked: &'w LockedPackage,
    pub state: PackageState,
    /// The files in the install directory, or the cached files if that directory does not exist.
    pub tree: Option<Tree>,
    pub plugin: Result<Plugin>,
}

impl<'w> InstalledPlugin<'w> {
    pub fn read_all(context: &Context<'_>, workspace: &'w Workspace) -> Vec<Self> {
        parallel::map(workspace.lockfile.filter_by_kind(Kind::Plugin), |(package_id, locked)| {
            Self::read(context, workspace, package_id, locked)
        })
    }

    pub fn read(
        context: &Context<'_>,
        workspace: &'w Workspace,
        package_id: &'w PackageId,
        locked: &'w LockedPackage,
    ) -> Self {
        let directory = workspace.get_install_directory(package_id).filter(|directory| disk::exists(directory));
        let read_files = |directory: &PathBuf| {
            disk::read_tree(directory, &workspace.list_known_files(package_id))
                .ok_or_log(format_args!("cannot read the installed files of {package_id}"))
        };
        let tree = directory.as_ref().map_or_else(|| context.get_package_cache().get(locked.digest), read_files);
        let state = match &tree {
            _ if workspace.manifest.disabled.contains(package_id) => PackageState::Disabled,
            _ if directory.is_none() => PackageState::Missing,
            Some(tree) if tree.digest() == locked.digest => PackageState::Enabled,
            Some(tree) if workspace.is_from_earlier_lockfile(package_id, &tree.get_file_hashes()) => {
                PackageState::Outdated
            }
            _ => PackageState::Modified,
        };
        let create_not_found_error = || InventoryError::FilesUnavailable { package: package_id.to_string() }.into();
        let plugin = tree
            .as_ref()
            .ok_or_else(create_not_found_error)
            .and_then(|tree| Plugin::from_tree(tree).map_err(|error| error.with_context(package_id)));
        Self { workspace, package_id, locked, state, tree, plugin }
    }

    /// Returns the values of the plugin's path variables for the commands that waggle itself runs.
    pub fn get_plugin_paths(&self) -> PluginPaths {
        let scope = &self.workspace.scope;
        let name = &self.package_id.name;
        let [root, data, project] =
            [&scope.get_plugins_directory().join(name.as_str()), &scope.get_data_directory(name), &scope.root]
                .map(|it| sys::to_slash_string(it));
        PluginPaths { root, data, project }
    }

    /// Returns the plugin's files. Fails unless the plugin is enabled and matches the lockfile, as it must before its
    /// commands run.
    pub fn require_unmodified_tree(&self) -> Result<&Tree> {
        self.tree.as_ref().filter(|_| self.state == PackageState::Enabled).ok_or_else(|| {
            InventoryError::ModifiedFiles { directory: self.workspace.format_install_directory(self.package_id) }.into()
        })
    }
}

/// Returns the name and directory of each skill of the plugin `package_id`. The directories are the derived copies if
/// any exist, and otherwise those inside the plugin.
pub fn list_skill_directories(
    workspace: &Workspace,
    package_id: &PackageId,
    locked: &LockedPackage,
) -> Vec<(Name, PathBuf)> {
    let iter_skills = || locked.provides.iter().filter(|(component, _)| component.kind == Kind::Skill);
    let derived_copies =
        iter_skills().map(|(_, name)| (name.clone(), workspace.scope.get_skills_directory().join(name.as_str())));
    let derived_copies: Vec<_> = derived_copies.filter(|(_, directory)| directory.exists()).collect();
    if !derived_copies.is_empty() || iter_skills().next().is_none() {
        return derived_copies;
    }
    let find_bundled_skills = || {
        let root = workspace.get_install_directory(package_id)?;
        let tree = disk::read_tree(&root, &workspace.list_known_files(package_id))
            .ok_or_log(format_args!("cannot read the installed files of {package_id}"))?;
        let plugin = Plugin::from_tree(&tree).ok_or_log(format_args!("cannot parse {package_id}"))?;
        Some(
            iter_skills()
                .filter_map(|(component, name)| Some((name.clone(), root.join(plugin.skills.get(&component.name)?))))
                .collect(),
        )
    };
    find_bundled_skills().unwrap_or_default()
}

#[derive(Serialize)]
pub struct ListedPlugin {
    pub name: Name,
    pub version: Option<String>,
    pub description: String,
    pub source: PackageScope,
    pub origin: String,
    pub path: PathBuf,
    #[serde(skip)]
    pub display_path: String,
    pub state: PackageState,
    /// Whether the user trusts waggle to run the plugin's commands in this scope.
    pub trusted: bool,
    pub skills: Vec<Name>,
    pub commands: Vec<String>,
    pub agents: Vec<String>,
    /// The events for which the plugin has hooks.
    pub hooks: Vec<String>,
    pub servers: Vec<Name>,
    pub tools: Vec<String>,
}

#[derive(Serialize)]
pub struct PluginList {
    pub plugins: Vec<ListedPlugin>,
}

impl ListedPlugin {
    fn new(
        context: &Context<'_>,
        InstalledPlugin { workspace, package_id, locked, state, plugin, .. }: &InstalledPlugin<'_>,
    ) -> Self {
        let plugin = plugin.clone().unwrap_or_default();
        let list_components = |kind| {
            locked.components().filter(|component| component.kind == kind).map(|component| component.name).collect()
        };
        let get_file_stem =
            |path: &waggle_types::package::RelPath| path.file_name().rsplit_once('.').unwrap_or_default().0.to_owned();
        let mut hooks: Vec<_> = plugin.hooks.iter().map(|hook| hook.event.clone()).collect();
        hooks.dedup();
        Self {
            name: package_id.name.clone(),
            trusted: plugin.list_auto_commands().is_empty() || is_trusted(context, &workspace.scope, locked.digest),
            version: plugin.version.or(locked.source.format_version()),
            description: plugin.description,
            source: PackageScope::from_workspace(workspace),
            origin: locked.source.to_string(),
            path: workspace.scope.get_plugins_directory().join(package_id.name.as_str()),
            display_path: workspace.format_install_directory(package_id),
            state: *state,
            skills: list_components(Kind::Skill),
            commands: plugin.commands.iter().map(get_file_stem).collect(),
            agents: plugin.agents.iter().map(get_file_stem).collect(),
            hooks,
            servers: list_components(Kind::Mcp),
            tools: plugin.tools.into_iter().map(|tool| tool.name).collect(),
        }
    }
}

pub fn list_plugins(context: &Context<'_>) -> Result<PluginList> {
    let workspace = Workspace::open_shared(context)?;
    let user_workspace = open_user_workspace(context, &workspace)?;
    Ok(list_workspace_plugins(context, &Vec::from_iter([&workspace].into_iter().chain(&user_workspace))))
}

pub fn list_workspace_plugins(context: &Context<'_>, workspaces: &[&Workspace]) -> PluginList {
    let installed_plugin = workspaces.iter().flat_map(|workspace| InstalledPlugin::read_all(context, workspace));
    let mut plugins: Vec<_> =
        installed_plugin.map(|installed_plugin| ListedPlugin::new(context, &installed_plugin)).collect();
    plugins.sort_by(|a, b| a.name.cmp(&b.name));
    PluginList { plugins }
}

#[derive(Serialize)]
pub struct PluginDetails {
    #[serde(flatten)]
    pub listed: ListedPlugin,
    pub license: Option<String>,
    pub digest: Digest,
    pub dependencies: Vec<String>,
    #[serde(rename = "runs")]
    pub auto_commands: Vec<AutoCommand>,
    pub unsupported: Vec<String>,
    #[serde(flatten)]
    pub assessment: Assessment,
}

pub fn get_plugin_details(context: &Context<'_>, name: &Name) -> Result<PluginDetails> {
    let current_workspace = Workspace::open_shared(context)?;
    let package_id = Kind::Plugin.package_id(name);
    let user_workspace = open_user_workspace(context, &current_workspace)?;
    let workspace = user_workspace
        .as_ref()
        .filter(|user_workspace| {
            !current_workspace.lockfile.contains(&package_id) && user_workspace.lockfile.contains(&package_id)
        })
        .unwrap_or(&current_workspace);
    let installed_plugin =
        InstalledPlugin::read(context, workspace, &package_id, workspace.require_locked_package(&package_id)?);
    let InstalledPlugin { locked, tree, plugin, .. } = &installed_plugin;
    let plugin = plugin.clone()?;
    let target_agents = TargetAgents::from_manifest(&workspace.scope, &workspace.manifest)?;
    let layout = OutputPlanner::new(workspace, &workspace.manifest, &target_agents).plan_layout(
        &package_id,
        locked,
        tree.as_ref(),
    )?;
    Ok(PluginDetails {
        listed: ListedPlugin::new(context, &installed_plugin),
        license: plugin.license,
        digest: tree.as_ref().map_or(locked.digest, Tree::digest),
        dependencies: locked.dependencies.keys().map(ToString::to_string).collect(),
        unsupported: layout.describe_unsupported_components(),
        auto_commands: layout.auto_commands,
        assessment: tree.clone().map_or_default(|tree| context.scan_tree(tree, true).into_assessment()),
    })
}
