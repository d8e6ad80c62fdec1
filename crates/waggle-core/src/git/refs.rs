//! The branches and tags that a remote advertises.

use semver::{Version, VersionReq};
use waggle_types::package::version;
use waggle_types::project::GitOid;

#[derive(Debug, Default)]
pub struct Refs {
    branches: Vec<String>,
    tags: Vec<String>,
}

impl Refs {
    pub(super) fn parse(ls_remote: &str) -> Self {
        let mut refs = Self::default();
        for (_, name) in ls_remote.lines().filter_map(|line| line.split_once('\t')) {
            if let Some(branch) = name.strip_prefix("refs/heads/") {
                refs.branches.push(branch.to_owned());
            } else if let Some(tag) = name.strip_prefix("refs/tags/") {
                refs.tags.push(tag.to_owned());
            }
        }
        refs
    }

    /// Returns the tag with the highest version that satisfies `range`. A leading `v` is optional.
    pub fn find_highest_tag(&self, range: &VersionReq) -> Option<&str> {
        let versions = self.tags.iter().filter_map(|tag| Some((parse_tag_version(tag)?, tag.as_str())));
        versions.filter(|(version, _)| range.matches(version)).max().map(|(_, tag)| tag)
    }

    pub fn list_versions(&self) -> Vec<Version> {
        let mut versions: Vec<_> = self.tags.iter().filter_map(|tag| parse_tag_version(tag)).collect();
        versions.sort();
        versions
    }

    /// Splits `ref_and_path` from a web URL, such as `fix/login/libs/skills`, into a ref and a path. A ref may contain
    /// slashes, so the split depends on the remote's refs.
    pub fn split_ref_and_path<'a>(&self, ref_and_path: &'a str) -> Option<(&'a str, &'a str)> {
        let strip_ref_prefix = |name: &str| {
            let rest = ref_and_path.strip_prefix(name)?;
            rest.strip_prefix('/').or(rest.is_empty().then_some(""))
        };
        let matching_refs = self.branches.iter().chain(&self.tags).filter(|name| strip_ref_prefix(name).is_some());
        let first_segment = ref_and_path
            .split('/')
            .next()
            .filter(|first_segment| *first_segment == "HEAD" || could_be_commit_id(first_segment));
        let name = &ref_and_path[..matching_refs.map(String::len).max().or(first_segment.map(str::len))?];
        Some((name, strip_ref_prefix(name)?))
    }
}

fn parse_tag_version(tag: &str) -> Option<Version> {
    // A number without a dot is more often a build number or a date than a version.
    version::parse_lenient(tag).filter(|_| tag.contains('.'))
}

pub(super) fn could_be_commit_id(name: &str) -> bool {
    name.len() >= 7 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(super) fn is_full_commit_id(name: &str) -> bool {
    name.parse::<GitOid>().is_ok()
}

/// Returns `false` if git would parse `name` as an option, a refspec or a revision expression.
pub(super) fn is_safe_ref_name(name: &str) -> bool {
    let is_special = |c: char| c.is_control() || " ~^:?*[\\".contains(c);
    !(name.is_empty()
        || name.starts_with(['-', '+', '/'])
        || name.contains(is_special)
        || name.contains("..")
        || name.contains("@{"))
}
