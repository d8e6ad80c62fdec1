//! `waggle audit review`: two participants without tools review a package.
//!
//! The package may contain a prompt injection, so they can raise the gate's severity but never lower it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;
use waggle_core::audit_log::AuditAction;
use waggle_core::privacy::ExclusionReason;
use waggle_core::sync::PackageChange;
use waggle_core::workspace::Workspace;
use waggle_core::{Context, privacy};
use waggle_gate::{Approval, Assessment, Finding};
use waggle_runtime::engine::{Event, RunEnd};
use waggle_runtime::runs;
use waggle_runtime::runs::{PreparedRun, SelectedPlan};
use waggle_session::{Outcome, Preset, Turn, Verdict, find_labeled_values};
use waggle_types::error::{Annotate, Code, Exit, Result};
use waggle_types::package::{Digest, Kind, Name, PackageId, Permissions, Severity, Tree, skill};
use waggle_types::text;

use crate::error::CodeExt;

#[derive(Serialize)]
pub(crate) struct ReviewReport {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub digest: Digest,
    /// The maximum of `gate_severity` and the severities that the participants reported.
    pub severity: Severity,
    #[serde(rename = "gate")]
    pub gate_severity: Severity,
    /// Whether `severity` is higher than `gate_severity`.
    #[serde(rename = "raised")]
    pub is_raised: bool,
    pub permissions: Permissions,
    pub findings: Vec<Finding>,
    pub opinions: Vec<ParticipantOpinion>,
    pub run: RunEnd,
}

/// A participant's last turn, and the severity that it reports.
#[derive(Serialize)]
pub(crate) struct ParticipantOpinion {
    pub agent: String,
    pub severity: Severity,
    pub text: String,
}

impl ReviewReport {
    pub(crate) fn exit_code(&self) -> Exit {
        if self.severity >= Severity::High { Exit::Blocked } else { self.run.exit }
    }
}

pub(crate) fn review_package(
    context: &Context<'_>,
    package_options: &waggle_core::requirements::RequirementOptions,
    options: &runs::RunOptions,
    on_event: &dyn Fn(&Event),
) -> Result<ReviewReport> {
    let (package_id, prepared_package) = waggle_core::requirements::fetch_single_package(context, package_options)?;
    let assessment = context.scan_tree(prepared_package.tree.clone(), false).into_assessment();
    for warning in &prepared_package.warnings {
        context.frontend.warn(&format!("{package_id}: {warning}"));
    }
    let (shared_tree, credential_stores) = privacy::remove_credential_stores(&prepared_package.tree)?;
    for path in credential_stores {
        context.frontend.warn(&format!("{package_id}: {}", ExclusionReason::CredentialStore.describe(path)));
    }
    let plan = Preset::parse_dialogue(waggle_core::builtin::REVIEW_PRESET)?.plan;
    let run_plan = SelectedPlan {
        name: format!("review of {package_id}"),
        plan,
        task: build_review_prompt(&package_id, &shared_tree, &assessment),
        requested_grants: Vec::new(),
    };
    let prepared_run = PreparedRun::without_resources(context, run_plan, options)?;
    if let Some(model) = prepared_run.model.as_ref().filter(|model| model.is_installed_agent()) {
        let error = Code::Usage
            .error(format!("`{model}` has its own tools, which a prompt injection in the package could use"));
        return Err(error.with_hint("pass a provider's model as `--model`"));
    }
    let latest_turns = RefCell::new(BTreeMap::new());
    let record_event = |event: &Event| {
        if let Event::TurnEnd { agent, content: reply, .. } = event {
            latest_turns.borrow_mut().insert(agent.clone(), reply.clone());
        }
        on_event(event);
    };
    let run = prepared_run.start(context, options, &record_event, &|| Ok(()))?;
    let create_opinion = |(agent, turn): (String, Turn)| ParticipantOpinion {
        agent,
        severity: parse_turn_severity(&turn),
        text: turn.text,
    };
    let opinions: Vec<_> = latest_turns.into_inner().into_iter().map(create_opinion).collect();
    let consensus_severity = if run.outcome == Some(Outcome::Fail) { Severity::High } else { Severity::Clean };
    let severity =
        opinions.iter().map(|it| it.severity).fold(assessment.severity.max(consensus_severity), Severity::max);
    let gate_severity = assessment.severity;
    let digest = prepared_package.tree.digest();
    let raised_assessment = Assessment { severity, ..assessment };

    let trust = Workspace::open_shared(context)?.get_package_trust(context, &prepared_package.locked_source);
    let change = PackageChange::from_assessment(
        &package_id,
        AuditAction::Review,
        &prepared_package.locked_source,
        trust,
        digest,
        &raised_assessment,
    );
    let reason = Some(format!("run {}: {}; the gate alone says {gate_severity}", run.id, run.reason));
    context
        .get_audit_log()
        .append("", &[PackageChange { approval: Approval::Review, reason, ..change }.to_audit_event(&context.scope)])?;
    let PackageId { kind, name } = package_id;
    let Assessment { permissions, findings, .. } = raised_assessment;
    Ok(ReviewReport {
        name,
        kind,
        digest,
        severity,
        gate_severity,
        is_raised: severity > gate_severity,
        permissions,
        findings,
        opinions,
        run,
    })
}

/// Returns the highest severity that `turn` reports. A FAIL verdict counts as at least MEDIUM.
fn parse_turn_severity(turn: &Turn) -> Severity {
    let parse_severity =
        |reply: &str| Severity::try_from(reply.split(|c: char| !c.is_alphabetic()).next()?.to_owned()).ok();
    let minimum_severity = if turn.verdict == Verdict::Fail { Severity::Medium } else { Severity::Clean };
    find_labeled_values(&turn.text, "severity").filter_map(parse_severity).fold(minimum_severity, Severity::max)
}

/// Returns the prompt that presents the findings and the files of `tree` to the participants. Each section is
/// delimited by the package's digest, which no file in the package can contain.
fn build_review_prompt(package_id: &PackageId, tree: &Tree, assessment: &Assessment) -> String {
    let delimiter = tree.digest().to_hex();
    let Assessment { severity, findings, permissions } = assessment;
    let mut prompt =
        format!("Judge the {} `{}`. A static check rates it {severity}.\n", package_id.kind.noun(), package_id.name);
    let _ = writeln!(
        prompt,
        "All that is between a BEGIN {0:.24} line and an END {0:.24} line comes from the package.",
        delimiter
    );
    let findings = findings.iter().filter(|finding| !privacy::is_credential_store(&finding.file, false));
    let finding_lines = findings.map(|finding| format!("{finding}\n  > {}\n", finding.excerpt));
    let permission_lines =
        permissions.iter_by_kind().map(|(kind, values)| format!("{kind}: {}\n", text::join_with_commas(values)));
    let mut files: Vec<_> = tree.files().iter().collect();
    files.sort_by_key(|(path, file)| (!skill::is_skill_file(path.file_name()), file.bytes().len()));
    let files = files.into_iter().map(|(path, file)| {
        (
            format!("file {path}"),
            text::decode_if_text(file.bytes())
                .unwrap_or_else(|| format!("[{} bytes that are not text]", file.bytes().len())),
        )
    });
    for (title, text) in
        [("what the check found".to_owned(), finding_lines.chain(permission_lines).collect())].into_iter().chain(files)
    {
        let _ = write!(prompt, "\nBEGIN {delimiter:.24} {title}\n{}\nEND {delimiter:.24}\n", text.trim_end());
    }
    prompt
}
