//! `waggle list`: lists the packages of every kind that agents have in this workspace.

use serde::Serialize;
use waggle_core::Context;
use waggle_core::inventory::packs::{self, PackState, PackStatus};
use waggle_core::inventory::plugins::{self, ListedPlugin};
use waggle_core::inventory::servers::{self, ListedServer};
use waggle_core::inventory::skills::{self, ListedSkill};
use waggle_core::workspace::Workspace;
use waggle_types::error::Result;
use waggle_types::package::Kind;

/// Each field has the rows of that kind's own `list`, or is `None` if the kind is not selected.
#[derive(Serialize)]
pub(crate) struct PackageList {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skills: Option<Vec<ListedSkill>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub packs: Option<Vec<PackStatus>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugins: Option<Vec<ListedPlugin>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub servers: Option<Vec<ListedServer>>,
}

/// Lists the packages of `kind`, or of every kind, whose name or description contains `word`.
pub(crate) fn list_packages(context: &Context<'_>, kind: Option<Kind>, word: Option<&str>) -> Result<PackageList> {
    let is_selected = |other| kind.is_none_or(|kind| kind == other);
    let lowercase_word = word.unwrap_or_default().to_lowercase();
    let is_match = |name: &str, description: &str| {
        [name, description].iter().any(|it| it.to_lowercase().contains(&lowercase_word))
    };
    let list_packs = || {
        let workspace = Workspace::open_shared(context)?;
        let mut packs = Vec::new();
        // The catalog has only their descriptions, and is not opened if no pack is installed.
        if !workspace.lockfile.packs.is_empty() {
            packs = packs::list_workspace_packs(context, &workspace)?.packs;
        }
        packs.retain(|it| it.state != PackState::Available && workspace.lockfile.packs.contains_key(&it.name));
        Ok(packs.into_iter().filter(|it| is_match(it.name.as_str(), &it.description)).collect())
    };
    let list_plugins = || {
        let plugins = plugins::list_plugins(context)?.plugins.into_iter();
        Ok(plugins.filter(|it| is_match(it.name.as_str(), &it.description)).collect())
    };
    let list_servers = || {
        Ok(servers::list_servers(context)?.servers.into_iter().filter(|it| is_match(it.name.as_str(), "")).collect())
    };
    Ok(PackageList {
        skills: list_if(is_selected(Kind::Skill), || Ok(skills::list_skills(context, word, false)?.skills))?,
        packs: list_if(is_selected(Kind::Pack), list_packs)?,
        plugins: list_if(is_selected(Kind::Plugin), list_plugins)?,
        servers: list_if(is_selected(Kind::Mcp), list_servers)?,
    })
}

fn list_if<T>(is_selected: bool, list: impl FnOnce() -> Result<Vec<T>>) -> Result<Option<Vec<T>>> {
    is_selected.then(list).transpose()
}
