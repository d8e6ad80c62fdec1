//! Converts a scan report to SARIF, which code-scanning services read.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use waggle_core::scan::{ScanReport, ScannedPackage};
use waggle_gate as gate;
use waggle_gate::SourceLocation;
use waggle_gate::{Finding, Rule};
use waggle_types::package::Severity;

use crate::output::sarif::CodeFlow;
use crate::output::sarif::{
    Configuration, Invocation, Level, Location, Log, Notification, ReportingDescriptor, RuleProperties, SarifResult,
    Suppression, Text, escape_message,
};

const URI_ESCAPED_CHARACTERS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub(super) fn log(report: &ScanReport) -> Log {
    let mut results = Vec::new();
    for package in &report.packages {
        results.extend(package.assessment.findings.iter().map(|finding| convert_finding(package, finding)));
    }
    Log::new(gate::rules().iter().map(convert_rule).collect(), results, create_invocation(report))
}

/// Reports the problems that are not findings: unreadable paths, policy violations and an understated lockfile.
fn create_invocation(report: &ScanReport) -> Invocation {
    let errors = report.errors.iter().map(|error| (&error.path, &error.message));
    let violations = report.packages.iter().flat_map(|package| {
        package.policy_violations.iter().chain(&package.lockfile_omissions).map(|message| (&package.path, message))
    });
    let create_notification = |(path, message)| Notification {
        level: Level::Error,
        message: Text::new(escape_message(&format!("{path}: {message}"))),
    };
    Invocation {
        execution_successful: report.errors.is_empty(),
        tool_execution_notifications: errors.chain(violations).map(create_notification).collect(),
    }
}

/// Returns the SARIF level of `severity`, and a score in the range that GitHub displays under the same name.
fn get_level_and_score(severity: Severity) -> (Level, &'static str) {
    match severity {
        Severity::Critical => (Level::Error, "9.5"),
        Severity::High => (Level::Error, "8.0"),
        Severity::Medium => (Level::Warning, "5.5"),
        Severity::Low | Severity::Clean => (Level::Note, "2.0"),
    }
}

fn convert_rule(Rule { id, severity, message, why, fix }: &Rule) -> ReportingDescriptor {
    let (level, security_severity) = get_level_and_score(*severity);
    ReportingDescriptor {
        id: id.clone(),
        short_description: Text::new(format!("The package {message}")),
        full_description: Text::new(why),
        help: Text::new(fix),
        default_configuration: Configuration { level },
        properties: RuleProperties { tags: ["security"], security_severity },
    }
}

fn convert_finding(package: &ScannedPackage, finding: &Finding) -> SarifResult {
    let Rule { id, message, why, .. } = finding.rule;
    let locate_source = |SourceLocation { file, line, excerpt }: SourceLocation| {
        convert_location(package, &Finding { file, line, excerpt, source: None, ..*finding })
    };
    let create_flow = |source| CodeFlow::new(locate_source(source), convert_location(package, finding));
    SarifResult {
        rule_id: id.clone(),
        level: get_level_and_score(finding.severity).0,
        message: Text::new(format!("{} {message}. {why}", escape_message(&finding.file))),
        locations: [convert_location(package, finding)],
        code_flows: finding.source.clone().map(create_flow).into_iter().collect(),
        suppressions: if package.waived_rules.contains(id.as_str()) { vec![Suppression::External] } else { Vec::new() },
    }
}

fn convert_location(package: &ScannedPackage, finding: &Finding) -> Location {
    let (file, line) = package.locate_finding(finding);
    let uri = match url::Url::from_file_path(&file) {
        Ok(absolute) => absolute.into(),
        Err(()) => utf8_percent_encode(file.trim_start_matches("./"), URI_ESCAPED_CHARACTERS).to_string(),
    };
    Location::new(uri, line, &finding.excerpt)
}
