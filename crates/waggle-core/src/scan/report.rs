//! The result of a scan.

use std::collections::BTreeSet;

use serde::Serialize;
use waggle_gate::{Assessment, Finding};
use waggle_types::error::{Code, Exit};
use waggle_types::package::{Digest, Kind, PackageId};

#[derive(Serialize)]
pub struct ScanReport {
    pub ok: bool,
    pub packages: Vec<ScannedPackage>,
    /// The paths that could not be read, and so were not scanned.
    pub errors: Vec<ScanError>,
    #[serde(skip)]
    pub exit: Exit,
}

#[derive(Serialize)]
pub struct ScanError {
    pub path: String,
    pub code: Code,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TargetKind {
    /// A file that agents load and that is in no package.
    File,
    #[serde(untagged)]
    Package(Kind),
}

#[derive(Serialize)]
pub struct ScannedPackage {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: TargetKind,
    pub path: String,
    pub digest: Digest,
    #[serde(flatten)]
    pub assessment: Assessment,
    /// Whether `waggle install` would reject the package in this scope.
    pub blocked: bool,
    /// The rules whose waivers are in effect for this user.
    #[serde(rename = "waived")]
    pub waived_rules: BTreeSet<&'static str>,
    /// The rules that the manifest waives, but whose waivers are not trusted and so have no effect.
    #[serde(rename = "untrusted")]
    pub untrusted_rules: BTreeSet<&'static str>,
    /// The policy violations of the package.
    #[serde(rename = "objections")]
    pub policy_violations: Vec<String>,
    /// Messages that describe how the lockfile understates the package's severity or permissions.
    #[serde(rename = "lock_omissions")]
    pub lockfile_omissions: Vec<String>,
    /// The ID for the package's waivers, if it is unmanaged and so no install can write them.
    #[serde(skip)]
    pub unmanaged_id: Option<PackageId>,
    /// Whether the package is unmanaged, and either git ignores it or it is named like a credential store.
    #[serde(skip)]
    pub is_private: bool,
    /// Whether the package is a skill that is derived from a locked plugin.
    #[serde(skip)]
    pub is_derived: bool,
    /// The path of the package's file, if it is a single file such as an archive.
    #[serde(skip)]
    pub(super) file: Option<String>,
}

impl ScannedPackage {
    /// Returns the path of the file on disk that contains `finding`, and the line number in that file.
    pub fn locate_finding(&self, finding: &Finding) -> (String, usize) {
        let (outer_path, is_in_archive) =
            finding.file.split_once("!/").map_or((&*finding.file, false), |(outer_path, _)| (outer_path, true));
        match &self.file {
            Some(file) => (
                file.clone(),
                if is_in_archive || waggle_types::archive::strip_extension(file).is_some() { 1 } else { finding.line },
            ),
            None => (
                format!("{}/{outer_path}", self.path.trim_end_matches('/')),
                if is_in_archive { 1 } else { finding.line },
            ),
        }
    }
}

impl std::fmt::Display for TargetKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::File => f.pad("file"),
            Self::Package(kind) => kind.fmt(f),
        }
    }
}
