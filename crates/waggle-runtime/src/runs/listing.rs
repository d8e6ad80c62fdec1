//! Implements `run --list`: the available presets, workflows and slash commands, and the recent runs.

use serde::Serialize;
use waggle_core::Context;
use waggle_session::{CommandTarget, Grant, Preset, SlashCommand};
use waggle_types::error::Result;
use waggle_types::text;

use super::history;
use crate::definitions::{Definition, DefinitionLoader, DefinitionOwner, with_definition_loader};
use crate::engine::ParsedTranscript;

#[derive(Serialize)]
pub struct RunListing {
    pub presets: Vec<ListedPlan>,
    pub workflows: Vec<ListedPlan>,
    pub commands: Vec<ListedCommand>,
    pub runs: Vec<ListedRun>,
}

#[derive(Serialize)]
pub struct ListedPlan {
    pub id: String,
    pub source: DefinitionOwner,
    pub description: String,
    /// The labels of the preset's participants or of the workflow's steps.
    #[serde(rename = "agents")]
    pub participant_labels: Vec<String>,
    pub max_turns: usize,
    #[serde(rename = "asks")]
    pub requested_grants: Vec<Grant>,
}

#[derive(Serialize)]
pub struct ListedCommand {
    pub id: String,
    pub source: DefinitionOwner,
    pub description: String,
    #[serde(flatten)]
    pub target: Option<CommandTarget>,
}

#[derive(Serialize)]
pub struct ListedRun {
    pub id: String,
    pub name: String,
    pub task: String,
    /// The summary of how the run ended, or `None` if it is in progress or was killed.
    pub result: Option<String>,
}

impl RunListing {
    pub fn new(loader: &DefinitionLoader<'_>, recent_runs: &[ParsedTranscript]) -> Self {
        let to_listed_plan = |(definition, preset): (&Definition<Preset>, &Preset)| ListedPlan {
            id: definition.id.clone(),
            source: definition.owner,
            description: preset.description.clone(),
            participant_labels: preset
                .plan
                .participants()
                .iter()
                .map(|participant| participant.label.clone())
                .collect(),
            max_turns: preset.plan.max_turns(),
            requested_grants: preset.requested_grants.clone(),
        };
        let to_listed_command =
            |(definition, slash_command): (&Definition<SlashCommand>, &SlashCommand)| ListedCommand {
                id: definition.id.clone(),
                source: definition.owner,
                description: slash_command.description.clone(),
                target: slash_command.target.clone(),
            };
        let to_listed_run = |transcript: &ParsedTranscript| ListedRun {
            id: transcript.run_start.id.clone(),
            name: transcript.run_start.name.clone(),
            task: text::summarize(&transcript.run_start.task, 100),
            result: transcript.run_end().map(|run_end| run_end.format_headline()),
        };
        Self {
            presets: loader.load_presets().list_valid(loader.context).map(to_listed_plan).collect(),
            workflows: loader.load_workflows().list_valid(loader.context).map(to_listed_plan).collect(),
            commands: loader.load_commands().list_valid(loader.context).map(to_listed_command).collect(),
            runs: recent_runs.iter().map(to_listed_run).collect(),
        }
    }
}

pub fn list_plans_and_runs(context: &Context<'_>) -> Result<RunListing> {
    with_definition_loader(context, |loader| Ok(RunListing::new(loader, &history::list_recent_runs(context))))
}
