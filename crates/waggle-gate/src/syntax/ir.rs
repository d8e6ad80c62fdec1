//! The intermediate representation (IR) that every language is lowered to. It keeps only what affects data flow.

use std::ops::Range;

/// A byte offset in a document. It is `None` in code that was built at run time or decoded from a string.
pub(crate) type Offset = Option<u32>;

/// The variable that holds the argument list of a script or a shell function.
pub(crate) const ARGUMENTS_VARIABLE: &str = "@";
/// The variable that holds the receiver of a method.
pub(crate) const RECEIVER_VARIABLE: &str = "this";
/// The variable that holds the base class inside a class body.
pub(crate) const BASE_CLASS_VARIABLE: &str = "super";
/// The variable that holds the current item in a PowerShell script block.
pub(crate) const ITEM_VARIABLE: &str = "$_";
/// The class member that initializes an instance.
pub(crate) const CONSTRUCTOR_MEMBER: &str = "constructor";
/// The suffix of the variable that holds a shell or PowerShell function. Those have their own namespace.
pub(crate) const COMMAND_SUFFIX: &str = "()";

/// An expression or a statement. The target of an assignment is also a node: a `Name`, a `Member`, a `List` or `Object`
/// of targets, a `Spread` of a target, or a `Choice` of a target and its default value.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Node<'a> {
    /// A value that is irrelevant to data flow, such as a number.
    Unknown,
    /// A string. `span` is its byte range in the document if it is quoted there, and is empty otherwise.
    Literal {
        text: &'a str,
        span: (u32, u32),
    },
    /// A variable, or else a global of the language.
    Name(&'a str),
    /// A shell variable, or else an environment variable.
    Variable(&'a str),
    Concat(&'a [Node<'a>]),
    /// A value that is computed from its operands in an unmodeled way, and so has their taint.
    Derived(&'a [Node<'a>]),
    List(&'a [Node<'a>]),
    Object(&'a [Field<'a>]),
    /// The items or fields of a collection, or the words of a string, inserted into the enclosing node.
    Spread(&'a Node<'a>),
    Member(&'a Member<'a>),
    Call(&'a Call<'a>),
    /// Nodes that are evaluated in order. The value is that of the last one.
    Sequence(&'a [Node<'a>]),
    /// A `Sequence` with its own variable scope.
    Scope(&'a [Node<'a>]),
    /// Alternatives of which exactly one is evaluated.
    Choice(&'a [Node<'a>]),
    Assign(&'a Assign<'a>),
    /// A loop over a collection. The value is the list of the values of its body.
    Loop(&'a Loop<'a>),
    Function(&'a Function<'a>),
    Class(&'a Class<'a>),
    Return(&'a Node<'a>),
    Import(&'a Import<'a>),
    /// Shell statements. The value is their combined output.
    Block(&'a [Node<'a>]),
    Command(&'a Command<'a>),
    /// Stages of which each receives the value of the previous one as its input.
    Pipeline(&'a [Node<'a>]),
    Redirected(&'a Redirected<'a>),
    /// A node whose changes to the working directory do not outlive it.
    Subshell(&'a Node<'a>),
    /// Code that exceeds a parser limit.
    Unparsed(Offset),
}

impl Node<'_> {
    pub(crate) const EMPTY: Self = Self::from_text("");
}

impl<'a> Node<'a> {
    /// Returns a literal that does not appear as a quoted string in the document.
    pub(crate) const fn from_text(text: &'a str) -> Self {
        Self::Literal { text, span: (0, 0) }
    }

    pub(crate) fn as_text(&self) -> Option<&'a str> {
        if let Self::Literal { text, .. } = self { Some(text) } else { None }
    }
}

/// A field of an object or a class. If `value` is a `Spread`, `key` is unused.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Field<'a> {
    pub key: Node<'a>,
    pub value: Node<'a>,
}

#[derive(Debug)]
pub(crate) struct Member<'a> {
    pub object: Node<'a>,
    pub key: Node<'a>,
    pub offset: Offset,
}

#[derive(Debug)]
pub(crate) struct Call<'a> {
    pub callee: Node<'a>,
    pub arguments: &'a [Argument<'a>],
    pub offset: Offset,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Argument<'a> {
    /// The keyword, or the empty string for a positional argument.
    pub keyword: &'a str,
    pub value: Node<'a>,
}

impl<'a> From<Node<'a>> for Argument<'a> {
    fn from(value: Node<'a>) -> Self {
        Self { keyword: "", value }
    }
}

#[derive(Debug)]
pub(crate) struct Assign<'a> {
    pub target: Node<'a>,
    pub value: Node<'a>,
    pub binding: Binding,
}

/// The scope in which an assignment binds a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binding {
    /// The innermost scope.
    Block,
    /// The scope of the enclosing function.
    Function,
    /// The scope that already has the name, or else the global scope.
    Existing,
}

#[derive(Debug)]
pub(crate) struct Loop<'a> {
    pub target: Node<'a>,
    pub collection: Node<'a>,
    pub body: Node<'a>,
}

#[derive(Debug)]
pub(crate) struct Function<'a> {
    /// The assignment targets of the arguments.
    pub parameters: &'a [Node<'a>],
    /// The value of `body` is part of the function's result.
    pub body: Node<'a>,
    pub kind: FunctionKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FunctionKind {
    /// A function that has no receiver of its own.
    Plain,
    Method,
    /// A method that is called by reading it as a field.
    Getter,
    /// A file or a code block.
    Program,
}

#[derive(Debug)]
pub(crate) struct Class<'a> {
    pub base: Node<'a>,
    pub members: &'a [Field<'a>],
}

#[derive(Debug)]
pub(crate) struct Import<'a> {
    /// A path relative to the importing file, or the name of a module with `/` as its separator.
    pub module: &'a str,
    pub selection: ImportSelection<'a>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum ImportSelection<'a> {
    Module,
    /// A member of the module, or a submodule.
    Member(&'a str),
    /// Every member, bound in the current scope.
    All,
}

#[derive(Debug)]
pub(crate) struct Command<'a> {
    pub words: &'a [Node<'a>],
    pub offset: Offset,
    /// Whether the command is in a part of a code block that probably is not code, such as a program's output.
    pub is_doubtful: bool,
}

#[derive(Debug)]
pub(crate) struct Redirected<'a> {
    pub body: Node<'a>,
    pub redirections: &'a [Redirection<'a>],
    pub offset: Offset,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Redirection<'a> {
    /// Standard input is read from a path.
    InputFile(Node<'a>),
    /// Standard input is a here-document or a here-string.
    InputText(Node<'a>),
    OutputFile(Node<'a>),
    /// The body runs in the background, or both of its output streams are discarded.
    Suppressed,
}

/// Returns the `span` of a literal from its byte `range` in the code that starts at `base_offset`.
pub(crate) fn to_span(base_offset: Offset, range: Range<usize>) -> (u32, u32) {
    base_offset.map_or((0, 0), |base_offset| (base_offset + range.start as u32, base_offset + range.end as u32))
}
