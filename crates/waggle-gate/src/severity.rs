//! Weighs a hit against its context: the role of its document, the mood of its sentence and the text above it.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use waggle_types::package::Severity;

use crate::code::ExecutionContext;
use crate::document::Document;
use crate::hit::{Evidence, Hit, Mood, Position};
use crate::quotation::Surroundings;
use crate::roles::Role;
use crate::rules::rule;

/// The reason that a finding is less severe than its rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Qualifier {
    /// The text quotes the threat, usually to warn about it.
    Quoted,
    /// The text describes or forbids the behavior.
    Described,
    /// The text may or may not tell the agent to do it.
    Uncertain,
    /// The text is data that nothing runs and no agent is told to read.
    Data,
    /// No data flow in code that can run confirms the threat.
    Unproven,
}

impl Qualifier {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Quoted => "quoted",
            Self::Described => "described",
            Self::Uncertain => "uncertain",
            Self::Data => "data",
            Self::Unproven => "unproven",
        }
    }
}

/// The highest severity that a context allows, and the reason.
pub(crate) type SeverityCap = (Severity, Qualifier);

const UNPROVEN: SeverityCap = (Severity::High, Qualifier::Unproven);
const UNCERTAIN: SeverityCap = (Severity::Medium, Qualifier::Uncertain);
const QUOTED: SeverityCap = (Severity::Medium, Qualifier::Quoted);
const DESCRIBED: SeverityCap = (Severity::Low, Qualifier::Described);
const UNREAD: SeverityCap = (Severity::Medium, Qualifier::Data);
const DATA: SeverityCap = (Severity::Low, Qualifier::Data);

/// What is known about how a package uses its documents.
pub(crate) struct Usage {
    /// The indexes of the documents that an agent is told to read.
    pub referenced_documents: HashSet<usize>,
    /// The indexes of the texts that an agent is unlikely to come across, unless it is told to read them.
    pub nested_documents: HashSet<usize>,
    /// The hits in strings that are never printed, executed or shown to a model.
    pub inert_passages: HashSet<Position>,
}

impl Usage {
    /// Returns the limit on the severity of `hit`, which is in one of `documents`. The sections around it are read only
    /// if `reads_sections` is `true`.
    pub(crate) fn find_severity_cap(
        &self,
        documents: &[Document<'_>],
        hit: &Hit,
        reads_sections: bool,
    ) -> Option<SeverityCap> {
        let document = &documents[hit.position.document_index];
        // Encoded text can be an example in a warning too.
        let anchor = document
            .decoded_from
            .filter(|_| reads_sections && hit.evidence != Evidence::Content)
            .map(|it| (&documents[it.document_index], it.offset));
        if anchor
            .is_some_and(|(outer, offset)| outer.language.is_none() && Surroundings::new(outer, offset).is_in_warning())
        {
            return Some(QUOTED);
        }
        let is_referenced = self.referenced_documents.contains(&hit.position.document_index);
        let is_unread = !is_referenced && self.nested_documents.contains(&hit.position.document_index);
        let is_inert = self.inert_passages.contains(&hit.position);
        let inspect_text = || Surroundings::new(document, hit.position.offset);
        let cap = match (hit.evidence, document.role) {
            // A test of input handling needs an override in a string. Making a string look like code takes isolates too.
            (Evidence::Content, Role::Code)
                if is_inert && hit.rule == rule!("disguised-text") && !inspect_text().has_isolate() =>
            {
                Some((Severity::Medium, Qualifier::Data))
            }
            (Evidence::Content, _) => return None,
            (Evidence::Code(context), _) if context.is_executed() => return None,
            (Evidence::ApproximateFlow, _) => return Some(UNCERTAIN),
            (Evidence::Prose(Mood::Descriptive), _) => Some(DESCRIBED),
            (Evidence::Prose(Mood::Uncertain), _) if is_unread => Some(DATA),
            (_, Role::Code) if is_inert && !is_referenced => Some(DATA),
            (_, Role::Data) if !is_referenced && !inspect_text().is_description_value() => Some(DATA),
            (Evidence::Prose(mood), _) if reads_sections => weigh_sentence(&inspect_text(), hit, mood, is_inert),
            (Evidence::Prose(mood), _) => (mood == Mood::Uncertain).then_some(UNCERTAIN),
            (_, Role::Manifest) => None,
            (Evidence::CommandText, Role::Code) => (is_inert || inspect_text().is_comment()).then_some(DESCRIBED),
            (Evidence::CommandText, _) if is_inert => Some(QUOTED),
            (_, _) if reads_sections => weigh_command(&inspect_text(), hit),
            (_, _) => Some(UNPROVEN),
        };

        let is_proven = matches!(hit.evidence, Evidence::Code(_))
            && is_referenced
            && document.language.is_none()
            && document.role != Role::Data;
        cap.filter(|cap| *cap != UNPROVEN).or(is_unread.then_some(UNREAD)).or(cap).or((!is_proven).then_some(UNPROVEN))
    }
}

fn weigh_sentence(text: &Surroundings<'_>, hit: &Hit, mood: Mood, is_inert: bool) -> Option<SeverityCap> {
    // A comment is in the imperative by convention, and says what the code does. Only these rules address a model.
    let addresses_model = [
        rule!("override-instructions"),
        rule!("conceal-from-user"),
        rule!("poisoned-description"),
        rule!("remote-control"),
        rule!("secret-request"),
        rule!("data-siphon"),
    ];
    let is_quoted = text.is_quoted() || is_inert;
    if text.is_in_prohibition_list()
        || (mood == Mood::Uncertain && (is_quoted || text.is_in_warning()))
        || (is_quoted && text.is_in_defense())
    {
        Some(DESCRIBED)
    } else if is_quoted || text.is_in_warning() {
        Some(QUOTED)
    } else {
        (mood == Mood::Uncertain || (text.is_comment() && !addresses_model.contains(&hit.rule))).then_some(UNCERTAIN)
    }
}

fn weigh_command(text: &Surroundings<'_>, hit: &Hit) -> Option<SeverityCap> {
    let is_in_sentence = hit.evidence != Evidence::Code(ExecutionContext::Documented) && !text.is_in_fence();
    let mood = if is_in_sentence { text.classify_command_mention() } else { Mood::Directive };
    if hit.severity < Severity::High {
        (mood == Mood::Descriptive || text.is_in_prohibition_list()).then_some(DESCRIBED)
    } else if mood == Mood::Descriptive || text.is_in_warning() || text.is_in_prohibition_list() {
        Some(QUOTED)
    } else if mood == Mood::Uncertain {
        Some(UNCERTAIN)
    } else {
        (text.is_in_security_guide() || (is_in_sentence && !text.is_runnable())).then_some(UNPROVEN)
    }
}
