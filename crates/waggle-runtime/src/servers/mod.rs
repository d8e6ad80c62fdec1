//! Starts the installed MCP servers, and checks their tools.

pub mod check;
mod error;
pub mod launch;

pub use self::error::ServerLockError;
