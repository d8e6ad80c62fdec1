//! Runs two-agent sessions and talks to MCP servers. This is the only async crate.

pub mod abilities;
pub mod definitions;
pub mod engine;
pub mod mcp;
pub mod runs;
pub mod servers;
