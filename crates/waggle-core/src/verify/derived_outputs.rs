//! Verifies the outputs that are derived from a package: a plugin's skills, and server entries in agent config files.

use std::collections::{BTreeMap, BTreeSet};

use waggle_types::error::Result;
use waggle_types::package::{Kind, PackageId, Tree};
use waggle_types::project::{CHECKSUM_FILE, Checksums, LockedPackage};

use super::files::ExpectedDirectory;
use super::{ExpectedEntry, Problem, ProblemKind, Verifier, create_problem};
use crate::installer;
use crate::kinds::InstallLayout;

impl Verifier<'_> {
    /// Verifies the derived skills of `owner`. They are derived from `plugin_tree` again, so a skill that was edited
    /// together with the checksum file is still detected.
    pub(super) fn verify_derived_skills(
        &self,
        owner: &PackageId,
        locked: &LockedPackage,
        plugin_tree: &Tree,
        layout: &InstallLayout,
    ) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        let mut checksums = Checksums::default();
        for derivation in &layout.derived_skills {
            let skill_id = Kind::Skill.package_id(&derivation.name);
            let skill_tree = derivation.derive_tree(plugin_tree)?;
            let expected =
                ExpectedDirectory { owner, digest: skill_tree.digest(), file_hashes: skill_tree.get_file_hashes() };
            let directory = self.workspace.skills_directory.join(skill_id.name.as_str());
            let actual = self.inspect_path(&directory, &expected)?;
            problems.extend(expected.compare_directory(
                &directory,
                self.workspace.format_install_directory(&skill_id),
                actual,
            ));
            for link_path in layout
                .skill_link_directories
                .iter()
                .map(|link_directory| link_directory.join(skill_id.name.as_str()))
                .filter(|it| *it != directory)
            {
                problems.extend(self.verify_link(&expected, &link_path, &[&directory])?);
            }
            checksums.insert(skill_id, &expected.file_hashes);
        }
        let components: BTreeSet<_> = locked.components().chain(checksums.0.keys().cloned()).collect();
        if components.iter().any(|component| checksums.0.get(component) != self.checksums.0.get(component)) {
            problems.push(self.create_project_file_problem(owner, CHECKSUM_FILE, ProblemKind::SumMismatch));
        }
        Ok(problems)
    }

    pub(super) fn verify_config_entries(&self, expected: Vec<ExpectedEntry<'_>>) -> Vec<Problem> {
        let scope = &self.workspace.scope;
        let mut configs = BTreeMap::new();
        let mut problems = Vec::new();
        for ExpectedEntry { owner, config_entry, is_active } in expected {
            let read_config = || {
                installer::read_config(scope, &config_entry.section)
                    .inspect_err(|error| self.context.frontend.warn(&error.message()))
            };
            let actual = configs
                .entry(config_entry.section.clone())
                .or_insert_with(read_config)
                .as_ref()
                .map(|config| config_entry.matches_config(config));
            let kind = match (actual, is_active) {
                (Err(_), _) => ProblemKind::Unreadable,
                (Ok(None), true) => ProblemKind::EntryMissing,
                (Ok(Some(false)), true) => ProblemKind::EntryChanged,
                (Ok(Some(true)), false) => ProblemKind::DisabledButPresent,
                _ => continue,
            };
            problems.push(create_problem(owner, scope.format_path(&config_entry.section.file), kind));
        }
        problems
    }
}
