//! The behavior that differs between kinds of package, with one module for each kind.

mod output;
mod pack;
mod planner;
mod plugin;
mod server;
mod skill;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use output::{InstallLayout, Output};
pub use planner::{OutputPlanner, get_link_name};
pub use plugin::InPlacePlugin;
use semver::VersionReq;
use waggle_types::error::Result;
use waggle_types::package::{CatalogId, Kind, Name, PackageId, RelPath, Tree};
use waggle_types::project::{LockedPackage, LockedSource};

use crate::agents::Agent;
use crate::config::Scope;
use crate::workspace::Workspace;

pub trait PackageKind: Sync {
    /// Returns the files of a new package, or `None` if this kind has no template.
    fn create_template(&self, _name: &Name, _description: Option<&str>) -> Option<Template> {
        None
    }

    /// Returns whether `directory` holds a package of this kind. `audit scan` uses it to find unmanaged packages.
    fn is_package_directory(&self, directory: &Path) -> bool;

    /// Returns the paths from which `agent` loads packages of this kind.
    fn list_load_paths(&self, scope: &Scope, agent: &Agent) -> LoadPaths;

    /// Validates fetched files, and returns them as they will be installed.
    fn normalize_tree(&self, workspace: &Workspace, package: FetchedPackage<'_>) -> Result<NormalizedTree>;

    /// Parses the package's own manifest. It fails if `tree` is not a valid package of this kind.
    fn read_metadata(&self, tree: &Tree) -> Result<Metadata>;

    /// Returns the outputs for the agents of `planner`. `tree` is `None` if the package's files are not available.
    fn plan_outputs(
        &self,
        planner: &OutputPlanner<'_>,
        package_id: &PackageId,
        locked: &LockedPackage,
        tree: Option<&Tree>,
    ) -> Result<Vec<Output>>;
}

#[derive(Default)]
pub struct LoadPaths {
    /// The directory or config file that the agent reads.
    pub agent_path: Option<PathBuf>,
    /// Whether installing for the agent puts files in the shared skills directory, which other agents read too.
    pub uses_shared_skills: bool,
}

#[derive(Clone, Copy)]
pub struct FetchedPackage<'a> {
    pub package_id: &'a PackageId,
    pub locked_source: &'a LockedSource,
    pub tree: &'a Tree,
    /// The JSON of the package's entry in its marketplace.
    pub definition: Option<&'a str>,
}

pub struct Template {
    /// Pairs of a relative path and its content. The first is the file to edit.
    pub files: Vec<(String, String)>,
    /// What the author does next. `PATH` stands for the new package's directory.
    pub next_step: &'static str,
}

pub struct NormalizedTree {
    pub tree: Tree,
    /// Descriptions of the repairs that normalization made.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Metadata {
    pub description: String,
    pub version: Option<String>,
    pub license: Option<String>,
    /// The Markdown files that agents load on demand, and whose descriptions are in every prompt.
    pub prompt_files: Vec<RelPath>,
    /// The commands that run without the user invoking them, formatted for display.
    pub auto_commands: Vec<String>,
    /// The packages of other kinds that this package contains, under the names that it declares for them.
    pub components: BTreeSet<PackageId>,
    pub dependencies: Vec<(CatalogId, VersionReq)>,
}

pub fn get_handler(kind: Kind) -> &'static dyn PackageKind {
    match kind {
        Kind::Skill => &skill::SkillKind,
        Kind::Pack => &pack::PackKind,
        Kind::Plugin => &plugin::PluginKind,
        Kind::Mcp => &server::ServerKind,
    }
}

impl NormalizedTree {
    fn unchanged(tree: &Tree) -> Self {
        Self { tree: tree.clone(), notes: Vec::new(), warnings: Vec::new() }
    }
}

impl OutputPlanner<'_> {
    /// Returns the outputs of an enabled package. A package with components has none if `tree` is `None`.
    pub fn plan_layout(
        &self,
        package_id: &PackageId,
        locked: &LockedPackage,
        tree: Option<&Tree>,
    ) -> Result<InstallLayout> {
        get_handler(package_id.kind).plan_outputs(self, package_id, locked, tree).map(InstallLayout::from_outputs)
    }
}
