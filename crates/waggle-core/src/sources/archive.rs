//! The source for an archive at a URL or a path.

use waggle_sys as sys;
use waggle_types::archive;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::Digest;
use waggle_types::package::limits::MAX_ARCHIVE_BYTES;
use waggle_types::project::{LockedSource, SafeUrl};

use super::archive_fs::ArchiveFs;
use super::checkout::{SourceCheckout, SourceLocator};
use super::error::SourceError;
use super::source::{FetchJob, FetchResults, Source, read_job_packages};
use super::{PackageFetcher, source_fs};

pub(super) struct ArchiveSource<'a> {
    pub location: &'a str,
    pub checksum: Option<Digest>,
}

impl Source for ArchiveSource<'_> {
    fn fetch_packages(&self, fetcher: &PackageFetcher<'_>, jobs: &[FetchJob]) -> Result<FetchResults> {
        Ok(read_job_packages(&[(fetcher.open_archive(self.location, self.checksum)?, jobs.iter().collect())]))
    }
}

impl<'a> PackageFetcher<'a> {
    pub fn open_download(&self, remote: &SafeUrl) -> Result<SourceCheckout<'a>> {
        self.unpack_archive(remote.to_string(), &self.network.download(remote, MAX_ARCHIVE_BYTES)?, None)
    }

    pub(super) fn open_archive(&self, location: &str, checksum: Option<Digest>) -> Result<SourceCheckout<'a>> {
        self.unpack_archive(location.to_owned(), &self.read_location(location, MAX_ARCHIVE_BYTES)?, checksum)
    }

    /// Reads the file at `location`, a URL or a path relative to the manifest. Fails if it exceeds `max_bytes`.
    pub(super) fn read_location(&self, location: &str, max_bytes: u64) -> Result<Vec<u8>> {
        if location.contains("://") {
            return self.network.download(&SafeUrl::parse(location)?, max_bytes);
        }
        let path = self.scope.resolve_stored_path(location)?;
        sys::read_limited(&path, max_bytes)?
            .ok_or_else(|| SourceError::MissingArchive { location: location.to_string() }.into())
    }

    pub(super) fn unpack_archive(
        &self,
        location: String,
        bytes: &[u8],
        expected_checksum: Option<Digest>,
    ) -> Result<SourceCheckout<'a>> {
        let checksum = verify_checksum(&location, bytes, expected_checksum)?;
        let file_name = source_fs::split_path(location.split('?').next().unwrap_or_default()).1;
        let root_name = archive::strip_extension(file_name).unwrap_or(file_name).to_owned();
        let source_fs = Box::new(ArchiveFs::new(bytes).map_err(|error| error.with_context(&location))?);
        let locator = SourceLocator::Remote(LockedSource::Archive { location: location.clone(), path: None, checksum });
        Ok(self.create_checkout(source_fs, locator, root_name, location))
    }
}

/// Returns the checksum of `bytes`. Fails if `expected_checksum` is set and differs from it.
pub(super) fn verify_checksum(location: &str, bytes: &[u8], expected_checksum: Option<Digest>) -> Result<Digest> {
    let checksum = Digest::hash_bytes(bytes);
    match expected_checksum.filter(|expected_checksum| *expected_checksum != checksum) {
        None => Ok(checksum),
        Some(expected_checksum) => Err(SourceError::ChecksumMismatch {
            location: location.to_string(),
            expected: expected_checksum,
            actual: checksum,
        }
        .into()),
    }
}
