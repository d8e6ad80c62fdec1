//! Finds all occurrences of hundreds of trigger words, ignoring ASCII case.
//!
//! An automaton of that size is slow to build and misses the cache at most steps. Here each trigger is indexed by its
//! rarest window of four bytes, so that most positions of a text are rejected by one independent table lookup.

use foldhash::HashMap;

const WINDOW_LENGTH: usize = 4;
const FILTER_BITS: u32 = 16;
/// The bytes of English text, from the most common. Any other byte is rarer.
const COMMON_BYTES: &[u8] = b" etaoinsrlcdhupmgfy";

pub(super) struct TriggerMatcher {
    triggers: Vec<&'static str>,
    /// Whether any trigger has a window with each hash.
    filter: Box<[bool; 1 << FILTER_BITS]>,
    /// The indexes of the triggers that have each window, and its offset in them.
    triggers_by_window: HashMap<u32, Vec<(usize, usize)>>,
    /// The indexes of the triggers that are shorter than a window.
    short_triggers: Vec<usize>,
}

/// Returns `window` as a number that is the same in any letter case.
fn fold_window(window: &[u8; WINDOW_LENGTH]) -> u32 {
    u32::from_le_bytes(*window) | 0x2020_2020
}

fn hash_window(window: u32) -> usize {
    (window.wrapping_mul(0x9e37_79b1) >> (u32::BITS - FILTER_BITS)) as usize
}

fn measure_rarity(window: &[u8; WINDOW_LENGTH]) -> usize {
    window.iter().map(|byte| COMMON_BYTES.iter().position(|common| common == byte).unwrap_or(COMMON_BYTES.len())).sum()
}

impl TriggerMatcher {
    pub(super) fn new(triggers: Vec<&'static str>) -> Self {
        let mut filter = Box::new([false; 1 << FILTER_BITS]);
        let mut triggers_by_window = HashMap::<_, Vec<_>>::default();
        let mut short_triggers = Vec::new();
        for (index, trigger) in triggers.iter().enumerate() {
            match trigger.as_bytes().array_windows().enumerate().max_by_key(|(_, window)| measure_rarity(window)) {
                Some((offset, window)) => {
                    filter[hash_window(fold_window(window))] = true;
                    triggers_by_window.entry(fold_window(window)).or_default().push((index, offset));
                }
                None => short_triggers.push(index),
            }
        }
        Self { triggers, filter, triggers_by_window, short_triggers }
    }

    /// Returns the start offset and the trigger index of each match in `text`, in ascending order.
    pub(super) fn find_all(&self, text: &str) -> Vec<(usize, usize)> {
        let bytes = text.as_bytes();
        let mut matches = Vec::new();
        let mut check_trigger = |index: usize, start: Option<usize>| {
            let trigger = self.triggers[index].as_bytes();
            let is_match = |start: &usize| {
                bytes.get(*start..start + trigger.len()).is_some_and(|it| it.eq_ignore_ascii_case(trigger))
            };
            matches.extend(start.filter(is_match).map(|start| (start, index)));
        };
        for (position, window) in bytes.array_windows().map(fold_window).enumerate() {
            if self.filter[hash_window(window)] {
                for (index, offset) in self.triggers_by_window.get(&window).map_or_default(Vec::as_slice) {
                    check_trigger(*index, position.checked_sub(*offset));
                }
            }
        }
        for index in &self.short_triggers {
            let (lowercase, uppercase) = (self.triggers[*index], self.triggers[*index].to_ascii_uppercase());
            for needle in [lowercase].into_iter().chain((uppercase != lowercase).then_some(&*uppercase)) {
                memchr::memmem::find_iter(bytes, needle).for_each(|start| check_trigger(*index, Some(start)));
            }
        }
        matches.sort_unstable();
        matches
    }
}

#[cfg(test)]
mod tests {
    use super::TriggerMatcher;

    #[test]
    fn finds_overlapping_and_short_triggers_in_any_case() {
        let matcher = TriggerMatcher::new(vec!["the user", "user", "nc ", "用户"]);
        assert_eq!(matcher.find_all("The USER NC 用户 nc "), [(0, 0), (4, 1), (9, 2), (12, 3), (19, 2)]);
        assert_eq!(matcher.find_all("he use"), []);
    }
}
