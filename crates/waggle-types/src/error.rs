//! How errors cross module boundaries. Each module defines typed errors that implement [`Diagnostic`], and [`Error`]
//! carries any of them to the CLI, which formats its code, message and hint.

use std::sync::Arc;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The category of an error. JSON output contains it as `error.code`, so the serialized names must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Io,
    NotFound,
    InvalidPackage,
    InvalidFile,
    NewerFormat,
    Collision,
    UnsafePath,
    TooLarge,
    Network,
    Offline,
    MergeConflict,
    Unsatisfiable,
    Unsupported,
    #[serde(rename = "cancelled")]
    Canceled,
    Usage,
    ChoiceNeeded,
    Blocked,
    Untrusted,
    Policy,
    #[serde(rename = "edited")]
    LocallyModified,
    OutOfDate,
    DigestMismatch,
    #[serde(rename = "broken-trail")]
    BrokenAuditLog,
}

/// The exit status of the process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Exit {
    #[serde(rename = "done")]
    Success = 0,
    #[serde(rename = "failed")]
    Failure = 1,
    Usage = 2,
    /// The gate or a policy blocked a package.
    Blocked = 3,
    /// An integrity check of the installed files, the lockfile or the audit log failed.
    #[serde(rename = "mismatch")]
    IntegrityFailure = 4,
    /// A run reached its turn limit or exhausted its budget without consensus.
    #[serde(rename = "undecided")]
    NoConsensus = 5,
    /// A run ended with the verdict FAIL.
    #[serde(rename = "rejected")]
    FailVerdict = 6,
}

impl Code {
    pub fn to_exit_status(self) -> Exit {
        match self {
            Self::Usage | Self::ChoiceNeeded => Exit::Usage,
            Self::Blocked | Self::Untrusted | Self::Policy => Exit::Blocked,
            Self::LocallyModified | Self::OutOfDate | Self::DigestMismatch | Self::BrokenAuditLog => {
                Exit::IntegrityFailure
            }
            _ => Exit::Failure,
        }
    }
}

/// A typed error that the CLI can report. Its `Display` output is the message.
pub trait Diagnostic: std::error::Error + Send + Sync + 'static {
    fn code(&self) -> Code;

    /// Returns the items to print after the message, one per line. They are separate from it so that text from a
    /// package cannot inject a line.
    fn details(&self) -> Vec<String> {
        Vec::new()
    }

    /// Returns an instruction that tells the user how to fix the error.
    fn hint(&self) -> Option<String> {
        None
    }
}

/// Any [`Diagnostic`], and what its callers added to it. [`Error::downcast_ref`] returns the typed value.
#[derive(Debug, Clone)]
pub struct Error {
    diagnostic: Arc<dyn Diagnostic>,
    code: Code,
    /// The prefixes of the message, innermost first.
    contexts: Vec<String>,
    added_details: Vec<String>,
    hint_override: Option<String>,
}

impl Error {
    pub fn code(&self) -> Code {
        self.code
    }

    /// Returns the message with its contexts, and without its details.
    pub fn message(&self) -> String {
        self.contexts.iter().fold(self.diagnostic.to_string(), |message, context| format!("{context}: {message}"))
    }

    pub fn details(&self) -> Vec<String> {
        [self.diagnostic.details(), self.added_details.clone()].concat()
    }

    pub fn hint(&self) -> Option<String> {
        self.hint_override.clone().or_else(|| self.diagnostic.hint())
    }

    pub fn downcast_ref<T: Diagnostic>(&self) -> Option<&T> {
        (&*self.diagnostic as &dyn std::error::Error).downcast_ref()
    }
}

impl<T: Diagnostic> From<T> for Error {
    fn from(diagnostic: T) -> Self {
        Self {
            code: diagnostic.code(),
            diagnostic: Arc::new(diagnostic),
            contexts: Vec::new(),
            added_details: Vec::new(),
            hint_override: None,
        }
    }
}

/// Adds what only the caller knows to an [`Error`] or a [`Diagnostic`].
pub trait Annotate: Into<Error> {
    /// Prefixes the message with `context`, which is usually the file or package that the error concerns.
    fn with_context(self, context: impl fmt::Display) -> Error {
        let mut error = self.into();
        error.contexts.push(context.to_string());
        error
    }

    fn with_details(self, details: impl IntoIterator<Item = impl ToString>) -> Error {
        let mut error = self.into();
        error.added_details.extend(details.into_iter().map(|detail| detail.to_string()));
        error
    }

    /// Replaces the hint.
    fn with_hint(self, hint: impl Into<String>) -> Error {
        Error { hint_override: Some(hint.into()), ..self.into() }
    }

    /// Replaces the code. For example, an invalid name is a usage error only if the user typed it.
    fn with_code(self, code: Code) -> Error {
        Error { code, ..self.into() }
    }
}

impl<T: Into<Error>> Annotate for T {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message())?;
        for detail in self.details() {
            write!(f, "\n  {detail}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.diagnostic.source()
    }
}

/// Converts a result whose error does not fail the command.
pub trait LogError<T> {
    /// Like [`Result::ok`], but logs the error at the debug level after `context`.
    fn ok_or_log(self, context: impl fmt::Display) -> Option<T>;
}

impl<T, E: fmt::Display> LogError<T> for Result<T, E> {
    fn ok_or_log(self, context: impl fmt::Display) -> Option<T> {
        self.inspect_err(|error| tracing::debug!("{context}: {error}")).ok()
    }
}

impl Diagnostic for io::Error {
    fn code(&self) -> Code {
        if self.kind() == io::ErrorKind::FileTooLarge { Code::TooLarge } else { Code::Io }
    }

    fn hint(&self) -> Option<String> {
        (self.kind() == io::ErrorKind::PermissionDenied)
            .then(|| "check the path's owner and permissions, then run the command again".to_owned())
    }
}

/// A stored file that a later release wrote.
#[derive(Debug, thiserror::Error)]
#[error("format version {actual_version} is newer than this version of waggle supports (version {supported_version})")]
pub struct NewerFormat {
    pub actual_version: u64,
    pub supported_version: u64,
}

impl Diagnostic for NewerFormat {
    fn code(&self) -> Code {
        Code::NewerFormat
    }

    fn hint(&self) -> Option<String> {
        Some("upgrade waggle".to_owned())
    }
}

/// Fails if `actual_version`, the format version of a stored file, is greater than `supported_version`.
pub fn check_format_version(actual_version: u64, supported_version: u64) -> Result<()> {
    if actual_version > supported_version {
        return Err(NewerFormat { actual_version, supported_version }.into());
    }
    Ok(())
}

/// Fails if the format version in the field `key` of the JSON object `json` is greater than `supported_version`. Call
/// it before parsing the other fields, which a newer format may have changed. Invalid JSON is not an error here.
pub fn check_json_format_version(json: &[u8], key: &str, supported_version: u64) -> Result<()> {
    type Fields<'a> = std::collections::HashMap<String, &'a serde_json::value::RawValue>;
    let version =
        serde_json::from_slice::<Fields<'_>>(json).ok().and_then(|fields| fields.get(key)?.get().parse().ok());
    check_format_version(version.unwrap_or(supported_version), supported_version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn annotations_keep_the_typed_error() {
        let error = NewerFormat { actual_version: 3, supported_version: 1 }.with_context("inner").with_context("outer");
        assert!(error.message().starts_with("outer: inner: format version 3 is newer"));
        assert_eq!(error.hint().as_deref(), Some("upgrade waggle"));

        let error = error.with_hint("retry").with_details(["one"]).with_code(Code::Usage);
        assert_eq!((error.code(), error.hint().as_deref()), (Code::Usage, Some("retry")));
        assert!(error.to_string().ends_with("\n  one"));
        assert_eq!(error.downcast_ref::<NewerFormat>().map(|it| it.actual_version), Some(3));
        assert!(error.downcast_ref::<io::Error>().is_none());
    }
}
