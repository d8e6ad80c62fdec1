//! Writes the cached index of one source.

use std::collections::BTreeMap;
use std::path::Path;

use rusqlite::{Connection, params};
use waggle_sys as sys;
use waggle_types::error::LogError;
use waggle_types::package::FullName;
use waggle_types::project::SourceKind;

use super::database::{self, IndexDatabase, Result, SEARCH_VERSION, SyncState};
use super::entry::EntryContent;
use super::{CatalogEntry, CategoryCount};
use crate::search::IndexBuilder;

const SCHEMA: &str = "
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, name TEXT NOT NULL, json TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS by_name ON entries (name);
    CREATE TEMP TABLE contents (id INTEGER PRIMARY KEY, headings TEXT, body TEXT);
    BEGIN;";

const SEARCH_TABLES: [(&str, &str); 5] = [
    ("documents", "(id INTEGER PRIMARY KEY, entry_id INTEGER)"),
    ("postings", "(term TEXT PRIMARY KEY, list BLOB) WITHOUT ROWID"),
    ("vocabulary", "(word TEXT PRIMARY KEY, occurrence_count INTEGER, is_in_name INTEGER) WITHOUT ROWID"),
    ("names", "(lines TEXT)"),
    ("category_counts", "(json TEXT)"),
];

/// Writes a new index. Changes after the last `commit_state` are rolled back when the file is reopened.
pub(super) struct IndexWriter(Connection);

impl IndexWriter {
    pub(super) fn open(path: &Path) -> Result<Self> {
        database::configure_sqlite();
        Self::new(Connection::open(path)?)
    }

    pub(super) fn open_in_memory() -> Result<Self> {
        database::configure_sqlite();
        Self::new(Connection::open_in_memory()?)
    }

    fn new(connection: Connection) -> Result<Self> {
        connection.execute_batch(SCHEMA)?;
        Ok(Self(connection))
    }

    pub(super) fn read_state(&self) -> Option<SyncState> {
        database::read_state(&self.0).ok_or_log("cannot read the state of the partial index")
    }

    /// Sanitizes and inserts `entry`. An entry without releases is skipped.
    pub(super) fn insert_entry(&mut self, entry: CatalogEntry) -> Result<()> {
        if entry.releases.is_empty() {
            return Ok(());
        }
        let entry = entry.into_sanitized();
        let mut statement = self.0.prepare_cached("INSERT INTO entries (name, json) VALUES (?, ?)")?;
        let entry_id = statement.insert([entry.name.short_name().as_str(), &serde_json::to_string(&entry)?])?;
        if let Some(EntryContent { headings, body }) = &entry.content {
            self.0
                .prepare_cached("REPLACE INTO contents VALUES (?, ?, ?)")?
                .execute(params![entry_id, headings, body])?;
        }
        Ok(())
    }

    pub(super) fn remove_entry(&mut self, name: &FullName) -> Result<Option<CatalogEntry>> {
        let sql = "DELETE FROM entries WHERE name = ? AND json ->> 'name' = ? RETURNING json";
        Ok(database::query_json(&self.0, sql, [name.short_name().as_str(), name.as_str()])?.pop())
    }

    pub(super) fn commit_state(&self, state: &SyncState) -> Result<()> {
        self.0.execute("REPLACE INTO state VALUES (0, ?)", [serde_json::to_string(state)?])?;
        Ok(self.0.execute_batch("COMMIT; BEGIN")?)
    }

    /// Builds the search tables and commits `state`.
    pub(super) fn finish(self, state: SyncState) -> Result<IndexDatabase> {
        for (table, columns) in SEARCH_TABLES {
            self.0.execute_batch(&format!("DROP TABLE IF EXISTS {table}; CREATE TABLE {table} {columns}"))?;
        }
        let package_count = self.write_search_tables()?;
        let state = SyncState { package_count, pagination: None, search_version: SEARCH_VERSION, ..state };
        self.commit_state(&state)?;
        self.0.execute_batch("COMMIT")?;
        Ok(IndexDatabase { connection: self.0, state })
    }

    /// Returns the number of searchable packages.
    fn write_search_tables(&self) -> Result<usize> {
        let mut builder = IndexBuilder::default();
        let mut category_counts = BTreeMap::new();
        let mut names = String::new();
        let mut insert_document = self.0.prepare("INSERT INTO documents VALUES (?, ?)")?;
        let mut select =
            self.0.prepare("SELECT json, id, headings, body FROM entries LEFT JOIN contents USING (id) ORDER BY id")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let mut entry: CatalogEntry = database::from_json(row)?;
            // A package whose releases are all yanked can be looked up by name, but is excluded from search.
            if entry.releases.iter().all(|release| release.yanked) {
                continue;
            }
            if let (Some(headings), Some(body)) = (row.get(2)?, row.get(3)?) {
                entry.content = Some(EntryContent { headings, body });
            }
            let Some(document_id) = entry.add_to_index(&mut builder) else { break };
            insert_document.execute(params![document_id, row.get::<_, i64>(1)?])?;
            names.extend([entry.name.short_name().as_str(), "\n"]);
            *category_counts.entry((entry.get_category().to_owned(), entry.kind)).or_default() += 1;
        }
        let index = builder.finish();
        let mut insert_postings = self.0.prepare("INSERT INTO postings VALUES (?, ?)")?;
        for (term, list) in &index.postings {
            insert_postings.execute(params![term, list.as_bytes()])?;
        }
        let mut insert_word = self.0.prepare("INSERT INTO vocabulary VALUES (?, ?, ?)")?;
        for word in &index.words {
            insert_word.execute(params![word.text, word.occurrence_count, word.is_in_name])?;
        }
        self.0.execute("INSERT INTO names VALUES (?)", [names])?;
        for ((category, kind), count) in category_counts {
            let json = serde_json::to_string(&CategoryCount { category, kind, count })?;
            self.0.prepare_cached("INSERT INTO category_counts VALUES (?)")?.execute([json])?;
        }
        Ok(index.document_count as usize)
    }
}

/// Rebuilds the search tables of `old`, which has another `SEARCH_VERSION`, and replaces the file at `path` if that is
/// writable.
pub(super) fn migrate_index(old: IndexDatabase, path: &Path) -> Result<IndexDatabase> {
    let IndexDatabase { connection, mut state } = old;
    let mut writer = IndexWriter::open_in_memory()?;
    for entry in connection.prepare("SELECT json FROM entries ORDER BY id")?.query_and_then([], database::from_json)? {
        writer.insert_entry(entry?)?;
    }
    drop(connection);
    // The content of a repository's packages is indexed but not stored, so the next sync must read it again.
    if state.kind == SourceKind::Git {
        state.sync_token = None;
    }
    let migrated = writer.finish(state)?;
    save_index(&migrated, path).ok_or_log(format_args!("cannot save the migrated index {}", path.display()));
    Ok(migrated)
}

/// Replaces the file at `path` with `database`, and keeps its modification time, which is the time of the last sync.
pub(super) fn save_index(database: &IndexDatabase, path: &Path) -> waggle_types::Result<()> {
    let synced_at = path.exists().then(|| fs_err::metadata(path)?.modified()).transpose()?;
    let file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    let copy_result = database.connection.execute("VACUUM INTO ?", [file.path().to_string_lossy()]);
    copy_result.map_err(database::DatabaseError::from)?;
    synced_at.map(|time| file.as_file().set_modified(time)).transpose()?;
    sys::inherit_owner(file.path());
    file.as_file().sync_data()?;
    Ok(sys::rename(&file.into_temp_path(), path)?)
}
