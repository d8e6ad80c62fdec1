//! The subset of SARIF 2.1.0 that waggle writes. The type and field names are those of the specification.

use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
struct Run {
    tool: Tool,
    results: Vec<SarifResult>,
    invocations: [Invocation; 1],
}

#[derive(Serialize)]
struct Tool {
    driver: Driver,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Driver {
    name: &'static str,
    semantic_version: &'static str,
    rules: Vec<ReportingDescriptor>,
}

/// A rule.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReportingDescriptor {
    pub id: String,
    pub short_description: Text,
    pub full_description: Text,
    pub help: Text,
    pub default_configuration: Configuration,
    pub properties: RuleProperties,
}

#[derive(Serialize)]
pub(crate) struct Configuration {
    pub level: Level,
}

/// The properties that GitHub code scanning reads.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct RuleProperties {
    pub tags: [&'static str; 1],
    pub security_severity: &'static str,
}

/// A finding.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SarifResult {
    pub rule_id: String,
    pub level: Level,
    pub message: Text,
    pub locations: [Location; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub code_flows: Vec<CodeFlow>,
    pub suppressions: Vec<Suppression>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CodeFlow {
    thread_flows: [ThreadFlow; 1],
}

#[derive(Serialize)]
struct ThreadFlow {
    locations: [ThreadFlowLocation; 2],
}

#[derive(Serialize)]
struct ThreadFlowLocation {
    location: Location,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Location {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: Region,
}

#[derive(Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    snippet: Text,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Suppression {
    /// The suppression is stored outside the scanned file.
    External,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Invocation {
    pub execution_successful: bool,
    pub tool_execution_notifications: Vec<Notification>,
}

#[derive(Serialize)]
pub(crate) struct Notification {
    pub level: Level,
    pub message: Text,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Level {
    Error,
    Warning,
    Note,
}

#[derive(Serialize)]
pub(crate) struct Text {
    text: String,
}

impl Log {
    pub(crate) fn new(rules: Vec<ReportingDescriptor>, results: Vec<SarifResult>, invocation: Invocation) -> Self {
        let driver = Driver { name: "waggle", semantic_version: env!("CARGO_PKG_VERSION"), rules };
        Self {
            schema: "https://json.schemastore.org/sarif-2.1.0.json",
            version: "2.1.0",
            runs: [Run { tool: Tool { driver }, results, invocations: [invocation] }],
        }
    }
}

impl CodeFlow {
    pub(crate) fn new(source: Location, sink: Location) -> Self {
        Self {
            thread_flows: [ThreadFlow { locations: [source, sink].map(|location| ThreadFlowLocation { location }) }],
        }
    }
}

impl Location {
    pub(crate) fn new(uri: String, start_line: usize, snippet: &str) -> Self {
        let region = Region { start_line, snippet: Text::new(snippet) };
        Self { physical_location: PhysicalLocation { artifact_location: ArtifactLocation { uri }, region } }
    }
}

impl Text {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

/// Replaces the characters that are syntax in a SARIF message: brackets form links, and braces are placeholders.
pub(crate) fn escape_message(text: &str) -> String {
    text.replace(['[', ']', '{', '}'], "_")
}
