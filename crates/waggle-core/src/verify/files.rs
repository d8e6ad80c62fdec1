//! Verifies the install directory of a skill or plugin, the symlinks to it, its patch and its source.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_types::error::{LogError, Result};
use waggle_types::package::limits::MAX_FILE_BYTES;
use waggle_types::package::{DifferenceKind, Digest, FileHashEntry, FileHashes, PackageId};
use waggle_types::project::{Artifact, CHECKSUM_FILE, LockedPackage, LockedSource};

use super::{Problem, ProblemKind, Verifier, create_problem};
use crate::installer::disk::PathState;
use crate::installer::{KnownFiles, disk};
use crate::kinds::get_link_name;
use crate::sync::prepared_package::PreparedPackage;

/// The expected content of a directory.
pub(super) struct ExpectedDirectory<'a> {
    pub owner: &'a PackageId,
    pub digest: Digest,
    /// The hash of each file, used only to identify which files differ. The checksum file that supplies them may itself
    /// be wrong.
    pub file_hashes: FileHashes,
}

impl Verifier<'_> {
    /// Reports the directories and checksums that remain of the disabled package `package_id` and its components.
    pub(super) fn verify_disabled_package(&self, package_id: &PackageId, locked: &LockedPackage) -> Vec<Problem> {
        let mut problems = Vec::new();
        for component in [package_id.clone()].into_iter().chain(locked.components()) {
            if self.workspace.has_install_directory(&component) {
                problems.push(create_problem(
                    package_id,
                    self.workspace.format_install_directory(&component),
                    ProblemKind::DisabledButPresent,
                ));
            }
            if self.checksums.0.contains_key(&component) {
                problems.push(self.create_project_file_problem(package_id, CHECKSUM_FILE, ProblemKind::SumMismatch));
            }
        }
        problems
    }

    /// Verifies the install directory of `package_id`, its symlinks and its source. `is_intact` means that the caller
    /// has already read the directory and that it matches the lockfile.
    pub(super) fn verify_files(
        &self,
        package_id: &PackageId,
        locked: &LockedPackage,
        link_directories: &BTreeSet<PathBuf>,
        is_intact: bool,
    ) -> Result<Vec<Problem>> {
        let workspace = self.workspace;
        let display_path = workspace.format_install_directory(package_id);
        let Some(directory) = workspace.get_install_directory(package_id) else {
            return Ok(vec![create_problem(package_id, display_path, ProblemKind::LinkRedirected)]);
        };
        let expected = ExpectedDirectory {
            owner: package_id,
            digest: locked.digest,
            file_hashes: self.checksums.get_recorded_hashes(package_id, locked),
        };
        let mut problems = Vec::new();
        if expected.file_hashes.compute_digest() != locked.digest {
            problems.push(self.create_project_file_problem(package_id, CHECKSUM_FILE, ProblemKind::SumMismatch));
        }
        let source = workspace.get_source_path(&locked.source);
        if !is_intact || self.is_strict {
            let actual = match self.inspect_path(&directory, &expected)? {
                // An in-place package may contain symlinks, which are hashed as their targets.
                Some(PathState::Directory(files, runtime_files))
                    if source.as_ref() == Some(&directory)
                        && files.0.values().any(|entry| *entry == FileHashEntry::Special) =>
                {
                    Some(PathState::Directory(
                        self.hash_source_files(package_id, locked).unwrap_or(files),
                        runtime_files,
                    ))
                }
                actual => actual,
            };
            problems.extend(expected.compare_directory(&directory, display_path, actual));
        }
        let targets: Vec<_> = source.iter().chain([&directory]).collect();
        for link_path in link_directories
            .iter()
            .map(|link_directory| link_directory.join(get_link_name(package_id, locked).as_str()))
            .filter(|link_path| *link_path != directory)
        {
            problems.extend(self.verify_link(&expected, &link_path, &targets)?);
        }
        let source = self.get_path_source(locked).and_then(|locked_source| workspace.get_source_path(&locked_source));
        if let Some(source) = source.filter(|source| *source != directory) {
            problems.extend(self.verify_source(package_id, locked, &source));
        }
        Ok(problems)
    }

    /// Reads `path`. Its run-time files are reported only in strict mode.
    pub(super) fn inspect_path(&self, path: &Path, expected: &ExpectedDirectory<'_>) -> Result<Option<PathState>> {
        let mut actual = disk::inspect_path(path, &KnownFiles::default().with_version(Some(&expected.file_hashes)))?;
        if let Some(PathState::Directory(_, runtime_files)) = actual.as_mut().filter(|_| !self.is_strict) {
            runtime_files.0.clear();
        }
        Ok(actual)
    }

    pub(super) fn verify_patch(&self, package_id: &PackageId, locked: &LockedPackage) -> Result<Option<Problem>> {
        let file = self.workspace.scope.get_patch_path(package_id);
        let is_listed = self.workspace.manifest.patched.contains(package_id);
        let actual = if is_listed { sys::read_optional(&file)?.map(Digest::hash_bytes) } else { None };
        let matches_lockfile =
            is_listed == locked.patched.is_some() && actual == locked.patched.map(|patched| patched.patch);
        Ok((!matches_lockfile)
            .then(|| create_problem(package_id, self.workspace.scope.format_path(&file), ProblemKind::PatchMismatch)))
    }

    /// Verifies that `link_path` is a symlink to one of `targets`, or a copy that matches `expected`.
    pub(super) fn verify_link(
        &self,
        expected: &ExpectedDirectory<'_>,
        link_path: &Path,
        targets: &[&PathBuf],
    ) -> Result<Vec<Problem>> {
        let package_id = expected.owner;
        let display_path = self.workspace.scope.format_path(link_path);
        if targets.iter().any(|target| sys::is_relative_symlink_to(link_path, target))
            || sys::resolve_symlinks(link_path).is_ok_and(|target| targets.contains(&&target))
        {
            return Ok(Vec::new());
        }
        Ok(match self.inspect_path(link_path, expected)? {
            None => vec![create_problem(package_id, display_path, ProblemKind::LinkMissing)],
            copy @ Some(PathState::Directory(..)) => expected.compare_directory(link_path, display_path, copy),
            Some(_) => vec![create_problem(package_id, display_path, ProblemKind::LinkRedirected)],
        })
    }

    /// Returns the path source of `locked`. A package from a catalog directory that is committed with the project also
    /// has one.
    fn get_path_source(&self, locked: &LockedPackage) -> Option<LockedSource> {
        match &locked.source {
            LockedSource::Registry { artifact: directory @ Artifact::Directory { location, .. }, .. }
                if !location.starts_with("..") =>
            {
                directory.to_locked_source()
            }
            locked_source => matches!(locked_source, LockedSource::Path { .. }).then(|| locked_source.clone()),
        }
    }

    fn hash_source_files(&self, package_id: &PackageId, locked: &LockedPackage) -> Option<FileHashes> {
        let request = self.workspace.create_fetch_request(package_id, locked);
        let fetched = self.context.create_fetcher().fetch_all([(package_id.clone(), request)]).remove(package_id)?;
        let fetched = fetched.ok_or_log(format_args!("cannot read the source of {package_id}"))??;
        let prepared = PreparedPackage::from_fetched(self.workspace, package_id, fetched)
            .ok_or_log(format_args!("the source of {package_id} is invalid"))?;
        Some(prepared.tree.get_file_hashes())
    }

    fn verify_source(&self, package_id: &PackageId, locked: &LockedPackage, source: &Path) -> Option<Problem> {
        let LockedSource::Path { path, .. } = self.get_path_source(locked)? else { return None };
        let kind = if source.exists() {
            self.hash_source_files(package_id, locked)
                .is_none_or(|files| files.compute_digest() != locked.get_base_digest())
                .then_some(ProblemKind::SourceChanged)
        } else {
            self.workspace.is_source_required(source).then_some(ProblemKind::SourceMissing)
        };
        Some(create_problem(package_id, path, kind?))
    }
}

impl ExpectedDirectory<'_> {
    pub(super) fn compare_directory(
        &self,
        directory: &Path,
        display_path: String,
        actual: Option<PathState>,
    ) -> Vec<Problem> {
        let mut problems = Vec::new();
        if let Some(PathState::Directory(_, runtime_files)) = &actual {
            let create_added_problem =
                |path| create_problem(self.owner, format!("{display_path}/{path}"), ProblemKind::Added);
            problems.extend(runtime_files.0.iter().map(create_added_problem));
        }
        problems.extend(self.compare_files(directory, display_path, actual));
        problems
    }

    fn compare_files(&self, directory: &Path, display_path: String, actual: Option<PathState>) -> Vec<Problem> {
        let package_id = self.owner;
        let expected = &self.file_hashes;
        let actual = match actual {
            Some(PathState::Directory(files, _)) if files.compute_digest() == self.digest => return Vec::new(),
            Some(PathState::Directory(files, _)) => files,
            Some(_) => return vec![create_problem(package_id, display_path, ProblemKind::Changed)],
            None => FileHashes::default(),
        };
        let mut problems = Vec::new();
        for difference in expected.list_differences(&actual).into_iter().filter(|_| !expected.0.is_empty()) {
            let entries = expected.0.get(&difference.path).zip(actual.0.get(&difference.path));
            let kind = match (difference.kind, entries) {
                (DifferenceKind::Changed, Some((FileHashEntry::File { hash, .. }, FileHashEntry::File { .. })))
                    if differs_by_line_endings(&directory.join(&difference.path), *hash) =>
                {
                    ProblemKind::LineEndings
                }
                (DifferenceKind::Changed, _) => ProblemKind::Changed,
                (DifferenceKind::Added, _) => ProblemKind::Added,
                (DifferenceKind::Missing, _) => ProblemKind::Missing,
                (DifferenceKind::Mode, _) => ProblemKind::Mode,
            };
            problems.push(create_problem(package_id, format!("{display_path}/{}", difference.path), kind));
        }
        // If no file differs, the checksums were edited to match or removed, so the whole directory is reported.
        let kind = if actual.0.is_empty() { ProblemKind::Missing } else { ProblemKind::Changed };
        if problems.is_empty() { vec![create_problem(package_id, display_path, kind)] } else { problems }
    }
}

fn differs_by_line_endings(file: &Path, expected: Digest) -> bool {
    let is_small = file.metadata().is_ok_and(|metadata| metadata.len() <= 2 * MAX_FILE_BYTES);
    if !is_small {
        return false;
    }
    let Some(bytes) = std::fs::read(file).ok_or_log(format_args!("cannot read {}", file.display())) else {
        return false;
    };
    let mut lines: Vec<_> = bytes.split(|byte| *byte == b'\n').collect();
    for line in lines.iter_mut().rev().skip(1) {
        *line = line.trim_suffix(b"\r");
    }
    [&b"\n"[..], b"\r\n"].iter().any(|line_ending| Digest::hash_bytes(lines.join(*line_ending)) == expected)
}
