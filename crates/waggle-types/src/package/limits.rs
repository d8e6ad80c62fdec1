//! Size limits on input. Each limit is far above the size of any real skill.

use crate::error::{Code, Diagnostic, Result};
use crate::text::format_thousands;

const MIB: u64 = 1 << 20;

pub const MAX_PATH_DEPTH: usize = 32;
pub const MAX_PACKAGE_FILES: usize = 10_000;
pub const MAX_FILE_BYTES: u64 = 64 * MIB;
pub const MAX_PACKAGE_BYTES: u64 = 256 * MIB;
/// The maximum size of `waggle.toml` and of `config.toml`.
pub const MAX_MANIFEST_BYTES: u64 = 16 * MIB;
pub const MAX_LOCKFILE_BYTES: u64 = 32 * MIB;
pub const MAX_CHECKSUM_FILE_BYTES: u64 = 256 * MIB;
pub const MAX_FRONTMATTER_BYTES: usize = 64 * 1024;
/// The maximum number of entries in an archive, repository or directory that is searched for skills.
pub const MAX_SOURCE_ENTRIES: usize = 500_000;
/// The maximum number of bytes that one command reads from one source.
pub const MAX_SOURCE_BYTES: u64 = 512 * MIB;
pub const MAX_SUBMODULES: usize = 200;
pub const MAX_ARCHIVE_BYTES: u64 = 256 * MIB;
pub const MAX_CATALOG_INDEX_BYTES: u64 = 256 * MIB;
pub const MAX_ARCHIVE_ENTRIES: usize = 100_000;
/// The maximum ratio of an archive's unpacked size to its own size. It applies only to an unpacked size above
/// `RATIO_CHECK_THRESHOLD_BYTES`.
pub const MAX_COMPRESSION_RATIO: u64 = 100;
pub const RATIO_CHECK_THRESHOLD_BYTES: u64 = 32 * MIB;

pub fn check_size(subject: impl std::fmt::Display, size: u64, limit: u64) -> Result<()> {
    if size > limit {
        return Err(LimitError::Size { subject: subject.to_string(), limit }.into());
    }
    Ok(())
}

pub fn check_file_count(subject: impl std::fmt::Display, count: usize, limit: usize) -> Result<()> {
    if count > limit {
        return Err(LimitError::FileCount { subject: subject.to_string(), limit }.into());
    }
    Ok(())
}

/// Input that exceeds a limit.
#[derive(Debug, thiserror::Error)]
pub enum LimitError {
    #[error("{subject} is larger than the limit of {} MiB", .limit / MIB)]
    Size { subject: String, limit: u64 },
    #[error("{subject} contains more than the limit of {} files", format_thousands(*.limit))]
    FileCount { subject: String, limit: usize },
}

impl Diagnostic for LimitError {
    fn code(&self) -> Code {
        Code::TooLarge
    }

    fn hint(&self) -> Option<String> {
        Some("specify the skill's own directory, or remove files from it".to_owned())
    }
}
