//! Applies file system changes as a transaction: either every step of a plan takes effect, or none does.
//!
//! The phases are: build the plan, write the journal, stage the new content, swap it in, append to the audit log.

mod backup;
mod config_edit;
pub mod disk;
mod entries;
mod error;
mod executor;
mod journal;
mod modes;
mod placement;
mod plan;
mod receipts;
mod runtime_files;

pub use backup::create_backup;
pub use config_edit::read_config;
pub use entries::{ConfigEntry, ConfigEntryTarget};
pub use executor::apply_plan;
pub use journal::{has_pending_journal, recover_journal};
pub use modes::ExecutableModes;
pub use placement::{DirectoryTarget, OnModified, Planner};
pub use plan::{AdoptedItems, Content, Plan, Step};
pub use receipts::Receipts;
pub use runtime_files::{KnownFiles, RuntimeFiles};

pub use self::error::InstallError;
