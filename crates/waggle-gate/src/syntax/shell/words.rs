//! Parses shell words: quotes, escapes and expansions.

use super::Parser;
use crate::syntax::cursor::{find_unescaped, is_identifier_byte, unescape_text};
use crate::syntax::ir::{self, ARGUMENTS_VARIABLE, Binding, Node};

/// The maximum length of a placeholder such as `<your-name>`.
const MAX_PLACEHOLDER_LENGTH: usize = 64;

fn is_plain_byte(byte: u8) -> bool {
    !matches!(
        byte,
        b' ' | b'\t'
            | b'\r'
            | b'\n'
            | b';'
            | b'&'
            | b'|'
            | b'('
            | b')'
            | b'<'
            | b'>'
            | b'\''
            | b'"'
            | b'`'
            | b'$'
            | b'\\'
    )
}

/// Returns `true` if `word` starts like a Windows path, in which a backslash is a separator.
fn is_windows_path(word: &str) -> bool {
    matches!(word.as_bytes(), [b'%' | b'.', ..] | [_, b':', ..]) || word.starts_with("HK")
}

impl<'a> Parser<'_, 'a> {
    /// Returns the length of the placeholder at the cursor, if the code is an example.
    pub(super) fn peek_placeholder(&self) -> Option<usize> {
        let rest = self.cursor.rest().strip_prefix('<').filter(|_| self.is_example)?;
        let (name, _) = rest[..rest.floor_char_boundary(MAX_PLACEHOLDER_LENGTH)].split_once('>')?;
        let is_name = name.starts_with(char::is_alphabetic)
            && !name.ends_with(' ')
            && name.chars().all(|c| c.is_alphanumeric() || "_-.:|, ".contains(c));
        is_name.then_some(name.len() + "<>".len())
    }

    pub(super) fn parse_words(&self) -> Vec<Node<'a>> {
        let parse_next = || {
            self.skip_blanks();
            self.parse_word()
        };
        std::iter::from_fn(parse_next).collect()
    }

    /// Parses one word. An unquoted expansion, `"$@"` and `"${array[@]}"` stand for any number of words.
    pub(super) fn parse_word(&self) -> Option<Node<'a>> {
        let start = self.cursor.position();
        let word = self.parse_unsplit_word()?;
        let source = self.cursor.slice_from(start);
        let is_split = (source.starts_with(['$', '`'])
            && matches!(word, Node::Variable(_) | Node::Subshell(_) | Node::Member(_)))
            || (matches!(word, Node::Variable(_)) && source.contains('@'));
        Some(if is_split { self.builder.build_spread(word) } else { word })
    }

    pub(super) fn parse_unsplit_word(&self) -> Option<Node<'a>> {
        let (cursor, start) = (&self.cursor, self.cursor.position());
        let first_part = self.parse_word_part(start)?;
        let Some(second_part) = self.parse_word_part(start) else { return Some(first_part) };
        let mut parts = vec![first_part, second_part];
        parts.extend(std::iter::from_fn(|| self.parse_word_part(start)));
        // A word such as `c\url` or `'E'OF` is a single literal.
        let is_short_literal =
            cursor.position() - start <= MAX_PLACEHOLDER_LENGTH && parts.iter().all(|part| part.as_text().is_some());
        Some(if is_short_literal && !cursor.slice_from(start).contains(' ') {
            Node::from_text(self.builder.copy_text(&parts.iter().filter_map(Node::as_text).collect::<String>()))
        } else {
            Node::Concat(self.builder.copy_slice(&parts))
        })
    }

    /// Parses the next part of the word that starts at `word_start`.
    fn parse_word_part(&self, word_start: usize) -> Option<Node<'a>> {
        let cursor = &self.cursor;
        Some(match cursor.rest().as_bytes() {
            [byte, ..] if is_plain_byte(*byte) => Node::from_text(cursor.take_while(is_plain_byte)),
            [b'\\', b'\n', ..] if cursor.position() > word_start => Node::from_text(&cursor.take_bytes(2)[..0]),
            [b'\\', b'\r' | b'\n', ..] => return None,
            [b'\\', ..] if is_windows_path(cursor.slice_from(word_start)) => Node::from_text(cursor.take_bytes(1)),
            [b'\\', ..] => Node::from_text(&cursor.take_bytes(2)[1..]),
            [b'\'', ..] => self.parse_single_quoted(cursor.slice_from(word_start)),
            [b'"', ..] => self.parse_double_quoted(),
            [b'$', b'"', ..] => Node::from_text(&cursor.take_bytes(1)[..0]),
            [b'$', b'\'', ..]
                if let Some(length) = cursor.look_ahead(|rest| find_unescaped(&rest[2..], b'\'', b'\\')) =>
            {
                let start = cursor.position();
                let source = cursor.take_bytes(length + "$''".len());
                self.builder.build_string(&unescape_text(source.get(2..2 + length)?), start..cursor.position())
            }
            [b'$' | b'`', ..] => self.parse_expansion(),
            [b'<' | b'>', b'(', ..] => {
                cursor.take_bytes(1);
                Node::Derived(self.builder.copy_slice(&[self.parse_subshell()]))
            }
            [b'<', ..] => {
                Node::from_text(self.builder.copy_text(&"_".repeat(cursor.take_bytes(self.peek_placeholder()?).len())))
            }
            _ => return None,
        })
    }

    /// Parses a single-quoted string that follows `prefix` in its word. An unclosed quote is text.
    fn parse_single_quoted(&self, prefix: &str) -> Node<'a> {
        let (cursor, start) = (&self.cursor, self.cursor.position());
        let quote = cursor.take_bytes(1);
        let Some(length) = cursor.look_ahead(|rest| rest.find('\'')) else { return Node::from_text(quote) };
        let text = cursor.rest().get(..length).unwrap_or_default();
        if self.is_example && prefix.ends_with(char::is_alphabetic) && !prefix.starts_with('-') && text.contains('\n') {
            self.has_ambiguous_apostrophe.set(true);
            if self.allows_apostrophes {
                return Node::from_text(quote);
            }
        }
        cursor.take_bytes(length + 1);
        Node::Literal { text, span: ir::to_span(self.builder.to_offset(0), start..cursor.position()) }
    }

    fn parse_double_quoted(&self) -> Node<'a> {
        let quote = self.cursor.take_bytes(1);
        if self.cursor.look_ahead(|rest| find_unescaped(rest, b'"', b'\\')).is_none() {
            return Node::from_text(quote);
        }
        self.parse_interpolated_text(Some(b'"'))
    }

    /// Parses text in which only expansions and escapes are special, through `terminator` or to the end of the input.
    pub(super) fn parse_interpolated_text(&self, terminator: Option<u8>) -> Node<'a> {
        let cursor = &self.cursor;
        let mut parts = Vec::new();
        loop {
            let start = cursor.position();
            let text = match cursor.rest().as_bytes() {
                [] => break,
                [byte, ..] if Some(*byte) == terminator => {
                    cursor.take_bytes(1);
                    break;
                }
                [b'\\', b'\n', ..] => &cursor.take_bytes(2)[..0],
                [b'\\', b'"' | b'$' | b'`' | b'\\', ..] => &cursor.take_bytes(2)[1..],
                [b'\\', ..] => cursor.take_bytes(1),
                [b'$' | b'`', ..] => {
                    parts.push(self.parse_expansion());
                    continue;
                }
                _ => cursor.take_while(|byte| !matches!(byte, b'$' | b'`' | b'\\') && Some(byte) != terminator),
            };
            parts.push(Node::Literal { text, span: ir::to_span(self.builder.to_offset(0), start..cursor.position()) });
        }
        if parts.is_empty() { Node::EMPTY } else { self.builder.combine_nodes(Node::Concat, &parts) }
    }

    /// Parses `((…))` if the cursor is at one.
    pub(super) fn parse_arithmetic(&self) -> Option<Node<'a>> {
        let cursor = &self.cursor;
        cursor.rest().strip_prefix("((")?;
        let find_end = |rest: &str| {
            let mut depth = 0_usize;
            rest[1..].bytes().position(|byte| {
                depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
                depth == 0
            })
        };
        let length = cursor.look_ahead(find_end)? + "()".len();
        cursor.rest().get(length..)?.strip_prefix(')')?;
        let expression = cursor
            .parse_region(cursor.position() + length + 1, || self.nest_node(|| self.parse_interpolated_text(None)));
        Some(self.builder.discard_values([expression]))
    }

    /// Parses the expansion that starts with the `$` or the backtick at the cursor.
    fn parse_expansion(&self) -> Node<'a> {
        let (cursor, start) = (&self.cursor, self.cursor.position());
        let sigil = cursor.take_bytes(1);
        if sigil == "`" {
            let Some(length) = cursor.look_ahead(|rest| find_unescaped(rest, b'`', b'\\')) else {
                return Node::from_text(sigil);
            };
            let body = cursor.parse_region(cursor.position() + length, || self.parse_unterminated_list());
            cursor.take_bytes(1);
            return Node::Subshell(self.builder.arena.alloc(body));
        }
        match cursor.peek_byte() {
            Some(b'(') => self.parse_arithmetic().unwrap_or_else(|| self.parse_subshell()),
            Some(b'{') => self.nest_node(|| self.parse_parameter_expansion()),
            Some(b'0'..=b'9' | b'@' | b'*' | b'#' | b'?' | b'!' | b'$' | b'-') => {
                self.build_parameter(cursor.take_bytes(1), start)
            }
            Some(byte) if is_identifier_byte(byte) => {
                self.build_parameter(cursor.take_while(is_identifier_byte), start)
            }
            _ => Node::from_text(sigil),
        }
    }

    fn build_parameter(&self, name: &'a str, position: usize) -> Node<'a> {
        let arguments = Node::Variable(ARGUMENTS_VARIABLE);
        match (name, name.parse::<usize>()) {
            ("@" | "*", _) => arguments,
            ("IFS", _) => Node::from_text(" "),
            (_, Ok(number @ 1..)) => {
                self.builder.build_member(arguments, self.builder.copy_text(&(number - 1).to_string()), position)
            }
            _ => Node::Variable(name),
        }
    }

    /// Parses `{name}` and its variants with a subscript, a default value or a modifier.
    fn parse_parameter_expansion(&self) -> Node<'a> {
        let (builder, cursor, start) = (self.builder, &self.cursor, self.cursor.position());
        cursor.take_bytes(1);
        let is_length = cursor.eat_prefix("#");
        cursor.eat_prefix("!");
        let name = if cursor.rest().starts_with(['@', '*']) {
            cursor.take_bytes(1)
        } else {
            cursor.take_while(is_identifier_byte)
        };
        let mut parameter = self.build_parameter(name, start);
        if !cursor.eat_prefix("[@]") && !cursor.eat_prefix("[*]") && cursor.eat_prefix("[") {
            parameter = builder.build_index(parameter, self.parse_interpolated_text(Some(b']')), start);
        }
        let operator = [":-", ":=", ":+", ":?", "-", "=", "+", "?", "%/}"]
            .into_iter()
            .find(|operator| cursor.eat_prefix(operator));
        if operator == Some("%/}") || (!is_length && cursor.eat_prefix("}")) {
            return parameter;
        }
        let mut parts = Vec::new();
        while !cursor.rest().is_empty() && !cursor.eat_prefix("}") {
            parts.push(match cursor.peek_byte() {
                Some(b'"') => self.parse_double_quoted(),
                Some(b'$' | b'`') => self.parse_expansion(),
                Some(b'\\') => Node::from_text(&cursor.take_bytes(2)[1..]),
                _ => Node::from_text(cursor.take_while(|byte| !b"}\"$`\\".contains(&byte))),
            });
        }
        let operand = builder.combine_nodes(Node::Concat, &parts);
        match operator.and_then(|operator| operator.chars().next_back()) {
            _ if is_length => builder.discard_values([operand]),
            Some('-') => Node::Choice(builder.copy_slice(&[parameter, operand])),
            Some('=') => builder.build_assign(
                Node::Name(name),
                Node::Choice(builder.copy_slice(&[parameter, operand])),
                Binding::Existing,
            ),
            Some('+') => builder.build_optional(operand),
            Some(_) => Node::Sequence(builder.copy_slice(&[operand, parameter])),
            None => Node::Derived(builder.copy_slice(&[parameter, operand])),
        }
    }
}
