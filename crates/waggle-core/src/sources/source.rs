//! The interface that every type of source implements.

use waggle_types::error::{Code, Result};
use waggle_types::package::{Kind, Name, PackageId, RelPath};
use waggle_types::project::{LockedSource, RequirementSource};

use super::checkout::{PackageQuery, SourceCheckout, SourcePackage};
use super::{LockedLayout, PackageFetcher};

pub(super) trait Source {
    /// Fetches the packages of `jobs`, which all have this source's ID. An `Err` applies to all of them.
    fn fetch_packages(&self, fetcher: &PackageFetcher<'_>, jobs: &[FetchJob]) -> Result<FetchResults>;
}

#[derive(Debug, Clone)]
pub enum FetchRequest {
    /// Requests the files that the locked source currently contains.
    Pinned(LockedSource),
    /// Requests exactly the files that the lockfile records.
    Locked(LockedSource, LockedLayout),
    /// Requests the latest version that satisfies `requirement`. If no package is at the requirement's path, the source
    /// is searched for a single package whose declared name is `fallback_name`.
    Latest { requirement: RequirementSource, fallback_name: Option<Name> },
}

impl FetchRequest {
    pub fn to_requirement(&self) -> RequirementSource {
        match self {
            Self::Pinned(locked_source) | Self::Locked(locked_source, _) => locked_source.to_requirement(),
            Self::Latest { requirement, .. } => requirement.clone(),
        }
    }
}

/// The result for each package. `Ok(None)` means that the source is reachable but does not contain the package.
pub(super) type FetchResults = Vec<(PackageId, Result<Option<SourcePackage>>)>;

/// The request to fetch one package.
pub(super) struct FetchJob {
    pub package_id: PackageId,
    pub requirement: RequirementSource,
    pub fetch_request: FetchRequest,
    pub is_from_catalog: bool,
    pub layout: Option<LockedLayout>,
}

impl FetchJob {
    /// Creates a job. A request for a catalog package is redirected to the source of its artifact, so that it is
    /// batched with other packages from that source.
    pub(super) fn new(package_id: PackageId, fetch_request: &FetchRequest) -> Self {
        if let FetchRequest::Locked(locked_source, layout) = fetch_request {
            return Self {
                layout: Some(layout.clone()),
                ..Self::new(package_id, &FetchRequest::Pinned(locked_source.clone()))
            };
        }
        let artifact_request = match fetch_request {
            FetchRequest::Pinned(LockedSource::Registry { artifact, .. }) => {
                artifact.to_locked_source().map(FetchRequest::Pinned)
            }
            _ => None,
        };
        let is_from_catalog = artifact_request.is_some();
        let fetch_request = artifact_request.unwrap_or_else(|| fetch_request.clone());
        Self { package_id, requirement: fetch_request.to_requirement(), fetch_request, is_from_catalog, layout: None }
    }

    pub(super) fn to_query(&self) -> PackageQuery<'_> {
        let path = match &self.requirement {
            RequirementSource::Git { path, .. }
            | RequirementSource::Archive { path, .. }
            | RequirementSource::Dependency { path, .. } => path.as_ref().map_or("", RelPath::as_str),
            RequirementSource::Catalog { .. } | RequirementSource::Path { .. } | RequirementSource::Server(_) => "",
        };
        PackageQuery {
            kind: self.package_id.kind,
            path,
            name: Some(&self.package_id.name),
            is_from_catalog: self.is_from_catalog,
            layout: self.layout.as_ref(),
        }
    }
}

/// Reads the package of each job from its checkout. All file lists are built before any package is read, so that one
/// network request fetches all the files.
pub(super) fn read_job_packages(checkouts: &[(SourceCheckout<'_>, Vec<&FetchJob>)]) -> FetchResults {
    let plans: Vec<Vec<_>> = checkouts
        .iter()
        .map(|(checkout, jobs)| {
            jobs.iter()
                .map(|job| {
                    (
                        job.to_query(),
                        checkout.plan_package(job.package_id.kind, job.to_query().path, job.layout.as_ref()),
                    )
                })
                .collect()
        })
        .collect();
    let mut results = Vec::new();
    for ((checkout, jobs), planned) in checkouts.iter().zip(plans) {
        for (job, result) in jobs.iter().zip(checkout.read_planned_packages(planned)) {
            let result = match (result, &job.fetch_request) {
                (Ok(None), FetchRequest::Latest { fallback_name: Some(name), .. }) => {
                    find_moved_package(checkout, job.package_id.kind, name)
                }
                (result, _) => result,
            };
            results.push((job.package_id.clone(), result));
        }
    }
    results
}

/// Searches `checkout` for the package `name`. Returns `None` if there is no match, or if the matches differ.
fn find_moved_package(checkout: &SourceCheckout<'_>, kind: Kind, name: &Name) -> Result<Option<SourcePackage>> {
    let selection = super::PackageSelection { names: vec![name.to_string()], ..Default::default() };
    match checkout.select_packages(kind, &selection, &crate::frontend::SilentFrontend) {
        Ok(package) => Ok(package.into_iter().find(|package| package.name == *name)),
        Err(error) if matches!(error.code(), Code::NotFound | Code::ChoiceNeeded) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Calls `fetch` for each of `jobs`, for a source whose packages share no work.
pub(super) fn fetch_each_job(
    jobs: &[FetchJob],
    fetch: impl Fn(&FetchJob) -> Result<Option<SourcePackage>>,
) -> FetchResults {
    jobs.iter().map(|job| (job.package_id.clone(), fetch(job))).collect()
}
