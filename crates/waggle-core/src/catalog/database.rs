//! Reads the cached index of one source, which is one SQLite file. The file is written completely before it is renamed
//! to its final path, and is immutable afterward.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, ffi};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use url::Url;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::{Kind, Name};
use waggle_types::project::SourceKind;

use super::{CatalogEntry, CategoryCount};
use crate::http::CacheValidators;
use crate::search::{DocumentId, IndexedWord, PostingList, TermIndex, WordPattern};

/// The version of the tables that are derived from the entries. Raise it when they, or the weights in them, change.
pub(super) const SEARCH_VERSION: u32 = 2;

/// The state that the next sync needs to request only changes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct SyncState {
    pub kind: SourceKind,
    #[serde(rename = "packages")]
    pub package_count: usize,
    /// The candidate URL that served the index document.
    pub url: Option<String>,
    pub validators: CacheValidators,
    /// Identifies the synced content: a commit id, a document's digest, or the timestamp up to which a registry's
    /// changes are included.
    #[serde(rename = "mark")]
    pub sync_token: Option<String>,
    /// The position from which to resume. It is set only while a registry sync is incomplete.
    #[serde(rename = "paging")]
    pub pagination: Option<Pagination>,
    /// The `name` in the source's `marketplace.json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marketplace_name: Option<Name>,
    #[serde(default)]
    pub search_version: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Pagination {
    pub cursor: Option<String>,
    #[serde(rename = "started")]
    pub started_at: jiff::Timestamp,
    #[serde(rename = "newest")]
    pub latest_update: Option<jiff::Timestamp>,
}

impl SyncState {
    pub(super) fn new(kind: SourceKind, sync_token: Option<String>) -> Self {
        Self {
            kind,
            package_count: 0,
            url: None,
            validators: CacheValidators::default(),
            sync_token,
            pagination: None,
            marketplace_name: None,
            search_version: 0,
        }
    }
}

pub(super) type Result<T, E = DatabaseError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("cannot use the cached catalog index: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("cannot use the cached catalog index: {0}")]
    Column(#[from] rusqlite::types::FromSqlError),
    #[error("cannot use the cached catalog index: {0}")]
    Json(#[from] serde_json::Error),
    #[error("cannot use the cached catalog index: `{}` is not an absolute path", .0.display())]
    RelativePath(std::path::PathBuf),
    #[error("cannot use the cached catalog index: the first sync of the source did not finish")]
    Incomplete,
}

impl Diagnostic for DatabaseError {
    fn code(&self) -> Code {
        Code::Io
    }

    fn hint(&self) -> Option<String> {
        Some("run `waggle marketplace sync --full` to rebuild it".to_owned())
    }
}

pub(super) fn from_json<T: DeserializeOwned>(row: &rusqlite::Row<'_>) -> Result<T> {
    Ok(serde_json::from_slice(row.get_ref(0)?.as_bytes()?)?)
}

pub(super) fn query_json<T: DeserializeOwned>(
    connection: &Connection,
    sql: &str,
    params: impl Params,
) -> Result<Vec<T>> {
    connection.prepare_cached(sql)?.query_and_then(params, from_json)?.collect()
}

pub(super) fn read_state(connection: &Connection) -> Result<SyncState> {
    query_json(connection, "SELECT json FROM state", [])?.pop().ok_or(DatabaseError::Incomplete)
}

/// Turns off two features that make a search of a hundred indexes much slower: memory statistics, for which every
/// allocation takes a global lock, and each connection's preallocated memory. Call it before opening a connection.
#[expect(unsafe_code, reason = "rusqlite has no safe wrapper of `sqlite3_config`")]
pub(super) fn configure_sqlite() {
    static CONFIGURE: std::sync::Once = std::sync::Once::new();
    // SAFETY: each option gets the `int` arguments that it documents, and `Once` keeps every other thread out of SQLite.
    CONFIGURE.call_once(|| unsafe {
        ffi::sqlite3_config(ffi::SQLITE_CONFIG_MEMSTATUS, 0);
        ffi::sqlite3_config(ffi::SQLITE_CONFIG_LOOKASIDE, 0, 0);
    });
}

pub(super) struct IndexDatabase {
    pub connection: Connection,
    pub state: SyncState,
}

impl IndexDatabase {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let url = Url::from_file_path(path).map_err(|()| DatabaseError::RelativePath(path.to_owned()))?;
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        configure_sqlite();
        let connection = Connection::open_with_flags(format!("{url}?immutable=1"), flags)?;
        Ok(Self { state: read_state(&connection)?, connection })
    }

    pub(super) fn find_by_name(&self, name: &Name) -> Result<Vec<CatalogEntry>> {
        query_json(&self.connection, "SELECT json FROM entries WHERE name = ?", [name.as_str()])
    }

    /// Returns up to `limit` distinct short names that start with `prefix`. The query uses the `by_name` index.
    pub(super) fn list_names_with_prefix(&self, prefix: &str, kind: Option<Kind>, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT json_quote(name) FROM entries WHERE name >= ?1 AND name < ?1 || char(1114111) \
        AND (?2 IS NULL OR json ->> 'kind' = ?2) LIMIT ?3";
        query_json(&self.connection, sql, (prefix, kind.map(Kind::as_str), limit as i64))
    }

    pub(super) fn read_entry(&self, document_id: DocumentId) -> Result<Option<CatalogEntry>> {
        let sql = "SELECT json FROM entries WHERE id = (SELECT entry_id FROM documents WHERE id = ?)";
        Ok(query_json(&self.connection, sql, [document_id])?.pop())
    }

    pub(super) fn list_category_counts(&self) -> Result<Vec<CategoryCount>> {
        query_json(&self.connection, "SELECT json FROM category_counts", [])
    }

    fn query_postings(&self, term: &str) -> Result<PostingList> {
        let mut statement = self.connection.prepare_cached("SELECT list FROM postings WHERE term = ?")?;
        Ok(statement.query_row([term], |row| row.get(0)).optional()?.map_or_default(PostingList::from_bytes))
    }

    fn query_words(&self, pattern: WordPattern<'_>) -> Result<Vec<IndexedWord>> {
        let (sql, text) = match pattern {
            WordPattern::Prefix(prefix) => {
                ("SELECT * FROM vocabulary WHERE word >= ?1 AND word <= ?1 || char(1114111)", prefix)
            }
            WordPattern::Suffix(suffix) => ("SELECT * FROM vocabulary WHERE substr(word, -length(?1)) = ?1", suffix),
        };
        let mut statement = self.connection.prepare_cached(sql)?;
        let words = statement.query_map([text], |row| {
            Ok(IndexedWord { text: row.get(0)?, occurrence_count: row.get(1)?, is_in_name: row.get(2)? })
        })?;
        Ok(words.collect::<Result<_, _>>()?)
    }

    /// Returns the short name of each document on a line of its own. It is much faster than reading the entries.
    pub(super) fn read_names(&self) -> Result<String> {
        Ok(self.connection.query_row("SELECT lines FROM names", [], |row| row.get(0))?)
    }
}

impl TermIndex for IndexDatabase {
    fn document_count(&self) -> DocumentId {
        self.state.package_count.try_into().unwrap_or_default()
    }

    fn read_postings(&self, term: &str) -> waggle_types::Result<PostingList> {
        Ok(self.query_postings(term)?)
    }

    fn find_words(&self, pattern: WordPattern<'_>) -> waggle_types::Result<Vec<IndexedWord>> {
        Ok(self.query_words(pattern)?)
    }
}
