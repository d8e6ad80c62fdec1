//! Reads the packages of a spec without installing them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use semver::VersionReq;
use waggle_types::error::{Code, LogError, Result};
use waggle_types::package::server::manifest::{ServerManifest, ServerSetup};
use waggle_types::package::{Kind, Name, PackageId, PackageIdSpec, Tree};
use waggle_types::project::{LockedPackage, Lockfile, Manifest, PackRequirement, RequirementSource};

use super::error::RequirementError;
use super::{ParsedSpecs, RequirementOptions, open_spec, parse_specs};
use crate::catalog::{CatalogMatch, RefreshMode, Release, ReleaseContent};
use crate::frontend::SilentFrontend;
use crate::installer::disk;
use crate::inventory::open_user_workspace;
use crate::sources::{FetchRequest, SourcePackage, SourceSpec};
use crate::sync::prepared_package::PreparedPackage;
use crate::sync::tree_loader;
use crate::workspace::Workspace;
use crate::{Context, privacy};

/// The packages that a spec stands for, as they are or would be installed.
pub struct InspectedSpec {
    /// The catalog's entry, if the spec was looked up there.
    pub catalog_match: Option<CatalogMatch>,
    /// One package, the members of a pack, or everything in a source that has several.
    pub packages: Vec<(PackageId, PreparedPackage)>,
}

/// Reads the first spec of `options`. A catalog name without a range or a source refers to the package that agents
/// already have, if there is one.
pub fn inspect_spec(
    context: &Context<'_>,
    workspace: &Workspace,
    options: &RequirementOptions,
) -> Result<InspectedSpec> {
    let ParsedSpecs { specs, mut selection, source: source_flag } = parse_specs(context, options)?;
    let mut inspected = InspectedSpec { catalog_match: None, packages: Vec::new() };
    let fetched = match specs.into_iter().next() {
        None => Vec::new(),
        Some(SourceSpec::Catalog { id_spec, range, source }) => {
            let (id_spec, source) = (id_spec.require_kind(options.kind)?, source.or(source_flag));
            if range.is_none()
                && source.is_none()
                && let Some(package) = read_visible_package(context, workspace, &id_spec)?
            {
                return Ok(InspectedSpec { packages: vec![package], ..inspected });
            }
            let (catalog_match, packages) = fetch_from_catalog(context, workspace, &id_spec, range, source.as_ref())?;
            inspected.catalog_match = Some(catalog_match);
            packages
        }
        Some(spec) => {
            selection.names.extend(spec.get_selector().cloned());
            let checkout = open_spec(context, &spec)?;
            let kind = options.kind.map_or_else(|| checkout.infer_kind(&selection), Ok)?;
            let packages = match checkout.select_packages(kind, &selection, &SilentFrontend) {
                Err(error) if error.code() == Code::ChoiceNeeded && selection.is_empty() => {
                    checkout.read_all_packages(kind, context.frontend)
                }
                packages => packages,
            };
            packages?.into_iter().map(|package| (kind.package_id(&package.name), package)).collect()
        }
    };
    inspected.packages = waggle_sys::parallel::try_map(fetched, |(package_id, package)| {
        let package = SourcePackage { directory_rule: None, ..package };
        PreparedPackage::from_fetched(workspace, &package_id, package).map(|prepared| (package_id, prepared))
    })?;
    Ok(inspected)
}

/// Like `inspect_spec`, but fails unless the spec stands for exactly one package.
pub fn fetch_single_package(
    context: &Context<'_>,
    options: &RequirementOptions,
) -> Result<(PackageId, PreparedPackage)> {
    let packages = inspect_spec(context, &Workspace::open_shared(context)?, options)?.packages;
    let package_count = packages.len();
    let [package] = packages.try_into().map_err(|_| RequirementError::NotExactlyOnePackage { package_count })?;
    Ok(package)
}

/// Resolves `id_spec` as if nothing were installed, and fetches the package or, for a pack, its members.
fn fetch_from_catalog(
    context: &Context<'_>,
    workspace: &Workspace,
    id_spec: &PackageIdSpec,
    range: Option<VersionReq>,
    source: Option<&Name>,
) -> Result<(CatalogMatch, Vec<(PackageId, SourcePackage)>)> {
    let catalog = workspace.open_catalog(context, RefreshMode::IfNeeded)?;
    let catalog_match = workspace.require_catalog_package(&catalog, id_spec, source)?;
    let CatalogMatch { source, entry } = &catalog_match;
    let (source, version) = (Some(source.clone()), range.unwrap_or_default());
    let package_id = entry.kind.package_id(entry.name.short_name());
    let mut manifest = Manifest::default();
    manifest.setups.extend(create_placeholder_setup(&package_id, catalog_match.require_release(&version)?)?);
    if entry.kind.is_group() {
        manifest.packs.insert(package_id.name.clone(), PackRequirement { source, version });
    } else {
        let package = Some(entry.name.clone()).filter(|name| name.has_namespace());
        manifest.packages.insert(package_id.clone(), RequirementSource::Catalog { source, package, version });
    }
    let mut selected = workspace
        .resolve_dependencies(context, &catalog, (&manifest, &Lockfile::default()), &BTreeSet::new())?
        .selected;
    selected.retain(|selected_id, _| entry.kind.is_group() || *selected_id == package_id);
    let requests = selected.into_iter().map(|(package_id, source)| (package_id, FetchRequest::Pinned(source)));
    let mut packages = Vec::new();
    for (package_id, result) in context.create_fetcher().fetch_all(requests) {
        let package = result?.ok_or_else(|| RequirementError::MissingFromSource { package_id: package_id.clone() })?;
        packages.push((package_id, package));
    }
    Ok((catalog_match, packages))
}

/// Returns a setup with a placeholder for each required input, if `release` is a server that has any.
fn create_placeholder_setup(package_id: &PackageId, release: &Release) -> Result<Option<(PackageId, ServerSetup)>> {
    let ReleaseContent::Server(json) = &release.content else { return Ok(None) };
    let missing_inputs =
        ServerManifest::parse(json.get())?.list_missing_inputs(&package_id.name, &ServerSetup::default())?;
    let inputs = missing_inputs.into_keys().map(|input| (input.clone(), input.to_uppercase())).collect();
    Ok(Some((package_id.clone(), ServerSetup { inputs, ..ServerSetup::default() })))
}

/// Reads the package that matches `id_spec` in this scope or the user's: a locked one, or any directory of a skill.
fn read_visible_package(
    context: &Context<'_>,
    workspace: &Workspace,
    id_spec: &PackageIdSpec,
) -> Result<Option<(PackageId, PreparedPackage)>> {
    let user_workspace = open_user_workspace(context, workspace)?;
    let skill_id = Kind::Skill.package_id(id_spec.name.short_name());
    for workspace in [workspace].into_iter().chain(&user_workspace) {
        if let Some((package_id, locked)) = workspace.lockfile.packages.iter().find(|(it, _)| id_spec.matches(it)) {
            return Ok(Some((package_id.clone(), read_installed_package(context, workspace, package_id, locked)?)));
        }
        if id_spec.matches(&skill_id) && workspace.has_install_directory(&skill_id) {
            let directory = workspace.skills_directory.join(skill_id.name.as_str());
            let package = context.create_fetcher().open_local(&context.cwd, &directory)?.read_start_skill()?;
            let prepared = PreparedPackage::from_fetched(workspace, &skill_id, package.clone())?;
            return Ok(Some((skill_id, PreparedPackage { tree: package.tree, is_installed: true, ..prepared })));
        }
    }
    Ok(None)
}

/// Reads an installed package as it is on disk, without private files.
fn read_installed_package(
    context: &Context<'_>,
    workspace: &Workspace,
    package_id: &PackageId,
    locked: &LockedPackage,
) -> Result<PreparedPackage> {
    let read_directory = |directory: PathBuf| {
        disk::read_package(&directory, &workspace.list_known_files(package_id))
            .ok_or_log(format_args!("cannot read the installed files of {package_id}"))
    };
    let (tree, runtime_files) = match workspace.get_install_directory(package_id).and_then(read_directory) {
        Some(installed) => installed,
        None => (tree_loader::load_locked_tree(context, workspace, package_id, locked)?, Default::default()),
    };
    let mut private_paths = workspace.list_locked_private_files(package_id, locked);
    private_paths.extend(runtime_files.0.into_iter().filter(|path| !privacy::is_regenerable(path)));
    let mut files = tree.files().clone();
    files.retain(|path, _| !private_paths.contains(path.as_str()));
    let warnings = private_paths.iter().map(|path| format!("`{path}` is left out: it is private")).collect();
    Ok(PreparedPackage { warnings, ..PreparedPackage::from_locked(locked, Tree::new(files)?, true) })
}
