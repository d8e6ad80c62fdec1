//! `waggle install`: adds the requested packages or, without arguments, restores the packages in the lockfile.

use std::collections::BTreeMap;

use serde::Serialize;
use waggle_core::Context;
use waggle_core::requirements::{
    ParsedSpecs, RequirementOptions, SyncRequestBuilder, fetch_packages, open_spec, parse_specs,
};
use waggle_core::sources::{PackageCandidate, SourcePackage, SourceSpec};
use waggle_core::sync::{SyncError, SyncOptions, SyncReport, SyncRequest, sync_workspace};
use waggle_core::workspace::Workspace;
use waggle_types::error::{Annotate, Code, Error, Result};
use waggle_types::package::server::manifest::ServerSetup;
use waggle_types::package::{Kind, Name, PackageId, Server};
use waggle_types::text;

use crate::error::CodeExt;

pub(crate) enum InstallError {
    /// The gate or a policy blocked some of the packages, and `--except` with `names` would install the others.
    PartlyBlocked {
        error: Error,
        names: Vec<String>,
    },
    Other(Error),
}

impl InstallError {
    pub(crate) fn into_error(self) -> Error {
        let (Self::PartlyBlocked { error, .. } | Self::Other(error)) = self;
        error
    }
}

impl From<Error> for InstallError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// If only some of the packages are blocked, a user at a terminal is asked whether to install the others.
pub(crate) fn install_packages(
    context: &Context<'_>,
    options: &RequirementOptions,
    sync_options: &SyncOptions,
) -> Result<SyncReport, InstallError> {
    let mut parsed = parse_specs(context, options)?;
    for agent_id in &options.agents {
        waggle_core::agents::find_agent(agent_id)?;
    }
    // Packages are fetched before the scope is locked, so that other commands do not wait for network I/O.
    let direct_specs: Vec<_> =
        parsed.specs.extract_if(.., |spec| !matches!(spec, SourceSpec::Catalog { .. })).collect();
    let mut fetched = fetch_packages(context, &direct_specs, options.kind, &parsed.selection)?;
    loop {
        let workspace = Workspace::open_exclusive(context)?;
        let request = build_request(context, &workspace, options, sync_options, &parsed, &fetched)?;
        let error = match sync_workspace(context, &workspace, &request, sync_options) {
            Ok(report) => return Ok(report),
            Err(error) => error,
        };
        drop(workspace);
        let Some(blocked_ids) = list_excludable_packages(&error, &request) else { return Err(error.into()) };
        let names: Vec<_> = blocked_ids.iter().map(|package_id| package_id.name.to_string()).collect();
        if !context.frontend.is_interactive() {
            return Err(InstallError::PartlyBlocked { error, names });
        }
        let question = format!("Blocked: {}. Install the other packages?", text::join_with_commas(&names));
        if !context.frontend.confirm(&question, &error.details())? {
            let summary = error.code().error(error.message());
            let error = error.hint().into_iter().fold(summary, Annotate::with_hint);
            return Err(InstallError::PartlyBlocked { error, names });
        }
        fetched.retain(|(kind, package)| !blocked_ids.contains(&kind.package_id(&package.name)));
        let members = blocked_ids.iter().filter(|package_id| !request.fetched_packages.contains_key(package_id));
        parsed.selection.except.extend(members.map(|package_id| package_id.name.to_string()));
    }
}

/// Returns the packages that `error` blocks, if `--except` can exclude all of them and leaves something to install.
fn list_excludable_packages(error: &Error, request: &SyncRequest) -> Option<Vec<PackageId>> {
    let (SyncError::Blocked { package_ids, .. } | SyncError::ForbiddenByPolicy { package_ids, .. }) =
        error.downcast_ref()?
    else {
        return None;
    };
    let has_pack = request.requested_packages.iter().any(|package_id| package_id.kind.is_group());
    let is_new_member = |it: &PackageId| {
        has_pack
            && request.relink_targets.contains(it)
            && !request.requested_packages.contains(it)
            && !request.preferences.contains(it)
    };
    let is_fetched = |it: &PackageId| request.fetched_packages.get(it).is_some_and(|package| package.name == it.name);
    let mut all_ids = request.requested_packages.iter().chain(&request.relink_targets);
    let has_others = all_ids.any(|package_id| !package_id.kind.is_group() && !package_ids.contains(package_id));
    (has_others && package_ids.iter().all(|it| is_fetched(it) || is_new_member(it))).then(|| package_ids.clone())
}

/// `parsed` has only the catalog specs, and `fetched` has the packages of the others.
fn build_request(
    context: &Context<'_>,
    workspace: &Workspace,
    options: &RequirementOptions,
    sync_options: &SyncOptions,
    parsed: &ParsedSpecs,
    fetched: &[(Kind, SourcePackage)],
) -> Result<SyncRequest> {
    let ParsedSpecs { specs: catalog_specs, selection, source } = parsed;
    let mut builder = SyncRequestBuilder::new(context, workspace, options, selection);
    if options.specs.is_empty() && options.from.is_none() {
        builder.restore_all_packages(sync_options)?;
    }
    if options.alias.is_some() && catalog_specs.len() + fetched.len() != 1 {
        return Err(Code::Usage
            .error("`--as` renames exactly one package")
            .with_hint("select one with `--skill NAME`"));
    } else if options.setup != ServerSetup::default() && catalog_specs.len() != 1 {
        return Err(Code::Usage.error("arguments, `--input`, `--env` and `--via` require exactly one server"));
    }
    for (kind, package) in fetched {
        builder.add_source_package(*kind, package.clone())?;
    }
    if !catalog_specs.is_empty() {
        let catalog = workspace.open_catalog(context, sync_options.get_refresh_mode())?;
        builder.add_catalog_specs(&catalog, catalog_specs.clone(), source.as_ref())?;
    }
    builder.build()
}

/// Installs `server`, which the user defined on the command line of `waggle mcp add`.
pub(crate) fn add_server(
    context: &Context<'_>,
    name: &Name,
    server: &Server,
    agents: Vec<String>,
    sync_options: &SyncOptions,
) -> Result<SyncReport> {
    let options = RequirementOptions { specs: vec![name.to_string()], agents, ..RequirementOptions::default() };
    let workspace = Workspace::open_exclusive(context)?;
    let mut builder = SyncRequestBuilder::new(context, &workspace, &options, &options.selection);
    builder.add_source_package(Kind::Mcp, SourcePackage::from_server(name, server)?)?;
    sync_workspace(context, &workspace, &builder.build()?, sync_options)
}

pub(crate) struct SourceListing(pub BTreeMap<Kind, Vec<AvailablePackage>>);

impl Serialize for SourceListing {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(kind, packages)| (kind.table_name(), packages)))
    }
}

#[derive(Serialize)]
pub(crate) struct AvailablePackage {
    pub name: Name,
    pub description: String,
    pub path: String,
    pub source: String,
}

/// Returns the skills or plugins in the sources that `options.specs` names, without installing them.
pub(crate) fn list_source_packages(context: &Context<'_>, options: &RequirementOptions) -> Result<SourceListing> {
    let mut listing = SourceListing(
        Kind::ALL.into_iter().filter(|kind| kind.has_directory()).map(|kind| (kind, Vec::new())).collect(),
    );
    let specs = parse_specs(context, options)?.specs;
    if specs.is_empty() {
        return Err(Code::Usage
            .error("`--list` requires a source to list the packages of")
            .with_hint("to list the installed packages, run `waggle list`"));
    }
    for spec in specs {
        let checkout = open_spec(context, &spec)?;
        let kind = options.kind.map_or_else(|| checkout.infer_kind(&options.selection), Ok)?;
        let packages = listing.0.entry(kind).or_default();
        for PackageCandidate { path, name, description, is_internal, error: parse_error } in
            checkout.list_candidates(kind, false)?
        {
            let path = checkout.get_relative_path(&path).to_owned();
            let source = checkout.label.clone();
            match (name, parse_error) {
                _ if is_internal => {}
                (_, Some(error)) => context.frontend.warn(&error.message()),
                (Some(name), None) => packages.push(AvailablePackage { name, description, path, source }),
                (None, None) => {}
            }
        }
    }
    Ok(listing)
}
