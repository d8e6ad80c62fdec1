//! Scans the packages, agent files and servers of one project.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde_json::Value;
use waggle_gate::{PackageFacts, WaiverState, evaluate_package};
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Error, LogError, Result};
use waggle_types::package::{Digest, Kind, Name, PackageId, Skill, Tree};
use waggle_types::project::{
    LOCK_FILE, LockedPackage, LockedSource, MANIFEST_FILE, Manifest, Provenance, normalize_url,
};
use waggle_types::{secrets, text};

use super::baseline;
use super::baseline::BaselineManifest;
use super::documents::{self, ConvertedFile};
use super::error::AuditError;
use super::paths::ScanTarget;
use super::report::{ScanError, ScannedPackage, TargetKind};
use crate::agent_files::AgentFile;
use crate::agents::config;
use crate::config::{ScopeKind, TrustStore, find_git_root};
use crate::git::WorkingTree;
use crate::kinds::OutputPlanner;
use crate::sync::{find_valid_waiver, is_waiver_trusted, tree_loader};
use crate::target_agents::TargetAgents;
use crate::workspace::Workspace;
use crate::{Context, privacy};

const PRIVATE_EXCERPT: &str = "(not shown, as the file is private)";

pub(super) type ScanOutcome = Result<ScannedPackage, ScanError>;

pub(super) struct ProjectScanner<'a> {
    context: Context<'a>,
    workspace: &'a Workspace,
    /// The baseline manifests. If set, only their waivers are trusted.
    baseline: Option<&'a [BaselineManifest]>,
    /// Whether to record the user's trust in the manifest's waivers.
    trusts_waivers: bool,
    /// The plugin of each derived skill, by the skill's digest.
    derived_skills: HashMap<Digest, &'a PackageId>,
    /// The entries that locked packages write to agent config files, keyed by file and server name. They are scanned
    /// with their packages.
    managed_entries: BTreeMap<(PathBuf, String), Value>,
}

/// A tree to evaluate with the gate, and its location.
struct GateInput<'t> {
    name: String,
    kind: TargetKind,
    /// The path, formatted for display.
    path: String,
    location: &'t Path,
    tree: Tree,
    /// The provenance of an unmanaged package that is part of the project.
    provenance: Option<Provenance>,
}

fn create_provenance(origin: &str) -> Option<Provenance> {
    Some(Provenance { location: origin.to_owned(), catalog_source: None })
}

impl<'a> ProjectScanner<'a> {
    pub(super) fn new(
        context: &Context<'a>,
        workspace: &'a Workspace,
        baseline: Option<&'a [BaselineManifest]>,
        trusts_waivers: bool,
    ) -> Result<Self> {
        let context = context.with_scope(&workspace.scope);
        workspace.get_policies(&context)?;
        let manifest_agents = TargetAgents::from_manifest(&workspace.scope, &workspace.manifest)
            .ok_or_log("cannot resolve the manifest's agents")
            .unwrap_or_default();
        let personal_agents = TargetAgents::new(&workspace.scope, &context.settings.agents, "config.toml")
            .ok_or_log("cannot resolve the user's agents")
            .unwrap_or_default();
        let planner =
            OutputPlanner::new(workspace, &workspace.manifest, &manifest_agents).with_personal_agents(&personal_agents);
        let mut derived_skills = HashMap::new();
        let mut managed_entries = BTreeMap::new();
        let packages =
            workspace.lockfile.packages.iter().filter(|(package_id, _)| package_id.kind.may_have_config_entries());
        // An output that cannot be attributed to a package here is scanned as unmanaged.
        let outputs = parallel::map(
            packages.filter(|(package_id, _)| !workspace.manifest.disabled.contains(package_id)),
            |(package_id, locked)| {
                let tree = workspace.read_installed_tree(package_id, locked.digest);
                let layout = planner
                    .plan_layout(package_id, locked, tree.as_ref())
                    .ok_or_log(format_args!("cannot plan the outputs of {package_id}"))
                    .unwrap_or_default();
                let derived_digests = layout.derived_skills.iter().filter_map(|skill| {
                    let skill_tree = skill
                        .derive_tree(tree.as_ref()?)
                        .ok_or_log(format_args!("cannot derive a skill of {package_id}"))?;
                    Some(skill_tree.digest())
                });
                (package_id, derived_digests.collect::<Vec<_>>(), layout.config_entries)
            },
        );
        for (package_id, digests, entries) in outputs {
            derived_skills.extend(digests.into_iter().map(|digest| (digest, package_id)));
            managed_entries.extend(
                entries
                    .into_iter()
                    .map(|it| ((it.section.file, it.name.to_string()), config::fields_to_value(&it.fields))),
            );
        }
        Ok(Self { context, workspace, baseline, trusts_waivers, derived_skills, managed_entries })
    }

    pub(super) fn root(&self) -> &Path {
        &self.workspace.scope.root
    }

    fn format_path(&self, path: &Path) -> String {
        sys::to_slash_string(&sys::get_relative_path(path, &self.context.cwd))
    }

    pub(super) fn create_error(&self, path: &Path, error: Error) -> ScanError {
        ScanError { path: self.format_path(path), code: error.code(), message: error.to_string() }
    }

    /// Scans the skill or plugin in `directory`, whose symlinks must already be resolved.
    pub(super) fn scan_directory(&self, directory: &Path, kind: Kind) -> ScanOutcome {
        let scan = || {
            let directory_name = directory.file_name().unwrap_or_default().to_string_lossy();
            let package_id = directory_name.parse().ok().map(|name| PackageId { kind, name });
            let known_files =
                package_id.as_ref().map_or_default(|package_id| self.workspace.list_known_files(package_id));
            let repository = find_git_root(self.root()).filter(|_| self.workspace.scope.kind == ScopeKind::Project);
            let boundary = Some(repository.unwrap_or(self.root())).filter(|root| directory.starts_with(root));
            let path = self.format_path(directory);
            let source_checkout =
                self.context.create_fetcher().open_directory(directory, boundary, path.clone()).for_audit();
            let (tree, warnings) = source_checkout.read_start_files(kind, known_files.paths())?;
            let tree = known_files.modes.restore_tree(tree)?;
            let is_locked = package_id.as_ref().is_some_and(|package_id| self.workspace.lockfile.contains(package_id));
            let declared_name =
                if is_locked { None } else { Skill::from_tree(&tree).ok().and_then(|skill| skill.get_declared_slug()) };
            let name = declared_name.as_ref().map_or(&*directory_name, Name::as_str).to_owned();
            for warning in &warnings {
                self.context.frontend.note(&format!("{name}: {warning}"));
            }
            let kind = TargetKind::Package(kind);
            self.evaluate_target(GateInput {
                name,
                kind,
                path,
                location: directory,
                tree,
                provenance: create_provenance("local"),
            })
        };
        scan().map_err(|error| self.create_error(directory, error))
    }

    /// Scans a package that was found at a path given on the command line.
    pub(super) fn scan_target(&self, ScanTarget { kind, name, path, tree, .. }: ScanTarget<'_>) -> ScanOutcome {
        let scan = || {
            let package_id = name.parse().ok().map(|name| PackageId { kind, name });
            let tree = package_id
                .map_or_default(|package_id| self.workspace.list_known_files(&package_id))
                .modes
                .restore_tree(tree?)?;
            let file = path.split(" (").next().filter(|file| self.context.cwd.join(file).is_file()).map(str::to_owned);
            let kind = TargetKind::Package(kind);
            let target = GateInput { name, kind, path: path.clone(), location: self.root(), tree, provenance: None };
            Ok::<_, Error>(ScannedPackage { file, ..self.evaluate_target(target)? })
        };
        scan().map_err(|error| ScanError { path, code: error.code(), message: error.to_string() })
    }

    /// Scans a file that is in no package, and each unmanaged server in it.
    pub(super) fn scan_file(&self, file: &AgentFile) -> Vec<ScanOutcome> {
        let scan = || {
            let metadata = fs_err::metadata(&file.path)?;
            if sys::get_output_fingerprints()
                .iter()
                .any(|output| output.is_same_file(&sys::FileFingerprint::from_metadata(&metadata)))
            {
                return Err(AuditError::OutputRedirected.into());
            }
            let bytes = sys::read_optional(&file.path)?.unwrap_or_default();
            let ConvertedFile { tree, is_reformatted, servers } =
                documents::convert_file(&file.path, file.role, &bytes)?;
            let path = self.format_path(&file.path);
            let original_text = text::decode(&bytes);
            let name = documents::create_waiver_name(&self.workspace.scope.format_path(&file.path));
            let location = &*file.path;
            let mut targets =
                vec![GateInput { name, kind: TargetKind::File, path: path.clone(), location, tree, provenance: None }];
            for (name, entry) in servers {
                if self.managed_entries.get(&(file.real_path.clone(), name.clone())) != Some(&entry) {
                    let (tree, url) = documents::convert_server(entry)?;
                    let provenance = create_provenance(&url.map_or("local".to_owned(), |url| normalize_url(&url)));
                    let kind = TargetKind::Package(Kind::Mcp);
                    let path = path.clone();
                    targets.push(GateInput { name, kind, path, location, tree, provenance });
                }
            }
            let evaluate = |target: GateInput<'_>| {
                let mut package = ScannedPackage { file: Some(path.clone()), ..self.evaluate_target(target)? };
                for finding in &mut package.assessment.findings {
                    if is_reformatted {
                        let name = (package.kind != TargetKind::File).then_some(&*package.name);
                        let texts = name.into_iter().chain([&*finding.excerpt]);
                        finding.line =
                            texts.into_iter().find_map(|it| documents::find_line(&original_text, it)).unwrap_or(1);
                    }
                    finding.file.clone_from(&path);
                    finding.source = finding.source.take().filter(|_| !is_reformatted && !package.is_private);
                    if let Some(source) = &mut finding.source {
                        source.file.clone_from(&path);
                    }
                    if package.is_private {
                        PRIVATE_EXCERPT.clone_into(&mut finding.excerpt);
                    }
                }
                Ok(package)
            };
            targets.into_iter().map(evaluate).collect::<Result<Vec<_>>>()
        };
        match scan() {
            Ok(packages) => packages.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(self.create_error(&file.path, error))],
        }
    }

    /// Scans the servers in the lockfile, and the servers in the manifest that differ from them.
    pub(super) fn scan_servers(&self) -> Vec<ScanOutcome> {
        let Workspace { manifest, lockfile, lockfile_bytes, scope, .. } = self.workspace;
        let manifest_bytes = manifest.to_bytes();
        let locked = lockfile
            .packages
            .iter()
            .map(|(package_id, locked)| (package_id, locked.source.server(), LOCK_FILE, lockfile_bytes));
        let requested =
            manifest.packages.iter().map(|(package_id, it)| (package_id, it.server(), MANIFEST_FILE, &manifest_bytes));
        let requested = requested.filter(|(package_id, server, ..)| {
            lockfile.packages.get(package_id).is_none_or(|it| it.source.server() != *server)
        });
        let mut outcomes = Vec::new();
        for (package_id, server, file, bytes) in locked.chain(requested) {
            let Some(server) = server else { continue };
            let location = scope.manifest_directory.join(file);
            let scan = || {
                let locked_source = LockedSource::Server { server: server.clone(), catalog_entry: None };
                let provenance = Some(self.workspace.get_provenance(&self.context, &locked_source));
                let name = package_id.name.to_string();
                let kind = TargetKind::Package(package_id.kind);
                let path = self.format_path(&location);
                let target = GateInput {
                    name,
                    kind,
                    path: path.clone(),
                    location: &location,
                    tree: server.to_tree()?,
                    provenance,
                };
                let mut package = ScannedPackage { file: Some(path.clone()), ..self.evaluate_target(target)? };
                let line = bytes.as_deref().and_then(|bytes| find_server_line(bytes, &package_id.name)).unwrap_or(1);
                for finding in &mut package.assessment.findings {
                    finding.file.clone_from(&path);
                    (finding.line, finding.source) = (line, None);
                }
                Ok(package)
            };
            outcomes.push(scan().map_err(|error| self.create_error(&location, error)));
        }
        outcomes
    }

    /// Scans the locked packages whose install directory is not in `discovered`, because `waggle install` would install
    /// them.
    pub(super) fn scan_uninstalled(&self, discovered: &BTreeMap<PathBuf, Kind>) -> Vec<ScanOutcome> {
        let workspace = self.workspace;
        let is_pending = |(package_id, _): &(&PackageId, &LockedPackage)| {
            let is_discovered = workspace
                .get_install_directory(package_id)
                .is_some_and(|directory| discovered.contains_key(&directory));
            !is_discovered && !workspace.manifest.disabled.contains(package_id)
        };
        let offline_context = Context { offline: true, ..self.context.clone() };
        let outcomes = parallel::map(workspace.lockfile.packages.iter().filter(is_pending), |(package_id, locked)| {
            let directory = workspace.get_install_directory(package_id)?;

            let tree = tree_loader::load_locked_tree(&offline_context, workspace, package_id, locked);
            let Some(tree) = tree.ok_or_log(format_args!("cannot load the locked files of {package_id}")) else {
                let error = AuditError::NotInstalled.into();
                return Some(Err(self.create_error(&directory, error)));
            };
            let name = package_id.name.to_string();
            let kind = TargetKind::Package(package_id.kind);
            let path = self.format_path(&directory);
            let outcome =
                self.evaluate_target(GateInput { name, kind, path, location: &directory, tree, provenance: None });
            Some(outcome.map_err(|error| self.create_error(&directory, error)))
        });
        outcomes.into_iter().flatten().collect()
    }

    fn evaluate_target(
        &self,
        GateInput { name, kind, path, location, tree, provenance }: GateInput<'_>,
    ) -> Result<ScannedPackage> {
        let context = &self.context;
        let workspace = self.workspace;
        let digest = tree.digest();
        let scanned = context.scan_tree(tree, false);
        let package_kind = if let TargetKind::Package(kind) = kind { kind } else { Kind::Skill };
        let direct_package_id = Name::slugify(&name).map(|name| PackageId { kind: package_kind, name });
        let direct_locked_package = direct_package_id
            .as_ref()
            .and_then(|package_id| workspace.lockfile.packages.get(package_id))
            .filter(|it| it.digest == digest);
        let plugin = self.derived_skills.get(&digest).filter(|_| direct_locked_package.is_none()).copied();
        let locked = direct_locked_package.or_else(|| workspace.lockfile.packages.get(plugin?));
        // The waivers of a plugin cover the skills that are derived from it.
        let package_id = plugin.or(direct_package_id.as_ref());
        let waiver_digest = locked.map_or(digest, |locked| locked.digest);

        let is_applicable = |base: &&BaselineManifest| base.applies_to(location) || base.applies_to(self.root());
        let baseline: Vec<_> = self.baseline.into_iter().flatten().filter(is_applicable).collect();
        let mut policies = workspace.get_policies(context)?;
        for base in &baseline {
            policies.insert(&base.policy.label, &base.policy.policy);
        }
        let has_waiver = |manifest: &Manifest, rule| {
            package_id.is_some_and(|package_id| find_valid_waiver(manifest, package_id, waiver_digest, rule).is_some())
        };
        if self.trusts_waivers && policies.allows_waivers() {
            for rule in
                scanned.assessment().list_high_rules().into_iter().filter(|it| has_waiver(&workspace.manifest, it))
            {
                TrustStore::new(&context.home).insert(waiver_digest, rule)?;
            }
        }
        let get_waiver = |rule| {
            let is_in_manifest = has_waiver(&workspace.manifest, rule);
            let is_trusted = match self.baseline {
                Some(_) => baseline.iter().any(|base| has_waiver(&base.manifest, rule)),
                None => is_in_manifest && is_waiver_trusted(context, waiver_digest, rule),
            };
            if is_trusted {
                WaiverState::Trusted
            } else if is_in_manifest {
                WaiverState::Untrusted
            } else {
                WaiverState::Absent
            }
        };

        if let Some(package_id) = direct_package_id.as_ref().filter(|package_id| {
            kind != TargetKind::File && locked.is_none() && !workspace.lockfile.contains(package_id)
        }) {
            workspace.warn_if_confusable(context, &package_id.name);
        }
        // A package with local modifications keeps the provenance of its locked source.
        let installed_id =
            package_id.filter(|package_id| workspace.get_install_directory(package_id).as_deref() == Some(location));
        let entry = locked.or_else(|| workspace.lockfile.packages.get(installed_id?));
        let provenance = entry.map(|entry| workspace.get_provenance(context, &entry.source)).or(provenance);
        let facts = PackageFacts { provenance: provenance.as_ref(), ..scanned.to_facts() };
        let decision = evaluate_package(facts, &policies, get_waiver);
        let submodules = entry.into_iter().flat_map(|entry| &entry.submodules);
        let submodule_violations: Vec<_> = submodules.flat_map(|url| policies.list_source_violations(url)).collect();
        let blocked = decision.is_blocked() || !submodule_violations.is_empty();
        let policy_violations = [decision.policy_violations, submodule_violations].concat();

        let mut assessment = scanned.into_assessment();
        // An entry that an earlier analysis wrote may omit what only this one finds, unless a pull request adds it.
        let is_checked = |entry: &&LockedPackage| {
            entry.has_current_analysis()
                || self.baseline.is_some_and(|baseline| baseline::is_added_entry(baseline, location, entry.digest))
        };
        let lockfile_omissions = direct_locked_package
            .filter(is_checked)
            .map_or_default(|it| it.list_omissions(assessment.severity, &assessment.permissions));
        for finding in &mut assessment.findings {
            finding.convert_excerpts(secrets::redact_text);
        }
        let is_private = entry.is_none() && is_private_location(location);
        let policy_violations = policy_violations.iter().map(|violation| secrets::redact_text(violation)).collect();
        let unmanaged_id = direct_package_id.filter(|_| entry.is_none() && location != self.root());
        Ok(ScannedPackage {
            name,
            kind,
            path,
            digest,
            assessment,
            blocked,
            waived_rules: decision.waived_rules,
            untrusted_rules: decision.untrusted_rules,
            policy_violations,
            lockfile_omissions,
            unmanaged_id,
            is_private,
            is_derived: plugin.is_some(),
            file: None,
        })
    }
}

fn is_private_location(location: &Path) -> bool {
    let working_tree = WorkingTree::get_cached(location);
    let is_credential_store = privacy::is_credential_store(&sys::to_slash_string(location), location.is_dir());
    (is_credential_store && working_tree.is_tracked(location) != Some(true))
        || working_tree.find_ignore_rule(location).is_some()
}

/// Returns the number of the line that declares the server `name` in `bytes`, the content of a manifest or lockfile.
fn find_server_line(bytes: &[u8], name: &Name) -> Option<usize> {
    let declarations = [format!("[mcp.{name}]"), format!("{name} =")];
    let offset = declarations.iter().find_map(|start| memchr::memmem::find(bytes, start.as_bytes()))?;
    Some(text::get_line_number(bytes, offset))
}
