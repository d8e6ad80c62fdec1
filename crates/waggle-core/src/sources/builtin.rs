//! The source for the skills that are compiled into waggle.

use semver::VersionReq;
use waggle_types::error::Result;
use waggle_types::package::{FullName, Kind, Name};
use waggle_types::project::{LockedSource, RequirementSource};

use super::PackageFetcher;
use super::checkout::SourcePackage;
use super::error::SourceError;
use super::source::{FetchJob, FetchResults, Source, fetch_each_job};
use crate::builtin;

pub(super) struct BuiltinSource;

impl Source for BuiltinSource {
    fn fetch_packages(&self, _: &PackageFetcher<'_>, jobs: &[FetchJob]) -> Result<FetchResults> {
        Ok(fetch_each_job(jobs, |job| match &job.requirement {
            RequirementSource::Catalog { package, version, .. } if job.package_id.kind == Kind::Skill => {
                fetch_builtin_skill(&job.package_id.name, package.as_ref(), version).map(Some)
            }
            _ => Ok(None),
        }))
    }
}

/// Loads the latest release in `range` of the built-in skill `package`, which defaults to `installed_name`.
pub fn fetch_builtin_skill(
    installed_name: &Name,
    package: Option<&FullName>,
    range: &VersionReq,
) -> Result<SourcePackage> {
    let name = package.map_or(installed_name, FullName::short_name);
    let release = builtin::find_newest_release(Kind::Skill, name, range)
        .ok_or_else(|| SourceError::MissingBuiltinSkill { name: name.clone(), range: range.clone() })?;
    let tree = release.load_tree()?;
    Ok(SourcePackage::new(
        LockedSource::Builtin { catalog_name: package.cloned(), version: release.version },
        release.name,
        tree,
    ))
}
