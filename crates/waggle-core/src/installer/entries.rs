//! Plans the edits to agents' config files, and determines which server entries in them waggle manages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde_json::Value;
use waggle_types::error::{Annotate, Error, Result};
use waggle_types::package::server::OrderedFields;
use waggle_types::package::{Digest, Name, PackageId};

use super::config_edit::{ConfigEdit, read_config};
use super::error::InstallError;
use super::receipts::ConfigReceipt;
use super::{OnModified, Planner, Receipts, Step};
use crate::agents::config;
use crate::agents::config::{AgentConfig, ConfigSection};

/// One MCP server's entry in one config file. The path in `section` has its symlinks resolved.
#[derive(Debug, Clone)]
pub struct ConfigEntry {
    pub section: ConfigSection,
    pub name: Name,
    pub fields: OrderedFields,
}

/// The desired and the previous config entries of one package.
pub struct ConfigEntryTarget<'a> {
    pub owner: &'a PackageId,
    /// The entries for the previous lockfile. A different value under the same name is a local modification.
    pub locked: Vec<ConfigEntry>,
    /// The entries that count as managed only if the value in the config file matches exactly.
    pub recognized: Vec<ConfigEntry>,
    pub desired: Vec<ConfigEntry>,
    pub on_modified: OnModified,
    /// Whether the package was removed from the lockfile outside waggle, such as by a pull or a branch switch.
    pub is_orphan: bool,
}

/// The result of `Planner::plan_config_edits`.
#[derive(Default)]
pub struct ConfigEditPlan {
    pub steps: Vec<Step>,
    /// The packages whose entries change. The value is `true` if an entry is written, `false` if all are removed.
    pub changed: BTreeMap<PackageId, bool>,
    pub adopted: BTreeSet<(PathBuf, Name)>,
}

/// The ownership, known values and desired value of one server name in one config file.
struct EntryState<'w> {
    target: &'w ConfigEntryTarget<'w>,
    is_managed: bool,
    known_digests: BTreeSet<Digest>,
    desired: Option<&'w ConfigEntry>,
}

type EntryStates<'w> = BTreeMap<Name, EntryState<'w>>;

impl ConfigEntry {
    /// Returns whether the entry with this name in `config` has these fields, or `None` if there is no such entry.
    pub fn matches_config(&self, config: &AgentConfig) -> Option<bool> {
        config.entries.get(self.name.as_str()).map(|existing| *existing == config::fields_to_value(&self.fields))
    }

    fn compute_digest(&self) -> Digest {
        compute_entry_digest(config::fields_to_value(&self.fields))
    }
}

fn compute_entry_digest(mut entry: Value) -> Digest {
    entry.sort_all_objects();
    Digest::hash_bytes(entry.to_string())
}

impl Planner<'_> {
    /// Plans the config edits for `targets`, and updates `receipts` to match.
    pub fn plan_config_edits(
        &self,
        targets: &[ConfigEntryTarget<'_>],
        receipts: &mut Receipts,
    ) -> Result<ConfigEditPlan> {
        let mut plan = ConfigEditPlan::default();
        for (section, entry_states) in self.collect_entry_states(targets, receipts) {
            let config = read_config(self.scope, &section)?;
            let mut receipt = receipts.configs.remove(&section.file).unwrap_or_else(|| {
                // In a fresh clone, managed entries exist without a receipt, so the original state is unknown.
                let is_first_entry = !entry_states
                    .iter()
                    .any(|(name, entry_state)| entry_state.is_managed && config.entries.contains_key(name.as_str()));
                let original_state = if is_first_entry { config.capture_original_state() } else { Default::default() };
                ConfigReceipt { section: section.key.clone(), original_state, entries: BTreeMap::new() }
            });
            let mut edits = config::EntryEdits::new();
            let mut needs_backup = false;
            for (name, entry_state) in entry_states {
                let existing = config.entries.get(name.as_str()).cloned().map(compute_entry_digest);
                let desired = entry_state.desired.map(ConfigEntry::compute_digest);
                let is_managed = entry_state.is_managed
                    || existing.is_none_or(|existing| entry_state.known_digests.contains(&existing));
                let is_unmodified = is_managed
                    && existing.is_none_or(|existing| {
                        entry_state.known_digests.contains(&existing) || Some(existing) == desired
                    });
                let create_entry_key = || (section.file.clone(), name.clone());
                let drops_adopted = desired.is_none() && self.adopted.entries.contains(&create_entry_key());
                if (desired.is_none() && self.preserved_paths.entries.contains(&create_entry_key()))
                    || (drops_adopted && entry_state.target.is_orphan)
                {
                    receipt.entries.remove(&name);
                    continue;
                } else if existing.is_some()
                    && desired.is_some()
                    && !entry_state.is_managed
                    && (existing == desired || self.is_importing)
                {
                    plan.adopted.insert(create_entry_key());
                }
                match entry_state.target.on_modified {
                    _ if is_unmodified => {}
                    _ if !is_managed && desired.is_none() => continue,
                    OnModified::Discard | OnModified::DiscardPatch => needs_backup = true,
                    OnModified::Preserve if is_managed => continue,
                    _ => return Err(self.create_conflict_error(&section, &name, is_managed)),
                }
                receipt.entries.remove(&name);
                if let Some(desired) = desired {
                    receipt.entries.insert(name.clone(), (entry_state.target.owner.clone(), desired));
                }
                if existing != desired {
                    needs_backup |= drops_adopted;
                    edits.insert(name.to_string(), entry_state.desired.map(|entry| entry.fields.clone()));
                    *plan.changed.entry(entry_state.target.owner.clone()).or_default() |= desired.is_some();
                }
            }
            if !edits.is_empty() {
                let display_path = self.scope.format_path(&section.file);
                let original_entries =
                    edits.keys().map(|name| (name.clone(), config.entries.get(name).cloned())).collect();
                let original_state = receipt.original_state.clone();
                let edited_bytes = config
                    .apply_edits(&edits, &mut receipt.original_state)
                    .map_err(|error| error.with_context(&display_path))?;
                let backup_path = needs_backup.then(|| {
                    self.backup_directory.join(display_path.trim_start_matches(['~', '/']).replace(['/', ':'], "-"))
                });
                let step = Step::for_changed_file(section.file.clone(), config.bytes.as_deref(), edited_bytes, true);
                let config_edit =
                    Some(ConfigEdit { section: section.clone(), edits, original_state, original_entries });
                if let Some(step) = step {
                    plan.steps.push(Step { backup_path, config_edit, ..step });
                }
            }
            if !receipt.entries.is_empty() {
                receipts.configs.insert(section.file, receipt);
            }
        }
        Ok(plan)
    }

    fn collect_entry_states<'w>(
        &self,
        targets: &'w [ConfigEntryTarget<'w>],
        receipts: &Receipts,
    ) -> BTreeMap<ConfigSection, EntryStates<'w>> {
        fn get_entry_state<'s, 'w>(
            entry_states: &'s mut BTreeMap<ConfigSection, EntryStates<'w>>,
            (section, name): (&ConfigSection, &Name),
            target: &'w ConfigEntryTarget<'w>,
        ) -> &'s mut EntryState<'w> {
            let initial_state = EntryState { target, is_managed: false, known_digests: BTreeSet::new(), desired: None };
            entry_states.entry(section.clone()).or_default().entry(name.clone()).or_insert(initial_state)
        }

        let mut entry_states = BTreeMap::new();
        for target in targets {
            for (entries, is_managed) in [(&target.locked, true), (&target.recognized, false)] {
                for entry in entries {
                    let entry_state = get_entry_state(&mut entry_states, (&entry.section, &entry.name), target);
                    entry_state.is_managed |= is_managed;
                    entry_state.known_digests.insert(entry.compute_digest());
                }
            }
            for entry in &target.desired {
                let entry_state = get_entry_state(&mut entry_states, (&entry.section, &entry.name), target);
                entry_state.target = target;
                entry_state.desired = Some(entry);
            }
        }
        let targets_by_owner: BTreeMap<_, _> = targets.iter().map(|target| (target.owner, target)).collect();
        // A config file may have been replaced by a symlink since waggle wrote it.
        for (file, receipt) in receipts
            .configs
            .iter()
            .filter(|(file, _)| self.scope.resolve_write_path(file).is_ok_and(|path| path == **file))
        {
            let section = ConfigSection { file: file.clone(), key: receipt.section.clone() };
            for (name, (owner, entry_digest)) in &receipt.entries {
                let Some(target) = targets_by_owner.get(owner) else { continue };
                let entry_state = get_entry_state(&mut entry_states, (&section, name), target);
                entry_state.is_managed = true;
                entry_state.known_digests.insert(*entry_digest);
            }
        }
        entry_states
    }

    fn create_conflict_error(&self, section: &ConfigSection, name: &Name, is_managed: bool) -> Error {
        let file = self.scope.format_path(&section.file);
        if is_managed {
            return InstallError::ModifiedServerEntry { name: name.clone(), file: file.to_string() }.into();
        }
        InstallError::UnmanagedServerEntry { name: name.clone(), file: file.to_string() }.into()
    }
}
