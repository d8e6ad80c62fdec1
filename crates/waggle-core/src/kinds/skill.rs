//! A skill: a directory with a `SKILL.md`, and a symlink to it for each agent that reads another directory.

use std::path::Path;

use waggle_types::error::Result;
use waggle_types::package::{Name, frontmatter};
use waggle_types::package::{PackageId, Skill, Tree, lint, skill};
use waggle_types::project::LockedPackage;

use super::{FetchedPackage, LoadPaths, Metadata, NormalizedTree, Output, OutputPlanner, PackageKind, Template};
use crate::agents::Agent;
use crate::config::Scope;
use crate::workspace::Workspace;

pub(super) struct SkillKind;

impl PackageKind for SkillKind {
    fn is_package_directory(&self, directory: &Path) -> bool {
        let has_case_variant = || {
            let mut entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
            entries.any(|entry| skill::is_skill_file(&entry.file_name().to_string_lossy()))
        };
        directory.join(skill::SKILL_FILE).is_file() || has_case_variant()
    }

    fn list_load_paths(&self, scope: &Scope, agent: &Agent) -> LoadPaths {
        LoadPaths { agent_path: agent.get_skills_directory(scope), uses_shared_skills: true }
    }

    fn normalize_tree(&self, workspace: &Workspace, package: FetchedPackage<'_>) -> Result<NormalizedTree> {
        let name = &package.package_id.name;
        let (repaired_tree, notes) = skill::normalize_skill(package.tree, name)?;
        let mut normalized = NormalizedTree::unchanged(package.tree);
        // An in-place skill is the user's source directory, so it is never rewritten.
        if !workspace.is_in_place(package.package_id, package.locked_source) {
            normalized.tree = repaired_tree;
            normalized.notes = notes;
        } else if !notes.is_empty()
            && Skill::from_tree(package.tree)?.get_declared_slug().is_none_or(|declared_name| declared_name == *name)
        {
            normalized.warnings.push("some agents will not load it; run `waggle skill check` for details".to_owned());
        }
        normalized.warnings.extend(lint::list_agent_warnings(&Skill::from_tree(&normalized.tree)?, name));
        if skill::refers_to_plugin_root(skill::find_skill_file(&normalized.tree)?.1.bytes()) {
            normalized
                .warnings
                .push("it refers to `CLAUDE_PLUGIN_ROOT`, so it may work only as part of its plugin".to_owned());
        }
        Ok(normalized)
    }

    fn read_metadata(&self, tree: &Tree) -> Result<Metadata> {
        let Skill { description, version, license, .. } = Skill::from_tree(tree)?;
        let prompt_files = vec![skill::find_skill_file(tree)?.0.clone()];
        Ok(Metadata { description, version, license, prompt_files, ..Metadata::default() })
    }

    fn create_template(&self, name: &Name, description: Option<&str>) -> Option<Template> {
        Some(Template {
            files: vec![(skill::SKILL_FILE.to_owned(), render_skill_template(name, description))],
            next_step: "Edit the file, then run `waggle skill check PATH` and `waggle install PATH`.",
        })
    }

    fn plan_outputs(
        &self,
        planner: &OutputPlanner<'_>,
        package_id: &PackageId,
        _: &LockedPackage,
        _: Option<&Tree>,
    ) -> Result<Vec<Output>> {
        let directories =
            planner.list_agent_sets().flat_map(|agents| agents.list_package_directories(planner.manifest, package_id));
        Ok(directories.map(|directory| Output::Symlink { directory }).collect())
    }
}

pub(super) fn render_skill_template(name: &Name, description: Option<&str>) -> String {
    format!(
        "---\nname: {}\ndescription: {}\nmetadata:\n  version: \"0.1.0\"\n---\n\n# {name}\n{}",
        skill::format_name_scalar(name),
        frontmatter::quote_yaml_string(
            description.unwrap_or("Say what this skill does. Use when the user asks for it.")
        ),
        crate::builtin::SKILL_TEMPLATE
    )
}
