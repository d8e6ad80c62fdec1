//! Reads the `marketplace.json` formats of Claude Code, Copilot and Codex.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::value::RawValue;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::marketplace::Marketplace;
use waggle_types::package::plugin::MANIFEST_PATHS;
use waggle_types::package::{Digest, Kind, Name, RelPath, plugin};
use waggle_types::project::{Artifact, GitOid, SafeUrl};
use waggle_types::text;

use super::error::IndexError;
use super::{SyncJob, deserialize_or_default, parse_json, parse_list_element};
use crate::catalog::{CatalogEntry, EntryContent, PluginLocation, Release, ReleaseContent};
use crate::sources::{DiscoveredSkill, SourceCheckout, SourceSpec, parse_subdirectory};

#[derive(Deserialize)]
struct MarketplaceName {
    #[serde(default, deserialize_with = "deserialize_or_default")]
    name: Option<String>,
}

#[derive(Deserialize)]
struct MarketplaceEntry {
    name: String,
    source: serde_json::Value,
    #[serde(default, deserialize_with = "deserialize_or_default")]
    policy: InstallationPolicy,
    #[serde(flatten)]
    metadata: PluginMetadata,
}

#[derive(Default, Deserialize)]
struct InstallationPolicy {
    installation: String,
}

/// The fields that both a marketplace entry and a plugin's manifest can set.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PluginMetadata {
    #[serde(deserialize_with = "deserialize_or_default")]
    version: Option<String>,
    #[serde(deserialize_with = "deserialize_or_default")]
    description: Option<String>,
    #[serde(deserialize_with = "deserialize_or_default")]
    category: Option<String>,
    #[serde(deserialize_with = "deserialize_or_default")]
    license: Option<String>,
    #[serde(deserialize_with = "deserialize_or_default")]
    homepage: Option<String>,
    #[serde(deserialize_with = "deserialize_or_default")]
    tags: Vec<String>,
    #[serde(deserialize_with = "deserialize_or_default")]
    keywords: Vec<String>,
    dependencies: Option<serde_json::Value>,
    /// The directories of the plugin's skills.
    #[serde(deserialize_with = "deserialize_or_default")]
    skills: Vec<String>,
}

#[derive(Deserialize)]
#[serde(tag = "source", rename_all = "kebab-case")]
enum PluginSourceJson {
    Local {
        path: String,
    },
    #[serde(alias = "url", alias = "git-subdir", alias = "git")]
    Github {
        #[serde(alias = "repo")]
        url: String,
        path: Option<String>,
        #[serde(rename = "ref")]
        git_ref: Option<String>,
        sha: Option<GitOid>,
    },
    Npm {
        package: String,
        version: Option<String>,
        registry: Option<String>,
    },
    Archive {
        url: String,
        sha256: Option<String>,
    },
    Command {},
}

/// Adds the plugins of the marketplace files at `paths`, and returns the name of each file that exists. A file that
/// is not a valid marketplace fails the whole sync. `skills` are all skills in `checkout`, sorted by path.
pub(super) fn read_marketplaces(
    job: &mut SyncJob<'_>,
    checkout: &SourceCheckout<'_>,
    paths: &[String],
    skills: &[DiscoveredSkill],
) -> Result<Vec<Option<Name>>> {
    let mut seen = BTreeSet::new();
    let mut names = Vec::new();
    for path in paths {
        let Some(file) = checkout.read_file(path)? else { continue };

        let text = text::decode(file.bytes());
        let reader = MarketplaceReader {
            checkout,
            skills,
            marketplace: parse_json(&text).map_err(|error| error.with_context(path))?,
        };
        names.push(parse_json::<MarketplaceName>(&text)?.name.as_deref().and_then(Name::slugify));
        for raw in &reader.marketplace.plugins {
            let is_new = |marketplace_entry: &MarketplaceEntry| seen.insert(marketplace_entry.name.to_lowercase());
            match parse_list_element(raw, |marketplace_entry| {
                Some(marketplace_entry)
                    .filter(is_new)
                    .map_or(Ok(None), |marketplace_entry| reader.build_entry(marketplace_entry, raw))
            }) {
                Err(error) if error.code() == Code::Network => return Err(error),
                entry => job.add_entry(entry)?,
            }
        }
    }
    Ok(names)
}

struct MarketplaceReader<'a> {
    checkout: &'a SourceCheckout<'a>,
    marketplace: Marketplace<'a>,
    skills: &'a [DiscoveredSkill],
}

impl MarketplaceReader<'_> {
    fn build_entry(
        &self,
        MarketplaceEntry { name, source, policy, metadata }: MarketplaceEntry,
        raw: &RawValue,
    ) -> Result<Option<CatalogEntry>> {
        if policy.installation == "NOT_AVAILABLE" {
            return Ok(None);
        }
        let name = Name::slugify(&name).ok_or(IndexError::InvalidPluginName)?;
        let location = self.resolve_location(source)?;
        let (manifest_metadata, indexed_content) = match &location {
            PluginLocation::InMarketplace(Artifact::Git { path, .. } | Artifact::Directory { path, .. }) => {
                let directory = path.as_ref().map_or("", RelPath::as_str);
                (self.read_manifest(path.as_ref())?, Some(self.describe_components(directory, &metadata.skills)))
            }
            _ => (PluginMetadata::default(), None),
        };
        let mut errors = Vec::new();
        let declared = [metadata.dependencies, manifest_metadata.dependencies];
        let dependencies =
            declared.iter().flat_map(|list| plugin::read_dependencies(list.as_ref(), &mut errors)).collect();
        if let Some(error) = errors.pop() {
            return Err(IndexError::InvalidPlugin { reason: error.to_string() }.into());
        }
        let content = ReleaseContent::Plugin(location, raw.to_owned());
        let release = Release { dependencies, ..Release::new(manifest_metadata.version.or(metadata.version), content) };
        let tags: BTreeSet<_> =
            [metadata.tags, metadata.keywords, manifest_metadata.keywords].concat().into_iter().collect();
        Ok(Some(CatalogEntry {
            category: metadata.category.or(manifest_metadata.category),
            tags: tags.into_iter().collect(),
            content: indexed_content,
            license: manifest_metadata.license.or(metadata.license),
            homepage: metadata.homepage.or(manifest_metadata.homepage),
            ..CatalogEntry::new(
                Kind::Plugin,
                name.into(),
                metadata.description.or(manifest_metadata.description).unwrap_or_default(),
                vec![release],
            )
        }))
    }

    /// Returns the names of the components of the plugin in `directory`, and the descriptions of its skills. If
    /// `skill_paths` is not empty, the plugin has only the skills below those.
    fn describe_components(&self, directory: &str, skill_paths: &[String]) -> EntryContent {
        let join_path =
            |path: &str| format!("{directory}/{}", path.trim_start_matches("./")).trim_matches('/').to_owned();
        let mut content = EntryContent::default();
        for root in
            skill_paths.iter().map(String::as_str).chain(skill_paths.is_empty().then_some("skills")).map(join_path)
        {
            let candidates = self.skills[self.skills.partition_point(|skill| skill.path < root)..].iter();
            for discovered in candidates.take_while(|skill| skill.path.starts_with(&root)) {
                if let Ok((name, skill)) = &discovered.skill
                    && discovered.path[root.len()..].chars().next().is_none_or(|next| next == '/')
                {
                    content.headings.extend([name.as_str(), "\n"]);
                    content.body.extend([&skill.description, "\n"]);
                }
            }
        }
        for file_name in
            ["agents", "commands"].into_iter().flat_map(|name| self.checkout.list_child_names(&join_path(name)))
        {
            content.headings.extend([file_name.split('.').next().unwrap_or_default(), "\n"]);
        }
        content
    }

    fn read_manifest(&self, directory: Option<&RelPath>) -> Result<PluginMetadata> {
        let directory = directory.map_or_default(|directory| format!("{directory}/"));
        for path in MANIFEST_PATHS.map(|manifest| format!("{directory}{manifest}")) {
            if let Some(file) = self.checkout.read_file(&path)? {
                return parse_json(&text::decode(file.bytes())).map_err(|error| error.with_context(path));
            }
        }
        Ok(PluginMetadata::default())
    }

    fn resolve_location(&self, source: serde_json::Value) -> Result<PluginLocation> {
        let location = match self.marketplace.resolve_source_directory(&source) {
            Some(path) => PluginSourceJson::Local { path },
            None => PluginSourceJson::deserialize(source)
                .map_err(|error| IndexError::InvalidPluginSource { source: error })?,
        };
        Ok(match location {
            PluginSourceJson::Local { path } => {
                let path = self
                    .checkout
                    .join_start_path(RelPath::parse_directory(&path)?.as_ref().map_or("", RelPath::as_str));
                PluginLocation::InMarketplace(
                    self.checkout.to_artifact(parse_subdirectory(&path)?).ok_or(IndexError::UnpinnablePluginSource)?,
                )
            }
            PluginSourceJson::Github { url, path, git_ref, sha: commit } => {
                let Ok(SourceSpec::Git { remote, .. }) = url.parse() else {
                    return Err(IndexError::NotAGitUrl.into());
                };
                let url = SafeUrl::parse_stored(remote.expose_credentials())?.to_string();
                PluginLocation::Git { url, path: RelPath::parse_directory(&path.unwrap_or_default())?, git_ref, commit }
            }
            PluginSourceJson::Npm { package, version, registry } => PluginLocation::Npm { package, version, registry },
            PluginSourceJson::Archive { url, sha256 } => {
                let checksum = sha256.map(|hex| Digest::from_hex(&hex).ok_or(IndexError::InvalidChecksum));
                PluginLocation::Archive {
                    url: SafeUrl::parse_stored(&url)?.to_string(),
                    checksum: checksum.transpose()?,
                }
            }
            PluginSourceJson::Command {} => {
                return Err(IndexError::CommandSource.into());
            }
        })
    }
}
