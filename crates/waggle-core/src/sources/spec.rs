//! Parses the `SPEC` command-line argument: a catalog name, a local path, a git URL or an archive URL.

use std::path::PathBuf;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use semver::VersionReq;
use url::Url;
use waggle_sys as sys;
use waggle_types::archive;
use waggle_types::error::{Error, Result};
use waggle_types::package::version::parse_range;
use waggle_types::package::{Kind, Name, PackageIdSpec};
use waggle_types::project::{DependencyId, GitReference, PackageManager, SafeUrl};

use super::error::SourceError;
use super::git_location::{GitLocation, parse_subdirectory};

const GITHUB_URL: &str = "https://github.com";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SourceSpec {
    Catalog {
        id_spec: PackageIdSpec,
        range: Option<VersionReq>,
        /// The source in `NAME@SOURCE`.
        source: Option<Name>,
    },
    /// One of the project's installed npm or Python packages.
    Dependency {
        dependency: DependencyId,
        /// The name or the path of one skill in it.
        selector: Option<String>,
    },
    /// A directory, a Markdown file or an archive.
    Local(PathBuf),
    Git {
        remote: SafeUrl,
        location: GitLocation,
    },
    Download(SafeUrl),
}

impl FromStr for SourceSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let first_segment = text.split('/').next().unwrap_or_default();
        if text.is_empty() {
            Err(SourceError::EmptySpec.into())
        } else if sys::is_explicit_path(text) {
            Ok(Self::Local(text.into()))
        } else if Kind::split_prefix(text).0.is_some() {
            parse_catalog_spec(text)
        } else if PackageManager::split_prefix(text).is_some() {
            let segment_count = if first_segment.contains(":@") { 2 } else { 1 };
            let end = text.match_indices('/').nth(segment_count - 1).map_or(text.len(), |(offset, _)| offset);
            let selector = Some(text[end..].trim_matches('/')).filter(|it| !it.is_empty()).map(str::to_owned);
            Ok(Self::Dependency { dependency: text[..end].parse()?, selector })
        } else if first_segment.contains(':') || text.starts_with('-') {
            parse_url_spec(text)
        } else if archive::strip_extension(text).is_some() || (first_segment == text && is_markdown(text)) {
            Ok(Self::Local(text.into()))
        } else if first_segment == text {
            parse_catalog_spec(text)
        } else if first_segment.contains('.') {
            parse_url_spec(&format!("https://{text}"))
        } else {
            parse_github_shorthand(text)
        }
    }
}

impl SourceSpec {
    /// Returns the package that the spec itself selects in its source.
    pub fn get_selector(&self) -> Option<&String> {
        if let Self::Dependency { selector, .. } = self { selector.as_ref() } else { None }
    }
}

pub(super) fn is_markdown(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("md"))
}

/// Parses `[KIND:]NAME[@SOURCE][@RANGE]`. A suffix that is both a range and a name, such as `1` or `x`, is a range.
pub fn parse_catalog_spec(text: &str) -> Result<SourceSpec> {
    let mut parts: Vec<_> = text.split('@').collect();
    let is_source = |part: &str| {
        part.starts_with(char::is_alphabetic) && !part.contains('.') && part != "latest" && parse_range(part).is_err()
    };
    let source = parts.get(1).is_some_and(|part| is_source(part)).then(|| parts.remove(1).parse()).transpose()?;
    parse_name_and_range(&parts.join("@")).map(|(id_spec, range)| SourceSpec::Catalog { id_spec, range, source })
}

/// Parses `text` as a catalog package name with an optional `@range`. `@latest` is the same as no range.
pub fn parse_name_and_range(text: &str) -> Result<(PackageIdSpec, Option<VersionReq>)> {
    let (name, range) = text.split_once('@').map_or((text, None), |(name, range)| (name, Some(range)));
    Ok((name.trim().parse()?, range.filter(|range| *range != "latest").map(parse_range).transpose()?))
}

fn split_fragment(text: &str) -> Result<(&str, GitReference)> {
    let Some((address, fragment)) = text.split_once('#') else { return Ok((text, GitReference::Head)) };
    let fragment = percent_decode_str(fragment).decode_utf8_lossy();
    let reference = match fragment.strip_prefix("semver:") {
        Some(range) => GitReference::Range(parse_range(range)?),
        None if fragment.is_empty() => GitReference::Head,
        None => GitReference::Ref(fragment.into_owned()),
    };
    Ok((address, reference))
}

fn parse_github_shorthand(text: &str) -> Result<SourceSpec> {
    let (address, reference) = split_fragment(text)?;
    let mut segments = address.splitn(3, '/');
    let owner = segments.next();
    let repository = segments.next();
    let path = segments.next().unwrap_or_default();
    let is_github_name = |segment: &&str| {
        !segment.trim_matches('.').is_empty() && segment.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    let Some((owner, repository)) = owner.filter(is_github_name).zip(repository.filter(is_github_name)) else {
        return Err(SourceError::InvalidShorthand { text: text.to_string() }.into());
    };
    let remote = SafeUrl::parse(&format!("{GITHUB_URL}/{owner}/{}", repository.trim_end_matches(".git")))?;
    Ok(SourceSpec::Git { remote, location: GitLocation::Parsed { reference, path: parse_subdirectory(path)? } })
}

fn parse_url_spec(text: &str) -> Result<SourceSpec> {
    let text = text.trim_prefix("git+");
    let url_without_fragment = text.split('#').next().unwrap_or_default();
    let remote = SafeUrl::parse(url_without_fragment)?;
    let address = remote.expose_credentials().split('?').next().unwrap_or_default().trim_end_matches('/');
    let (scheme, rest) = address.split_once("://").unwrap_or_default();
    match (scheme, archive::strip_extension(address)) {
        ("http" | "https", Some(_)) => return Ok(SourceSpec::Download(remote)),
        ("file", Some(_)) if let Some(path) = Url::parse(address).ok().and_then(|url| url.to_file_path().ok()) => {
            return Ok(SourceSpec::Local(path));
        }
        _ => {}
    }
    let segments: Vec<_> = rest.split('/').collect();
    let decode_segments = |segments: &[&str]| percent_decode_str(&segments.join("/")).decode_utf8_lossy().into_owned();
    let build_remote_url = |segments: &[&str]| SafeUrl::parse(&format!("{scheme}://{}", segments.join("/")));
    let browse_index = segments.array_windows().position(|it| matches!(it, ["projects", _, "repos", _, "browse"]));
    let (remote, location) = match (&segments[..], find_web_url_marker(scheme, &segments)) {
        (["raw.githubusercontent.com", owner, repository, rest @ ..], _) => {
            let rest = rest.strip_prefix(&["refs", "heads"]).or(rest.strip_prefix(&["refs", "tags"])).unwrap_or(rest);
            (build_remote_url(&["github.com", owner, repository])?, GitLocation::WebUrl(decode_segments(rest)))
        }
        // Bitbucket Data Center serves web pages under `/projects` and clone URLs under `/scm`.
        _ if let Some(index) = browse_index.filter(|_| scheme.starts_with("http")) => (
            build_remote_url(
                &[&segments[..index], &["scm", segments[index + 1], &format!("{}.git", segments[index + 3])]].concat(),
            )?,
            GitLocation::Parsed {
                reference: GitReference::Head,
                path: parse_subdirectory(&decode_segments(&segments[index + 5..]))?,
            },
        ),
        (_, Some(marker)) => (
            build_remote_url(&segments[..marker.start])?,
            GitLocation::WebUrl(decode_segments(&segments[marker.end..])),
        ),
        (["github.com", _, _, path @ ..], _) => (
            build_remote_url(&segments[..3])?,
            GitLocation::Parsed {
                reference: split_fragment(text)?.1,
                path: parse_subdirectory(&decode_segments(path))?,
            },
        ),
        _ => (SafeUrl::parse(address)?, GitLocation::Parsed { reference: split_fragment(text)?.1, path: None }),
    };
    let query = url_without_fragment.split_once('?').unwrap_or_default().1;
    Ok(SourceSpec::Git { remote, location: super::web_query::apply_query(location, query)? })
}

/// Returns the index range of the segments, such as `tree` or `-/blob`, between the repository and the ref in a git
/// host's web URL. `segments[0]` is the host.
fn find_web_url_marker(scheme: &str, segments: &[&str]) -> Option<std::ops::Range<usize>> {
    if !matches!(scheme, "http" | "https" | "file") || segments.last()?.ends_with(".git") {
        return None;
    }
    let match_marker_at = |start: usize| {
        let length = match segments.get(start..)? {
            ["-", "tree" | "blob", _, ..] | ["src", "branch" | "tag" | "commit", _, ..] => 2,
            ["tree" | "blob", _, ..] => 1,
            ["src", _, ..] if segments[0] == "bitbucket.org" => 1,
            _ => return None,
        };
        Some(start..start + length)
    };
    // The marker follows the owner and the repository, unless the host has no owner segment. That case is tried last,
    // because a repository may itself be named `tree`.
    let marker_after_git_suffix = segments
        .iter()
        .skip(1)
        .position(|segment| segment.ends_with(".git"))
        .and_then(|index| match_marker_at(index + 2));
    marker_after_git_suffix
        .or_else(|| (3..segments.len()).find_map(match_marker_at))
        .or_else(|| match_marker_at(2).filter(|_| segments[0] != "github.com"))
}
