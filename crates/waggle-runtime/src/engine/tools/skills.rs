//! The built-in `Skill` tool. It returns only content that was hashed and passed the gate when the run started.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::Deserialize;
use waggle_core::installer::{KnownFiles, disk};
use waggle_core::privacy;
use waggle_session::SkillPromptEntry;
use waggle_types::error::{LogError, Result};
use waggle_types::package::{Digest, RelPath, Tree, skill};
use waggle_types::text;

use super::error::ToolError;
use super::files::decode_text;

/// The skills that are enabled for a run.
#[derive(Default)]
pub struct SkillSet {
    pub summaries: Vec<SkillPromptEntry>,
    files: BTreeMap<String, SkillFiles>,
    /// The locked files that git ignores in each skill's source, by skill name.
    private_paths: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Clone)]
pub enum SkillFiles {
    InMemory(Tree),
    /// A directory that is read on demand and verified against the digest, so that unused skills are not kept in
    /// memory.
    OnDisk(PathBuf, Digest, KnownFiles),
}

#[derive(Deserialize)]
pub(super) struct SkillArguments {
    name: String,
    file: Option<String>,
}

impl SkillFiles {
    pub fn digest(&self) -> Digest {
        match self {
            Self::InMemory(tree) => tree.digest(),
            Self::OnDisk(_, digest, _) => *digest,
        }
    }

    pub fn read_tree(&self) -> Result<Tree> {
        match self {
            Self::InMemory(tree) => Ok(tree.clone()),
            Self::OnDisk(directory, digest, known_files) => {
                let verified_tree = disk::read_tree(directory, known_files)
                    .ok_or_log(format_args!("cannot read {}", directory.display()))
                    .filter(|tree| tree.digest() == *digest);
                verified_tree.ok_or_else(|| ToolError::ModifiedSkill.into())
            }
        }
    }
}

impl SkillSet {
    pub fn add(&mut self, summary: SkillPromptEntry, files: SkillFiles, private_paths: BTreeSet<String>) {
        self.private_paths.insert(summary.name.clone(), private_paths);
        self.files.insert(summary.name.clone(), files);
        self.summaries.push(summary);
    }

    pub fn digests(&self) -> impl Iterator<Item = (String, Digest)> {
        self.files.iter().map(|(name, files)| (name.clone(), files.digest()))
    }

    pub(super) fn load_file(&self, SkillArguments { name, file }: SkillArguments) -> Result<String> {
        let tree = self
            .files
            .get(&name.trim().to_lowercase())
            .ok_or_else(|| {
                let suggestion = text::suggest_spelling(&name, self.files.keys().map(String::as_str));
                ToolError::UnknownSkill { name: name.clone(), suggestion }
            })?
            .read_tree()?;
        let private_paths = self.private_paths.get(&name.trim().to_lowercase());
        let is_private =
            |path: &str| privacy::is_credential_store(path, false) || private_paths.is_some_and(|it| it.contains(path));
        let is_listed = |path: &&RelPath| !skill::is_skill_file(path.as_str()) && !is_private(path.as_str());
        let other_files = text::join_with_commas(tree.files().keys().filter(is_listed).take(200));
        match file.as_deref().map(|file| file.trim_prefix("./")).filter(|file| !file.is_empty()) {
            Some(path) if is_private(path) => Err(ToolError::PrivateSkillFile { path: path.to_owned() }.into()),
            Some(path) => {
                let create_not_found_error =
                    || ToolError::MissingSkillFile { path: path.to_owned(), other_files: other_files.clone() };
                decode_text(tree.files().get(path).ok_or_else(create_not_found_error)?.bytes())
            }
            None if other_files.is_empty() => decode_text(skill::find_skill_file(&tree)?.1.bytes()),
            None => Ok(format!(
                "{}\n\n[Its other files: {other_files}]",
                decode_text(skill::find_skill_file(&tree)?.1.bytes())?
            )),
        }
    }
}
