//! Executes a plan.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, Error, LogError, Result};
use waggle_types::package::Digest;
use waggle_types::text;

use super::backup::create_backup;
use super::config_edit::{ConfigEdit, MAX_ATTEMPTS, restore_displaced};
use super::disk::{self, Fingerprint};
use super::error::InstallError;
use super::journal::{Journal, JournalEntry, VERSION, format_staging_name};
use super::{Content, Plan, Step};
use crate::agents;
use crate::audit_log::AuditLog;
use crate::config::{Home, Scope, ScopeKind};

/// Executes `plan` as one transaction. Returns a message for each backup that `plan` did not specify. The caller must
/// hold the scope's lock.
pub fn apply_plan(scope: &Scope, home: &Home, plan: &Plan) -> Result<Vec<String>> {
    let audit_log = AuditLog::new(home);
    let mut executor = Executor { scope, home, journal: create_journal(scope, &audit_log, plan) };
    executor.journal.write(scope).map_err(|error| match error.code() {
        Code::Io => error.with_hint(format!(
            "make {} writable, or set WAGGLE_HOME to another path",
            home.waggle_directory.display()
        )),
        _ => error,
    })?;
    let result = executor.execute_plan(plan).and_then(|()| audit_log.append(&executor.journal.change_id, &plan.events));
    match result {
        // The transaction is committed. If the cleanup fails, the next command retries it.
        Ok(()) => Ok(executor.journal.finish(scope, home).unwrap_or_else(|error| {
            vec![format!("the change is complete, but the next waggle command must retry its cleanup: {error}")]
        })),
        Err(error) => {
            match executor.journal.undo(scope, home) {
                Ok(backup_messages) => Err(error.with_details(backup_messages)),
                Err(undo_error) => Err(error
                    .with_details([format!("the next waggle command will finish undoing the change: {undo_error}")])),
            }
        }
    }
}

fn create_journal(scope: &Scope, audit_log: &AuditLog, plan: &Plan) -> Journal {
    let change_id = Digest::hash_bytes(format!("{} {}", jiff::Timestamp::now(), std::process::id())).to_short_hex();
    let mut staging_directories: HashMap<&Path, &Path> = HashMap::new();
    let mut entries = Vec::new();
    for (index, step) in plan.steps.iter().enumerate() {
        let directory = step.get_parent_directory();
        // An agent's config belongs to the user. waggle's own files are only ever replaced atomically.
        let in_place = step.config_edit.is_some() && step.content.is_some() && sys::must_write_in_place(&step.path);
        let staging_directory = match (in_place, step.is_file()) {
            (true, _) => &scope.state_directory,
            (false, true) => directory,
            (false, false) => {
                *staging_directories.entry(directory).or_insert_with(|| select_staging_directory(scope, directory))
            }
        };
        entries.push(JournalEntry::new(step, staging_directory.join(format_staging_name(&change_id, index)), in_place));
    }
    let has_deletions = plan.steps.iter().any(|step| step.content.is_none());
    let managed_directories: Vec<PathBuf> =
        plan.managed_directories.iter().filter(|_| has_deletions).cloned().collect();
    let new_directories = plan.list_missing_directories().into_iter().collect();
    Journal {
        version: VERSION,
        change_id,
        audit_log_size: audit_log.get_size(),
        new_directories,
        managed_directories,
        entries,
    }
}

/// Returns the parent of `skills_directory` if a rename from there is possible, because agents scan `skills_directory`
/// and would load a staged skill. Otherwise returns `skills_directory`.
fn select_staging_directory<'a>(scope: &Scope, skills_directory: &'a Path) -> &'a Path {
    let is_usable = |parent: &&Path| {
        let is_in_scope = scope.kind == ScopeKind::User || parent.starts_with(&scope.root);
        is_in_scope && sys::is_same_device(parent, skills_directory).unwrap_or(true)
    };
    skills_directory.parent().filter(is_usable).unwrap_or(skills_directory)
}

struct Executor<'a> {
    scope: &'a Scope,
    home: &'a Home,
    journal: Journal,
}

impl Executor<'_> {
    fn execute_plan(&mut self, plan: &Plan) -> Result<()> {
        for directory in &self.journal.new_directories {
            sys::create_directories(directory).map_err(|error| self.add_agent_context(error.into(), directory))?;
        }
        // A symlink is created atomically, so one that replaces nothing needs no staging.
        let is_new_symlink =
            |step: &Step| step.old_fingerprint.is_none() && matches!(step.content, Some(Content::Symlink { .. }));
        let mut staged_steps = plan.steps.iter().zip(&self.journal.entries).filter(|(step, _)| !is_new_symlink(step));
        let package_count = plan.steps.iter().filter(|step| matches!(step.content, Some(Content::Package(_)))).count();
        if package_count > parallel::MAX_SERIAL_ITEMS {
            parallel::try_map(staged_steps, |(step, entry)| self.stage_step(step, entry))?;
        } else {
            staged_steps.try_for_each(|(step, entry)| self.stage_step(step, entry))?;
        }

        for (index, step) in plan.steps.iter().enumerate() {
            if let Some(Content::Symlink { target, .. }) = step.content.as_ref().filter(|_| is_new_symlink(step)) {
                if sys::create_symlink(target, &step.path).is_ok() {
                    continue;
                }
                self.stage_step(step, &self.journal.entries[index])?;
            }
            let is_swapped = match &step.config_edit {
                Some(edit) => self.swap_config(index, step, edit),
                None => self.journal.entries[index].swap(),
            };
            if !is_swapped.map_err(|error| self.add_agent_context(error, &step.path))? {
                let path = self.scope.format_path(&step.path);

                return Err(InstallError::ConcurrentModification { path }.into());
            }
        }
        // The audit log must not commit the change before its renames are on disk.
        self.journal.sync_directories()
    }

    /// Swaps in an agent's config, and applies `edit` again each time the agent has rewritten the file meanwhile.
    fn swap_config(&mut self, index: usize, planned_step: &Step, edit: &ConfigEdit) -> Result<bool> {
        let mut retried_step = None;
        for attempt in 0..MAX_ATTEMPTS {
            let step = retried_step.as_ref().unwrap_or(planned_step);
            let entry = &self.journal.entries[index];
            if entry.is_unchanged()? {
                if entry.swap()? {
                    return Ok(true);
                }
                if let (Some(Content::File { bytes, .. }), true) = (&step.content, entry.is_exchanged()?) {
                    restore_displaced(&entry.path, &entry.staging_path, bytes)?;
                }
                entry.undo()?;
                if entry.find_displaced_content()?.is_some() {
                    return Ok(false);
                }
            }
            entry.remove_staged()?;
            std::thread::sleep(Duration::from_millis(attempt.into()));
            let step = Step { backup_path: planned_step.backup_path.clone(), ..edit.create_step(self.scope)? };
            self.journal.entries[index] = JournalEntry::new(&step, entry.staging_path.clone(), entry.in_place);
            self.journal.write(self.scope)?;
            self.stage_step(&step, &self.journal.entries[index])?;
            retried_step = Some(step);
        }
        Ok(false)
    }

    fn stage_step(&self, step: &Step, entry: &JournalEntry) -> Result<()> {
        if let Some(backup_path) = &step.backup_path {
            create_backup(&step.path, backup_path, &step.runtime_files)?;
        }
        self.write_content(step, &entry.staging_path).map_err(|error| self.add_agent_context(error, &step.path))
    }

    fn write_content(&self, step: &Step, staging_path: &Path) -> Result<()> {
        match &step.content {
            None => {}
            Some(Content::Symlink { target, .. }) if sys::create_symlink(target, staging_path).is_ok() => {}
            Some(Content::Package(package) | Content::Symlink { package, .. }) => {
                disk::write_tree(staging_path, package.tree())?
            }
            Some(Content::File { bytes, durable }) => {
                let original_metadata =
                    step.path.metadata().ok().filter(|_| matches!(step.old_fingerprint, Some(Fingerprint::File(_))));
                let is_private = original_metadata.is_some() || step.path.starts_with(&self.home.waggle_directory);
                let mut file = if is_private {
                    sys::create_private_file(staging_path)
                } else {
                    sys::create_file(staging_path, b"", false)
                }?;
                if let Some(original_metadata) = &original_metadata {
                    sys::copy_owner_and_permissions(original_metadata, staging_path)?;
                }
                file.write_all(bytes)?;
                if *durable {
                    file.sync_data()?;
                }
            }
        }
        Ok(())
    }

    /// Adds the agents that read `path` to an I/O `error`.
    fn add_agent_context(&self, error: Error, path: &Path) -> Error {
        let reads_path = |agent: &&agents::Agent| {
            let locations = [agent.get_config_path(self.scope), agent.get_unshared_config_path(self.scope)].into_iter();
            let skills_directory = agent
                .get_skills_directory(self.scope)
                .filter(|directory| *directory != self.scope.get_skills_directory());
            let mut locations = locations
                .chain([skills_directory])
                .flatten()
                .filter_map(|it| sys::resolve_symlinks(&it).ok_or_log("cannot resolve an agent's path"));
            locations.any(|location| path.starts_with(&location) || location.parent() == Some(path))
        };
        let agents: Vec<_> = agents::list_agents().iter().filter(reads_path).collect();
        let Some(first_agent) = agents.first().filter(|_| error.code() == Code::Io) else { return error };
        let agent_names = text::join_with_and(agents.iter().map(|agent| agent.display_name.to_owned()));
        let flag = if self.scope.kind == ScopeKind::User { " -g" } else { "" };
        error
            .with_context(format!(
                "cannot write `{}` for {agent_names}, so nothing was changed",
                self.scope.format_path(path)
            ))
            .with_hint(format!(
                "check its owner and permissions, or remove the agent with `waggle remove{flag} --agent {}`",
                first_agent.id
            ))
    }
}
