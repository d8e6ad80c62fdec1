//! Selects the catalog packages that fit a project's technologies.
//!
//! A package fits if its name has one of them, and none that the project lacks. It fits best if the rest of its name
//! only says what type of guidance it gives, as in `rust-best-practices`.

use std::collections::{BTreeMap, BTreeSet};

use waggle_sys::parallel;
use waggle_types::error::Result;
use waggle_types::package::{Kind, Name};

use super::technologies::{Technologies, Technology, TechnologyId};
use crate::catalog::{CatalogEntry, CatalogMatch, SourceIndex};
use crate::search::{DocumentId, Field, list_terms, list_words};

/// The words of a name that do not narrow its subject, in groups with the score that each adds.
const GENERAL_WORDS: [(f32, &str); 3] = [
    (0.5, "best practices bestpractices"),
    (
        0.3,
        "basics code core conventions dev developer development essentials expert foundations fundamentals guide \
        guidelines modern patterns pro standards style",
    ),
    (
        0.1,
        "advanced analyzer and api app architecture author backend build builder cli client concurrency coverage design docs \
        error for handling integration lsp management manager module multi optimization package perf performance project \
        review router safety schema sdk security skill skills stage state strategies structure system table templates \
        test testing tests type types ui unit use using with writer writing",
    ),
];
/// The score of a name that is only the name of a technology.
const EXACT_NAME_SCORE: f32 = 0.4;
const VENDOR_SCORE: f32 = 0.3;
/// The score for each further technology in a name.
const COMBINATION_SCORE: f32 = 0.15;
/// Every agent loads a skill, but only some load all of a plugin.
const SKILL_SCORE: f32 = 0.5;
/// The score of a package in a source that the user or the project added.
const OWN_SOURCE_SCORE: f32 = 1.0;
const OTHER_WORD_PENALTY: f32 = 1.0;

const MAX_SPELLING_WORDS: usize = 3;
const MAX_PACKAGES_PER_TECHNOLOGY: usize = 3;

struct Candidate {
    technology_id: TechnologyId,
    index_position: usize,
    document_id: DocumentId,
    score: f32,
}

/// The words of a package's name, classified.
#[derive(Default)]
struct NameAnalysis {
    technology_ids: BTreeSet<TechnologyId>,
    general_score: Option<f32>,
    other_word_count: usize,
}

/// Splits `name` into its longest prefix that spells a technology, or else its first word, and the rest.
fn split_first_term<'n, 't>(
    name: &'n str,
    technologies: &'t Technologies,
) -> (&'n str, Option<(TechnologyId, &'t Technology)>, &'n str) {
    let ends = name.match_indices('-').map(|(offset, _)| offset).chain([name.len()]).take(MAX_SPELLING_WORDS);
    let longest = ends.filter_map(|end| Some((end, technologies.find_by_spelling(&name[..end])?))).last();
    let end = longest.map_or_else(|| name.find('-').unwrap_or(name.len()), |(end, _)| end);
    (&name[..end], longest.map(|(_, technology)| technology), name[end..].trim_prefix('-'))
}

/// Returns `None` if `name` has none of the project's technologies, or has another.
fn analyze_name(name: &str, source: &Name, technologies: &Technologies) -> Option<NameAnalysis> {
    let mut analysis = NameAnalysis::default();
    let mut other_words = Vec::new();
    let mut rest = name;
    while !rest.is_empty() {
        let (term, technology, remainder) = split_first_term(rest, technologies);
        rest = remainder;
        match technology {
            Some((id, Technology { evidence: Some(_), .. })) => drop(analysis.technology_ids.insert(id)),
            _ if term == source.as_str() => {}
            Some(_) => return None,
            None => other_words.push(term),
        }
    }
    analysis.technology_ids.first()?;
    for word in other_words {
        match GENERAL_WORDS.iter().find(|(_, words)| words.split(' ').any(|general| general == word)) {
            Some((score, _)) => analysis.general_score = Some(analysis.general_score.unwrap_or_default().max(*score)),
            None => analysis.other_word_count += 1,
        }
    }
    Some(analysis)
}

fn list_candidates(
    index_position: usize,
    index: &SourceIndex,
    is_own_source: bool,
    technologies: &Technologies,
) -> Result<Vec<Candidate>> {
    let source = index.source.as_str();
    let vendor_id = technologies.find_by_spelling(source).filter(|(_, it)| it.evidence.is_some()).map(|(id, _)| id);
    let own_score = if is_own_source { OWN_SOURCE_SCORE } else { 0.0 };
    let mut candidates = Vec::new();
    let names = index.read_names()?;
    let mut unrelated_documents = BTreeSet::new();
    for (document_id, name) in (0..).zip(names.lines()) {
        let Some(analysis) = analyze_name(name, &index.source, technologies) else {
            if is_own_source && !name.split('-').any(|word| technologies.find_by_spelling(word).is_some()) {
                unrelated_documents.insert(document_id);
            }
            continue;
        };
        let Some(&technology_id) = analysis.technology_ids.first() else { continue };
        // A vendor's other packages for a language are for the users of one of its products.
        let vendor_id = vendor_id.filter(|id| analysis.technology_ids.contains(id));
        let is_vendor =
            vendor_id.is_some() || technologies.list[technology_id].publishers.split(' ').any(|it| it == source);
        if index.is_vendor() && !is_vendor {
            continue;
        }
        let score = analysis.general_score.unwrap_or(EXACT_NAME_SCORE)
            + COMBINATION_SCORE * (analysis.technology_ids.len() - 1) as f32
            + if is_vendor { VENDOR_SCORE } else { 0.0 }
            + own_score
            - OTHER_WORD_PENALTY * analysis.other_word_count as f32;
        let technology_id = vendor_id.unwrap_or(technology_id);
        candidates.push(Candidate { technology_id, index_position, document_id, score });
    }
    // A team's own packages are few and chosen, so a mention in a description or a tag is enough.
    let listed = technologies.list.iter().enumerate().filter(|(_, it)| it.is_listed && it.evidence.is_some());
    for (technology_id, technology) in listed.filter(|_| !unrelated_documents.is_empty()) {
        let [term] = &list_terms(&technology.name)[..] else { continue };
        for posting in index.as_term_index().read_postings(term)?.iter() {
            if posting.field == Field::Summary && unrelated_documents.contains(&posting.document_id) {
                let score = posting.weight / 10.0 - OTHER_WORD_PENALTY;
                candidates.push(Candidate { technology_id, index_position, document_id: posting.document_id, score });
            }
        }
    }
    Ok(candidates)
}

/// Returns whether the package is about the product `word`, rather than using it as an ordinary word.
fn is_about_product(word: &str, CatalogMatch { entry, .. }: &CatalogMatch) -> bool {
    let description = &entry.description;
    let lowercase_description = description.to_ascii_lowercase();
    let is_proper_noun = |(offset, _): (usize, &str)| {
        let (before, rest) = description.split_at(offset);
        let is_sentence_start = before.trim_end().is_empty() || before.trim_end().ends_with(['.', ':', '!', '?', '-']);
        let is_whole_word = !rest[word.len()..].starts_with(char::is_alphanumeric);
        is_whole_word && (before.ends_with(['`', '@']) || (rest.starts_with(char::is_uppercase) && !is_sentence_start))
    };
    entry.get_publisher().is_some_and(|publisher| publisher.to_ascii_lowercase().starts_with(word))
        || (entry.name.as_str().starts_with(word) && lowercase_description.match_indices(word).any(is_proper_noun))
}

fn is_usable(entry: &CatalogEntry) -> bool {
    let is_deprecated = entry.releases.first().is_some_and(|release| release.deprecated)
        || list_words(&entry.description).iter().take(3).any(|word| word == "deprecated");
    !is_deprecated && !entry.needs_plugin
}

/// Returns the package's name without its source's. Vendors publish some packages under both.
fn get_subject(CatalogMatch { source, entry }: &CatalogMatch) -> &str {
    let name = entry.name.as_str();
    name.strip_prefix(source.as_str())
        .and_then(|rest| rest.strip_prefix('-'))
        .filter(|rest| rest.matches('-').count() > 1)
        .unwrap_or(name)
}

/// Returns up to `limit` packages, each with the technology that it is for. Every technology gets one package before any
/// gets a second.
pub(super) fn select_packages<'t>(
    indexes: &mut [SourceIndex],
    is_own_source: impl Fn(&Name) -> bool + Sync,
    technologies: &'t Technologies,
    limit: usize,
) -> Result<Vec<(&'t Technology, CatalogMatch)>> {
    let candidates = parallel::try_map(indexes.iter_mut().enumerate(), |(position, index)| {
        list_candidates(position, index, is_own_source(&index.source), technologies)
    })?;
    // The technologies of deeply nested directories come last.
    let mut candidates_by_technology = BTreeMap::<_, Vec<_>>::new();
    for candidate in candidates.into_iter().flatten() {
        let depth = technologies.list[candidate.technology_id].evidence.as_ref().map_or(0, |it| it.depth);
        candidates_by_technology.entry((depth > 2, candidate.technology_id)).or_default().push(candidate);
    }
    let mut selected = Vec::new();
    let mut seen_names = BTreeSet::new();
    for (order, ((_, technology_id), mut candidates)) in candidates_by_technology.into_iter().enumerate() {
        let technology = &technologies.list[technology_id];
        if technologies.is_minor_language(technology) {
            continue;
        }
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut matches = Vec::new();
        for Candidate { index_position, document_id, score, .. } in
            candidates.into_iter().take(3 * MAX_PACKAGES_PER_TECHNOLOGY)
        {
            let catalog_match = indexes[index_position].read_match(document_id)?;
            let catalog_match = catalog_match
                .filter(|it| is_usable(&it.entry))
                .filter(|it| technology.is_listed || is_about_product(&technology.name, it));
            matches.extend(catalog_match.map(|it| (score, it)));
        }
        let get_total =
            |(score, it): &(f32, CatalogMatch)| score + if it.entry.kind == Kind::Skill { SKILL_SCORE } else { 0.0 };
        matches.sort_by(|a, b| get_total(b).total_cmp(&get_total(a)));
        // A package with a narrower subject is suggested only if there is no other.
        let mut round = 0;
        for (score, catalog_match) in matches {
            let min_score = if round == 0 { -OTHER_WORD_PENALTY } else { 0.0 };
            if round < MAX_PACKAGES_PER_TECHNOLOGY
                && score > min_score
                && seen_names.insert(get_subject(&catalog_match).to_owned())
            {
                selected.push((round + usize::from(score < 0.0), order, technology, catalog_match));
                round += 1;
            }
        }
    }
    selected.sort_by_key(|(round, order, ..)| (*round, *order));
    selected.truncate(limit);
    selected.sort_by_key(|(_, order, ..)| *order);
    Ok(selected.into_iter().map(|(_, _, technology, catalog_match)| (technology, catalog_match)).collect())
}
