//! Resolves the user's grants to the tools that each participant may call.

use std::collections::BTreeSet;

use waggle_core::Context;
use waggle_core::config::TrustStore;
use waggle_core::sync::SyncOptions;
use waggle_session::{Ability, Grant, ParticipantConfig, ToolId};
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::PackageId;
use waggle_types::text;

use super::error::RunError;
use crate::abilities::DEFAULT_ABILITY;
use crate::definitions::{Definition, DefinitionLoader};
use crate::engine::Tool;

/// The tools that are granted to each participant, by participant index.
#[derive(Default)]
pub(super) struct GrantedTools(Vec<BTreeSet<ToolId>>);

impl GrantedTools {
    /// Resolves `explicit_grants` and the grants in the user's config, and warns about each of `requested_grants` that
    /// they do not satisfy. The config applies to every project, so a grant in it is skipped if its ability or
    /// participant does not exist.
    pub(super) fn new(
        loader: &DefinitionLoader<'_>,
        participants: &[ParticipantConfig],
        explicit_grants: &[Grant],
        requested_grants: &[Grant],
        options: &SyncOptions,
    ) -> Result<Self> {
        let context = loader.context;
        let abilities = loader.load_abilities();
        let get_participant_indexes = |grant: &Grant| {
            Vec::from_iter(
                (0..)
                    .zip(participants)
                    .filter(|(participant_index, participant)| grant.applies_to(*participant_index, participant))
                    .map(|it| it.0),
            )
        };
        let default_tools = &abilities.require_definition(DEFAULT_ABILITY)?.1.tools;
        let mut granted_tools = Self(vec![default_tools.iter().cloned().collect(); participants.len()]);
        let configured_grants = context
            .settings
            .grants
            .iter()
            .filter(|grant| abilities.get(&grant.ability).is_some() && !get_participant_indexes(grant).is_empty());
        for grant in configured_grants.chain(explicit_grants) {
            let (definition, ability) =
                abilities.require_definition(&grant.ability).map_err(|error| match error.code() {
                    Code::NotFound => error.with_code(Code::Usage),
                    _ => error,
                })?;
            if get_participant_indexes(grant).is_empty() {
                let labels = text::join_with_commas(participants.iter().map(|participant| &participant.label));
                return Err(RunError::UnknownParticipant { grant: grant.to_string(), labels }.into());
            } else if definition.display_path.is_some()
                && !definition.owner.has_user_authority()
                && !ability.tools.iter().all(|tool| default_tools.contains(tool))
            {
                require_ability_trust(context, definition, ability, options)?;
            }
            for participant_index in get_participant_indexes(grant) {
                granted_tools.0[participant_index].extend(ability.tools.iter().cloned());
            }
        }
        let is_satisfied = |requested_grant: &&Grant| {
            let has_all_tools = |ability: &Ability| {
                get_participant_indexes(requested_grant).iter().all(|participant_index| {
                    ability.tools.iter().all(|tool| granted_tools.allows_tool(*participant_index, tool))
                })
            };
            abilities.require_definition(&requested_grant.ability).is_ok_and(|(_, ability)| has_all_tools(ability))
        };
        for requested_grant in requested_grants.iter().filter(|requested_grant| !is_satisfied(requested_grant)) {
            context.frontend.warn(&format!(
                "the run continues without the requested ability `{requested_grant}`; pass `--grant {requested_grant}` to allow it"
            ));
        }
        Ok(granted_tools)
    }

    pub(super) fn allows_tool(&self, participant_index: usize, tool: &ToolId) -> bool {
        self.0.get(participant_index).is_some_and(|tools| tools.iter().any(|it| it.matches(tool)))
    }

    pub(super) fn allows_edits(&self) -> bool {
        (0..self.0.len()).any(|participant_index| {
            ["Write", "Edit"].iter().any(|name| self.allows_tool(participant_index, &ToolId::new_built_in(name)))
        })
    }

    /// Returns `true` if any participant is granted a tool of `owner`, which is a server or a plugin.
    pub(super) fn includes_package(&self, owner: &PackageId) -> bool {
        self.0.iter().flatten().any(|tool| tool.owner.as_ref() == Some(owner))
    }

    pub(super) fn list_server_tools(&self, participant_index: usize) -> impl Iterator<Item = &ToolId> {
        self.0
            .get(participant_index)
            .into_iter()
            .flatten()
            .filter(|tool| tool.owner.as_ref().is_some_and(|owner| owner.kind.is_config_entry()))
    }

    pub(super) fn warn_about_unavailable_tools(&self, context: &Context<'_>, tools: &[Tool]) {
        for tool_id in BTreeSet::from_iter(self.0.iter().flatten()) {
            if !tools.iter().any(|tool| tool_id.matches(&tool.id)) {
                context.frontend.warn(&format!("`{tool_id}` is granted, but no such tool is available"));
            }
        }
    }
}

/// Requires the user's trust in an ability file from a project or a plugin, because an ability with a harmless name can
/// grant shell access.
fn require_ability_trust(
    context: &Context<'_>,
    definition: &Definition<Ability>,
    ability: &Ability,
    options: &SyncOptions,
) -> Result<()> {
    let trust_store = TrustStore::new(&context.home);
    let root = &context.scope.root;
    let frontend = context.frontend;
    let details = [format!(
        "{} grants {}",
        definition.display_path.as_deref().unwrap_or_default(),
        text::join_with_commas(&ability.tools)
    )];
    if trust_store.contains_commands(root, definition.digest) {
        Ok(())
    } else if options.trust
        || (frontend.is_interactive()
            && frontend.confirm(&format!("Trust the ability `{}`?", definition.id), &details)?)
    {
        if options.dry_run { Ok(()) } else { trust_store.insert_commands(root, definition.digest) }
    } else {
        let error = RunError::UntrustedAbility { id: definition.id.clone() };
        Err(error.with_details(details))
    }
}
