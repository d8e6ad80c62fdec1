//! The input of a catalog search, and the counts by category.

use serde::{Deserialize, Serialize};
use waggle_types::package::{Kind, Name};

#[derive(Debug, Clone, Default)]
pub struct SearchQuery {
    pub kind: Option<Kind>,
    pub category: Option<String>,
    pub source: Option<Name>,
    pub limit: usize,
}

/// The number of packages of one kind in one category.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CategoryCount {
    pub category: String,
    pub kind: Kind,
    pub count: usize,
}
