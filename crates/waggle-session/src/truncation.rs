//! Truncates text to fit a model's context window, and inserts a marker where text is omitted.

use std::borrow::Cow;

use waggle_types::text;

/// The estimated size of a token. The value is low for English, so that code and other languages also fit.
pub const BYTES_PER_TOKEN: usize = 3;

/// Shortens `text` to about `max_bytes` by removing its middle. The start and the end are kept because command output
/// reports the cause and the result there.
pub fn truncate_middle(text: &str, max_bytes: usize) -> Cow<'_, str> {
    if text.len() <= max_bytes {
        return text.into();
    }
    let head = &text[..text.floor_char_boundary(max_bytes - max_bytes / 4)];
    let tail = &text[text.ceil_char_boundary(text.len() - max_bytes / 4)..];
    let omitted = text::format_thousands(text.len() - head.len() - tail.len());
    format!(
        "{head}\n[… {omitted} bytes cut to fit, from line {} …]\n{tail}",
        text::get_line_number(text.as_bytes(), head.len())
    )
    .into()
}

/// Returns the lines of `text` from the one-based `first_line`, limited by `max_lines` and `max_bytes`. If lines
/// remain, the result ends with a marker that gives the offset of the next page.
pub fn get_page(text: &str, first_line: usize, max_lines: usize, max_bytes: usize) -> String {
    let mut page = String::new();
    let first_line = first_line.max(1);
    for (index, line) in text.split_inclusive('\n').skip(first_line - 1).enumerate() {
        if index > 0 && (index >= max_lines || page.len() + line.len() > max_bytes) {
            let next_line = first_line + index;
            let line_count = text.lines().count();
            return format!(
                "{page}[… cut to fit: lines {next_line} to {line_count} follow; ask with offset {next_line} …]"
            );
        }
        page += &truncate_middle(line, max_bytes);
    }
    if page.is_empty() { format!("[it has {}]", text::format_count(text.lines().count(), "line")) } else { page }
}
