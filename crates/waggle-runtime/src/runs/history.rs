//! Finds and loads the transcripts of earlier runs, and exports them as Markdown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use waggle_core::Context;
use waggle_sys as sys;
use waggle_types::error::{Annotate, LogError, Result};
use waggle_types::package::Digest;
use waggle_types::text;

use super::error::RunError;
use super::resources::get_workspace_root;
use crate::engine::{ParsedTranscript, Transcript, render_markdown};

pub const LAST_RUN_ALIAS: &str = "last";
const MAX_RECENT_RUNS: usize = 5;

/// Returns the id of the run that `run_spec` selects: `last`, a unique prefix of an id, or the path of a transcript.
fn resolve_run_id(context: &Context<'_>, run_spec: &str) -> Result<String> {
    let hint = "run `waggle run --list` to see the recent runs in this workspace";
    if run_spec.eq_ignore_ascii_case(LAST_RUN_ALIAS) {
        let last_run_id = Transcript::list_run_ids(&context.home, Some(&get_workspace_root(context))).next();
        return last_run_id.ok_or_else(|| RunError::NoRuns.into());
    }
    let id_prefix = run_spec.rsplit(std::path::is_separator).next().unwrap_or(run_spec).trim_suffix(".jsonl");
    match &Vec::from_iter(Transcript::list_run_ids(&context.home, None).filter(|id| id.starts_with(id_prefix)).take(2))
        [..]
    {
        [run_id] => Ok(run_id.clone()),
        [] => Err(RunError::UnknownRun { run_spec: text::summarize(run_spec, 80) }.with_hint(hint)),
        _ => Err(RunError::AmbiguousRun { run_spec: run_spec.to_owned() }.with_hint(hint)),
    }
}

pub(super) fn reopen_run(context: &Context<'_>, run_spec: &str) -> Result<(Transcript, ParsedTranscript)> {
    let (transcript, parsed_transcript) = Transcript::reopen(&context.home, &resolve_run_id(context, run_spec)?)?;
    let run_workspace = &parsed_transcript.run_start.workspace;
    if *run_workspace != sys::to_slash_string(&get_workspace_root(context)) {
        return Err(
            RunError::OtherWorkspace { run_spec: run_spec.to_owned(), run_workspace: run_workspace.clone() }.into()
        );
    }
    Ok((transcript, parsed_transcript))
}

pub(super) fn warn_about_changed_packages(
    context: &Context<'_>,
    previous_digests: &BTreeMap<String, Digest>,
    current_digests: &BTreeMap<String, Digest>,
) {
    let changed_packages = BTreeSet::from_iter(
        previous_digests
            .keys()
            .chain(current_digests.keys())
            .filter(|name| previous_digests.get(*name) != current_digests.get(*name)),
    );
    if !changed_packages.is_empty() {
        context.frontend.warn(&format!(
            "these packages have changed since the run stopped: {}",
            text::summarize(&text::join_with_commas(changed_packages), 400)
        ));
    }
}

pub(super) fn save_markdown(parsed_transcript: &ParsedTranscript, path: &Path) -> Result<()> {
    Ok(sys::write_atomic(path, render_markdown(parsed_transcript).as_bytes()).map(drop)?)
}

pub fn load_run(context: &Context<'_>, run_spec: &str, markdown_path: Option<&Path>) -> Result<ParsedTranscript> {
    let parsed_transcript = ParsedTranscript::read(&context.home, &resolve_run_id(context, run_spec)?)?;
    if let Some(path) = markdown_path {
        save_markdown(&parsed_transcript, &context.resolve_output_path(path)?)?;
    }
    Ok(parsed_transcript)
}

/// Returns up to `MAX_RECENT_RUNS` runs in this workspace, newest first. Unreadable transcripts are skipped.
pub fn list_recent_runs(context: &Context<'_>) -> Vec<ParsedTranscript> {
    let home = &context.home;
    let workspace_root = get_workspace_root(context);
    Transcript::list_run_ids(home, Some(&workspace_root))
        .take(MAX_RECENT_RUNS)
        .filter_map(|id| {
            ParsedTranscript::read(home, &id).ok_or_log(format_args!("cannot read the transcript of run {id}"))
        })
        .collect()
}
