//! Resolves the text of a value to normalized paths.

use super::MAX_PERMISSION_LENGTH;
use crate::flow::TaintAnalyzer;
use crate::flow::value::{ITEM_SEPARATOR, Shape, UNKNOWN_PLACEHOLDER, Value, is_placeholder};

const MAX_PATH_LENGTH: usize = 512;
/// The maximum number of paths that one value or one pair of braces stands for.
const MAX_PATH_COUNT: usize = 64;
const HOME_PREFIXES: [&str; 4] = ["$HOME", "${HOME}", "%USERPROFILE%", "$env:USERPROFILE"];

fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'~', ..] | [_, b':'] | [_, b':', b'/' | b'\\', ..])
}

/// Returns the path of the `components` in order. One in the home directory replaces those before it.
pub(in crate::flow) fn join_paths<'v>(components: impl IntoIterator<Item = &'v Value>) -> Value {
    let mut path = Value::default();
    for (index, component) in components.into_iter().enumerate() {
        if component.text.starts_with("~/") {
            path = Value { taint: path.taint, ..Value::default() };
        } else if index > 0 && !path.text.ends_with('/') {
            path.push_char('/');
        }
        path.push(component);
        if component.text.is_empty() {
            path.push_char(UNKNOWN_PLACEHOLDER);
        }
    }
    path
}

/// Returns `path` with forward slashes, and without `.` and `..` components where they can be resolved.
pub(in crate::flow) fn normalize_path(path: &str) -> String {
    let mut components = Vec::new();
    for (index, component) in path.split(['/', '\\']).enumerate() {
        match (component, components.last()) {
            ("", _) if index == 0 => components.push(""),
            ("" | ".", _) => {}
            ("..", Some(parent)) if !matches!(*parent, "" | ".." | "~") && !parent.contains(is_placeholder) => {
                _ = components.pop()
            }
            _ => components.push(component),
        }
    }
    match *components {
        [] => ".".to_owned(),
        [""] => "/".to_owned(),
        _ => components.join("/"),
    }
}

/// Returns the directory and the file name of `path`.
pub(in crate::flow) fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Expands the first pair of braces in `path`, as in `~/.{ssh,aws}`.
fn expand_braces(path: &str) -> Vec<String> {
    let parts = path.split_once('{').and_then(|(prefix, rest)| Some((prefix, rest.split_once('}')?)));
    match parts {
        Some((prefix, (list, suffix))) if list.contains(',') => {
            list.split(',').take(MAX_PATH_COUNT).map(|item| [prefix, item, suffix].concat()).collect()
        }
        _ => vec![path.to_owned()],
    }
}

/// Formats `path` for the permission list: its literal prefix, followed by `*` if the rest is unknown. Returns `None`
/// if the prefix is too short or too long, or contains a control character.
pub(super) fn format_permission_path(path: &str) -> Option<String> {
    let literal_prefix = path.split(is_placeholder).next().unwrap_or_default();
    let literal_prefix = literal_prefix.find("**").map_or(literal_prefix, |index| &literal_prefix[..index]);
    let suffix = if literal_prefix.len() < path.len() { "*" } else { "" };
    (literal_prefix.len() > 1
        && literal_prefix.len() <= MAX_PERMISSION_LENGTH
        && !literal_prefix.contains(char::is_control))
    .then(|| format!("{literal_prefix}{suffix}"))
}

/// Returns `true` if `path` is in a temporary directory that the code creates, where no name has a special meaning.
pub(super) fn is_in_new_directory(path: &str) -> bool {
    path.strip_prefix("/tmp/").is_some_and(|rest| rest.starts_with(UNKNOWN_PLACEHOLDER) && !rest.contains("/../"))
}

/// Returns `true` if `path` is in a temporary directory or is a device.
pub(super) fn is_temporary(path: &str) -> bool {
    ["/tmp/", "/var/tmp/", "/dev/"].iter().any(|prefix| path.starts_with(prefix) && !path.contains("/../"))
        || path == "/tmp"
}

impl TaintAnalyzer<'_> {
    /// Returns the normalized paths that `value` stands for, relative to the initial working directory.
    pub(in crate::flow) fn resolve_paths(&mut self, value: &Value) -> Vec<String> {
        let flattened = matches!(value.shape, Shape::Object(_)).then(|| self.flatten_value(value, ITEM_SEPARATOR));
        let texts = flattened.as_ref().unwrap_or(value).text.split([ITEM_SEPARATOR, '\n', '\0']).take(MAX_PATH_COUNT);
        let resolve_path = |path: String| match HOME_PREFIXES.iter().find_map(|prefix| path.strip_prefix(prefix)) {
            Some(rest) => normalize_path(&["~", rest].concat()),
            None if self.working_directory.is_empty()
                || path == "-"
                || is_absolute(&path)
                || path.starts_with(is_placeholder) =>
            {
                normalize_path(&path)
            }
            None => normalize_path(&[&self.working_directory, "/", &path].concat()),
        };
        texts
            .filter(|path| (1..=MAX_PATH_LENGTH).contains(&path.len()))
            .flat_map(expand_braces)
            .map(resolve_path)
            .collect()
    }

    pub(in crate::flow) fn change_directory(&mut self, directory: &Value) {
        self.frame.record_sink(directory.taint);
        self.working_directory = self.resolve_paths(directory).pop().unwrap_or_default().into();
    }

    /// Runs `analyze` in `directory`, if there is one.
    pub(in crate::flow) fn run_in_directory<T>(
        &mut self,
        directory: Option<&Value>,
        analyze: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Some(directory) = directory else { return analyze(self) };
        let outer_directory = self.working_directory.clone();
        self.change_directory(directory);
        let result = analyze(self);
        self.working_directory = outer_directory;
        result
    }

    pub(in crate::flow) fn create_temporary_path(&mut self) -> Value {
        let mut path = Value::literal("/tmp/");
        path.push_char(UNKNOWN_PLACEHOLDER);
        path.add_identity(self.functions.create_identity());
        path
    }
}
