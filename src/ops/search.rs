//! `waggle search` and `waggle marketplace show`: query the cached catalog.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use semver::VersionReq;
use serde::Serialize;
use waggle_core::catalog::{Catalog, CatalogMatch, CategoryCount, RefreshMode, Release, SearchQuery, Searcher};
use waggle_core::inventory::catalog_sources::open_current_searcher;
use waggle_core::sources::SourceSpec;
use waggle_core::workspace::Workspace;
use waggle_core::{Context, builtin, sources};
use waggle_types::error::{Annotate, Code, Error, Result};
use waggle_types::package::{FullName, Kind, Name, PackageIdSpec, RelPath};
use waggle_types::project::get_builtin_source;
use waggle_types::text;

use crate::error::CodeExt;

const DEFAULT_SEARCH_LIMIT: usize = 20;
const DEFAULT_BROWSE_LIMIT: usize = 50;

#[derive(Debug, Default)]
pub(crate) struct SearchOptions {
    pub words: Vec<String>,
    pub kind: Option<Kind>,
    pub category: Option<String>,
    pub source: Option<Name>,
    pub limit: Option<usize>,
    /// Whether to compute `SearchHit::spec`, which takes a lookup in every source.
    pub includes_specs: bool,
}

#[derive(Serialize)]
pub(crate) struct SearchResults {
    pub total: usize,
    pub results: Vec<SearchHit>,
    /// The categories, in the order in which `results` is grouped. Empty unless the query has no words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<CategorySummary>,
    /// The query that was searched for, if its spelling was corrected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct CategorySummary {
    pub id: String,
    pub title: String,
    pub count: usize,
    /// The number of returned results that belong to this category.
    #[serde(skip)]
    pub shown_count: usize,
}

#[derive(Serialize)]
pub(crate) struct SearchHit {
    pub name: FullName,
    #[serde(rename = "type")]
    pub kind: Kind,
    /// The package's version, or its commit if it has no version.
    pub version: Option<String>,
    pub description: String,
    pub source: Name,
    /// The owner of the package's repository, its host or its namespace, or else the name of its source.
    pub publisher: String,
    pub category: Option<String>,
    pub tags: Vec<String>,
    pub license: Option<String>,
    pub installed: bool,
    pub installed_version: Option<String>,
    /// The shortest argument of `install` that selects this package.
    #[serde(skip)]
    pub spec: Option<String>,
}

impl SearchHit {
    fn new(workspace: &Workspace, CatalogMatch { source, entry }: &CatalogMatch, release: Option<&Release>) -> Self {
        let entry = entry.clone();
        let lockfile = &workspace.lockfile;
        let package_id = entry.kind.package_id(entry.name.short_name());
        let installed = lockfile.get_catalog_source(&package_id).as_ref() == Some(source)
            && lockfile
                .packages
                .get(&package_id)
                .and_then(|it| it.source.get_catalog_name())
                .is_none_or(|locked_name| *locked_name == entry.name);
        Self {
            installed,
            publisher: entry.get_publisher().unwrap_or_else(|| source.to_string()),
            installed_version: lockfile.get_version(&package_id).filter(|_| installed).map(ToString::to_string),
            version: release.or(entry.find_best_release(&VersionReq::STAR)).and_then(Release::format_label),
            name: entry.name,
            kind: entry.kind,
            description: entry.description,
            source: source.clone(),
            category: entry.category,
            tags: entry.tags,
            license: entry.license,
            spec: None,
        }
    }
}

pub(crate) fn search_catalog(context: &Context<'_>, options: &SearchOptions) -> Result<SearchResults> {
    let workspace = Workspace::open_shared(context)?;
    let catalog = workspace.open_catalog(context, RefreshMode::Never)?;
    let (mut results, searcher) = query_catalog(context, &workspace, &catalog, options)?;
    if options.includes_specs {
        let searcher = if options.source.is_some() { catalog.open_searcher(SearchQuery::default()) } else { searcher };
        for hit in &mut results.results {
            hit.spec = Some(searcher.format_spec(&hit.source, hit.kind, &hit.name)?);
        }
    }
    Ok(results)
}

/// Searches or browses the catalog. Also returns the searcher, for further queries.
pub(crate) fn query_catalog(
    context: &Context<'_>,
    workspace: &Workspace,
    catalog: &Catalog<'_>,
    options: &SearchOptions,
) -> Result<(SearchResults, Searcher)> {
    let query_text = options.words.join(" ");
    let is_browsing = query_text.trim().is_empty();
    let limit = options.limit.unwrap_or(if is_browsing { DEFAULT_BROWSE_LIMIT } else { DEFAULT_SEARCH_LIMIT });
    let mut searcher = open_searcher(context, catalog, options, limit)?;
    let create_hits = |catalog_matches: Vec<CatalogMatch>| {
        catalog_matches.iter().map(|catalog_match| SearchHit::new(workspace, catalog_match, None)).collect()
    };
    if !is_browsing {
        let search_results = searcher.search(&query_text)?;

        let (total, suggestion) = (search_results.total_count, search_results.correction);
        let results = create_hits(search_results.matches);
        return Ok((SearchResults { total, results, categories: Vec::new(), suggestion }, searcher));
    }
    let mut categories = summarize_categories(searcher.count_categories()?)?;
    let total = categories.iter().map(|category| category.count).sum();
    // `limit` is distributed round-robin, so that one large category cannot fill the results.
    let mut remaining_count = limit.min(total);
    while remaining_count > 0 {
        for category in
            categories.iter_mut().filter(|category| category.shown_count < category.count).take(remaining_count)
        {
            category.shown_count += 1;
            remaining_count -= 1;
        }
    }
    let category_limits = categories
        .iter()
        .filter(|category| category.shown_count > 0)
        .map(|category| (&*category.id, category.shown_count));
    let results = create_hits(searcher.list_by_category(category_limits)?);
    Ok((SearchResults { total, results, categories, suggestion: None }, searcher))
}

/// Opens the indexes that `options` selects, after offering to sync those that are missing or stale.
fn open_searcher(
    context: &Context<'_>,
    catalog: &Catalog<'_>,
    options: &SearchOptions,
    limit: usize,
) -> Result<Searcher> {
    let source = options.source.as_ref().map(|name| catalog.resolve_source_name(name));
    if let Some(name) = source.as_ref().filter(|name| **name != get_builtin_source()) {
        catalog.source_list.require_source(name)?;
    }
    let mut searcher =
        open_current_searcher(context, catalog, SearchQuery { kind: options.kind, category: None, source, limit })?;
    searcher.query.category =
        options.category.as_deref().map(|input| resolve_category_id(catalog, input)).transpose()?;
    Ok(searcher)
}

/// Sums `category_counts` by category. Returns the built-in categories in their defined order, then the others by
/// descending count.
fn summarize_categories(category_counts: Vec<CategoryCount>) -> Result<Vec<CategorySummary>> {
    let builtin_categories = builtin::load_categories()?;
    let mut counts = BTreeMap::<String, usize>::new();
    for category_count in category_counts {
        *counts.entry(category_count.category).or_default() += category_count.count;
    }
    let find_builtin_category =
        |id: &str| builtin_categories.iter().enumerate().find(|(_, builtin_category)| builtin_category.id == id);
    let to_category_summary = |(id, count): (String, usize)| CategorySummary {
        title: find_builtin_category(&id).map_or(&id, |(_, builtin_category)| &builtin_category.title).clone(),
        id,
        count,
        shown_count: 0,
    };
    let mut categories: Vec<_> = counts.into_iter().map(to_category_summary).collect();
    categories.sort_by_key(|category| {
        (find_builtin_category(&category.id).map_or(usize::MAX, |(index, _)| index), Reverse(category.count))
    });
    Ok(categories)
}

/// Returns the ID of the category whose ID or title matches `input`.
fn resolve_category_id(catalog: &Catalog<'_>, input: &str) -> Result<String> {
    let categories = summarize_categories(catalog.open_searcher(SearchQuery::default()).count_categories()?)?;
    let slug = Name::slugify(input);
    let matching_category =
        categories.iter().find(|category| slug.as_ref().is_some_and(|slug| category.id == slug.as_str()));
    let matching_category =
        matching_category.or_else(|| categories.iter().find(|category| category.title.eq_ignore_ascii_case(input)));
    matching_category.map(|category| category.id.clone()).ok_or_else(|| {
        let ids = text::join_with_commas(categories.iter().take(40).map(|category| &category.id));
        Code::Usage.error(format!("unknown category `{input}`")).with_hint(format!("choose from {ids}"))
    })
}

#[derive(Serialize)]
pub(crate) struct PackageDetails {
    #[serde(flatten)]
    pub hit: SearchHit,
    /// The published versions, newest first.
    pub versions: Vec<String>,
    pub yanked: BTreeSet<String>,
    pub deprecated: bool,
    pub published: Option<Date>,
    pub dependencies: BTreeMap<PackageIdSpec, VersionReq>,
    pub origin: Option<String>,
    pub commit: Option<String>,
    pub homepage: Option<String>,
    pub files: Vec<RelPath>,
}

pub(crate) fn get_package_details(context: &Context<'_>, spec: &str, from: Option<&Name>) -> Result<PackageDetails> {
    let add_hint = |error: Error| error.with_hint("to read the packages at a path or URL, run `waggle show SPEC`");
    let SourceSpec::Catalog { id_spec, range, source } = sources::parse_catalog_spec(spec).map_err(add_hint)? else {
        return Err(add_hint(Code::Usage.error(format!("`{spec}` is not a catalog name"))));
    };
    let from = source.as_ref().or(from);
    let workspace = Workspace::open_shared(context)?;
    let catalog_match =
        workspace.require_catalog_package(&workspace.open_catalog(context, RefreshMode::Never)?, &id_spec, from)?;
    let yanked = catalog_match.entry.releases.first().filter(|_| range.is_none());
    let release = catalog_match.require_release(&range.unwrap_or_default()).or_else(|error| yanked.ok_or(error))?;
    let iter_releases = || catalog_match.entry.releases.iter();
    Ok(PackageDetails {
        hit: SearchHit::new(&workspace, &catalog_match, Some(release)),
        versions: iter_releases().filter_map(|release| release.version.clone()).collect(),
        yanked: iter_releases()
            .filter(|release| release.yanked)
            .filter_map(|release| release.version.clone())
            .collect(),
        deprecated: release.deprecated,
        published: release.published,
        dependencies: release.dependencies.clone(),
        origin: release.format_location(),
        commit: release.get_commit().map(ToString::to_string),
        homepage: catalog_match.entry.homepage.clone(),
        files: release.files.clone(),
    })
}
