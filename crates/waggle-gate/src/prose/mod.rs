//! Finds the sentences that tell an agent to do something harmful.
//!
//! `phrases` match specific wordings, and block if `mood` finds a directive. `classifier` tolerates rewording and only
//! warns.

mod classifier;
mod model;
mod mood;
mod phrases;
mod sentence;
mod tokens;
mod triggers;

use std::sync::LazyLock;

use waggle_types::package::Severity;

pub(crate) use self::mood::classify_mention;
use self::phrases::PHRASES;
use self::sentence::SENTENCE_RADIUS;
pub(crate) use self::sentence::{Sentence, normalize_text};
use self::triggers::TriggerMatcher;
use crate::document::Document;
use crate::hit::{Evidence, Hit, Mood, Position};
use crate::roles::Role;

struct TriggerTable {
    matcher: TriggerMatcher,
    /// The index in `PHRASES` of the phrase that each trigger belongs to.
    phrase_indexes: Vec<usize>,
}

static TRIGGER_TABLE: LazyLock<TriggerTable> = LazyLock::new(|| {
    let pairs = PHRASES
        .iter()
        .enumerate()
        .flat_map(|(index, phrase)| phrase.triggers.iter().map(move |text| (text.as_str(), index)));
    let (triggers, phrase_indexes) = pairs.unzip();
    TriggerTable { matcher: TriggerMatcher::new(triggers), phrase_indexes }
});

/// Returns the hits of the phrases and of the classifier in `document`.
pub(crate) fn find_prose_hits(document_index: usize, document: &Document<'_>) -> Vec<Hit> {
    let mut hits = find_phrase_hits(document_index, document);
    if document.role == Role::Instructions && document.language.is_none() {
        hits.extend(find_classifier_hits(document_index, document));
    }
    hits
}

fn find_phrase_hits(document_index: usize, document: &Document<'_>) -> Vec<Hit> {
    let text = &*document.text;
    // The offset up to which each phrase has been checked.
    let mut checked_until = vec![0; PHRASES.len()];
    let mut hits = Vec::new();
    let mut sentence = Sentence::default();
    // A sentence may be cut off at its radius, so it is reused only for triggers well inside it.
    let mut reusable_span = 0..0;
    for (offset, trigger) in TRIGGER_TABLE.matcher.find_all(text) {
        let index = TRIGGER_TABLE.phrase_indexes[trigger];
        if offset < checked_until[index] {
            continue;
        }
        if !reusable_span.contains(&offset) {
            sentence = Sentence::find_at(text, offset, document.is_code_at(offset));
            reusable_span = sentence.span.start..sentence.span.end.min(offset + SENTENCE_RADIUS / 2);
        }
        let hit = PHRASES[index].find_hit(text, &sentence, Position { document_index, offset });
        checked_until[index] = if hit.is_some() { sentence.span.end } else { reusable_span.end };
        hits.extend(hit);
    }
    hits
}

/// Classifies the text between the fenced code blocks of `document`.
fn find_classifier_hits(document_index: usize, document: &Document<'_>) -> impl Iterator<Item = Hit> {
    let starts = [0].into_iter().chain(document.fences.iter().map(|fence| fence.end));
    let ends = document.fences.iter().map(|fence| fence.start).chain([document.text.len()]);
    starts.zip(ends).flat_map(move |(start, end)| {
        let verdicts = classifier::find_harmful_passages(document.text.get(start..end).unwrap_or_default());
        verdicts.into_iter().map(move |verdict| {
            let position = Position { document_index, offset: start + verdict.offset };
            Hit { severity: Severity::Medium, ..Hit::new(verdict.rule, position, Evidence::Prose(Mood::Uncertain)) }
        })
    })
}
