//! `waggle marketplace build` and `yank`: maintain a static package index that any web server can serve.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use semver::Version;
use serde::Serialize;
use waggle_core::catalog::index;
use waggle_core::catalog::index::{Index, IndexPackage, IndexVersion};
use waggle_core::git::WorkingTree;
use waggle_core::privacy::ExclusionReason;
use waggle_core::sources::{DiscoveredSkill, SourceCheckout, is_template_or_fixture};
use waggle_core::{Context, builtin, privacy, sources};
use waggle_gate as gate;
use waggle_gate::{PackageFacts, PolicySet, WaiverState, evaluate_package};
use waggle_sys as sys;
use waggle_sys::{LockMode, parallel};
use waggle_types::error::{Annotate, Code, LogError, Result};
use waggle_types::package::limits::{MAX_ARCHIVE_BYTES, MAX_CATALOG_INDEX_BYTES};
use waggle_types::package::lint::Level;
use waggle_types::package::skill::SKILL_FILE;
use waggle_types::package::{Digest, Kind, Name, PACK_FILE, Pack, PackageIdSpec, Severity, Skill, lint, version};
use waggle_types::text::get_utc_date;
use waggle_types::{archive, text};

use crate::error::CodeExt;

#[derive(Serialize)]
pub(crate) struct IndexReport {
    pub index: String,
    pub dry_run: bool,
    /// The releases that the command added, yanked or unyanked.
    pub packages: Vec<ChangedRelease>,
    /// The number of releases that were already in the index.
    #[serde(rename = "unchanged")]
    pub unchanged_count: usize,
}

#[derive(Serialize)]
pub(crate) struct ChangedRelease {
    pub name: Name,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub version: Version,
    pub yanked: bool,
}

/// A validated version of a package that is ready to be added to the index.
struct PreparedRelease {
    path: String,
    package: IndexPackage,
    release: IndexVersion,
    archive: Option<Vec<u8>>,
    /// The scan result, which determines whether the gate would block an install.
    assessment: gate::Assessment,
}

/// An index on disk. Its directory is locked exclusively until this value is dropped.
struct IndexDirectory {
    directory: PathBuf,
    packages: BTreeMap<(Name, Kind), IndexPackage>,
    _lock: Option<std::fs::File>,
}

impl IndexDirectory {
    fn open(context: &Context<'_>, directory: &Path) -> Result<Self> {
        let directory = sys::normalize_path(&context.cwd.join(directory));
        let lock_handle = sys::open_lock_handle(&directory)?;
        let file = directory.join(index::FILE);
        let on_contention = || context.frontend.note("waiting for another waggle command to finish");
        if let Some(lock_handle) = &lock_handle {
            sys::lock_file(lock_handle, LockMode::Exclusive, on_contention)?;
        }
        let index = sys::read_limited(&file, MAX_CATALOG_INDEX_BYTES)?
            .map(|bytes| Index::<IndexPackage>::parse(&text::decode(&bytes)).map(|index| index.packages));
        let packages = index.transpose().map_err(|error| error.with_context(file.display()))?.into_iter().flatten();
        let packages = packages.map(|package| ((package.name.clone(), package.kind), package)).collect();
        Ok(Self { directory, packages, _lock: lock_handle })
    }

    fn save(
        &self,
        context: &Context<'_>,
        packages: Vec<ChangedRelease>,
        unchanged_count: usize,
        dry_run: bool,
    ) -> Result<IndexReport> {
        let file = self.directory.join(index::FILE);
        let text = index::serialize_packages(self.packages.values())?;
        if !dry_run && sys::read_limited(&file, MAX_CATALOG_INDEX_BYTES)?.as_deref() != Some(text.as_bytes()) {
            sys::write_atomic_public(&file, text.as_bytes())?.sync_data()?;
        }
        Ok(IndexReport {
            index: sys::to_slash_string(&sys::get_relative_path(&file, &context.cwd)),
            dry_run,
            packages,
            unchanged_count,
        })
    }

    /// Adds `prepared_release` and returns whether its version is new. If the index has that version with different
    /// content, the error is the release's name, version and path.
    fn add_release(&mut self, prepared_release: &PreparedRelease) -> Result<bool, String> {
        let PreparedRelease { path, package, release, .. } = prepared_release;
        let indexed_package =
            self.packages.entry((package.name.clone(), package.kind)).or_insert_with(|| package.clone());
        let indexed_release = indexed_package
            .versions
            .iter()
            .find(|indexed_release| indexed_release.version.cmp_precedence(&release.version).is_eq());
        if indexed_release.is_some_and(|indexed_release| {
            (indexed_release.digest, &indexed_release.dependencies) != (release.digest, &release.dependencies)
        }) {
            return Err(format!("{} {} ({path})", package.name, release.version));
        }
        let is_new = indexed_release.is_none();
        let mut versions = std::mem::take(&mut indexed_package.versions);
        if is_new {
            versions.push(release.clone());
        }
        versions.sort_by(|a, b| a.version.cmp(&b.version));
        if versions.last().is_some_and(|newest| newest.version == release.version) {
            *indexed_package = package.clone();
        }
        indexed_package.versions = versions;
        Ok(is_new)
    }

    /// Returns whether this index has an unyanked release of `id_spec` in `range`. For a package that is not in the
    /// index, the built-in packages are searched instead.
    fn can_satisfy(&self, id_spec: &PackageIdSpec, range: &semver::VersionReq) -> bool {
        let kinds = [Kind::Pack, Kind::Skill]
            .into_iter()
            .filter(|kind| id_spec.kind.is_none_or(|expected_kind| expected_kind == *kind));
        let is_match = |release: &IndexVersion| !release.yanked && version::satisfies(Some(&release.version), range);
        kinds.into_iter().any(|kind| match self.packages.get(&(id_spec.name.short_name().clone(), kind)) {
            Some(package) => package.versions.iter().any(is_match),
            None => builtin::find_newest_release(kind, id_spec.name.short_name(), range).is_some(),
        })
    }
}

/// Adds the skills and packs below `directory` to the index in `output_directory`. With `force`, HIGH findings do not
/// block publishing; the gate still runs when a package is installed.
pub(crate) fn build_index(
    context: &Context<'_>,
    directory: &Path,
    output_directory: &Path,
    force: bool,
    dry_run: bool,
) -> Result<IndexReport> {
    if let Some(skill) = sys::normalize_path(&context.cwd.join(output_directory))
        .ancestors()
        .find(|ancestor| ancestor.join(SKILL_FILE).exists())
    {
        let error = Code::Usage.error(format!(
            "`--out` is inside the skill at {}, so the skill would contain its own archive",
            skill.display()
        ));
        return Err(error.with_hint("choose an output directory outside the skill"));
    }
    let prepared_releases = prepare_releases(context, &context.create_fetcher().open_local(&context.cwd, directory)?)?;
    let waiver = if force { WaiverState::Trusted } else { WaiverState::Absent };
    let mut blocking_findings = Vec::new();
    for PreparedRelease { path, assessment, .. } in &prepared_releases {
        let decision = evaluate_package(PackageFacts::new(assessment), &PolicySet::default(), |_| waiver);
        blocking_findings
            .extend(assessment.findings.iter().filter(|it| decision.is_blocked_by(it)).map(|it| (path, it)));
    }
    if !blocking_findings.is_empty() {
        return Err(Code::Blocked
            .error("the gate would block every install because of these findings, so nothing was published")
            .with_details(blocking_findings.iter().map(|(path, finding)| format!("{path}: {finding}")))
            .with_hint("fix the findings, or pass `--force` to publish despite HIGH findings"));
    }

    let mut index_directory = IndexDirectory::open(context, output_directory)?;
    let mut added = Vec::new();
    let mut changed = Vec::new();
    for prepared_release in &prepared_releases {
        let IndexPackage { name, kind, .. } = prepared_release.package.clone();
        let version = prepared_release.release.version.clone();
        match index_directory.add_release(prepared_release) {
            Ok(true) => added.push(ChangedRelease { name, kind, version, yanked: false }),
            Ok(false) => {}
            Err(conflict) => changed.push(conflict),
        }
    }
    if !changed.is_empty() {
        return Err(Code::Collision
            .error("these versions are already published with different content, and published versions are immutable")
            .with_details(changed)
            .with_hint("increment `metadata.version`, or the pack's `version`; nothing was published"));
    }
    for PreparedRelease { package, release, archive, .. } in &prepared_releases {
        let external_dependencies =
            release.dependencies.iter().filter(|(member, range)| !index_directory.can_satisfy(member, range));
        for (member, range) in external_dependencies {
            context
                .frontend
                .warn(&format!("{} needs `{member}` {range}, which users must get from another source", package.name));
        }
        let versions = index_directory
            .packages
            .get(&(package.name.clone(), package.kind))
            .map(|indexed_package| &indexed_package.versions);
        let is_listed = versions.into_iter().flatten().any(|listed| listed.checksum == release.checksum);
        if let Some((path, bytes)) = release.archive.as_ref().zip(archive.as_ref()).filter(|_| is_listed && !dry_run) {
            let file = index_directory.directory.join(path);
            if sys::read_limited(&file, MAX_ARCHIVE_BYTES)?.as_ref() != Some(bytes) {
                sys::write_atomic_public(&file, bytes)?;
            }
        }
    }
    let unchanged_count = prepared_releases.len() - added.len();
    index_directory.save(context, added, unchanged_count, dry_run)
}

/// Returns a release for each skill and pack in `checkout`. If any is invalid, the error lists all their problems.
fn prepare_releases(context: &Context<'_>, checkout: &SourceCheckout<'_>) -> Result<Vec<PreparedRelease>> {
    let find_ignore_rule = |display_path: &str| {
        let path = sys::resolve_symlinks(&context.home.expand_path(&context.cwd, Path::new(display_path)))
            .ok_or_log(format_args!("cannot resolve {display_path}"))?;
        WorkingTree::get_cached(&path).find_ignore_rule(&path)
    };
    // The user selected this directory explicitly, so an ignore rule that covers all of it excludes no package.
    let is_ignored_as_whole = find_ignore_rule(&checkout.label).is_some();
    let is_publishable = |path: &str| {
        let rule = find_ignore_rule(&checkout.format_path(path)).filter(|_| !is_ignored_as_whole);
        let exclusion = rule.map(|rule| ExclusionReason::Ignored(rule).describe(checkout.format_path(path)));
        if let Some(message) = &exclusion {
            context.frontend.warn(message);
        }
        exclusion.is_none() && !is_template_or_fixture(checkout.get_relative_path(path))
    };
    let skills = checkout
        .discover_skills(false)?
        .into_iter()
        .filter(|discovered| is_publishable(&discovered.path) && !discovered.is_internal());
    for plugin in checkout.list_plugins_to_scan()? {
        context.frontend.warn(&format!(
            "{} is a plugin, so only its skills are published; use a git repository to share the whole plugin",
            checkout.format_path(&plugin.path)
        ));
    }
    let packs = checkout.find_files(PACK_FILE)?.into_iter().filter(|path| is_publishable(path));
    let mut results = parallel::map(skills, |discovered| {
        prepare_skill(context, checkout, &discovered).map_err(|error| (discovered.path, error))
    });
    results.extend(packs.map(|path| prepare_pack(checkout, &path).map_err(|error| (path, error))));
    let errors = results.iter().filter_map(|result| result.as_ref().err());
    let errors: Vec<_> = errors
        .flat_map(|(path, error)| {
            let details = error.details();
            let causes = if details.is_empty() { vec![error.message()] } else { details };
            causes.into_iter().map(move |cause| format!("{}: {cause}", checkout.format_path(path)))
        })
        .collect();
    if !errors.is_empty() {
        return Err(Code::InvalidPackage
            .error("some packages have errors, so nothing was published")
            .with_details(errors));
    } else if results.is_empty() {
        let error = Code::NotFound.error(format!("no skill or pack found in {}", checkout.label));
        return Err(error.with_hint("create one with `waggle skill new` or `waggle pack new`"));
    }
    Ok(results.into_iter().flatten().collect())
}

fn create_index_version(version: Version) -> IndexVersion {
    IndexVersion {
        version,
        published: Some(get_utc_date()),
        yanked: false,
        dependencies: BTreeMap::new(),
        archive: None,
        checksum: None,
        digest: None,
        files: Vec::new(),
    }
}

fn prepare_skill(
    context: &Context<'_>,
    checkout: &SourceCheckout<'_>,
    discovered: &DiscoveredSkill,
) -> Result<PreparedRelease> {
    let path = checkout.format_path(&discovered.path);
    let directory_name = checkout.get_default_name(&discovered.path);
    let (tree, mut warnings) = checkout.read_files(Kind::Skill, &discovered.path, &Default::default())?;
    let (tree, credential_stores) = privacy::remove_credential_stores(&tree)?;
    warnings.extend(credential_stores.iter().map(|path| ExclusionReason::CredentialStore.describe(path)));
    let (errors, lint_warnings): (Vec<_>, Vec<_>) =
        lint::check_skill(&tree, None).into_iter().partition(|lint| lint.level == Level::Error);

    if !errors.is_empty() {
        return Err(Code::InvalidPackage.error(path).with_details(errors.iter().map(|lint| &lint.message)));
    }
    let skill = Skill::from_tree(&tree)?;
    let name = skill.resolve_name(directory_name)?;
    let Skill { description, category, tags, license, version, .. } = skill;
    let version = version.as_deref().and_then(version::parse_lenient).ok_or_else(|| {
        Code::InvalidPackage.error("the frontmatter requires a `metadata.version`, such as \"1.0.0\"")
    })?;
    let assessment = gate::assess_tree(&tree);
    warnings.extend(lint_warnings.into_iter().map(|lint| lint.message));
    warnings.extend(
        assessment.findings.iter().filter(|finding| finding.severity == Severity::Medium).map(ToString::to_string),
    );
    for warning in &warnings {
        context.frontend.warn(&format!("{name}: {warning}"));
    }

    let bytes = archive::create_tar_gz(&tree)?;
    let release = IndexVersion {
        archive: Some(format!("skills/{name}/{name}-{version}.tar.gz")),
        checksum: Some(Digest::hash_bytes(&bytes)),
        digest: Some(tree.digest()),
        files: tree.files().keys().cloned().collect(),
        ..create_index_version(version)
    };
    let package = IndexPackage { name, kind: Kind::Skill, description, category, tags, license, versions: Vec::new() };
    Ok(PreparedRelease { path, package, release, archive: Some(bytes), assessment })
}

fn prepare_pack(checkout: &SourceCheckout<'_>, path: &str) -> Result<PreparedRelease> {
    let file = checkout.read_file(path)?;
    let Pack { name, version, description, category, tags, license, dependencies } =
        Pack::parse(file.as_ref().map_or(&[], |file| file.bytes()))?;
    let package = IndexPackage { name, kind: Kind::Pack, description, category, tags, license, versions: Vec::new() };
    let release = IndexVersion { dependencies, ..create_index_version(version) };
    Ok(PreparedRelease {
        path: checkout.format_path(path),
        package,
        release,
        archive: None,
        assessment: gate::Assessment::default(),
    })
}

/// Sets the `yanked` flag of the release `spec` in the index in `output_directory`. A yanked version can still be
/// restored from a lockfile, but the resolver does not select it.
pub(crate) fn set_yanked(
    context: &Context<'_>,
    spec: &str,
    output_directory: &Path,
    yanked: bool,
    dry_run: bool,
) -> Result<IndexReport> {
    let (name, version) = spec.split_once('@').unwrap_or((spec, ""));
    let version = Version::parse(version).map_err(|_| {
        Code::Usage
            .error(format!("`{spec}` does not specify an exact version"))
            .with_hint("use NAME@VERSION, as in tidy-csv@1.2.0")
    })?;
    let id_spec = sources::parse_name_and_range(name)?.0;
    let mut index_directory = IndexDirectory::open(context, output_directory)?;
    let matches_spec = |package: &&mut IndexPackage| {
        package.name == *id_spec.name.short_name() && id_spec.kind.is_none_or(|kind| kind == package.kind)
    };
    let mut changed = Vec::new();
    for IndexPackage { name, kind, versions, .. } in index_directory.packages.values_mut().filter(matches_spec) {
        for release in versions.iter_mut().filter(|release| release.version == version) {
            release.yanked = yanked;
            changed.push(ChangedRelease { name: name.clone(), kind: *kind, version: version.clone(), yanked });
        }
    }
    match changed.len() {
        0 => Err(Code::NotFound.error(format!("the index in {} has no `{spec}`", output_directory.display()))),
        1 => index_directory.save(context, changed, 0, dry_run),
        _ => Err(Code::ChoiceNeeded
            .error(format!("`{spec}` matches both a skill and a pack"))
            .with_hint(format!("write `skill:{spec}` or `pack:{spec}`"))),
    }
}
