//! A styled line of output. All text is escaped here, so that a package cannot send control sequences to the terminal.

use std::fmt::{self, Display};

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub(crate) mod style {
    use anstyle::{AnsiColor, Style};
    use waggle_session::Color;
    use waggle_types::package::Severity;

    pub(crate) const PLAIN: Style = Style::new();
    pub(crate) const BOLD: Style = Style::new().bold();
    pub(crate) const DIM: Style = Style::new().dimmed();
    pub(crate) const SUCCESS: Style = AnsiColor::Green.on_default();
    pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default();
    pub(crate) const ERROR: Style = AnsiColor::Red.on_default();
    pub(crate) const ACCENT: Style = AnsiColor::Cyan.on_default();

    pub(crate) fn for_participant(color: Color) -> Style {
        let color = match color {
            Color::Blue => AnsiColor::BrightBlue,
            Color::Amber => AnsiColor::Yellow,
            Color::Emerald => AnsiColor::Green,
            Color::Violet => AnsiColor::Magenta,
        };
        color.on_default().bold()
    }

    pub(crate) fn for_severity(severity: Severity) -> Style {
        match severity {
            Severity::Clean => SUCCESS,
            Severity::Low => PLAIN,
            Severity::Medium => WARNING,
            Severity::High | Severity::Critical => ERROR.bold(),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Line(Vec<(Style, String)>);

/// Returns `text` with escape sequences in place of the characters that move the cursor, reorder text or hide it.
pub(super) fn escape_control_characters(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if waggle_types::text::is_control_or_hidden(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped
}

impl Line {
    pub(crate) fn new(style: Style, text: impl Display) -> Self {
        Self::default().append_styled(style, text)
    }

    pub(crate) fn plain(text: impl Display) -> Self {
        Self::new(style::PLAIN, text)
    }

    #[must_use]
    pub(crate) fn append_styled(mut self, style: Style, text: impl Display) -> Self {
        self.0.push((style, escape_control_characters(&text.to_string())));
        self
    }

    #[must_use]
    pub(crate) fn append_plain(self, text: impl Display) -> Self {
        self.append_styled(style::PLAIN, text)
    }

    #[must_use]
    pub(crate) fn append_line(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(super) fn spans(&self) -> impl Iterator<Item = (Style, &str)> {
        self.0.iter().map(|(style, text)| (*style, text.as_str()))
    }

    pub(super) fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    pub(super) fn truncate(&mut self, width: usize) {
        if self.width() <= width {
            return;
        }
        let mut remaining_width = Some(width.saturating_sub(1));
        for (_, text) in &mut self.0 {
            text.retain(|c| {
                remaining_width =
                    remaining_width.and_then(|remaining_width| remaining_width.checked_sub(c.width().unwrap_or(0)));
                remaining_width.is_some()
            });
        }
        self.0.push((style::DIM, "…".to_owned()));
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(style, text)| write!(f, "{style}{text}{style:#}"))
    }
}
