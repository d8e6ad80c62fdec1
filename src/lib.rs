//! The `waggle` command. This library exists for its tests, and has no stable interface.

pub mod commands;
mod error;
mod ops;
mod output;
mod pickers;
