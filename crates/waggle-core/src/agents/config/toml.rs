//! Parses and edits TOML config files. A new entry is appended as a table, unless the section is an inline table.

use std::ops::Range;

use serde_json::{Map, Value};
use toml_edit::{Document, DocumentMut, InlineTable, Item, Key, Table, TomlError};
use waggle_types::error::{Error, Result};
use waggle_types::package::server::OrderedFields;
use waggle_types::text;

use super::error::ConfigFileError;
use super::{EntryEdits, apply_replacements};

fn create_syntax_error(text: &str, span: Option<Range<usize>>, message: &str) -> Error {
    let line = text::get_line_number(text.as_bytes(), span.unwrap_or_default().start);
    ConfigFileError::Syntax { line, reason: message.trim().to_owned() }.into()
}

pub(super) fn parse_document(text: &str) -> Result<Map<String, Value>> {
    let table: toml::Table =
        text.parse().map_err(|error: toml::de::Error| create_syntax_error(text, error.span(), error.message()))?;
    Ok(table.into_iter().map(|(key, value)| (key, serde_json::to_value(value).unwrap_or_default())).collect())
}

pub(super) fn apply_edits(text: &str, key: &str, edits: &EntryEdits) -> Result<String> {
    let to_syntax_error = |error: TomlError| create_syntax_error(text, error.span(), error.message());
    let parsed = Document::parse(text).map_err(to_syntax_error)?;
    if let Some(section) = parsed.get(key).and_then(Item::as_inline_table) {
        return edit_inline_table(text, key, section, edits);
    }
    let newline = text::detect_line_ending(text);
    let mut replacements = Vec::new();
    let mut added_tables = Vec::new();
    let mut non_contiguous_names = Vec::new();
    for (name, fields) in edits {
        let table = fields.as_ref().map(|fields| {
            let lines = fields.iter().map(|(key, value)| format!("{newline}{key} = {}", text::to_toml_value(value)));
            format!("[{key}.{}]{}", Key::new(name), lines.collect::<String>())
        });
        let existing_item = parsed.get(key).and_then(|section| section.get(name));
        match (existing_item.and_then(Item::as_table).and_then(get_table_range), table) {
            (Some(table_range), Some(table)) => replacements.push((table_range, table)),
            (Some(table_range), None) => replacements
                .push((strip_line_endings(&text[..table_range.start], 2).len()..table_range.end, String::new())),
            (None, table) => {
                if existing_item.is_some() {
                    non_contiguous_names.push(name);
                }
                added_tables.extend(table);
            }
        }
    }
    let removes_first_table =
        replacements.iter().any(|(range, table)| range.start == 0 && table.is_empty() && text.starts_with('['));
    let mut text = apply_replacements(text, replacements);
    if removes_first_table {
        text = (0..2).fold(&*text, |text, _| text.trim_prefix(newline)).to_owned();
    }
    // These entries use sub-tables or dotted keys, so they have no contiguous byte range.
    if !non_contiguous_names.is_empty() {
        let mut document: DocumentMut = text.parse().map_err(to_syntax_error)?;
        if let Some(section) = document.get_mut(key).and_then(Item::as_table_like_mut) {
            for name in non_contiguous_names {
                section.remove(name);
            }
        }
        text = document.to_string().replace("\r\n", "\n").replace('\n', newline);
    }
    let separator = newline.repeat(2);
    let end = strip_line_endings(&text, 1).len();
    Ok(match added_tables.join(&separator) {
        tables if tables.is_empty() => text,
        tables if text.is_empty() => tables + newline,
        tables => apply_replacements(&text, vec![(end..end, separator + &tables)]),
    })
}

fn strip_line_endings(text: &str, max_count: usize) -> &str {
    (0..max_count).fold(text, |text, _| text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(text))
}

/// Returns the byte range from the header of `table` to the end of its last value, if that covers the whole table.
fn get_table_range(table: &Table) -> Option<Range<usize>> {
    let header = table.span().filter(|_| !table.is_implicit() && !table.is_dotted())?;
    let value_ends = table.iter().map(|(_, item)| Some(item.as_value()?.span()?.end)).collect::<Option<Vec<_>>>()?;
    Some(header.start..value_ends.into_iter().max().unwrap_or(header.end))
}

/// Applies the first of `edits` to the inline table `section`, then reparses `text` for the remaining edits. A new
/// entry is inserted first in the table.
fn edit_inline_table(text: &str, key: &str, section: &InlineTable, edits: &EntryEdits) -> Result<String> {
    let mut remaining_edits = edits.clone();
    let Some((name, fields)) = remaining_edits.pop_first() else { return Ok(text.to_owned()) };
    let locate_member = |(key, value): (&str, &toml_edit::Value)| {
        Some((key.to_owned(), section.key(key)?.span()?.start..value.span()?.end))
    };
    let members: Vec<_> = section.iter().filter_map(locate_member).collect();
    let entry = fields.map(|fields: OrderedFields| {
        let table: InlineTable = fields.iter().map(|(key, value)| (*key, text::to_toml_value(value))).collect();
        format!("{} = {table}", Key::new(&name))
    });
    let get_member_range = |index: usize| members.get(index).map(|(_, range)| range.clone());
    let existing_member =
        members.iter().position(|(key, _)| *key == name).and_then(|index| Some((index, get_member_range(index)?)));
    let replacement = match (existing_member, entry, get_member_range(0)) {
        (Some((_, member_range)), Some(entry), _) => Some((member_range, entry)),
        (Some((index, member_range)), None, _) => {
            let to_next = get_member_range(index + 1).map(|next| member_range.start..next.start);
            let from_previous =
                index.checked_sub(1).and_then(get_member_range).map(|previous| previous.end..member_range.end);
            Some((to_next.or(from_previous).unwrap_or(member_range), String::new()))
        }
        (None, Some(entry), Some(first)) => Some((first.start..first.start, entry + ", ")),
        (None, Some(entry), None) => section.span().map(|span| (span.start + 1..span.start + 1, entry)),
        (None, None, _) => None,
    };
    apply_edits(&apply_replacements(text, Vec::from_iter(replacement)), key, &remaining_edits)
}
