//! How the packages of each kind are found and named in a repository, archive or directory.

use std::collections::BTreeSet;
use waggle_types::error::Result;
use waggle_types::package::{Kind, Name, Skill, Tree};

use super::checkout::{PackageQuery, SourceCheckout};
use super::error::SourceError;
use super::select::{PackageCandidate, PackageSelection};
use super::source_fs::{NodeKind, ResolvedPath, list_ancestors, resolve_path};

impl SourceCheckout<'_> {
    /// Returns the packages of `kind` in this source. If `prefetch_all` is set, the network request that fetches the
    /// skills' metadata also fetches their other files.
    pub fn list_candidates(&self, kind: Kind, prefetch_all: bool) -> Result<Vec<PackageCandidate>> {
        match kind {
            Kind::Skill => Ok(self.discover_skills(prefetch_all)?.into_iter().map(PackageCandidate::from).collect()),
            Kind::Plugin => self.list_plugins(),
            Kind::Pack | Kind::Mcp => Ok(Vec::new()),
        }
    }

    /// Returns everything that an agent could load as a package, except the components of another package.
    pub fn list_packages_to_scan(&self) -> Result<Vec<(Kind, PackageCandidate)>> {
        let mut packages = Vec::new();
        for kind in Kind::ALL {
            let candidates =
                if kind == Kind::Plugin { self.list_plugins_to_scan()? } else { self.list_candidates(kind, false)? };
            packages.extend(candidates.into_iter().map(|candidate| (kind, candidate)));
        }
        let containers = packages.iter().filter(|(kind, _)| kind.has_components());
        let container_paths = BTreeSet::from_iter(containers.map(|(_, candidate)| candidate.path.clone()));
        packages.retain(|(kind, PackageCandidate { path, .. })| {
            kind.has_components() || !list_ancestors(path).chain([&**path]).any(|it| container_paths.contains(it))
        });
        Ok(packages)
    }

    /// Returns whether the package at `path` is one Markdown file.
    pub fn is_single_file(&self, path: &str) -> bool {
        matches!(resolve_path(&*self.source_fs, path), Ok(ResolvedPath::Inside(_, NodeKind::File)))
    }

    /// Returns the name of the package whose files are `tree`, and the JSON of its entry in a marketplace.
    pub(super) fn identify_package(&self, query: PackageQuery<'_>, tree: &Tree) -> Result<(Name, Option<String>)> {
        match query.kind {
            Kind::Skill => Ok((Skill::from_tree(tree)?.resolve_name(self.get_default_name(query.path))?, None)),
            Kind::Plugin => self.identify_plugin(query, tree),
            Kind::Pack | Kind::Mcp => Err(SourceError::CatalogOnlyKind { kind: query.kind }.into()),
        }
    }

    /// Returns the kind to install from this source for a command that specifies none.
    pub fn infer_kind(&self, selection: &PackageSelection) -> Result<Kind> {
        for kind in Kind::ALL {
            let is_match = match kind {
                Kind::Plugin => (selection.is_empty() && self.is_plugin()?) || self.has_only_plugins()?,
                Kind::Skill | Kind::Pack | Kind::Mcp => false,
            };
            if is_match {
                return Ok(kind);
            }
        }
        Ok(Kind::DEFAULT)
    }
}
