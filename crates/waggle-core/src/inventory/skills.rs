//! Lists the skills that are visible from a workspace, for `skill list` and `skill show`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use waggle_gate::Assessment;
use waggle_sys as sys;
use waggle_sys::parallel;
use waggle_types::error::{Annotate, LogError, Result};
use waggle_types::package::limits::MAX_FILE_BYTES;
use waggle_types::package::{Digest, Kind, Name, PackageId, Skill, Tree, limits, skill, version};
use waggle_types::project::{LockedPackage, LockedSource, Manifest};
use waggle_types::text;

use super::error::InventoryError;
use super::{PackageScope, PackageState, open_user_workspace};
use crate::installer::disk::PathState;
use crate::installer::{KnownFiles, disk};
use crate::workspace::Workspace;
use crate::{Context, builtin};

#[derive(Debug, Serialize)]
pub struct ListedSkill {
    pub name: String,
    pub description: String,
    pub source: PackageScope,
    /// The absolute path, or `None` for a built-in skill that is not installed.
    pub path: Option<PathBuf>,
    #[serde(skip)]
    pub display_path: String,
    pub state: PackageState,
    /// The locked source or the containing plugin, or `None` for an unmanaged skill.
    pub origin: Option<String>,
    /// The plugin that contains the skill.
    #[serde(skip)]
    pub plugin: Option<PackageId>,
    pub version: Option<String>,
    /// The error message, if the skill is invalid.
    #[serde(rename = "problem", skip_serializing_if = "Option::is_none")]
    pub error_message: Option<String>,
    #[serde(skip)]
    pub locked: Option<LockedPackage>,
    #[serde(skip)]
    pub known_files: KnownFiles,
}

#[derive(Serialize)]
pub struct SkillList {
    pub skills: Vec<ListedSkill>,
}

pub fn list_skills(context: &Context<'_>, query: Option<&str>, include_builtin: bool) -> Result<SkillList> {
    let mut skills = list_visible_skills(context, &Workspace::open_shared(context)?, include_builtin)?;
    if let Some(query) = query.map(str::to_lowercase) {
        skills
            .retain(|skill| [&skill.name, &skill.description].iter().any(|text| text.to_lowercase().contains(&query)));
    }
    Ok(SkillList { skills })
}

/// Returns the skills that are visible from `workspace`, sorted by name. Among skills with the same name, the first
/// loadable one shadows the others.
pub fn list_visible_skills(
    context: &Context<'_>,
    workspace: &Workspace,
    include_builtin: bool,
) -> Result<Vec<ListedSkill>> {
    let user_workspace = open_user_workspace(context, workspace)?;
    let manifests: Vec<&Manifest> =
        [workspace].into_iter().chain(&user_workspace).map(|workspace| &*workspace.manifest).collect();
    let mut skills = list_scope_skills(context, workspace, &manifests[..1]);
    skills.extend(
        user_workspace.iter().flat_map(|user_workspace| list_scope_skills(context, user_workspace, &manifests)),
    );
    for path in list_child_paths(&context.home.get_flat_skills_directory())
        .filter(|_| context.includes_user_scope)
        .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md")))
    {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let skill = read_skill_file(&path).and_then(|bytes| Skill::from_tree(&skill::from_single_file(bytes, &stem)?));
        skills.push(describe_unmanaged_skill(
            &stem,
            skill,
            PackageScope::User,
            path,
            &manifests,
            PackageState::Enabled,
        ));
    }
    for release in builtin::list_latest_releases(Kind::Skill).filter(|_| include_builtin) {
        if !skills.iter().any(|skill| skill.name == release.name.as_str()) {
            let listed = describe_unmanaged_skill(
                release.name.as_str(),
                Skill::from_tree(&release.load_tree()?),
                PackageScope::BuiltIn,
                PathBuf::new(),
                &[],
                PackageState::Available,
            );
            skills.push(ListedSkill { path: None, ..listed });
        }
    }
    for skill in &mut skills {
        let format_path = |path| {
            if skill.source == PackageScope::Project {
                workspace.scope.format_path(path)
            } else {
                context.home.abbreviate_path(path)
            }
        };
        skill.display_path = skill.path.as_deref().map_or_default(format_path);
    }
    skills.sort_by(|a, b| a.name.cmp(&b.name));
    for same_name_skills in skills.chunk_by_mut(|a, b| a.name == b.name) {
        let is_loadable = |skill: &&mut ListedSkill| {
            skill.state != PackageState::Invalid && skill.path.as_deref().is_some_and(Path::exists)
        };
        for shadowed_skill in same_name_skills.iter_mut().filter(is_loadable).skip(1) {
            shadowed_skill.state = PackageState::Shadowed;
        }
    }
    Ok(skills)
}

/// Returns the sorted paths of the non-hidden entries of `directory`. A missing or unreadable directory has none.
pub fn list_child_paths(directory: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = match std::fs::read_dir(directory) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
        result => result.ok_or_log(format_args!("cannot list {}", directory.display())),
    };
    let mut paths: Vec<_> = entries
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok_or_log("cannot read a directory entry"))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths.into_iter().filter(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."))
}

fn read_skill_file(file: &Path) -> Result<Vec<u8>> {
    limits::check_size("the file", file.metadata().map_or(0, |metadata| metadata.len()), MAX_FILE_BYTES)?;
    sys::read_optional(file)?.ok_or_else(|| InventoryError::MissingSkillFile.into())
}

/// Parses the `SKILL.md` in `directory`. The file name is matched case-insensitively if there is no exact match.
pub fn read_skill_directory(directory: &Path) -> Result<Skill> {
    let default_path = Some(directory.join(skill::SKILL_FILE)).filter(|file| file.exists());
    let find_case_insensitive = || {
        list_child_paths(directory)
            .find(|path| skill::is_skill_file(&path.file_name().unwrap_or_default().to_string_lossy()))
    };
    Skill::parse(&read_skill_file(&default_path.or_else(find_case_insensitive).unwrap_or_default())?)
}

/// Lists the skills in the scope of `workspace`. `manifests`, in order of precedence, determine which are enabled.
fn list_scope_skills(context: &Context<'_>, workspace: &Workspace, manifests: &[&Manifest]) -> Vec<ListedSkill> {
    enum Owner<'a> {
        Unmanaged,
        Locked(&'a PackageId, &'a LockedPackage),
        Plugin(&'a PackageId, Name),
    }

    let source = PackageScope::from_workspace(workspace);
    let directory = workspace.scope.get_skills_directory();
    let mut entries: BTreeMap<_, _> =
        list_child_paths(&directory).filter(|path| path.is_dir()).map(|path| (path, Owner::Unmanaged)).collect();
    let skills = workspace.lockfile.filter_by_kind(Kind::Skill);
    entries.extend(
        skills
            .map(|(package_id, locked)| (directory.join(package_id.name.as_str()), Owner::Locked(package_id, locked))),
    );
    for (package_id, locked) in workspace
        .lockfile
        .filter_by_kind(Kind::Plugin)
        .filter(|(package_id, _)| !workspace.manifest.disabled.contains(package_id))
    {
        let skills = super::plugins::list_skill_directories(workspace, package_id, locked);
        entries.extend(skills.into_iter().map(|(name, path)| (path, Owner::Plugin(package_id, name))));
    }
    parallel::map(entries, |(path, owner)| {
        let directory_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let read = |default_state| {
            describe_unmanaged_skill(
                &directory_name,
                read_skill_directory(&path),
                source,
                path.clone(),
                manifests,
                default_state,
            )
        };
        match owner {
            Owner::Unmanaged => read(PackageState::Available),
            Owner::Locked(package_id, locked) => {
                describe_managed_skill(context, workspace, package_id, locked, source, manifests)
            }
            Owner::Plugin(package_id, name) => ListedSkill {
                name: name.to_string(),
                origin: Some(package_id.to_string()),
                plugin: Some(package_id.clone()),
                ..read(PackageState::Enabled)
            },
        }
    })
}

/// Returns the state from the first of `manifests` that enables or disables `package_id`.
pub fn get_configured_state(package_id: &PackageId, manifests: &[&Manifest]) -> Option<PackageState> {
    manifests.iter().find_map(|manifest| {
        if manifest.disabled.contains(package_id) {
            Some(PackageState::Disabled)
        } else {
            manifest.enabled.contains(package_id).then_some(PackageState::Enabled)
        }
    })
}

fn describe_unmanaged_skill(
    directory_name: &str,
    skill: Result<Skill>,
    source: PackageScope,
    path: PathBuf,
    manifests: &[&Manifest],
    default_state: PackageState,
) -> ListedSkill {
    let invalid_skill = ListedSkill {
        name: directory_name.to_owned(),
        description: String::new(),
        source,
        path: Some(path),
        display_path: String::new(),
        state: PackageState::Invalid,
        origin: None,
        plugin: None,
        version: None,
        error_message: None,
        locked: None,
        known_files: KnownFiles::default(),
    };
    match skill.and_then(|skill| Ok((skill.resolve_name(directory_name)?, skill))) {
        Ok((name, Skill { description, version, .. })) => ListedSkill {
            name: name.to_string(),
            description,
            version,
            state: get_configured_state(&Kind::Skill.package_id(&name), manifests).unwrap_or(default_state),
            ..invalid_skill
        },
        Err(error) => ListedSkill { error_message: Some(error.message()), ..invalid_skill },
    }
}

fn describe_managed_skill(
    context: &Context<'_>,
    workspace: &Workspace,
    package_id @ PackageId { name, .. }: &PackageId,
    locked: &LockedPackage,
    source: PackageScope,
    manifests: &[&Manifest],
) -> ListedSkill {
    let path = workspace.scope.get_skills_directory().join(name.as_str());
    let configured_state = get_configured_state(package_id, manifests).unwrap_or(PackageState::Enabled);
    let known_files = workspace.list_known_files(package_id);
    let (skill, state) = match disk::inspect_path(&path, &known_files) {
        Ok(None) => {
            let state = if workspace.is_active(&workspace.manifest, package_id, &locked.source) {
                PackageState::Missing
            } else {
                PackageState::Disabled
            };
            let cached_skill = load_cached_tree(context, name, locked).and_then(|tree| {
                Skill::from_tree(&tree).ok_or_log(format_args!("cannot parse the cached skill {name}"))
            });
            (cached_skill.map(Ok), state)
        }
        Ok(Some(PathState::Directory(files, _))) if files.compute_digest() == locked.digest => {
            (Some(read_skill_directory(&path)), configured_state)
        }
        Ok(Some(PathState::Directory(files, _))) if workspace.is_from_earlier_lockfile(package_id, &files) => {
            (Some(read_skill_directory(&path)), PackageState::Outdated)
        }
        _ => (Some(read_skill_directory(&path)), PackageState::Modified),
    };
    let (description, error_message) = match skill {
        Some(Ok(skill)) => (skill.description, None),
        other => (String::new(), other.and_then(Result::err).map(|error| error.message())),
    };
    let state = if error_message.is_some() { PackageState::Invalid } else { state };
    let origin = Some(locked.source.to_string());
    let version = locked.source.format_version();
    ListedSkill {
        name: name.to_string(),
        description,
        source,
        path: Some(path),
        display_path: String::new(),
        state,
        origin,
        plugin: None,
        version,
        error_message,
        locked: Some(locked.clone()),
        known_files,
    }
}

/// Returns the tree of a locked skill that is not installed, from the cache or from the built-in packages.
fn load_cached_tree(context: &Context<'_>, name: &Name, locked: &LockedPackage) -> Option<Tree> {
    context.get_package_cache().get(locked.digest).or_else(|| match &locked.source {
        LockedSource::Builtin { catalog_name: package, version: locked_version } => Some(
            crate::sources::fetch_builtin_skill(
                name,
                package.as_ref(),
                &version::get_exact_range(Some(locked_version)),
            )
            .ok_or_log(format_args!("cannot load the built-in skill {name}"))?
            .tree,
        ),
        _ => None,
    })
}

impl ListedSkill {
    pub fn load_tree(&self, context: &Context<'_>, name: &Name) -> Result<Tree> {
        match (&self.path, &self.locked) {
            (Some(path), _) if path.exists() => {
                let checkout = context.create_fetcher().open_local(&context.cwd, path)?.for_inspection();
                let (tree, _) = checkout.read_start_files(Kind::Skill, self.known_files.paths())?;
                self.known_files.modes.restore_tree(tree)
            }
            (_, Some(locked)) => load_cached_tree(context, name, locked)
                .ok_or_else(|| InventoryError::FilesUnavailable { package: name.to_string() }.into()),
            _ => Ok(crate::sources::fetch_builtin_skill(name, None, &semver::VersionReq::STAR)?.tree),
        }
    }
}

pub fn require_skill<'l>(skills: &'l [ListedSkill], name: &Name) -> Result<&'l ListedSkill> {
    skills.iter().find(|skill| skill.name == name.as_str()).ok_or_else(|| {
        let suggestion = text::suggest_spelling(name.as_str(), skills.iter().map(|skill| skill.name.as_str()));

        InventoryError::UnknownSkill { name: name.to_string(), suggestion }.into()
    })
}

#[derive(Serialize)]
pub struct SkillDetails {
    #[serde(flatten)]
    pub listed: ListedSkill,
    pub license: Option<String>,
    pub digest: Digest,
    pub patched: bool,
    pub packs: Vec<Name>,
    #[serde(flatten)]
    pub assessment: Assessment,
    pub files: Vec<String>,
    /// The full text of `SKILL.md`.
    pub content: String,
}

pub fn get_skill_details(context: &Context<'_>, name: &Name) -> Result<SkillDetails> {
    let workspace = Workspace::open_shared(context)?;
    let mut skills = list_visible_skills(context, &workspace, true)?;
    require_skill(&skills, name)?;
    skills.retain(|skill| skill.name == name.as_str());
    let listed = skills.swap_remove(0);
    let tree = listed.load_tree(context, name)?;
    Ok(SkillDetails {
        license: Skill::from_tree(&tree).map_err(|error| error.with_context(name))?.license,
        digest: tree.digest(),
        patched: listed.locked.as_ref().is_some_and(|locked| locked.patched.is_some()),
        packs: workspace
            .lockfile
            .get_dependents()
            .remove(&Kind::Skill.package_id(name))
            .into_iter()
            .flatten()
            .filter(|package_id| package_id.kind.is_group())
            .map(|package_id| package_id.name)
            .collect(),
        files: tree.files().keys().map(ToString::to_string).collect(),
        content: text::decode(skill::find_skill_file(&tree)?.1.bytes()).into_owned(),
        assessment: context.scan_tree(tree, true).into_assessment(),
        listed,
    })
}
