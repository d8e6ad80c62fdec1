//! Renders a `SyncReport`, the result of every command that changes the installed packages.

use waggle_core::audit_log::AuditAction;
use waggle_core::config::ScopeKind;
use waggle_core::sync::{PackageChange, SyncReport};
use waggle_types::package::{Kind, Permissions, Severity};
use waggle_types::text;

use crate::output::{Line, Render, TextBuffer, style};

impl Render for SyncReport {
    fn render(&self, output: &mut TextBuffer) {
        output.write_table(0, self.changes.iter().map(format_change_row));
        for change in &self.changes {
            let mut fields: Vec<_> = change
                .permissions
                .iter_by_kind()
                .map(|(kind, values)| (kind, text::join_with_commas(values)))
                .collect();
            fields.retain(|_| {
                matches!(change.action, AuditAction::Install | AuditAction::Update)
                    && (output.verbose || self.changes.len() <= 5)
            });
            fields.extend(
                change
                    .auto_commands
                    .iter()
                    .filter(|_| change.action != AuditAction::Link)
                    .filter(|auto_command| auto_command.command != change.source)
                    .map(|auto_command| ("runs", auto_command.to_string())),
            );
            let added_permissions = change.added_permissions.iter().flat_map(Permissions::iter_by_kind);
            fields.extend(
                added_permissions.map(|(kind, values)| ("adds", format!("{kind}: {}", text::join_with_commas(values)))),
            );
            fields.extend(change.files.iter().filter(|_| change.diff.is_none()).map(|file| ("file", file.to_string())));
            if !fields.is_empty() || change.diff.is_some() {
                output.write_styled_line(Line::new(style::BOLD, format_package_label(change)));
                output.write_fields(fields);
            }
            if let Some(diff) = &change.diff {
                output.write_diff(diff);
            }
        }
        if self.dry_run || output.verbose {
            output.write_table(
                2,
                self.steps.iter().map(|step| vec![Line::new(style::DIM, step.action), Line::plain(&step.path)]),
            );
        }
        for (step, backup) in self.steps.iter().filter_map(|step| Some((step, step.backup_path.as_ref()?))) {
            output.write_line(format_args!(
                "{} {} to {backup}",
                if self.dry_run { "Would back up" } else { "Backed up" },
                step.path
            ));
        }
        output.write_styled_line(format_summary(self));
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        !self.dry_run && self.steps.iter().all(|step| step.backup_path.is_none())
    }
}

/// Returns the sign, the color, and the verb (past tense, then infinitive) with which `action` is displayed.
fn get_action_display(action: AuditAction) -> (&'static str, anstyle::Style, [&'static str; 2]) {
    match action {
        AuditAction::Install => ("+", style::SUCCESS, ["installed", "install"]),
        AuditAction::Restore => ("+", style::SUCCESS, ["restored", "restore"]),
        AuditAction::Enable => ("+", style::SUCCESS, ["enabled", "enable"]),
        AuditAction::Remove => ("-", style::ERROR, ["removed", "remove"]),
        AuditAction::Disable => ("-", style::ERROR, ["disabled", "disable"]),
        AuditAction::Update => ("~", style::WARNING, ["updated", "update"]),
        AuditAction::Keep => {
            ("~", style::WARNING, ["recorded the local modifications to", "record the local modifications to"])
        }
        AuditAction::Pin => ("~", style::WARNING, ["pinned the tools of", "pin the tools of"]),
        AuditAction::Rollback => ("~", style::WARNING, ["rolled back", "roll back"]),
        AuditAction::Link | AuditAction::Review | AuditAction::Sync | AuditAction::Block => {
            ("~", style::WARNING, ["changed the agents of", "change the agents of"])
        }
    }
}

/// Returns the package ID to display. A pack has no kind prefix, because the severity column shows its kind.
fn format_package_label(change: &PackageChange) -> String {
    if change.kind.is_group() { change.name.to_string() } else { change.kind.package_id(&change.name).to_string() }
}

/// Returns a count such as "2 skills and 1 server", or `None` if `kinds` has only packs.
fn format_kind_counts(kinds: impl Iterator<Item = Kind> + Clone) -> Option<String> {
    let counts = Kind::ALL
        .into_iter()
        .filter(|kind| !kind.is_group())
        .map(|kind| (kinds.clone().filter(|other_kind| *other_kind == kind).count(), kind));
    let parts = counts.filter(|(count, _)| *count > 0).map(|(count, kind)| text::format_count(count, kind.noun()));
    Some(text::join_with_and(parts)).filter(|summary| !summary.is_empty())
}

fn format_change_row(change: &PackageChange) -> Vec<Line> {
    let (sign, color, _) = get_action_display(change.applied_action);
    let version = match (&change.previous_version, &change.version) {
        (Some(old_version), Some(new_version)) if old_version != new_version => {
            format!("{old_version} -> {new_version}")
        }
        (_, Some(version)) | (Some(version), None) => version.clone(),
        (None, None) => String::new(),
    };
    let severity_cell = match change.kind {
        Kind::Pack => Line::new(style::DIM, "pack"),
        _ if sign == "-" => Line::default(),
        _ if change.severity == Severity::High => Line::new(style::for_severity(change.severity), "HIGH, waived"),
        _ => Line::new(style::for_severity(change.severity), change.severity),
    };
    vec![
        Line::new(color, sign).append_styled(style::BOLD, format_args!(" {}", format_package_label(change))),
        Line::plain(version),
        severity_cell,
        Line::new(style::DIM, &change.source),
    ]
}

fn format_summary(report: &SyncReport) -> Line {
    let format_verb = |[past_tense, infinitive]: [&str; 2]| {
        if report.dry_run { format!("would {infinitive}") } else { past_tense.to_owned() }
    };
    let mut parts: Vec<String> = Vec::new();
    for action in AuditAction::ALL {
        let kinds = report.changes.iter().filter(move |change| change.action == action).map(|change| change.kind);
        if let Some(counts) = format_kind_counts(kinds) {
            parts.push(format!("{} {counts}", format_verb(get_action_display(action).2)));
        }
    }
    let mut kinds = report
        .changes
        .iter()
        .map(|change| change.kind)
        .chain(report.unchanged.iter().map(|package_id| package_id.kind));
    let is_outside_skills_directory =
        (parts.is_empty() && !report.steps.is_empty()) || kinds.any(|kind| !kind.is_skill_or_pack());
    if parts.is_empty() {
        parts.push(if report.steps.is_empty() {
            "nothing to change".to_owned()
        } else {
            format!(
                "{} {}",
                format_verb(["wrote", "write"]),
                text::join_with_commas(report.steps.iter().map(|step| &step.path))
            )
        });
    }
    parts.extend(
        format_kind_counts(report.unchanged.iter().map(|package_id| package_id.kind))
            .map(|summary| format!("{summary} already up to date")),
    );
    let mut summary_text = parts.join(", ");
    if let Some(first_letter) = summary_text.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    let location = match report.scope.kind {
        _ if is_outside_skills_directory => report.scope.root.clone(),
        ScopeKind::Project => format!("{}/{}", report.scope.root.trim_end_matches('/'), report.scope.skills_directory),
        ScopeKind::User => report.scope.skills_directory.clone(),
    };
    let agents = if report.agents.is_empty() {
        String::new()
    } else {
        format!(" for {}", text::join_with_commas(&report.agents))
    };
    let prefix = if report.dry_run { Line::new(style::WARNING, "Dry run: ") } else { Line::default() };
    prefix.append_styled(style::BOLD, summary_text).append_plain(format_args!(" in {location}{agents}"))
}
