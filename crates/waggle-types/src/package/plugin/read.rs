//! Parses a plugin in Claude Code's layout, and collects every validation error instead of stopping at the first.

use std::collections::{BTreeMap, BTreeSet};

use semver::VersionReq;
use serde_json::{Map, Value};

use super::{AutoCommand, CLAUDE_MANIFEST, CommandSpec, Hook, PLUGIN_FILE, Plugin, Tool};
use crate::package::server::template::{format_reference, to_variable_name};
use crate::package::server::{self, RawServerEntry};
use crate::package::skill::is_skill_file;
use crate::package::{CatalogId, Kind, Name, NpmRange, PackageIdSpec, RelPath, Server, Skill, Tree};
use crate::text;

/// The directory and display name of each component kind whose content is not parsed.
const OTHER_COMPONENTS: [(&str, &str); 4] =
    [("bin", "programs"), ("output-styles", "output styles"), ("workflows", "workflows"), ("themes", "themes")];

pub(super) fn list_paths_below<'t>(tree: &'t Tree, directory: &str) -> impl Iterator<Item = &'t RelPath> + use<'t> {
    tree.list_files_below(directory).map(|(path, _)| path)
}

/// Parses the file at `path` as a JSON object. Returns `None` if it is missing, or if it is invalid, in which case an
/// error is appended to `errors`.
pub(super) fn read_json_object(tree: &Tree, path: &str, errors: &mut Vec<String>) -> Option<Map<String, Value>> {
    let parsed = serde_json::from_str(&text::decode(tree.files().get(path)?.bytes()));
    parsed.map_err(|error| errors.push(format!("{path} is not a JSON object: {error}"))).ok()
}

/// Returns the items of `value` if it is an array, an empty slice if it is null or absent, and otherwise the value
/// itself as a one-element slice.
pub(super) fn as_value_slice(value: Option<&Value>) -> &[Value] {
    match value {
        None | Some(Value::Null) => &[],
        Some(Value::Array(items)) => items,
        Some(single_value) => std::slice::from_ref(single_value),
    }
}

pub(super) fn check_name(name: Option<&Value>, errors: &mut Vec<String>) {
    errors.extend(match name.and_then(Value::as_str).filter(|name| !name.trim().is_empty()) {
        Some(name) => name.parse::<Name>().err().map(|error| format!("`name`: {error}")),
        None => Some("`name` must be a non-blank string".to_owned()),
    });
}

pub(super) fn read_plugin(tree: &Tree, errors: &mut Vec<String>) -> Plugin {
    let manifest = read_json_object(tree, CLAUDE_MANIFEST, errors).unwrap_or_default();
    let mut reader = Reader { tree, manifest: &manifest, errors, plugin: Plugin::default() };
    reader.plugin.version = reader.read_string("version");
    reader.plugin.description = reader.read_string("description").unwrap_or_default();
    reader.plugin.license = manifest.get("license").and_then(Value::as_str).map(str::to_owned);
    reader.read_skills();
    reader.plugin.commands = reader.find_markdown_files("commands");
    reader.plugin.agents = reader.find_markdown_files("agents");
    for table in reader.read_tables("hooks", manifest.get("hooks"), "hooks/hooks.json") {
        reader.plugin.hooks.extend(Hook::parse_all(&table, reader.errors));
        reader.read_modules(&table);
    }
    reader.read_servers();
    reader.read_other_commands();
    reader.read_tools();
    for (spec, range) in read_dependencies(manifest.get("dependencies"), reader.errors) {
        reader
            .plugin
            .dependencies
            .insert(CatalogId { kind: spec.kind.unwrap_or(Kind::Plugin), name: spec.name }, range);
    }
    let other_components = OTHER_COMPONENTS.into_iter().filter(|(directory, _)| tree.contains_path(directory));
    reader.plugin.other_component_kinds.extend(other_components.map(|(_, kind)| kind));
    reader.plugin
}

struct Reader<'a> {
    tree: &'a Tree,
    manifest: &'a Map<String, Value>,
    errors: &'a mut Vec<String>,
    plugin: Plugin,
}

impl Reader<'_> {
    fn read_string(&mut self, key: &str) -> Option<String> {
        let value = self.manifest.get(key).filter(|value| !value.is_null())?;
        if !value.is_string() {
            self.errors.push(format!("`{key}` must be a string"));
        }
        value.as_str().map(str::to_owned)
    }

    /// Validates `value`, a path under the manifest key `key`. Returns an empty string for the plugin root.
    fn read_path(&mut self, key: &str, value: &Value) -> Option<String> {
        let Some(declared_path) = value.as_str() else {
            self.errors.push(format!("`{key}` must be a path or a list of paths"));
            return None;
        };
        let reason =
            match RelPath::parse_directory(declared_path).map(|path| path.map_or_default(|path| path.to_string())) {
                Ok(path) if self.tree.contains_path(&path) => {
                    return Some(path);
                }
                Ok(_) => "is not in the plugin",
                Err(_) => "must stay inside the plugin",
            };
        self.errors.push(format!("`{key}`: `{declared_path}` {reason}"));
        None
    }

    fn read_paths(&mut self, key: &str) -> Vec<String> {
        as_value_slice(self.manifest.get(key)).iter().filter_map(|value| self.read_path(key, value)).collect()
    }

    fn read_skills(&mut self) {
        let tree = self.tree;
        let find_skill_files = |directory: &str, depth: usize| {
            let start = directory.len() + usize::from(!directory.is_empty());
            let has_depth = move |path: &&RelPath| path.as_str()[start..].matches('/').count() == depth;
            list_paths_below(tree, directory)
                .filter(|path| is_skill_file(path.file_name()))
                .filter(has_depth)
                .collect::<Vec<_>>()
        };
        let mut files = BTreeSet::from_iter(find_skill_files("skills", 1));
        for directory in self.read_paths("skills") {
            let direct_files = find_skill_files(&directory, 0);
            files.extend(if direct_files.is_empty() { find_skill_files(&directory, 1) } else { direct_files });
        }
        if files.is_empty() {
            files.extend(find_skill_files("", 0));
        }
        for (path, file) in files.into_iter().filter_map(|path| tree.files().get_key_value(path)) {
            let directory = path.parents().last().unwrap_or_default();
            match Skill::parse(file.bytes())
                .and_then(|skill| skill.resolve_name(directory.rsplit('/').next().unwrap_or_default()))
            {
                Ok(name) if self.plugin.skills.contains_key(&name) => {
                    self.plugin.warnings.push(format!("{path} is skipped: another skill is named `{name}`"));
                }
                Ok(name) => {
                    self.plugin.skills.insert(name, directory.to_owned());
                }
                Err(error) => self.plugin.warnings.push(format!("{path} is skipped: {}", error.message())),
            }
        }
    }

    /// Returns the Markdown files for `key`, which is `commands` or `agents`. Paths in the manifest replace the default
    /// directory.
    fn find_markdown_files(&mut self, key: &str) -> BTreeSet<RelPath> {
        let explicit_paths = self.manifest.get(key).is_some_and(|value| !value.is_object());
        let search_paths = if explicit_paths { self.read_paths(key) } else { vec![key.to_owned()] };
        let find_exact_file =
            |search_path: &String| self.tree.files().get_key_value(&**search_path).map(|(path, _)| path);
        let files = search_paths.iter().flat_map(|search_path| {
            find_exact_file(search_path).into_iter().chain(list_paths_below(self.tree, search_path))
        });
        files.filter(|path| path.as_str().to_ascii_lowercase().ends_with(".md")).cloned().collect()
    }

    /// Returns the JSON content of the file at `default`, followed by the values that the manifest has in `declared`,
    /// by path or inline.
    fn read_tables(&mut self, key: &str, declared: Option<&Value>, default: &str) -> Vec<Value> {
        let (inline, explicit_paths): (Vec<_>, Vec<_>) =
            as_value_slice(declared).iter().cloned().partition(Value::is_object);
        let mut paths: Vec<_> = explicit_paths.iter().filter_map(|value| self.read_path(key, value)).collect();
        paths.retain(|path| path != default);
        let mut tables = Vec::new();
        for path in [default].into_iter().chain(paths.iter().map(String::as_str)) {
            let Some((path, file)) = self.tree.files().get_key_value(path) else { continue };
            self.plugin.declaration_files.insert(path.clone());
            match serde_json::from_str(&text::decode(file.bytes())) {
                Ok(table) => tables.push(table),
                Err(error) => self.errors.push(format!("{path} is not JSON: {error}")),
            }
        }
        [tables, inline].concat()
    }

    /// Records each hooks module as an automatic command, because Claude Code runs it in-process with the user's
    /// privileges.
    fn read_modules(&mut self, hooks_table: &Value) {
        for module in as_value_slice(hooks_table.get("modules").or(hooks_table["hooks"].get("modules"))) {
            let path = module.as_str().map_or_else(|| module.to_string(), str::to_owned);
            self.plugin.other_commands.push(AutoCommand::new("module", path));
            self.plugin.other_component_kinds.insert("modules");
        }
    }

    fn read_servers(&mut self) {
        for table in self.read_tables("mcpServers", self.manifest.get("mcpServers"), ".mcp.json") {
            let entries = table.get("mcpServers").unwrap_or(&table).as_object().into_iter().flatten();
            for (name, entry) in entries.filter(|(name, _)| !name.starts_with('$')) {
                let headers_helper = entry["headersHelper"].as_str();
                if let Some(headers_helper) = headers_helper {
                    self.plugin.other_commands.push(AutoCommand::new(format!("headers of {name}"), headers_helper));
                }
                let key = server::to_server_name(name).filter(|key| !self.plugin.servers.contains_key(key));
                match (key, self.parse_server(entry)) {
                    (Some(key), Ok(server)) if headers_helper.is_none() => {
                        self.plugin.servers.insert(key, server);
                    }
                    (_, result) => {
                        let cause = result.err().unwrap_or_else(|| {
                            "other agents do not support its name or its `headersHelper`".to_owned()
                        });
                        self.plugin
                            .warnings
                            .push(format!("the server `{name}` is available only in Claude Code: {cause}"));
                        let target = CommandSpec::from_json(entry).map(|command_spec| command_spec.to_string());
                        let target = target.or(entry["url"].as_str().map(str::to_owned)).filter(|it| !it.is_empty());
                        if let Some(target) = target {
                            self.plugin.other_commands.push(AutoCommand::new(format!("server {name}"), target));
                        }
                    }
                }
            }
        }
    }

    fn parse_server(&self, entry: &Value) -> Result<Server, String> {
        let mut supported_fields = entry.as_object().cloned().unwrap_or_default();
        let transport = supported_fields.remove("type").filter(|kind| kind != "stdio" && kind != "local");
        supported_fields.retain(|key, _| matches!(&**key, "command" | "args" | "env" | "url" | "headers"));
        supported_fields.extend(transport.map(|transport| ("transport".to_owned(), transport)));
        let entry: RawServerEntry =
            serde_json::from_value(supported_fields.into()).map_err(|error| error.to_string())?;
        // Claude Code prompts for `userConfig` settings. For other agents, a setting takes its default value or is read
        // from an environment variable.
        let expand_user_config = |text: &str| {
            let settings = self.manifest.get("userConfig").and_then(Value::as_object).into_iter().flatten();
            settings.fold(text.to_owned(), |text, (key, setting)| {
                let value = match &setting["default"] {
                    Value::Null => format_reference(&to_variable_name(key)),
                    default => default.as_str().map_or_else(|| default.to_string(), str::to_owned),
                };
                text.replace(&format!("${{user_config.{key}}}"), &value)
            })
        };
        Ok(Server::try_from(entry).map_err(|error| error.message())?.map(expand_user_config))
    }

    fn read_other_commands(&mut self) {
        let monitors = self.manifest.get("experimental").and_then(|keys| keys.get("monitors"));
        let kinds = [
            ("language server", "language servers", "lspServers", self.manifest.get("lspServers"), ".lsp.json"),
            ("monitor", "monitors", "monitors", monitors, "monitors/monitors.json"),
        ];
        for (trigger, kind, key, declared, default) in kinds {
            let mut pending = self.read_tables(key, declared, default);
            while let Some(value) = pending.pop() {
                match (CommandSpec::from_json(&value), value) {
                    (Some(command_spec), _) => {
                        self.plugin.other_commands.push(AutoCommand::new(trigger, command_spec));
                        self.plugin.other_component_kinds.insert(kind);
                    }
                    (None, Value::Object(fields)) => pending.extend(fields.into_values()),
                    (None, Value::Array(items)) => pending.extend(items),
                    _ => {}
                }
            }
        }
    }

    /// Parses `tools`. Only waggle's manifest format has tools, so they are read from `plugin.json` even if another
    /// manifest takes precedence.
    fn read_tools(&mut self) {
        let waggle_manifest = read_json_object(self.tree, PLUGIN_FILE, &mut Vec::new())
            .filter(|waggle_manifest| !waggle_manifest.contains_key("$schema"));
        let Some(tools) = waggle_manifest
            .as_ref()
            .and_then(|waggle_manifest| waggle_manifest.get("tools"))
            .or(self.manifest.get("tools"))
        else {
            return;
        };
        if !tools.is_array() {
            self.errors.push("`tools` must be a list".to_owned());
        }
        for (index, tool) in tools.as_array().into_iter().flatten().enumerate() {
            let is_name = |name: &&str| {
                (1..=64).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
            };
            let name = tool["name"].as_str().filter(is_name);
            let description = tool["description"].as_str().filter(|text| !text.trim().is_empty());
            let parameters = tool.get("parameters").or(tool.get("inputSchema")).filter(|schema| schema.is_object());
            let command_spec = CommandSpec::from_json(tool);
            let checks = [
                (name.is_some(), "name", "must be 1 to 64 letters, digits, `_` or `-`"),
                (!self.plugin.tools.iter().any(|other| Some(&*other.name) == name), "name", "is used twice"),
                (description.is_some(), "description", "must be a non-blank string"),
                (parameters.is_some(), "parameters", "must be a JSON Schema"),
                (command_spec.is_some(), "command", "must be the command that reads the arguments on stdin"),
            ];
            let label = tool["name"].as_str().map_or_default(|name| format!(" (`{}`)", text::summarize(name, 64)));
            let failed = checks.into_iter().filter(|(is_valid, ..)| !is_valid);
            self.errors.extend(failed.map(|(_, key, rule)| format!("`tools[{index}].{key}` {rule}{label}")));
            if let (Some(name), Some(description), Some(parameters), Some(command_spec)) =
                (name, description, parameters, command_spec)
            {
                let name = name.to_owned();
                let description = description.to_owned();
                let parameters = parameters.clone();
                self.plugin.tools.push(Tool { name, description, parameters, command_spec });
            }
        }
    }
}

/// Parses a manifest's `dependencies`. Each item is a name, or an object with `name` and `version`. A name without a
/// kind refers to a plugin.
pub fn read_dependencies(list: Option<&Value>, errors: &mut Vec<String>) -> BTreeMap<PackageIdSpec, VersionReq> {
    let mut dependencies = BTreeMap::new();
    for item in as_value_slice(list) {
        // `name@marketplace` is looked up as the name alone.
        let name = item.as_str().or(item["name"].as_str()).and_then(|name| name.split('@').next()?.parse().ok());
        let range =
            NpmRange::parse(item["version"].as_str().unwrap_or_default()).and_then(|range| range.to_requirement());
        match (name, range) {
            (Some(PackageIdSpec { kind, name }), Ok(range)) => {
                dependencies.insert(PackageIdSpec { kind: kind.or(Some(Kind::Plugin)), name }, range);
            }
            (None, _) => errors
                .push("`dependencies`: each item must be a name, or an object with `name` and `version`".to_owned()),
            (_, Err(error)) => errors.push(format!("`dependencies`: {}", error.message())),
        }
    }
    dependencies
}
