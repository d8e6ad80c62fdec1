//! The open index of one source.

use waggle_types::error::Result;
use waggle_types::package::Name;

use super::CatalogMatch;
use super::database::IndexDatabase;
use crate::search::{DocumentId, TermIndex};

pub struct SourceIndex {
    pub source: Name,
    pub is_publisher: bool,
    pub(super) database: IndexDatabase,
}

impl SourceIndex {
    /// Returns whether it is a publisher source whose packages are about the publisher's own products.
    pub fn is_vendor(&self) -> bool {
        self.is_publisher && !matches!(self.source.as_str(), "awesome-copilot" | "trailofbits")
    }

    pub fn as_term_index(&self) -> &dyn TermIndex {
        &self.database
    }

    pub fn read_match(&self, document_id: DocumentId) -> Result<Option<CatalogMatch>> {
        Ok(self.database.read_entry(document_id)?.map(|entry| CatalogMatch { source: self.source.clone(), entry }))
    }

    /// Returns the short name of each document on a line of its own.
    pub fn read_names(&self) -> Result<String> {
        Ok(self.database.read_names()?)
    }
}
