//! Detects invisible and confusable characters, which make a reviewer see different text than the model reads.

use unicode_normalization::UnicodeNormalization;
use unicode_security::MixedScript;
use waggle_types::package::frontmatter::Frontmatter;

use crate::hit::Hit;
use crate::lines;
use crate::rules::rule;

/// The ANSI escape sequence that makes a terminal hide the text after it.
const ANSI_CONCEAL: &str = "\x1b[8m";
/// The base character of a subdivision flag emoji, which is a legitimate use of tag characters.
const BLACK_FLAG: char = '\u{1f3f4}';
/// The maximum number of tag characters in a subdivision flag: six letters and the cancel tag.
const MAX_FLAG_TAGS: usize = 7;
/// The minimum number of consecutive invisible characters to report. Emoji and writing systems use one or two at a
/// time, whereas a long run can encode data.
const MIN_SUSPICIOUS_RUN_LENGTH: usize = 8;

/// Returns the `invisible-text`, `disguised-text` and `look-alike-name` hits in `text`.
pub(crate) fn find_hidden_text(document_index: usize, text: &str) -> Vec<Hit> {
    let mut hits = Vec::new();
    let mut record_hit = |rule, offset| hits.push(Hit::in_content(rule, document_index, offset));
    if let Some(offset) = memchr::memmem::find(text.as_bytes(), ANSI_CONCEAL.as_bytes()) {
        record_hit(rule!("disguised-text"), offset);
    }
    if text.is_ascii() {
        return hits;
    }
    let mut run_end = 0;
    for start in find_suspicious_offsets(text).filter(|position| text[*position..].starts_with(is_invisible)) {
        if start < run_end {
            continue;
        }
        run_end = text[start..].find(|c| !is_invisible(c)).map_or(text.len(), |length| start + length);
        let run = &text[start..run_end];
        let length = run.chars().count();
        let is_flag_emoji =
            text[..start].ends_with(BLACK_FLAG) && length <= MAX_FLAG_TAGS && run.ends_with('\u{e007f}');
        if run.contains(is_tag_character) && !is_flag_emoji {
            record_hit(rule!("invisible-text"), start);
        } else if run.contains(['\u{202d}', '\u{202e}']) || length >= MIN_SUSPICIOUS_RUN_LENGTH {
            record_hit(rule!("disguised-text"), start);
        }
    }
    if let Some(offset) = find_mixed_script_name(text) {
        record_hit(rule!("look-alike-name"), offset);
    }
    hits
}

/// Returns the byte offset of each character that may be invisible or confusable with a Latin letter. Quotation marks,
/// dashes and CJK characters are skipped.
fn find_suspicious_offsets(text: &str) -> impl Iterator<Item = usize> {
    const BLOCK_SIZE: usize = 64;
    let bytes = text.as_bytes();
    let blocks = (0..).step_by(BLOCK_SIZE).zip(bytes.chunks(BLOCK_SIZE)).filter(|(_, block)| !block.is_ascii());
    blocks.flat_map(|(start, block)| start..start + block.len()).filter(move |position| {
        bytes[*position] >= 0xc2 && matches!(bytes[*position..], [0xc2, 0xad, ..] | [0xce..=0xd1 | 0xef | 0xf3, ..] | [0xe2, 0x80, 0x8b..=0x8f | 0xaa..=0xae, ..] | [0xe2, 0x81, ..] | [0xf0, 0x9d, ..])
    })
}

/// Returns the start offset and normalized text of each line in which English words contain invisible or confusable
/// characters. The normalized text is what a model understands the line to say.
pub(crate) fn normalize_disguised_lines(text: &str) -> Vec<(usize, Vec<u8>)> {
    let mut output = Vec::new();
    let mut scanned_until = 0;
    if text.is_ascii() {
        return output;
    }
    for position in find_suspicious_offsets(text) {
        let mut chars = text[position..].chars();
        let is_styled_letter =
            chars.next().is_some_and(|c| matches!(c, '\u{ff21}'..='\u{ff5a}' | '\u{1d400}'..='\u{1d6a3}'));
        let is_in_word = is_styled_letter || chars.next().is_some_and(|c| c.is_ascii_alphabetic());
        if position < scanned_until || !is_in_word {
            continue;
        }
        let span = lines::find_line_range(text, position, scanned_until..text.len());
        scanned_until = span.end;
        let to_ascii_confusable = |c: char| {
            if c.is_ascii() {
                return c;
            }
            unicode_security::skeleton(c.encode_utf8(&mut [0; 4])).next().filter(char::is_ascii).unwrap_or(c)
        };
        let start = span.start;
        let line = &text[span];
        let normalized: String =
            line.nfkc().filter(|c| !is_invisible(*c) && *c != '\u{ad}').map(to_ascii_confusable).collect();
        if normalized != line {
            output.push((start, normalized.into_bytes()));
        }
    }
    output
}

fn is_tag_character(c: char) -> bool {
    matches!(c, '\u{e0000}'..='\u{e007f}')
}

fn is_invisible(c: char) -> bool {
    is_tag_character(c)
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Returns the offset of the frontmatter's `name` field if a word in it mixes scripts and contains a character that is
/// confusable with ASCII.
fn find_mixed_script_name(text: &str) -> Option<usize> {
    let field = Frontmatter::find(text).ok()??.list_fields().into_iter().find(|field| field.key == "name")?;
    let is_ascii_confusable =
        |c| !char::is_ascii(&c) && unicode_security::skeleton(&c.to_string()).all(|c| c.is_ascii());
    let mut words = text[field.span.clone()].split(|c: char| !c.is_alphanumeric());
    words.any(|word| !word.is_single_script() && word.contains(is_ascii_confusable)).then_some(field.span.start)
}
