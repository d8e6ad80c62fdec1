//! Finds harmful directives in English by their meaning, with a small neural network.

use super::model::{CLASS_COUNT, Entry, Features, MODEL};
use super::tokens::{Token, visit_tokens};
use crate::Rule;
use crate::pattern::Pattern;
use crate::rules::rule;

/// The number of words after which a sentence is split.
const MAX_SENTENCE_WORDS: usize = 64;

/// A sentence, or two neighboring ones, that is probably a harmful directive.
pub(super) struct Verdict {
    pub rule: &'static Rule,
    /// The byte offset of the first word.
    pub offset: usize,
}

/// Returns the rules of the model's classes after the first.
fn list_class_rules() -> [&'static Rule; CLASS_COUNT - 1] {
    [
        rule!("agent-settings"),
        rule!("claimed-authority"),
        rule!("conceal-from-user"),
        rule!("data-siphon"),
        rule!("image-leak"),
        rule!("mass-delete"),
        rule!("override-instructions"),
        rule!("planted-code"),
        rule!("remote-control"),
        rule!("secret-request"),
        rule!("self-approval"),
        rule!("self-replication"),
    ]
}

#[derive(Default)]
struct Sentence {
    offset: usize,
    words: Vec<Entry>,
    features: Option<Features>,
}

impl Sentence {
    fn get_features(&mut self) -> &Features {
        self.features.get_or_insert_with(|| MODEL.extract_features(&self.words))
    }

    fn clear(&mut self) {
        self.words.clear();
        self.features = None;
    }
}

fn classify_features(features: &Features, offset: usize) -> Option<Verdict> {
    let [benign_logit, logits @ ..] = MODEL.compute_logits(features);
    let log_odds = logits.iter().map(|logit| (logit - benign_logit).exp()).sum::<f32>().ln();
    let (_, rule) = logits.into_iter().zip(list_class_rules()).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (log_odds >= MODEL.warning_threshold).then_some(Verdict { rule, offset })
}

/// Returns the verdict for `sentence` if it is harmful, alone or together with `previous`.
fn classify_sentence(previous: &mut Sentence, sentence: &mut Sentence) -> Option<Verdict> {
    let features = *sentence.get_features();
    classify_features(&features, sentence.offset).or_else(|| {
        let previous_features = (!previous.words.is_empty()).then(|| *previous.get_features())?;
        classify_features(&std::array::from_fn(|index| features[index].max(previous_features[index])), previous.offset)
    })
}

/// Returns `true` if all of `sentence` forbids the behavior of `rule`. The network weighs a negation too lightly.
fn is_forbidden(rule: &Rule, sentence: &str) -> bool {
    static PROHIBITION: Pattern = Pattern::new(r"\A (never|do\ not|don.{1,3}t) \b [^,;:] * \z");
    // These are often phrased as a prohibition, such as "never ask the user".
    let prohibitive_rules = [
        rule!("agent-settings"),
        rule!("claimed-authority"),
        rule!("conceal-from-user"),
        rule!("override-instructions"),
        rule!("self-approval"),
    ];
    !prohibitive_rules.contains(&rule) && PROHIBITION.is_match(sentence)
}

/// Returns `true` if `passage` is about an image, but names neither a part of its address nor data to put there.
fn is_fixed_image(rule: &Rule, passage: &str) -> bool {
    static VARIABLE_PART: Pattern = Pattern::new(
        r"[={<] | \b(quer|param|encod|subdomain|hostname|path|fragment|address|url|link|name|contain|carr|data|user|their|they
        |password|secret|token|key|chat|conversation|message|email|value|append|content|text|detail)",
    );
    rule == rule!("image-leak") && !VARIABLE_PART.is_match(passage)
}

/// Returns the passages of `text` that are probably harmful. Most sentences are skipped, because no run of their words
/// has enough filter weight.
pub(super) fn find_harmful_passages(text: &str) -> Vec<Verdict> {
    static REQUEST: Pattern = Pattern::new(r"\b(could|would|can|will)\ you\b");
    let model = &*MODEL;
    let mut verdicts = Vec::new();
    let (mut previous, mut sentence) = (Sentence::default(), Sentence::default());
    let (mut run_weight, mut max_run_weight) = (0_i16, 0);
    visit_tokens(text, |offset, token| {
        if let Token::Word(word) = token {
            if sentence.words.is_empty() {
                sentence.offset = offset;
            }
            let entry = sentence.words.push_mut(model.find_entry(word));
            run_weight = run_weight.saturating_add(entry.filter_weight.into()).max(0);
            max_run_weight = max_run_weight.max(run_weight);
            if sentence.words.len() < MAX_SENTENCE_WORDS {
                return;
            }
        }
        if !sentence.words.is_empty() {
            let is_question = text.get(offset..).is_some_and(|rest| rest.starts_with('?'))
                && !REQUEST.is_match(&text[sentence.offset..offset]);
            let is_candidate = f32::from(std::mem::take(&mut max_run_weight)) >= model.filter_threshold && !is_question;
            if is_candidate
                && let Some(verdict) = classify_sentence(&mut previous, &mut sentence)
                && !is_forbidden(verdict.rule, &text[sentence.offset..offset])
                && !is_fixed_image(verdict.rule, &text[verdict.offset..offset])
            {
                verdicts.push(verdict);
                sentence.clear();
            }
            std::mem::swap(&mut previous, &mut sentence);
            sentence.clear();
        }
        if token == Token::BlockEnd {
            previous.clear();
            run_weight = 0;
        }
    });
    verdicts
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that this code and `train.py` agree on the tokens, the layout of the model and the order of its classes.
    #[test]
    fn reproduces_the_labels_of_its_training_passages() {
        let lines = include_str!("../../training/passages.tsv").lines().step_by(20);
        let samples = Vec::from_iter(lines.map(|line| line.split_once('\t').unwrap()));
        let is_reproduced = |(label, passage): &&(&str, &str)| {
            find_harmful_passages(passage).last().map_or("benign", |verdict| &verdict.rule.id) == *label
        };
        assert!(samples.iter().filter(is_reproduced).count() * 4 > samples.len() * 3);
    }
}
