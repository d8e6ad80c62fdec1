//! Plans the steps for one skill or plugin: its install directory, and each agent's symlink to that directory.
//! This module decides which paths waggle may replace, and which are unmanaged or have local modifications.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use waggle_gate::ApprovedTree;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Error, Result};
use waggle_types::package::{DifferenceKind, Digest, FileDifference, FileHashes, Name, PackageId};

use super::disk::{self, PathState};
use super::error::InstallError;
use super::{AdoptedItems, Content, KnownFiles, RuntimeFiles, Step};
use crate::config::{Scope, ScopeKind};
use crate::privacy;
use crate::privacy::FileClassifier;

/// The action to take if an installed copy has local modifications.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnModified {
    /// Returns an error.
    Fail,
    /// Backs up the copy and replaces it.
    Discard,
    /// Leaves the copy unchanged, because the operation does not target its content.
    Preserve,
    /// Replaces the copy because its patch is being removed. Even a copy that matches the lockfile is backed up.
    DiscardPatch,
    /// Leaves the install directory unchanged, so that a rolled-back patch becomes local modifications again.
    RevertPatch,
}

/// Computes the steps that bring install directories, symlinks and config entries to their target state.
pub struct Planner<'a> {
    pub scope: &'a Scope,
    /// The agent directories that may contain stale symlinks. These paths have their symlinks resolved, as do those in
    /// `DirectoryTarget::link_directories`.
    pub previous_link_directories: BTreeSet<PathBuf>,
    pub backup_directory: PathBuf,
    pub use_symlinks: bool,
    /// Whether this is an import, in which a conflicting path holds the same package as installed by another tool.
    pub is_importing: bool,
    /// The paths and config entries that existed before the change being rolled back. They must not be deleted.
    pub preserved_paths: &'a AdoptedItems,
    /// The paths and config entries that any earlier change on this machine adopted.
    pub adopted: &'a AdoptedItems,
}

/// The desired and the previous state of one install directory and its symlinks.
pub struct DirectoryTarget<'a> {
    pub package_id: PackageId,
    /// The id of the package itself, or of the plugin from which it is derived.
    pub owner: &'a PackageId,
    pub install_directory: PathBuf,
    /// The package to install, or `None` to uninstall.
    pub desired_package: Option<ApprovedTree>,
    pub link_name: Name,
    pub link_directories: BTreeSet<PathBuf>,
    /// The digest in the previous lockfile. It is `None` if there was no entry, or if the user owned the directory.
    pub locked_digest: Option<Digest>,
    /// The file hashes for `locked_digest`, used to report which files were modified.
    pub locked_files: Option<FileHashes>,
    pub known_files: KnownFiles,
    /// Whether the package is being removed and no source can provide its files again.
    pub is_only_copy: bool,
    /// The digest that waggle last installed at each path of this package.
    pub receipts: Option<&'a BTreeMap<PathBuf, Digest>>,
    /// The path of the package's source, if it is local. The installer never writes to it.
    pub source_path: Option<PathBuf>,
    /// Whether the caller has just read `install_directory` and found that it matches `desired_package`.
    pub is_up_to_date: bool,
    pub on_modified: OnModified,
}

/// The result of planning one `DirectoryTarget`.
#[derive(Default)]
pub struct DirectoryPlan {
    pub steps: Vec<Step>,
    pub receipts: BTreeMap<PathBuf, Digest>,
    pub adopted: BTreeSet<PathBuf>,
    pub warnings: Vec<String>,
}

impl Planner<'_> {
    pub fn plan_directory(&self, target: &DirectoryTarget<'_>) -> Result<DirectoryPlan> {
        let mut directory_planner = DirectoryPlanner {
            planner: self,
            target,
            install_directory: target.install_directory.clone(),
            plan: DirectoryPlan::default(),
        };
        match directory_planner.plan_install_directory() {
            // The package has no lockfile entry, so there is no base version for a patch.
            Err(error)
                if error.code() == Code::LocallyModified
                    && target.desired_package.is_none()
                    && target.locked_digest.is_none() =>
            {
                let display_path = self.scope.format_path(&directory_planner.install_directory);
                let warning = format!(
                    "`{display_path}` is no longer in the lockfile but has local modifications, so it is left unmanaged"
                );
                return Ok(DirectoryPlan { warnings: vec![warning], ..DirectoryPlan::default() });
            }
            outcome => outcome?,
        }
        let desired_link_directories = target.link_directories.iter().filter(|_| target.desired_package.is_some());
        for directory in self.previous_link_directories.iter().chain(desired_link_directories).collect::<BTreeSet<_>>()
        {
            let link_path = directory.join(target.link_name.as_str());
            if link_path != target.install_directory
                && target.source_path.as_ref().is_none_or(|source_path| !source_path.starts_with(&link_path))
            {
                match target.desired_package.as_ref().filter(|_| target.link_directories.contains(directory)) {
                    Some(package) => directory_planner.plan_symlink(directory, &link_path, package)?,
                    None => directory_planner.plan_symlink_removal(&link_path)?,
                }
            }
        }
        Ok(directory_planner.plan)
    }
}

/// The working state of `Planner::plan_directory`.
struct DirectoryPlanner<'a> {
    planner: &'a Planner<'a>,
    target: &'a DirectoryTarget<'a>,
    install_directory: PathBuf,
    plan: DirectoryPlan,
}

impl DirectoryPlanner<'_> {
    /// Returns whether the install directory is the package's source directory.
    fn is_in_place(&self) -> bool {
        self.target.source_path.as_ref() == Some(&self.install_directory)
    }

    fn get_receipt_digest(&self, path: &Path) -> Option<Digest> {
        self.target.receipts?.get(path).copied()
    }

    fn is_preserved(&self, path: &Path) -> bool {
        // A missing lockfile entry means that a pull or a branch switch removed the package.
        let is_adopted_orphan = self.target.locked_digest.is_none() && self.planner.adopted.paths.contains(path);
        self.target.desired_package.is_none()
            && (is_adopted_orphan || self.planner.preserved_paths.paths.contains(path))
    }

    /// Records `path` as adopted if waggle takes over its content. `path` must exist and must have just been planned.
    fn record_adoption(&mut self, path: &Path) {
        let is_unchanged = self.plan.steps.last().is_none_or(|step| step.path != path);
        let is_new = self.target.locked_digest.is_none()
            && self.get_receipt_digest(path).is_none()
            && self.target.desired_package.is_some();
        if is_new && (is_unchanged || self.planner.is_importing) {
            // A symlink requires its target, so the install directory is adopted too.
            self.plan.adopted.extend([path.to_owned(), self.install_directory.clone()]);
        }
    }

    fn plan_install_directory(&mut self) -> Result<()> {
        let install_directory = self.install_directory.clone();
        let desired = self.target.desired_package.as_ref();
        if self.is_in_place() || self.is_preserved(&install_directory) {
            return Ok(());
        }
        if let Some(source_path) = self.target.source_path.as_ref().filter(|source_path| {
            install_directory.starts_with(source_path) || source_path.starts_with(&install_directory)
        }) {
            let overlap_error: Error = InstallError::SourceOverlapsDestination {
                package_id: self.target.package_id.clone(),
                source_path: source_path.to_path_buf(),
            }
            .into();
            return desired.map_or(Ok(()), |_| Err(overlap_error));
        }
        if let Some(package) = desired {
            self.plan.receipts.insert(install_directory.clone(), package.tree().digest());
        }
        if desired.is_some() && (self.target.is_up_to_date || self.target.on_modified == OnModified::RevertPatch) {
            return Ok(());
        }
        let is_managed = self.target.locked_digest.is_some() || self.get_receipt_digest(&install_directory).is_some();
        let existing = disk::inspect_path(&install_directory, &self.target.known_files)?;
        let path_exists = existing.is_some();
        if !path_exists || is_managed || desired.is_some() {
            self.plan_replacement(&install_directory, existing, desired.cloned().map(Content::Package), is_managed)?;
        }
        if path_exists {
            self.record_adoption(&install_directory);
        }
        Ok(())
    }

    fn plan_symlink(&mut self, directory: &Path, link_path: &Path, package: &ApprovedTree) -> Result<()> {
        let link_target = sys::get_relative_path(&self.install_directory, directory);
        let existing = disk::inspect_path(link_path, &self.target.known_files)?;
        let is_symlink = matches!(existing, Some(PathState::Symlink(_)));
        let is_managed = self.get_receipt_digest(link_path).is_some();
        let content = if self.planner.use_symlinks {
            Content::Symlink { target: link_target.clone(), package: package.clone() }
        } else {
            Content::Package(package.clone())
        };
        // An identical copy is adopted, as an identical install directory would be.
        let is_identical_copy = matches!(&existing, Some(PathState::Directory(files, _)) if files.compute_digest() == package.tree().digest());
        let previous_step_count = self.plan.steps.len();
        let path_exists = existing.is_some();
        match &existing {
            _ if is_symlink
                && (self.points_to_install_directory(link_path)
                    || sys::resolve_symlinks(link_path).ok() == self.target.source_path) => {}
            Some(PathState::Symlink(old_link_target)) if self.target.locked_digest.is_some() || is_managed => {
                self.plan.warnings.push(format!(
                    "the symlink `{}` pointed to `{}`; relinking it to the installed package",
                    self.planner.scope.format_path(link_path),
                    old_link_target.display()
                ));
                self.push_step(link_path, existing.as_ref(), Some(content), false);
            }
            // With `core.symlinks` disabled, git checks out a symlink as a file that contains the target path.
            Some(PathState::File(hash)) if *hash == Digest::hash_bytes(sys::to_slash_string(&link_target)) => {
                self.push_step(link_path, existing.as_ref(), Some(content), false)
            }
            _ => self.plan_replacement(link_path, existing, Some(content), is_managed)?,
        }
        if path_exists {
            self.record_adoption(link_path);
        }
        if is_managed || is_identical_copy || self.plan.steps.len() > previous_step_count {
            self.plan.receipts.insert(link_path.to_owned(), package.tree().digest());
        }
        Ok(())
    }

    fn plan_symlink_removal(&mut self, link_path: &Path) -> Result<()> {
        if self.is_preserved(link_path) {
            return Ok(());
        }
        let is_managed = self.get_receipt_digest(link_path).is_some();
        // If the directory is kept, a symlink to it may belong to the user and still be in use.
        let keeps_directory = self.is_in_place() || self.target.locked_digest.is_none();
        if link_path.is_symlink() {
            if self.points_to_install_directory(link_path) && (is_managed || !keeps_directory) {
                self.push_step(
                    link_path,
                    disk::inspect_path(link_path, &self.target.known_files)?.as_ref(),
                    None,
                    false,
                );
            }
        } else if is_managed {
            self.plan_replacement(link_path, disk::inspect_path(link_path, &self.target.known_files)?, None, true)?;
        }
        Ok(())
    }

    fn points_to_install_directory(&self, link_path: &Path) -> bool {
        sys::is_relative_symlink_to(link_path, &self.install_directory)
            || sys::resolve_symlinks(link_path).ok()
                == Some(sys::resolve_symlinks(&self.install_directory).unwrap_or_default())
    }

    /// Plans writing `content` to `path`, or deleting `path` if `content` is `None`. If `path` is unmanaged or has
    /// local modifications, `on_modified` decides the result.
    fn plan_replacement(
        &mut self,
        path: &Path,
        existing: Option<PathState>,
        content: Option<Content>,
        is_managed: bool,
    ) -> Result<()> {
        let desired =
            self.target.desired_package.as_ref().filter(|_| content.is_some()).map(|package| package.tree().digest());
        let is_unmodified = match &existing {
            None => true,
            Some(PathState::Directory(file_hashes, _)) if Some(file_hashes.compute_digest()) == desired => {
                return Ok(());
            }
            Some(PathState::Directory(file_hashes, _)) => {
                // An interpreter rewrites even a cache file that the package contains.
                let is_cache_change =
                    |it: &FileDifference| it.kind != DifferenceKind::Added && privacy::is_cache(&it.path);
                file_hashes.0.is_empty()
                    || [self.target.locked_digest, self.get_receipt_digest(path)]
                        .contains(&Some(file_hashes.compute_digest()))
                    || self
                        .target
                        .locked_files
                        .as_ref()
                        .is_some_and(|files| files.list_differences(file_hashes).iter().all(is_cache_change))
            }
            Some(_) => false,
        };
        match self.target.on_modified {
            OnModified::DiscardPatch => self.push_step(path, existing.as_ref(), content, existing.is_some()),
            _ if is_unmodified => self.push_step(path, existing.as_ref(), content, false),
            OnModified::Discard => self.push_step(path, existing.as_ref(), content, true),
            OnModified::Preserve if is_managed => {}
            _ if is_managed => return Err(self.create_modified_error(path, existing.as_ref())),
            _ => return Err(self.create_collision_error(path)),
        }
        Ok(())
    }

    fn push_step(&mut self, path: &Path, existing: Option<&PathState>, content: Option<Content>, needs_backup: bool) {
        if existing.is_some() || content.is_some() {
            let backup_count = self.plan.steps.iter().filter(|step| step.backup_path.is_some()).count();
            let stem = self.target.package_id.file_stem();
            let name = if backup_count == 0 { stem } else { format!("{stem}~{backup_count}") };
            let runtime_files = match existing {
                Some(PathState::Directory(_, runtime_files)) => runtime_files.clone(),
                _ => RuntimeFiles::default(),
            };
            let drops_runtime_files = runtime_files.needs_backup() && !matches!(content, Some(Content::Package(_)));
            let drops_only_copy = self.target.is_only_copy && content.is_none() && path == self.install_directory;
            let backup_path = (needs_backup || drops_runtime_files || drops_only_copy)
                .then(|| self.planner.backup_directory.join(name));
            self.plan.steps.push(Step {
                path: path.to_owned(),
                old_fingerprint: existing.map(PathState::to_fingerprint),
                content,
                backup_path,
                runtime_files,
                config_edit: None,
            });
        }
    }

    fn create_modified_error(&self, path: &Path, existing: Option<&PathState>) -> Error {
        let PackageId { kind, name } = self.target.owner;
        let display_path = self.planner.scope.format_path(path);
        let expected = self
            .target
            .locked_files
            .clone()
            .or_else(|| self.target.desired_package.as_ref().map(|package| package.tree().get_file_hashes()));
        let differences = match (existing, expected) {
            (Some(PathState::Directory(existing, _)), Some(expected)) => expected.list_differences(existing),
            _ => Vec::<FileDifference>::new(),
        };
        let classifier = FileClassifier::for_package(path);
        let is_runtime_file = |difference: &FileDifference| {
            difference.kind == DifferenceKind::Added
                && classifier.classify_runtime(&path.join(&difference.path), false).is_some()
        };
        if !differences.is_empty() && differences.iter().all(is_runtime_file) {
            return InstallError::UntrackedFiles {
                name: name.clone(),
                paths: differences.iter().map(|difference| format!("{display_path}/{}", difference.path)).collect(),
            }
            .into();
        }
        let detail_lines = differences.iter().map(|difference| format!("{display_path}/{difference}"));
        let keep_hint = if *self.target.owner != self.target.package_id {
            format!("the skill is derived from the plugin `{name}`, so edit the plugin instead")
        } else if path == self.install_directory {
            let flag = if self.planner.scope.kind == ScopeKind::User { " -g" } else { "" };
            format!(
                "run `waggle {kind} diff{flag} {name}` to view them or `waggle {kind} keep{flag} {name}` to keep them"
            )
        } else {
            format!(
                "move the modifications to `{}` to keep them",
                self.planner.scope.format_path(&self.install_directory)
            )
        };
        InstallError::LocalModifications {
            name: name.clone(),
            differences: detail_lines
                .chain(differences.is_empty().then(|| format!("{display_path} (replaced)")))
                .collect(),
        }
        .with_hint(format!("{keep_hint}, or pass `--discard-edits` to move the modifications to a backup"))
    }

    fn create_collision_error(&self, path: &Path) -> Error {
        InstallError::UnmanagedPath { path: self.planner.scope.format_path(path) }.into()
    }
}
