//! Reads the Agent Skills discovery index, versions 0.1.0 and 0.2.0.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::value::RawValue;
use url::Url;
use waggle_types::error::Result;
use waggle_types::package::{Digest, Kind, Name, RelPath, skill};
use waggle_types::project::Artifact;

use super::error::IndexError;
use super::links::resolve_link;
use super::{SyncJob, parse_json, parse_list_element};
use crate::catalog::{CatalogEntry, Release, ReleaseContent};

const SCHEMA: &str = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";

#[derive(Deserialize)]
struct DiscoveryIndex<'a> {
    /// The schema URL, which version 0.1.0 does not have.
    #[serde(rename = "$schema")]
    schema: Option<String>,
    #[serde(borrow)]
    skills: Vec<&'a RawValue>,
}

/// A skill in version 0.2.0: one artifact with a digest.
#[derive(Deserialize)]
struct SkillV02 {
    name: Name,
    description: String,
    #[serde(rename = "type")]
    artifact_type: ArtifactType,
    url: String,
    digest: Digest,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ArtifactType {
    SkillMd,
    Archive,
}

/// A skill in version 0.1.0: a list of files without digests.
#[derive(Deserialize)]
struct SkillV01 {
    /// The name without normalization, because it is part of each file's URL.
    name: String,
    description: String,
    files: BTreeSet<RelPath>,
}

pub(super) fn read_discovery_index(job: &mut SyncJob<'_>, url: &Url, text: &str) -> Result<()> {
    let DiscoveryIndex { schema, skills } = parse_json(text)?;
    if let Some(unknown) = schema.as_ref().filter(|schema| *schema != SCHEMA) {
        return Err(IndexError::UnknownSchema { schema: unknown.to_string() }.into());
    }
    for raw in skills {
        let entry = if schema.is_some() {
            parse_list_element(raw, |skill| convert_v02_skill(url, skill))
        } else {
            parse_list_element(raw, |skill| convert_v01_skill(url, skill))
        };
        job.add_entry(entry.map(Some))?;
    }
    Ok(())
}

fn convert_v02_skill(
    index_url: &Url,
    SkillV02 { name, description, artifact_type, url, digest: checksum }: SkillV02,
) -> Result<CatalogEntry> {
    let location = resolve_link(index_url, &url)?;
    Ok(match artifact_type {
        ArtifactType::SkillMd => {
            build_skill_entry(name, description, Artifact::Document { location, checksum }, vec![RelPath::skill_file()])
        }
        ArtifactType::Archive => {
            build_skill_entry(name, description, Artifact::Archive { location, checksum }, Vec::new())
        }
    })
}

fn convert_v01_skill(
    index_url: &Url,
    SkillV01 { name: directory, description, files }: SkillV01,
) -> Result<CatalogEntry> {
    let name = directory.parse()?;
    let file_paths = files.iter().cloned().collect();
    if !files.iter().any(|file| skill::is_skill_file(file.as_str())) {
        return Err(IndexError::MissingSkillFile.into());
    }
    Ok(build_skill_entry(
        name,
        description,
        Artifact::Files { location: resolve_link(index_url, &directory)?, files },
        file_paths,
    ))
}

fn build_skill_entry(name: Name, description: String, artifact: Artifact, files: Vec<RelPath>) -> CatalogEntry {
    let release = Release { files, ..Release::new(None, ReleaseContent::Skill(artifact)) };
    CatalogEntry::new(Kind::Skill, name.into(), description, vec![release])
}
