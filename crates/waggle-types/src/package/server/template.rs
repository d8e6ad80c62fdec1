//! Parses and expands strings that refer to environment variables as `${NAME}` or `${NAME:-default}`.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Segment<'a> {
    Text(&'a str),
    Variable { name: &'a str, default: Option<&'a str> },
}

pub fn is_variable_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Returns `${NAME}` for the variable `name`.
pub fn format_reference(name: &str) -> String {
    format!("${{{name}}}")
}

/// Converts `words` to a variable name: `notes api-key` becomes `NOTES_API_KEY`.
pub fn to_variable_name(words: &str) -> String {
    let words: Vec<_> = words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("_").to_ascii_uppercase();
    if is_variable_name(&name) { name } else { format!("MCP_{name}") }
}

/// Splits `text` into literal text and variable references. The `${env:NAME}` syntax of editors is also accepted. Any
/// other `${` is literal text.
pub fn parse_segments(text: &str) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    let mut offset = 0;
    for (start, _) in text.match_indices("${") {
        let rest = &text[start + 2..];
        let Some(length) = rest.find(['}', '{']).filter(|index| rest[*index..].starts_with('}')) else { continue };
        let body = &rest[..length];
        let (name, default) = body.split_once(":-").map_or((body, None), |(name, default)| (name, Some(default)));
        let name = name.trim_prefix("env:");
        if is_variable_name(name) {
            if offset < start {
                segments.push(Segment::Text(&text[offset..start]));
            }
            segments.push(Segment::Variable { name, default });
            offset = start + length + "${}".len();
        }
    }
    if offset < text.len() {
        segments.push(Segment::Text(&text[offset..]));
    }
    segments
}

/// Replaces each reference in `text` with the result of `lookup_variable`, or else with its default. The error is the
/// name of the first variable that has neither.
pub fn expand(text: &str, lookup_variable: impl Fn(&str) -> Option<String>) -> Result<String, &str> {
    let expand = |segment| match segment {
        Segment::Text(text) => Ok(text.to_owned()),
        Segment::Variable { name, default } => lookup_variable(name).or(default.map(str::to_owned)).ok_or(name),
    };
    parse_segments(text).into_iter().map(expand).collect()
}
