//! Lists the names for shell completion, without hashing or fetching anything. Unreadable data is skipped.

use std::collections::BTreeSet;

use waggle_core::catalog::{RefreshMode, SearchQuery, Searcher};
use waggle_core::inventory::skills::list_child_paths;
use waggle_core::workspace::Workspace;
use waggle_core::{Context, agents};
use waggle_runtime::definitions::{DefinitionSet, with_definition_loader};
use waggle_runtime::engine::Transcript;
use waggle_types::error::{LogError, Result};
use waggle_types::package::{Kind, Name, PackageId};

const MAX_COMPLETIONS: usize = 200;

/// The kind of name to complete.
#[derive(Debug, Clone, Copy)]
pub(crate) enum NameCategory {
    Catalog(Option<Kind>),
    Installed(Option<Kind>),
    Sources,
    Agents,
    Presets,
    Workflows,
    Commands,
    Abilities,
    Rules,
    Runs,
}

/// Returns up to `MAX_COMPLETIONS` names in `category` that start with `prefix`, in sorted order.
pub(crate) fn list_completions(context: &Context<'_>, category: NameCategory, prefix: &str) -> Vec<String> {
    let candidates = BTreeSet::from_iter(
        list_candidates(context, category, prefix).ok_or_log("cannot list the completions").unwrap_or_default(),
    );
    candidates.into_iter().filter(|name| name.starts_with(prefix)).take(MAX_COMPLETIONS).collect()
}

fn list_candidates(context: &Context<'_>, category: NameCategory, prefix: &str) -> Result<Vec<String>> {
    fn collect_ids<T>(definitions: DefinitionSet<T>) -> Vec<String> {
        definitions.entries.into_iter().map(|item| item.id).collect()
    }

    Ok(match category {
        NameCategory::Catalog(kind) => {
            let catalog = Workspace::open_shared(context)?.open_catalog(context, RefreshMode::Never)?;
            let query = SearchQuery { kind, limit: MAX_COMPLETIONS, ..SearchQuery::default() };
            Searcher { query, indexes: catalog.open_source_indexes(|_| true) }.list_names_with_prefix(prefix)?
        }
        NameCategory::Installed(kind) => {
            let workspace = Workspace::open_shared(context)?;
            let directory_ids = list_child_paths(&workspace.skills_directory)
                .filter_map(|path| Some(Kind::Skill.package_id(&path.file_name()?.to_str()?.parse::<Name>().ok()?)));
            let component_ids = workspace.lockfile.get_component_owners().into_keys().filter(|_| kind.is_some());
            let package_ids =
                workspace.lockfile.package_ids().chain(component_ids).chain(directory_ids.filter(|_| kind.is_some()));
            let format_candidate = |package_id: PackageId| {
                if prefix.contains(':') { package_id.to_string() } else { package_id.name.to_string() }
            };
            package_ids
                .filter(|package_id| kind.is_none_or(|kind| kind == package_id.kind))
                .map(format_candidate)
                .collect()
        }
        NameCategory::Sources => Workspace::open_shared(context)?
            .get_source_list(context)?
            .active
            .iter()
            .map(|it| it.name.to_string())
            .collect(),
        NameCategory::Agents => agents::list_agents().iter().map(|agent| agent.id.to_owned()).collect(),
        NameCategory::Presets => with_definition_loader(context, |loader| Ok(collect_ids(loader.load_presets())))?,
        NameCategory::Workflows => with_definition_loader(context, |loader| Ok(collect_ids(loader.load_workflows())))?,
        NameCategory::Commands => with_definition_loader(context, |loader| {
            Ok(collect_ids(loader.load_commands()).iter().map(|id| format!("/{id}")).collect())
        })?,
        NameCategory::Abilities => with_definition_loader(context, |loader| Ok(collect_ids(loader.load_abilities())))?,
        NameCategory::Rules => waggle_gate::rules().iter().map(|rule| rule.id.clone()).collect(),
        NameCategory::Runs => {
            Transcript::list_run_ids(&context.home, Some(&context.scope.root)).take(MAX_COMPLETIONS).collect()
        }
    })
}
