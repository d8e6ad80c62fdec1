//! Scans the config entries of MCP servers whose code is not in the package.

use std::collections::BTreeSet;

use serde_json::Value;
use waggle_types::package::server::template;
use waggle_types::package::server::template::Segment;
use waggle_types::package::{Permissions, Tree, plugin};
use waggle_types::secrets::{has_secret_suffix, is_secret_name};

use crate::document::Document;
use crate::hit::Hit;
use crate::json::{JsonDocument, has_json_extension};
use crate::launchers::VersionKind;
use crate::rules::rule;
use crate::{flow, launchers};

/// Returns the hits for the MCP server entries in `document`, and adds their hosts and secrets to `permissions`.
/// `is_declared` is true if a plugin manifest lists the file as defining hooks or servers.
pub(crate) fn inspect_servers(
    document_index: usize,
    document: &Document<'_>,
    is_declared: bool,
    permissions: &mut Permissions,
) -> Vec<Hit> {
    if !may_define_servers(&document.path, is_declared) {
        return Vec::new();
    }
    let json = JsonDocument::parse(&document.text).unwrap_or_default();
    let mut hits = Vec::new();
    for entry in list_entries(&document.path, &json.root) {
        let Some(target) = entry.get("command").or(entry.get("url")) else { continue };
        let offset = json.get_offset(target);
        let mut report = |rule| hits.push(Hit::in_content(rule, document_index, offset));
        permissions.secrets.extend(list_variables(entry).filter(|name| has_secret_suffix(name)).map(str::to_owned));
        if let Some(url) = entry["url"].as_str() {
            let parsed_url =
                template::expand(url, |_| Some("x".to_owned())).ok().and_then(|url| url::Url::parse(&url).ok());
            permissions.hosts.extend(parsed_url.as_ref().and_then(url::Url::host_str).map(str::to_owned));
            report(rule!("not-inspected"));
            for matched_rule in flow::check_server_request(url, &list_strings(&entry["headers"])) {
                report(matched_rule);
            }
        } else if let Some(version) =
            launchers::classify_fetched_version(["command", "args"].iter().flat_map(|key| list_strings(&entry[key])))
        {
            report(rule!("not-inspected"));
            if version == VersionKind::Floating {
                report(rule!("floating-version"));
            }
        }
    }
    hits
}

/// Returns the paths and secret names passed to the MCP servers in `tree`. A server's code is not in the package, so
/// these are not among its permissions, but a policy can deny them.
pub(crate) fn list_server_inputs(tree: &Tree) -> BTreeSet<String> {
    let declarations = plugin::find_command_declaration_files(tree);
    let mut inputs = BTreeSet::new();
    for (path, file) in tree.files() {
        if may_define_servers(path.as_str(), declarations.contains(path)) {
            let text = String::from_utf8_lossy(file.bytes());
            let json = JsonDocument::parse(&text).unwrap_or_default();
            for entry in list_entries(path.as_str(), &json.root) {
                let values = ["args", "env"].into_iter().flat_map(|key| list_strings(&entry[key]));
                let words = values.flat_map(|value| value.split(['=', ':', ',', ' ']).chain([value]));
                inputs.extend(words.filter(|word| word.contains(['/', '\\']) || *word == "~").map(str::to_owned));
                inputs.extend(list_variables(entry).filter(|name| is_secret_name(name)).map(str::to_owned));
            }
        }
    }
    inputs
}

fn may_define_servers(path: &str, is_declared: bool) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    (has_json_extension(name) && name.contains("mcp")) || is_declared || name == "plugin.json"
}

fn list_entries<'a>(path: &str, root: &'a Value) -> Vec<&'a Value> {
    let is_plugin_manifest = path.rsplit('/').next() == Some("plugin.json");
    match root.get("mcpServers").or((!is_plugin_manifest).then_some(root)) {
        Some(entry) if entry["command"].is_string() || entry["url"].is_string() => vec![entry],
        Some(Value::Object(entries)) => entries.values().collect(),
        Some(Value::Array(entries)) => entries.iter().collect(),
        _ => Vec::new(),
    }
}

/// Returns `value` if it is a string, or its string elements if it is an array or an object.
fn list_strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
        Value::Object(fields) => fields.values().filter_map(Value::as_str).collect(),
        _ => Vec::new(),
    }
}

fn list_variables(entry: &Value) -> impl Iterator<Item = &str> {
    let strings = ["command", "args", "env", "url", "headers"].into_iter().flat_map(|key| list_strings(&entry[key]));
    strings.flat_map(template::parse_segments).filter_map(|segment| match segment {
        Segment::Variable { name, .. } => Some(name),
        Segment::Text(_) => None,
    })
}
