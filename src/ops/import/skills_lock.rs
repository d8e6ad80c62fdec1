//! Reads the lockfiles of the `skills` tool.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use waggle_core::config::ScopeKind;
use waggle_sys as sys;
use waggle_types::error::{Code, Result};
use waggle_types::package::{Digest, Tree};

use super::Importer;
use super::declaration::{SkillDeclaration, SkillOrigin};
use crate::error::CodeExt;

#[derive(Deserialize)]
struct SkillsLockfile {
    skills: BTreeMap<String, SkillsLockEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SkillsLockEntry {
    source: String,
    source_type: String,
    source_url: Option<String>,
    r#ref: Option<String>,
    commit: Option<String>,
    skill_path: Option<String>,
    #[serde(alias = "skillFolderHash")]
    computed_hash: Option<String>,
}

pub(super) fn read_declarations(importer: &mut Importer<'_>) -> Vec<SkillDeclaration> {
    let scope = &importer.workspace.scope;
    let files = match scope.kind {
        ScopeKind::Project => vec![scope.root.join("skills-lock.json")],
        ScopeKind::User => {
            let xdg_path = sys::get_env_var("XDG_STATE_HOME")
                .map(|state_directory| PathBuf::from(state_directory).join("skills/.skill-lock.json"));
            xdg_path.into_iter().chain([scope.root.join(".agents/.skill-lock.json")]).collect()
        }
    };
    let parse = |text: &str| serde_json::from_str::<SkillsLockfile>(text).map_err(|error| error.to_string());
    let entries = files.iter().filter_map(|file| importer.read_file(file, parse)).flat_map(|lockfile| lockfile.skills);
    let create_declaration = |(name, entry): (String, SkillsLockEntry)| {
        let directory = entry.skill_path.as_deref().map(|file| file.rsplit_once('/').unwrap_or_default().0.to_owned());
        SkillDeclaration {
            name: Some(name),
            directory,
            hash: entry.computed_hash.as_deref().and_then(Digest::from_hex),
            origin: parse_origin(entry),
        }
    };
    entries.map(create_declaration).collect()
}

fn parse_origin(
    SkillsLockEntry { source, source_type, source_url, r#ref: reference, commit, .. }: SkillsLockEntry,
) -> Result<SkillOrigin> {
    let spec = match &*source_type.to_ascii_lowercase() {
        "local" if !sys::is_explicit_path(&source) => format!("./{source}"),
        "local" => source,
        "github" | "gitlab" | "git" | "download" => source_url.unwrap_or(source),
        other => return Err(Code::Unsupported.error(format!("the source type `{other}` is not supported"))),
    };
    Ok(SkillOrigin { spec, reference, commit })
}

/// Returns the hash that version 2 of the `skills` lockfile records for `tree`. CRLF in text files is hashed as LF.
pub(super) fn hash_tree(tree: &Tree) -> Digest {
    let mut hash_input = Vec::new();
    for (path, file) in tree.files().iter().filter(|(path, _)| !is_excluded_path(path.as_str())) {
        let bytes = file.bytes();
        let is_text = !bytes.contains(&0);
        let normalized_bytes =
            bytes.iter().enumerate().filter(|(index, _)| !(is_text && bytes[*index..].starts_with(b"\r\n")));
        let content: Vec<_> = normalized_bytes.map(|(_, byte)| *byte).collect();
        hash_input.extend(format!("{path}\0{}\0", content.len()).bytes().chain(content));
    }
    Digest::hash_bytes(hash_input)
}

/// Returns whether the `skills` tool omits `path` when it copies a skill.
pub(super) fn is_excluded_path(path: &str) -> bool {
    path.split('/').any(|segment| matches!(segment, "metadata.json" | "__pycache__" | "__pypackages__"))
}
