//! Selects skills or plugins from a source, by command-line flags or with an interactive picker.

use std::collections::{BTreeMap, BTreeSet};

use waggle_types::error::{Code, Error, Result};
use waggle_types::package::{Kind, Name};
use waggle_types::text;

use super::browse::is_test_fixture;
use super::checkout::{DiscoveredSkill, PackageQuery, SourceCheckout, SourcePackage};
use super::error::SourceError;
use super::source_fs::split_path;
use crate::frontend::{Frontend, PickerItem};

/// The values of `--skill` or `--plugin`, `--except` and `--all`.
#[derive(Debug, Clone, Default)]
pub struct PackageSelection {
    /// The names or paths of the packages to select. `*` selects all.
    pub names: Vec<String>,
    pub except: Vec<String>,
    pub all: bool,
}

/// A package that was discovered in a source and that the user may select.
pub struct PackageCandidate {
    /// The package's path relative to the source root.
    pub path: String,
    pub name: Option<Name>,
    pub description: String,
    /// Whether the package is omitted from `--all` and the picker, so that it must be selected by name.
    pub is_internal: bool,
    /// The reason that the package cannot be installed, if there is one.
    pub error: Option<Error>,
}

impl PackageSelection {
    pub fn selects_all(&self) -> bool {
        self.all || self.names.iter().any(|name| name == "*") || (self.names.is_empty() && !self.except.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        !self.all && self.names.is_empty() && self.except.is_empty()
    }
}

/// Returns a key that sorts a package before its copies, which are nested deeper or in an agent's hidden directory.
fn get_sort_key(path: &str) -> (bool, usize) {
    (path.starts_with('.'), path.matches('/').count())
}

impl DiscoveredSkill {
    pub fn get_sort_key(&self) -> (bool, usize) {
        get_sort_key(&self.path)
    }

    pub fn is_internal(&self) -> bool {
        self.skill.as_ref().is_ok_and(|(_, skill)| skill.internal)
    }
}

impl From<DiscoveredSkill> for PackageCandidate {
    fn from(discovered_skill: DiscoveredSkill) -> Self {
        let is_internal = discovered_skill.is_internal();
        let DiscoveredSkill { path, skill, .. } = discovered_skill;
        match skill {
            Ok((name, skill)) => {
                Self { path, name: Some(name), description: skill.description, is_internal, error: None }
            }
            Err(error) => Self { path, name: None, description: String::new(), is_internal, error: Some(error) },
        }
    }
}

impl PackageCandidate {
    fn to_query(&self, kind: Kind) -> PackageQuery<'_> {
        PackageQuery { kind, path: &self.path, name: self.name.as_ref(), is_from_catalog: false, layout: None }
    }

    fn is_in(&self, others: &[&Self]) -> bool {
        others.iter().any(|other| std::ptr::eq(self, *other))
    }
}

impl SourceCheckout<'_> {
    /// Fetches the packages of `kind` that `selection` selects, and prompts on `frontend` if a choice is required.
    pub fn select_packages(
        &self,
        kind: Kind,
        selection: &PackageSelection,
        frontend: &dyn Frontend,
    ) -> Result<Vec<SourcePackage>> {
        let candidates = self.list_candidates(kind, selection.selects_all())?;
        let package_selector = PackageSelector { checkout: self, kind };
        let mut available: Vec<_> = candidates.iter().collect();
        for selector in &selection.except {
            let excluded = package_selector.find_matches(&candidates, selector)?;
            available.retain(|candidate| !candidate.is_in(&excluded));
        }
        let mut selected = Vec::new();
        for selector in selection.names.iter().filter(|selector| *selector != "*") {
            selected.extend(
                package_selector
                    .find_matches(&candidates, selector)?
                    .into_iter()
                    .filter(|candidate| candidate.is_in(&available)),
            );
        }
        // A fixture is installed only by name, unless the source has nothing else.
        let is_fixture = |candidate: &&PackageCandidate| is_test_fixture(self.get_relative_path(&candidate.path));
        if !candidates.iter().all(|candidate| is_fixture(&candidate)) {
            let fixture_count =
                available.extract_if(.., |candidate| is_fixture(candidate)).filter(|it| !it.is_in(&selected)).count();
            if fixture_count > 0 && (selection.names.is_empty() || selection.selects_all()) {
                let fixtures = text::format_count(fixture_count, "test fixture");
                frontend.note(&format!("skipped {fixtures}; pass `--{kind} NAME` to install one"));
            }
        }
        if selection.names.is_empty() || selection.selects_all() {
            selected.extend(package_selector.choose_candidates(&available, selection.selects_all(), frontend)?);
        }
        let skipped = available.iter().filter(|candidate| selection.selects_all() || !candidate.is_internal);
        let skipped = skipped.filter_map(|candidate| candidate.error.as_ref().filter(|_| !candidate.is_in(&selected)));
        for error in skipped {
            frontend.warn(&format!("skipped {}", error.message()));
        }
        package_selector.fetch_distinct_packages(selected)
    }

    /// Returns those of `selectors` that match a package of `kind` in this source.
    pub fn list_matching_selectors(&self, kind: Kind, selectors: &[String]) -> Result<Vec<String>> {
        let candidates = self.list_candidates(kind, false)?;
        let package_selector = PackageSelector { checkout: self, kind };
        Ok(selectors.iter().filter(|it| package_selector.find_matches(&candidates, it).is_ok()).cloned().collect())
    }

    /// Fetches every package of `kind` that a picker would offer, even if two have the same name. One that cannot be
    /// read is reported on `frontend` and skipped.
    pub fn read_all_packages(&self, kind: Kind, frontend: &dyn Frontend) -> Result<Vec<SourcePackage>> {
        let mut candidates = self.list_candidates(kind, true)?;
        candidates.retain(|it| !it.is_internal && !is_test_fixture(self.get_relative_path(&it.path)));
        candidates.sort_by_key(|candidate| get_sort_key(&candidate.path));
        let queries: Vec<_> = candidates.iter().filter(|it| it.error.is_none()).map(|it| it.to_query(kind)).collect();
        let errors = candidates.iter().filter_map(|candidate| candidate.error.clone().map(Err));
        let mut seen = BTreeSet::new();
        let mut packages = Vec::new();
        for result in self.read_packages(&queries).into_iter().chain(errors) {
            match result {
                Ok(package) => packages.extend(package.filter(|it| seen.insert((it.name.clone(), it.tree.digest())))),
                Err(error) if error.code() == Code::Network => return Err(error),
                Err(error) => frontend.warn(&format!("skipped {}", error.message())),
            }
        }
        Ok(packages)
    }
}

struct PackageSelector<'a> {
    checkout: &'a SourceCheckout<'a>,
    kind: Kind,
}

impl PackageSelector<'_> {
    /// Returns the candidates that match `selector`. A path match takes precedence over a package name match, which
    /// takes precedence over a directory name match.
    fn find_matches<'f>(
        &self,
        candidates: &'f [PackageCandidate],
        selector: &str,
    ) -> Result<Vec<&'f PackageCandidate>> {
        let Self { checkout, kind } = self;
        let name = Name::slugify(selector);
        let path = selector.trim_prefix("./").trim_end_matches('/');
        let matches_path = |candidate: &PackageCandidate| {
            checkout.get_relative_path(&candidate.path) == path || candidate.path == path
        };
        let predicates: [&dyn Fn(&PackageCandidate) -> bool; 3] = [
            &|candidate| selector.contains(['/', '.']) && matches_path(candidate),
            &|candidate| name.is_some() && candidate.name == name,
            &|candidate| split_path(&candidate.path).1.eq_ignore_ascii_case(path),
        ];
        let mut matches = predicates
            .iter()
            .map(|predicate| candidates.iter().filter(|candidate| predicate(candidate)).collect::<Vec<_>>());
        matches.find(|matches| !matches.is_empty()).ok_or_else(|| {
            let suggestion = text::suggest_spelling(
                selector,
                candidates.iter().filter_map(|candidate| candidate.name.as_ref()).map(Name::as_str),
            );

            SourceError::UnknownPackage {
                label: checkout.label.to_string(),
                suggestion,
                kind: *kind,
                selector: selector.to_string(),
            }
            .into()
        })
    }

    fn choose_candidates<'f>(
        &self,
        available: &[&'f PackageCandidate],
        all: bool,
        frontend: &dyn Frontend,
    ) -> Result<Vec<&'f PackageCandidate>> {
        let kind = self.kind;
        let label = &self.checkout.label;
        let exact_match = available.iter().find(|candidate| !all && self.checkout.is_explicit_target(&candidate.path));
        if let Some(single_candidate) = exact_match.or(available.first().filter(|_| available.len() == 1)) {
            return Ok(vec![single_candidate]);
        }
        let installable: Vec<_> =
            available.iter().copied().filter(|candidate| candidate.error.is_none() && !candidate.is_internal).collect();
        if installable.is_empty() {
            return Err(SourceError::NoInstallablePackage {
                label: label.to_string(),
                kind,
                reasons: available
                    .iter()
                    .filter_map(|candidate| candidate.error.as_ref())
                    .map(|error| error.message())
                    .collect(),
            }
            .into());
        }
        if all || installable.iter().all(|candidate| candidate.name == installable[0].name) {
            return Ok(installable);
        }
        if !frontend.is_interactive() {
            return Err(SourceError::NoSelection {
                label: label.to_string(),
                kind,
                candidates: installable.iter().map(|candidate| self.format_candidate(candidate)).collect(),
            }
            .into());
        }
        let to_picker_item = |candidate: &&PackageCandidate| PickerItem {
            group: split_path(self.checkout.get_relative_path(&candidate.path)).0.to_owned(),
            name: candidate.name.as_ref().map_or_default(Name::to_string),
            description: candidate.description.clone(),
            ..PickerItem::default()
        };
        let picked_indices = frontend.prompt_selection(
            &format!("Install which {kind}s?"),
            &Vec::from_iter(installable.iter().map(to_picker_item)),
            None,
        )?;
        if picked_indices.is_empty() {
            return Err(SourceError::EmptySelection { kind }.into());
        }
        Ok(picked_indices.into_iter().filter_map(|index| installable.get(index).copied()).collect())
    }

    fn format_candidate(&self, candidate: &PackageCandidate) -> String {
        format!(
            "{} ({})",
            candidate.name.as_ref().map_or("", Name::as_str),
            self.checkout.get_relative_path(&candidate.path)
        )
    }

    /// Fetches `selected` and deduplicates identical copies. Fails if two packages have the same name but different
    /// digests.
    fn fetch_distinct_packages(&self, mut selected: Vec<&PackageCandidate>) -> Result<Vec<SourcePackage>> {
        let Self { checkout, kind } = *self;
        if let Some(error) = selected.iter().find_map(|candidate| candidate.error.clone()) {
            return Err(error);
        }
        selected.sort_by_key(|candidate| (get_sort_key(&candidate.path), &candidate.path, &candidate.name));
        selected.dedup_by_key(|candidate| (&candidate.path, &candidate.name));
        let queries: Vec<_> = selected.iter().map(|candidate| candidate.to_query(kind)).collect();
        let mut packages_by_name: BTreeMap<Name, Vec<(&PackageCandidate, SourcePackage)>> = BTreeMap::new();
        for (candidate, package) in selected.iter().zip(checkout.read_packages(&queries)) {
            let create_not_found_error =
                || SourceError::PackageDisappeared { path: checkout.format_path(&candidate.path), kind };
            let package = package?.ok_or_else(create_not_found_error)?;
            packages_by_name.entry(package.name.clone()).or_default().push((candidate, package));
        }
        let have_different_digests = |copies: &&Vec<(&PackageCandidate, SourcePackage)>| {
            copies.iter().any(|(_, copy)| copy.tree.digest() != copies[0].1.tree.digest())
        };
        let collisions: Vec<_> = packages_by_name
            .values()
            .filter(have_different_digests)
            .flatten()
            .map(|(candidate, _)| self.format_candidate(candidate))
            .collect();
        if !collisions.is_empty() {
            return Err(SourceError::NameCollision { label: checkout.label.to_string(), kind, collisions }.into());
        }
        Ok(packages_by_name.into_values().filter_map(|copies| Some(copies.into_iter().next()?.1)).collect())
    }
}
