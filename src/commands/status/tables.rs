//! Builds the status tables that the text report and the HTML report share.

use waggle_core::inventory::catalog_sources::SourceRow;
use waggle_runtime::abilities::ListedAbility;
use waggle_runtime::engine::Event;
use waggle_runtime::runs::listing::ListedPlan;
use waggle_types::secrets::redact_text;
use waggle_types::text;
use waggle_types::text::format_relative_time;

use crate::commands::shared::format_state_cell;
use crate::commands::{format_variant, pack};
use crate::ops::status::{PackageAssessment, ServerStatus, SkillStatus, StatusReport};
use crate::output::{Line, style};

const UNLIMITED: usize = usize::MAX;
const VERBOSE_ONLY: usize = 0;

pub(super) struct StatusTable {
    pub heading: &'static str,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<Line>>,
    /// The maximum number of rows in the text report without `--verbose`.
    pub max_text_rows: usize,
    /// Whether its rows are installed packages, which the text report shows first.
    pub lists_packages: bool,
}

fn create_name_cell(text: impl std::fmt::Display) -> Line {
    Line::new(style::BOLD, text)
}

fn create_dim_cell(text: impl std::fmt::Display) -> Line {
    Line::new(style::DIM, text)
}

/// Returns a cell with `text`, with secrets redacted and truncated to 300 characters.
fn create_summary_cell(text: &str) -> Line {
    Line::plain(text::summarize(&redact_text(text), 300))
}

fn format_skill_row(SkillStatus { listed, size, tokens }: &SkillStatus) -> Vec<Line> {
    let size = format!("{} KB", text::format_thousands(size.div_ceil(1000) as usize));
    let tokens = text::format_count(*tokens, "token");
    vec![
        create_name_cell(&listed.name),
        format_state_cell(listed.state),
        create_dim_cell(listed.source.as_str()),
        create_dim_cell(size),
        create_dim_cell(tokens),
        create_summary_cell(&listed.description),
    ]
}

fn format_server_row(server @ ServerStatus { listed, health }: &ServerStatus) -> Vec<Line> {
    let health = match health {
        Some(health) if health.healthy => Line::new(style::SUCCESS, "healthy")
            .append_styled(style::DIM, format_args!(" {}", format_relative_time(health.checked_at))),
        Some(health) => Line::new(style::ERROR, "failed")
            .append_styled(style::DIM, format_args!(" {}", format_relative_time(health.checked_at))),
        None => create_dim_cell("not checked"),
    };
    let tools = server.tool_count().map_or_default(|count| text::format_count(count, "tool"));
    vec![
        create_name_cell(&listed.name),
        format_state_cell(listed.state),
        health,
        Line::plain(tools),
        create_dim_cell(redact_text(&listed.server.to_string())),
    ]
}

fn format_permissions_row(
    PackageAssessment { name: package, kind, assessment, waived, .. }: &PackageAssessment,
) -> Vec<Line> {
    let severity_text = format!("{}{}", assessment.severity, if *waived { ", waived" } else { "" });
    let permissions = &assessment.permissions;
    let permission_cells = [&permissions.hosts, &permissions.programs, &permissions.secrets, &permissions.writes]
        .map(|values| Line::plain(text::join_with_commas(values)));
    [
        create_name_cell(package),
        create_dim_cell(kind),
        Line::new(style::for_severity(assessment.severity), severity_text),
    ]
    .into_iter()
    .chain(permission_cells)
    .collect()
}

fn format_finding_rows(package_assessment: &PackageAssessment) -> impl Iterator<Item = Vec<Line>> {
    package_assessment.assessment.findings.iter().map(|finding| {
        let severity = Line::new(style::for_severity(finding.severity), finding.severity);
        let location = format!("{}:{}", finding.file, finding.line);
        vec![
            create_name_cell(&package_assessment.name),
            severity,
            create_dim_cell(location),
            Line::plain(&finding.rule.message),
            Line::new(style::ACCENT, &finding.excerpt),
        ]
    })
}

fn format_id_row(label: &str, ids: Vec<String>) -> Vec<Line> {
    vec![create_name_cell(label), Line::plain(ids.join(", "))]
}

fn format_hook_row(hook: &crate::ops::status::RegisteredHook) -> Vec<Line> {
    vec![
        create_name_cell(&hook.event),
        Line::plain(&hook.matcher),
        create_dim_cell(&hook.source),
        create_summary_cell(&hook.command),
    ]
}

pub(super) fn build_tables(status: &StatusReport) -> Vec<StatusTable> {
    let StatusReport { tools, abilities, run_listing: definitions, hooks, .. } = status;
    let format_pack_row = |it: &waggle_core::inventory::packs::PackStatus| {
        vec![create_name_cell(&it.name), pack::format_state_cell(it), Line::plain(text::join_with_commas(&it.members))]
    };
    let format_plugin_row = |it: &waggle_core::inventory::plugins::ListedPlugin| {
        vec![
            create_name_cell(&it.name),
            format_state_cell(it.state),
            Line::plain(crate::commands::plugin::format_component_counts(it)),
            create_summary_cell(&it.description),
        ]
    };
    let tool_totals = format!("{} built in, {} from plugins, {} from servers", tools.built_in, tools.plugin, tools.mcp);
    let format_ability_group_row = |members: &[ListedAbility]| {
        let format_id = |it: &ListedAbility| format!("{}{}", it.id, if it.granted { " (granted)" } else { "" });
        vec![
            create_name_cell(members.first().map_or("", |it| &it.ability.group)),
            Line::plain(text::join_with_commas(members.iter().map(format_id))),
        ]
    };
    let format_workflow_row =
        |it: &ListedPlan| vec![create_name_cell(&it.id), Line::plain(it.participant_labels.join(" → "))];
    let id_rows = [
        format_id_row("presets", definitions.presets.iter().map(|it| it.id.clone()).collect()),
        format_id_row("commands", definitions.commands.iter().map(|it| format!("/{}", it.id)).collect()),
    ];
    let format_hook_event_row = |event: &Event| {
        let Event::Hook { time, hook, command, denied, message } = event else { return None };
        let outcome = if *denied { Line::new(style::ERROR, "denied") } else { create_dim_cell("ran") };
        Some(vec![
            create_dim_cell(format_relative_time(*time)),
            create_name_cell(hook),
            outcome,
            create_summary_cell(message.as_ref().unwrap_or(command)),
        ])
    };
    let (mut synced, unsynced): (Vec<_>, Vec<_>) = status
        .catalog
        .iter()
        .filter(|row| row.synced_at.is_some() || !row.source.is_on_demand())
        .partition(|row| row.synced_at.is_some());
    let publishers: Vec<_> = synced.extract_if(.., |row| row.source.is_publisher()).collect();
    let format_sources_row = |label: String, rows: &[&SourceRow]| {
        let age = Line::new(
            if rows.iter().any(|row| row.stale) { style::WARNING } else { style::PLAIN },
            rows.iter().filter_map(|row| row.synced_at).min().map_or_default(format_relative_time),
        );
        let package_count = rows.iter().filter_map(|row| row.package_count).sum();
        vec![create_name_cell(label), age, create_dim_cell(text::format_count(package_count, "package"))]
    };
    let format_source_row = |row: &SourceRow| format_sources_row(row.source.name.to_string(), &[row]);
    let publishers_row = (!publishers.is_empty())
        .then(|| format_sources_row(text::format_count(publishers.len(), "publisher"), &publishers));
    let unsynced_row = (!unsynced.is_empty()).then(|| {
        vec![
            create_name_cell(text::format_count(unsynced.len(), "source")),
            create_dim_cell("never synced"),
            create_dim_cell("run `waggle marketplace sync`"),
        ]
    });
    let format_decision_row = |event: &waggle_core::audit_log::AuditEvent| {
        let severity = Line::new(style::for_severity(event.severity), event.severity);
        let reason = event.reason.as_ref().unwrap_or(&event.source);
        vec![
            create_dim_cell(event.time),
            Line::plain(event.action.as_str()),
            create_name_cell(&event.package),
            severity,
            Line::plain(format_variant(event.approval)),
            create_summary_cell(reason),
        ]
    };
    let create_table = |heading, columns, max_text_rows, rows: &mut dyn Iterator<Item = Vec<Line>>| StatusTable {
        heading,
        columns,
        rows: rows.collect(),
        max_text_rows,
        lists_packages: false,
    };
    let create_package_table = |heading, columns, rows: &mut dyn Iterator<Item = Vec<Line>>| StatusTable {
        lists_packages: true,
        ..create_table(heading, columns, UNLIMITED, rows)
    };
    vec![
        create_table(
            "Permissions",
            &["Package", "Type", "Gate", "Hosts", "Programs", "Secrets", "Writes"],
            VERBOSE_ONLY,
            &mut status.assessments.iter().map(format_permissions_row),
        ),
        create_table(
            "Findings",
            &["Package", "Severity", "Location", "Message", "Excerpt"],
            VERBOSE_ONLY,
            &mut status.assessments.iter().flat_map(format_finding_rows),
        ),
        create_package_table(
            "Skills",
            &["Name", "State", "Scope", "Size", "Context", "Description"],
            &mut status.skills.iter().map(format_skill_row),
        ),
        create_package_table("Packs", &["Name", "State", "Members"], &mut status.packs.iter().map(format_pack_row)),
        create_package_table(
            "Plugins",
            &["Name", "State", "Components", "Description"],
            &mut status.plugins.iter().map(format_plugin_row),
        ),
        create_package_table(
            "MCP servers",
            &["Name", "State", "Health", "Tools", "Entry"],
            &mut status.servers.iter().map(format_server_row),
        ),
        create_table(
            "Tools",
            &["Total", "By origin"],
            VERBOSE_ONLY,
            &mut [vec![create_name_cell(tools.total), Line::plain(tool_totals)]].into_iter(),
        ),
        create_table(
            "Abilities",
            &["Group", "Abilities"],
            VERBOSE_ONLY,
            &mut abilities.abilities.chunk_by(|a, b| a.ability.group == b.ability.group).map(format_ability_group_row),
        ),
        create_table(
            "Workflows and commands",
            &["Name", "Steps"],
            VERBOSE_ONLY,
            &mut definitions.workflows.iter().map(format_workflow_row).chain(id_rows),
        ),
        create_table(
            "Hooks",
            &["Event", "Matcher", "Source", "Command"],
            UNLIMITED,
            &mut hooks.registered.iter().map(format_hook_row),
        ),
        create_table(
            "Hook activity",
            &["Time", "Event", "Outcome", "Message or command"],
            3,
            &mut hooks.recent.iter().filter_map(format_hook_event_row),
        ),
        create_table(
            "Catalog",
            &["Source", "Synced", "Packages"],
            UNLIMITED,
            &mut synced.into_iter().map(format_source_row).chain(publishers_row).chain(unsynced_row),
        ),
        create_table(
            "Trust decisions",
            &["Time", "Action", "Package", "Gate", "Approval", "Source or reason"],
            5,
            &mut status.decisions.iter().map(format_decision_row),
        ),
    ]
}
