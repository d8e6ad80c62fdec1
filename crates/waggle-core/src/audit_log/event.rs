use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use waggle_gate::{Approval, Risk, SourceTrust};
use waggle_types::package::{Digest, Kind, Severity};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AuditAction {
    Install,
    Restore,
    Update,
    Remove,
    Enable,
    Disable,
    Keep,
    Rollback,
    Block,
    /// An MCP server's tools were recorded in the lockfile.
    Pin,
    /// `audit review` ran a two-participant model review of a package.
    Review,
    /// A package was linked to or unlinked from an agent.
    Link,
    /// waggle's own files changed, but no package did.
    Sync,
}

impl AuditAction {
    pub const ALL: [Self; 13] = [
        Self::Install,
        Self::Restore,
        Self::Update,
        Self::Remove,
        Self::Enable,
        Self::Disable,
        Self::Keep,
        Self::Rollback,
        Self::Block,
        Self::Pin,
        Self::Review,
        Self::Link,
        Self::Sync,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Install => "install",
            Self::Restore => "restore",
            Self::Update => "update",
            Self::Remove => "remove",
            Self::Enable => "enable",
            Self::Disable => "disable",
            Self::Keep => "keep",
            Self::Rollback => "rollback",
            Self::Block => "block",
            Self::Pin => "pin",
            Self::Review => "review",
            Self::Link => "link",
            Self::Sync => "sync",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AuditEvent {
    pub time: Timestamp,
    pub action: AuditAction,
    pub package: String,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<Digest>,
    pub severity: Severity,
    pub approval: Approval,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trust: Option<SourceTrust>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<RecordedFinding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The project root, or the home directory for the user scope.
    pub scope: String,
}

/// A finding without its excerpt, which could hold a secret.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedFinding {
    pub rule: String,
    pub severity: Severity,
    pub file: String,
    pub line: usize,
}

impl AuditEvent {
    pub fn new(action: AuditAction, package: String, source: String, scope: String) -> Self {
        Self {
            time: Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default(),
            action,
            package,
            kind: None,
            source,
            version: None,
            digest: None,
            severity: Severity::Clean,
            approval: Approval::Standard,
            trust: None,
            risk: None,
            findings: Vec::new(),
            reason: None,
            scope,
        }
    }
}
