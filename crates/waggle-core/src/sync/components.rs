//! Assigns a unique install name to each component of a plugin. An assigned name never changes.

use std::collections::BTreeMap;

use waggle_types::error::Result;
use waggle_types::package::{Kind, Name, PackageId, lint, server};
use waggle_types::project::Lockfile;

use super::SyncContext;
use super::error::SyncError;
use super::prepare::PreparedPackages;
use crate::kinds;
use crate::kinds::get_link_name;

pub(super) fn assign_component_names(
    sync: &SyncContext<'_>,
    mut prepared: PreparedPackages,
) -> Result<PreparedPackages> {
    let PreparedPackages { lockfile, affected_packages, .. } = &mut prepared;
    if !lockfile.packages.keys().any(|package_id| package_id.kind.has_components()) {
        return Ok(prepared);
    }
    let mut unnamed = Vec::new();
    for (package_id, package) in affected_packages.iter().filter(|(package_id, _)| package_id.kind.has_components()) {
        let (Some(package), Some(entry)) = (package, lockfile.packages.get_mut(package_id)) else { continue };
        let components = kinds::get_handler(package_id.kind).read_metadata(&package.tree)?.components;
        entry.provides.retain(|component, _| component == package_id || components.contains(component));
        unnamed.extend(
            components
                .into_iter()
                .filter(|component| !entry.provides.contains_key(component))
                .map(|component| (package_id, component)),
        );
    }
    assign_symlink_names(sync, lockfile)?;

    let mut owners = build_owner_map(lockfile)?;
    let previous_providers = sync.workspace.lockfile.get_component_owners();
    for (plugin, component) in unnamed {
        let is_unmanaged = |package_id: &PackageId| {
            let is_managed = sync.workspace.lockfile.contains(package_id)
                || previous_providers.contains_key(package_id)
                || sync.workspace.get_installed_digest(package_id).is_some();
            !is_managed && sync.workspace.has_install_directory(package_id)
        };
        let is_available = |name: &Name| {
            !owners.contains_key(&component.kind.package_id(name)) && !is_unmanaged(&component.kind.package_id(name))
        };
        let prefixed =
            server::to_server_name(&format!("{}-{}", plugin.name, component.name)).map(|name| name.to_string());
        let stem: String = prefixed.unwrap_or_default().chars().take(lint::MAX_NAME_LENGTH - "-99".len()).collect();
        let stem = stem.trim_end_matches('-');
        let fallback_names = [stem.to_owned()].into_iter().chain((2..100).map(|number| format!("{stem}-{number}")));
        let name = [component.name.clone()]
            .into_iter()
            .chain(fallback_names.filter_map(|name| name.parse().ok()))
            .find(is_available);
        let name =
            name.ok_or_else(|| SyncError::NoComponentName { plugin: plugin.clone(), component: component.clone() })?;
        if name != component.name {
            let noun = component.kind.noun();
            let original_name = &component.name;
            sync.context.frontend.note(&format!(
                "{plugin}: the name `{original_name}` is already in use, so its {noun} is installed as `{name}`"
            ));
        }
        owners.insert(component.kind.package_id(&name), plugin.clone());
        if let Some(entry) = lockfile.packages.get_mut(plugin) {
            entry.provides.insert(component, name);
        }
    }
    Ok(prepared)
}

/// Names the symlink of a new plugin `NAME-plugin` if a skill has the same name, because Claude Code loads both from
/// one directory. Fails if the plugin is already installed.
fn assign_symlink_names(sync: &SyncContext<'_>, lockfile: &mut Lockfile) -> Result<()> {
    let has_collision = |name: &Name| lockfile.contains(&Kind::Skill.package_id(name));
    let colliding = lockfile
        .filter_by_kind(Kind::Plugin)
        .filter(|(package_id, locked)| has_collision(get_link_name(package_id, locked)));
    for package_id in Vec::from_iter(colliding.map(|(package_id, _)| package_id.clone())) {
        if sync.workspace.lockfile.contains(&package_id) {
            return Err(SyncError::PluginNameCollision { name: package_id.name.clone() }.into());
        }
        let name = format!("{}-plugin", package_id.name).parse()?;
        if let Some(entry) = lockfile.packages.get_mut(&package_id) {
            entry.provides.insert(package_id, name);
        }
    }
    Ok(())
}

/// Maps each package in `lockfile` to itself, and each plugin component to its plugin. Fails if two have the same id.
fn build_owner_map(lockfile: &Lockfile) -> Result<BTreeMap<PackageId, PackageId>> {
    let mut owners: BTreeMap<_, _> =
        lockfile.packages.keys().map(|package_id| (package_id.clone(), package_id.clone())).collect();
    for (plugin, locked) in lockfile.filter_by_kind(Kind::Plugin) {
        for component in locked.components() {
            if let Some(other) = owners.insert(component.clone(), plugin.clone()) {
                let noun = component.kind.noun();
                let name = &plugin.name;
                return Err(SyncError::ComponentCollision {
                    name: name.clone(),
                    noun,
                    component: component.name.clone(),
                    other: other.to_string(),
                }
                .into());
            }
        }
    }
    Ok(owners)
}
