//! The environment and settings that every operation receives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use waggle_gate as gate;
use waggle_gate::{Assessment, ScanCache, ScannedTree};
use waggle_sys as sys;
use waggle_types::error::{Code, Diagnostic, LogError, Result};
use waggle_types::package::{Digest, Tree};
use waggle_types::project::{MANIFEST_FILE, SafeUrl};
use waggle_types::text;

use crate::audit_log::AuditLog;
use crate::cache::{PackageCache, ScanResultCache};
use crate::config::{Home, Scope, Settings};
use crate::frontend::Frontend;
use crate::git::WorkingTree;
use crate::http::Network;
use crate::policy;
use crate::sources::{PackageFetcher, SubmodulePolicy};

/// The environment of one command: its directories, scope, settings and frontend.
#[derive(Clone)]
pub struct Context<'a> {
    pub home: Home,
    /// The working directory, with symlinks resolved.
    pub cwd: PathBuf,
    pub scope: Scope,
    pub settings: Settings,
    pub offline: bool,
    /// Whether a project's reports also cover the user's packages, hooks, sources and agents.
    pub includes_user_scope: bool,
    pub frontend: &'a dyn Frontend,
    pub scan_results: Arc<ScanResultCache>,
}

impl<'a> Context<'a> {
    pub fn new(directory: Option<&Path>, global: bool, offline: bool, frontend: &'a dyn Frontend) -> Result<Self> {
        let directory = directory.unwrap_or(Path::new("."));
        let cwd = dunce::canonicalize(directory)
            .ok_or_log(format_args!("cannot resolve {}", directory.display()))
            .filter(|cwd| cwd.is_dir());
        let cwd = cwd.ok_or_else(|| PathArgumentError::NotADirectory { path: directory.into() })?;
        let home = Home::from_env()?;
        let scope = if global { Scope::for_user(&home) } else { Scope::discover(&cwd, &home) };
        if global {
            home.require_user_directory()?;
        }
        sys::set_executable_bit_probe_paths(
            &scope.root,
            [scope.root.join(".git/HEAD"), scope.manifest_directory.join(MANIFEST_FILE)],
        );
        let scan_results = Arc::new(ScanResultCache::new(&home));
        Ok(Self {
            settings: Settings::load(&home)?,
            home,
            cwd,
            scope,
            offline,
            includes_user_scope: true,
            frontend,
            scan_results,
        })
    }

    /// Resolves `argument`, the path of an output file. A symlink in the project cannot redirect it outside the
    /// project.
    pub fn resolve_output_path(&self, argument: &Path) -> Result<PathBuf> {
        let absolute_path = sys::normalize_path(&self.cwd.join(argument));
        self.reject_tracked_symlink(&absolute_path)?;
        let file = if absolute_path.starts_with(&self.scope.root) {
            self.scope.resolve_write_path(&absolute_path)?
        } else {
            sys::resolve_symlinks(&absolute_path)?
        };
        let is_usable = file.metadata().map_or(true, |metadata| metadata.is_file());
        if !is_usable {
            return Err(PathArgumentError::NotAFile { path: argument.into() }.into());
        }
        Ok(file)
    }

    /// Fails if the absolute `path` is a symlink that git tracks. A pull request could add one at the path of a file
    /// that CI writes, to overwrite a file before it is scanned.
    pub fn reject_tracked_symlink(&self, path: &Path) -> Result<()> {
        if path.is_symlink() && WorkingTree::get_cached(&self.scope.root).is_tracked(path) != Some(false) {
            return Err(PathArgumentError::TrackedSymlink { path: self.scope.format_path(path) }.into());
        }
        Ok(())
    }

    /// Formats `path` as a shell argument, relative to the working directory.
    pub fn format_path_argument(&self, path: &Path) -> String {
        let relative_path = sys::to_slash_string(&sys::get_relative_path(path, &self.cwd));
        let relative_path = if relative_path.starts_with("../") || Path::new(&relative_path).is_absolute() {
            relative_path
        } else {
            format!("./{relative_path}")
        };
        text::quote_shell_argument(&relative_path)
    }

    pub fn create_fetcher(&self) -> PackageFetcher<'_> {
        let network = Network { settings: &self.settings, frontend: self.frontend, offline: self.offline };
        PackageFetcher { scope: &self.scope, home: &self.home, network, submodule_policy: self }
    }

    /// Returns whether agents receive symlinks to installed packages. Otherwise they receive copies.
    pub fn uses_symlinks(&self) -> bool {
        self.settings.links && sys::can_create_symlinks()
    }

    pub fn get_package_cache(&self) -> PackageCache {
        PackageCache::new(&self.home)
    }

    /// Scans `tree`, or returns its cached scan result. A new result is cached unless `is_read_only` is set.
    pub fn scan_tree(&self, tree: Tree, is_read_only: bool) -> ScannedTree {
        gate::scan_tree(tree, &ScanCacheAdapter { scan_results: &self.scan_results, is_read_only })
    }

    /// Returns a copy of this context whose scope is `scope`.
    pub fn with_scope(&self, scope: &Scope) -> Self {
        Self { scope: scope.clone(), ..self.clone() }
    }

    pub fn get_audit_log(&self) -> AuditLog {
        AuditLog::new(&self.home)
    }
}

impl SubmodulePolicy for Context<'_> {
    fn check_submodule(&self, url: &SafeUrl) -> Result<()> {
        // A submodule can be fetched before the workspace is opened, so the manifests are read here.
        let user_manifest = policy::read_manifest(&self.home.waggle_directory.join(MANIFEST_FILE))?;
        let manifest = policy::read_manifest(&self.scope.manifest_directory.join(MANIFEST_FILE))?;
        let parent_policies = policy::read_parent_policies(&self.scope)?;
        let policies =
            policy::collect_policies(&self.home, &self.settings, &user_manifest, &manifest, &parent_policies);
        policy::check_submodule(&policies, &url.to_string())
    }
}

/// Adapts `ScanResultCache` to the gate's `ScanCache` trait, and skips inserts if `is_read_only` is set.
struct ScanCacheAdapter<'v> {
    scan_results: &'v ScanResultCache,
    is_read_only: bool,
}

impl ScanCache for ScanCacheAdapter<'_> {
    fn get(&self, digest: Digest) -> Option<Assessment> {
        self.scan_results.get(digest)
    }

    fn insert(&self, digest: Digest, assessment: &Assessment) {
        if !self.is_read_only {
            self.scan_results.insert(digest, assessment);
        }
    }
}

/// A path from the command line that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum PathArgumentError {
    #[error("`{path}` is not a directory")]
    NotADirectory { path: PathBuf },
    #[error("`{path}` is not a file")]
    NotAFile { path: PathBuf },
    #[error("`{path}` is a symlink that the project tracks")]
    TrackedSymlink { path: String },
}

impl Diagnostic for PathArgumentError {
    fn code(&self) -> Code {
        match self {
            Self::NotADirectory { .. } => Code::NotFound,
            Self::NotAFile { .. } => Code::Usage,
            Self::TrackedSymlink { .. } => Code::UnsafePath,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::TrackedSymlink { .. } => Some("use a path outside the project".to_owned()),
            _ => None,
        }
    }
}
