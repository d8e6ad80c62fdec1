//! Edits an agent's config file, and preserves every byte outside the entries that waggle manages.
//!
//! The parsers provide byte ranges, and each edit replaces a range. Removing an entry exactly reverts adding it.

mod error;
mod json;
mod merge;
mod toml;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use merge::merge_configs;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::package::limits;
use waggle_types::package::limits::MAX_FILE_BYTES;
use waggle_types::package::server::OrderedFields;

pub use self::error::ConfigFileError;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The config file and the top-level key that list an agent's MCP servers.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ConfigSection {
    pub file: PathBuf,
    pub key: String,
}

/// The containers (file, root object, section) that existed before waggle added its first entry. A container that did
/// not exist is removed together with the last entry.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OriginalConfigState {
    #[serde(rename = "file")]
    had_file: bool,
    /// The whitespace inside the root object, if it had no members.
    #[serde(rename = "root")]
    root_whitespace: Option<String>,
    /// The whitespace inside the section object, if it had no members.
    #[serde(rename = "section")]
    section_whitespace: Option<String>,
}

/// The new fields of each entry, by server name. `None` removes the entry.
pub type EntryEdits = BTreeMap<String, Option<OrderedFields>>;

pub struct AgentConfig {
    section: ConfigSection,
    /// The content of the file, or `None` if it does not exist.
    pub bytes: Option<Vec<u8>>,
    pub entries: Map<String, Value>,
}

impl AgentConfig {
    pub fn read(section: &ConfigSection) -> Result<Self> {
        limits::check_size("the file", section.file.metadata().map_or(0, |file| file.len()), MAX_FILE_BYTES)?;
        Self::parse(section, sys::read_optional(&section.file)?)
    }

    pub fn parse(section: &ConfigSection, bytes: Option<Vec<u8>>) -> Result<Self> {
        let text = decode_text(bytes.as_deref().unwrap_or_default())?;
        let entries = match parse_document(&section.file, text)?.remove(&section.key) {
            None => Map::new(),
            Some(Value::Object(entries)) => entries,
            Some(_) => return Err(ConfigFileError::InvalidSection { key: section.key.to_string() }.into()),
        };
        Ok(Self { section: section.clone(), bytes, entries })
    }

    /// Returns the content of the file after `edits`, or `None` if waggle created the file and it is now empty.
    pub fn apply_edits(&self, edits: &EntryEdits, original_state: &mut OriginalConfigState) -> Result<Option<Vec<u8>>> {
        let ConfigSection { file, key } = &self.section;
        let bytes = self.bytes.as_deref().unwrap_or_default();
        let before = decode_text(bytes)?;
        let after = if is_toml(file) {
            toml::apply_edits(before, key, edits)?
        } else {
            json::apply_edits(before, key, edits, original_state)?
        };

        let mut expected = self.entries.clone();
        for (name, fields) in edits {
            expected.remove(name);
            if let Some(fields) = fields {
                expected.insert(name.clone(), fields_to_value(fields));
            }
        }
        let split_section =
            |text| parse_document(file, text).map(|mut rest| (rest.remove(key).unwrap_or(Map::new().into()), rest));
        if split_section(&after).ok() != Some((expected.into(), split_section(before)?.1)) {
            return Err(ConfigFileError::Uneditable { key: key.to_string() }.into());
        }
        let byte_order_mark = &bytes[..bytes.len() - before.len()];
        let after = [byte_order_mark, after.as_bytes()].concat();
        Ok(Some(after).filter(|after| original_state.had_file || !after.is_empty()))
    }

    /// Returns which containers exist now. Call it before the first managed entry is added.
    pub fn capture_original_state(&self) -> OriginalConfigState {
        // Objects that contain the user's entries must be kept, even if waggle adopts and then removes every entry.
        let whitespace = (!self.entries.is_empty()).then(String::new);
        OriginalConfigState {
            had_file: self.bytes.is_some(),
            root_whitespace: whitespace.clone(),
            section_whitespace: whitespace,
        }
    }
}

impl OriginalConfigState {
    pub fn had_file(&self) -> bool {
        self.had_file
    }
}

pub fn fields_to_value(fields: &OrderedFields) -> Value {
    fields.iter().cloned().collect()
}

fn is_toml(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn decode_text(bytes: &[u8]) -> Result<&str> {
    let text = std::str::from_utf8(bytes).map_err(|source| ConfigFileError::InvalidEncoding { source })?;
    Ok(text.trim_prefix(BYTE_ORDER_MARK))
}

/// Parses TOML or JSON with comments, by the extension of `file`.
pub fn parse_document(file: &Path, text: &str) -> Result<Map<String, Value>> {
    if is_toml(file) { toml::parse_document(text) } else { json::parse_document(text) }
}

/// Returns `text` with `replacements` applied. Their ranges must not overlap.
fn apply_replacements(text: &str, mut replacements: Vec<(Range<usize>, String)>) -> String {
    replacements.sort_by_key(|(range, _)| (range.start, range.end));
    let mut output = String::with_capacity(text.len());
    let mut cursor = 0;
    for (range, replacement) in replacements {
        output += &text[cursor..range.start.max(cursor)];
        output += &replacement;
        cursor = cursor.max(range.end);
    }
    output + &text[cursor..]
}
