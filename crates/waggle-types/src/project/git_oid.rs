//! The ID of a git commit.

use std::fmt;
use std::str::FromStr;

use crate::error::{Code, Diagnostic, Result};
use crate::text::serde_as_string;

/// A full hexadecimal git object ID, which git cannot parse as an option or a ref name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct GitOid(String);

impl GitOid {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn abbreviate(&self) -> &str {
        &self.0[..9]
    }
}

impl FromStr for GitOid {
    type Err = InvalidGitOid;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(Self(text.to_ascii_lowercase()));
        }
        Err(InvalidGitOid { text: text.to_owned() })
    }
}

impl fmt::Display for GitOid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

serde_as_string!(GitOid);

/// Text that is not a full git object ID.
#[derive(Debug, thiserror::Error)]
#[error("`{text}` is not a full commit id")]
pub struct InvalidGitOid {
    pub text: String,
}

impl Diagnostic for InvalidGitOid {
    fn code(&self) -> Code {
        Code::InvalidFile
    }
}
