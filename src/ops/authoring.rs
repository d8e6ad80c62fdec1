//! `waggle KIND new` and `waggle skill check`: create packages from templates, and lint skills.

use std::path::{Path, PathBuf};
use waggle_core::kinds::{self, Template};

use serde::Serialize;
use waggle_core::Context;
use waggle_core::installer::disk;
use waggle_core::scan::paths::{ScanTarget, create_no_packages_error, resolve_targets, visit_packages};
use waggle_gate as gate;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::lint::{Level, Lint};
use waggle_types::package::{Kind, Name, Severity, lint, skill};

use crate::error::CodeExt;

#[derive(Serialize)]
pub(crate) struct CreatedPackage {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub path: String,
    pub dry_run: bool,
    /// The file to edit, relative to `path`.
    #[serde(skip)]
    pub main_file: String,
    #[serde(skip)]
    pub next_step: String,
}

/// Creates a package from a template in `parent`. The default for `parent` is the scope's skills directory for a
/// skill, and the working directory for any other kind.
pub(crate) fn create_package(
    context: &Context<'_>,
    kind: Kind,
    name: &str,
    description: Option<&str>,
    parent: Option<&Path>,
    dry_run: bool,
) -> Result<CreatedPackage> {
    let raw_name = name;
    let name: Name = raw_name.parse()?;
    if !lint::is_spec_name(raw_name) || raw_name.chars().count() > lint::MAX_NAME_LENGTH {
        let error = Code::Usage.error(format!("`{raw_name}` is not a valid name under the Agent Skills specification"));
        return Err(error.with_hint("use at most 64 lower-case letters and digits, joined by single hyphens"));
    }
    let parent = parent.or((kind != Kind::Skill).then_some(Path::new("."))).map_or_else(
        || context.scope.resolve_write_path(&context.scope.get_skills_directory()),
        |parent| Ok(context.cwd.join(parent)),
    )?;
    let directory = sys::normalize_path(&parent.join(name.as_str()));
    let path = sys::to_slash_string(&sys::get_relative_path(&directory, &context.cwd));
    if disk::exists(&directory) {
        return Err(Code::Collision.error(format!("`{path}` already exists")).with_hint("choose another name"));
    }
    let description = description.filter(|text| !text.trim().is_empty());
    let Some(Template { files, next_step }) = kinds::get_handler(kind).create_template(&name, description) else {
        return Err(Code::Unsupported.error(format!("there is no template for a {}", kind.noun())));
    };
    if !dry_run {
        for (path, text) in &files {
            let file = directory.join(path);
            if let Some(parent) = file.parent() {
                fs_err::create_dir_all(parent)?;
            }
            sys::create_file(&file, text.as_bytes(), false)?;
        }
    }
    let main_file = files.into_iter().next().map_or_default(|(path, _)| path);
    let next_step = context.scope.kind.qualify_commands(next_step);
    Ok(CreatedPackage { name, kind, path, dry_run, main_file, next_step })
}

#[derive(Serialize)]
pub(crate) struct SkillCheckReport {
    pub ok: bool,
    pub skills: Vec<CheckedSkill>,
}

#[derive(Serialize)]
pub(crate) struct CheckedSkill {
    pub name: String,
    pub path: String,
    pub problems: Vec<Lint>,
}

/// Lints and scans the skills in `targets`. The default is the skill in the working directory if there is one, and
/// otherwise the scope's skills directory.
pub(crate) fn check_skills(context: &Context<'_>, targets: &[PathBuf]) -> Result<SkillCheckReport> {
    let mut paths = resolve_targets(context, targets);
    if targets.is_empty() && context.cwd.join(skill::SKILL_FILE).exists() {
        paths.push(PathBuf::from("."));
    }
    let check_skill = |ScanTarget { name, path, directory_name, tree, .. }: ScanTarget<'_>| {
        let problems = match tree {
            Ok(tree) => {
                let mut problems = lint::check_skill(&tree, directory_name);
                problems.extend(gate::assess_tree(&tree).findings.into_iter().filter_map(convert_to_lint));
                problems
            }
            Err(error) => vec![Lint { level: Level::Error, file: String::new(), line: None, message: error.message() }],
        };
        CheckedSkill { name, path, problems }
    };
    let mut skills = Vec::new();
    for path in &paths {
        let checked_skills = visit_packages(context, path, Some(Kind::Skill), check_skill)?;
        if checked_skills.is_empty() {
            return Err(create_no_packages_error(path, "skill"));
        }
        skills.extend(checked_skills);
    }
    if paths.is_empty() && context.scope.get_skills_directory().exists() {
        skills = visit_packages(
            context,
            &waggle_sys::get_relative_path(&context.scope.get_skills_directory(), &context.cwd),
            Some(Kind::Skill),
            check_skill,
        )?;
    }
    let ok = skills.iter().flat_map(|skill| &skill.problems).all(|problem| problem.level != Level::Error);
    Ok(SkillCheckReport { ok, skills })
}

/// Converts `finding` to a lint, or returns `None` if its severity is below MEDIUM.
fn convert_to_lint(finding: gate::Finding) -> Option<Lint> {
    let level = if finding.severity >= Severity::High { Level::Error } else { Level::Warning };
    let message = format!("the gate rates it {}: {} [{}]", finding.severity, finding.rule.message, finding.rule.id);
    (finding.severity >= Severity::Medium).then_some(Lint {
        level,
        file: finding.file,
        line: Some(finding.line),
        message,
    })
}
