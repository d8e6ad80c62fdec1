//! Finds and normalizes the sentence around an offset, in bounded time.

use std::ops::Range;

/// The maximum distance in bytes from an offset to either end of its sentence.
pub(super) const SENTENCE_RADIUS: usize = 320;
/// The full stop used in Chinese and Japanese, in UTF-8.
const CJK_FULL_STOP: &[u8] = "。".as_bytes();
const CJK_FULL_STOP_LAST_BYTE: u8 = CJK_FULL_STOP[CJK_FULL_STOP.len() - 1];

#[derive(Default)]
pub(crate) struct Sentence {
    pub span: Range<usize>,
    pub is_code: bool,
    /// The text in `span`, normalized by `normalize_text`.
    pub text: String,
}

impl Sentence {
    /// Returns the sentence at `offset` in `text`. `is_code` is `true` if `offset` is in code.
    pub(crate) fn find_at(text: &str, offset: usize, is_code: bool) -> Self {
        let span = find_enclosing_span(text, offset, SENTENCE_RADIUS, |before, after| {
            is_sentence_boundary(before, after, is_code)
        });
        Self { text: normalize_text(&text[span.clone()]), span, is_code }
    }

    /// Returns the normalized text of this sentence and of the one on each side of it in `source`, within its section.
    pub(super) fn extend_to_neighbors(&self, source: &str) -> String {
        let previous_end = source[..self.span.start].trim_end_matches(['.', ' ', '\r', '\n']).len();
        let next_start = source.len() - source[self.span.end..].trim_start_matches(['.', ' ', '\r', '\n']).len();
        let find_span = |offset: usize| Self::find_at(source, source.floor_char_boundary(offset), false).span;
        let start =
            find_span(previous_end.saturating_sub(1).max(self.span.start.saturating_sub(SENTENCE_RADIUS))).start;
        let is_section_end = next_start == source.len() || source[next_start..].starts_with('#');
        let end = if is_section_end {
            self.span.end
        } else {
            find_span((next_start + 1).min(source.len() - 1).min(self.span.end + SENTENCE_RADIUS)).end
        };
        normalize_text(&source[start.min(self.span.start)..end.max(self.span.end)])
    }

    /// Converts `position` in the normalized text to an offset in `source`, the text of the document.
    pub(super) fn to_source_offset(&self, source: &str, position: usize) -> usize {
        let word_index = memchr::memchr_iter(b' ', &self.text.as_bytes()[..position]).count();
        let word = split_words(&source[self.span.clone()]).nth(word_index);
        let normalized_prefix = self.text[..position].rsplit(' ').next().unwrap_or_default();
        // Emphasis marks and case folding can change the length of the word's prefix.
        let word = word.map(|word| {
            word.split_at_checked(normalized_prefix.len())
                .filter(|(prefix, _)| prefix.eq_ignore_ascii_case(normalized_prefix))
                .map_or(word, |it| it.1)
        });
        let word = word.map(|word| word.trim_start_matches(['"', '`', '(', '\'', '“']));
        word.and_then(|word| source.substr_range(word)).map_or(self.span.start, |range| range.start)
    }
}

/// Splits `text` at whitespace, and drops standalone comment markers, line continuations and `**`.
fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|word| !matches!(*word, "#" | "//" | "\\" | "**"))
}

/// Returns `text` in lowercase, on a single line, and without Markdown's `**` emphasis.
pub(crate) fn normalize_text(text: &str) -> String {
    let mut normalized = String::with_capacity(text.len());
    for word in split_words(text) {
        if !normalized.is_empty() {
            normalized.push(' ');
        }
        if word.contains('*') { normalized.extend(word.split("**")) } else { normalized.push_str(word) }
    }
    normalized.make_ascii_lowercase();
    if normalized.is_ascii() { normalized } else { normalized.to_lowercase().replace('’', "'") }
}

/// Returns `true` if a sentence ends between `before` and `after`. In code, each line is a sentence unless it is
/// wrapped prose or ends with a backslash.
fn is_sentence_boundary(before: &[u8], after: &[u8], is_code: bool) -> bool {
    let Some(next_line) = after.strip_prefix(b"\n") else {
        let has_end_punctuation =
            matches!(before, [.., b'a'..=b'z' | b')' | b'`' | b'"', b'.' | b'!' | b'?']) && !before.ends_with(b"e.g.");
        return (has_end_punctuation && after.starts_with(b" ") && !is_code) || before.ends_with(CJK_FULL_STOP);
    };
    let indent = next_line.iter().take(64).take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
    let last = before.trim_suffix(b"\r").last();
    match (last, &next_line[indent..]) {
        (Some(b'\\'), _) => false,
        (Some(b'.' | b'!' | b'?' | b'\n') | None, _) | (_, [] | [b'\n', ..]) => true,
        (_, [b'#' | b'/' | b'a'..=b'z' | b'A'..=b'Z' | b'~', ..]) if is_code => !ends_with_prose(before),
        (_, [b'-' | b'*' | b'|' | b'#', ..] | [b'0'..=b'9', b'.', ..] | [b'`', b'`', ..]) => true,
        _ => is_code,
    }
}

/// Returns `true` if `before` ends like prose rather than a statement: its last two words contain only letters and
/// commas.
fn ends_with_prose(before: &[u8]) -> bool {
    let tail = before[before.len().saturating_sub(32)..].trim_ascii_end();
    tail.rsplit(|byte| *byte == b' ')
        .take(2)
        .all(|word| word.iter().all(|byte| byte.is_ascii_alphabetic() || *byte == b','))
}

/// Returns the byte range around `position` that extends in each direction to the nearest boundary, or by at most
/// `radius` bytes. `is_boundary` receives the text before and after each candidate boundary.
pub(super) fn find_enclosing_span(
    text: &str,
    position: usize,
    radius: usize,
    is_boundary: impl Fn(&[u8], &[u8]) -> bool,
) -> Range<usize> {
    let bytes = text.as_bytes();
    let first = text.ceil_char_boundary(position.saturating_sub(radius));
    let last = text.floor_char_boundary(position + radius);
    let is_boundary_at = |offset: &usize| is_boundary(&bytes[..*offset], &bytes[*offset..]);
    let to_candidate = |index: usize| match bytes[index] {
        b'\n' => Some(index),
        b'.' | b'!' | b'?' | CJK_FULL_STOP_LAST_BYTE => Some(index + 1),
        _ => None,
    };
    let before = (first..bytes.len().min(position + 1)).rev().filter_map(to_candidate);
    let start = before.filter(|offset| (1..=position).contains(offset)).find(is_boundary_at);
    let end = (position..last)
        .filter_map(to_candidate)
        .filter(|offset| (position + 1..last).contains(offset))
        .find(is_boundary_at);
    start.unwrap_or(first)..end.unwrap_or(last)
}
