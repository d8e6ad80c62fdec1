//! The content-addressed package cache. Each tree is one tar file, whose digest is verified on every read.

mod scan_results;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;

pub use scan_results::ScanResultCache;
use waggle_sys as sys;
use waggle_types::archive;
use waggle_types::error::{LogError, Result};
use waggle_types::package::{Digest, File, Tree};

use crate::config::Home;

#[derive(Debug)]
pub struct PackageCache {
    pub directory: PathBuf,
}

#[derive(Debug)]
pub struct CacheEntry {
    pub digest: Digest,
    pub size_bytes: u64,
}

impl PackageCache {
    pub fn new(home: &Home) -> Self {
        Self { directory: home.waggle_directory.join("store").join("trees-v1") }
    }

    fn get_entry_path(&self, digest: Digest) -> PathBuf {
        self.directory.join(format!("{}.tar", digest.to_hex()))
    }

    /// Returns the tree with `digest`. A corrupt entry is a cache miss, so that the package is fetched again.
    pub fn get(&self, digest: Digest) -> Option<Tree> {
        let bytes = std::fs::read(self.get_entry_path(digest)).ok_or_log(format_args!("cache miss for {digest}"))?;
        let tree = unpack_tree(&bytes).ok_or_log(format_args!("the cache entry for {digest} is corrupt"))?;
        if tree.digest() != digest {
            tracing::debug!("the cache entry for {digest} has the digest {}", tree.digest());
            return None;
        }
        Some(tree)
    }

    pub fn insert(&self, tree: &Tree) -> Result<()> {
        let path = self.get_entry_path(tree.digest());
        let tar_bytes = archive::create_tar(tree)?;
        if std::fs::read(&path).ok().as_ref() != Some(&tar_bytes) {
            sys::write_atomic(&path, &tar_bytes)?;
        }
        Ok(())
    }

    /// Flushes an entry to disk.
    pub fn sync_entry(&self, digest: Digest) -> Result<()> {
        fs_err::OpenOptions::new().write(true).open(self.get_entry_path(digest))?.sync_data()?;
        Ok(sys::sync_directory(&self.directory)?)
    }

    pub fn remove(&self, digest: Digest) -> Result<()> {
        match fs_err::remove_file(self.get_entry_path(digest)) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }

    pub fn list_entries(&self) -> Result<Vec<CacheEntry>> {
        let mut entries = Vec::new();
        if self.directory.exists() {
            for entry in fs_err::read_dir(&self.directory)? {
                let entry = entry?;
                let digest = entry.file_name().to_str().and_then(|name| Digest::from_hex(name.strip_suffix(".tar")?));
                // A concurrent command may have removed the file.
                if let Some(digest) = digest
                    && let Ok(metadata) = entry.metadata()
                {
                    entries.push(CacheEntry { digest, size_bytes: metadata.len() });
                }
            }
        }
        entries.sort_by_key(|entry| entry.digest);
        Ok(entries)
    }
}

pub fn unpack_tree(tar_bytes: &[u8]) -> Result<Tree> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(tar_bytes).entries()? {
        let mut entry = entry?;
        let mut bytes = Vec::with_capacity(tar_bytes.len().min(entry.size() as usize));
        entry.read_to_end(&mut bytes)?;
        let file = File::new(bytes, entry.header().mode()? & 0o100 != 0);
        files.insert(String::from_utf8_lossy(&entry.path_bytes()).parse()?, file);
    }
    Tree::new(files)
}
