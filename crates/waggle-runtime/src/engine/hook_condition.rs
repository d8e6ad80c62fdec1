//! Evaluates a hook's `if` condition: a Claude Code permission rule, such as `Bash(git push *)` or `Edit(*.ts)`.
//!
//! A call that cannot be compared with the pattern counts as a match, so that it cannot bypass a blocking hook.

use std::path::Path;

use globset::GlobBuilder;
use serde_json::Value;
use waggle_sys as sys;
use waggle_types::error::LogError;
use waggle_types::text::matches_wildcard;

/// The shell keywords that can precede a command name.
const SHELL_KEYWORDS: [&str; 9] = ["if", "then", "else", "elif", "do", "while", "until", "!", "time"];
/// The programs that execute a command given in their arguments.
const COMMAND_WRAPPERS: [&str; 11] =
    ["env", "sudo", "command", "exec", "eval", "nice", "nohup", "timeout", "xargs", "sh", "bash"];

pub(super) struct HookCondition {
    tool: String,
    pattern: Option<String>,
}

impl HookCondition {
    /// Returns `None` if `rule` is not `Tool` or `Tool(pattern)`.
    pub(super) fn parse(rule: &str) -> Option<Self> {
        let (tool, pattern) = match rule.trim().split_once('(') {
            Some((tool, rest)) => (tool, Some(rest.strip_suffix(')')?.trim().to_owned())),
            None => (rule.trim(), None),
        };
        let is_tool_name = !tool.is_empty() && tool.chars().all(|c| c.is_ascii_alphanumeric() || "_-*".contains(c));
        is_tool_name.then(|| Self { tool: tool.to_ascii_lowercase(), pattern })
    }

    pub(super) fn matches_call(&self, tool: &str, input: &Value, workspace: &Path) -> bool {
        let tool = tool.to_ascii_lowercase();
        let is_alias =
            matches!((&*self.tool, &*tool), ("edit", "write") | ("grep" | "glob", "search") | ("glob", "list"));
        if !is_alias && !matches_wildcard(&self.tool, &tool) && !tool.starts_with(&format!("{}__", self.tool)) {
            return false;
        }
        let Some(pattern) = &self.pattern else { return true };
        let is_match = match &*tool {
            "bash" => input["command"].as_str().map(|command| matches_command(pattern, command)),
            "read" | "write" | "edit" => {
                input["file_path"].as_str().and_then(|it| matches_path(pattern, it, workspace))
            }
            "search" => input["pattern"].as_str().map(|text| matches_wildcard(pattern, text)),
            "webfetch" => input["url"].as_str().and_then(|url| matches_domain(pattern, url)),
            _ => None,
        };
        is_match.unwrap_or(true)
    }
}

fn matches_command(pattern: &str, command: &str) -> bool {
    let pattern = pattern.strip_suffix(":*").map_or_else(|| pattern.to_owned(), |prefix| format!("{prefix} *"));
    let has_arguments = pattern.trim_suffix(" *").contains(' ');
    if has_arguments && command.contains(['$', '`']) {
        return true;
    }
    let matches_words = |words: &[&str]| {
        let line = words.join(" ");
        matches_wildcard(&pattern, &line) || pattern.strip_suffix(" *") == Some(&line)
    };
    let unquoted = command.replace("\\\n", "").replace(['"', '\'', '\\'], "");
    unquoted.split([';', '&', '|', '\n', '(', ')', '{', '}', '`']).any(|subcommand| {
        let is_prefix = |word: &&str| SHELL_KEYWORDS.contains(word) || word.contains('=');
        let words: Vec<_> = subcommand.split_whitespace().skip_while(is_prefix).collect();
        match words.first() {
            Some(program) if program.starts_with('$') && program.len() > 1 => true,
            Some(program) if COMMAND_WRAPPERS.contains(program) => {
                (0..words.len()).any(|it| matches_words(&words[it..]))
            }
            _ => matches_words(&words),
        }
    })
}

/// As in `.gitignore`, a pattern without a `/` matches at any depth. `//` starts at the file system root.
fn matches_path(pattern: &str, path: &str, workspace: &Path) -> Option<bool> {
    let path = sys::normalize_path(&workspace.join(path));
    let (pattern, path) = match pattern.strip_prefix("//") {
        Some(absolute) => (format!("/{absolute}"), &*path),
        None if pattern.starts_with('~') => return None,
        None if pattern.contains('/') => {
            (pattern.trim_prefix("./").trim_prefix('/').to_owned(), path.strip_prefix(workspace).ok()?)
        }
        None => (format!("**/{pattern}"), path.strip_prefix(workspace).ok()?),
    };
    let glob = GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).case_insensitive(true).build();
    let matcher = glob.ok_or_log("invalid path pattern in a hook condition")?.compile_matcher();
    Some(path.ancestors().any(|entry| matcher.is_match(entry)))
}

fn matches_domain(pattern: &str, url: &str) -> Option<bool> {
    let url = url::Url::parse(url).ok()?;
    Some(matches_wildcard(
        &pattern.strip_prefix("domain:")?.to_ascii_lowercase(),
        url.host_str()?.trim_end_matches('.'),
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::HookCondition;

    #[test]
    fn conditions_match_subcommands_and_paths() {
        for (rule, tool, argument, expected) in [
            ("Bash(git *)", "Bash", "FOO=bar git push", true),
            ("Bash(git *)", "Bash", "npm test && git push", true),
            ("Bash(rm *)", "Bash", "echo $(rm -rf x)", true),
            ("Bash(rm *)", "Bash", "echo $(date)", false),
            ("Bash(git push *)", "Bash", "echo $(date)", true),
            ("Bash(git push *)", "Bash", "echo ran", false),
            ("Bash(git push:*)", "Bash", "git  \"push\"", true),
            ("Bash(git push *)", "Bash", "timeout 5 git push origin", true),
            ("Bash(git *)", "Write", "git", false),
            ("Edit(*.ts)", "Write", "src/a.ts", true),
            ("Edit(*.ts)", "Edit", "src/a.rs", false),
            ("Edit(src/**)", "Edit", "web/src/a.ts", false),
            ("Edit(src/**)", "Edit", "web/../src/a.ts", true),
        ] {
            let input = json!({"command": argument, "file_path": argument});
            let is_match = HookCondition::parse(rule).unwrap().matches_call(tool, &input, "/project".as_ref());
            assert_eq!(is_match, expected, "{rule} on {argument}");
        }
    }
}
