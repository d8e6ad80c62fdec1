//! The operations that implement the commands. Each operation takes options and returns a report.
//!
//! These modules do not print, and do not import each other.

pub(crate) mod agents;
pub(crate) mod authoring;
pub(crate) mod cache;
pub(crate) mod completion;
pub(crate) mod enable;
pub(crate) mod import;
pub(crate) mod install;
pub(crate) mod list;
pub(crate) mod local_modifications;
pub(crate) mod log;
pub(crate) mod publish;
pub(crate) mod remove;
pub(crate) mod review;
pub(crate) mod rollback;
pub(crate) mod sbom;
pub(crate) mod search;
pub(crate) mod show;
pub(crate) mod sources;
pub(crate) mod status;
pub(crate) mod suggest;
pub(crate) mod update;
