//! Caches the gate's scan results by tree digest and rule set. Only scans that ran on this machine are cached.
//!
//! Each result is a line in one of 16 shard files, because creating a file per result often costs more than the scan.

use std::collections::HashMap;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use waggle_gate as gate;
use waggle_gate::Assessment;
use waggle_sys as sys;
use waggle_types::error::{LogError, Result};
use waggle_types::package::{Digest, Severity};

use crate::config::Home;

pub struct ScanResultCache {
    root: PathBuf,
    shards: [Shard; 16],
}

/// The byte range of each digest's scan result in a shard file.
type RecordRanges = HashMap<Digest, Range<usize>>;

#[derive(Default)]
struct Shard {
    contents: OnceLock<(Vec<u8>, RecordRanges)>,
    append_file: OnceLock<Option<std::fs::File>>,
}

impl ScanResultCache {
    pub fn new(home: &Home) -> Self {
        Self { root: home.waggle_directory.join("store").join("verdicts"), shards: Default::default() }
    }

    fn get_shard(&self, digest: Digest) -> (&Shard, impl Fn() -> PathBuf) {
        let shard_index = usize::from(digest.first_byte()) % self.shards.len();
        (&self.shards[shard_index], move || self.root.join(gate::RULE_SET_ID).join(shard_index.to_string()))
    }

    /// Deletes the results of other rule sets, and those of the current rule set if `include_current` is set.
    pub fn clear(&self, include_current: bool) -> Result<()> {
        let rule_sets = std::fs::read_dir(&self.root).into_iter().flatten().flatten();
        Ok(rule_sets
            .filter(|rule_set| include_current || rule_set.file_name() != gate::RULE_SET_ID)
            .try_for_each(|rule_set| fs_err::remove_dir_all(rule_set.path()))?)
    }

    pub fn get(&self, digest: Digest) -> Option<Assessment> {
        let (shard, get_shard_path) = self.get_shard(digest);
        let (bytes, record_ranges) = shard.contents.get_or_init(|| {
            let bytes = std::fs::read(get_shard_path()).unwrap_or_default();
            let line_boundaries = Vec::from_iter(memchr::memchr_iter(b'\n', &bytes).chain([bytes.len()]));
            let locate_record = |[start, end]: &[usize; 2]| {
                let hex = str::from_utf8(bytes[start + 1..*end].get(..64)?).ok()?;
                Some((Digest::from_hex(hex)?, start + 1 + hex.len()..*end))
            };
            let record_ranges = line_boundaries.array_windows().filter_map(locate_record).collect();
            (bytes, record_ranges)
        });
        let Some(range) = record_ranges.get(&digest) else {
            tracing::debug!("no cached scan result for {digest} under this rule set");
            return None;
        };
        serde_json::from_slice(&bytes[range.clone()])
            .ok_or_log(format_args!("the cached scan result for {digest} is corrupt"))
    }

    /// Caches `assessment` if its severity is below HIGH, so that a blocked package leaves no data in the cache. Write
    /// errors are only logged, because they only cause another scan.
    pub fn insert(&self, digest: Digest, assessment: &Assessment) {
        let (shard, get_shard_path) = self.get_shard(digest);
        if assessment.severity < Severity::High
            && let Some(mut file) = shard
                .append_file
                .get_or_init(|| {
                    sys::open_for_appending(&get_shard_path()).ok_or_log("cannot open the scan result cache")
                })
                .as_ref()
            && let Ok(json) = serde_json::to_string(assessment)
        {
            // The newline precedes the record, so that a partial write cannot corrupt the next record.
            file.write_all(format!("\n{} {json}", digest.to_hex()).as_bytes())
                .ok_or_log(format_args!("cannot cache the scan result for {digest}"));
        }
    }
}
