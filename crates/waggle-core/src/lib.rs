//! Resolves, fetches, installs and verifies the packages of a workspace. [`sync`] is the pipeline for every change.

pub mod agent_files;
pub mod agents;
pub mod audit_log;
pub mod builtin;
pub mod cache;
pub mod catalog;
pub mod config;
mod context;
pub mod frontend;
pub mod git;
pub mod http;
pub mod installer;
pub mod inventory;
pub mod kinds;
pub mod policy;
pub mod privacy;
pub mod project_dependencies;
pub mod requirements;
pub mod resolver;
pub mod scan;
pub mod search;
pub mod sources;
pub mod suggest;
pub mod sync;
pub mod target_agents;
pub mod verify;
pub mod workspace;

pub use context::{Context, PathArgumentError};
