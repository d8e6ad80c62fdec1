//! The machine-local record of what waggle installed in a scope. After a pull changes the lockfile, only the receipts
//! distinguish an outdated copy from a locally modified one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use waggle_sys as sys;
use waggle_types::error::{Annotate, LogError, Result, check_json_format_version};
use waggle_types::package::{Digest, Name, PackageId};

use super::AdoptedItems;
use crate::agents::config::OriginalConfigState;
use crate::config::Scope;

const VERSION: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipts {
    version: u64,
    /// The directory that contains the scope's lockfile.
    #[serde(rename = "records")]
    pub manifest_directory: PathBuf,
    /// The digest installed at each path, as a copy or as a symlink, for each skill and plugin.
    #[serde(rename = "copies")]
    pub installed_digests: BTreeMap<PackageId, BTreeMap<PathBuf, Digest>>,
    pub configs: BTreeMap<PathBuf, ConfigReceipt>,
    /// The directories that waggle created.
    #[serde(rename = "folders")]
    pub managed_directories: BTreeSet<PathBuf>,
    /// The adopted paths and entries. It is `None` in older receipts, where only the rollback history has this data.
    #[serde(default)]
    pub adopted: Option<AdoptedItems>,
    /// The digests of each disabled package's cache entries, which may be the only copy of the package.
    #[serde(default)]
    pub disabled: BTreeMap<PackageId, BTreeSet<Digest>>,
}

/// The managed entries in one agent's config file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ConfigReceipt {
    pub section: String,
    #[serde(rename = "vacancy")]
    pub original_state: OriginalConfigState,
    /// The owning package and the digest of the entry's fields, by server name.
    pub entries: BTreeMap<Name, (PackageId, Digest)>,
}

impl Receipts {
    pub const FILE_NAME: &str = "receipts.json";

    pub fn new(scope: &Scope) -> Self {
        Self {
            version: VERSION,
            manifest_directory: scope.manifest_directory.clone(),
            adopted: Some(AdoptedItems::default()),
            ..Self::default()
        }
    }

    /// Reads the receipts in a scope's `state_directory`. Returns `None` if the file is missing or corrupt, which is
    /// safe: without receipts, the installer treats fewer paths as its own to replace.
    pub fn read(state_directory: &Path) -> Result<Option<Self>> {
        let path = state_directory.join(Self::FILE_NAME);
        let Some(bytes) = sys::read_optional(&path)? else { return Ok(None) };
        let receipts = serde_json::from_slice::<Self>(&bytes)
            .ok_or_log("cannot parse the receipts")
            .filter(|receipts| receipts.version <= VERSION);
        if receipts.is_none() {
            check_json_format_version(&bytes, "version", VERSION)
                .map_err(|error| error.with_context(path.display()))?;
        }
        Ok(receipts)
    }

    /// Returns the id of each package that has an installed path or a config entry.
    pub fn list_package_ids(&self) -> BTreeSet<&PackageId> {
        let owners = self.configs.values().flat_map(|config| config.entries.values()).map(|(owner, _)| owner);
        self.installed_digests.keys().chain(owners).collect()
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(self).map_err(std::io::Error::from)?)
    }
}
