//! The audit log: an append-only, hash-chained JSON Lines file.
//!
//! Each line contains the hash of the previous line, and ends with the hash of its own content. The newest hash is also
//! stored in `audit.head`, because the chain alone cannot reveal truncation.

mod event;

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

pub use event::{AuditAction, AuditEvent, RecordedFinding};
use serde::{Deserialize, Serialize};
use waggle_sys as sys;
use waggle_sys::LockMode;
use waggle_types::error::{Annotate, LogError, Result, check_json_format_version};
use waggle_types::package::Digest;
use waggle_types::{secrets, text};

use crate::config::Home;

const VERSION: u64 = 1;
/// The number of bytes that are read from the end of the file to find the last event.
const MAX_EVENT_BYTES: u64 = 32 << 10;
const HASH_KEY: &str = ",\"hash\":\"";

#[derive(Debug)]
pub struct AuditLog {
    pub path: PathBuf,
    head_path: PathBuf,
}

/// One line of the audit log, before its hash is appended.
#[derive(Serialize)]
struct Record<'a> {
    format: u64,
    #[serde(flatten)]
    event: &'a AuditEvent,
    #[serde(rename = "change")]
    change_id: &'a str,
    #[serde(rename = "prev")]
    previous_hash: Option<Digest>,
}

/// The fields of a line that form the hash chain.
#[derive(Deserialize)]
struct ChainLink {
    format: u64,
    #[serde(rename = "change")]
    change_id: String,
    #[serde(rename = "prev")]
    previous_hash: Option<Digest>,
    hash: Digest,
}

/// The line at which verification of the hash chain fails, and the cause.
#[derive(Debug, Serialize)]
pub struct ChainBreak {
    pub line: usize,
    pub cause: &'static str,
}

impl AuditLog {
    pub fn new(home: &Home) -> Self {
        Self { path: home.waggle_directory.join("audit.jsonl"), head_path: home.waggle_directory.join("audit.head") }
    }

    pub fn get_size(&self) -> u64 {
        self.path.metadata().map_or(0, |metadata| metadata.len())
    }

    /// Appends `events` under `change_id`. If the write fails, none of them is recorded.
    pub fn append(&self, change_id: &str, events: &[AuditEvent]) -> Result<()> {
        self.try_append(change_id, events).map_err(|error| {
            if error.code() == waggle_types::Code::NewerFormat {
                return error;
            }
            error
                .with_context("the audit log cannot be written, so nothing was changed")
                .with_hint("make the audit log writable, or set WAGGLE_HOME to a writable directory")
        })
    }

    fn try_append(&self, change_id: &str, events: &[AuditEvent]) -> Result<()> {
        let mut file = sys::open_for_appending(&self.path)?;
        sys::lock_file(&file, LockMode::Exclusive, || ())?;
        let size = file.metadata()?.len();
        let (mut previous_hash, ends_with_newline) = self.find_chain_end(&mut file, size)?;
        let mut lines = String::from(if ends_with_newline { "" } else { "\n" });
        for event in events {
            let source = secrets::redact_text(&event.source);
            let reason = event.reason.as_deref().map(secrets::redact_text);
            let event = &AuditEvent { source, reason, ..event.clone() };
            let json = serde_json::to_string(&Record { format: VERSION, event, change_id, previous_hash })
                .map_err(io::Error::from)?;
            let body = json.trim_suffix('}');
            let hash = Digest::hash_bytes(body);
            lines.extend([body, HASH_KEY, &hash.to_string(), "\"}\n"]);
            previous_hash = Some(hash);
        }
        if let Err(error) = sys::check_fault_point()
            .and_then(|()| file.write_all(lines.as_bytes()))
            .and_then(|()| sys::check_fault_point())
            .and_then(|()| file.sync_data())
            .and_then(|()| self.path.parent().filter(|_| size == 0).map_or(Ok(()), sys::sync_directory))
        {
            sys::truncate_file(&self.path, size).ok_or_log("cannot remove a partial write from the audit log");
            return Err(error.into());
        }
        // The events are durable, and readers tolerate an outdated `audit.head`, so a write error is only logged.
        if let Some(head) = previous_hash {
            self.write_head(head).ok_or_log("cannot update audit.head");
        }
        Ok(())
    }

    /// Overwrites the fixed-length `audit.head` in place, because replacing a file forces a flush on ext4.
    fn write_head(&self, head: Digest) -> io::Result<()> {
        let mut file = fs_err::OpenOptions::new().write(true).create(true).truncate(false).open(&self.head_path)?;
        sys::inherit_owner(&self.head_path);
        file.write_all(format!("{head}\n").as_bytes())
    }

    fn read_head(&self) -> Result<Option<Digest>> {
        Ok(sys::read_optional(&self.head_path)?
            .and_then(|bytes| text::decode(&bytes).trim().parse::<Digest>().ok_or_log("audit.head is corrupt")))
    }

    /// Returns the previous hash for the next line, and whether `file` ends with a complete line. If no line has the
    /// hash in `audit.head`, that hash is still returned, so that the truncation remains detectable.
    fn find_chain_end(&self, file: &mut std::fs::File, size: u64) -> Result<(Option<Digest>, bool)> {
        let head = self.read_head()?;
        let mut tail = Vec::new();
        file.seek(SeekFrom::Start(size.saturating_sub(MAX_EVENT_BYTES)))?;
        file.read_to_end(&mut tail)?;
        self.check_format(tail.trim_ascii_end().rsplit(|byte| *byte == b'\n').next().unwrap_or_default())?;
        let ends_with_newline = tail.last().is_none_or(|byte| *byte == b'\n');
        if head.is_some_and(|head| tail.ends_with(format!("{HASH_KEY}{head}\"}}\n").as_bytes())) {
            return Ok((head, ends_with_newline));
        }
        file.rewind()?;
        let mut last_hash = None;
        let mut has_head = head.is_none();
        for line in BufReader::new(file).split(b'\n') {
            if let Ok(link) = serde_json::from_slice::<ChainLink>(&line?) {
                has_head |= Some(link.hash) == head;
                last_hash = Some(link.hash);
            }
        }
        Ok((if has_head { last_hash } else { head }, ends_with_newline))
    }

    fn check_format(&self, line: &[u8]) -> Result<()> {
        check_json_format_version(line, "format", VERSION).map_err(|error| error.with_context(self.path.display()))
    }

    fn open_reader(&self) -> Result<Option<BufReader<fs_err::File>>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let file = fs_err::File::open(&self.path)?;
        sys::lock_file(file.file(), LockMode::Shared, || ())?;
        Ok(Some(BufReader::new(file)))
    }

    /// Returns whether the log has an event of `change_id`. `size` is the log's size in bytes when that change began.
    pub fn contains_change(&self, change_id: &str, size: u64) -> Result<bool> {
        let Some(mut reader) = self.path.is_file().then(|| self.open_reader()).transpose()?.flatten() else {
            return Ok(false);
        };
        reader.seek(SeekFrom::Start(size))?;
        for line in reader.split(b'\n') {
            if serde_json::from_slice::<ChainLink>(&line?).is_ok_and(|link| link.change_id == change_id) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns up to `count` events that match `predicate`, newest first. Only the last 4 MiB of the file are read, and
    /// the hash chain is not verified.
    pub fn read_latest_events(&self, count: usize, predicate: impl Fn(&AuditEvent) -> bool) -> Result<Vec<AuditEvent>> {
        let Some(mut reader) = self.open_reader()? else { return Ok(Vec::new()) };
        let mut tail = Vec::new();
        reader.seek(SeekFrom::Start(self.get_size().saturating_sub(4 << 20)))?;
        reader.read_to_end(&mut tail)?;
        let events = tail.rsplit(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        Ok(events.filter(predicate).take(count).collect())
    }

    /// Calls `visit` with each event, oldest first, and returns the first break in the hash chain.
    pub fn read_events(&self, mut visit: impl FnMut(AuditEvent)) -> Result<Option<ChainBreak>> {
        let reader = self.open_reader()?;
        let mut unseen_head = self.read_head()?;
        let mut first_break = None;
        let mut previous_hash = None;
        let mut line_number = 0;
        for line in reader.into_iter().flat_map(|reader| reader.split(b'\n')) {
            line_number += 1;
            let line = line?;
            let line = text::decode(&line);
            let cause = match serde_json::from_str::<ChainLink>(&line) {
                // The line is blank, or a partial write. A lost event would cause a hash mismatch on the next line.
                Err(error) if error.is_eof() => continue,
                Err(_) => self.check_format(line.as_bytes()).map(|()| Some("the line is not an event"))?,
                Ok(link) => {
                    if link.format != VERSION {
                        self.check_format(line.as_bytes())?;
                    }
                    if let Ok(event) = serde_json::from_str::<AuditEvent>(&line) {
                        visit(event);
                    }
                    unseen_head.take_if(|head| *head == link.hash);
                    find_chain_error(&line, &link, previous_hash.replace(link.hash))
                }
            };
            first_break = first_break.or(cause.map(|cause| ChainBreak { line: line_number, cause }));
        }
        Ok(first_break
            .or(unseen_head.map(|_| ChainBreak { line: line_number + 1, cause: "events are missing from the end" })))
    }
}

/// Returns the cause if `line` does not match its own hash, or does not follow `previous_hash`.
fn find_chain_error(line: &str, link: &ChainLink, previous_hash: Option<Digest>) -> Option<&'static str> {
    let body = line.trim_end().strip_suffix(&format!("{HASH_KEY}{}\"}}", link.hash));
    if body.map(Digest::hash_bytes) != Some(link.hash) {
        Some("the event was changed after it was written")
    } else {
        (link.previous_hash != previous_hash).then_some("events before it were removed, added or reordered")
    }
}
