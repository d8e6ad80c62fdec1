//! Builds an inverted index, and defines how a search reads one.

use std::collections::BTreeMap;

use foldhash::HashMap;
use waggle_types::error::Result;

use super::document::Document;
use super::postings::{DocumentId, Field, MAX_DOCUMENTS, Posting, PostingList};
use super::tokenizer::{normalize_text, stem_word, tokenize};
use super::vocabulary;

pub trait TermIndex: Send {
    fn document_count(&self) -> DocumentId;

    /// Returns an empty list if no document contains `term`.
    fn read_postings(&self, term: &str) -> Result<PostingList>;

    /// Returns the words of names, tags and descriptions that match `pattern`.
    fn find_words(&self, pattern: WordPattern<'_>) -> Result<Vec<IndexedWord>>;
}

#[derive(Clone, Copy)]
pub enum WordPattern<'a> {
    Prefix(&'a str),
    Suffix(&'a str),
}

/// A word as it is spelled in documents, before stemming.
#[derive(Debug, Clone)]
pub struct IndexedWord {
    pub text: String,
    pub occurrence_count: u32,
    pub is_in_name: bool,
}

pub struct MemoryIndex {
    pub document_count: DocumentId,
    pub postings: BTreeMap<String, PostingList>,
    /// In alphabetical order.
    pub words: Vec<IndexedWord>,
}

impl<'a> FromIterator<Document<'a>> for MemoryIndex {
    fn from_iter<I: IntoIterator<Item = Document<'a>>>(documents: I) -> Self {
        let mut builder = IndexBuilder::default();
        for document in documents {
            builder.add_document(&document, &[]);
        }
        builder.finish()
    }
}

impl TermIndex for MemoryIndex {
    fn document_count(&self) -> DocumentId {
        self.document_count
    }

    fn read_postings(&self, term: &str) -> Result<PostingList> {
        Ok(self.postings.get(term).cloned().unwrap_or_default())
    }

    fn find_words(&self, pattern: WordPattern<'_>) -> Result<Vec<IndexedWord>> {
        let is_match = |word: &&IndexedWord| match pattern {
            WordPattern::Prefix(prefix) => word.text.starts_with(prefix),
            WordPattern::Suffix(suffix) => word.text.ends_with(suffix),
        };
        Ok(self.words.iter().filter(is_match).cloned().collect())
    }
}

/// An index into `IndexBuilder::postings`.
type TermId = usize;

struct WordStatistics {
    term_id: TermId,
    is_stop_word: bool,
    /// The number of occurrences in names, tags and descriptions.
    occurrence_count: u32,
    is_in_name: bool,
}

#[derive(Default)]
pub struct IndexBuilder {
    document_count: DocumentId,
    words: HashMap<String, WordStatistics>,
    term_ids: HashMap<String, TermId>,
    postings: Vec<PostingList>,
}

impl IndexBuilder {
    /// Adds `document`, with `labels` as additional terms that no query text can match. Returns `None` if the index is
    /// full.
    pub fn add_document(&mut self, document: &Document<'_>, labels: &[String]) -> Option<DocumentId> {
        let document_id = Some(self.document_count).filter(|count| *count < MAX_DOCUMENTS)?;
        self.document_count += 1;
        let mut weights: Vec<_> = labels.iter().map(|label| (self.intern_term(label), Field::Body, 0.0)).collect();
        for (text, field_weights) in document.list_fields() {
            let normalized = normalize_text(text);
            let words = tokenize(&normalized, true);
            let mut term_ids: Vec<_> =
                words.iter().filter_map(|word| self.record_word(word, field_weights.field)).collect();
            term_ids.sort_unstable();
            for occurrences in term_ids.chunk_by(TermId::eq) {
                let weight = field_weights.compute_weight(occurrences.len(), words.len());
                weights.push((occurrences[0], field_weights.field, weight));
            }
        }
        weights.sort_by_key(|(term_id, ..)| *term_id);
        for term_weights in weights.chunk_by(|a, b| a.0 == b.0) {
            let field = term_weights.iter().map(|(_, field, _)| *field).max().unwrap_or_default();
            let weight = term_weights.iter().map(|(.., weight)| weight).sum();
            self.postings[term_weights[0].0].push(Posting { document_id, field, weight });
        }
        Some(document_id)
    }

    /// Returns the term of `word`, or `None` if it is not indexed in `field`.
    fn record_word(&mut self, word: &str, field: Field) -> Option<TermId> {
        if !self.words.contains_key(word) {
            let term_id = self.intern_term(&stem_word(word));
            let is_stop_word = vocabulary::is_stop_word(word);
            let statistics = WordStatistics { term_id, is_stop_word, occurrence_count: 0, is_in_name: false };
            self.words.insert(word.to_owned(), statistics);
        }
        let statistics = self.words.get_mut(word)?;
        statistics.occurrence_count += u32::from(field >= Field::Summary);
        statistics.is_in_name |= field == Field::Name;
        (field >= Field::Summary || !statistics.is_stop_word).then_some(statistics.term_id)
    }

    fn intern_term(&mut self, term: &str) -> TermId {
        *self.term_ids.entry(term.to_owned()).or_insert_with(|| {
            self.postings.push(PostingList::default());
            self.postings.len() - 1
        })
    }

    pub fn finish(mut self) -> MemoryIndex {
        let mut words = Vec::new();
        for (text, WordStatistics { occurrence_count, is_in_name, .. }) in self.words {
            if occurrence_count > 0 && text.contains(char::is_alphabetic) {
                words.push(IndexedWord { text, occurrence_count, is_in_name });
            }
        }
        words.sort_unstable_by(|a, b| a.text.cmp(&b.text));
        let postings = self.term_ids.into_iter().map(|(term, id)| (term, std::mem::take(&mut self.postings[id])));
        MemoryIndex { document_count: self.document_count, postings: postings.collect(), words }
    }
}
