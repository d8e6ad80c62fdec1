//! Allocates IR nodes, and bounds their nesting depth.

use std::cell::Cell;
use std::ops::Range;

use bumpalo::Bump;

use super::ir::{
    self, ARGUMENTS_VARIABLE, Argument, Assign, Binding, COMMAND_SUFFIX, Call, Function, FunctionKind, Import,
    ImportSelection, Loop, Member, Node, Offset,
};

/// The maximum nesting depth of expressions and statements. A run of one operator, or of `else if`, is one level.
const MAX_DEPTH: usize = 400;
/// The minimum number of numeric escapes of ASCII letters that makes a string count as encoded.
const MIN_OBFUSCATING_ESCAPES: usize = 4;

/// Runs `recurse` on a stack that has room for one more level of a recursive algorithm.
pub(crate) fn ensure_stack<T>(recurse: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, recurse)
}

pub(super) struct Builder<'a> {
    pub arena: &'a Bump,
    pub code: &'a str,
    base_offset: Offset,
    depth: Cell<usize>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(arena: &'a Bump, code: &'a str, base_offset: Offset) -> Self {
        Self { arena, code, base_offset, depth: Cell::new(0) }
    }

    /// Converts the byte offset `position` in the code to an offset in the document.
    pub(super) fn to_offset(&self, position: usize) -> Offset {
        self.base_offset.map(|base_offset| base_offset + position as u32)
    }

    /// Returns the result of `build`, which nests `level_count` levels deeper, or `None` if that exceeds `MAX_DEPTH`.
    pub(super) fn try_nest<T>(&self, level_count: usize, build: impl FnOnce() -> T) -> Option<T> {
        let depth = self.depth.get();
        if depth + level_count > MAX_DEPTH {
            return None;
        }
        self.depth.set(depth + level_count);
        let result = ensure_stack(build);
        self.depth.set(depth);
        Some(result)
    }

    /// Returns the node at `position` that `build` creates one level deeper.
    pub(super) fn nest_node(&self, position: usize, build: impl FnOnce() -> Node<'a>) -> Node<'a> {
        self.try_nest(1, build).unwrap_or_else(|| Node::Unparsed(self.to_offset(position)))
    }

    pub(super) fn copy_slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    pub(super) fn collect_slice<T>(&self, items: impl ExactSizeIterator<Item = T>) -> &'a [T] {
        self.arena.alloc_slice_fill_iter(items)
    }

    pub(super) fn copy_text(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    /// Returns `name`, without copying it if the code has it at `position`.
    pub(super) fn intern_name(&self, name: &str, position: usize) -> &'a str {
        self.code.get(position..position + name.len()).filter(|it| *it == name).unwrap_or_else(|| self.copy_text(name))
    }

    /// Returns `variant` of `nodes`, or the node itself if there is only one.
    pub(super) fn combine_nodes(&self, variant: fn(&'a [Node<'a>]) -> Node<'a>, nodes: &[Node<'a>]) -> Node<'a> {
        if let [node] = nodes { *node } else { variant(self.copy_slice(nodes)) }
    }

    /// Returns a node that evaluates `nodes` and has no value.
    pub(super) fn discard_values(&self, nodes: impl IntoIterator<Item = Node<'a>>) -> Node<'a> {
        let has_effect = |node: &Node<'_>| !matches!(node, Node::Unknown | Node::Name(_));
        let mut nodes = Vec::from_iter(nodes.into_iter().filter(has_effect));
        nodes.push(Node::Unknown);
        self.combine_nodes(Node::Sequence, &nodes)
    }

    /// Returns a node that evaluates either `node` or nothing.
    pub(super) fn build_optional(&self, node: Node<'a>) -> Node<'a> {
        Node::Choice(self.copy_slice(&[node, Node::EMPTY]))
    }

    /// Returns the string `text` that is quoted at `range` in the code. If its source spells letters with numeric
    /// escapes, the result is a call that decodes it.
    pub(super) fn build_string(&self, text: &str, range: Range<usize>) -> Node<'a> {
        let source = self.code.get(range.clone()).unwrap_or_default();
        let verbatim =
            [source.get(1..=text.len()), source.get(..text.len())].into_iter().flatten().find(|it| *it == text);
        let literal = Node::Literal {
            text: verbatim.unwrap_or_else(|| self.copy_text(text)),
            span: ir::to_span(self.base_offset, range.clone()),
        };
        if verbatim.is_some() || count_letter_escapes(source) < MIN_OBFUSCATING_ESCAPES {
            return literal;
        }
        Node::Concat(self.copy_slice(&[literal, self.call_global("unescape", &[], range.start)]))
    }

    pub(super) fn build_spread(&self, node: Node<'a>) -> Node<'a> {
        Node::Spread(self.arena.alloc(node))
    }

    pub(super) fn build_return(&self, node: Node<'a>) -> Node<'a> {
        Node::Return(self.arena.alloc(node))
    }

    pub(super) fn build_index(&self, object: Node<'a>, key: Node<'a>, position: usize) -> Node<'a> {
        Node::Member(self.arena.alloc(Member { object, key, offset: self.to_offset(position) }))
    }

    pub(super) fn build_member(&self, object: Node<'a>, name: &'a str, position: usize) -> Node<'a> {
        self.build_index(object, Node::from_text(name), position)
    }

    pub(super) fn build_call(&self, callee: Node<'a>, arguments: &'a [Argument<'a>], position: usize) -> Node<'a> {
        Node::Call(self.arena.alloc(Call { callee, arguments, offset: self.to_offset(position) }))
    }

    pub(super) fn call_positional(&self, callee: Node<'a>, arguments: &[Node<'a>], position: usize) -> Node<'a> {
        self.build_call(callee, self.collect_slice(arguments.iter().copied().map(Argument::from)), position)
    }

    /// Returns a call of the modeled global function `name`, which no variable can shadow.
    pub(super) fn call_global(&self, name: &'a str, arguments: &[Node<'a>], position: usize) -> Node<'a> {
        let globals = self.build_import("builtins", ImportSelection::Member(name));
        self.call_positional(globals, arguments, position)
    }

    pub(super) fn call_method(
        &self,
        object: Node<'a>,
        name: &'a str,
        arguments: &[Node<'a>],
        position: usize,
    ) -> Node<'a> {
        self.call_positional(self.build_member(object, name, position), arguments, position)
    }

    pub(super) fn build_assign(&self, target: Node<'a>, value: Node<'a>, binding: Binding) -> Node<'a> {
        Node::Assign(self.arena.alloc(Assign { target, value, binding }))
    }

    pub(super) fn build_loop(&self, target: Node<'a>, collection: Node<'a>, body: Node<'a>) -> Node<'a> {
        Node::Loop(self.arena.alloc(Loop { target, collection, body }))
    }

    pub(super) fn build_import(&self, module: &'a str, selection: ImportSelection<'a>) -> Node<'a> {
        Node::Import(self.arena.alloc(Import { module, selection }))
    }

    pub(super) fn build_function(&self, kind: FunctionKind, parameters: &[Node<'a>], body: Node<'a>) -> Node<'a> {
        Node::Function(self.arena.alloc(Function { parameters: self.copy_slice(parameters), body, kind }))
    }

    /// Returns the parameter that collects all arguments in `ARGUMENTS_VARIABLE`.
    pub(super) fn build_arguments_parameter(&self) -> Node<'a> {
        self.build_spread(Node::Name(ARGUMENTS_VARIABLE))
    }

    /// Returns a statement that defines `function` as the shell or PowerShell command `name`.
    pub(super) fn define_command(&self, name: &str, function: Node<'a>) -> Node<'a> {
        let variable = Node::Name(self.copy_text(&[name, COMMAND_SUFFIX].concat()));
        self.silence_node(self.build_assign(variable, function, Binding::Existing))
    }

    /// Returns a shell statement that evaluates `node` and has no output.
    pub(super) fn silence_node(&self, node: Node<'a>) -> Node<'a> {
        Node::Sequence(self.copy_slice(&[node, Node::EMPTY]))
    }
}

/// Counts the hexadecimal and octal escapes in `source` that stand for ASCII letters.
pub(crate) fn count_letter_escapes(source: &str) -> usize {
    let is_letter_escape = |escape: &&str| {
        let (digits, radix) = match escape.as_bytes().first() {
            Some(b'x') => (escape.get(1..3), 16),
            Some(b'u') => (escape.get(1..5), 16),
            _ => (escape.get(..3), 8),
        };
        digits.and_then(|digits| u8::from_str_radix(digits, radix).ok()).is_some_and(|byte| byte.is_ascii_alphabetic())
    };
    source.split('\\').skip(1).filter(is_letter_escape).count()
}
