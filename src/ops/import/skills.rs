//! Matches the skills on disk with their sources, to distinguish local modifications from upstream changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use waggle_core::agents::Agent;
use waggle_core::frontend::SilentFrontend;
use waggle_core::installer::{ExecutableModes, KnownFiles, RuntimeFiles, disk};
use waggle_core::inventory::skills::list_child_paths;
use waggle_core::sources::{GitLocation, PackageQuery, PackageSelection, SourceCheckout, SourcePackage, SourceSpec};
use waggle_core::sync::patches::create_verified_patch;
use waggle_core::sync::prepared_package::PreparedPackage;
use waggle_core::target_agents::SkillDirectories;
use waggle_core::{privacy, target_agents};
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, Code, LogError, Result};
use waggle_types::package::{File, Kind, Name, PackageId, Tree, skill};
use waggle_types::project::{GitReference, LockedSource};

use super::declaration::{SkillDeclaration, SkillOrigin};
use super::{ImportCandidate, Importer, skills_lock};
use crate::error::CodeExt;

/// Returns whether `directory` is a directory, without following a symlink.
fn is_real_directory(directory: &Path) -> bool {
    directory.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}

fn find_agents_with_skill(skill_directories: &SkillDirectories, name: &Name) -> BTreeSet<&'static Agent> {
    skill_directories
        .iter()
        .filter(|(parent_directory, _)| parent_directory.join(name.as_str()).exists())
        .filter_map(|(_, agent)| *agent)
        .collect()
}

/// Returns the copies of the skill `name` in `skill_directories`, excluding symlinks.
fn list_copy_directories(skill_directories: &SkillDirectories, name: &Name) -> impl Iterator<Item = PathBuf> {
    skill_directories
        .keys()
        .map(|parent_directory| parent_directory.join(name.as_str()))
        .filter(|directory| is_real_directory(directory))
}

/// Reads an installed copy of `source` without its run-time files.
fn read_copy(directory: &Path, source: Option<&SourcePackage>) -> Result<(Tree, RuntimeFiles)> {
    let paths = source.into_iter().flat_map(|source| source.tree.files().keys().map(ToString::to_string));
    disk::read_package(directory, &KnownFiles::new(ExecutableModes::default(), paths))
}

/// Fetches the skills in `declarations` from their origins, and records each in `importer`.
pub(super) fn collect_declared_skills(importer: &mut Importer<'_>, declarations: Vec<SkillDeclaration>) {
    let skill_directories = target_agents::find_skill_directories(&importer.workspace.scope);
    let mut declarations_by_origin = BTreeMap::<SkillOrigin, Vec<SkillDeclaration>>::new();
    for declaration in declarations {
        let package_id = declaration.name.as_deref().and_then(Name::slugify).map(|name| Kind::Skill.package_id(&name));
        match (&declaration.origin, package_id) {
            (_, Some(package_id)) if importer.known_ids.contains(&package_id) => {}
            (Ok(origin), _) => declarations_by_origin.entry(origin.clone()).or_default().push(declaration),
            (Err(error), Some(package_id))
                if list_copy_directories(&skill_directories, &package_id.name).next().is_some() =>
            {
                importer.context.frontend.note(&format!("{package_id}: {error}, so it is imported as a local skill"));
            }
            (Err(error), _) => importer.skip_package(declaration.name.unwrap_or_default(), error.clone()),
        }
    }
    let results = parallel::map_io_bound(&declarations_by_origin, |(origin, declarations)| {
        let checkout = open_origin(importer, origin, origin.commit.as_deref());
        let expand_declaration =
            |checkout: &SourceCheckout<'_>, declaration: &SkillDeclaration| -> Result<Vec<SkillDeclaration>> {
                let discovered_skills = checkout.discover_skills(true)?.into_iter().filter(|it| {
                    declaration.directory.as_ref().is_none_or(|directory| Path::new(&it.path).starts_with(directory))
                });
                let names_and_paths = discovered_skills
                    .filter_map(|it| Some((it.skill.ok_or_log("skipping an invalid skill")?.0.to_string(), it.path)));
                Ok(names_and_paths
                    .map(|(name, path)| SkillDeclaration {
                        name: Some(name),
                        directory: Some(path),
                        hash: None,
                        origin: declaration.origin.clone(),
                    })
                    .collect())
            };
        let mut results = Vec::new();
        let mut expanded = Vec::new();
        for declaration in declarations.iter().filter(|declaration| declaration.name.is_none()) {
            match checkout.as_ref().map_err(Clone::clone).and_then(|checkout| expand_declaration(checkout, declaration))
            {
                Ok(declarations) => expanded.extend(declarations),
                Err(error) => results.push((Err(waggle_types::project::normalize_url(&origin.spec)), Err(error))),
            }
        }
        let named_declarations: Vec<_> = declarations
            .iter()
            .chain(&expanded)
            .filter_map(|declaration| {
                Some((Kind::Skill.package_id(&Name::slugify(declaration.name.as_ref()?)?), declaration))
            })
            .collect();
        // Listing every skill's files first lets one request fetch them all.
        for (checkout, directory) in named_declarations
            .iter()
            .filter_map(|(_, declaration)| checkout.as_ref().ok().zip(declaration.directory.as_ref()))
        {
            checkout
                .plan_package(Kind::Skill, directory, None)
                .ok_or_log(format_args!("cannot list the files in {directory}"));
        }
        for (package_id, declaration) in named_declarations {
            let candidate = checkout.as_ref().map_err(Clone::clone).and_then(|checkout| {
                create_candidate(importer, &skill_directories, &package_id, declaration, origin, checkout)
            });
            results.push((Ok(package_id), candidate));
        }
        results
    });
    for result in results.into_iter().flatten() {
        match result {
            (Ok(package_id), _) if importer.known_ids.contains(&package_id) => {}
            (Ok(package_id), Ok(None)) => importer.context.frontend.note(&format!(
                "{package_id}: its source no longer has that version, so it is imported as a local skill"
            )),
            (Ok(package_id), Ok(Some(candidate))) => importer.record_result(package_id, Ok(candidate)),
            (Ok(package_id), Err(error)) => importer.record_result(package_id, Err(error)),
            (Err(source), Err(error)) => importer.skip_package(&source, error),
            (Err(_), Ok(_)) => {}
        }
    }
}

fn get_git_reference(origin: &SkillOrigin, spec: &SourceSpec) -> GitReference {
    let spec_reference = if let SourceSpec::Git { location: GitLocation::Parsed { reference, .. }, .. } = spec {
        reference.clone()
    } else {
        GitReference::Head
    };
    origin.reference.clone().map_or(spec_reference, GitReference::Ref)
}

fn open_origin<'s>(importer: &Importer<'s>, origin: &SkillOrigin, commit: Option<&str>) -> Result<SourceCheckout<'s>> {
    let (fetcher, spec) = (importer.context.create_fetcher(), origin.spec.parse()?);
    match &spec {
        SourceSpec::Local(path) => fetcher.open_local(&importer.workspace.scope.root, path),
        SourceSpec::Git { remote: url, location: GitLocation::Parsed { path, .. } } => {
            let reference =
                commit.map_or(get_git_reference(origin, &spec), |commit| GitReference::Ref(commit.to_owned()));
            fetcher.open_git(url, &GitLocation::Parsed { reference, path: path.clone() })
        }
        SourceSpec::Git { remote: url, location } => fetcher.open_git(url, location),
        SourceSpec::Download(url) => fetcher.open_download(url),
        SourceSpec::Catalog { .. } | SourceSpec::Dependency { .. } => {
            Err(Code::Unsupported.error("the skill's source is not a path or a URL"))
        }
    }
}

/// Fetches the skill `package_id` from `checkout`, or returns `None` if it is not there. A git source is locked to the
/// commit of `checkout`, and tracks the same reference as the other tool did.
fn fetch_skill(
    checkout: &SourceCheckout<'_>,
    package_id: &PackageId,
    directory: Option<&str>,
    origin: &SkillOrigin,
) -> Result<Option<SourcePackage>> {
    let fetched_by_path = directory.and_then(|path| {
        checkout
            .read_packages(&[PackageQuery {
                kind: Kind::Skill,
                path,
                name: None,
                is_from_catalog: false,
                layout: None,
            }])
            .pop()
    });
    let select = |names| {
        checkout.select_packages(
            Kind::Skill,
            &PackageSelection { names, ..PackageSelection::default() },
            &SilentFrontend,
        )
    };
    let mut fetched = match fetched_by_path.transpose()?.flatten() {
        Some(fetched) => fetched,
        // The only skill of a source may have been installed under the name of the source.
        None => match select(vec![package_id.name.to_string()]).or_else(|_| select(Vec::new())) {
            Err(error) if matches!(error.code(), Code::NotFound | Code::ChoiceNeeded) => return Ok(None),
            Ok(selected)
                if selected.first().is_some_and(|it| {
                    it.name != package_id.name && checkout.get_default_name("") != package_id.name.as_str()
                }) =>
            {
                return Ok(None);
            }
            selected => selected?.swap_remove(0),
        },
    };
    if let (
        LockedSource::Git { reference: tracked_reference, .. },
        spec @ SourceSpec::Git { location: GitLocation::Parsed { .. }, .. },
    ) = (&mut fetched.locked_source, origin.spec.parse()?)
    {
        *tracked_reference = get_git_reference(origin, &spec);
    }
    Ok(Some(fetched))
}

/// Returns whether `copy` has the content of `source`, ignoring line endings and the files that other tools omit.
fn is_unmodified(copy: &Tree, source: &Tree) -> bool {
    skills_lock::hash_tree(copy) == skills_lock::hash_tree(source)
        && copy.files().iter().all(|(path, file)| {
            !skills_lock::is_excluded_path(path.as_str())
                || source.files().get(path).map(File::bytes) == Some(file.bytes())
        })
}

/// Finds the installed version of `package_id` in its source, and records any local modifications as a patch. Returns
/// `None` if neither `checkout` nor its git history has that version.
fn create_candidate(
    importer: &Importer<'_>,
    skill_directories: &SkillDirectories,
    package_id: &PackageId,
    declaration: &SkillDeclaration,
    origin: &SkillOrigin,
    checkout: &SourceCheckout<'_>,
) -> Result<Option<ImportCandidate>> {
    let latest = fetch_skill(checkout, package_id, declaration.directory.as_deref(), origin)?;
    let copies = list_copy_directories(skill_directories, &package_id.name)
        .map(|directory| read_copy(&directory, latest.as_ref()));
    let (copies, runtime_files): (Vec<_>, Vec<_>) = copies.collect::<Result<_>>()?;
    let is_version_known = origin.commit.is_some() || (declaration.hash.is_none() && copies.is_empty());
    let is_installed_version = |fetched: &SourcePackage| {
        is_version_known
            || declaration.hash == Some(skills_lock::hash_tree(&fetched.tree))
            || copies.iter().any(|copy| is_unmodified(copy, &fetched.tree))
    };
    let find_in_history = || {
        let SourceSpec::Git { remote: url, .. } = origin.spec.parse::<SourceSpec>().ok()? else { return None };
        let directory = declaration.directory.as_deref();
        let commits = importer
            .context
            .create_fetcher()
            .list_history(&url, origin.reference.as_deref(), directory.unwrap_or_default())
            .ok_or_log(format_args!("cannot read the git history of {package_id}"))?;
        commits.iter().find_map(|commit| {
            let checkout = open_origin(importer, origin, Some(commit.as_str()))
                .ok_or_log(format_args!("cannot open commit {commit}"))?;
            fetch_skill(&checkout, package_id, directory, origin)
                .ok_or_log(format_args!("cannot fetch {package_id} at commit {commit}"))?
                .filter(is_installed_version)
        })
    };
    let mut fetched = match latest.clone().filter(is_installed_version).or_else(find_in_history) {
        Some(fetched) => fetched,
        None if !copies.is_empty() => return Ok(None),
        None => {
            latest.ok_or_else(|| Code::NotFound.error(format!("{} no longer contains the skill", checkout.label)))?
        }
    };
    let private_paths: BTreeSet<_> =
        runtime_files.iter().flat_map(|it| &it.0).filter(|it| !privacy::is_regenerable(it)).collect();
    fetched.warnings.extend(private_paths.into_iter().map(|path| format!("`{path}` is private, so it is not locked")));
    let base = PreparedPackage::from_fetched(importer.workspace, package_id, fetched.clone())?.tree;
    let mut modified_copies = BTreeMap::new();
    for copy in copies.iter().filter(|copy| !is_unmodified(copy, &fetched.tree)) {
        let copy = ExecutableModes::from_tree(&base).restore_tree(skill::normalize_skill(copy, &package_id.name)?.0)?;
        modified_copies.insert(copy.digest(), copy);
    }
    let patch = match Vec::from_iter(modified_copies.values())[..] {
        [] => None,
        [modified_copy] => create_verified_patch(importer.workspace, package_id, &base, &base, modified_copy)?,
        _ => return Err(create_differing_copies_error()),
    };
    Ok(Some(ImportCandidate {
        fetched,
        patch,
        agents: find_agents_with_skill(skill_directories, &package_id.name),
        variables: Vec::new(),
    }))
}

fn create_differing_copies_error() -> waggle_types::Error {
    Code::Collision
        .error("the agents have different copies of the skill")
        .with_hint("make the copies identical, then import again")
}

/// Records the remaining skills in the agents' directories in `importer`. Each stays in place, with its own directory
/// as a path source. A symlink to a skill outside those directories is skipped.
pub(super) fn collect_unmanaged_skills(importer: &mut Importer<'_>) {
    let workspace = importer.workspace;
    let skill_directories = target_agents::find_skill_directories(&workspace.scope);
    let parent_directories = [&workspace.skills_directory].into_iter().chain(skill_directories.keys());
    let is_skill = |directory: &PathBuf| {
        is_real_directory(directory)
            && list_child_paths(directory)
                .any(|file| skill::is_skill_file(&file.file_name().unwrap_or_default().to_string_lossy()))
    };
    for directory in parent_directories.flat_map(|parent_directory| list_child_paths(parent_directory)).filter(is_skill)
    {
        let directory_name = directory.file_name().unwrap_or_default().to_string_lossy();
        let Some(package_id) = Name::slugify(&directory_name)
            .map(|name| Kind::Skill.package_id(&name))
            .filter(|package_id| !importer.known_ids.contains(package_id))
        else {
            continue;
        };
        let read_candidate = || {
            let checkout = importer
                .context
                .create_fetcher()
                .open_local(&workspace.scope.root, &sys::get_relative_path(&directory, &workspace.scope.root))?;
            let fetched = checkout.read_start_skill()?;
            let mut other_copies =
                list_copy_directories(&skill_directories, &package_id.name).filter(|other| *other != directory);
            let are_copies_equal = other_copies.all(|other| {
                read_copy(&other, Some(&fetched)).is_ok_and(|(copy, _)| is_unmodified(&copy, &fetched.tree))
            });
            are_copies_equal.ok_or_else(create_differing_copies_error).map(|()| ImportCandidate {
                fetched,
                patch: None,
                agents: find_agents_with_skill(&skill_directories, &package_id.name),
                variables: Vec::new(),
            })
        };
        let result = read_candidate();
        importer.record_result(package_id, result);
    }
    for symlink in skill_directories
        .keys()
        .flat_map(|parent_directory| list_child_paths(parent_directory))
        .filter(|it| it.is_symlink() && it.join(skill::SKILL_FILE).is_file())
    {
        let name = Name::slugify(&symlink.file_name().unwrap_or_default().to_string_lossy());
        let target = sys::resolve_symlinks(&symlink)
            .ok_or_log(format_args!("cannot resolve {}", symlink.display()))
            .unwrap_or_default();
        let is_in_agent_directory = skill_directories.keys().any(|directory| target.starts_with(directory));
        let Some(package_id) = name.map(|name| Kind::Skill.package_id(&name)) else { continue };
        if !is_in_agent_directory
            && !importer.known_ids.contains(&Kind::Plugin.package_id(&package_id.name))
            && !importer.known_ids.contains(&package_id)
        {
            let source = sys::to_slash_string(&sys::get_relative_path(&target, &importer.context.cwd));
            let error = Code::Unsupported
                .error(format!("`{}` is a symlink to `{source}`", workspace.scope.format_path(&symlink)));
            let source = if source.starts_with(['.', '/']) { source } else { format!("./{source}") };
            importer.record_result(
                package_id,
                Err(error.with_hint(format!("to manage it, delete the symlink and run `waggle install {source}`"))),
            );
        }
    }
}
