//! Fetches the packages of a manifest or lockfile. Each repository or archive is fetched once, in parallel with others.

use std::collections::BTreeMap;

use waggle_sys::parallel;
use waggle_types::error::Result;
use waggle_types::package::{Digest, PackageId};
use waggle_types::project::{DependencyId, LockedSource, RequirementSource};

use super::PackageFetcher;
use super::archive::ArchiveSource;
use super::builtin::BuiltinSource;
use super::checkout::SourcePackage;
use super::dependency::DependencySource;
use super::git::GitSource;
use super::http_files::HttpFilesSource;
use super::inline::InlineSource;
use super::path::PathSource;
use super::source::{FetchJob, FetchRequest, Source};

/// The identity of a source. Packages with equal IDs are fetched together, and different IDs in parallel.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum SourceId {
    Builtin(PackageId),
    Inline(PackageId),
    Path(PackageId),
    HttpFiles(PackageId),
    Git { url: String },
    Archive { location: String, checksum: Option<Digest> },
    Dependency { dependency: DependencyId, version: Option<String> },
}

impl SourceId {
    fn from_job(job: &FetchJob) -> Self {
        let package_id = job.package_id.clone();
        match (&job.fetch_request, &job.requirement) {
            (FetchRequest::Pinned(LockedSource::Archive { location, checksum, .. }), _) => {
                Self::Archive { location: location.clone(), checksum: Some(*checksum) }
            }
            (FetchRequest::Pinned(LockedSource::Dependency { dependency, version, .. }), _) => {
                Self::Dependency { dependency: dependency.clone(), version: Some(version.clone()) }
            }
            (_, RequirementSource::Dependency { dependency, .. }) => {
                Self::Dependency { dependency: dependency.clone(), version: None }
            }
            (FetchRequest::Pinned(LockedSource::Registry { .. }), _) => Self::HttpFiles(package_id),
            (FetchRequest::Pinned(LockedSource::Server { .. }), _) | (_, RequirementSource::Server(_)) => {
                Self::Inline(package_id)
            }
            (_, RequirementSource::Git { url, .. }) => Self::Git { url: url.clone() },
            (_, RequirementSource::Archive { location, .. }) => {
                Self::Archive { location: location.clone(), checksum: None }
            }
            (_, RequirementSource::Path { .. }) => Self::Path(package_id),
            (_, RequirementSource::Catalog { .. }) => Self::Builtin(package_id),
        }
    }

    fn load_source(&self) -> Box<dyn Source + '_> {
        match self {
            Self::Builtin(_) => Box::new(BuiltinSource),
            Self::Inline(_) => Box::new(InlineSource),
            Self::Path(_) => Box::new(PathSource),
            Self::HttpFiles(_) => Box::new(HttpFilesSource),
            Self::Git { url } => Box::new(GitSource { url }),
            Self::Dependency { dependency, version } => {
                Box::new(DependencySource { dependency, version: version.as_deref() })
            }
            Self::Archive { location, checksum } => Box::new(ArchiveSource { location, checksum: *checksum }),
        }
    }

    fn may_use_network(&self) -> bool {
        match self {
            Self::Builtin(_) | Self::Inline(_) | Self::Path(_) | Self::Dependency { .. } => false,
            Self::HttpFiles(_) | Self::Git { .. } | Self::Archive { .. } => true,
        }
    }
}

impl PackageFetcher<'_> {
    /// Returns the result of each of `requests`. `Ok(None)` means that the source does not contain the package.
    pub fn fetch_all(
        &self,
        requests: impl IntoIterator<Item = (PackageId, FetchRequest)>,
    ) -> BTreeMap<PackageId, Result<Option<SourcePackage>>> {
        let mut jobs_by_source: BTreeMap<SourceId, Vec<FetchJob>> = BTreeMap::new();
        let requests = BTreeMap::from_iter(requests);
        for (package_id, request) in &requests {
            let job = FetchJob::new(package_id.clone(), request);
            jobs_by_source.entry(SourceId::from_job(&job)).or_default().push(job);
        }
        let fetch_group = |(source_id, jobs): (&SourceId, &Vec<FetchJob>)| {
            source_id
                .load_source()
                .fetch_packages(self, jobs)
                .unwrap_or_else(|error| jobs.iter().map(|job| (job.package_id.clone(), Err(error.clone()))).collect())
        };
        let (local_groups, remote_groups): (Vec<_>, Vec<_>) =
            jobs_by_source.iter().partition(|(source_id, _)| !source_id.may_use_network());
        let mut results: BTreeMap<_, _> = parallel::map_io_bound(remote_groups, fetch_group)
            .into_iter()
            .chain(parallel::map(local_groups, fetch_group))
            .flatten()
            .collect();
        for (package_id, request) in &requests {
            if let FetchRequest::Pinned(locked_source) | FetchRequest::Locked(locked_source, _) = request
                && let (LockedSource::Registry { definition, .. }, Some(Ok(Some(package)))) =
                    (locked_source, results.get_mut(package_id))
            {
                package.locked_source = locked_source.clone();
                package.definition = definition.clone();
            }
        }
        results
    }
}
