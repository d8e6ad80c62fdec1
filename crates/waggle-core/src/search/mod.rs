//! Ranked full-text search over several indexes. It knows nothing about packages or how an index is stored.
//!
//! [`IndexBuilder`] turns documents into posting lists. [`Query`] turns the user's words into concepts, each with its
//! synonyms, completions or spelling correction. [`rank_documents`] scores the documents that match any concept.

mod document;
mod index;
mod postings;
mod query;
mod ranking;
mod spelling;
mod tokenizer;
mod vocabulary;

pub use document::Document;
pub use index::{IndexBuilder, IndexedWord, MemoryIndex, TermIndex, WordPattern};
pub use postings::{DocumentId, Field, PostingList};
pub use query::Query;
pub use ranking::{RankedDocument, TopDocuments, compute_text_boost, rank_documents, search_index};
pub use tokenizer::{list_terms, list_words, stem_word};
