//! The catalog that is embedded in the binary. Each release is an immutable `<name>/<version>` directory.

use std::collections::BTreeMap;

use include_dir::{Dir, DirEntry, include_dir};
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};
use waggle_sys as sys;
use waggle_types::error::Result;

use waggle_types::package::{File, Kind, Name, PACK_FILE, Pack, Tree};
use waggle_types::project::parse_versioned_toml;

static SKILLS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/builtin/skills");
static PACKS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/builtin/packs");
pub static PRESETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/builtin/presets");
pub static WORKFLOWS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/builtin/workflows");
pub static ABILITIES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/builtin/abilities");
pub static COMMANDS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/builtin/commands");

pub const SKILL_TEMPLATE: &str = include_str!("skill-template.md");
pub const PACK_TEMPLATE: &str = include_str!("pack-template.toml");
pub const ABILITY_TEMPLATE: &str = include_str!("ability-template.toml");
pub const REVIEW_PRESET: &str = include_str!("review.toml");
pub const PUBLISHERS: &str = include_str!("publishers.txt");
pub const SOURCES: &str = include_str!("sources.toml");

/// One version of one built-in package.
#[derive(Debug, Clone)]
pub struct BuiltinRelease {
    pub kind: Kind,
    pub name: Name,
    pub version: Version,
    directory: &'static Dir<'static>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
pub struct BuiltinCategory {
    pub id: String,
    pub title: String,
}

fn list_package_directories(kind: Kind) -> impl Iterator<Item = &'static Dir<'static>> {
    let root = match kind {
        Kind::Skill => Some(&SKILLS),
        Kind::Pack => Some(&PACKS),
        _ => None,
    };
    root.into_iter().flat_map(Dir::dirs)
}

fn get_directory_name(directory: &'static Dir<'static>) -> &'static str {
    directory.path().file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

pub fn list_names(kind: Kind) -> impl Iterator<Item = &'static str> {
    list_package_directories(kind).map(get_directory_name)
}

/// Returns every release of the package `name`, oldest first.
pub fn list_releases(kind: Kind, name: &Name) -> Vec<BuiltinRelease> {
    let directories = list_package_directories(kind)
        .filter(|package| get_directory_name(package) == name.as_str())
        .flat_map(Dir::dirs);
    let mut releases: Vec<_> = directories
        .filter_map(|directory| {
            Some(BuiltinRelease {
                kind,
                name: name.clone(),
                version: get_directory_name(directory).parse().ok()?,
                directory,
            })
        })
        .collect();
    releases.sort_by(|a, b| a.version.cmp(&b.version));
    releases
}

/// Returns the newest release of the package `name` that matches `range`.
pub fn find_newest_release(kind: Kind, name: &Name, range: &VersionReq) -> Option<BuiltinRelease> {
    list_releases(kind, name).into_iter().rfind(|release| range.matches(&release.version))
}

/// Returns the newest release of every package of `kind`.
pub fn list_latest_releases(kind: Kind) -> impl Iterator<Item = BuiltinRelease> {
    list_names(kind).filter_map(move |name| list_releases(kind, &name.parse().ok()?).pop())
}

pub fn load_categories() -> Result<Vec<BuiltinCategory>> {
    #[derive(Deserialize)]
    struct CategoriesFile {
        #[serde(rename = "families")]
        categories: Vec<BuiltinCategory>,
    }
    Ok(parse_versioned_toml::<CategoriesFile>(include_str!("families.toml"), 1)?.categories)
}

impl BuiltinRelease {
    pub fn load_tree(&self) -> Result<Tree> {
        let mut files = BTreeMap::new();
        let mut pending_entries: Vec<_> = self.directory.entries().iter().collect();
        while let Some(entry) = pending_entries.pop() {
            pending_entries.extend(entry.children());
            if let DirEntry::File(file) = entry {
                let path = sys::to_slash_string(&sys::get_relative_path(file.path(), self.directory.path()));
                files.insert(path.parse()?, File::new(file.contents(), false));
            }
        }
        Tree::new(files)
    }

    pub fn parse_pack(&self) -> Result<Pack> {
        let file = self.directory.get_file(self.directory.path().join(PACK_FILE));
        Pack::parse(file.map_or_default(include_dir::File::contents))
    }
}
