//! Runs a turn on an installed coding agent, using version 1 of the Agent Client Protocol (ACP).
//!
//! The agent decides when to request permission, so the workspace is also checked for edits after each turn.

mod client;
mod connection;
mod edits;
mod error;
mod permissions;
mod recovery;
mod tool_calls;
mod transport;
mod updates;

pub(super) use self::client::AcpClient;
