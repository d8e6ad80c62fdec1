//! Syncs sources that consist of one JSON document, on a web server or in a local directory.

use serde_json::value::RawValue;
use url::Url;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::limits::MAX_CATALOG_INDEX_BYTES;
use waggle_types::package::{Digest, Kind, limits};
use waggle_types::project::{Artifact, SafeUrl, SourceKind};
use waggle_types::text;

use super::error::IndexError;
use super::links::resolve_link;
use super::{SyncJob, parse_list_element, well_known};
use crate::catalog::database::SyncState;
use crate::catalog::index::{self, Index, IndexPackage, IndexVersion};
use crate::catalog::{CatalogEntry, Release, ReleaseContent};
use crate::frontend::ProgressTask;
use crate::http::{CacheValidators, FetchResponse, Network};

/// Returns `base` with `path` appended to its path.
pub(super) fn append_path(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}/{path}", base.path().trim_end_matches('/')));
    url
}

/// Returns the URLs at which the index of `base` may be, in the order in which they are tried.
pub(super) fn list_index_urls(base: &Url, kind: SourceKind) -> Vec<Url> {
    let paths: &[&str] = match kind {
        _ if base.path().ends_with(".json") => return vec![base.clone()],
        SourceKind::WellKnown if !base.path().contains("/.well-known/") => {
            &[".well-known/agent-skills/index.json", ".well-known/skills/index.json", index::FILE]
        }
        _ => &[index::FILE],
    };
    paths.iter().map(|path| append_path(base, path)).collect()
}

pub(super) fn fetch_document(
    network: Network<'_>,
    url: &Url,
    cached: &CacheValidators,
    task: &dyn ProgressTask,
) -> Result<FetchResponse> {
    let Some(path) = url.to_file_path().ok().filter(|_| url.scheme() == "file") else {
        return network.get(&SafeUrl::parse(url.as_str())?, MAX_CATALOG_INDEX_BYTES, cached, task);
    };
    limits::check_size(path.display(), path.metadata().map_or(0, |file| file.len()), MAX_CATALOG_INDEX_BYTES)?;
    Ok(sys::read_optional(&path)?
        .map_or(FetchResponse::NotFound, |bytes| FetchResponse::Content(bytes, CacheValidators::default())))
}

pub(super) fn sync_document(job: &mut SyncJob<'_>, kind: SourceKind) -> Result<Option<SyncState>> {
    let mut urls = list_index_urls(&job.source.to_url()?, kind);
    let previous_url = job.get_previous_state().and_then(|state| state.url.clone());
    urls.sort_by_key(|url| Some(url.as_str()) != previous_url.as_deref());
    let mut first_error = None;
    for url in &urls {
        let cached = job.get_previous_state().filter(|_| Some(url.as_str()) == previous_url.as_deref());
        let validators = cached.map_or_default(|state| state.validators.clone());
        let (bytes, validators) = match fetch_document(job.fetcher.network, url, &validators, &*job.task) {
            Ok(FetchResponse::Content(bytes, validators)) => (bytes, validators),
            Ok(FetchResponse::NotModified) => return Ok(None),
            Ok(FetchResponse::NotFound) => continue,
            // Object storage buckets respond with an access error instead of 404 for a missing file.
            Err(error) if cached.is_none() => {
                first_error.get_or_insert(error);
                continue;
            }
            Err(error) => return Err(error),
        };
        let sync_token = Some(Digest::hash_bytes(&bytes).to_string());
        if cached.is_some_and(|state| state.sync_token == sync_token && state.validators == validators) {
            return Ok(None);
        }
        let content = text::decode(&bytes);
        let result = if kind == SourceKind::Index {
            read_index(job, url, &content)
        } else {
            well_known::read_discovery_index(job, url, &content)
        };
        result.map_err(|error| error.with_context(url))?;
        return Ok(Some(SyncState { url: Some(url.to_string()), validators, ..SyncState::new(kind, sync_token) }));
    }
    Err(first_error
        .unwrap_or_else(|| IndexError::NoIndexFound { urls: urls.iter().map(ToString::to_string).collect() }.into()))
}

fn read_index(job: &mut SyncJob<'_>, url: &Url, text: &str) -> Result<()> {
    let packages = Index::<&RawValue>::parse(text)?.packages;
    for raw in packages {
        job.add_entry(parse_list_element(raw, |package| convert_package(url, package).map(Some)))?;
    }
    Ok(())
}

fn convert_package(url: &Url, package: IndexPackage) -> Result<CatalogEntry> {
    let IndexPackage { name, kind, description, category, tags, license, versions } = package;
    let convert_release = |published: IndexVersion| {
        let IndexVersion { version, published, yanked, dependencies, archive, checksum, files, .. } = published;
        let content = match (kind, archive.zip(checksum)) {
            (Kind::Pack, _) => ReleaseContent::DependenciesOnly,
            (Kind::Skill, _) if !dependencies.is_empty() => {
                return Err(IndexError::UnexpectedDependencies.into());
            }
            (Kind::Skill, Some((link, checksum))) => {
                ReleaseContent::Skill(Artifact::Archive { location: resolve_link(url, &link)?, checksum })
            }
            (Kind::Skill, None) => {
                return Err(IndexError::MissingArchive { version: version.clone() }.into());
            }
            _ => {
                return Err(IndexError::UnsupportedKind { kind }.into());
            }
        };
        Ok(Release { yanked, published, dependencies, files, ..Release::new(Some(version.to_string()), content) })
    };
    let releases = versions.into_iter().map(convert_release).collect::<Result<_>>()?;
    let mut entry =
        CatalogEntry { category, tags, license, ..CatalogEntry::new(kind, name.into(), description, releases) };
    entry.sort_releases();
    Ok(entry)
}
