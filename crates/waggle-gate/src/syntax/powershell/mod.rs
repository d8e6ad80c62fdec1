//! Parses PowerShell statements. Names are lowercased, because the language ignores their case. Invalid input is
//! skipped token by token.

mod commands;
mod expressions;
mod strings;

use super::builder::Builder;
use super::cursor::{Cursor, is_identifier_byte};
use super::ir::{Binding, CONSTRUCTOR_MEMBER, Class, Field, FunctionKind, ITEM_VARIABLE, Node, RECEIVER_VARIABLE};

/// The share of the builder's depth limit that one nested block or expression uses.
const LEVELS_PER_NESTING: usize = 2;

/// Parses the code of `builder`, and adds the parameters that it declares to `parameters`.
pub(super) fn parse_script<'a>(builder: &Builder<'a>, parameters: &mut Vec<Node<'a>>) -> Node<'a> {
    let parser = Parser { builder, cursor: Cursor::new(builder.code) };
    let mut blocks = vec![parser.parse_statements(parameters)];
    while !parser.cursor.take_bytes(1).is_empty() {
        blocks.push(parser.parse_statements(parameters));
    }
    blocks.extend(parser.cursor.failure_position().map(|position| Node::Unparsed(builder.to_offset(position))));
    builder.combine_nodes(Node::Block, &blocks)
}

struct Parser<'b, 'a> {
    builder: &'b Builder<'a>,
    cursor: Cursor<'a>,
}

impl<'a> Parser<'_, 'a> {
    fn nest_node(&self, parse: impl FnOnce() -> Node<'a>) -> Node<'a> {
        self.builder.try_nest(LEVELS_PER_NESTING, parse).unwrap_or_else(|| {
            self.cursor.abort_parse();
            Node::Unknown
        })
    }

    fn to_lowercase(&self, name: &str) -> &'a str {
        let name = self.builder.arena.alloc_str(name);
        name.make_ascii_lowercase();
        name
    }

    /// Skips spaces, line continuations and comments.
    fn skip_blanks(&self) {
        let cursor = &self.cursor;
        loop {
            cursor.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
            if cursor.peek_byte() == Some(b'#') {
                cursor.skip_to_line_end();
            } else if cursor.eat_prefix("<#") {
                cursor.take_through("#>");
            } else if !cursor.eat_prefix("`\n") && !cursor.eat_prefix("`\r\n") {
                return;
            }
        }
    }

    fn skip_lines(&self) {
        self.skip_blanks();
        while self.cursor.eat_prefix("\n") {
            self.skip_blanks();
        }
    }

    /// Consumes `token` if it is next on this line or a later one.
    fn eat_after_lines(&self, token: &str) -> bool {
        let start = self.cursor.position();
        self.skip_lines();
        let is_match = self.cursor.eat_prefix(token) || self.eat_keyword(token);
        if !is_match {
            self.cursor.move_to(start);
        }
        is_match
    }

    fn peek_name(&self) -> &'a str {
        self.cursor.peek_while(|byte| is_identifier_byte(byte) || byte == b'-')
    }

    fn eat_keyword(&self, keyword: &str) -> bool {
        self.peek_name().eq_ignore_ascii_case(keyword) && !self.cursor.take_bytes(keyword.len()).is_empty()
    }

    /// Parses statements up to a closing bracket or the end of the input.
    fn parse_statements(&self, parameters: &mut Vec<Node<'a>>) -> Node<'a> {
        self.nest_node(|| {
            let mut statements = Vec::new();
            loop {
                self.skip_lines();
                let start = self.cursor.position();
                if matches!(self.cursor.peek_byte(), None | Some(b')' | b'}')) {
                    return Node::Block(self.builder.copy_slice(&statements));
                } else if self.eat_keyword("param") {
                    parameters.extend(self.parse_parameters());
                } else {
                    statements.push(self.parse_statement());
                }
                if self.cursor.position() == start {
                    self.cursor.take_bytes(1);
                }
            }
        })
    }

    /// Parses the statements between `opening` and `closing`, if `opening` is next.
    fn parse_enclosed(&self, opening: &str, closing: &str) -> Option<Node<'a>> {
        self.eat_after_lines(opening).then(|| self.parse_through(closing, &mut Vec::new()))
    }

    fn parse_through(&self, closing: &str, parameters: &mut Vec<Node<'a>>) -> Node<'a> {
        let body = self.parse_statements(parameters);
        self.cursor.eat_prefix(closing);
        body
    }

    fn parse_condition(&self) -> Node<'a> {
        self.builder.silence_node(self.parse_enclosed("(", ")").unwrap_or(Node::EMPTY))
    }

    fn parse_block(&self) -> Node<'a> {
        self.parse_enclosed("{", "}").unwrap_or(Node::EMPTY)
    }

    /// Parses a list of parameters in parentheses, each with optional attributes and a default value.
    fn parse_parameters(&self) -> Vec<Node<'a>> {
        let mut parameters = Vec::new();
        let has_list = self.eat_after_lines("(");
        while has_list && !self.eat_after_lines(")") {
            self.skip_lines();
            match self.cursor.peek_byte() {
                Some(b'[') => _ = self.parse_type_name(),
                Some(b',') => _ = self.cursor.take_bytes(1),
                Some(b'$') => {
                    let variable = self.parse_variable();
                    let default = self.eat_after_lines("=").then(|| self.parse_operation(false));
                    parameters
                        .push(default.map_or(variable, |it| Node::Choice(self.builder.copy_slice(&[variable, it]))));
                }
                _ => break,
            }
        }
        parameters
    }

    /// Parses the rest of a function body or a script block, after its opening brace.
    fn parse_function_body(&self, mut parameters: Vec<Node<'a>>, implicit_parameter: Node<'a>) -> Node<'a> {
        let body = self.parse_through("}", &mut parameters);
        if parameters.is_empty() {
            parameters.push(implicit_parameter);
        }
        self.builder.build_function(FunctionKind::Plain, &parameters, body)
    }

    fn parse_statement(&self) -> Node<'a> {
        let (builder, start) = (self.builder, self.cursor.position());
        let keyword = self.cursor.take_bytes(self.peek_name().len());
        match &*keyword.to_ascii_lowercase() {
            "function" | "filter" => {
                self.skip_blanks();
                let name = self.cursor.take_while(|byte| is_identifier_byte(byte) || b"-:.".contains(&byte));
                let parameters = self.parse_parameters();
                if !self.eat_after_lines("{") {
                    return Node::EMPTY;
                }
                let function = self.parse_function_body(parameters, builder.build_arguments_parameter());
                builder.define_command(self.to_lowercase(name.rsplit(':').next().unwrap_or_default()), function)
            }
            "class" if self.cursor.rest().starts_with(' ') => self.nest_node(|| self.parse_class()),
            "if" => self.parse_if(),
            "foreach" if self.eat_after_lines("(") => {
                self.skip_lines();
                let variable = self.parse_variable();
                self.eat_after_lines("in");
                let collection = self.parse_through(")", &mut Vec::new());
                builder.build_loop(variable, collection, self.parse_block())
            }
            "while" | "until" | "for" => {
                let condition = self.parse_condition();
                Node::Block(builder.copy_slice(&[condition, builder.build_optional(self.parse_block())]))
            }
            "switch" => self.parse_switch(),
            "catch" | "trap" => {
                while self.eat_after_lines("[") || self.eat_after_lines(",") {
                    self.cursor.take_through("]");
                }
                builder.build_optional(self.parse_block())
            }
            "try" | "finally" | "do" | "begin" | "process" | "end" | "dynamicparam" => self.parse_block(),
            "return" => builder.silence_node(builder.build_return(self.parse_pipeline())),
            "throw" | "exit" | "break" | "continue" => builder.silence_node(self.parse_pipeline()),
            _ => {
                self.cursor.move_to(start);
                self.parse_pipeline()
            }
        }
    }

    fn parse_class(&self) -> Node<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        self.skip_blanks();
        let class_name = self.to_lowercase(cursor.take_while(is_identifier_byte));
        cursor.take_while(|byte| !b"{\n".contains(&byte));
        let mut members = Vec::new();
        let has_body = self.eat_after_lines("{");
        while has_body && !self.eat_after_lines("}") && !cursor.rest().is_empty() {
            self.skip_lines();
            if cursor.rest().starts_with('[') {
                self.parse_type_name();
                continue;
            }
            let is_field = cursor.eat_prefix("$");
            let name = self.to_lowercase(cursor.take_while(is_identifier_byte));
            let value = if is_field && self.eat_after_lines("=") {
                self.parse_pipeline()
            } else if !is_field && cursor.rest().trim_start_matches(' ').starts_with('(') {
                let parameters = self.parse_parameters();
                let bind_receiver =
                    builder.build_assign(Node::Name("$this"), Node::Name(RECEIVER_VARIABLE), Binding::Function);
                let body = Node::Sequence(builder.copy_slice(&[bind_receiver, self.parse_block()]));
                builder.build_function(FunctionKind::Method, &parameters, body)
            } else {
                cursor.take_bytes(usize::from(name.is_empty()));
                continue;
            };
            members.push(Field {
                key: Node::from_text(if name == class_name { CONSTRUCTOR_MEMBER } else { name }),
                value,
            });
        }
        let class =
            Node::Class(builder.arena.alloc(Class { base: Node::Unknown, members: builder.copy_slice(&members) }));
        builder.silence_node(builder.build_assign(Node::Name(class_name), class, Binding::Existing))
    }

    fn parse_if(&self) -> Node<'a> {
        let (mut nodes, mut branches) = (Vec::new(), Vec::new());
        loop {
            nodes.push(self.parse_condition());
            branches.push(self.parse_block());
            if !self.eat_after_lines("elseif") {
                break;
            }
        }
        branches.push(if self.eat_after_lines("else") { self.parse_block() } else { Node::EMPTY });
        nodes.push(Node::Choice(self.builder.copy_slice(&branches)));
        Node::Block(self.builder.copy_slice(&nodes))
    }

    fn parse_switch(&self) -> Node<'a> {
        while self.eat_after_lines("-") {
            self.cursor.take_while(is_identifier_byte);
        }
        let subject = self.parse_enclosed("(", ")").unwrap_or(Node::Unknown);
        let mut branches = vec![Node::EMPTY];
        let has_clauses = self.eat_after_lines("{");
        while has_clauses && !self.eat_after_lines("}") {
            self.skip_lines();
            let Some(pattern) = self.parse_argument() else { break };
            branches.push(Node::Sequence(self.builder.copy_slice(&[pattern, self.parse_block()])));
            self.eat_after_lines(";");
        }
        self.builder.build_loop(Node::Name(ITEM_VARIABLE), subject, Node::Choice(self.builder.copy_slice(&branches)))
    }

    /// Parses a pipeline, or an assignment of a statement's output.
    fn parse_pipeline(&self) -> Node<'a> {
        let (builder, cursor) = (self.builder, &self.cursor);
        self.skip_blanks();
        let start = cursor.position();
        let mut stages = vec![self.parse_stage()];
        let source = cursor.slice_from(start);
        if let Some(operator) = ["=", "+=", "-=", "*=", "??="].into_iter().find(|operator| cursor.eat_prefix(operator))
        {
            self.skip_lines();
            let (target, value) = (stages[0], self.nest_node(|| self.parse_statement()));
            let value = if operator == "+=" { Node::Concat(builder.copy_slice(&[target, value])) } else { value };
            // Only a scope modifier, as in `$script:name`, assigns outside the function.
            let binding = if source.contains(':') { Binding::Existing } else { Binding::Function };
            return builder.silence_node(builder.build_assign(target, value, binding));
        }
        while !cursor.rest().starts_with("||") && self.eat_after_lines("|") {
            self.skip_lines();
            stages.push(self.parse_stage());
        }
        builder.combine_nodes(Node::Pipeline, &stages)
    }
}
