//! Reads the URL of a submodule from `.gitmodules`.

use std::process::Command;

use waggle_types::error::Result;
use waggle_types::project::SafeUrl;

use super::error::GitError;

pub const GITMODULES_FILE: &str = ".gitmodules";

/// Returns the repository of the submodule at `path`. `gitmodules` is the content of that file in `parent`.
pub fn find_submodule_remote(gitmodules: &[u8], path: &str, parent: &SafeUrl) -> Result<SafeUrl> {
    let mut git = Command::new("git");
    git.args(["config", "--file", "-", "--no-includes", "--null", "--list"]);
    let settings = String::from_utf8_lossy_owned(super::run_with_input(git, gitmodules).unwrap_or_default());
    let settings: Vec<_> = settings.split('\0').filter_map(|setting| setting.split_once('\n')).collect();
    let find_section =
        |(key, value): &(&'_ str, &str)| key.strip_suffix(".path").filter(|_| *value == path).map(str::to_owned);
    let url_key = settings.iter().find_map(find_section).map(|section| section + ".url");
    let url = settings.iter().rfind(|(key, _)| Some(*key) == url_key.as_deref()).map(|(_, url)| url.trim());
    let url = url.ok_or(GitError::MissingSubmoduleUrl)?;

    let remote = SafeUrl::parse_stored(&resolve_url(url, &parent.to_string()))?;
    let is_local = |remote: &SafeUrl| remote.expose_credentials().starts_with("file://");
    if is_local(&remote) && !is_local(parent) {
        return Err(GitError::LocalSubmodule { remote: remote.clone() }.into());
    }
    Ok(remote)
}

/// Resolves `url` as git-submodule(1) does: `./` and `../` are relative to `parent_url`, taken as a directory.
fn resolve_url(url: &str, parent_url: &str) -> String {
    if url.starts_with('/') {
        return format!("file://{url}");
    }
    if !url.starts_with("./") && !url.starts_with("../") {
        return url.to_owned();
    }
    // `..` can remove path components, but never the host.
    let path_start = match parent_url.split_once("://") {
        Some((scheme, rest)) => scheme.len() + "://".len() + rest.find('/').map_or(rest.len(), |slash| slash + 1),
        None => parent_url.find(':').map_or(0, |colon| colon + 1),
    };
    let (origin, path) = parent_url.split_at(path_start);
    let mut components: Vec<_> = path.trim_end_matches('/').split('/').collect();
    for component in url.split('/') {
        match component {
            "" | "." => {}
            ".." => drop(components.pop()),
            name => components.push(name),
        }
    }
    format!("{origin}{}", components.join("/"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn relative_urls_resolve_against_the_parent() {
        for (url, parent, expected) in [
            ("../b.git", "https://example.com/org/a.git", "https://example.com/org/b.git"),
            ("../../other/b", "git@example.com:org/a", "git@example.com:other/b"),
            ("./b", "https://example.com/org/a/", "https://example.com/org/a/b"),
            ("../../../../evil.test/b", "https://example.com/org/a", "https://example.com/evil.test/b"),
        ] {
            assert_eq!(super::resolve_url(url, parent), expected);
        }
    }
}
