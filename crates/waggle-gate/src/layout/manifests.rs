//! Finds commands that run automatically: hooks, MCP servers and install scripts.

use serde_json::Value;
use waggle_types::package::frontmatter::Frontmatter;
use waggle_types::package::server::template;
use waggle_types::package::server::template::Segment;

use super::CodeLayout;
use crate::code::{ExecutionContext, Language, Snippet, SnippetSource};
use crate::indicators::has_command_indicator;
use crate::json;
use crate::json::JsonDocument;

pub(super) const COMMAND_KEYS: [&str; 4] = ["command", "bash", "headersHelper", "apiKeyHelper"];

impl CodeLayout {
    /// Adds the hook commands in the frontmatter of the Markdown document `text`.
    pub(super) fn add_frontmatter_hooks(&mut self, text: &str) {
        let Some(frontmatter) = Frontmatter::find(text).ok().flatten() else { return };
        let Some(offset) =
            frontmatter.list_fields().iter().find(|field| field.key == "hooks").map(|field| field.span.start)
        else {
            return;
        };
        let Ok((fields, _)) = frontmatter.parse::<Value>() else {
            return self.add_automatic_snippet(offset, String::new());
        };
        let walk_hooks = || json::walk_values(&fields["hooks"]);
        if walk_hooks().any(Value::is_string) {
            self.add_automatic_snippet(
                offset,
                Vec::from_iter(walk_hooks().filter_map(|hook| build_command_line(hook, "command"))).join("\n"),
            );
        }
    }

    /// Adds the commands stored under `keys`, at any depth, in the JSON manifest `text` of a plugin or package.
    pub(super) fn add_manifest_commands(&mut self, text: &str, keys: &[&str]) {
        if keys.is_empty() {
            return;
        }
        let Some(manifest) = JsonDocument::parse(text) else {
            self.is_unparsable = true;
            return;
        };
        // Any other script of a package runs when the agent is told to run it.
        let scripts = manifest.root["scripts"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| !keys.contains(&name.as_str()));
        for script in
            scripts.map(|(_, script)| script).filter(|script| script.as_str().is_some_and(has_command_indicator))
        {
            self.add_decoded_snippet(
                manifest.get_offset(script),
                script.as_str().unwrap_or_default().to_owned(),
                ExecutionContext::Documented,
            );
        }
        for value in json::walk_values(&manifest.root) {
            for (key, command) in keys.iter().filter_map(|key| Some((key, build_command_line(value, key)?))) {
                self.add_automatic_snippet(manifest.get_offset(&value[key]), command);
            }
        }
    }

    fn add_automatic_snippet(&mut self, offset: usize, command: String) {
        self.add_decoded_snippet(offset, command, ExecutionContext::Automatic);
    }

    fn add_decoded_snippet(&mut self, offset: usize, command: String, execution_context: ExecutionContext) {
        self.snippets.push(Snippet {
            range: offset..offset + 1,
            language: Language::Shell,
            execution_context,
            source: SnippetSource::Decoded(command),
        });
    }
}

/// Returns the JSON keys that contain commands, based on the file name in `path`.
pub(super) fn get_command_keys(path: &str) -> &'static [&'static str] {
    const FILE_NAME_KEYWORDS: [&str; 7] = ["hooks", "plugin", "settings", "mcp", "tasks", "monitors", "lsp"];
    match path.rsplit('/').next().unwrap_or_default() {
        "package.json" => &["preinstall", "install", "postinstall", "prepare"],
        name if FILE_NAME_KEYWORDS.iter().any(|keyword| name.contains(keyword)) => &COMMAND_KEYS,
        _ => &[],
    }
}

/// Quotes `word` for the shell, so that only the variable references that agents substitute are expanded.
fn quote_shell_word(word: &str) -> String {
    let quote_segment = |segment| match segment {
        Segment::Text(text) => format!("'{}'", text.replace('\'', "'\"'\"'")),
        Segment::Variable { name, default: None } => format!("\"${{{name}}}\""),
        Segment::Variable { name, default: Some(default) } => format!("\"${{{name}}}\"{}", quote_shell_word(default)),
    };
    template::parse_segments(word).into_iter().map(quote_segment).collect()
}

/// Returns the shell code for the command in `object[key]`, preceded by the assignments in `env` and followed by
/// `args`.
fn build_command_line(object: &Value, key: &str) -> Option<String> {
    let format_words = |list: Option<&Value>| {
        let words = list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
        words.map(|word| format!(" {}", quote_shell_word(word))).collect::<String>()
    };
    let command = match object.get(key)? {
        Value::String(line) => line.clone(),
        list => Some(format_words(Some(list))).filter(|words| !words.is_empty())?,
    };
    let env = object.get("env").and_then(Value::as_object).into_iter().flatten();
    let env = env.filter(|(name, _)| template::is_variable_name(name));
    let env = env.filter_map(|(name, value)| Some(format!("{name}={}\n", quote_shell_word(value.as_str()?))));
    Some(env.chain([command, format_words(object.get("args"))]).collect())
}
