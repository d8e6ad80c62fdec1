//! Abstract values: a value's taint, the statically known parts of its text, and its run-time type.

use super::models::{CallModel, Library};
use super::taint::Taint;
use super::text::BoundedText;
use crate::indicators::has_command_indicator;

/// The placeholder for the tainted part of a value's text.
pub(super) const TAINTED_PLACEHOLDER: char = '\u{e000}';
/// The placeholder for any other part that is not statically known. An identity may follow it.
pub(super) const UNKNOWN_PLACEHOLDER: char = '\u{e001}';
/// The separator between the items of a list, or between the paths that a command lists.
pub(super) const ITEM_SEPARATOR: char = '\u{e002}';
/// The name that stands for every entry of a directory that a program enumerates.
pub(super) const ANY_ENTRY: &str = "**";
/// The first of the private-use characters that tell one unknown text from another.
const FIRST_IDENTITY: u32 = 0xf_0000;

pub(super) fn is_identity(c: char) -> bool {
    u32::from(c) >= FIRST_IDENTITY
}

pub(super) fn is_placeholder(c: char) -> bool {
    matches!(c, TAINTED_PLACEHOLDER | UNKNOWN_PLACEHOLDER) || is_identity(c)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ObjectId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ClosureId(pub u32);

#[derive(Debug, Clone, Default)]
pub(super) struct Value {
    pub taint: Taint,
    pub text: BoundedText,
    pub shape: Shape,
}

/// The run-time type of a value, for the types that determine what its members do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// A string, or a value of an unknown type.
    #[default]
    Data,
    /// A list, a map, an instance or a module of the package.
    Object(ObjectId),
    Class(ObjectId),
    Function {
        closure: ClosureId,
        receiver: Option<ObjectId>,
    },
    /// The function that settles a promise by adding to this list.
    Resolver(ObjectId),
    Library(Library),
    Builtin(CallModel),
    Environment,
    /// A client, a socket or a response. The text is its address.
    Connection,
    /// An open file or a buffer. The text is its path.
    File,
    /// A child process or its result. The text is its program.
    Process,
    /// A reversed list, which counts as obfuscation only once it is joined into a string.
    Reversed,
}

#[derive(Debug, Clone)]
pub(super) struct Argument<'a> {
    /// The keyword, or the empty string for a positional argument.
    pub keyword: &'a str,
    pub value: Value,
}

impl From<Value> for Argument<'_> {
    fn from(value: Value) -> Self {
        Self { keyword: "", value }
    }
}

/// How much a value can matter to a finding. Where values merge, the text of the highest rank is kept, and a function is
/// analyzed again only for arguments that rank high enough.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Rank {
    #[default]
    Empty,
    Unknown,
    /// Any other known text or object.
    Known,
    /// A URL, a hidden file, or a handle to a resource.
    Relevant,
    Tainted,
    /// A path in the home directory, an unencrypted URL or a suspicious command.
    Sensitive,
}

impl Value {
    pub(super) fn literal(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Creates a value that has `taint` and whose text is not statically known.
    pub(super) fn opaque(taint: Taint) -> Self {
        let text = if taint.is_empty() {
            const { BoundedText::inline("\u{e001}") }
        } else {
            const { BoundedText::inline("\u{e000}") }
        };
        Self { taint, text, shape: Shape::Data }
    }

    pub(super) fn unknown() -> Self {
        Self::opaque(Taint::NONE)
    }

    pub(super) fn from_shape(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }

    #[must_use]
    pub(super) fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    #[must_use]
    pub(super) fn add_taint(self, taint: Taint) -> Self {
        let taint = self.taint | taint;
        if self.is_unknown() && !taint.is_empty() { Self::opaque(taint) } else { Self { taint, ..self } }
    }

    /// Returns the value of `substring`, a part of this value's text. It is tainted unless the tainted part is known to
    /// be elsewhere.
    pub(super) fn with_substring(&self, substring: &str) -> Self {
        let is_tainted = substring.contains(TAINTED_PLACEHOLDER) || !self.text.contains(TAINTED_PLACEHOLDER);
        Self { taint: if is_tainted { self.taint } else { self.taint & Taint::PARAMETER }, ..Self::literal(substring) }
    }

    /// Returns `true` if nothing is known about the value's type or text.
    pub(super) fn is_unknown(&self) -> bool {
        self.shape == Shape::Data
            && self.text.starts_with(UNKNOWN_PLACEHOLDER)
            && self.text.chars().skip(1).all(is_identity)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shape == Shape::Data && self.text.is_empty() && self.taint.is_empty()
    }

    /// Returns the text if the value is a string without unknown parts.
    pub(super) fn as_literal(&self) -> Option<&str> {
        (self.shape == Shape::Data && !self.text.has_tail() && !self.text.contains(is_placeholder))
            .then_some(&*self.text)
    }

    /// Returns `true` if the value is a string whose start is known.
    pub(super) fn starts_with_literal(&self) -> bool {
        self.shape == Shape::Data && self.text.starts_with(|c| !is_placeholder(c))
    }

    pub(super) fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(super) fn push_char(&mut self, c: char) {
        self.push_str(c.encode_utf8(&mut [0; 4]));
    }

    pub(super) fn push(&mut self, other: &Self) {
        self.taint |= other.taint;
        self.text.push(&other.text);
    }

    pub(super) fn join_all<'a>(values: impl IntoIterator<Item = &'a Self>, separator: char) -> Self {
        let mut joined = Self::default();
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                joined.push_char(separator);
            }
            joined.push(value);
        }
        joined
    }

    /// Appends an identity that is derived from `seed` to a text whose end is unknown, so that later uses of the same
    /// temporary file match.
    pub(super) fn add_identity(&mut self, seed: u32) {
        if self.text.ends_with(UNKNOWN_PLACEHOLDER) {
            self.push_char(char::from_u32(FIRST_IDENTITY + seed % 0x2_0000).unwrap_or(UNKNOWN_PLACEHOLDER));
        }
    }

    /// Returns an opaque value for one item of this value.
    #[must_use]
    pub(super) fn extract_item(&self) -> Self {
        Self::opaque(self.taint.narrow_to_item())
    }

    pub(super) fn file_name(&self) -> &str {
        self.text.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// Returns the rank of the value's own text and taint. That of an object's contents is in the heap.
    pub(super) fn get_own_rank(&self) -> Rank {
        let text_rank = match self.shape {
            Shape::Data => rank_text(&self.text),
            Shape::Object(_) | Shape::Class(_) | Shape::Function { .. } | Shape::Resolver(_) | Shape::Reversed => {
                Rank::Known
            }
            Shape::Library(library) if !library.is_modeled() => Rank::Known,
            _ => rank_text(&self.text).max(Rank::Relevant),
        };
        if self.taint.is_empty() && self.taint.passage.is_none() { text_rank } else { text_rank.max(Rank::Tainted) }
    }
}

fn rank_text(text: &BoundedText) -> Rank {
    /// The length of the shortest command that has a command indicator and an operand.
    const MIN_COMMAND_LENGTH: usize = 8;
    match text.as_bytes() {
        [] => Rank::Empty,
        [0xee, _, _] | [0xee, _, _, 0xf3 | 0xf4, _, _, _] => Rank::Unknown,
        [b'~'] | [b'~', b'/' | b'\\', ..] | [b'h', b't', b't', b'p', b':', ..] => Rank::Sensitive,
        bytes
            if bytes.len() >= MIN_COMMAND_LENGTH
                && bytes.contains(&b' ')
                && (text.has_tail() || has_command_indicator(text)) =>
        {
            Rank::Sensitive
        }
        [b'.', b'a'..=b'z', ..] | [b'/', b'e', b't', b'c', ..] => Rank::Relevant,
        bytes if bytes.contains(&b'/') && (text.contains("://") || text.contains("/.")) => Rank::Relevant,
        _ => Rank::Known,
    }
}

pub(super) fn combine_taints<'a>(values: impl IntoIterator<Item = &'a Value>) -> Taint {
    values.into_iter().map(|value| value.taint).collect()
}
