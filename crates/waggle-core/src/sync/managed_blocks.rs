//! Builds the blocks that waggle manages in a project's `.gitattributes` and `.gitignore` files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use waggle_gate::SourceTrust;
use waggle_sys as sys;
use waggle_types::error::{LogError, Result};
use waggle_types::package::{DirectoryFormat, InstallRoot};
use waggle_types::package::{Kind, PackageId};
use waggle_types::project::{CHECKSUM_FILE, Checksums, LOCK_FILE, LockedPackage, Lockfile, marked_block};
use waggle_types::text;

use super::SyncContext;
use super::install_plan::InstallPlan;
use crate::git::{IGNORE_FILE, WorkingTree, escape_pattern};
use crate::installer::Receipts;
use crate::privacy;

/// The path of a file, and the lines that waggle's managed block in it must contain.
pub(super) type ManagedBlock = (PathBuf, Vec<String>);

/// Returns the `.gitattributes` block that disables line-ending conversion for the files that waggle hashes.
pub(super) fn build_attributes_block(sync: &SyncContext<'_>, lockfile: &Lockfile) -> Result<ManagedBlock> {
    let workspace = sync.workspace;
    let file = workspace.scope.root.join(".gitattributes");
    // A pattern cannot contain a space, and must not contain a line break.
    let format_attribute_line = |pattern: &str| format!("/{} -text", pattern.replace(char::is_whitespace, "?"));
    let format_directory_line =
        |directory: &PathBuf| format_attribute_line(&format!("{}/**", workspace.scope.format_path(directory)));

    // A teammate who gets copies instead of symlinks may have committed them, so existing lines for them are kept.
    let existing_lines = marked_block::read_block(&sys::read_optional(&file)?.unwrap_or_default())
        .ok_or_log("cannot parse the managed block in .gitattributes")
        .unwrap_or_default();
    let mut copy_lines = Vec::from_iter(
        sync.shared_agents
            .list_directories()
            .iter()
            .filter(|directory| **directory != workspace.skills_directory)
            .map(format_directory_line),
    );
    copy_lines.retain(|line| !sync.context.uses_symlinks() || existing_lines.contains(line));

    let other_roots = Kind::ALL
        .into_iter()
        .filter(|kind| lockfile.filter_by_kind(*kind).next().is_some())
        .filter_map(|kind| workspace.get_install_root(kind).ok_or_log("cannot resolve an install directory").flatten())
        .filter(|directory| **directory != workspace.skills_directory)
        .map(format_directory_line);
    let lines = [format_directory_line(&workspace.skills_directory)].into_iter().chain(copy_lines).chain(other_roots);
    let lines = lines.chain([".waggle/patches/**", LOCK_FILE, CHECKSUM_FILE].map(format_attribute_line));
    Ok((file, lines.filter(|_| !lockfile.packages.is_empty()).collect()))
}

/// Returns a `.gitignore` block for the data directory of each affected plugin. Writing the block creates the
/// directory, and git ignores its contents while a server needs it or it contains data.
pub(super) fn build_data_directory_blocks(sync: &SyncContext<'_>, install_plan: &InstallPlan) -> Vec<ManagedBlock> {
    let plugins = install_plan.effects.iter().filter(|(package_id, _)| package_id.kind.has_components());
    let build_block = |(package_id, effect): (&PackageId, &super::install_plan::PackageEffect)| {
        let directory = sync.workspace.scope.get_data_directory(&package_id.name);
        let has_data = || {
            let entries = std::fs::read_dir(&directory).into_iter().flatten();
            entries
                .filter_map(|entry| entry.ok_or_log("cannot list a plugin's data directory"))
                .any(|it| it.file_name() != IGNORE_FILE)
        };
        let lines = if effect.layout.needs_data_directory || has_data() { vec!["*".to_owned()] } else { Vec::new() };
        (directory.join(IGNORE_FILE), lines)
    };
    plugins.map(build_block).collect()
}

/// Returns the `.gitignore` blocks for the symlinks and config files of agents that only this user has configured.
pub(super) fn build_personal_ignore_blocks(sync: &SyncContext<'_>, receipts: &Receipts) -> Vec<ManagedBlock> {
    let workspace = sync.workspace;
    let scope = &workspace.scope;
    let mut shared_paths = sync.shared_agents.list_directories();
    let list_created_paths = |receipts: &'_ Receipts| {
        let mut created_paths: Vec<PathBuf> = Vec::new();
        for (package_id, paths) in &receipts.installed_digests {
            let install_directory = workspace.get_install_directory(package_id);
            created_paths.extend(paths.keys().filter(|path| Some(*path) != install_directory.as_ref()).cloned());
        }
        let created_configs = receipts.configs.iter().filter(|(_, config)| !config.original_state.had_file());
        created_paths.extend(created_configs.map(|(file, _)| file.clone()));
        created_paths
    };
    if !receipts.configs.is_empty() {
        let files = sync
            .shared_agents
            .agents
            .iter()
            .flat_map(|it| [it.get_config_path(scope), it.get_unshared_config_path(scope)]);
        shared_paths.extend(
            files
                .flatten()
                .filter_map(|file| sys::resolve_symlinks(&file).ok_or_log("cannot resolve an agent's config path")),
        );
    }
    let before = list_created_paths(sync.receipts);
    let after = list_created_paths(receipts);
    // The `.gitignore` files in the skills directory and the project root are committed, so they get no personal lines.
    let accepts_personal_lines =
        |directory: &&Path| *directory != workspace.skills_directory && *directory != scope.root;
    let directories: BTreeSet<_> =
        before.iter().chain(&after).filter_map(|path| path.parent()).filter(accepts_personal_lines).collect();
    let build_block = |directory: &Path| {
        let personal_paths = after.iter().filter(|path| {
            path.parent() == Some(directory) && !shared_paths.contains(directory) && !shared_paths.contains(*path)
        });
        let mut lines: Vec<_> =
            personal_paths.filter_map(|path| Some(format!("/{}", path.file_name()?.to_str()?))).collect();
        // The `.gitignore` ignores itself too, so a personal agent adds nothing to the repository.
        if !lines.is_empty() {
            lines.push(format!("/{IGNORE_FILE}"));
        }
        (directory.join(IGNORE_FILE), lines)
    };
    directories.into_iter().map(build_block).collect()
}

/// Returns the `.gitignore` blocks that un-ignore the locked files which a pattern such as `build/` would exclude from
/// a clone.
pub(super) fn build_unignore_blocks(
    sync: &SyncContext<'_>,
    lockfile: &Lockfile,
    checksums: &Checksums,
) -> Result<Vec<ManagedBlock>> {
    let mut blocks = Vec::new();
    for kind in Kind::ALL {
        let Some(DirectoryFormat { install_root, main_file, .. }) = kind.directory_format() else { continue };
        // The shared skills directory also receives the skills of other kinds' packages.
        let is_needed = install_root == InstallRoot::SharedSkills
            || checksums.0.keys().chain(sync.checksums.0.keys()).any(|it| it.kind == kind);
        if is_needed && let Some(directory) = sync.workspace.get_install_root(kind)? {
            blocks.push(build_unignore_block(sync, lockfile, checksums, (kind, main_file), directory)?);
        }
    }
    Ok(blocks)
}

/// Returns the block that un-ignores the locked files of the packages of `kind` in `directory`.
///
/// A package whose `main_file` is ignored is skipped, because the team does not commit it. No exception is written for
/// a package whose source is its install directory, or for a credential store, because that could commit a secret.
fn build_unignore_block(
    sync: &SyncContext<'_>,
    lockfile: &Lockfile,
    checksums: &Checksums,
    (kind, main_file): (Kind, &str),
    directory: &Path,
) -> Result<ManagedBlock> {
    let file = directory.join(IGNORE_FILE);
    let iter_packages = || checksums.0.iter().filter(|(package_id, _)| package_id.kind == kind);
    let mut lines = BTreeSet::from_iter(marked_block::read_block(&sys::read_optional(&file)?.unwrap_or_default())?);
    if !lines.is_empty() {
        let locked_files =
            iter_packages().flat_map(|(package_id, files)| files.keys().map(move |path| (package_id, path)));
        let locked_files = locked_files.filter(|(_, path)| !privacy::is_credential_store(path, false));
        let locked_files = locked_files.flat_map(|(package_id, path)| list_exceptions(package_id, path, 0));
        lines = locked_files.filter(|line| lines.contains(line)).collect();
    }
    let working_tree = WorkingTree::get_cached(&sync.workspace.scope.root);
    let changed = iter_packages()
        .filter(|(package_id, files)| files.len() > 1 && sync.checksums.0.get(*package_id) != Some(files));
    for (package_id, files) in changed.filter(|_| working_tree.repository_root().is_some()) {
        let rules = working_tree.ignore_rules();
        let package_directory = directory.join(package_id.name.as_str());
        let is_in_place = lockfile
            .packages
            .get(package_id)
            .is_some_and(|locked| sync.workspace.is_in_place(package_id, &locked.source));
        if is_in_place || rules.find_rule(&package_directory.join(main_file), false).is_some() {
            continue;
        }
        let mut unignored = Vec::new();
        for path in files.keys().filter(|path| !privacy::is_credential_store(path, false)) {
            let mut entries = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path.as_str()]);
            let is_ignored = |entry: &str| rules.match_entry(&package_directory.join(entry), entry != path).is_some();
            if let Some(depth) = entries.position(is_ignored) {
                lines.extend(list_exceptions(package_id, path, depth));
                unignored.push(format!("`{path}`"));
            }
        }
        let is_local = |locked: &LockedPackage| {
            sync.workspace.get_package_trust(sync.context, &locked.source) == SourceTrust::Local
        };
        if !unignored.is_empty() && lockfile.packages.get(package_id).is_some_and(is_local) {
            sync.context.frontend.warn(&format!(
                "{package_id}: {} will be committed despite this project's ignore rules; to exclude a file, list it in a .gitignore in the source",
                text::summarize(&text::join_with_and(unignored), 200)
            ));
        }
    }
    // The last matching line wins, so the negations come last.
    let (negations, patterns): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.starts_with('!'));
    Ok((file, [patterns, negations].concat()))
}

/// Returns the lines that un-ignore `path` in `package_id`, starting at its ancestor directory at `depth`. Other files
/// in those directories stay ignored.
fn list_exceptions(package_id: &PackageId, path: &str, depth: usize) -> Vec<String> {
    let create_pattern = |path: &str| escape_pattern(&format!("{}/{path}", package_id.name));
    let directories = path.match_indices('/').skip(depth).map(|(end, _)| create_pattern(&path[..=end]));
    let directory_lines = directories.flat_map(|pattern| [format!("!{pattern}"), format!("{pattern}*")]);
    directory_lines.chain([format!("!{}", create_pattern(path))]).collect()
}
