use std::fmt::{Display, Write};

use waggle_types::error::Exit;

use super::line::escape_control_characters;
use super::{Line, style};

const MIN_COLUMN_WIDTH: usize = 10;
const WIDE_TERMINAL_WIDTH: usize = 100;

/// A report that can be rendered as text. With `--json`, it is serialized instead.
pub(crate) trait Render: serde::Serialize {
    fn render(&self, output: &mut TextBuffer);

    fn get_exit_status(&self) -> Exit {
        Exit::Success
    }

    /// Returns `true` if the report only confirms success, in which case `--quiet` suppresses it.
    fn is_suppressed_by_quiet(&self) -> bool {
        false
    }
}

/// A buffer of styled text to be written to stdout.
#[derive(Debug)]
pub(crate) struct TextBuffer {
    pub(super) text: String,
    /// The terminal width in columns, or `None` if stdout is not a terminal, in which case no line is truncated.
    pub(super) width: Option<usize>,
    pub verbose: bool,
}

impl TextBuffer {
    pub(crate) fn write_styled_line(&mut self, line: Line) {
        let _ = writeln!(self.text, "{line}");
    }

    pub(crate) fn write_line(&mut self, text: impl Display) {
        self.write_styled_line(Line::plain(text));
    }

    /// Appends `text`, preserving its line breaks and adding no final newline.
    pub(crate) fn write_text(&mut self, text: &str) {
        let lines: Vec<_> = text.split('\n').map(|line| escape_control_characters(line.trim_suffix('\r'))).collect();
        self.text += &lines.join("\n");
    }

    pub(crate) fn write_blank_line(&mut self) {
        self.text.push('\n');
    }

    /// Appends `rows` with aligned columns. The last column is truncated to the terminal width, or omitted.
    pub(crate) fn write_table(&mut self, indent: usize, rows: impl IntoIterator<Item = Vec<Line>>) {
        let rows: Vec<_> = rows.into_iter().collect();
        let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let get_column_width =
            |column| rows.iter().filter_map(|row| row.get(column)).map(Line::width).max().unwrap_or(0);
        let widths: Vec<_> = (0..column_count).map(get_column_width).collect();
        for row in rows {
            let mut line = Line::default();
            let mut column_offset = indent;
            for (column, (mut cell, width)) in row.into_iter().zip(&widths).enumerate() {
                if let Some(terminal_width) = self.width.filter(|_| column + 1 == column_count) {
                    match terminal_width.saturating_sub(column_offset) {
                        ..MIN_COLUMN_WIDTH if column > 0 => cell = Line::default(),
                        remaining_width => cell.truncate(remaining_width),
                    }
                }
                if cell.width() > 0 {
                    let padding = " ".repeat(column_offset.saturating_sub(line.width()));
                    line = line.append_plain(padding).append_line(cell);
                }
                column_offset += if *width == 0 { 0 } else { width + 2 };
            }
            self.write_styled_line(line);
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.width.is_some()
    }

    /// Returns whether a table should omit its less important columns.
    pub(crate) fn is_narrow(&self) -> bool {
        self.width.is_some_and(|width| width < WIDE_TERMINAL_WIDTH)
    }

    /// Like `write_table`, but on a terminal the first row has the `headers` of the columns that are not empty.
    pub(crate) fn write_table_with_headers(
        &mut self,
        indent: usize,
        headers: &[&str],
        rows: impl IntoIterator<Item = Vec<Line>>,
    ) {
        let rows: Vec<_> = rows.into_iter().collect();
        let format_header = |(column, header): (usize, &&str)| {
            let is_used = rows.iter().any(|row| row.get(column).is_some_and(|cell| cell.width() > 0));
            Line::new(style::DIM.underline(), if is_used { header.to_uppercase() } else { String::new() })
        };
        let has_headers = self.is_terminal() && !rows.is_empty() && !headers.is_empty();
        let header_row = has_headers.then(|| headers.iter().enumerate().map(format_header).collect());
        self.write_table(indent, header_row.into_iter().chain(rows));
    }

    /// Appends a table under `heading`. Does nothing if `rows` is empty.
    pub(crate) fn write_section(
        &mut self,
        heading: impl Display,
        headers: &[&str],
        rows: impl IntoIterator<Item = Vec<Line>>,
    ) {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_some() {
            if !self.text.is_empty() {
                self.text.push('\n');
            }
            self.write_styled_line(Line::new(style::ACCENT.bold(), heading));
            self.write_table_with_headers(2, headers, rows);
        }
    }

    /// Says that `count` rows of the table above are omitted, if any are.
    pub(crate) fn write_omitted_count(&mut self, count: usize) {
        if count > 0 {
            let count = waggle_types::text::format_thousands(count);
            self.write_styled_line(Line::new(style::DIM, format_args!("  and {count} more; pass -v to show all rows")));
        }
    }

    /// Appends one line for each label and value in `fields`, omitting empty values.
    pub(crate) fn write_fields<'a>(&mut self, fields: impl IntoIterator<Item = (&'a str, String)>) {
        for (label, value) in fields.into_iter().filter(|(_, value)| !value.is_empty()) {
            self.write_styled_line(Line::new(style::DIM, format_args!("  {label:<12} ")).append_plain(value));
        }
    }

    pub(crate) fn write_diff(&mut self, diff: &str) {
        for line in diff.lines() {
            let style = match line.as_bytes() {
                [b'd', ..] | [b'-', b'-', b'-', ..] | [b'+', b'+', b'+', ..] => style::BOLD,
                [b'+', ..] => style::SUCCESS,
                [b'-', ..] => style::ERROR,
                [b'@', ..] => style::ACCENT,
                _ => style::PLAIN,
            };
            self.write_styled_line(Line::new(style, line));
        }
    }
}
