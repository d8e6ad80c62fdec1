//! Resolves the links in an index against its URL.

use url::Url;
use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::project::SafeUrl;

use super::error::IndexError;

/// Resolves `link` against the document URL `base`. A remote document may not link to a local file, and an HTTPS
/// document may not link to plain HTTP.
pub(super) fn resolve_link(base: &Url, link: &str) -> Result<String> {
    let url = base.join(link).map_err(|error| IndexError::InvalidUrl { source: error })?;
    match (base.scheme(), url.scheme()) {
        ("file", "file") => {
            url.to_file_path().map(|path| sys::to_slash_string(&path)).map_err(|()| IndexError::NonLocalFileUrl.into())
        }
        (_, "https") | ("http" | "file", "http") => {
            SafeUrl::parse_stored(url.as_str()).map(|remote| remote.to_string())
        }
        (_, scheme) => Err(IndexError::InsecureScheme { scheme: scheme.to_owned() }.into()),
    }
}
