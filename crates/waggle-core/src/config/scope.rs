use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::package::{Digest, Name, PackageId};
use waggle_types::package::{InstallRoot, Kind};
use waggle_types::project::{MANIFEST_FILE, SKILLS_DIRECTORY};
use waggle_types::secrets::Sensitivity;

use super::Home;
use super::error::ConfigError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScopeKind {
    Project,
    User,
}

/// The install target of a command: one project, or the user's home directory.
#[derive(Debug, Clone)]
pub struct Scope {
    pub kind: ScopeKind,
    /// The directory that contains `.agents`, with symlinks resolved.
    pub root: PathBuf,
    /// The directory that contains the manifest, the lockfile and the checksum file.
    pub manifest_directory: PathBuf,
    /// The directory that contains the journal, the receipts and the history. It is never inside a project, because a
    /// cloned repository must not be able to supply them.
    pub state_directory: PathBuf,
}

impl Scope {
    pub fn for_user(home: &Home) -> Self {
        let state_directory = home.get_scopes_directory().join("user");
        Self {
            kind: ScopeKind::User,
            root: home.user_directory.clone(),
            manifest_directory: home.waggle_directory.clone(),
            state_directory,
        }
    }

    /// Returns the scope of the nearest ancestor of `cwd` that has a manifest or `.git`, or else of `cwd` itself. `cwd`
    /// must have its symlinks resolved.
    pub fn discover(cwd: &Path, home: &Home) -> Self {
        let is_root = |directory: &&Path| directory.join(MANIFEST_FILE).exists() || directory.join(".git").exists();
        Self::for_root(cwd.ancestors().find(is_root).unwrap_or(cwd), home)
    }

    /// Returns the scope whose root is `root`, which must have its symlinks resolved.
    pub fn for_root(root: &Path, home: &Home) -> Self {
        if root == home.user_directory || root == home.waggle_directory {
            return Self::for_user(home);
        }
        let root_hash = Digest::hash_bytes(root.as_os_str().as_encoded_bytes()).to_hex();
        let state_directory = home.get_scopes_directory().join(&root_hash[..24]);
        Self { kind: ScopeKind::Project, root: root.to_owned(), manifest_directory: root.to_owned(), state_directory }
    }

    /// Returns the lowest sensitivity at which a literal value in a server entry is rejected. It is lower for a
    /// project, whose files are committed.
    pub fn get_secret_threshold(&self) -> Sensitivity {
        match self.kind {
            ScopeKind::Project => Sensitivity::Probable,
            ScopeKind::User => Sensitivity::Secret,
        }
    }

    pub fn get_skills_directory(&self) -> PathBuf {
        self.root.join(SKILLS_DIRECTORY)
    }

    /// Returns the subdirectory `name` of a project's `.waggle`, or of `WAGGLE_HOME` for the user scope.
    pub fn get_waggle_subdirectory(&self, name: &str) -> PathBuf {
        self.manifest_directory.join(if self.kind == ScopeKind::Project { ".waggle" } else { "" }).join(name)
    }

    /// Returns the parent of the install directories of `kind`, without resolving symlinks.
    pub fn get_install_root(&self, kind: Kind) -> Option<PathBuf> {
        kind.install_root().map(|install_root| match install_root {
            InstallRoot::SharedSkills => self.get_skills_directory(),
            InstallRoot::Managed(name) => self.get_waggle_subdirectory(name),
        })
    }

    pub fn list_install_roots(&self) -> impl Iterator<Item = PathBuf> {
        Kind::ALL.into_iter().filter_map(|kind| self.get_install_root(kind))
    }

    pub fn get_plugins_directory(&self) -> PathBuf {
        self.get_install_root(Kind::Plugin).unwrap_or_default()
    }

    /// Returns the directory in which the servers of `plugin` can store data that persists across updates.
    pub fn get_data_directory(&self, plugin: &Name) -> PathBuf {
        self.get_waggle_subdirectory("data").join(plugin.as_str())
    }

    pub fn get_patch_path(&self, package_id: &PackageId) -> PathBuf {
        self.get_waggle_subdirectory("patches").join(package_id.patch_file_name())
    }

    /// Resolves `stored_path`, from the manifest or the lockfile, to an absolute path.
    pub fn resolve_stored_path(&self, stored_path: &str) -> Result<PathBuf> {
        if self.kind == ScopeKind::Project {
            reject_network_path(stored_path)?;
        }
        Ok(sys::resolve_symlinks(&self.manifest_directory.join(stored_path))?)
    }

    /// Resolves the symlinks in `path` before a write. In a project, it fails if the result is outside the root or
    /// inside `.git`.
    pub fn resolve_write_path(&self, path: &Path) -> Result<PathBuf> {
        let resolved = sys::resolve_symlinks(path)?;
        let is_outside_git_directory =
            |relative_path: &Path| !relative_path.iter().any(|component| component.eq_ignore_ascii_case(".git"));
        if self.kind == ScopeKind::User || resolved.strip_prefix(&self.root).is_ok_and(is_outside_git_directory) {
            return Ok(resolved);
        }
        Err(ConfigError::EscapingSymlink { path: self.format_path(path), target: resolved }.into())
    }

    /// Formats `path` for reports: relative to the project root, or to `~` in the user scope.
    pub fn format_path(&self, path: &Path) -> String {
        match (path.strip_prefix(&self.root), self.kind) {
            (Ok(relative_path), ScopeKind::Project) => sys::to_slash_string(relative_path),
            (Ok(relative_path), ScopeKind::User) => format!("~/{}", sys::to_slash_string(relative_path)),
            (Err(_), _) => sys::to_slash_string(path),
        }
    }
}

pub fn find_git_root(path: &Path) -> Option<&Path> {
    path.ancestors().find(|directory| directory.join(".git").exists())
}

/// Fails on Windows if `stored_path`, which a project supplies, is a network path. Windows sends the user's credentials
/// to a network share as soon as one of its paths is accessed.
pub fn reject_network_path(stored_path: &str) -> Result<()> {
    if cfg!(windows) && matches!(stored_path.as_bytes(), [b'/' | b'\\', b'/' | b'\\' | b'?', ..]) {
        return Err(ConfigError::NetworkPath { stored_path: stored_path.to_string() }.into());
    }
    Ok(())
}
