//! Syncs a git repository or a directory: its skills, its packs and the plugins that its marketplace files list.

use std::collections::BTreeSet;
use std::path::Path;

use waggle_sys as sys;
use waggle_types::error::{Annotate, Code, Result};
use waggle_types::package::marketplace::FILES as MARKETPLACE_FILES;
use waggle_types::package::plugin::PLUGIN_FILE;
use waggle_types::package::{Digest, PACK_FILE, Pack, skill};
use waggle_types::project::{Artifact, GitReference, SourceKind};
use waggle_types::text;

use super::error::IndexError;
use super::{SyncJob, marketplace};
use crate::catalog::database::SyncState;
use crate::catalog::{CatalogEntry, EntryContent, Release, ReleaseContent};
use crate::git::Repository;
use crate::sources::{
    DiscoveredSkill, GitLocation, SourceCheckout, SourceSpec, is_template_or_fixture, parse_subdirectory,
};

pub(super) fn sync_repository(job: &mut SyncJob<'_>) -> Result<Option<SyncState>> {
    let location = &job.source.location;
    let mut marketplace_paths = MARKETPLACE_FILES.map(str::to_owned).to_vec();
    let checkout = match location.parse()? {
        SourceSpec::Git { remote, location: git_location } => {
            let name = match &git_location {
                GitLocation::Parsed { reference: GitReference::Head, .. } => Some("HEAD"),
                GitLocation::Parsed { reference: GitReference::Ref(name), .. } => Some(name.as_str()),
                _ => None,
            };
            if let Some((name, commit)) =
                name.zip(job.get_previous_state().and_then(|state| state.sync_token.as_ref()?.parse().ok()))
                && Repository::new(job.fetcher.network, remote.clone())?.ref_points_to(name, &commit)?
            {
                return Ok(None);
            }
            job.fetcher.open_git(&remote, &git_location)?
        }
        SourceSpec::Local(directory) if directory.is_dir() => {
            job.fetcher.open_directory(&directory, None, location.clone())
        }
        SourceSpec::Local(file) if file.is_file() => {
            let root =
                MARKETPLACE_FILES.iter().find_map(|standard_path| location.strip_suffix(standard_path)).map(Path::new);
            let root = root.or(file.parent()).unwrap_or(&file);
            marketplace_paths = vec![sys::to_slash_string(&sys::get_relative_path(&file, root))];
            job.fetcher.open_directory(root, None, sys::to_slash_string(root))
        }
        _ => return Err(IndexError::NotARepository { location: location.to_string() }.into()),
    };
    let marketplace_paths: Vec<_> = marketplace_paths.iter().map(|path| checkout.join_start_path(path)).collect();
    let pack_paths = checkout.find_files(PACK_FILE)?;
    for paths in [&marketplace_paths, &pack_paths, &checkout.find_files(PLUGIN_FILE)?] {
        checkout.queue_prefetch(paths);
    }
    let mut skills = checkout.discover_skills(false)?;
    let marketplace_names = marketplace::read_marketplaces(job, &checkout, &marketplace_paths, &skills)?;
    if skills.is_empty() && pack_paths.is_empty() && marketplace_names.is_empty() {
        return Err(IndexError::EmptyRepository { label: checkout.label.to_string() }.into());
    }
    if job.source.is_publisher() {
        // The skills in a directory such as `.claude` or `evals` are for developing the repository itself.
        skills.retain(|skill| {
            let path = checkout.get_relative_path(&skill.path);
            path == "." || !(path.starts_with('.') || path.contains("/evals/"))
        });
    }
    read_skills(job, &checkout, skills)?;
    for path in pack_paths.iter().filter(|path| !is_template_or_fixture(checkout.get_relative_path(path))) {
        let pack =
            checkout.read_file(path)?.map(|file| Pack::parse(file.bytes()).map_err(|error| error.with_context(path)));
        job.add_entry(
            pack.transpose()
                .map(|pack| pack.map(|pack| CatalogEntry::from_pack(pack, ReleaseContent::DependenciesOnly))),
        )?;
    }
    let commit = checkout.to_artifact(None).and_then(|root| match root {
        Artifact::Git { commit, .. } => Some(commit.to_string()),
        _ => None,
    });
    let marketplace_name = marketplace_names.into_iter().flatten().next();
    Ok(Some(SyncState { marketplace_name, ..SyncState::new(SourceKind::Git, commit) }))
}

fn read_skills(
    job: &mut SyncJob<'_>,
    checkout: &SourceCheckout<'_>,
    mut discovered: Vec<DiscoveredSkill>,
) -> Result<()> {
    discovered.retain(|discovered| {
        !discovered.is_internal() && !is_template_or_fixture(checkout.get_relative_path(&discovered.path))
    });
    discovered.sort_by_key(DiscoveredSkill::get_sort_key);
    let mut seen = BTreeSet::new();
    for DiscoveredSkill { path, skill, is_single_file } in discovered {
        let entry = skill.and_then(|(name, skill)| {
            let files = checkout.list_skill_files(&path)?;
            let artifact = checkout.to_artifact(parse_subdirectory(&path)?).ok_or(IndexError::UnpinnableSkill)?;
            // Repositories often contain copies of one skill for several agents and plugins.
            let is_first = seen.insert((name.clone(), skill.description.clone(), skill.version.clone(), files.clone()));
            if !is_first {
                return Ok(None);
            }
            let skill_file = files.iter().find(|file| skill::is_skill_file(file.as_str())).filter(|_| !is_single_file);
            let skill_file = checkout
                .read_file(skill_file.map_or(path.clone(), |file| format!("{path}/{file}")).trim_start_matches('/'))?;
            let release = Release { files, ..Release::new(skill.version.clone(), ReleaseContent::Skill(artifact)) };
            Ok(Some(CatalogEntry {
                needs_plugin: skill_file.as_ref().is_some_and(|file| skill::refers_to_plugin_root(file.bytes())),
                content_digest: skill_file.as_ref().map(|file| Digest::hash_bytes(file.bytes())),
                content: skill_file.map(|file| EntryContent::from_markdown(&text::decode(file.bytes()))),
                ..CatalogEntry::from_skill(name, skill, vec![release])
            }))
        });
        match entry {
            Err(error) if error.code() == Code::Network => return Err(error),
            entry => job.add_entry(entry)?,
        }
    }
    Ok(())
}
