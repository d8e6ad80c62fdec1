//! Loads abilities, which are the named sets of tools that a run can be granted. Implements `ability list`,
//! `ability show` and `ability new`.

use std::collections::BTreeSet;

use serde::Serialize;
use waggle_core::inventory::PackageScope;
use waggle_core::workspace::Workspace;
use waggle_core::{Context, builtin};
use waggle_session::{Ability, Maturity, ToolId};
use waggle_sys as sys;
use waggle_types::error::{Code, Diagnostic, Result};
use waggle_types::package::{Digest, Name, PackageId};

use crate::definitions::{
    Definition, DefinitionFormat, DefinitionLoader, DefinitionOwner, DefinitionSet, with_definition_loader,
};
use crate::engine::Tool;

pub const DEFAULT_ABILITY: &str = "read";

const ABILITY_FORMAT: DefinitionFormat<Ability> = DefinitionFormat {
    type_name: "ability",
    directory_name: "abilities",
    extensions: &["toml"],
    builtin_files: &builtin::ABILITIES,
    parse: |text| Ability::parse(text, &Tool::GRANTABLE),
};

impl<'a> DefinitionLoader<'a> {
    /// Returns the id of each enabled MCP server, its workspace, and the id of the package that provides it: the server
    /// itself or its plugin.
    pub fn list_enabled_servers(&self) -> Vec<(PackageId, &'a Workspace, &'a PackageId)> {
        let mut servers = Vec::new();
        for workspace in &self.workspaces {
            let enabled_packages = workspace
                .lockfile
                .packages
                .iter()
                .filter(|(package_id, _)| !workspace.manifest.disabled.contains(package_id));
            for (package_id, locked) in enabled_packages {
                for server in
                    locked.components().chain([package_id.clone()]).filter(|component| component.kind.is_config_entry())
                {
                    servers.push((server, *workspace, package_id));
                }
            }
        }
        servers.sort_by(|a, b| a.0.cmp(&b.0));
        servers.dedup_by(|a, b| a.0 == b.0);
        servers
    }

    pub fn load_abilities(&self) -> DefinitionSet<Ability> {
        let mut definitions = self.load_definitions(&ABILITY_FORMAT);
        let build_definition = |package_id: &PackageId, owner, description: String, tools| {
            let label = package_id.name.to_string();
            let group = format!("{}s", package_id.kind.noun());
            let ability = Ability { label, description, group, maturity: Maturity::Stable, tools };
            Definition {
                id: package_id.to_string(),
                owner,
                display_path: None,
                digest: Digest::hash_bytes(""),
                content: Ok(ability),
            }
        };
        let servers = self.list_enabled_servers();
        for (server, workspace, package) in &servers {
            let owner = match PackageScope::from_workspace(workspace) {
                _ if package.kind.has_components() => DefinitionOwner::Plugin,
                PackageScope::Project => DefinitionOwner::Project,
                _ => DefinitionOwner::User,
            };
            let description = format!("The tools of the MCP server {}", server.name);
            definitions.insert(
                self.context,
                build_definition(server, owner, description, vec![ToolId::new_wildcard(server.clone())]),
            );
        }
        for installed_plugin in &self.plugins {
            let Ok(plugin) = &installed_plugin.plugin else { continue };
            let plugin_tools =
                plugin.tools.iter().map(|tool| ToolId::with_owner(installed_plugin.package_id.clone(), &tool.name));
            let server_tools = servers
                .iter()
                .filter(|(.., package)| *package == installed_plugin.package_id)
                .map(|(it, ..)| ToolId::new_wildcard(it.clone()));
            let tools: Vec<_> = plugin_tools.chain(server_tools).collect();
            if !tools.is_empty() {
                definitions.insert(
                    self.context,
                    build_definition(
                        installed_plugin.package_id,
                        DefinitionOwner::Plugin,
                        plugin.description.clone(),
                        tools,
                    ),
                );
            }
            let files =
                installed_plugin.tree.iter().flat_map(|tree| tree.list_files_below(ABILITY_FORMAT.directory_name));
            for definition in files.filter_map(|(path, _)| ABILITY_FORMAT.load_from_plugin(installed_plugin, path)) {
                definitions.insert(self.context, definition);
            }
        }
        definitions
    }
}

#[derive(Serialize)]
pub struct ListedAbility {
    pub id: String,
    #[serde(flatten)]
    pub ability: Ability,
    pub source: DefinitionOwner,
    pub path: Option<String>,
    /// Whether at least one participant is granted the ability without `--grant`.
    pub granted: bool,
}

#[derive(Serialize)]
pub struct AbilityList {
    pub groups: BTreeSet<String>,
    pub abilities: Vec<ListedAbility>,
}

fn to_listed_ability(
    context: &Context<'_>,
    definitions: &DefinitionSet<Ability>,
    (definition, ability): (&Definition<Ability>, &Ability),
) -> ListedAbility {
    let mut grants = context.settings.grants.iter().map(|grant| &*grant.ability).chain([DEFAULT_ABILITY]);
    let granted = grants.any(|ability_id| definitions.get(ability_id).is_some_and(|it| it.id == definition.id));
    ListedAbility {
        id: definition.id.clone(),
        ability: ability.clone(),
        source: definition.owner,
        path: definition.display_path.clone(),
        granted,
    }
}

pub fn build_ability_list(loader: &DefinitionLoader<'_>) -> AbilityList {
    let context = loader.context;
    let definitions = loader.load_abilities();
    let mut abilities: Vec<_> =
        definitions.list_valid(context).map(|entry| to_listed_ability(context, &definitions, entry)).collect();
    abilities.sort_by(|a, b| a.ability.group.cmp(&b.ability.group));
    AbilityList { groups: abilities.iter().map(|it| it.ability.group.clone()).collect(), abilities }
}

pub fn list_abilities(context: &Context<'_>) -> Result<AbilityList> {
    with_definition_loader(context, |loader| Ok(build_ability_list(loader)))
}

pub fn get_ability(context: &Context<'_>, id: &str) -> Result<ListedAbility> {
    let definitions = with_definition_loader(context, |loader| Ok(loader.load_abilities()))?;
    Ok(to_listed_ability(context, &definitions, definitions.require_definition(id)?))
}

#[derive(Serialize)]
pub struct CreatedAbility {
    pub id: Name,
    pub path: String,
    pub dry_run: bool,
}

pub fn create_ability(
    context: &Context<'_>,
    id: Name,
    description: Option<&str>,
    dry_run: bool,
) -> Result<CreatedAbility> {
    let file_path = context.scope.get_waggle_subdirectory(ABILITY_FORMAT.directory_name).join(format!("{id}.toml"));
    if with_definition_loader(context, |loader| {
        Ok(loader.load_abilities().entries.iter().any(|definition| definition.id == id.as_str()))
    })? {
        return Err(AbilityExists { id }.into());
    }
    let description = toml_edit::Value::from(description.unwrap_or("Say what this lets an agent do"));
    let text = format!("label = \"{id}\"\ndescription = {description}\n{}", waggle_core::builtin::ABILITY_TEMPLATE);
    let resolved_path = context.scope.resolve_write_path(&file_path)?;
    if !dry_run {
        if let Some(parent) = resolved_path.parent() {
            fs_err::create_dir_all(parent)?;
        }
        sys::create_file(&resolved_path, text.as_bytes(), false)?;
    }
    Ok(CreatedAbility { id, path: context.scope.format_path(&file_path), dry_run })
}

/// A new ability whose ID is already in use.
#[derive(Debug, thiserror::Error)]
#[error("the ability `{id}` already exists")]
pub struct AbilityExists {
    pub id: Name,
}

impl Diagnostic for AbilityExists {
    fn code(&self) -> Code {
        Code::Collision
    }

    fn hint(&self) -> Option<String> {
        Some("choose another name".to_owned())
    }
}
