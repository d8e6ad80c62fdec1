//! Implements `audit verify`, which checks that the installed files, the checksum file, the lockfile and the manifest
//! agree. It works offline and compares only content.

mod derived_outputs;
mod files;

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Serialize;
use waggle_sys::parallel;
use waggle_types::error::{Code, Diagnostic, LogError, Result};
use waggle_types::package::limits::MAX_FILE_BYTES;
use waggle_types::package::{Kind, PackageId};
use waggle_types::project::{CHECKSUM_FILE, Checksums, LOCK_FILE, LockedPackage, LockedSource, MANIFEST_FILE};

use crate::Context;
use crate::config::Scope;
use crate::installer::disk::PathState;
use crate::installer::{AdoptedItems, ConfigEntry, disk};
use crate::kinds::OutputPlanner;
use crate::sync::resolution::Resolution;
use crate::sync::tree_loader;
use crate::target_agents::TargetAgents;
use crate::workspace::Workspace;

/// The maximum number of problems for which a line number is computed.
const MAX_LOCATED_PROBLEMS: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    Changed,
    LineEndings,
    Missing,
    Added,
    Mode,
    LinkMissing,
    LinkRedirected,
    NotLocked,
    NotInManifest,
    SumMismatch,
    PatchMismatch,
    SourceChanged,
    SourceMissing,
    DisabledButPresent,
    Conflict,
    EntryChanged,
    EntryMissing,
    Unreadable,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    /// The package's name, or an empty string if the problem concerns a whole project file.
    pub package: String,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub package_kind: Option<Kind>,
    pub path: String,
    pub kind: ProblemKind,
    /// The line number in `path`, if it can be determined offline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

#[derive(Default, Serialize)]
pub struct VerifyReport {
    pub ok: bool,
    pub problems: Vec<Problem>,
    #[serde(rename = "skills")]
    pub skill_count: usize,
    #[serde(rename = "plugins")]
    pub plugin_count: usize,
    #[serde(rename = "servers")]
    pub server_count: usize,
    #[serde(rename = "files")]
    pub file_count: usize,
    /// The instruction for fixing the problems.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl ProblemKind {
    pub fn get_description(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::LineEndings => "differs only in its line endings",
            Self::Missing => "missing",
            Self::Added => "added",
            Self::Mode => "its executable bit changed",
            Self::LinkMissing => "the symlink is missing",
            Self::LinkRedirected => "does not point to the installed package",
            Self::NotLocked => "the lockfile does not satisfy the manifest's requirement",
            Self::NotInManifest => "is in the lockfile, but the manifest does not require it",
            Self::SumMismatch => "does not match the lockfile",
            Self::PatchMismatch => "the patch does not match the lockfile",
            Self::SourceChanged => "the source has changed since it was installed",
            Self::SourceMissing => "the source is missing",
            Self::DisabledButPresent => "is disabled, but agents can still read it",
            Self::Conflict => "contains git conflict markers",
            Self::EntryChanged => "the server's entry does not match the lockfile",
            Self::EntryMissing => "the server's entry is missing",
            Self::Unreadable => "cannot be parsed",
        }
    }
}

fn create_problem<'k>(package: impl Into<Option<&'k PackageId>>, path: String, kind: ProblemKind) -> Problem {
    let package_id = package.into();
    Problem {
        package: package_id.map_or_default(|package_id| package_id.name.to_string()),
        package_kind: package_id.map(|package_id| package_id.kind),
        path,
        kind,
        line: None,
    }
}

impl Problem {
    pub fn get_file_path(&self, scope: &Scope) -> PathBuf {
        scope.root.join(self.path.trim_prefix("~/"))
    }

    pub fn get_package_id(&self) -> Option<PackageId> {
        Some(PackageId { kind: self.package_kind?, name: self.package.parse().ok()? })
    }
}

/// Verifies the workspace of `context.scope`. If `is_strict` is set, run-time files that git does not track are
/// reported as added.
pub fn verify_scope(context: &Context<'_>, is_strict: bool) -> Result<VerifyReport> {
    let workspace = match Workspace::open_shared(context) {
        Err(error) if error.code() == Code::OutOfDate => {
            return Ok(VerifyReport {
                problems: vec![create_problem(None, LOCK_FILE.to_owned(), ProblemKind::Conflict)],
                hint: Some(
                    context
                        .scope
                        .kind
                        .qualify_commands("keep one side of the conflict in the lockfile, then run `waggle install`"),
                ),
                ..VerifyReport::default()
            });
        }
        workspace => workspace?,
    };
    verify_workspace(context, &workspace, is_strict, &BTreeSet::new())
}

/// `intact_packages` are those whose directories the caller has just hashed and found to match the lockfile.
pub fn verify_workspace(
    context: &Context<'_>,
    workspace: &Workspace,
    is_strict: bool,
    intact_packages: &BTreeSet<PackageId>,
) -> Result<VerifyReport> {
    if [&workspace.manifest.to_bytes(), &workspace.lockfile_bytes, &workspace.checksum_file_bytes]
        .iter()
        .all(|file| file.is_none())
    {
        return Err(NothingToVerify { directory: workspace.scope.manifest_directory.clone() }.into());
    }
    let empty_checksums = Checksums::default();
    let (checksums, mut problems) = match workspace.get_checksums() {
        Err(error) if error.code() == Code::InvalidFile => {
            context.frontend.warn(&error.message());
            (
                &empty_checksums,
                vec![create_problem(None, workspace.format_project_file_path(CHECKSUM_FILE), ProblemKind::SumMismatch)],
            )
        }
        checksums => (checksums?, Vec::new()),
    };
    let target_agents = TargetAgents::from_manifest(&workspace.scope, &workspace.manifest)?;
    let planner = OutputPlanner::new(workspace, &workspace.manifest, &target_agents);
    let verifier = Verifier { context, workspace, checksums, planner, is_strict, intact_packages };
    problems.extend(verifier.verify_project_files());
    let mut entries = Vec::new();
    for verification in parallel::try_map(&workspace.lockfile.packages, |(package_id, locked)| {
        verifier.verify_package(package_id, locked)
    })? {
        problems.extend(verification.problems);
        entries.extend(verification.entries);
    }
    problems.extend(verifier.verify_config_entries(entries));
    problems.sort();
    problems.dedup();
    for problem in problems.iter_mut().take(MAX_LOCATED_PROBLEMS) {
        problem.line = find_problem_line(context, workspace, problem);
    }

    let component_owners = workspace.lockfile.get_component_owners();
    let receipts = workspace.get_receipts().ok_or_log("cannot read the install receipts");
    let installed_ids = receipts.into_iter().flat_map(|receipts| receipts.list_package_ids());
    // Without a lockfile there is no warning, because `waggle install` would adopt these packages again.
    let is_orphaned = |package_id: &&PackageId| {
        !workspace.lockfile.contains(package_id)
            && !component_owners.contains_key(package_id)
            && !workspace.manifest.packages.contains_key(package_id)
    };
    for package_id in installed_ids.filter(is_orphaned).filter(|_| workspace.lockfile_bytes.is_some()) {
        let adopted = receipts.and_then(|receipts| receipts.adopted.as_ref()).unwrap_or(AdoptedItems::NONE);
        let orphan = match package_id.kind {
            _ if workspace
                .get_install_directory(package_id)
                .is_some_and(|directory| adopted.paths.contains(&directory)) =>
            {
                continue;
            }
            kind if kind.is_config_entry() && adopted.entries.iter().any(|(_, name)| *name == package_id.name) => {
                continue;
            }
            kind if kind.is_config_entry() => package_id.to_string(),
            _ if workspace.has_install_directory(package_id) => workspace.format_install_directory(package_id),
            _ => continue,
        };
        context
            .frontend
            .warn(&format!("`{orphan}` is left from an earlier lockfile; run `waggle install` to remove it"));
    }
    let count_active = |kind| {
        let package_ids = workspace.lockfile.filter_by_kind(kind);
        package_ids
            .filter(|(package_id, locked)| workspace.is_active(&workspace.manifest, package_id, &locked.source))
            .count()
    };
    Ok(VerifyReport {
        ok: problems.is_empty(),
        skill_count: count_active(Kind::Skill),
        plugin_count: count_active(Kind::Plugin),
        server_count: count_active(Kind::Mcp),
        file_count: verifier.checksums.0.values().map(|files| files.len()).sum(),
        hint: (!problems.is_empty())
            .then(|| workspace.scope.kind.qualify_commands(&select_hint(workspace, &problems, is_strict))),
        problems,
    })
}

/// Returns the line number of `problem`: the first line that differs in a package's file, or the first line that names
/// the package in a shared file.
fn find_problem_line(context: &Context<'_>, workspace: &Workspace, problem: &Problem) -> Option<usize> {
    let package_id = problem.get_package_id()?;
    let file = problem.get_file_path(&workspace.scope);
    let actual_bytes = file
        .symlink_metadata()
        .ok()
        .filter(|it| it.is_file() && it.len() <= MAX_FILE_BYTES)
        .and_then(|_| std::fs::read(&file).ok_or_log(format_args!("cannot read {}", file.display())))?;
    let offset = match problem.path.strip_prefix(&format!("{}/", workspace.format_install_directory(&package_id))) {
        Some(relative_path) => {
            let locked = workspace.lockfile.packages.get(&package_id)?;
            let tree = match locked.source {
                LockedSource::Builtin { .. } | LockedSource::Path { .. } => {
                    tree_loader::load_locked_tree(context, workspace, &package_id, locked)
                        .ok_or_log(format_args!("cannot load the locked files of {package_id}"))
                }
                _ => context.get_package_cache().get(locked.digest),
            };
            tree?
                .files()
                .get(relative_path)?
                .bytes()
                .iter()
                .zip(&actual_bytes)
                .take_while(|(expected, actual)| expected == actual)
                .count()
        }
        None => memchr::memmem::find(&actual_bytes, package_id.name.as_str().as_bytes())?,
    };
    Some(waggle_types::text::get_line_number(&actual_bytes, offset))
}

fn select_hint(workspace: &Workspace, problems: &[Problem], is_strict: bool) -> String {
    if !workspace.manifest.exists() {
        return "waggle.toml is missing; restore it from git".to_owned();
    }
    let package_ids: BTreeSet<_> = problems.iter().filter_map(Problem::get_package_id).collect();
    let is_modified = |(package_id, locked): &(&PackageId, &LockedPackage)| {
        let directory = workspace
            .get_install_directory(package_id)
            .filter(|_| package_ids.contains(package_id) && !workspace.is_in_place(package_id, &locked.source));
        let Some(Ok(Some(PathState::Directory(files, _)))) =
            directory.map(|directory| disk::inspect_path(&directory, &workspace.list_known_files(package_id)))
        else {
            return false;
        };
        !files.0.is_empty()
            && files.compute_digest() != locked.digest
            && !workspace.is_from_earlier_lockfile(package_id, &files)
    };
    let is_from_changed_catalog = |problem: &Problem| {
        problem.kind == ProblemKind::SourceChanged
            && problem
                .get_package_id()
                .and_then(|package_id| workspace.lockfile.get_catalog_source(&package_id))
                .is_some()
    };
    let is_modified_component = |problem: &Problem| {
        let is_modification = matches!(problem.kind, ProblemKind::Changed | ProblemKind::Added);
        problem.kind == ProblemKind::EntryChanged
            || (is_modification && problem.package_kind.is_some_and(Kind::has_components))
    };
    if let Some((PackageId { kind, .. }, _)) = workspace.lockfile.packages.iter().find(is_modified) {
        return format!(
            "run `waggle {kind} diff` to show the local modifications, `waggle {kind} keep NAME` to record them, \
             or `waggle install --discard-edits` to discard them"
        );
    }
    let hint = if is_strict && problems.iter().all(|problem| problem.kind == ProblemKind::Added) {
        "`--strict` also counts run-time files; delete them, or verify without `--strict`"
    } else if problems.iter().any(is_modified_component) {
        "run `waggle install --discard-edits` to back up and discard the local modifications"
    } else if problems.iter().any(is_from_changed_catalog) {
        "run `waggle update` to install the source directory's current content; for a version outside the range, use `waggle install NAME@VERSION`"
    } else {
        "run `waggle install` to fix these problems"
    };
    hint.to_owned()
}

struct Verifier<'a> {
    context: &'a Context<'a>,
    workspace: &'a Workspace,
    checksums: &'a Checksums,
    planner: OutputPlanner<'a>,
    is_strict: bool,
    intact_packages: &'a BTreeSet<PackageId>,
}

/// The result of verifying one package's files. Its config entries are checked later, together with those of all other
/// packages, so that each config file is read once.
#[derive(Default)]
struct PackageVerification<'k> {
    problems: Vec<Problem>,
    entries: Vec<ExpectedEntry<'k>>,
}

struct ExpectedEntry<'k> {
    owner: &'k PackageId,
    config_entry: ConfigEntry,
    is_active: bool,
}

impl Verifier<'_> {
    fn create_project_file_problem<'k>(
        &self,
        package: impl Into<Option<&'k PackageId>>,
        file: &str,
        kind: ProblemKind,
    ) -> Problem {
        create_problem(package, self.workspace.format_project_file_path(file), kind)
    }

    /// Checks that the manifest, the lockfile and the checksum file agree and have no conflict markers.
    fn verify_project_files(&self) -> Vec<Problem> {
        let Workspace { manifest, lockfile, .. } = self.workspace;
        let mut problems = Vec::new();
        if self.workspace.is_lockfile_conflicted {
            problems.push(self.create_project_file_problem(None, LOCK_FILE, ProblemKind::Conflict));
        }
        if self.workspace.checksum_file_bytes.as_deref().is_some_and(Checksums::has_conflict_markers) {
            problems.push(self.create_project_file_problem(None, CHECKSUM_FILE, ProblemKind::Conflict));
        }
        let component_owners = lockfile.get_component_owners();
        let unknown_ids = self
            .checksums
            .0
            .keys()
            .filter(|package_id| !lockfile.contains(package_id) && !component_owners.contains_key(package_id));
        problems.extend(
            unknown_ids.map(|package_id| {
                self.create_project_file_problem(package_id, CHECKSUM_FILE, ProblemKind::SumMismatch)
            }),
        );

        let resolution = Resolution::from_lockfile(manifest, lockfile);
        let unlocked_ids = resolution.list_missing_from_lockfile(lockfile).into_iter();
        problems.extend(
            unlocked_ids
                .map(|package_id| self.create_project_file_problem(package_id, MANIFEST_FILE, ProblemKind::NotLocked)),
        );
        let required_ids = resolution.list_package_ids();
        let extraneous_ids = lockfile.package_ids().filter(|package_id| !required_ids.contains(package_id));
        problems
            .extend(extraneous_ids.map(|package_id| {
                self.create_project_file_problem(&package_id, LOCK_FILE, ProblemKind::NotInManifest)
            }));
        problems
    }

    fn verify_package<'k>(&self, package_id: &'k PackageId, locked: &LockedPackage) -> Result<PackageVerification<'k>> {
        let is_active = self.workspace.is_active(&self.workspace.manifest, package_id, &locked.source);
        // A plugin's whole tree is read, and only once, because its components are derived from it.
        let installed_tree = if package_id.kind.has_components() {
            self.workspace.read_installed_tree(package_id, locked.digest)
        } else {
            None
        };
        let load_cached_tree = || {
            if package_id.kind.has_components() { self.context.get_package_cache().get(locked.digest) } else { None }
        };
        let tree = installed_tree.clone().or_else(load_cached_tree);
        let layout = self.planner.plan_layout(package_id, locked, tree.as_ref())?;

        let mut problems = Vec::from_iter(self.verify_patch(package_id, locked)?);
        match (locked.source.server(), &tree) {
            (Some(server), _) if server.to_tree()?.digest() == locked.digest => {}
            (Some(_), _) => {
                problems.push(self.create_project_file_problem(package_id, LOCK_FILE, ProblemKind::Changed))
            }
            _ if !is_active => problems.extend(self.verify_disabled_package(package_id, locked)),
            (None, tree) => {
                problems.extend(self.verify_files(
                    package_id,
                    locked,
                    &layout.link_directories,
                    installed_tree.is_some() || self.intact_packages.contains(package_id),
                )?);
                if let Some(tree) = tree {
                    problems.extend(self.verify_derived_skills(package_id, locked, tree, &layout)?);
                }
            }
        }
        let entries = layout
            .config_entries
            .into_iter()
            .map(|config_entry| ExpectedEntry { owner: package_id, config_entry, is_active })
            .collect();
        Ok(PackageVerification { problems, entries })
    }
}

/// A scope with no manifest and no lockfile.
#[derive(Debug, thiserror::Error)]
#[error("there is nothing to verify: {directory} has no {MANIFEST_FILE} or {LOCK_FILE}")]
pub struct NothingToVerify {
    pub directory: std::path::PathBuf,
}

impl Diagnostic for NothingToVerify {
    fn code(&self) -> Code {
        Code::NotFound
    }

    fn hint(&self) -> Option<String> {
        Some("run it in a project that uses waggle, or with `-g`".to_owned())
    }
}
