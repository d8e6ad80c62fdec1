//! Reads the baseline manifests of `--waivers FILE` and `--base REF`, which a pull request cannot change.

use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::Digest;
use waggle_types::package::limits;
use waggle_types::package::limits::MAX_MANIFEST_BYTES;
use waggle_types::project::LOCK_FILE;
use waggle_types::project::{MANIFEST_FILE, ManifestFile};

use super::error::AuditError;
use crate::Context;
use crate::git::WorkingTree;
use crate::policy::{NamedPolicy, read_manifest};

pub(super) struct BaselineManifest {
    /// The manifest applies to the paths below this directory. The empty path matches every path.
    directory: PathBuf,
    pub manifest: ManifestFile,
    pub policy: NamedPolicy,
    /// The text of the lockfile beside a manifest that was read from a git ref.
    lockfile_text: Option<String>,
}

impl BaselineManifest {
    fn new(directory: PathBuf, manifest: ManifestFile, label: &str) -> Self {
        Self { directory, policy: NamedPolicy::new(label, &manifest), manifest, lockfile_text: None }
    }

    pub(super) fn applies_to(&self, path: &Path) -> bool {
        path.starts_with(&self.directory)
    }
}

pub(super) fn read_file(context: &Context<'_>, argument: &Path) -> Result<BaselineManifest> {
    let path = sys::normalize_path(&context.cwd.join(argument));
    context.reject_tracked_symlink(&path)?;
    let manifest = read_manifest(&path).map_err(|error| error.with_context(argument.display()))?;
    if !manifest.exists() {
        return Err(AuditError::MissingWaiverFile.with_context(argument.display()));
    }
    Ok(BaselineManifest::new(PathBuf::new(), manifest, &sys::to_slash_string(argument)))
}

/// Reads the manifests at, above and below the scope root from the commit that `git_ref` names.
pub(super) fn read_ref(context: &Context<'_>, git_ref: &str) -> Result<Vec<BaselineManifest>> {
    let working_tree = WorkingTree::get_cached(&context.scope.root);
    let root = working_tree.repository_root().ok_or(AuditError::NotARepository)?;
    let commit =
        working_tree.run_git(&["rev-parse", "--verify", "--end-of-options", &format!("{git_ref}^{{commit}}")], b"");
    let commit =
        String::from_utf8_lossy_owned(commit.ok_or_else(|| AuditError::UnknownBase { git_ref: git_ref.to_string() })?);
    let run_git = |args: &[&str]| {
        working_tree.run_git(args, b"").ok_or_else(|| AuditError::UnreadableBase { git_ref: git_ref.to_string() })
    };
    let file_list = String::from_utf8_lossy_owned(run_git(&["ls-tree", "-r", "-z", "--name-only", commit.trim()])?);
    let read_baseline_manifest = |path: &str| {
        let label = format!("{git_ref}:{path}");
        let object = format!("{}:{path}", commit.trim());
        let size = String::from_utf8_lossy_owned(run_git(&["cat-file", "-s", &object])?).trim().parse().unwrap_or(0);
        limits::check_size(&label, size, MAX_MANIFEST_BYTES)?;
        let manifest = ManifestFile::parse(Some(run_git(&["cat-file", "blob", &object])?));
        let directory = root.join(path.trim_suffix(MANIFEST_FILE));
        let baseline = BaselineManifest::new(directory, manifest.map_err(|error| error.with_context(&label))?, &label);
        let lockfile =
            working_tree.run_git(&["cat-file", "blob", &[object.trim_suffix(MANIFEST_FILE), LOCK_FILE].concat()], b"");
        Ok(BaselineManifest {
            lockfile_text: Some(String::from_utf8_lossy_owned(lockfile.unwrap_or_default())),
            ..baseline
        })
    };
    let is_relevant = |path: &&str| {
        let directory = root.join(path.trim_suffix(MANIFEST_FILE));
        directory.starts_with(&context.scope.root) || context.scope.root.starts_with(&directory)
    };
    let manifests = file_list.split('\0').filter(|path| path.rsplit('/').next() == Some(MANIFEST_FILE));
    manifests.filter(is_relevant).map(read_baseline_manifest).collect()
}

/// Returns `true` if `baseline` was read from a git ref, and no lockfile that covers `path` there has `digest`.
pub(super) fn is_added_entry(baseline: &[BaselineManifest], path: &Path, digest: Digest) -> bool {
    let mut lockfiles =
        baseline.iter().filter(|it| it.applies_to(path)).filter_map(|it| it.lockfile_text.as_ref()).peekable();
    lockfiles.peek().is_some() && lockfiles.all(|text| !text.contains(&digest.to_string()))
}
