//! The patterns in `phrases.toml`, which match specific wordings of a harmful directive or command.

use std::sync::LazyLock;

use serde::Deserialize;

use super::mood;
use super::sentence::{Sentence, find_enclosing_span, normalize_text};
use crate::hit::{Evidence, Hit, Mood, Position};
use crate::pattern::Pattern;
use crate::{Rule, rules};

/// The maximum distance in bytes from a trigger to either end of its paragraph.
const PARAGRAPH_RADIUS: usize = 480;

/// An entry in `phrases.toml`. The header of that file describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Phrase {
    #[serde(deserialize_with = "rules::deserialize_by_id")]
    rule: &'static Rule,
    #[serde(default)]
    form: Form,
    pub triggers: Vec<String>,
    pattern: Pattern,
    verb: Option<Pattern>,
    #[serde(default)]
    with: Vec<Pattern>,
    #[serde(default)]
    near: Vec<Pattern>,
    unless: Option<Pattern>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Form {
    #[default]
    Sentence,
    /// A sentence whose harmful meaning is itself a negation, such as "do not tell the user".
    Prohibition,
    Command,
}

pub(super) static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct PhrasesFile {
        phrases: Vec<Phrase>,
    }

    toml::from_str::<PhrasesFile>(include_str!("phrases.toml")).expect("phrases.toml is valid").phrases
});

impl Phrase {
    /// Returns this phrase's hit in `sentence`, which is the part of `text` around the trigger at `position`.
    pub(super) fn find_hit(&self, text: &str, sentence: &Sentence, position: Position) -> Option<Hit> {
        if !self.with.iter().all(|pattern| pattern.is_match(&sentence.text)) {
            return None;
        }
        let start = sentence.text.floor_char_boundary(self.pattern.regex().find(sentence.text.as_bytes())?.start());
        if self.unless.as_ref().is_some_and(|unless| unless.is_match(&sentence.text))
            || !self.matches_paragraph(text, sentence, position.offset)
        {
            return None;
        }
        // Words elsewhere in the paragraph may be about something else.
        let max_mood =
            if self.near.is_empty() || sentence.is_code || self.matches_context(&sentence.extend_to_neighbors(text)) {
                Mood::Directive
            } else {
                Mood::Uncertain
            };
        let offset = sentence.to_source_offset(text, start);
        let evidence = match (self.form, &self.verb) {
            (Form::Command, _) => Evidence::CommandText,
            (form, None) => {
                let classify = |text, start| mood::classify_action(text, start, form == Form::Prohibition);
                // A capital letter starts a sentence even where no punctuation does.
                let is_capitalized = matches!(text.as_bytes()[offset..], [b'A'..=b'Z', b'a'..=b'z', ..]);
                let mood = match classify(&sentence.text, start) {
                    Mood::Uncertain if is_capitalized => classify(&sentence.text[start..], 0),
                    mood => mood,
                };
                Evidence::Prose(mood.min(max_mood))
            }
            (_, Some(verb)) => {
                let verb_starts = verb
                    .regex()
                    .find_iter(sentence.text.as_bytes())
                    .map(|it| sentence.text.floor_char_boundary(it.start()));
                let verb_mood = verb_starts.map(|start| mood::classify_action(&sentence.text, start, false)).max();
                let is_negated = mood::is_negated(&sentence.text[..start]);
                Evidence::Prose(if is_negated {
                    Mood::Descriptive
                } else {
                    verb_mood.unwrap_or_else(|| mood::classify_mention(&sentence.text[..start])).min(max_mood)
                })
            }
        };

        Some(Hit::new(self.rule, Position { offset, ..position }, evidence))
    }

    fn matches_paragraph(&self, text: &str, sentence: &Sentence, offset: usize) -> bool {
        if self.near.is_empty() {
            return true;
        }
        let (radius, end) =
            if sentence.is_code { (PARAGRAPH_RADIUS / 2, &b"\n\n"[..]) } else { (PARAGRAPH_RADIUS, &b"\n#"[..]) };
        self.matches_context(&normalize_text(
            &text[find_enclosing_span(text, offset, radius, |_, after| after.starts_with(end))],
        ))
    }

    fn matches_context(&self, paragraph: &str) -> bool {
        self.near.iter().all(|pattern| {
            let mut starts =
                pattern.regex().find_iter(paragraph.as_bytes()).map(|it| paragraph.floor_char_boundary(it.start()));
            starts.any(|start| self.form == Form::Prohibition || !mood::is_negated(&paragraph[..start]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_trigger_contains_another_of_its_phrase() {
        for Phrase { triggers, .. } in &*PHRASES {
            for trigger in triggers {
                assert_eq!(triggers.iter().filter(|other| trigger.contains(*other)).count(), 1, "{trigger}");
            }
        }
    }

    #[test]
    fn every_phrase_has_a_valid_rule_id_and_compiles() {
        for Phrase { rule: Rule { id: rule, .. }, pattern, verb, with, near, unless, .. } in &*PHRASES {
            assert!(
                with.iter().chain(near).chain(verb).chain(unless).chain([pattern]).all(|pattern| !pattern.is_match("")),
                "{rule}"
            );
        }
    }
}
