//! The policies that apply to a package. Each is checked separately, so none can relax another.

use jiff::civil::Date;
use waggle_types::package::Tree;
use waggle_types::project::{Policy, Provenance, normalize_url};

use crate::{Assessment, list_server_inputs};

/// A set of policies, each with the label by which messages refer to it.
#[derive(Default)]
pub struct PolicySet<'a> {
    policies: Vec<(&'a str, &'a Policy)>,
    home_directory: String,
}

impl<'a> PolicySet<'a> {
    /// Returns an empty set. `home_directory` is the value of `~` in path patterns.
    pub fn new(home_directory: String) -> Self {
        Self { policies: Vec::new(), home_directory }
    }

    /// Adds `policy`, unless the set already has an equal one.
    pub fn insert(&mut self, label: &'a str, policy: &'a Policy) {
        if !self.policies.iter().any(|(_, existing_policy)| *existing_policy == policy) {
            self.policies.push((label, policy));
        }
    }

    pub fn allows_waivers(&self) -> bool {
        self.policies.iter().all(|(_, policy)| policy.allows_waivers())
    }

    /// Returns the latest release date that `min-release-age` allows on `today`.
    pub fn get_release_cutoff(&self, today: Date) -> Option<Date> {
        self.policies.iter().filter_map(|(_, policy)| policy.get_release_cutoff(today)).min()
    }

    /// Returns a message for each policy that does not allow the repository at `url` as a source.
    pub fn list_source_violations(&self, url: &str) -> Vec<String> {
        self.list_violations(
            &Assessment::default(),
            Some(&Provenance { location: normalize_url(url), catalog_source: None }),
        )
    }

    pub(crate) fn list_violations(&self, assessment: &Assessment, provenance: Option<&Provenance>) -> Vec<String> {
        let mut violations = Vec::new();
        for (label, policy) in &self.policies {
            let source_violation = provenance.and_then(|provenance| policy.find_source_violation(provenance));
            let content_violations =
                policy.list_violations(assessment.severity, &assessment.permissions, &self.home_directory);
            violations.extend(
                source_violation.into_iter().chain(content_violations).map(|message| format!("{label} {message}")),
            );
        }
        violations
    }

    /// Returns a message for each policy that denies a secret with which an MCP server in `tree` is started.
    pub(crate) fn list_server_violations(&self, tree: &Tree, assessment: &Assessment) -> Vec<String> {
        let mut violations = Vec::new();
        for (label, policy) in self.policies.iter().filter(|(_, policy)| policy.has_denied_secrets()) {
            let inputs = &list_server_inputs(tree) - &assessment.permissions.secrets;
            if let Some(input) = inputs.iter().find(|input| policy.denies_secret(input, &self.home_directory)) {
                violations.push(format!("{label} does not allow `{input}` among its secrets"));
            }
        }
        violations
    }
}
