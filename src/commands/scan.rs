//! The `audit scan` and `audit rules` commands.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use waggle_core::scan;
use waggle_core::scan::{RuleList, ScanError, ScanReport, ScannedPackage, TargetKind};
use waggle_gate::Qualifier;
use waggle_gate::{Assessment, Rule};
use waggle_types::error::{Exit, Result};
use waggle_types::package::Severity;
use waggle_types::text;

use super::flags::create_enum_parser;
use super::{Invocation, sarif};
use crate::error::CodeExt;
use crate::output::{Annotation, Line, Render, TextBuffer, style};

#[derive(Args)]
pub(super) struct ScanArgs {
    /// Installed names, or paths of skills, plugins, parent directories or archives [default: everything that agents
    /// load in this scope]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Exit 3 only on a policy violation, or an unwaived finding of at least this severity [default: the threshold
    /// that `install` uses]
    #[arg(long, value_name = "SEVERITY", ignore_case = true, value_parser = create_enum_parser(Severity::FINDING_LEVELS, Severity::as_str))]
    fail_on: Option<Severity>,
    /// Also apply this manifest's policy, and use only its waivers
    #[arg(long, value_name = "FILE")]
    waivers: Option<PathBuf>,
    /// Like --waivers, with the manifests at this git ref, such as the base branch of a pull request
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    /// Trust the manifest's waivers for the scanned packages
    #[arg(long, conflicts_with_all = ["waivers", "base"])]
    trust: bool,
    /// The output format
    #[arg(long, ignore_case = true, default_value = "text")]
    format: OutputFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputFormat {
    Text,
    Json,
    Sarif,
}

impl ScanArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let options = scan::ScanOptions {
            paths: self.paths,
            fail_on: self.fail_on,
            waivers_file: self.waivers,
            base_ref: self.base,
            trust_waivers: self.trust,
        };
        let report = scan::run_scan(&invocation.context, &options)?;
        let findings =
            report.packages.iter().flat_map(|package| package.assessment.findings.iter().map(move |it| (package, it)));
        let annotations =
            findings.filter(|(_, finding)| finding.severity >= Severity::Medium).map(|(package, finding)| {
                let (file, line) = package.locate_finding(finding);
                let Rule { id, message, why, .. } = finding.rule;
                let is_blocking = finding.severity >= Severity::High && !package.waived_rules.contains(id.as_str());
                let level = if is_blocking { "error" } else { "warning" };
                let file = waggle_sys::normalize_path(&invocation.context.cwd.join(file));
                Annotation {
                    level,
                    file,
                    line,
                    title: format!("{} {id}", finding.severity),
                    message: format!("{} {message}. {why}", package.name),
                }
            });
        let create_annotation = |path: &str, message: &String| Annotation {
            level: "error",
            file: waggle_sys::normalize_path(&invocation.context.cwd.join(path)),
            line: 1,
            title: "waggle audit scan".to_owned(),
            message: format!("{path}: {message}"),
        };
        let violations = report.packages.iter().flat_map(|package| {
            package
                .policy_violations
                .iter()
                .chain(&package.lockfile_omissions)
                .map(|it| create_annotation(&package.path, it))
        });
        let errors = report.errors.iter().map(|error| create_annotation(&error.path, &error.message));
        for ScanError { path, code, message } in report.errors.iter().filter(|_| !invocation.terminal.is_json()) {
            invocation
                .context
                .frontend
                .report_error(&code.error(format!("`{path}` was not scanned: {}", text::summarize(message, 400))));
        }
        invocation.terminal.write_annotations(
            errors.chain(violations).chain(annotations),
            matches!(self.format, OutputFormat::Text),
        )?;
        match self.format {
            OutputFormat::Text => return invocation.terminal.print_report(&report),
            OutputFormat::Json => invocation.terminal.write_json(&report)?,
            OutputFormat::Sarif => invocation.terminal.write_json(&sarif::log(&report))?,
        }
        Ok(report.get_exit_status())
    }
}

pub(super) fn render_assessment(assessment: &Assessment, waived_rules: &BTreeSet<&str>, output: &mut TextBuffer) {
    let summary = assessment.summarize_findings(Severity::Low, output.verbose);
    for group in &summary.groups {
        let finding = group.first;
        let Rule { id, message, why, fix, .. } = finding.rule;
        let note = waived_rules.contains(id.as_str()).then_some("waived").or(finding.qualifier.map(Qualifier::as_str));
        let suffix = note.map_or_default(|note| format!(", {note}"));
        let description = format!(" {}:{}: {message} ", finding.file, finding.line);
        let severity = Line::plain("  ").append_styled(style::for_severity(finding.severity), finding.severity);
        output.write_styled_line(
            severity.append_plain(description).append_styled(style::DIM, format_args!("[{id}{suffix}]")),
        );
        for excerpt in group.format_excerpts() {
            output.write_styled_line(Line::new(style::DIM, format_args!("      {excerpt}")));
        }
        if group.introduces_rule {
            output.write_line(format_args!("      {why} {fix}"));
        }
    }
    if let Some(omissions) = summary.describe_omissions() {
        output.write_line(format_args!("  {omissions}"));
    }
    output.write_fields(
        assessment.permissions.iter_by_kind().map(|(kind, values)| (kind, text::join_with_commas(values))),
    );
}

/// Prints the waivers that an unmanaged package or file needs, because `install --force` cannot record them.
fn render_waivers(package: &ScannedPackage, output: &mut TextBuffer) {
    let is_waivable = package.assessment.severity == Severity::High && package.policy_violations.is_empty();
    let Some(package_id) = package.unmanaged_id.as_ref().filter(|_| is_waivable) else { return };
    let high_findings = package.assessment.findings.iter().filter(|finding| finding.severity == Severity::High);
    let rules: BTreeSet<_> = high_findings.map(|finding| finding.rule.id.as_str()).collect();
    for rule in
        rules.into_iter().filter(|rule| !package.waived_rules.contains(rule) && !package.untrusted_rules.contains(rule))
    {
        output.write_line("  To accept the risk, add this to waggle.toml:");
        let lines = ["[[waivers]]".to_owned(), format!("package = \"{package_id}\""), format!("rule = \"{rule}\"")];
        for line in lines.into_iter().chain([format!("digest = \"{}\"", package.digest)]) {
            output.write_styled_line(Line::new(style::DIM, format_args!("    {line}")));
        }
    }
}

impl Render for ScanReport {
    fn render(&self, output: &mut TextBuffer) {
        // Clean files are omitted by default, because a project can have hundreds of command and rule files.
        let is_listed = |package: &&ScannedPackage| {
            package.kind != TargetKind::File || package.blocked || package.assessment.severity > Severity::Clean
        };
        let is_verbose = output.verbose || self.packages.len() == 1;
        let get_listed_packages = || self.packages.iter().filter(|package| is_verbose || is_listed(package));
        let name_width = get_listed_packages().map(|package| package.name.chars().count()).max().unwrap_or(0);
        for package in get_listed_packages() {
            let severity = package.assessment.severity;
            let severity_label = Line::new(style::for_severity(severity), format_args!("{severity:<9}"));
            output.write_styled_line(
                severity_label
                    .append_styled(style::BOLD, format_args!("{:<name_width$}", package.name))
                    .append_styled(style::DIM, format_args!("  {}", package.path)),
            );
            for violation in package.policy_violations.iter().chain(&package.lockfile_omissions) {
                output.write_styled_line(Line::new(style::ERROR, format_args!("  {violation}")));
            }
            if severity > Severity::Clean || self.packages.len() == 1 || output.verbose {
                render_assessment(&package.assessment, &package.waived_rules, output);
            }
            render_waivers(package, output);
        }
        let blocked_count = self.packages.iter().filter(|package| package.blocked).count();
        let file_count = self.packages.iter().filter(|package| package.kind == TargetKind::File).count();
        let package_count_text = text::format_count(self.packages.len() - file_count, "package");
        let file_count_text =
            if file_count == 0 { String::new() } else { format!(" and {}", text::format_count(file_count, "file")) };
        let errors =
            if self.errors.is_empty() { String::new() } else { format!("; {} could not be read", self.errors.len()) };
        output.write_line(format_args!(
            "Scanned {package_count_text}{file_count_text}; {blocked_count} would be blocked{errors}"
        ));
        if self.packages.iter().any(|package| !package.lockfile_omissions.is_empty()) {
            output.write_line(
                "The lockfile understates the scan results. Run `waggle install`, and review the waggle.lock diff.",
            );
        }
        let untrusted_names =
            text::join_with_commas(self.packages.iter().filter(|it| !it.untrusted_rules.is_empty()).map(|it| &it.name));
        if !untrusted_names.is_empty() {
            output.write_line(format_args!(
                "The manifest has waivers for {untrusted_names} that are not trusted on this machine. \
                 Run `waggle audit scan --trust` to trust them. \
                 In CI, a waiver applies only if it is in the manifest given by `--base REF` or `--waivers FILE`."
            ));
        }
    }

    fn get_exit_status(&self) -> Exit {
        self.exit
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        self.ok && self.packages.iter().all(|package| package.assessment.severity == Severity::Clean)
    }
}

impl Render for RuleList {
    fn render(&self, output: &mut TextBuffer) {
        let format_rule_row = |rule: &&Rule| {
            vec![
                Line::new(style::BOLD, &rule.id),
                Line::new(style::for_severity(rule.severity), rule.severity),
                Line::plain(&rule.message),
            ]
        };
        output.write_table_with_headers(0, &["Rule", "Severity", "Finding"], self.rules.iter().map(format_rule_row));
        if let [rule] = self.rules[..] {
            output.write_fields([("why", rule.why.clone()), ("fix", rule.fix.clone())]);
        }
    }
}
