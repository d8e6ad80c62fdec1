//! Detects the technologies that a project uses.

use foldhash::HashMap;
use waggle_types::text::matches_wildcard;

use crate::project_dependencies::{DeclaredDependency, Ecosystem};

/// Names of dependencies that are ordinary words, or vendors of many unrelated products.
const AMBIGUOUS_NAMES: &str = "access agent agents ai analytics api app async auth build cache canvas chart chat cli code \
    commit compose config connect core data database debug design diff docs dotnet email error github go google image \
    java js json log markdown memory microsoft migrate monorepo node open pdf plugin prompts query release render router \
    search security server setup shared spark spring system template test testing tools ts types ui utils validation \
    vercel web windows workflow";

/// How many times more source files than another the main language has, if the other is minor.
const MAX_LANGUAGE_RATIO: usize = 8;

pub(super) type TechnologyId = usize;

pub(super) struct Technology {
    /// The first of its spellings.
    pub name: String,
    /// The publisher sources whose packages for it suit every project that uses it.
    pub publishers: &'static str,
    /// Whether `technologies.txt` has it. Otherwise it is only the name of a dependency.
    pub is_listed: bool,
    /// `None` if the project does not use it.
    pub evidence: Option<Evidence>,
    /// The number of source files, if it is a language.
    source_count: Option<usize>,
}

pub(super) struct Evidence {
    pub reason: String,
    /// The number of directories between the project's root and the file.
    pub depth: usize,
}

#[derive(Default)]
pub(super) struct Technologies {
    pub list: Vec<Technology>,
    ids_by_spelling: HashMap<String, TechnologyId>,
    /// The patterns of `technologies.txt`, by their prefix.
    patterns: HashMap<&'static str, Vec<(&'static str, TechnologyId)>>,
}

impl Technologies {
    pub(super) fn load() -> Self {
        let mut technologies = Self::default();
        for row in include_str!("technologies.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
            let mut columns = row.split(" | ");
            let spellings = columns.next().unwrap_or_default();
            let id = technologies.list.len();
            technologies.ids_by_spelling.extend(spellings.split(' ').map(|spelling| (spelling.to_owned(), id)));
            for (prefix, pattern) in columns.next().unwrap_or_default().split(' ').filter_map(|it| it.split_once(':')) {
                technologies.patterns.entry(prefix).or_default().push((pattern, id));
            }
            let name = spellings.split(' ').next().unwrap_or_default().to_owned();
            let publishers = columns.next().unwrap_or_default();
            technologies.list.push(Technology {
                name,
                publishers,
                is_listed: true,
                evidence: None,
                source_count: row.contains(" source:").then_some(0),
            });
        }
        technologies
    }

    pub(super) fn find_by_spelling(&self, spelling: &str) -> Option<(TechnologyId, &Technology)> {
        self.ids_by_spelling.get(spelling).map(|id| (*id, &self.list[*id]))
    }

    /// Records the evidence in the file at `path`, which is relative to the project's root. Earlier evidence is kept.
    pub(super) fn add_file(&mut self, path: &str, dependencies: &[DeclaredDependency]) {
        let depth = path.matches('/').count() * usize::from(!path.starts_with('.'));
        for DeclaredDependency { ecosystem, name } in dependencies {
            let lowercase_name = name.to_ascii_lowercase();
            let mut ids = self.match_patterns(ecosystem.as_str(), |pattern| matches_wildcard(pattern, &lowercase_name));
            ids.extend(get_product_name(*ecosystem, &lowercase_name).map(|spelling| self.intern_spelling(spelling)));
            self.add_evidence(ids, depth, || match ecosystem {
                Ecosystem::Docker => format!("{path} uses the image {name}"),
                Ecosystem::Terraform => format!("{path} uses the provider {name}"),
                Ecosystem::Action => format!("{path} uses {name}"),
                _ => format!("{path} depends on {name}"),
            });
        }
        let lowercase_path = path.to_ascii_lowercase();
        let mut suffixes = lowercase_path.rmatch_indices('/').map(|(offset, _)| &lowercase_path[offset + 1..]);
        let file_name = suffixes.next().unwrap_or(&lowercase_path);
        let with_directory = suffixes.next().unwrap_or(&lowercase_path);
        let ids = self.match_patterns("file", |pattern| {
            matches_wildcard(pattern, if pattern.contains('/') { with_directory } else { file_name })
        });
        self.add_evidence(ids, depth, || format!("the project has {path}"));
        let extension = file_name.rsplit_once('.').map(|(_, extension)| extension);
        for (_, id) in self.patterns.get("source").into_iter().flatten().filter(|(it, _)| Some(*it) == extension) {
            *self.list[*id].source_count.get_or_insert(0) += 1;
        }
    }

    /// Returns whether `technology` is a language that the project uses only for its tools, or for a small part.
    pub(super) fn is_minor_language(&self, technology: &Technology) -> bool {
        let count_main_sources = || self.list.iter().filter_map(|it| it.source_count).max().unwrap_or_default();
        technology.source_count.is_some_and(|count| MAX_LANGUAGE_RATIO * (count + 1) < count_main_sources())
    }

    fn match_patterns(&self, prefix: &str, is_match: impl Fn(&str) -> bool) -> Vec<TechnologyId> {
        let patterns = self.patterns.get(prefix).into_iter().flatten();
        patterns
            .filter(|(pattern, id)| self.list[*id].evidence.is_none() && is_match(pattern))
            .map(|(_, id)| *id)
            .collect()
    }

    fn intern_spelling(&mut self, spelling: &str) -> TechnologyId {
        *self.ids_by_spelling.entry(spelling.to_owned()).or_insert_with(|| {
            self.list.push(Technology {
                name: spelling.to_owned(),
                publishers: "",
                is_listed: false,
                evidence: None,
                source_count: None,
            });
            self.list.len() - 1
        })
    }

    fn add_evidence(&mut self, ids: Vec<TechnologyId>, depth: usize, format_reason: impl Fn() -> String) {
        for id in ids {
            self.list[id].evidence.get_or_insert_with(|| Evidence { reason: format_reason(), depth });
        }
    }
}

/// Returns the part of a dependency's lowercase `name` by which people know it, unless that is ambiguous.
fn get_product_name(ecosystem: Ecosystem, name: &str) -> Option<&str> {
    static AMBIGUOUS: std::sync::LazyLock<foldhash::HashSet<&str>> =
        std::sync::LazyLock::new(|| AMBIGUOUS_NAMES.split(' ').collect());
    let is_major_version = |segment: &&str| segment.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
    let product_name = match ecosystem {
        Ecosystem::Npm | Ecosystem::Composer => name.trim_prefix('@').split('/').next()?,
        Ecosystem::Go | Ecosystem::Docker => name.rsplit('/').find(|segment| !is_major_version(segment))?,
        Ecosystem::Maven => name.rsplit(':').next()?,
        Ecosystem::Nuget => name.split('.').next()?,
        Ecosystem::Pypi | Ecosystem::Cargo | Ecosystem::Gem | Ecosystem::Terraform => name,
        Ecosystem::Action => return None,
    };
    Some(product_name).filter(|it| !it.is_empty() && !AMBIGUOUS.contains(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_is_in_two_rows() {
        let rows = include_str!("technologies.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
        let spelling_count: usize = rows.map(|row| row.split(" | ").next().unwrap().split(' ').count()).sum();
        assert_eq!(Technologies::load().ids_by_spelling.len(), spelling_count);
    }
}
