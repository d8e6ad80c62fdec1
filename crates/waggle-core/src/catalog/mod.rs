//! The catalog combines the built-in packages and the cached index of each source for search and resolution.

mod builtin;
mod database;
mod entry;
mod error;
pub mod index;
mod lookup;
mod query;
mod search;
mod source_index;
mod sources;
mod sync;
mod writer;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

pub use builtin::list_builtin_entries;
pub use database::DatabaseError;
pub use entry::{CatalogEntry, EntryContent, PluginLocation, Release, ReleaseContent};
pub use lookup::CatalogMatch;
pub use query::{CategoryCount, SearchQuery};
pub use search::Searcher;
pub use source_index::SourceIndex;
pub use sources::{CatalogSource, SourceList, SourceScope};
pub use sync::{IndexError, detect_source_kind};
use tempfile::TempDir;
use waggle_types::error::{LogError, Result};
use waggle_types::package::Name;
use waggle_types::project::Artifact;

use self::database::IndexDatabase;
pub use self::error::CatalogError;
use crate::sources::PackageFetcher;

/// The age after which a search reports a source's cached index as stale.
const MAX_INDEX_AGE: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Whether a command syncs a source whose cached index is missing or may be out of date.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RefreshMode {
    /// Never syncs. A source without a cached index is skipped.
    Never,
    /// Syncs into the cache.
    IfNeeded,
    /// Syncs into a temporary directory that is deleted when the command exits.
    DryRun,
}

pub struct Catalog<'a> {
    pub source_list: SourceList,
    fetcher: PackageFetcher<'a>,
    refresh_mode: RefreshMode,
    dry_run_directory: Option<TempDir>,
    /// The sources that this command has tried to sync.
    attempted_syncs: Mutex<BTreeSet<Name>>,
}

/// Metadata of a source's cached index.
pub struct IndexCacheInfo {
    pub package_count: usize,
    pub synced_at: SystemTime,
    pub kind: waggle_types::project::SourceKind,
}

impl<'a> Catalog<'a> {
    pub fn new(fetcher: PackageFetcher<'a>, source_list: SourceList, refresh_mode: RefreshMode) -> Result<Self> {
        let dry_run_directory =
            (refresh_mode == RefreshMode::DryRun).then(|| TempDir::with_prefix("waggle-catalog-")).transpose()?;
        Ok(Self { source_list, fetcher, refresh_mode, dry_run_directory, attempted_syncs: Mutex::default() })
    }

    /// Resolves `location` to an immutable artifact: the commit or checksum that it currently refers to.
    pub fn resolve_plugin_location(&self, location: &PluginLocation) -> Result<Artifact> {
        match location.clone() {
            PluginLocation::InMarketplace(artifact) => Ok(artifact),
            PluginLocation::Git { url, path, commit: Some(commit), .. } => {
                Ok(Artifact::Git { location: url, path, commit })
            }
            PluginLocation::Git { url, path, git_ref, .. } => {
                self.fetcher.resolve_git_artifact(&url, git_ref.as_deref(), path)
            }
            PluginLocation::Archive { url, checksum: Some(checksum) } => {
                Ok(Artifact::Archive { location: url, checksum })
            }
            PluginLocation::Archive { url, .. } => self.fetcher.resolve_archive_artifact(&url),
            PluginLocation::Npm { package, version, registry } => {
                self.fetcher.resolve_npm_artifact(&package, version.as_deref(), registry.as_deref())
            }
        }
    }

    /// Returns the path to which a sync writes the index of `source`.
    fn get_sync_path(&self, source: &CatalogSource) -> PathBuf {
        let directory = self.dry_run_directory.as_ref().map_or_else(
            || self.fetcher.home.get_catalog_directory(),
            |temporary_directory| temporary_directory.path().to_owned(),
        );
        directory.join(source.index_file_name())
    }

    /// Returns the path of the newest cached index of `source` and its modification time, which is the time of the last
    /// successful sync.
    fn find_cached_index(&self, source: &CatalogSource) -> Option<(PathBuf, SystemTime)> {
        let file_name = source.index_file_name();
        let catalog_directory = self.fetcher.home.get_catalog_directory();
        let mut directories = self.dry_run_directory.iter().map(TempDir::path).chain([&*catalog_directory]);
        directories.find_map(|directory| {
            let path = directory.join(&file_name);
            let result = path.metadata().and_then(|file_metadata| file_metadata.modified());
            if result.as_ref().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound) {
                return None;
            }
            Some((path, result.ok_or_log("cannot read the modification time of a cached index")?))
        })
    }

    /// Opens the cached index of `source`. A corrupt index is treated as missing, so the next sync replaces it.
    fn open_index(&self, source: &CatalogSource) -> Option<IndexDatabase> {
        let (path, _) = self.find_cached_index(source)?;
        let database = IndexDatabase::open(&path).and_then(|database| match database.state.search_version {
            database::SEARCH_VERSION => Ok(database),
            _ => writer::migrate_index(database, &path),
        });
        database.ok_or_log(format_args!("cannot open the cached index of {}", source.name))
    }

    pub fn get_cache_info(&self, source: &CatalogSource) -> Option<IndexCacheInfo> {
        let state = self.open_index(source)?.state;
        Some(IndexCacheInfo {
            package_count: state.package_count,
            synced_at: self.find_cached_index(source)?.1,
            kind: state.kind,
        })
    }

    pub fn has_cached_index(&self, source: &CatalogSource) -> bool {
        self.open_index(source).is_some()
    }

    pub fn is_stale(&self, source: &CatalogSource) -> bool {
        self.find_cached_index(source)
            .is_some_and(|(_, synced_at)| synced_at.elapsed().is_ok_and(|age| age > MAX_INDEX_AGE))
            && !self.was_recently_tried(source)
    }

    /// Returns whether `source` is a publisher source that a recent sync tried. If its index is still missing or old,
    /// another sync is unlikely to help, so the user is not asked for one.
    pub fn was_recently_tried(&self, source: &CatalogSource) -> bool {
        let read_attempt_time =
            || self.get_sync_path(source).with_extension(sync::LOCK_EXTENSION).metadata()?.modified();
        source.is_publisher()
            && read_attempt_time().is_ok_and(|time| time.elapsed().is_ok_and(|age| age < MAX_INDEX_AGE))
    }

    /// Returns `true` if `waggle marketplace sync` without arguments syncs `source`.
    pub fn is_synced_by_default(&self, source: &CatalogSource) -> bool {
        !source.is_on_demand() || self.find_cached_index(source).is_some()
    }
}
