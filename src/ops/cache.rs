//! `waggle cache`: shows, verifies and cleans the package cache.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;
use waggle_core::Context;
use waggle_core::cache::CacheEntry;
use waggle_core::installer::Receipts;
use waggle_core::policy::read_manifest;
use waggle_core::sync::history;
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{LogError, Result};
use waggle_types::package::Digest;
use waggle_types::package::limits::MAX_LOCKFILE_BYTES;
use waggle_types::project::{LOCK_FILE, Lockfile, MANIFEST_FILE};
use waggle_types::text;

#[derive(Serialize)]
pub(crate) struct CacheUsage {
    pub path: String,
    #[serde(rename = "trees")]
    pub package_count: usize,
    pub bytes: u64,
}

#[derive(Serialize)]
pub(crate) struct CacheCheckReport {
    pub ok: bool,
    #[serde(rename = "trees")]
    pub package_count: usize,
    /// The digests of the entries whose content does not match their digest.
    pub damaged: Vec<Digest>,
}

#[derive(Serialize)]
pub(crate) struct CacheCleanReport {
    #[serde(rename = "removed")]
    pub removed_count: usize,
    pub bytes: u64,
    pub dry_run: bool,
}

pub(crate) fn get_cache_usage(context: &Context<'_>) -> Result<CacheUsage> {
    let cache = context.get_package_cache();
    let entries = cache.list_entries()?;
    Ok(CacheUsage {
        path: sys::to_slash_string(&cache.directory),
        package_count: entries.len(),
        bytes: entries.iter().map(|entry| entry.size_bytes).sum(),
    })
}

pub(crate) fn check_cache(context: &Context<'_>) -> Result<CacheCheckReport> {
    let cache = context.get_package_cache();
    let entries = cache.list_entries()?;
    let damaged: Vec<_> = parallel::map(&entries, |entry| cache.get(entry.digest).is_none().then_some(entry.digest))
        .into_iter()
        .flatten()
        .collect();
    Ok(CacheCheckReport { ok: damaged.is_empty(), package_count: entries.len(), damaged })
}

/// Removes every cache entry or, if `only_unused` is set, the corrupt entries and those that no known lockfile or
/// rollback needs. The entries of disabled packages are always kept, because those packages have no installed copy.
pub(crate) fn clean_cache(context: &Context<'_>, only_unused: bool, dry_run: bool) -> Result<CacheCleanReport> {
    let cache = context.get_package_cache();
    let mut needed_digests = BTreeSet::new();
    let mut disabled_digests = BTreeSet::new();
    // An unreadable directory is an error, because a scope in it may have disabled packages.
    let state_entries = match fs_err::read_dir(context.home.get_scopes_directory()) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
        entries => Some(entries?),
    };
    for state_directory in state_entries.into_iter().flatten() {
        let state_directory = state_directory?.path();
        let Some(receipts) = Receipts::read(&state_directory)? else { continue };
        disabled_digests.extend(list_disabled_digests(&receipts));
        if only_unused {
            needed_digests.extend(list_needed_digests(&state_directory, receipts)?);
        }
    }
    let disabled_count = cache.list_entries()?.iter().filter(|entry| disabled_digests.contains(&entry.digest)).count();
    if disabled_count > 0 && !only_unused {
        let formatted_count = text::format_count(disabled_count, "disabled package");
        context
            .frontend
            .note(&format!("keeping {formatted_count} in the cache; remove the packages to free the space"));
    }
    needed_digests.extend(disabled_digests);
    let is_needed = |entry: &CacheEntry| needed_digests.contains(&entry.digest) && cache.get(entry.digest).is_some();
    let removable_entries: Vec<_> = cache.list_entries()?.into_iter().filter(|entry| !is_needed(entry)).collect();
    if !dry_run {
        for entry in &removable_entries {
            cache.remove(entry.digest)?;
        }
        context.scan_results.clear(!only_unused)?;
    }
    Ok(CacheCleanReport {
        removed_count: removable_entries.len(),
        bytes: removable_entries.iter().map(|entry| entry.size_bytes).sum(),
        dry_run,
    })
}

/// Returns the digests of the disabled packages in the scope that `receipts` describes.
fn list_disabled_digests(receipts: &Receipts) -> Vec<Digest> {
    let mut digests: Vec<_> = receipts.disabled.values().flatten().copied().collect();
    // `git pull` can disable a package in the manifest without updating the receipts.
    let directory = &receipts.manifest_directory;
    let manifest = read_manifest(&directory.join(MANIFEST_FILE))
        .ok_or_log(format_args!("cannot read the manifest in {}", directory.display()))
        .filter(|it| !it.disabled.is_empty());
    if let Some(manifest) = manifest
        && let Ok(Some(bytes)) = sys::read_limited(&directory.join(LOCK_FILE), MAX_LOCKFILE_BYTES)
        && let Ok((lockfile, _)) = Lockfile::parse(&bytes)
    {
        let packages = manifest.disabled.iter().filter_map(|package_id| lockfile.packages.get(package_id));
        digests.extend(packages.flat_map(|locked_package| [locked_package.digest, locked_package.get_base_digest()]));
    }
    digests
}

/// Returns the digests that a scope's lockfile, rollback history and `receipts` refer to. The result is empty if the
/// scope's directory no longer exists.
fn list_needed_digests(state_directory: &Path, receipts: Receipts) -> Result<Vec<Digest>> {
    if !receipts.manifest_directory.exists() {
        return Ok(Vec::new());
    }
    let previous_lockfiles = history::read_entries(state_directory)
        .filter_map(|entry| entry.ok_or_log("cannot read a history entry")?.snapshot.lockfile);
    let lockfiles =
        sys::read_optional(&receipts.manifest_directory.join(LOCK_FILE))?.into_iter().chain(previous_lockfiles);
    let entries = lockfiles
        .filter_map(|bytes| Lockfile::parse(&bytes).ok_or_log("cannot parse a lockfile"))
        .flat_map(|(lockfile, _)| lockfile.packages.into_values());
    // The digests in the receipts protect the installed packages if the lockfile cannot be parsed.
    let installed_digests = receipts.installed_digests.into_values().flat_map(|paths| paths.into_values());
    Ok(entries
        .flat_map(|locked_package| [locked_package.digest, locked_package.get_base_digest()])
        .chain(installed_digests)
        .collect())
}
