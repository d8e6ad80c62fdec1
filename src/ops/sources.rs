//! `waggle marketplace add`, `remove`, `list` and `sync`: manage the catalog's sources.

use serde::Serialize;
use waggle_core::catalog::{CatalogSource, RefreshMode, SourceScope};
use waggle_core::config::{Scope, ScopeKind, Settings, TrustStore};
use waggle_core::inventory::catalog_sources::{self, CatalogSyncReport, SourceTable};
use waggle_core::sync::save_manifest;
use waggle_core::workspace::{Workspace, create_source_setting};
use waggle_core::{Context, catalog};
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::Name;
use waggle_types::project::{MANIFEST_FILE, SourceKind, SourceSetting};
use waggle_types::text;

use crate::error::CodeExt;

pub(crate) struct AddSourceOptions {
    pub name: Name,
    pub location: String,
    pub kind: Option<SourceKind>,
    /// The environment variable that holds the source's bearer token.
    pub token_env: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct SourceChange {
    #[serde(flatten)]
    pub source: CatalogSource,
    pub added: bool,
    /// The path of the manifest that records the change.
    pub manifest: String,
    pub dry_run: bool,
}

pub(crate) fn add_source(context: &Context<'_>, options: &AddSourceOptions, dry_run: bool) -> Result<SourceChange> {
    let AddSourceOptions { name, location, kind, token_env } = options;
    let mut context = context.clone();
    let source_scope = if context.scope.kind == ScopeKind::Project { SourceScope::Project } else { SourceScope::User };
    let is_bare_relative_path =
        !sys::is_explicit_path(location) && !location.contains(':') && context.cwd.join(location).exists();
    let location = if is_bare_relative_path { &format!("./{location}") } else { location };
    let mut source = CatalogSource::new(name, location, *kind, source_scope, &context.cwd, &context.home)?;
    let token_origin =
        token_env.as_ref().map(|variable| context.settings.bind_token(location, variable)).transpose()?;
    let context = &context;
    source.kind = Some(kind.map_or_else(|| catalog::detect_source_kind(context.create_fetcher(), &source), Ok)?);

    let workspace = Workspace::open_exclusive(context)?;
    if let Some(other) = workspace
        .get_source_list(context)?
        .get(name)
        .filter(|other| other.location != source.location && !other.is_publisher())
    {
        return Err(Code::Collision
            .error(format!("source `{name}` already exists, at {}", other.location))
            .with_hint(format!("choose another name, or first run `waggle marketplace remove {name}`")));
    }
    let mut manifest = workspace.manifest.clone();
    manifest.set_source(name, Some(create_source_setting(context, &source)));
    if !dry_run {
        if let Some((origin, variable)) = token_origin.zip(token_env.as_ref()) {
            Settings::save_token(&context.home, &origin, variable)?;
        }
        if source_scope == SourceScope::Project {
            TrustStore::new(&context.home).insert_source(&source.location)?;
        }
        save_manifest(context, &workspace, manifest, &source.location)?;
    }
    Ok(SourceChange { source, added: true, manifest: workspace.format_project_file_path(MANIFEST_FILE), dry_run })
}

/// Removes the source `name` from the scope that defines it. A default source is marked as removed in the user's
/// manifest.
pub(crate) fn remove_source(context: &Context<'_>, name: &Name, dry_run: bool) -> Result<SourceChange> {
    let current_workspace = Workspace::open_shared(context)?;
    let source_list = current_workspace.get_source_list(context)?.clone();
    let disabled_source = source_list.disabled.iter().find(|source| source.name == *name);
    let source = source_list.require_source(name).or_else(|error| disabled_source.ok_or(error))?.clone();
    let installed_names = text::join_with_commas(
        current_workspace
            .lockfile
            .package_ids()
            .filter(|package_id| current_workspace.lockfile.get_catalog_source(package_id).as_ref() == Some(name))
            .map(|package_id| package_id.name),
    );
    drop(current_workspace);

    let scope =
        if source.scope == SourceScope::Project { context.scope.clone() } else { Scope::for_user(&context.home) };
    let context = &Context { scope, ..context.clone() };
    let workspace = Workspace::open_exclusive(context)?;
    let mut shadowed_sources = source_list.shadowed.iter().filter(|other| other.name == *name);
    let has_shadowed_source = source.scope == SourceScope::Project && shadowed_sources.clone().next().is_some();
    let needs_removed_marker = !has_shadowed_source
        && (source.scope == SourceScope::Default || shadowed_sources.any(|other| other.scope == SourceScope::Default));
    let mut manifest = workspace.manifest.clone();
    manifest.set_source(name, needs_removed_marker.then_some(SourceSetting::Removed));
    if !dry_run {
        save_manifest(context, &workspace, manifest, &source.location)?;
    }
    if has_shadowed_source {
        context
            .frontend
            .note(&format!("the user scope also has a source `{name}`; run the command again to remove it"));
    } else if !installed_names.is_empty() {
        context.frontend.warn(&format!("these packages can still be restored, but not updated: {installed_names}"));
    }
    Ok(SourceChange { source, added: false, manifest: workspace.format_project_file_path(MANIFEST_FILE), dry_run })
}

pub(crate) fn list_sources(context: &Context<'_>) -> Result<SourceTable> {
    catalog_sources::list_workspace_sources(context, &Workspace::open_shared(context)?)
}

pub(crate) fn sync_sources(
    context: &Context<'_>,
    names: &[Name],
    is_full_sync: bool,
    dry_run: bool,
) -> Result<CatalogSyncReport> {
    // The workspace lock is released immediately, so that other commands do not wait for network I/O.
    let catalog = Workspace::open_shared(context)?
        .open_catalog(context, if dry_run { RefreshMode::DryRun } else { RefreshMode::IfNeeded })?;
    for name in names {
        catalog.source_list.require_source(name)?;
    }
    let is_selected = |source: &&CatalogSource| {
        names.contains(&source.name) || (names.is_empty() && catalog.is_synced_by_default(source))
    };
    let selected_sources: Vec<_> = catalog.source_list.active.iter().filter(is_selected).collect();
    Ok(catalog_sources::sync_catalog_sources(context, &catalog, &selected_sources, is_full_sync, names.is_empty()))
}
