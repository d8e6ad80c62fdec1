//! Converts an agent file for the gate, which reads commands and servers only in Claude Code's JSON formats.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value, json};
use waggle_types::error::{LogError, Result};
use waggle_types::package::server::SERVER_FILE;
use waggle_types::package::{File, Name, Tree};
use waggle_types::text;

use crate::agent_files::{FileRole, parse_structured};

const SETTINGS_FILE: &str = "settings.json";
const PROMPT_FILE: &str = "prompt.md";
const SERVER_SECTIONS: [&str; 5] = ["mcpServers", "mcp_servers", "context_servers", "servers", "mcp"];
/// Keys whose value is a command line that the gate does not recognize. `wrap_command_values` also matches keys by
/// suffix.
const COMMAND_KEYS: [&str; 8] =
    ["notify", "powershell", "windows", "linux", "osx", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh"];
/// Other agents' names for the keys of a server entry.
const SERVER_KEY_ALIASES: [(&str, &str); 4] =
    [("environment", "env"), ("serverUrl", "url"), ("httpUrl", "url"), ("http_headers", "headers")];

pub(super) struct ConvertedFile {
    /// The file without its servers.
    pub tree: Tree,
    /// Whether the content was reformatted. If so, the gate's line numbers do not match the original file.
    pub is_reformatted: bool,
    /// Each server's name and its entry as written.
    pub servers: Vec<(String, Value)>,
}

pub(super) fn convert_file(path: &Path, role: FileRole, bytes: &[u8]) -> Result<ConvertedFile> {
    let document = match role {
        FileRole::Config => Some(parse_structured(path, bytes)?),
        // An agent skips a malformed prompt file, and it is still scanned as text.
        FileRole::StructuredPrompt => parse_structured(path, bytes).ok_or_log("cannot parse a structured prompt"),
        FileRole::Instruction | FileRole::Attachment | FileRole::Other => None,
    };
    let Some(mut document) = document else {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = if role == FileRole::Instruction { PROMPT_FILE } else { &name };
        return Ok(ConvertedFile {
            tree: create_tree([(name, bytes.to_vec())])?,
            is_reformatted: false,
            servers: Vec::new(),
        });
    };
    let servers = extract_servers(&mut document);
    // Apart from its servers, this file has only Claude Code's account and history.
    if path.ends_with(".claude.json") {
        document = json!({});
    }
    // Permission rules name commands and paths without running or reading them.
    if let Some(permissions) = document.get_mut("permissions").and_then(Value::as_object_mut) {
        permissions.retain(|_, rules| !rules.is_array());
    }
    let mut prompt = String::new();
    if role == FileRole::StructuredPrompt {
        append_prompt_text(&document, &mut prompt);
    }
    wrap_command_values(&mut document);
    let tree =
        create_tree([(SETTINGS_FILE, format!("{document:#}").into_bytes()), (PROMPT_FILE, prompt.into_bytes())])?;
    Ok(ConvertedFile { tree, is_reformatted: true, servers })
}

fn create_tree<'n>(files: impl IntoIterator<Item = (&'n str, Vec<u8>)>) -> Result<Tree> {
    let files = files.into_iter().map(|(name, bytes)| Ok((name.parse()?, File::new(bytes, false))));
    Tree::new(files.collect::<Result<BTreeMap<_, _>>>()?)
}

fn is_server(entry: &Value) -> bool {
    ["command", "url", "serverUrl", "httpUrl"].iter().any(|key| entry.get(key).is_some())
}

/// Removes the server entries from `document`, and returns them.
fn extract_servers(document: &mut Value) -> Vec<(String, Value)> {
    let mut servers = Vec::new();
    for key in SERVER_SECTIONS {
        let Some(section) = document.get_mut(key) else { continue };
        // OpenCode 2 and VS Code's settings have `mcp.servers`.
        if key == "mcp" && !section.get("servers").is_some_and(is_server) {
            servers.extend(extract_servers(section));
        }
        let Some(entries) = section.as_object_mut() else { continue };
        let (server_entries, other_entries): (Map<_, _>, _) =
            std::mem::take(entries).into_iter().partition(|(_, entry)| is_server(entry));
        *entries = other_entries;
        servers.extend(server_entries);
    }
    servers
}

/// Returns the tree of one server entry, and its URL if it is remote.
pub(super) fn convert_server(mut entry: Value) -> Result<(Tree, Option<String>)> {
    for (alias, key) in SERVER_KEY_ALIASES {
        if let Some(value) = entry.get(alias).cloned() {
            entry[key] = value;
        }
    }
    // Zed once had the command as a table, and OpenCode has it as a list.
    match entry["command"].clone() {
        Value::Object(mut table) => {
            entry["command"] = table.remove("path").unwrap_or_default();
            for (key, value) in table {
                entry[key] = value;
            }
        }
        Value::Array(ref words) if let [program, args @ ..] = &words[..] => {
            entry["command"] = program.clone();
            entry["args"] = args.into();
        }
        _ => {}
    }
    let url = entry["url"].as_str().filter(|_| entry.get("command").is_none()).map(str::to_owned);
    wrap_command_values(&mut entry);
    Ok((create_tree([(SERVER_FILE, format!("{entry:#}").into_bytes())])?, url))
}

/// Wraps each command line in `value` in a `{"command": …}` object, which the gate recognizes.
fn wrap_command_values(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                wrap_command_values(item);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                wrap_command_values(field);
                let is_command = COMMAND_KEYS.contains(&key.as_str())
                    || ["Command", "_command", "-cmd", "Helper"].iter().any(|suffix| key.ends_with(suffix));
                if is_command && (field.is_string() || field.is_array()) {
                    *field = json!({"command": field.take()});
                }
            }
        }
        _ => {}
    }
}

/// Appends the strings of `value` as Markdown. Gemini CLI's `!{command}` becomes Claude Code's ``!`command` ``.
fn append_prompt_text(value: &Value, prompt: &mut String) {
    match value {
        Value::String(text) => {
            prompt.extend([text, "\n\n"]);
            for command in text.split("!{").skip(1) {
                let command = command.lines().next().unwrap_or_default();
                prompt.extend(["```!\n", command.rsplit_once('}').map_or(command, |(inside, _)| inside), "\n```\n\n"]);
            }
        }
        Value::Array(items) => {
            for item in items {
                append_prompt_text(item, prompt);
            }
        }
        Value::Object(fields) => {
            for field in fields.values() {
                append_prompt_text(field, prompt);
            }
        }
        _ => {}
    }
}

/// Returns the number of the line in `original` that contains the longest unquoted part of `excerpt`.
pub(super) fn find_line(original: &str, excerpt: &str) -> Option<usize> {
    let mut parts: Vec<_> =
        excerpt.split(['"', '\'', '\\', '…']).map(str::trim).filter(|part| part.len() > 2).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    parts
        .into_iter()
        .find_map(|part| original.find(part))
        .map(|offset| text::get_line_number(original.as_bytes(), offset))
}

/// Returns the package name by which a waiver refers to the file at `relative_path`.
pub(super) fn create_waiver_name(relative_path: &str) -> String {
    let words = relative_path.replace(|c: char| !c.is_alphanumeric(), " ");
    let last_words = words.char_indices().rev().nth(60).map_or(&*words, |(index, _)| &words[index..]);
    Name::slugify(last_words).map_or_else(|| "file".to_owned(), |name| name.to_string())
}
