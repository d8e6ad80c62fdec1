//! Detects the kind of a source from the syntax of its location or, if that is ambiguous, from its content.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Result};
use waggle_types::project::SourceKind;
use waggle_types::text;

use super::document::{fetch_document, list_index_urls};
use super::error::IndexError;
use super::{parse_json, registry};
use crate::catalog::CatalogSource;
use crate::frontend::SilentFrontend;
use crate::git::Repository;
use crate::http::{CacheValidators, FetchResponse};
use crate::sources::{PackageFetcher, SourceSpec};

const GIT_HOSTS: [&str; 4] = ["github.com", "gitlab.com", "bitbucket.org", "codeberg.org"];

pub fn detect_source_kind(fetcher: PackageFetcher<'_>, source: &CatalogSource) -> Result<SourceKind> {
    let remote = match source.location.parse() {
        Ok(SourceSpec::Git { remote, .. }) => Some(remote),
        _ => None,
    };
    if remote.as_ref().is_some_and(|remote| has_git_syntax(&source.location, remote.expose_credentials())) {
        return Ok(SourceKind::Git);
    }
    let base = source.to_url()?;
    let local_path = base.to_file_path().ok().filter(|_| base.scheme() == "file");
    if local_path.as_ref().is_some_and(|path| !path.exists()) {
        return Err(IndexError::MissingPath { location: source.location.to_string() }.into());
    }
    let mut urls = [SourceKind::Index, SourceKind::WellKnown].map(|kind| list_index_urls(&base, kind)).concat();
    if local_path.is_none() {
        let mut servers_url = registry::build_servers_url(&base);
        servers_url.set_query(Some("limit=1"));
        urls.push(servers_url);
    }
    let mut first_error = None;
    for url in urls.iter().enumerate().filter(|(index, url)| !urls[..*index].contains(url)).map(|(_, url)| url) {
        let bytes = match fetch_document(fetcher.network, url, &CacheValidators::default(), &SilentFrontend) {
            Ok(FetchResponse::Content(bytes, _)) => bytes,
            result => {
                first_error = first_error.or(result.err());
                continue;
            }
        };
        let keys: BTreeMap<String, IgnoredAny> = parse_json(&text::decode(&bytes)).unwrap_or_default();
        // Many local skill directories have an unrelated `index.json`.
        let is_explicit_index = local_path.is_none() || *url == base || url.path().contains("/.well-known/");
        if keys.contains_key("waggle-index") {
            return Ok(SourceKind::Index);
        }
        if keys.contains_key("skills") && is_explicit_index {
            return Ok(SourceKind::WellKnown);
        }
        if keys.contains_key("servers") && local_path.is_none() {
            return Ok(SourceKind::McpRegistry);
        }
    }
    let is_git_remote =
        |remote| Repository::new(fetcher.network, remote).and_then(|repository| repository.list_refs()).is_ok();
    if local_path.is_some() || remote.is_some_and(is_git_remote) {
        return Ok(SourceKind::Git);
    }
    let error =
        first_error.unwrap_or_else(|| IndexError::UnknownFormat { location: source.location.to_string() }.into());
    let hint =
        format!("{}; pass `--kind` to skip detecting the source kind", error.hint().as_deref().unwrap_or("try again"));
    Err(error.with_hint(hint))
}

fn has_git_syntax(input: &str, url: &str) -> bool {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    !sys::is_explicit_path(input)
        && (!matches!(scheme, "http" | "https" | "file")
            || input.starts_with("git+")
            || input.contains('#')
            || rest.ends_with(".git")
            || GIT_HOSTS.iter().any(|host| rest.split('/').next() == Some(host)))
}
