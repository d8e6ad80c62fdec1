//! The pipeline that applies every change to a workspace. A command builds a request and calls [`sync_workspace`].
//!
//! Each phase returns a new value: `SyncRequest`, `Resolution`, `PreparedPackages`, `ApprovedPackages`, `InstallPlan`,
//! `Plan` and `SyncReport`.

mod approve;
mod caching;
mod catalog_provider;
mod clone_check;
pub mod command_trust;
mod components;
mod context;
mod error;
mod errors;
mod executable_bits;
pub mod history;
mod install_plan;
mod managed_blocks;
mod outside_links;
pub mod patches;
mod permissions;
mod plugin_secrets;
mod policy_check;
mod prepare;
pub mod prepared_package;
mod project_files;
mod report;
mod report_builder;
mod request;
pub mod resolution;
mod retention;
pub mod tree_loader;

pub use errors::create_outdated_lockfile_error;
pub use policy_check::{
    NOTHING_CHANGED, PolicyChecker, PolicySubject, ReleaseStatus, find_valid_waiver, get_waiver_state,
    is_waiver_trusted,
};
pub use project_files::save_manifest;
pub use report::{PackageChange, ScopeSummary, SyncReport};
pub use request::{ForceOptions, SyncMode, SyncOptions, SyncRequest};
use tracing::{debug, info_span};
use waggle_types::error::Result;
use waggle_types::project::Lockfile;

use self::approve::{ApprovedPackages, CheckedPackages};
use self::context::SyncContext;
pub use self::error::SyncError;
use self::prepare::PreparedPackages;
use self::resolution::Resolution;
use crate::Context;
use crate::installer::{self, Plan};
use crate::workspace::Workspace;

/// Atomically brings `workspace` to the state that `request` describes.
pub fn sync_workspace(
    context: &Context<'_>,
    workspace: &Workspace,
    request: &SyncRequest,
    options: &SyncOptions,
) -> Result<SyncReport> {
    if workspace.lockfile != Lockfile::default() {
        workspace.require_manifest()?;
    }
    let sync = SyncContext::new(context, workspace, options, request)?;
    let (resolution, prepared) = info_span!("resolve").in_scope(|| resolve_and_prepare(&sync))?;
    let approved = info_span!("approve").in_scope(|| approve::approve_packages(&sync, &resolution, prepared))?;
    let install_plan = info_span!("plan").in_scope(|| install_plan::plan_install(&sync, &approved))?;

    let added_permissions = permissions::confirm_added_permissions(&sync, &approved.checked_packages)?;
    command_trust::require_command_trust(&sync, &approved, &install_plan)?;
    let report = report_builder::build_report(&sync, &approved, &install_plan, added_permissions);
    outside_links::warn_about_unresolved_links(
        &sync,
        &approved.lockfile,
        &approved.checked_packages,
        &install_plan.derived_skills,
    );

    let derived_skills = install_plan.derived_skills.clone();
    let plan = project_files::complete_plan(&sync, &approved, install_plan, &report)?;
    if !options.dry_run && !plan.steps.is_empty() {
        info_span!("apply", steps = plan.steps.len()).in_scope(|| apply_plan(&sync, &approved, &plan))?;
        if approved.lockfile != workspace.lockfile || *approved.manifest != *workspace.manifest {
            clone_check::warn_about_clone_problems(
                &sync,
                &approved.manifest,
                &approved.lockfile,
                &approved.checked_packages,
                &derived_skills,
            );
        }
    }
    Ok(report.with_steps(context, &plan))
}

/// Resolves the dependencies and prepares the packages. Both phases repeat if a plugin's files declare dependencies
/// that its catalog entry does not.
fn resolve_and_prepare(sync: &SyncContext<'_>) -> Result<(Resolution, PreparedPackages)> {
    let SyncContext { context, workspace, options, request, .. } = sync;
    let resolve_dependencies = |lockfile: &Lockfile| {
        request.resolve_dependencies(context, workspace, lockfile, || {
            workspace.open_catalog(context, options.get_refresh_mode())
        })
    };
    let mut resolution = request.resolution.clone().map_or_else(|| resolve_dependencies(&request.preferences), Ok)?;
    let mut prepared = PreparedPackages { patches: request.patches.clone(), ..PreparedPackages::default() };
    loop {
        prepared = info_span!("prepare").in_scope(|| prepare::prepare_packages(sync, &resolution, &prepared))?;
        if resolution::collect_plugin_dependencies(&prepared.lockfile) == resolution.dependencies {
            break;
        }
        debug!("resolving again, because a plugin declares further dependencies");
        let previous = std::mem::replace(&mut resolution, resolve_dependencies(&prepared.lockfile)?);
        resolution.publish_dates.extend(previous.publish_dates);
    }
    let prepared = components::assign_component_names(sync, prepared)?;
    plugin_secrets::check_plugin_secrets(sync, &prepared.affected_packages)?;
    Ok((resolution, prepared))
}

fn apply_plan(sync: &SyncContext<'_>, approved: &ApprovedPackages, plan: &Plan) -> Result<()> {
    let SyncContext { context, workspace, .. } = sync;
    caching::cache_trees(sync, &approved.checked_packages, plan, &approved.manifest.disabled)?;
    for warning in installer::apply_plan(&workspace.scope, &context.home, plan)? {
        context.frontend.warn(&warning);
    }
    history::prune_entries(&workspace.scope);
    executable_bits::stage_executable_bits(sync, plan);
    Ok(())
}
