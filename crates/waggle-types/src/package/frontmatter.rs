//! Parses the YAML frontmatter block at the start of a Markdown file.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::DeserializeOwned;

use super::limits::MAX_FRONTMATTER_BYTES;
use crate::error::{Code, Diagnostic, Result};
use crate::text;

/// The location of the frontmatter block in a decoded file.
#[derive(Debug)]
pub struct Frontmatter<'a> {
    text: &'a str,
    /// The byte offset of the opening `---`. Only whitespace precedes it.
    pub start: usize,
    yaml_span: Range<usize>,
    end: usize,
}

/// One top-level key with the lines that continue its value.
#[derive(Debug)]
pub struct Field<'a> {
    pub key: &'a str,
    pub line: usize,
    pub span: Range<usize>,
    value: &'a str,
}

impl<'a> Frontmatter<'a> {
    /// Locates the block in `text`. Returns `None` if the first non-blank line is not `---`.
    pub fn find(text: &'a str) -> Result<Option<Self>> {
        let start = text.len() - text.trim_start().len();
        let mut lines = split_lines_with_spans(text, start..text.len());
        let Some((opening_span, _)) = lines.next().filter(|(_, line)| line.trim_end() == "---") else {
            return Ok(None);
        };
        let Some((closing_span, _)) = lines.find(|(_, line)| line.trim_end() == "---") else {
            return Err(FrontmatterError::Unterminated.into());
        };
        if closing_span.start - opening_span.end > MAX_FRONTMATTER_BYTES {
            return Err(FrontmatterError::TooLarge.into());
        }
        Ok(Some(Self { text, start, yaml_span: opening_span.end..closing_span.start, end: closing_span.end }))
    }

    pub fn body(&self) -> &'a str {
        &self.text[self.end..]
    }

    /// Returns the byte offset at which to insert a key before all others.
    pub fn first_key_offset(&self) -> usize {
        self.yaml_span.start
    }

    fn first_line_number(&self) -> usize {
        text::get_line_number(self.text.as_bytes(), self.yaml_span.start)
    }

    pub fn list_fields(&self) -> Vec<Field<'a>> {
        let mut fields: Vec<Field<'a>> = Vec::new();
        let mut value_start = 0;
        for (line_number, (span, line)) in
            (self.first_line_number()..).zip(split_yaml_lines(self.text, self.yaml_span.clone()))
        {
            if let Some((key, value)) = split_key(line) {
                value_start = span.end - value.len();
                fields.push(Field { key, line: line_number, span, value });
            } else if let Some(field) = fields.last_mut().filter(|_| !line.trim().is_empty() && !line.starts_with('#'))
            {
                field.span.end = span.end;
                field.value = &self.text[value_start..span.end];
            }
        }
        fields
    }

    /// Deserializes the block. Unquoted values that are invalid YAML, such as `Use when: x`, are parsed as strings, and
    /// their fields are also returned so that the caller can warn about them.
    pub fn parse<T: DeserializeOwned + Default>(&self) -> Result<(T, Vec<Field<'a>>)> {
        let yaml = &self.text[self.yaml_span.clone()];
        if let Ok(value) = self.parse_yaml(yaml) {
            return Ok((value, Vec::new()));
        }
        let mut unquoted_fields = self.list_fields();
        unquoted_fields.retain(|field| {
            field.may_be_unquoted_text() && self.parse_yaml::<T>(&self.text[field.span.clone()]).is_err()
        });
        let mut repaired = Cow::from(yaml);
        for field in unquoted_fields.iter().rev() {
            let span = field.span.start - self.yaml_span.start..field.span.end - self.yaml_span.start;
            repaired.to_mut().replace_range(span, &field.to_quoted_yaml());
        }
        Ok((self.parse_yaml(&repaired)?, unquoted_fields))
    }

    fn parse_yaml<T: DeserializeOwned + Default>(&self, yaml: &str) -> Result<T> {
        serde_saphyr::from_str::<Option<T>>(yaml).map(Option::unwrap_or_default).map_err(|error| {
            let line = self.first_line_number()
                + error.location().map_or(0, |position| (position.line() as usize).saturating_sub(1));
            let cause = error.without_snippet().to_string();
            // `serde_saphyr` counts lines from the start of the block, not of the file, so its position is removed.
            let cause = cause.split(" at line ").next().unwrap_or_default();
            FrontmatterError::Syntax { line: line.to_string(), cause: cause.to_owned() }.into()
        })
    }
}

impl Field<'_> {
    fn may_be_unquoted_text(&self) -> bool {
        let first_line = self.value.lines().next().unwrap_or_default().trim();
        let is_structured_name = self.key == "name" && first_line.starts_with(['[', '{']);
        !first_line.is_empty() && !first_line.starts_with(['|', '>']) && !is_structured_name
    }

    /// Returns this field with its value quoted. The line count is preserved, so that later parse errors have correct
    /// line numbers.
    fn to_quoted_yaml(&self) -> String {
        let words: Vec<_> = self.value.split_whitespace().collect();
        format!("{}: {}{}", self.key, quote_yaml_string(&words.join(" ")), "\n".repeat(self.value.lines().count()))
    }
}

/// Formats `text` as a double-quoted YAML string. JSON string syntax is a subset of YAML's.
pub fn quote_yaml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn split_key(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim_end().trim_matches(['"', '\'']);
    let is_key =
        key.starts_with(char::is_alphanumeric) && key.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    (is_key && value.starts_with(char::is_whitespace)).then_some((key, value))
}

fn split_lines_with_spans(text: &str, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut offset = range.start;
    text[range].split_inclusive('\n').map(move |line| {
        offset += line.len();
        (offset - line.len()..offset, line)
    })
}

/// Returns the lines of `text` in `range` with their spans. In YAML, a lone carriage return also ends a line.
fn split_yaml_lines(text: &str, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut start = range.start;
    let line_breaks = text[range.clone()].match_indices(['\r', '\n']).map(move |(position, _)| range.start + position);
    line_breaks.filter(|position| !text[*position..].starts_with("\r\n")).map(move |position| {
        let span = std::mem::replace(&mut start, position + 1)..position + 1;
        (span.clone(), &text[span])
    })
}

/// Frontmatter that cannot be parsed.
#[derive(Debug, thiserror::Error)]
pub enum FrontmatterError {
    #[error("the frontmatter has no closing `---`")]
    Unterminated,
    #[error("the frontmatter is larger than the limit of 64 KiB")]
    TooLarge,
    #[error("line {line}: cannot parse the frontmatter: {cause}")]
    Syntax { line: String, cause: String },
}

impl Diagnostic for FrontmatterError {
    fn code(&self) -> Code {
        match self {
            Self::Unterminated | Self::Syntax { .. } => Code::InvalidPackage,
            Self::TooLarge => Code::TooLarge,
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Unterminated => "end the frontmatter with a line that contains only `---`".to_owned(),
            Self::TooLarge => "move the text into the body".to_owned(),
            Self::Syntax { .. } => "correct that line; `name` and `description` must each be a string".to_owned(),
        };
        Some(hint)
    }
}
