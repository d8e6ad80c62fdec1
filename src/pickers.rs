//! Interactive package pickers, which a command opens if no package name is given.

use std::collections::BTreeMap;

use std::cell::RefCell;
use waggle_core::Context;
use waggle_core::catalog::RefreshMode;
use waggle_core::frontend::PickerItem;
use waggle_core::inventory::packs::PackState;
use waggle_core::inventory::{PackageState, packs, plugins, servers, skills};
use waggle_core::workspace::Workspace;
use waggle_types::error::{Annotate, Code, LogError, Result};
use waggle_types::package::{Kind, Name, Skill};

use crate::error::CodeExt;
use crate::ops::search;
use crate::ops::search::SearchHit;

const MAX_PICKER_ITEMS: usize = 50_000;
/// The number of search results to which typing in the picker narrows it.
const MAX_PICKER_MATCHES: usize = 100;

fn require_terminal(context: &Context<'_>, subject: &str) -> Result<()> {
    let create_error = || {
        Code::Usage
            .error(format!("missing the name of the {subject}"))
            .with_hint("pass a name, or run the command in a terminal to open a picker")
    };
    context.frontend.is_interactive().ok_or_else(create_error)
}

/// Prompts for catalog packages that match `filter`. Returns one copy of `base_options` for each catalog source, with
/// the packages that were selected from it.
pub(crate) fn pick_catalog_packages(
    context: &Context<'_>,
    filter: search::SearchOptions,
    base_options: &waggle_core::requirements::RequirementOptions,
) -> Result<Vec<waggle_core::requirements::RequirementOptions>> {
    let noun = filter.kind.map_or("package", Kind::noun);
    require_terminal(context, &format!("{noun} to install"))?;
    let workspace = Workspace::open_shared(context)?;
    let catalog = workspace.open_catalog(context, RefreshMode::Never)?;
    let filter = search::SearchOptions { limit: filter.limit.or(Some(MAX_PICKER_ITEMS)), ..filter };
    let (search_results, mut searcher) = search::query_catalog(context, &workspace, &catalog, &filter)?;
    // Other commands must not wait for the user's choice.
    drop(workspace);
    if search_results.results.is_empty() {
        let error = Code::NotFound.error(format!("the catalog has no {noun} to choose from"));
        return Err(error.with_hint("run `waggle marketplace list` to see the sources and when each was synced"));
    }
    let group_titles = search_results
        .categories
        .iter()
        .flat_map(|category| std::iter::repeat_n(&category.title, category.shown_count));
    let has_packs = search_results.results.iter().any(|hit| hit.kind.is_group());
    let packs = if has_packs { packs::list_packs(context)?.packs } else { Vec::new() };
    let to_picker_item = |(hit, group_title): (&SearchHit, &String)| {
        let is_partial =
            |pack: &packs::PackStatus| (&pack.name, pack.state) == (hit.name.short_name(), PackState::Incomplete);
        let state = if hit.kind.is_group() && packs.iter().any(is_partial) {
            "incomplete"
        } else if hit.installed {
            "installed"
        } else {
            "available"
        };
        let name = if filter.kind.is_some() || hit.kind == Kind::DEFAULT {
            hit.name.to_string()
        } else {
            format!("{}:{}", hit.kind, hit.name)
        };
        PickerItem {
            group: group_title.clone(),
            name,
            state: state.to_owned(),
            description: format!("{}: {}", hit.publisher, hit.description),
        }
    };
    let items: Vec<_> = search_results.results.iter().zip(group_titles).map(to_picker_item).collect();
    let hits = search_results.results.iter().enumerate();
    let indexes: BTreeMap<_, _> =
        hits.map(|(index, hit)| ((hit.source.clone(), hit.kind, hit.name.clone()), index)).collect();
    searcher.query.limit = MAX_PICKER_MATCHES;
    let searcher = RefCell::new(searcher);
    let rank = |query: &str| {
        let matches =
            searcher.borrow_mut().search(query).ok_or_log("cannot search the catalog").map_or_default(|it| it.matches);
        matches.into_iter().filter_map(|it| indexes.get(&(it.source, it.entry.kind, it.entry.name)).copied()).collect()
    };
    let mut specs_by_source = BTreeMap::<_, Vec<_>>::new();
    for hit in context
        .frontend
        .prompt_selection(&format!("Install which {noun}s?"), &items, Some(&rank))?
        .into_iter()
        .filter_map(|index| search_results.results.get(index))
    {
        specs_by_source.entry(hit.source.to_string()).or_default().push(format!("{}:{}", hit.kind, hit.name));
    }
    Ok(specs_by_source
        .into_iter()
        .map(|(source, specs)| waggle_core::requirements::RequirementOptions {
            specs,
            from: Some(source),
            ..base_options.clone()
        })
        .collect())
}

/// Prompts for the packages of `kind` to enable or disable, among those that are not already in that state.
pub(crate) fn pick_packages_to_toggle(context: &Context<'_>, kind: Option<Kind>, enable: bool) -> Result<Vec<String>> {
    let verb = if enable { "enable" } else { "disable" };
    let noun = kind.map_or("package", Kind::noun);
    require_terminal(context, &format!("{noun} to {verb}"))?;
    let can_toggle = |state| {
        if enable {
            matches!(state, PackageState::Available | PackageState::Disabled)
        } else {
            state == PackageState::Enabled
        }
    };
    let mut items = Vec::new();
    for item_kind in Kind::ALL.into_iter().filter(|other| kind.is_none_or(|kind| kind == *other)) {
        let mut kind_items = match item_kind {
            Kind::Skill => list_skill_items(context, can_toggle)?,
            _ => list_plugin_or_server_items(context, item_kind, can_toggle)?,
        };
        for item in kind_items.iter_mut().filter(|_| kind.is_none()) {
            item.name = format!("{item_kind}:{}", item.name);
        }
        items.extend(kind_items);
    }
    if items.is_empty() {
        let error = Code::NotFound.error(format!("there is no {noun} to {verb}"));
        return Err(error.with_hint(format!(
            "run `waggle {}` to install one",
            kind.map_or("search".to_owned(), |kind| format!("{kind} install"))
        )));
    }
    items.sort_by(|a, b| a.group.cmp(&b.group));
    let selected_indexes = context.frontend.prompt_selection(&format!("Which {noun}s to {verb}?"), &items, None)?;
    Ok(selected_indexes.into_iter().filter_map(|index| items.get(index)).map(|item| item.name.clone()).collect())
}

fn create_picker_item(
    group_title: String,
    name: impl ToString,
    state: PackageState,
    description: impl ToString,
) -> PickerItem {
    PickerItem {
        group: group_title,
        name: name.to_string(),
        state: format!("{state:?}").to_lowercase(),
        description: description.to_string(),
    }
}

fn list_skill_items(context: &Context<'_>, is_selectable: impl Fn(PackageState) -> bool) -> Result<Vec<PickerItem>> {
    let skills = skills::list_skills(context, None, false)?.skills;
    Ok(waggle_sys::parallel::map(skills.iter().filter(|skill| is_selectable(skill.state)), |skill| {
        let tree =
            skill.name.parse::<Name>().ok().and_then(|name| {
                skill.load_tree(context, &name).ok_or_log(format_args!("cannot read the skill {name}"))
            });
        let category =
            tree.and_then(|tree| Skill::from_tree(&tree).ok_or_log("cannot read a skill's category")?.category);
        create_picker_item(
            category.unwrap_or(skill.source.as_str().to_owned()),
            &skill.name,
            skill.state,
            &skill.description,
        )
    }))
}

/// Returns an item for each plugin or server of the current scope. A plugin's servers are omitted, because they are
/// enabled and disabled with the plugin.
fn list_plugin_or_server_items(
    context: &Context<'_>,
    kind: Kind,
    is_selectable: impl Fn(PackageState) -> bool,
) -> Result<Vec<PickerItem>> {
    let workspace = Workspace::open_shared(context)?;
    Ok(if kind == Kind::Plugin {
        let plugins = plugins::list_workspace_plugins(context, &[&workspace])
            .plugins
            .into_iter()
            .filter(|it| is_selectable(it.state));
        plugins.map(|it| create_picker_item(String::new(), it.name, it.state, it.description)).collect()
    } else if kind.is_config_entry() {
        let servers = servers::list_scope_servers(context, &workspace)?
            .into_iter()
            .filter(|it| is_selectable(it.state) && it.plugin.is_none());
        servers.map(|it| create_picker_item(String::new(), it.name, it.state, it.server)).collect()
    } else {
        Vec::new()
    })
}
