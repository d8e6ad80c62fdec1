use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::GeneralSecurityProfile;

use super::path::is_windows_device;
use crate::error::{Code, Diagnostic, Result};
use crate::text::{serde_as_string, summarize};

/// The maximum length of a name. It leaves room for a suffix within the 255-byte limit on file names.
const MAX_NAME_BYTES: usize = 200;

/// A package name that is safe as a single path component. It is normalized, so strings that a file system could treat
/// as equal (differing only in case or Unicode form) parse to the same name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(String);

impl Name {
    /// Converts the name that a package declares to a valid name: "PDF Tools" becomes `pdf-tools`.
    pub fn slugify(declared_name: &str) -> Option<Self> {
        let folded = fold_case(declared_name);
        let words: Vec<_> = folded.split(|c| !is_allowed_character(c)).filter(|word| !word.is_empty()).collect();
        words.join("-").trim_matches(['-', '_', '.']).parse().ok()
    }

    /// Wraps a string literal from waggle's source code without validating it.
    pub(crate) fn from_static(name: &'static str) -> Self {
        Self(name.to_owned())
    }

    /// Returns whether this name differs from `other` but is visually confusable with it, or is one edit away from an
    /// `other` of at least 8 bytes. An edit that changes only digits does not count.
    pub fn is_confusable_with(&self, other: &str) -> bool {
        let get_skeleton = |name: &str| {
            unicode_security::skeleton(name)
                .filter(|c| c.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect::<String>()
        };
        let strip_digits = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
        let is_typo = || {
            other.len() >= 8
                && strsim::osa_distance(&self.0, other) == 1
                && strip_digits(&self.0) != strip_digits(other)
        };
        // This fast path rejects most pairs, because one edit changes the character set by at most two characters.
        let has_dissimilar_characters =
            || self.0.is_ascii() && other.is_ascii() && count_unshared_characters(&self.0, other) > 2;
        let is_similar = self.0.chars().count().abs_diff(other.chars().count()) <= 2 && !has_dissimilar_characters();
        is_similar && self.0 != other && (is_typo() || get_skeleton(&self.0) == get_skeleton(other))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Counts the letters and digits that occur in only one of the ASCII names `left` and `right`. Characters that have
/// homoglyphs are ignored.
fn count_unshared_characters(left: &str, right: &str) -> u32 {
    let to_character_set = |name: &str| {
        name.bytes()
            .filter(|byte| byte.is_ascii_alphanumeric() && !b"01lomnr".contains(byte))
            .fold(0u128, |character_set, byte| character_set | 1 << byte)
    };
    (to_character_set(left) ^ to_character_set(right)).count_ones()
}

pub(super) fn fold_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkc().flat_map(char::to_lowercase).nfkc().collect()
}

fn is_allowed_character(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '-' | '_' | '.')
        || ((c.is_alphanumeric() || is_combining_mark(c)) && c.identifier_allowed())
}

impl FromStr for Name {
    type Err = InvalidName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = fold_case(text);
        let reason = if name.len() > MAX_NAME_BYTES {
            "it is longer than 200 bytes"
        } else if !name.starts_with(char::is_alphanumeric) || name.ends_with('.') {
            "it must start with a letter or digit and not end with a dot"
        } else if !name.chars().all(is_allowed_character) {
            "it may contain only letters, digits, `-`, `_` and `.`"
        } else if is_windows_device(&name) {
            "it is a reserved device name on Windows"
        } else {
            return Ok(Self(name));
        };
        Err(InvalidName { text: summarize(text, 80), reason })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

serde_as_string!(Name);

/// Text that is not a package name.
#[derive(Debug, thiserror::Error)]
#[error("`{text}` is not a valid package name: {reason}")]
pub struct InvalidName {
    pub text: String,
    pub reason: &'static str,
}

impl Diagnostic for InvalidName {
    fn code(&self) -> Code {
        Code::Usage
    }
}
