//! Condenses the findings of a package to what fits on a screen.

use std::collections::BTreeSet;
use std::fmt;

use waggle_types::package::Severity;
use waggle_types::text;

use crate::{Assessment, Finding};

/// The number of groups that is shown for one package unless all are requested.
const MAX_DEFAULT_GROUPS: usize = 5;

/// The findings of one rule and severity in one file.
#[derive(Debug)]
pub struct FindingGroup<'a> {
    pub first: &'a Finding,
    pub other_lines: Vec<usize>,
    /// Whether no earlier group has the same rule, so that this one should explain it.
    pub introduces_rule: bool,
}

#[derive(Debug)]
pub struct FindingSummary<'a> {
    /// The groups to show, in descending order of severity.
    pub groups: Vec<FindingGroup<'a>>,
    omitted_groups: Vec<FindingGroup<'a>>,
}

impl Assessment {
    /// Groups the findings of at least `min_severity`. Unless `is_complete` is `true`, only a few groups are kept,
    /// preferring one for each rule.
    pub fn summarize_findings(&self, min_severity: Severity, is_complete: bool) -> FindingSummary<'_> {
        let mut findings = Vec::from_iter(self.findings.iter().filter(|finding| finding.severity >= min_severity));
        findings.sort_by(|a, b| (b.severity, &a.file, &a.rule.id).cmp(&(a.severity, &b.file, &b.rule.id)));
        let mut seen_rules = BTreeSet::new();
        let chunks = findings.chunk_by(|a, b| (a.severity, &a.file, a.rule) == (b.severity, &b.file, b.rule));
        let mut groups = Vec::from_iter(chunks.map(|chunk| FindingGroup {
            first: chunk[0],
            other_lines: chunk[1..].iter().map(|finding| finding.line).collect(),
            introduces_rule: seen_rules.insert(&chunk[0].rule.id),
        }));
        groups.sort_by_key(|group| (std::cmp::Reverse(group.first.severity), !group.introduces_rule));
        let omitted_groups =
            groups.split_off(if is_complete { groups.len() } else { groups.len().min(MAX_DEFAULT_GROUPS) });
        FindingSummary { groups, omitted_groups }
    }
}

impl FindingSummary<'_> {
    /// Returns a sentence that counts the findings that are not shown, and names their rules.
    pub fn describe_omissions(&self) -> Option<String> {
        let max_severity = self.omitted_groups.first()?.first.severity;
        let count = self.omitted_groups.iter().map(|group| 1 + group.other_lines.len()).sum();
        let rules = BTreeSet::from_iter(self.omitted_groups.iter().map(|group| &group.first.rule.id));
        let rules = text::summarize(&text::join_with_commas(rules), 100);
        Some(format!("{}, up to {max_severity} ({rules}); -v shows all", text::format_count(count, "more finding")))
    }
}

impl FindingGroup<'_> {
    /// Returns the lines that show the code or text of the first finding, preceded by the source of its data flow.
    pub fn format_excerpts(&self) -> Vec<String> {
        let Finding { excerpt, source, file, line, .. } = self.first;
        let mut lines = match source {
            Some(source) => {
                vec![
                    format!("from {}:{} > {}", source.file, source.line, source.excerpt),
                    format!("  to {file}:{line} > {excerpt}"),
                ]
            }
            None => vec![format!("> {excerpt}")],
        };
        lines.extend(self.format_other_lines());
        lines
    }

    fn format_other_lines(&self) -> Option<String> {
        let noun = if self.other_lines.len() == 1 { "line" } else { "lines" };
        (!self.other_lines.is_empty()).then(|| format!("also on {noun} {}", text::join_with_commas(&self.other_lines)))
    }
}

impl fmt::Display for FindingGroup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first.fmt(f)?;
        self.format_other_lines().map_or(Ok(()), |lines| write!(f, ", {lines}"))
    }
}
