//! Selects the preset, workflow or slash command of a run, and its default model.

use waggle_core::Context;
use waggle_session::{CommandTarget, Grant, ModelId, Preset, SessionPlan};
use waggle_sys as sys;
use waggle_types::error::{Annotate, Error, Result};
use waggle_types::text;

use super::error::RunError;
use super::{RunOptions, Task};
use crate::definitions::{DefinitionLoader, read_definition_file};

const DEFAULT_PRESET: &str = "code-review";

pub struct SelectedPlan {
    pub name: String,
    pub plan: SessionPlan,
    pub task: String,
    pub requested_grants: Vec<Grant>,
}

impl SelectedPlan {
    pub(super) fn new(loader: &DefinitionLoader<'_>, task: &Task, options: &RunOptions) -> Result<Self> {
        let mut argument_text = task.argument_text.clone();
        let mut target = options.target.clone();
        let mut is_selected_by_user = true;
        if let Some((requested, arguments)) = parse_slash_command(&task.argument_text) {
            let commands = loader.load_commands();
            let (definition, command) = commands.require_definition(requested)?;
            if command.needs_arguments() && arguments.is_empty() && !task.has_attachment() {
                return Err(RunError::MissingCommandArguments { id: definition.id.clone() }.into());
            }
            is_selected_by_user = target.is_some() || definition.owner.has_user_authority();
            argument_text = command.expand_arguments(arguments);
            target = target.or(command.target.clone());
        }
        let (name, Preset { plan, requested_grants, .. }) = match &options.config_path {
            Some(config_path) => {
                let preset = read_definition_file(&loader.context.cwd.join(config_path))
                    .and_then(|bytes| Preset::parse_dialogue(&text::decode(&bytes)));
                (sys::to_slash_string(config_path), preset.map_err(|error| error.with_context(config_path.display()))?)
            }
            None => {
                let (definitions, id) = match &target {
                    Some(CommandTarget::Workflow(id)) => (loader.load_workflows(), id.as_str()),
                    Some(CommandTarget::Preset(id)) => (loader.load_presets(), id.as_str()),
                    None => (loader.load_presets(), DEFAULT_PRESET),
                };
                let (definition, preset) = definitions.require_definition(id)?;
                let installed_agent = preset
                    .plan
                    .participants()
                    .iter()
                    .filter_map(|it| it.model.as_ref())
                    .find(|it| it.is_installed_agent());
                if let Some(agent) =
                    installed_agent.filter(|_| !is_selected_by_user || !definition.owner.has_user_authority())
                {
                    return Err(
                        RunError::UntrustedAgentSelection { id: id.to_owned(), agent: agent.to_string() }.into()
                    );
                }
                (definition.id.clone(), preset.clone())
            }
        };
        Ok(Self { name, plan, task: task.build_text(argument_text.trim()), requested_grants })
    }
}

/// Splits `/name arguments` into the name and the arguments. Returns `None` for other text, including a path such as
/// `/usr/bin` or a glob.
fn parse_slash_command(argument_text: &str) -> Option<(&str, &str)> {
    let (name, arguments) = argument_text.split_once(char::is_whitespace).unwrap_or((argument_text, ""));
    Some((name.strip_prefix('/').filter(|name| !name.is_empty() && !name.contains(['/', '*']))?, arguments.trim()))
}

pub(super) fn resolve_default_model(context: &Context<'_>, requested: Option<&ModelId>) -> Result<Option<ModelId>> {
    let environment_model = sys::get_env_var("WAGGLE_MODEL")
        .filter(|_| requested.is_none())
        .map(|model| Ok(model.to_string_lossy().trim().parse()?));
    let environment_model = environment_model.transpose().map_err(|error: Error| error.with_context("WAGGLE_MODEL"))?;
    Ok(requested.cloned().or(environment_model).or(context.settings.model.clone()))
}

pub(super) fn create_missing_model_error() -> Error {
    RunError::MissingModel.into()
}
