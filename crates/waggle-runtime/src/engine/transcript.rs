//! Stores the events of a run as JSON Lines, in a file that only its owner can read.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use waggle_core::config::Home;
use waggle_session::{Session, Usage};
use waggle_sys as sys;
use waggle_types::error::{Annotate, LogError, Result, check_format_version};
use waggle_types::package::Digest;
use waggle_types::text;

use super::error::EngineError;
use super::{Event, RunEnd, RunStart};

/// A transcript file that is locked and open for appending.
pub struct Transcript {
    pub id: String,
    pub path: PathBuf,
    file: std::fs::File,
    /// The exclusive lock that prevents two processes from resuming the same run concurrently.
    _lock: Option<std::fs::File>,
}

/// The parsed content of a transcript file.
pub struct ParsedTranscript {
    pub events: Vec<Event>,
    /// The latest start event, with its `task` replaced by that of the first start event.
    pub run_start: RunStart,
    /// The file's length in bytes, excluding an incomplete last line left by a killed process.
    valid_length: u64,
}

fn get_transcript_path(home: &Home, id: &str) -> PathBuf {
    home.get_runs_directory().join(format!("{id}.jsonl"))
}

impl Transcript {
    pub const VERSION: u64 = 1;

    pub fn create(home: &Home) -> Result<Self> {
        let now = Timestamp::now();
        let id_suffix = Digest::hash_bytes(format!("{} {now}", std::process::id())).to_short_hex();
        let id = format!("{}-{:03}{}", now.strftime("%Y%m%d-%H%M%S"), now.subsec_millisecond(), &id_suffix[..3]);
        let path = get_transcript_path(home, &id);
        Self::with_exclusive_lock(id, sys::write_atomic(&path, b"")?, path)
    }

    /// Opens the transcript of run `id` for appending. The file is locked first, so that it cannot grow once read.
    pub fn reopen(home: &Home, id: &str) -> Result<(Self, ParsedTranscript)> {
        let path = get_transcript_path(home, id);
        let file = fs_err::OpenOptions::new().append(true).open(&path)?.into_file();
        let transcript = Self::with_exclusive_lock(id.to_owned(), file, path)?;
        let parsed_transcript = ParsedTranscript::read(home, id)?;
        sys::truncate_file(&transcript.path, parsed_transcript.valid_length)?;
        Ok((transcript, parsed_transcript))
    }

    fn with_exclusive_lock(id: String, file: std::fs::File, path: PathBuf) -> Result<Self> {
        let Some(lock_file) = sys::open_lock_handle(&path)? else { return Ok(Self { id, path, file, _lock: None }) };
        if matches!(lock_file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(EngineError::TranscriptLocked { id }.into());
        }
        // Any other failure of `try_lock` is reported here, unless the file system does not support locks.
        sys::lock_file(&lock_file, sys::LockMode::Exclusive, || ())?;
        Ok(Self { id, path, file, _lock: Some(lock_file) })
    }

    pub(super) fn append_line(&self, line: &str) -> Result<()> {
        let write_error = |error| EngineError::TranscriptWrite { path: self.path.clone(), source: error };
        Ok((&self.file).write_all(format!("{line}\n").as_bytes()).map_err(write_error)?)
    }

    /// Returns the ids of the runs in `workspace`, or of all runs if it is `None`, newest first.
    pub fn list_run_ids(home: &Home, workspace: Option<&Path>) -> impl Iterator<Item = String> {
        let entries = std::fs::read_dir(home.get_runs_directory()).into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".jsonl")?.to_owned()));
        let is_in_workspace = move |id: &str, workspace: &Path| {
            let file = std::fs::File::open(get_transcript_path(home, id))
                .ok_or_log(format_args!("cannot open the transcript of run {id}"))?;
            let first = BufReader::new(file)
                .lines()
                .next()?
                .ok_or_log(format_args!("cannot read the transcript of run {id}"))?;
            let run_start = serde_json::from_str::<serde_json::Value>(&first)
                .ok_or_log(format_args!("the transcript of run {id} is corrupt"))?;
            Some(run_start["workspace"] == sys::to_slash_string(workspace))
        };
        BTreeSet::from_iter(ids)
            .into_iter()
            .rev()
            .filter(move |id| workspace.is_none_or(|it| is_in_workspace(id, it) == Some(true)))
    }
}

impl ParsedTranscript {
    pub fn read(home: &Home, id: &str) -> Result<Self> {
        let path = get_transcript_path(home, id);
        Self::parse(&fs_err::read(&path)?).map_err(|error| error.with_context(home.abbreviate_path(&path)))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let complete_lines = &bytes[..memchr::memrchr(b'\n', bytes).map_or(0, |last| last + 1)];
        let mut events = Vec::new();
        for (line_number, line) in
            (1..).zip(text::decode(complete_lines).lines()).filter(|(_, line)| !line.trim().is_empty())
        {
            let parse_error = |error| EngineError::InvalidEvent { line_number, source: error };
            let value: serde_json::Value = serde_json::from_str(line).map_err(parse_error)?;
            check_format_version(value["version"].as_u64().unwrap_or_default(), Transcript::VERSION)?;
            events.push(serde_json::from_value(value).map_err(parse_error)?);
        }
        let Some(Event::RunStart(first)) = events.first() else {
            return Err(EngineError::MissingStartEvent.into());
        };
        let latest =
            events.iter().rev().find_map(|event| if let Event::RunStart(it) = event { Some(it) } else { None });
        let run_start = RunStart { task: first.task.clone(), ..latest.unwrap_or(first).clone() };
        Ok(Self { events, run_start, valid_length: complete_lines.len() as u64 })
    }

    /// Rebuilds the session by replaying the completed turns and the user's follow-up messages.
    pub fn restore_session(&self) -> Session {
        let mut session = Session::new(self.run_start.plan.clone(), self.run_start.task.clone());
        session.turn_limit = self.run_start.turn_limit;
        for event in self.events.iter().skip(1) {
            match event {
                Event::RunStart(RunStart { task, .. }) if !task.is_empty() => session.add_user_message(task.clone()),
                Event::TurnEnd { content, .. } => session.record_turn(content.clone()),
                _ => {}
            }
        }
        session
    }

    /// Returns the files that changed after the last completed turn.
    pub fn list_unfinished_changes(&self) -> BTreeSet<String> {
        let unfinished_events = self.events.iter().rev().take_while(|event| !matches!(event, Event::TurnEnd { .. }));
        unfinished_events
            .filter_map(|event| if let Event::FileChange { path, .. } = event { Some(path.clone()) } else { None })
            .collect()
    }

    pub fn run_end(&self) -> Option<&RunEnd> {
        if let Some(Event::RunEnd(end)) = self.events.last() { Some(end) } else { None }
    }

    /// Returns the total usage of each participant, in participant order.
    pub fn compute_usage(&self) -> Vec<Usage> {
        let session = Session::new(self.run_start.plan.clone(), String::new());
        let mut usage_totals = vec![Usage::default(); session.plan.participants().len()];
        for event in &self.events {
            match event {
                Event::TurnEnd { turn, usage, .. }
                    if let Some(participant_usage) =
                        usage_totals.get_mut(session.get_participant_index(turn.saturating_sub(1))) =>
                {
                    *participant_usage += *usage;
                }
                Event::RunEnd(end) => {
                    for (participant_usage, total) in usage_totals.iter_mut().zip(&end.usage) {
                        *participant_usage = total.usage;
                    }
                }
                _ => {}
            }
        }
        usage_totals
    }
}
