//! Parses the specs of a command line, and fetches the packages that they select.

use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, Error, Result};
use waggle_types::package::server::manifest::ServerSetup;
use waggle_types::package::{Kind, Name, PackageIdSpec};
use waggle_types::project::{SafeUrl, get_builtin_source, normalize_url};

use super::error::RequirementError;
use crate::sources::{PackageSelection, SourceCheckout, SourcePackage, SourceSpec};
use crate::{Context, sources};

/// The command-line arguments that specify which packages to add, and how.
#[derive(Debug, Clone, Default)]
pub struct RequirementOptions {
    pub specs: Vec<String>,
    /// The package kind that the subcommand is restricted to, as in `waggle skill install`.
    pub kind: Option<Kind>,
    pub selection: PackageSelection,
    pub agents: Vec<String>,
    pub alias: Option<Name>,
    pub from: Option<String>,
    /// The configuration of an MCP server from the catalog.
    pub setup: ServerSetup,
}

/// The specs and the selection of a command line, after `--from` is applied.
pub struct ParsedSpecs {
    pub specs: Vec<SourceSpec>,
    pub selection: PackageSelection,
    /// The catalog source in which names are looked up.
    pub source: Option<Name>,
}

/// Parses and validates the specs in `options`. `--from` is either a catalog source, or a path or URL from which the
/// positional arguments select skills.
pub fn parse_specs(context: &Context<'_>, options: &RequirementOptions) -> Result<ParsedSpecs> {
    let parse_all = |input: &[String]| input.iter().map(|input| parse_spec(context, input)).collect::<Result<Vec<_>>>();
    let parse_catalog_name = |input: &String| sources::parse_catalog_spec(input);
    let mut parsed = ParsedSpecs { specs: Vec::new(), selection: options.selection.clone(), source: None };
    parsed.specs = match options.from.as_ref().map(|from| parse_spec(context, from)).transpose()? {
        // A server's full name, such as `io.github.owner/name`, would otherwise be parsed as a URL.
        None if options.kind == Some(Kind::Mcp) => {
            options.specs.iter().map(parse_catalog_name).collect::<Result<_>>()?
        }
        None if let [spec] = &options.specs[..]
            && let Some((repository, skill)) = split_skill_suffix(spec) =>
        {
            parsed.selection.names.push(skill.to_owned());
            vec![parse_spec(context, repository)?]
        }
        None => parse_all(&options.specs)?,
        Some(SourceSpec::Catalog { id_spec, .. }) => {
            let name = id_spec.name.short_name();
            parsed.source = Some(if name.as_str() == "built-in" { get_builtin_source() } else { name.clone() });
            let names = if options.specs.is_empty() { std::mem::take(&mut parsed.selection.names) } else { Vec::new() };
            options.specs.iter().chain(&names).map(parse_catalog_name).collect::<Result<_>>()?
        }
        Some(location) => {
            parsed.selection.names.extend(options.specs.iter().cloned());
            vec![location]
        }
    };
    let ParsedSpecs { specs, selection, source } = &parsed;
    let has_other_source = |spec: &SourceSpec| matches!(spec, SourceSpec::Catalog { source: Some(own), .. } if source.as_ref().is_some_and(|it| it != own));
    if specs.iter().any(has_other_source) {
        return Err(RequirementError::ConflictingSources.into());
    }
    let has_only_catalog_specs = specs.iter().all(|spec| matches!(spec, SourceSpec::Catalog { .. }));
    if options.kind == Some(Kind::Mcp) && !has_only_catalog_specs {
        return Err(RequirementError::ServerOutsideCatalog.into());
    } else if options.kind == Some(Kind::Pack) && !has_only_catalog_specs {
        return Err(RequirementError::PackOutsideCatalog.into());
    } else if let Some(source) = source.as_ref().filter(|_| specs.is_empty()) {
        return Err(RequirementError::SourceWithoutPackage { source_name: source.clone() }.into());
    } else if let Some(ambiguous_name) =
        specs.iter().find_map(get_unqualified_name).filter(|_| !has_only_catalog_specs && !selection.names.is_empty())
    {
        let names = selection.names.join(",");
        return Err(RequirementError::AmbiguousArgument {
            ambiguous_name: ambiguous_name.to_string(),
            names: names.to_string(),
        }
        .into());
    } else if specs.is_empty() && !selection.is_empty() {
        return Err(RequirementError::SelectionWithoutSource.into());
    }
    Ok(parsed)
}

/// Splits `owner/repo@skill`, which is how `npx skills` selects a skill. A suffix that may be a version is not split.
fn split_skill_suffix(input: &str) -> Option<(&str, &str)> {
    let (repository, skill) = input.split_once('@')?;
    let is_shorthand = repository.matches('/').count() == 1 && !repository.contains([':', '#']);
    let is_repository = is_shorthand && matches!(repository.parse(), Ok(SourceSpec::Git { .. }));
    (is_repository && !skill.trim_prefix('v').starts_with(|c: char| c.is_ascii_digit())).then_some((repository, skill))
}

/// Returns the name in `spec` if it is a catalog name without a kind prefix or a version range.
fn get_unqualified_name(spec: &SourceSpec) -> Option<&PackageIdSpec> {
    if let SourceSpec::Catalog { id_spec: name @ PackageIdSpec { kind: None, .. }, range: None, source: None } = spec {
        Some(name)
    } else {
        None
    }
}

/// Parses `input`. Fails if it is both an existing path and GitHub shorthand, as `tools/style` can be, because a guess
/// could install the wrong package.
fn parse_spec(context: &Context<'_>, input: &str) -> Result<SourceSpec> {
    let spec = input.parse();
    let is_shorthand = matches!(spec, Ok(SourceSpec::Git { .. })) && !input.contains(':');
    if is_shorthand && context.cwd.join(input).exists() {
        return Err(RequirementError::AmbiguousShorthand { input: input.to_string() }.into());
    }
    spec
}

pub fn open_spec<'a>(context: &'a Context<'_>, spec: &SourceSpec) -> Result<SourceCheckout<'a>> {
    let fetcher = context.create_fetcher();
    let warn_about_credentials = |remote: &SafeUrl| {
        if remote.has_credentials() {
            context.frontend.warn(&format!(
                "the credential in the URL is used once and not stored; restoring needs access to {remote}"
            ));
        }
    };
    match spec {
        SourceSpec::Local(path) => fetcher.open_local(&context.cwd, path),
        SourceSpec::Git { remote, location } => fetcher
            .open_git(remote, location)
            .inspect(|_| warn_about_credentials(remote))
            .map_err(|error| add_index_hint(error, remote)),
        SourceSpec::Dependency { dependency, .. } => fetcher.open_dependency(dependency, None),
        SourceSpec::Download(remote) => fetcher.open_download(remote).inspect(|_| warn_about_credentials(remote)),
        SourceSpec::Catalog { id_spec, .. } => {
            Err(RequirementError::UnexpectedCatalogName { id_spec: id_spec.to_string() }.into())
        }
    }
}

/// Extends the hint of a network `error` if `remote` is an HTTP URL without an owner and a repository. Such a URL is
/// more likely a site that serves an index.
fn add_index_hint(error: Error, remote: &SafeUrl) -> Error {
    let is_site = remote.expose_credentials().starts_with("http")
        && normalize_url(remote.expose_credentials()).matches('/').count() < 2;
    let is_fetch_failure =
        error.code() == Code::Network && matches!(error.downcast_ref(), Some(crate::git::GitError::Fetch { .. }));
    match error.hint().filter(|_| is_site && is_fetch_failure) {
        Some(hint) => {
            error.with_hint(format!("{hint}; for a site or an index, use `waggle marketplace add NAME {remote}`"))
        }
        None => error,
    }
}

/// Opens each of `specs`, and fetches the packages that `selection` selects from it.
pub fn fetch_packages(
    context: &Context<'_>,
    specs: &[SourceSpec],
    kind: Option<Kind>,
    selection: &PackageSelection,
) -> Result<Vec<(Kind, SourcePackage)>> {
    let checkouts =
        parallel::map_io_bound(specs, |spec| open_spec(context, spec)).into_iter().collect::<Result<Vec<_>>>()?;
    let get_kind = |checkout: &SourceCheckout<'_>| kind.map_or_else(|| checkout.infer_kind(selection), Ok);
    // A name in `--except` has to exist in only one of the sources.
    let mut known_exclusions = Vec::new();
    for checkout in checkouts.iter().filter(|_| checkouts.len() > 1 && !selection.except.is_empty()) {
        known_exclusions.extend(checkout.list_matching_selectors(get_kind(checkout)?, &selection.except)?);
    }
    let select_packages = |(spec, checkout): (&SourceSpec, &SourceCheckout<'_>)| {
        let kind = get_kind(checkout)?;
        let mut selection = PackageSelection { all: selection.selects_all(), ..selection.clone() };
        selection.names.extend(spec.get_selector().cloned());
        if !known_exclusions.is_empty() {
            let own_exclusions = checkout.list_matching_selectors(kind, &selection.except)?;
            selection
                .except
                .retain(|selector| own_exclusions.contains(selector) || !known_exclusions.contains(selector));
        }
        Ok(Vec::from_iter(
            checkout.select_packages(kind, &selection, context.frontend)?.into_iter().map(|package| (kind, package)),
        ))
    };
    // The sources are processed sequentially if a picker may open, because only one can use the terminal at a time.
    let may_prompt = context.frontend.is_interactive() && !selection.all;
    let selected = if may_prompt {
        specs.iter().zip(&checkouts).map(select_packages).collect()
    } else {
        parallel::map_io_bound(specs.iter().zip(&checkouts), select_packages)
    };
    Ok(selected.into_iter().collect::<Result<Vec<_>>>()?.concat())
}
