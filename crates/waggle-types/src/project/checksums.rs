//! The checksum file, `waggle.sum`, which lists each installed file's SHA-256 in the format that `sha256sum -c` reads.

use std::collections::BTreeMap;
use std::fmt;

use super::{LockedPackage, SKILLS_DIRECTORY};
use crate::error::{Code, Diagnostic, Result, check_format_version};
use crate::package::{Digest, FileHashEntry, FileHashes, InstallRoot, Kind, PackageId};
use crate::text;

const HEADER_PREFIX: &str = "# waggle.sum version ";
const FORMAT_VERSION: u64 = 1;

/// Maps each package to the hashes of its files, by path relative to the package's directory.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Checksums(pub BTreeMap<PackageId, BTreeMap<String, Digest>>);

impl Checksums {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut checksums = Self::default();
        for (line_number, line) in (1..).zip(text::decode(bytes).lines()) {
            let create_error = |cause| InvalidChecksumLine { line_number, cause };
            if let Some(version) = line.strip_prefix(HEADER_PREFIX) {
                let version =
                    version.trim().parse::<u64>().map_err(|_| create_error("the format version is not a number"))?;
                check_format_version(version, FORMAT_VERSION)?;
            } else if !line.trim().is_empty() && !line.starts_with('#') {
                let (package_id, path, hash) = parse_line(line)
                    .ok_or_else(|| create_error("expected a SHA-256 hash and the path of an installed file"))?;
                if checksums.0.entry(package_id).or_default().insert(path.to_owned(), hash).is_some() {
                    return Err(create_error("the file is listed twice").into());
                }
            }
        }
        Ok(checksums)
    }

    /// Returns whether `bytes` contain git conflict markers.
    pub fn has_conflict_markers(bytes: &[u8]) -> bool {
        super::conflict::split_sides(&text::decode(bytes)).is_some()
    }

    pub fn insert(&mut self, package_id: PackageId, file_hashes: &FileHashes) {
        let hashes = file_hashes.0.iter().filter_map(|(path, entry)| match entry {
            FileHashEntry::File { hash, .. } => Some((path.clone(), *hash)),
            FileHashEntry::Special => None,
        });
        self.0.insert(package_id, hashes.collect());
    }

    /// Returns a package's recorded file hashes, with the executable bits from `locked_package`. They are not verified.
    pub fn get_recorded_hashes(&self, package_id: &PackageId, locked_package: &LockedPackage) -> FileHashes {
        let files = self.0.get(package_id).into_iter().flatten().map(|(path, hash)| {
            (
                path.clone(),
                FileHashEntry::File { hash: *hash, executable: locked_package.executable.contains(path.as_str()) },
            )
        });
        FileHashes(files.collect())
    }

    /// Returns a package's recorded file hashes, or `None` if their digest differs from that of `locked_package`.
    pub fn get_verified_hashes(&self, package_id: &PackageId, locked_package: &LockedPackage) -> Option<FileHashes> {
        Some(self.get_recorded_hashes(package_id, locked_package))
            .filter(|file_hashes| file_hashes.compute_digest() == locked_package.digest)
    }
}

/// Returns the path of `install_root` in a project. Checksum files use it in the user scope too.
fn format_install_root(install_root: InstallRoot) -> String {
    match install_root {
        InstallRoot::SharedSkills => SKILLS_DIRECTORY.to_owned(),
        InstallRoot::Managed(name) => format!(".waggle/{name}"),
    }
}

fn parse_line(line: &str) -> Option<(PackageId, &str, Digest)> {
    let (hash, path) = line.split_once(' ')?;
    let path = path.strip_prefix([' ', '*'])?;
    let strip_install_root = |kind: Kind| match kind.install_root()? {
        InstallRoot::SharedSkills => path.strip_prefix(SKILLS_DIRECTORY),
        InstallRoot::Managed(name) => path.strip_prefix(".waggle/")?.strip_prefix(name),
    };
    let split_path = |kind| Some((kind, strip_install_root(kind)?.strip_prefix('/')?.split_once('/')?));
    let (kind, (name, path)) = Kind::ALL.into_iter().find_map(split_path)?;
    Some((PackageId { kind, name: name.parse().ok()? }, path, Digest::from_hex(hash)?))
}

impl fmt::Display for Checksums {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER_PREFIX}{FORMAT_VERSION}")?;
        for (package_id, files) in &self.0 {
            // A constant line between packages lets git merge changes to adjacent packages.
            writeln!(f, "# {package_id}")?;
            let install_root = package_id.kind.install_root().map_or_default(format_install_root);
            for (path, hash) in files {
                writeln!(f, "{}  {install_root}/{}/{path}", hash.to_hex(), package_id.name)?;
            }
        }
        Ok(())
    }
}

/// A line of the checksum file that cannot be parsed.
#[derive(Debug, thiserror::Error)]
#[error("line {line_number}: {cause}")]
pub struct InvalidChecksumLine {
    pub line_number: usize,
    pub cause: &'static str,
}

impl Diagnostic for InvalidChecksumLine {
    fn code(&self) -> Code {
        Code::InvalidFile
    }

    fn hint(&self) -> Option<String> {
        Some("delete the file, then run `waggle install` to regenerate it".to_owned())
    }
}
