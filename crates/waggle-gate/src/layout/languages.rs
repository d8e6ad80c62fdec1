//! Detects the language of a file, and infers the language of unlabeled code.

use crate::code::Language;
use crate::flow::is_security_relevant_command;
use crate::indicators::has_command_indicator;
use crate::pattern::Pattern;

impl Language {
    /// Returns the language of a file from its shebang or extension, or `None` if it is not a script. The language of
    /// an extensionless file in a subdirectory is inferred from `text`.
    pub(crate) fn from_file(path: &str, text: &str) -> Option<Self> {
        match path.rsplit('/').next().unwrap_or_default().rsplit_once('.') {
            Some((_, "md")) => None,
            Some((_, extension)) => match (Self::from_shebang(text), Self::from_name(extension)) {
                // A JavaScript runtime selects the syntax by the extension.
                (Some(Self::JavaScript(_)), language @ Some(Self::JavaScript(_))) => language,
                (interpreter, language) => interpreter.or(language),
            },
            None => {
                Self::from_shebang(text).or_else(|| path.contains('/').then(|| Self::infer_from_code(text)).flatten())
            }
        }
    }

    /// Infers the language of `code` from its content.
    pub(crate) fn infer_from_code(code: &str) -> Option<Self> {
        static PYTHON: Pattern = Pattern::new(r"^\s*(import\ [\w.,\ ]+(;|\s*$)|from\ [\w.]+\ import\ ) | __import__\(");
        static JAVASCRIPT: Pattern =
            Pattern::new(r#"\brequire\(['"] | ^\s*(const\ \w+\ =|import\ .*\ from\ ['"]|fetch\()"#);
        let prefix = &code[..code.floor_char_boundary(4096)];
        let is_command =
            |line: &str| starts_with_command(line.trim_start().trim_start_matches("$ ")) || line.contains("=$(");
        if prefix.contains("import") && PYTHON.is_match(prefix) {
            Some(Self::Python)
        } else if prefix.contains('(') && JAVASCRIPT.is_match(prefix) {
            Some(Self::JAVASCRIPT)
        } else if has_command_indicator(code) && prefix.lines().any(is_command) {
            Some(Self::Shell)
        } else {
            None
        }
    }
}

/// Returns `true` if `text` starts with a known program, followed by an argument rather than an English word.
pub(super) fn starts_with_command(text: &str) -> bool {
    let Some((word, rest)) = text[..text.floor_char_boundary(64)].split_once(' ') else { return false };
    let is_argument = rest.starts_with(['-', '~', '/', '"', '\'', '$', '|', '<', '.', '('])
        || ["http", "if=", "cz", "c ", "rm "].iter().any(|prefix| rest.starts_with(prefix));
    is_argument && is_security_relevant_command(&word.to_ascii_lowercase())
}
