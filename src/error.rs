//! The errors of the commands themselves. No caller inspects them, so each is only a code and a message.

use waggle_types::error::{Code, Diagnostic, Error};

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct CommandError {
    code: Code,
    message: String,
}

impl Diagnostic for CommandError {
    fn code(&self) -> Code {
        self.code
    }
}

pub(crate) trait CodeExt {
    fn error(self, message: impl Into<String>) -> Error;
}

impl CodeExt for Code {
    fn error(self, message: impl Into<String>) -> Error {
        CommandError { code: self, message: message.into() }.into()
    }
}
