//! Generates a Claude Code manifest for a plugin that has a manifest in another format, or none. Lockfiles store the
//! digest of the result, so this algorithm must never change.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::derive::{DATA_REFERENCE, ROOT_REFERENCE};
use super::error::PluginError;
use super::read::{self, as_value_slice, check_name, list_paths_below};
use super::{CLAUDE_MANIFEST, COMPONENT_KEYS, COMPONENT_PATHS, MANIFEST_PATHS, PLUGIN_FILE, create_validation_error};
use crate::error::{LogError, Result};
use crate::package::path::SKILL_FILE;
use crate::package::skill::{self, is_skill_file};
use crate::package::{File, Name, RelPath, Tree};

type Manifest = Map<String, Value>;

const AGENT_PLUGINS_SCHEMA_PREFIX: &str = "https://agent-plugins.org/schemas/";
const METADATA_KEYS: [&str; 9] =
    ["name", "version", "description", "author", "homepage", "repository", "license", "keywords", "dependencies"];
/// A shell script that changes to the directory in its first argument and executes the remaining arguments.
const CHDIR_SCRIPT: &str = r#"cd "$0" && exec "$@""#;

/// Returns `tree` as it is installed under `name`, and a note for each change. `definition` is the JSON that the
/// plugin's marketplace entry adds to the manifest. A plugin that Claude Code can already load is returned unchanged.
pub fn normalize_plugin(tree: &Tree, name: &Name, definition: Option<&str>) -> Result<(Tree, Vec<String>)> {
    let tree = &strip_wrapper_directory(tree)?;
    let mut conversion = Conversion { tree, files: tree.files().clone(), errors: Vec::new(), notes: Vec::new() };
    let path = MANIFEST_PATHS.into_iter().find(|path| tree.files().contains_key(*path));
    let has_components =
        COMPONENT_PATHS.iter().chain([&SKILL_FILE]).any(|candidate_path| tree.contains_path(candidate_path));
    if path.is_none() && definition.is_none() && !has_components {
        return Err(PluginError::NotAPlugin.into());
    }
    let original = path.and_then(|path| read::read_json_object(tree, path, &mut conversion.errors));
    if let Some(manifest) = &original {
        check_name(manifest.get("name"), &mut conversion.errors);
    }
    let mut manifest = match (path, original.clone()) {
        (Some(CLAUDE_MANIFEST), Some(manifest)) => manifest,
        (Some(path), Some(source_manifest)) => conversion.convert_manifest(source_manifest, path),
        _ => Manifest::new(),
    };
    if let Some(entry) = definition.and_then(|definition| {
        serde_json::from_str(definition).ok_or_log("cannot parse the plugin's marketplace entry")
    }) {
        conversion.merge_marketplace_entry(&mut manifest, entry);
    }
    manifest.insert("name".to_owned(), name.as_str().into());
    let has_manifest_without_bom =
        tree.files().get(CLAUDE_MANIFEST).is_some_and(|file| encoding_rs::Encoding::for_bom(file.bytes()).is_none());
    if !has_manifest_without_bom || original.as_ref() != Some(&manifest) {
        conversion
            .notes
            .push(format!("waggle generated {CLAUDE_MANIFEST}, which Claude Code needs to load the plugin"));
        let mut manifest = Value::from(manifest);
        manifest.sort_all_objects();
        conversion.files.insert(CLAUDE_MANIFEST.parse()?, File::new(format!("{manifest:#}\n"), false));
    }
    let Conversion { files, mut errors, notes, .. } = conversion;
    let normalized = if notes.is_empty() { tree.clone() } else { Tree::new(files)? };
    read::read_plugin(&normalized, &mut errors);
    if errors.is_empty() { Ok((normalized, notes)) } else { Err(create_validation_error(errors)) }
}

/// Strips the single top-level directory that an archive may have around the plugin.
fn strip_wrapper_directory(tree: &Tree) -> Result<Tree> {
    let top_directory = tree.files().keys().next().and_then(|path| path.parents().next()).unwrap_or_default();
    let is_wrapper =
        !top_directory.is_empty() && !top_directory.starts_with('.') && !COMPONENT_PATHS.contains(&top_directory);
    let has_plugin = || {
        MANIFEST_PATHS
            .iter()
            .chain(&COMPONENT_PATHS)
            .any(|candidate_path| tree.contains_path(&format!("{top_directory}/{candidate_path}")))
    };
    if is_wrapper && list_paths_below(tree, top_directory).count() == tree.files().len() && has_plugin() {
        tree.get_subtree(top_directory)
    } else {
        Ok(tree.clone())
    }
}

struct Conversion<'a> {
    tree: &'a Tree,
    files: BTreeMap<RelPath, File>,
    errors: Vec<String>,
    notes: Vec<String>,
}

impl Conversion<'_> {
    fn convert_manifest(&mut self, mut manifest: Manifest, path: &str) -> Manifest {
        let schema = manifest.get("$schema").and_then(Value::as_str).unwrap_or_default();
        let is_waggle_format = ["tools", "settingsSchema"].iter().any(|key| manifest.contains_key(*key))
            || as_value_slice(manifest.get("mcpServers"))
                .iter()
                .any(|server| server["name"].is_string() || server["command"].is_string());
        if let Some(version) = schema.strip_prefix(AGENT_PLUGINS_SCHEMA_PREFIX) {
            if !version.starts_with("1.") {
                self.errors.push(format!("`$schema` is newer than this version of waggle supports: {schema}"));
            }
            manifest.retain(|key, _| METADATA_KEYS.contains(&key.as_str()));
            let file = read::read_json_object(self.tree, "mcp.json", &mut self.errors);
            manifest.extend(file.and_then(|mut file| file.remove_entry("mcpServers")));
            self.convert_servers(&mut manifest);
        } else if path == PLUGIN_FILE && is_waggle_format {
            self.convert_waggle_manifest(&mut manifest);
            self.convert_servers(&mut manifest);
        }
        self.convert_skills(&mut manifest);
        manifest.retain(|key, _| METADATA_KEYS.iter().chain(&COMPONENT_KEYS).any(|known_key| known_key == key));
        if let Some(Value::String(author)) = manifest.get("author") {
            manifest["author"] = json!({"name": author});
        }
        for (key, value) in manifest.iter_mut().filter(|(key, _)| COMPONENT_KEYS.contains(&key.as_str())) {
            if let Some(paths) = as_value_slice(Some(value)).iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
                *value = paths.into_iter().flat_map(|path| self.to_claude_paths(key, path)).collect();
            }
        }
        manifest
    }

    /// Converts `path`, a value of the manifest key `key`, to Claude Code's format. Claude Code requires a `./` prefix,
    /// and accepts subagents only as individual files.
    fn to_claude_paths(&self, key: &str, path: &str) -> Vec<String> {
        let Ok(Some(path)) = RelPath::parse_directory(path) else { return vec![path.to_owned()] };
        let files =
            list_paths_below(self.tree, path.as_str()).filter(|file| key == "agents" && file.as_str().ends_with(".md"));
        let files: Vec<_> = files.map(|file| format!("./{file}")).collect();
        if files.is_empty() { vec![format!("./{path}")] } else { files }
    }

    fn convert_waggle_manifest(&mut self, manifest: &mut Manifest) {
        for key in ["version", "description"] {
            if manifest.get(key).and_then(Value::as_str).is_none_or(|text| text.trim().is_empty()) {
                manifest.remove(key);
                self.errors.push(format!("`{key}` must be a non-blank string"));
            }
        }
        if manifest.get("settingsSchema").is_some_and(|schema| !schema.is_object()) {
            self.errors.push("`settingsSchema` must be an object".to_owned());
        }
        let Some(Value::Array(list)) = manifest.get("mcpServers") else { return };
        let mut servers = Manifest::new();
        for (index, server) in list.iter().enumerate() {
            let mut server = server.as_object().cloned().unwrap_or_default();
            if !["command", "url"].iter().any(|key| server.get(*key).is_some_and(|it| it.is_string() && it != "")) {
                self.errors.push(format!("`mcpServers[{index}].command` must be a non-blank string"));
            }
            match server.remove("name") {
                Some(Value::String(name)) if !name.trim().is_empty() => {
                    servers.insert(name, server.into());
                }
                _ => self.errors.push(format!("`mcpServers[{index}].name` must be a non-blank string")),
            }
        }
        manifest["mcpServers"] = servers.into();
    }

    /// Rewrites each item of `skills` to a directory path. An item may also be a skill name or a Markdown file. A name
    /// that is not in the plugin becomes a dependency.
    fn convert_skills(&mut self, manifest: &mut Manifest) {
        let Some(Value::Array(skills)) = manifest.get_mut("skills") else { return };
        let mut skill_dependencies = Vec::new();
        skills.retain_mut(|skill| {
            let Some(declared_path) = skill.as_str().map(|path| path.trim_start_matches("./").to_owned()) else {
                return true;
            };
            let candidate_paths =
                [format!("skills/{declared_path}"), format!("skills/{declared_path}.md"), declared_path.clone()];
            let Some(candidate_path) = candidate_paths
                .into_iter()
                .find(|candidate_path| self.tree.contains_path(candidate_path.trim_end_matches('/')))
            else {
                let is_name = *skill == *declared_path
                    && declared_path.parse::<Name>().is_ok()
                    && !declared_path.ends_with(".md");
                if is_name {
                    skill_dependencies.push(Value::from(format!("skill:{declared_path}")));
                }
                return !is_name;
            };
            *skill = self.resolve_skill_directory(&candidate_path).unwrap_or(candidate_path).into();
            true
        });
        if !skill_dependencies.is_empty() {
            manifest.insert(
                "dependencies".to_owned(),
                [as_value_slice(manifest.get("dependencies")), &skill_dependencies].concat().into(),
            );
        }
    }

    /// Returns the directory of the skill whose file is `path`. A single-file skill is copied to `skills/<stem>/`.
    fn resolve_skill_directory(&mut self, path: &str) -> Option<String> {
        let (path, file) = self.tree.files().get_key_value(path)?;
        if is_skill_file(path.file_name()) {
            return Some(path.parents().last().unwrap_or(".").to_owned());
        }
        let stem = path.file_name().strip_suffix(".md")?;
        let skill =
            skill::from_single_file(file.bytes().to_vec(), stem).ok_or_log("cannot convert a file to a skill")?;
        let document = skill.files().values().next()?.clone();
        self.files.entry(format!("skills/{stem}/{SKILL_FILE}").parse().ok()?).or_insert(document);
        Some(format!("skills/{stem}"))
    }

    /// Converts the servers of an Agent Plugins or waggle manifest to Claude Code's format. In those two formats, a
    /// server's working directory is the plugin root, and the path variables have different names.
    fn convert_servers(&self, manifest: &mut Manifest) {
        let servers =
            manifest.get_mut("mcpServers").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut);
        for server in servers.filter_map(Value::as_object_mut) {
            if server.contains_key("url") && server.get("type").is_none_or(|kind| kind == "streamable-http") {
                server.insert("type".to_owned(), "http".into());
            }
            let directory = server.remove("cwd").and_then(|directory| directory.as_str().map(str::to_owned));
            let working_directory = directory.as_ref().map(|directory| directory.replace("${PLUGIN_ROOT}", "."));
            let working_directory = working_directory
                .and_then(|directory| RelPath::parse_directory(&directory).ok()?)
                .filter(|it| self.tree.contains_path(it.as_str()));
            // After the `cd`, the plugin root must be given relative to the new working directory.
            let root = working_directory.as_ref().map_or(ROOT_REFERENCE.to_owned(), |working_directory| {
                vec![".."; working_directory.parents().count() + 1].join("/")
            });
            let rewrite_value = |value: &mut Value, may_be_path: bool| {
                let Some(text) = value.as_str() else { return };
                let existing = RelPath::parse_directory(text)
                    .ok()
                    .flatten()
                    .filter(|path| may_be_path && self.tree.contains_path(path.as_str()));
                let existing = existing.filter(|_| text.contains(['.', '/'])).map(|path| format!("{root}/{path}"));
                *value = existing
                    .unwrap_or_else(|| text.replace("${PLUGIN_ROOT}", &root).replace("${PLUGIN_DATA}", DATA_REFERENCE))
                    .into();
            };
            for (key, value) in server.iter_mut() {
                match (key.as_str(), value) {
                    ("command", command) => rewrite_value(command, true),
                    ("args", Value::Array(args)) => {
                        for arg in args.iter_mut() {
                            rewrite_value(arg, working_directory.is_none());
                        }
                    }
                    ("env", Value::Object(env)) => {
                        for value in env.values_mut() {
                            rewrite_value(value, false);
                        }
                    }
                    _ => {}
                }
            }
            if let Some((working_directory, command)) = working_directory.zip(server.get("command").cloned()) {
                let wrapper_args =
                    [json!("-c"), json!(CHDIR_SCRIPT), json!(format!("{ROOT_REFERENCE}/{working_directory}")), command];
                server.insert("args".to_owned(), [&wrapper_args, as_value_slice(server.get("args"))].concat().into());
                server.insert("command".to_owned(), "sh".into());
            }
        }
    }

    /// Merges the marketplace `entry` into `manifest`. If `strict` is `false`, the entry replaces all of the manifest's
    /// component keys.
    fn merge_marketplace_entry(&mut self, manifest: &mut Manifest, mut entry: Manifest) {
        if entry.remove("strict") == Some(false.into()) {
            manifest.retain(|key, _| !COMPONENT_KEYS.contains(&key.as_str()));
            if let Some(listed) = entry.get("skills") {
                self.retain_listed_skills(as_value_slice(Some(listed)));
            }
        }
        for (key, value) in entry {
            match (manifest.get_mut(&key), value) {
                (None, value) => {
                    manifest.insert(key, value);
                }
                (Some(Value::Object(existing)), Value::Object(added)) => existing.extend(added),
                (Some(existing), added) if COMPONENT_KEYS.contains(&key.as_str()) && *existing != added => {
                    *existing = [as_value_slice(Some(existing)), as_value_slice(Some(&added))].concat().into();
                }
                _ => {}
            }
        }
    }

    fn retain_listed_skills(&mut self, listed: &[Value]) {
        let listed: Vec<_> = listed.iter().filter_map(|path| RelPath::parse_directory(path.as_str()?).ok()).collect();
        let is_listed = |file: &RelPath| {
            listed.iter().any(|directory| {
                directory.as_ref().is_none_or(|directory| file.parents().any(|it| it == directory.as_str()))
            })
        };
        let unlisted_skill_files =
            self.tree.files().keys().filter(|path| is_skill_file(path.file_name()) && !is_listed(path));
        for path in unlisted_skill_files
            .filter_map(|file| file.parents().last())
            .flat_map(|directory| list_paths_below(self.tree, directory))
        {
            if !is_listed(path) {
                self.files.remove(path);
            }
        }
    }
}
