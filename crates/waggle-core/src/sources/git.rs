//! The source for a git repository.

use std::collections::BTreeSet;
use std::sync::Arc;

use waggle_types::error::{Annotate, Result};
use waggle_types::package::{RelPath, skill};
use waggle_types::project::{GitOid, GitReference, LockedSource, RequirementSource, SafeUrl};
use waggle_types::text;

use super::checkout::{SourceCheckout, SourceLocator};
use super::commit_fs::CommitFs;
use super::error::SourceError;
use super::source::{FetchJob, FetchRequest, FetchResults, Source, read_job_packages};
use super::{GitLocation, PackageFetcher, source_fs};
use crate::git::{Refs, Repository};

pub(super) struct GitSource<'a> {
    pub url: &'a str,
}

impl Source for GitSource<'_> {
    fn fetch_packages(&self, fetcher: &PackageFetcher<'_>, jobs: &[FetchJob]) -> Result<FetchResults> {
        let repository = Arc::new(Repository::new(fetcher.network, SafeUrl::parse(self.url)?)?);
        let mut refs = None;
        let mut jobs_by_reference: Vec<(_, Vec<&FetchJob>)> = Vec::new();
        for job in jobs {
            let RequirementSource::Git { reference, .. } = &job.requirement else { continue };
            let (name, tag) = match &job.fetch_request {
                FetchRequest::Pinned(LockedSource::Git { commit, tag, .. }) => (commit.to_string(), tag.clone()),
                _ => resolve_ref_name(&repository, reference, &mut refs)?,
            };
            let reference_key = (name, tag, reference.clone());
            match jobs_by_reference.iter_mut().find(|(other_key, _)| *other_key == reference_key) {
                Some((_, jobs)) => jobs.push(job),
                None => jobs_by_reference.push((reference_key, vec![job])),
            }
        }
        let commits = repository
            .fetch_commits(&jobs_by_reference.iter().map(|((name, ..), _)| name.clone()).collect::<BTreeSet<_>>())?;
        let open_checkout = |((name, tag, reference), jobs)| {
            Some((fetcher.open_commit(repository.clone(), reference, tag, commits.get(&name)?.clone()), jobs))
        };
        Ok(read_job_packages(&jobs_by_reference.into_iter().filter_map(open_checkout).collect::<Vec<_>>()))
    }
}

impl<'a> PackageFetcher<'a> {
    /// Returns the most recent commits of `reference` (default `HEAD`) that changed `directory`, newest first.
    pub fn list_history(&self, remote: &SafeUrl, reference: Option<&str>, directory: &str) -> Result<Vec<GitOid>> {
        Repository::new(self.network, remote.clone())?.list_history(reference.unwrap_or("HEAD"), directory)
    }

    pub fn open_git(&self, remote: &SafeUrl, location: &GitLocation) -> Result<SourceCheckout<'a>> {
        let repository = Arc::new(Repository::new(self.network, remote.clone())?);
        let (reference, path) = match location {
            GitLocation::Parsed { reference, path } => (reference.clone(), path.clone()),
            GitLocation::WebUrl(ref_and_path) => {
                let (name, path) = repository.list_refs()?.split_ref_and_path(ref_and_path).ok_or_else(|| {
                    SourceError::NoRefInUrl { remote: remote.clone(), ref_and_path: ref_and_path.to_string() }
                })?;
                (
                    if name == "HEAD" { GitReference::Head } else { GitReference::Ref(name.to_owned()) },
                    super::git_location::parse_subdirectory(path)?,
                )
            }
        };
        let (name, tag) = resolve_ref_name(&repository, &reference, &mut None)?;
        let commit = repository.fetch_commits(&BTreeSet::from([name.clone()]))?.remove(&name);
        let commit =
            commit.ok_or_else(|| SourceError::UnknownRef { remote: remote.clone(), name: name.to_string() })?;
        let mut checkout = self.open_commit(repository, reference, tag, commit);
        let path = path.as_ref().map_or("", RelPath::as_str);
        let (directory, file_name) = source_fs::split_path(path);
        checkout.start_path = if skill::is_skill_file(file_name) { directory } else { path }.to_owned();
        Ok(checkout)
    }

    pub(super) fn open_commit(
        &self,
        repository: Arc<Repository<'a>>,
        reference: GitReference,
        tag: Option<String>,
        commit: GitOid,
    ) -> SourceCheckout<'a> {
        let url = repository.remote().to_string();
        let last_component = url.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
        let root_name = last_component.trim_end_matches(".git").to_owned();
        let source_fs = Box::new(CommitFs::new(repository, commit.clone(), self.submodule_policy));
        let locator = SourceLocator::Remote(LockedSource::Git { url: url.clone(), path: None, reference, tag, commit });
        self.create_checkout(source_fs, locator, root_name, url)
    }
}

/// Returns the ref name to fetch for `reference`, and the selected tag if `reference` is a version range. `refs` caches
/// the remote's ref list between calls.
fn resolve_ref_name(
    repository: &Repository<'_>,
    reference: &GitReference,
    refs: &mut Option<Refs>,
) -> Result<(String, Option<String>)> {
    let range = match reference {
        GitReference::Head => return Ok(("HEAD".to_owned(), None)),
        GitReference::Ref(name) => return Ok((name.clone(), None)),
        GitReference::Range(range) => range,
    };
    let refs = match refs {
        Some(refs) => refs,
        None => refs.insert(repository.list_refs()?),
    };
    let tag = refs.find_highest_tag(range).ok_or_else(|| {
        let latest_versions = text::join_with_commas(refs.list_versions().into_iter().rev().take(8));
        let hint = if latest_versions.is_empty() {
            "the repository has no version tags; select a branch or commit instead".to_owned()
        } else {
            format!("use a range that matches a version tag; the latest versions are {latest_versions}")
        };
        SourceError::NoMatchingTag { remote: repository.remote().clone(), range: range.clone() }.with_hint(hint)
    })?;
    Ok((format!("refs/tags/{tag}"), Some(tag.to_owned())))
}
