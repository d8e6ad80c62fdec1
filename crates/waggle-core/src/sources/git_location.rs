//! The ref and the subdirectory that a git spec selects.

use waggle_types::error::Result;
use waggle_types::package::RelPath;
use waggle_types::project::GitReference;

/// The ref and the subdirectory that a git URL specifies.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GitLocation {
    Parsed {
        reference: GitReference,
        path: Option<RelPath>,
    },
    /// The `REF/PATH` part of a web URL. A ref may contain `/`, so splitting it requires the remote's ref list.
    WebUrl(String),
}

/// Parses `path` as a subdirectory of a source. Returns `None` for the root.
pub fn parse_subdirectory(path: &str) -> Result<Option<RelPath>> {
    Ok(Some(path.trim_matches('/')).filter(|path| !path.is_empty()).map(str::parse).transpose()?)
}
