//! Finds the code in a file: an entire script, code blocks and inline commands in documentation, or commands in a
//! manifest.

mod fences;
mod languages;
mod manifests;
mod prose;

use std::ops::Range;

use self::fences::Fence;
use self::manifests::{COMMAND_KEYS, get_command_keys};
use crate::code::{ExecutionContext, Language, Snippet, SnippetSource};
use crate::json::has_json_extension;
use crate::pattern::Pattern;
use crate::roles::Role;

/// The code snippets in a text, and the byte ranges of the bodies of its fenced code blocks.
#[derive(Debug)]
pub(crate) struct CodeLayout {
    pub snippets: Vec<Snippet>,
    pub fences: Vec<Range<usize>>,
    pub role: Role,
    /// Whether the text is a manifest that could not be parsed to find its commands.
    pub is_unparsable: bool,
}

impl CodeLayout {
    /// Finds the code in `text`. `is_decoded` is `true` if `text` was encoded in the file at `path`, whose format then says
    /// nothing about it.
    pub(crate) fn from_text(
        path: &str,
        text: &str,
        language: Option<Language>,
        declares_commands: bool,
        is_decoded: bool,
    ) -> Self {
        let is_manifest = declares_commands || (has_json_extension(path) && !get_command_keys(path).is_empty());
        let role = if is_decoded { Role::Instructions } else { Role::from_path(path, language, is_manifest) };
        let mut layout = Self { snippets: Vec::new(), fences: Vec::new(), role, is_unparsable: false };
        match language {
            _ if declares_commands => layout.add_manifest_commands(text, &COMMAND_KEYS),
            Some(language) => layout.add_snippet(0..text.len(), language, ExecutionContext::Script),
            None if has_json_extension(path) && !is_decoded => {
                layout.add_manifest_commands(text, get_command_keys(path))
            }
            None if role == Role::Data => {}
            None => {
                layout.add_frontmatter_hooks(text);
                for fence in &fences::find_fences(text) {
                    layout.add_fence(text, fence);
                }
            }
        }
        if role == Role::Instructions {
            layout.add_inline_commands(text, language);
        }
        layout.snippets.sort_by_key(|snippet| snippet.range.start);
        layout
    }

    /// Returns the commands in the data file `text`, for an agent that is told to read it.
    pub(crate) fn find_commands_in_data(text: &str) -> Vec<Snippet> {
        let mut layout = Self { snippets: Vec::new(), fences: Vec::new(), role: Role::Data, is_unparsable: false };
        layout.add_inline_commands(text, None);
        layout.snippets
    }

    fn add_snippet(&mut self, range: Range<usize>, language: Language, execution_context: ExecutionContext) {
        self.snippets.push(Snippet { range, language, execution_context, source: SnippetSource::Verbatim });
    }

    fn add_fence(&mut self, text: &str, fence: &Fence<'_>) {
        static SENSITIVE_API: Pattern = Pattern::new(
            r"(?-i) :// | environ | env\b | exec | eval | spawn | system\( | popen | subprocess | socket | Function\( | home | ~/ | /etc/ | rmtree | \.ssh | \.env | credentials",
        );
        let unquoted_code = fence.blank_quote_markers(text);
        let code = unquoted_code.as_deref().unwrap_or(&text[fence.body.clone()]);
        let classification = match (Language::from_name(fence.language_tag), fence.language_tag) {
            (Some(Language::Python | Language::JavaScript(_) | Language::Other(_)), _)
                if !SENSITIVE_API.is_match(code) =>
            {
                None
            }
            (Some(language), "!") => Some((language, ExecutionContext::Automatic)),
            (Some(language), _) => Some((language, ExecutionContext::Documented)),
            (None, "" | "text" | "txt" | "plaintext") => {
                Language::infer_from_code(code).map(|language| (language, ExecutionContext::Inferred))
            }
            (None, _) => None,
        };
        if let Some((language, execution_context)) = classification {
            let source = unquoted_code.map_or(SnippetSource::Verbatim, SnippetSource::QuoteMarkersBlanked);
            self.snippets.push(Snippet { range: fence.body.clone(), language, execution_context, source });
        }
        self.fences.push(fence.body.clone());
    }
}
