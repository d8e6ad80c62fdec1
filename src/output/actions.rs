//! Support for GitHub Actions, whose runner parses a step's output for workflow commands.

use std::borrow::Cow;
use std::sync::LazyLock;

use waggle_sys as sys;
use waggle_types::error::LogError;

pub(crate) static IS_IN_ACTIONS: LazyLock<bool> =
    LazyLock::new(|| sys::get_env_var("GITHUB_ACTIONS").is_some_and(|value| value == "true"));

pub(crate) struct Annotation {
    /// The workflow command: `error`, `warning` or `notice`.
    pub level: &'static str,
    pub file: std::path::PathBuf,
    pub line: usize,
    pub title: String,
    pub message: String,
}

impl std::fmt::Display for Annotation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let escape_data = |text: &str| super::line::escape_control_characters(text).replace('%', "%25");
        let escape_property = |text: &str| escape_data(text).replace(':', "%3A").replace(',', "%2C");
        let checkout_root = sys::get_env_var("GITHUB_WORKSPACE")
            .and_then(|directory| dunce::canonicalize(directory).ok_or_log("cannot resolve GITHUB_WORKSPACE"));
        let checkout_root = checkout_root.filter(|directory| self.file.starts_with(directory));
        let checkout_root = checkout_root.as_deref().or(waggle_core::config::find_git_root(&self.file));
        let file = checkout_root.and_then(|directory| self.file.strip_prefix(directory).ok()).unwrap_or(&self.file);
        let Self { level, line, title, message, .. } = self;
        write!(
            f,
            "::{level} file={},line={line},title={}::{}",
            escape_property(&sys::to_slash_string(file)),
            escape_property(title),
            escape_data(message)
        )
    }
}

/// In GitHub Actions, escapes the workflow commands in `text`: `::` at the start of a line, and `##[` anywhere.
/// If `is_json` is set, the escaped text parses to the same JSON value.
pub(super) fn escape_workflow_commands(text: &str, is_json: bool) -> Cow<'_, str> {
    if !*IS_IN_ACTIONS {
        return text.into();
    }
    let escape_line =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen("::", ": :", 1) } else { line.to_owned() };
    text.replace("##[", if is_json { r"#\u0023[" } else { "## [" }).split_inclusive('\n').map(escape_line).collect()
}
