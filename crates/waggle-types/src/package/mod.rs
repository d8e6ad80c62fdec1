//! Package identifiers, file trees, digests, and the metadata formats of skills, plugins, packs and MCP servers.

mod assessment;
mod digest;
mod file_hashes;
pub mod frontmatter;
mod kind;
pub mod limits;
pub mod links;
pub mod lint;
pub mod marketplace;
mod name;
mod npm_range;
mod pack;
mod package_id;
mod package_id_spec;
pub mod patch;
mod path;
pub mod plugin;
pub mod server;
pub mod skill;
mod tree;
pub mod version;

pub use assessment::{Permissions, Severity};
pub use digest::Digest;
pub use file_hashes::{DifferenceKind, FileDifference, FileHashEntry, FileHashes};
pub use kind::{DirectoryFormat, InstallRoot, Kind, Storage};
pub use name::Name;
pub use npm_range::{InvalidNpmRange, NpmRange};
pub use pack::{InvalidPack, PACK_FILE, Pack};
pub use package_id::{KindMismatch, PackageId};
pub use package_id_spec::{CatalogId, FullName, InvalidFullName, PackageIdSpec};
pub use path::{RelPath, is_invalid_on_windows};
pub use plugin::Plugin;
pub use server::Server;
pub use skill::Skill;
pub use tree::{File, Tree, TreeError};
