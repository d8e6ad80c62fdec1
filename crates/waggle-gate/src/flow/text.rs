//! The text of an abstract value. The cost of cloning and inspecting it is bounded, whatever its length.

use std::borrow::Cow;
use std::ops::Deref;
use std::rc::Rc;

use ecow::EcoString;

/// The maximum length of the prefix, which is stored contiguously.
pub(super) const MAX_PREFIX_BYTES: usize = 2048;
/// The maximum number of chunks in the tail. Concatenating a text with itself doubles the chunk count.
const MAX_TAIL_CHUNKS: usize = 256;

/// A string that dereferences to its prefix. The tail is retained in case the string is executed as code.
#[derive(Debug, Clone, Default)]
pub(super) struct BoundedText {
    prefix: EcoString,
    tail: Option<Rc<Tail>>,
}

#[derive(Debug, Clone, Default)]
struct Tail {
    chunks: Vec<Rc<String>>,
    /// Whether text after the last chunk was discarded.
    is_truncated: bool,
}

impl BoundedText {
    /// Creates a text of at most 15 bytes, without allocating.
    pub(super) const fn inline(text: &str) -> Self {
        Self { prefix: EcoString::inline(text), tail: None }
    }

    pub(super) fn push_str(&mut self, text: &str) {
        if self.tail.as_ref().is_some_and(|tail| tail.is_truncated) {
            return;
        }
        let remaining_capacity = if self.has_tail() { 0 } else { MAX_PREFIX_BYTES - self.prefix.len() };
        let (prefix, overflow) = text.split_at(text.floor_char_boundary(remaining_capacity));
        self.prefix.push_str(prefix);
        if overflow.is_empty() {
            return;
        }
        let tail = self.tail_mut();
        match tail.chunks.last_mut().filter(|last_chunk| last_chunk.len() < MAX_PREFIX_BYTES && !tail.is_truncated) {
            Some(last_chunk) => Rc::make_mut(last_chunk).push_str(overflow),
            None => tail.push(Rc::new(overflow.to_owned())),
        }
    }

    pub(super) fn push(&mut self, other: &Self) {
        if self.prefix.is_empty() && !self.has_tail() {
            return self.clone_from(other);
        }
        if self.tail.as_ref().is_some_and(|tail| tail.is_truncated) {
            return;
        }
        self.push_str(&other.prefix);
        if let Some(overflow) = &other.tail {
            let tail = self.tail_mut();
            for chunk in &overflow.chunks {
                tail.push(chunk.clone());
            }
            tail.is_truncated |= overflow.is_truncated;
        }
    }

    /// Marks the text as truncated.
    #[must_use]
    pub(super) fn into_truncated(mut self) -> Self {
        self.tail_mut().is_truncated = true;
        self
    }

    /// Returns the end of the tail, if there is one.
    pub(super) fn get_last_chunk(&self) -> Option<&str> {
        let chunk = self.tail.as_ref()?.chunks.last()?;
        Some(&chunk[chunk.ceil_char_boundary(chunk.len().saturating_sub(MAX_PREFIX_BYTES))..])
    }

    pub(super) fn has_tail(&self) -> bool {
        self.tail.is_some()
    }

    /// Returns the full text, or `None` if it is truncated or `consume_fuel` returns `false`. `consume_fuel` receives
    /// the length in bytes, and is called only if the text has a tail.
    pub(super) fn to_full_text(&self, consume_fuel: impl FnOnce(usize) -> bool) -> Option<Cow<'_, str>> {
        let Some(tail) = &self.tail else { return Some(Cow::Borrowed(&self.prefix)) };
        let iter_chunks = || [self.prefix.as_str()].into_iter().chain(tail.chunks.iter().map(|chunk| chunk.as_str()));
        (!tail.is_truncated && consume_fuel(iter_chunks().map(str::len).sum()))
            .then(|| Cow::Owned(iter_chunks().collect()))
    }

    fn tail_mut(&mut self) -> &mut Tail {
        Rc::make_mut(self.tail.get_or_insert_default())
    }
}

impl Tail {
    fn push(&mut self, chunk: Rc<String>) {
        self.is_truncated |= self.chunks.len() == MAX_TAIL_CHUNKS;
        if !self.is_truncated {
            self.chunks.push(chunk);
        }
    }
}

impl From<&str> for BoundedText {
    fn from(full_text: &str) -> Self {
        if full_text.len() <= MAX_PREFIX_BYTES {
            return Self { prefix: full_text.into(), tail: None };
        }
        let mut text = Self::default();
        text.push_str(full_text);
        text
    }
}

impl Deref for BoundedText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.prefix
    }
}

impl PartialEq<&str> for BoundedText {
    fn eq(&self, other: &&str) -> bool {
        self.prefix == *other
    }
}
