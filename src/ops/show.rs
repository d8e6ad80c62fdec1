//! `waggle show`: describes the packages of any spec, or returns their text. It installs nothing.

use serde::Serialize;
use waggle_core::Context;
use waggle_core::catalog::CatalogMatch;
use waggle_core::kinds::{self, Metadata};
use waggle_core::requirements::{InspectedSpec, RequirementOptions, inspect_spec};
use waggle_core::sync::get_waiver_state;
use waggle_core::sync::prepared_package::PreparedPackage;
use waggle_core::workspace::Workspace;
use waggle_gate::{Assessment, PackageFacts, evaluate_package};
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::{Digest, Kind, Name, PackageId, RelPath, Skill, Tree};
use waggle_types::text;

use crate::error::CodeExt;

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum ShowReport {
    Package(Box<PackageReport>),
    Collection(CollectionReport),
}

/// The members of a pack, or the packages in a source that has several.
#[derive(Serialize)]
pub(crate) struct CollectionReport {
    pub name: String,
    pub description: Option<String>,
    pub packages: Vec<PackageReport>,
    #[serde(skip)]
    pub is_pack: bool,
}

#[derive(Serialize)]
pub(crate) struct PackageReport {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub version: Option<String>,
    pub description: String,
    pub publisher: Option<String>,
    /// The catalog source.
    pub source: Option<Name>,
    pub origin: String,
    pub homepage: Option<String>,
    pub license: Option<String>,
    /// Whether agents already have these files.
    pub installed: bool,
    pub digest: Digest,
    pub components: Vec<PackageId>,
    pub dependencies: Vec<String>,
    /// The commands that run automatically, or the URL that is connected to.
    pub runs: Vec<String>,
    pub files: Vec<FileSummary>,
    pub context: TokenEstimate,
    #[serde(flatten)]
    pub assessment: Assessment,
    /// Whether `install` would refuse it in this scope.
    pub blocked: bool,
    pub policy_violations: Vec<String>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    tree: Tree,
    /// The files that `--content` prints.
    #[serde(skip)]
    content_files: Vec<RelPath>,
}

#[derive(Serialize)]
pub(crate) struct FileSummary {
    pub path: RelPath,
    pub size: usize,
    pub executable: bool,
}

#[derive(Default, Serialize)]
pub(crate) struct TokenEstimate {
    /// The names and descriptions, which are in every prompt.
    pub tokens: usize,
    /// The instructions, which are loaded on use.
    pub tokens_on_use: usize,
}

impl TokenEstimate {
    fn new(tree: &Tree, prompt_files: &[RelPath]) -> Self {
        let mut estimate = Self::default();
        for file in prompt_files.iter().filter_map(|path| tree.files().get(path)) {
            let get_length = |skill: Skill| skill.description.len() + skill.declared_name.map_or(0, |name| name.len());
            estimate.tokens += text::estimate_tokens(Skill::parse(file.bytes()).map_or(0, get_length));
            estimate.tokens_on_use += text::estimate_tokens(file.bytes().len());
        }
        estimate
    }
}

impl PackageReport {
    fn new(
        context: &Context<'_>,
        workspace: &Workspace,
        (package_id, package): (PackageId, PreparedPackage),
        catalog_match: Option<&CatalogMatch>,
    ) -> Result<Self> {
        let PreparedPackage { locked_source, tree, warnings, is_installed, .. } = package;
        let Metadata { description, version, license, prompt_files, auto_commands, components, dependencies } =
            kinds::get_handler(package_id.kind)
                .read_metadata(&tree)
                .map_err(|error| error.with_context(&package_id))?;
        let digest = tree.digest();
        let scanned = context.scan_tree(tree.clone(), true);
        let provenance = workspace.get_provenance(context, &locked_source);
        let facts = PackageFacts { provenance: Some(&provenance), ..scanned.to_facts() };
        let decision = evaluate_package(facts, &workspace.get_policies(context)?, |rule| {
            get_waiver_state(context, &workspace.manifest, &package_id, digest, rule)
        });
        let entry = catalog_match.map(|catalog_match| &catalog_match.entry);
        let summarize_file = |(path, file): (&RelPath, &waggle_types::package::File)| FileSummary {
            path: path.clone(),
            size: file.bytes().len(),
            executable: file.executable,
        };
        Ok(Self {
            version: locked_source.get_semver().map(ToString::to_string).or(version).or(locked_source.format_version()),
            description: entry.filter(|_| description.is_empty()).map_or(description, |it| it.description.clone()),
            publisher: entry.and_then(|entry| entry.get_publisher()),
            source: locked_source.get_catalog_source(),
            origin: locked_source.format_origin(),
            homepage: entry.and_then(|entry| entry.homepage.clone()),
            license: license.or_else(|| entry?.license.clone()),
            installed: is_installed
                || workspace.lockfile.packages.get(&package_id).is_some_and(|it| it.digest == digest),
            digest,
            components: components.into_iter().collect(),
            dependencies: dependencies.iter().map(|(dependency, _)| dependency.to_string()).collect(),
            runs: auto_commands.into_iter().chain(locked_source.server().map(ToString::to_string)).collect(),
            files: tree.files().iter().map(summarize_file).collect(),
            context: TokenEstimate::new(&tree, &prompt_files),
            assessment: scanned.into_assessment(),
            blocked: decision.is_blocked(),
            policy_violations: decision.policy_violations,
            warnings,
            content_files: if prompt_files.is_empty() { tree.files().keys().cloned().collect() } else { prompt_files },
            tree,
            name: package_id.name,
            kind: package_id.kind,
        })
    }
}

pub(crate) fn show_packages(context: &Context<'_>, options: &RequirementOptions) -> Result<ShowReport> {
    let workspace = Workspace::open_shared(context)?;
    let InspectedSpec { catalog_match, packages } = inspect_spec(context, &workspace, options)?;
    let (pack, package_match) = match catalog_match {
        Some(CatalogMatch { entry, .. }) if entry.kind.is_group() => (Some(entry), None),
        package_match => (None, package_match),
    };
    let mut packages = parallel::try_map(packages, |package| {
        PackageReport::new(context, &workspace, package, package_match.as_ref())
    })?;
    if let Some(package) = (pack.is_none() && packages.len() == 1).then(|| packages.pop()).flatten() {
        return Ok(ShowReport::Package(Box::new(package)));
    }
    let name = pack.as_ref().map_or_else(|| options.specs.concat(), |pack| pack.name.to_string());
    Ok(ShowReport::Collection(CollectionReport {
        name: waggle_types::secrets::redact_text(&name),
        is_pack: pack.is_some(),
        description: pack.map(|pack| pack.description),
        packages,
    }))
}

#[derive(Serialize)]
pub(crate) struct ContentReport {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub files: Vec<FileContent>,
}

#[derive(Serialize)]
pub(crate) struct FileContent {
    pub path: RelPath,
    pub content: String,
}

/// Returns the text of the package's file at `path`, or without one, of the files that agents load as instructions.
pub(crate) fn read_content(
    context: &Context<'_>,
    options: &RequirementOptions,
    path: Option<&str>,
) -> Result<ContentReport> {
    let package = match show_packages(context, options)? {
        ShowReport::Package(package) => *package,
        ShowReport::Collection(CollectionReport { name, packages, is_pack, .. }) => {
            let flag = packages.first().map_or(Kind::DEFAULT, |package| package.kind);
            let hint = if is_pack {
                "pass the name of one member".to_owned()
            } else {
                format!("select one with `--{flag} NAME`")
            };
            let error =
                Code::ChoiceNeeded.error(format!("`{name}` has {}", text::format_count(packages.len(), "package")));
            return Err(error.with_details(packages.iter().map(|package| &package.name)).with_hint(hint));
        }
    };
    let PackageReport { name, kind, tree, content_files, assessment, blocked, .. } = package;
    if blocked {
        context.frontend.warn(&format!("`{name}` would be blocked; the gate rates it {}", assessment.severity));
    }
    let mut files = Vec::new();
    if let Some(path) = path.map(|path| path.trim_prefix("./").replace('\\', "/")) {
        let find_ignoring_case = || tree.files().iter().find(|(other, _)| other.as_str().eq_ignore_ascii_case(&path));
        let Some((path, file)) = tree.files().get_key_value(&*path).or_else(find_ignoring_case) else {
            let error = Code::NotFound.error(format!("`{name}` has no file `{path}`"));
            let suggestion = text::suggest_spelling(&path, tree.files().keys().map(RelPath::as_str));
            return Err(error.with_hint(suggestion.unwrap_or("omit `--file` to list its files".to_owned())));
        };
        let content = text::decode_if_text(file.bytes())
            .ok_or_else(|| Code::Unsupported.error(format!("`{path}` is a binary file")))?;
        files.push(FileContent { path: path.clone(), content });
    } else {
        let read_text = |path: RelPath| {
            Some(FileContent { content: text::decode_if_text(tree.files().get(&path)?.bytes())?, path })
        };
        files.extend(content_files.into_iter().filter_map(read_text));
    }
    Ok(ContentReport { name, kind, files })
}
