//! The built-in `Read`, `Write` and `Edit` tools.

use std::path::Path;

use serde::Deserialize;
use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::package::limits;
use waggle_types::package::limits::MAX_FILE_BYTES;
use waggle_types::text;

use super::error::ToolError;
use super::{PathGuard, ToolOutput};

#[derive(Deserialize)]
pub(super) struct ReadArguments {
    file_path: String,
}

#[derive(Deserialize)]
pub(super) struct WriteArguments {
    file_path: String,
    content: String,
}

#[derive(Deserialize)]
pub(super) struct EditArguments {
    file_path: String,
    old_string: String,
    new_string: String,
    replace_all: Option<bool>,
}

pub(super) fn read_optional_file(guard: &PathGuard, path: &Path) -> Result<Option<Vec<u8>>> {
    limits::check_size(guard.format_path(path), path.metadata().map_or(0, |metadata| metadata.len()), MAX_FILE_BYTES)?;
    Ok(sys::read_optional(path)?)
}

fn read_existing_file(guard: &PathGuard, path: &Path) -> Result<Vec<u8>> {
    read_optional_file(guard, path)?.ok_or_else(|| ToolError::MissingFile { path: guard.format_path(path) }.into())
}

pub(super) fn decode_text(bytes: &[u8]) -> Result<String> {
    text::decode_if_text(bytes).ok_or_else(|| ToolError::NotText.into())
}

pub(super) fn read_file(guard: &PathGuard, ReadArguments { file_path }: ReadArguments) -> Result<String> {
    decode_text(&read_existing_file(guard, &guard.resolve_readable_path(&file_path)?)?)
}

pub(super) fn write_file(
    guard: &PathGuard,
    WriteArguments { file_path, content }: WriteArguments,
) -> Result<ToolOutput> {
    let path = guard.resolve_writable_path(&file_path)?;
    save_file(guard, &path, read_optional_file(guard, &path)?.as_deref(), &content)
}

pub(super) fn edit_file(
    guard: &PathGuard,
    EditArguments { file_path, old_string, new_string, replace_all }: EditArguments,
) -> Result<ToolOutput> {
    let path = guard.resolve_writable_path(&file_path)?;
    let bytes = read_existing_file(guard, &path)?;
    let original = str::from_utf8(&bytes).map_err(|error| ToolError::NotUtf8 { source: error })?;
    // Models write LF line endings even if the file uses CRLF.
    let convert_line_endings =
        |text: &str| text.replace("\r\n", "\n").replace('\n', text::detect_line_ending(original));
    let old = if original.contains(&convert_line_endings(&old_string)) {
        convert_line_endings(&old_string)
    } else {
        old_string
    };
    if old.is_empty() {
        return Err(ToolError::EmptyOldString.into());
    }
    match original.matches(&old).count() {
        0 => Err(ToolError::OldStringNotFound.into()),
        match_count @ 2.. if replace_all != Some(true) => Err(ToolError::AmbiguousOldString { match_count }.into()),
        match_count => {
            limits::check_size("the result", match_count.saturating_mul(new_string.len()) as u64, MAX_FILE_BYTES)?;
            save_file(guard, &path, Some(&bytes), &original.replace(&old, &convert_line_endings(&new_string)))
        }
    }
}

fn save_file(guard: &PathGuard, path: &Path, old: Option<&[u8]>, new: &str) -> Result<ToolOutput> {
    let display_path = guard.format_path(path);
    if old == Some(new.as_bytes()) {
        return Ok(format!("{display_path} already holds exactly that").into());
    }
    if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(ToolError::ReadOnlyFile { display_path }.into());
    }
    sys::write_atomic_public(path, new.as_bytes())?;
    if old.is_none() {
        guard.record_created(path);
    }
    Ok(ToolOutput { text: format!("Wrote {display_path}"), is_error: false, changed_file: Some(display_path) })
}
