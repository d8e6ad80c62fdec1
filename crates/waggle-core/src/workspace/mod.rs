//! The manifest, lockfile and checksum file of a scope, read while holding the scope's advisory lock.

mod catalog;
mod error;
mod policy;

use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use catalog::create_source_setting;
use waggle_sys as sys;
use waggle_sys::LockMode;
use waggle_types::error::{Annotate, Error, LogError, Result};
use waggle_types::package::limits::{MAX_CHECKSUM_FILE_BYTES, MAX_LOCKFILE_BYTES, MAX_MANIFEST_BYTES};
use waggle_types::package::skill::SKILL_FILE;
use waggle_types::package::{Digest, FileHashes, InstallRoot, Kind, Name, PackageId, PackageIdSpec, Tree};
use waggle_types::project::{
    CHECKSUM_FILE, Checksums, LOCK_FILE, LockedPackage, LockedSource, Lockfile, MANIFEST_FILE, ManifestFile,
};
use waggle_types::secrets::Sensitivity;
use waggle_types::text;

pub use self::error::WorkspaceError;
use crate::cache::PackageCache;
use crate::catalog::SourceList;
use crate::config::{Scope, ScopeKind};
use crate::git::WorkingTree;
use crate::installer::{ExecutableModes, KnownFiles, Receipts, disk};
use crate::policy::{NamedPolicy, read_manifest};
use crate::privacy::{self, FileClassifier};
use crate::sources::{FetchRequest, LockedLayout};
use crate::{Context, builtin, installer};

/// The project files of one scope. The scope's advisory lock is held until this value is dropped.
pub struct Workspace {
    pub scope: Scope,
    pub manifest: ManifestFile,
    pub lockfile: Lockfile,
    /// Whether `lockfile` was merged from both sides of a git conflict.
    pub is_lockfile_conflicted: bool,
    pub lockfile_bytes: Option<Vec<u8>>,
    pub checksum_file_bytes: Option<Vec<u8>>,
    /// The shared skills directory, with symlinks resolved.
    pub skills_directory: PathBuf,
    /// The resolved install root of each kind.
    install_roots: BTreeMap<Kind, OnceLock<Result<PathBuf>>>,
    checksums: OnceLock<Result<Checksums>>,
    receipts: OnceLock<Result<Receipts>>,
    inherited_policies: OnceLock<Result<Vec<NamedPolicy>>>,
    user_manifest: OnceLock<Result<ManifestFile>>,
    source_list: OnceLock<Result<SourceList>>,
    cache: PackageCache,
    _lock: Option<std::fs::File>,
}

impl Workspace {
    /// Opens the workspace of `context.scope` for reading, with a shared lock.
    pub fn open_shared(context: &Context<'_>) -> Result<Self> {
        Self::open(context, &context.scope, LockMode::Shared)
    }

    /// Opens the workspace of `context.scope` for writing, with an exclusive lock.
    pub fn open_exclusive(context: &Context<'_>) -> Result<Self> {
        context.home.require_state_directory()?;
        Self::open(context, &context.scope, LockMode::Exclusive)
    }

    /// Locks `scope` in `mode`, waiting for other commands if necessary. Recovers any interrupted transaction before it
    /// reads the project files.
    pub fn open(context: &Context<'_>, scope: &Scope, mode: LockMode) -> Result<Self> {
        let lock_handle = sys::open_lock_handle(&scope.root)?;
        let acquire_lock = |mode| {
            let on_wait = || context.frontend.note("waiting for another waggle command to finish");
            lock_handle.as_ref().map_or(Ok(()), |directory| sys::lock_file(directory, mode, on_wait))
        };
        acquire_lock(mode)?;
        if installer::has_pending_journal(scope) {
            if mode == LockMode::Shared {
                // Release the shared lock first: on Windows, upgrading it would deadlock.
                if let Some(handle) = &lock_handle {
                    handle.unlock().ok_or_log(format_args!("cannot unlock {}", scope.root.display()));
                }
                acquire_lock(LockMode::Exclusive)?;
            }
            for message in &installer::recover_journal(scope, &context.home)? {
                context.frontend.note(message);
            }
        }
        let read = |name, max_bytes| sys::read_limited(&scope.manifest_directory.join(name), max_bytes);
        let add_path_context =
            |name| move |error: Error| error.with_context(scope.format_path(&scope.manifest_directory.join(name)));
        let manifest_bytes = read(MANIFEST_FILE, MAX_MANIFEST_BYTES)?;
        let lockfile_bytes = read(LOCK_FILE, MAX_LOCKFILE_BYTES)?;
        let checksum_file_bytes = read(CHECKSUM_FILE, MAX_CHECKSUM_FILE_BYTES)?;
        let is_large = lockfile_bytes.as_ref().is_some_and(|bytes| bytes.len() > 64 << 10);
        let parse_lockfile = || lockfile_bytes.as_deref().map(Lockfile::parse).transpose();
        let (lockfile, manifest) = if is_large {
            rayon::join(parse_lockfile, || ManifestFile::parse(manifest_bytes))
        } else {
            (parse_lockfile(), ManifestFile::parse(manifest_bytes))
        };
        let manifest = manifest.map_err(add_path_context(MANIFEST_FILE))?;
        let (lockfile, is_lockfile_conflicted) = lockfile.map_err(add_path_context(LOCK_FILE))?.unwrap_or_default();
        let skills_directory = sys::resolve_symlinks(&scope.get_skills_directory())?;
        Ok(Self {
            scope: scope.clone(),
            manifest,
            lockfile,
            is_lockfile_conflicted,
            lockfile_bytes,
            checksum_file_bytes,
            skills_directory,
            install_roots: Kind::ALL.map(|kind| (kind, OnceLock::new())).into(),
            checksums: OnceLock::new(),
            receipts: OnceLock::new(),
            inherited_policies: OnceLock::new(),
            user_manifest: OnceLock::new(),
            source_list: OnceLock::new(),
            cache: context.get_package_cache(),
            _lock: lock_handle,
        })
    }

    /// Returns the parsed checksum file. A file with git conflict markers is treated as empty, because it can be
    /// regenerated from the lockfile.
    pub fn get_checksums(&self) -> Result<&Checksums> {
        let parse = || {
            let bytes = self
                .checksum_file_bytes
                .as_deref()
                .filter(|bytes| !Checksums::has_conflict_markers(bytes))
                .unwrap_or_default();
            Checksums::parse(bytes).map_err(|error| error.with_context(self.format_project_file_path(CHECKSUM_FILE)))
        };
        self.checksums.get_or_init(parse).as_ref().map_err(Error::clone)
    }

    /// Fails if the scope has no manifest. Without one, a sync would remove every locked package.
    pub fn require_manifest(&self) -> Result<()> {
        if self.manifest.exists() {
            return Ok(());
        }
        let directory = self.scope.manifest_directory.clone();
        Err(match self.lockfile_bytes {
            Some(_) => WorkspaceError::LockfileWithoutManifest { directory }.into(),
            None => WorkspaceError::MissingManifest { directory }.into(),
        })
    }

    pub fn get_user_manifest(&self, context: &Context<'_>) -> Result<&ManifestFile> {
        if self.scope.kind == ScopeKind::User {
            return Ok(&self.manifest);
        }
        let file = context.home.waggle_directory.join(MANIFEST_FILE);
        let read = || read_manifest(&file).map_err(|error| error.with_context(context.home.abbreviate_path(&file)));
        self.user_manifest.get_or_init(read).as_ref().map_err(Error::clone)
    }

    pub fn get_receipts(&self) -> Result<&Receipts> {
        let read = || {
            let Some(receipts) = Receipts::read(&self.scope.state_directory)? else {
                return Ok(Receipts::new(&self.scope));
            };
            // Without a manifest or a lockfile, this may be a new project at the path of a deleted one.
            if self.manifest.exists() || self.lockfile_bytes.is_some() {
                return Ok(receipts);
            }
            let mut new_receipts = Receipts::new(&self.scope);
            new_receipts.adopted = receipts.adopted;
            new_receipts.disabled = receipts.disabled;
            Ok(new_receipts)
        };
        self.receipts.get_or_init(read).as_ref().map_err(Error::clone)
    }

    /// Returns the digest of the tree that waggle last wrote to the install directory of `package_id` on this machine.
    pub fn get_installed_digest(&self, package_id: &PackageId) -> Option<Digest> {
        let receipts = self.get_receipts().ok_or_log("cannot read the install receipts")?;
        receipts.installed_digests.get(package_id)?.get(&self.get_install_directory(package_id)?).copied()
    }

    /// Returns whether `actual_hashes` match a version that was installed before the lockfile changed, as happens
    /// after a `git pull`.
    pub fn is_from_earlier_lockfile(&self, package_id: &PackageId, actual_hashes: &FileHashes) -> bool {
        self.get_installed_digest(package_id).is_some_and(|installed_digest| {
            self.lockfile.packages.get(package_id).is_some_and(|locked| locked.digest != installed_digest)
                && actual_hashes.compute_digest() == installed_digest
        })
    }

    /// Formats the path of the project file `name`, such as `waggle.lock`, for display.
    pub fn format_project_file_path(&self, name: &str) -> String {
        self.scope.format_path(&self.scope.manifest_directory.join(name))
    }

    /// Returns the directory, without symlinks, that contains the installed packages of `kind`. Fails if
    /// it is outside the scope.
    pub fn get_install_root(&self, kind: Kind) -> Result<Option<&PathBuf>> {
        match (kind.install_root(), self.install_roots.get(&kind)) {
            (Some(InstallRoot::SharedSkills), _) => Ok(Some(&self.skills_directory)),
            (Some(InstallRoot::Managed(name)), Some(resolved_root)) => {
                let resolve_root = || self.scope.resolve_write_path(&self.scope.get_waggle_subdirectory(name));
                resolved_root.get_or_init(resolve_root).as_ref().map(Some).map_err(Error::clone)
            }
            _ => Ok(None),
        }
    }

    /// Returns the install directory of `package_id`, if its kind has one and that is inside the scope.
    pub fn get_install_directory(&self, package_id: &PackageId) -> Option<PathBuf> {
        Some(self.get_install_root(package_id.kind).ok()??.join(package_id.name.as_str()))
    }

    pub fn has_install_directory(&self, package_id: &PackageId) -> bool {
        self.get_install_directory(package_id).is_some_and(|directory| disk::exists(&directory))
    }

    pub fn format_install_directory(&self, package_id: &PackageId) -> String {
        let parent = self.scope.get_install_root(package_id.kind).unwrap_or_else(|| self.scope.get_skills_directory());
        self.scope.format_path(&parent.join(package_id.name.as_str()))
    }

    /// Returns the resolved path of `locked_source`, or `None` if it is not a path source or its path is rejected.
    pub fn get_source_path(&self, locked_source: &LockedSource) -> Option<PathBuf> {
        let LockedSource::Path { path, .. } = locked_source else { return None };
        self.scope.resolve_stored_path(path).ok_or_log(format_args!("cannot resolve the source path {path}"))
    }

    /// Returns whether the path `source` exists or is expected to. A path that is outside the project, or that git
    /// ignores, may be absent on a teammate's machine.
    pub fn is_source_required(&self, source: &Path) -> bool {
        let is_committed = || {
            let working_tree = WorkingTree::get_cached(&self.scope.root);
            let is_ignored =
                [source, &source.join(SKILL_FILE)].iter().any(|it| working_tree.find_ignore_rule(it).is_some());
            source.starts_with(&self.scope.root) && !is_ignored
        };
        source.exists() || (self.scope.kind == ScopeKind::Project && is_committed())
    }

    /// Fails if `locked_source` is a server entry that contains a secret. An entry that is already in the lockfile is
    /// accepted, and `waggle status` reports it.
    pub fn reject_new_secrets(&self, package_id: &PackageId, locked_source: &LockedSource) -> Result<()> {
        let locked_server = self.lockfile.packages.get(package_id).and_then(|locked| locked.source.server());
        match locked_source.server().filter(|server| locked_server != Some(server)) {
            Some(server) if locked_source.get_catalog_source().is_some() => server.check_secrets(Sensitivity::Secret),
            Some(server) => server.check_secrets(self.scope.get_secret_threshold()),
            None => Ok(()),
        }
    }

    /// Returns the locked files of `package_id` that a new install from this machine would exclude as private.
    pub fn list_locked_private_files(&self, package_id: &PackageId, locked: &LockedPackage) -> BTreeSet<String> {
        let paths = self.list_checksum_paths(package_id);
        let Some(source) = self.get_source_path(&locked.source) else {
            let patch = locked.patched.and_then(|_| {
                sys::read_optional(&self.scope.get_patch_path(package_id))
                    .ok_or_log(format_args!("cannot read the patch of {package_id}"))?
            });
            let is_in_patch = |path: &String| {
                patch
                    .as_ref()
                    .is_some_and(|patch| memchr::memmem::find(patch, format!("+++ b/{path}\n").as_bytes()).is_some())
            };
            return paths.filter(|path| is_in_patch(path) && privacy::is_credential_store(path, false)).collect();
        };
        let classifier = FileClassifier::for_package(&source);
        paths.filter(|path| classifier.classify_private(&source.join(path), false).is_some()).collect()
    }

    /// Returns the request that fetches exactly the files of `locked`.
    pub fn create_fetch_request(&self, package_id: &PackageId, locked: &LockedPackage) -> FetchRequest {
        let layout = LockedLayout {
            files: self.list_checksum_paths(package_id).collect(),
            has_submodules: !locked.submodules.is_empty(),
        };
        FetchRequest::Locked(locked.source.clone(), layout)
    }

    fn list_checksum_paths(&self, package_id: &PackageId) -> impl Iterator<Item = String> {
        let checksums = self.get_checksums().ok_or_log("cannot read the checksum file");
        checksums.and_then(|checksums| checksums.0.get(package_id)).into_iter().flat_map(|files| files.keys().cloned())
    }

    /// Returns whether `locked_source` is the install directory of `package_id` itself, so that the package is used in
    /// place.
    pub fn is_in_place(&self, package_id: &PackageId, locked_source: &LockedSource) -> bool {
        self.get_source_path(locked_source).is_some_and(|source| Some(source) == self.get_install_directory(package_id))
    }

    /// Returns whether agents should load `package_id`. An in-place package is never moved, so it stays active even if
    /// `manifest` disables it.
    pub fn is_active(&self, manifest: &ManifestFile, package_id: &PackageId, locked_source: &LockedSource) -> bool {
        !manifest.disabled.contains(package_id) || self.is_in_place(package_id, locked_source)
    }

    /// Returns the installed tree of `package_id`, if it is readable and its digest is `digest`.
    pub fn read_installed_tree(&self, package_id: &PackageId, digest: Digest) -> Option<Tree> {
        disk::read_tree(&self.get_install_directory(package_id)?, &self.list_known_files(package_id))
            .ok_or_log(format_args!("cannot read the installed files of {package_id}"))
            .filter(|tree| tree.digest() == digest)
    }

    /// Returns the files of the locked version of `package_id`, and of the version that was installed before the
    /// lockfile changed.
    pub fn list_known_files(&self, package_id: &PackageId) -> KnownFiles {
        let locked = self.lockfile.packages.get(package_id);
        let mut known_files = KnownFiles::new(
            locked.map_or_default(ExecutableModes::from_locked_package),
            self.list_checksum_paths(package_id),
        );
        let digest_without_checksums = locked.map(|locked| locked.digest).filter(|_| known_files.paths().is_empty());
        let previous_digest = self
            .get_installed_digest(package_id)
            .filter(|installed_digest| locked.is_none_or(|locked| locked.digest != *installed_digest));
        for tree in [digest_without_checksums, previous_digest]
            .into_iter()
            .flatten()
            .filter_map(|digest| self.cache.get(digest))
        {
            known_files = known_files.with_version(Some(&tree.get_file_hashes()));
        }
        known_files
    }

    fn list_installed_names(&self) -> impl Iterator<Item = &str> {
        self.lockfile
            .packages
            .keys()
            .map(|package_id| &package_id.name)
            .chain(self.lockfile.packs.keys())
            .map(Name::as_str)
    }

    /// Warns if `name` is confusable with the name of a built-in or installed package.
    pub fn warn_if_confusable(&self, context: &Context<'_>, name: &Name) {
        let builtin = [Kind::Skill, Kind::Pack]
            .into_iter()
            .flat_map(builtin::list_names)
            .map(|known_name| (known_name, "built-in"));
        let installed_names = self.list_installed_names().map(|known_name| (known_name, "installed"));
        let mut known_names = builtin.map(|(known_name, origin)| (known_name as &str, origin)).chain(installed_names);
        if let Some((known_name, origin)) = known_names.find(|(known_name, _)| name.is_confusable_with(known_name)) {
            context.frontend.warn(&format!(
                "the name `{name}` imitates the {origin} `{known_name}`; check that it is the intended package"
            ));
        }
    }

    pub fn require_locked_package(&self, package_id: &PackageId) -> Result<&LockedPackage> {
        self.lockfile.packages.get(package_id).ok_or_else(|| self.create_not_installed_error(&package_id.into()))
    }

    /// Returns the packages in `known_ids` that match a spec in `requested`. Fails if a spec matches none.
    pub fn resolve_specs(
        &self,
        requested: &[PackageIdSpec],
        known_ids: &BTreeSet<PackageId>,
    ) -> Result<BTreeSet<PackageId>> {
        let mut matched_ids = BTreeSet::new();
        for spec in requested {
            let mut matching_ids = known_ids.iter().filter(|package_id| spec.matches(package_id)).peekable();
            if matching_ids.peek().is_none() {
                return Err(self.create_not_installed_error(spec));
            }
            matched_ids.extend(matching_ids.cloned());
        }
        Ok(matched_ids)
    }

    pub fn create_not_installed_error(&self, requested: &PackageIdSpec) -> Error {
        let name = requested.name.short_name();
        let kind = requested.kind.unwrap_or(Kind::Skill);
        let installed_kind = Kind::ALL.into_iter().find(|kind| self.lockfile.contains(&kind.package_id(name)));
        let component_owner =
            self.lockfile.get_component_owners().into_iter().find(|(component, _)| requested.matches(component));
        let hint =
            match (component_owner, installed_kind, text::suggest_spelling(name.as_str(), self.list_installed_names()))
            {
                (Some((_, plugin)), ..) => format!(
                    "it is a component of the plugin `{0}`; use a plugin command, such as `waggle plugin show {0}`",
                    plugin.name
                ),
                (_, Some(kind), _) => {
                    format!("it is a {}; use a command for that kind, such as `waggle {kind} show {name}`", kind.noun())
                }
                _ if self.has_install_directory(&kind.package_id(name)) => {
                    format!(
                        "`{}` is not managed by waggle, so waggle does not modify it",
                        self.format_install_directory(&kind.package_id(name))
                    )
                }
                (.., Some(suggestion)) => suggestion,
                _ => {
                    let list_command = requested.kind.map_or("status".to_owned(), |kind| format!("{kind} list"));
                    let global_hint =
                        if self.scope.kind == ScopeKind::Project { "; add `-g` for the user scope" } else { "" };
                    format!("run `waggle {list_command}` to list the installed packages{global_hint}")
                }
            };

        WorkspaceError::NotInstalled { name: name.clone(), kind: requested.kind, scope: self.scope.kind }
            .with_hint(hint)
    }
}
