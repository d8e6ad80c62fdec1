use std::borrow::Borrow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::limits::MAX_PATH_DEPTH;
use crate::error::{Code, Diagnostic, Result};
use crate::text::{serde_as_string, summarize};

/// A `/`-separated relative path that cannot escape the directory that it is joined to, on any platform.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RelPath(String);

impl RelPath {
    /// Returns the path `SKILL.md`.
    pub fn skill_file() -> Self {
        Self(self::SKILL_FILE.to_owned())
    }

    /// Parses a directory path, with an optional leading `./` and trailing `/`. Returns `None` for the root directory.
    pub fn parse_directory(path: &str) -> Result<Option<Self>, PathError> {
        let path = path.trim_start_matches("./").trim_end_matches('/');
        Some(path).filter(|path| !matches!(*path, "" | ".")).map(str::parse).transpose()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// Returns the ancestor directories of this path, outermost first.
    pub fn parents(&self) -> impl Iterator<Item = &str> {
        self.0.match_indices('/').map(|(end, _)| &self.0[..end])
    }

    pub fn is_valid_on_windows(&self) -> bool {
        !self.0.split('/').any(is_invalid_on_windows)
    }

    pub fn to_path(&self, root: &Path) -> PathBuf {
        root.join(&self.0)
    }
}

fn find_component_error(component: &str) -> Option<&'static str> {
    // NTFS drops trailing dots and spaces, and HFS+ ignores some invisible characters.
    let iter_visible_chars = || component.trim_end_matches(['.', ' ']).chars().filter(|c| !is_invisible(*c));
    let is_equivalent_to = |reserved: &str| iter_visible_chars().map(|c| c.to_ascii_lowercase()).eq(reserved.chars());
    if component.is_empty() {
        Some("it is absolute or has an empty component")
    } else if iter_visible_chars().next().is_none() {
        Some("it has a `..` or `.` component")
    } else if component.contains('\\') {
        Some("it contains a backslash")
    } else if component.contains(char::is_control) {
        Some("it contains a control character")
    } else if is_equivalent_to(".git") || is_equivalent_to("git~1") {
        Some("it is inside `.git`")
    } else if matches!(component.as_bytes(), [drive, b':', ..] if drive.is_ascii_alphabetic()) {
        Some("it contains a drive letter")
    } else if component.len() > 255 {
        Some("a component is longer than 255 bytes")
    } else {
        None
    }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}')
}

/// Returns whether Windows would reject the path component `component`, or resolve it to a different file.
pub fn is_invalid_on_windows(component: &str) -> bool {
    component.contains(['<', '>', ':', '"', '|', '?', '*'])
        || component.ends_with(['.', ' '])
        || is_windows_device(&component.to_ascii_lowercase())
}

pub(super) fn is_windows_device(lowercase_component: &str) -> bool {
    let stem = lowercase_component.split('.').next().unwrap_or_default();
    matches!(stem, "con" | "prn" | "aux" | "nul")
        || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9'])
}

impl FromStr for RelPath {
    type Err = PathError;

    fn from_str(path: &str) -> Result<Self, Self::Err> {
        if path.split('/').count() > MAX_PATH_DEPTH {
            return Err(PathError::TooDeep { path: summarize(path, 120) });
        }
        match path.split('/').find_map(find_component_error) {
            Some(reason) => Err(PathError::InvalidComponent { path: path.to_owned(), reason }),
            None => Ok(Self(path.to_owned())),
        }
    }
}

impl Borrow<str> for RelPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RelPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

serde_as_string!(RelPath);

pub const SKILL_FILE: &str = "SKILL.md";

/// A path that a package cannot contain.
#[derive(Debug, thiserror::Error)]
pub enum PathError {
    #[error("`{path}` is nested deeper than the limit of {MAX_PATH_DEPTH} directories")]
    TooDeep { path: String },
    #[error("invalid path `{path}`: {reason}")]
    InvalidComponent { path: String, reason: &'static str },
}

impl Diagnostic for PathError {
    fn code(&self) -> Code {
        match self {
            Self::TooDeep { .. } => Code::TooLarge,
            Self::InvalidComponent { .. } => Code::UnsafePath,
        }
    }
}
