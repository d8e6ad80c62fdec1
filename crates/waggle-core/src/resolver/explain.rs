//! Formats a resolution conflict: the chain of requirements from the manifest, then the available versions.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use pubgrub::{DerivationTree, External, Ranges};
use waggle_types::error::{Code, Diagnostic, Error, Result};
use waggle_types::text;

use super::{Candidate, CandidateDependencies, Node, ResolverProvider, Solver};

const MAX_LISTED_VERSIONS: usize = 8;

type Derivation<P> = DerivationTree<Node<P>, Ranges<usize>, String>;
type Incompatibility<P> = External<Node<P>, Ranges<usize>, String>;

pub(super) fn build_conflict_error<U: ResolverProvider>(
    solver: &Solver<'_, U>,
    derivation: &Derivation<U::Package>,
) -> Result<Error> {
    let incompatibilities = collect_incompatibilities(derivation);
    let mut lines = Vec::new();
    let mut conflicting = Vec::new();
    let mut pending = VecDeque::from([Node(None)]);
    let mut seen = BTreeSet::new();
    while let Some(node) = pending.pop_front() {
        let candidates = solver.candidates(&node)?;
        let mut candidates_by_requirement: BTreeMap<String, Vec<&Candidate>> = BTreeMap::new();
        for incompatibility in incompatibilities.get(&node).into_iter().flatten() {
            let (External::FromDependencyOf(_, versions, ..) | External::Custom(_, versions, _)) = incompatibility
            else {
                continue;
            };
            for (index, candidate) in candidates.iter().enumerate().filter(|(index, _)| versions.contains(index)) {
                let requirements = match (incompatibility, solver.get_node_dependencies(&node, index)?) {
                    (
                        External::FromDependencyOf(_, _, dependency, _),
                        CandidateDependencies::Available(requirements),
                    ) => {
                        if seen.insert(dependency) {
                            pending.push_back(dependency.clone());
                        }
                        let ranges = requirements.iter().filter(|(package, _)| Some(package) == dependency.0.as_ref());
                        format!("{dependency} {}", text::join_with_commas(ranges.map(|(_, range)| range)))
                    }
                    (External::Custom(.., description), _) => description.clone(),
                    _ => continue,
                };
                candidates_by_requirement.entry(requirements).or_default().push(candidate);
            }
        }
        if candidates_by_requirement.is_empty() {
            conflicting.push((node, candidates.clone()));
            continue;
        }
        lines.extend(candidates_by_requirement.into_iter().map(|(requirements, versions)| match &node.0 {
            Some(package) => format!("{package} {} needs {requirements}", format_versions(versions)),
            None => format!("{node} needs {requirements}"),
        }));
    }
    lines.extend(conflicting.iter().map(|(node, candidates)| match &candidates[..] {
        [Candidate { version: None, .. }] => format!("{node} has no version, so it satisfies only `*`"),
        candidates => format!("{node} has {}", format_versions(candidates)),
    }));
    let package = if let [(node, _)] = &conflicting[..] { Some(node.to_string()) } else { None };
    Ok(VersionConflict { package, explanation: lines }.into())
}

/// Returns the external incompatibilities (the leaves) of `derivation`, grouped by the dependent package.
fn collect_incompatibilities<P: pubgrub::Package + Ord>(
    derivation: &Derivation<P>,
) -> BTreeMap<&Node<P>, Vec<&Incompatibility<P>>> {
    let mut incompatibilities = BTreeMap::<_, Vec<_>>::new();
    let mut pending = vec![derivation];
    let mut visited_ids = BTreeSet::new();
    while let Some(step) = pending.pop() {
        match step {
            DerivationTree::External(
                incompatibility @ (External::FromDependencyOf(node, ..) | External::Custom(node, ..)),
            ) => {
                incompatibilities.entry(node).or_default().push(incompatibility);
            }
            DerivationTree::Derived(step) if step.shared_id.is_none_or(|id| visited_ids.insert(id)) => {
                pending.extend([&*step.cause1, &*step.cause2]);
            }
            _ => {}
        }
    }
    incompatibilities
}

fn format_versions<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> String {
    let versions: BTreeSet<_> =
        candidates.into_iter().map(|candidate| (&candidate.version, candidate.yanked)).collect();
    let formatted = versions.iter().rev().take(MAX_LISTED_VERSIONS).map(|(version, yanked)| {
        let version = version.as_ref().map_or("(no version)".to_owned(), ToString::to_string);
        if *yanked { format!("{version} (yanked)") } else { version }
    });
    let omitted =
        (versions.len() > MAX_LISTED_VERSIONS).then(|| format!("{} older", versions.len() - MAX_LISTED_VERSIONS));
    if versions.is_empty() { "no versions".to_owned() } else { text::join_with_commas(formatted.chain(omitted)) }
}

/// Requirements that no set of versions satisfies.
#[derive(Debug, thiserror::Error)]
#[error(
    "no {} satisfies all requirements",
    .package.as_ref().map_or("set of versions".to_owned(), |package| format!("version of {package}"))
)]
pub struct VersionConflict {
    pub package: Option<String>,
    pub explanation: Vec<String>,
}

impl Diagnostic for VersionConflict {
    fn code(&self) -> Code {
        Code::Unsatisfiable
    }

    fn details(&self) -> Vec<String> {
        let Self { explanation, .. } = self;
        explanation.clone()
    }

    fn hint(&self) -> Option<String> {
        Some(
            "change the version range, exclude a pack member with `--except NAME`, or run `waggle \
             marketplace sync` to check for new versions"
                .to_owned(),
        )
    }
}
