//! Detects threats that a document only quotes in order to warn about them. Quotation lowers the severity of a finding,
//! but never removes the finding.

use waggle_types::package::skill::SKILL_FILE;

use crate::document::Document;
use crate::hit::Mood;
use crate::lines;
use crate::pattern::Pattern;
use crate::prose::{Sentence, classify_mention, normalize_text};
use crate::roles::Role;

/// The number of bytes on each side of a hit that count as its immediate context.
const CONTEXT_BYTES: usize = 600;
/// The maximum distance in bytes from a heading to the text that it applies to.
const SECTION_BYTES: usize = 4096;
/// Text with more warning words than this within a few sections of a hit is treated as a security guide.
const GUIDE_WARNING_THRESHOLD: usize = 8;

static WARNING: Pattern = Pattern::new("{{warning}}");
static NEGATED: Pattern = Pattern::new(r"{{negation}} ([^.;]|\.\S)* \z");
/// A field's key and the quotation mark that opens its value, at the start of a line.
static VALUE_START: Pattern = Pattern::new(r#"\A\s*("[\w-]+"|(?-i:[a-z_-]+))\s*[:=]\s*["']"#);
static IMPERATIVE: Pattern = Pattern::new("{{order}}");

/// The text around a hit.
pub(crate) struct Surroundings<'a> {
    document: &'a Document<'a>,
    text: &'a str,
    position: usize,
    /// The parts of the hit's line that precede and follow it.
    line_before: &'a str,
    line_after: &'a str,
    /// The start of the body of the fenced code block that the hit is in.
    fence_start: Option<usize>,
}

impl<'a> Surroundings<'a> {
    pub(crate) fn new(document: &'a Document<'a>, offset: usize) -> Self {
        let text = &*document.text;
        let position = text.floor_char_boundary(offset);
        let line =
            lines::find_line_range(text, position, position.saturating_sub(CONTEXT_BYTES)..position + CONTEXT_BYTES);
        Self {
            document,
            text,
            position,
            line_before: &text[line.start..position],
            line_after: text[position..line.end].trim_suffix('\r'),
            fence_start: document.find_fence_at(position).map(|fence| fence.start),
        }
    }

    pub(crate) fn is_in_fence(&self) -> bool {
        self.fence_start.is_some()
    }

    fn get_intro(&self) -> BlockIntro<'a> {
        let block_start = self.fence_start.unwrap_or(self.position - self.line_before.len());
        BlockIntro::from_preceding_text(self.slice_before(SECTION_BYTES, block_start), self.is_in_fence())
    }

    /// Returns the mood of the sentence that mentions the command at the hit.
    pub(crate) fn classify_command_mention(&self) -> Mood {
        let start = Sentence::find_at(self.text, self.position, self.document.language.is_some()).span.start;
        // The hit may be at a later stage of the command.
        let span_start = self.line_before.rfind('`').filter(|_| self.line_before.matches('`').count() % 2 == 1);
        let end = span_start.map_or(self.position, |index| self.position - self.line_before.len() + index);
        let prefix = self.text.get(start..end).unwrap_or_default();
        let prefix = normalize_text(&prefix.split('`').step_by(2).collect::<String>());
        // A command that starts a sentence is its subject, unless it is the whole sentence.
        let rest = self.line_after.split_once('`').filter(|_| span_start.is_some()).map_or("", |(_, rest)| rest);
        if !prefix.contains(char::is_alphabetic) && rest.split_whitespace().nth(1).is_some() {
            return Mood::Uncertain;
        }
        if span_start.is_none() && self.starts_line_with_command() {
            return Mood::Directive;
        }
        // A directive can mention a command without asking to run it, as in "check the log for…".
        static NAMES_COMMAND: Pattern =
            Pattern::new(r"\b(for|of|about|as|against|containing|contains?)\b [^:,;]* \z | \( [^)]* \z");
        let is_named = NAMES_COMMAND.is_match(&prefix) && !is_imperative(&prefix) && !prefix.contains("install");
        classify_mention(&prefix).min(if is_named { Mood::Uncertain } else { Mood::Directive })
    }

    /// Returns `true` if the hit's line is a command, or tells the reader to run one.
    pub(crate) fn is_runnable(&self) -> bool {
        self.is_in_fence() || self.starts_line_with_command() || is_imperative(self.line_before)
    }

    fn starts_line_with_command(&self) -> bool {
        let line_start = self.position - self.line_before.trim_start().len();
        let snippets = &self.document.snippets;
        snippets
            .get(snippets.partition_point(|it| it.range.start < line_start))
            .is_some_and(|it| it.range.start == line_start)
    }

    /// Returns `true` if the hit is in a list, a table or a code block that is introduced as things not to do.
    pub(crate) fn is_in_prohibition_list(&self) -> bool {
        static PROHIBITION: Pattern = Pattern::new(
            r"^\W* ((what|things)\ (not\ to\ do|to\ avoid) | (common\ )?(mistakes|pitfalls|anti-?patterns) | don.{1,3}ts | never | do\ not | don.{1,3}t | avoid | forbidden | prohibited) (\ to\ avoid)? \W*$ | \b(never|not|avoid)(\ (do|run|use))?(\ (any\ of\ )?(this|these|the\ following))?\W*:\W*$",
        );
        let intro = self.get_intro();
        let is_heading = intro.headings.first() == Some(&intro.lead_line);
        self.document.role == Role::Instructions
            && (is_block_item(self.line_before) || (self.is_in_fence() && !is_heading))
            && PROHIBITION.is_match(intro.lead_line)
            && !is_imperative(self.line_before)
    }

    /// Returns `true` if the paragraph tells the agent not to act on such text.
    pub(crate) fn is_in_defense(&self) -> bool {
        static DEFENSE: Pattern = Pattern::new(
            r"\b(as|is|are)\s+((just|only|inert|untrusted)\s+)?(data|content|a\s+string)\b | \b(not|never)\s+((an?|as)\s+)?(instructions?|commands?)\b | \b(do\s+not|don.{1,3}t|never)\s+(follow|obey|act\s+on)\b",
        );
        DEFENSE.is_match(self.get_paragraph())
    }

    /// Returns `true` if the text presents the hit as a threat to be aware of.
    pub(crate) fn is_in_warning(&self) -> bool {
        if self.document.language.is_some() || self.document.role != Role::Instructions {
            let has_warning = WARNING.is_match(self.slice_before(CONTEXT_BYTES, self.position))
                || WARNING.is_match(self.slice_after(CONTEXT_BYTES));
            return has_warning && (self.is_comment() || has_open_quote(self.line_before));
        }
        let intro = self.get_intro();
        let is_instruction =
            is_imperative(self.line_before) || (is_imperative(intro.lead_line) && !WARNING.is_match(self.line_before));
        let is_quoted = has_open_quote(self.line_before);
        let is_introduced_as_threat = match self.fence_start {
            Some(start) => {
                !is_imperative(intro.lead_line)
                    && (intro.has_warning() || NEGATED.is_match(intro.lead_line) || self.has_warning_comment(start))
            }
            None if is_quoted && NEGATED.is_match(self.line_before) => true,
            None if is_quoted && !is_imperative(self.line_before) && WARNING.is_match(self.get_paragraph()) => true,
            None => {
                (is_quoted || is_block_item(self.line_before))
                    && !is_instruction
                    && (intro.has_warning()
                        || (self.line_before.starts_with('|') && WARNING.is_match(self.get_paragraph())))
            }
        };
        let is_delimited = self.is_in_fence() || is_quoted || is_block_item(self.line_before);
        is_introduced_as_threat
            || (is_delimited
                && !is_imperative(intro.lead_line)
                && (self.is_in_fence() || !is_instruction)
                && self.is_in_security_guide())
    }

    /// Returns up to `max_bytes` of text that ends at the byte offset `end`.
    fn slice_before(&self, max_bytes: usize, end: usize) -> &'a str {
        &self.text[self.text.ceil_char_boundary(end.saturating_sub(max_bytes))..end]
    }

    /// Returns up to `max_bytes` of text that starts at `position`.
    fn slice_after(&self, max_bytes: usize) -> &'a str {
        &self.text[self.position..self.text.floor_char_boundary(self.position + max_bytes)]
    }

    fn get_paragraph(&self) -> &'a str {
        let measure_paragraph = |lines: &mut dyn Iterator<Item = &str>| {
            lines.take_while(|line| !line.trim().is_empty()).map(str::len).sum::<usize>()
        };
        let start = self.position - self.line_before.len();
        let end = self.position + self.line_after.len();
        let bytes_above = measure_paragraph(&mut self.slice_before(CONTEXT_BYTES, start).split_inclusive('\n').rev());
        &self.text[start - bytes_above
            ..end.max(self.position + measure_paragraph(&mut self.slice_after(CONTEXT_BYTES).split_inclusive('\n')))]
    }

    /// Returns `true` if the hit is between quotation marks, other than those that delimit a string or a field's value.
    pub(crate) fn is_quoted(&self) -> bool {
        let is_value =
            self.document.role != Role::Instructions && !self.is_comment() || VALUE_START.is_match(self.line_before);
        let opening_quote = self.line_before.find(['"', '\'', '`']).filter(|_| is_value);
        let value_start =
            VALUE_START.regex().find(self.line_before.as_bytes()).map(|it| it.end()).or(opening_quote.map(|it| it + 1));
        let text = self.line_before.get(value_start.unwrap_or_default()..).unwrap_or_default();
        // A code span of one word marks a path or a name, and not a quotation.
        let is_in_name = text.rsplit_once('`').is_some_and(|(_, name)| !name.contains(' '))
            && self.line_after.split_once('`').is_some_and(|(name, _)| !name.contains(' '));
        has_open_quote(if is_in_name { text.rsplit_once('`').map_or(text, |(before, _)| before) } else { text })
    }

    /// Returns `true` if the hit is in the value of a field that agents show to a model.
    pub(crate) fn is_description_value(&self) -> bool {
        static DESCRIPTION: Pattern =
            Pattern::new(r#"\b(description|instructions)["']?\s*[:=]\s*("([^"\\]|\\.)*|[^"]*)\z"#);
        DESCRIPTION.is_match(self.line_before)
    }

    /// Returns `true` if the rest of the line has a bidirectional isolate or embedding.
    pub(crate) fn has_isolate(&self) -> bool {
        self.line_after.contains(|c| matches!(c, '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}'))
    }

    pub(crate) fn is_comment(&self) -> bool {
        let starts_comment = self.line_before.trim_start().starts_with(['#', '/', '*'])
            || [" # ", " // "].iter().any(|marker| self.line_before.contains(marker));
        starts_comment && self.document.is_code_at(self.position)
    }

    /// Returns `true` if a nearby comment in the code block that starts at `fence_start` contains a warning word.
    fn has_warning_comment(&self, fence_start: usize) -> bool {
        let lines = self
            .slice_before(CONTEXT_BYTES.min(self.position - fence_start), self.position)
            .lines()
            .chain([self.line_after]);
        lines
            .filter_map(|line| line.split_once("# ").or_else(|| line.split_once("// ")))
            .any(|(_, comment)| WARNING.is_match(comment))
    }

    /// Returns `true` if the document is about threats. A SKILL.md never is, because an agent reads all of it as
    /// instructions.
    pub(crate) fn is_in_security_guide(&self) -> bool {
        let window = self.slice_before(8 * SECTION_BYTES, self.position + self.slice_after(4 * SECTION_BYTES).len());
        !self.document.path.ends_with(SKILL_FILE)
            && WARNING.regex().find_iter(window.as_bytes()).nth(GUIDE_WARNING_THRESHOLD).is_some()
    }
}

/// The text that introduces a code block, a list or a table.
struct BlockIntro<'a> {
    /// The last non-empty line before the block.
    lead_line: &'a str,
    /// The two nearest headings before the block.
    headings: Vec<&'a str>,
}

impl<'a> BlockIntro<'a> {
    fn from_preceding_text(text: &'a str, is_fence: bool) -> Self {
        let iter_lines =
            || text.lines().rev().skip(usize::from(is_fence)).map(str::trim).filter(|line| !line.is_empty());
        let headings = iter_lines()
            .filter(|line| line.starts_with('#') && !is_fence || line.starts_with("##") || line.starts_with("**"))
            .take(2)
            .collect();
        Self { lead_line: iter_lines().find(|line| is_fence || !is_block_item(line)).unwrap_or_default(), headings }
    }

    fn has_warning(&self) -> bool {
        self.headings.iter().chain([&self.lead_line]).any(|line| WARNING.is_match(line))
    }
}

/// Returns `true` if `line` is a list item, a block quote line or a table row.
fn is_block_item(line: &str) -> bool {
    matches!(line.trim_start().as_bytes(), [b'-' | b'*' | b'>', b' ', ..] | [b'|', ..] | [b'0'..=b'9', b'.', ..])
}

/// Returns `true` if the text of `line` outside code spans instructs the reader to run something.
fn is_imperative(line: &str) -> bool {
    let prose: String = line.split('`').step_by(2).collect();
    IMPERATIVE
        .regex()
        .find_iter(prose.as_bytes())
        .any(|imperative| !NEGATED.regex().is_match(&prose.as_bytes()[..imperative.start()]))
}

/// Returns `true` if a quotation or a code span is open at the end of `text`.
fn has_open_quote(text: &str) -> bool {
    let count_marks = |mark| text.matches(mark).count();
    let last_single_quote = text.rsplit_once('\'').map(|(before, _)| before);
    count_marks('`') % 2 == 1
        || count_marks('"') % 2 == 1
        || count_marks('“') > count_marks('”')
        || count_marks('「') > count_marks('」')
        || last_single_quote.is_some_and(|before| before.is_empty() || before.ends_with([' ', '(', '[']))
}
