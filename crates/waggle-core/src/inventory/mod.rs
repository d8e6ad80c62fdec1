//! Lists the installed packages of each kind, with their state.

pub mod catalog_sources;
mod error;
pub mod packs;
pub mod plugins;
pub mod server_health;
pub mod servers;
pub mod skills;
mod state;

pub use state::{PackageScope, PackageState, open_user_workspace};

pub use self::error::InventoryError;
