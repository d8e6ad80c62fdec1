//! `waggle status`: reports the packages and tools that the agents have, their context cost, and any problems.
//!
//! It starts no server and fetches nothing.

mod context_cost;
mod diagnose;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::collections::{HashMap, HashSet};
use waggle_core::inventory::PackageScope;
use waggle_types::package::PackageId;

pub(crate) use context_cost::ContextCost;
pub(crate) use diagnose::Diagnosis;
use serde::Serialize;
use waggle_core::audit_log::{AuditAction, AuditEvent};
use waggle_core::catalog::SourceScope;
use waggle_core::config::ScopeKind;
use waggle_core::frontend::SilentFrontend;
use waggle_core::installer::disk;
use waggle_core::inventory::catalog_sources::SourceRow;
use waggle_core::inventory::packs::{PackState, PackStatus};
use waggle_core::inventory::plugins::ListedPlugin;
use waggle_core::inventory::server_health::ServerHealth;
use waggle_core::inventory::servers::ListedServer;
use waggle_core::inventory::skills::ListedSkill;
use waggle_core::inventory::{PackageState, packs, server_health, servers, skills};
use waggle_core::scan::{ScanReport, TargetKind};
use waggle_core::sync::{ScopeSummary, find_valid_waiver, is_waiver_trusted};
use waggle_core::verify::VerifyReport;
use waggle_core::workspace::Workspace;
use waggle_core::{Context, scan, verify};
use waggle_gate::{Approval, Assessment, PackageFacts, WaiverState, evaluate_package};
use waggle_runtime::abilities;
use waggle_runtime::abilities::AbilityList;
use waggle_runtime::definitions::{DefinitionLoader, with_definition_loader};
use waggle_runtime::engine::{Event as RunEvent, Tool};
use waggle_runtime::runs::history;
use waggle_runtime::runs::listing::RunListing;
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Code, LogError, Result};
use waggle_types::package::plugin::Hook;
use waggle_types::package::{Digest, Kind, Severity, Tree};
use waggle_types::secrets;

const MAX_AUDIT_EVENTS: usize = 100;
const MAX_HOOK_EVENTS: usize = 10;

#[derive(Serialize)]
pub(crate) struct StatusReport {
    pub scope: ScopeSummary,
    pub skills: Vec<SkillStatus>,
    /// The packs that are fully or partially installed.
    pub packs: Vec<PackStatus>,
    pub plugins: Vec<ListedPlugin>,
    pub servers: Vec<ServerStatus>,
    pub tools: ToolTotals,
    #[serde(flatten)]
    pub abilities: AbilityList,
    #[serde(flatten)]
    pub run_listing: RunListing,
    pub hooks: HookStatus,
    /// The result of verifying the installed files, or `None` if nothing is installed.
    pub hashes: Option<VerifyReport>,
    pub catalog: Vec<SourceRow>,
    pub context: Vec<ContextCost>,
    /// The scan result for the current content of each package.
    pub assessments: Vec<PackageAssessment>,
    /// The latest audit log events of this scope, newest first.
    pub decisions: Vec<AuditEvent>,
    pub diagnoses: Vec<Diagnosis>,
}

#[derive(Serialize)]
pub(crate) struct SkillStatus {
    #[serde(flatten)]
    pub listed: ListedSkill,
    /// The total size of the skill's files, in bytes.
    pub size: u64,
    /// The estimated token count of the skill's name and description, which are in every prompt.
    pub tokens: usize,
}

#[derive(Serialize)]
pub(crate) struct ServerStatus {
    #[serde(flatten)]
    pub listed: ListedServer,
    /// The result of the last `waggle mcp check`. `None` if the server was never checked or its entry has changed.
    pub health: Option<ServerHealth>,
}

/// The number of tools by origin. A server's tools are counted only after it has been checked or pinned.
#[derive(Serialize)]
pub(crate) struct ToolTotals {
    pub total: usize,
    pub built_in: usize,
    pub plugin: usize,
    pub mcp: usize,
}

#[derive(Serialize)]
pub(crate) struct HookStatus {
    pub registered: Vec<RegisteredHook>,
    /// The hook events of the latest runs, newest first.
    pub recent: Vec<RunEvent>,
}

#[derive(Serialize)]
pub(crate) struct RegisteredHook {
    pub source: String,
    pub event: String,
    pub matcher: String,
    pub command: String,
}

#[derive(Serialize)]
pub(crate) struct PackageAssessment {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: TargetKind,
    pub digest: Digest,
    #[serde(flatten)]
    pub assessment: Assessment,
    /// Whether the severity is HIGH and waivers that the user trusts cover every HIGH finding.
    pub waived: bool,
}

impl PackageAssessment {
    fn new(
        loader: &DefinitionLoader<'_>,
        name: String,
        kind: Kind,
        (digest, mut assessment): (Digest, Assessment),
    ) -> Self {
        let package_id = name.parse().ok().map(|name| kind.package_id(&name));
        let context = loader.context;
        let evaluate_approval = |workspace: &&Workspace| {
            let policies = workspace.get_policies(context).ok_or_log("cannot read the policies")?;
            let get_waiver = |rule| {
                let has_waiver = package_id.as_ref().is_some_and(|package_id| {
                    find_valid_waiver(&workspace.manifest, package_id, digest, rule).is_some()
                });
                let is_trusted = || workspace.scope.kind == ScopeKind::User || is_waiver_trusted(context, digest, rule);
                if has_waiver && is_trusted() { WaiverState::Trusted } else { WaiverState::Absent }
            };
            Some(evaluate_package(PackageFacts::new(&assessment), &policies, get_waiver).approval)
        };
        let waived = assessment.severity == Severity::High
            && loader
                .workspaces
                .iter()
                .filter_map(evaluate_approval)
                .any(|approval| approval == Approval::ForceOverride);
        for finding in &mut assessment.findings {
            finding.convert_excerpts(secrets::redact_text);
        }
        Self { name, kind: TargetKind::Package(kind), digest, assessment, waived }
    }
}

impl ServerStatus {
    pub(crate) fn tool_count(&self) -> Option<usize> {
        let pinned_count =
            self.listed.tools.as_ref().map(|tools| tools.iter().filter(|name| !name.starts_with('(')).count());
        self.health.as_ref().filter(|health| health.healthy).map(|health| health.tools.len()).or(pinned_count)
    }
}

/// Like `get_status`, for a report that others will read. A project's report omits the user scope and private files.
pub(crate) fn get_shareable_status(context: &Context<'_>) -> Result<StatusReport> {
    let mut context = context.clone();
    if context.scope.kind == ScopeKind::Project {
        context.includes_user_scope = false;
        let settings = &mut context.settings;
        (settings.agents, settings.grants, settings.hooks, settings.policy) = Default::default();
    }
    get_status(&context)
}

pub(crate) fn get_status(context: &Context<'_>) -> Result<StatusReport> {
    with_definition_loader(context, |loader| {
        let current_workspace = loader.get_current_workspace();
        let runs = if context.includes_user_scope { history::list_recent_runs(context) } else { Vec::new() };
        let mut scan = scan::scan_workspace(
            &Context { frontend: &SilentFrontend, ..context.clone() },
            current_workspace,
            &scan::ScanOptions::default(),
        )?;
        scan.packages.retain(|package| context.includes_user_scope || !package.is_private);
        let mut catalog =
            waggle_core::inventory::catalog_sources::list_workspace_sources(context, current_workspace)?.sources;
        catalog.retain(|row| context.includes_user_scope || row.source.scope != SourceScope::User);
        let skills =
            parallel::map(skills::list_visible_skills(context, current_workspace, false)?, |listed| SkillStatus {
                size: listed.path.as_deref().map_or(0, disk::measure_size),
                tokens: context_cost::estimate_tokens(&listed.name, &listed.description),
                listed,
            });
        let mut servers = Vec::new();
        for workspace in &loader.workspaces {
            let cached = server_health::read_health(&workspace.scope);
            let get_health =
                |listed: &ListedServer| cached.get(&listed.name).filter(|it| it.digest == listed.digest).cloned();
            servers.extend(
                servers::list_scope_servers(context, workspace)?
                    .into_iter()
                    .map(|listed| ServerStatus { health: get_health(&listed), listed }),
            );
        }
        let plugins = waggle_core::inventory::plugins::list_workspace_plugins(context, &loader.workspaces).plugins;
        let plugin = plugins.iter().filter(|it| it.state != PackageState::Disabled).map(|it| it.tools.len()).sum();
        let mcp = servers
            .iter()
            .filter(|it| it.listed.state != PackageState::Disabled)
            .filter_map(ServerStatus::tool_count)
            .sum();
        let hook_events =
            runs.iter().flat_map(|run| run.events.iter().rev()).filter(|event| matches!(event, RunEvent::Hook { .. }));
        let root = sys::to_slash_string(&context.scope.root);
        let mut status = StatusReport {
            scope: ScopeSummary::from_scope(&context.scope),
            packs: packs::list_workspace_packs(context, current_workspace)?
                .packs
                .into_iter()
                .filter(|pack| pack.state != PackState::Available)
                .collect(),
            tools: ToolTotals {
                total: Tool::GRANTABLE.len() + plugin + mcp,
                built_in: Tool::GRANTABLE.len(),
                plugin,
                mcp,
            },
            abilities: abilities::build_ability_list(loader),
            run_listing: RunListing::new(loader, &runs),
            hooks: HookStatus {
                registered: list_registered_hooks(loader),
                recent: hook_events.take(MAX_HOOK_EVENTS).cloned().collect(),
            },
            hashes: verify::verify_workspace(
                context,
                current_workspace,
                false,
                &list_intact_skills(current_workspace, &skills),
            )
            .map(Some)
            .or_else(|error| if error.code() == Code::NotFound { Ok(None) } else { Err(error) })?,
            catalog,
            assessments: assess_packages(loader, &skills, &servers, &scan),
            decisions: context.get_audit_log().read_latest_events(MAX_AUDIT_EVENTS, |event| {
                event.scope == root && event.action != AuditAction::Sync
            })?,
            context: context_cost::estimate_costs(loader, &skills),
            diagnoses: Vec::new(),
            skills,
            plugins,
            servers,
        };
        status.diagnoses = diagnose::diagnose_status(loader, &status, &scan);
        Ok(status)
    })
}

fn list_registered_hooks(loader: &DefinitionLoader<'_>) -> Vec<RegisteredHook> {
    let standalone =
        loader.context.settings.hooks.as_ref().map_or_default(|table| Hook::parse_all(table, &mut Vec::new()));
    let plugin_hooks = loader
        .plugins
        .iter()
        .filter_map(|it| Some((it.package_id.to_string(), it.plugin.as_ref().ok()?.hooks.clone())));
    let describe_hooks = |(source, hooks): (String, Vec<Hook>)| {
        hooks.into_iter().map(move |Hook { event, matcher, handler, .. }| RegisteredHook {
            source: source.clone(),
            event,
            matcher,
            command: handler.to_string(),
        })
    };
    [("user".to_owned(), standalone)].into_iter().chain(plugin_hooks).flat_map(describe_hooks).collect()
}

/// Returns the scan result of each package, by descending severity. A plugin's skills and servers are covered by the
/// plugin's result.
fn assess_packages(
    loader: &DefinitionLoader<'_>,
    skills: &[SkillStatus],
    servers: &[ServerStatus],
    report: &ScanReport,
) -> Vec<PackageAssessment> {
    let context = loader.context;
    let assessments_by_digest: HashMap<_, _> =
        report.packages.iter().map(|package| (package.digest, &package.assessment)).collect();
    let find_scan_result = |digest| Some((digest, (*assessments_by_digest.get(&digest)?).clone()));
    let scan = |tree: Tree| {
        find_scan_result(tree.digest())
            .unwrap_or_else(|| (tree.digest(), context.scan_tree(tree, false).into_assessment()))
    };
    let standalone = skills.iter().map(|skill| &skill.listed).filter(|skill| skill.plugin.is_none());
    let skill_assessments = parallel::map(standalone, |skill| {
        let cached = skill.locked.as_ref().filter(|_| skill.state == PackageState::Enabled).and_then(|it| {
            find_scan_result(it.digest).or_else(|| Some((it.digest, context.scan_results.get(it.digest)?)))
        });
        let scan_result = cached.or_else(|| {
            let tree = skill.load_tree(context, &skill.name.parse().ok()?);
            tree.ok_or_log(format_args!("cannot read the skill {}", skill.name)).map(scan)
        })?;
        Some(PackageAssessment::new(loader, skill.name.clone(), Kind::Skill, scan_result))
    });
    let plugins = loader.plugins.iter().map(|it| (it.package_id.name.to_string(), Kind::Plugin, it.tree.clone()));
    let standalone_servers = servers.iter().map(|it| &it.listed).filter(|it| it.plugin.is_none());

    let other_packages =
        plugins
            .chain(standalone_servers.map(|it| {
                (it.name.to_string(), Kind::Mcp, it.server.to_tree().ok_or_log("cannot serialize a server"))
            }));
    let assess = |(name, kind, tree): (String, Kind, Option<Tree>)| {
        tree.map(scan).map(|scan_result| PackageAssessment::new(loader, name, kind, scan_result))
    };
    let mut all_assessments =
        Vec::from_iter(skill_assessments.into_iter().chain(parallel::map(other_packages, assess)).flatten());
    // A source or copy with the digest of a package is already reported under the package's name.
    let mut seen_digests = HashSet::<_>::from_iter(all_assessments.iter().map(|it| it.digest));
    let should_report = |package: &&scan::ScannedPackage| {
        let is_empty_file = package.kind == TargetKind::File
            && package.assessment.severity == Severity::Clean
            && package.assessment.permissions.iter_by_kind().next().is_none();
        !is_empty_file && !package.is_derived && seen_digests.insert(package.digest)
    };
    all_assessments.extend(report.packages.iter().filter(should_report).map(|package| {
        let is_server = package.kind == TargetKind::Package(Kind::Mcp);
        let path = context.scope.format_path(&sys::normalize_path(&context.cwd.join(&package.path)));
        let high_findings = package.assessment.findings.iter().filter(|finding| finding.severity >= Severity::High);
        PackageAssessment {
            name: if is_server { format!("{} in {path}", package.name) } else { path },
            kind: package.kind,
            digest: package.digest,
            assessment: package.assessment.clone(),
            waived: !package.waived_rules.is_empty()
                && high_findings.into_iter().all(|it| package.waived_rules.contains(&*it.rule.id)),
        }
    }));
    all_assessments.sort_by_key(|it| Reverse(it.assessment.severity));
    all_assessments
}

/// Returns the locked skills of `workspace` whose files matched the lockfile when `skills` were listed.
fn list_intact_skills(workspace: &Workspace, skills: &[SkillStatus]) -> BTreeSet<PackageId> {
    let own_scope = PackageScope::from_workspace(workspace);
    let intact = skills
        .iter()
        .map(|skill| &skill.listed)
        .filter(|skill| skill.source == own_scope && skill.locked.is_some() && skill.state == PackageState::Enabled);
    intact.filter_map(|skill| Some(Kind::Skill.package_id(&skill.name.parse().ok()?))).collect()
}
