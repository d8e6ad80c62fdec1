//! Loads the definitions of presets, workflows, slash commands and abilities. Each is one file that is built in, or
//! that belongs to the user, the project or a plugin.

use std::path::Path;

use serde::Serialize;
use waggle_core::config::{Scope, ScopeKind};
use waggle_core::inventory::plugins::InstalledPlugin;
use waggle_core::inventory::{PackageState, open_user_workspace};
use waggle_core::workspace::Workspace;
use waggle_core::{Context, builtin};
use waggle_session::{Preset, SlashCommand};
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Diagnostic, LogError, Result};
use waggle_types::package::{Digest, Name, RelPath, limits};
use waggle_types::text;

const MAX_DEFINITION_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DefinitionOwner {
    BuiltIn,
    User,
    Project,
    Plugin,
}

impl DefinitionOwner {
    /// Returns `true` if this owner's definitions have the user's authority, so that they need no trust decision.
    pub fn has_user_authority(self) -> bool {
        matches!(self, Self::BuiltIn | Self::User)
    }
}

pub struct Definition<T> {
    pub id: String,
    pub owner: DefinitionOwner,
    pub display_path: Option<String>,
    pub digest: Digest,
    pub content: Result<T>,
}

/// The definitions of one type, sorted by id.
pub struct DefinitionSet<T> {
    type_name: &'static str,
    pub entries: Vec<Definition<T>>,
}

/// Loads the definitions that are visible from a workspace.
pub struct DefinitionLoader<'a> {
    pub context: &'a Context<'a>,
    /// The current workspace, followed by the user's workspace if it also applies.
    pub workspaces: Vec<&'a Workspace>,
    /// The plugins that are not disabled. A project's plugin shadows the user's plugin of the same name.
    pub plugins: Vec<InstalledPlugin<'a>>,
}

/// The location and the parser of the files that contain one type of definition.
pub struct DefinitionFormat<T> {
    pub type_name: &'static str,
    pub directory_name: &'static str,
    pub extensions: &'static [&'static str],
    pub builtin_files: &'static include_dir::Dir<'static>,
    pub parse: fn(&str) -> Result<T>,
}

impl<'a> DefinitionLoader<'a> {
    pub fn new(
        context: &'a Context<'a>,
        current_workspace: &'a Workspace,
        user_workspace: Option<&'a Workspace>,
    ) -> Self {
        let workspaces: Vec<_> = [current_workspace].into_iter().chain(user_workspace).collect();
        let mut plugins: Vec<_> =
            workspaces.iter().flat_map(|workspace| InstalledPlugin::read_all(context, workspace)).collect();
        plugins.retain(|plugin| plugin.state != PackageState::Disabled);
        plugins.sort_by_key(|plugin| plugin.package_id);
        plugins.dedup_by_key(|plugin| plugin.package_id);
        Self { context, workspaces, plugins }
    }

    pub fn get_current_workspace(&self) -> &'a Workspace {
        self.workspaces[0]
    }

    pub fn load_presets(&self) -> DefinitionSet<Preset> {
        self.load_definitions(&DefinitionFormat {
            type_name: "preset",
            directory_name: "presets",
            extensions: &["toml", "json"],
            builtin_files: &builtin::PRESETS,
            parse: Preset::parse_dialogue,
        })
    }

    pub fn load_workflows(&self) -> DefinitionSet<Preset> {
        self.load_definitions(&DefinitionFormat {
            type_name: "workflow",
            directory_name: "workflows",
            extensions: &["toml", "json"],
            builtin_files: &builtin::WORKFLOWS,
            parse: Preset::parse_workflow,
        })
    }

    pub fn load_commands(&self) -> DefinitionSet<SlashCommand> {
        let definition_format = DefinitionFormat {
            type_name: "command",
            directory_name: "commands",
            extensions: &["md"],
            builtin_files: &builtin::COMMANDS,
            parse: SlashCommand::parse,
        };
        let mut definitions = self.load_definitions(&definition_format);
        for plugin in &self.plugins {
            for definition in plugin
                .plugin
                .iter()
                .flat_map(|plugin| &plugin.commands)
                .filter_map(|path| definition_format.load_from_plugin(plugin, path))
            {
                definitions.insert(
                    self.context,
                    Definition { id: format!("{}:{}", plugin.package_id.name, definition.id), ..definition },
                );
            }
        }
        definitions
    }

    pub fn load_definitions<T>(&self, definition_format: &DefinitionFormat<T>) -> DefinitionSet<T> {
        let context = self.context;
        let mut definitions = DefinitionSet { type_name: definition_format.type_name, entries: Vec::new() };
        for file in definition_format.builtin_files.files() {
            definitions.entries.extend(definition_format.parse_definition(
                file.path(),
                DefinitionOwner::BuiltIn,
                None,
                || Ok(file.contents().to_vec()),
            ));
        }
        definitions.entries.sort_by(|a, b| a.id.cmp(&b.id));
        let project =
            Some((DefinitionOwner::Project, &context.scope)).filter(|(_, scope)| scope.kind == ScopeKind::Project);
        let user_scope = Scope::for_user(&context.home);
        for (owner, scope) in
            context.includes_user_scope.then_some((DefinitionOwner::User, &user_scope)).into_iter().chain(project)
        {
            let directory = scope.get_waggle_subdirectory(definition_format.directory_name);
            if !directory.exists() {
                continue;
            }
            let entries = std::fs::read_dir(&directory).ok_or_log(format_args!("cannot list {}", directory.display()));
            let entries = entries.into_iter().flatten().flatten();
            for path in std::collections::BTreeSet::from_iter(entries.map(|entry| entry.path())) {
                let read_bytes = || {
                    // A project's symlink could make any of the user's files part of a prompt.
                    if owner == DefinitionOwner::Project && sys::resolve_symlinks(&path)? != path {
                        return Err(DefinitionError::Symlink.into());
                    }
                    read_definition_file(&path)
                };
                if let Some(definition) =
                    definition_format.parse_definition(&path, owner, Some(scope.format_path(&path)), read_bytes)
                {
                    definitions.insert(context, definition);
                }
            }
        }
        definitions
    }
}

pub fn read_definition_file(path: &Path) -> Result<Vec<u8>> {
    limits::check_size("the file", path.metadata().map_or(0, |metadata| metadata.len()), MAX_DEFINITION_BYTES)?;
    sys::read_optional(path)?.ok_or_else(|| DefinitionError::MissingFile.into())
}

impl<T> DefinitionFormat<T> {
    fn parse_definition(
        &self,
        file: &Path,
        owner: DefinitionOwner,
        path: Option<String>,
        read_bytes: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Option<Definition<T>> {
        let stem = file.file_stem()?.to_str().filter(|stem| !stem.starts_with('.'))?;
        let extension = file.extension()?;
        self.extensions.iter().find(|candidate| extension.eq_ignore_ascii_case(candidate))?;
        let id = Name::slugify(stem)?.to_string();
        let bytes = read_bytes();
        let digest = Digest::hash_bytes(bytes.as_deref().unwrap_or_default());
        let content = bytes.and_then(|bytes| (self.parse)(&text::decode(&bytes)));
        Some(Definition {
            content: content.map_err(|error| error.with_context(path.as_ref().unwrap_or(&id))),
            id,
            owner,
            display_path: path,
            digest,
        })
    }

    pub fn load_from_plugin(&self, plugin: &InstalledPlugin<'_>, path: &RelPath) -> Option<Definition<T>> {
        let file =
            plugin.require_unmodified_tree().ok_or_log("cannot read a plugin's definitions")?.files().get(path)?;
        let display_path = format!("{}/{path}", plugin.workspace.format_install_directory(plugin.package_id));
        self.parse_definition(Path::new(path.as_str()), DefinitionOwner::Plugin, Some(display_path), || {
            Ok(file.bytes().to_vec())
        })
    }
}

impl<T> DefinitionSet<T> {
    /// Inserts `definition`. If its id exists, it is ignored with a warning, unless it belongs to the user and replaces
    /// a built-in definition.
    pub fn insert(&mut self, context: &Context<'_>, definition: Definition<T>) {
        match self.entries.binary_search_by(|candidate| candidate.id.cmp(&definition.id)) {
            Err(index) => self.entries.insert(index, definition),
            Ok(index)
                if definition.owner == DefinitionOwner::User
                    && self.entries[index].owner == DefinitionOwner::BuiltIn =>
            {
                self.entries[index] = definition
            }
            Ok(_) => context.frontend.warn(&format!(
                "{} is ignored because the {} `{}` already exists; rename the file",
                definition.display_path.unwrap_or_default(),
                self.type_name,
                definition.id
            )),
        }
    }

    /// Returns the definition with the id `requested_id`. A qualified id such as `kit:go` also matches `go`, if no
    /// other definition does.
    pub fn get(&self, requested_id: &str) -> Option<&Definition<T>> {
        let requested_id = requested_id.to_lowercase();
        let short_name_matches = Vec::from_iter(self.entries.iter().filter(|definition| {
            definition.id.split_once(':').is_some_and(|(_, short_name)| short_name == requested_id)
        }));
        self.entries
            .iter()
            .find(|definition| definition.id == requested_id)
            .or(if let [only_match] = short_name_matches[..] { Some(only_match) } else { None })
    }

    pub fn require_definition(&self, requested_id: &str) -> Result<(&Definition<T>, &T)> {
        let definition = self.get(requested_id).ok_or_else(|| {
            let iter_ids = || self.entries.iter().map(|definition| definition.id.as_str());
            let format_choices =
                || format!("choose from {}", text::summarize(&text::join_with_commas(iter_ids()), 400));
            let hint = text::suggest_spelling(requested_id, iter_ids()).unwrap_or_else(format_choices);
            DefinitionError::Unknown { type_name: self.type_name, requested_id: requested_id.to_owned() }
                .with_hint(hint)
        })?;
        Ok((definition, definition.content.as_ref().map_err(Clone::clone)?))
    }

    /// Returns the definitions that were parsed successfully, and prints a warning for each of the others.
    pub fn list_valid(&self, context: &Context<'_>) -> impl Iterator<Item = (&Definition<T>, &T)> {
        self.entries.iter().filter_map(|definition| {
            let warn =
                |error: &&waggle_types::error::Error| context.frontend.warn(&text::summarize(&error.to_string(), 400));
            Some((definition, definition.content.as_ref().inspect_err(warn).ok()?))
        })
    }
}

/// Calls `operation` with a loader for the current workspace. The workspace is locked only until `operation` returns.
pub fn with_definition_loader<T>(
    context: &Context<'_>,
    operation: impl FnOnce(&DefinitionLoader<'_>) -> Result<T>,
) -> Result<T> {
    let current_workspace = Workspace::open_shared(context)?;
    let user_workspace = open_user_workspace(context, &current_workspace)?;
    operation(&DefinitionLoader::new(context, &current_workspace, user_workspace.as_ref()))
}

/// A preset, workflow, command or ability that cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum DefinitionError {
    #[error("the path contains a symlink")]
    Symlink,
    #[error("the file does not exist")]
    MissingFile,
    #[error("unknown {type_name} `{requested_id}`")]
    Unknown { type_name: &'static str, requested_id: String },
}

impl Diagnostic for DefinitionError {
    fn code(&self) -> Code {
        match self {
            Self::Symlink => Code::UnsafePath,
            Self::MissingFile | Self::Unknown { .. } => Code::NotFound,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::Symlink => Some("replace the symlink with a copy of its target".to_owned()),
            _ => None,
        }
    }
}
