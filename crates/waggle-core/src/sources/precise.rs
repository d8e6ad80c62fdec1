//! Resolves a mutable reference, such as a branch or an npm version range, to a commit or an archive checksum.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use base64::Engine;
use semver::Version;
use serde::Deserialize;
use sha2::{Digest as _, Sha512};
use waggle_sys as sys;
use waggle_types::error::{LogError, Result};
use waggle_types::package::limits::MAX_ARCHIVE_BYTES;
use waggle_types::package::{Digest, NpmRange, RelPath};
use waggle_types::project::{Artifact, GitReference, SafeUrl};

use super::error::SourceError;
use super::{GitLocation, PackageFetcher};

/// The metadata document that an npm registry serves for a package.
#[derive(Deserialize)]
struct Packument {
    #[serde(default, rename = "dist-tags")]
    tags: BTreeMap<String, String>,
    versions: BTreeMap<String, NpmRelease>,
}

#[derive(Deserialize)]
struct NpmRelease {
    dist: Distribution,
}

#[derive(Deserialize)]
struct Distribution {
    tarball: String,
    integrity: Option<String>,
}

impl PackageFetcher<'_> {
    pub fn resolve_git_artifact(&self, url: &str, git_ref: Option<&str>, path: Option<RelPath>) -> Result<Artifact> {
        let reference = git_ref.map_or(GitReference::Head, |name| GitReference::Ref(name.to_owned()));
        let checkout = self.open_git(&SafeUrl::parse(url)?, &GitLocation::Parsed { reference, path: None })?;
        checkout.to_artifact(path).ok_or_else(|| SourceError::UnresolvedCommit { url: url.to_string() }.into())
    }

    pub fn resolve_archive_artifact(&self, url: &str) -> Result<Artifact> {
        let bytes = self.network.download(&SafeUrl::parse(url)?, MAX_ARCHIVE_BYTES)?;
        Ok(Artifact::Archive { location: url.to_owned(), checksum: Digest::hash_bytes(bytes) })
    }

    /// Resolves `version_spec` (a dist-tag or a range, default `latest`) to a tarball of `package`. Only that tarball
    /// is downloaded: no dependency is installed, and no lifecycle script runs.
    pub fn resolve_npm_artifact(
        &self,
        package: &str,
        version_spec: Option<&str>,
        registry: Option<&str>,
    ) -> Result<Artifact> {
        let registry = registry
            .map(str::to_owned)
            .or_else(|| self.get_user_npm_registry())
            .ok_or_else(|| SourceError::NoNpmRegistry { package: package.to_string() })?;
        let metadata_url =
            SafeUrl::parse(&format!("{}/{}", registry.trim_end_matches('/'), package.replace('/', "%2F")))?;
        let Packument { tags, versions } =
            serde_json::from_slice(&self.network.download(&metadata_url, MAX_ARCHIVE_BYTES)?).map_err(|error| {
                SourceError::InvalidNpmMetadata { metadata_url: metadata_url.clone(), source: error }
            })?;
        let version_spec = version_spec.unwrap_or("latest");
        let find_highest_match = || {
            let range = NpmRange::parse(version_spec).ok()?;
            let parsed_versions =
                versions.iter().filter_map(|(version, release)| Some((version.parse::<Version>().ok()?, release)));
            parsed_versions
                .filter(|(version, _)| range.matches(version))
                .max_by(|a, b| a.0.cmp(&b.0))
                .map(|(_, release)| release)
        };
        let release = tags.get(version_spec).and_then(|version| versions.get(version)).or_else(find_highest_match);
        let Some(release) = release else {
            return Err(SourceError::NoMatchingNpmVersion {
                package: package.to_string(),
                version_spec: version_spec.to_string(),
            }
            .into());
        };
        let Distribution { tarball, integrity } = &release.dist;

        let remote = SafeUrl::parse_stored(tarball)?;
        let bytes = self.network.download(&remote, MAX_ARCHIVE_BYTES)?;
        let expected_hash =
            integrity.iter().flat_map(|hashes| hashes.split(' ')).find_map(|hash| hash.strip_prefix("sha512-"));
        if expected_hash.is_some_and(|hash| hash != base64::prelude::BASE64_STANDARD.encode(Sha512::digest(&bytes))) {
            return Err(SourceError::NpmIntegrityMismatch { remote: remote.clone() }.into());
        }
        Ok(Artifact::Archive { location: remote.to_string(), checksum: Digest::hash_bytes(bytes) })
    }

    /// Returns the registry URL from the environment or from `npm config`. npm runs in the home directory, so that a
    /// cloned project's `.npmrc` cannot override the URL.
    fn get_user_npm_registry(&self) -> Option<String> {
        let query_npm_config = || {
            let mut npm = Command::new(sys::resolve_program(&self.home.user_directory, "npm"));
            npm.args(["config", "get", "registry"]).current_dir(&self.home.user_directory).stdin(Stdio::null());
            let output = npm.output().ok_or_log("cannot run `npm config get registry`");
            String::from_utf8(output.filter(|output| output.status.success())?.stdout)
                .ok_or_log("cannot decode the output of `npm config get registry`")
        };
        let env_value = sys::get_env_var("npm_config_registry").or_else(|| sys::get_env_var("NPM_CONFIG_REGISTRY"));
        Some(env_value.and_then(|url| url.into_string().ok()).or_else(query_npm_config)?.trim().to_owned())
    }
}
