//! The result of a scan: its findings, their locations, and the package's permissions.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use waggle_types::package::{Permissions, Severity};
use waggle_types::text;

use crate::document::Document;
use crate::hit::{Hit, Position};
use crate::severity::{Qualifier, Usage};
use crate::{Rule, lines, rules};

const MAX_FINDINGS_PER_RULE_AND_FILE: usize = 10;
/// The maximum number of hits per rule and file for which the surrounding sections are read, which is slow.
const MAX_WEIGHED_HITS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Finding {
    #[serde(deserialize_with = "rules::deserialize_by_id")]
    pub rule: &'static Rule,
    /// The effective severity, which `qualifier` can make lower than `rule.severity`.
    pub severity: Severity,
    pub qualifier: Option<Qualifier>,
    pub file: String,
    pub line: usize,
    pub excerpt: String,
    /// The start of the data flow that ends at this finding, if it is on another line.
    pub source: Option<SourceLocation>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLocation {
    pub file: String,
    pub line: usize,
    pub excerpt: String,
}

/// The scan result of one package.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Assessment {
    pub severity: Severity,
    pub permissions: Permissions,
    /// The findings, in descending order of severity.
    pub findings: Vec<Finding>,
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct SerializedFinding<'a> {
            rule: &'a str,
            severity: Severity,
            #[serde(skip_serializing_if = "Option::is_none")]
            qualifier: Option<Qualifier>,
            file: &'a str,
            line: usize,
            message: &'a str,
            excerpt: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            source: Option<&'a SourceLocation>,
            why: &'a str,
            fix: &'a str,
        }

        let Self {
            rule: Rule { id, message, why, fix, .. },
            severity,
            qualifier,
            ref file,
            line,
            ref excerpt,
            ref source,
        } = *self;
        SerializedFinding {
            rule: id,
            severity,
            qualifier,
            file,
            line,
            message,
            excerpt,
            source: source.as_ref(),
            why,
            fix,
        }
        .serialize(serializer)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}:{}: ", self.severity, self.file, self.line)?;
        if let Some(qualifier) = self.qualifier {
            write!(f, "{}: ", qualifier.as_str())?;
        }
        write!(f, "{} [{}]", self.rule.message, self.rule.id)
    }
}

impl Assessment {
    /// Builds a scan result from `hits`. Weighs each against its context, and keeps the
    /// `MAX_FINDINGS_PER_RULE_AND_FILE` most severe hits of each rule in each file.
    pub(crate) fn new(documents: &[Document<'_>], mut hits: Vec<Hit>, usage: &Usage, permissions: Permissions) -> Self {
        hits.sort_by_key(|hit| (hit.position.document_index, &hit.rule.id, hit.position.offset, hit.source.is_none()));
        hits.dedup_by_key(|hit| (hit.position, hit.rule, hit.evidence));
        let mut weighed_hits = Vec::new();
        for group in hits.chunk_by(|a, b| (a.position.document_index, a.rule) == (b.position.document_index, b.rule)) {
            for (index, hit) in group.iter().enumerate() {
                let cap = usage.find_severity_cap(documents, hit, index < MAX_WEIGHED_HITS);
                let severity = cap.map_or(hit.severity, |(max_severity, _)| max_severity.min(hit.severity));
                let qualifier = cap
                    .map(|(_, qualifier)| qualifier)
                    .filter(|qualifier| severity < hit.rule.severity || *qualifier == Qualifier::Uncertain);
                weighed_hits.push((resolve_position(documents, hit.position), severity, qualifier, hit));
            }
        }
        weighed_hits.sort_by_key(|(position, severity, _, hit)| {
            (position.document_index, &hit.rule.id, Reverse(*severity), position.offset)
        });
        let groups = weighed_hits.chunk_by(|a, b| (a.0.document_index, a.3.rule) == (b.0.document_index, b.3.rule));
        let mut findings = Vec::new();
        for (position, severity, qualifier, hit) in
            groups.flat_map(|group| group.iter().take(MAX_FINDINGS_PER_RULE_AND_FILE))
        {
            let location = locate_position(documents, *position);
            let source = hit.source.map(|source| locate_position(documents, resolve_position(documents, source)));
            let source = source.filter(|source| (&source.file, source.line) != (&location.file, location.line));
            let SourceLocation { file, line, excerpt } = location;
            findings.push(Finding {
                rule: hit.rule,
                severity: *severity,
                qualifier: *qualifier,
                file,
                line,
                excerpt,
                source,
            });
        }
        findings
            .sort_by(|a, b| (b.severity, &a.file, a.line, &a.rule.id).cmp(&(a.severity, &b.file, b.line, &b.rule.id)));
        let mut seen = std::collections::HashSet::new();
        findings.retain(|finding| seen.insert((&finding.rule.id, finding.file.clone(), finding.line)));
        Self {
            severity: findings.first().map_or(Severity::Clean, |most_severe| most_severe.severity),
            permissions,
            findings,
        }
    }
}

impl Finding {
    /// Replaces the excerpt of the finding and of its source with the result of `convert`.
    pub fn convert_excerpts(&mut self, convert: impl Fn(&str) -> String) {
        for excerpt in [&mut self.excerpt].into_iter().chain(self.source.as_mut().map(|source| &mut source.excerpt)) {
            *excerpt = convert(excerpt);
        }
    }
}

/// Returns `position`, or the position of the blob that its document was decoded from.
fn resolve_position(documents: &[Document<'_>], position: Position) -> Position {
    documents[position.document_index].decoded_from.unwrap_or(position)
}

fn locate_position(documents: &[Document<'_>], position: Position) -> SourceLocation {
    let document = &documents[position.document_index];
    let text = &*document.text;
    let offset = text.floor_char_boundary(position.offset);
    let line = lines::find_line_range(text, offset, offset.saturating_sub(80)..offset + 200);
    let ellipsis = if line.start == 0 || text[..line.start].ends_with('\n') { "" } else { "…" };
    SourceLocation {
        file: document.path.clone(),
        line: text::get_line_number(text.as_bytes(), offset),
        excerpt: text::summarize(&[ellipsis, &text[line]].concat(), 160),
    }
}
