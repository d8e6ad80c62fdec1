//! Implements `mcp check`: verifies that each server responds, and that its tool definitions pass the gate and match
//! the pinned digests.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use waggle_core::Context;
use waggle_core::audit_log::AuditAction;
use waggle_core::config::TrustStore;
use waggle_core::inventory::server_health;
use waggle_core::inventory::server_health::ServerHealth;
use waggle_core::sync::{PackageChange, SyncOptions, SyncRequest, sync_workspace};
use waggle_core::workspace::Workspace;
use waggle_gate as gate;
use waggle_gate::{Approval, Assessment, Finding, PackageFacts, WaiverState, evaluate_package};
use waggle_types::error::{Error, Exit, Result};
use waggle_types::package::{Digest, File, Kind, Name, Severity, Tree};
use waggle_types::project::ToolDigests;
use waggle_types::text;

use super::error::ServerLockError;
use super::launch::{LaunchableServer, list_launchable_servers};
use crate::mcp::{self, ServerDescription, Tool};

/// The key under which a server's instructions to the model are listed among its tools. No tool name has parentheses.
const INSTRUCTIONS_KEY: &str = "(instructions)";
/// The trust store tag for tool definitions that the user accepted with `--force`, so that a run may use the server.
const FORCED_TOOLS_TAG: &str = "tools";

pub struct CheckOptions {
    pub names: Vec<Name>,
    pub pin: bool,
    pub timeout: Duration,
    pub trust: bool,
    /// Whether to accept HIGH findings in the servers' tool definitions and instructions.
    pub force: bool,
}

#[derive(Serialize)]
pub struct ServerCheckReport {
    pub ok: bool,
    pub servers: Vec<CheckedServer>,
}

#[derive(Default, Serialize)]
pub struct CheckedServer {
    pub name: String,
    pub healthy: bool,
    pub protocol: Option<String>,
    pub tools: Vec<CheckedTool>,
    pub severity: Severity,
    /// The gate's findings. The `file` field of each contains the name of a tool.
    pub findings: Vec<Finding>,
    pub blocked: bool,
    pub pinned: bool,
    /// The differences between the server's tools and the pinned tools.
    pub changes: Vec<ToolChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip)]
    pub failure: Option<Error>,
    #[serde(skip)]
    digests: ToolDigests,
}

#[derive(Serialize)]
pub struct CheckedTool {
    pub name: String,
    pub description: String,
}

#[derive(Serialize)]
pub struct ToolChange {
    pub tool: String,
    pub kind: &'static str,
}

impl ServerCheckReport {
    pub fn get_exit_status(&self) -> Exit {
        let any_server = |predicate: fn(&CheckedServer) -> bool| self.servers.iter().any(predicate);
        if any_server(|server| server.blocked) {
            Exit::Blocked
        } else if any_server(|server| !server.changes.is_empty()) {
            Exit::IntegrityFailure
        } else if any_server(|server| !server.healthy) {
            Exit::Failure
        } else {
            Exit::Success
        }
    }
}

pub fn check_servers(context: &Context<'_>, options: &CheckOptions) -> Result<ServerCheckReport> {
    let sync_options = SyncOptions { trust: options.trust, ..SyncOptions::default() };
    let workspace = Workspace::open_shared(context)?;
    let launchable_servers = list_launchable_servers(context, &workspace, &options.names, &sync_options)?;
    let targets: Vec<_> = launchable_servers.iter().map(|server| server.build_target(&workspace)).collect();
    // Release the workspace lock, so that other commands do not wait for slow servers.
    drop(workspace);
    let valid_targets: Vec<_> = targets.iter().flatten().collect();
    let progress_task =
        context.frontend.start_task(&format!("Checking {}", text::format_count(valid_targets.len(), "server")));
    let mut descriptions =
        mcp::probe_servers(context.create_fetcher().network, &valid_targets, options.timeout)?.into_iter();
    drop(progress_task);

    let workspace = if options.pin { Workspace::open_exclusive(context)? } else { Workspace::open_shared(context)? };
    let mut servers = Vec::new();
    for (server, target) in launchable_servers.iter().zip(targets) {
        let Some(probe_result) = target.map_or_else(|error| Some(Err(error)), |_| descriptions.next()) else {
            continue;
        };
        let checked = probe_result
            .and_then(|description| check_server_tools(context, &workspace, server, description, options.force));
        servers.push(checked.unwrap_or_else(|error| CheckedServer {
            name: server.name.to_string(),
            pinned: server.pinned_tools.is_some(),
            error: Some(error.to_string()),
            failure: Some(error),
            ..CheckedServer::default()
        }));
    }
    let to_health_record = |(server, checked): (&LaunchableServer, &CheckedServer)| {
        let tools = checked.tools.iter().map(|tool| tool.name.clone()).collect();
        (
            server.name.clone(),
            ServerHealth {
                healthy: checked.healthy,
                checked_at: jiff::Timestamp::now(),
                tools,
                digest: server.tree.digest(),
            },
        )
    };
    server_health::record_health(&workspace.scope, launchable_servers.iter().zip(&servers).map(to_health_record));
    if options.pin {
        pin_tools(context, &workspace, &launchable_servers, &mut servers)?;
    }
    let report = ServerCheckReport { ok: false, servers };
    Ok(ServerCheckReport { ok: report.get_exit_status() == Exit::Success, ..report })
}

/// Scans the tool definitions and instructions of `server`, and compares them with the pinned digests. A block, or an
/// override by `force`, is recorded in the audit log.
pub fn check_server_tools(
    context: &Context<'_>,
    workspace: &Workspace,
    server: &LaunchableServer,
    ServerDescription { protocol, instructions, tools, skipped_line_count }: ServerDescription,
    force: bool,
) -> Result<CheckedServer> {
    if skipped_line_count > 0 {
        let lines = text::format_count(skipped_line_count, "line");
        context.frontend.warn(&format!(
            "{}: the server printed {lines} of non-JSON-RPC text on stdout, which strict clients reject",
            server.name
        ));
    }
    let mut definitions_by_tool: BTreeMap<&str, Vec<&Value>> = BTreeMap::new();
    let instructions = instructions.map(Value::from);
    for (name, definition) in tools
        .iter()
        .map(|tool| (&*tool.name, &tool.definition))
        .chain(instructions.iter().map(|it| (INSTRUCTIONS_KEY, it)))
    {
        definitions_by_tool.entry(name).or_default().push(definition);
    }
    let digests: ToolDigests = definitions_by_tool
        .iter()
        .map(|(name, definitions)| ((*name).to_owned(), Digest::hash_bytes(text::join_with_commas(definitions))))
        .collect();
    let (digest, assessment) = scan_tool_definitions(&definitions_by_tool)?;
    let policies = workspace.get_policies(context)?;
    let trust_store = TrustStore::new(&context.home);
    let waiver = if force || trust_store.contains(digest, FORCED_TOOLS_TAG) {
        WaiverState::Trusted
    } else {
        WaiverState::Absent
    };
    let decision = evaluate_package(PackageFacts::new(&assessment), &policies, |_| waiver);
    let blocked = decision.is_blocked();
    let is_forced = force && decision.approval == Approval::ForceOverride;
    if is_forced {
        trust_store.insert(digest, FORCED_TOOLS_TAG)?;
    }
    if blocked || is_forced {
        let package_id = Kind::Mcp.package_id(&server.name);
        let trust = workspace.get_package_trust(context, &server.locked_source);
        let (action, approval) =
            if blocked { (AuditAction::Block, Approval::Blocked) } else { (AuditAction::Pin, Approval::ForceOverride) };
        let package_change = PackageChange {
            approval,
            reason: Some("what it says of its tools".to_owned()),
            ..PackageChange::from_assessment(&package_id, action, &server.locked_source, trust, digest, &assessment)
        };
        context.get_audit_log().append("", &[package_change.to_audit_event(&workspace.scope)])?;
    }
    Ok(CheckedServer {
        name: server.name.to_string(),
        healthy: true,
        protocol: Some(protocol),
        severity: assessment.severity,
        findings: assessment.findings,
        blocked,
        pinned: server.pinned_tools.is_some(),
        changes: server.pinned_tools.as_ref().map_or_default(|pinned| diff_tool_digests(pinned, &digests)),
        digests,
        tools: tools.into_iter().map(|Tool { name, description, .. }| CheckedTool { name, description }).collect(),
        ..CheckedServer::default()
    })
}

/// Scans all keys and strings in each tool's definition as one document, as a model would read them. Returns the digest
/// of the documents and the scan result.
fn scan_tool_definitions(definitions_by_tool: &BTreeMap<&str, Vec<&Value>>) -> Result<(Digest, Assessment)> {
    let mut files = BTreeMap::new();
    for (index, definitions) in definitions_by_tool.values().enumerate() {
        let mut pending = definitions.clone();
        let mut strings = Vec::new();
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => strings.push(text.as_str()),
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => {
                    strings.extend(fields.keys().map(String::as_str));
                    pending.extend(fields.values());
                }
                _ => {}
            }
        }
        files.insert(format!("{index}.md").parse()?, File::new(strings.join("\n\n"), false));
    }
    let tree = Tree::new(files)?;
    let names = Vec::from_iter(definitions_by_tool.keys());
    let mut assessment = Assessment { permissions: Default::default(), ..gate::assess_tree(&tree) };
    for finding in &mut assessment.findings {
        let name = finding.file.split('.').next().and_then(|index| names.get(index.parse::<usize>().ok()?));
        finding.file = name.map_or_default(|name| text::summarize(name, 128));
    }
    Ok((tree.digest(), assessment))
}

fn diff_tool_digests(pinned: &ToolDigests, actual: &ToolDigests) -> Vec<ToolChange> {
    let mut tool_changes = Vec::new();
    for tool in pinned.keys().chain(actual.keys()).collect::<BTreeSet<_>>() {
        let kind = match (pinned.get(tool), actual.get(tool)) {
            (None, _) => "added",
            (_, None) => "removed",
            (old, new) if old != new => "changed",
            _ => continue,
        };
        tool_changes.push(ToolChange { tool: tool.clone(), kind });
    }
    tool_changes
}

/// Writes the tool digests of each healthy, unblocked server to the lockfile.
fn pin_tools(
    context: &Context<'_>,
    workspace: &Workspace,
    launchable_servers: &[LaunchableServer],
    checked: &mut [CheckedServer],
) -> Result<()> {
    let mut request = SyncRequest::new(workspace);
    for (server, checked) in
        launchable_servers.iter().zip(checked).filter(|(_, checked)| checked.healthy && !checked.blocked)
    {
        let locked =
            request.preferences.packages.get_mut(&server.owner).filter(|locked| locked.source == server.locked_source);
        let locked = locked.ok_or_else(|| ServerLockError::SourceMismatch { owner: server.owner.clone() })?;
        locked.tools.insert(server.name.clone(), checked.digests.clone());
        for ToolChange { tool, kind } in std::mem::take(&mut checked.changes) {
            context.frontend.note(&format!("{}: `{tool}` was {kind}", server.name));
        }
        checked.pinned = true;
        request.relink_targets.insert(server.owner.clone());
    }
    if request.preferences == workspace.lockfile {
        Ok(())
    } else {
        sync_workspace(context, workspace, &request, &SyncOptions::default()).map(drop)
    }
}
