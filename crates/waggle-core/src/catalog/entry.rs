//! The catalog's representation of a package, independent of the format of its source.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::civil::Date;
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use waggle_types::package::frontmatter::Frontmatter;
use waggle_types::package::{Digest, FullName, Kind, Name, Pack, PackageIdSpec, RelPath, Skill, version};
use waggle_types::project::GitDirectory;
use waggle_types::project::{Artifact, GitOid, normalize_url};
use waggle_types::text;

use crate::search::{Document, DocumentId, IndexBuilder};

/// The category of a package that does not declare one.
const DEFAULT_CATEGORY: &str = "other";
const MAX_DESCRIPTION_CHARS: usize = 2048;
/// The approximate number of bytes of each part of an `EntryContent` that are kept.
const MAX_CONTENT_BYTES: usize = 24 * 1024;
const MAX_TAGS: usize = 64;
const MAX_LABEL_CHARS: usize = 256;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CatalogEntry {
    pub name: FullName,
    pub kind: Kind,
    pub description: String,
    pub category: Option<String>,
    pub tags: Vec<String>,
    pub license: Option<String>,
    pub homepage: Option<String>,
    /// The releases in order of preference.
    pub releases: Vec<Release>,
    /// The digest of a skill's `SKILL.md`, by which copies in different sources are recognized.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content_digest: Option<Digest>,
    /// Whether it is a skill that uses the files of its plugin, so that it may not work by itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_plugin: bool,
    #[serde(skip)]
    pub content: Option<EntryContent>,
}

/// Text that is indexed for search, but not stored.
#[derive(Debug, Clone, Default)]
pub struct EntryContent {
    /// A skill's headings, or the names of a plugin's components.
    pub headings: String,
    /// A skill's instructions, or the descriptions of a plugin's components.
    pub body: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Release {
    /// The version string as published, which need not be valid semver.
    pub version: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub yanked: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deprecated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published: Option<Date>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dependencies: BTreeMap<PackageIdSpec, VersionReq>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<RelPath>,
    #[serde(rename = "delivery")]
    pub content: ReleaseContent,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReleaseContent {
    Builtin,
    /// A pack, which has dependencies but no files.
    #[serde(rename = "nothing")]
    DependenciesOnly,
    Skill(Artifact),
    /// A plugin's location and its `marketplace.json` entry, which may be its entire definition.
    Plugin(PluginLocation, Box<RawValue>),
    /// The `server.json` of an MCP server.
    Server(Box<RawValue>),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PluginLocation {
    /// The plugin is in the same repository or directory as the marketplace.
    #[serde(rename = "beside")]
    InMarketplace(Artifact),
    Git {
        url: String,
        path: Option<RelPath>,
        git_ref: Option<String>,
        commit: Option<GitOid>,
    },
    Npm {
        package: String,
        version: Option<String>,
        registry: Option<String>,
    },
    Archive {
        url: String,
        checksum: Option<Digest>,
    },
}

impl Release {
    pub fn new(version: Option<String>, content: ReleaseContent) -> Self {
        Self {
            version,
            yanked: false,
            deprecated: false,
            published: None,
            dependencies: BTreeMap::new(),
            files: Vec::new(),
            content,
        }
    }

    pub fn parse_semver(&self) -> Option<Version> {
        version::parse_lenient(self.version.as_deref()?)
    }

    /// Returns the version, or the abbreviated commit id if there is no version.
    pub fn format_label(&self) -> Option<String> {
        self.version.clone().or_else(|| self.get_commit().map(|commit| commit.abbreviate().to_owned()))
    }

    /// Returns the location of the release's files, formatted for display.
    pub fn format_location(&self) -> Option<String> {
        let format_path_suffix = |path: &Option<RelPath>| path.as_ref().map_or_default(|path| format!(" ({path})"));
        match &self.content {
            ReleaseContent::Skill(artifact) | ReleaseContent::Plugin(PluginLocation::InMarketplace(artifact), _) => {
                Some(artifact.to_string())
            }
            ReleaseContent::Plugin(PluginLocation::Git { url, path, .. }, _) => {
                Some(format!("{url}{}", format_path_suffix(path)))
            }
            ReleaseContent::Plugin(PluginLocation::Npm { package, .. }, _) => Some(format!("npm:{package}")),
            ReleaseContent::Plugin(PluginLocation::Archive { url, .. }, _) => Some(url.clone()),
            ReleaseContent::Builtin | ReleaseContent::DependenciesOnly | ReleaseContent::Server(_) => None,
        }
    }

    pub fn get_git_directory(&self) -> Option<GitDirectory> {
        match &self.content {
            ReleaseContent::Skill(artifact) | ReleaseContent::Plugin(PluginLocation::InMarketplace(artifact), _) => {
                artifact.to_locked_source()?.get_git_directory()
            }
            ReleaseContent::Plugin(PluginLocation::Git { url, path, .. }, _) => {
                Some(GitDirectory::new(url, path.as_ref()))
            }
            _ => None,
        }
    }

    /// Returns the release's git commit, which identifies a release that has no version.
    pub fn get_commit(&self) -> Option<&GitOid> {
        match &self.content {
            ReleaseContent::Skill(Artifact::Git { commit, .. })
            | ReleaseContent::Plugin(PluginLocation::InMarketplace(Artifact::Git { commit, .. }), _) => Some(commit),
            ReleaseContent::Plugin(PluginLocation::Git { commit, .. }, _) => commit.as_ref(),
            _ => None,
        }
    }
}

impl CatalogEntry {
    pub fn new(kind: Kind, name: FullName, description: String, releases: Vec<Release>) -> Self {
        Self {
            name,
            kind,
            description,
            category: None,
            tags: Vec::new(),
            license: None,
            homepage: None,
            releases,
            content_digest: None,
            needs_plugin: false,
            content: None,
        }
    }

    pub fn from_skill(name: Name, skill: Skill, releases: Vec<Release>) -> Self {
        let Skill { description, category, tags, license, .. } = skill;
        Self { category, tags, license, ..Self::new(Kind::Skill, name.into(), description, releases) }
    }

    pub fn from_pack(pack: Pack, content: ReleaseContent) -> Self {
        let Pack { name, version, description, category, tags, license, dependencies } = pack;
        let release = Release { dependencies, ..Release::new(Some(version.to_string()), content) };
        Self { category, tags, license, ..Self::new(Kind::Pack, name.into(), description, vec![release]) }
    }

    pub fn get_category(&self) -> &str {
        self.category.as_deref().unwrap_or(DEFAULT_CATEGORY)
    }

    /// Returns the owner of the package's repository, the host of its archive, or its namespace. Unlike an `author` field,
    /// a package cannot claim another's.
    pub fn get_publisher(&self) -> Option<String> {
        if let Some((namespace, _)) = self.name.as_str().split_once('/') {
            return Some(namespace.to_owned());
        }
        let url = match &self.releases.first()?.content {
            ReleaseContent::Skill(artifact) | ReleaseContent::Plugin(PluginLocation::InMarketplace(artifact), _) => {
                artifact.location()
            }
            ReleaseContent::Plugin(PluginLocation::Git { url, .. } | PluginLocation::Archive { url, .. }, _) => url,
            ReleaseContent::Plugin(PluginLocation::Npm { package, .. }, _) => {
                return Some(format!("npm:{}", package.split('/').next()?));
            }
            ReleaseContent::Builtin => return Some("waggle".to_owned()),
            ReleaseContent::DependenciesOnly | ReleaseContent::Server(_) => return None,
        };
        if waggle_sys::is_explicit_path(url) || url.starts_with("file:") {
            return None;
        }
        let normalized_url = normalize_url(url);
        let mut segments = normalized_url.split('/');
        let publisher = match (segments.next()?, segments.next()) {
            ("github.com", Some(owner)) => owner.to_owned(),
            (host @ ("gitlab.com" | "bitbucket.org" | "codeberg.org"), Some(owner)) => format!("{host}/{owner}"),
            (host, _) => host.to_owned(),
        };
        Some(text::summarize(&publisher.replace(text::is_control_or_hidden, " "), MAX_LABEL_CHARS))
    }

    /// Returns `true` if `other` has the same name and, as far as the catalog can tell, the same content.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let get_identity = |entry: &Self| {
            let release = entry.releases.first()?;
            let checksum = match &release.content {
                ReleaseContent::Skill(Artifact::Archive { checksum, .. } | Artifact::Document { checksum, .. }) => {
                    Some(*checksum)
                }
                _ => entry.content_digest,
            };
            Some((checksum, release.files.clone(), release.dependencies.clone()))
        };
        (self.kind, &self.name, &self.description) == (other.kind, &other.name, &other.description)
            && get_identity(self) == get_identity(other)
    }

    /// Adds the entry to `builder`. The namespace is indexed as a tag, because otherwise `io` and `github` would match
    /// the name of every server.
    pub(super) fn add_to_index(&self, builder: &mut IndexBuilder) -> Option<DocumentId> {
        let publisher = self.get_publisher().filter(|publisher| self.name.has_namespace() || !publisher.contains('.'));
        let tags: Vec<_> = self.tags.iter().chain(&self.category).chain(&publisher).map(String::as_str).collect();
        let members = self.releases.iter().take(1).flat_map(|release| release.dependencies.keys());
        let description: Vec<_> =
            [self.description.as_str()].into_iter().chain(members.map(|member| member.name.as_str())).collect();
        let document = Document {
            name: self.name.short_name().as_str(),
            tags: &tags.join(" "),
            description: &description.join(" "),
            headings: self.content.as_ref().map_or("", |content| &content.headings),
            body: self.content.as_ref().map_or("", |content| &content.body),
        };
        builder.add_document(&document, &[format_kind_label(self.kind), format_category_label(self.get_category())])
    }

    pub fn is_installable(&self) -> bool {
        self.find_best_release(&VersionReq::STAR).is_some()
    }

    /// Returns the most preferred release that satisfies `range` and is not yanked.
    pub fn find_best_release(&self, range: &VersionReq) -> Option<&Release> {
        self.releases
            .iter()
            .find(|release| !release.yanked && version::satisfies(release.parse_semver().as_ref(), range))
    }

    /// Sorts the releases by descending version. MCP registry entries keep the registry's order instead, because their
    /// versions need not be semver.
    pub fn sort_releases(&mut self) {
        self.releases
            .sort_by_cached_key(|release| Reverse(version::get_preference_key(release.parse_semver().as_ref())));
    }

    /// Truncates the untrusted text fields and replaces control and invisible characters, so that they are safe to
    /// print to a terminal, including as JSON.
    #[must_use]
    pub fn into_sanitized(mut self) -> Self {
        let sanitize = |value: &mut String, max_chars| {
            *value = text::summarize(&value.replace(text::is_control_or_hidden, " "), max_chars)
        };
        sanitize(&mut self.description, MAX_DESCRIPTION_CHARS);
        self.tags.truncate(MAX_TAGS);
        let versions = self.releases.iter_mut().filter_map(|release| release.version.as_mut());
        let labels = self.tags.iter_mut().chain(&mut self.license).chain(&mut self.homepage).chain(versions);
        for label in labels {
            sanitize(label, MAX_LABEL_CHARS);
        }
        self.category = self.category.as_deref().and_then(Name::slugify).map(|category| category.to_string());
        self
    }
}

impl EntryContent {
    pub(super) fn from_markdown(markdown: &str) -> Self {
        let frontmatter = Frontmatter::find(markdown).ok().flatten();
        let mut content = Self::default();
        let mut is_in_code = false;
        for line in frontmatter.as_ref().map_or(markdown, Frontmatter::body).lines() {
            is_in_code ^= line.trim_start().starts_with("```");
            let field = if line.starts_with('#') && !is_in_code { &mut content.headings } else { &mut content.body };
            if field.len() < MAX_CONTENT_BYTES {
                field.extend([&line[..line.floor_char_boundary(MAX_CONTENT_BYTES)], "\n"]);
            }
        }
        content
    }
}

/// Returns the index term of the entries of `kind`. No word contains a colon.
pub(super) fn format_kind_label(kind: Kind) -> String {
    format!("kind:{kind}")
}

pub(super) fn format_category_label(category: &str) -> String {
    format!("category:{category}")
}
