//! Searches and lists the catalog, using only the cached indexes.

use std::collections::{BTreeMap, BTreeSet};

use waggle_sys::parallel;
use waggle_types::error::{LogError, Result};
use waggle_types::package::{FullName, Kind, Name};
use waggle_types::project::get_builtin_source;

use super::entry::{format_category_label, format_kind_label};
use super::query::{CategoryCount, SearchQuery};
use super::source_index::SourceIndex;
use super::{Catalog, CatalogEntry, CatalogMatch, CatalogSource, builtin};
use crate::search::{self, DocumentId, Query, RankedDocument, TermIndex};

/// The number of best matches whose text is read to refine their order.
const RERANKED_COUNT: usize = 30;
/// The factors of the score of a package in a publisher source that the query does not name. A vendor's package is of
/// little use to those who do not use its product.
const PUBLISHER_WEIGHT: f32 = 0.85;
const VENDOR_WEIGHT: f32 = 0.6;
/// The factors of the score of a result that follows another of the same vendor, and another of the same name.
const REPEATED_VENDOR_WEIGHT: f32 = 0.85;
const REPEATED_NAME_WEIGHT: f32 = 0.8;

#[derive(Default)]
pub struct SearchResults {
    pub total_count: usize,
    pub matches: Vec<CatalogMatch>,
    /// The text that was searched for, if its spelling was corrected.
    pub correction: Option<String>,
}

/// The open indexes of the sources that a query selects.
pub struct Searcher {
    pub query: SearchQuery,
    /// The built-in packages, if selected, come first.
    pub indexes: Vec<SourceIndex>,
}

impl Catalog<'_> {
    pub fn open_searcher(&self, query: SearchQuery) -> Searcher {
        let is_selected = |name: &Name| query.source.as_ref().is_none_or(|expected| expected == name);
        let open_builtin_index = || {
            let database = builtin::open_index(&self.fetcher.home.get_catalog_directory())
                .ok_or_log("cannot index the built-in packages")?;
            Some(SourceIndex { source: get_builtin_source(), is_publisher: false, database })
        };
        let mut indexes = Vec::from_iter(is_selected(&get_builtin_source()).then(open_builtin_index).flatten());
        indexes.extend(self.open_source_indexes(|source| is_selected(&source.name)));
        Searcher { query, indexes }
    }

    /// Opens the cached indexes of the sources that `is_selected` accepts. The built-in packages are not among them.
    pub fn open_source_indexes(&self, is_selected: impl Fn(&CatalogSource) -> bool) -> Vec<SourceIndex> {
        let sources =
            self.source_list.active.iter().filter(|it| is_selected(it) && self.find_cached_index(it).is_some());
        let indexes = parallel::map(sources, |source| {
            let database = self.open_index(source)?;
            Some(SourceIndex { source: source.name.clone(), is_publisher: source.is_publisher(), database })
        });
        indexes.into_iter().flatten().collect()
    }
}

impl SearchQuery {
    fn matches_filters(&self, kind: Kind, category: &str) -> bool {
        self.kind.is_none_or(|expected| expected == kind)
            && self.category.as_ref().is_none_or(|expected| expected == category)
    }

    /// Returns the documents of `index` that pass the filters, in ascending order, or `None` if there is no filter.
    fn list_allowed_documents(&self, index: &dyn TermIndex) -> Result<Option<Vec<DocumentId>>> {
        let labels = [self.kind.map(format_kind_label), self.category.as_deref().map(format_category_label)];
        let mut allowed: Option<Vec<DocumentId>> = None;
        for label in labels.iter().flatten() {
            let is_allowed = |id: &DocumentId| allowed.as_ref().is_none_or(|ids| ids.binary_search(id).is_ok());
            allowed = Some(index.read_postings(label)?.iter().map(|it| it.document_id).filter(is_allowed).collect());
        }
        Ok(allowed)
    }
}

impl Searcher {
    pub fn has_index(&self, source: &Name) -> bool {
        self.indexes.iter().any(|index| index.source == *source)
    }

    /// Returns the entries that match any word of `text`: exact name matches first, then by descending score.
    pub fn search(&mut self, text: &str) -> Result<SearchResults> {
        let mut indexes: Vec<_> =
            self.indexes.iter_mut().map(|index| &mut index.database as &mut dyn TermIndex).collect();
        let query = Query::parse(text, &mut indexes)?;
        let source_weights: Vec<_> = self.indexes.iter().map(|index| get_source_weight(index, &query)).collect();
        let (mut total_count, ranked) = self.rank_documents(&query, &source_weights)?;

        let mut scored_matches = Vec::new();
        for (position, RankedDocument { index_position, document_id, score }) in ranked.into_iter().enumerate() {
            let Some(catalog_match) = self.indexes[index_position].read_match(document_id)? else { continue };
            let CatalogEntry { name, description, .. } = &catalog_match.entry;
            let boost = if position < RERANKED_COUNT {
                search::compute_text_boost(&query, name.short_name().as_str(), description)
            } else {
                1.0
            };
            scored_matches.push((score * boost, index_position, catalog_match));
        }
        scored_matches.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut seen_vendors, mut seen_names) = (BTreeSet::new(), BTreeSet::new());
        for (score, index_position, CatalogMatch { entry, .. }) in &mut scored_matches {
            if source_weights[*index_position] == VENDOR_WEIGHT && !seen_vendors.insert(*index_position) {
                *score *= REPEATED_VENDOR_WEIGHT;
            }
            if !seen_names.insert(entry.name.clone()) {
                *score *= REPEATED_NAME_WEIGHT;
            }
        }
        scored_matches.sort_by(|a, b| b.0.total_cmp(&a.0));

        let exact_matches = self.find_exact_matches(query.correction.as_deref().unwrap_or(text), &query)?;
        let exact_name = exact_matches.first().map(|(_, exact)| exact.entry.name.short_name().clone());
        let other_matches = scored_matches.into_iter().map(|(_, index_position, it)| (index_position, it));
        let other_matches = other_matches.filter(|(_, it)| Some(it.entry.name.short_name()) != exact_name.as_ref());
        let (mut matches, copy_count) = collapse_copies(exact_matches.into_iter().chain(other_matches));
        total_count = total_count.saturating_sub(copy_count).max(matches.len());
        matches.truncate(self.query.limit);
        Ok(SearchResults { total_count, matches, correction: query.correction.filter(|_| total_count > 0) })
    }

    /// Returns the number of documents that match `query` and the filters, and the best of them in descending order.
    fn rank_documents(&self, query: &Query, source_weights: &[f32]) -> Result<(usize, Vec<RankedDocument>)> {
        let allowed_documents =
            self.indexes.iter().map(|index| self.query.list_allowed_documents(index.as_term_index()));
        let allowed_documents = allowed_documents.collect::<Result<Vec<_>>>()?;
        let document_counts: Vec<_> = self.indexes.iter().map(|index| index.as_term_index().document_count()).collect();

        // More than the limit are kept, because some may be copies.
        let kept_count = self.query.limit.saturating_add(self.query.limit / 2).max(RERANKED_COUNT);
        let mut best = search::TopDocuments::new(kept_count);
        search::rank_documents(query, &document_counts, |mut document| {
            let allowed_ids = &allowed_documents[document.index_position];
            if allowed_ids.as_ref().is_none_or(|ids| ids.binary_search(&document.document_id).is_ok()) {
                document.score *= source_weights[document.index_position];
                best.insert(document);
            }
        });
        Ok((best.inserted_count, best.into_sorted()))
    }

    /// Returns the entries whose name is `text`, each with the position of its index, in the order in which `install`
    /// prefers them.
    fn find_exact_matches(&self, text: &str, query: &Query) -> Result<Vec<(usize, CatalogMatch)>> {
        let Some(name) = Name::slugify(text.rsplit('/').next().unwrap_or_default()) else { return Ok(Vec::new()) };
        let mut matches = Vec::new();
        for (position, index) in
            self.indexes.iter().enumerate().filter(|(position, _)| query.matches_any_name(*position))
        {
            let is_listed = |entry: &CatalogEntry| {
                entry.is_installable() && self.query.matches_filters(entry.kind, entry.get_category())
            };
            let entries = index.database.find_by_name(&name)?.into_iter().filter(is_listed);
            matches.extend(entries.map(|entry| (position, CatalogMatch { source: index.source.clone(), entry })));
        }
        matches.sort_by_key(|(position, CatalogMatch { entry, .. })| {
            (entry.name.as_str() != text, self.indexes[*position].is_publisher, entry.kind)
        });
        Ok(matches)
    }

    /// Returns the shortest of `NAME`, `KIND:NAME`, `NAME@SOURCE` and `KIND:NAME@SOURCE` that cannot mean another of
    /// the selected sources' packages.
    pub fn format_spec(&self, source: &Name, kind: Kind, name: &FullName) -> Result<String> {
        if name.has_namespace() {
            return Ok(format!("{kind}:{name}"));
        }
        let short_name = name.short_name();
        // Each has the precedence of its source, its kind, and the name of its source.
        let mut namesakes = Vec::new();
        for index in &self.indexes {
            let precedence = (index.source != get_builtin_source(), index.is_publisher);
            let kinds = index.database.find_by_name(short_name)?.into_iter().map(|entry| entry.kind);
            namesakes.extend(kinds.map(|kind| (precedence, kind, index.source.clone())));
        }

        namesakes.sort_by_key(|(precedence, kind, _)| (*precedence, kind.get_precedence_key()));
        let is_selected_by = |has_kind: bool, has_source: bool| {
            let mut matches =
                namesakes.iter().filter(|it| (!has_kind || it.1 == kind) && (!has_source || it.2 == *source));
            matches.next().is_some_and(|first| (first.1, &first.2) == (kind, source))
        };
        Ok(match (is_selected_by(false, false), is_selected_by(true, false), is_selected_by(false, true)) {
            (true, ..) => name.to_string(),
            (_, true, _) => format!("{kind}:{name}"),
            (.., true) => format!("{name}@{source}"),
            _ => format!("{kind}:{name}@{source}"),
        })
    }

    pub fn count_categories(&self) -> Result<Vec<CategoryCount>> {
        let counts =
            self.indexes.iter().map(|index| index.database.list_category_counts()).collect::<Result<Vec<_>, _>>()?;
        Ok(counts.into_iter().flatten().filter(|it| self.query.matches_filters(it.kind, &it.category)).collect())
    }

    pub fn list_all(&self) -> Result<Vec<CatalogMatch>> {
        let mut counts = BTreeMap::<_, usize>::new();
        for category_count in self.count_categories()? {
            *counts.entry(category_count.category).or_default() += category_count.count;
        }
        self.list_by_category(counts.iter().map(|(category, count)| (category.as_str(), *count)))
    }

    /// Returns the names that start with `prefix`, and all the built-in ones, whether or not their index is open.
    pub fn list_names_with_prefix(&self, prefix: &str) -> Result<Vec<String>> {
        let kinds = Kind::ALL.into_iter().filter(|kind| self.query.kind.is_none_or(|expected| expected == *kind));
        let mut names: Vec<_> = kinds.flat_map(crate::builtin::list_names).map(str::to_owned).collect();
        for index in &self.indexes {
            names.extend(index.database.list_names_with_prefix(prefix, self.query.kind, self.query.limit)?);
        }
        Ok(names)
    }

    /// Returns the first `limit` entries of each `(category, limit)` in `category_limits`.
    pub fn list_by_category<'s>(
        &self,
        category_limits: impl Iterator<Item = (&'s str, usize)>,
    ) -> Result<Vec<CatalogMatch>> {
        let mut matches = Vec::new();
        for (category, limit) in category_limits {
            let query = SearchQuery { category: Some(category.to_owned()), ..self.query.clone() };
            let end = matches.len() + limit;
            for index in &self.indexes {
                if matches.len() >= end {
                    break;
                }
                let document_ids = query.list_allowed_documents(index.as_term_index())?.unwrap_or_default();
                for document_id in document_ids.into_iter().take(end - matches.len()) {
                    matches.extend(index.read_match(document_id)?);
                }
            }
        }
        Ok(matches)
    }
}

fn get_source_weight(index: &SourceIndex, query: &Query) -> f32 {
    let is_named = || search::list_terms(index.source.as_str()).first().is_some_and(|term| query.has_term(term));
    match index.is_publisher && !is_named() {
        false => 1.0,
        true if index.is_vendor() => VENDOR_WEIGHT,
        true => PUBLISHER_WEIGHT,
    }
}

/// Keeps one of each set of identical entries: that of the earliest index, at the position of the best ranked. Also
/// returns the number of removed copies.
fn collapse_copies(matches: impl Iterator<Item = (usize, CatalogMatch)>) -> (Vec<CatalogMatch>, usize) {
    let mut kept: Vec<(usize, CatalogMatch)> = Vec::new();
    let mut positions_by_name = BTreeMap::<_, Vec<usize>>::new();
    let mut copy_count = 0;
    for (index_position, candidate) in matches {
        let positions = positions_by_name.entry(candidate.entry.name.clone()).or_default();
        if let Some(&position) = positions.iter().find(|position| kept[**position].1.entry.is_copy_of(&candidate.entry))
        {
            copy_count += 1;
            if index_position < kept[position].0 {
                kept[position] = (index_position, candidate);
            }
        } else {
            positions.push(kept.len());
            kept.push((index_position, candidate));
        }
    }
    (kept.into_iter().map(|(_, catalog_match)| catalog_match).collect(), copy_count)
}
