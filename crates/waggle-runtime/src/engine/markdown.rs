//! Renders a transcript as Markdown. Text from participants is escaped so that it cannot load images or inject HTML.

use std::fmt::Write;

use pulldown_cmark::{Parser, Tag};
use waggle_session::SessionPlan;
use waggle_types::text;

use super::{Event, ParsedTranscript};

pub fn render_markdown(transcript: &ParsedTranscript) -> String {
    let mut document = String::new();
    let has_verdicts = matches!(transcript.run_start.plan, SessionPlan::Dialogue(_));
    let _ = writeln!(
        document,
        "# {}\n\nRun {}, started {:.0}.",
        escape_inline(&transcript.run_start.name),
        transcript.run_start.id,
        transcript.run_start.time
    );
    for (index, event) in transcript.events.iter().enumerate() {
        let _ = match event {
            Event::RunStart(run_start) if run_start.task.is_empty() => Ok(()),
            Event::RunStart(run_start) => {
                write!(
                    document,
                    "\n## {}\n\n{}",
                    if index == 0 { "Task" } else { "The user adds" },
                    format_code_block(&run_start.task)
                )
            }
            Event::TurnStart { turn, agent, model, .. } => {
                write!(document, "\n## {turn}. {} ({})\n\n", escape_inline(agent), escape_inline(&model.to_string()))
            }
            Event::ToolCall { tool, arguments, .. } => {
                writeln!(document, "- {}", escape_inline(&format!("{tool} {arguments}")))
            }
            Event::ToolResult { is_error: true, text, .. } => writeln!(document, "  - failed: {}", escape_inline(text)),
            Event::Truncation { subject } => writeln!(document, "- Cut to fit: {}", escape_inline(subject)),
            Event::FileChange { path, .. } => writeln!(document, "- Changed {}", escape_inline(path)),
            Event::FileConflict { path, previous_agent, .. } => {
                writeln!(document, "- {} had changed {} too", escape_inline(previous_agent), escape_inline(path))
            }
            Event::TurnEnd { content, .. } => {
                let verdict = if has_verdicts {
                    format!("\nCounted as **{}**.\n", content.verdict.as_str())
                } else {
                    String::new()
                };
                write!(document, "\n{}{verdict}", format_block_quote(&content.text))
            }
            Event::RunEnd(run_end) => {
                let _ = writeln!(document, "\n## {}", run_end.format_headline());
                document.extend(run_end.message.iter().map(|message| format!("\n{}\n", escape_inline(message))));
                for (heading, items) in
                    run_end.summary.get_sections().into_iter().filter(|(_, items)| !items.is_empty())
                {
                    let _ = writeln!(document, "\n### {heading}\n");
                    document.extend(items.iter().map(|item| format!("- {}\n", escape_inline(item))));
                }
                Ok(())
            }
            _ => Ok(()),
        };
    }
    document.replace("\n\n\n", "\n\n").replace(|c| c != '\n' && text::is_control_or_hidden(c), "\u{fffd}")
}

fn escape_inline(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>&#|~".contains(c).then_some('\\').into_iter().chain([c]);
    text::summarize(text, 500).chars().flat_map(escape).collect()
}

fn format_code_block(text: &str) -> String {
    let longest_backtick_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    format!(
        "{0}text\n{1}\n{0}\n",
        "`".repeat(longest_backtick_run.max(2) + 1),
        Vec::from_iter(text.trim().lines()).join("\n")
    )
}

/// Formats `text` as a block quote, whose end closes any Markdown construct that `text` leaves open.
/// Falls back to a code block if `text` contains HTML or an image.
fn format_block_quote(text: &str) -> String {
    let quote: String = text.trim().lines().map(|line| format!("> {}\n", line.replace('\r', ""))).collect();
    let is_html_or_image = |event: pulldown_cmark::Event<'_>| {
        use pulldown_cmark::Event::{Html, InlineHtml, Start};
        matches!(event, Html(_) | InlineHtml(_) | Start(Tag::Image { .. }))
    };
    // Any `![` counts as an image, because an undefined image reference could resolve to a definition in another turn.
    if quote.contains("![") || Parser::new(&quote).any(is_html_or_image) { format_code_block(text) } else { quote }
}
