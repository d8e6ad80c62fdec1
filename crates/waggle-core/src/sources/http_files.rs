//! The source for a skill that an HTTP server serves as individual files.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use waggle_sys::parallel;
use waggle_types::error::Result;
use waggle_types::package::limits::{MAX_FILE_BYTES, MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES};
use waggle_types::package::{File, Name, RelPath, Skill, Tree, limits};
use waggle_types::project::{Artifact, LockedSource};

use super::archive::verify_checksum;
use super::source::{FetchJob, FetchRequest, FetchResults, Source, fetch_each_job};
use super::{PackageFetcher, SourcePackage};

const PATH_ENCODE_SET: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'?').add(b'%');
const DOWNLOAD_BATCH_SIZE: usize = 8;

pub(super) struct HttpFilesSource;

impl Source for HttpFilesSource {
    fn fetch_packages(&self, fetcher: &PackageFetcher<'_>, jobs: &[FetchJob]) -> Result<FetchResults> {
        Ok(fetch_each_job(jobs, |job| {
            let FetchRequest::Pinned(locked_source @ LockedSource::Registry { artifact, .. }) = &job.fetch_request
            else {
                return Ok(None);
            };
            fetcher.fetch_http_files(&job.package_id.name, locked_source, artifact).map(Some)
        }))
    }
}

impl PackageFetcher<'_> {
    pub(super) fn fetch_http_files(
        &self,
        name: &Name,
        locked_source: &LockedSource,
        artifact: &Artifact,
    ) -> Result<SourcePackage> {
        let location = artifact.location();
        let mut files = BTreeMap::new();
        if let Artifact::Files { files: paths, .. } = artifact {
            limits::check_file_count(location, paths.len(), MAX_PACKAGE_FILES)?;
            let fetch_file = |path: &&RelPath| {
                let encoded_path = utf8_percent_encode(path.as_str(), PATH_ENCODE_SET).to_string();
                let relative_path = if location.contains("://") { &encoded_path } else { path.as_str() };
                let bytes =
                    self.read_location(&format!("{}/{relative_path}", location.trim_end_matches('/')), MAX_FILE_BYTES)?;
                Ok::<_, waggle_types::Error>(((*path).clone(), File::new(bytes, false)))
            };
            let mut total_bytes = 0;
            for batch in Vec::from_iter(paths).chunks(DOWNLOAD_BATCH_SIZE) {
                for result in parallel::map_io_bound(batch, fetch_file) {
                    let (path, file) = result?;
                    total_bytes += file.bytes().len() as u64;
                    files.insert(path, file);
                }
                limits::check_size(location, total_bytes, MAX_PACKAGE_BYTES)?;
            }
        } else if let Artifact::Document { checksum, .. } = artifact {
            let bytes = self.read_location(location, MAX_FILE_BYTES)?;
            verify_checksum(location, &bytes, Some(*checksum))?;
            files.insert(RelPath::skill_file(), File::new(bytes, false));
        }
        let tree = Tree::new(files)?;
        Ok(SourcePackage::new(locked_source.clone(), Skill::from_tree(&tree)?.resolve_name(name.as_str())?, tree))
    }
}
