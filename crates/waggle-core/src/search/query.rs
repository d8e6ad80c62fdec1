//! Turns the text of a query into concepts, and reads their posting lists.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use waggle_sys::parallel;
use waggle_types::error::Result;

use super::index::{IndexedWord, TermIndex, WordPattern};
use super::postings::{Field, PostingList};
use super::tokenizer::{is_cjk, list_terms, list_words, stem_word};
use super::{spelling, vocabulary};

const MAX_WORDS: usize = 32;
const MAX_COMPLETIONS: usize = 12;
/// The importance of a filler word, relative to any other word.
const FILLER_IMPORTANCE: f32 = 0.35;
/// The weight of a longer word that starts with a word of the query, if that is a word itself, and if it is not.
const NAME_COMPLETION_WEIGHT: f32 = 0.45;
const COMPLETION_WEIGHT: f32 = 0.9;
/// The minimum length of a whole word that also matches the start of a word in a name.
const MIN_NAME_PREFIX_CHARS: usize = 4;
/// The number of documents in whose content a word must occur to count as correctly spelled.
const MIN_CONTENT_DOCUMENTS: usize = 3;
/// The weight of a word by itself, if the query has it in a phrase such as `on call`.
const IDIOM_WORD_WEIGHT: f32 = 0.5;
/// A word of at least `MIN_COMPOUND_BYTES` is also split in two, if it is in fewer summaries than this.
const MIN_COMMON_DOCUMENTS: usize = 5;
const MIN_COMPOUND_BYTES: usize = 7;

/// One word of the query, and the other ways in which a document can express it.
pub(super) struct Concept {
    pub importance: f32,
    /// The first is the word itself.
    pub alternatives: Vec<Alternative>,
}

pub(super) struct Alternative {
    /// A document must contain all of these.
    pub terms: Vec<String>,
    pub weight: f32,
    pub min_field: Field,
}

impl Alternative {
    fn new(phrase: &str, weight: f32) -> Self {
        let mut words: Vec<_> = phrase.split(' ').filter(|word| !vocabulary::is_stop_word(word)).collect();
        // `on call` does not mean `call`.
        if words.len() < 2 {
            words = phrase.split(' ').collect();
        }
        Self {
            terms: words.into_iter().map(|word| stem_word(word).into_owned()).collect(),
            weight,
            min_field: Field::Body,
        }
    }
}

#[derive(Default)]
pub struct Query {
    pub(super) concepts: Vec<Concept>,
    /// The posting lists of each term, with one for each index.
    pub(super) postings: BTreeMap<String, Vec<PostingList>>,
    /// The number of documents that have each term in their name, tags or description.
    summary_counts: BTreeMap<String, usize>,
    /// The text that was searched for, if it differs from the input by a spelling correction.
    pub correction: Option<String>,
}

fn list_query_words(text: &str) -> Vec<String> {
    let mut words = list_words(text);
    words.truncate(MAX_WORDS);
    words
}

/// Returns a concept for each significant word of `words`, with that word's index.
fn build_concepts(words: &[String]) -> Vec<(usize, Concept)> {
    let terms: Vec<_> = words.iter().map(|word| stem_word(word).into_owned()).collect();
    let create_concept = |word: &String| Concept {
        importance: if vocabulary::is_filler_word(word) { FILLER_IMPORTANCE } else { 1.0 },
        alternatives: vec![Alternative::new(word, 1.0)],
    };
    let mut concepts: Vec<_> = words.iter().map(create_concept).enumerate().collect();
    // A replacement of several words satisfies the concept of each of them.
    let mut add_replacement = |range: Range<usize>, phrase: &str, weight| {
        for (_, concept) in &mut concepts[range] {
            concept.alternatives.push(Alternative::new(phrase, weight));
        }
    };
    let mut idiom_indexes = Vec::new();
    let mut index = 0;
    while index < words.len() {
        let phrase_match = vocabulary::match_phrase(&terms[index..]);
        let range = index..index + phrase_match.as_ref().map_or(1, |phrase_match| phrase_match.word_count);
        let is_idiom = range.len() > 1 && words[range.clone()].iter().any(|word| vocabulary::is_stop_word(word));
        idiom_indexes.extend(range.clone().filter(|_| is_idiom));
        for (phrase, weight) in phrase_match.into_iter().flat_map(|phrase_match| phrase_match.replacements) {
            if list_terms(phrase) != terms[range.clone()] || is_idiom {
                add_replacement(range.clone(), phrase, weight);
            }
        }
        index = range.end;
    }
    for (index, [first, second]) in words.array_windows().enumerate() {
        if !vocabulary::is_stop_word(first) && first.is_ascii() && second.len() > 1 {
            add_replacement(index..index + 2, &format!("{first}{second}"), 1.0);
        }
    }
    for index in idiom_indexes {
        concepts[index].1.alternatives[0].weight = IDIOM_WORD_WEIGHT;
    }
    let mut seen_terms = BTreeSet::new();
    let has_topic = words.iter().any(|word| !vocabulary::is_stop_word(word));
    concepts.retain(|(index, _)| {
        !(has_topic && vocabulary::is_stop_word(&words[*index])) && seen_terms.insert(&terms[*index])
    });
    concepts
}

impl Query {
    /// Parses `text`. A word that no document has is completed, corrected or split into two words.
    pub fn parse(text: &str, indexes: &mut [&mut dyn TermIndex]) -> Result<Self> {
        let mut query = Self::default();
        let mut words = list_query_words(text);
        let unknown_indexes = query.expand_words(&words, indexes)?;

        let mut uncorrected_count = 0;
        for index in unknown_indexes {
            match query.correct_word(&words[index], indexes)? {
                Some(correction) => {
                    words[index] = correction;
                    query.correction = Some(words.join(" "));
                }
                None => uncorrected_count += 1,
            }
        }
        // In a query that is mostly nonsense, a word is near a known one only by chance.
        query.correction.take_if(|_| 2 * uncorrected_count >= query.concepts.len());
        if let Some(corrected_words) = query.correction.as_deref().map(list_query_words) {
            query.expand_words(&corrected_words, indexes)?;
        }
        Ok(query)
    }

    /// Sets the concepts from `words`, and returns the indexes of the words that match nothing.
    fn expand_words(&mut self, words: &[String], indexes: &mut [&mut dyn TermIndex]) -> Result<Vec<usize>> {
        let (word_indexes, mut concepts): (Vec<_>, Vec<_>) = build_concepts(words).into_iter().unzip();
        self.load_concept_postings(&concepts, indexes)?;
        let mut unknown_indexes = Vec::new();
        for (&word_index, concept) in word_indexes.iter().zip(&mut concepts) {
            let word = &words[word_index];
            let has_match = |alternative: &Alternative| alternative.terms.iter().all(|term| self.is_known_term(term));
            let is_whole_word = concept.alternatives.iter().any(has_match);
            let min_prefix_chars = if is_whole_word { MIN_NAME_PREFIX_CHARS } else { 2 };
            let mut completions = Vec::new();
            if word.chars().count() >= min_prefix_chars && !word.starts_with(is_cjk) && concept.importance == 1.0 {
                completions = find_words(indexes, WordPattern::Prefix(word))?;
            }
            completions.retain(|completion| completion.is_in_name || !is_whole_word);
            if !is_whole_word && completions.is_empty() {
                unknown_indexes.push(word_index);
            }
            concept.add_completions(completions, is_whole_word);
            // A compound that few documents have may be written as two words in others.
            let is_rare = self.count_summaries(&stem_word(word)) < MIN_COMMON_DOCUMENTS;
            if is_whole_word && is_rare && word.len() >= MIN_COMPOUND_BYTES && word.is_ascii() {
                let heads = find_words(indexes, WordPattern::Prefix(&word[..3]))?;
                concept.alternatives.extend(
                    self.split_compound(word, &heads, indexes)?.map(|it| Alternative::new(&it, COMPLETION_WEIGHT)),
                );
            }
        }
        self.load_concept_postings(&concepts, indexes)?;
        self.concepts = concepts;
        Ok(unknown_indexes)
    }

    /// Returns the word or the two words that the unknown `word` was probably meant to be.
    fn correct_word(&mut self, word: &str, indexes: &mut [&mut dyn TermIndex]) -> Result<Option<String>> {
        let max_distance = spelling::get_max_distance(word);
        if max_distance == 0 || word.contains(|c: char| is_cjk(c) || c.is_numeric()) {
            return Ok(None);
        }
        let get_offset = |char_count| word.char_indices().nth(char_count).map_or(word.len(), |(offset, _)| offset);
        let same_initial_words = find_words(indexes, WordPattern::Prefix(&word[..get_offset(1)]))?;
        let mut nearest = spelling::find_nearest_word(word, &same_initial_words, 1);
        if nearest.is_none() {
            if let Some(parts) = self.split_compound(word, &same_initial_words, indexes)? {
                return Ok(Some(parts));
            }
            nearest = spelling::find_nearest_word(word, &same_initial_words, max_distance);
        }
        // The first letter is rarely mistyped, and many short words differ only in it.
        if nearest.is_none() && word.chars().count() > 5 {
            let same_ending_words = find_words(indexes, WordPattern::Suffix(&word[get_offset(2)..]))?;
            nearest = spelling::find_nearest_word(word, &same_ending_words, 1);
        }
        let content_count = self.count_documents(&stem_word(word)) as u32;
        Ok(nearest.filter(|nearest| nearest.occurrence_count > 10 * content_count).map(|nearest| nearest.text))
    }

    /// Returns the two words that `word` consists of, separated by a space. The first is one of `candidates`.
    fn split_compound(
        &mut self,
        word: &str,
        candidates: &[IndexedWord],
        indexes: &mut [&mut dyn TermIndex],
    ) -> Result<Option<String>> {
        let heads = candidates.iter().map(|head| head.text.as_str()).filter(|head| head.len() > 2);
        let splits =
            heads.filter_map(|head| Some((head, word.strip_prefix(head).filter(|it| it.len() > 2 && *it != head)?)));
        for (head, tail) in splits.collect::<BTreeSet<_>>().into_iter().rev() {
            let tail_term = stem_word(tail).into_owned();
            self.load_postings([&tail_term], indexes)?;
            if self.count_summaries(&tail_term) > 0 {
                return Ok(Some(format!("{head} {tail}")));
            }
        }
        Ok(None)
    }

    /// Returns `true` if the query has a word, or a synonym, whose term is `term`.
    pub fn has_term(&self, term: &str) -> bool {
        let mut alternatives = self.concepts.iter().flat_map(|concept| &concept.alternatives);
        alternatives.any(|it| it.min_field == Field::Body && it.terms.iter().any(|other| other == term))
    }

    /// Returns `true` if the name of a document in the index at `index_position` has any term of the query.
    pub fn matches_any_name(&self, index_position: usize) -> bool {
        let mut lists = self.postings.values().filter_map(|lists| lists.get(index_position));
        lists.any(|list| list.iter().any(|posting| posting.field == Field::Name))
    }

    fn is_known_term(&self, term: &str) -> bool {
        let list_postings = || self.postings.get(term).into_iter().flatten().flat_map(PostingList::iter);
        list_postings().nth(MIN_CONTENT_DOCUMENTS - 1).is_some() || list_postings().any(|it| it.field > Field::Body)
    }

    pub(super) fn count_documents(&self, term: &str) -> usize {
        self.postings.get(term).into_iter().flatten().map(|list| list.iter().len()).sum()
    }

    pub(super) fn count_summaries(&self, term: &str) -> usize {
        self.summary_counts.get(term).copied().unwrap_or_default()
    }

    fn load_concept_postings(&mut self, concepts: &[Concept], indexes: &mut [&mut dyn TermIndex]) -> Result<()> {
        let alternatives = concepts.iter().flat_map(|concept| &concept.alternatives);
        self.load_postings(alternatives.flat_map(|alternative| &alternative.terms), indexes)
    }

    fn load_postings<'t>(
        &mut self,
        terms: impl IntoIterator<Item = &'t String>,
        indexes: &mut [&mut dyn TermIndex],
    ) -> Result<()> {
        let terms: BTreeSet<_> = terms.into_iter().filter(|term| !self.postings.contains_key(*term)).collect();
        let read_lists = |index: &mut &mut dyn TermIndex| terms.iter().map(|term| index.read_postings(term)).collect();
        for lists in parallel::try_map::<_, Vec<_>>(indexes, read_lists)? {
            for (term, list) in terms.iter().zip(lists) {
                *self.summary_counts.entry((*term).clone()).or_default() +=
                    list.iter().filter(|it| it.field >= Field::Summary).count();
                self.postings.entry((*term).clone()).or_default().push(list);
            }
        }
        Ok(())
    }
}

impl Concept {
    /// Adds the most frequent of `completions`, which start with the concept's word. If that `is_whole_word`, they
    /// match only in names.
    fn add_completions(&mut self, mut completions: Vec<IndexedWord>, is_whole_word: bool) {
        let (weight, min_field) =
            if is_whole_word { (NAME_COMPLETION_WEIGHT, Field::Name) } else { (COMPLETION_WEIGHT, Field::Body) };
        completions.sort_by_key(|completion| std::cmp::Reverse(completion.occurrence_count));
        let max_length = self.alternatives.len() + MAX_COMPLETIONS;
        for completion in completions {
            if self.alternatives.len() == max_length {
                break;
            }
            let alternative = Alternative { min_field, ..Alternative::new(&completion.text, weight) };
            if !self.alternatives.iter().any(|other| other.terms == alternative.terms) {
                self.alternatives.push(alternative);
            }
        }
    }
}

fn find_words(indexes: &mut [&mut dyn TermIndex], pattern: WordPattern<'_>) -> Result<Vec<IndexedWord>> {
    Ok(parallel::try_map(indexes, |index| index.find_words(pattern))?.into_iter().flatten().collect())
}
