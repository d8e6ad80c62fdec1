//! Parses JSON as leniently as editors and agents do, including comments.

use foldhash::HashMap;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{ast, parse_to_ast};
use serde::de::IgnoredAny;
use serde_json::Value;

#[derive(Default)]
pub(crate) struct JsonDocument {
    /// The root value, or `Null` if the text is not JSON.
    pub root: Value,
    /// The byte offset of the first occurrence of each string value.
    string_offsets: HashMap<String, usize>,
}

pub(crate) fn has_json_extension(path: &str) -> bool {
    path.ends_with(".json") || path.ends_with(".jsonc")
}

impl JsonDocument {
    /// Parses `text`. Returns `None` if parsing fails although another parser may accept `text`, as when it exceeds the
    /// nesting limit. Other invalid input gives a `Null` root.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let root = match parse_to_ast(text, &Default::default(), &Default::default()) {
            Ok(parsed) => parsed.value,
            Err(error) if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) => return None,
            Err(_) if serde_json::from_str::<IgnoredAny>(text).is_ok() => return None,
            Err(_) => None,
        };
        let mut pending = Vec::from_iter(&root);
        let mut string_offsets = HashMap::default();
        while let Some(value) = pending.pop() {
            match value {
                ast::Value::Object(object) => pending.extend(object.properties.iter().rev().map(|field| &field.value)),
                ast::Value::Array(array) => pending.extend(array.elements.iter().rev()),
                ast::Value::StringLit(string) => {
                    string_offsets.entry(string.value.to_string()).or_insert(string.range.start);
                }
                _ => {}
            }
        }
        Some(Self { root: root.map_or_default(Value::from), string_offsets })
    }

    /// Returns the byte offset of the string `value`, or of its first element if it is an array. Defaults to 0.
    pub(crate) fn get_offset(&self, value: &Value) -> usize {
        value.get(0).unwrap_or(value).as_str().and_then(|string| self.string_offsets.get(string)).copied().unwrap_or(0)
    }
}

/// Iterates over `root` and all values nested in it.
pub(crate) fn walk_values(root: &Value) -> impl Iterator<Item = &Value> {
    let mut pending = vec![root];
    std::iter::from_fn(move || {
        let value = pending.pop()?;
        match value {
            Value::Object(fields) => pending.extend(fields.values()),
            Value::Array(items) => pending.extend(items),
            _ => {}
        }
        Some(value)
    })
}
