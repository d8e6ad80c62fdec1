//! The parts of a package's scan result that the lockfile stores: its severity and its permissions.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Severity {
    #[default]
    Clean,
    Low,
    Medium,
    High,
    Critical,
}

impl Severity {
    pub const FINDING_LEVELS: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Critical];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Clean => "clean",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
            Self::Critical => "critical",
        }
    }
}

impl TryFrom<String> for Severity {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut severities = Self::FINDING_LEVELS.into_iter().chain([Self::Clean]);
        severities
            .find(|severity| severity.as_str().eq_ignore_ascii_case(&text))
            .ok_or_else(|| format!("`{text}` is not a severity"))
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.as_str().to_ascii_uppercase())
    }
}

/// The network hosts, programs, secrets and write paths that a package's instructions and scripts use.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Permissions {
    pub hosts: BTreeSet<String>,
    pub programs: BTreeSet<String>,
    pub secrets: BTreeSet<String>,
    pub writes: BTreeSet<String>,
}

impl Permissions {
    /// Returns each non-empty permission set with its key in the lockfile.
    pub fn iter_by_kind(&self) -> impl Iterator<Item = (&'static str, &BTreeSet<String>)> {
        [("hosts", &self.hosts), ("programs", &self.programs), ("secrets", &self.secrets), ("writes", &self.writes)]
            .into_iter()
            .filter(|(_, values)| !values.is_empty())
    }

    /// Returns the permissions that are in `self` and not in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        Self {
            hosts: &self.hosts - &other.hosts,
            programs: &self.programs - &other.programs,
            secrets: &self.secrets - &other.secrets,
            writes: &self.writes - &other.writes,
        }
    }
}
