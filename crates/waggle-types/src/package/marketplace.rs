//! The parts of the `marketplace.json` format of Claude Code, Copilot and Codex that both catalog sources and direct
//! installs use.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::plugin::COMPONENT_KEYS;

/// The paths of marketplace files, in order of precedence. If two files list the same plugin, the earlier is used.
pub const FILES: [&str; 4] = [
    ".claude-plugin/marketplace.json",
    ".github/plugin/marketplace.json",
    ".agents/plugins/marketplace.json",
    "marketplace.json",
];

/// A marketplace file. Its entries stay unparsed, so that one invalid entry does not invalidate the others.
#[derive(Deserialize)]
pub struct Marketplace<'a> {
    #[serde(borrow)]
    pub plugins: Vec<&'a RawValue>,
    #[serde(default)]
    metadata: Value,
}

impl Marketplace<'_> {
    /// Returns the directory that an entry's `source` specifies, relative to the marketplace root. Returns `None` if
    /// the source is not a local path.
    pub fn resolve_source_directory(&self, source: &Value) -> Option<String> {
        match (source.as_str(), self.metadata["pluginRoot"].as_str()) {
            (Some(name), Some(root)) if !name.contains('/') && name != "." => {
                Some(format!("{}/{name}", root.trim_end_matches('/')))
            }
            (Some(path), _) => Some(path.to_owned()),
            (None, _) => source["path"].as_str().filter(|_| source["source"] == "local").map(str::to_owned),
        }
    }
}

/// Returns, as JSON, the keys that the marketplace `entry` adds to its plugin's manifest. Returns `None` if the entry
/// declares no component.
pub fn extract_definition(entry: &str) -> Option<String> {
    let mut entry: Map<String, Value> = serde_json::from_str(entry).ok()?;
    // Plugins whose source is the marketplace root are distinguished only by their entries.
    if entry.get("source").is_some_and(|source| source == "./" || source == ".") {
        entry.insert("strict".to_owned(), false.into());
    }
    let is_component = |key: &String| COMPONENT_KEYS.contains(&key.as_str());
    entry.retain(|key, _| is_component(key) || matches!(&**key, "strict" | "description" | "version"));
    let has_components = entry.keys().any(is_component);
    let mut entry = Value::from(entry);
    entry.sort_all_objects();
    has_components.then(|| entry.to_string())
}
