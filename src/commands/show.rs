use clap::Args;
use waggle_core::inventory::{plugins, servers, skills};
use waggle_core::requirements::RequirementOptions;
use waggle_core::sources::PackageSelection;
use waggle_types::error::{Code, Exit, Result};
use waggle_types::package::{Kind, Name, Severity};
use waggle_types::text;

use super::{Invocation, scan};
use crate::ops::show::{self, CollectionReport, ContentReport, FileContent, FileSummary, PackageReport, ShowReport};
use crate::output::{Line, Render, TextBuffer, style};

const MAX_LISTED_FILES: usize = 20;

#[derive(Args)]
pub(super) struct ShowArgs {
    /// An installed or catalog name, a path, owner/repo[/path][#ref], a git URL or an archive
    spec: String,
    /// Print the instructions that agents would load
    #[arg(long)]
    content: bool,
    /// Print this file of the package
    #[arg(long, value_name = "PATH", conflicts_with = "content")]
    file: Option<String>,
    /// Select this skill from the source, by name or path
    #[arg(short, long, value_name = "NAME")]
    skill: Option<String>,
    /// Select this plugin from the source, by name or path
    #[arg(short, long, value_name = "NAME", conflicts_with = "skill")]
    plugin: Option<String>,
    /// Look up the name in this catalog source, path or URL
    #[arg(long, value_name = "SOURCE")]
    from: Option<String>,
}

impl ShowArgs {
    pub(super) fn run(self, invocation: &Invocation<'_>, kind: Option<Kind>) -> Result<Exit> {
        let Self { spec, content, file, skill, plugin, from } = self;
        let kind = kind.or(plugin.as_ref().map(|_| Kind::Plugin));
        let selection = PackageSelection { names: skill.into_iter().chain(plugin).collect(), ..Default::default() };
        let options = RequirementOptions { specs: vec![spec], kind, selection, from, ..RequirementOptions::default() };
        if content || file.is_some() {
            invocation.print_report(show::read_content(&invocation.context, &options, file.as_deref()))
        } else {
            invocation.print_report(show::show_packages(&invocation.context, &options))
        }
    }

    /// Like `run`, but the report of an installed package also has its state and the details of its kind.
    pub(super) fn run_for_kind(self, invocation: &Invocation<'_>, kind: Kind) -> Result<Exit> {
        let has_flags =
            self.content || [&self.file, &self.skill, &self.plugin, &self.from].iter().any(|it| it.is_some());
        let Some(name) = self.spec.parse::<Name>().ok().filter(|_| !has_flags) else {
            return self.run(invocation, Some(kind));
        };
        let context = &invocation.context;
        let result = match kind {
            Kind::Skill => invocation.print_report(skills::get_skill_details(context, &name)),
            Kind::Plugin => invocation.print_report(plugins::get_plugin_details(context, &name)),
            Kind::Mcp => invocation.print_report(servers::get_server_details(context, &name)),
            _ => return self.run(invocation, Some(kind)),
        };
        match result {
            Err(error) if error.code() == Code::NotFound => self
                .run(invocation, Some(kind))
                .map_err(|catalog_error| if catalog_error.code() == Code::NotFound { error } else { catalog_error }),
            result => result,
        }
    }
}

fn format_gate_result(package: &PackageReport) -> Line {
    let severity = package.assessment.severity;
    let consequence = match severity {
        _ if !package.blocked => "",
        _ if !package.policy_violations.is_empty() => ", forbidden by policy",
        Severity::High => ", needs a waiver",
        _ => ", blocked",
    };
    Line::new(style::for_severity(severity), format_args!("{severity}{consequence}"))
}

impl Render for ShowReport {
    fn render(&self, output: &mut TextBuffer) {
        match self {
            Self::Package(package) => render_package(package, output),
            Self::Collection(collection) => render_collection(collection, output),
        }
    }
}

fn render_package(package: &PackageReport, output: &mut TextBuffer) {
    let version_suffix = package.version.as_ref().map_or_default(|version| format!(" {version}"));
    output.write_styled_line(
        Line::new(style::BOLD, &package.name).append_plain(format_args!("{version_suffix} ({})", package.kind)),
    );
    output.write_line(text::summarize(&package.description, usize::MAX));
    let context_cost = (package.context.tokens_on_use > 0).then(|| {
        let [tokens, tokens_on_use] =
            [package.context.tokens, package.context.tokens_on_use].map(text::format_thousands);
        format!("about {tokens} tokens in every prompt, and {tokens_on_use} more on use")
    });
    let fields = [
        ("publisher", package.publisher.clone().unwrap_or_default()),
        ("source", text::join_with_commas(&package.source)),
        ("origin", package.origin.clone()),
        ("homepage", package.homepage.clone().unwrap_or_default()),
        ("license", package.license.clone().unwrap_or_default()),
        ("installed", if package.installed { "yes" } else { "no" }.to_owned()),
        ("digest", package.digest.to_string()),
        ("contains", text::join_with_commas(&package.components)),
        ("requires", text::join_with_commas(&package.dependencies)),
        ("context", context_cost.unwrap_or_default()),
    ];
    let lists = [("runs", &package.runs), ("warning", &package.warnings), ("policy", &package.policy_violations)];
    let list_fields = lists.into_iter().flat_map(|(label, values)| values.iter().map(move |it| (label, it.clone())));
    output.write_fields(fields.into_iter().chain(list_fields));

    let format_file_row = |file: &FileSummary| {
        let size = Line::new(style::DIM, format_args!("{} KB", text::format_thousands(file.size.div_ceil(1000))));
        vec![Line::plain(&file.path), size, Line::new(style::WARNING, if file.executable { "executable" } else { "" })]
    };
    // The files at the package's root come first.
    let mut files: Vec<_> = package.files.iter().collect();
    files.sort_by_key(|file| file.path.as_str().matches('/').count());
    let omitted_count =
        files.split_off(if output.verbose { files.len() } else { MAX_LISTED_FILES.min(files.len()) }).len();
    output.write_section("Files", &[], files.into_iter().map(format_file_row));
    output.write_omitted_count(omitted_count);

    output.write_blank_line();
    output.write_styled_line(Line::new(style::ACCENT.bold(), "Gate: ").append_line(format_gate_result(package)));
    scan::render_assessment(&package.assessment, &Default::default(), output);
    output.write_blank_line();
    output.write_styled_line(Line::new(
        style::DIM,
        "Pass --content to read its instructions, or --file PATH to read a file.",
    ));
}

fn render_collection(collection: &CollectionReport, output: &mut TextBuffer) {
    let package_count = text::format_count(collection.packages.len(), "package");
    output.write_styled_line(Line::new(style::BOLD, &collection.name).append_plain(format_args!(" ({package_count})")));
    if let Some(description) = &collection.description {
        output.write_line(description);
    }
    let format_row = |package: &PackageReport| {
        vec![
            Line::new(style::BOLD, &package.name),
            Line::new(style::DIM, package.kind),
            format_gate_result(package),
            Line::new(style::DIM, text::format_count(package.context.tokens, "token")),
            Line::new(style::SUCCESS, if package.installed { "installed" } else { "" }),
            Line::plain(text::summarize(&package.description, 300)),
        ]
    };
    let headers = ["Name", "Type", "Gate", "Context", "State", "Description"];
    output.write_table_with_headers(2, &headers, collection.packages.iter().map(format_row));
    for package in collection.packages.iter().filter(|package| package.blocked) {
        output.write_blank_line();
        output.write_styled_line(
            Line::new(style::BOLD, format_args!("{}: ", package.name)).append_line(format_gate_result(package)),
        );
        output.write_fields(package.policy_violations.iter().map(|violation| ("policy", violation.clone())));
        let mut assessment = package.assessment.clone();
        assessment.findings.retain(|finding| finding.severity >= Severity::High);
        assessment.permissions = Default::default();
        scan::render_assessment(&assessment, &Default::default(), output);
    }
    let next_step = match collection.packages.first() {
        Some(package) if !collection.is_pack => format!("Pass --{} NAME to show one.", package.kind),
        _ => "Run `waggle show NAME` to show one.".to_owned(),
    };
    output.write_styled_line(Line::new(style::DIM, next_step));
}

impl Render for ContentReport {
    fn render(&self, output: &mut TextBuffer) {
        for FileContent { path, content } in &self.files {
            if self.files.len() > 1 {
                output.write_styled_line(Line::new(style::ACCENT.bold(), format_args!("==> {path} <==")));
            }
            for line in content.lines() {
                output.write_line(line);
            }
        }
    }
}
