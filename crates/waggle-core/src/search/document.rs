//! The searchable text of one item, and the weight of each part of it.

use super::postings::Field;

#[derive(Default)]
pub struct Document<'a> {
    pub name: &'a str,
    pub tags: &'a str,
    pub description: &'a str,
    pub headings: &'a str,
    pub body: &'a str,
}

/// The BM25 parameters of one part of a document.
pub(super) struct FieldWeights {
    pub field: Field,
    /// The weight of one occurrence in a text of `typical_length` words.
    weight: f32,
    /// BM25's `k1`: the number of occurrences at which the weight reaches half of its limit.
    saturation: f32,
    /// BM25's `b`: the extent to which a longer text lowers the weight.
    length_normalization: f32,
    typical_length: f32,
}

impl FieldWeights {
    const fn new(field: Field, [weight, saturation, length_normalization, typical_length]: [f32; 4]) -> Self {
        Self { field, weight, saturation, length_normalization, typical_length }
    }

    pub(super) fn compute_weight(&self, occurrence_count: usize, word_count: usize) -> f32 {
        let relative_length = word_count as f32 / self.typical_length;
        let frequency =
            occurrence_count as f32 / (1.0 - self.length_normalization + self.length_normalization * relative_length);
        self.weight * frequency * (self.saturation + 1.0) / (frequency + self.saturation)
    }
}

impl<'a> Document<'a> {
    pub(super) fn list_fields(&self) -> [(&'a str, FieldWeights); 5] {
        // A word of the description usually also scores in the body, so a document without one is compensated.
        let description_weight = if self.body.is_empty() { 1.25 } else { 1.0 };
        [
            (self.name, FieldWeights::new(Field::Name, [1.6, 0.6, 0.4, 3.0])),
            (self.tags, FieldWeights::new(Field::Summary, [1.15 * description_weight, 0.6, 0.6, 6.0])),
            (self.description, FieldWeights::new(Field::Summary, [description_weight, 1.0, 0.4, 45.0])),
            (self.headings, FieldWeights::new(Field::Heading, [0.25, 1.5, 0.5, 60.0])),
            (self.body, FieldWeights::new(Field::Body, [0.18, 4.0, 0.7, 1200.0])),
        ]
    }
}
