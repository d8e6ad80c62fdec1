//! The errors of `git`.

use waggle_types::error::{Code, Diagnostic};
use waggle_types::project::SafeUrl;

/// A failure to fetch or read a git repository.
#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("git cannot be started: {source}")]
    Spawn { source: std::io::Error },
    #[error("git could not read `{display_name}`")]
    UnreadableObject { display_name: String },
    #[error("git cannot list the history of `{name}`")]
    History { name: String },
    #[error("`{name}` is not the name of a branch or tag")]
    InvalidBranchName { name: String },
    #[error("`{name}` is refused: it is not the name of a branch, tag or commit")]
    InvalidRefName { name: String },
    #[error("{remote} has no commit `{name}`")]
    MissingCommit { remote: SafeUrl, name: String },
    #[error("the git tree of directory `{display_name}` in {remote} is malformed")]
    MalformedTree { remote: SafeUrl, display_name: String },
    #[error("{remote} did not send `{display_name}`")]
    MissingBlob { remote: SafeUrl, display_name: String },
    #[error(".gitmodules has no URL for the submodule")]
    MissingSubmoduleUrl,
    #[error("a remote repository may not name the local repository {remote}")]
    LocalSubmodule { remote: SafeUrl },
    #[error("the submodule `{path}` is not checked out; run `git submodule update --init`")]
    SubmoduleNotCheckedOut { path: String },
    #[error("{remote} cannot be fetched")]
    Fetch { remote: SafeUrl, failure: FetchFailure, stderr_lines: Vec<String> },
}

impl Diagnostic for GitError {
    fn code(&self) -> Code {
        match self {
            Self::Spawn { .. } | Self::UnreadableObject { .. } | Self::History { .. } => Code::Io,
            Self::InvalidBranchName { .. } | Self::InvalidRefName { .. } => Code::Usage,
            Self::MissingCommit { .. } | Self::SubmoduleNotCheckedOut { .. } => Code::NotFound,
            Self::MalformedTree { .. } | Self::LocalSubmodule { .. } => Code::UnsafePath,
            Self::MissingBlob { .. } => Code::Network,
            Self::MissingSubmoduleUrl => Code::InvalidPackage,
            Self::Fetch { failure, .. } => failure.code(),
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::Fetch { stderr_lines, .. } => stderr_lines.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Spawn { .. } => "install git and add it to PATH".to_owned(),
            Self::MissingCommit { .. } => {
                "if the history was rewritten, run `waggle update` to lock the current commit".to_owned()
            }
            Self::Fetch { failure, .. } => failure.hint().to_owned(),
            _ => return None,
        };
        Some(hint)
    }
}

/// Why `git fetch` or `git ls-remote` failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FetchFailure {
    Authentication,
    ShallowUnsupported,
    /// The server does not have the requested ref or object.
    UnknownRef,
    Transient,
    Forbidden,
    Other,
}

impl FetchFailure {
    fn code(self) -> Code {
        match self {
            Self::ShallowUnsupported | Self::UnknownRef => Code::NotFound,
            Self::Authentication | Self::Transient | Self::Forbidden | Self::Other => Code::Network,
        }
    }

    fn hint(self) -> &'static str {
        match self {
            Self::Authentication => {
                "the repository is private or does not exist; \
                 log in with a git credential helper or ssh-agent, so that git does not prompt"
            }
            Self::ShallowUnsupported | Self::UnknownRef => "check the branch, tag or commit",
            Self::Transient => "the host is overloaded or its rate limit was exceeded; try again later",
            Self::Forbidden => "check that you have access and have not exceeded the host's rate limit",
            Self::Other => "check the URL, and that `git ls-remote` reaches it",
        }
    }
}
