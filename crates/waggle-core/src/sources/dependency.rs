//! The source for a directory in one of the project's installed npm or Python dependencies.

use waggle_types::error::Result;
use waggle_types::project::DependencyId;

use super::PackageFetcher;
use super::checkout::{SourceCheckout, SourceLocator};
use super::error::SourceError;
use super::source::{FetchJob, FetchResults, Source, read_job_packages};
use crate::config::ScopeKind;
use crate::project_dependencies::{InstallDirectories, InstalledDependency};

pub(super) struct DependencySource<'a> {
    pub dependency: &'a DependencyId,
    /// The version that the lockfile requires, or `None` for whichever is installed.
    pub version: Option<&'a str>,
}

impl Source for DependencySource<'_> {
    fn fetch_packages(&self, fetcher: &PackageFetcher<'_>, jobs: &[FetchJob]) -> Result<FetchResults> {
        let checkout = fetcher.open_dependency(self.dependency, self.version)?;
        Ok(read_job_packages(&[(checkout, jobs.iter().collect())]))
    }
}

impl<'a> PackageFetcher<'a> {
    /// Opens the installed copy of `dependency` that has `expected_version`, or without one, the first copy.
    pub fn open_dependency(
        &self,
        dependency: &DependencyId,
        expected_version: Option<&str>,
    ) -> Result<SourceCheckout<'a>> {
        if self.scope.kind == ScopeKind::User {
            return Err(SourceError::DependencyInUserScope { dependency: dependency.clone() }.into());
        }
        let copies = InstallDirectories::search_project(&self.scope.root).list_copies(dependency);
        let matching = copies.iter().find(|copy| expected_version.is_none_or(|expected| expected == copy.version));
        match (matching, copies.first()) {
            (Some(installed), _) => Ok(self.open_installed_dependency(dependency, installed)),
            (None, Some(other)) => Err(SourceError::DependencyVersionMismatch {
                dependency: dependency.clone(),
                expected: expected_version.unwrap_or_default().to_owned(),
                actual: other.version.clone(),
            }
            .into()),
            (None, None) => Err(SourceError::DependencyNotInstalled { dependency: dependency.clone() }.into()),
        }
    }

    pub fn open_installed_dependency(&self, id: &DependencyId, installed: &InstalledDependency) -> SourceCheckout<'a> {
        let mut checkout = self.open_directory(&installed.search_path, Some(&installed.root), id.to_string());
        if let SourceLocator::Directory { dependency, .. } = &mut checkout.locator {
            *dependency = Some((id.clone(), installed.version.clone()));
        }
        checkout
    }
}
