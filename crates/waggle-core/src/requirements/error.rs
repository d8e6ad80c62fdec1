//! The errors of `requirements`.

use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::{Kind, Name, PackageId};

/// Arguments that do not describe a valid set of requirements.
#[derive(Debug, thiserror::Error)]
pub enum RequirementError {
    #[error("the {kind} has no member `{unknown_member}`")]
    UnknownExcludedMember { kind: Kind, members: Vec<PackageId>, unknown_member: String },
    #[error(
        "`{flag}` has no effect on the {} `{}`, which is installed as a unit",
        .package_id.kind.noun(), .package_id.name
    )]
    IneffectiveFlag { flag: String, package_id: PackageId },
    #[error("`NAME@SOURCE` and `--from` name different sources")]
    ConflictingSources,
    #[error("the catalog lists `{package_id}`, but its source no longer has it")]
    MissingFromSource { package_id: PackageId },
    #[error("`--as` does not rename a pack")]
    RenamedPack,
    #[error("two sources have a pack named `{name}`")]
    PackCollision { name: Name, installed: String, requested: String },
    #[error("`{name}` has no member `{unknown_member}`")]
    UnknownPackMember { name: Name, member_names: Vec<String>, unknown_member: String },
    #[error("server `{name}` already exists")]
    ServerCollision { name: Name, installed: String, requested: String },
    #[error("two sources have a {} named `{}`", .package_id.kind.noun(), .package_id.name)]
    SourceCollision { package_id: PackageId, sources: Vec<String> },
    #[error("expected exactly one skill, plugin or server, found {package_count}")]
    NotExactlyOnePackage { package_count: usize },
    #[error("`mcp install` accepts only servers from the catalog")]
    ServerOutsideCatalog,
    #[error("packs can be installed only from the catalog")]
    PackOutsideCatalog,
    #[error("no package was specified for the source `{source_name}`")]
    SourceWithoutPackage { source_name: Name },
    #[error("ambiguous argument `{ambiguous_name}`: it could be a catalog package or a package in the source")]
    AmbiguousArgument { ambiguous_name: String, names: String },
    #[error("`--skill`, `--except` and `--all` require a source, and none was given")]
    SelectionWithoutSource,
    #[error("`{input}` is both a local path and GitHub shorthand")]
    AmbiguousShorthand { input: String },
    #[error("`{id_spec}` is a catalog name")]
    UnexpectedCatalogName { id_spec: String },
}

impl Diagnostic for RequirementError {
    fn code(&self) -> Code {
        match self {
            Self::UnknownExcludedMember { .. } | Self::UnknownPackMember { .. } | Self::MissingFromSource { .. } => {
                Code::NotFound
            }
            Self::IneffectiveFlag { .. }
            | Self::RenamedPack
            | Self::ConflictingSources
            | Self::NotExactlyOnePackage { .. }
            | Self::ServerOutsideCatalog
            | Self::PackOutsideCatalog
            | Self::SourceWithoutPackage { .. }
            | Self::AmbiguousArgument { .. }
            | Self::SelectionWithoutSource
            | Self::AmbiguousShorthand { .. }
            | Self::UnexpectedCatalogName { .. } => Code::Usage,
            Self::PackCollision { .. } | Self::ServerCollision { .. } | Self::SourceCollision { .. } => Code::Collision,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::UnknownExcludedMember { members, .. } => members.iter().map(ToString::to_string).collect(),
            Self::PackCollision { installed, requested, .. } | Self::ServerCollision { installed, requested, .. } => {
                vec![format!("installed: {installed}"), format!("requested: {requested}")]
            }
            Self::UnknownPackMember { member_names, .. } => member_names.clone(),
            Self::SourceCollision { sources, .. } => sources.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::PackCollision { name, .. } => format!("run `waggle pack remove {name}` first"),
            Self::ServerCollision { name, .. } => {
                format!("choose another name, or to replace it, run `waggle mcp remove {name}` first")
            }
            Self::NotExactlyOnePackage { .. } => "pass `--skill NAME` to select one skill from a source".to_owned(),
            Self::ServerOutsideCatalog => {
                "add a registry with `waggle marketplace add`, or add a command or a URL with `waggle mcp add`"
                    .to_owned()
            }
            Self::PackOutsideCatalog => {
                "add the directory or repository to the catalog with `waggle marketplace add NAME LOCATION`, or \
                 install its skills with `waggle skill install`"
                    .to_owned()
            }
            Self::SourceWithoutPackage { source_name } => {
                format!("run `waggle search --source {source_name}` to list its packages")
            }
            Self::AmbiguousArgument { ambiguous_name, names } => format!(
                "use `{names},{ambiguous_name}` for packages in the source, or `skill:{ambiguous_name}` for the \
                 catalog package"
            ),
            Self::AmbiguousShorthand { input } => format!("use `./{input}` or `https://github.com/{input}`"),
            Self::UnexpectedCatalogName { id_spec } => format!("run `waggle show {id_spec}`"),
            _ => return None,
        };
        Some(hint)
    }
}
