//! Implements `audit scan` and `audit rules`. A scan applies the gate and the policies to everything that agents load,
//! or to the given paths.

mod baseline;
mod documents;
mod error;
pub mod paths;
mod project;
mod report;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use report::{ScanError, ScanReport, ScannedPackage, TargetKind};
use serde::Serialize;
use waggle_gate as gate;
use waggle_gate::Rule;
use waggle_sys as sys;
use waggle_sys::{LockMode, parallel};
use waggle_types::error::{Exit, LogError, Result};
use waggle_types::package::{Kind, Severity};
use waggle_types::text;

use self::baseline::BaselineManifest;
pub use self::error::AuditError;
use self::project::{ProjectScanner, ScanOutcome};
use crate::Context;
use crate::agent_files::{self, AgentFile, Discovery};
use crate::config::{Scope, ScopeKind};
use crate::target_agents::TargetAgents;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct ScanOptions {
    pub paths: Vec<PathBuf>,
    /// The minimum severity that fails the scan. If `None`, the findings that would block an install fail it.
    pub fail_on: Option<Severity>,
    /// The path of a manifest whose policy also applies, and whose waivers replace those that the user has trusted.
    pub waivers_file: Option<PathBuf>,
    /// A git ref whose manifests are used in the same way as `waivers_file`.
    pub base_ref: Option<String>,
    /// Whether to record the user's trust in the manifest's waivers for the scanned packages.
    pub trust_waivers: bool,
}

pub fn run_scan(context: &Context<'_>, options: &ScanOptions) -> Result<ScanReport> {
    scan_workspace(context, &Workspace::open_shared(context)?, options)
}

pub fn scan_workspace(context: &Context<'_>, workspace: &Workspace, options: &ScanOptions) -> Result<ScanReport> {
    let mut manifests =
        options.base_ref.as_ref().map_or(Ok(Vec::new()), |base_ref| baseline::read_ref(context, base_ref))?;
    if let Some(file) = &options.waivers_file {
        manifests.push(baseline::read_file(context, file)?);
    }
    let baseline = (options.base_ref.is_some() || options.waivers_file.is_some()).then_some(&manifests[..]);
    let scanner = ProjectScanner::new(context, workspace, baseline, options.trust_waivers)?;
    let outcomes = if options.paths.is_empty() {
        scan_scope(context, workspace, scanner, baseline, options.trust_waivers)
    } else {
        let paths = paths::resolve_targets(context, &options.paths);
        parallel::try_map(&paths, |path| scan_path(context, &scanner, path))?.into_iter().flatten().collect()
    };

    let mut packages = Vec::new();
    let mut errors = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok(package) => packages.push(package),
            Err(error) => errors.push(error),
        }
    }
    let is_failure = |package: &ScannedPackage| match options.fail_on {
        Some(threshold) => {
            let mut unwaived =
                package.assessment.findings.iter().filter(|it| !package.waived_rules.contains(&*it.rule.id));
            !package.policy_violations.is_empty() || unwaived.any(|finding| finding.severity >= threshold)
        }
        None => package.blocked,
    };
    let exit = if !errors.is_empty() {
        Exit::Failure
    } else if packages.iter().any(is_failure) {
        Exit::Blocked
    } else if packages.iter().any(|package| !package.lockfile_omissions.is_empty()) {
        Exit::IntegrityFailure
    } else {
        Exit::Success
    };
    Ok(ScanReport { ok: exit == Exit::Success, packages, errors, exit })
}

/// Finds the packages and files that agents load in the scope of `workspace`.
pub fn discover_agent_files(context: &Context<'_>, workspace: &Workspace) -> Discovery {
    let scope = &workspace.scope;
    // A directory that is not hidden, such as `skills`, belongs to an agent only if that agent is selected.
    let agents = [workspace.manifest.agents.as_deref().unwrap_or_default(), &context.settings.agents].concat();
    let directories = TargetAgents::new(scope, &agents, "")
        .ok_or_log("cannot resolve the target agents")
        .map_or_default(|target_agents| target_agents.list_directories());
    match scope.kind {
        ScopeKind::Project => agent_files::discover_in_project(&scope.root, directories),
        ScopeKind::User => {
            agent_files::discover_for_user(scope, directories.into_iter().chain([scope.get_skills_directory()]))
        }
    }
}

fn scan_scope(
    context: &Context<'_>,
    workspace: &Workspace,
    root_scanner: ProjectScanner<'_>,
    baseline: Option<&[BaselineManifest]>,
    trust_waivers: bool,
) -> Vec<ScanOutcome> {
    let Discovery { packages, files, nested_projects, mut errors, .. } = discover_agent_files(context, workspace);
    let mut nested_workspaces = Vec::new();
    for root in nested_projects {
        match Workspace::open(context, &Scope::for_root(&root, &context.home), LockMode::Shared) {
            Ok(nested_workspace) if nested_workspace.scope.kind == ScopeKind::Project => {
                nested_workspaces.push(nested_workspace)
            }
            Ok(_) => {}
            Err(error) => errors.push((root, error)),
        }
    }
    let mut scanners = vec![root_scanner];
    for nested_workspace in &nested_workspaces {
        match ProjectScanner::new(context, nested_workspace, baseline, trust_waivers) {
            Ok(scanner) => scanners.push(scanner),
            Err(error) => errors.push((nested_workspace.scope.root.clone(), error)),
        }
    }
    // The scanners are sorted by path, so the last match is the innermost project.
    let select_scanner = |path: &Path| scanners.iter().rposition(|it| path.starts_with(it.root())).unwrap_or(0);

    let scan_package =
        |(directory, kind): (&PathBuf, &Kind)| scanners[select_scanner(directory)].scan_directory(directory, *kind);
    let mut outcomes = parallel::map(&packages, scan_package);
    for scanner in &scanners {
        outcomes.extend(scanner.scan_uninstalled(&packages));
        outcomes.extend(scanner.scan_servers());
    }
    outcomes.extend(
        parallel::map(&files, |file| scanners[select_scanner(&file.path)].scan_file(file)).into_iter().flatten(),
    );
    outcomes.extend(errors.into_iter().map(|(path, error)| Err(scanners[0].create_error(&path, error))));
    outcomes
}

/// Scans the packages at or below `argument`, and the agent files there that belong to no package.
fn scan_path(context: &Context<'_>, scanner: &ProjectScanner<'_>, argument: &Path) -> Result<Vec<ScanOutcome>> {
    let path = sys::resolve_symlinks(&context.home.expand_path(&context.cwd, argument))?;
    if let Some(file) = AgentFile::from_path(&path) {
        return Ok(scanner.scan_file(&file));
    }
    let mut outcomes = paths::visit_packages(context, argument, None, |target| scanner.scan_target(target))?;
    if path.is_dir() {
        let display_paths = outcomes.iter().map(|outcome| outcome.as_ref().map_or_else(|it| &it.path, |it| &it.path));
        let directories: BTreeSet<_> = display_paths
            .filter_map(|it| {
                sys::resolve_symlinks(&context.home.expand_path(&context.cwd, Path::new(it)))
                    .ok_or_log("cannot resolve a referenced path")
            })
            .collect();
        let is_new = |path: &Path| !path.ancestors().any(|directory| directories.contains(directory));
        if is_new(&path) {
            let Discovery { packages, files, errors, .. } = agent_files::discover_in_project(&path, []);
            let packages = packages.iter().filter(|(directory, _)| is_new(directory));
            outcomes.extend(parallel::map(packages, |(directory, kind)| scanner.scan_directory(directory, *kind)));
            let files = files.iter().filter(|file| is_new(&file.path));
            outcomes.extend(parallel::map(files, |file| scanner.scan_file(file)).into_iter().flatten());
            outcomes.extend(errors.into_iter().map(|(path, error)| Err(scanner.create_error(&path, error))));
        }
    }
    if outcomes.is_empty() { Err(paths::create_no_packages_error(argument, "skill or plugin")) } else { Ok(outcomes) }
}

#[derive(Serialize)]
pub struct RuleList {
    pub rules: Vec<&'static Rule>,
}

pub fn list_rules(id: Option<&str>) -> Result<RuleList> {
    let Some(id) = id else { return Ok(RuleList { rules: gate::rules().iter().collect() }) };
    let rule = gate::find_rule(&id.to_ascii_lowercase()).ok_or_else(|| {
        let suggestion = text::suggest_spelling(id, gate::rules().iter().map(|rule| rule.id.as_str()));

        AuditError::UnknownRule { id: id.to_string(), suggestion }
    })?;
    Ok(RuleList { rules: vec![rule] })
}
