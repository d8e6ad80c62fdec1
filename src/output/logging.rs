//! Diagnostics on stderr, for `-v`, `-vv` and `WAGGLE_LOG`.

use std::fmt::Display;
use std::io::{self, Write};

use tracing_subscriber::filter::{EnvFilter, LevelFilter, filter_fn};
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::secrets::redact_text;

use super::actions::escape_workflow_commands;
use super::line::escape_control_characters;
use crate::error::CodeExt;

/// Starts logging if `verbose_count` or `WAGGLE_LOG` asks for it. The variable takes precedence.
pub(crate) fn init_logging(verbose_count: u8) -> Result<()> {
    let directives = match (waggle_sys::get_env_var("WAGGLE_LOG"), verbose_count) {
        (Some(value), _) => value.to_string_lossy().into_owned(),
        (None, 0) => return Ok(()),
        (None, 1) => "debug".to_owned(),
        (None, _) => "trace".to_owned(),
    };
    let create_error = |cause: &dyn Display| {
        Code::Usage
            .error(format!("WAGGLE_LOG is not a valid filter: {cause}"))
            .with_hint("set it to a level such as `debug`")
    };
    let filter = EnvFilter::try_new(&directives).map_err(|error| create_error(&error))?;
    // The filter syntax reads a misspelled level as the name of a module, which would disable all logging.
    let is_unknown =
        |word: &&str| !word.contains(['=', '[']) && !word.starts_with("waggle") && word.parse::<LevelFilter>().is_err();
    if let Some(word) = directives.split(',').map(str::trim).find(is_unknown) {
        return Err(create_error(&format_args!("`{word}` is neither a level nor one of waggle's modules")));
    }
    // Libraries log whole requests and protocol messages, which can contain secrets.
    let only_waggle = filter_fn(|metadata| metadata.target().starts_with("waggle"));
    let layer = tracing_subscriber::fmt::layer()
        .with_timer(tracing_subscriber::fmt::time::uptime())
        .with_target(verbose_count > 1)
        .with_span_events(FmtSpan::CLOSE)
        .with_writer(|| RedactingWriter);
    tracing_subscriber::registry().with(filter).with(only_waggle).with(layer).init();
    Ok(())
}

/// Writes one event to stderr as one line, without secrets or control characters.
struct RedactingWriter;

impl Write for RedactingWriter {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let line = escape_control_characters(&redact_text(String::from_utf8_lossy(event).trim_end()));
        writeln!(io::stderr().lock(), "{}", escape_workflow_commands(&line, false))?;
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
