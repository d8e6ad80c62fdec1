//! The location of a catalog package's files.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::GitOid;
use crate::package::{Digest, RelPath};

/// The files of one release of a catalog package.
///
/// A `location` is a URL or a path. Paths are absolute in the catalog, and relative to the manifest in a lockfile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Artifact {
    Git {
        location: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        path: Option<RelPath>,
        commit: GitOid,
    },
    #[serde(rename = "folder")]
    Directory {
        location: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        path: Option<RelPath>,
    },
    Archive {
        location: String,
        checksum: Digest,
    },
    /// A single `SKILL.md` file.
    Document {
        location: String,
        checksum: Digest,
    },
    /// Individual files under a base URL. The catalog has no checksums for them.
    Files {
        location: String,
        files: BTreeSet<RelPath>,
    },
}

impl Artifact {
    pub fn location(&self) -> &str {
        let (Self::Git { location, .. }
        | Self::Directory { location, .. }
        | Self::Archive { location, .. }
        | Self::Document { location, .. }
        | Self::Files { location, .. }) = self;
        location
    }

    #[must_use]
    pub fn with_location(mut self, new_location: String) -> Self {
        let (Self::Git { location, .. }
        | Self::Directory { location, .. }
        | Self::Archive { location, .. }
        | Self::Document { location, .. }
        | Self::Files { location, .. }) = &mut self;
        *location = new_location;
        self
    }

    /// Returns whether a commit or checksum identifies the content, so that it cannot change between fetches.
    pub fn is_immutable(&self) -> bool {
        !matches!(self, Self::Directory { .. } | Self::Files { .. })
    }
}

impl fmt::Display for Artifact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Git { location, path: Some(path), .. } | Self::Directory { location, path: Some(path) } => {
                write!(f, "{location} ({path})")
            }
            _ => f.write_str(self.location()),
        }
    }
}
