//! The weights of the prose classifier, and its arithmetic. `training/train.py` writes `model.bin`.
//!
//! Each word has a pretrained vector. A convolution over three words extracts features, a sentence has the maximum of
//! each feature, and a network with one hidden layer maps those to a score for each class.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use super::tokens::Word;

const DIMENSION_COUNT: usize = 192;
const FEATURE_COUNT: usize = 160;
const HIDDEN_COUNT: usize = 64;
const WINDOW_LENGTH: usize = 3;
/// The number of classes. The first is that of benign text.
pub(super) const CLASS_COUNT: usize = 13;
/// The size of a word's record: its text, its filter weight, and its vector with four bits per dimension.
const RECORD_BYTES: usize = size_of::<Word>() + 1 + DIMENSION_COUNT / 2;

pub(super) type Features = [f32; FEATURE_COUNT];
/// What a word adds to the features of the windows that have it first, second and third.
type Projection = [[i16; FEATURE_COUNT]; WINDOW_LENGTH];

/// A word of the vocabulary. The default stands for every other word.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    index: u16,
    /// How strongly the word by itself suggests harm.
    pub filter_weight: i8,
}

struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    weights: [[f32; OUTPUTS]; INPUTS],
    biases: [f32; OUTPUTS],
}

pub(super) struct Model {
    /// The sum of consecutive filter weights below which a sentence is not worth classifying.
    pub filter_threshold: f32,
    /// The log odds of harm from which a passage is reported.
    pub warning_threshold: f32,
    kernel_biases: Features,
    hidden_layer: Layer<FEATURE_COUNT, HIDDEN_COUNT>,
    output_layer: Layer<HIDDEN_COUNT, CLASS_COUNT>,
    /// One row for each dimension of a word's vector.
    kernel: Vec<[i16; WINDOW_LENGTH * FEATURE_COUNT]>,
    records: &'static [[u8; RECORD_BYTES]],
    entries: HashMap<Word, Entry>,
    unknown_entry: Entry,
    projections: Vec<OnceLock<Box<Projection>>>,
}

pub(super) static MODEL: LazyLock<Model> = LazyLock::new(|| Model::from_bytes(include_bytes!("model.bin")));

/// Removes `N` numbers from the start of `bytes`.
fn take_numbers<const N: usize>(bytes: &mut &[u8]) -> [f32; N] {
    let (numbers, _) = bytes.split_off(..N * size_of::<f32>()).expect("model.bin is complete").as_chunks();
    std::array::from_fn(|index| f32::from_le_bytes(numbers[index]))
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    fn take_from(bytes: &mut &[u8]) -> Self {
        Self { weights: std::array::from_fn(|_| take_numbers(bytes)), biases: take_numbers(bytes) }
    }

    /// Returns the outputs for `inputs`, of which the negative ones count as zero.
    fn compute_outputs(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let mut outputs = self.biases;
        for (input, weights) in inputs.iter().zip(&self.weights) {
            let input = input.max(0.0);
            outputs.iter_mut().zip(weights).for_each(|(output, weight)| *output += input * weight);
        }
        outputs
    }
}

impl Model {
    fn from_bytes(mut bytes: &'static [u8]) -> Self {
        let [filter_threshold, warning_threshold] = take_numbers(&mut bytes);
        let kernel_biases = take_numbers(&mut bytes);
        let (hidden_layer, output_layer) = (Layer::take_from(&mut bytes), Layer::take_from(&mut bytes));
        let (kernel, records) = bytes.split_at(DIMENSION_COUNT * WINDOW_LENGTH * FEATURE_COUNT);
        let records: &[[u8; RECORD_BYTES]] = records.as_chunks().0;
        let read_entry = |(record, index): (&[u8; RECORD_BYTES], u16)| {
            let word = Word(u128::from_le_bytes(std::array::from_fn(|offset| record[offset])));
            (word, Entry { index, filter_weight: record[size_of::<Word>()].cast_signed() })
        };
        Self {
            filter_threshold,
            warning_threshold,
            kernel_biases,
            hidden_layer,
            output_layer,
            kernel: kernel.as_chunks().0.iter().map(|row| row.map(|weight| weight.cast_signed().into())).collect(),
            records,
            entries: records.iter().zip(0..).map(read_entry).collect(),
            unknown_entry: read_entry((&records[0], 0)).1,
            projections: vec![OnceLock::new(); records.len()],
        }
    }

    pub(super) fn find_entry(&self, word: Word) -> Entry {
        self.entries.get(&word).copied().unwrap_or(self.unknown_entry)
    }

    /// Returns the projection of `entry`. It is computed once, because that is most of the work for a word.
    fn get_projection(&self, entry: Entry) -> &Projection {
        self.projections[usize::from(entry.index)].get_or_init(|| {
            let packed_vector = &self.records[usize::from(entry.index)][size_of::<Word>() + 1..];
            let mut projection = Box::new([[0; FEATURE_COUNT]; WINDOW_LENGTH]);
            for (byte, [first_row, second_row]) in packed_vector.iter().zip(self.kernel.as_chunks().0) {
                let [first, second] = [byte << 4, *byte].map(|bits| i16::from(bits.cast_signed() >> 4));
                for (sum, (a, b)) in projection.as_flattened_mut().iter_mut().zip(first_row.iter().zip(second_row)) {
                    *sum = (first * a + second * b).wrapping_add(*sum);
                }
            }
            projection
        })
    }

    pub(super) fn extract_features(&self, sentence: &[Entry]) -> Features {
        const PADDING: &Projection = &[[0; FEATURE_COUNT]; WINDOW_LENGTH];
        let words = sentence.iter().map(|entry| self.get_projection(*entry));
        let projections = Vec::from_iter([PADDING].into_iter().chain(words).chain([PADDING]));
        let mut maximums = [i16::MIN; FEATURE_COUNT];
        for [[first, ..], [_, second, _], [.., third]] in projections.array_windows() {
            for (index, maximum) in maximums.iter_mut().enumerate() {
                *maximum = first[index].saturating_add(second[index]).saturating_add(third[index]).max(*maximum);
            }
        }
        std::array::from_fn(|index| f32::from(maximums[index]) + self.kernel_biases[index])
    }

    /// Returns the logarithm of the relative probability of each class.
    pub(super) fn compute_logits(&self, features: &Features) -> [f32; CLASS_COUNT] {
        self.output_layer.compute_outputs(&self.hidden_layer.compute_outputs(features))
    }
}
