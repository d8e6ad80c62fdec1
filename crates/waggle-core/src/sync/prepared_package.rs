//! A package whose files are loaded and normalized for installation.

use std::collections::BTreeSet;

use jiff::civil::Date;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::{Name, PackageId, Tree, skill};
use waggle_types::project::AnalysisRevision;
use waggle_types::project::{LockedPackage, LockedSource, PatchDigests};

use crate::config::ScopeKind;
use crate::git::WorkingTree;
use crate::kinds::{self, FetchedPackage};
use crate::sources::{OutsideLink, SourcePackage};
use crate::workspace::Workspace;

#[derive(Clone)]
pub struct PreparedPackage {
    pub locked_source: LockedSource,
    pub alias_of: Option<Name>,
    pub tree: Tree,
    pub patched: Option<PatchDigests>,
    /// The tree without the patch, if this sync applied one.
    pub base_tree: Option<Tree>,
    /// Whether `tree` was read from the installed copy.
    pub is_installed: bool,
    /// Whether `tree` was read from the cache, and so does not need to be inserted into it.
    pub is_cached: bool,
    pub publish_date: Option<Date>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub submodules: BTreeSet<String>,
    pub outside_links: Vec<OutsideLink>,
}

impl PreparedPackage {
    /// Normalizes `fetched` for installation as `package_id`. No patch is applied.
    pub fn from_fetched(workspace: &Workspace, package_id: &PackageId, fetched: SourcePackage) -> Result<Self> {
        let SourcePackage {
            locked_source,
            tree,
            name: original_name,
            commit_date: publish_date,
            definition,
            mut warnings,
            submodules,
            outside_links,
            directory_rule,
        } = fetched;
        if let (Some(rule), Some(directory)) = (directory_rule, workspace.get_install_directory(package_id)) {
            let working_tree = WorkingTree::get_cached(&workspace.scope.root);
            let is_project = workspace.scope.kind == ScopeKind::Project && working_tree.repository_root().is_some();
            if is_project && working_tree.find_ignore_rule(&directory.join(skill::SKILL_FILE)).is_none() {
                let display_path = workspace.format_install_directory(package_id);
                warnings.push(format!(
                    "git ignores its source ({rule}), but its copy in `{display_path}` will be committed"
                ));
            }
        }
        let package = FetchedPackage {
            package_id,
            locked_source: &locked_source,
            tree: &tree,
            definition: definition.as_deref(),
        };
        let normalized = kinds::get_handler(package_id.kind)
            .normalize_tree(workspace, package)
            .map_err(|error| error.with_context(package_id))?;
        warnings.extend(normalized.warnings);
        Ok(Self {
            locked_source,
            alias_of: Some(original_name).filter(|name| *name != package_id.name),
            tree: normalized.tree,
            patched: None,
            base_tree: None,
            is_installed: false,
            is_cached: false,
            publish_date,
            notes: normalized.notes,
            warnings,
            submodules,
            outside_links,
        })
    }

    pub fn from_locked(locked: &LockedPackage, tree: Tree, is_installed: bool) -> Self {
        Self {
            locked_source: locked.source.clone(),
            alias_of: locked.alias_of.clone(),
            tree,
            patched: locked.patched,
            base_tree: None,
            is_installed,
            is_cached: false,
            publish_date: None,
            notes: Vec::new(),
            warnings: Vec::new(),
            submodules: locked.submodules.clone(),
            outside_links: Vec::new(),
        }
    }

    /// Returns the package's lockfile entry, without a scan result or dependencies. The component names and the tool
    /// digests cannot be derived from the files, so they are copied from `previous`.
    pub(super) fn to_locked_package(&self, previous: Option<&LockedPackage>) -> LockedPackage {
        LockedPackage {
            analysis: AnalysisRevision::CURRENT,
            source: self.locked_source.clone(),
            alias_of: self.alias_of.clone(),
            digest: self.tree.digest(),
            patched: self.patched,
            executable: self.tree.list_executables(),
            submodules: self.submodules.clone(),
            severity: Default::default(),
            permissions: Default::default(),
            dependencies: Default::default(),
            provides: previous.map_or_default(|previous| previous.provides.clone()),
            tools: previous.map_or_default(|previous| previous.tools.clone()),
        }
    }
}
