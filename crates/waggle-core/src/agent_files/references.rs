//! Finds the project files that an agent's file imports or runs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;
use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::text;

use super::FileRole;
use super::error::AgentFileError;
use super::locations::{get_extension, is_script};
use super::modules::list_imported_modules;
use crate::agents::config;

const MAX_PATH_LENGTH: usize = 1024;
const MAX_WORKING_DIRECTORIES: usize = 64;
/// The word after one of these is the directory in which a command runs.
const DIRECTORY_WORDS: [&str; 6] = ["cd", "pushd", "cwd", "-C", "--cwd", "--directory"];

/// The paths that one file references. They need not exist.
#[derive(Default)]
pub(super) struct References {
    pub files: Vec<(PathBuf, FileRole)>,
    /// The plugins of the local marketplaces that a config adds.
    pub plugin_directories: Vec<PathBuf>,
}

/// Parses a TOML, YAML or JSON file by the extension of `path`. JSON may have comments.
pub fn parse_structured(path: &Path, bytes: &[u8]) -> Result<Value> {
    let text = text::decode(bytes);
    match get_extension(path).as_str() {
        "yaml" | "yml" => serde_saphyr::from_str(&text).map_err(|_| AgentFileError::InvalidYaml.into()),
        _ => config::parse_document(path, &text).map(Value::Object),
    }
}

/// Returns the paths that the file at `path` references. A relative name is resolved against both the file's directory
/// and `project`.
pub(super) fn find_references(path: &Path, role: FileRole, project: &Path) -> References {
    let mut references = References::default();
    let extension = get_extension(path);
    let may_be_script = role == FileRole::Other && (is_script(path) || extension.is_empty());
    if !matches!(role, FileRole::Config | FileRole::Instruction) && !may_be_script {
        return references;
    }
    // The scan reports a file that cannot be read.
    let Ok(Some(bytes)) = sys::read_optional(path) else { return references };
    let content = text::decode(&bytes);
    let directory = path.parent().unwrap_or(project);
    let directories = [directory, project];
    let files = &mut references.files;
    match role {
        FileRole::Config => {
            let config = parse_structured(path, &bytes).unwrap_or_default();
            let mut strings = String::new();
            collect_strings(&config, &mut strings);
            for file in list_command_files(&strings, &directories, |name| name.contains(['/', '.'])) {
                let role = if get_extension(&file) == "md" { FileRole::Instruction } else { FileRole::Other };
                files.push((file, role));
            }
            references.plugin_directories = list_marketplace_plugins(&config, project);
        }
        FileRole::Instruction => {
            for file in resolve_names(list_imports(&content), &directories) {
                let role = if is_script(&file) { FileRole::Attachment } else { FileRole::Instruction };
                files.push((file, role));
            }
            let scripts = list_command_files(&extract_automatic_commands(&content), &directories, is_script_name);
            files.extend(scripts.into_iter().map(|file| (file, FileRole::Other)));
        }
        _ => {
            let interpreter = content.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
            let scripts = match &*extension {
                "sh" | "bash" | "zsh" => list_command_files(&content, &directories, is_script_name),
                "" if interpreter.contains("sh") => list_command_files(&content, &directories, is_script_name),
                "" if interpreter.is_empty() => Vec::new(),
                _ => list_imported_modules(&content, extension == "py" || interpreter.contains("python"), &directories),
            };
            files.extend(scripts.into_iter().map(|file| (file, FileRole::Other)));
        }
    }
    references
}

fn is_script_name(name: &str) -> bool {
    is_script(Path::new(name))
}

/// Returns the names after `@`, as in `See @docs/style.md.` or `**@docs/style.md**`.
fn list_imports(markdown: &str) -> impl Iterator<Item = &str> {
    let words = markdown.split(|c: char| c.is_whitespace() || "\"'`;|&<>=,".contains(c));
    let names = words.filter_map(|word| word.trim_start_matches(['(', '[', '*', '_']).strip_prefix('@'));
    names.filter_map(|name| Some(name.split([']', '#']).next()?.trim_end_matches(['.', ')', ':', '*', '_', '!', '?'])))
}

/// Returns the frontmatter if it declares hooks or servers, and the commands that run when `markdown` is loaded.
fn extract_automatic_commands(markdown: &str) -> String {
    let frontmatter = markdown.trim_start().strip_prefix("---").and_then(|rest| rest.split("\n---").next());
    let extract_between = |start: &'static str, end: &'static str| {
        markdown.split(start).skip(1).filter_map(move |it| it.split(end).next())
    };
    let commands = frontmatter.filter(|it| it.contains("command")).into_iter().chain(extract_between("!`", "`"));
    Vec::from_iter(commands.chain(extract_between("```!", "```"))).join("\n")
}

/// Returns the paths of the names in the shell `commands` for which `is_file_name` holds.
fn list_command_files(commands: &str, directories: &[&Path], is_file_name: fn(&str) -> bool) -> Vec<PathBuf> {
    let words = commands.split(|c: char| c.is_whitespace() || "\"'`;|&<>=,".contains(c)).filter(|it| !it.is_empty());
    let mut working_directories = BTreeSet::new();
    let mut follows_directory_word = false;
    for word in words.clone() {
        // A quoted variable is a word of its own, as in `cd "$ROOT"/scripts`.
        if follows_directory_word && word.starts_with('$') && !word.contains('/') {
            continue;
        }
        if follows_directory_word && working_directories.len() < MAX_WORKING_DIRECTORIES {
            let paths = resolve_names([strip_directory_variable(word)].into_iter(), directories);
            working_directories.extend(paths.into_iter().filter(|path| path.is_dir()));
        }
        follows_directory_word = DIRECTORY_WORDS.contains(&word.trim_start_matches('('));
    }
    let directories: Vec<_> = directories.iter().copied().chain(working_directories.iter().map(|it| &**it)).collect();
    let names_with_spaces = commands.split(['"', '\'', '\n']).filter(|part| part.contains(' '));
    let names_with_spaces: Vec<_> = names_with_spaces.map(|part| part.replace("\\ ", " ")).collect();
    let names = words.chain(names_with_spaces.iter().map(String::as_str)).map(strip_directory_variable);
    resolve_names(names.map(|name| name.trim_end_matches(')')).filter(|name| is_file_name(name)), &directories)
}

fn resolve_names<'n>(names: impl Iterator<Item = &'n str>, directories: &[&Path]) -> Vec<PathBuf> {
    let is_relative = |name: &&str| (1..=MAX_PATH_LENGTH).contains(&name.len()) && !name.starts_with('/');
    let names: BTreeSet<_> = names.filter(is_relative).collect();
    let paths =
        names.into_iter().flat_map(|name| directories.iter().map(move |it| sys::normalize_path(&it.join(name))));
    paths.flat_map(expand_wildcard).collect()
}

/// Turns `$CLAUDE_PROJECT_DIR/x`, `${workspaceFolder}/x`, `$(git rev-parse --show-toplevel)/x` and `{file:x}` into `x`.
fn strip_directory_variable(word: &str) -> &str {
    match word.split_once('/') {
        _ if let Some(file) = word.strip_circumfix("{file:", "}") => file,
        Some((first, rest)) if first.is_empty() || first.starts_with('$') || first.ends_with(')') => rest,
        _ => word,
    }
}

/// Appends the strings in `value` to `output`. Permission rules and editor settings name files that are not loaded.
fn collect_strings(value: &Value, output: &mut String) {
    match value {
        Value::String(text) => output.extend([text, "\n"]),
        Value::Array(items) => {
            for item in items {
                collect_strings(item, output);
            }
        }
        Value::Object(fields) => {
            let is_loaded = |key: &str| !key.contains('.') && !matches!(key, "permission" | "permissions" | "$schema");
            for (key, field) in fields.iter().filter(|(key, _)| is_loaded(key)) {
                if key == "cwd" {
                    output.push_str("cwd\n");
                }
                collect_strings(field, output);
            }
        }
        _ => {}
    }
}

/// Expands a `*` in the name of a script or a Markdown file, as in `docs/rules/*.md`.
fn expand_wildcard(path: PathBuf) -> Vec<PathBuf> {
    let pattern = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_pattern = pattern.contains('*') && (pattern.ends_with(".md") || is_script(&path));
    let Some(directory) = path.parent().filter(|_| is_pattern) else { return vec![path] };
    let entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
    entries
        .filter(|it| text::matches_wildcard(&pattern, &it.file_name().to_string_lossy()))
        .map(|it| it.path())
        .collect()
}

fn list_marketplace_plugins(settings: &Value, project: &Path) -> Vec<PathBuf> {
    let marketplaces = settings["extraKnownMarketplaces"].as_object().into_iter().flat_map(|it| it.values());
    let mut directories = Vec::new();
    for path in marketplaces.filter_map(|marketplace| marketplace["source"]["path"].as_str()) {
        let root = project.join(path.trim_suffix(".claude-plugin/marketplace.json"));
        let file = root.join(".claude-plugin/marketplace.json");
        let Ok(Some(bytes)) = sys::read_optional(&file) else { continue };
        let marketplace = parse_structured(&file, &bytes).unwrap_or_default();
        let roots = [root.join(marketplace["metadata"]["pluginRoot"].as_str().unwrap_or_default()), root];
        let sources = marketplace["plugins"].as_array().into_iter().flatten().filter_map(|it| it["source"].as_str());
        directories.extend(resolve_names(sources, &[&roots[0], &roots[1]]));
    }
    directories
}
