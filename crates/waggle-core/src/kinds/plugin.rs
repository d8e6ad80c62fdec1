//! A plugin: a directory that some agents load natively. The others receive its skills and servers separately.

use super::skill::render_skill_template;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use waggle_types::package::skill::SKILL_FILE;

use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Diagnostic, Result};
use waggle_types::package::plugin::MANIFEST_PATHS;
use waggle_types::package::plugin::{self, PluginPaths, SkillDerivation};
use waggle_types::package::{Kind, Name, PackageId, Plugin, Tree};
use waggle_types::project::LockedPackage;
use waggle_types::text;

use super::{FetchedPackage, LoadPaths, Metadata, NormalizedTree, Output, OutputPlanner, PackageKind, Template};
use crate::agents::{Agent, WORKSPACE_PLACEHOLDER};
use crate::config::{Scope, ScopeKind};
use crate::workspace::Workspace;

pub(super) struct PluginKind;

impl PackageKind for PluginKind {
    fn is_package_directory(&self, directory: &Path) -> bool {
        MANIFEST_PATHS.iter().any(|manifest| directory.join(manifest).is_file())
    }

    fn list_load_paths(&self, scope: &Scope, agent: &Agent) -> LoadPaths {
        LoadPaths { agent_path: agent.get_skills_directory(scope), uses_shared_skills: !agent.loads_plugins() }
    }

    fn normalize_tree(&self, workspace: &Workspace, package: FetchedPackage<'_>) -> Result<NormalizedTree> {
        if workspace.is_in_place(package.package_id, package.locked_source) {
            return Err(InPlacePlugin.into());
        }
        let (tree, notes) = plugin::normalize_plugin(package.tree, &package.package_id.name, package.definition)?;
        let warnings = Plugin::from_tree(&tree)?.warnings;
        Ok(NormalizedTree { tree, notes, warnings })
    }

    fn read_metadata(&self, tree: &Tree) -> Result<Metadata> {
        let plugin = Plugin::from_tree(tree)?;
        let skills = plugin.skills.keys().map(|name| Kind::Skill.package_id(name));
        let components = skills.chain(plugin.servers.keys().map(|name| Kind::Mcp.package_id(name))).collect();
        let to_skill_file = |directory| format!("{directory}/{}", waggle_types::package::skill::SKILL_FILE);
        let skill_files = plugin.skills.values().map(to_skill_file);
        let skill_files = skill_files.filter_map(|path| Some(tree.files().get_key_value(path.trim_prefix('/'))?.0));
        Ok(Metadata {
            prompt_files: skill_files.chain(&plugin.commands).chain(&plugin.agents).cloned().collect(),
            auto_commands: plugin.list_auto_commands().iter().map(ToString::to_string).collect(),
            description: plugin.description,
            version: plugin.version,
            license: plugin.license,
            components,
            dependencies: plugin.dependencies.into_iter().collect(),
        })
    }

    fn create_template(&self, name: &Name, description: Option<&str>) -> Option<Template> {
        Some(Template {
            files: vec![
                (plugin::CLAUDE_MANIFEST.to_owned(), render_plugin_template(name, description)),
                (format!("skills/{name}/{SKILL_FILE}"), render_skill_template(name, description)),
            ],
            next_step: "Add its components, then run `waggle plugin install PATH`.",
        })
    }

    fn plan_outputs(
        &self,
        planner: &OutputPlanner<'_>,
        package_id: &PackageId,
        locked: &LockedPackage,
        tree: Option<&Tree>,
    ) -> Result<Vec<Output>> {
        let Some(tree) = tree else { return Ok(Vec::new()) };
        let plugin = Plugin::from_tree(tree).map_err(|error| error.with_context(package_id))?;
        let (native_agents, other_agents): (Vec<_>, Vec<_>) =
            planner.list_agents(package_id).into_iter().partition(|agent| agent.loads_plugins());
        let native_directories: BTreeSet<_> =
            native_agents.iter().filter_map(|agent| planner.get_skills_directory(agent)).collect();
        let scope = &planner.workspace.scope;

        let mut outputs: Vec<_> = plugin.list_auto_commands().into_iter().map(Output::AutoCommand).collect();
        outputs.extend(
            native_directories.iter().map(|directory| Output::Symlink { directory: PathBuf::clone(directory) }),
        );

        let has_manifest_agent =
            |agents: &[&Agent]| agents.iter().any(|agent| planner.manifest_agents.agents.contains(*agent));
        let skip_copy_reason = if native_directories.contains(&planner.workspace.skills_directory) {
            Some(DUPLICATE_LOAD_REASON)
        } else if has_manifest_agent(&native_agents) && !has_manifest_agent(&other_agents) {
            Some("its skills, as the manifest's agents need no copies of them")
        } else {
            None
        };
        if skip_copy_reason.is_none() {
            outputs.extend(plan_derived_skills(planner.workspace, package_id, locked, &plugin)?);
        }

        let paths = create_plugin_paths(scope, &package_id.name, WORKSPACE_PLACEHOLDER);
        let native_only_components = plugin.list_native_only_components();
        if !native_only_components.is_empty() {
            outputs.push(Output::NativeOnlyComponents);
        }
        for agent in other_agents {
            let create_unsupported_output =
                |description: &str| Output::Unsupported { agent, description: description.to_owned() };
            if !plugin.skills.is_empty() {
                outputs.push(match (planner.get_skills_directory(agent), skip_copy_reason) {
                    (None, _) => create_unsupported_output("its skills, as there is no skills directory in this scope"),
                    (Some(_), Some(reason)) => create_unsupported_output(reason),
                    (Some(directory), None) if native_directories.contains(directory) => {
                        create_unsupported_output(DUPLICATE_LOAD_REASON)
                    }
                    (Some(directory), None) => Output::DerivedSkillSymlinks { directory: directory.clone() },
                });
            }
            for (name, server) in &plugin.servers {
                if server.list_values().any(|text| PluginPaths::uses_data_variable(text)) {
                    outputs.push(Output::DataDirectory);
                }
                let server = server.map(|text| paths.expand_variables(text));
                let installed_name = get_installed_name(locked, Kind::Mcp, name);
                outputs.push(planner.plan_server_entry(agent, installed_name, &server, !native_agents.is_empty())?);
            }
            if !native_only_components.is_empty() {
                outputs.push(create_unsupported_output(&format!(
                    "its {}",
                    text::join_with_commas(&native_only_components)
                )));
            }
        }
        Ok(outputs)
    }
}

const DUPLICATE_LOAD_REASON: &str = "its skills, as Claude Code shares the directory and would load them twice";

/// Returns the name under which the component `name` is installed. It differs from `name` after a name collision.
fn get_installed_name<'a>(locked: &'a LockedPackage, kind: Kind, name: &'a Name) -> &'a Name {
    locked.provides.get(&kind.package_id(name)).unwrap_or(name)
}

fn plan_derived_skills(
    workspace: &Workspace,
    package_id: &PackageId,
    locked: &LockedPackage,
    plugin: &Plugin,
) -> Result<Vec<Output>> {
    let paths = create_plugin_paths(&workspace.scope, &package_id.name, ".");
    let plugin_directory =
        workspace.get_install_root(package_id.kind)?.map_or_default(|root| root.join(package_id.name.as_str()));
    let mut outputs = Vec::new();
    for (name, directory) in &plugin.skills {
        let name = get_installed_name(locked, Kind::Skill, name).clone();
        let relative_path = sys::to_slash_string(&sys::get_relative_path(
            &plugin_directory,
            &workspace.skills_directory.join(name.as_str()),
        ));
        outputs.push(Output::DerivedSkill(SkillDerivation {
            directory: directory.clone(),
            name,
            plugin_paths: paths.clone(),
            relative_plugin_path: relative_path,
        }));
    }
    Ok(outputs)
}

/// Returns the values of the plugin's path variables. In a project they start with `project_prefix`, which represents
/// the project root. In the user scope they are absolute.
fn create_plugin_paths(scope: &Scope, plugin: &Name, project_prefix: &str) -> PluginPaths {
    let format_path = |path: &Path| match scope.kind {
        ScopeKind::Project => format!("{project_prefix}/{}", scope.format_path(path)),
        ScopeKind::User => sys::to_slash_string(path),
    };
    PluginPaths {
        root: format_path(&scope.get_plugins_directory().join(plugin.as_str())),
        data: format_path(&scope.get_data_directory(plugin)),
        project: project_prefix.to_owned(),
    }
}

fn render_plugin_template(name: &Name, description: Option<&str>) -> String {
    let description = serde_json::Value::from(description.unwrap_or("Say what this plugin adds"));
    format!("{{\n  \"name\": \"{name}\",\n  \"version\": \"0.1.0\",\n  \"description\": {description}\n}}\n")
}

/// A plugin whose source is its own install directory.
#[derive(Debug, thiserror::Error)]
#[error("its source directory is the same as its install directory")]
pub struct InPlacePlugin;

impl Diagnostic for InPlacePlugin {
    fn code(&self) -> Code {
        Code::UnsafePath
    }

    fn hint(&self) -> Option<String> {
        Some("move the plugin to another directory, and install it from there".to_owned())
    }
}
