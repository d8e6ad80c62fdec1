//! The errors of `inventory`.

use waggle_types::error::{Code, Diagnostic};

/// An installed package whose files cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum InventoryError {
    #[error("the files of `{package}` are not on this machine")]
    FilesUnavailable { package: String },
    #[error("the files in `{directory}` do not match the lockfile")]
    ModifiedFiles { directory: String },
    #[error("there is no SKILL.md")]
    MissingSkillFile,
    #[error("there is no skill `{name}`")]
    UnknownSkill { name: String, suggestion: Option<String> },
}

impl Diagnostic for InventoryError {
    fn code(&self) -> Code {
        match self {
            Self::FilesUnavailable { .. } | Self::UnknownSkill { .. } => Code::NotFound,
            Self::ModifiedFiles { .. } => Code::OutOfDate,
            Self::MissingSkillFile => Code::InvalidPackage,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::FilesUnavailable { .. } => Some("run `waggle install`".to_owned()),
            Self::ModifiedFiles { .. } => Some("run `waggle audit verify` to list the differences".to_owned()),
            Self::UnknownSkill { suggestion, .. } => {
                suggestion.clone().or_else(|| Some("run `waggle skill list` to list the available skills".to_owned()))
            }
            _ => None,
        }
    }
}
