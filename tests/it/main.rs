//! Integration tests. They run the `waggle` binary in a temporary home directory, with real git, real files and
//! loopback servers.

mod agents;
mod analysis;
mod architecture;
mod archives;
mod audit_log;
mod authoring;
mod catalog;
mod ci;
mod completion;
mod diagnostics;
mod discovery;
mod distribution;
mod documentation;
mod everyday_commands;
mod examples;
mod gate;
mod generated;
mod git;
mod http;
mod import;
mod local_modifications;
mod malicious_input;
mod mcp;
mod mcp_check;
mod packs;
mod plugins;
mod policy;
mod project_files;
mod properties;
mod publishers;
mod publishing;
mod registry;
mod reliability;
mod report_schemas;
mod resolution;
mod restore;
mod run;
mod safety;
mod search;
mod show;
mod skill_parsing;
mod skill_states;
#[cfg(unix)]
mod snapshots;
mod sources;
mod status;
mod suggest;
mod support;
#[cfg(unix)]
mod terminal;
mod update;
mod usage_errors;
mod verify;
#[cfg(any(windows, debug_assertions))]
mod windows;
