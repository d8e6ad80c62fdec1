//! Decides whether a package is blocked. Every command calls [`evaluate_package`], so no two can disagree.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use waggle_types::package::{Severity, Tree};
use waggle_types::project::Provenance;

use crate::{Assessment, Finding, PolicySet};

/// What is known about a package. A policy rule is skipped if the field that it needs is `None`.
#[derive(Clone, Copy)]
pub struct PackageFacts<'a> {
    pub assessment: &'a Assessment,
    pub tree: Option<&'a Tree>,
    pub provenance: Option<&'a Provenance>,
    /// Set if the package's release is being selected now, and is not already locked.
    pub new_release: Option<NewRelease>,
}

#[derive(Clone, Copy)]
pub struct NewRelease {
    /// The publication date, if the source gives one.
    pub published: Option<Date>,
    pub today: Date,
}

/// Whether one rule is waived for a package.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WaiverState {
    Absent,
    /// The project's manifest has a waiver that the user has not trusted.
    Untrusted,
    Trusted,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Decision {
    pub approval: Approval,
    /// The rules with HIGH findings that a trusted waiver covers.
    pub waived_rules: BTreeSet<&'static str>,
    /// The rules with HIGH findings that only an untrusted waiver covers.
    pub untrusted_rules: BTreeSet<&'static str>,
    /// No waiver or flag overrides these.
    pub policy_violations: Vec<String>,
    /// The package needs a waiver, and a policy forbids waivers.
    pub is_waiver_forbidden: bool,
    /// The package is blocked only because its waivers are not trusted.
    pub needs_trust: bool,
}

impl<'a> PackageFacts<'a> {
    pub fn new(assessment: &'a Assessment) -> Self {
        Self { assessment, tree: None, provenance: None, new_release: None }
    }
}

impl Decision {
    pub fn is_blocked(&self) -> bool {
        self.approval == Approval::Blocked
    }

    /// Returns whether `finding` blocks the package by itself.
    pub fn is_blocked_by(&self, finding: &Finding) -> bool {
        let is_waived = self.waived_rules.contains(finding.rule.id.as_str());
        finding.severity == Severity::Critical || (finding.severity == Severity::High && !is_waived)
    }
}

/// Applies `policies` and waivers to a scanned package. `get_waiver` is called with the ID of each rule that has a HIGH
/// finding. A CRITICAL finding or a policy violation blocks the package whatever is waived.
pub fn evaluate_package(
    package: PackageFacts<'_>,
    policies: &PolicySet<'_>,
    get_waiver: impl Fn(&'static str) -> WaiverState,
) -> Decision {
    let assessment = package.assessment;
    let mut policy_violations = policies.list_violations(assessment, package.provenance);
    if let Some(tree) = package.tree {
        policy_violations.extend(policies.list_server_violations(tree, assessment));
    }
    policy_violations.extend(check_release_age(package, policies));

    let high_rules = assessment.list_high_rules();
    let select_rules = |state: WaiverState| -> BTreeSet<_> {
        high_rules.iter().copied().filter(|rule| policies.allows_waivers() && get_waiver(rule) == state).collect()
    };
    let waived_rules = select_rules(WaiverState::Trusted);
    let untrusted_rules = select_rules(WaiverState::Untrusted);
    let approval = match assessment.severity {
        _ if !policy_violations.is_empty() => Approval::Blocked,
        Severity::Clean => Approval::Standard,
        Severity::Low | Severity::Medium => Approval::Review,
        Severity::High if waived_rules == high_rules => Approval::ForceOverride,
        Severity::High | Severity::Critical => Approval::Blocked,
    };
    let is_high = assessment.severity == Severity::High;
    let has_all_waivers = waived_rules.len() + untrusted_rules.len() == high_rules.len();
    Decision {
        approval,
        is_waiver_forbidden: is_high && !policies.allows_waivers(),
        needs_trust: is_high && policy_violations.is_empty() && has_all_waivers && !untrusted_rules.is_empty(),
        waived_rules,
        untrusted_rules,
        policy_violations,
    }
}

fn check_release_age(package: PackageFacts<'_>, policies: &PolicySet<'_>) -> Option<String> {
    let release = package.new_release?;
    let cutoff = policies.get_release_cutoff(release.today)?;
    if matches!(&*package.provenance?.location, "builtin" | "local") {
        return None;
    }
    match release.published {
        Some(date) if date <= cutoff => None,
        Some(date) => Some(format!("policy takes only releases up to {cutoff}, and this one is from {date}")),
        None => Some("policy sets a minimum release age, and its source gives no date".to_owned()),
    }
}

/// The outcome of applying policies and waivers to a scan result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Approval {
    /// The package is allowed and has no findings.
    Standard,
    /// The package is allowed and has only LOW or MEDIUM findings.
    Review,
    Blocked,
    /// The package is allowed because all of its HIGH findings are waived.
    ForceOverride,
}

#[cfg(test)]
mod tests {
    use waggle_types::project::Policy;

    use super::*;

    fn create_assessment(severity: Severity) -> Assessment {
        let create_finding = |id: &str| Finding {
            rule: crate::find_rule(id).unwrap(),
            severity,
            file: String::new(),
            line: 1,
            excerpt: String::new(),
            qualifier: None,
            source: None,
        };
        Assessment {
            severity,
            findings: ["download-run", "decode-run"].map(create_finding).into(),
            ..Assessment::default()
        }
    }

    #[test]
    fn only_trusted_waivers_of_every_rule_unblock_a_high_package() {
        use WaiverState::{Absent, Trusted, Untrusted};
        for (severity, waivers, approval, needs_trust) in [
            (Severity::Medium, [Absent, Absent], Approval::Review, false),
            (Severity::High, [Trusted, Trusted], Approval::ForceOverride, false),
            (Severity::High, [Trusted, Absent], Approval::Blocked, false),
            (Severity::High, [Trusted, Untrusted], Approval::Blocked, true),
            (Severity::High, [Absent, Untrusted], Approval::Blocked, false),
            (Severity::Critical, [Trusted, Trusted], Approval::Blocked, false),
        ] {
            let assessment = create_assessment(severity);
            let get_waiver = |rule| waivers[usize::from(rule == "decode-run")];
            let decision = evaluate_package(PackageFacts::new(&assessment), &PolicySet::default(), get_waiver);
            assert_eq!((decision.approval, decision.needs_trust), (approval, needs_trust), "{severity} {waivers:?}");
        }
    }

    #[test]
    fn no_waiver_overrides_a_policy() {
        let assessment = create_assessment(Severity::High);
        for source in ["allow-force = false", "block = 'medium'"] {
            let policy: Policy = toml::from_str(source).unwrap();
            let mut policies = PolicySet::default();
            policies.insert("the policy", &policy);
            let decision = evaluate_package(PackageFacts::new(&assessment), &policies, |_| WaiverState::Trusted);
            assert!(decision.is_blocked() && !decision.needs_trust, "{source}");
        }
    }
}
