//! Parses code and lowers it to the IR that the taint analysis reads.
//!
//! Python is parsed by Ruff's parser, and JavaScript and TypeScript by Oxc. Shell and PowerShell have error-tolerant
//! parsers here, because documentation is full of commands that are not valid scripts. Other languages share one
//! approximate parser.

mod approximate;
mod builder;
mod cursor;
pub(crate) mod ir;
mod javascript;
mod powershell;
mod python;
mod shell;

use bumpalo::Bump;

use self::builder::Builder;
pub(crate) use self::builder::{count_letter_escapes, ensure_stack};
pub(crate) use self::cursor::unescape_text;
use self::ir::{Function, FunctionKind, Node, Offset};
use crate::code::{Dialect, JavaScriptSyntax, Language};
use crate::indicators::has_command_indicator;

/// An upper bound on the stack that Ruff's or Oxc's parser uses for one nesting level, in an optimized build.
const STACK_BYTES_PER_LEVEL: usize = 2048;
/// The maximum address space that is reserved for the stack of one parse.
const MAX_STACK_BYTES: usize = 2 << 30;
/// The bracket depth above which code is rejected without parsing it. Brackets in strings are counted too, so the limit
/// is far above the builder's.
const MAX_UNBALANCED_BRACKETS: usize = 10_000;

/// The way in which invalid code is handled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// The code is run as it is written.
    Script,
    /// The code is an example, which may have prompts, placeholders and output.
    Example,
}

/// Parses `code`, which starts at `base_offset` in its document, as a function of the program's arguments.
pub(crate) fn parse_program<'a>(
    arena: &'a Bump,
    code: &'a str,
    language: Language,
    base_offset: Offset,
    strictness: Strictness,
) -> &'a Function<'a> {
    let builder = Builder::new(arena, code, base_offset);
    let mut parameters = Vec::new();
    let body = match language {
        Language::Shell => shell::parse_script(&builder, strictness),
        Language::PowerShell => powershell::parse_script(&builder, &mut parameters),
        Language::Python => parse_with_library(&builder, Dialect::Ruby, || Some(python::lower_module(&builder))),
        Language::JavaScript(syntax) => {
            let parse_invalid =
                || (strictness == Strictness::Script).then(|| parse_mislabeled_script(&builder)).flatten();
            parse_with_library(&builder, Dialect::C, || {
                // A script without an extension, or a code block, may have types whatever its label says.
                let parse_typed = || {
                    (syntax == JavaScriptSyntax::Standard)
                        .then(|| javascript::lower_program(&builder, JavaScriptSyntax::TypeScript))
                        .flatten()
                };
                javascript::lower_program(&builder, syntax).or_else(parse_typed).or_else(parse_invalid)
            })
        }
        Language::Other(dialect) => approximate::parse_script(&builder, dialect),
    };
    parameters.push(builder.build_arguments_parameter());
    arena.alloc(Function { parameters: builder.copy_slice(&parameters), body, kind: FunctionKind::Program })
}

/// Parses a file that is not valid JavaScript as shell too, if a line starts with a command. A shell runs a file whatever
/// its extension.
fn parse_mislabeled_script<'a>(builder: &Builder<'a>) -> Option<Node<'a>> {
    let is_command = |line: &str| line.split_inclusive(' ').next().is_some_and(has_command_indicator);
    builder.code.lines().any(is_command).then(|| {
        builder.discard_values([
            approximate::parse_script(builder, Dialect::C),
            shell::parse_script(builder, Strictness::Script),
        ])
    })
}

/// Runs `parse` on a stack that is large enough for any nesting of the code, because the libraries' parsers recurse
/// without a limit. Only the part of the stack that is used takes memory. Code that is too large for that, or that
/// `parse` rejects, is parsed approximately as `fallback_dialect`.
fn parse_with_library<'a>(
    builder: &Builder<'a>,
    fallback_dialect: Dialect,
    parse: impl FnOnce() -> Option<Node<'a>>,
) -> Node<'a> {
    let Some(level_count) = estimate_max_depth(builder.code) else { return Node::Unparsed(builder.to_offset(0)) };
    let stack_bytes = (level_count + 256).saturating_mul(STACK_BYTES_PER_LEVEL);
    let body = if stack_bytes <= MAX_STACK_BYTES { stacker::maybe_grow(stack_bytes, stack_bytes, parse) } else { None };
    body.unwrap_or_else(|| approximate::parse_script(builder, fallback_dialect))
}

/// Returns an upper bound on the nesting depth of `code`: the number of operators, opening brackets and words that may
/// be keywords. Returns `None` if more than `MAX_UNBALANCED_BRACKETS` brackets are open at once.
fn estimate_max_depth(code: &str) -> Option<usize> {
    let mut level_count = 0;
    let mut open_count = 0_usize;
    for block in code.as_bytes().chunks(usize::from(u8::MAX)) {
        // Counting in `u8` without branches lets the compiler vectorize each pass.
        let count_bytes = |predicate: fn(u8) -> bool| {
            usize::from(block.iter().fold(0_u8, |count, byte| count + u8::from(predicate(*byte))))
        };
        let word_ends = block.iter().zip(&block[1..]).map(|(a, b)| u8::from((*a > b'/') & ((*b as i8) <= 32)));
        let opening_count = count_bytes(|byte| (byte == b'(') | (byte | 0x20 == b'{'));
        let operator_count = count_bytes(|byte| {
            matches!(
                byte,
                b'!' | b'%' | b'&' | b'*' | b'+' | b'-' | b'.' | b'/' | b':' | b'<'..=b'@' | b'^' | b'`' | b'|' | b'~'
            )
        });
        level_count += 1 + opening_count + operator_count + usize::from(word_ends.sum::<u8>());
        open_count =
            (open_count + opening_count).saturating_sub(count_bytes(|byte| (byte == b')') | (byte | 0x20 == b'}')));
        if open_count > MAX_UNBALANCED_BRACKETS {
            return None;
        }
    }
    Some(level_count)
}
