//! Parses PowerShell strings, here-strings and variables.

use super::Parser;
use crate::syntax::cursor::is_identifier_byte;
use crate::syntax::ir::{self, ARGUMENTS_VARIABLE, ITEM_VARIABLE, Node};

impl<'a> Parser<'_, 'a> {
    /// Parses a variable with its sigil, which is `$`, or `@` for splatting.
    pub(super) fn parse_variable(&self) -> Node<'a> {
        let cursor = &self.cursor;
        let start = cursor.position();
        let sigil = cursor.take_bytes(1);
        let name = if cursor.eat_prefix("{") {
            cursor.take_through("}")
        } else {
            cursor.take_while(is_identifier_byte);
            if matches!(cursor.rest().as_bytes(), [b':', byte, ..] if is_identifier_byte(*byte)) {
                cursor.take_bytes(1);
                cursor.take_while(is_identifier_byte);
            }
            &cursor.slice_from(start)[sigil.len()..]
        };
        let (drive, name) = name.rsplit_once(':').unwrap_or(("", name));
        match &*name.to_ascii_lowercase() {
            "" => Node::from_text(sigil),
            _ if drive.eq_ignore_ascii_case("env") => {
                Node::Variable(self.builder.copy_text(&name.to_ascii_uppercase()))
            }
            "home" => Node::from_text("~"),
            "profile" => Node::from_text("~/Documents/PowerShell/profile.ps1"),
            "args" => Node::Name(ARGUMENTS_VARIABLE),
            "psitem" => Node::Name(ITEM_VARIABLE),
            name => Node::Name(self.builder.copy_text(&["$", name].concat())),
        }
    }

    /// Parses a variable or `$(…)` inside a string or a bare word.
    pub(super) fn parse_interpolation(&self) -> Node<'a> {
        if self.cursor.eat_prefix("$(") { self.parse_through(")", &mut Vec::new()) } else { self.parse_variable() }
    }

    /// Parses the string or here-string at the cursor. An unclosed quote is text.
    pub(super) fn parse_string(&self) -> Node<'a> {
        let cursor = &self.cursor;
        let is_here_string = cursor.eat_prefix("@");
        let quote = cursor.take_bytes(1);
        let is_expandable = quote == "\"";
        let terminator = match (is_here_string, is_expandable) {
            (true, true) => "\"@",
            (true, false) => "'@",
            (false, _) => quote,
        };
        // The terminator of a here-string starts a line, though an example in a list may indent it.
        let find_terminator = |rest: &str| {
            let mut offsets = rest.match_indices(terminator).map(|(offset, _)| offset);
            offsets.find(|offset| !is_here_string || rest[..*offset].trim_end_matches([' ', '\t']).ends_with('\n'))
        };
        let Some(length) = cursor.look_ahead(find_terminator) else { return Node::from_text(quote) };
        if !is_here_string {
            return self.parse_string_content(is_expandable, Some(quote));
        }
        let content = cursor.parse_region(cursor.position() + length, || {
            cursor.take_while(|byte| byte.is_ascii_whitespace());
            self.parse_string_content(is_expandable, None)
        });
        cursor.eat_prefix(terminator);
        content
    }

    /// Parses the content of a string through `quote`, or to the end of the input. A doubled quote is text.
    fn parse_string_content(&self, is_expandable: bool, quote: Option<&'a str>) -> Node<'a> {
        let cursor = &self.cursor;
        let quote_byte = quote.and_then(|quote| quote.bytes().next());
        let mut parts = Vec::new();
        loop {
            let start = cursor.position();
            let text = match cursor.rest().as_bytes() {
                [] => break,
                [first, second, ..] if Some(*first) == quote_byte && first == second => &cursor.take_bytes(2)[1..],
                [byte, ..] if Some(*byte) == quote_byte => {
                    cursor.take_bytes(1);
                    break;
                }
                [b'`', ..] if is_expandable => match &cursor.take_bytes(2)[1..] {
                    "n" => "\n",
                    "r" | "t" => " ",
                    escaped => escaped,
                },
                [b'$', ..] if is_expandable => {
                    parts.push(self.parse_interpolation());
                    continue;
                }
                _ => cursor
                    .take_while(|byte| Some(byte) != quote_byte && !(is_expandable && matches!(byte, b'$' | b'`'))),
            };
            parts.push(Node::Literal { text, span: ir::to_span(self.builder.to_offset(0), start..cursor.position()) });
        }
        if parts.is_empty() { Node::EMPTY } else { self.builder.combine_nodes(Node::Concat, &parts) }
    }
}
