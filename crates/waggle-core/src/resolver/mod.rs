//! Selects one version of each package so that every version range is satisfied. This module performs no I/O.

mod explain;

pub use self::explain::VersionConflict;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::rc::Rc;

use pubgrub::{DependencyProvider, PackageResolutionStatistics, PubGrubError, Ranges};
use semver::{Version, VersionReq};
use waggle_types::error::{Error, Result};
use waggle_types::package::version;

/// Supplies candidates and their dependencies. It is queried only for the packages that the resolver reaches.
pub trait ResolverProvider {
    type Package: Clone + Ord + Hash + Debug + Display;

    /// Returns the candidates of `package` in order of preference.
    fn get_candidates(&self, package: &Self::Package) -> Result<Vec<Candidate>>;

    /// Returns the dependencies of the candidate of `package` at the given index.
    fn get_dependencies(
        &self,
        package: &Self::Package,
        candidate: usize,
    ) -> Result<CandidateDependencies<Self::Package>>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    pub version: Option<Version>,
    /// A yanked candidate is listed in error messages, but never selected.
    pub yanked: bool,
}

#[derive(Debug, Clone)]
pub enum CandidateDependencies<P> {
    Available(Vec<(P, VersionReq)>),
    /// The candidate depends on a package that does not exist. The string describes that dependency.
    Missing(String),
}

/// Returns the index of the selected candidate of each package that `roots` require, directly or transitively.
pub fn solve<U: ResolverProvider>(
    provider: &U,
    roots: &[(U::Package, VersionReq)],
) -> Result<BTreeMap<U::Package, usize>> {
    let solver = Solver { provider, roots, candidates: RefCell::default() };
    match pubgrub::resolve(&solver, Node(None), 0_usize) {
        Ok(selected) => Ok(selected.into_iter().filter_map(|(node, index)| Some((node.0?, index))).collect()),
        Err(PubGrubError::NoSolution(derivation)) => Err(explain::build_conflict_error(&solver, &derivation)?),
        Err(
            PubGrubError::ErrorRetrievingDependencies { source, .. }
            | PubGrubError::ErrorChoosingVersion { source, .. }
            | PubGrubError::ErrorInShouldCancel(source),
        ) => Err(source),
    }
}

/// A package in the dependency graph. `None` is the root, which represents the manifest.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Node<P>(Option<P>);

impl<P: Display> Display for Node<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(package) => package.fmt(f),
            None => f.write_str("the manifest"),
        }
    }
}

/// Adapts a `ResolverProvider` to pubgrub. A pubgrub version is a candidate's index, and a range is the set of indexes
/// that satisfy it, so that pre-releases and missing versions follow `version::satisfies` exactly.
struct Solver<'a, U: ResolverProvider> {
    provider: &'a U,
    roots: &'a [(U::Package, VersionReq)],
    candidates: RefCell<BTreeMap<U::Package, Rc<[Candidate]>>>,
}

impl<U: ResolverProvider> Solver<'_, U> {
    fn candidates(&self, node: &Node<U::Package>) -> Result<Rc<[Candidate]>> {
        let Some(package) = &node.0 else { return Ok(Rc::new([Candidate { version: None, yanked: false }])) };
        if let Some(cached) = self.candidates.borrow().get(package) {
            return Ok(cached.clone());
        }
        let candidates: Rc<[_]> = self.provider.get_candidates(package)?.into();
        self.candidates.borrow_mut().insert(package.clone(), candidates.clone());
        Ok(candidates)
    }

    fn get_node_dependencies(
        &self,
        node: &Node<U::Package>,
        index: usize,
    ) -> Result<CandidateDependencies<U::Package>> {
        node.0.as_ref().map_or_else(
            || Ok(CandidateDependencies::Available(self.roots.to_vec())),
            |package| self.provider.get_dependencies(package, index),
        )
    }

    fn find_matching_indexes(&self, node: &Node<U::Package>, range: &VersionReq) -> Result<Ranges<usize>> {
        let candidates = self.candidates(node)?;
        let is_match =
            |candidate: &Candidate| !candidate.yanked && version::satisfies(candidate.version.as_ref(), range);
        let indexes = (0..).zip(candidates.iter()).filter(|(_, candidate)| is_match(candidate));
        Ok(indexes.flat_map(|(index, _)| Ranges::between(index, index + 1_usize)).collect())
    }
}

impl<U: ResolverProvider> DependencyProvider for Solver<'_, U> {
    type P = Node<U::Package>;
    type V = usize;
    type VS = Ranges<usize>;
    type M = String;
    type Err = Error;
    type Priority = (u32, Reverse<usize>);

    /// Prioritizes the packages with the most conflicts, then those with the fewest candidates in `range`.
    fn prioritize(&self, node: &Self::P, range: &Self::VS, conflicts: &PackageResolutionStatistics) -> Self::Priority {
        let candidate_count = self.candidates(node).map_or(0, |candidates| candidates.len());
        (conflicts.conflict_count(), Reverse((0..candidate_count).filter(|index| range.contains(index)).count()))
    }

    fn choose_version(&self, node: &Self::P, range: &Self::VS) -> Result<Option<usize>> {
        Ok((0..self.candidates(node)?.len()).find(|index| range.contains(index)))
    }

    fn get_dependencies(
        &self,
        node: &Self::P,
        index: &usize,
    ) -> Result<pubgrub::Dependencies<Self::P, Self::VS, String>> {
        let dependencies = match self.get_node_dependencies(node, *index)? {
            CandidateDependencies::Available(dependencies) => dependencies,
            CandidateDependencies::Missing(description) => return Ok(pubgrub::Dependencies::Unavailable(description)),
        };
        let mut constraints = BTreeMap::new();
        for (package, range) in dependencies {
            let dependency = Node(Some(package));
            let matching_indexes = self.find_matching_indexes(&dependency, &range)?;
            // pubgrub does not enforce a package's dependency on itself.
            if dependency == *node && !matching_indexes.contains(index) {
                return Ok(pubgrub::Dependencies::Unavailable(format!("{dependency} {range}")));
            }
            let set = constraints.entry(dependency).or_insert_with(Ranges::full);
            *set = set.intersection(&matching_indexes);
        }
        Ok(pubgrub::Dependencies::Available(constraints.into_iter().collect()))
    }
}
