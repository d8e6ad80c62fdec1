//! Finds the indexed word that a misspelled word was meant to be.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::index::IndexedWord;

/// Returns the largest edit distance at which `word` is corrected. A short word is near too many others.
pub(super) fn get_max_distance(word: &str) -> usize {
    match word.chars().count() {
        ..4 => 0,
        4..8 => 1,
        8.. => 2,
    }
}

/// Returns the candidate with the smallest edit distance from `word`, if that is at most `max_distance`. The most
/// frequent candidate wins a tie.
pub(super) fn find_nearest_word(word: &str, candidates: &[IndexedWord], max_distance: usize) -> Option<IndexedWord> {
    let mut occurrence_counts = BTreeMap::<&str, u32>::new();
    for candidate in candidates {
        if candidate.text != word && candidate.text.chars().count().abs_diff(word.chars().count()) <= max_distance {
            *occurrence_counts.entry(&candidate.text).or_default() += candidate.occurrence_count;
        }
    }
    let ranked =
        occurrence_counts.into_iter().map(|(text, count)| (strsim::osa_distance(word, text), Reverse(count), text));
    let (_, Reverse(occurrence_count), text) = ranked.filter(|(distance, ..)| *distance <= max_distance).min()?;
    Some(IndexedWord { text: text.to_owned(), occurrence_count, is_in_name: false })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_word_wins_and_then_the_most_frequent() {
        let candidates = [("docket", 1), ("docker", 9), ("dockers", 50)].map(|(text, occurrence_count)| IndexedWord {
            text: text.to_owned(),
            occurrence_count,
            is_in_name: false,
        });
        let correct = |word| find_nearest_word(word, &candidates, get_max_distance(word)).map(|word| word.text);
        assert_eq!(correct("dockee").as_deref(), Some("docker"));
        assert_eq!(correct("dcokte"), None);
    }
}
