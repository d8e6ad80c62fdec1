//! Updates the cached index of a source. The previous index is kept until the new one is complete.

mod detect;
mod document;
mod error;
mod links;
mod marketplace;
pub(super) mod registry;
mod repository;
mod well_known;

use std::fmt::Display;
use std::path::PathBuf;
use std::time::SystemTime;

pub use detect::detect_source_kind;
use serde::Deserialize;
use serde_json::value::RawValue;
use waggle_sys as sys;
use waggle_sys::LockMode;
use waggle_types::error::{Annotate, LogError, Result};
use waggle_types::project::SourceKind;
use waggle_types::text;

pub use self::error::IndexError;
use super::database::SyncState;
use super::writer::IndexWriter;
use super::{Catalog, CatalogEntry, CatalogSource, PluginLocation, Release, ReleaseContent};
use crate::frontend::{ProgressTask, SilentFrontend};
use crate::sources::PackageFetcher;

/// The modification time of the lock file is the time of the last attempt to sync.
pub(super) const LOCK_EXTENSION: &str = "lock";
const PARTIAL_EXTENSION: &str = "partial";
const MAX_WARNINGS: usize = 20;

pub struct SyncSummary {
    pub changed: bool,
    pub package_count: usize,
    pub skipped_count: usize,
}

/// The state of one source's sync, passed to the reader for its format.
struct SyncJob<'a> {
    fetcher: PackageFetcher<'a>,
    source: &'a CatalogSource,
    task: Box<dyn ProgressTask>,
    /// The path and sync state of the index from the last successful sync.
    previous: Option<(PathBuf, SyncState)>,
    partial_path: PathBuf,
    writer: Option<IndexWriter>,
    skipped_count: usize,
}

impl Catalog<'_> {
    /// Updates the cached index of `source`. If `full_rebuild` is set, the previous index is ignored.
    pub fn sync_source(&self, source: &CatalogSource, full_rebuild: bool) -> Result<SyncSummary> {
        waggle_sys::parallel::lock_mutex(&self.attempted_syncs).insert(source.name.clone());
        let destination = self.get_sync_path(source);
        let frontend = self.fetcher.network.frontend;
        if let Some(parent) = destination.parent() {
            waggle_sys::create_directories(parent)?;
        }
        let lock_file = fs_err::File::create(destination.with_extension(LOCK_EXTENSION))?;
        lock_file.file().set_modified(SystemTime::now()).ok_or_log("cannot record the time of the sync");
        sys::lock_file(lock_file.file(), LockMode::Exclusive, || {
            frontend.note(&format!("waiting for another sync of {}", source.name))
        })?;

        let state = self.open_index(source).map(|database| database.state);
        let previous = self.find_cached_index(source).map(|(path, _)| path).zip(state).filter(|_| !full_rebuild);
        let kind = source.kind.or(previous.as_ref().map(|(_, state)| state.kind));
        let kind = kind.map_or_else(|| detect_source_kind(self.fetcher, source), Ok)?;
        let task = frontend.start_task(&format!("Syncing {}", source.name));
        let partial_path = destination.with_extension(PARTIAL_EXTENSION);
        let mut fetcher = self.fetcher;
        // A repository that was deleted asks for credentials, which must not hold up a sync of all the publishers.
        if source.is_publisher() {
            fetcher.network.frontend = &SilentFrontend;
        }
        let mut job = SyncJob { fetcher, source, task, previous, partial_path, writer: None, skipped_count: 0 };
        if full_rebuild || kind != SourceKind::McpRegistry {
            job.discard_partial_index();
        }
        let state = match kind {
            SourceKind::Git => repository::sync_repository(&mut job)?,
            SourceKind::Index | SourceKind::WellKnown => document::sync_document(&mut job, kind)?,
            SourceKind::McpRegistry => registry::sync_registry(&mut job)?,
        };
        if job.skipped_count > MAX_WARNINGS {
            frontend.warn(&format!("{}: skipped {} more", source.name, job.skipped_count - MAX_WARNINGS));
        }
        let open_for_writing = |path| fs_err::OpenOptions::new().write(true).open(path);
        let Some(state) = state else {
            job.discard_partial_index();
            if destination.exists() {
                open_for_writing(&destination)?.file().set_modified(SystemTime::now())?;
            }
            return Ok(SyncSummary {
                changed: false,
                package_count: job.get_previous_state().map_or(0, |state| state.package_count),
                skipped_count: 0,
            });
        };
        let package_count = job
            .writer
            .take()
            .map_or_else(|| IndexWriter::open(&job.partial_path), Ok)?
            .finish(state)?
            .state
            .package_count;
        open_for_writing(&job.partial_path)?.sync_data()?;
        sys::rename(&job.partial_path, &destination)?;
        Ok(SyncSummary { changed: true, package_count, skipped_count: job.skipped_count })
    }
}

impl SyncJob<'_> {
    fn get_previous_state(&self) -> Option<&SyncState> {
        self.previous.as_ref().map(|(_, state)| state)
    }

    fn writer(&mut self) -> Result<&mut IndexWriter> {
        let writer = self.writer.take().map_or_else(|| IndexWriter::open(&self.partial_path), Ok)?;
        Ok(self.writer.insert(writer))
    }

    fn discard_partial_index(&mut self) {
        self.writer = None;
        for extension in [PARTIAL_EXTENSION, "partial-journal"] {
            let _ = std::fs::remove_file(self.partial_path.with_extension(extension));
        }
    }

    fn skip_entry(&mut self, cause: impl Display) {
        // The user did not choose a publisher source, and cannot fix it.
        if self.source.is_publisher() {
            return tracing::debug!("{}: skipped {cause}", self.source.name);
        }
        self.skipped_count += 1;
        if self.skipped_count <= MAX_WARNINGS {
            let cause = text::summarize(&cause.to_string(), 300);
            self.fetcher.network.frontend.warn(&format!("{}: skipped {cause}", self.source.name));
        }
    }

    /// Inserts `entry` into the new index. If `entry` is an error, it is skipped with a warning.
    fn add_entry(&mut self, entry: Result<Option<CatalogEntry>>) -> Result<()> {
        match entry {
            Ok(Some(mut entry)) => {
                if let Some(publisher_license) = &self.source.publisher_license {
                    if !is_openly_published(&entry) {
                        return Ok(());
                    }
                    entry.license.get_or_insert_with(|| publisher_license.clone());
                }
                self.writer()?.insert_entry(entry)?;
            }
            Ok(None) => {}
            Err(error) => self.skip_entry(error.message()),
        }
        Ok(())
    }
}

/// Returns `false` for an entry that its repository's license does not cover: one that declares a proprietary license,
/// or a plugin that is hosted elsewhere.
fn is_openly_published(entry: &CatalogEntry) -> bool {
    let is_external = |release: &Release| match &release.content {
        ReleaseContent::Plugin(location, _) => !matches!(location, PluginLocation::InMarketplace(_)),
        _ => false,
    };
    !entry.releases.iter().any(is_external)
        && !entry.license.as_ref().is_some_and(|license| license.to_lowercase().contains("proprietary"))
}

/// Deserializes the list element `raw` and passes it to `convert`. Errors are prefixed with the element's name.
fn parse_list_element<'a, T: Deserialize<'a>, U>(raw: &'a RawValue, convert: impl FnOnce(T) -> Result<U>) -> Result<U> {
    #[derive(Default, Deserialize)]
    struct ElementName {
        name: Option<String>,
        server: Option<Box<ElementName>>,
    }

    parse_json(raw.get()).and_then(convert).map_err(|error| {
        let ElementName { name, server } = parse_json(raw.get()).unwrap_or_default();
        let name = name.or(server.and_then(|server| server.name));
        error.with_context(name.map_or("an entry".to_owned(), |name| format!("`{}`", text::summarize(&name, 80))))
    })
}

fn parse_json<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|source| IndexError::InvalidJson { source }.into())
}

/// Deserializes an optional metadata field. A value of the wrong type is treated as absent.
fn deserialize_or_default<'de, D: serde::Deserializer<'de>, T: serde::de::DeserializeOwned + Default>(
    field: D,
) -> Result<T, D::Error> {
    Ok(T::deserialize(serde_json::Value::deserialize(field)?).unwrap_or_default())
}
