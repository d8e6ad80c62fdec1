//! Packs trees into archives, and unpacks tar and zip archives in memory within size limits. There is no disk I/O.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::ops::Range;

use flate2::read::MultiGzDecoder;
use tar::EntryType;

use crate::error::{Code, Diagnostic, Error, Result};
use crate::package::limits::{
    self, MAX_ARCHIVE_ENTRIES, MAX_COMPRESSION_RATIO, MAX_FILE_BYTES, MAX_SOURCE_BYTES, RATIO_CHECK_THRESHOLD_BYTES,
};
use crate::package::{File, RelPath, Tree};

pub const EXTENSIONS: [&str; 4] = [".tar.gz", ".tgz", ".zip", ".skill"];
/// The byte range of the `ustar` magic number in a tar header.
pub const TAR_MAGIC: Range<usize> = 257..262;
/// The number of bytes allowed for the header and padding of each tar entry.
const ENTRY_OVERHEAD: u64 = 2048;

#[derive(Debug)]
pub enum ArchiveMember {
    File(File),
    Symlink(String),
}

/// Returns `name` without its archive extension, or `None` if it has no such extension.
pub fn strip_extension(name: &str) -> Option<&str> {
    let lowercase_name = name.to_ascii_lowercase();
    EXTENSIONS.iter().find_map(|extension| name.get(..lowercase_name.strip_suffix(extension)?.len()))
}

/// Creates an uncompressed tar archive of `tree`. The output is deterministic.
pub fn create_tar(tree: &Tree) -> std::io::Result<Vec<u8>> {
    let mut builder = tar::Builder::new(Vec::with_capacity(tree.size() as usize + 1024 * (tree.files().len() + 1)));
    for (path, file) in tree.files() {
        let mut header = tar::Header::new_gnu();
        header.set_size(file.bytes().len() as u64);
        header.set_entry_type(tar::EntryType::Regular);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mode(if file.executable { 0o755 } else { 0o644 });
        builder.append_data(&mut header, path.as_str(), file.bytes())?;
    }
    builder.into_inner()
}

/// Creates a tar.gz archive of `tree`. It has no timestamps or owners, so the output is deterministic.
pub fn create_tar_gz(tree: &Tree) -> std::io::Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(&create_tar(tree)?)?;
    encoder.finish()
}

/// Returns whether `bytes` has the magic number of a zip, gzip or tar file.
pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || is_gzip(bytes) || bytes.get(TAR_MAGIC) == Some(b"ustar")
}

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b\x08")
}

/// Unpacks the archive in `bytes`, omitting `.git`, `__MACOSX` and `.DS_Store`.
pub fn unpack_package(bytes: &[u8]) -> Result<BTreeMap<RelPath, ArchiveMember>> {
    let mut byte_budget =
        (bytes.len() as u64 * MAX_COMPRESSION_RATIO).clamp(RATIO_CHECK_THRESHOLD_BYTES, MAX_SOURCE_BYTES);
    read_archive(bytes, &mut byte_budget, false)
}

/// Unpacks every entry of the archive in `bytes`, with `.git` renamed to `_git`. The unpacked size is subtracted from
/// `byte_budget`, even if unpacking fails.
pub fn unpack_with_budget(bytes: &[u8], byte_budget: &mut u64) -> Result<BTreeMap<RelPath, ArchiveMember>> {
    read_archive(bytes, byte_budget, true)
}

fn read_archive(
    bytes: &[u8],
    byte_budget: &mut u64,
    include_ignored: bool,
) -> Result<BTreeMap<RelPath, ArchiveMember>> {
    let mut unpacker = Unpacker {
        members: BTreeMap::new(),
        entry_count: 0,
        unpacked_bytes: 0,
        byte_budget: *byte_budget,
        include_ignored,
    };
    let read = match bytes {
        [b'P', b'K', ..] => unpacker.read_zip(bytes),
        _ if is_gzip(bytes) => unpacker.read_tar(MultiGzDecoder::new(bytes)),
        _ if is_archive(bytes) => unpacker.read_tar(bytes),
        _ => Err(create_read_error("it is neither a zip nor a tar.gz file")),
    };
    *byte_budget = byte_budget.saturating_sub(unpacker.unpacked_bytes);
    read.map(|()| unpacker.members)
}

/// Decompresses one gzip stream and subtracts its size from `byte_budget`. Returns `None` if the stream is corrupt or
/// exceeds the budget.
pub fn gunzip_with_budget(bytes: &[u8], byte_budget: &mut u64) -> Option<Vec<u8>> {
    let mut decompressed = Vec::new();
    let read = MultiGzDecoder::new(bytes).take(*byte_budget + 1).read_to_end(&mut decompressed);
    let remaining_bytes = byte_budget.checked_sub(decompressed.len() as u64);
    *byte_budget = remaining_bytes.unwrap_or(0);
    (read.is_ok() && remaining_bytes.is_some()).then_some(decompressed)
}

fn create_read_error(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    ArchiveError::Unreadable { source: cause.into() }.into()
}

fn create_special_file_error(name: &str) -> Error {
    ArchiveError::SpecialFile { name: name.to_owned() }.into()
}

struct Unpacker {
    members: BTreeMap<RelPath, ArchiveMember>,
    entry_count: usize,
    unpacked_bytes: u64,
    byte_budget: u64,
    include_ignored: bool,
}

impl Unpacker {
    fn read_tar(&mut self, stream: impl Read) -> Result<()> {
        let mut stream = stream.take(self.byte_budget + ENTRY_OVERHEAD * 16 * 1024);
        let read = self.read_tar_entries(&mut stream);
        // Reading to the end of the stream verifies the gzip checksum.
        let read =
            read.and_then(|()| std::io::copy(&mut stream, &mut std::io::sink()).map(drop).map_err(create_read_error));
        if stream.limit() == 0 { Err(self.create_size_error()) } else { read }
    }

    fn read_tar_entries(&mut self, stream: impl Read) -> Result<()> {
        for entry in tar::Archive::new(stream).entries().map_err(create_read_error)? {
            let entry = entry.map_err(create_read_error)?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let kind = entry.header().entry_type();
            let Some(path) = self.check_entry(&name, entry.size())? else { continue };
            let target = String::from_utf8_lossy(&entry.link_name_bytes().unwrap_or_default()).into_owned();
            let member = match kind {
                EntryType::Directory | EntryType::XGlobalHeader => continue,
                EntryType::Symlink => ArchiveMember::Symlink(target),
                // A hard link's target is relative to the archive's root.
                EntryType::Link if !target.starts_with('/') => {
                    ArchiveMember::Symlink("../".repeat(path.parents().count()) + &target)
                }
                EntryType::Link => ArchiveMember::Symlink(target),
                EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                    let executable = entry.header().mode().is_ok_and(|mode| mode & 0o100 != 0);
                    ArchiveMember::File(File::new(read_exactly(entry.size(), entry)?, executable))
                }
                _ => return Err(create_special_file_error(&name)),
            };
            self.insert(path, member)?;
        }
        Ok(())
    }

    fn read_zip(&mut self, bytes: &[u8]) -> Result<()> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(create_read_error)?;
        limits::check_file_count("the archive", archive.len(), MAX_ARCHIVE_ENTRIES)?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(create_read_error)?;
            // PowerShell writes backslashes.
            let name = entry.name().map_err(create_read_error)?.replace('\\', "/");
            let Some(path) = self.check_entry(&name, entry.size())?.filter(|_| !name.ends_with('/')) else { continue };
            let mode = entry.unix_mode().unwrap_or_default();
            let bytes = read_exactly(entry.size(), entry)?;
            let member = match mode & 0o170000 {
                0 | 0o100000 => ArchiveMember::File(File::new(bytes, mode & 0o100 != 0)),
                0o120000 => ArchiveMember::Symlink(String::from_utf8_lossy_owned(bytes)),
                0o040000 => continue,
                _ => return Err(create_special_file_error(&name)),
            };
            self.insert(path, member)?;
        }
        Ok(())
    }

    /// Checks an entry's `name` and `size` before its content is read. Returns its path, or `None` to skip the entry.
    fn check_entry(&mut self, name: &str, size: u64) -> Result<Option<RelPath>> {
        self.entry_count += 1;
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(size);
        limits::check_file_count("the archive", self.entry_count, MAX_ARCHIVE_ENTRIES)?;
        limits::check_size(format_args!("`{name}`"), size, MAX_FILE_BYTES)?;
        if self.unpacked_bytes > self.byte_budget {
            return Err(self.create_size_error());
        }
        let components: Vec<_> = name.split('/').filter(|component| !matches!(*component, "" | ".")).collect();
        if name.starts_with('/') || components.contains(&"..") {
            return Ok(Some(name.parse()?));
        }
        let is_ignored = components.iter().any(|component| matches!(*component, ".git" | "__MACOSX" | ".DS_Store"));
        let components = Vec::from_iter(
            components.into_iter().map(|component| if component == ".git" { "_git" } else { component }),
        );
        (!components.is_empty() && (self.include_ignored || !is_ignored))
            .then(|| components.join("/").parse().map_err(Error::from))
            .transpose()
    }

    fn insert(&mut self, path: RelPath, member: ArchiveMember) -> Result<()> {
        match self.members.insert(path.clone(), member) {
            Some(_) => Err(ArchiveError::DuplicateEntry { path }.into()),
            None => Ok(()),
        }
    }

    fn create_size_error(&self) -> Error {
        ArchiveError::TooLarge { limit_bytes: self.byte_budget }.into()
    }
}

/// Reads `entry`, and fails unless it has exactly `size` bytes. The size in a header is untrusted, so at most
/// `size + 1` bytes are read.
fn read_exactly(size: u64, entry: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size as usize);
    entry.take(size + 1).read_to_end(&mut bytes).map_err(create_read_error)?;
    if bytes.len() as u64 == size {
        Ok(bytes)
    } else {
        Err(create_read_error("an entry's size does not match its header"))
    }
}

/// An archive that cannot be unpacked.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("the archive cannot be read: {source}")]
    Unreadable { source: Box<dyn std::error::Error + Send + Sync> },
    #[error("archive entry `{name}` is a device or another special file, which is not allowed")]
    SpecialFile { name: String },
    #[error("`{path}` is in the archive twice, which is not allowed")]
    DuplicateEntry { path: RelPath },
    #[error(
        "the archive unpacks to over {} MiB; the limits are a compression ratio of {MAX_COMPRESSION_RATIO} to 1 and \
         {} MiB total", .limit_bytes >> 20, MAX_SOURCE_BYTES >> 20)]
    TooLarge { limit_bytes: u64 },
}

impl Diagnostic for ArchiveError {
    fn code(&self) -> Code {
        match self {
            Self::Unreadable { .. } => Code::InvalidPackage,
            Self::SpecialFile { .. } | Self::DuplicateEntry { .. } => Code::UnsafePath,
            Self::TooLarge { .. } => Code::TooLarge,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::Unreadable { .. } => Some("download or pack it again".to_owned()),
            _ => None,
        }
    }
}
