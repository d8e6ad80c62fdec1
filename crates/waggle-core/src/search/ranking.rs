//! Scores documents with BM25 over weighted fields, scaled by how much of the query each document matches.

use super::index::TermIndex;
use super::postings::{DocumentId, Field, MAX_DOCUMENTS, PostingList};
use super::query::{Alternative, Concept, Query};
use super::tokenizer::{list_words, stem_word};
use super::vocabulary;

use std::ops::Range;
use waggle_types::error::Result;

/// The share of the query that a document must match if it matches only outside its name, tags and description.
const MIN_CONTENT_COVERAGE: f32 = 0.34;
/// The share of a weaker alternative's score that is added to the best alternative's.
const SECOND_MATCH_WEIGHT: f32 = 0.2;
/// The largest factors by which adjacent words, and a name that consists of the query's words, raise a score.
const PHRASE_BOOST: f32 = 0.3;
const NAME_BOOST: f32 = 0.3;
/// The share of the documents with a term that must have it in their summary for it to count fully.
const TOPICAL_SUMMARY_SHARE: f32 = 0.15;
const MIN_TOPICALITY: f32 = 0.4;
/// Added to the number of summaries, because a term in very few documents is usually a name, such as `clippy`.
const RARE_TERM_PRIOR: f32 = 2.0;
/// The number of documents that are scored at a time, so that their scores stay in the CPU's cache.
const BLOCK_SIZE: DocumentId = 2048;

#[derive(Debug, Clone, Copy)]
pub struct RankedDocument {
    /// The position of the document's index in the list that the query was parsed with.
    pub index_position: usize,
    pub document_id: DocumentId,
    pub score: f32,
}

/// Keeps the best of the inserted documents. Of two with equal scores, the earlier is better.
pub struct TopDocuments {
    pub inserted_count: usize,
    capacity: usize,
    documents: Vec<RankedDocument>,
    /// The score that a document must exceed to be among the best.
    min_score: f32,
}

impl TopDocuments {
    pub fn new(capacity: usize) -> Self {
        Self { inserted_count: 0, capacity, documents: Vec::new(), min_score: 0.0 }
    }

    #[inline]
    pub fn insert(&mut self, document: RankedDocument) {
        self.inserted_count += 1;
        if document.score > self.min_score {
            self.documents.push(document);
            if self.documents.len() / 2 > self.capacity {
                self.discard_worst();
            }
        }
    }

    fn discard_worst(&mut self) {
        self.documents.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.documents.truncate(self.capacity);
        self.min_score = self.documents.last().map_or(0.0, |document| document.score);
    }

    pub fn into_sorted(mut self) -> Vec<RankedDocument> {
        self.discard_worst();
        self.documents
    }
}

/// How well one document matches a term, a concept or a whole query.
#[derive(Clone, Copy, Default)]
struct Match {
    score: f32,
    /// The part of the query that is matched.
    coverage: f32,
    is_in_summary: bool,
}

/// Calls `visit` with the documents of one index that match `query`. `document_counts` has the size of each index.
pub fn rank_documents(query: &Query, document_counts: &[DocumentId], mut visit: impl FnMut(RankedDocument)) {
    let total_count = document_counts.iter().map(|count| *count as f32).sum();
    let weighted_concepts: Vec<_> =
        query.concepts.iter().map(|concept| WeightedConcept::new(query, concept, total_count)).collect();
    let max_coverage: f32 = weighted_concepts.iter().map(|concept| concept.coverage).sum();
    let (mut totals, mut concept_matches) = (Vec::new(), ConceptMatches::default());
    for (index_position, document_count) in document_counts.iter().map(|count| MAX_DOCUMENTS.min(*count)).enumerate() {
        let concept_lists: Vec<_> =
            weighted_concepts.iter().map(|concept| concept.list_postings(index_position)).collect();
        for start in (0..document_count).step_by(BLOCK_SIZE as usize) {
            let block = start..document_count.min(start + BLOCK_SIZE);
            totals.resize(block.len(), Match::default());
            for (concept, alternatives) in weighted_concepts.iter().zip(&concept_lists) {
                for (alternative, factor, lists) in alternatives {
                    concept.visit_alternative_matches(alternative, *factor, lists, &block, |document_id, it| {
                        concept_matches.insert(document_id.wrapping_sub(start) as usize, it);
                    });
                }
                concept_matches.move_into(&mut totals);
            }
            for (document_id, total) in block.zip(totals.drain(..)).filter(|(_, total)| total.score > 0.0) {
                let coverage = total.coverage / max_coverage;
                if total.is_in_summary || coverage >= MIN_CONTENT_COVERAGE {
                    visit(RankedDocument {
                        index_position,
                        document_id,
                        score: total.score * coverage * coverage.sqrt(),
                    });
                }
            }
        }
    }
}

/// The matches of one concept's alternatives in one block, by the offset of their document.
struct ConceptMatches {
    /// The best match, and the score of the second best.
    matches: Vec<(Match, f32)>,
    matched_offsets: Vec<usize>,
}

impl Default for ConceptMatches {
    fn default() -> Self {
        Self { matches: vec![Default::default(); BLOCK_SIZE as usize], matched_offsets: Vec::new() }
    }
}

impl ConceptMatches {
    #[inline]
    fn insert(&mut self, offset: usize, other: Match) {
        let Some((best, second_score)) = self.matches.get_mut(offset) else { return };
        self.matched_offsets.push(offset);
        *second_score = second_score.max(best.score.min(other.score));
        best.score = best.score.max(other.score);
        best.coverage = best.coverage.max(other.coverage);
        best.is_in_summary |= other.is_in_summary;
    }

    /// Adds the matches to `totals`, and clears them.
    fn move_into(&mut self, totals: &mut [Match]) {
        for offset in self.matched_offsets.drain(..) {
            let (best, second_score) = std::mem::take(&mut self.matches[offset]);
            if let Some(total) = totals.get_mut(offset) {
                total.score += best.score + SECOND_MATCH_WEIGHT * second_score;
                total.coverage += best.coverage;
                total.is_in_summary |= best.is_in_summary;
            }
        }
    }
}

/// Returns the documents of `index` that match `text`, the best first.
pub fn search_index(index: &mut dyn TermIndex, text: &str) -> Result<Vec<DocumentId>> {
    let document_count = index.document_count();
    let mut best = TopDocuments::new(document_count as usize);
    rank_documents(&Query::parse(text, &mut [index])?, &[document_count], |document| best.insert(document));
    Ok(best.into_sorted().into_iter().map(|document| document.document_id).collect())
}

/// Returns up to 1 for a term that documents are about, and less for one that they only use, such as `huge`. The first
/// is in the summaries of many of the documents that have it.
fn estimate_topicality(query: &Query, alternative: &Alternative) -> f32 {
    let estimate_term = |term: &String| {
        let [summary_count, total_count] =
            [query.count_summaries(term), query.count_documents(term)].map(|count| count as f32);
        if total_count == 0.0 {
            return 0.0;
        }
        ((summary_count + RARE_TERM_PRIOR) / total_count / TOPICAL_SUMMARY_SHARE).sqrt().min(1.0)
    };
    alternative.terms.iter().map(estimate_term).reduce(f32::min).unwrap_or_default()
}

struct WeightedConcept<'q> {
    query: &'q Query,
    /// Each alternative, and the factor of its postings' weights.
    alternatives: Vec<(&'q Alternative, f32)>,
    /// The concept's part of the query.
    coverage: f32,
    /// Whether a match makes a document a result. A filler word does only if the query has no other words.
    is_topic: bool,
}

impl<'q> WeightedConcept<'q> {
    fn new(query: &'q Query, concept: &'q Concept, total_count: f32) -> Self {
        let compute_rarity = |document_count: f32| (1.0 + (total_count + 1.0) / (document_count + 1.0)).ln();
        let estimate_count = |alternative: &Alternative| {
            let count_term = |term: &String| {
                let summary_count = query.count_summaries(term) as f32;
                summary_count + 0.1 * (query.count_documents(term) as f32 - summary_count)
            };
            alternative.terms.iter().map(count_term).reduce(f32::min).unwrap_or_default()
        };
        let counts: Vec<_> = concept.alternatives.iter().map(estimate_count).collect();
        let topicalities = concept
            .alternatives
            .iter()
            .filter(|it| it.min_field == Field::Body)
            .map(|it| it.weight.sqrt() * estimate_topicality(query, it));
        let importance = concept.importance * topicalities.fold(MIN_TOPICALITY, f32::max);
        // A concept is as common as its most common equivalent, so that a rare spelling does not outweigh other words.
        let equivalents =
            concept.alternatives.iter().zip(&counts).filter(|(it, _)| it.weight > 0.8 && it.terms.len() == 1);
        let concept_count = equivalents.map(|(_, count)| *count).fold(0.0, f32::max);
        let weigh_alternative = |(alternative, count): (&'q Alternative, &f32)| {
            let count = if alternative.terms.len() == 1 { concept_count.max(*count) } else { concept_count };
            (alternative, importance * alternative.weight * compute_rarity(count))
        };
        Self {
            query,
            alternatives: concept.alternatives.iter().zip(&counts).map(weigh_alternative).collect(),
            coverage: importance * compute_rarity(concept_count).sqrt(),
            is_topic: query.concepts.iter().all(|other| other.importance <= concept.importance),
        }
    }

    /// Returns each alternative that the index at `index_position` may match, with its factor and its terms' lists.
    fn list_postings(&self, index_position: usize) -> Vec<(&'q Alternative, f32, Vec<&'q PostingList>)> {
        let get_list =
            |term: &String| self.query.postings.get(term)?.get(index_position).filter(|it| it.iter().len() > 0);
        let get_lists = |alternative: &Alternative| alternative.terms.iter().map(get_list).collect::<Option<_>>();
        self.alternatives.iter().filter_map(|(it, factor)| Some((*it, *factor, get_lists(it)?))).collect()
    }

    /// Calls `visit` for each document of `block` that is in all of `lists`, with the match of its weakest term.
    fn visit_alternative_matches(
        &self,
        alternative: &Alternative,
        factor: f32,
        lists: &[&PostingList],
        block: &Range<DocumentId>,
        mut visit: impl FnMut(DocumentId, Match),
    ) {
        let Some((first_list, other_lists)) = lists.split_first() else { return };
        let mut other_lists: Vec<_> = other_lists.iter().map(|list| list.iter_range(block).peekable()).collect();
        // The words of a phrase that are somewhere in a long text are unlikely to be that phrase.
        let min_field = alternative.min_field.max(if other_lists.is_empty() { Field::Body } else { Field::Summary });
        let coverage = self.coverage * alternative.weight.sqrt();
        'postings: for mut posting in first_list.iter_range(block) {
            for other_list in &mut other_lists {
                while other_list.next_if(|other| other.document_id < posting.document_id).is_some() {}
                let Some(other) = other_list.next_if(|other| other.document_id == posting.document_id) else {
                    continue 'postings;
                };
                posting.weight = posting.weight.min(other.weight);
                posting.field = posting.field.min(other.field);
            }
            if posting.field >= min_field {
                let field_coverage = match posting.field {
                    Field::Name | Field::Summary => 1.0,
                    Field::Heading => 0.7,
                    Field::Body => 0.55,
                };
                let is_in_summary = self.is_topic && posting.field >= Field::Summary;
                visit(
                    posting.document_id,
                    Match { score: factor * posting.weight, coverage: coverage * field_coverage, is_in_summary },
                );
            }
        }
    }
}

/// Returns the factor, at least 1, by which word order raises the score of a document. The index has no positions, so
/// this needs the document's text.
pub fn compute_text_boost(query: &Query, name: &str, description: &str) -> f32 {
    let alternatives = query.concepts.iter().enumerate().flat_map(|(index, concept)| {
        let alternatives = concept.alternatives.iter().filter(|alternative| alternative.min_field < Field::Name);
        alternatives.flat_map(|alternative| &alternative.terms).map(move |term| (term.as_str(), index))
    });
    let concept_terms: Vec<_> = alternatives.collect();
    let find_concept = |word: &String| {
        // Stemming is slow, and never changes the first two letters.
        let mut candidates = concept_terms.iter().filter(|(term, _)| term.get(..2) == word.get(..2)).peekable();
        let word_term = candidates.peek().map(|_| stem_word(word))?;
        candidates.find(|(term, _)| *term == word_term).map(|(_, index)| *index)
    };
    let list_concepts = |text| -> Vec<_> {
        let words = list_words(text);
        let concepts = words.iter().map(|word| (word, find_concept(word)));
        concepts.filter(|(word, it)| it.is_some() || !vocabulary::is_stop_word(word)).map(|(_, it)| it).collect()
    };
    let name_concepts = list_concepts(name);
    let name_share = name_concepts.iter().flatten().count() as f32 / name_concepts.len().max(1) as f32;
    let pair_count = query.concepts.len().saturating_sub(1);
    if pair_count == 0 {
        return 1.0 + NAME_BOOST * name_share;
    }
    let text_concepts = [name_concepts, vec![None], list_concepts(description)].concat();
    let is_adjacent = |first: &usize| {
        let pair = [Some(*first), Some(first + 1)];
        text_concepts.array_windows().any(|[a, b]| [*a, *b] == pair || [*b, *a] == pair)
    };
    let adjacent_share = (0..pair_count).filter(is_adjacent).count() as f32 / pair_count as f32;
    (1.0 + NAME_BOOST * name_share) * (1.0 + PHRASE_BOOST * adjacent_share.sqrt())
}
