use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::package::Digest;

use super::Home;
use super::worktree::find_main_worktree_path;

const PERMISSIONS_RULE: &str = "permissions";
const COMMANDS_RULE: &str = "commands";
const SOURCE_RULE: &str = "source";

/// The risks that the user has accepted, stored as one empty marker file for each digest and rule.
#[derive(Debug)]
pub struct TrustStore {
    directory: PathBuf,
}

impl TrustStore {
    pub fn new(home: &Home) -> Self {
        Self { directory: home.waggle_directory.join("trust-v1") }
    }

    fn get_marker_path(&self, digest: Digest, rule: &str) -> PathBuf {
        self.directory.join(format!("{}.{rule}", digest.to_hex()))
    }

    pub fn contains(&self, digest: Digest, rule: &'static str) -> bool {
        self.get_marker_path(digest, rule).exists()
    }

    /// Returns whether the user added the source at `location`. An entry in a cloned manifest does not count.
    pub fn contains_source(&self, location: &str) -> bool {
        self.contains(Digest::hash_bytes(location), SOURCE_RULE)
    }

    pub fn insert_source(&self, location: &str) -> Result<()> {
        self.insert(Digest::hash_bytes(location), SOURCE_RULE)
    }

    /// Returns whether the user has approved the permissions that the update to `digest` added.
    pub fn contains_permissions(&self, digest: Digest) -> bool {
        self.contains(digest, PERMISSIONS_RULE)
    }

    pub fn insert_permissions(&self, digest: Digest) -> Result<()> {
        self.insert(digest, PERMISSIONS_RULE)
    }

    /// Returns whether the user has added or trusted the package with `digest` in `project`. The same command can run
    /// different code in another project, so trust is shared only between the worktrees of one repository.
    pub fn contains_commands(&self, project: &Path, digest: Digest) -> bool {
        let is_trusted_in = |project: &Path| self.contains(compute_project_digest(project, digest), COMMANDS_RULE);
        is_trusted_in(project)
            || find_main_worktree_path(project).is_some_and(|main_worktree_path| is_trusted_in(&main_worktree_path))
    }

    pub fn insert_commands(&self, project: &Path, digest: Digest) -> Result<()> {
        self.insert(
            compute_project_digest(find_main_worktree_path(project).as_deref().unwrap_or(project), digest),
            COMMANDS_RULE,
        )
    }

    pub fn insert(&self, digest: Digest, rule: &'static str) -> Result<()> {
        sys::write_atomic(&self.get_marker_path(digest, rule), b"")?;
        Ok(())
    }
}

fn compute_project_digest(project: &Path, digest: Digest) -> Digest {
    Digest::hash_bytes([digest.to_hex().as_bytes(), project.as_os_str().as_encoded_bytes()].concat())
}
