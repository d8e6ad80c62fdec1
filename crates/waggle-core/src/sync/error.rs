//! The errors of `sync`.

use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::{Digest, Kind, Name, PackageId, Severity};

/// A change to the installed packages that the pipeline refuses.
#[derive(Debug, thiserror::Error)]
pub enum SyncError {
    #[error("`{plugin}` needs `{spec}` {formatted_range}, which no source has")]
    MissingDependency { plugin: PackageId, spec: String, formatted_range: String },
    #[error("packs depend on two different {kind}s named `{name}`")]
    DependencyCollision { name: Name, kind: Kind, sources: Vec<String> },
    #[error("the commands of {names} come from the project's files, and you have not trusted them")]
    UntrustedCommands { names: String },
    #[error("{plugin}: no unused install name is available for its component `{component}`")]
    NoComponentName { plugin: PackageId, component: PackageId },
    #[error(
        "skill `{name}` collides with the installed plugin of that name, because Claude Code loads both from one \
         directory"
    )]
    PluginNameCollision { name: Name },
    #[error("the plugin `{name}` already provides a {noun} named `{component}`")]
    ComponentCollision { name: Name, noun: &'static str, component: Name, other: String },
    #[error("{path} needs to be updated, but `--locked` was passed")]
    OutdatedLockfile { path: String },
    #[error("{package_id}: there is no {} at {requirement}", .package_id.kind)]
    MissingSource { package_id: PackageId, requirement: String },
    #[error("{package_id}: the digest of its source does not match the lockfile, so nothing was installed")]
    DigestMismatch { package_id: PackageId, expected: Digest, actual: Digest },
    #[error("the history entry is corrupt")]
    CorruptHistory { source: Option<Box<dyn std::error::Error + Send + Sync>> },
    #[error("none of the requested agents supports `{package_id}`, so nothing was changed")]
    NoSupportingAgent { package_id: PackageId, reasons: Vec<String> },
    #[error("{package_count} packages have local modifications, so nothing was changed")]
    LocalModifications { package_count: usize, differences: Vec<String> },
    #[error("the local modifications of `{package_id}` cannot be written as a patch")]
    Unpatchable { package_id: PackageId },
    #[error("the patch of `{package_id}` would be committed, and would contain credential stores")]
    CredentialsInPatch { package_id: PackageId, paths: Vec<String> },
    #[error("the update adds permissions that require approval, so nothing was changed")]
    AddedPermissions { permissions: Vec<String> },
    #[error("`{package_id}` contains a secret, so nothing was changed")]
    SecretInPlugin { package_id: PackageId, locations: Vec<String> },
    #[error("this project waives HIGH findings in {}, and you have not trusted the waivers", format_names(.package_ids))]
    UntrustedWaivers { package_ids: Vec<PackageId> },
    #[error("policy forbids {}, so {consequence}", format_names(.package_ids))]
    ForbiddenByPolicy { consequence: &'static str, package_ids: Vec<PackageId> },
    #[error("the gate blocked {} ({max_severity}), so {consequence}", format_names(.package_ids))]
    Blocked { max_severity: Severity, consequence: &'static str, package_ids: Vec<PackageId> },
    #[error("`{package_id}` is listed as patched, but its patch file `{path}` is missing")]
    MissingPatch { path: String, package_id: PackageId },
}

impl Diagnostic for SyncError {
    fn code(&self) -> Code {
        match self {
            Self::MissingDependency { .. } => Code::Unsatisfiable,
            Self::DependencyCollision { .. }
            | Self::NoComponentName { .. }
            | Self::PluginNameCollision { .. }
            | Self::ComponentCollision { .. } => Code::Collision,
            Self::UntrustedCommands { .. } | Self::AddedPermissions { .. } | Self::UntrustedWaivers { .. } => {
                Code::Untrusted
            }
            Self::OutdatedLockfile { .. } | Self::MissingPatch { .. } => Code::OutOfDate,
            Self::MissingSource { .. } => Code::NotFound,
            Self::DigestMismatch { .. } => Code::DigestMismatch,
            Self::CorruptHistory { .. } => Code::InvalidFile,
            Self::NoSupportingAgent { .. } => Code::Unsupported,
            Self::LocalModifications { .. } => Code::LocallyModified,
            Self::Unpatchable { .. } => Code::InvalidPackage,
            Self::CredentialsInPatch { .. } | Self::SecretInPlugin { .. } => Code::Usage,
            Self::ForbiddenByPolicy { .. } => Code::Policy,
            Self::Blocked { .. } => Code::Blocked,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::DependencyCollision { sources, .. } => sources.clone(),
            Self::DigestMismatch { expected, actual, .. } => {
                vec![format!("expected {expected}"), format!("found    {actual}")]
            }
            Self::NoSupportingAgent { reasons, .. } => reasons.clone(),
            Self::LocalModifications { differences, .. } => differences.clone(),
            Self::CredentialsInPatch { paths, .. } => paths.clone(),
            Self::AddedPermissions { permissions } => permissions.clone(),
            Self::SecretInPlugin { locations, .. } => locations.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::MissingDependency { .. } => {
                "install the dependency first or in the same command, or add its marketplace with `waggle \
                 marketplace add`"
                    .to_owned()
            }
            Self::DependencyCollision { name, kind, .. } => format!(
                "to use one source for all packs, remove any installed `{name}`, then run `waggle {kind} \
                 install {name} --from SOURCE`"
            ),
            Self::UntrustedCommands { .. } => {
                "review the commands, then pass `--trust` to trust exactly these in this project".to_owned()
            }
            Self::PluginNameCollision { .. } => "install the skill under another name, with `--as NAME`".to_owned(),
            Self::ComponentCollision { other, .. } => {
                format!("install `{other}` under another name, or remove the plugin and reinstall it after `{other}`")
            }
            Self::OutdatedLockfile { .. } => {
                "run `waggle install` without `--locked`, and commit the result".to_owned()
            }
            Self::MissingSource { package_id, .. } => format!(
                "restore the source, correct the manifest, or run `waggle {} remove {}`",
                package_id.kind, package_id.name
            ),
            Self::DigestMismatch { package_id, .. } => format!(
                "check who changed the lockfile or the source; to lock the current content, run `waggle update \
                 {package_id}`"
            ),
            Self::CorruptHistory { .. } => "use git to restore the earlier manifest and lockfile".to_owned(),
            Self::LocalModifications { .. } => {
                "view them with `waggle skill diff`, keep them with `waggle skill keep NAME`, or pass \
                 `--discard-edits` to move them to a backup"
                    .to_owned()
            }
            Self::CredentialsInPatch { .. } => {
                "revert your modifications to these files; if you added one, untrack it with `git rm --cached`"
                    .to_owned()
            }
            Self::AddedPermissions { .. } => {
                "review the changes with `--dry-run`, then pass `--trust` to approve them".to_owned()
            }
            Self::SecretInPlugin { .. } => {
                "move the secret to an environment variable, and write `${NAME}` in the plugin".to_owned()
            }
            Self::UntrustedWaivers { .. } => {
                "review the findings and the manifest's waivers, then pass `--trust` to trust them for exactly \
                 this content"
                    .to_owned()
            }
            Self::ForbiddenByPolicy { .. } => {
                "no flag overrides `[policy]`, which is in waggle.toml and in your config.toml".to_owned()
            }
            Self::Blocked { max_severity, .. } => get_blocked_hint(*max_severity).to_owned(),
            Self::MissingPatch { package_id, .. } => {
                format!("restore it from git, or remove `{package_id}` from `patched` in the manifest")
            }
            _ => return None,
        };
        Some(hint)
    }
}

fn format_names(package_ids: &[PackageId]) -> String {
    waggle_types::text::join_with_commas(package_ids.iter().map(|package_id| format!("`{package_id}`")))
}

fn get_blocked_hint(severity: Severity) -> &'static str {
    if severity == Severity::Critical {
        "a CRITICAL finding cannot be overridden"
    } else {
        "review the findings, then pass `--force --reason TEXT` to accept the risk"
    }
}
