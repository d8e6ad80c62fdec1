//! Reports which members of each pack are installed, for `pack list` and `pack show`.

use semver::VersionReq;
use serde::Serialize;
use waggle_types::error::Result;
use waggle_types::package::Storage;
use waggle_types::package::{CatalogId, Kind, Name, PackageId, PackageIdSpec};
use waggle_types::project::LockedPack;

use crate::Context;
use crate::catalog::{CatalogMatch, RefreshMode, SearchQuery};
use crate::catalog::{Searcher, list_builtin_entries};
use crate::workspace::Workspace;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PackState {
    Available,
    Incomplete,
    Complete,
}

#[derive(Serialize)]
pub struct PackStatus {
    pub name: Name,
    pub version: String,
    pub description: String,
    pub source: Name,
    pub state: PackState,
    pub members: Vec<Name>,
    /// The members that are not installed and enabled together with all their dependencies.
    pub missing: Vec<Name>,
}

#[derive(Serialize)]
pub struct PackList {
    pub packs: Vec<PackStatus>,
}

impl PackStatus {
    fn new(workspace: &Workspace, name: &Name, source: &Name, version: String, members: Vec<PackageIdSpec>) -> Self {
        let lockfile = &workspace.lockfile;
        let pack_id = Kind::Pack.package_id(name);
        let is_present = |package_id: &PackageId| match package_id.kind.storage() {
            Storage::AgentConfig => lockfile.contains(package_id) && !workspace.manifest.disabled.contains(package_id),
            Storage::Group => lockfile.contains(package_id),
            Storage::Directory(_) => lockfile.contains(package_id) && workspace.has_install_directory(package_id),
        };
        let is_complete = |member: &&PackageIdSpec| {
            let mut package_ids = Kind::ALL.map(|kind| kind.package_id(member.name.short_name())).into_iter();
            package_ids.any(|package_id| {
                package_id != pack_id
                    && member.matches(&package_id)
                    && lockfile.get_dependency_closure([package_id]).iter().all(is_present)
            })
        };
        let get_short_name = |member: &PackageIdSpec| member.name.short_name().clone();
        let missing: Vec<_> = members.iter().filter(|member| !is_complete(member)).map(get_short_name).collect();
        let members: Vec<_> = members.iter().map(get_short_name).collect();
        let is_installed = lockfile.get_catalog_source(&pack_id).as_ref() == Some(source);
        let state = if missing.len() == members.len() && !is_installed {
            PackState::Available
        } else if missing.is_empty() {
            PackState::Complete
        } else {
            PackState::Incomplete
        };
        Self {
            name: name.clone(),
            version,
            description: String::new(),
            source: source.clone(),
            state,
            members,
            missing,
        }
    }

    fn from_locked_pack(workspace: &Workspace, name: &Name, pack: &LockedPack) -> Self {
        Self::new(
            workspace,
            name,
            &pack.source,
            pack.version.to_string(),
            pack.dependencies.keys().cloned().map(PackageIdSpec::from).collect(),
        )
    }

    fn from_catalog_match(workspace: &Workspace, catalog_match: &CatalogMatch) -> Result<Self> {
        let name = catalog_match.entry.name.short_name();
        let release = catalog_match.require_release(&VersionReq::STAR)?;
        let status = match workspace.lockfile.packs.get(name).filter(|pack| pack.source == catalog_match.source) {
            Some(pack) => Self::from_locked_pack(workspace, name, pack),
            None => {
                let members = release.dependencies.keys().cloned().collect();
                Self::new(workspace, name, &catalog_match.source, release.format_label().unwrap_or_default(), members)
            }
        };
        Ok(Self { description: catalog_match.entry.description.clone(), ..status })
    }
}

pub fn list_packs(context: &Context<'_>) -> Result<PackList> {
    list_workspace_packs(context, &Workspace::open_shared(context)?)
}

pub fn list_workspace_packs(context: &Context<'_>, workspace: &Workspace) -> Result<PackList> {
    let catalog = workspace.open_catalog(context, RefreshMode::Never)?;
    let query = SearchQuery { kind: Some(Kind::Pack), ..SearchQuery::default() };
    // Opening every publisher source would take most of the time of `status`, so only those with an installed pack are.
    let is_installed_from = |name: &Name| workspace.lockfile.packs.values().any(|pack| pack.source == *name);
    let indexes = catalog.open_source_indexes(|source| !source.is_publisher() || is_installed_from(&source.name));
    let to_match = |entry| CatalogMatch { source: waggle_types::project::get_builtin_source(), entry };
    let mut catalog_matches: Vec<_> = list_builtin_entries(Kind::Pack)?.into_iter().map(to_match).collect();
    catalog_matches.extend(Searcher { query, indexes }.list_all()?);
    let mut packs = catalog_matches
        .iter()
        .map(|catalog_match| PackStatus::from_catalog_match(workspace, catalog_match))
        .collect::<Result<Vec<_>>>()?;
    packs.extend(
        workspace.lockfile.packs.iter().map(|(name, pack)| PackStatus::from_locked_pack(workspace, name, pack)),
    );
    packs.sort_by(|a, b| (&a.name, &a.source).cmp(&(&b.name, &b.source)));
    packs.dedup_by(|a, b| (&a.name, &a.source) == (&b.name, &b.source));
    Ok(PackList { packs })
}

pub fn get_pack_status(context: &Context<'_>, name: &Name, from_source: Option<&Name>) -> Result<PackStatus> {
    let workspace = Workspace::open_shared(context)?;
    let spec = CatalogId { kind: Kind::Pack, name: name.clone().into() }.into();
    match (
        workspace.require_catalog_package(&workspace.open_catalog(context, RefreshMode::Never)?, &spec, from_source),
        workspace.lockfile.packs.get(name),
    ) {
        (Err(_), Some(pack)) if from_source.is_none() => Ok(PackStatus::from_locked_pack(&workspace, name, pack)),
        (catalog_match, _) => PackStatus::from_catalog_match(&workspace, &catalog_match?),
    }
}
