//! `waggle import`: adopts the skills and servers that were added to a scope manually or by other tools.
//!
//! A package that cannot be imported is reported and left unchanged.

mod apm;
mod declaration;
mod servers;
mod skills;
mod skills_lock;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;
use waggle_core::agents::Agent;
use waggle_core::sources::SourcePackage;
use waggle_core::sync::prepared_package::PreparedPackage;
use waggle_core::sync::{
    PolicyChecker, PolicySubject, ReleaseStatus, SyncMode, SyncOptions, SyncReport, SyncRequest, sync_workspace,
};
use waggle_core::workspace::Workspace;
use waggle_core::{Context, target_agents};
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Error, Exit, Result};
use waggle_types::package::PackageId;
use waggle_types::project::PackageList;
use waggle_types::text;

use crate::error::CodeExt;

#[derive(Serialize)]
pub(crate) struct ImportReport {
    pub ok: bool,
    /// The result of the sync, or `None` if there was nothing to import.
    #[serde(flatten)]
    pub sync_report: Option<SyncReport>,
    #[serde(rename = "left")]
    pub skipped: Vec<SkippedPackage>,
    /// The environment variables that replace plaintext secrets in the imported servers.
    pub variables: BTreeSet<String>,
}

/// A package or file that was not imported, and the reason.
#[derive(Serialize)]
pub(crate) struct SkippedPackage {
    pub name: String,
    pub code: Code,
    pub reason: String,
    pub hint: Option<String>,
}

/// A package that is ready to be adopted.
struct ImportCandidate {
    fetched: SourcePackage,
    /// The patch from the source's files to the files on disk, if they differ.
    patch: Option<Vec<u8>>,
    /// The agents that currently have the package.
    agents: BTreeSet<&'static Agent>,
    variables: Vec<String>,
}

/// The state of one import. If several locations define a package ID, the first one that is read takes precedence.
struct Importer<'a> {
    context: &'a Context<'a>,
    workspace: &'a Workspace,
    /// The packages that waggle already manages, or that this import has processed.
    known_ids: BTreeSet<PackageId>,
    candidates: BTreeMap<PackageId, ImportCandidate>,
    skipped: Vec<SkippedPackage>,
}

impl ImportReport {
    /// Returns the exit code. Items that were skipped as unsupported, such as those that are neither a skill nor a
    /// server, do not count as failures.
    pub(crate) fn exit_code(&self) -> Exit {
        let exits = self
            .skipped
            .iter()
            .filter(|skipped| skipped.code != Code::Unsupported)
            .map(|skipped| skipped.code.to_exit_status());
        exits
            .map(|exit| if exit == Exit::Blocked { exit } else { Exit::Failure })
            .max_by_key(|exit| *exit as u8)
            .unwrap_or(Exit::Success)
    }
}

impl Importer<'_> {
    fn skip_package(&mut self, name: impl ToString, error: Error) {
        self.skipped.push(SkippedPackage {
            name: name.to_string(),
            code: error.code(),
            reason: text::summarize(&error.to_string(), 600),
            hint: error.hint().map(|hint| self.context.scope.kind.qualify_commands(&hint)),
        });
    }

    /// Marks `package_id` as processed, and records it as a candidate or as skipped.
    fn record_result(&mut self, package_id: PackageId, result: Result<ImportCandidate>) {
        self.known_ids.insert(package_id.clone());
        match result {
            Ok(candidate) => {
                self.candidates.insert(package_id, candidate);
            }
            Err(error) => self.skip_package(package_id, error),
        }
    }

    /// Reads and parses `file`. Returns `None` if it does not exist, or after recording a read or parse error.
    fn read_file<T>(&mut self, file: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        let parsed = sys::read_optional(file).transpose()?.map_err(Error::from).and_then(|bytes| {
            parse(&text::decode(&bytes))
                .map_err(|cause| Code::InvalidFile.error(format!("cannot parse the file: {cause}")))
        });
        parsed.map_err(|error| self.skip_package(self.workspace.scope.format_path(file), error)).ok()
    }

    /// Runs the gate on each candidate separately, so that a blocked package does not prevent importing the others.
    fn run_gate(&mut self, options: &SyncOptions) {
        let context = self.context;
        let workspace = self.workspace;
        let prepared = waggle_sys::parallel::map(std::mem::take(&mut self.candidates), |(package_id, candidate)| {
            let tree =
                PreparedPackage::from_fetched(workspace, &package_id, candidate.fetched.clone()).and_then(|base| {
                    candidate
                        .patch
                        .as_ref()
                        .map_or(Ok(base.tree.clone()), |patch| waggle_types::package::patch::apply(&base.tree, patch))
                });
            (package_id, candidate, tree)
        });
        for (package_id, candidate, tree) in prepared {
            let approved = tree.and_then(|tree| {
                let subject = PolicySubject {
                    package_id: &package_id,
                    locked_source: &candidate.fetched.locked_source,
                    tree: &tree,
                    release: ReleaseStatus::New(candidate.fetched.commit_date),
                };
                let approved = PolicyChecker { context, workspace, options, consequence: "it was not imported" }
                    .check_packages(&workspace.manifest, [subject].into_iter());
                let hint = "agents can still load it; run `waggle audit scan` to see the findings, \
                     or pass `--force` to accept HIGH findings";
                approved.map_err(|error| match error.code() {
                    Code::Blocked => Code::Blocked.error(error.message()).with_hint(hint),
                    _ => error,
                })
            });
            self.record_result(package_id, approved.map(|_| candidate));
        }
    }
}

pub(crate) fn import_packages(context: &Context<'_>, options: &SyncOptions) -> Result<ImportReport> {
    let workspace = Workspace::open_exclusive(context)?;
    let lockfile = &workspace.lockfile;
    let manifest = &workspace.manifest;
    let known_ids = lockfile
        .package_ids()
        .chain(lockfile.get_component_owners().into_keys())
        .chain(manifest.packages.keys().chain(&manifest.disabled).cloned());
    let mut importer = Importer {
        context,
        workspace: &workspace,
        known_ids: known_ids.collect(),
        candidates: BTreeMap::new(),
        skipped: Vec::new(),
    };
    let mut declarations = skills_lock::read_declarations(&mut importer);
    let apm = apm::read_dependencies(&mut importer);
    declarations.extend(apm.declarations);
    skills::collect_declared_skills(&mut importer, declarations);
    skills::collect_unmanaged_skills(&mut importer);
    servers::collect_servers(&mut importer, apm.servers);
    importer.run_gate(options);

    let mut request = SyncRequest::new(&workspace);
    let mut variables = BTreeSet::new();
    if !importer.candidates.is_empty() {
        target_agents::select_agents(context, &mut request.manifest, &[], false)?;
    }
    for (package_id, candidate) in importer.candidates {
        for agent in candidate.agents.iter().filter(|agent| !agent.is_listed_in(&context.settings.agents)) {
            request.manifest.add_agent(agent.id);
        }
        variables.extend(candidate.variables);
        request.manifest.set_package_with_setup(
            &package_id,
            Some(candidate.fetched.locked_source.to_requirement()),
            None,
        );
        request.manifest.set_list_membership(PackageList::Patched, &package_id, candidate.patch.is_some());
        if let Some(patch) = candidate.patch {
            request.patches.insert(package_id.clone(), Some(patch));
        }
        request.sync_targets.insert(package_id.clone());
        request.requested_packages.insert(package_id.clone());
        request.fetched_packages.insert(package_id, candidate.fetched);
    }
    request.mode = SyncMode::for_import();
    // Overwriting is safe: each existing copy matches its source or has a patch, and is also backed up.
    let options = SyncOptions { discard_edits: true, ..options.clone() };
    let report = if request.fetched_packages.is_empty() {
        None
    } else {
        Some(sync_workspace(context, &workspace, &request, &options)?)
    };
    let import_report = ImportReport { ok: false, sync_report: report, skipped: importer.skipped, variables };
    Ok(ImportReport { ok: import_report.exit_code() == Exit::Success, ..import_report })
}
