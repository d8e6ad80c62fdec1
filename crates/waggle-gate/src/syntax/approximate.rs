//! An approximate parser for Ruby, Perl, PHP and Go, and for JavaScript that has syntax errors. It recognizes strings,
//! calls, assignments and named functions, and joins the operands of every other construct.

use std::cell::RefCell;

use foldhash::HashSet;

use super::builder::Builder;
use super::cursor::{Cursor, find_unescaped, is_identifier_byte, unescape_text};
use super::ir::{Argument, Binding, FunctionKind, Node};
use crate::code::Dialect;

/// The share of the builder's depth limit that one bracket uses.
const LEVELS_PER_NESTING: usize = 2;
/// The maximum number of members, calls and indexes in a chain. A longer chain is split.
const MAX_CHAIN_LENGTH: usize = 64;
const FUNCTION_KEYWORDS: [&str; 4] = ["def", "func", "function", "sub"];
const IGNORED_KEYWORDS: [&str; 22] = [
    "async", "await", "begin", "catch", "const", "defer", "do", "else", "end", "export", "for", "foreach", "go", "if",
    "let", "my", "new", "our", "range", "try", "var", "while",
];
/// The functions that Ruby and Perl programs usually call without parentheses.
const COMMAND_FUNCTIONS: [&str; 7] = ["eval", "exec", "open", "print", "puts", "system", "unlink"];

pub(super) fn parse_script<'a>(builder: &Builder<'a>, dialect: Dialect) -> Node<'a> {
    let parser =
        Parser { builder, cursor: Cursor::new(builder.code), dialect, parameterless_methods: RefCell::default() };
    let mut nodes = Vec::new();
    loop {
        nodes.extend(parser.parse_items().iter().map(|item| item.value));
        if parser.cursor.take_bytes(1).is_empty() {
            break;
        }
    }
    nodes.extend(parser.cursor.failure_position().map(|position| Node::Unparsed(builder.to_offset(position))));
    builder.discard_values(nodes)
}

struct Parser<'b, 'a> {
    builder: &'b Builder<'a>,
    cursor: Cursor<'a>,
    dialect: Dialect,
    /// The Ruby methods that their name alone calls.
    parameterless_methods: RefCell<HashSet<&'a str>>,
}

fn is_name_byte(byte: u8) -> bool {
    is_identifier_byte(byte) || byte == b'$'
}

impl<'a> Parser<'_, 'a> {
    fn skip_blanks(&self) {
        let cursor = &self.cursor;
        loop {
            cursor.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
            match (cursor.rest().as_bytes(), self.dialect) {
                ([b'#', ..], Dialect::Ruby | Dialect::Php) | ([b'/', b'/', ..], Dialect::C | Dialect::Php) => {
                    cursor.skip_to_line_end()
                }
                ([b'/', b'*', ..], Dialect::C | Dialect::Php) => _ = cursor.take_through("*/"),
                _ => return,
            }
        }
    }

    /// Parses statements or list items up to a closing bracket or the end of the input.
    fn parse_items(&self) -> Vec<Argument<'a>> {
        let parse = || {
            let mut items = Vec::new();
            loop {
                self.cursor.take_while(|byte| byte.is_ascii_whitespace() || b",;".contains(&byte));
                self.skip_blanks();
                match self.cursor.peek_byte() {
                    None | Some(b')' | b']' | b'}') => return items,
                    Some(b'\n' | b',' | b';') => {}
                    Some(_) => items.push(self.parse_item()),
                }
            }
        };
        self.builder.try_nest(LEVELS_PER_NESTING, parse).unwrap_or_else(|| {
            self.cursor.abort_parse();
            Vec::new()
        })
    }

    /// Parses the items in the brackets at the cursor.
    fn parse_brackets(&self) -> Vec<Argument<'a>> {
        self.cursor.take_bytes(1);
        let items = self.parse_items();
        self.cursor.take_bytes(1);
        items
    }

    /// Parses operands up to a separator. They may be an assignment, a `return` or a keyword argument.
    fn parse_item(&self) -> Argument<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        let (mut operands, mut targets, mut keyword, mut is_return) = (Vec::<Node<'a>>::new(), Vec::new(), "", false);
        let mut expects_operand = true;
        loop {
            self.skip_blanks();
            let name = cursor.peek_while(is_name_byte);
            match cursor.rest().as_bytes() {
                [b'\n', ..] if expects_operand => _ = cursor.take_bytes(1),
                // Go assigns a result and an error at once.
                [b',', ..]
                    if [", err :=", ", err =", ", _ :=", ", _ ="].iter().any(|it| cursor.rest().starts_with(it)) =>
                {
                    cursor.take_while(|byte| !b":=".contains(&byte));
                }
                [] | [b'\n' | b',' | b';' | b')' | b']' | b'}', ..] => break,
                [b'=' | b'!' | b'<' | b'>', b'=', ..] => _ = cursor.take_while(|byte| b"=!<>".contains(&byte)),
                [b'=', b'>', ..] | [b':', b' ', ..] => {
                    keyword = if let [Node::Name(name)] = *operands { name } else { keyword };
                    cursor.take_bytes(2);
                    operands.push(Node::from_text(" "));
                }
                [b'=', ..] | [b':' | b'+' | b'.', b'=', ..] => {
                    let is_append = cursor.take_through("=").starts_with(['+', '.']);
                    targets.extend(if is_append { operands.last().copied() } else { operands.pop() });
                    expects_operand = true;
                }
                [b'd', b'o', b' ', b'|', ..] | [b'{', b' ', b'|', ..] | [b'{', b'|', ..]
                    if self.dialect == Dialect::Ruby =>
                {
                    let call = operands.pop().unwrap_or(Node::Unknown);
                    operands.push(self.parse_suffixes(self.parse_block(call)));
                }
                _ if name == "return" || IGNORED_KEYWORDS.contains(&name) => {
                    is_return |= cursor.take_bytes(name.len()) == "return"
                }
                _ if FUNCTION_KEYWORDS.contains(&name) => {
                    operands.push(builder.nest_node(cursor.position(), || self.parse_function()))
                }
                _ if let Some(operand) = self.parse_operand() => {
                    operands.push(self.parse_suffixes(operand));
                    expects_operand = false;
                }
                _ => expects_operand = matches!(cursor.take_bytes(1), "+" | "." | "|" | "&"),
            }
        }
        if !keyword.is_empty() && operands.len() > 2 {
            operands.drain(..2);
        }
        let value = builder.combine_nodes(Node::Concat, &operands);
        let value = targets
            .into_iter()
            .take(MAX_CHAIN_LENGTH)
            .fold(value, |value, target| builder.build_assign(target, value, Binding::Existing));
        Argument { keyword, value: if is_return { builder.build_return(value) } else { value } }
    }

    /// Parses a Ruby block as a loop over the value of `call`. The body of a `do` block is left for the caller.
    fn parse_block(&self, call: Node<'a>) -> Node<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        let has_braces = cursor.take_through("|").starts_with('{');
        let parameter = Node::Name(cursor.take_while(is_name_byte));
        cursor.take_while(|byte| !b"|\n".contains(&byte));
        cursor.eat_prefix("|");
        if !has_braces {
            return builder.build_assign(parameter, call, Binding::Existing);
        }
        let body = Node::Sequence(builder.collect_slice(self.parse_items().iter().map(|item| item.value)));
        cursor.take_bytes(1);
        builder.build_loop(parameter, call, body)
    }

    fn parse_function(&self) -> Node<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        let has_braces = cursor.take_while(is_name_byte) != "def";
        self.skip_blanks();
        let name = cursor.take_while(|byte| is_name_byte(byte) || byte == b'.').rsplit('.').next().unwrap_or_default();
        self.skip_blanks();
        // A Go parameter is followed by its type.
        let to_target = |parameter: Argument<'a>| {
            if let Node::Concat([name, ..]) = parameter.value { *name } else { parameter.value }
        };
        let parameters = if cursor.rest().starts_with('(') {
            Vec::from_iter(self.parse_brackets().into_iter().map(to_target))
        } else {
            Vec::new()
        };
        if !has_braces && parameters.is_empty() {
            self.parameterless_methods.borrow_mut().insert(name);
        }
        let items = if has_braces {
            cursor.take_while(|byte| !b"{\n".contains(&byte));
            cursor.take_while(|byte| byte.is_ascii_whitespace());
            if cursor.rest().starts_with('{') { self.parse_brackets() } else { Vec::new() }
        } else {
            let before = &builder.code[..cursor.position()];
            let line = before[before.ceil_char_boundary(before.len().saturating_sub(256))..]
                .rsplit('\n')
                .next()
                .unwrap_or_default();
            let terminator = format!("\n{}end", &line[..line.len() - line.trim_start().len()]);
            let length = cursor.look_ahead(|rest| rest.find(&terminator)).unwrap_or_default();
            let (end, mut items) = (cursor.position() + length, Vec::new());
            cursor.parse_region(end, || {
                while !cursor.rest().is_empty() {
                    items.extend(self.parse_items());
                    cursor.take_bytes(1);
                }
            });
            items
        };
        let body = Node::Sequence(builder.collect_slice(items.iter().map(|item| item.value)));
        let function = builder.build_function(FunctionKind::Plain, &parameters, body);
        if name.is_empty() { function } else { builder.build_assign(Node::Name(name), function, Binding::Existing) }
    }

    fn parse_operand(&self) -> Option<Node<'a>> {
        let (builder, cursor, start) = (self.builder, &self.cursor, self.cursor.position());
        Some(match cursor.rest().as_bytes() {
            [b'`', ..] if self.dialect != Dialect::C => {
                builder.call_global("system", &[self.parse_string(b'`')], start)
            }
            [quote @ (b'"' | b'\'' | b'`'), ..] => self.parse_string(*quote),
            [b'(' | b'[' | b'{', ..] => {
                let items = Vec::from_iter(self.parse_brackets().iter().map(|item| item.value));
                builder.combine_nodes(Node::List, &items)
            }
            [b'%', b'w', b'[' | b'(', ..] => {
                cursor.take_bytes(3);
                let words = cursor.take_while(|byte| !b"])".contains(&byte)).split_ascii_whitespace();
                cursor.take_bytes(1);
                Node::List(builder.copy_slice(&Vec::from_iter(words.map(Node::from_text))))
            }
            [b'0'..=b'9', ..] => Node::from_text(cursor.take_while(is_identifier_byte)),
            [byte, ..] if is_name_byte(*byte) => {
                let name = cursor.take_while(is_name_byte).trim_start_matches('$');
                if self.parameterless_methods.borrow().contains(name) && !cursor.rest().starts_with('(') {
                    return Some(builder.call_positional(Node::Name(name), &[], start));
                } else if !COMMAND_FUNCTIONS.contains(&name)
                    || !cursor.rest().starts_with(' ')
                    || self.dialect != Dialect::Ruby
                {
                    return Some(Node::Name(name));
                }
                builder.nest_node(start, || {
                    let mut arguments = vec![self.parse_item()];
                    while cursor.eat_prefix(",") {
                        arguments.push(self.parse_item());
                    }
                    builder.build_call(Node::Name(name), builder.copy_slice(&arguments), start)
                })
            }
            _ => return None,
        })
    }

    fn parse_suffixes(&self, mut node: Node<'a>) -> Node<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        for _ in 0..MAX_CHAIN_LENGTH {
            let position = cursor.position();
            let indent = cursor.look_ahead(|rest| Some(rest.len() - rest.trim_ascii_start().len())).unwrap_or_default();
            let rest = cursor.rest().get(indent..).unwrap_or_default();
            let accessor = [".", "?.", "::", "->"].into_iter().find(|accessor| {
                rest.strip_prefix(accessor)
                    .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'))
            });
            node = match (accessor, cursor.peek_byte()) {
                (Some(accessor), _) => {
                    cursor.take_bytes(indent + accessor.len());
                    let member = builder.build_member(node, cursor.take_while(is_name_byte), position + indent);
                    // Ruby needs no parentheses to call a method.
                    let is_call = self.dialect == Dialect::Ruby
                        && accessor == "."
                        && !["(", " = "].iter().any(|it| cursor.rest().starts_with(it));
                    if is_call { builder.call_positional(member, &[], position + indent) } else { member }
                }
                (None, Some(b'(')) => builder.build_call(node, builder.copy_slice(&self.parse_brackets()), position),
                (None, Some(bracket @ (b'[' | b'{'))) if bracket == b'[' || self.dialect == Dialect::Ruby => {
                    // Perl does not quote the key in braces.
                    let to_key = |item: &Argument<'a>| match item.value {
                        Node::Name(name) if bracket == b'{' => Node::from_text(name),
                        key => key,
                    };
                    builder.build_index(
                        node,
                        builder
                            .combine_nodes(Node::Sequence, &Vec::from_iter(self.parse_brackets().iter().map(to_key))),
                        position,
                    )
                }
                _ => break,
            };
        }
        node
    }

    /// Parses a string with `#{…}`, `${…}` and `$name` interpolations. An unclosed quote is text.
    fn parse_string(&self, quote: u8) -> Node<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        let opening = cursor.take_bytes(1);
        let is_multiline = quote == b'`' || self.dialect != Dialect::C;
        let length = cursor.look_ahead(|rest| {
            find_unescaped(if is_multiline { rest } else { rest.lines().next()? }, quote, b'\\')
                .or((!is_multiline).then_some(0))
        });
        let Some(length) = length else { return Node::from_text(opening) };
        let is_interpolated = quote == b'`' || (quote == b'"' && self.dialect != Dialect::C);
        let mut parts = Vec::new();
        cursor.parse_region(cursor.position() + length, || {
            while let [first, rest @ ..] = cursor.rest().as_bytes() {
                let start = cursor.position();
                cursor.take_bytes(1);
                parts.push(match (first, rest.first()) {
                    (b'#' | b'$', Some(b'{')) if is_interpolated => builder.combine_nodes(
                        Node::Concat,
                        &Vec::from_iter(self.parse_brackets().iter().map(|item| item.value)),
                    ),
                    (b'$', Some(byte))
                        if is_interpolated && self.dialect != Dialect::C && byte.is_ascii_alphabetic() =>
                    {
                        let variable = Node::Name(cursor.take_while(is_identifier_byte));
                        if cursor.rest().starts_with('{') { self.parse_suffixes(variable) } else { variable }
                    }
                    _ => {
                        cursor.take_while(|byte| !is_interpolated || !b"#$".contains(&byte));
                        builder.build_string(&unescape_text(cursor.slice_from(start)), start..cursor.position())
                    }
                });
            }
        });
        cursor.eat_prefix(opening);
        builder.combine_nodes(Node::Concat, &parts)
    }
}
