//! The list of the documents that contain one term.

use std::ops::Range;

/// The position of a document in its index.
pub type DocumentId = u32;

const FIELD_SHIFT: u32 = 8;
const DOCUMENT_SHIFT: u32 = 10;
pub(super) const MAX_DOCUMENTS: DocumentId = 1 << (u32::BITS - DOCUMENT_SHIFT);
/// The number of steps into which one unit of a posting's weight is quantized.
const WEIGHT_SCALE: f32 = 40.0;

/// The most significant part of a document in which a term occurs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    #[default]
    Body,
    Heading,
    /// The description or a tag.
    Summary,
    Name,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Posting {
    pub document_id: DocumentId,
    pub field: Field,
    /// How strongly the term describes the document. It does not depend on other documents, so the weights of
    /// different indexes are comparable.
    pub weight: f32,
}

/// Postings in ascending order of document, each packed into four little-endian bytes.
#[derive(Debug, Clone, Default)]
pub struct PostingList(Vec<u8>);

impl PostingList {
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn push(&mut self, Posting { document_id, field, weight }: Posting) {
        let quantized_weight = ((weight * WEIGHT_SCALE).round() as u8).max(1);
        let packed = document_id << DOCUMENT_SHIFT | (field as u32) << FIELD_SHIFT | u32::from(quantized_weight);
        self.0.extend(packed.to_le_bytes());
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Posting> {
        Self::unpack(self.0.as_chunks().0)
    }

    /// Returns the postings of the documents in `range`.
    pub(super) fn iter_range(&self, range: &Range<DocumentId>) -> impl Iterator<Item = Posting> + use<'_> {
        let packed = self.0.as_chunks().0;
        let find = |id| packed.partition_point(|bytes| u32::from_le_bytes(*bytes) >> DOCUMENT_SHIFT < id);
        Self::unpack(packed.get(find(range.start)..find(range.end)).unwrap_or_default())
    }

    fn unpack(postings: &[[u8; 4]]) -> impl ExactSizeIterator<Item = Posting> {
        postings.iter().map(|bytes| {
            let packed = u32::from_le_bytes(*bytes);
            Posting {
                document_id: packed >> DOCUMENT_SHIFT,
                field: [Field::Body, Field::Heading, Field::Summary, Field::Name][(packed >> FIELD_SHIFT & 3) as usize],
                weight: f32::from(packed as u8) / WEIGHT_SCALE,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_posting_survives_packing_and_a_large_weight_saturates() {
        let mut list = PostingList::default();
        let last = Posting { document_id: MAX_DOCUMENTS - 1, field: Field::Name, weight: 2.5 };
        list.push(Posting { document_id: 0, field: Field::Body, weight: 1000.0 });
        list.push(last);
        let postings: Vec<_> = PostingList::from_bytes(list.as_bytes().to_vec()).iter().collect();
        assert_eq!(postings, [Posting { document_id: 0, field: Field::Body, weight: 255.0 / WEIGHT_SCALE }, last]);
    }
}
