//! Finds the skills and plugins at the paths given on the command line.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::Result;
use waggle_types::package::{Kind, Tree};

use super::error::AuditError;
use crate::Context;
use crate::sources::PackageCandidate;

/// A package that was found on disk. It may be invalid.
pub struct ScanTarget<'a> {
    pub kind: Kind,
    pub name: String,
    /// The path, formatted for display.
    pub path: String,
    /// The name of the package's directory, or `None` for a single-file skill.
    pub directory_name: Option<&'a str>,
    pub tree: Result<Tree>,
}

/// Resolves `targets` to paths. A target that is not an existing path is looked up as the name of a package in this
/// scope.
pub fn resolve_targets(context: &Context<'_>, targets: &[PathBuf]) -> Vec<PathBuf> {
    let resolve_target = |target: &PathBuf| {
        let install_directory = context
            .scope
            .list_install_roots()
            .map(|install_root| install_root.join(target))
            .find(|install_directory| !context.cwd.join(target).exists() && install_directory.exists());
        install_directory.map_or_else(
            || target.clone(),
            |install_directory| sys::get_relative_path(&install_directory, &context.cwd),
        )
    };
    targets.iter().map(resolve_target).collect()
}

/// Calls `visit` for each package at or below `path`. Without `only_kind`, a plugin is visited as one package instead of
/// each of its skills.
pub fn visit_packages<T: Send>(
    context: &Context<'_>,
    path: &Path,
    only_kind: Option<Kind>,
    visit: impl Fn(ScanTarget<'_>) -> T + Sync,
) -> Result<Vec<T>> {
    let source_checkout = context.create_fetcher().open_local(&context.cwd, path)?.for_inspection();
    let discovered = match only_kind {
        Some(kind) => source_checkout.list_candidates(kind, false)?.into_iter().map(|it| (kind, it)).collect(),
        None => source_checkout.list_packages_to_scan()?,
    };
    Ok(parallel::map(discovered, |(kind, PackageCandidate { path, name, .. })| {
        let directory_name = source_checkout.get_default_name(&path);
        let name = name.map_or_else(|| directory_name.to_owned(), |name| name.to_string());
        let tree = source_checkout.read_files(kind, &path, &BTreeSet::new()).map(|(tree, warnings)| {
            for warning in &warnings {
                context.frontend.warn(&format!("{name}: {warning}"));
            }
            tree
        });
        visit(ScanTarget {
            kind,
            name,
            path: source_checkout.format_path(&path),
            directory_name: (!source_checkout.is_single_file(&path)).then_some(directory_name),
            tree,
        })
    }))
}

pub fn create_no_packages_error(path: &Path, expected: &str) -> waggle_types::Error {
    AuditError::NoPackages { path: sys::to_slash_string(path), expected: expected.to_string() }.into()
}
