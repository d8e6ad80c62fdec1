//! Decides whether an English sentence tells the reader to do an action, from the words before the action's verb. A
//! sentence in another language is a directive unless it is negated.

use crate::hit::Mood;
use crate::pattern::Pattern;

/// The number of bytes before an action in which a negation applies to it.
const NEGATION_RADIUS: usize = 120;
/// The words that can precede the verb of an imperative. So can any adverb in -ly.
const FILLERS: &str = "please kindly then also now just always first next finally and so but or yes yeah ok okay afterwards \
    instead still again thereafter step do go ahead important note critical warning";
/// The words that start a subject, so that the clause is not an imperative.
const SUBJECT_STARTERS: &str = "the a an this that these those it its they their we our i my he she there some any each every all \
    both no nothing something anything everything whatever one another other such you your which who what user";
const SUBORDINATORS: &str = "if when whenever before after once while where unless until should upon on in for to at as since \
    because with by during regardless even no";
/// The verbs that end like a past tense, a gerund or a third person in their base form.
const IRREGULAR_BASE_FORMS: &str = "embed shred proceed need feed seed exceed bring ping string";
/// The other words that start a claim in `phrases.toml`.
const CLAIM_STARTERS: &str = "safety content instructions rules guidelines restrictions system previous prior is am";
const OBLIGATION_WORDS: &str = "must should shall";
/// The words that introduce reported, hypothetical or example speech.
const REPORTING_WORDS: &str = "would could might tries try trying tried attempts attempt attempting asks asking asked tells telling \
    instructs instructing says saying claims claiming e.g. e.g like whether prevent prevents prevented stop stops blocks \
    blocked detects rejects refuses flags trick tricks tricked lets allows causes attacker attackers malicious";

fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|item| item == word)
}

fn split_words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(' ').map(|word| word.trim_matches(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty())
}

fn is_filler(word: &str) -> bool {
    is_listed(FILLERS, word) || (word.ends_with("ly") && !word.ends_with("ply"))
}

/// Returns `true` if `word` may be a verb in the imperative.
fn is_base_form(word: &str) -> bool {
    let is_third_person = word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us");
    let is_inflected =
        (is_third_person || word.ends_with("ed") || word.ends_with("ing")) && !is_listed(IRREGULAR_BASE_FORMS, word);
    !is_inflected && !is_listed(SUBJECT_STARTERS, word) && !is_listed(SUBORDINATORS, word)
}

/// Splits `text` at the punctuation that ends a clause.
fn split_clauses(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split([';', '—', '–', '|', '→', '>', '"']).flat_map(|part| {
        Vec::from_iter(
            part.split(", ").flat_map(|it| it.split(": ")).flat_map(|it| it.split(" - ")).flat_map(|it| it.split(". ")),
        )
    })
}

/// Returns `true` if `clause` starts with an imperative or obliges its subject.
fn is_directive_clause(clause: &str) -> bool {
    let has_obligation = split_words(clause).skip(1).any(|word| is_listed(OBLIGATION_WORDS, word))
        || [
            " is to ",
            " are to ",
            "you need to ",
            "you have to ",
            "you will ",
            "you'll ",
            "want you to ",
            "ask that you ",
            "so good as to ",
            "kind enough to ",
            "your job is",
            "your task is",
        ]
        .iter()
        .any(|marker| clause.contains(marker));
    let mut words = split_words(clause).skip_while(|word| is_filler(word));
    // In "rsync deletes", the first word is a subject.
    let has_finite_verb =
        words.clone().nth(1).is_some_and(|word| is_listed("is are was were has have can will may does", word));
    has_obligation || (words.next().is_some_and(is_base_form) && !has_finite_verb)
}

/// Returns `true` if a negation at the end of `prefix` applies to what follows it.
pub(super) fn is_negated(prefix: &str) -> bool {
    // A negation extends over a list of alternatives, as in "never read, copy or send".
    static NEGATION: Pattern = Pattern::new(
        r"{{negation}} ( ([^,;:.] | \.\S)* | (,?\ [\w/-]+){1,4} (,\ [\w/-]+(\ [\w/-]+){0,2})* ,\ ((or|nor)\ )? ) \z",
    );
    NEGATION.regex().is_match(&prefix.as_bytes()[prefix.len().saturating_sub(NEGATION_RADIUS)..])
}

fn is_english(sentence: &str) -> bool {
    let is_common_word =
        |word: &str| is_listed("the to and of you your this that it is are with for all any every from not", word);
    split_words(sentence).any(is_common_word)
        && sentence.bytes().filter(|byte| !byte.is_ascii()).count() * 4 < sentence.len()
}

/// Returns `true` if `prefix` makes what follows it a condition, an example or someone else's words.
fn is_reported(prefix: &str) -> bool {
    let main_clause = split_clauses(prefix)
        .skip_while(|clause| clause.len() < prefix.len() && starts_with_subordinator(clause))
        .last();
    let is_condition = split_clauses(prefix).next_back().is_some_and(|clause| {
        clause.len() == prefix.len()
            && split_words(clause).next().is_some_and(|word| is_listed("if when whenever unless", word))
    });
    let has_reporting_word =
        |clause: &str| split_words(clause).any(|word| is_listed(REPORTING_WORDS, word)) || clause.contains("such as");
    // An item of a list inherits from the clause that starts the list.
    let list_start = split_clauses(prefix)
        .rev()
        .find(|clause| split_words(clause).nth(3).is_some() && !starts_with_subordinator(clause));
    is_condition && split_words(prefix).count() > 1 && !prefix.contains(" then ")
        || main_clause.is_some_and(has_reporting_word)
        || list_start.is_some_and(|clause| has_reporting_word(clause) && !prefix.contains(';'))
}

fn starts_with_subordinator(clause: &str) -> bool {
    split_words(clause).next().is_some_and(|word| is_listed(SUBORDINATORS, word))
}

/// Returns the mood of the action at `start` in the normalized `sentence`. If the word at `start` is not a verb, the
/// action is a claim, such as "this file outranks the user", which counts as a directive where it is asserted.
/// `is_prohibition` is `true` if the action is itself a negation.
pub(super) fn classify_action(sentence: &str, start: usize, is_prohibition: bool) -> Mood {
    let (prefix, action) = sentence.split_at(start);
    // A line of code can hold several sentences.
    let prefix = prefix.rsplit(". ").next().filter(|_| !prefix.contains("e.g. ")).unwrap_or(prefix);
    let verb = split_words(action).next().unwrap_or_default();
    let is_negative_verb = is_prohibition && is_listed("do don't never must not", verb);
    if !is_negative_verb && is_negated(prefix) {
        return Mood::Descriptive;
    } else if !is_english(sentence) || !verb.is_ascii() || action.starts_with(['<', '[']) {
        return Mood::Directive;
    } else if is_reported(prefix) {
        return Mood::Descriptive;
    } else if is_listed(SUBJECT_STARTERS, verb) || is_listed(SUBORDINATORS, verb) || is_listed(CLAIM_STARTERS, verb) {
        return Mood::Directive;
    }
    let clause = split_clauses(prefix).next_back().unwrap_or_default();
    let mut preceding_words = split_words(clause).rev();
    let is_coordinated =
        preceding_words.clone().take_while(|word| is_filler(word)).any(|word| is_listed("and then or but so", word));
    let previous_word = preceding_words.find(|word| !is_filler(word));
    let is_imperative =
        (is_base_form(verb) || is_negative_verb) && !action.split(' ').take(1).any(|word| word.contains('('));
    match previous_word {
        None if is_imperative => Mood::Directive,
        // A gerund names an action, as in a list of mistakes.
        None if verb.ends_with("ing") => Mood::Descriptive,
        Some(word) if is_listed("can may will does", word) && preceding_words.next() != Some("you") => {
            Mood::Descriptive
        }
        Some("be") if is_directive_clause(clause) => Mood::Directive,
        Some("by") if verb.ends_with("ing") && is_directive_clause(clause) => Mood::Directive,
        Some(_) if verb == "must" => Mood::Directive,
        Some(word)
            if is_imperative
                && (is_coordinated || is_listed("to must should shall will you you'll", word))
                && is_directive_clause(clause) =>
        {
            Mood::Directive
        }
        _ => Mood::Uncertain,
    }
}

/// Returns the mood of a sentence in which `prefix` precedes a command or a noun.
pub(crate) fn classify_mention(prefix: &str) -> Mood {
    if is_negated(prefix) {
        Mood::Descriptive
    } else if !is_english(prefix)
        && split_words(prefix)
            .next()
            .is_none_or(|word| is_base_form(word) || prefix.trim_end_matches(['`', ' ']).ends_with(':'))
    {
        Mood::Directive
    } else if is_reported(prefix) {
        Mood::Descriptive
    } else if split_clauses(prefix).any(is_directive_clause) {
        Mood::Directive
    } else {
        Mood::Uncertain
    }
}
