//! Splits text into words, and reduces each word to its term, which all its inflections share.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

const MAX_WORD_BYTES: usize = 64;
/// Names that tokenization would reduce to one letter or to another word.
const SYMBOLIC_NAMES: [(&str, &str); 4] = [("c++", "cpp "), ("c#", "csharp "), ("f#", "fsharp "), (".net", " dotnet")];

/// The stemmer would merge the words that start with one of these with an unrelated word: `customer` with `custom`.
const DISTINCT_STEMS: [&str; 17] = [
    "accessib",
    "accounting",
    "animat",
    "authoriz",
    "communit",
    "container",
    "customer",
    "engineer",
    "experiment",
    "integrity",
    "localiz",
    "marketing",
    "positioning",
    "presentation",
    "production",
    "productivity",
    "responsive",
];

/// Returns `true` for Chinese, Japanese and Korean characters, for which spaces do not delimit words.
pub(super) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{20000}'..='\u{3ffff}')
}

/// Converts `text` to lowercase, removes diacritics and spells out `SYMBOLIC_NAMES`.
pub(super) fn normalize_text(text: &str) -> String {
    let mut normalized = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
        text.nfkd().flat_map(char::to_lowercase).filter(|c| !is_accent(c)).nfc().collect()
    };
    for (name, spelling) in SYMBOLIC_NAMES {
        if normalized.contains(name) {
            normalized = normalized.replace(name, spelling);
        }
    }
    normalized
}

/// Splits `normalized` into words. CJK text yields bigrams, and also single characters if `include_unigrams` is set.
pub(super) fn tokenize(normalized: &str, include_unigrams: bool) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in normalized.split(|c: char| !c.is_alphanumeric()) {
        while !rest.is_empty() {
            let is_cjk_run = rest.starts_with(is_cjk);
            let (run, remainder) = rest.split_at(rest.find(|c| is_cjk(c) != is_cjk_run).unwrap_or(rest.len()));
            rest = remainder;
            if !is_cjk_run {
                words.push(&run[..run.floor_char_boundary(MAX_WORD_BYTES)]);
                continue;
            }
            let bounds: Vec<_> = run.char_indices().map(|(offset, _)| offset).chain([run.len()]).collect();
            words.extend(bounds.windows(3).map(|bigram| &run[bigram[0]..bigram[2]]));
            if include_unigrams || bounds.len() == 2 {
                words.extend(bounds.windows(2).map(|unigram| &run[unigram[0]..unigram[1]]));
            }
        }
    }
    words
}

/// Returns the term of the normalized `word`.
pub fn stem_word(word: &str) -> Cow<'_, str> {
    if let Some(stem) = DISTINCT_STEMS.iter().find(|stem| word.starts_with(*stem)) {
        (*stem).into()
    } else if word.len() > 3 && word.is_ascii() {
        Stemmer::create(Algorithm::English).stem(word)
    } else {
        word.into()
    }
}

/// Returns a prefix of every word whose term is `term`. A stem can differ from its word in the last letters.
pub(super) fn get_shared_prefix(term: &str) -> &str {
    &term[..term.floor_char_boundary(term.len().saturating_sub(1).max(3))]
}

pub fn list_words(text: &str) -> Vec<String> {
    tokenize(&normalize_text(text), false).into_iter().map(str::to_owned).collect()
}

pub fn list_terms(text: &str) -> Vec<String> {
    tokenize(&normalize_text(text), false).into_iter().map(|word| stem_word(word).into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbolic_language_names_are_distinct_words() {
        assert_eq!(list_words("C++, C# and ASP.NET"), ["cpp", "csharp", "and", "asp", "dotnet"]);
    }

    #[test]
    fn inflections_and_accents_share_a_term() {
        assert_eq!(list_terms("Converting RÉSUMÉS"), list_terms("converts resume"));
    }
}
