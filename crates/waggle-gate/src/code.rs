//! Code snippets found in a document, with their language and execution context.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    Shell,
    PowerShell,
    Python,
    JavaScript(JavaScriptSyntax),
    /// A language that is only parsed approximately.
    Other(Dialect),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum JavaScriptSyntax {
    /// JavaScript, with JSX.
    Standard,
    TypeScript,
    Tsx,
}

/// The syntax of comments and strings in a language that is parsed approximately.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Dialect {
    /// Ruby and Perl.
    Ruby,
    Php,
    /// Go, and others that have the comments of C.
    C,
}

/// The way in which a snippet gets executed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ExecutionContext {
    /// The snippet looks like a command, but its text is not marked as code.
    Inferred,
    /// The snippet is a code block in documentation.
    #[default]
    Documented,
    /// The snippet is an entire script.
    Script,
    /// The snippet runs without being invoked: at load time, at install time, or as a hook.
    Automatic,
}

impl ExecutionContext {
    /// Returns `true` if the code runs as it is written, whatever the text around it says.
    pub(crate) fn is_executed(self) -> bool {
        matches!(self, Self::Script | Self::Automatic)
    }
}

#[derive(Debug)]
pub(crate) struct Snippet {
    /// The byte range of the snippet in its document.
    pub range: Range<usize>,
    pub language: Language,
    pub execution_context: ExecutionContext,
    pub source: SnippetSource,
}

/// The location of a snippet's source code.
#[derive(Debug)]
pub(crate) enum SnippetSource {
    /// The code is the document's text in the snippet's `range`.
    Verbatim,
    /// The code has its block quote markers replaced by spaces, which preserves byte offsets.
    QuoteMarkersBlanked(String),
    /// The code was decoded from a quoted string, so its offsets do not match the document's.
    Decoded(String),
}

impl Snippet {
    pub(crate) fn code_length(&self) -> usize {
        if let SnippetSource::Decoded(code) = &self.source { code.len() } else { self.range.len() }
    }
}

impl Language {
    pub(crate) const JAVASCRIPT: Self = Self::JavaScript(JavaScriptSyntax::Standard);

    /// Returns the language for `name`: a file extension, a code fence's language tag or an interpreter.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Some(match &*name.to_ascii_lowercase() {
            "sh" | "bash" | "zsh" | "ksh" | "dash" | "fish" | "shell" | "console" | "shell-session" | "terminal"
            | "command" | "bat" | "cmd" | "!" => Self::Shell,
            "py" | "pyw" | "pth" | "python" | "python2" | "python3" | "uv" => Self::Python,
            "js" | "mjs" | "cjs" | "jsx" | "javascript" | "node" | "nodejs" => Self::JAVASCRIPT,
            "ts" | "mts" | "cts" | "typescript" | "ts-node" | "bun" | "deno" => {
                Self::JavaScript(JavaScriptSyntax::TypeScript)
            }
            "tsx" => Self::JavaScript(JavaScriptSyntax::Tsx),
            "ps1" | "psm1" | "powershell" | "pwsh" => Self::PowerShell,
            "rb" | "ruby" | "pl" | "perl" => Self::Other(Dialect::Ruby),
            "php" => Self::Other(Dialect::Php),
            "go" | "osascript" => Self::Other(Dialect::C),
            _ => return None,
        })
    }

    /// Returns the language that the shebang line of `text` selects, or `Shell` if the interpreter is unknown.
    pub(crate) fn from_shebang(text: &str) -> Option<Self> {
        text.starts_with("#!").then(|| Self::from_interpreter(text).unwrap_or(Self::Shell))
    }

    /// Returns the language of the interpreter that the first line of `text` names.
    pub(crate) fn from_interpreter(text: &str) -> Option<Self> {
        text[..text.floor_char_boundary(120)].lines().next()?.split(['/', ' ', '.']).find_map(Self::from_name)
    }
}
