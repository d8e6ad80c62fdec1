//! Lists and syncs a workspace's catalog sources.

use jiff::Timestamp;
use serde::Serialize;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::{Kind, Name};
use waggle_types::text;

use crate::Context;
use crate::catalog::{Catalog, CatalogSource, RefreshMode, SearchQuery, Searcher};
use crate::workspace::Workspace;

#[derive(Serialize)]
pub struct SourceTable {
    pub sources: Vec<SourceRow>,
}

#[derive(Serialize)]
pub struct SourceRow {
    #[serde(flatten)]
    pub source: CatalogSource,
    #[serde(rename = "packages")]
    pub package_count: Option<usize>,
    /// The time of the last successful sync.
    #[serde(rename = "synced")]
    pub synced_at: Option<Timestamp>,
    pub stale: bool,
}

pub fn list_workspace_sources(context: &Context<'_>, workspace: &Workspace) -> Result<SourceTable> {
    let catalog = workspace.open_catalog(context, RefreshMode::Never)?;
    let create_row = |source: &CatalogSource| {
        let cache_info = catalog.get_cache_info(source);
        SourceRow {
            source: CatalogSource {
                kind: source.kind.or(cache_info.as_ref().map(|cache_info| cache_info.kind)),
                ..source.clone()
            },
            package_count: cache_info.as_ref().map(|cache_info| cache_info.package_count),
            synced_at: cache_info.and_then(|cache_info| cache_info.synced_at.try_into().ok()),
            stale: catalog.is_stale(source),
        }
    };
    Ok(SourceTable { sources: parallel::map(&catalog.source_list.active, create_row) })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SyncStatus {
    Updated,
    Unchanged,
    /// The sync failed. The source's cached index, if any, is kept.
    Failed,
}

#[derive(Serialize)]
pub struct CatalogSyncReport {
    pub ok: bool,
    pub sources: Vec<SyncRow>,
}

#[derive(Serialize)]
pub struct SyncRow {
    pub name: Name,
    #[serde(skip)]
    pub is_publisher: bool,
    pub status: SyncStatus,
    #[serde(rename = "packages")]
    pub package_count: usize,
    /// The number of entries that could not be read.
    #[serde(rename = "skipped")]
    pub skipped_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// Syncs `sources`. With `tolerates_publishers`, a publisher source that fails is only a warning, because the user did not
/// choose it, and its owner can move or delete it at any time.
pub fn sync_catalog_sources(
    context: &Context<'_>,
    catalog: &Catalog<'_>,
    sources: &[&CatalogSource],
    is_full_sync: bool,
    tolerates_publishers: bool,
) -> CatalogSyncReport {
    let sync_source = |source: &&CatalogSource| match catalog.sync_source(source, is_full_sync) {
        Ok(sync_result) => SyncRow {
            name: source.name.clone(),
            is_publisher: source.is_publisher(),
            status: if sync_result.changed { SyncStatus::Updated } else { SyncStatus::Unchanged },
            package_count: sync_result.package_count,
            skipped_count: sync_result.skipped_count,
            error: None,
        },
        Err(error) => {
            let name = source.name.clone();
            let message = error.to_string();
            if source.is_publisher() && tolerates_publishers {
                tracing::debug!("{name}: {message}");
            } else {
                context.frontend.report_error(&error.with_context(&name));
            }
            let package_count = catalog.get_cache_info(source).map_or(0, |cache_info| cache_info.package_count);
            SyncRow {
                name,
                is_publisher: source.is_publisher(),
                status: SyncStatus::Failed,
                package_count,
                skipped_count: 0,
                error: Some(message),
            }
        }
    };
    let rows = parallel::map_io_bound(sources, sync_source);
    let failed_sources =
        sources.iter().zip(&rows).filter(|(_, row)| row.status == SyncStatus::Failed).map(|(it, _)| *it);
    let (tolerated, failed): (Vec<_>, Vec<_>) =
        failed_sources.partition(|it| it.is_publisher() && tolerates_publishers);
    if let Some(first) = tolerated.first() {
        let names = format_source_names(&tolerated);
        context.frontend.warn(&format!(
            "cannot sync the publishers' packages of {names}; for the cause, run `waggle marketplace sync {}`",
            first.name
        ));
    }
    CatalogSyncReport { ok: failed.is_empty(), sources: rows }
}

/// Opens the indexes that `query` selects, after offering to sync those that are missing or stale.
pub fn open_current_searcher(context: &Context<'_>, catalog: &Catalog<'_>, query: SearchQuery) -> Result<Searcher> {
    let searcher = catalog.open_searcher(query);
    Ok(if offer_sync(context, catalog, &searcher)? { catalog.open_searcher(searcher.query) } else { searcher })
}

/// Reports the sources whose index is missing or stale, and syncs them only if the user confirms at a terminal.
/// Returns `true` if it synced.
fn offer_sync(context: &Context<'_>, catalog: &Catalog<'_>, searcher: &Searcher) -> Result<bool> {
    let options = &searcher.query;
    let is_selected =
        |source: &&CatalogSource| options.source.as_ref().is_none_or(|source_filter| *source_filter == source.name);
    let (sources, on_demand_sources): (Vec<_>, Vec<_>) =
        catalog.source_list.active.iter().filter(is_selected).partition(|source| catalog.is_synced_by_default(source));
    for source in on_demand_sources.iter().filter(|_| options.kind == Some(Kind::Mcp) || options.source.is_some()) {
        context.frontend.note(&format!("to search {0}, first run `waggle marketplace sync {0}`", source.name));
    }
    let (mut uncached_sources, cached_sources): (Vec<_>, Vec<_>) =
        sources.into_iter().partition(|source| !searcher.has_index(&source.name));
    let is_catalog_empty = cached_sources.is_empty();
    if options.source.is_none() && uncached_sources.iter().all(|source| source.is_publisher()) {
        uncached_sources.retain(|source| !catalog.was_recently_tried(source));
    }
    let stale_sources: Vec<_> = cached_sources.into_iter().filter(|source| catalog.is_stale(source)).collect();

    let problem = match (&uncached_sources[..], &stale_sources[..]) {
        ([], []) => return Ok(false),
        _ if is_catalog_empty && options.source.is_none() => "the catalog has only the built-in packages".to_owned(),
        ([], _) => format!("the catalog is stale: {} last synced over a week ago", format_source_names(&stale_sources)),
        _ => format!("the catalog does not have {} yet", format_source_names(&uncached_sources)),
    };
    context.frontend.note(&format!("{problem}; run `waggle marketplace sync` to update it"));
    let should_sync =
        !context.offline && context.frontend.is_interactive() && context.frontend.confirm("Sync now?", &[])?;
    if should_sync {
        sync_catalog_sources(
            context,
            catalog,
            &[uncached_sources, stale_sources].concat(),
            false,
            options.source.is_none(),
        );
    }
    Ok(should_sync)
}

/// Returns the names of `sources`, or their number if there are many.
pub fn format_source_names(sources: &[&CatalogSource]) -> String {
    match sources.len() {
        count @ 6.. => format!("{count} sources"),
        _ => text::join_with_commas(sources.iter().map(|source| &source.name)),
    }
}
