//! Finds the fenced code blocks that a model would recognize. Unlike CommonMark, this accepts a fence directly after a
//! tag such as `<example>`, and a fence indented by four or more spaces.

use std::ops::Range;

const FENCE_MARKERS: [&str; 2] = ["```", "~~~"];

pub(super) struct Fence<'a> {
    pub language_tag: &'a str,
    pub body: Range<usize>,
    /// The backticks or tildes that open the block.
    delimiter: &'a str,
    /// The number of block quotes that enclose the block.
    quote_depth: usize,
    /// The content indentation of the list item that the fence starts, or 0 if it does not start one.
    item_indent: usize,
}

pub(super) fn find_fences(text: &str) -> Vec<Fence<'_>> {
    let mut marker_offsets =
        Vec::from_iter(FENCE_MARKERS.iter().flat_map(|marker| memchr::memmem::find_iter(text.as_bytes(), marker)));
    marker_offsets.sort_unstable();
    let mut fences = Vec::new();
    let mut scanned_until = 0;
    for marker in marker_offsets {
        if marker >= scanned_until
            && let Some(mut fence) = Fence::parse_opening(text, marker)
        {
            scanned_until = fence.consume_body(text);
            fences.push(fence);
        }
    }
    fences
}

impl<'a> Fence<'a> {
    /// Parses the opening fence at the byte offset `marker`. The returned block has an empty `body`.
    fn parse_opening(text: &'a str, marker: usize) -> Option<Self> {
        let before = text[..marker].trim_end_matches(|c: char| c.is_ascii_digit() || " \t>-*+.)".contains(c));
        let line_prefix = &text[before.len()..marker];
        let list_markers = || line_prefix.split([' ', '\t', '>']).filter(|word| !word.is_empty());
        if !(before.is_empty() || before.ends_with('\n')) || !list_markers().all(is_list_marker) {
            return None;
        }
        let line = text[marker..].split_inclusive('\n').next()?;
        let info = line.trim_start_matches(line.chars().next()?);
        (!info.contains('`')).then(|| Self {
            language_tag: info
                .split([' ', '{', ',', ':', '\r', '\n'])
                .find(|word| !word.is_empty())
                .unwrap_or_default(),
            body: marker + line.len()..marker + line.len(),
            delimiter: &line[..line.len() - info.len()],
            quote_depth: line_prefix.matches('>').count(),
            item_indent: if list_markers().next().is_some() {
                line_prefix.rsplit('>').next().map_or(0, str::len)
            } else {
                0
            },
        })
    }

    /// Extends `body` to the closing fence, or to the end of the enclosing block quote or list item. Returns the offset
    /// at which the text after the block starts.
    fn consume_body(&mut self, text: &str) -> usize {
        for line in text[self.body.start..].split_inclusive('\n') {
            let Some(rest) = self.strip_quote_markers(line) else { break };
            let content = rest.trim_ascii_start();
            let indent = &rest[..rest.len() - content.len()];
            if content.starts_with(self.delimiter) && content.trim_end().chars().all(|c| self.delimiter.starts_with(c))
            {
                return self.body.end + line.len();
            } else if indent.len() < self.item_indent && !indent.contains('\t') && !content.is_empty() {
                break;
            }
            self.body.end += line.len();
        }
        self.body.end
    }

    /// Returns `line` without its block quote markers, or `None` if it is outside the block quote.
    fn strip_quote_markers<'l>(&self, line: &'l str) -> Option<&'l str> {
        (0..self.quote_depth).try_fold(line, |rest, _| rest.trim_ascii_start().strip_prefix('>'))
    }

    /// Returns the body with its block quote markers replaced by spaces, or `None` if it is not in a block quote.
    pub(super) fn blank_quote_markers(&self, text: &str) -> Option<String> {
        let lines = text[self.body.clone()].split_inclusive('\n');
        (self.quote_depth > 0).then(|| lines.map(|line| line.replacen('>', " ", self.quote_depth)).collect())
    }
}

fn is_list_marker(word: &str) -> bool {
    matches!(word, "-" | "*" | "+") || word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok())
}
