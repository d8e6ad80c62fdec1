//! Builds a `SyncRequest` from the packages that the user requested.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use waggle_types::package::InstallRoot;

use semver::VersionReq;
use waggle_types::error::{Annotate, Code, Error, LogError, Result};
use waggle_types::package::server::manifest::{ServerManifest, ServerSetup};
use waggle_types::package::{FullName, Kind, Name, PackageId, PackageIdSpec, version};
use waggle_types::project::{
    GitReference, LockedPackage, LockedSource, PackRequirement, PackageList, RequirementSource, get_builtin_source,
};

use super::RequirementOptions;
use super::error::RequirementError;
use crate::catalog::{Catalog, CatalogMatch, Release, ReleaseContent};
use crate::config::ScopeKind;
use crate::sources::{PackageSelection, SourcePackage, SourceSpec};
use crate::sync::resolution::Resolution;
use crate::sync::{SyncOptions, SyncRequest, create_outdated_lockfile_error};
use crate::workspace::Workspace;
use crate::{Context, agents, target_agents};

/// Adds requirements to the manifest of a `SyncRequest`, and checks them for name collisions.
pub struct SyncRequestBuilder<'a> {
    context: &'a Context<'a>,
    workspace: &'a Workspace,
    options: &'a RequirementOptions,
    selection: &'a PackageSelection,
    sync_request: SyncRequest,
    added_requirements: BTreeMap<PackageId, RequirementSource>,
}

impl<'a> SyncRequestBuilder<'a> {
    pub fn new(
        context: &'a Context<'a>,
        workspace: &'a Workspace,
        options: &'a RequirementOptions,
        selection: &'a PackageSelection,
    ) -> Self {
        Self {
            context,
            workspace,
            options,
            selection,
            sync_request: SyncRequest::new(workspace),
            added_requirements: BTreeMap::new(),
        }
    }

    /// Makes every required or installed package a sync target. With `--locked`, fails if the lockfile is out of date.
    pub fn restore_all_packages(&mut self, sync_options: &SyncOptions) -> Result<()> {
        let workspace = self.workspace;
        workspace.require_manifest()?;
        let resolution = Resolution::from_lockfile(&workspace.manifest, &workspace.lockfile);
        let unlocked_packages = resolution.list_missing_from_lockfile(&workspace.lockfile);
        if sync_options.locked && !unlocked_packages.is_empty() {
            return Err(create_outdated_lockfile_error(workspace).with_details(unlocked_packages));
        }
        self.sync_request.sync_targets.extend(
            resolution.packages.into_keys().chain(workspace.get_receipts()?.list_package_ids().into_iter().cloned()),
        );
        Ok(())
    }

    /// Adds the catalog packages in `specs` and resolves their dependencies. `source_filter` restricts the lookup to
    /// one source.
    pub fn add_catalog_specs(
        &mut self,
        catalog: &Catalog<'_>,
        specs: Vec<SourceSpec>,
        source_filter: Option<&Name>,
    ) -> Result<()> {
        let mut requested_packages = Vec::new();
        for spec in specs {
            let SourceSpec::Catalog { id_spec, range, source } = spec else { continue };
            let qualified_spec = id_spec.require_kind(self.options.kind)?;
            let catalog_match = self
                .workspace
                .require_catalog_package(catalog, &qualified_spec, source.as_ref().or(source_filter))
                .map_err(|error| self.add_not_found_hint(error, &qualified_spec))?;
            requested_packages.push(match catalog_match.entry.kind {
                Kind::Pack => self.add_pack(&catalog_match, range)?,
                _ => self.add_package(&catalog_match, range)?,
            });
        }
        self.require_selection_used(&requested_packages)?;
        let mut excluded_specs =
            self.selection.except.iter().map(|selector| selector.parse()).collect::<Result<Vec<PackageIdSpec>>>()?;
        excluded_specs.retain(|_| {
            requested_packages.iter().any(|package_id| package_id.kind.is_group() || package_id.kind.has_components())
        });
        for member in &excluded_specs {
            self.exclude_member(member);
        }

        let resolution = self.sync_request.resolve_dependencies(
            self.context,
            self.workspace,
            &self.sync_request.preferences,
            || Ok(catalog),
        )?;
        let members = resolution.collect_with_dependencies(requested_packages.iter().cloned());
        let is_unknown_member = |selector: &&PackageIdSpec| !members.iter().any(|member| selector.matches(member));
        if let Some(unknown_member) =
            excluded_specs.iter().find(is_unknown_member).filter(|_| self.options.specs.len() == 1)
        {
            return Err(RequirementError::UnknownExcludedMember {
                kind: requested_packages.first().map_or(Kind::Pack, |package_id| package_id.kind),
                members: members
                    .iter()
                    .filter(|package_id| !requested_packages.contains(package_id))
                    .cloned()
                    .collect(),
                unknown_member: unknown_member.to_string(),
            }
            .into());
        }
        self.sync_request
            .relink_targets
            .extend(members.into_iter().filter(|package_id| resolution.packages.contains_key(package_id)));
        self.sync_request.requested_packages.extend(requested_packages);
        self.sync_request.resolution = Some(resolution);
        Ok(())
    }

    /// Fails if `--skill`, `--plugin` or `--except` has no pack, plugin or source to select from. `requested_packages`
    /// are the catalog packages in the specs.
    fn require_selection_used(&self, requested_packages: &[PackageId]) -> Result<()> {
        let has_other_source = !self.sync_request.fetched_packages.is_empty();
        let has_kind = |kinds: &[Kind]| {
            has_other_source || requested_packages.iter().any(|package_id| kinds.contains(&package_id.kind))
        };
        let Some(first_package) = requested_packages.first() else { return Ok(()) };
        let matches_requested_package = |selector: &String| {
            requested_packages.iter().any(|package_id| package_id.name.as_str().eq_ignore_ascii_case(selector))
        };
        let (flag, hint) =
            match self.selection.names.iter().find(|selector| *selector != "*" && !matches_requested_package(selector))
            {
                Some(selector) if !has_kind(&[Kind::Pack]) => (
                    format!("--skill {selector}"),
                    format!("to install only that skill, run `waggle skill install {selector}`"),
                ),
                _ if !self.selection.except.is_empty() && !has_kind(&[Kind::Pack, Kind::Plugin]) => (
                    "--except".to_owned(),
                    "use it to exclude members of a pack or packages of a repository".to_owned(),
                ),
                _ => return Ok(()),
            };

        Err(RequirementError::IneffectiveFlag { flag: flag.to_string(), package_id: first_package.clone() }
            .with_hint(hint))
    }

    /// Adds a hint to a `NotFound` error if `name` is also a local directory, an agent or an existing skill directory.
    fn add_not_found_hint(&self, error: Error, PackageIdSpec { name, .. }: &PackageIdSpec) -> Error {
        if error.code() != Code::NotFound {
            return error;
        }
        let agents = &self.options.agents;
        let skill_directory = self.workspace.skills_directory.join(name.as_str());
        if self.context.cwd.join(name.as_str()).is_dir() {
            error.with_hint(format!("to install the local directory, use `./{name}`"))
        } else if !agents.is_empty() && agents::find_agent(name.as_str()).is_ok() {
            error.with_hint(format!("to select the agent, use `--agent {},{name}`", agents.join(",")))
        } else if skill_directory.is_dir() {
            error.with_hint(format!(
                "to install the existing skill directory, use `{}`",
                self.context.format_path_argument(&skill_directory)
            ))
        } else {
            error
        }
    }

    /// Returns the version range to record for `package_id`. If the user specified none, it is the manifest's range,
    /// or else the range that is compatible with the locked version or, without one, with the latest release.
    fn select_version_range(
        &self,
        catalog_match: &CatalogMatch,
        package_id: &PackageId,
        user_input: Option<VersionReq>,
    ) -> Result<VersionReq> {
        let manifest_requirement = self.sync_request.manifest.get_requirement(package_id);
        let lockfile = &self.workspace.lockfile;
        let locked = lockfile.contains(package_id).then(|| lockfile.get_version(package_id));
        Ok(match (user_input, manifest_requirement, locked) {
            (Some(range), _, Some(locked)) if version::satisfies(locked, &range) => range,
            (Some(range), ..) => catalog_match.require_release(&range).map(|_| range)?,
            (None, Some(RequirementSource::Catalog { version, .. }), _) => version,
            (None, _, Some(locked)) => version::get_compatible_range(locked),
            (None, _, None) => {
                version::get_compatible_range(catalog_match.require_release(&VersionReq::STAR)?.parse_semver().as_ref())
            }
        })
    }

    fn add_package(&mut self, catalog_match: &CatalogMatch, range: Option<VersionReq>) -> Result<PackageId> {
        let name = &catalog_match.entry.name;
        let package_id = catalog_match.entry.kind.package_id(self.options.alias.as_ref().unwrap_or(name.short_name()));
        let directory = catalog_match.entry.releases.first().and_then(Release::get_git_directory);
        let has_other_spec = self.find_source(&package_id).is_some_and(|existing| {
            existing.get_catalog_source().as_ref() != Some(&catalog_match.source)
                && directory.is_some()
                && existing.get_git_directory() == directory
        });
        if has_other_spec && range.is_none() && self.keep_requirement(&package_id) {
            return Ok(package_id);
        }
        let package = Some(name.clone()).filter(|name: &FullName| name.as_str() != package_id.name.as_str());
        let version = self.select_version_range(catalog_match, &package_id, range)?;
        let setup = self.resolve_server_setup(catalog_match, &package_id, &version)?;
        let requirement = RequirementSource::Catalog { source: get_manifest_source(catalog_match), package, version };
        if has_other_spec {
            self.sync_request.fetched_packages.remove(&package_id);
        } else {
            self.reject_collision(&package_id, &requirement)?;
        }
        self.set_requirement(&package_id, requirement, setup);
        Ok(package_id)
    }

    /// Returns the server setup from the command line, or else from the manifest, and prompts for missing inputs if the
    /// frontend is interactive. Returns `None` if the selected release is not a server.
    fn resolve_server_setup(
        &self,
        catalog_match: &CatalogMatch,
        package_id: &PackageId,
        range: &VersionReq,
    ) -> Result<Option<ServerSetup>> {
        let user_input = Some(&self.options.setup).filter(|user_input| **user_input != ServerSetup::default());
        let mut setup = user_input.or(self.sync_request.manifest.setups.get(package_id)).cloned().unwrap_or_default();
        let Some(release) = catalog_match.entry.find_best_release(range) else { return Ok(Some(setup)) };
        let ReleaseContent::Server(json) = &release.content else { return Ok(None) };
        let frontend = self.context.frontend;
        if release.deprecated {
            frontend.warn(&format!("{package_id}: its publisher has deprecated it"));
        }
        if frontend.is_interactive() {
            for (input, description) in
                ServerManifest::parse(json.get())?.list_missing_inputs(&package_id.name, &setup)?
            {
                let answer = frontend.prompt_text(&if description.is_empty() {
                    input.clone()
                } else {
                    format!("{input} ({description})")
                })?;
                setup.inputs.insert(input, answer);
            }
        }
        Ok(Some(setup))
    }

    fn add_pack(&mut self, catalog_match: &CatalogMatch, range: Option<VersionReq>) -> Result<PackageId> {
        let name = catalog_match.entry.name.short_name();
        let package_id = Kind::Pack.package_id(name);
        let locked_pack = self.workspace.lockfile.packs.get(name);
        if self.options.alias.is_some() {
            return Err(RequirementError::RenamedPack.into());
        } else if let Some(locked_pack) = locked_pack.filter(|locked_pack| locked_pack.source != catalog_match.source) {
            return Err(RequirementError::PackCollision {
                name: name.clone(),
                installed: locked_pack.source.to_string(),
                requested: catalog_match.source.to_string(),
            }
            .into());
        }
        let version = self.select_version_range(catalog_match, &package_id, range)?;
        let release_members =
            catalog_match.entry.find_best_release(&version).into_iter().flat_map(|release| release.dependencies.keys());
        let members: BTreeSet<PackageIdSpec> =
            match locked_pack.filter(|locked_pack| locked_pack.satisfies(None, &version)) {
                Some(locked_pack) => locked_pack.dependencies.keys().cloned().map(PackageIdSpec::from).collect(),
                None => release_members.cloned().collect(),
            };
        let member_names: BTreeSet<_> = members.iter().map(|member| member.name.short_name()).collect();
        let selected =
            self.selection.names.iter().map(|selector| selector.parse()).collect::<Result<Vec<Name>, _>>()?;
        if let Some(unknown_member) =
            selected.iter().find(|selected| self.options.specs.len() == 1 && !member_names.contains(selected))
        {
            return Err(RequirementError::UnknownPackMember {
                name: name.clone(),
                member_names: member_names.into_iter().map(|name| name.to_string()).collect(),
                unknown_member: unknown_member.to_string(),
            }
            .into());
        }
        let lockfile = &self.workspace.lockfile;
        let nested_members = lockfile.get_dependency_closure(
            lockfile.package_ids().filter(|package_id| members.iter().any(|member| member.matches(package_id))),
        );
        self.sync_request.manifest.retain_excluded(|excluded| {
            !member_names.contains(excluded.name.short_name())
                && !nested_members.iter().chain([&package_id]).any(|package_id| excluded.matches(package_id))
        });
        for member in member_names.into_iter().filter(|member| !selected.is_empty() && !selected.contains(member)) {
            self.exclude_member(&PackageIdSpec { kind: None, name: member.clone().into() });
        }
        self.sync_request
            .manifest
            .set_pack(name, Some(PackRequirement { source: get_manifest_source(catalog_match), version }));
        Ok(package_id)
    }

    /// Excludes `member` in the manifest unless it is in the lockfile, because an install never removes a package.
    fn exclude_member(&mut self, member: &PackageIdSpec) {
        if !self.workspace.lockfile.package_ids().any(|package_id| member.matches(&package_id)) {
            self.sync_request.manifest.add_exclusion(member.clone());
        }
    }

    /// Adds a package that was already fetched from a path, a URL or an inline server definition.
    pub fn add_source_package(&mut self, kind: Kind, package: SourcePackage) -> Result<()> {
        let workspace = self.workspace;
        let source = workspace.get_source_path(&package.locked_source);
        // A source directory inside the skills directory is used in place, so its name is the package's name.
        let in_place_name = source
            .as_deref()
            .filter(|source| source.parent() == Some(&workspace.skills_directory))
            .and_then(parse_directory_name);
        let package_id =
            kind.package_id(self.options.alias.as_ref().or(in_place_name.as_ref()).unwrap_or(&package.name));
        let locked = workspace.lockfile.packages.get(&package_id);
        if workspace.is_in_place(&package_id, &package.locked_source)
            && locked.is_some_and(|locked| !workspace.is_in_place(&package_id, &locked.source))
        {
            self.sync_request.relink_targets.insert(package_id);
            return Ok(());
        }
        // Secrets are checked first, because a name collision error displays the entry.
        workspace.reject_new_secrets(&package_id, &package.locked_source)?;
        let requirement = package.locked_source.to_requirement();
        if let LockedSource::Path { path, .. } | LockedSource::Archive { location: path, .. } = &package.locked_source
            && workspace.scope.kind == ScopeKind::Project
            && path.starts_with("..")
            && !self.added_requirements.values().any(is_outside_project)
        {
            self.context
                .frontend
                .warn(&format!("{path} is outside the project, so teammates cannot restore it from there"));
        }
        let directory = package.locked_source.get_git_directory();
        let has_other_spec = self.find_source(&package_id).is_some_and(|existing| {
            !existing.to_requirement().is_same_package(&requirement)
                && directory.is_some()
                && existing.get_git_directory() == directory
        });
        let has_reference = !matches!(requirement, RequirementSource::Git { reference: GitReference::Head, .. });
        if !has_other_spec {
            self.reject_collision(&package_id, &requirement)?;
        } else if !has_reference && self.keep_requirement(&package_id) {
            self.sync_request.requested_packages.insert(package_id);
            return Ok(());
        }
        self.set_requirement(&package_id, requirement, None);
        // The locked source is kept if a new commit has the same files, so that the lockfile does not change.
        let is_unchanged = |locked: &&LockedPackage| {
            locked.source.satisfies(&package.locked_source.to_requirement())
                && locked.source.get_dependency_version() == package.locked_source.get_dependency_version()
                && locked.get_base_digest() == package.tree.digest()
        };
        let locked_source =
            locked.filter(is_unchanged).map_or(package.locked_source.clone(), |locked| locked.source.clone());
        self.sync_request.requested_packages.insert(package_id.clone());
        self.sync_request.fetched_packages.insert(package_id, SourcePackage { locked_source, ..package });
        Ok(())
    }

    /// Returns the source of `package_id` in this request, or else in the lockfile.
    fn find_source(&self, package_id: &PackageId) -> Option<&LockedSource> {
        let fetched = self.sync_request.fetched_packages.get(package_id).map(|package| &package.locked_source);
        fetched.or_else(|| Some(&self.workspace.lockfile.packages.get(package_id)?.source))
    }

    /// Requests `package_id` with the requirement that it already has, so that another spelling of its location does not
    /// change the manifest. Returns `false` if only a pack or a plugin requires it.
    fn keep_requirement(&mut self, package_id: &PackageId) -> bool {
        let requirement = self.sync_request.manifest.packages.get(package_id).cloned();
        requirement.map(|requirement| self.set_requirement(package_id, requirement, None)).is_some()
    }

    /// Fails if `package_id` already has a different source than `requirement`.
    fn reject_collision(&self, package_id: &PackageId, requirement: &RequirementSource) -> Result<()> {
        let locked = self.workspace.lockfile.packages.get(package_id).map(|locked| locked.source.to_requirement());
        // If the manifest entry specifies no catalog source, the source in the lockfile is used.
        let manifest_requirement = self.sync_request.manifest.packages.get(package_id);
        let lacks_source = |manifest_requirement: &&RequirementSource| {
            locked.is_some() && matches!(manifest_requirement, RequirementSource::Catalog { source: None, .. })
        };
        let existing = manifest_requirement
            .filter(|manifest_requirement| !lacks_source(manifest_requirement))
            .or(locked.as_ref())
            .filter(|existing| {
                locked.is_some()
                    || self.added_requirements.contains_key(package_id)
                    || !matches!(existing, RequirementSource::Catalog { source: None, .. })
            });
        let is_same_directory = |existing: &RequirementSource| match (existing, requirement) {
            (
                RequirementSource::Path { path: existing_path, .. },
                RequirementSource::Path { path: requested_path, .. },
            ) => {
                let resolve = |path: &str| {
                    self.context.scope.resolve_stored_path(path).ok_or_log(format_args!("cannot resolve `{path}`"))
                };
                resolve(existing_path).is_some_and(|existing| Some(existing) == resolve(requested_path))
            }
            _ => false,
        };
        if let Some(existing) =
            existing.filter(|existing| !existing.is_same_package(requirement) && !is_same_directory(existing))
        {
            let PackageId { kind, name } = package_id;
            if existing.server().is_some() && requirement.server().is_some() {
                return Err(RequirementError::ServerCollision {
                    name: name.clone(),
                    installed: existing.to_string(),
                    requested: requirement.to_string(),
                }
                .into());
            }
            let rename_hint =
                if requirement.server().is_some() { "choose another name" } else { "keep both with `--as NAME`" };
            return Err(RequirementError::SourceCollision {
                package_id: package_id.clone(),
                sources: [
                    format!(
                        "{}: {existing}",
                        if self.added_requirements.contains_key(package_id) { "first" } else { "installed" }
                    ),
                    format!("requested: {requirement}"),
                ]
                .into(),
            }
            .with_hint(format!("{rename_hint}, or run `waggle {kind} remove {name}` first")));
        }
        Ok(())
    }

    /// Records `requirement` in the manifest, and enables the package.
    fn set_requirement(&mut self, package_id: &PackageId, requirement: RequirementSource, setup: Option<ServerSetup>) {
        self.sync_request.manifest.set_list_membership(PackageList::Disabled, package_id, false);
        self.sync_request.manifest.retain_excluded(|excluded| !excluded.matches(package_id));
        self.sync_request.manifest.set_package_with_setup(package_id, Some(requirement.clone()), setup);
        self.sync_request.sync_targets.insert(package_id.clone());
        self.added_requirements.insert(package_id.clone(), requirement);
    }

    /// Selects the target agents, records them in the manifest and returns the completed request.
    pub fn build(mut self) -> Result<SyncRequest> {
        // Restoring a cloned project must not modify its manifest, regardless of the agents on this machine.
        if self.options.agents.is_empty() && self.options.specs.is_empty() && self.workspace.lockfile_bytes.is_some() {
            return Ok(self.sync_request);
        }
        let only_skills = !self.sync_request.requested_packages.is_empty()
            && self
                .sync_request
                .requested_packages
                .iter()
                .all(|package_id| package_id.kind.install_root() == Some(InstallRoot::SharedSkills));
        let selected_agents = target_agents::select_agents(
            self.context,
            &mut self.sync_request.manifest,
            &self.options.agents,
            only_skills,
        )?;
        if !self.options.agents.is_empty() {
            self.sync_request.requested_agents.extend(selected_agents);
        }
        for package_id in self.added_requirements.keys() {
            let mut skipped_agents =
                self.sync_request.manifest.skip_agents.get(package_id).cloned().unwrap_or_default();
            skipped_agents.retain(|agent_id| {
                !self.sync_request.requested_agents.is_empty()
                    && !self.sync_request.requested_agents.iter().any(|agent| agent_id.eq_ignore_ascii_case(agent.id))
            });
            self.sync_request.manifest.set_skipped_agents(package_id, skipped_agents);
        }
        Ok(self.sync_request)
    }
}

/// Returns the catalog source to record in the manifest, or `None` for the built-in source. Recording it prevents a
/// source that is added later from shadowing the package.
fn get_manifest_source(catalog_match: &CatalogMatch) -> Option<Name> {
    Some(catalog_match.source.clone()).filter(|source| *source != get_builtin_source())
}

/// Returns the name of `directory` if it is a valid package name that needs no normalization.
fn parse_directory_name(directory: &Path) -> Option<Name> {
    let file_name = directory.file_name()?.to_str()?;
    file_name.parse().ok().filter(|name: &Name| name.as_str() == file_name)
}

fn is_outside_project(source: &RequirementSource) -> bool {
    match source {
        RequirementSource::Path { path, .. } | RequirementSource::Archive { location: path, .. } => {
            path.starts_with("..")
        }
        _ => false,
    }
}
