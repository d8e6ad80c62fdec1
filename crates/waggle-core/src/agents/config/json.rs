//! Parses and edits JSON config files, which may have comments and trailing commas.

use std::ops::Range;

use jsonc_parser::ast::{self, Object};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::{Token, TokenAndRange};
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, parse_to_ast};
use serde_json::{Map, Value};
use waggle_types::error::Result;
use waggle_types::package::server::OrderedFields;
use waggle_types::text;

use super::error::ConfigFileError;
use super::{EntryEdits, OriginalConfigState, apply_replacements};

/// The accepted JSON extensions, which are limited to those that agents accept.
const PARSE_OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Pairs of a byte range and the text that replaces it.
type Replacements = Vec<(Range<usize>, String)>;

struct ParsedJson<'a> {
    text: &'a str,
    /// The root object, or `None` if the file has only whitespace and comments.
    root: Option<Object<'a>>,
    tokens: Vec<TokenAndRange<'a>>,
}

pub(super) fn parse_document(text: &str) -> Result<Map<String, Value>> {
    let root = ParsedJson::new(text)?.root.map(|root| Value::from(ast::Value::Object(root)));
    Ok(if let Some(Value::Object(document)) = root { document } else { Map::new() })
}

pub(super) fn apply_edits(
    text: &str,
    key: &str,
    edits: &EntryEdits,
    original_state: &mut OriginalConfigState,
) -> Result<String> {
    let parsed = ParsedJson::new(text)?;
    let section = parsed.get_section(key)?;
    let is_new = |name: &str| section.is_none_or(|section| section.get(name).is_none());
    let added: Vec<_> = edits
        .iter()
        .filter_map(|(name, fields)| Some((name, fields.as_ref()?)))
        .filter(|(name, _)| is_new(name))
        .collect();
    if !added.is_empty() {
        original_state.root_whitespace = parsed
            .root
            .as_ref()
            .and_then(|root| parsed.get_inner_whitespace(root))
            .or(original_state.root_whitespace.take());
        original_state.section_whitespace = section
            .and_then(|section| parsed.get_inner_whitespace(section))
            .or(original_state.section_whitespace.take());
    }
    let text = apply_replacements(text, section.map_or_default(|section| parsed.edit_members(section, edits)));
    if added.is_empty() { remove_empty_containers(text, key, original_state) } else { add_entries(&text, key, &added) }
}

fn add_entries(text: &str, key: &str, entries: &[(&String, &OrderedFields)]) -> Result<String> {
    let parsed = ParsedJson::new(text)?;
    let format_members = |style: &JsonStyle| {
        entries.iter().map(|(name, fields)| style.format_member(name, &style.format_entry(fields))).collect::<Vec<_>>()
    };
    let format_section = |style: &JsonStyle| {
        vec![style.format_member(key, &style.format_object(&format_members(&style.increase_indent())))]
    };
    Ok(match (&parsed.root, parsed.get_section(key)?) {
        (_, Some(section)) => apply_replacements(text, parsed.append_members(section, format_members)),
        (Some(root), None) => apply_replacements(text, parsed.append_members(root, format_section)),
        (None, None) => {
            let root_style = parsed.get_style_at(0);
            format!(
                "{}{}{text}",
                root_style.format_object(&format_section(&root_style.increase_indent())),
                root_style.newline
            )
        }
    })
}

/// Removes the section `key` and the root object if they are empty, unless `original_state` records that they existed.
fn remove_empty_containers(mut text: String, key: &str, original_state: &OriginalConfigState) -> Result<String> {
    let parsed = ParsedJson::new(&text)?;
    let Some((root, section)) = parsed.root.as_ref().zip(parsed.get_section(key)?) else { return Ok(text) };
    let replacements = match (parsed.get_inner_whitespace(section), &original_state.section_whitespace) {
        (None, _) => return Ok(text),
        (_, Some(whitespace)) => vec![(get_inner_range(section), whitespace.clone())],
        (_, None) => parsed.edit_members(root, &EntryEdits::from([(key.to_owned(), None)])),
    };
    text = apply_replacements(&text, replacements);
    let parsed = ParsedJson::new(&text)?;
    let Some(root) = parsed.root.as_ref().filter(|root| parsed.get_inner_whitespace(root).is_some()) else {
        return Ok(text);
    };
    let rest = &text[root.end()..];
    Ok(match &original_state.root_whitespace {
        Some(whitespace) => apply_replacements(&text, vec![(get_inner_range(root), whitespace.clone())]),
        None if root.start() == 0 => rest.strip_prefix(text::detect_line_ending(rest)).unwrap_or(rest).to_owned(),
        None => text.clone(),
    })
}

/// Returns the byte range between the braces of `object`.
fn get_inner_range(object: &Object<'_>) -> Range<usize> {
    object.start() + 1..object.end() - 1
}

/// The line ending and the indentation at one nesting depth of a file.
#[derive(Clone)]
struct JsonStyle {
    /// The line ending. It is empty if the object is written on one line.
    newline: &'static str,
    indent: String,
    indent_unit: String,
}

impl JsonStyle {
    fn increase_indent(&self) -> Self {
        Self { indent: format!("{}{}", self.indent, self.indent_unit), ..self.clone() }
    }

    fn format_line_break(&self) -> String {
        if self.newline.is_empty() { " ".to_owned() } else { format!("{}{}", self.newline, self.indent) }
    }

    fn format_member(&self, name: &str, value: &str) -> String {
        format!("{}{}: {value}", self.format_line_break(), Value::from(name))
    }

    fn format_object(&self, members: &[String]) -> String {
        format!("{{{}{}}}", members.join(","), self.format_line_break())
    }

    fn format_entry(&self, fields: &OrderedFields) -> String {
        self.format_fields(&mut fields.iter().map(|(key, value)| (*key, value)))
    }

    fn format_fields<'v>(&self, fields: &mut dyn Iterator<Item = (&'v str, &'v Value)>) -> String {
        let inner_style = self.increase_indent();
        let format_value = |value: &Value| match value {
            Value::Object(fields) => {
                inner_style.format_fields(&mut fields.iter().map(|(key, value)| (key.as_str(), value)))
            }
            Value::Array(items) => format!("[{}]", text::join_with_commas(items)),
            scalar => scalar.to_string(),
        };
        self.format_object(
            &fields.map(|(key, value)| inner_style.format_member(key, &format_value(value))).collect::<Vec<_>>(),
        )
    }
}

impl<'a> ParsedJson<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let collect_options = CollectOptions { comments: CommentCollectionStrategy::AsTokens, tokens: true };
        let parsed = parse_to_ast(text, &collect_options, &PARSE_OPTIONS).map_err(|error| ConfigFileError::Syntax {
            line: error.line_display(),
            reason: error.kind().to_string(),
        })?;
        let root = match parsed.value {
            Some(ast::Value::Object(root)) => Some(root),
            Some(_) => return Err(ConfigFileError::NotAnObject.into()),
            None => None,
        };
        Ok(Self { text, root, tokens: parsed.tokens.unwrap_or_default() })
    }

    fn get_section(&self, key: &str) -> Result<Option<&Object<'a>>> {
        let mut matching_members =
            self.root.iter().flat_map(|root| &root.properties).filter(|member| member.name.as_str() == key);
        match (matching_members.next(), matching_members.next()) {
            (first_member, None) => Ok(first_member.and_then(|member| member.value.as_object())),
            _ => Err(ConfigFileError::DuplicateKey { key: key.to_string() }.into()),
        }
    }

    /// Returns the text between the braces of `object`, if that text is only whitespace.
    fn get_inner_whitespace(&self, object: &Object<'_>) -> Option<String> {
        let content = &self.text[get_inner_range(object)];
        content.trim().is_empty().then(|| content.to_owned())
    }

    fn get_tokens_from(&self, offset: usize) -> &[TokenAndRange<'a>] {
        &self.tokens[self.tokens.partition_point(|token| token.range.start < offset)..]
    }

    fn find_comma_after(&self, offset: usize) -> Option<Range<usize>> {
        let next = self.get_tokens_from(offset).iter().find(|token| !is_comment(token))?;
        (next.token == Token::Comma).then_some(next.range.start..next.range.end)
    }

    fn get_indent_at(&self, offset: usize) -> &str {
        let line = &self.text[self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1)..offset];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn get_style_at(&self, offset: usize) -> JsonStyle {
        let first_member = self.root.as_ref().and_then(|root| root.properties.first());
        let indent_unit = first_member
            .map(|member| self.get_indent_at(member.start()))
            .filter(|indent_unit| !indent_unit.is_empty())
            .unwrap_or("  ");
        JsonStyle {
            newline: text::detect_line_ending(self.text),
            indent: self.get_indent_at(offset).to_owned(),
            indent_unit: indent_unit.to_owned(),
        }
    }

    /// Returns the style of the members of `object`.
    fn get_member_style(&self, object: &Object<'_>) -> JsonStyle {
        match object.properties.last() {
            Some(_) if !self.text[get_inner_range(object)].contains('\n') => {
                JsonStyle { newline: "", ..self.get_style_at(object.start()) }
            }
            Some(last) if self.text[object.start()..last.start()].contains('\n') => self.get_style_at(last.start()),
            _ => self.get_style_at(object.start()).increase_indent(),
        }
    }

    /// Returns the replacements that append `members` to `object`, after any comments on its last member's line.
    fn append_members(&self, object: &Object<'_>, members: impl Fn(&JsonStyle) -> Vec<String>) -> Replacements {
        let last = object.properties.last().map(Ranged::end);
        let comma = last.and_then(|end| self.find_comma_after(end));
        let mut insert_offset = comma.as_ref().map(|comma| comma.end).or(last).unwrap_or(object.start() + 1);
        for comment in self.get_tokens_from(insert_offset).iter().take_while(|token| is_comment(token)) {
            if self.text[insert_offset..comment.range.start].contains('\n') {
                break;
            }
            insert_offset = self.text[..comment.range.end].trim_end_matches('\r').len();
        }
        let mut added = members(&self.get_member_style(object)).join(",") + if comma.is_some() { "," } else { "" };
        if self.get_inner_whitespace(object).is_some_and(|whitespace| !whitespace.contains('\n')) {
            added += &self.get_style_at(object.start()).format_line_break();
        }
        let separator = last.filter(|_| comma.is_none()).map(|end| (end..end, ",".to_owned()));
        separator.into_iter().chain([(insert_offset..insert_offset, added)]).collect()
    }

    /// Returns the replacements that rewrite or remove the existing members of `object`, as `edits` specifies.
    fn edit_members(&self, object: &Object<'_>, edits: &EntryEdits) -> Replacements {
        let mut replacements = Replacements::new();
        let mut comma_of_last_kept = None;
        let mut removes_final_member = false;
        let style = self.get_member_style(object);
        for member in &object.properties {
            let comma = self.find_comma_after(member.end());
            match edits.get(member.name.as_str()) {
                Some(None) => {
                    replacements.push((self.find_whitespace_start(member.start())..member.end(), String::new()));
                    removes_final_member = comma.is_none();
                    if let Some(comma) = comma {
                        replacements.push((comma, String::new()));
                    }
                }
                member_edit => {
                    if let Some(fields) = member_edit.and_then(Option::as_ref) {
                        replacements.push((member.value.start()..member.end(), style.format_entry(fields)));
                    }
                    comma_of_last_kept = comma;
                }
            }
        }
        if removes_final_member && let Some(comma) = comma_of_last_kept {
            replacements.push((comma, String::new()));
        }
        replacements
    }

    /// Returns the start of the whitespace before `offset`. The trailing spaces of a preceding comment are excluded.
    fn find_whitespace_start(&self, offset: usize) -> usize {
        let preceding_token_count = self.tokens.len() - self.get_tokens_from(offset).len();
        let end = preceding_token_count
            .checked_sub(1)
            .and_then(|index| self.tokens.get(index))
            .map_or(offset, |token| token.range.end);
        self.text[..end].trim_end_matches('\r').len()
    }
}

fn is_comment(token: &TokenAndRange<'_>) -> bool {
    matches!(token.token, Token::CommentLine(_) | Token::CommentBlock(_))
}
