//! Resolves a `PackageIdSpec` to exactly one catalog entry.

use semver::VersionReq;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Error, LogError, Result};
use waggle_types::package::{Kind, Name, PackageIdSpec};
use waggle_types::project::{SourceKind, get_builtin_source};
use waggle_types::text;

use super::error::CatalogError;
use super::sync::registry;
use super::{Catalog, CatalogEntry, CatalogSource, RefreshMode, Release, SearchQuery, SourceScope, builtin};

/// A catalog entry and the name of the source that provides it.
#[derive(Debug, Clone)]
pub struct CatalogMatch {
    pub source: Name,
    pub entry: CatalogEntry,
}

impl CatalogMatch {
    /// Returns the most preferred release that satisfies `range`, or an error that lists the available versions.
    pub fn require_release(&self, range: &VersionReq) -> Result<&Release> {
        let Self { source, entry } = self;
        entry.find_best_release(range).ok_or_else(|| {
            let format_version = |release: &Release| {
                Some(format!("{}{}", release.version.as_ref()?, if release.yanked { " (yanked)" } else { "" }))
            };
            let versions = text::join_with_commas(entry.releases.iter().filter_map(format_version).take(8));
            let hint = if versions.is_empty() {
                "the package has no version, so it satisfies only `*`".to_owned()
            } else if *source == get_builtin_source() {
                format!("available built-in versions: {versions}")
            } else {
                format!("{source} has {versions}; run `waggle marketplace sync {source}` to check for new versions")
            };
            CatalogError::NoMatchingVersion { name: entry.name.to_string(), range: range.clone() }.with_hint(hint)
        })
    }
}

impl Catalog<'_> {
    /// Returns the source that `name` refers to: the one with that name, or else the only synced one whose
    /// `marketplace.json` has it. Claude Code and Copilot name a marketplace in the second way.
    pub fn resolve_source_name(&self, name: &Name) -> Name {
        if *name == get_builtin_source() || self.source_list.get(name).is_some() {
            return name.clone();
        }
        let has_name = |source: &&CatalogSource| {
            self.open_index(source).is_some_and(|database| database.state.marketplace_name.as_ref() == Some(name))
        };
        match Vec::from_iter(self.source_list.active.iter().filter(has_name))[..] {
            [source] => source.name.clone(),
            _ => name.clone(),
        }
    }

    /// Returns the entries of `source` that match `spec`, ordered by the precedence of their kinds.
    pub fn find_in_source(&self, source: &Name, spec: &PackageIdSpec) -> Result<Vec<CatalogEntry>> {
        let mut entries = Vec::new();
        if *source == get_builtin_source() {
            for kind in Kind::list_by_precedence() {
                entries.extend(builtin::find_entry(kind, spec.name.short_name())?);
            }
        } else {
            let source = self.source_list.require_source(source)?;
            self.sync_if_needed(&[source])?;
            entries.extend(
                self.open_index(source)
                    .map(|database| database.find_by_name(spec.name.short_name()))
                    .transpose()?
                    .unwrap_or_default(),
            );
            let is_server = spec.kind.map_or(spec.name.has_namespace(), |kind| kind == Kind::Mcp);
            let is_cached = entries.iter().any(|entry| spec.name.matches(&entry.name));
            if source.kind == Some(SourceKind::McpRegistry) && is_server && !is_cached {
                entries = registry::look_up_servers(self.fetcher.network, source, &spec.name)?;
            }
        }
        entries.retain(|entry| spec.kind.is_none_or(|kind| kind == entry.kind) && spec.name.matches(&entry.name));
        entries.sort_by_key(|entry| entry.kind.get_precedence_key());
        Ok(entries)
    }

    /// Syncs each of the `sources` that has no cached index, or whose files can change in place (local paths and
    /// well-known indexes). Does nothing in `RefreshMode::Never`.
    fn sync_if_needed(&self, sources: &[&CatalogSource]) -> Result<()> {
        let network = self.fetcher.network;
        let needs_sync = |source: &&&CatalogSource| {
            let is_volatile = waggle_sys::is_explicit_path(&source.location)
                || (source.kind == Some(SourceKind::WellKnown) && !network.offline);
            self.refresh_mode != RefreshMode::Never
                && source.kind != Some(SourceKind::McpRegistry)
                && ((is_volatile && !parallel::lock_mutex(&self.attempted_syncs).contains(&source.name))
                    || !self.has_cached_index(source))
        };
        let sync_or_warn = |source: &&CatalogSource| match self
            .sync_source(source, false)
            .map_err(|error| error.with_context(&source.name))
        {
            Err(error) if self.has_cached_index(source) => {
                network
                    .frontend
                    .warn(&format!("{}; using the cached index from the last successful sync", error.message()));
                Ok(())
            }
            result => result.map(drop),
        };
        parallel::map_io_bound(sources.iter().filter(needs_sync), sync_or_warn).into_iter().collect()
    }

    /// Returns the package that matches `spec`. A built-in package takes precedence. Matches in several sources are an
    /// error, unless all of them are default sources, in which case the first is used.
    pub fn find_package(&self, spec: &PackageIdSpec, source_filter: Option<&Name>) -> Result<Option<CatalogMatch>> {
        let find_matches = |source: &Name| -> Result<Vec<_>> {
            let entries = self.find_in_source(source, spec)?.into_iter();
            Ok(entries.map(|entry| CatalogMatch { source: source.clone(), entry }).collect())
        };
        let mut matches = find_matches(&source_filter.cloned().unwrap_or_else(get_builtin_source))?;
        if source_filter.is_none() && matches.is_empty() {
            let iter_sources = || self.source_list.active.iter();
            self.sync_if_needed(
                &iter_sources().filter(|source| source.scope != SourceScope::Default).collect::<Vec<_>>(),
            )
            .map_err(|error| {
                error.with_hint(format!(
                    "that source may also provide `{spec}`; remove it, or select another with `--from SOURCE`"
                ))
            })?;
            let is_available =
                |source: &&CatalogSource| self.find_cached_index(source).is_some() || !source.is_default_marketplace();
            for source in iter_sources().filter(|source| !source.is_publisher()).filter(is_available) {
                // The official registry is queried only if no other source has a match.
                if !source.is_on_demand() || matches.is_empty() || self.find_cached_index(source).is_some() {
                    matches.extend(find_matches(&source.name)?);
                }
            }
            // Publishers cannot take over a name that any other source provides, even as another kind.
            if matches.is_empty() {
                let publishers = iter_sources().filter(|source| source.is_publisher()).filter(is_available);
                matches = parallel::try_map(publishers, |source| find_matches(&source.name))?.concat();
            }
        }
        self.select_match(spec, matches)
    }

    pub fn require_package(&self, spec: &PackageIdSpec, source_filter: Option<&Name>) -> Result<CatalogMatch> {
        self.find_package(spec, source_filter)?.ok_or_else(|| self.create_not_found_error(spec, source_filter))
    }

    fn select_match(&self, spec: &PackageIdSpec, mut matches: Vec<CatalogMatch>) -> Result<Option<CatalogMatch>> {
        if matches.iter().any(|catalog_match| catalog_match.entry.is_installable()) {
            matches.retain(|catalog_match| catalog_match.entry.is_installable());
        }
        // Skills and packs have equal precedence, because users do not distinguish them: neither may shadow the other
        // across sources.
        let get_precedence = |catalog_match: &CatalogMatch| {
            let kind = catalog_match.entry.kind;
            (!kind.is_skill_or_pack()).then_some(kind)
        };
        let best_precedence = matches.iter().map(get_precedence).min();
        matches.retain(|catalog_match| Some(get_precedence(catalog_match)) == best_precedence);
        matches.dedup_by(|later, first| later.source == first.source && later.entry.kind != first.entry.kind);
        let is_default = |catalog_match: &CatalogMatch| {
            self.source_list.get(&catalog_match.source).is_some_and(|source| source.scope == SourceScope::Default)
        };
        if let Some(first) =
            matches.first().map(|first| first.source.clone()).filter(|_| matches.iter().all(is_default))
        {
            let mut other_sources: Vec<_> =
                matches.extract_if(.., |other| other.source != first).map(|other| other.source).collect();
            other_sources.dedup();
            if !other_sources.is_empty() {
                let other_sources = text::join_with_commas(other_sources);
                self.fetcher
                    .network
                    .frontend
                    .note(&format!("using `{spec}` from {first}; pass `--from` to select {other_sources}"));
            }
        }
        if matches.len() < 2 {
            return Ok(matches.pop());
        }
        let format_match = |CatalogMatch { source, entry }: &CatalogMatch| {
            let location =
                entry.releases.first().and_then(Release::format_location).map(|location| format!(", at {location}"));
            format!("{source}: {} {}{}", entry.kind, entry.name, location.unwrap_or_default())
        };
        let hint = match &matches[..] {
            [first, .., last] if first.source != last.source => {
                "choose with `--from SOURCE`, or with `source = …` in the manifest"
            }
            _ if best_precedence.flatten() == Some(Kind::Mcp) => {
                "specify the server's full name, including its namespace"
            }
            _ => "install it from its repository: `waggle install URL --skill PATH`",
        };
        Err(CatalogError::AmbiguousSpec { spec: spec.clone(), matches: matches.iter().map(format_match).collect() }
            .with_hint(hint))
    }

    fn create_not_found_error(&self, spec: &PackageIdSpec, source_filter: Option<&Name>) -> Error {
        let query = SearchQuery { source: source_filter.cloned(), ..SearchQuery::default() };
        let name = spec.name.short_name();
        let indexes = self.open_searcher(query).indexes;
        let mut namesakes = indexes
            .iter()
            .filter_map(|index| index.database.find_by_name(name).ok_or_log("cannot look up a name"))
            .flatten();
        let same_name_entry = namesakes.find(|entry| Some(entry.kind) != spec.kind);
        let names: String =
            indexes.iter().filter_map(|index| index.read_names().ok_or_log("cannot list names")).collect();
        let suggestion = text::suggest_spelling(name.as_str(), names.lines());
        let is_unsynced =
            source_filter.is_none()
                && self.source_list.active.iter().any(|it| {
                    it.is_default_marketplace() && !it.is_publisher() && self.find_cached_index(it).is_none()
                });
        let hint = match (same_name_entry.filter(|_| spec.kind.is_some()).map(|other| other.kind), suggestion) {
            (Some(kind), _) => {
                let cause = if is_unsynced {
                    "the default sources are not synced yet (run `waggle marketplace sync`); in the other sources, "
                } else {
                    ""
                };
                format!("{cause}`{name}` is a {}: use `{kind}:{name}`", kind.noun())
            }
            (None, Some(suggestion)) => suggestion,
            (None, None) => {
                "run `waggle marketplace sync` to update the catalog, or prefix a local path with `./`".to_owned()
            }
        };

        CatalogError::PackageNotFound { spec: spec.clone(), source_name: source_filter.cloned() }.with_hint(hint)
    }
}
