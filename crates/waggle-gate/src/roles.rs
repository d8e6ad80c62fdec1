//! The role of a document in its package, which determines whether an agent takes its text as instructions.

use crate::code::Language;

const DATA_EXTENSIONS: [&str; 16] = [
    "html", "svg", "json", "jsonc", "json5", "jsonl", "ndjson", "yaml", "yml", "toml", "csv", "tsv", "xml", "xsd",
    "lock", "map",
];
/// The directories whose files agents load as prompts or as configuration, whatever their format.
const PROMPT_DIRECTORIES: [&str; 6] = ["agents", "commands", "hooks", "presets", "prompts", "rules"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Text that an agent may read and follow.
    Instructions,
    /// A manifest. An agent reads its descriptions, and runs only the commands that it declares.
    Manifest,
    /// A script in a language whose strings and comments the parser tells from its code.
    Code,
    /// Structured data that no agent loads by itself.
    Data,
}

impl Role {
    pub(crate) fn from_path(path: &str, language: Option<Language>, is_manifest: bool) -> Self {
        let extension = path.rsplit_once('.').map_or_default(|(_, extension)| extension.to_ascii_lowercase());
        let is_prompt = is_in_prompt_directory(path) || path.ends_with("config.toml");
        match language {
            _ if is_manifest => Self::Manifest,
            Some(Language::Other(_)) => Self::Instructions,
            Some(_) => Self::Code,
            None if DATA_EXTENSIONS.contains(&&*extension) && !is_prompt => Self::Data,
            None => Self::Instructions,
        }
    }
}

pub(crate) fn is_in_prompt_directory(path: &str) -> bool {
    path.rsplit('/').skip(1).any(|directory| PROMPT_DIRECTORIES.contains(&directory))
}
