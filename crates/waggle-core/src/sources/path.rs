//! The source for a local directory or Markdown file.

use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_types::archive;
use waggle_types::error::{LogError, Result};
use waggle_types::package::skill;
use waggle_types::project::{LockedSource, RequirementSource};

use super::checkout::{PackageQuery, SourceCheckout, SourceLocator, SourcePackage};
use super::directory_fs::DirectoryFs;
use super::error::SourceError;
use super::source::{FetchJob, FetchResults, Source, fetch_each_job};
use super::{PackageFetcher, spec};
use crate::config::{ScopeKind, find_git_root};

pub(super) struct PathSource;

impl Source for PathSource {
    fn fetch_packages(&self, fetcher: &PackageFetcher<'_>, jobs: &[FetchJob]) -> Result<FetchResults> {
        Ok(fetch_each_job(jobs, |job| {
            let RequirementSource::Path { path, root } = &job.requirement else { return Ok(None) };
            if !fetcher.scope.resolve_stored_path(path)?.exists() {
                return Ok(None);
            }
            let checkout = fetcher.open_stored_path(path, root.as_deref())?;
            let package = checkout
                .read_packages(&[PackageQuery { path: &checkout.start_path, ..job.to_query() }])
                .pop()
                .transpose()?
                .flatten();
            // The lockfile keeps the path as the manifest has it, even if it contains a symlink.
            Ok(package.map(|package| SourcePackage {
                locked_source: LockedSource::Path { path: path.clone(), root: root.clone() },
                ..package
            }))
        }))
    }
}

impl<'a> PackageFetcher<'a> {
    /// Opens the directory, Markdown file or archive at `input_path`, a user-supplied path resolved against `cwd`.
    pub fn open_local(&self, cwd: &Path, input_path: &Path) -> Result<SourceCheckout<'a>> {
        let mut path = sys::resolve_symlinks(&self.home.expand_path(cwd, input_path))?;
        let label = sys::to_slash_string(input_path);
        if !path.exists() {
            return Err(SourceError::MissingPath { label: label.to_string() }.into());
        }
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !path.is_dir() && archive::strip_extension(&file_name).is_some() {
            return self.open_archive(
                &sys::to_slash_string(&sys::get_relative_path(&path, &self.scope.manifest_directory)),
                None,
            );
        } else if !path.is_dir() && skill::is_skill_file(&file_name) {
            path.pop();
        } else if !path.is_dir() && !spec::is_markdown(&file_name) {
            return Err(SourceError::UnsupportedFile { label: label.to_string() }.into());
        }
        // Symlinks may resolve within the enclosing repository only if that contains neither the project nor the home
        // directory. Otherwise, a downloaded skill inside the project could read the project's secrets.
        let is_external_repository =
            |root: &&Path| !self.scope.root.starts_with(root) && !self.home.user_directory.starts_with(root);
        Ok(self.open_directory(&path, find_git_root(&path).filter(is_external_repository), label))
    }

    /// Opens the directory or Markdown file at `path`. Symlinks are followed only within `boundary`, which defaults to
    /// `path`, or to its parent if `path` is not a directory.
    pub fn open_directory(&self, path: &Path, boundary: Option<&Path>, label: String) -> SourceCheckout<'a> {
        let root = boundary.or(path.parent().filter(|_| !path.is_dir())).unwrap_or(path).to_owned();
        let skills_directory = sys::resolve_symlinks(&self.scope.get_skills_directory())
            .ok_or_log("cannot resolve the skills directory")
            .unwrap_or_default();
        let destination_repository =
            find_git_root(&self.scope.root).filter(|_| self.scope.kind == ScopeKind::Project).map(Path::to_owned);
        let root_name = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let start_path = path.strip_prefix(&root).map_or_default(sys::to_slash_string);
        let source_fs = Box::new(DirectoryFs::new(root.clone()));
        let locator = SourceLocator::Directory {
            root,
            manifest_directory: self.scope.manifest_directory.clone(),
            skills_directory,
            destination_repository,
            dependency: None,
        };
        SourceCheckout { start_path, ..self.create_checkout(source_fs, locator, root_name, label) }
    }

    pub(super) fn open_stored_path(&self, stored_path: &str, root: Option<&str>) -> Result<SourceCheckout<'a>> {
        let path = self.scope.resolve_stored_path(stored_path)?;
        // The manifest may be untrusted, so `root` is ignored if it is above the project's repository or contains the
        // home directory.
        let repository = find_git_root(&self.scope.root).unwrap_or(&self.scope.root);
        let is_safe = |root: &PathBuf| {
            let contains_project = repository.starts_with(root) && root != repository;
            path.starts_with(root) && !contains_project && !self.home.user_directory.starts_with(root)
        };
        let root = root.map(|root| self.scope.resolve_stored_path(root)).transpose()?.filter(is_safe);
        Ok(self.open_directory(&path, root.as_deref(), stored_path.to_owned()))
    }
}
