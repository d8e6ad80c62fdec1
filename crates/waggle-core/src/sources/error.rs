//! The errors of `sources`.

use semver::VersionReq;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::limits::MAX_SUBMODULES;
use waggle_types::package::{Digest, Kind, Name};
use waggle_types::project::{DependencyId, PackageManager, SafeUrl};
use waggle_types::{archive, text};

/// A failure to open a source, or to find and read a package in it.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("`{location}` does not exist")]
    MissingArchive { location: String },
    #[error("{location} does not match its pinned checksum; nothing was installed")]
    ChecksumMismatch { location: String, expected: Digest, actual: Digest },
    #[error("invalid archive entry `{path}`: `{parent}` is a symlink or a file, not a directory")]
    InvalidArchiveEntry { path: String, parent: String },
    #[error("`{path}` does not exist in the archive")]
    MissingArchiveEntry { path: String },
    #[error("this version of waggle has no built-in skill `{name}` that matches `{range}`")]
    MissingBuiltinSkill { name: Name, range: VersionReq },
    #[error("{label} has no directory `{path}`")]
    MissingDirectory { label: String, path: String },
    #[error("the path does not resolve to a file inside the source")]
    PathOutsideSource,
    #[error("{location} contains no {kind}")]
    NoPackage { location: String, kind: Kind },
    #[error("a {} cannot be read from a directory", .kind.noun())]
    CatalogOnlyKind { kind: Kind },
    #[error("`{path}` does not exist in the commit")]
    MissingCommitEntry { path: String },
    #[error("the source has more than {MAX_SUBMODULES} submodules")]
    TooManySubmodules,
    #[error("the symlink `{path}` is not allowed: it points outside the source")]
    EscapingSymlink { path: String },
    #[error("`{path}` is not allowed: its name is not UTF-8")]
    NonUtf8Name { path: String },
    #[error("`{path}` is not allowed: it is a device, socket or pipe")]
    SpecialFile { path: String },
    #[error("{remote} has no branch or tag that is a prefix of the URL path `{ref_and_path}`")]
    NoRefInUrl { remote: SafeUrl, ref_and_path: String },
    #[error("{remote} has no ref or commit `{name}`")]
    UnknownRef { remote: SafeUrl, name: String },
    #[error("no tag of {remote} matches the version range `{range}`")]
    NoMatchingTag { remote: SafeUrl, range: VersionReq },
    #[error("`{label}` does not exist")]
    MissingPath { label: String },
    #[error("`{dependency}` is not installed in this project")]
    DependencyNotInstalled { dependency: DependencyId },
    #[error("the lockfile requires `{dependency}` {expected}, but the project has {actual}")]
    DependencyVersionMismatch { dependency: DependencyId, expected: String, actual: String },
    #[error("`{dependency}` is a dependency of a project, so its skills cannot be installed in the user scope")]
    DependencyInUserScope { dependency: DependencyId },
    #[error("`{label}` is not a directory, a Markdown file or an archive")]
    UnsupportedFile { label: String },
    #[error("{label} is not a plugin directory")]
    NotAPlugin { label: String },
    #[error("`{name}`: {reason}")]
    UnsupportedPluginSource { name: Name, reason: String },
    #[error("{path}: {source}")]
    InvalidMarketplace { path: String, source: serde_json::Error },
    #[error(
        "the marketplace defines {} plugins in this directory, and {}",
        .names.len(), .requested_name.as_ref().map_or("no plugin name was specified".to_owned(), |name| format!("none is named `{name}`"))
    )]
    AmbiguousPlugin { requested_name: Option<Name>, names: Vec<Name> },
    #[error("the plugin has no valid name in its manifest or its directory name")]
    UnnamedPlugin,
    #[error("cannot resolve {url} to a commit")]
    UnresolvedCommit { url: String },
    #[error("`{package}` is an npm package, but no npm registry is configured")]
    NoNpmRegistry { package: String },
    #[error("invalid npm metadata at {metadata_url}: {source}")]
    InvalidNpmMetadata { metadata_url: SafeUrl, source: serde_json::Error },
    #[error("no version of npm package `{package}` matches `{version_spec}`")]
    NoMatchingNpmVersion { package: String, version_spec: String },
    #[error("{remote} does not match the npm registry's integrity hash")]
    NpmIntegrityMismatch { remote: SafeUrl },
    #[error("{label} has no {kind} `{selector}`")]
    UnknownPackage { label: String, suggestion: Option<String>, kind: Kind, selector: String },
    #[error("{label} contains no installable {kind}")]
    NoInstallablePackage { label: String, kind: Kind, reasons: Vec<String> },
    #[error("{label} contains {} {kind}s, and none was selected", .candidates.len())]
    NoSelection { label: String, kind: Kind, candidates: Vec<String> },
    #[error("no {kind} was selected")]
    EmptySelection { kind: Kind },
    #[error("no {kind} found at {path}")]
    PackageDisappeared { path: String, kind: Kind },
    #[error("{label} contains different {kind}s with the same name")]
    NameCollision { label: String, kind: Kind, collisions: Vec<String> },
    #[error("the package spec is empty")]
    EmptySpec,
    #[error("`{text}` is not a GitHub owner/repo")]
    InvalidShorthand { text: String },
    #[error("the URL's query parameter `{key}` is unknown, or conflicts with the rest of the URL")]
    UnknownQueryParameter { key: String },
}

impl Diagnostic for SourceError {
    fn code(&self) -> Code {
        match self {
            Self::DependencyInUserScope { .. } => Code::Usage,
            Self::MissingArchive { .. }
            | Self::MissingArchiveEntry { .. }
            | Self::MissingBuiltinSkill { .. }
            | Self::MissingDirectory { .. }
            | Self::NoPackage { .. }
            | Self::MissingCommitEntry { .. }
            | Self::NoRefInUrl { .. }
            | Self::UnknownRef { .. }
            | Self::NoMatchingTag { .. }
            | Self::DependencyNotInstalled { .. }
            | Self::DependencyVersionMismatch { .. }
            | Self::MissingPath { .. }
            | Self::NotAPlugin { .. }
            | Self::UnresolvedCommit { .. }
            | Self::NoNpmRegistry { .. }
            | Self::NoMatchingNpmVersion { .. }
            | Self::UnknownPackage { .. }
            | Self::NoInstallablePackage { .. }
            | Self::PackageDisappeared { .. } => Code::NotFound,
            Self::ChecksumMismatch { .. } | Self::NpmIntegrityMismatch { .. } => Code::DigestMismatch,
            Self::InvalidArchiveEntry { .. }
            | Self::EscapingSymlink { .. }
            | Self::NonUtf8Name { .. }
            | Self::SpecialFile { .. } => Code::UnsafePath,
            Self::PathOutsideSource
            | Self::UnsupportedFile { .. }
            | Self::InvalidMarketplace { .. }
            | Self::UnnamedPlugin
            | Self::InvalidNpmMetadata { .. } => Code::InvalidPackage,
            Self::CatalogOnlyKind { .. } | Self::UnsupportedPluginSource { .. } => Code::Unsupported,
            Self::TooManySubmodules => Code::TooLarge,
            Self::AmbiguousPlugin { .. } | Self::NoSelection { .. } | Self::NameCollision { .. } => Code::ChoiceNeeded,
            Self::EmptySelection { .. } => Code::Canceled,
            Self::EmptySpec | Self::InvalidShorthand { .. } | Self::UnknownQueryParameter { .. } => Code::Usage,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::ChecksumMismatch { expected, actual, .. } => {
                vec![format!("expected {expected}"), format!("found    {actual}")]
            }
            Self::AmbiguousPlugin { names, .. } => names.iter().map(ToString::to_string).collect(),
            Self::NoInstallablePackage { reasons, .. } => reasons.clone(),
            Self::NoSelection { candidates, .. } => candidates.clone(),
            Self::NameCollision { collisions, .. } => collisions.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::ChecksumMismatch { .. } => {
                "if the change is intentional, run `waggle update` to accept it; otherwise, report it to the \
                 publisher"
                    .to_owned()
            }
            Self::MissingBuiltinSkill { .. } => "upgrade waggle".to_owned(),
            Self::DependencyNotInstalled { dependency } => match dependency.package_manager() {
                PackageManager::Npm => "install the project's dependencies into `node_modules` first".to_owned(),
                PackageManager::Pypi => {
                    "install the project's dependencies into `.venv` first, or activate the environment that has them"
                        .to_owned()
                }
            },
            Self::DependencyVersionMismatch { expected, .. } => {
                format!(
                    "install version {expected} with its package manager, or run `waggle update` to lock the installed one"
                )
            }
            Self::MissingDirectory { .. } | Self::MissingPath { .. } | Self::NotAPlugin { .. } => {
                "check the path".to_owned()
            }
            Self::NoRefInUrl { .. } => "check the URL".to_owned(),
            Self::UnsupportedFile { .. } => {
                format!("for an archive, use one of the extensions {}", text::join_with_commas(archive::EXTENSIONS))
            }
            Self::AmbiguousPlugin { .. } => {
                "to install one under another name, run `waggle marketplace add NAME LOCATION`, then install it \
                 from the catalog"
                    .to_owned()
            }
            Self::NoNpmRegistry { .. } => "install npm, or set npm_config_registry".to_owned(),
            Self::UnknownPackage { suggestion, kind, .. } => {
                suggestion.clone().unwrap_or_else(|| format!("pass `--list` to list the source's {kind}s"))
            }
            Self::NoInstallablePackage { kind, .. } => {
                kind.directory_format().map_or("install it from the catalog", |format| format.description).to_owned()
            }
            Self::NoSelection { kind, .. } => {
                format!("pass `--{kind} NAME` for each {kind} to install, or `--all`")
            }
            Self::NameCollision { kind, .. } => format!(
                "select one with `--{kind} PATH` (and rename it with `--as NAME`), or exclude the others with \
                 `--except PATH`"
            ),
            Self::EmptySpec => "specify a name, a path or a URL".to_owned(),
            Self::InvalidShorthand { .. } => {
                "choose a ref with `#ref` and a skill with `--skill NAME`; start a local path with `./`".to_owned()
            }
            Self::UnknownQueryParameter { .. } => {
                "remove it; select a branch with `#REF` and a skill with `--skill NAME`".to_owned()
            }
            _ => return None,
        };
        Some(hint)
    }
}
