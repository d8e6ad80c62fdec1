//! Finds the problems that `waggle status` reports, each with the command that fixes it.

use std::collections::{BTreeMap, BTreeSet};
use waggle_gate::{PackageFacts, PolicySet, WaiverState, evaluate_package};

use serde::Serialize;
use std::cell::LazyCell;
use waggle_core::config::ScopeKind;
use waggle_core::inventory::catalog_sources::format_source_names;
use waggle_core::inventory::plugins::InstalledPlugin;
use waggle_core::inventory::skills::{ListedSkill, read_skill_directory};
use waggle_core::inventory::{PackageScope, PackageState};
use waggle_core::project_dependencies::InstallDirectories;
use waggle_core::scan::{ScanReport, TargetKind};
use waggle_core::verify::{Problem, ProblemKind};
use waggle_core::workspace::Workspace;
use waggle_runtime::definitions::DefinitionLoader;
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::package::plugin::{CommandSpec, HookHandler};
use waggle_types::package::server::template;
use waggle_types::package::{Kind, PackageId, Server, Storage, lint};
use waggle_types::project::{LockedPackage, LockedSource};
use waggle_types::secrets::Sensitivity;
use waggle_types::text;

use super::{PackageAssessment, ServerStatus, SkillStatus, StatusReport, context_cost};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Diagnosis {
    pub subject: String,
    pub problem: String,
    /// The command or instruction that fixes the problem. It is printed verbatim, so it includes `-g` where needed.
    pub fix: String,
}

fn create_diagnosis(subject: impl ToString, problem: impl Into<String>, fix: impl Into<String>) -> Diagnosis {
    Diagnosis { subject: subject.to_string(), problem: problem.into(), fix: fix.into() }
}

/// Returns ` -g` if `source` is the user scope, and otherwise an empty string.
fn get_scope_flag(source: PackageScope) -> &'static str {
    if source == PackageScope::User { " -g" } else { "" }
}

pub(super) fn diagnose_status(
    loader: &DefinitionLoader<'_>,
    status: &StatusReport,
    scan: &ScanReport,
) -> Vec<Diagnosis> {
    let scope_kind = loader.context.scope.kind;
    let mut diagnoses = BTreeSet::from_iter(diagnose_scan(loader, scan));
    diagnoses.extend(loader.workspaces.iter().flat_map(|workspace| diagnose_private_data(workspace)));
    let problems = status.hashes.iter().flat_map(|verify_report| &verify_report.problems);
    let current_workspace = loader.get_current_workspace();
    let uninstalled_ids = list_uninstalled_packages(current_workspace, problems.clone());
    for problem in problems.clone() {
        let is_absence = matches!(
            problem.kind,
            ProblemKind::Missing | ProblemKind::LinkMissing | ProblemKind::EntryMissing | ProblemKind::NotLocked
        );
        diagnoses.insert(match problem.get_package_id().filter(|it| is_absence && uninstalled_ids.contains(it)) {
            Some(package_id) => {
                create_diagnosis(package_id, "not installed", scope_kind.qualify_command("waggle install"))
            }
            None => diagnose_verify_problem(problem, PackageScope::from_workspace(current_workspace)),
        });
    }
    diagnoses.extend(diagnose_dependency_versions(current_workspace));
    diagnoses.extend(parallel::map(&status.skills, |skill| diagnose_skill(loader, skill)).into_iter().flatten());
    diagnoses.extend(
        status
            .servers
            .iter()
            .filter(|it| it.listed.state != PackageState::Disabled)
            .flat_map(|it| diagnose_server(loader, it)),
    );
    diagnoses.extend(loader.plugins.iter().flat_map(diagnose_missing_programs));
    for plugin in status.plugins.iter().filter(|plugin| !plugin.trusted && plugin.state != PackageState::Disabled) {
        diagnoses.insert(create_diagnosis(
            Kind::Plugin.package_id(&plugin.name),
            "the plugin's commands are not trusted",
            scope_kind.qualify_command("waggle install --trust"),
        ));
    }
    let reported_paths = BTreeSet::from_iter(problems.map(|problem| &problem.path));
    for agent in context_cost::list_active_agents(loader) {
        for symlink in context_cost::list_skill_entries(loader, agent).into_iter().filter(|entry| !entry.exists()) {
            let display_path = loader.context.scope.format_path(&symlink);
            let name = symlink.file_name().and_then(|name| name.to_str()?.parse().ok());
            if !reported_paths.contains(&display_path)
                && name.is_none_or(|name| {
                    !loader.get_current_workspace().lockfile.contains(&Kind::Skill.package_id(&name))
                })
            {
                diagnoses.insert(create_diagnosis(
                    display_path,
                    "the symlink's target does not exist",
                    format!("rm {}", loader.context.format_path_argument(&symlink)),
                ));
            }
        }
    }
    diagnoses.extend(status.assessments.iter().filter_map(|it| diagnose_assessment(it, scope_kind)));
    let stale_sources = status.catalog.iter().filter(|row| row.stale && row.synced_at.is_some()).map(|row| &row.source);
    let stale_sources = format_source_names(&Vec::from_iter(stale_sources));
    if !stale_sources.is_empty() {
        let fix = scope_kind.qualify_command("waggle marketplace sync");
        diagnoses.insert(create_diagnosis(stale_sources, "last synced over a week ago", fix));
    }
    diagnoses.into_iter().collect()
}

/// Returns the packages of `problems` that have no install directory, no lockfile entry, or several missing entries.
fn list_uninstalled_packages<'p>(
    workspace: &Workspace,
    problems: impl Iterator<Item = &'p Problem>,
) -> BTreeSet<PackageId> {
    let mut missing_entry_counts = BTreeMap::<_, usize>::new();
    for (package_id, problem) in problems.filter_map(|problem| Some((problem.get_package_id()?, problem))) {
        *missing_entry_counts.entry(package_id).or_default() += usize::from(problem.kind == ProblemKind::EntryMissing);
    }
    missing_entry_counts.retain(|package_id, missing_entry_count| match package_id.kind.storage() {
        Storage::Directory(_) => !workspace.has_install_directory(package_id),
        Storage::AgentConfig | Storage::Group => *missing_entry_count > 1 || !workspace.lockfile.contains(package_id),
    });
    missing_entry_counts.into_keys().collect()
}

/// Reports each package that comes from a dependency whose locked version the project no longer has.
fn diagnose_dependency_versions(workspace: &Workspace) -> Vec<Diagnosis> {
    let directories = LazyCell::new(|| InstallDirectories::search_project(&workspace.scope.root));
    let diagnose_package = |(package_id, locked): (&PackageId, &LockedPackage)| {
        let LockedSource::Dependency { dependency, version, path } = &locked.source else { return None };
        let copies = directories.list_copies(dependency);
        let installed = copies.first().filter(|_| copies.iter().all(|copy| copy.version != *version))?;
        let problem = format!("it is from {dependency} {version}, but the project has {}", installed.version);
        let is_still_shipped = installed.root.join(path.as_ref().map_or("", |path| path.as_str())).exists();
        Some(if is_still_shipped {
            create_diagnosis(package_id, problem, format!("waggle update {package_id}"))
        } else {
            create_diagnosis(
                package_id,
                format!("{problem}, which lacks its directory"),
                format!("waggle remove {package_id}"),
            )
        })
    };
    workspace.lockfile.packages.iter().filter_map(diagnose_package).collect()
}

/// Reports the problems that make `waggle audit scan` fail, other than the severity of findings.
fn diagnose_scan(loader: &DefinitionLoader<'_>, scan: &ScanReport) -> Vec<Diagnosis> {
    let scope_flag = get_scope_flag(PackageScope::from_workspace(loader.get_current_workspace()));
    let scan_command = format!("waggle audit scan{scope_flag}");
    let mut diagnoses = Vec::new();
    for error in &scan.errors {
        diagnoses.push(create_diagnosis(
            &error.path,
            format!("it cannot be scanned: {}", text::summarize(&error.message, 200)),
            &scan_command,
        ));
    }
    for package in &scan.packages {
        let subject = if package.kind == TargetKind::File { &package.path } else { &package.name };
        diagnoses.extend(
            package.policy_violations.iter().map(|violation| create_diagnosis(subject, violation, &scan_command)),
        );
        diagnoses.extend(
            package
                .lockfile_omissions
                .iter()
                .map(|it| create_diagnosis(subject, it, format!("waggle install{scope_flag}"))),
        );
    }
    diagnoses
}

/// Reports the private files and the secrets that the lockfile of `workspace` includes.
fn diagnose_private_data(workspace: &Workspace) -> Vec<Diagnosis> {
    let scope_flag = get_scope_flag(PackageScope::from_workspace(workspace));
    let diagnose_package = |(package_id, locked_package): (&PackageId, &LockedPackage)| {
        let threshold = if locked_package.source.get_catalog_source().is_some() {
            Sensitivity::Secret
        } else {
            workspace.scope.get_secret_threshold()
        };
        let secret = locked_package.source.server().and_then(|server| server.check_secrets(threshold).err());
        let fix =
            format!("rotate the secret, replace it with ${{NAME}} in waggle.toml, and run waggle install{scope_flag}");
        let mut diagnoses = Vec::from_iter(secret.map(|error| create_diagnosis(package_id, error.message(), fix)));
        for path in workspace.list_locked_private_files(package_id, locked_package) {
            let unpin = match locked_package.patched {
                Some(_) => format!("delete it and run waggle {} keep{scope_flag} {}", package_id.kind, package_id.name),
                None => format!("untrack it, in its source too, and run waggle install{scope_flag}"),
            };
            let path = format!("{}/{path}", workspace.format_install_directory(package_id));
            diagnoses.push(create_diagnosis(
                path,
                "it is private, but is part of a locked package",
                format!("{unpin}; rotate any secret in it"),
            ));
        }
        diagnoses
    };
    parallel::map(&workspace.lockfile.packages, diagnose_package).concat()
}

/// Reports a package whose severity is at least HIGH and is not waived.
fn diagnose_assessment(
    PackageAssessment { name, assessment, waived, .. }: &PackageAssessment,
    scope_kind: ScopeKind,
) -> Option<Diagnosis> {
    // Policy violations are diagnosed from the scan report.
    let waiver = if *waived { WaiverState::Trusted } else { WaiverState::Absent };
    evaluate_package(PackageFacts::new(assessment), &PolicySet::default(), |_| waiver).is_blocked().then(|| {
        let fix = scope_kind.qualify_command("waggle audit scan");
        create_diagnosis(name, format!("the gate rates it {}", assessment.severity), fix)
    })
}

fn diagnose_verify_problem(problem: &Problem, source: PackageScope) -> Diagnosis {
    let scope_flag = get_scope_flag(source);
    let fix = match (problem.kind, problem.get_package_id()) {
        (ProblemKind::Changed | ProblemKind::Added | ProblemKind::Mode, Some(package_id))
            if !package_id.kind.is_config_entry() =>
        {
            format!(
                "waggle {} keep{scope_flag} {}, or waggle install{scope_flag} --discard-edits",
                package_id.kind, package_id.name
            )
        }
        (ProblemKind::Changed | ProblemKind::EntryChanged | ProblemKind::LineEndings, _) => {
            format!("waggle install{scope_flag} --discard-edits")
        }
        _ => format!("waggle install{scope_flag}"),
    };
    create_diagnosis(&problem.path, problem.kind.get_description(), fix)
}

fn diagnose_skill(loader: &DefinitionLoader<'_>, SkillStatus { listed, .. }: &SkillStatus) -> Vec<Diagnosis> {
    let ListedSkill { name, source, state, origin, .. } = listed;
    let current_workspace = loader.get_current_workspace();
    let Some(path) = listed.path.as_deref().filter(|_| *state != PackageState::Disabled) else { return Vec::new() };
    let format_check_command = || format!("waggle skill check {}", loader.context.format_path_argument(path));
    if let Some(problem) = &listed.error_message {
        return vec![create_diagnosis(name, format!("no agent will load it: {problem}"), format_check_command())];
    }
    let warnings = read_skill_directory(path)
        .ok()
        .zip(name.parse().ok())
        .map_or_default(|(skill, name)| lint::list_agent_warnings(&skill, &name));
    let mut diagnoses =
        Vec::from_iter(warnings.into_iter().map(|warning| create_diagnosis(name, warning, format_check_command())));
    if *source != PackageScope::from_workspace(current_workspace)
        && matches!(state, PackageState::Modified | PackageState::Missing | PackageState::Outdated)
    {
        diagnoses.push(create_diagnosis(name, "it does not match the user scope's lockfile", "waggle audit verify -g"));
    } else if *source == PackageScope::from_workspace(current_workspace) && origin.is_none() && path.is_dir() {
        let lacks_symlink = |agent: &&waggle_core::agents::Agent| {
            agent
                .get_skills_directory(&current_workspace.scope)
                .zip(path.file_name())
                .is_some_and(|(directory, name)| !directory.join(name).exists())
        };
        let unlinked_agents = text::join_with_commas(
            context_cost::list_active_agents(loader).into_iter().filter(lacks_symlink).map(|agent| agent.display_name),
        );
        let fix = format!("waggle install{} {}", get_scope_flag(*source), loader.context.format_path_argument(path));
        if !unlinked_agents.is_empty() {
            diagnoses.push(create_diagnosis(
                name,
                format!("{unlinked_agents} will not load it, because the symlink is missing"),
                fix,
            ));
        }
    }
    diagnoses
}

fn diagnose_server(loader: &DefinitionLoader<'_>, ServerStatus { listed, health }: &ServerStatus) -> Vec<Diagnosis> {
    let name = &listed.name;
    let package_id = Kind::Mcp.package_id(name);
    let scope_flag = get_scope_flag(listed.source);
    let mut diagnoses = Vec::new();
    for variable in listed.list_required_variables().filter(|name| sys::get_env_var(name).is_none()) {
        diagnoses.push(create_diagnosis(
            &package_id,
            format!("the variable {variable} is not set"),
            format!("export {variable}=…"),
        ));
    }
    if let Server::Local { command, .. } = &listed.server
        && let Ok(program) = template::expand(command, |name| std::env::var(name).ok())
        && sys::find_program(&loader.context.scope.root, &program).is_none()
    {
        let disable_command = listed
            .plugin
            .as_ref()
            .map_or(format!("mcp disable{scope_flag} {name}"), |plugin| format!("plugin disable{scope_flag} {plugin}"));
        diagnoses.push(create_diagnosis(
            &package_id,
            format!("the program `{command}` is not installed"),
            format!("install it, or waggle {disable_command}"),
        ));
    }
    if !listed.trusted {
        let fix = loader.context.scope.kind.qualify_command(&format!("waggle mcp check {name} --trust"));
        diagnoses.push(create_diagnosis(&package_id, "the server is not trusted", fix));
    } else if health.as_ref().is_some_and(|health| !health.healthy) {
        diagnoses.push(create_diagnosis(
            &package_id,
            "it failed its last check",
            format!("waggle mcp check{scope_flag} {name}"),
        ));
    }
    diagnoses
}

/// Reports the programs that a plugin's hooks and tools run and that are not installed. A shell command line is checked
/// only if its first word is alphanumeric and is not a shell keyword or builtin.
fn diagnose_missing_programs(installed: &InstalledPlugin<'_>) -> Vec<Diagnosis> {
    const SHELL_KEYWORDS_AND_BUILTINS: [&str; 12] =
        ["if", "for", "while", "case", "cd", "exec", "export", "set", "exit", "command", "eval", "source"];
    let Ok(plugin) = &installed.plugin else { return Vec::new() };
    let plugin_paths = installed.get_plugin_paths();
    let hooks = plugin.hooks.iter().filter_map(|hook| {
        if let HookHandler::Command(command_spec) = &hook.handler { Some(command_spec) } else { None }
    });
    let get_program = |CommandSpec { command, args }: &CommandSpec| match args {
        Some(_) => Some(plugin_paths.expand_variables(command)),
        None => command
            .split(' ')
            .next()
            .filter(|word| word.chars().all(char::is_alphanumeric) && !SHELL_KEYWORDS_AND_BUILTINS.contains(word))
            .map(str::to_owned),
    };
    let programs = hooks.chain(plugin.tools.iter().map(|tool| &tool.command_spec)).filter_map(get_program);
    let fix = format!(
        "install it, or waggle plugin disable{} {}",
        get_scope_flag(PackageScope::from_workspace(installed.workspace)),
        installed.package_id.name
    );
    let missing_programs =
        programs.filter(|program| sys::find_program(&installed.workspace.scope.root, program).is_none());
    missing_programs
        .map(|program| {
            create_diagnosis(installed.package_id, format!("the program `{program}` is not installed"), &fix)
        })
        .collect()
}
