//! Redacts API keys from each event, appends it to the transcript and passes it to the frontend.

use std::cell::RefCell;
use std::collections::BTreeSet;

use waggle_types::error::{Error, LogError, Result};

use super::{ApiKeys, Event, Transcript};

pub struct Reporter<'a> {
    pub transcript: Transcript,
    api_keys: &'a ApiKeys,
    on_event: &'a dyn Fn(&Event),
    reported_truncations: RefCell<BTreeSet<String>>,
    write_error: RefCell<Option<Error>>,
}

impl<'a> Reporter<'a> {
    pub fn new(transcript: Transcript, api_keys: &'a ApiKeys, on_event: &'a dyn Fn(&Event)) -> Self {
        Self {
            transcript,
            api_keys,
            on_event,
            reported_truncations: RefCell::default(),
            write_error: RefCell::default(),
        }
    }

    /// Redacts, stores and displays `event`. A write error is deferred until `check_write_error` is called.
    pub(super) fn emit_event(&self, event: Event) {
        let line = serde_json::to_string(&event).unwrap_or_default();
        let redacted_line = self.api_keys.redact(&line);
        let event = if redacted_line == line {
            Some(event)
        } else {
            serde_json::from_str(&redacted_line).ok_or_log("an event is invalid after redaction")
        };
        if !matches!(event, Some(Event::Text { .. }))
            && let Err(error) = self.transcript.append_line(&redacted_line)
        {
            self.write_error.replace(Some(error));
        }
        if let Some(event) = &event {
            (self.on_event)(event);
        }
    }

    /// Emits a truncation event, at most once for each distinct `subject`.
    pub(super) fn report_truncation(&self, subject: String) {
        if self.reported_truncations.borrow_mut().insert(subject.clone()) {
            self.emit_event(Event::Truncation { subject });
        }
    }

    /// Returns the pending transcript write error, if any. A run must stop when it cannot be recorded.
    pub(super) fn check_write_error(&self) -> Result<()> {
        self.write_error.take().map_or(Ok(()), Err)
    }
}
