//! Converts the built-in packages to catalog entries, and indexes them.

use std::path::Path;

use waggle_types::error::{LogError, Result};
use waggle_types::package::{Digest, Kind, Name, Skill};
use waggle_types::project::SourceKind;

use super::database::{IndexDatabase, SEARCH_VERSION, SyncState};
use super::writer::{self, IndexWriter};
use super::{CatalogEntry, Release, ReleaseContent};
use crate::builtin;

pub(super) fn find_entry(kind: Kind, name: &Name) -> Result<Option<CatalogEntry>> {
    let build_entry = |release: &builtin::BuiltinRelease| {
        if kind == Kind::Pack {
            return Ok(CatalogEntry::from_pack(release.parse_pack()?, ReleaseContent::Builtin));
        }
        let tree = release.load_tree()?;
        let files = tree.files().keys().cloned().collect();
        let release = Release { files, ..Release::new(Some(release.version.to_string()), ReleaseContent::Builtin) };
        Ok(CatalogEntry::from_skill(name.clone(), Skill::from_tree(&tree)?, vec![release]))
    };
    let versions = builtin::list_releases(kind, name).iter().rev().map(build_entry).collect::<Result<Vec<_>>>()?;
    Ok(versions.into_iter().reduce(|mut newest, older| {
        newest.releases.extend(older.releases);
        newest
    }))
}

/// Opens the index of the built-in packages. Building it takes as long as a search, so it is cached in
/// `cache_directory` if that exists.
pub(super) fn open_index(cache_directory: &Path) -> Result<IndexDatabase> {
    let releases: Vec<_> = [Kind::Pack, Kind::Skill].into_iter().flat_map(builtin::list_latest_releases).collect();
    // A release is immutable, so its name and version identify its content.
    let key: String = releases.iter().map(|it| format!("{}:{}@{} ", it.kind, it.name, it.version)).collect();
    let digest = Digest::hash_bytes(format!("{key}{SEARCH_VERSION} {}", env!("CARGO_PKG_VERSION")));
    let path = cache_directory.join(format!("builtin-{}.sqlite", digest.to_short_hex()));
    if let Some(database) =
        path.exists().then(|| IndexDatabase::open(&path).ok_or_log("cannot open the built-in index")).flatten()
    {
        return Ok(database);
    }
    let mut writer = IndexWriter::open_in_memory()?;
    for release in releases {
        find_entry(release.kind, &release.name)?.map(|entry| writer.insert_entry(entry)).transpose()?;
    }
    let database = writer.finish(SyncState::new(SourceKind::Index, None))?;
    if cache_directory.is_dir() {
        writer::save_index(&database, &path).ok_or_log("cannot cache the built-in index");
    }
    Ok(database)
}

/// Returns the entries of the built-in packages of `kind`.
pub fn list_builtin_entries(kind: Kind) -> Result<Vec<CatalogEntry>> {
    builtin::list_latest_releases(kind).filter_map(|release| find_entry(kind, &release.name).transpose()).collect()
}
