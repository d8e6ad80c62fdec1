//! Parses simple commands: assignments, words, redirections and here-documents.

use super::Parser;
use crate::syntax::cursor::{find_unescaped, is_identifier_byte};
use crate::syntax::ir::{Binding, Command, Field, Node, Redirected, Redirection};

const NULL_DEVICE: &str = "/dev/null";

/// The redirections of one command.
#[derive(Default)]
pub(super) struct Redirections<'a> {
    list: Vec<Redirection<'a>>,
    /// The paths that are opened as a numbered descriptor, each with the variable that stands for it.
    descriptors: Vec<(&'a str, Node<'a>)>,
    output: Option<Node<'a>>,
    discards_errors: bool,
}

impl<'a> Redirections<'a> {
    fn discards_output(&self) -> bool {
        self.output.is_some_and(|path| path.as_text() == Some(NULL_DEVICE))
    }

    fn set_output(&mut self, path: Node<'a>) {
        self.output = Some(path);
        self.list.push(Redirection::OutputFile(path));
    }

    pub(super) fn into_list(mut self) -> Vec<Redirection<'a>> {
        if self.discards_output() && self.discards_errors {
            self.list.push(Redirection::Suppressed);
        }
        self.list
    }
}

impl<'a> Parser<'_, 'a> {
    pub(super) fn build_redirected(
        &self,
        body: Node<'a>,
        redirections: &[Redirection<'a>],
        position: usize,
    ) -> Node<'a> {
        if redirections.is_empty() {
            return body;
        }
        let (redirections, offset) = (self.builder.copy_slice(redirections), self.builder.to_offset(position));
        Node::Redirected(self.builder.arena.alloc(Redirected { body, redirections, offset }))
    }

    pub(super) fn parse_simple_command(&self) -> Node<'a> {
        let (builder, start) = (self.builder, self.cursor.position());
        let (mut statements, mut words) = (Vec::new(), Vec::<Node<'a>>::new());
        let mut redirections = Redirections::default();
        loop {
            self.skip_blanks();
            let binding = match words.first().map(Node::as_text) {
                None | Some(Some("export" | "readonly")) => Some(Binding::Existing),
                Some(Some("local" | "declare" | "typeset")) => Some(Binding::Function),
                Some(_) => None,
            };
            if let Some(assignment) = binding.and_then(|binding| self.parse_assignment(binding)) {
                statements.push(assignment);
            } else if !self.parse_redirection(&mut redirections) {
                let Some(word) = self.parse_word() else { break };
                if binding == Some(Binding::Function) {
                    statements
                        .extend(word.as_text().map(|name| self.assign_variable(name, Node::EMPTY, Binding::Function)));
                }
                words.push(word);
            }
        }
        let is_declaration = !statements.is_empty()
            && matches!(
                words.first().and_then(Node::as_text),
                Some("export" | "readonly" | "local" | "declare" | "typeset")
            );
        if is_declaration {
            return builder.combine_nodes(Node::Block, &statements);
        }
        let descriptors = redirections.descriptors.iter();
        statements.extend(descriptors.map(|(name, path)| self.assign_variable(name, *path, Binding::Existing)));
        let redirections = redirections.into_list();
        if !words.is_empty() || !redirections.is_empty() {
            // `name(` starts a call in another language.
            let is_doubtful = self.is_doubtful.get() || self.cursor.rest().starts_with('(');
            let command = Command { words: builder.copy_slice(&words), offset: builder.to_offset(start), is_doubtful };
            statements.push(self.build_redirected(Node::Command(builder.arena.alloc(command)), &redirections, start));
        }
        builder.combine_nodes(Node::Block, &statements)
    }

    /// Parses `name=value`, `name+=value` or `name[key]=value`, where `value` may be an array.
    fn parse_assignment(&self, binding: Binding) -> Option<Node<'a>> {
        let builder = self.builder;
        let name = self.cursor.peek_while(is_identifier_byte);
        let rest = &self.cursor.rest()[name.len()..];
        let key_length =
            if rest.starts_with('[') { rest.bytes().take(64).position(|byte| byte == b']')? + 1 } else { 0 };
        let operator =
            ["=", "+="].into_iter().find(|operator| !name.is_empty() && rest[key_length..].starts_with(operator))?;
        self.cursor.take_bytes(name.len() + key_length + operator.len());
        let previous = Node::Variable(name);
        let is_append = operator == "+=" || key_length > 0;
        let value = if self.cursor.eat_prefix("(") {
            self.parse_array(is_append.then(|| builder.build_spread(previous)))
        } else {
            let value = self.parse_unsplit_word().unwrap_or(Node::EMPTY);
            match (is_append, key_length) {
                (false, _) => value,
                (true, 0) => Node::Concat(builder.copy_slice(&[previous, value])),
                (true, _) => Node::List(builder.copy_slice(&[builder.build_spread(previous), value])),
            }
        };
        Some(self.assign_variable(name, value, binding))
    }

    /// Parses the items of an array, or the `[key]=value` pairs of an associative one, and the closing parenthesis.
    fn parse_array(&self, previous_items: Option<Node<'a>>) -> Node<'a> {
        let mut fields = Vec::from_iter(previous_items.map(|value| Field { key: Node::Unknown, value }));
        loop {
            self.skip_lines();
            let pair_start = self.cursor.peek_while(|byte| is_identifier_byte(byte) || b"[]\"-".contains(&byte));
            let key = pair_start
                .strip_circumfix("[", "]")
                .filter(|_| self.cursor.rest()[pair_start.len()..].starts_with('='));
            if key.is_some() {
                self.cursor.take_through("=");
            }
            let Some(value) = self.parse_word() else { break };
            fields.push(Field { key: key.map_or(Node::Unknown, |key| Node::from_text(key.trim_matches('"'))), value });
        }
        self.cursor.eat_prefix(")");
        if fields.iter().any(|field| field.key.as_text().is_some()) {
            Node::Object(self.builder.copy_slice(&fields))
        } else {
            Node::List(self.builder.collect_slice(fields.iter().map(|field| field.value)))
        }
    }

    /// Parses one redirection into `redirections`. Returns `false` if there is none at the cursor.
    pub(super) fn parse_redirection(&self, redirections: &mut Redirections<'a>) -> bool {
        const OPERATORS: [&str; 12] = ["<<<", "<<-", "&>>", "<<", "<>", "<&", ">>", ">&", ">|", "&>", "<", ">"];
        let descriptor = self.cursor.peek_while(|byte| byte.is_ascii_digit());
        let rest = &self.cursor.rest()[descriptor.len()..];
        if !rest.starts_with(['<', '>', '&']) || rest[1..].starts_with('(') || self.peek_placeholder().is_some() {
            return false;
        }
        let Some(operator) = OPERATORS.into_iter().find(|operator| rest.starts_with(operator)) else { return false };
        self.cursor.take_bytes(descriptor.len() + operator.len());
        self.skip_blanks();
        let start = self.cursor.position();
        let Some(target) = self.parse_unsplit_word() else { return true };
        let to_variable = |descriptor: &str| self.builder.copy_text(&["&", descriptor].concat());
        let source_descriptor = target
            .as_text()
            .filter(|text| operator.ends_with('&') && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'));
        let path = match source_descriptor {
            Some("0") => Node::from_text("/dev/stdin"),
            Some("1") => redirections.output.unwrap_or(Node::from_text("/dev/stdout")),
            Some("2" | "-") => Node::from_text("/dev/stderr"),
            Some(descriptor) => Node::Variable(to_variable(descriptor)),
            None => target,
        };
        match (descriptor, operator) {
            (_, "<<<") => redirections.list.push(Redirection::InputText(target)),
            (_, "<<" | "<<-") => {
                let is_quoted = self.cursor.slice_from(start).contains(['\'', '"', '\\']);
                let body = self.parse_heredoc(target.as_text().unwrap_or_default(), is_quoted, operator == "<<-");
                redirections.list.push(Redirection::InputText(body));
            }
            ("2", _) => redirections.discards_errors = path.as_text() == Some(NULL_DEVICE),
            ("", "<") if let Node::Derived([process @ Node::Subshell(_)]) = path => {
                redirections.list.push(Redirection::InputText(*process))
            }
            ("0", _) | ("", "<" | "<&" | "<>") => redirections.list.push(Redirection::InputFile(path)),
            ("" | "1", _) => {
                redirections.discards_errors |= operator.contains('&');
                redirections.set_output(path);
            }
            _ => redirections.descriptors.push((to_variable(descriptor), path)),
        }
        true
    }

    /// Parses the here-document that ends with `delimiter`, ahead of the rest of the current line.
    fn parse_heredoc(&self, delimiter: &str, is_quoted: bool, strips_tabs: bool) -> Node<'a> {
        let position = self.cursor.position();
        let pending = self.pending_heredocs.get().filter(|(line_end, _)| *line_end >= position);
        let (line_end, body_start) = match pending {
            Some(pending) => pending,
            None => match self.cursor.look_ahead(|rest| find_unescaped(rest, b'\n', b'\\')) {
                Some(length) => (position + length, position + length + 1),
                None => return Node::EMPTY,
            },
        };
        self.cursor.move_to(body_start);
        let is_content = |line: &&str| {
            let line = line.trim_end_matches(['\r', '\n']);
            let line = if strips_tabs { line.trim_start_matches('\t') } else { line };
            (if self.is_example { line.trim() } else { line }) != delimiter
        };
        let measure_body = |rest: &str| Some(rest.split_inclusive('\n').take_while(is_content).map(str::len).sum());
        let body_end = body_start + self.cursor.look_ahead(measure_body).unwrap_or_default();
        let body = self.cursor.parse_region(body_end, || {
            if is_quoted {
                self.builder.build_string(self.cursor.rest(), body_start..body_end)
            } else {
                self.parse_interpolated_text(None)
            }
        });
        self.cursor.take_through("\n");
        self.pending_heredocs.set(Some((line_end, self.cursor.position())));
        self.cursor.move_to(position);
        body
    }
}
