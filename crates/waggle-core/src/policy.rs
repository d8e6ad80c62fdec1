//! Loads the policies that apply in a scope: the user's, the project's, and those of the projects that contain it.

use std::path::Path;

use waggle_gate::PolicySet;
use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Diagnostic, Result};
use waggle_types::package::limits::MAX_MANIFEST_BYTES;
use waggle_types::project::{MANIFEST_FILE, Manifest, ManifestFile, Policy};

use crate::config::{Home, Scope, ScopeKind, Settings, find_git_root};

const USER_LABEL: &str = "your policy";
const PROJECT_LABEL: &str = "the project's policy";

/// A policy from a manifest other than the workspace's own.
pub(crate) struct NamedPolicy {
    pub label: String,
    pub policy: Policy,
}

impl NamedPolicy {
    pub(crate) fn new(file: &str, manifest: &Manifest) -> Self {
        Self { label: format!("the policy in {file}"), policy: manifest.policy.clone() }
    }
}

/// Reads the manifest at `file`. Returns an empty manifest if `file` does not exist.
pub fn read_manifest(file: &Path) -> Result<ManifestFile> {
    ManifestFile::parse(sys::read_limited(file, MAX_MANIFEST_BYTES)?)
}

/// Reads the policies of the manifests above `scope` in its repository. An unreadable manifest is an error, because its
/// policy could forbid any package.
pub(crate) fn read_parent_policies(scope: &Scope) -> Result<Vec<NamedPolicy>> {
    let Some(repository) = find_git_root(&scope.root).filter(|_| scope.kind == ScopeKind::Project) else {
        return Ok(Vec::new());
    };
    let mut policies = Vec::new();
    for directory in scope.root.ancestors().skip(1).take_while(|directory| directory.starts_with(repository)) {
        let file = directory.join(MANIFEST_FILE);
        let label = sys::to_slash_string(&sys::get_relative_path(&file, &scope.root));
        let manifest = read_manifest(&file).map_err(|error| error.with_context(&label))?;
        policies.push(NamedPolicy::new(&label, &manifest));
    }
    Ok(policies)
}

/// Returns the policies of `settings`, both manifests and `parents`. In the user scope, `manifest` is `user_manifest`.
pub(crate) fn collect_policies<'a>(
    home: &Home,
    settings: &'a Settings,
    user_manifest: &'a Manifest,
    manifest: &'a Manifest,
    parents: &'a [NamedPolicy],
) -> PolicySet<'a> {
    let mut policies = PolicySet::new(sys::to_slash_string(&home.user_directory));
    policies.insert(USER_LABEL, &settings.policy);
    policies.insert(USER_LABEL, &user_manifest.policy);
    policies.insert(PROJECT_LABEL, &manifest.policy);
    for parent in parents {
        policies.insert(&parent.label, &parent.policy);
    }
    policies
}

/// Fails if one of `policies` does not allow the submodule at `url`.
pub(crate) fn check_submodule(policies: &PolicySet<'_>, url: &str) -> Result<()> {
    let Some(violation) = policies.list_source_violations(url).into_iter().next() else { return Ok(()) };
    Err(ForbiddenSubmodule { violation: violation.to_string() }.into())
}

/// A submodule whose URL a policy denies.
#[derive(Debug, thiserror::Error)]
#[error("{violation}")]
pub struct ForbiddenSubmodule {
    pub violation: String,
}

impl Diagnostic for ForbiddenSubmodule {
    fn code(&self) -> Code {
        Code::Policy
    }

    fn hint(&self) -> Option<String> {
        Some(
            "allow the submodule in `[policy]`: it counts as a separate source, and no flag overrides a \
             policy"
                .to_owned(),
        )
    }
}
