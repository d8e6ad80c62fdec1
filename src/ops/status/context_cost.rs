//! Determines which skills each agent loads, and estimates the context tokens that their descriptions use.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;
use waggle_core::agents;
use waggle_core::agents::Agent;
use waggle_core::inventory::skills::{list_child_paths, read_skill_directory};
use waggle_runtime::definitions::DefinitionLoader;
use waggle_types::error::LogError;

use super::SkillStatus;

#[derive(Serialize)]
pub(crate) struct ContextCost {
    pub agent: &'static str,
    pub title: &'static str,
    #[serde(rename = "skills")]
    pub skill_count: usize,
    /// The estimated token count of the skill names and descriptions that are in every prompt.
    pub tokens: usize,
}

pub(super) fn estimate_tokens(name: &str, description: &str) -> usize {
    waggle_types::text::estimate_tokens(name.len() + description.len())
}

/// Returns the configured agents, or the detected agents if none is configured.
pub(super) fn list_active_agents(loader: &DefinitionLoader<'_>) -> BTreeSet<&'static Agent> {
    let context = loader.context;
    let configured_agents =
        loader.get_current_workspace().manifest.agents.iter().flatten().chain(&context.settings.agents);
    let configured_agents: BTreeSet<_> =
        configured_agents.filter_map(|agent_id| agents::find_agent(agent_id).ok()).collect();
    let detect_agents = || {
        agents::list_agents()
            .iter()
            .filter(|agent| agent.is_in_use(&context.scope, &context.home.user_directory))
            .collect()
    };
    if configured_agents.is_empty() { detect_agents() } else { configured_agents }
}

/// Returns the entries of the skills directories of `agent`, those in the project scope first.
pub(super) fn list_skill_entries(loader: &DefinitionLoader<'_>, agent: &Agent) -> Vec<PathBuf> {
    loader
        .workspaces
        .iter()
        .filter_map(|workspace| agent.get_skills_directory(&workspace.scope))
        .flat_map(|directory| list_child_paths(&directory))
        .collect()
}

/// Returns the context cost for each agent that reads skills. A project's skill shadows a user skill of the same name.
pub(super) fn estimate_costs(loader: &DefinitionLoader<'_>, skills: &[SkillStatus]) -> Vec<ContextCost> {
    let skills_by_path: BTreeMap<&Path, _> =
        skills.iter().filter_map(|skill| Some((skill.listed.path.as_deref()?, skill))).collect();
    let plugins: BTreeMap<_, _> = loader
        .plugins
        .iter()
        .filter_map(|it| Some((it.workspace.get_install_directory(it.package_id)?, it.plugin.as_ref().ok()?)))
        .collect();
    let measure_skill = |directory: &Path| match skills_by_path.get(directory) {
        Some(skill) => skill.listed.error_message.is_none().then(|| (skill.listed.name.clone(), skill.tokens)),
        None => {
            let skill = read_skill_directory(directory).ok_or_log("cannot read a skill")?;
            let name = directory.file_name()?.to_string_lossy().into_owned();
            Some((name.clone(), estimate_tokens(&name, &skill.description)))
        }
    };
    let estimate_agent_cost = |agent: &'static Agent| {
        let mut tokens_by_skill = BTreeMap::new();
        for entry in list_skill_entries(loader, agent).into_iter().rev() {
            let resolved_path = entry.read_link().map_or(entry.clone(), |symlink_target| {
                waggle_sys::normalize_path(&entry.with_file_name(symlink_target))
            });
            match plugins.get(&resolved_path) {
                Some(plugin) => tokens_by_skill.extend(plugin.skills.values().filter_map(|relative_path| {
                    measure_skill(&resolved_path.join(relative_path))
                        .map(|(name, tokens)| (format!("{}:{name}", resolved_path.display()), tokens))
                })),
                None => tokens_by_skill.extend(measure_skill(&resolved_path)),
            }
        }
        ContextCost {
            agent: agent.id,
            title: agent.display_name,
            skill_count: tokens_by_skill.len(),
            tokens: tokens_by_skill.values().sum(),
        }
    };
    list_active_agents(loader).into_iter().filter(|agent| agent.reads_skills()).map(estimate_agent_cost).collect()
}
