//! The source for an MCP server, whose whole definition is in the manifest or the lockfile.

use waggle_types::error::Result;
use waggle_types::project::{LockedSource, RequirementSource};

use super::PackageFetcher;
use super::checkout::SourcePackage;
use super::source::{FetchJob, FetchRequest, FetchResults, Source, fetch_each_job};

pub(super) struct InlineSource;

impl Source for InlineSource {
    fn fetch_packages(&self, _: &PackageFetcher<'_>, jobs: &[FetchJob]) -> Result<FetchResults> {
        Ok(fetch_each_job(jobs, |job| {
            let name = &job.package_id.name;
            match (&job.fetch_request, &job.requirement) {
                (FetchRequest::Pinned(locked_source @ LockedSource::Server { server, .. }), _) => {
                    Ok(Some(SourcePackage::new(locked_source.clone(), name.clone(), server.to_tree()?)))
                }
                (_, RequirementSource::Server(server)) => SourcePackage::from_server(name, server).map(Some),
                _ => Ok(None),
            }
        }))
    }
}
