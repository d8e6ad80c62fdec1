//! A position in source code, for the parsers that this crate implements itself.

use std::cell::Cell;

/// The number of times that a parser may look ahead over each byte of its input. The limit keeps parsing linear.
const LOOKAHEAD_PER_BYTE: usize = 32;

pub(super) struct Cursor<'a> {
    code: &'a str,
    position: Cell<usize>,
    /// The offset at which the input ends. It is lowered while an embedded region is parsed.
    end: Cell<usize>,
    remaining_lookahead: Cell<usize>,
    /// The offset at which a limit was first exceeded.
    failure_position: Cell<Option<usize>>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(code: &'a str) -> Self {
        Self {
            code,
            position: Cell::new(0),
            end: Cell::new(code.len()),
            remaining_lookahead: Cell::new((code.len() + 1024) * LOOKAHEAD_PER_BYTE),
            failure_position: Cell::new(None),
        }
    }

    pub(super) fn position(&self) -> usize {
        self.position.get()
    }

    pub(super) fn failure_position(&self) -> Option<usize> {
        self.failure_position.get()
    }

    /// Returns the input that is not consumed yet.
    pub(super) fn rest(&self) -> &'a str {
        let rest = self.code.get(self.position.get()..self.end.get());
        rest.filter(|_| self.failure_position.get().is_none()).unwrap_or_default()
    }

    pub(super) fn peek_byte(&self) -> Option<u8> {
        self.rest().bytes().next()
    }

    /// Returns the input between `start` and the current position.
    pub(super) fn slice_from(&self, start: usize) -> &'a str {
        self.code.get(start..self.position.get()).unwrap_or_default()
    }

    pub(super) fn move_to(&self, position: usize) {
        self.position.set(self.code.ceil_char_boundary(position.min(self.end.get())));
    }

    /// Consumes and returns `byte_count` bytes, rounded up to a character boundary.
    pub(super) fn take_bytes(&self, byte_count: usize) -> &'a str {
        let start = self.position();
        self.move_to(start + byte_count);
        self.slice_from(start)
    }

    /// Returns the longest prefix of the rest whose bytes satisfy `predicate`.
    pub(super) fn peek_while(&self, predicate: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(|byte| !predicate(byte)).unwrap_or(rest.len());
        &rest[..rest.floor_char_boundary(length)]
    }

    pub(super) fn take_while(&self, predicate: impl Fn(u8) -> bool) -> &'a str {
        self.take_bytes(self.peek_while(predicate).len())
    }

    /// Consumes `prefix` if the rest starts with it.
    pub(super) fn eat_prefix(&self, prefix: &str) -> bool {
        let is_match = self.rest().starts_with(prefix);
        if is_match {
            self.take_bytes(prefix.len());
        }
        is_match
    }

    /// Consumes the input up to and including `terminator`, or all of it, and returns the text before `terminator`.
    pub(super) fn take_through(&self, terminator: &str) -> &'a str {
        let text = self.take_bytes(self.rest().find(terminator).unwrap_or(self.rest().len()));
        self.eat_prefix(terminator);
        text
    }

    pub(super) fn skip_to_line_end(&self) {
        self.take_while(|byte| byte != b'\n');
    }

    /// Returns the length that `search` finds in the rest, without consuming it.
    pub(super) fn look_ahead(&self, search: impl FnOnce(&'a str) -> Option<usize>) -> Option<usize> {
        let length = search(self.rest());
        match self.remaining_lookahead.get().checked_sub(length.unwrap_or(self.rest().len())) {
            Some(remaining) => self.remaining_lookahead.set(remaining),
            None => self.abort_parse(),
        }
        length
    }

    /// Runs `parse` with the input ending at `end`, then moves to `end`.
    pub(super) fn parse_region<T>(&self, end: usize, parse: impl FnOnce() -> T) -> T {
        let outer_end = self.end.replace(end.min(self.end.get()));
        let result = parse();
        self.end.set(outer_end);
        self.move_to(end);
        result
    }

    /// Records that a limit is exceeded. The input ends here.
    pub(super) fn abort_parse(&self) {
        self.failure_position.set(self.failure_position.get().or(Some(self.position())));
    }
}

pub(super) fn is_identifier_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Returns the offset of the first `terminator` in `text` that does not follow `escape`.
pub(super) fn find_unescaped(text: &str, terminator: u8, escape: u8) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let is_terminator = byte == terminator && !is_escaped;
        is_escaped = byte == escape && !is_escaped;
        is_terminator
    })
}

/// Resolves the backslash escapes of C in `source`.
pub(crate) fn unescape_text(source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    let mut rest = source;
    while let Some((before, after)) = rest.split_once('\\') {
        text.push_str(before);
        let parse_code_point = |digits: std::ops::Range<usize>, radix| {
            Some((char::from_u32(u32::from_str_radix(after.get(digits.clone())?, radix).ok()?)?, digits.end))
        };
        let (c, length) = match after.as_bytes().first() {
            Some(b'x') => parse_code_point(1..3, 16),
            Some(b'u') => parse_code_point(1..5, 16),
            Some(b'0'..=b'3') => parse_code_point(0..3, 8).or_else(|| parse_code_point(0..1, 8)),
            Some(b'n') => Some(('\n', 1)),
            Some(quoted @ (b'"' | b'\'' | b'\\' | b'$' | b'`')) => Some((char::from(*quoted), 1)),
            _ => None,
        }
        .unwrap_or(('\\', 0));
        text.push(c);
        rest = &after[length..];
    }
    text + rest
}
