//! `waggle suggest`: proposes packages for the project.

use serde::Serialize;
use waggle_core::Context;
use waggle_core::catalog::{RefreshMode, SearchQuery};
use waggle_core::config::ScopeKind;
use waggle_core::inventory::catalog_sources::open_current_searcher;
use waggle_core::inventory::open_user_workspace;
use waggle_core::suggest::{CatalogSuggestion, DependencySkill, ProjectProfile};
use waggle_core::workspace::Workspace;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::{Kind, Name};
use waggle_types::text;

use crate::error::CodeExt;

#[derive(Serialize)]
pub(crate) struct SuggestReport {
    /// The known technologies that the project uses.
    pub technologies: Vec<String>,
    pub suggestions: Vec<Suggestion>,
    /// The names of the fitting packages that agents already have.
    pub installed: Vec<Name>,
}

#[derive(Serialize)]
pub(crate) struct Suggestion {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    /// The catalog source, or the dependency that ships the skill.
    pub source: String,
    pub publisher: String,
    pub description: String,
    pub reason: String,
    /// The argument of `install` and `show`.
    pub spec: String,

    /// The command that installs it.
    pub command: String,
}

impl Suggestion {
    fn from_dependency_skill(
        DependencySkill { dependency, version, name, selector, description }: DependencySkill,
    ) -> Self {
        let spec = format!("{dependency}/{selector}");
        Self {
            kind: Kind::Skill,
            source: dependency.to_string(),
            publisher: dependency.to_string(),
            description: text::summarize(&description.replace(text::is_control_or_hidden, " "), 2048),
            reason: format!("it ships with {} {}", dependency.name(), text::summarize(&version, 64)),
            command: format_install_command(&spec),
            spec,
            name,
        }
    }
}

/// Returns up to `limit` catalog packages, after all the skills that the project's dependencies ship.
pub(crate) fn suggest_packages(context: &Context<'_>, limit: usize) -> Result<SuggestReport> {
    if context.scope.kind == ScopeKind::User {
        return Err(Code::Usage
            .error("`suggest` reads a project, and this is the user scope")
            .with_hint("run it in a project's directory, without -g"));
    }
    let workspace = Workspace::open_shared(context)?;
    let catalog = workspace.open_catalog(context, RefreshMode::Never)?;
    let mut searcher = open_current_searcher(context, &catalog, SearchQuery::default())?;
    let profile = ProjectProfile::read(context, context.scope.root.clone());
    let mut suggestions: Vec<_> =
        profile.list_dependency_skills(context).into_iter().map(Suggestion::from_dependency_skill).collect();
    for CatalogSuggestion { catalog_match, reason } in
        profile.suggest_catalog_packages(&mut searcher, &catalog.source_list, limit)?
    {
        let (source, entry) = (catalog_match.source, catalog_match.entry);
        let name = entry.name.short_name().clone();
        // A dependency's own skill matches its version, so it replaces the catalog's.
        if suggestions.iter().any(|other| other.name == name) {
            continue;
        }
        let spec = searcher.format_spec(&source, entry.kind, &entry.name)?;
        suggestions.push(Suggestion {
            publisher: entry.get_publisher().unwrap_or_else(|| source.to_string()),
            name,
            kind: entry.kind,
            source: source.to_string(),
            description: entry.description,
            reason,

            command: format_install_command(&spec),
            spec,
        });
    }
    let user_workspace = open_user_workspace(context, &workspace)?;
    let is_installed = |suggestion: &mut Suggestion| {
        let package_id = suggestion.kind.package_id(&suggestion.name);
        let mut workspaces = [&workspace].into_iter().chain(&user_workspace);
        workspaces.any(|it| it.lockfile.contains(&package_id) || it.has_install_directory(&package_id))
    };
    let installed = suggestions.extract_if(.., is_installed).map(|suggestion| suggestion.name).collect();
    Ok(SuggestReport { technologies: profile.list_technologies(), suggestions, installed })
}

fn format_install_command(spec: &str) -> String {
    format!("waggle install {}", text::quote_shell_argument(spec))
}
