//! Language-independent models of side effects, and the rules that each effect triggers.

mod execution;
mod file_table;
mod files;
mod network;
mod paths;

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use waggle_types::secrets::has_secret_suffix;

pub(super) use self::execution::Executor;
pub(super) use self::file_table::FileTable;
pub(super) use self::paths::{join_paths, normalize_path, split_path};
use super::TaintAnalyzer;
use super::models::MODELS;
use super::taint::Taint;
use super::value::Value;

const MAX_PERMISSION_LENGTH: usize = 120;

/// Returns `true` if `name` is uppercase and contains an underscore, like an environment variable. A name such as `KEY`
/// or `token` is assumed to be a script variable.
fn is_environment_variable_name(name: &str) -> bool {
    name.contains('_') && name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
}

impl TaintAnalyzer<'_> {
    /// Returns the value of the environment variable `name`.
    pub(super) fn read_variable(&mut self, name: &str) -> Value {
        if let Some(directory) = MODELS.directories.get(name) {
            return Value::literal(directory);
        }
        if name.len() > MAX_PERMISSION_LENGTH || !is_environment_variable_name(name) || !has_secret_suffix(name) {
            let mut value = Value::unknown();
            value.add_identity(FixedState::default().hash_one(name) as u32);
            return value;
        }
        self.permissions.secrets.insert(name.to_owned());
        let mut vendors = MODELS.vendors.iter();
        let vendor = vendors.position(|vendor| vendor.variables.iter().any(|prefix| name.starts_with(prefix)));
        Value::opaque(self.add_origin(Taint::API_KEY | vendor.map_or(Taint::NONE, Taint::for_vendor)))
    }
}
