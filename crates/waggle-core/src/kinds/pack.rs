//! A pack: a named set of packages. It has no files and no outputs of its own.

use std::path::Path;

use waggle_types::error::Result;
use waggle_types::package::{Name, PACK_FILE};
use waggle_types::package::{PackageId, Tree};
use waggle_types::project::LockedPackage;

use super::{FetchedPackage, LoadPaths, Metadata, NormalizedTree, Output, OutputPlanner, PackageKind, Template};
use crate::agents::Agent;
use crate::config::Scope;
use crate::workspace::Workspace;

pub(super) struct PackKind;

impl PackageKind for PackKind {
    fn is_package_directory(&self, _: &Path) -> bool {
        false
    }

    fn list_load_paths(&self, _: &Scope, _: &Agent) -> LoadPaths {
        LoadPaths::default()
    }

    fn normalize_tree(&self, _: &Workspace, package: FetchedPackage<'_>) -> Result<NormalizedTree> {
        Ok(NormalizedTree::unchanged(package.tree))
    }

    fn read_metadata(&self, _: &Tree) -> Result<Metadata> {
        Ok(Metadata::default())
    }

    fn create_template(&self, name: &Name, description: Option<&str>) -> Option<Template> {
        Some(Template {
            files: vec![(PACK_FILE.to_owned(), render_pack_template(name, description))],
            next_step: "List its dependencies, then publish it with `waggle marketplace build`.",
        })
    }

    fn plan_outputs(
        &self,
        _: &OutputPlanner<'_>,
        _: &PackageId,
        _: &LockedPackage,
        _: Option<&Tree>,
    ) -> Result<Vec<Output>> {
        Ok(Vec::new())
    }
}

fn render_pack_template(name: &Name, description: Option<&str>) -> String {
    let description = toml_edit::Value::from(description.unwrap_or("Say what these packages do together"));
    let template_body = crate::builtin::PACK_TEMPLATE;
    format!("name = \"{name}\"\nversion = \"0.1.0\"\ndescription = {description}\n{template_body}")
}
