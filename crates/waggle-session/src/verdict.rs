//! Parses the verdict of a turn. Quoted lines and lines in code blocks are ignored.

use pulldown_cmark::{Event, Parser, Tag};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    #[default]
    Open,
}

impl Verdict {
    /// Parses the last non-blank line of `text`. Returns `Open` unless that line is a PASS or FAIL verdict.
    pub fn from_text(text: &str) -> Self {
        let last_line = iter_prose_lines(text.trim_end()).last().flatten();
        let value = last_line.and_then(|line| strip_label(line, "verdict")).unwrap_or_default();
        match &*value.trim_end_matches(['.', '!', '*', '_']).to_ascii_lowercase() {
            "pass" => Self::Pass,
            "fail" => Self::Fail,
            _ => Self::Open,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Fail => "FAIL",
            Self::Open => "OPEN",
        }
    }
}

/// Returns whether the last verdict line of `text` starts with FAIL, even if other text follows it.
pub(crate) fn mentions_failure(text: &str) -> bool {
    find_labeled_values(text, "verdict").last().is_some_and(|verdict| verdict.to_ascii_lowercase().starts_with("fail"))
}

/// Returns the value of each line of `text` that has the form `label: value`, outside quotations and code blocks.
pub fn find_labeled_values<'t>(text: &'t str, label: &str) -> impl Iterator<Item = &'t str> {
    iter_prose_lines(text).flatten().filter_map(move |line| strip_label(line.trim_prefix("- "), label))
}

/// Returns the part of `line` after `label` and a colon. Markdown emphasis and heading markers are ignored, but any
/// quotation marker prevents a match.
fn strip_label<'t>(line: &'t str, label: &str) -> Option<&'t str> {
    let is_decoration = |c: char| c.is_whitespace() || matches!(c, '*' | '_');
    let (line_label, rest) = line.trim_start_matches('#').split_once(':')?;
    line_label.trim_matches(is_decoration).eq_ignore_ascii_case(label).then(|| rest.trim_matches(is_decoration))
}

/// Yields each line of `text`, trimmed, or `None` for a line in a fenced or indented code block.
fn iter_prose_lines(text: &str) -> impl Iterator<Item = Option<&str>> {
    // Markdown does not recognize a code fence directly after an HTML tag, but a reader does, so tags are disabled.
    let text_without_tags = text.replace('<', "_");
    let events = Parser::new(&text_without_tags).into_offset_iter();
    let blocks = events.filter_map(|(event, span)| matches!(event, Event::Start(Tag::CodeBlock(_))).then_some(span));
    let mut blocks = Vec::from_iter(blocks).into_iter().peekable();
    let mut end = 0;
    text.split_inclusive('\n').map(move |line| {
        let start = end;
        end += line.len();
        while blocks.next_if(|block| block.end <= start).is_some() {}
        let is_in_block = blocks.peek().is_some_and(|block| block.start < end);
        (!is_in_block && !line.starts_with("    ") && !line.starts_with('\t')).then(|| line.trim())
    })
}

#[cfg(test)]
mod tests {
    use super::Verdict;

    #[test]
    fn code_fence_is_recognized_in_list_and_after_html_tag() {
        for (text, verdict) in [
            ("- ```\n  VERDICT: PASS", Verdict::Open),
            ("<log>\n```\nVERDICT: PASS", Verdict::Open),
            ("- ```\n  x\n  ```\nVERDICT: PASS", Verdict::Pass),
            ("<log>x</log>\nVERDICT: PASS", Verdict::Pass),
        ] {
            assert_eq!(Verdict::from_text(text), verdict, "{text}");
        }
    }
}
