//! Helpers for decoding text and for formatting it for display.

use std::borrow::Cow;
use std::fmt::Display;

/// Decodes `bytes` in the encoding that their byte-order mark specifies, or as UTF-8 if there is none.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Returns the 1-based number of the line that contains the byte at `offset`.
pub fn get_line_number(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1
}

/// Returns the date of `time` in UTC, so that the result does not depend on the local time zone.
pub fn to_utc_date(time: jiff::Timestamp) -> jiff::civil::Date {
    jiff::tz::Offset::UTC.to_datetime(time).date()
}

/// Formats `time` relative to the current time, as in "3 days ago".
pub fn format_relative_time(time: jiff::Timestamp) -> String {
    match jiff::Timestamp::now().duration_since(time).as_mins().max(0) as usize {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{} ago", format_count(minutes, "minute")),
        minutes @ ..2880 => format!("{} ago", format_count(minutes / 60, "hour")),
        minutes => format!("{} ago", format_count(minutes / 1440, "day")),
    }
}

/// Returns the line ending of the first line of `text`. The default is `\n`.
pub fn detect_line_ending(text: &str) -> &'static str {
    if text.split_inclusive('\n').next().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" }
}

/// Encodes `edited` as UTF-8 with the byte-order mark and line endings of `original`.
pub fn encode_like_original(original: &[u8], edited: &str) -> Vec<u8> {
    let byte_order_mark = if original.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let text = edited.replace("\r\n", "\n").replace('\n', detect_line_ending(&decode(original)));
    format!("{byte_order_mark}{text}").into_bytes()
}

/// Returns whether `c` can move the cursor, reorder text or hide text.
pub fn is_control_or_hidden(c: char) -> bool {
    (c.is_control() && c != '\t')
        || matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{e0000}'..='\u{e007f}')
}

/// Returns whether `text` matches `pattern`, in which `*` stands for any characters.
pub fn matches_wildcard(pattern: &str, text: &str) -> bool {
    let Some((prefix, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, suffix) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(prefix).and_then(|text| text.strip_suffix(suffix));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |text, part| Some(text.split_once(part)?.1))).is_some()
}

/// Formats `number` with the singular or plural of `noun`, as in "1 skill" and "3 skills".
pub fn format_count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn join_with_commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Joins `items` as in "a, b and c".
pub fn join_with_and(items: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", join_with_commas(first)),
        at_most_one => at_most_one.concat(),
    }
}

/// Decodes `bytes`. Returns `None` if the result contains a NUL character, which indicates binary data.
pub fn decode_if_text(bytes: &[u8]) -> Option<String> {
    Some(decode(bytes).into_owned()).filter(|text| !text.contains('\0'))
}

/// Quotes `word`, if necessary, so that a shell treats it as one argument and expands nothing in it.
pub fn quote_shell_argument(word: &str) -> String {
    let is_shell_safe = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "./-_,:@".contains(c));
    if is_shell_safe { word.to_owned() } else { wrap_in_single_quotes(word) }
}

fn wrap_in_single_quotes(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// Joins `words` into a command line for display. A word is quoted if it is empty or contains whitespace, a quote or a
/// shell operator.
pub fn format_command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let format_word = |word: &str| {
        if word.is_empty() || word.contains(|c: char| c.is_whitespace() || "'\"|&;<>()".contains(c)) {
            wrap_in_single_quotes(word)
        } else {
            word.to_owned()
        }
    };
    words.into_iter().map(|word| format_word(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Converts `value` to a single-line TOML value, so that converting a file's line endings cannot change it.
pub fn to_toml_value(value: &serde_json::Value) -> toml_edit::Value {
    use serde_json::Value as Json;

    match value {
        Json::String(text) if text.contains('\n') => {
            value.to_string().replace('\x7f', r"\u007f").parse().unwrap_or(text.into())
        }
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(to_toml_value).collect(),
        Json::Object(fields) => fields.iter().map(|(key, value)| (key, to_toml_value(value))).collect(),
        scalar => scalar.to_string().parse().unwrap_or("".into()),
    }
}

/// Formats `number` with thousands separators, as in "1,024".
pub fn format_thousands(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", format_thousands(thousands), number % 1000),
    }
}

/// Collapses whitespace in `text` and truncates it to at most `limit` characters.
pub fn summarize(text: &str, limit: usize) -> String {
    let mut characters = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let mut truncated: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() {
        truncated.pop();
        truncated.push('…');
    }
    truncated
}

/// Returns a "did you mean" hint for the candidate that is most similar to `input`, if any is similar enough.
pub fn suggest_spelling<'a>(input: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let input = summarize(&input.to_lowercase(), 100);
    // In a short name, a single edit lowers the Jaro-Winkler similarity below the threshold.
    let is_typo = |candidate: &str| input.len() >= 3 && strsim::osa_distance(&input, candidate) == 1;
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&input, candidate), candidate))
        .filter(|(similarity, candidate)| *similarity > 0.85 || is_typo(candidate))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| format!("did you mean `{candidate}`?"))
}

/// Returns the current date in UTC, so that a waiver expires at the same time for a whole team.
pub fn get_utc_date() -> jiff::civil::Date {
    to_utc_date(jiff::Timestamp::now())
}

/// Implements `Serialize` and `Deserialize` for a type through its `Display` and `FromStr` implementations.
#[macro_export]
macro_rules! serde_as_string {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub use crate::serde_as_string;

/// Estimates the number of tokens in `byte_count` bytes of English text.
pub fn estimate_tokens(byte_count: usize) -> usize {
    byte_count.div_ceil(4)
}
