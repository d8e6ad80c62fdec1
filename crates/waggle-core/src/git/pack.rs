//! A streaming decoder for git packfiles, as specified in gitformat-pack(5).

use std::collections::HashMap;
use std::io::{self, BufRead, Read};
use std::sync::Arc;

use flate2::{Decompress, FlushDecompress, Status};
use sha1::{Digest, Sha1};
use waggle_types::package::limits::MAX_FILE_BYTES;

/// The memory limit for decoded objects. A larger pack falls back to `git fetch`, which writes it to disk.
const MAX_DECODED_BYTES: usize = 256 << 20;
/// The bytes counted per object in addition to its content, so that empty objects also count toward
/// `MAX_DECODED_BYTES`.
const OBJECT_OVERHEAD_BYTES: usize = 128;

#[derive(Clone)]
pub(super) struct PackObject {
    pub kind: &'static str,
    pub bytes: Arc<Vec<u8>>,
}

/// Objects by id. Each id is computed from the object's content, so the server cannot forge it.
pub(super) type ObjectMap = HashMap<String, PackObject>;

fn create_malformed_pack_error() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the pack is malformed or too large")
}

fn read_byte(input: &mut impl Read) -> io::Result<u8> {
    let mut byte = [0];
    input.read_exact(&mut byte).map(|()| byte[0])
}

/// Reads a size varint: seven bits per byte, least significant first.
fn read_size(input: &mut impl Read) -> io::Result<usize> {
    let mut size = 0;
    for shift in (0..28).step_by(7) {
        let byte = read_byte(input)?;
        size |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(size);
        }
    }
    Err(create_malformed_pack_error())
}

/// Reads the base offset of an `OFS_DELTA`: seven bits per byte, most significant first, plus one for each continuation
/// byte.
fn read_base_offset(input: &mut impl Read) -> io::Result<u64> {
    let mut distance = 0;
    for _ in 0..6 {
        let byte = read_byte(input)?;
        distance = distance << 7 | u64::from(byte & 0x7f);
        if byte < 0x80 {
            return Ok(distance);
        }
        distance += 1;
    }
    Err(create_malformed_pack_error())
}

struct PackDecoder<R> {
    /// The pack stream. The current offset is `u64::MAX` minus its remaining limit.
    input: io::Take<R>,
    zlib: Decompress,
    remaining_bytes: usize,
}

impl<R: BufRead> PackDecoder<R> {
    fn allocate_buffer(&mut self, size: usize) -> io::Result<Vec<u8>> {
        let remaining = self
            .remaining_bytes
            .checked_sub(size.saturating_add(OBJECT_OVERHEAD_BYTES))
            .filter(|_| size as u64 <= MAX_FILE_BYTES);
        self.remaining_bytes = remaining.ok_or_else(create_malformed_pack_error)?;
        // One extra byte of output capacity lets zlib always reach the end of its stream.
        Ok(Vec::with_capacity(size + 1))
    }

    fn inflate(&mut self, size: usize) -> io::Result<Vec<u8>> {
        let mut bytes = self.allocate_buffer(size)?;
        bytes.resize(size + 1, 0);
        self.zlib.reset(true);
        loop {
            let consumed = self.zlib.total_in();
            let written = self.zlib.total_out() as usize;
            let status = self.zlib.decompress(self.input.fill_buf()?, &mut bytes[written..], FlushDecompress::None)?;
            self.input.consume((self.zlib.total_in() - consumed) as usize);
            match status {
                Status::Ok => {}
                Status::StreamEnd if self.zlib.total_out() == size as u64 => break,
                _ => return Err(create_malformed_pack_error()),
            }
        }
        bytes.pop();
        Ok(bytes)
    }

    /// Applies `delta` to `base`. A delta is the base size and the result size, followed by instructions that copy from
    /// `base` or insert literal bytes.
    fn apply_delta(&mut self, base: &[u8], mut delta: &[u8]) -> io::Result<Vec<u8>> {
        let _base_size = read_size(&mut delta)?;
        let size = read_size(&mut delta)?;
        let mut target = self.allocate_buffer(size)?;
        while let Ok(instruction) = read_byte(&mut delta) {
            let mut read_number = |bits: std::ops::Range<u8>| {
                let mut present = bits.zip((0..).step_by(8)).filter(|(bit, _)| instruction >> bit & 1 == 1);
                present.try_fold(0, |number, (_, shift)| {
                    read_byte(&mut delta).map(|byte| number | usize::from(byte) << shift)
                })
            };
            let chunk = match instruction {
                0x80.. => {
                    let start = read_number(0..4)?;
                    let length = read_number(4..7)?;
                    base.get(start..).and_then(|rest| rest.get(..if length == 0 { 0x10000 } else { length }))
                }
                length => delta.split_off(..usize::from(length)),
            };
            target.extend(
                chunk.filter(|chunk| target.len() + chunk.len() <= size).ok_or_else(create_malformed_pack_error)?,
            );
        }
        Ok(target)
    }
}

/// Decodes the pack in `input`. Calls `progress` with the decoded and total object counts after each object.
pub(super) fn decode_pack(input: impl BufRead, progress: impl Fn(u64, u64)) -> io::Result<ObjectMap> {
    let mut decoder =
        PackDecoder { input: input.take(u64::MAX), zlib: Decompress::new(true), remaining_bytes: MAX_DECODED_BYTES };
    let mut header = [0; 12];
    decoder.input.read_exact(&mut header)?;
    let [b'P', b'A', b'C', b'K', 0, 0, 0, 2, object_count @ ..] = header else {
        return Err(create_malformed_pack_error());
    };
    let object_count = u64::from(u32::from_be_bytes(object_count));
    let mut objects = ObjectMap::new();
    let mut by_offset = HashMap::<u64, PackObject>::new();
    for decoded_count in 1..=object_count {
        let offset = u64::MAX - decoder.input.limit();
        let first_byte = read_byte(&mut decoder.input)?;
        let size =
            usize::from(first_byte & 0xf) | if first_byte < 0x80 { 0 } else { read_size(&mut decoder.input)? << 4 };
        let object = match first_byte >> 4 & 7 {
            kind @ 1..=4 => {
                let kind = ["commit", "tree", "blob", "tag"][usize::from(kind - 1)];
                PackObject { kind, bytes: decoder.inflate(size)?.into() }
            }
            kind => {
                let base = match kind {
                    6 => offset
                        .checked_sub(read_base_offset(&mut decoder.input)?)
                        .and_then(|offset| by_offset.get(&offset)),
                    7 => {
                        let mut id = [0; 20];
                        decoder.input.read_exact(&mut id)?;
                        objects.get(&base16ct::lower::encode_string(&id))
                    }
                    _ => None,
                };
                let base = base.ok_or_else(create_malformed_pack_error)?;
                let delta = decoder.inflate(size)?;
                PackObject { kind: base.kind, bytes: decoder.apply_delta(&base.bytes, &delta)?.into() }
            }
        };
        let id =
            Sha1::new_with_prefix(format!("{} {}\0", object.kind, object.bytes.len())).chain_update(&*object.bytes);
        objects.insert(base16ct::lower::encode_string(&id.finalize()), object.clone());
        by_offset.insert(offset, object);
        progress(decoded_count, object_count);
    }
    Ok(objects)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    #[test]
    fn decodes_git_packs_and_never_panics_on_corrupt_input() {
        let directory = tempfile::tempdir().unwrap();
        let run_shell = |line: &str| {
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).current_dir(&directory).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
            shell.env("GIT_CONFIG_NOSYSTEM", "1").output().unwrap().stdout
        };
        let files =
            "git init -q; : > empty; for n in 1 2 3; do (seq 30000; echo $n) > long$n; seq $n 2 90 > short$n; done";
        let ids = String::from_utf8(run_shell(&format!("{files}; git hash-object -w * | tee .ids"))).unwrap();
        for options in ["", "--delta-base-offset"] {
            let pack = run_shell(&format!("git pack-objects -q --stdout {options} < .ids"));
            let objects = super::decode_pack(&pack[..], |_, _| ()).unwrap();
            assert!(pack.len() < 100_000 && objects.len() == 7 && ids.lines().all(|id| objects.contains_key(id)));

            let config =
                Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
            let offset_strategy = prop_oneof![0..40usize, pack.len() - 400..pack.len()];
            let result = TestRunner::new(config).run(&(offset_strategy, any::<u8>()), |(corrupt_offset, byte)| {
                let mut corrupted = pack.clone();
                corrupted[corrupt_offset] = byte;
                for (id, object) in super::decode_pack(&corrupted[..], |_, _| ()).unwrap_or_default() {
                    prop_assert!(objects.get(&id).is_none_or(|original| original.bytes == object.bytes));
                }
                Ok(())
            });
            result.unwrap();
        }
    }
}
