//! Finds the plugins in a source, by their manifests and by the marketplace files that list them.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;
use waggle_sys::parallel;
use waggle_types::error::{LogError, Result};
use waggle_types::package::marketplace::Marketplace;
use waggle_types::package::plugin::{COMPONENT_PATHS, MANIFEST_PATHS, PLUGIN_FILE};
use waggle_types::package::{Name, RelPath, Tree, marketplace, plugin, skill};
use waggle_types::text;

use super::browse::is_template_or_fixture;
use super::checkout::{MarketplacePlugin, PackageQuery, SourceCheckout};
use super::error::SourceError;
use super::select::PackageCandidate;
use super::source_fs::{self, NodeKind, ResolvedPath, join_path, list_ancestors, split_path};

impl SourceCheckout<'_> {
    /// Returns whether `start_path` is a plugin that is not also a skill.
    pub fn is_plugin(&self) -> Result<bool> {
        Ok(self.is_directory_without_skill(&self.start_path)?
            && self.has_any_path(&self.start_path, &MANIFEST_PATHS)?)
    }

    fn is_directory_without_skill(&self, path: &str) -> Result<bool> {
        let ResolvedPath::Inside(directory, NodeKind::Directory) = source_fs::resolve_path(&*self.source_fs, path)?
        else {
            return Ok(false);
        };
        Ok(!self.source_fs.list_directory(&directory)?.keys().any(|name| skill::is_skill_file(name)))
    }

    /// Returns whether `start_path` has a marketplace file or a plugin manifest, and contains no skill.
    pub fn has_only_plugins(&self) -> Result<bool> {
        let has_plugins = self.has_any_path(&self.start_path, &marketplace::FILES)?
            || self.has_any_path(&self.start_path, &MANIFEST_PATHS)?;
        Ok(has_plugins && self.find_files(skill::SKILL_FILE)?.is_empty())
    }

    fn has_any_path(&self, directory: &str, relative_paths: &[&str]) -> Result<bool> {
        for relative_path in relative_paths {
            if matches!(
                source_fs::resolve_path(&*self.source_fs, &join_path(directory, relative_path))?,
                ResolvedPath::Inside(..)
            ) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns the plugins that the marketplace at `start_path` lists. If there are none, returns the outermost
    /// directories with a plugin manifest, or else `start_path` as a plugin without a manifest.
    pub(super) fn list_plugins(&self) -> Result<Vec<PackageCandidate>> {
        let marketplace_entries = self.load_marketplace(&self.start_path)?;
        if !marketplace_entries.is_empty() {
            return Ok(marketplace_entries.iter().map(|entry| self.create_candidate(entry)).collect());
        }
        let directories = Some(self.find_manifest_directories()?).filter(|directories| !directories.is_empty());
        self.read_plugin_summaries(
            directories.map_or_else(|| self.find_manifestless_plugin().map(|directory| vec![directory]), Ok)?,
        )
    }

    /// Returns each directory that an agent could load as a plugin. A directory that is also a skill is omitted,
    /// because the skill scan covers all its files.
    pub fn list_plugins_to_scan(&self) -> Result<Vec<PackageCandidate>> {
        let mut directories = BTreeSet::from_iter(self.find_manifest_directories()?);
        let marketplace_entries = self.load_marketplace(&self.start_path)?;
        directories.extend(
            marketplace_entries
                .iter()
                .filter_map(|entry| entry.directory.clone().ok())
                .filter(|directory| *directory != self.start_path),
        );
        if directories.is_empty() && self.has_any_path(&self.start_path, &["hooks/hooks.json", ".lsp.json"])? {
            directories.insert(self.start_path.clone());
        }
        let mut plugins = Vec::new();
        for directory in directories {
            if self.is_directory_without_skill(&directory)? {
                plugins.push(directory);
            }
        }
        self.read_plugin_summaries(plugins)
    }

    /// Returns the outermost directories that have a plugin manifest.
    fn find_manifest_directories(&self) -> Result<Vec<String>> {
        if self.has_any_path(&self.start_path, &MANIFEST_PATHS)? {
            return Ok(vec![self.start_path.clone()]);
        }
        let paths = self.find_files(PLUGIN_FILE)?;
        let directories =
            paths.iter().filter_map(|path| MANIFEST_PATHS.iter().find_map(|manifest| path.strip_suffix(manifest)));
        let directories: BTreeSet<_> = directories.map(|directory| directory.trim_end_matches('/')).collect();
        let is_outermost = |directory: &str| !list_ancestors(directory).any(|parent| directories.contains(parent));
        let plugin_directories = directories
            .iter()
            .filter(|directory| is_outermost(directory) && !is_template_or_fixture(self.get_relative_path(directory)));
        Ok(plugin_directories.map(|directory| (*directory).to_owned()).collect())
    }

    /// Returns a candidate for each of `directories`, with the name and the description from its plugin manifest.
    fn read_plugin_summaries(&self, directories: Vec<String>) -> Result<Vec<PackageCandidate>> {
        let get_manifest_paths = |directory: &str| MANIFEST_PATHS.map(|manifest| join_path(directory, manifest));
        for directory in &directories {
            self.queue_prefetch(&get_manifest_paths(directory));
        }
        parallel::try_map(&directories, |directory| {
            let files = get_manifest_paths(directory).into_iter().map(|path| self.read_file(&path));
            let manifest = files.filter_map(Result::transpose).next().transpose()?;
            let (name, description) = manifest.map_or_default(|file| plugin::read_summary(file.bytes()));
            let name = name.or_else(|| Name::slugify(self.get_default_name(directory)));
            Ok(PackageCandidate { path: directory.clone(), name, description, is_internal: false, error: None })
        })
    }

    /// Returns the directory of a plugin without a manifest: `start_path`, or its only entry if that is a directory
    /// with plugin components, as in an archive with a top-level directory.
    fn find_manifestless_plugin(&self) -> Result<String> {
        let ResolvedPath::Inside(start_directory, NodeKind::Directory) =
            source_fs::resolve_path(&*self.source_fs, &self.start_path)?
        else {
            return Err(SourceError::NotAPlugin { label: self.label.to_string() }.into());
        };
        Ok(match Vec::from_iter(self.source_fs.list_directory(&start_directory)?).as_slice() {
            [(only_child, NodeKind::Directory)]
                if self.has_any_path(&join_path(&start_directory, only_child), &COMPONENT_PATHS)? =>
            {
                join_path(&start_directory, only_child)
            }
            _ => self.start_path.clone(),
        })
    }

    fn create_candidate(
        &self,
        MarketplacePlugin { name, description, directory, .. }: &MarketplacePlugin,
    ) -> PackageCandidate {
        let error = directory.as_ref().err().map(|reason| {
            SourceError::UnsupportedPluginSource { name: name.clone(), reason: reason.to_string() }.into()
        });
        let path = directory.clone().unwrap_or_default();
        let description = description.clone();
        // A marketplace may list hundreds of external plugins. Marking them internal suppresses a warning for each
        // when the user selects a different plugin.
        PackageCandidate { path, name: Some(name.clone()), description, is_internal: error.is_some(), error }
    }

    /// Returns the entries of the marketplace files in `directory`. The result is cached.
    fn load_marketplace(&self, directory: &str) -> Result<Arc<[MarketplacePlugin]>> {
        let mut cache = parallel::lock_mutex(&self.marketplaces);
        if let Some(entries) = cache.get(directory) {
            return Ok(entries.clone());
        }
        let mut entries = Vec::new();
        let mut seen_names = BTreeSet::new();
        let paths = marketplace::FILES.map(|file| join_path(directory, file));
        self.queue_prefetch(&paths);
        for path in paths {
            let Some(file) = self.read_file(&path)? else { continue };
            let text = text::decode(file.bytes());
            let marketplace: Marketplace<'_> = match serde_json::from_str(&text) {
                Ok(marketplace) => marketplace,
                // Outside an agent's directory, a `marketplace.json` may belong to an unrelated tool.
                Err(_) if split_path(&path).0 == directory => continue,
                Err(error) => {
                    return Err(SourceError::InvalidMarketplace { path: self.format_path(&path), source: error }.into());
                }
            };
            let marketplace_entries = marketplace
                .plugins
                .iter()
                .filter_map(|raw_entry| parse_marketplace_entry(&marketplace, directory, raw_entry.get()));
            entries.extend(marketplace_entries.filter(|entry| seen_names.insert(entry.name.clone())));
        }
        Ok(cache.entry(directory.to_owned()).or_insert(entries.into()).clone())
    }

    /// Returns the name of the plugin at `query.path`, and its definition from the nearest marketplace that lists it.
    pub(super) fn identify_plugin(&self, query: PackageQuery<'_>, tree: &Tree) -> Result<(Name, Option<String>)> {
        let ancestors = std::iter::successors(Some(query.path), |path| (!path.is_empty()).then(|| split_path(path).0));
        for directory in ancestors.filter(|_| !query.is_from_catalog) {
            let entries = self.load_marketplace(directory)?;
            let matching_entries: Vec<_> =
                entries.iter().filter(|entry| entry.directory.as_deref() == Ok(query.path)).collect();
            match (matching_entries.iter().find(|entry| Some(&entry.name) == query.name), &matching_entries[..]) {
                (Some(entry), _) | (None, [entry]) => return Ok((entry.name.clone(), entry.definition.clone())),
                (None, []) => {}
                (None, _) => {
                    return Err(SourceError::AmbiguousPlugin {
                        requested_name: query.name.cloned(),
                        names: matching_entries.iter().map(|entry| entry.name.clone()).collect(),
                    }
                    .into());
                }
            }
        }
        let manifest = MANIFEST_PATHS.iter().find_map(|path| tree.files().get(*path));
        let declared_name = manifest.and_then(|file| plugin::read_summary(file.bytes()).0);
        let name = declared_name.or(query.name.cloned()).or_else(|| Name::slugify(self.get_default_name(query.path)));
        Ok((name.ok_or(SourceError::UnnamedPlugin)?, None))
    }
}

/// Parses `json`, one plugin entry of the marketplace in `marketplace_directory`. Returns `None` without a valid name.
fn parse_marketplace_entry(
    marketplace: &Marketplace<'_>,
    marketplace_directory: &str,
    json: &str,
) -> Option<MarketplacePlugin> {
    let entry_json: Value = serde_json::from_str(json).ok_or_log("cannot parse a marketplace entry")?;
    let directory = match marketplace
        .resolve_source_directory(&entry_json["source"])
        .map(|directory| RelPath::parse_directory(&directory))
    {
        Some(Ok(directory)) => Ok(join_path(marketplace_directory, directory.as_ref().map_or("", RelPath::as_str))),
        Some(Err(_)) => Err("its source path is outside the marketplace directory"),
        None if entry_json["source"]["source"] == "command" => Err("its source would run a command"),
        None => Err("its source is external; run `waggle marketplace add NAME LOCATION`, then install it by name"),
    };
    let description = entry_json["description"].as_str().unwrap_or_default().to_owned();
    Some(MarketplacePlugin {
        name: Name::slugify(entry_json["name"].as_str()?)?,
        description,
        directory,
        definition: marketplace::extract_definition(json),
    })
}
