//! Builds a self-contained HTML page. All dynamic text is passed as a `Line` and escaped, so it cannot inject markup.

use std::fmt::{self, Display, Write};

use base64::Engine;
use sha2::{Digest, Sha256};

use super::{Line, style};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

pub(crate) struct HtmlPage {
    title: String,
    navigation: String,
    body: String,
}

struct EscapedLine<'a>(&'a Line);

impl Display for EscapedLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (span_style, text) in self.0.spans() {
            let color_classes =
                [(style::SUCCESS, "good"), (style::WARNING, "caution"), (style::ERROR, "bad"), (style::ACCENT, "code")];
            let color = color_classes.into_iter().find(|(color, _)| color.get_fg_color() == span_style.get_fg_color());
            let class = color.or([(style::DIM, "dim"), (style::BOLD, "name")]
                .into_iter()
                .find(|(known_style, _)| *known_style == span_style));
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
            match class {
                Some((_, class)) => write!(f, r#"<span class="{class}">{text}</span>"#)?,
                None => f.write_str(&text)?,
            }
        }
        Ok(())
    }
}

impl HtmlPage {
    /// Creates a page that shows the labeled values in `summary_fields` at the top.
    pub(crate) fn new(title: &str, summary_fields: impl IntoIterator<Item = (&'static str, Line)>) -> Self {
        let format_field =
            |(label, value): (&str, Line)| format!("<div><dt>{label}</dt><dd>{}</dd></div>", EscapedLine(&value));
        let body = format!("<dl>{}</dl>\n", summary_fields.into_iter().map(format_field).collect::<String>());
        Self { title: EscapedLine(&Line::plain(title)).to_string(), navigation: String::new(), body }
    }

    fn add_section(&mut self, heading: &'static str, columns: &[&'static str], rows: impl Iterator<Item = String>) {
        let rows: Vec<_> = rows.map(|row| format!("<tr>{row}</tr>\n")).collect();
        let id = heading.to_lowercase().replace(' ', "-");
        if !rows.is_empty() {
            let _ = write!(self.navigation, r##"<a href="#{id}">{heading}</a> "##);
            let columns: String = columns.iter().map(|column| format!("<th>{column}</th>")).collect();
            let table = format!("<table><thead><tr>{columns}</tr></thead><tbody>\n{}</tbody></table>", rows.concat());
            let _ = writeln!(self.body, r#"<section id="{id}"><h2>{heading}</h2><div>{table}</div></section>"#);
        }
    }

    /// Adds a table under `heading`. Does nothing if `rows` is empty.
    pub(crate) fn add_table(&mut self, heading: &'static str, columns: &[&'static str], rows: &[Vec<Line>]) {
        self.add_section(
            heading,
            columns,
            rows.iter().map(|row| row.iter().map(|cell| format!("<td>{}</td>", EscapedLine(cell))).collect()),
        );
    }

    /// Adds a bar chart under `heading`. Each element of `bars` is a label, a value and a caption.
    pub(crate) fn add_bar_chart(
        &mut self,
        heading: &'static str,
        columns: &[&'static str],
        bars: &[(Line, usize, Line)],
    ) {
        let max_value = bars.iter().map(|(_, value, _)| *value).max().unwrap_or(0).max(1);
        let format_row = |(label, value, caption): &(Line, usize, Line)| {
            let bar = format!(
                r#"<svg role="img" aria-label="{value}"><rect rx="3" height="100%" width="{}%"/></svg>"#,
                value * 100 / max_value
            );
            format!(r#"<td>{}</td><td class="bar">{bar}</td><td>{}</td>"#, EscapedLine(label), EscapedLine(caption))
        };
        self.add_section(heading, columns, bars.iter().map(format_row));
    }
}

impl Display for HtmlPage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [style_hash, script_hash] =
            [STYLE, SCRIPT].map(|text| base64::engine::general_purpose::STANDARD.encode(Sha256::digest(text)));
        let Self { title, navigation, body } = self;
        write!(
            f,
            r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'">
<title>{title}</title><style>{STYLE}</style></head>
<body><header><h1>{title}</h1><input type="search" placeholder="Search this page" aria-label="Search this page"></header>
<nav>{navigation}</nav><main>{body}<p hidden>Nothing matches.</p></main><script>{SCRIPT}</script></body></html>
"#
        )
    }
}
