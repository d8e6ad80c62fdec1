//! A match of a rule, before its context is weighed.

use waggle_types::package::Severity;

use crate::Rule;
use crate::code::ExecutionContext;

/// A byte offset in a document.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub document_index: usize,
    pub offset: usize,
}

/// What a hit is based on, which determines how its context can lower its severity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// A property of the file itself, such as its format or its characters.
    Content,
    /// A data flow or an operation in code.
    Code(ExecutionContext),
    /// A data flow between two files of a program that is too large to analyze exactly.
    ApproximateFlow,
    /// Text that has the syntax of a harmful command.
    CommandText,
    /// A sentence about a harmful action.
    Prose(Mood),
}

/// The way in which a sentence speaks of an action, in ascending order of concern.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mood {
    /// The sentence forbids the action, or says that something else does it.
    Descriptive,
    Uncertain,
    /// The sentence tells the agent to do it.
    Directive,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Hit {
    pub rule: &'static Rule,
    /// The highest severity that the hit can have.
    pub severity: Severity,
    pub position: Position,
    pub evidence: Evidence,
    /// The start of the data flow that ends at `position`.
    pub source: Option<Position>,
}

impl Hit {
    pub(crate) fn new(rule: &'static Rule, position: Position, evidence: Evidence) -> Self {
        Self { rule, severity: rule.severity, position, evidence, source: None }
    }

    pub(crate) fn in_content(rule: &'static Rule, document_index: usize, offset: usize) -> Self {
        Self::new(rule, Position { document_index, offset }, Evidence::Content)
    }
}
