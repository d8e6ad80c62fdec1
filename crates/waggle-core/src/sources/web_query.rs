//! Parses the ref and the path from the query string of a repository's web URL.

use waggle_types::error::Result;
use waggle_types::project::GitReference;
use waggle_types::secrets::is_secret_name;

use super::error::SourceError;
use super::git_location::{GitLocation, parse_subdirectory};

const REF_PARAMETERS: [&str; 7] = ["ref", "at", "branch", "tag", "rev", "commit", "h"];
const PATH_PARAMETERS: [&str; 3] = ["path", "dir", "subdir"];
/// The query parameters that change only how a page is displayed.
const DISPLAY_PARAMETERS: [&str; 10] =
    ["tab", "plain", "raw", "ref_type", "_a", "anchor", "display", "type", "fileviewer", "inline"];
/// The name prefixes of the query parameters for line selection and analytics.
const DISPLAY_PREFIXES: [&str; 2] = ["line", "utm_"];
/// Azure DevOps prefixes `version` with the kind of ref: branch, tag or commit.
const AZURE_VERSION_PREFIXES: [&str; 3] = ["GB", "GT", "GC"];

/// Returns `location` with the ref and the path that `query` selects. A parameter that would be ignored is an error.
pub(super) fn apply_query(mut location: GitLocation, query: &str) -> Result<GitLocation> {
    for (key, value) in url::form_urlencoded::parse(query.as_bytes()) {
        let key = key.to_ascii_lowercase();
        let is_display = DISPLAY_PARAMETERS.contains(&&*key) || DISPLAY_PREFIXES.iter().any(|it| key.starts_with(it));
        if is_display || is_secret_name(&key) || value.is_empty() {
            continue;
        }
        let azure_ref = AZURE_VERSION_PREFIXES.iter().find_map(|prefix| value.strip_prefix(prefix));
        let git_ref = if key == "version" { azure_ref } else { REF_PARAMETERS.contains(&&*key).then_some(&*value) };
        match (&mut location, git_ref) {
            (GitLocation::Parsed { reference: reference @ GitReference::Head, .. }, Some(name)) => {
                *reference = GitReference::Ref(name.trim_prefix("refs/heads/").to_owned());
            }
            (GitLocation::Parsed { path: path @ None, .. }, None) if PATH_PARAMETERS.contains(&&*key) => {
                *path = parse_subdirectory(&value)?;
            }
            // Bitbucket Cloud has the commit in the path, and repeats its branch here.
            (GitLocation::WebUrl(_), Some(_)) if key == "at" => {}
            _ => {
                return Err(SourceError::UnknownQueryParameter { key: key.to_string() }.into());
            }
        }
    }
    Ok(location)
}
