//! The files that coding agents load by themselves. `audit scan` reads them all, and `--grant edit` writes none.

mod discovery;
mod error;
mod locations;
mod modules;
mod references;

pub use discovery::{AgentFile, Discovery, discover_for_user, discover_in_project};
pub use locations::{FileRole, is_agent_path};
pub use references::parse_structured;

pub use self::error::AgentFileError;
