//! The results of the last `mcp check`, which `status` shows. They can be regenerated, so a corrupt file is treated as
//! empty.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use waggle_sys as sys;
use waggle_types::error::LogError;
use waggle_types::package::{Digest, Name};

use crate::config::Scope;

#[derive(Clone, Serialize, Deserialize)]
pub struct ServerHealth {
    pub healthy: bool,
    #[serde(rename = "checked")]
    pub checked_at: Timestamp,
    pub tools: Vec<String>,
    /// The digest of the package that was checked.
    pub digest: Digest,
}

fn get_health_path(scope: &Scope) -> PathBuf {
    scope.state_directory.join("health-v1.json")
}

pub fn read_health(scope: &Scope) -> BTreeMap<Name, ServerHealth> {
    let bytes = match std::fs::read(get_health_path(scope)) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
        result => result.ok_or_log("cannot read the server health file"),
    };
    let Some(bytes) = bytes else { return BTreeMap::new() };
    serde_json::from_slice::<BTreeMap<Name, ServerHealth>>(&bytes)
        .ok_or_log("the server health file is corrupt")
        .unwrap_or_default()
}

/// Merges `results` into the stored results. A failure to write them is only logged.
pub fn record_health(scope: &Scope, results: impl Iterator<Item = (Name, ServerHealth)>) {
    let merged_results: BTreeMap<_, _> = read_health(scope).into_iter().chain(results).collect();
    if !merged_results.is_empty()
        && let Some(json) = serde_json::to_vec(&merged_results).ok_or_log("cannot serialize the server health results")
    {
        sys::write_atomic(&get_health_path(scope), &json).ok_or_log("cannot write the server health file");
    }
}
