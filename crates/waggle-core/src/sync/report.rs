//! The report of what a sync did or would do, for the command's output and the audit log.

use serde::Serialize;
use waggle_gate::{Approval, Assessment, Finding, Risk, SourceTrust};
use waggle_sys as sys;
use waggle_types::package::plugin::AutoCommand;
use waggle_types::package::{Digest, FileDifference, Kind, Name, PackageId, Permissions, Severity};
use waggle_types::project::LockedSource;

use crate::Context;
use crate::audit_log::{AuditAction, AuditEvent, RecordedFinding};
use crate::config::{Scope, ScopeKind};
use crate::installer::{Content, Plan};

#[derive(Debug, Serialize)]
pub struct SyncReport {
    pub scope: ScopeSummary,
    pub dry_run: bool,
    pub agents: Vec<&'static str>,
    pub changes: Vec<PackageChange>,
    /// The requested packages that were already up to date.
    pub unchanged: Vec<PackageId>,
    pub steps: Vec<StepReport>,
}

#[derive(Debug, Serialize)]
pub struct ScopeSummary {
    pub kind: ScopeKind,
    pub root: String,
    #[serde(rename = "skills")]
    pub skills_directory: String,
}

#[derive(Debug, Serialize)]
pub struct StepReport {
    pub action: &'static str,
    pub path: String,
    #[serde(rename = "backup", skip_serializing_if = "Option::is_none")]
    pub backup_path: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct PackageChange {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub action: AuditAction,
    /// The action that was applied to the package. It differs from `action` when that is `Keep` or `Rollback`.
    #[serde(skip)]
    pub applied_action: AuditAction,
    pub source: String,
    pub version: Option<String>,
    pub previous_version: Option<String>,
    pub digest: Option<Digest>,
    pub severity: Severity,
    pub approval: Approval,
    pub trust: SourceTrust,
    pub risk: Risk,
    pub permissions: Permissions,
    /// The permissions that the previous version did not have.
    #[serde(rename = "gained", skip_serializing_if = "Option::is_none")]
    pub added_permissions: Option<Permissions>,
    pub findings: Vec<Finding>,
    /// The commands that agents will run automatically.
    #[serde(rename = "runs", skip_serializing_if = "Vec::is_empty")]
    pub auto_commands: Vec<AutoCommand>,
    /// A description of each component that some agent cannot use.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsupported: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The files that differ from the previous version.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileDifference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

impl ScopeSummary {
    pub fn from_scope(scope: &Scope) -> Self {
        Self {
            kind: scope.kind,
            root: sys::to_slash_string(&scope.root),
            skills_directory: scope.format_path(&scope.get_skills_directory()),
        }
    }
}

impl PackageChange {
    pub fn new(package_id: &PackageId, action: AuditAction, source: String, trust: SourceTrust) -> Self {
        Self {
            name: package_id.name.clone(),
            kind: package_id.kind,
            action,
            applied_action: action,
            source,
            version: None,
            previous_version: None,
            digest: None,
            severity: Severity::Clean,
            approval: Approval::Standard,
            trust,
            risk: Risk::Low,
            permissions: Permissions::default(),
            added_permissions: None,
            findings: Vec::new(),
            auto_commands: Vec::new(),
            unsupported: Vec::new(),
            reason: None,
            files: Vec::new(),
            diff: None,
        }
    }

    pub fn from_assessment(
        package_id: &PackageId,
        action: AuditAction,
        locked_source: &LockedSource,
        trust: SourceTrust,
        digest: Digest,
        assessment: &Assessment,
    ) -> Self {
        let Assessment { severity, permissions, findings } = assessment.clone();
        Self {
            version: locked_source.format_version(),
            digest: Some(digest),
            severity,
            risk: assessment.compute_risk(trust),
            permissions,
            findings,
            ..Self::new(package_id, action, locked_source.to_string(), trust)
        }
    }

    pub fn to_audit_event(&self, scope: &Scope) -> AuditEvent {
        let to_recorded_finding = |finding: &Finding| RecordedFinding {
            rule: finding.rule.id.clone(),
            severity: finding.severity,
            file: finding.file.clone(),
            line: finding.line,
        };
        AuditEvent {
            kind: Some(self.kind),
            version: self.version.clone(),
            digest: self.digest,
            severity: self.severity,
            approval: self.approval,
            trust: Some(self.trust),
            risk: Some(self.risk),
            findings: self.findings.iter().take(100).map(to_recorded_finding).collect(),
            reason: self.reason.clone(),
            ..AuditEvent::new(
                self.action,
                self.name.to_string(),
                self.source.clone(),
                sys::to_slash_string(&scope.root),
            )
        }
    }
}

impl SyncReport {
    /// Adds the steps of `plan`, except those in the scope's state directory.
    pub(super) fn with_steps(mut self, context: &Context<'_>, plan: &Plan) -> Self {
        let visible_steps = plan.steps.iter().filter(|step| !step.path.starts_with(&context.scope.state_directory));
        self.steps.extend(visible_steps.map(|step| StepReport {
            action: match step.content {
                None => "delete",
                Some(Content::Symlink { .. }) => "link",
                Some(Content::Package(_) | Content::File { .. }) => "write",
            },
            path: context.scope.format_path(&step.path),
            backup_path: step.backup_path.as_deref().map(sys::to_slash_string),
        }));
        self
    }
}
