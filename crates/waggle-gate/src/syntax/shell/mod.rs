//! Parses the lists and compound commands of POSIX shell, Bash and Zsh. Invalid input is skipped token by token.

mod commands;
mod words;

use std::cell::Cell;

use super::Strictness;
use super::builder::Builder;
use super::cursor::{Cursor, is_identifier_byte};
use super::ir::{ARGUMENTS_VARIABLE, Binding, FunctionKind, Node, Redirection};

/// The share of the builder's depth limit that one nested list or expansion uses.
const LEVELS_PER_NESTING: usize = 4;
const CLOSING_KEYWORDS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

pub(super) fn parse_script<'a>(builder: &Builder<'a>, strictness: Strictness) -> Node<'a> {
    let parser = Parser::new(builder, strictness, false);
    let mut programs = vec![parser.parse_program()];
    // A reader takes the apostrophe in "let's" as text and the shell takes it as a quote, so both are analyzed.
    if parser.has_ambiguous_apostrophe.get() {
        programs.push(Parser::new(builder, strictness, true).parse_program());
    }
    builder.combine_nodes(Node::Block, &programs)
}

struct Parser<'b, 'a> {
    builder: &'b Builder<'a>,
    cursor: Cursor<'a>,
    is_example: bool,
    /// Whether commands follow a `$` prompt, so that other lines are output.
    has_prompts: bool,
    /// Whether an apostrophe inside a word is text, unless it is closed on the same line.
    allows_apostrophes: bool,
    has_ambiguous_apostrophe: Cell<bool>,
    /// Whether the current line is probably not a command.
    is_doubtful: Cell<bool>,
    /// The offset of the line feed before the pending here-documents, and the offset after them.
    pending_heredocs: Cell<Option<(usize, usize)>>,
    /// The number of enclosing parentheses.
    parenthesis_depth: Cell<usize>,
}

impl<'b, 'a> Parser<'b, 'a> {
    fn new(builder: &'b Builder<'a>, strictness: Strictness, allows_apostrophes: bool) -> Self {
        let is_example = strictness == Strictness::Example;
        Self {
            builder,
            cursor: Cursor::new(builder.code),
            is_example,
            has_prompts: is_example && builder.code.lines().any(|line| line.trim_start().starts_with("$ ")),
            allows_apostrophes,
            has_ambiguous_apostrophe: Cell::new(false),
            is_doubtful: Cell::new(allows_apostrophes),
            pending_heredocs: Cell::new(None),
            parenthesis_depth: Cell::new(0),
        }
    }

    fn parse_program(&self) -> Node<'a> {
        let program = self.parse_unterminated_list();
        let failure = self.cursor.failure_position().map(|position| Node::Unparsed(self.builder.to_offset(position)));
        failure.map_or(program, |failure| Node::Block(self.builder.copy_slice(&[program, failure])))
    }

    /// Parses statements to the end of the input, and skips the closing tokens that have no opening one.
    fn parse_unterminated_list(&self) -> Node<'a> {
        let mut lists = vec![self.parse_list()];
        while !self.cursor.rest().is_empty() {
            self.cursor.take_bytes(self.peek_keyword().len().max(1));
            lists.push(self.parse_list());
        }
        self.builder.combine_nodes(Node::Block, &lists)
    }

    fn nest_node(&self, parse: impl FnOnce() -> Node<'a>) -> Node<'a> {
        self.builder.try_nest(LEVELS_PER_NESTING, parse).unwrap_or_else(|| {
            self.cursor.abort_parse();
            Node::Unknown
        })
    }

    /// Skips spaces, line continuations and a comment.
    fn skip_blanks(&self) {
        loop {
            self.cursor.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
            if self.cursor.peek_byte() == Some(b'#') {
                return self.cursor.skip_to_line_end();
            }
            if !self.cursor.eat_prefix("\\\n") && !self.cursor.eat_prefix("\\\r\n") {
                return;
            }
        }
    }

    /// Skips blanks, line feeds and the here-documents that follow them.
    fn skip_lines(&self) {
        self.skip_blanks();
        while self.cursor.peek_byte() == Some(b'\n') {
            let position = self.cursor.position();
            let heredocs = self.pending_heredocs.take().filter(|(line_end, _)| *line_end == position);
            self.cursor.move_to(heredocs.map_or(position + 1, |(_, end)| end));
            self.skip_blanks();
        }
    }

    /// Returns the next word if it could be a reserved word.
    fn peek_keyword(&self) -> &'a str {
        let rest = self.cursor.rest();
        let is_delimiter = |byte: u8| byte.is_ascii_whitespace() || b";&|()<>".contains(&byte);
        let length = rest.bytes().take("function ".len()).position(is_delimiter).unwrap_or(rest.len());
        rest.get(..length).filter(|word| word.len() <= "function".len()).unwrap_or_default()
    }

    fn eat_keyword(&self, keyword: &str) -> bool {
        self.peek_keyword() == keyword && self.cursor.eat_prefix(keyword)
    }

    /// Parses statements up to a closing keyword, `;;`, a closing parenthesis or the end of the input.
    fn parse_list(&self) -> Node<'a> {
        self.nest_node(|| {
            let mut statements = Vec::new();
            // The values of a setting in a configuration example are indented below `key =`.
            let mut is_in_setting = false;
            loop {
                let line_start = self.cursor.position();
                self.skip_lines();
                let rest = self.cursor.rest();
                let is_closed = rest.starts_with(')') && self.parenthesis_depth.get() > 0;
                if rest.is_empty()
                    || is_closed
                    || rest.starts_with(";;")
                    || CLOSING_KEYWORDS.contains(&self.peek_keyword())
                {
                    return Node::Block(self.builder.copy_slice(&statements));
                }
                let separator = self.cursor.slice_from(line_start);
                is_in_setting &= separator.ends_with([' ', '\t']);
                let was_doubtful = self.is_doubtful.get();
                let has_prompt = self.is_example && self.cursor.eat_prefix("$ ");
                let is_output = self.has_prompts && !has_prompt && separator.ends_with('\n');
                self.is_doubtful.set(was_doubtful || is_in_setting || is_output);
                let start = self.cursor.position();
                statements.push(self.parse_statement());
                self.is_doubtful.set(was_doubtful);
                is_in_setting |= self.is_example && self.cursor.slice_from(start).trim_end().ends_with(" =");
                if self.cursor.position() == start {
                    self.cursor.take_bytes(1);
                }
            }
        })
    }

    /// Parses pipelines that are joined by `&&` and `||`, and their terminator.
    fn parse_statement(&self) -> Node<'a> {
        let (builder, start) = (self.builder, self.cursor.position());
        let mut statement = self.parse_pipeline();
        let mut conditional_pipelines = Vec::new();
        while self.cursor.eat_prefix("&&") || self.cursor.eat_prefix("||") {
            self.skip_lines();
            conditional_pipelines.push(self.parse_pipeline());
        }
        if !conditional_pipelines.is_empty() {
            let rest = builder.build_optional(builder.combine_nodes(Node::Block, &conditional_pipelines));
            statement = Node::Block(builder.copy_slice(&[statement, rest]));
        }
        if self.cursor.eat_prefix("&") {
            return self.build_redirected(statement, &[Redirection::Suppressed], start);
        }
        if !self.cursor.rest().starts_with(";;") {
            self.cursor.eat_prefix(";");
        }
        statement
    }

    fn parse_pipeline(&self) -> Node<'a> {
        let start = self.cursor.position();
        let first_stage = self.parse_stage();
        let mut stages = Vec::new();
        while !self.cursor.rest().starts_with("||") && (self.cursor.eat_prefix("|&") || self.cursor.eat_prefix("|")) {
            self.skip_lines();
            stages.push(self.parse_stage());
        }
        let Some(last_stage) = stages.last().copied() else { return first_stage };
        stages.insert(0, first_stage);
        let pipeline = Node::Pipeline(self.builder.copy_slice(&stages));
        let is_suppressed = matches!(last_stage, Node::Redirected(it) if matches!(it.redirections.last(), Some(Redirection::Suppressed)));
        if is_suppressed { self.build_redirected(pipeline, &[Redirection::Suppressed], start) } else { pipeline }
    }

    /// Parses one simple or compound command.
    fn parse_stage(&self) -> Node<'a> {
        self.skip_blanks();
        while self.eat_keyword("!") {
            self.skip_blanks();
        }
        let start = self.cursor.position();
        let keyword = self.peek_keyword();
        let body = match keyword {
            "{" => self.parse_enclosed("{", "}"),
            "if" => self.parse_if(),
            "while" | "until" => self.parse_while(keyword),
            "for" | "select" => self.parse_for(keyword),
            "case" => self.parse_case(),
            "[[" => self.parse_test(),
            "function" => self.parse_function(),
            _ if let Some(arithmetic) = self.parse_arithmetic() => self.builder.silence_node(arithmetic),
            _ if self.cursor.rest().starts_with('(') => self.parse_subshell(),
            _ if self.is_at_function_definition() => self.parse_function(),
            _ => return self.parse_simple_command(),
        };
        let mut redirections = commands::Redirections::default();
        self.skip_blanks();
        while self.parse_redirection(&mut redirections) {
            self.skip_blanks();
        }
        self.build_redirected(body, &redirections.into_list(), start)
    }

    fn parse_enclosed(&self, opening_keyword: &str, closing_keyword: &str) -> Node<'a> {
        self.eat_keyword(opening_keyword);
        let body = self.parse_list();
        self.eat_keyword(closing_keyword);
        body
    }

    /// Parses a list in parentheses.
    fn parse_subshell(&self) -> Node<'a> {
        self.cursor.eat_prefix("(");
        self.parenthesis_depth.update(|depth| depth + 1);
        let body = self.parse_list();
        self.parenthesis_depth.update(|depth| depth - 1);
        self.cursor.eat_prefix(")");
        Node::Subshell(self.builder.arena.alloc(body))
    }

    fn parse_if(&self) -> Node<'a> {
        let (mut nodes, mut branches) = (Vec::new(), Vec::new());
        self.eat_keyword("if");
        loop {
            nodes.push(self.parse_list());
            branches.push(if self.eat_keyword("then") { self.parse_list() } else { Node::EMPTY });
            if !self.eat_keyword("elif") {
                break;
            }
        }
        branches.push(if self.eat_keyword("else") { self.parse_list() } else { Node::EMPTY });
        self.eat_keyword("fi");
        nodes.push(Node::Choice(self.builder.copy_slice(&branches)));
        Node::Block(self.builder.copy_slice(&nodes))
    }

    fn parse_while(&self, keyword: &str) -> Node<'a> {
        self.eat_keyword(keyword);
        let condition = self.parse_list();
        Node::Block(self.builder.copy_slice(&[condition, self.parse_loop_body()]))
    }

    fn parse_loop_body(&self) -> Node<'a> {
        self.skip_blanks();
        self.cursor.eat_prefix(";");
        self.skip_lines();
        if self.peek_keyword() == "do" { self.parse_enclosed("do", "done") } else { Node::EMPTY }
    }

    fn parse_for(&self, keyword: &str) -> Node<'a> {
        let builder = self.builder;
        self.eat_keyword(keyword);
        self.skip_blanks();
        let header = self.parse_arithmetic();
        let variable = Node::Name(self.cursor.take_while(is_identifier_byte));
        self.skip_blanks();
        let collection = match header {
            None if self.eat_keyword("in") => Node::List(builder.copy_slice(&self.parse_words())),
            header => header.unwrap_or(Node::Variable(ARGUMENTS_VARIABLE)),
        };
        builder.build_loop(variable, collection, self.parse_loop_body())
    }

    fn parse_case(&self) -> Node<'a> {
        self.eat_keyword("case");
        self.skip_blanks();
        let mut words = Vec::from_iter(self.parse_word());
        let mut branches = vec![Node::EMPTY];
        self.skip_lines();
        let has_clauses = self.eat_keyword("in");
        self.skip_lines();
        while has_clauses && !self.eat_keyword("esac") {
            self.cursor.eat_prefix("(");
            words.extend(self.parse_words());
            while self.cursor.eat_prefix("|") {
                words.extend(self.parse_words());
            }
            if !self.cursor.eat_prefix(")") {
                break;
            }
            branches.push(self.parse_list());
            self.cursor.take_while(|byte| matches!(byte, b';' | b'&'));
            self.skip_lines();
        }
        words.push(Node::Choice(self.builder.copy_slice(&branches)));
        Node::Sequence(self.builder.copy_slice(&words))
    }

    /// Parses `[[ … ]]`, in which operators are not redirections or separators.
    fn parse_test(&self) -> Node<'a> {
        let mut words = Vec::new();
        self.skip_blanks();
        while !self.eat_keyword("]]") && !matches!(self.cursor.peek_byte(), None | Some(b'\n' | b';')) {
            match self.parse_word() {
                Some(word) => words.push(word),
                None if self.cursor.eat_prefix("&&") || self.cursor.eat_prefix("||") => self.skip_lines(),
                None => _ = self.cursor.take_bytes(1),
            }
            self.skip_blanks();
        }
        words.push(Node::EMPTY);
        Node::Sequence(self.builder.copy_slice(&words))
    }

    fn peek_function_name(&self) -> &'a str {
        self.cursor.peek_while(|byte| is_identifier_byte(byte) || b"-:.".contains(&byte))
    }

    fn is_at_function_definition(&self) -> bool {
        let name = self.peek_function_name();
        let parameters = self.cursor.rest()[name.len()..].trim_start_matches(' ').strip_prefix('(');
        !name.is_empty() && parameters.is_some_and(|rest| rest.trim_start_matches(' ').starts_with(')'))
    }

    fn parse_function(&self) -> Node<'a> {
        self.eat_keyword("function");
        self.skip_blanks();
        let name = self.cursor.take_bytes(self.peek_function_name().len());
        self.skip_blanks();
        if self.cursor.eat_prefix("(") {
            self.skip_blanks();
            self.cursor.eat_prefix(")");
        }
        self.skip_lines();
        // Without a compound command, `name()` is a call in another language.
        if !self.cursor.rest().starts_with(['{', '(']) {
            return Node::EMPTY;
        }
        let body = self.nest_node(|| self.parse_stage());
        let function =
            self.builder.build_function(FunctionKind::Plain, &[self.builder.build_arguments_parameter()], body);
        self.builder.define_command(name, function)
    }

    /// Returns a statement that assigns `value` to the variable `name`.
    fn assign_variable(&self, name: &'a str, value: Node<'a>, binding: Binding) -> Node<'a> {
        self.builder.silence_node(self.builder.build_assign(Node::Name(name), value, binding))
    }
}
