//! Terminal and HTML output. Data goes to stdout; progress, warnings and errors to stderr.

mod actions;
pub(crate) mod cyclonedx;
mod html;
mod line;
mod logging;
mod prompt;
pub(crate) mod sarif;
mod terminal;
mod text_buffer;

pub(crate) use actions::{Annotation, IS_IN_ACTIONS};
pub(crate) use html::HtmlPage;
pub(crate) use line::{Line, style};
pub(crate) use logging::init_logging;
pub(crate) use terminal::{Terminal, Verbosity};
pub(crate) use text_buffer::{Render, TextBuffer};
