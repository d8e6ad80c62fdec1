//! Checks packages with the gate and the policies, and applies the user's overrides and the project's waivers.

use std::collections::BTreeSet;

use jiff::civil::Date;
use waggle_gate::{
    Approval, ApprovedTree, Assessment, Decision, NewRelease, PackageFacts, PolicySet, ScannedTree, WaiverState,
    evaluate_package,
};
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Error, Result};
use waggle_types::package::{Digest, PackageId, Severity, Tree};
use waggle_types::project::{LockedSource, Manifest, Waiver};
use waggle_types::text;
use waggle_types::text::get_utc_date;

use super::error::SyncError;
use super::{PackageChange, SyncOptions};
use crate::Context;
use crate::audit_log::AuditAction;
use crate::config::{ScopeKind, TrustStore};
use crate::workspace::Workspace;

pub const NOTHING_CHANGED: &str = "nothing was changed";

pub struct PolicyChecker<'a> {
    pub context: &'a Context<'a>,
    pub workspace: &'a Workspace,
    pub options: &'a SyncOptions,
    /// The clause that ends the error message if a package is rejected, such as `NOTHING_CHANGED`.
    pub consequence: &'static str,
}

/// A package to check.
#[derive(Clone, Copy)]
pub struct PolicySubject<'a> {
    pub package_id: &'a PackageId,
    pub locked_source: &'a LockedSource,
    pub tree: &'a Tree,
    pub release: ReleaseStatus,
}

/// The input of the minimum release age policy.
#[derive(Clone, Copy)]
pub enum ReleaseStatus {
    /// The release is not newly selected, so the policy does not apply.
    Locked,
    /// The release is newly selected. The value is its publish date, if that is known.
    New(Option<Date>),
}

pub struct ApprovedPackage {
    pub approved_tree: ApprovedTree,
    pub approval: Approval,
    pub assessment: Assessment,
    /// The reason recorded in the package's waivers.
    pub reason: Option<String>,
    /// The waivers that `--force` adds to the manifest.
    pub new_waivers: Vec<Waiver>,
}

struct RejectedPackage<'a> {
    subject: PolicySubject<'a>,
    scanned: ScannedTree,
    /// Whether the manifest waives every HIGH rule, but this user has not trusted those waivers.
    needs_trust: bool,
    /// The policy violations, which no flag overrides.
    policy_violations: Vec<String>,
}

impl PolicyChecker<'_> {
    /// Approves all of `subjects`, or fails and records the blocked ones in the audit log. `manifest` has the waivers.
    pub fn check_packages<'s>(
        &self,
        manifest: &Manifest,
        subjects: impl Iterator<Item = PolicySubject<'s>>,
    ) -> Result<Vec<ApprovedPackage>> {
        let mut approved_packages = Vec::new();
        let mut rejected = Vec::new();
        let mut used_waivers = Vec::new();
        let policies = self.workspace.get_policies(self.context)?;
        let scan_subject =
            |subject: PolicySubject<'s>| (subject, self.context.scan_tree(subject.tree.clone(), self.options.dry_run));
        for (subject, scanned) in parallel::map(subjects, scan_subject) {
            let decision = self.evaluate_subject(manifest, &policies, subject, &scanned)?;
            let Some(approved_tree) = scanned.approve(&decision) else {
                let mut policy_violations = decision.policy_violations;
                if decision.is_waiver_forbidden {
                    policy_violations.push("policy forbids `--force` and waivers".to_owned());
                }
                rejected.push(RejectedPackage {
                    subject,
                    scanned,
                    needs_trust: decision.needs_trust,
                    policy_violations,
                });
                continue;
            };
            let digest = scanned.tree().digest();
            let mut new_waivers = Vec::new();
            let mut reason = None;
            for rule in decision.waived_rules {
                let existing = find_valid_waiver(manifest, subject.package_id, digest, rule);
                let created = self.create_waiver(subject.package_id, digest, rule, existing);
                reason = reason.or_else(|| created.as_ref().or(existing)?.reason.clone());
                new_waivers.extend(created);
                used_waivers.push((digest, rule));
            }
            let assessment = scanned.into_assessment();
            approved_packages.push(ApprovedPackage {
                approved_tree,
                approval: decision.approval,
                assessment,
                reason,
                new_waivers,
            });
        }
        if !rejected.is_empty() {
            return Err(self.reject_packages(&rejected));
        }
        if !self.options.dry_run {
            let trust = TrustStore::new(&self.context.home);
            for (digest, rule) in used_waivers {
                trust.insert(digest, rule)?;
            }
        }
        Ok(approved_packages)
    }

    /// Evaluates one package, and asks the user to trust its waivers if nothing else blocks it.
    fn evaluate_subject(
        &self,
        manifest: &Manifest,
        policies: &PolicySet<'_>,
        subject: PolicySubject<'_>,
        scanned: &ScannedTree,
    ) -> Result<Decision> {
        let digest = scanned.tree().digest();
        let provenance = self.workspace.get_provenance(self.context, subject.locked_source);
        let new_release = match subject.release {
            ReleaseStatus::Locked => None,
            ReleaseStatus::New(publish_date) => Some(NewRelease { published: publish_date, today: get_utc_date() }),
        };
        let facts = PackageFacts { provenance: Some(&provenance), new_release, ..scanned.to_facts() };
        let find_waiver = |rule| find_valid_waiver(manifest, subject.package_id, digest, rule);
        let decision = evaluate_package(facts, policies, |rule| {
            match get_waiver_state(self.context, manifest, subject.package_id, digest, rule) {
                _ if self.options.force.is_some() => WaiverState::Trusted,
                WaiverState::Untrusted if self.options.trust => WaiverState::Trusted,
                state => state,
            }
        });
        let frontend = self.context.frontend;
        if !decision.needs_trust || !frontend.is_interactive() {
            return Ok(decision);
        }
        let rules = scanned.assessment().list_high_rules().into_iter();
        let reasons =
            rules.filter_map(|rule| Some(format!("the project's reason: {}", find_waiver(rule)?.reason.as_ref()?)));
        let details: Vec<_> = format_findings(self.context, subject.package_id, scanned, Severity::High)
            .into_iter()
            .chain(reasons)
            .collect();
        if frontend.confirm(
            &format!("This project waives HIGH findings in `{}`. Trust the waivers?", subject.package_id),
            &details,
        )? {
            return Ok(evaluate_package(facts, policies, |_| WaiverState::Trusted));
        }
        Ok(decision)
    }

    /// Returns the waiver that `--force` adds to the manifest, or `None` if `existing` needs no update.
    fn create_waiver(
        &self,
        package_id: &PackageId,
        digest: Digest,
        rule: &str,
        existing: Option<&Waiver>,
    ) -> Option<Waiver> {
        let force = self.options.force.as_ref()?;
        if existing.is_some() && force.reason.is_none() && force.expires.is_none() {
            return None;
        }
        let reason = force.reason.clone();
        Some(Waiver { package: package_id.clone(), rule: rule.to_owned(), digest, reason, expires: force.expires })
    }

    /// Returns the error for the `rejected` packages, and records them in the audit log unless this is a dry run.
    fn reject_packages(&self, rejected: &[RejectedPackage<'_>]) -> Error {
        let package_ids = rejected.iter().map(|rejected| rejected.subject.package_id.clone()).collect();
        let max_severity =
            rejected.iter().map(|rejected| rejected.scanned.assessment().severity).max().unwrap_or_default();
        let error = if rejected.iter().all(|rejected| rejected.needs_trust) {
            SyncError::UntrustedWaivers { package_ids }
        } else if max_severity < Severity::Critical
            && rejected.iter().any(|rejected| !rejected.policy_violations.is_empty())
        {
            SyncError::ForbiddenByPolicy { consequence: self.consequence, package_ids }
        } else {
            SyncError::Blocked { max_severity, consequence: self.consequence, package_ids }
        };
        let error = error.with_details(rejected.iter().flat_map(|rejected| self.list_rejection_details(rejected)));
        let create_event = |RejectedPackage {
                                subject: PolicySubject { package_id, locked_source, .. },
                                scanned,
                                policy_violations,
                                ..
                            }: &RejectedPackage<'_>| {
            let trust = self.workspace.get_package_trust(self.context, locked_source);
            let change = PackageChange::from_assessment(
                package_id,
                AuditAction::Block,
                locked_source,
                trust,
                scanned.tree().digest(),
                scanned.assessment(),
            );
            PackageChange { approval: Approval::Blocked, reason: policy_violations.first().cloned(), ..change }
                .to_audit_event(&self.context.scope)
        };
        if self.options.dry_run {
            return error;
        }
        let events: Vec<_> = rejected.iter().map(create_event).collect();
        error.with_details(self.context.get_audit_log().append("", &events).err())
    }

    fn list_rejection_details(
        &self,
        RejectedPackage { subject: PolicySubject { package_id, .. }, scanned, policy_violations, .. }: &RejectedPackage<
            '_,
        >,
    ) -> Vec<String> {
        let assessment = scanned.assessment();
        let digest = scanned.tree().digest();
        let min_severity = assessment.severity.clamp(Severity::Low, Severity::High);
        let mut details: Vec<_> =
            policy_violations.iter().map(|violation| format!("{package_id}: {violation}")).collect();
        details.extend(format_findings(self.context, package_id, scanned, min_severity));
        let waivers = self
            .workspace
            .manifest
            .waivers
            .iter()
            .filter(|waiver| (&waiver.package, waiver.digest) == (*package_id, digest));
        let expired = waivers.filter_map(|waiver| {
            Some((&waiver.rule, waiver.expires.filter(|expiry_date| *expiry_date < get_utc_date())?))
        });
        details.extend(
            expired.map(|(rule, expiry_date)| format!("{package_id}: its waiver of {rule} expired on {expiry_date}")),
        );
        // This digest was approved when it was locked, so a finding without a waiver did not block it at that time.
        if let Some(locked) = self.workspace.lockfile.packages.get(package_id).filter(|locked| locked.digest == digest)
        {
            let was_waived = |rule: &&str| {
                self.workspace.manifest.waivers.iter().any(|waiver| (waiver.digest, &*waiver.rule) == (digest, *rule))
            };
            let blocking_findings = assessment.findings.iter().filter(|finding| finding.severity >= Severity::High);
            let new_rules: BTreeSet<_> =
                blocking_findings.map(|finding| finding.rule.id.as_str()).filter(|rule| !was_waived(rule)).collect();
            if !new_rules.is_empty() {
                details.push(format!(
                    "{package_id}: the lockfile records the same files as {}; new findings in this version of waggle: {}",
                    locked.severity,
                    text::join_with_commas(new_rules)
                ));
            }
        }
        details
    }
}

/// Returns the unexpired waiver in `manifest` for `package_id`, `digest` and `rule`.
pub fn find_valid_waiver<'m>(
    manifest: &'m Manifest,
    package_id: &PackageId,
    digest: Digest,
    rule: &str,
) -> Option<&'m Waiver> {
    manifest.waivers.iter().find(|waiver| {
        (&waiver.package, waiver.rule.as_str(), waiver.digest) == (package_id, rule, digest)
            && waiver.expires.is_none_or(|expiry_date| get_utc_date() <= expiry_date)
    })
}

/// Returns whether `manifest` waives `rule` for `package_id` and `digest`, and whether this user trusts that waiver.
pub fn get_waiver_state(
    context: &Context<'_>,
    manifest: &Manifest,
    package_id: &PackageId,
    digest: Digest,
    rule: &'static str,
) -> WaiverState {
    match find_valid_waiver(manifest, package_id, digest, rule) {
        Some(_) if is_waiver_trusted(context, digest, rule) => WaiverState::Trusted,
        Some(_) => WaiverState::Untrusted,
        None => WaiverState::Absent,
    }
}

/// Returns whether this user created or trusted the waiver of `rule` for `digest`.
pub fn is_waiver_trusted(context: &Context<'_>, digest: Digest, rule: &'static str) -> bool {
    context.scope.kind == ScopeKind::User || TrustStore::new(&context.home).contains(digest, rule)
}

/// Returns the lines that describe the findings of at least `min_severity`. Each rule is explained only once.
fn format_findings(
    context: &Context<'_>,
    package_id: &PackageId,
    scanned: &ScannedTree,
    min_severity: Severity,
) -> Vec<String> {
    let summary = scanned.assessment().summarize_findings(min_severity, context.frontend.is_verbose());
    let mut lines = Vec::new();
    for group in &summary.groups {
        lines.push(format!("{package_id}: {}", group.first));
        lines.extend(group.format_excerpts().iter().map(|excerpt| format!("    {excerpt}")));
        lines.extend(group.introduces_rule.then(|| format!("    {} {}", group.first.rule.why, group.first.rule.fix)));
    }
    lines.extend(summary.describe_omissions().map(|omissions| format!("{package_id}: {omissions}")));
    lines
}
