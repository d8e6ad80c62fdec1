//! `audit sbom`: the lockfile as CycloneDX. It has no timestamp or serial number, so one lockfile gives one document.

use waggle_core::inventory::skills::read_skill_directory;
use waggle_core::sync::tree_loader;
use waggle_core::workspace::Workspace;
use waggle_core::{Context, kinds};
use waggle_sys::parallel;
use waggle_types::error::{LogError, Result};
use waggle_types::package::{Digest, Kind, Name, PackageId};
use waggle_types::project::{Artifact, Checksums, LockedPack, LockedPackage, LockedSource};
use waggle_types::text;

use crate::output::cyclonedx::{Bom, Component, ComponentType, Dependency, ExternalReference, LicenseChoice, Property};

const PROJECT_REF: &str = "project";

pub(crate) fn create_sbom(context: &Context<'_>) -> Result<Bom> {
    let workspace = Workspace::open_shared(context)?;
    workspace.require_manifest()?;
    let lockfile = &workspace.lockfile;
    let checksums = workspace.get_checksums()?;
    let mut components: Vec<_> = lockfile.packs.iter().map(|(name, pack)| convert_pack(name, pack)).collect();
    components.extend(parallel::map(&lockfile.packages, |(id, locked)| {
        convert_package(context, &workspace, checksums, id, locked)
    }));

    let dependents = lockfile.get_dependents();
    let is_direct = |id: &PackageId| workspace.manifest.get_requirement(id).is_some() || !dependents.contains_key(id);
    let direct_refs = lockfile.package_ids().filter(is_direct).map(|id| format_bom_ref(&id)).collect();
    let mut dependencies = vec![Dependency { bom_ref: PROJECT_REF.to_owned(), depends_on: direct_refs }];
    for id in lockfile.package_ids() {
        let declared = lockfile.get_dependencies(&id).into_iter().flat_map(|all| all.keys()).map(|it| it.package_id());
        let depends_on = declared.filter(|it| lockfile.contains(it)).map(|it| format_bom_ref(&it)).collect();
        dependencies.push(Dependency { bom_ref: format_bom_ref(&id), depends_on });
    }

    let project_name = workspace.scope.root.file_name().unwrap_or_default().to_string_lossy();
    let project =
        Component { bom_ref: Some(PROJECT_REF.to_owned()), ..Component::new(ComponentType::Application, project_name) };
    Ok(Bom::new(project, components, dependencies))
}

fn format_bom_ref(id: &PackageId) -> String {
    format!("{}:{}", id.kind, id.name)
}

fn convert_pack(name: &Name, pack: &LockedPack) -> Component {
    Component {
        bom_ref: Some(format_bom_ref(&Kind::Pack.package_id(name))),
        version: Some(pack.version.to_string()),
        properties: vec![Property::new("type", Kind::Pack), Property::new("source", &pack.source)],
        ..Component::new(ComponentType::Library, name)
    }
}

fn convert_package(
    context: &Context<'_>,
    workspace: &Workspace,
    checksums: &Checksums,
    id: &PackageId,
    locked: &LockedPackage,
) -> Component {
    let mut properties = vec![
        Property::new("type", id.kind),
        Property::new("source", waggle_types::secrets::redact_text(&locked.source.to_string())),
        Property::new("severity", locked.severity.as_str()),
    ];
    for (kind, values) in locked.permissions.iter_by_kind() {
        properties.push(Property::new(&format!("permissions:{kind}"), text::join_with_commas(values)));
    }
    if let Some(patched) = locked.patched {
        properties.push(Property::new("patch", patched.patch));
    }
    if workspace.manifest.disabled.contains(id) {
        properties.push(Property::new("disabled", true));
    }
    let license = if id.kind.has_components() {
        let tree = tree_loader::load_cached_tree(context, workspace, id, locked);
        tree.and_then(|tree| {
            kinds::get_handler(id.kind).read_metadata(&tree).ok_or_log("cannot read a package's license")?.license
        })
    } else {
        workspace
            .get_install_directory(id)
            .and_then(|directory| read_skill_directory(&directory).ok_or_log("cannot read a skill's license")?.license)
    };
    let convert_file = |(path, digest): (&String, &Digest)| Component {
        hashes: vec![(*digest).into()],
        ..Component::new(ComponentType::File, path)
    };
    let component_type = if id.kind.is_config_entry() { ComponentType::Application } else { ComponentType::Library };
    Component {
        bom_ref: Some(format_bom_ref(id)),
        hashes: vec![locked.digest.into()],
        properties,
        components: Some(checksums.0.get(id).into_iter().flatten().map(convert_file).collect()),
        version: locked.source.format_version(),
        licenses: Vec::from_iter(license.map(|name| LicenseChoice::License { name })),
        external_references: Vec::from_iter(convert_source(&locked.source)),
        ..Component::new(component_type, &id.name)
    }
}

/// Returns `None` for a source that has no URL.
fn convert_source(source: &LockedSource) -> Option<ExternalReference> {
    let parse_url = |text: &str| url::Url::parse(text).ok().map(String::from);
    match source {
        LockedSource::Git { url, commit, .. }
        | LockedSource::Registry { artifact: Artifact::Git { location: url, commit, .. }, .. } => {
            Some(ExternalReference::Vcs { url: parse_url(url)?, comment: format!("commit {commit}") })
        }
        LockedSource::Archive { location, checksum, .. } => {
            Some(ExternalReference::Distribution { url: parse_url(location)?, hashes: [(*checksum).into()] })
        }
        _ => None,
    }
}
