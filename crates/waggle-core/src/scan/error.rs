//! The errors of `scan`.

use waggle_types::error::{Code, Diagnostic};

/// A scan that cannot start, or a file that it cannot cover.
#[derive(Debug, thiserror::Error)]
pub enum AuditError {
    #[error("there is no such file")]
    MissingWaiverFile,
    #[error("`--base` needs a git repository")]
    NotARepository,
    #[error("the repository has no commit `{git_ref}`")]
    UnknownBase { git_ref: String },
    #[error("git cannot read the files of `{git_ref}`")]
    UnreadableBase { git_ref: String },
    #[error("there is no rule `{id}`")]
    UnknownRule { id: String, suggestion: Option<String> },
    #[error("{path} contains no {expected}")]
    NoPackages { path: String, expected: String },
    #[error("this command's output is redirected to it")]
    OutputRedirected,
    #[error("it is locked but not installed; run `waggle install --locked` first")]
    NotInstalled,
}

impl Diagnostic for AuditError {
    fn code(&self) -> Code {
        match self {
            Self::MissingWaiverFile
            | Self::UnknownBase { .. }
            | Self::UnknownRule { .. }
            | Self::NoPackages { .. }
            | Self::NotInstalled => Code::NotFound,
            Self::NotARepository => Code::Usage,
            Self::UnreadableBase { .. } => Code::Io,
            Self::OutputRedirected => Code::UnsafePath,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::UnknownBase { .. } => Some(
                "fetch it first, as in `git fetch --depth 1 origin HEAD`, then pass `--base FETCH_HEAD`".to_owned(),
            ),
            Self::UnknownRule { suggestion, .. } => {
                suggestion.clone().or_else(|| Some("run `waggle audit rules` to list the rules".to_owned()))
            }
            Self::NoPackages { .. } => Some("specify a directory that contains a SKILL.md".to_owned()),
            _ => None,
        }
    }
}
