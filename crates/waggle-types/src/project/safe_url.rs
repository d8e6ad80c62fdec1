//! Validated URLs whose credentials are never stored or displayed.

use std::fmt;

use url::Url;

use crate::error::{Code, Diagnostic, Error, Result};
use crate::secrets::is_secret_name;

/// The prefixes of a signed URL's query parameters. All are removed, because they are useless without the signature.
const SIGNED_URL_PREFIXES: [&str; 2] = ["x-amz-", "x-goog-"];

/// A URL that is safe to pass to git or the HTTP client. `Display` and `Debug` omit its credentials.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SafeUrl {
    redacted_url: String,
    raw_url: String,
}

impl SafeUrl {
    /// Parses a URL with a supported scheme, or an scp-style `[user@]host:path`.
    pub fn parse(raw_url: &str) -> Result<Self> {
        let create_error =
            |cause: &str| Error::from(UrlError::Refused { url: remove_userinfo(raw_url), cause: cause.to_owned() });
        let (scheme, rest) = raw_url.split_once("://").unwrap_or(("ssh", raw_url));
        let host = rest.split('/').next().unwrap_or_default().rsplit('@').next().unwrap_or_default();
        if raw_url.contains(char::is_control) {
            return Err(create_error("it contains a control character"));
        } else if raw_url.split(['/', '[']).next().is_some_and(|start| start.contains("::")) {
            return Err(create_error("git would parse it as a transport helper"));
        } else if [raw_url, rest, host].iter().any(|part| part.starts_with('-')) || host.contains(":-") {
            return Err(create_error("git would parse it as an option"));
        } else if !["https", "http", "ssh", "git", "file"]
            .iter()
            .any(|supported_scheme| scheme.eq_ignore_ascii_case(supported_scheme))
        {
            return Err(create_error("its scheme is not supported"));
        }
        if rest.len() == raw_url.len() {
            let is_scp_form =
                host.split_once(':').is_some_and(|(host, _)| !host.is_empty()) && raw_url.matches('@').count() <= 1;
            let has_password = raw_url.split_once('@').is_some_and(|(user, _)| user.contains(':'));
            if !is_scp_form || has_password {
                return Err(create_error("without a scheme, it must have the form [user@]host:path"));
            }
            return Ok(Self { redacted_url: raw_url.to_owned(), raw_url: raw_url.to_owned() });
        }
        let raw_url = format!("{}://{rest}", scheme.to_ascii_lowercase());
        let url = Url::parse(&raw_url).map_err(|error| create_error(&error.to_string()))?;
        let redacted_url = remove_credentials(&url);
        Ok(Self { redacted_url: if redacted_url == url { raw_url.clone() } else { redacted_url.into() }, raw_url })
    }

    /// Parses a URL from a committed file. Fails if the URL contains credentials.
    pub fn parse_stored(stored_url: &str) -> Result<Self> {
        let safe_url = Self::parse(stored_url)?;
        if safe_url.has_credentials() {
            return Err(UrlError::StoredCredential { safe_url }.into());
        }
        Ok(safe_url)
    }

    pub fn has_credentials(&self) -> bool {
        self.redacted_url != self.raw_url
    }

    /// Returns the URL with its credentials. Pass the result only to git or the HTTP client.
    pub fn expose_credentials(&self) -> &str {
        &self.raw_url
    }

    /// Removes this URL's credentials from `message`, which is another program's output.
    pub fn redact(&self, message: &str) -> String {
        let Some(url) = Url::parse(&self.raw_url).ok().filter(|_| self.has_credentials()) else {
            return message.to_owned();
        };
        let message = message.replace(&self.raw_url, &self.redacted_url);
        let secret = url.password().unwrap_or(url.username());
        if secret.is_empty() { message } else { message.replace(secret, "***") }
    }
}

fn remove_credentials(url: &Url) -> Url {
    let mut redacted_url = url.clone();
    // The setters fail only for a URL that cannot have credentials.
    let _ = redacted_url.set_password(None);
    // In an HTTP URL, the user name is often a token.
    if url.scheme().starts_with("http") {
        let _ = redacted_url.set_username("");
    }
    let is_secret = |key: &str| {
        is_secret_name(key) || SIGNED_URL_PREFIXES.iter().any(|prefix| key.to_ascii_lowercase().starts_with(prefix))
    };
    if url.query_pairs().any(|(key, _)| is_secret(&key)) {
        redacted_url.query_pairs_mut().clear().extend_pairs(url.query_pairs().filter(|(key, _)| !is_secret(key)));
        if redacted_url.query() == Some("") {
            redacted_url.set_query(None);
        }
    }
    redacted_url
}

/// Removes the query and the userinfo from `text`, which is not a valid URL. Everything before the last `@`, except the
/// scheme, is treated as userinfo.
fn remove_userinfo(text: &str) -> String {
    let text = text.split('?').next().unwrap_or_default();
    match (text.split_once("://"), text.rsplit_once('@')) {
        (Some((scheme, _)), Some((_, rest))) if !scheme.contains('@') => format!("{scheme}://{rest}"),
        (_, Some((_, rest))) => format!("…@{rest}"),
        (_, None) => text.to_owned(),
    }
}

impl fmt::Display for SafeUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.redacted_url)
    }
}

impl fmt::Debug for SafeUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A URL that waggle does not fetch or store.
#[derive(Debug, thiserror::Error)]
pub enum UrlError {
    #[error("the URL `{url}` is refused: {cause}")]
    Refused { url: String, cause: String },
    #[error("the URL of {safe_url} contains a credential; use a git credential helper")]
    StoredCredential { safe_url: SafeUrl },
}

impl Diagnostic for UrlError {
    fn code(&self) -> Code {
        match self {
            Self::Refused { .. } => Code::Usage,
            Self::StoredCredential { .. } => Code::InvalidFile,
        }
    }

    fn hint(&self) -> Option<String> {
        match self {
            Self::Refused { .. } => Some("use an https://, ssh://, git@host:path or file:// URL".to_owned()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn display_omits_credentials() {
        for (input, expected) in [
            ("https://example.com/a.git", "https://example.com/a.git"),
            ("git@example.com:team/skills", "git@example.com:team/skills"),
            ("ssh://git@example.com/a", "ssh://git@example.com/a"),
            ("ssh://git:dummy@example.com/a", "ssh://git@example.com/a"),
            ("https://user:dummy@example.com/a", "https://example.com/a"),
            ("https://dummy@example.com/a", "https://example.com/a"),
            ("https://example.com/a.zip?token=dummy&page=1", "https://example.com/a.zip?page=1"),
            ("https://example.com/a.zip?X-Amz-Date=1", "https://example.com/a.zip"),
        ] {
            let url = SafeUrl::parse(input).unwrap();
            assert_eq!(url.to_string(), expected);
            assert_eq!(url.expose_credentials(), input);
            assert_eq!(SafeUrl::parse_stored(input).is_ok(), input == expected, "{input}");
        }
    }

    #[test]
    fn an_invalid_url_is_rejected_without_displaying_its_password() {
        for (input, expected_cause) in [
            ("https://user:dummy@example.com/a\n", "control character"),
            ("helper::address", "transport helper"),
            ("--option", "as an option"),
            ("ssh://-option/a", "as an option"),
            ("ftp://user:dummy@example.com/a", "scheme is not supported"),
            ("example.com/a", "[user@]host:path"),
            ("user:dummy@example.com:a", "[user@]host:path"),
        ] {
            let message = SafeUrl::parse(input).unwrap_err().message();
            assert!(message.contains(expected_cause), "{message}");
            assert!(!message.contains("dummy"), "{message}");
        }
    }

    #[test]
    fn redaction_removes_the_password_from_a_message() {
        let url = SafeUrl::parse("https://user:dummy@example.com/a").unwrap();
        for (message, expected) in [
            ("cannot fetch https://user:dummy@example.com/a", "cannot fetch https://example.com/a"),
            ("wrong password dummy for user", "wrong password *** for user"),
        ] {
            assert_eq!(url.redact(message), expected);
        }
    }
}
