//! Versions, and version requirements in Cargo's syntax.

use semver::{Version, VersionReq};

use crate::error::{Code, Diagnostic, Result};

/// Parses a version as authors write it: `v1.2` is 1.2.0.
pub fn parse_lenient(text: &str) -> Option<Version> {
    let number = text.trim().trim_start_matches(['v', 'V']);
    ["", ".0", ".0.0"].iter().find_map(|padding| format!("{number}{padding}").parse().ok())
}

pub fn parse_range(range: &str) -> Result<VersionReq> {
    range.parse().map_err(|error| InvalidRange { range: range.to_owned(), source: error }.into())
}

/// Returns whether `version` is in `range`. A package without a version satisfies only `*`.
pub fn satisfies(version: Option<&Version>, range: &VersionReq) -> bool {
    *range == VersionReq::STAR || version.is_some_and(|version| range.matches(version))
}

/// Returns a sort key by which the preferred version is greatest. Any release is preferred to a pre-release.
pub fn get_preference_key(version: Option<&Version>) -> impl Ord + use<> {
    version.map(|version| (version.pre.is_empty(), version.clone()))
}

/// Returns the range of releases that are semver-compatible with `version`.
pub fn get_compatible_range(version: Option<&Version>) -> VersionReq {
    let range = version.map(|version| match version {
        Version { pre, .. } if !pre.is_empty() => version.to_string(),
        Version { major: 0, minor, .. } => format!("0.{minor}"),
        Version { major, .. } => major.to_string(),
    });
    range.and_then(|range| range.parse().ok()).unwrap_or_default()
}

pub fn get_exact_range(version: Option<&Version>) -> VersionReq {
    version.and_then(|version| format!("={version}").parse().ok()).unwrap_or_default()
}

/// Formats `range` without a leading caret, which is the default operator.
pub fn format_requirement(range: &VersionReq) -> String {
    let text = range.to_string();
    text.trim_prefix('^').to_owned()
}

/// Text that is not a version range.
#[derive(Debug, thiserror::Error)]
#[error("`{range}` is not a version range: {source}")]
pub struct InvalidRange {
    pub range: String,
    pub source: semver::Error,
}

impl Diagnostic for InvalidRange {
    fn code(&self) -> Code {
        Code::Usage
    }

    fn hint(&self) -> Option<String> {
        Some("write it as in Cargo: 1, ^1.2 or =1.2.3".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_prefixed_versions_are_padded() {
        for (text, expected) in
            [("v1.2", Some("1.2.0")), (" 3 ", Some("3.0.0")), ("1.0.0-rc.1", Some("1.0.0-rc.1")), ("main", None)]
        {
            assert_eq!(parse_lenient(text).map(|version| version.to_string()).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn a_compatible_range_excludes_breaking_versions() {
        for (version, expected) in [("1.2.3", "1"), ("0.4.1", "0.4"), ("2.0.0-rc.1", "2.0.0-rc.1")] {
            assert_eq!(format_requirement(&get_compatible_range(parse_lenient(version).as_ref())), expected);
        }
    }

    #[test]
    fn a_release_is_preferred_to_a_newer_pre_release() {
        let [release, pre_release] = ["1.0.0", "2.0.0-rc.1"].map(parse_lenient);
        assert!(get_preference_key(release.as_ref()) > get_preference_key(pre_release.as_ref()));
    }
}
