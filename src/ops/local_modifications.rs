//! `waggle KIND diff` and `keep`: show the local modifications to skills and plugins, and record them as patches.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;
use waggle_core::git::WorkingTree;
use waggle_core::installer::{RuntimeFiles, disk};
use waggle_core::sync::patches::create_verified_patch;
use waggle_core::sync::resolution::Resolution;
use waggle_core::sync::{SyncMode, SyncOptions, SyncReport, SyncRequest, sync_workspace, tree_loader};
use waggle_core::workspace::Workspace;
use waggle_core::{Context, privacy};
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::skill::SKILL_FILE;
use waggle_types::package::{FileDifference, Kind, Name, PackageId, Tree, patch};
use waggle_types::project::{LockedPackage, PackageList};

use crate::error::CodeExt;

#[derive(Serialize)]
pub(crate) struct DiffReport {
    /// The modified packages. The map has one key, the plural of their kind, such as `skills`.
    #[serde(flatten)]
    pub packages: BTreeMap<String, Vec<ModifiedPackage>>,
}

#[derive(Serialize)]
pub(crate) struct ModifiedPackage {
    pub name: Name,
    pub files: Vec<FileDifference>,
    pub diff: String,
}

/// The current content of a package's install directory, and the versions to compare it with.
struct WorkingCopy {
    files: Tree,
    /// The version in the lockfile.
    locked_tree: Tree,
    /// The version that `files` is based on, if `git pull` has since changed the lockfile to another version.
    previous_tree: Option<Tree>,
    runtime_files: RuntimeFiles,
}

impl WorkingCopy {
    fn read(
        context: &Context<'_>,
        workspace: &Workspace,
        package_id: &PackageId,
        locked_package: &LockedPackage,
    ) -> Result<Self> {
        let locked_tree = tree_loader::load_locked_tree(context, workspace, package_id, locked_package)?;
        let known_files = workspace.list_known_files(package_id).with_version(Some(&locked_tree.get_file_hashes()));
        let directory = workspace
            .get_install_directory(package_id)
            .ok_or_else(|| workspace.create_not_installed_error(&package_id.into()))?;
        let (files, runtime_files) =
            disk::read_package(&directory, &known_files).map_err(|error| error.with_context(package_id))?;
        let installed_digest = workspace
            .get_installed_digest(package_id)
            .filter(|installed_digest| ![*installed_digest, files.digest()].contains(&locked_package.digest));
        let Some(installed_digest) = installed_digest else {
            return Ok(Self { files, locked_tree, previous_tree: None, runtime_files });
        };
        let previous_tree = Some(files.clone()).filter(|files| files.digest() == installed_digest);
        let previous_tree =
            previous_tree.or_else(|| context.get_package_cache().get(installed_digest)).ok_or_else(|| {
                Code::OutOfDate
                    .error(format!(
                        "`{package_id}` was installed from an earlier lockfile, and that version is no longer cached"
                    ))
                    .with_hint("run `waggle install --discard-edits`, then reapply your modifications from the backup")
            })?;
        // If the install directory is committed, the pull has updated it too. The base is therefore the version with
        // the smaller diff. On a tie, it is the previous version only if git ignores the directory.
        let is_ignored = || WorkingTree::get_cached(&directory).find_ignore_rule(&directory.join(SKILL_FILE)).is_some();
        let count_changed_lines = |base_tree: &Tree| {
            patch::format_diff(base_tree, &files).lines().filter(|line| line.starts_with(['+', '-'])).count()
        };
        let is_base =
            |previous_tree: &Tree| match count_changed_lines(previous_tree).cmp(&count_changed_lines(&locked_tree)) {
                Ordering::Equal => is_ignored(),
                order => order.is_lt(),
            };
        Ok(Self { previous_tree: Some(previous_tree).filter(is_base), files, locked_tree, runtime_files })
    }
}

/// Returns the local modifications that are not yet recorded in a patch or, if `upstream` is set, all differences from
/// the source. If `package_ids` is empty, every installed package of `kind` is compared.
pub(crate) fn diff_packages(
    context: &Context<'_>,
    kind: Kind,
    package_ids: &[PackageId],
    upstream: bool,
) -> Result<DiffReport> {
    let workspace = Workspace::open_shared(context)?;
    let installed_ids = workspace.lockfile.packages.keys().filter(|package_id| {
        package_ids.is_empty() && package_id.kind == kind && workspace.has_install_directory(package_id)
    });
    let mut modified = Vec::new();
    for package_id in package_ids.iter().chain(installed_ids) {
        let locked_package = workspace.require_locked_package(package_id)?;
        let working_copy = WorkingCopy::read(context, &workspace, package_id, locked_package)?;
        let original = match working_copy.previous_tree {
            Some(previous_tree) => {
                context.frontend.note(&format!(
                    "`{package_id}` was installed from an earlier lockfile; comparing with that version"
                ));
                previous_tree
            }
            None if upstream => tree_loader::load_base_tree(context, &workspace, package_id, locked_package)?,
            None => working_copy.locked_tree,
        };
        let files = original.get_file_hashes().list_differences(&working_copy.files.get_file_hashes());
        if !files.is_empty() {
            modified.push(ModifiedPackage {
                name: package_id.name.clone(),
                files,
                diff: patch::format_diff(&original, &working_copy.files),
            });
        }
    }
    Ok(DiffReport { packages: BTreeMap::from([(format!("{kind}s"), modified)]) })
}

/// Records the local modifications to `package_ids` as patch files.
pub(crate) fn keep_modifications(
    context: &Context<'_>,
    package_ids: &[PackageId],
    options: &SyncOptions,
) -> Result<SyncReport> {
    let workspace = Workspace::open_exclusive(context)?;
    let mut request = SyncRequest::new(&workspace);
    let resolution = Resolution::from_lockfile(&workspace.manifest, &workspace.lockfile);
    for package_id in package_ids {
        let locked_package = workspace.require_locked_package(package_id)?;
        if workspace.is_in_place(package_id, &locked_package.source) {
            let error = Code::Usage
                .error(format!("`{package_id}` is used in place from its source directory, so it needs no patch"));
            return Err(error.with_hint("run `waggle install` to scan and lock its current content"));
        } else if !resolution.packages.contains_key(package_id) {
            let error = Code::OutOfDate.error(format!("the manifest no longer requires `{package_id}`"));
            return Err(error.with_hint(
                "add it to the manifest, or run `waggle install --discard-edits` to back it up and remove it",
            ));
        }
        let patch_bytes = record_modifications(context, &workspace, package_id, locked_package)?;
        // A patch file that the manifest does not list is from an earlier install, and may be the only copy.
        let patch_file = workspace.scope.get_patch_path(package_id);
        let is_listed = workspace.manifest.patched.contains(package_id);
        if !is_listed && patch_bytes.is_some() && disk::exists(&patch_file) {
            let error = Code::Collision
                .error(format!("`{}` already contains an earlier patch", workspace.scope.format_path(&patch_file)));
            return Err(error.with_hint("move or delete it, then run the command again"));
        }
        request.manifest.set_list_membership(PackageList::Patched, package_id, patch_bytes.is_some());
        if is_listed || patch_bytes.is_some() {
            request.patches.insert(package_id.clone(), patch_bytes);
        }
        request.sync_targets.insert(package_id.clone());
    }
    request.mode = SyncMode::for_keep(request.sync_targets.clone());
    sync_workspace(context, &workspace, &request, options)
}

/// Returns the patch from the source's files to the locally modified files, or `None` if they are equal.
fn record_modifications(
    context: &Context<'_>,
    workspace: &Workspace,
    package_id: &PackageId,
    locked_package: &LockedPackage,
) -> Result<Option<Vec<u8>>> {
    let base = tree_loader::load_base_tree(context, workspace, package_id, locked_package)?;
    let WorkingCopy { files, locked_tree, previous_tree, runtime_files } =
        WorkingCopy::read(context, workspace, package_id, locked_package)?;
    for path in runtime_files.0.iter().filter(|path| !privacy::is_regenerable(path)) {
        context
            .frontend
            .warn(&format!("{package_id}: `{path}` is private, so it is left out of the patch and remains on disk"));
    }
    let modified = match previous_tree {
        None => files,
        Some(previous_tree) => patch::merge_trees(&previous_tree, &files, &locked_tree).map_err(|error| {
            error
                .with_context(package_id)
                .with_hint("run `waggle install --discard-edits`, then reapply your modifications from the backup")
        })?,
    };
    create_verified_patch(workspace, package_id, &base, &locked_tree, &modified)
}
