use std::path::PathBuf;

use clap::Subcommand;
use waggle_core::inventory::skills;
use waggle_core::inventory::skills::{ListedSkill, SkillDetails, SkillList};
use waggle_types::error::{Exit, Result};
use waggle_types::package::Kind;
use waggle_types::package::lint::Level;
use waggle_types::text;

use super::new::NewArgs;
use super::shared::{DiffArgs, KeepArgs, ToggleArgs, format_state_cell};
use super::show::ShowArgs;
use super::{Invocation, format_variant, install, remove, scan};
use crate::ops::authoring::{self, SkillCheckReport};
use crate::output::{Line, Render, TextBuffer, style};

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum SkillCommand {
    /// Install skills from the catalog, a path, a repository or an archive
    #[command(visible_alias = "add")]
    Install(install::KindInstallArgs),
    /// Remove skills that waggle installed
    #[command(visible_alias = "uninstall")]
    Remove(remove::RemoveArgs),
    /// List every skill that is visible in this workspace
    List {
        /// Show only the skills whose name or description contains this text
        word: Option<String>,
        /// Include the built-in skills that are not installed
        #[arg(long)]
        all: bool,
    },
    /// Show a skill's origin, scan result, files and content
    Show(ShowArgs),
    /// Enable skills for this workspace
    Enable(ToggleArgs),
    /// Disable skills for this workspace, keeping their lockfile entries
    Disable(ToggleArgs),
    /// Create a skill from a template
    New(NewArgs),
    /// Check skills strictly against the Agent Skills specification and the gate
    Check {
        /// Paths or installed names [default: the skill in the current directory, otherwise all in this scope]
        #[arg(value_name = "PATH")]
        targets: Vec<PathBuf>,
    },
    /// Show local modifications to installed skills
    Diff(DiffArgs),
    /// Record local modifications as a patch, which is applied on install and merged on update
    Keep(KeepArgs),
}

impl SkillCommand {
    pub(super) fn run(self, invocation: &Invocation<'_>) -> Result<Exit> {
        let context = &invocation.context;
        match self {
            Self::Install(args) => args.run(invocation, Some(Kind::Skill)),
            Self::Remove(args) => args.run(invocation, Some(Kind::Skill)),
            Self::List { word, all } => invocation.print_report(skills::list_skills(context, word.as_deref(), all)),
            Self::Show(args) => args.run_for_kind(invocation, Kind::Skill),
            Self::Enable(args) => args.set_enabled(invocation, Some(Kind::Skill), true),
            Self::Disable(args) => args.set_enabled(invocation, Some(Kind::Skill), false),
            Self::New(args) => args.run(invocation, Kind::Skill),
            Self::Check { targets } => invocation.print_report(authoring::check_skills(context, &targets)),
            Self::Diff(args) => args.run(invocation, Kind::Skill),
            Self::Keep(args) => args.run(invocation, Kind::Skill),
        }
    }
}

impl Render for SkillList {
    fn render(&self, output: &mut TextBuffer) {
        let format_row = |skill: &ListedSkill| {
            vec![
                Line::new(style::BOLD, &skill.name),
                format_state_cell(skill.state),
                Line::plain(skill.plugin.as_ref().map_or(format_variant(skill.source), ToString::to_string)),
                Line::new(style::DIM, &skill.display_path),
                Line::plain(text::summarize(skill.error_message.as_ref().unwrap_or(&skill.description), 1024)),
            ]
        };
        output.write_table_with_headers(
            0,
            &["Name", "State", "Scope", "Path", "Description"],
            self.skills.iter().map(format_row),
        );
        if self.skills.is_empty() {
            output.write_line("No skills found. Run `waggle search` to list the available packages.");
        }
    }
}

impl Render for SkillDetails {
    fn render(&self, output: &mut TextBuffer) {
        let skill = &self.listed;
        output.write_styled_line(
            Line::new(style::BOLD, &skill.name)
                .append_plain(format_args!(" {}", skill.version.as_deref().unwrap_or_default())),
        );
        output.write_line(text::summarize(&skill.description, usize::MAX));
        output.write_fields([
            ("state", format_variant(skill.state)),
            ("source", format_variant(skill.source)),
            ("origin", skill.origin.clone().unwrap_or_default() + if self.patched { ", patched" } else { "" }),
            ("path", skill.display_path.clone()),
            ("packs", text::join_with_commas(&self.packs)),
            ("license", self.license.clone().unwrap_or_default()),
            ("digest", self.digest.to_string()),
            ("files", text::join_with_commas(&self.files)),
            ("gate", self.assessment.severity.to_string()),
        ]);
        scan::render_assessment(&self.assessment, &Default::default(), output);
        output.write_blank_line();
        for line in self.content.lines() {
            output.write_line(line);
        }
    }
}

impl Render for SkillCheckReport {
    fn render(&self, output: &mut TextBuffer) {
        let get_problems =
            || self.skills.iter().flat_map(|skill| skill.problems.iter().map(move |problem| (skill, problem)));
        for (skill, problem) in get_problems() {
            let color = if problem.level == Level::Error { style::ERROR } else { style::WARNING };
            let file = if problem.file.is_empty() || skill.path.ends_with(".md") {
                String::new()
            } else {
                format!("/{}", problem.file)
            };
            let line = problem.line.map_or_default(|line| format!(":{line}"));
            let location = Line::new(style::BOLD, format_args!("{}{file}{line}: ", skill.path.trim_end_matches('/')));
            output.write_styled_line(
                location
                    .append_styled(color, format_variant(problem.level))
                    .append_plain(format_args!(": {}", problem.message)),
            );
        }
        let format_level_count = |level| {
            text::format_count(
                get_problems().filter(|(_, problem)| problem.level == level).count(),
                &format_variant(level),
            )
        };
        output.write_line(format_args!(
            "Checked {}: {}, {}",
            text::format_count(self.skills.len(), "skill"),
            format_level_count(Level::Error),
            format_level_count(Level::Warning)
        ));
    }

    fn get_exit_status(&self) -> Exit {
        if self.ok { Exit::Success } else { Exit::Failure }
    }

    fn is_suppressed_by_quiet(&self) -> bool {
        self.skills.iter().all(|skill| skill.problems.is_empty())
    }
}
