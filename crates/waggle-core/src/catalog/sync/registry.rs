//! A client for the MCP Registry `/v0.1` API. It mirrors a registry page by page, or looks up one name.

use std::collections::{BTreeMap, HashSet};

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use url::Url;
use waggle_types::error::{Annotate, LogError, Result};
use waggle_types::package::limits::MAX_FILE_BYTES;
use waggle_types::package::{FullName, Kind};
use waggle_types::project::{SafeUrl, SourceKind};
use waggle_types::text;

use super::document::append_path;
use super::error::IndexError;
use super::{SyncJob, deserialize_or_default, parse_json, parse_list_element};
use crate::catalog::database::{Pagination, SyncState};
use crate::catalog::{CatalogEntry, CatalogSource, Release, ReleaseContent};
use crate::frontend::{ProgressTask, SilentFrontend};
use crate::http::{CacheValidators, FetchResponse, Network};

const MAX_PAGES: usize = 20_000;
const MAX_LOOKUP_PAGES: usize = 20;
/// The age after which an interrupted sync restarts, because its cursor may have expired.
const MAX_CURSOR_AGE: SignedDuration = SignedDuration::from_hours(24);

#[derive(Deserialize)]
struct Page {
    /// The registry writes an empty list as `null`.
    #[serde(deserialize_with = "Option::deserialize")]
    servers: Option<Vec<Box<RawValue>>>,
    metadata: Option<PageMetadata>,
}

#[derive(Deserialize)]
struct PageMetadata {
    #[serde(rename = "nextCursor", alias = "next_cursor")]
    next_cursor: Option<String>,
}

/// One version of one server.
#[derive(Deserialize)]
struct ServerRow {
    server: Box<RawValue>,
    #[serde(rename = "_meta", default)]
    meta: RowMetadata,
}

#[derive(Default, Deserialize)]
struct RowMetadata {
    #[serde(rename = "io.modelcontextprotocol.registry/official", default)]
    official: OfficialMetadata,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct OfficialMetadata {
    status: String,
    is_latest: bool,
    #[serde(deserialize_with = "deserialize_or_default")]
    published_at: Option<Timestamp>,
    #[serde(deserialize_with = "deserialize_or_default")]
    updated_at: Option<Timestamp>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ServerSummary {
    name: FullName,
    version: String,
    description: Option<String>,
    #[serde(default, deserialize_with = "deserialize_or_default")]
    title: Option<String>,
    #[serde(default, deserialize_with = "deserialize_or_default")]
    website_url: Option<String>,
    #[serde(default, deserialize_with = "deserialize_or_default")]
    repository: RepositoryInfo,
    packages: Option<Vec<IgnoredAny>>,
    remotes: Option<Vec<IgnoredAny>>,
}

#[derive(Default, Deserialize)]
struct RepositoryInfo {
    url: Option<String>,
}

impl ServerRow {
    fn from_raw(raw: &RawValue) -> Result<(Self, ServerSummary)> {
        parse_list_element(raw, |row: Self| parse_json(row.server.get()).map(|server| (row, server)))
    }

    /// Merges this version into the server's `previous` entry. The result has no releases if its only version was
    /// deleted or is unusable.
    fn merge_into_entry(self, server: ServerSummary, previous: Option<CatalogEntry>) -> CatalogEntry {
        let official_metadata = self.meta.official;
        let version = Some(server.version);
        let is_usable = official_metadata.status != "deleted"
            && server.packages.iter().chain(&server.remotes).any(|distributions| !distributions.is_empty());
        let new_entry = CatalogEntry {
            tags: Vec::from_iter(server.title),
            homepage: server.website_url.or(server.repository.url),
            ..CatalogEntry::new(Kind::Mcp, server.name, server.description.unwrap_or_default(), Vec::new())
        };
        let mut entry = match previous {
            Some(previous) if official_metadata.is_latest && is_usable => {
                CatalogEntry { releases: previous.releases, ..new_entry }
            }
            previous => previous.unwrap_or(new_entry),
        };
        entry.releases.retain(|release| release.version != version);
        if is_usable {
            let published = official_metadata.published_at.map(text::to_utc_date);
            let deprecated = official_metadata.status == "deprecated";
            let release =
                Release { published, deprecated, ..Release::new(version, ReleaseContent::Server(self.server)) };
            entry.releases.insert(if official_metadata.is_latest { 0 } else { entry.releases.len().min(1) }, release);
        }
        entry
    }
}

/// Returns the `/v0.1/servers` URL of `base`, which may already end in an API version or `/servers`.
pub(super) fn build_servers_url(base: &Url) -> Url {
    let mut url = base.clone();
    let path = base.path().trim_end_matches('/').trim_end_matches("/servers");
    url.set_path(path.trim_end_matches("/v0.1").trim_end_matches("/v0"));
    url.set_query(None);
    append_path(&url, "v0.1/servers")
}

/// The rows of a page and the cursor of the next page.
type PageRows = (Vec<Box<RawValue>>, Option<String>);

/// Fetches the page of `url` at `cursor`. Returns `None` if the registry responds with 404.
fn fetch_page(
    network: Network<'_>,
    mut url: Url,
    cursor: Option<&str>,
    task: &dyn ProgressTask,
) -> Result<Option<PageRows>> {
    if let Some(cursor) = cursor {
        url.query_pairs_mut().append_pair("cursor", cursor);
    }
    let FetchResponse::Content(bytes, _) =
        network.get(&SafeUrl::parse(url.as_str())?, MAX_FILE_BYTES, &CacheValidators::default(), task)?
    else {
        return Ok(None);
    };
    let Page { servers, metadata } = parse_json(&text::decode(&bytes)).map_err(|error| error.with_context(&url))?;
    Ok(Some((
        servers.unwrap_or_default(),
        metadata.and_then(|page_metadata| page_metadata.next_cursor).filter(|next_cursor| !next_cursor.is_empty()),
    )))
}

pub(super) fn sync_registry(job: &mut SyncJob<'_>) -> Result<Option<SyncState>> {
    let since = job.get_previous_state().and_then(|state| state.sync_token.clone());
    let mut url = build_servers_url(&job.source.to_url()?);
    // An `updated_since` response includes every version, including deleted ones.
    let filter = since.as_deref().map_or(("version", "latest"), |since| ("updated_since", since));
    url.query_pairs_mut().extend_pairs([("limit", "100"), filter]);

    let partial_state = job
        .partial_path
        .exists()
        .then(|| job.writer().ok_or_log("cannot open the partial index")?.read_state())
        .flatten()
        .filter(|state| state.sync_token == since);
    let resumed = partial_state.and_then(|state| state.pagination).filter(|pagination| {
        pagination.cursor.is_some() && Timestamp::now().duration_since(pagination.started_at) < MAX_CURSOR_AGE
    });
    let mut pagination = resumed.unwrap_or_else(|| {
        job.discard_partial_index();
        Pagination { cursor: None, started_at: Timestamp::now(), latest_update: None }
    });
    let mut seen_cursors = HashSet::new();
    loop {
        let (rows, next_cursor) =
            fetch_page(job.fetcher.network, url.clone(), pagination.cursor.as_deref(), &SilentFrontend)?
                .ok_or_else(|| IndexError::MissingRegistryPage { url: url.to_string() })?;
        if let (None, Some((previous, _))) = (&job.writer, job.previous.as_ref().filter(|_| since.is_some())) {
            if rows.is_empty() && next_cursor.is_none() {
                return Ok(None);
            }
            fs_err::copy(previous, &job.partial_path)?;
        }
        for raw in rows {
            match ServerRow::from_raw(&raw) {
                Ok((row, server)) => {
                    pagination.latest_update = pagination.latest_update.max(row.meta.official.updated_at);
                    let previous = job.writer()?.remove_entry(&server.name)?;
                    job.writer()?.insert_entry(row.merge_into_entry(server, previous))?;
                }
                Err(error) => job.skip_entry(error.message()),
            }
        }
        let Some(next_cursor) = next_cursor else { break };
        if !seen_cursors.insert(next_cursor.clone()) || seen_cursors.len() > MAX_PAGES {
            return Err(IndexError::EndlessPagination { max_pages: MAX_PAGES }.into());
        }
        pagination.cursor = Some(next_cursor);
        job.writer()?.commit_state(&SyncState {
            pagination: Some(pagination.clone()),
            ..SyncState::new(SourceKind::McpRegistry, since.clone())
        })?;
        job.task.set_progress(100 * seen_cursors.len() as u64, None);
    }
    // The sync token is capped at the start time, because an early page may have changed before a later one was read.
    let sync_token =
        pagination.latest_update.map(|latest_update| latest_update.min(pagination.started_at).to_string()).or(since);
    Ok(Some(SyncState::new(SourceKind::McpRegistry, sync_token)))
}

/// Queries the registry `source` for the servers that match `name`, bypassing the cached index.
pub(crate) fn look_up_servers(
    network: Network<'_>,
    source: &CatalogSource,
    name: &FullName,
) -> Result<Vec<CatalogEntry>> {
    let task = network.frontend.start_task(&format!("Querying {} for {name}", source.name));
    let list_url = build_servers_url(&source.to_url()?);
    let mut search_url = list_url.clone();
    search_url.query_pairs_mut().extend_pairs([("search", name.as_str()), ("version", "latest"), ("limit", "100")]);
    let versions_url = name
        .has_namespace()
        .then(|| append_path(&list_url, &format!("{}/versions", name.as_str().replace('/', "%2F"))));
    let mut entries = BTreeMap::new();
    for url in versions_url.into_iter().chain([search_url]) {
        let mut cursor = None;
        for _ in 0..MAX_LOOKUP_PAGES {
            let (rows, next_cursor) = fetch_page(network, url.clone(), cursor.as_deref(), &*task)?.unwrap_or_default();
            for (row, server) in
                rows.iter().filter_map(|raw| ServerRow::from_raw(raw).ok_or_log("invalid registry entry"))
            {
                let name = server.name.clone();
                let previous = entries.remove(&server.name);
                entries.insert(name, row.merge_into_entry(server, previous));
            }
            cursor = next_cursor;
            if cursor.is_none() {
                break;
            }
        }
        if !entries.is_empty() {
            break;
        }
    }
    Ok(entries.into_values().filter(|entry| !entry.releases.is_empty()).map(CatalogEntry::into_sanitized).collect())
}
