//! Identifiers, digests, file trees, package formats, and the manifest and lockfile formats. This crate does no I/O.

pub mod archive;
pub mod error;
pub mod package;
pub mod project;
pub mod secrets;
pub mod text;

pub use error::{Code, Error, Exit, Result};
