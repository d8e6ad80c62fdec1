//! Parses slash commands: Markdown task templates whose frontmatter can select a preset or a workflow.

use serde::{Deserialize, Serialize};
use waggle_types::error::{Code, Diagnostic, Result};
use waggle_types::package::frontmatter::Frontmatter;
use waggle_types::text;

const ARGUMENTS_PLACEHOLDER: &str = "$ARGUMENTS";

/// The id of the preset or workflow that a slash command runs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CommandTarget {
    Preset(String),
    Workflow(String),
}

#[derive(Debug, Clone)]
pub struct SlashCommand {
    pub description: String,
    pub target: Option<CommandTarget>,
    body: String,
}

#[derive(Default, Deserialize)]
struct CommandMetadata {
    #[serde(alias = "Description")]
    description: Option<String>,
    #[serde(alias = "Preset")]
    preset: Option<String>,
    #[serde(alias = "Workflow")]
    workflow: Option<String>,
}

impl SlashCommand {
    pub fn parse(text: &str) -> Result<Self> {
        let text = &*text.replace("\r\n", "\n").replace('\r', "\n");
        let frontmatter = Frontmatter::find(text)?;
        let metadata =
            frontmatter.as_ref().map(Frontmatter::parse::<CommandMetadata>).transpose()?.unwrap_or_default().0;
        let body = frontmatter.map_or(text, |frontmatter| frontmatter.body()).trim().to_owned();
        let target = match (metadata.preset, metadata.workflow) {
            (Some(_), Some(_)) => {
                return Err(ConflictingFrontmatter.into());
            }
            (preset, workflow) => preset.map(CommandTarget::Preset).or(workflow.map(CommandTarget::Workflow)),
        };
        Ok(Self { description: metadata.description.unwrap_or_else(|| text::summarize(&body, 100)), target, body })
    }

    /// Returns the body with `$ARGUMENTS` replaced by `arguments`. Appends `arguments` if there is no placeholder.
    pub fn expand_arguments(&self, arguments: &str) -> String {
        if self.body.contains(ARGUMENTS_PLACEHOLDER) {
            self.body.replace(ARGUMENTS_PLACEHOLDER, arguments)
        } else {
            format!("{}\n\n{arguments}", self.body).trim().to_owned()
        }
    }

    pub fn needs_arguments(&self) -> bool {
        self.body.contains(ARGUMENTS_PLACEHOLDER)
    }
}

/// A command that selects both a preset and a workflow.
#[derive(Debug, thiserror::Error)]
#[error("the frontmatter cannot set both `preset` and `workflow`")]
pub struct ConflictingFrontmatter;

impl Diagnostic for ConflictingFrontmatter {
    fn code(&self) -> Code {
        Code::InvalidFile
    }
}
