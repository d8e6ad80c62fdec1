//! Finds commands in sentences, comments, strings and data.

use std::ops::Range;

use super::CodeLayout;
use super::languages::starts_with_command;
use crate::code::{ExecutionContext, Language, Snippet, SnippetSource};
use crate::indicators::has_command_indicator;
use crate::{indicators, lines};

/// The maximum distance in bytes from a command indicator to either end of its command.
const MAX_COMMAND_RADIUS: usize = 2048;

impl CodeLayout {
    /// Adds the commands on each line that contains a command indicator. Lines that are already parsed as shell or
    /// PowerShell are skipped, unless they are comments or may contain a load-time command.
    pub(super) fn add_inline_commands(&mut self, text: &str, language: Option<Language>) {
        let is_parsed = |snippet: &&Snippet| {
            !matches!(snippet.source, SnippetSource::Decoded(_))
                && matches!(snippet.language, Language::Shell | Language::PowerShell)
        };
        let mut parsed_ranges = self
            .snippets
            .iter()
            .filter(is_parsed)
            .map(|snippet| snippet.range.clone())
            .collect::<Vec<_>>()
            .into_iter()
            .peekable();
        let mut scanned_until = 0;
        for position in indicators::find_end_offsets(text) {
            if position < scanned_until {
                continue;
            }
            while parsed_ranges.next_if(|range| range.end <= position).is_some() {}
            let search_range =
                position.saturating_sub(MAX_COMMAND_RADIUS).max(scanned_until)..position + MAX_COMMAND_RADIUS;
            let Range { start, mut end } = lines::find_line_range(text, position, search_range.clone());
            while end < search_range.end
                && text[end..].starts_with('\n')
                && text[..end].trim_end_matches('\r').ends_with('\\')
            {
                end = lines::find_line_range(text, end + 1, end + 1..search_range.end).end;
            }
            let is_comment = text[start..position].trim_start().starts_with('#');
            scanned_until = end;
            let may_have_load_time_command = language.is_none() && text[start..end].contains("!`");
            if is_comment
                || may_have_load_time_command
                || !parsed_ranges.peek().is_some_and(|range| range.contains(&position))
            {
                self.add_line_commands(text, start..end, may_have_load_time_command);
            }
        }
    }

    /// Splits the byte range `line` of `text` at backticks, and adds the command in each segment that has one.
    fn add_line_commands(&mut self, text: &str, line: Range<usize>, may_have_load_time_command: bool) {
        let mut start = line.start;
        let segments: Vec<_> = text[line].split('`').collect();
        for (index, segment) in segments.iter().enumerate() {
            let is_code_span = index % 2 == 1 && index + 1 < segments.len();
            let is_load_time = is_code_span
                && may_have_load_time_command
                && segments[index - 1]
                    .strip_suffix('!')
                    .is_some_and(|before| (before.is_empty() && index == 1) || before.ends_with(char::is_whitespace));
            if is_load_time {
                self.add_snippet(start..start + segment.len(), Language::Shell, ExecutionContext::Automatic);
            } else if has_command_indicator(segment) {
                self.add_inferred_command(segment, start, is_code_span);
            }
            start += segment.len() + 1;
        }
    }

    /// Adds the first command in `segment`, if any. `base_offset` is the offset of `segment` in the document.
    fn add_inferred_command(&mut self, segment: &str, base_offset: usize, is_code_span: bool) {
        let mut starts = [0]
            .into_iter()
            .chain(segment.match_indices([' ', '\t', '@', '"', '\'', '(', '>']).map(|(position, _)| position + 1));
        let Some(start) =
            (if is_code_span { Some(0) } else { starts.find(|position| starts_with_command(&segment[*position..])) })
        else {
            return;
        };
        let rest = &segment[start..];
        let quote = segment[..start].chars().next_back().filter(|quote| matches!(quote, '"' | '\''));
        let closing_quote = quote.and_then(|quote| {
            rest.match_indices(quote).map(|(position, _)| position).find(|position| !rest[..*position].ends_with('\\'))
        });
        let code = rest[..closing_quote.unwrap_or(rest.len())]
            .trim_end()
            .trim_end_matches("-->")
            .trim_end_matches([' ', '.', ',']);
        let is_powershell = ["iex", "IEX", "Invoke-", "New-Object"].iter().any(|indicator| code.contains(indicator))
            && !code.starts_with("powershell");
        self.snippets.push(Snippet {
            range: base_offset + start..base_offset + start + code.len(),
            language: if is_powershell { Language::PowerShell } else { Language::Shell },
            execution_context: ExecutionContext::Inferred,
            source: if quote.is_some() && code.contains('\\') {
                SnippetSource::Decoded(code.replace("\\\"", "\"").replace("\\n", "\n"))
            } else {
                SnippetSource::Verbatim
            },
        });
    }
}
