//! `waggle outdated` and `update`: compare the lockfile with the packages' sources, and install the newer versions.

mod checker;

pub(crate) use checker::{CheckedPackage, UpdateStatus};
use serde::Serialize;
use waggle_core::Context;
use waggle_core::catalog::RefreshMode;
use waggle_core::sync::{SyncMode, SyncOptions, SyncReport, SyncRequest, sync_workspace};
use waggle_core::workspace::Workspace;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::PackageIdSpec;

use self::checker::check_for_updates;
use crate::error::CodeExt;

#[derive(Debug, Serialize)]
pub(crate) struct OutdatedReport {
    /// The packages that are not up to date, or whose locked version was yanked.
    pub packages: Vec<CheckedPackage>,
    #[serde(rename = "checked")]
    pub checked_count: usize,
}

pub(crate) fn list_outdated(context: &Context<'_>, names: &[PackageIdSpec]) -> Result<OutdatedReport> {
    let (mut packages, _) = check_for_updates(context, &Workspace::open_shared(context)?, names, RefreshMode::DryRun)?;
    let checked_count = packages.len();
    packages.retain(|package| package.status != UpdateStatus::Current || package.note.is_some());
    Ok(OutdatedReport { packages, checked_count })
}

pub(crate) fn update_packages(
    context: &Context<'_>,
    names: &[PackageIdSpec],
    options: &SyncOptions,
) -> Result<SyncReport> {
    let workspace = Workspace::open_exclusive(context)?;
    let mut request = SyncRequest::new(&workspace);
    let (packages, mut resolution) = check_for_updates(context, &workspace, names, options.get_refresh_mode())?;
    let mut unchanged_ids = Vec::new();
    for CheckedPackage { name, kind, source, status, note, latest_fetch, current: version, .. } in packages {
        let package_id = kind.package_id(&name);
        let is_requested = names.iter().any(|spec| spec.matches(&package_id));
        if let Some(note) = note.filter(|_| status != UpdateStatus::Unknown && version.is_some()) {
            context.frontend.warn(&format!("{name}: {note}"));
        }
        let discards_edits = options.discard_edits && is_requested;
        if discards_edits {
            request.discard_patch(&package_id);
        }
        if let (Some(selected_source), Some(locked_package)) =
            (resolution.selected.get_mut(&package_id), workspace.lockfile.packages.get(&package_id))
            && status != UpdateStatus::Outdated
        {
            selected_source.clone_from(&locked_package.source);
        }
        match (status, latest_fetch) {
            (UpdateStatus::Unknown, Some(Err(error))) => {
                return Err(
                    error.with_context(format_args!("cannot check `{name}` for updates, so nothing was updated"))
                );
            }
            (UpdateStatus::Removed, _) => {
                let message = format!("`{name}` was removed or renamed upstream: it is no longer at {source}");
                if is_requested {
                    return Err(Code::NotFound
                        .error(message)
                        .with_hint(format!("keep the locked version, or run `waggle {kind} remove {name}`")));
                }
                context.frontend.warn(&format!("{message}; keeping the locked version"));
            }
            (UpdateStatus::Outdated, Some(Ok(fetched))) => {
                if fetched.locked_source.get_catalog_source().is_none() {
                    request.manifest.set_package(&package_id, Some(fetched.locked_source.to_requirement()));
                    resolution.packages.insert(package_id.clone(), fetched.locked_source.to_requirement());
                }
                request.sync_targets.insert(package_id.clone());
                request.fetched_packages.insert(package_id, fetched);
            }
            _ if discards_edits
                || workspace.get_install_directory(&package_id).is_some_and(|directory| !directory.exists()) =>
            {
                request.sync_targets.insert(package_id);
            }
            _ if kind.is_group() => {}
            _ => unchanged_ids.push(package_id),
        }
    }
    request.resolution = Some(resolution);
    request.mode = SyncMode::for_update();
    let mut report = sync_workspace(context, &workspace, &request, options)?;
    report.unchanged.extend(unchanged_ids);
    Ok(report)
}
