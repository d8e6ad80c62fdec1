//! Finds the byte ranges of the secrets in a text.

use std::ops::Range;

use super::names::is_secret_name;
use super::values::{AUTHENTICATION_SCHEMES, has_high_entropy, is_content_hash, is_issued_token, is_placeholder};
use super::{Sensitivity, list_environment_values};

const QUOTES: [char; 3] = ['"', '\'', '\\'];
/// The minimum length at which the last path segment of a webhook URL is treated as its credential.
const MIN_WEBHOOK_SEGMENT_LENGTH: usize = 8;

pub(super) struct SecretRange {
    pub range: Range<usize>,
    pub sensitivity: Sensitivity,
}

struct Scanner<'t> {
    text: &'t str,
    ranges: Vec<SecretRange>,
}

pub(super) fn find_secrets(text: &str) -> Vec<SecretRange> {
    let mut scanner = Scanner { text, ranges: Vec::new() };
    scanner.find_tokens();
    scanner.find_urls();
    scanner.find_assignments();
    for (_, value) in list_environment_values(text) {
        for (_, occurrence) in text.match_indices(value) {
            scanner.add_range(occurrence, Sensitivity::Secret);
        }
    }
    scanner.ranges
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.".contains(c)
}

/// Returns the credential at the start of `text`, after any authentication scheme.
pub(super) fn skip_scheme(text: &str) -> &str {
    let (first_word, rest) = text.split_once(' ').unwrap_or((text, &text[text.len()..]));
    let is_scheme = AUTHENTICATION_SCHEMES.iter().any(|scheme| scheme.eq_ignore_ascii_case(first_word));
    if is_scheme { rest.trim_start() } else { text }
}

impl<'t> Scanner<'t> {
    /// Records the byte range of `secret`, which must be a subslice of `self.text`.
    fn add_range(&mut self, secret: &str, sensitivity: Sensitivity) {
        if let Some(range) = self.text.substr_range(secret) {
            self.ranges.push(SecretRange { range: range.into(), sensitivity });
        }
    }

    fn find_tokens(&mut self) {
        if self.text.contains("PRIVATE KEY-----") {
            self.add_range(self.text, Sensitivity::Secret);
        }
        for word in self.text.split(|c| !is_name_character(c)).filter(|word| is_issued_token(word)) {
            self.add_range(word, Sensitivity::Secret);
        }
    }

    fn find_urls(&mut self) {
        for word in self.text.split(|c: char| c.is_whitespace() || QUOTES.contains(&c)) {
            match word.split_once("://") {
                Some((scheme, rest)) => self.scan_url(scheme, rest),
                None => self.scan_data_source_name(word),
            }
        }
    }

    fn scan_url(&mut self, scheme: &str, rest: &'t str) {
        let find_path = |start: usize| rest[start..].find(['/', '?']).map_or(rest.len(), |offset| start + offset);
        // Text after a `:` that is not a port number is a password, and it may contain an unescaped `/`.
        let is_password = |text: &str| !text.contains(['@', '$', ']']) && text.parse::<u16>().is_err();
        let has_slash_in_password = rest[..find_path(0)].split_once(':').is_some_and(|(_, text)| is_password(text));
        let (authority, path) =
            rest.split_at(find_path(rest.rfind('@').filter(|_| has_slash_in_password).unwrap_or(0)));
        let (user_info, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        // Over HTTP a token is often given as the user name.
        let token = (scheme.contains("http") || has_high_entropy(user_info)).then_some(user_info);
        let password = user_info.split_once(':').map(|(_, password)| password).or(token);
        if let Some(password) = password.filter(|password| !password.is_empty() && !password.contains("${")) {
            self.add_range(password, Sensitivity::Secret);
        }

        let lowercase_path = path.to_ascii_lowercase();
        let is_webhook =
            host.starts_with("hook") || ["webhook", "/hooks/"].iter().any(|it| lowercase_path.contains(it));
        let last_segment = path.split('?').next().unwrap_or_default().trim_end_matches('/').rsplit('/').next();
        let is_identifier = |segment: &&str| {
            segment.len() >= MIN_WEBHOOK_SEGMENT_LENGTH
                && segment.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
                && !segment.contains(['$', '@', '.'])
        };
        if let Some(segment) = last_segment.filter(|_| is_webhook).filter(is_identifier) {
            self.add_range(segment, Sensitivity::Secret);
        }
        for segment in path.split(['/', '?', '&', '=', '#', '@']) {
            if has_high_entropy(segment) && !is_content_hash(segment) && !segment.contains("${") {
                self.add_range(segment, Sensitivity::Probable);
            }
        }
    }

    /// Scans `user:password@host:port`, `user/password@host:port` and `user:password@tcp(host)`, which have no scheme.
    fn scan_data_source_name(&mut self, word: &'t str) {
        let Some((user_info, address)) = word.rsplit_once('@') else { return };
        let Some((_, password)) = user_info.split_once(':').or(user_info.split_once('/')) else { return };
        let host = address.split('/').next().unwrap_or_default();
        let has_port = host.split_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        if (has_port || host.starts_with("tcp(")) && !is_placeholder(password) {
            self.add_range(password, Sensitivity::Secret);
        }
    }

    /// Scans `name=value`, `Name: value`, `"name": "value"` and `--name value`.
    fn find_assignments(&mut self) {
        let mut rest = self.text;
        while let Some(start) = rest.find(is_name_character) {
            let is_in_reference = rest[..start].ends_with("${");
            rest = &rest[start..];
            let (name, after_name) = rest.split_at(rest.find(|c| !is_name_character(c)).unwrap_or(rest.len()));
            rest = after_name;
            let Some(assigned) = strip_operator(name, after_name, is_in_reference) else { continue };
            if !is_secret_name(name) {
                continue;
            }
            let value = parse_value(assigned);
            if !is_placeholder(value) {
                self.add_range(value, Sensitivity::Secret);
            }
            let value_end = assigned.substr_range(value).map_or(0, |range| range.end);
            rest = &assigned[value_end..];
        }
    }
}

/// Returns the text after the assignment operator that follows `name`, if there is one.
fn strip_operator<'t>(name: &str, after_name: &'t str, is_in_reference: bool) -> Option<&'t str> {
    if is_in_reference {
        return after_name.strip_prefix(":-");
    }
    let unquoted = after_name.trim_start_matches(QUOTES);
    if let Some(value) = unquoted.trim_start_matches(' ').strip_prefix('=') {
        return Some(if unquoted.starts_with(' ') { value.trim_start() } else { value });
    }
    if name.starts_with("--") && after_name.starts_with(' ') {
        return Some(after_name.trim_start()).filter(|value| !value.starts_with('-'));
    }
    let value = unquoted.trim_start_matches(' ').strip_prefix(':')?;
    let is_quoted = unquoted.len() < after_name.len();
    // Without a space or quotes, `auth:8080` is an address and `auth:latest` is an image.
    let is_header = name.starts_with(char::is_uppercase) || name.starts_with("x-");
    (is_quoted || value.starts_with(' ') || (is_header && !value.starts_with('/'))).then(|| value.trim_start())
}

/// Returns the value at the start of `text`, without quotes or an authentication scheme.
fn parse_value(text: &str) -> &str {
    let text = text.trim_start_matches('[');
    let unquoted = text.trim_start_matches(QUOTES);
    let is_quoted = unquoted.len() < text.len();
    // An empty string or a nested object has no value of its own.
    if text.starts_with("\"\"") || text.starts_with("''") || text.starts_with('{') {
        return &text[..0];
    }
    let value = skip_scheme(unquoted);
    let is_end = |c: char| QUOTES.contains(&c) || (!is_quoted && (c.is_whitespace() || "&;,}".contains(c)));
    &value[..value.find(is_end).unwrap_or(value.len())]
}
