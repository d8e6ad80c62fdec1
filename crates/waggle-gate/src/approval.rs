//! Scanned and approved trees. Only this module can construct an [`ApprovedTree`], so installation requires a scan.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use waggle_types::error::Result;
use waggle_types::package::plugin::SkillDerivation;
use waggle_types::package::{Severity, Tree};

use crate::rules::rule;
use crate::{Assessment, Decision, PackageFacts};

/// A tree together with its scan result.
#[derive(Debug)]
pub struct ScannedTree {
    tree: Tree,
    assessment: Assessment,
}

/// A tree that passed the gate. The installer accepts package files only as this type.
#[derive(Debug, Clone)]
pub struct ApprovedTree(Tree);

/// The trust level of a package's source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceTrust {
    Builtin,
    Local,
    Catalog,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Risk {
    Low,
    Medium,
    High,
    Critical,
}

impl ScannedTree {
    pub(crate) fn new(tree: Tree, assessment: Assessment) -> Self {
        Self { tree, assessment }
    }

    pub fn assessment(&self) -> &Assessment {
        &self.assessment
    }

    pub fn into_assessment(self) -> Assessment {
        self.assessment
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Returns the facts that the scan established.
    pub fn to_facts(&self) -> PackageFacts<'_> {
        PackageFacts { tree: Some(&self.tree), ..PackageFacts::new(&self.assessment) }
    }

    /// Returns the tree for installation, unless `decision` blocks it or does not waive this scan's HIGH findings.
    pub fn approve(&self, decision: &Decision) -> Option<ApprovedTree> {
        let is_waived = self.assessment.list_high_rules().is_subset(&decision.waived_rules);
        let is_allowed = !decision.is_blocked() && is_waived && self.assessment.severity < Severity::Critical;
        is_allowed.then(|| ApprovedTree(self.tree.clone()))
    }
}

impl ApprovedTree {
    pub fn tree(&self) -> &Tree {
        &self.0
    }

    /// Returns the tree of one of this plugin's skills. It needs no new scan, because `derivation` only rewrites paths
    /// in files that the gate has scanned.
    pub fn derive_component(&self, derivation: &SkillDerivation) -> Result<Self> {
        derivation.derive_tree(&self.0).map(Self)
    }
}

impl Assessment {
    /// Returns the IDs of the rules that have a HIGH finding. Each needs a waiver.
    pub fn list_high_rules(&self) -> BTreeSet<&'static str> {
        let high_findings = self.findings.iter().filter(|finding| finding.severity == Severity::High);
        high_findings.map(|finding| finding.rule.id.as_str()).collect()
    }

    pub fn compute_risk(&self, trust: SourceTrust) -> Risk {
        match self.severity {
            Severity::Critical => Risk::Critical,
            Severity::High => Risk::High,
            Severity::Medium => Risk::Medium,
            Severity::Clean | Severity::Low if self.describe_untrusted_source_risk(trust).is_some() => Risk::Medium,
            Severity::Clean | Severity::Low => Risk::Low,
        }
    }

    /// Returns the reason to warn about a package from an unknown source, regardless of its severity: it reads secrets,
    /// or it runs commands automatically.
    pub fn describe_untrusted_source_risk(&self, trust: SourceTrust) -> Option<String> {
        if trust != SourceTrust::Unknown {
            None
        } else if !self.permissions.secrets.is_empty() {
            Some(format!("reads secrets ({})", waggle_types::text::join_with_commas(&self.permissions.secrets)))
        } else {
            let has_automatic_command = self.findings.iter().any(|finding| finding.rule == rule!("runs-by-itself"));
            has_automatic_command.then(|| "runs commands automatically".to_owned())
        }
    }
}
