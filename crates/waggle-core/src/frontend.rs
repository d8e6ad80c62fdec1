//! The interface through which operations print messages and prompt the user, with or without a terminal.

use waggle_types::error::{Code, Diagnostic, Error, Result};

pub trait Frontend: Sync {
    /// Prints a non-fatal error.
    fn report_error(&self, error: &Error);

    fn warn(&self, message: &str);

    fn note(&self, message: &str);

    /// Returns whether the user asked for every detail.
    fn is_verbose(&self) -> bool {
        false
    }

    /// Returns whether the user can answer prompts. Callers must not prompt if it returns `false`.
    fn is_interactive(&self) -> bool;

    fn confirm(&self, question: &str, details: &[String]) -> Result<bool>;

    /// Prompts with `question`, and returns a non-empty line of text.
    fn prompt_text(&self, question: &str) -> Result<String>;

    /// Shows a multi-select prompt, and returns the indexes of the selected `choices`. Without `ranker`, the user's
    /// filter is a search of their names and descriptions.
    fn prompt_selection(
        &self,
        question: &str,
        choices: &[PickerItem],
        ranker: Option<&Ranker<'_>>,
    ) -> Result<Vec<usize>>;

    /// Shows a progress indicator with `label` until the returned value is dropped.
    fn start_task(&self, label: &str) -> Box<dyn ProgressTask>;

    /// Hides the progress indicators while `callback` runs, so that a child process can prompt on the terminal.
    fn suspend(&self, callback: &mut dyn FnMut());
}

/// Returns the indexes of the choices that match a query, the best first.
pub type Ranker<'a> = dyn Fn(&str) -> Vec<usize> + 'a;

/// One row of a multi-select prompt. Every field except `name` may be empty.
#[derive(Default)]
pub struct PickerItem {
    pub group: String,
    pub name: String,
    pub state: String,
    pub description: String,
}

pub trait ProgressTask: Send + Sync {
    fn set_progress(&self, done: u64, total: Option<u64>);
}

/// A frontend that prints nothing and never prompts.
pub struct SilentFrontend;

impl Frontend for SilentFrontend {
    fn report_error(&self, _: &Error) {}

    fn warn(&self, _: &str) {}

    fn note(&self, _: &str) {}

    fn is_interactive(&self) -> bool {
        false
    }

    fn confirm(&self, _: &str, _: &[String]) -> Result<bool> {
        Ok(false)
    }

    fn prompt_text(&self, _: &str) -> Result<String> {
        Err(NotInteractive.into())
    }

    fn prompt_selection(&self, _: &str, _: &[PickerItem], _: Option<&Ranker<'_>>) -> Result<Vec<usize>> {
        Ok(Vec::new())
    }

    fn start_task(&self, _: &str) -> Box<dyn ProgressTask> {
        Box::new(Self)
    }

    fn suspend(&self, callback: &mut dyn FnMut()) {
        callback();
    }
}

impl ProgressTask for SilentFrontend {
    fn set_progress(&self, _: u64, _: Option<u64>) {}
}

/// A prompt that has no terminal to answer it.
#[derive(Debug, thiserror::Error)]
#[error("cannot prompt for input in non-interactive mode")]
pub struct NotInteractive;

impl Diagnostic for NotInteractive {
    fn code(&self) -> Code {
        Code::Canceled
    }
}
