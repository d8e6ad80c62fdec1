//! What the search knows about English and about the names that programmers use.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::tokenizer::{get_shared_prefix, stem_word};

/// The weight of a word that means something similar, relative to the word that the user typed.
const RELATED_WEIGHT: f32 = 0.65;
const SYNONYM_WEIGHT: f32 = 0.95;

/// Words that carry no topic. A query ignores them unless it has no other words.
const STOP_WORDS: &str = "a about after again all also always am an and any anyone anything are as at be because been before being but by \
    can cannot could did do does doesn doing don each even ever every everything for from going got had has have having he her here him his how i if in into is isn \
    it its just let lets like ll m me much my need needs no not of on onto or our own please re really s she should so some \
    someone something still t than that the their them then there these they thing things this those to too us ve very via want wants \
    was way we were what when where whether which while who why will with without won would you your";

/// Words with which people phrase a request, and which say little about what it is for.
const FILLER_WORDS: &str = "add again agent another app application apps automatically best better between big bigger bit build \
    check claude come create different easily easy else entire few find fix generate get give good got \
    handle help huge improve keep keeps kind know large latest less look looking lot make making manage \
    many more never new nice now one other out package plugin project proper put quick quickly run same \
    say says see set show simple skill skills small smaller somewhere start stuff take tell think three \
    today tonight tool tools try trying turn two until up use using whole work working write";

type WordSet = LazyLock<HashSet<&'static str>>;

pub(super) fn is_stop_word(word: &str) -> bool {
    static WORDS: WordSet = LazyLock::new(|| STOP_WORDS.split_ascii_whitespace().collect());
    WORDS.contains(word)
}

pub(super) fn is_filler_word(word: &str) -> bool {
    static WORDS: WordSet = LazyLock::new(|| FILLER_WORDS.split_ascii_whitespace().collect());
    WORDS.contains(word)
}

/// A phrase of `synonyms.txt` that occurs in a query.
pub(super) struct PhraseMatch {
    /// The number of words of the query that the phrase covers.
    pub word_count: usize,
    /// The phrases that may replace it, and their weights.
    pub replacements: Vec<(&'static str, f32)>,
}

/// Returns the longest phrase of `synonyms.txt` with which `terms` starts.
pub(super) fn match_phrase(terms: &[String]) -> Option<PhraseMatch> {
    let table = include_str!("synonyms.txt");
    let prefix = get_shared_prefix(terms.first()?);
    let count_matching_words = |phrase: &str| {
        let mut query_terms = terms.iter();
        let is_match = phrase.starts_with(prefix)
            && phrase.split(' ').all(|word| query_terms.next().is_some_and(|term| *term == stem_word(word)));
        is_match.then(|| phrase.split(' ').count())
    };
    let mut longest: Option<PhraseMatch> = None;
    for row in table.lines().filter(|row| !row.starts_with('#') && row.contains(prefix)) {
        let (synonyms, related) = row.split_once(" > ").unwrap_or((row, ""));
        let Some(word_count) = synonyms.split(", ").filter_map(count_matching_words).max() else { continue };
        let synonyms = synonyms.split(", ").map(|phrase| (phrase, SYNONYM_WEIGHT));
        let related = related.split_terminator(", ").map(|phrase| (phrase, RELATED_WEIGHT));
        match &mut longest {
            Some(longest) if longest.word_count > word_count => {}
            Some(longest) if longest.word_count == word_count => longest.replacements.extend(synonyms.chain(related)),
            _ => longest = Some(PhraseMatch { word_count, replacements: synonyms.chain(related).collect() }),
        }
    }
    longest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::tokenizer::{list_terms, list_words};

    #[test]
    fn every_phrase_is_normalized_and_matches_its_own_row() {
        for row in include_str!("synonyms.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
            let (synonyms, related) = row.split_once(" > ").unwrap_or((row, ""));
            for phrase in synonyms.split(", ").chain(related.split_terminator(", ")) {
                assert_eq!(list_words(phrase).join(" "), phrase, "{row}");
            }
            for phrase in synonyms.split(", ") {
                let word_count = match_phrase(&list_terms(phrase)).map(|phrase_match| phrase_match.word_count);
                assert_eq!(word_count, Some(phrase.split(' ').count()), "{phrase}");
            }
        }
    }

    #[test]
    fn a_word_list_matches_only_whole_words() {
        assert!(is_stop_word("the") && is_stop_word("a") && is_stop_word("your"));
        assert!(!is_stop_word("th") && !is_stop_word("ours"));
    }
}
