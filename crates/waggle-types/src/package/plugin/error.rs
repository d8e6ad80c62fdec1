//! The errors of `package::plugin`.

use crate::error::{Code, Diagnostic};
use crate::text;

/// A directory that is not a valid plugin.
#[derive(Debug, thiserror::Error)]
pub enum PluginError {
    #[error("it is not a plugin: it has no plugin.json, and no skills, commands, agents, hooks or servers")]
    NotAPlugin,
    #[error("the plugin has {}", text::format_count(.errors.len(), "error"))]
    Validation { errors: Vec<String> },
}

impl Diagnostic for PluginError {
    fn code(&self) -> Code {
        Code::InvalidPackage
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::Validation { errors } => errors.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::NotAPlugin => Some("run `waggle plugin new example` to create an example plugin".to_owned()),
            Self::Validation { .. } => Some("fix the errors, or report them to the plugin's author".to_owned()),
        }
    }
}
