//! Merges two concurrent rewrites of an agent's config.

use std::path::Path;

use serde_json::Value;

use super::{decode_text, is_toml, parse_document};

/// Returns `older` with the changes from `base` to `newer`, or `None` if they cannot be merged. Where both changed one
/// JSON value, `newer` wins.
pub fn merge_configs(file: &Path, base: &[u8], newer: &[u8], older: &[u8]) -> Option<Vec<u8>> {
    let parse = |bytes: &[u8]| parse_document(file, decode_text(bytes).ok()?).ok().map(Value::Object);
    let expected = merge_values(Some(&parse(base)?), Some(&parse(newer)?), Some(&parse(older)?))?;
    // A line-based merge preserves comments and formatting.
    let line_merge =
        diffy::merge_bytes(base, newer, older).ok().filter(|merged| parse(merged).as_ref() == Some(&expected));
    line_merge.or_else(|| {
        if is_toml(file) {
            ::toml::to_string(&expected).ok().map(String::into_bytes)
        } else {
            serde_json::to_vec_pretty(&expected).ok()
        }
    })
}

/// Returns the three-way merge of one value. In the arguments and the result, `None` means that the key is absent.
fn merge_values(base: Option<&Value>, newer: Option<&Value>, older: Option<&Value>) -> Option<Value> {
    match (newer, older) {
        _ if newer == base => older.cloned(),
        (Some(Value::Object(newer)), Some(Value::Object(older))) => {
            let keys = older.keys().chain(newer.keys().filter(|key| !older.contains_key(*key)));
            let merge_key = |key: &String| {
                let merged = merge_values(base.and_then(|base| base.get(key)), newer.get(key), older.get(key));
                Some((key.clone(), merged?))
            };
            Some(Value::Object(keys.filter_map(merge_key).collect()))
        }
        _ => newer.cloned(),
    }
}
