//! The manifest, `waggle.toml`, which declares a project's requirements and settings.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::mem::take;
use std::str::FromStr;

use jiff::civil::Date;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::requirement::ServerRequirement;
use super::{PackRequirement, Policy, RequirementSource, SourceSetting};
use crate::error::Result;
use crate::package::server::manifest::ServerSetup;
use crate::package::{Digest, Kind, Name, PackageId, PackageIdSpec};

const FORMAT_VERSION: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Manifest {
    /// The IDs of the target agents, or `None` until the first install records them.
    pub agents: Option<Vec<String>>,
    pub enabled: BTreeSet<PackageId>,
    pub disabled: BTreeSet<PackageId>,
    /// The dependencies of packs and plugins that are not to be installed. A spec without a kind matches every kind.
    pub excluded: BTreeSet<PackageIdSpec>,
    /// The packages whose local modifications are stored in a patch file.
    pub patched: BTreeSet<PackageId>,
    pub sources: BTreeMap<Name, SourceSetting>,
    pub packs: BTreeMap<Name, PackRequirement>,
    /// The requirements for skills, plugins and MCP servers.
    pub packages: BTreeMap<PackageId, RequirementSource>,
    /// The setup of each MCP server from the catalog whose setup is not the default.
    pub setups: BTreeMap<PackageId, ServerSetup>,
    /// Maps a package to the IDs of the agents that it is not installed for.
    pub skip_agents: BTreeMap<PackageId, Vec<String>>,
    pub policy: Policy,
    pub waivers: Vec<Waiver>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct StoredManifest {
    #[serde(rename = "version")]
    _version: Option<u64>,
    agents: Option<Vec<String>>,
    enabled: BTreeSet<PackageId>,
    disabled: BTreeSet<PackageId>,
    excluded: BTreeSet<PackageIdSpec>,
    patched: BTreeSet<PackageId>,
    #[serde(deserialize_with = "deserialize_named_entries")]
    sources: BTreeMap<Name, SourceSetting>,
    #[serde(deserialize_with = "deserialize_named_entries")]
    packs: BTreeMap<Name, PackRequirement>,
    #[serde(deserialize_with = "deserialize_named_entries")]
    skills: BTreeMap<Name, RequirementSource>,
    #[serde(deserialize_with = "deserialize_named_entries")]
    plugins: BTreeMap<Name, RequirementSource>,
    #[serde(deserialize_with = "deserialize_named_entries")]
    mcp: BTreeMap<Name, ServerRequirement>,
    #[serde(deserialize_with = "deserialize_named_entries")]
    skip_agents: BTreeMap<PackageId, Vec<String>>,
    policy: Policy,
    waivers: Vec<Waiver>,
}

/// An exemption from the HIGH findings of one rule, for one package at one digest.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    pub package: PackageId,
    pub rule: String,
    pub digest: Digest,
    pub reason: Option<String>,
    /// The last day on which the waiver is valid.
    #[serde(default, deserialize_with = "deserialize_date")]
    pub expires: Option<Date>,
}

impl Manifest {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut stored: StoredManifest = super::parse_versioned_toml(text, FORMAT_VERSION)?;
        let mut setups = BTreeMap::new();
        let mut servers = BTreeMap::new();
        for (name, ServerRequirement(requirement, setup)) in take(&mut stored.mcp) {
            if setup != ServerSetup::default() {
                setups.insert(Kind::Mcp.package_id(&name), setup);
            }
            servers.insert(name, requirement);
        }
        let mut packages = BTreeMap::new();
        for kind in Kind::ALL {
            let entries = match kind {
                Kind::Skill => take(&mut stored.skills),
                Kind::Plugin => take(&mut stored.plugins),
                Kind::Mcp => take(&mut servers),
                Kind::Pack => continue,
            };
            packages.extend(entries.into_iter().map(|(name, requirement)| (PackageId { kind, name }, requirement)));
        }
        let StoredManifest {
            agents,
            enabled,
            disabled,
            excluded,
            patched,
            sources,
            packs,
            skip_agents,
            policy,
            waivers,
            ..
        } = stored;
        Ok(Self {
            agents,
            enabled,
            disabled,
            excluded,
            patched,
            sources,
            packs,
            packages,
            setups,
            skip_agents,
            policy,
            waivers,
        })
    }

    /// Returns the IDs of the packs, followed by those of the other packages.
    pub fn package_ids(&self) -> impl Iterator<Item = PackageId> {
        self.packs.keys().map(|name| Kind::Pack.package_id(name)).chain(self.packages.keys().cloned())
    }

    pub fn get_requirement(&self, package_id: &PackageId) -> Option<RequirementSource> {
        match package_id.kind {
            kind if kind.is_group() => self.packs.get(&package_id.name).cloned().map(RequirementSource::from),
            _ => self.packages.get(package_id).cloned(),
        }
    }

    pub fn is_excluded(&self, package_id: &PackageId) -> bool {
        self.excluded.iter().any(|excluded| excluded.matches(package_id))
    }

    pub fn is_skipped_for_agent(&self, package_id: &PackageId, agent: &str) -> bool {
        self.skip_agents
            .get(package_id)
            .is_some_and(|skipped_agents| skipped_agents.iter().any(|id| id.eq_ignore_ascii_case(agent)))
    }
}

/// Deserializes a table whose keys are names. Fails if two TOML keys, such as `PDF` and `pdf`, parse to the same name,
/// because one entry would silently replace the other.
pub(super) fn deserialize_named_entries<'de, D, N, T>(deserializer: D) -> Result<BTreeMap<N, T>, D::Error>
where
    D: Deserializer<'de>,
    N: FromStr<Err: Display> + Display + Ord + Clone,
    T: Deserialize<'de>,
{
    let mut entries = BTreeMap::new();
    for (key, value) in BTreeMap::<String, T>::deserialize(deserializer)? {
        let name: N = key.parse().map_err(D::Error::custom)?;
        if entries.insert(name.clone(), value).is_some() {
            return Err(D::Error::custom(format!("`{name}` is listed twice, in different spellings")));
        }
    }
    Ok(entries)
}

/// Deserializes a date from a TOML string or a TOML date.
fn deserialize_date<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Date>, D::Error> {
    let value = toml::Value::deserialize(value)?;
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    text.parse().map(Some).map_err(|_| D::Error::custom(format!("`{text}` is not a date such as 2030-01-31")))
}
