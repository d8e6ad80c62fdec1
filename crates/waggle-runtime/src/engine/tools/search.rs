//! The built-in `List` and `Search` tools. They do not follow symlinks, and omit files that the model may not read.

use std::path::PathBuf;

use globset::Glob;
use regex::RegexBuilder;
use serde::Deserialize;
use waggle_sys::parallel;
use waggle_types::error::{LogError, Result};
use waggle_types::text;

use super::error::ToolError;
use super::{PathGuard, files};
use crate::engine::changes::walk_builder;

const MAX_LINE_LENGTH: usize = 300;
const FILE_BATCH_SIZE: usize = 256;

#[derive(Deserialize)]
pub(super) struct SearchArguments {
    path: Option<String>,
    glob: Option<String>,
    pattern: Option<String>,
}

fn walk_entries<'g>(
    guard: &'g PathGuard,
    arguments: &SearchArguments,
    max_depth: Option<usize>,
) -> Result<impl Iterator<Item = (PathBuf, std::fs::FileType)> + use<'g>> {
    let input_path = arguments.path.as_deref().unwrap_or(".");
    let start_path = guard.resolve_readable_path(input_path)?;
    start_path.exists().ok_or_else(|| ToolError::MissingPath { input_path: input_path.to_owned() })?;
    let glob = arguments.glob.as_deref().filter(|glob| !glob.is_empty()).map(Glob::new).transpose();
    let glob = glob.map_err(|error| ToolError::InvalidGlob { source: error })?.map(|glob| glob.compile_matcher());
    let directory_entries = walk_builder(&start_path)
        .max_depth(max_depth)
        .sort_by_file_name(Ord::cmp)
        .build()
        .filter_map(|entry| entry.ok_or_log("cannot list a directory"));
    Ok(directory_entries.filter_map(move |entry| {
        let file_type = entry.file_type().filter(|file_type| entry.depth() > 0 || !file_type.is_dir())?;
        let path = entry.into_path();
        let relative_paths = [&start_path, &guard.root].map(|base| path.strip_prefix(base).unwrap_or(&path));
        let matches_glob = glob.as_ref().is_none_or(|glob| relative_paths.iter().any(|path| glob.is_match(path)));
        (matches_glob && guard.find_denial_reason(&path).is_none()).then_some((path, file_type))
    }))
}

/// Joins `lines` with newlines, and stops consuming the iterator when the text would exceed `max_bytes`.
fn join_lines(lines: impl Iterator<Item = String>, max_bytes: usize) -> String {
    let mut text = String::new();
    for line in lines {
        if text.len() + line.len() > max_bytes {
            return text + "[… more is cut to fit; narrow the path, glob or pattern …]";
        }
        text.extend([&line, "\n"]);
    }
    if text.is_empty() { "[nothing found]".to_owned() } else { text }
}

pub(super) fn list_files(guard: &PathGuard, arguments: &SearchArguments, max_bytes: usize) -> Result<String> {
    let directory_entries =
        walk_entries(guard, arguments, arguments.glob.as_ref().is_none_or(String::is_empty).then_some(1))?;
    Ok(join_lines(
        directory_entries.map(|(path, file_type)| guard.format_path(path) + if file_type.is_dir() { "/" } else { "" }),
        max_bytes,
    ))
}

pub(super) fn search_files(guard: &PathGuard, arguments: &SearchArguments, max_bytes: usize) -> Result<String> {
    let pattern = arguments.pattern.as_deref().ok_or(ToolError::MissingPattern)?;
    let pattern = RegexBuilder::new(pattern)
        .multi_line(true)
        .crlf(true)
        .build()
        .map_err(|error| ToolError::InvalidPattern { source: error })?;
    let search_file = |path: PathBuf| {
        let bytes =
            files::read_optional_file(guard, &path).ok_or_log(format_args!("cannot read {}", path.display()))??;
        let content = files::decode_text(&bytes).ok().filter(|text| pattern.is_match(text))?;
        let lines = (1..).zip(content.lines()).filter(|(_, line)| pattern.is_match(line)).take(max_bytes / 8);
        Some(Vec::from_iter(lines.map(|(line_number, line)| {
            format!("{}:{line_number}: {}", guard.format_path(&path), text::summarize(line, MAX_LINE_LENGTH))
        })))
    };
    let mut paths =
        walk_entries(guard, arguments, None)?.filter(|(_, file_type)| file_type.is_file()).map(|(path, _)| path);
    let batches = std::iter::from_fn(|| {
        Some(parallel::map(paths.by_ref().take(FILE_BATCH_SIZE), search_file)).filter(|it| !it.is_empty())
    });
    Ok(join_lines(batches.flatten().flatten().flatten(), max_bytes))
}
