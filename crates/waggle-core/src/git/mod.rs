//! Runs the system's git, so that the user's credentials, proxies and `insteadOf` rules apply.
//! Files are never checked out, because filters and line-ending settings would change their content.

mod error;
mod ignore_rules;
mod objects;
mod pack;
mod protocol;
mod refs;
mod repository;
mod submodules;
mod transport;
mod working_tree;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub use ignore_rules::{IGNORE_FILE, IgnoreRule, IgnoreRules, escape_pattern};
pub use objects::{EntryMode, TreeEntry};
pub use refs::Refs;
pub use repository::Repository;
pub use submodules::{GITMODULES_FILE, find_submodule_remote};
use waggle_types::error::{Error, LogError};
pub use working_tree::WorkingTree;

pub use self::error::GitError;

/// The environment variables that describe another repository when waggle runs from a git hook.
const REPOSITORY_ENV_VARS: [&str; 11] = [
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
    "GIT_NAMESPACE",
    "GIT_SHALLOW_FILE",
    "GIT_GRAFT_FILE",
    "GIT_PREFIX",
    "GIT_CONFIG",
];

fn build_git_command(git_dir: &Path) -> Command {
    let mut git = Command::new("git");
    for variable in REPOSITORY_ENV_VARS {
        git.env_remove(variable);
    }
    // `LC_ALL=C` disables localization, because failures are classified by git's English messages.
    git.env("GIT_DIR", git_dir).env("LC_ALL", "C").current_dir(git_dir);
    git
}

/// Runs `git` with `input` on stdin. Returns stdout, or `None` if git fails.
fn run_with_input(mut git: Command, input: &[u8]) -> Option<Vec<u8>> {
    let mut child = git
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .ok_or_log("cannot start git")?;
    let mut stdin = child.stdin.take()?;
    let output = std::thread::scope(|threads| {
        if !input.is_empty() {
            threads.spawn(move || stdin.write_all(input));
        } else {
            drop(stdin);
        }
        child.wait_with_output().ok_or_log("cannot read the output of git")
    })?;
    if !output.status.success() && !output.stderr.is_empty() {
        tracing::debug!("git failed with {}: {}", output.status, String::from_utf8_lossy(&output.stderr).trim());
    }
    output.status.success().then_some(output.stdout)
}

fn create_spawn_error(error: std::io::Error) -> Error {
    GitError::Spawn { source: error }.into()
}
