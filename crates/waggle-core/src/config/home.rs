use std::path::{Path, PathBuf};

use waggle_sys as sys;
use waggle_types::error::Result;

use super::error::ConfigError;

/// The sentinel path for a missing home directory. Nothing exists below it, and nothing can be created there.
const ABSENT_HOME: &str = if cfg!(windows) { r"C:\NUL\home" } else { "/dev/null/home" };

/// The user's home directory and waggle's data directory (`WAGGLE_HOME`). Neither needs to exist yet.
#[derive(Debug, Clone)]
pub struct Home {
    pub user_directory: PathBuf,
    pub waggle_directory: PathBuf,
}

impl Home {
    pub fn from_env() -> Result<Self> {
        let user_directory = std::env::home_dir().filter(|home| !home.is_empty()).unwrap_or_else(|| ABSENT_HOME.into());
        let waggle_directory =
            sys::get_env_var("WAGGLE_HOME").map_or_else(|| user_directory.join(".waggle"), PathBuf::from);
        let resolve = |path| sys::resolve_symlinks(&std::path::absolute(path)?);
        Ok(Self { user_directory: resolve(user_directory)?, waggle_directory: resolve(waggle_directory)? })
    }

    /// Fails if the user has no home directory, which the user scope needs.
    pub fn require_user_directory(&self) -> Result<()> {
        if self.user_directory == Path::new(ABSENT_HOME) {
            return Err(ConfigError::NoHomeDirectory.into());
        }
        Ok(())
    }

    /// Fails if there is no directory for the audit log and the local state, which every change writes.
    pub fn require_state_directory(&self) -> Result<()> {
        if self.waggle_directory.starts_with(ABSENT_HOME) {
            return Err(ConfigError::NoStateDirectory.into());
        }
        Ok(())
    }

    pub fn get_config_path(&self) -> PathBuf {
        self.waggle_directory.join("config.toml")
    }

    /// Returns the directory of the cached catalog indexes. They can be regenerated, so a new format uses a new
    /// directory instead of a migration.
    pub fn get_catalog_directory(&self) -> PathBuf {
        self.waggle_directory.join("catalog-v1")
    }

    pub fn get_flat_skills_directory(&self) -> PathBuf {
        self.waggle_directory.join("skills")
    }

    pub fn get_runs_directory(&self) -> PathBuf {
        self.waggle_directory.join("runs")
    }

    pub fn get_backups_directory(&self) -> PathBuf {
        self.waggle_directory.join("backups")
    }

    /// Returns the directory that contains the state directory of each scope.
    pub fn get_scopes_directory(&self) -> PathBuf {
        self.waggle_directory.join("scopes")
    }

    /// Returns `input_path` joined to `base_directory`, or to the home directory if its first component is `~`.
    pub fn expand_path(&self, base_directory: &Path, input_path: &Path) -> PathBuf {
        input_path
            .strip_prefix("~")
            .map_or_else(|_| base_directory.join(input_path), |rest| self.user_directory.join(rest))
    }

    /// Formats `path` for display, with `~` in place of the home directory.
    pub fn abbreviate_path(&self, path: &Path) -> String {
        match path.strip_prefix(&self.user_directory) {
            Ok(rest) => format!("~/{}", sys::to_slash_string(rest)).trim_end_matches('/').to_owned(),
            Err(_) => sys::to_slash_string(path),
        }
    }
}
