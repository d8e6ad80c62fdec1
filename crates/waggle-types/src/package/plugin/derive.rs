//! Adapts a plugin's skills and servers for agents that have no plugin support.

use std::collections::BTreeMap;

use super::MANIFEST_PATHS;
use crate::error::Result;
use crate::package::server::template::format_reference;
use crate::package::{File, Name, Tree, skill};

pub(super) const ROOT_REFERENCE: &str = "${CLAUDE_PLUGIN_ROOT}";
pub(super) const DATA_REFERENCE: &str = "${CLAUDE_PLUGIN_DATA}";

/// The values of a plugin's path variables.
#[derive(Debug, Clone)]
pub struct PluginPaths {
    pub root: String,
    pub data: String,
    pub project: String,
}

impl PluginPaths {
    pub const VARIABLES: [&str; 5] =
        ["CLAUDE_PLUGIN_ROOT", "PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "PLUGIN_DATA", "CLAUDE_PROJECT_DIR"];

    pub fn expand_variables(&self, text: &str) -> String {
        self.list_variables().fold(text.to_owned(), |text, (name, path)| text.replace(&format_reference(&name), &path))
    }

    /// Returns the name and value of each environment variable that a plugin's commands receive.
    pub fn list_variables(&self) -> impl Iterator<Item = (String, String)> {
        let plugin_paths = [&self.root, &self.root, &self.data, &self.data, &self.project];
        Self::VARIABLES.into_iter().zip(plugin_paths).map(|(name, path)| (name.to_owned(), path.clone()))
    }

    pub fn uses_data_variable(text: &str) -> bool {
        text.contains("PLUGIN_DATA}")
    }
}

/// The parameters for deriving a standalone skill package from one of a plugin's skills.
#[derive(Debug, Clone)]
pub struct SkillDerivation {
    /// The skill's directory, relative to the plugin root.
    pub directory: String,
    pub name: Name,
    pub plugin_paths: PluginPaths,
    /// The relative path from the skill's install directory to the plugin's.
    pub relative_plugin_path: String,
}

impl SkillDerivation {
    /// Returns the derived skill's tree. Checksum files store the result, so this algorithm must never change.
    pub fn derive_tree(&self, plugin: &Tree) -> Result<Tree> {
        let Self { directory, name, plugin_paths, relative_plugin_path } = self;
        // The `../` sequence by which the skill's text refers to the plugin root. It is `None` for a skill at or
        // directly below the root, where `../` can also refer to a sibling skill.
        let root_prefix = directory.contains('/').then(|| "../".repeat(directory.split('/').count()));
        let mut files = BTreeMap::new();
        for (path, file) in plugin.get_subtree(directory)?.files() {
            // Agents would treat a copy that contains a manifest as a plugin.
            if MANIFEST_PATHS.iter().any(|manifest| path.as_str() == *manifest && manifest.starts_with('.')) {
                continue;
            }
            let is_markdown = path.as_str().to_ascii_lowercase().ends_with(".md");
            let text = is_markdown.then(|| std::str::from_utf8(file.bytes()).ok()).flatten();
            let expanded =
                text.filter(|text| text.contains("_ROOT") || text.contains("${") || text.contains("../")).map(|text| {
                    let expanded = plugin_paths.expand_variables(&text.replace("$CLAUDE_PLUGIN_ROOT", ROOT_REFERENCE));
                    match root_prefix.as_ref().filter(|_| skill::is_skill_file(path.as_str())) {
                        Some(root_prefix) => rewrite_root_paths(&expanded, root_prefix, relative_plugin_path, plugin),
                        None => expanded,
                    }
                });
            files.insert(path.clone(), expanded.map_or_else(|| file.clone(), |text| File::new(text, file.executable)));
        }
        Ok(skill::normalize_skill(&Tree::new(files)?, name)?.0)
    }
}

/// Replaces `root_prefix` with `relative_plugin_path` in each path in `text` that refers to a file of `plugin`.
fn rewrite_root_paths(text: &str, root_prefix: &str, relative_plugin_path: &str, plugin: &Tree) -> String {
    let mut rewritten = String::new();
    let mut offset = 0;
    for (start, _) in text.match_indices(root_prefix).filter(|(start, _)| !text[..*start].ends_with(['/', '.'])) {
        let rest = &text[start + root_prefix.len()..];
        let first_component =
            rest.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).next().unwrap_or_default();
        let first_component = first_component.trim_end_matches('.');
        if !first_component.is_empty() && plugin.contains_path(first_component) {
            rewritten += &format!("{}{relative_plugin_path}/", &text[offset..start]);
            offset = start + root_prefix.len();
        }
    }
    rewritten + &text[offset..]
}
