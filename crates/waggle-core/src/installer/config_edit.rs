//! Edits an agent's config file, which the agent may rewrite at any time without taking a lock.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Result};

use super::disk;
use crate::agents::config;
use crate::agents::config::{AgentConfig, ConfigSection, OriginalConfigState};
use crate::config::Scope;

pub(super) const MAX_ATTEMPTS: u32 = 40;
/// A config that is empty or invalid, and was modified this recently, may be partly written.
const PARTIAL_WRITE_WINDOW: Duration = Duration::from_millis(250);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The data that is needed to reapply an edit to a newer version of the config file.
#[derive(Debug, Clone)]
pub struct ConfigEdit {
    pub(super) section: ConfigSection,
    pub(super) edits: config::EntryEdits,
    pub(super) original_state: OriginalConfigState,
    /// The values of the edited entries at planning time.
    pub(super) original_entries: BTreeMap<String, Option<Value>>,
}

/// Reads the config file of `section`, and retries while the file appears to be partly written.
pub fn read_config(scope: &Scope, section: &ConfigSection) -> Result<AgentConfig> {
    let is_being_written = || {
        let age = section.file.metadata().and_then(|metadata| metadata.modified()).map(|time| time.elapsed());
        matches!(age, Ok(Ok(age)) if age < PARTIAL_WRITE_WINDOW)
    };
    let mut config = AgentConfig::read(section);
    for _ in 1..MAX_ATTEMPTS {
        let is_partial = config.as_ref().map_or(true, |config| config.bytes.as_ref().is_some_and(Vec::is_empty));
        if !is_partial || !is_being_written() {
            break;
        }
        std::thread::sleep(POLL_INTERVAL);
        config = AgentConfig::read(section);
    }
    config.map_err(|error| error.with_context(scope.format_path(&section.file)))
}

impl ConfigEdit {}

/// Undoes an exchange that put `written` at `config` and moved another program's write to `staging_path`. Any write to
/// `config` since the exchange is merged in. If the merge fails, `staging_path` is kept, and the journal backs it up.
pub(super) fn restore_displaced(config: &Path, staging_path: &Path, written: &[u8]) -> Result<()> {
    let mut expected = written.to_vec();
    for _ in 0..MAX_ATTEMPTS {
        let restored = fs_err::read(staging_path)?;
        sys::exchange_paths(staging_path, config)?;
        let displaced = fs_err::read(staging_path)?;
        if displaced == expected {
            return Ok(disk::remove_path(staging_path)?);
        }
        let Some(merged) = config::merge_configs(config, &expected, &displaced, &restored) else { break };
        sys::overwrite_file(staging_path, &merged)?;
        expected = restored;
    }
    Ok(())
}
