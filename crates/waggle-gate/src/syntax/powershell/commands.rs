//! Parses PowerShell's argument mode: commands, their arguments and redirections.

use super::Parser;
use crate::syntax::cursor::is_identifier_byte;
use crate::syntax::ir::{Command, Node, Redirected, Redirection};

fn is_bare_byte(byte: u8) -> bool {
    !byte.is_ascii_whitespace() && !b";|&(){},>'\"$`".contains(&byte)
}

impl<'a> Parser<'_, 'a> {
    /// Parses one stage of a pipeline, which is a command or an expression.
    pub(super) fn parse_stage(&self) -> Node<'a> {
        let (builder, cursor, start) = (self.builder, &self.cursor, self.cursor.position());
        let (mut words, mut redirections) = (Vec::new(), Vec::new());
        let expression = match cursor.rest().as_bytes() {
            [b'&', b'&', ..] | [b'|', b'|', ..] => return Node::from_text(&cursor.take_bytes(2)[..0]),
            [b'&', ..] => self.skip_call_operator(None, &mut words),
            [b'.', b' ' | b'(' | b'$' | b'"' | b'\'', ..] => self.skip_call_operator(Some("."), &mut words),
            [byte, ..] if byte.is_ascii_alphabetic() || b"._\\/~%?".contains(byte) => None,
            _ => Some(self.parse_operation(true)),
        };
        loop {
            self.skip_blanks();
            if self.parse_redirection(&mut redirections) {
                continue;
            }
            let Some(word) = expression.is_none().then(|| self.parse_argument_list()).flatten() else { break };
            words.push(word);
        }
        let body = expression.unwrap_or_else(|| {
            let command =
                Command { words: builder.copy_slice(&words), offset: builder.to_offset(start), is_doubtful: false };
            Node::Command(builder.arena.alloc(command))
        });
        if redirections.is_empty() {
            return body;
        }
        let redirections = builder.copy_slice(&redirections);
        Node::Redirected(builder.arena.alloc(Redirected { body, redirections, offset: builder.to_offset(start) }))
    }

    /// Consumes `&` or `.`, and adds the `command` that it stands for to `words`.
    fn skip_call_operator(&self, command: Option<&'static str>, words: &mut Vec<Node<'a>>) -> Option<Node<'a>> {
        self.cursor.take_bytes(1);
        words.extend(command.map(Node::from_text));
        None
    }

    fn parse_redirection(&self, redirections: &mut Vec<Redirection<'a>>) -> bool {
        let cursor = &self.cursor;
        let is_output = match cursor.rest().as_bytes() {
            [b'>', ..] | [b'1' | b'*', b'>', ..] => true,
            [b'2'..=b'6', b'>', ..] => false,
            _ => return false,
        };
        cursor.take_bytes(1);
        cursor.take_while(|byte| byte == b'>');
        if !cursor.eat_prefix("&1") {
            self.skip_blanks();
            redirections.extend(self.parse_argument().filter(|_| is_output).map(Redirection::OutputFile));
        }
        true
    }

    /// Parses one argument, or several that are separated by commas.
    fn parse_argument_list(&self) -> Option<Node<'a>> {
        let mut items = vec![self.parse_argument()?];
        self.skip_blanks();
        while self.cursor.eat_prefix(",") {
            self.skip_lines();
            items.extend(self.parse_argument());
            self.skip_blanks();
        }
        Some(self.builder.combine_nodes(Node::List, &items))
    }

    pub(super) fn parse_argument(&self) -> Option<Node<'a>> {
        let cursor = &self.cursor;
        let mut parts = Vec::new();
        match cursor.rest().as_bytes() {
            [b'(' | b'{', ..] | [b'@', b'(' | b'{' | b'"' | b'\'', ..] => return Some(self.parse_postfix()),
            [b'@', byte, ..] if is_identifier_byte(*byte) => {
                return Some(self.builder.build_spread(self.parse_variable()));
            }
            [b'$' | b'"' | b'\'', ..] => parts.push(self.parse_postfix()),
            // The value of `-Name:value` is a separate argument.
            [b'-', ..] if cursor.rest()[self.peek_name().len()..].starts_with(':') => {
                return Some(Node::from_text(cursor.take_through(":")));
            }
            _ => {}
        }
        loop {
            parts.push(match cursor.rest().as_bytes() {
                [byte, ..] if is_bare_byte(*byte) => Node::from_text(cursor.take_while(is_bare_byte)),
                [b'`', byte, ..] if !byte.is_ascii_whitespace() => Node::from_text(&cursor.take_bytes(2)[1..]),
                [b'$', ..] => self.parse_interpolation(),
                [b'"' | b'\'', ..] => self.parse_string(),
                _ => return (!parts.is_empty()).then(|| self.builder.combine_nodes(Node::Concat, &parts)),
            });
        }
    }
}
