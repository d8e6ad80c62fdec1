//! Finds the line that contains a byte offset, in bounded time even if the line is very long.

use std::ops::Range;

/// Returns the byte range of the line at `offset`, excluding its line feed and clamped to `bounds`. `bounds` must
/// contain `offset`.
pub(crate) fn find_line_range(text: &str, offset: usize, bounds: Range<usize>) -> Range<usize> {
    let lower_bound = text.ceil_char_boundary(bounds.start);
    let upper_bound = text.floor_char_boundary(bounds.end);
    let start = text[lower_bound..offset].rfind('\n').map_or(lower_bound, |newline| lower_bound + newline + 1);
    start..text[offset..upper_bound].find('\n').map_or(upper_bound, |newline| offset + newline)
}
