//! Parses PowerShell's expression mode. Precedence does not affect data flow, so operators apply from left to right.

use super::Parser;
use crate::syntax::cursor::is_identifier_byte;
use crate::syntax::ir::{Field, ITEM_VARIABLE, Node};

/// The maximum number of members, indexes and different operators in one expression, each of which nests its operand.
const MAX_CHAIN_LENGTH: usize = 200;

impl<'a> Parser<'_, 'a> {
    /// Consumes the binary operator at the cursor, and returns it in lowercase.
    fn parse_operator(&self) -> Option<&'a str> {
        self.skip_blanks();
        let length = match self.cursor.rest().as_bytes() {
            [_, b'=', ..] | [b'*', b'>', ..] | [b'?', b'?', b'=', ..] => return None,
            [b'-', byte, ..] if byte.is_ascii_alphabetic() => self.peek_name().len(),
            [b'.', b'.', ..] | [b'?', b'?', ..] | [b'+', b'+', ..] => 2,
            [b'+' | b'-' | b'*' | b'/' | b'%' | b'?' | b':', ..] => 1,
            _ => return None,
        };
        Some(self.to_lowercase(self.cursor.take_bytes(length)))
    }

    /// Parses operands and binary operators. A comma is an operator only if `allows_lists` is `true`.
    pub(super) fn parse_operation(&self, allows_lists: bool) -> Node<'a> {
        let builder = self.builder;
        // The operands of the current run of `+`.
        let mut terms = vec![self.parse_list(allows_lists)];
        let mut chain_length = 0;
        while let Some(operator) = self.parse_operator() {
            let position = self.cursor.position();
            if matches!(operator, "++") {
                continue;
            }
            self.skip_lines();
            let right = self.parse_list(allows_lists);
            if operator == "+" {
                terms.push(right);
                continue;
            }
            let left = builder.combine_nodes(Node::Concat, &terms);
            terms = vec![match operator {
                "-f" => builder.call_method(left, "format", &[builder.build_spread(right)], position),
                "-join" | "-replace" | "-split" => builder.call_method(left, &operator[1..], &[right], position),
                "-as" => left,
                "-bxor" => builder.call_global("unescape", &[left, right], position),
                "??" | "?" | ":" => Node::Choice(builder.copy_slice(&[left, right])),
                _ if operator.len() > 1 => builder.discard_values([left, right]),
                _ => Node::Derived(builder.copy_slice(&[left, right])),
            }];
            chain_length += 1;
            if chain_length > MAX_CHAIN_LENGTH {
                self.cursor.abort_parse();
            }
        }
        builder.combine_nodes(Node::Concat, &terms)
    }

    fn parse_list(&self, allows_lists: bool) -> Node<'a> {
        let mut items = vec![self.parse_unary()];
        self.skip_blanks();
        while allows_lists && self.cursor.eat_prefix(",") {
            self.skip_lines();
            items.push(self.parse_unary());
            self.skip_blanks();
        }
        self.builder.combine_nodes(Node::List, &items)
    }

    fn parse_unary(&self) -> Node<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        self.skip_blanks();
        let start = cursor.position();
        self.nest_node(|| match cursor.rest().as_bytes() {
            [b'-', byte, ..] if byte.is_ascii_alphabetic() => match self.parse_operator() {
                Some("-join") => builder.call_method(self.parse_unary(), "join", &[Node::EMPTY], start),
                _ => builder.discard_values([self.parse_unary()]),
            },
            [b'!' | b'-' | b'+' | b',', ..] => {
                cursor.take_bytes(1);
                self.parse_unary()
            }
            [b'[', ..] => {
                let type_name = self.parse_type_name();
                if cursor.rest().starts_with("::") {
                    return self.parse_suffixes(Node::Name(type_name));
                }
                self.skip_blanks();
                let operand = if cursor.rest().starts_with(['$', '(', '@', '"', '\'', '['])
                    || cursor.rest().starts_with(|c: char| c.is_ascii_digit())
                {
                    self.parse_unary()
                } else {
                    Node::Unknown
                };
                match type_name {
                    "char" => builder.call_global("chr", &[operand], start),
                    "void" | "bool" | "int" => builder.silence_node(operand),
                    _ => operand,
                }
            }
            _ => self.parse_postfix(),
        })
    }

    /// Parses a type or an attribute in brackets, and returns the last part of its name.
    pub(super) fn parse_type_name(&self) -> &'a str {
        let cursor = &self.cursor;
        cursor.take_bytes(1);
        let name = cursor.take_while(|byte| is_identifier_byte(byte) || byte == b'.');
        let mut depth = 1;
        while depth > 0 {
            cursor.take_while(|byte| !b"[]'\"\n(".contains(&byte));
            match cursor.peek_byte() {
                Some(b'\'' | b'"') => _ = self.parse_string(),
                Some(b'(') => _ = self.parse_enclosed("(", ")"),
                Some(b'[' | b']') => depth += if cursor.take_bytes(1) == "[" { 1 } else { -1 },
                _ => break,
            }
        }
        self.to_lowercase(name.rsplit('.').next().unwrap_or_default())
    }

    pub(super) fn parse_postfix(&self) -> Node<'a> {
        let cursor = &self.cursor;
        let operand = match cursor.rest().as_bytes() {
            [b'"' | b'\'', ..] | [b'@', b'"' | b'\'', ..] => self.parse_string(),
            [b'$', ..] => self.parse_interpolation(),
            [b'0'..=b'9', ..] => Node::from_text(cursor.take_while(is_identifier_byte)),
            _ if cursor.eat_prefix("@{") => self.nest_node(|| self.parse_hashtable()),
            _ if cursor.eat_prefix("@(") => match self.parse_through(")", &mut Vec::new()) {
                Node::Block([list @ Node::List(_)]) => *list,
                Node::Block(items) => Node::List(items),
                node => node,
            },
            _ if cursor.eat_prefix("(") => self.parse_through(")", &mut Vec::new()),
            _ if cursor.eat_prefix("{") => self.parse_function_body(Vec::new(), Node::Name(ITEM_VARIABLE)),
            _ => return Node::Unknown,
        };
        self.parse_suffixes(operand)
    }

    /// Parses the member accesses, method calls and indexes that follow `node`.
    fn parse_suffixes(&self, mut node: Node<'a>) -> Node<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        for _ in 0..MAX_CHAIN_LENGTH {
            let position = cursor.position();
            if cursor.eat_prefix("[") {
                node = builder.build_index(node, self.parse_operation(true), position);
                cursor.eat_prefix("]");
            } else if !cursor.rest().starts_with("..")
                && (cursor.eat_prefix(".") || cursor.eat_prefix("::") || cursor.eat_prefix("?."))
            {
                let key = match cursor.peek_byte() {
                    Some(b'"' | b'\'') => self.parse_string(),
                    Some(b'$') => self.parse_interpolation(),
                    _ => Node::from_text(cursor.take_while(is_identifier_byte)),
                };
                node = builder.build_index(node, self.lowercase_key(key), position);
                if cursor.eat_prefix("(") {
                    node = builder.call_positional(node, &self.parse_method_arguments(), position);
                }
            } else {
                return node;
            }
        }
        cursor.abort_parse();
        node
    }

    fn lowercase_key(&self, key: Node<'a>) -> Node<'a> {
        key.as_text().map_or(key, |name| Node::from_text(self.to_lowercase(name)))
    }

    fn parse_method_arguments(&self) -> Vec<Node<'a>> {
        let mut arguments = Vec::new();
        while !self.eat_after_lines(")") && (arguments.is_empty() || self.eat_after_lines(",")) {
            self.skip_lines();
            arguments.push(self.parse_operation(false));
        }
        arguments
    }

    fn parse_hashtable(&self) -> Node<'a> {
        let mut fields = Vec::new();
        loop {
            while self.eat_after_lines(";") {}
            self.skip_lines();
            let name = self.cursor.take_bytes(self.peek_name().len());
            if name.is_empty() && !self.cursor.rest().starts_with(['"', '\'', '$', '(']) {
                break;
            }
            let key = if name.is_empty() { self.parse_postfix() } else { Node::from_text(name) };
            self.eat_after_lines("=");
            self.skip_lines();
            fields.push(Field { key: self.lowercase_key(key), value: self.parse_statement() });
        }
        self.cursor.eat_prefix("}");
        Node::Object(self.builder.copy_slice(&fields))
    }
}
