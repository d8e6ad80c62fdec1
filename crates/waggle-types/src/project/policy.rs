//! The `[policy]` table, with which a user or a project blocks packages that the gate would allow.
//! Each policy is checked separately, so none can relax another.

use jiff::civil::Date;
use serde::Deserialize;

use super::policy_match::{PermissionMatcher, matches_pattern};
use crate::package::links::join_paths;
use crate::package::{Permissions, Severity};

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Policy {
    /// The lowest severity that is blocked regardless of waivers.
    block: Option<Severity>,
    allow_force: Option<bool>,
    min_release_age: Option<Days>,
    allow: PatternLists,
    deny: PatternLists,
}

/// The patterns in `[policy.allow]` or `[policy.deny]`. An absent list imposes no restriction.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PatternLists {
    sources: Option<Vec<String>>,
    hosts: Option<Vec<String>>,
    programs: Option<Vec<String>>,
    secrets: Option<Vec<String>>,
    writes: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Days(u16);

impl TryFrom<toml::Value> for Days {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_ascii_lowercase);
        let day_count = ["days", "day", "d", ""].iter().find_map(|unit| text.strip_suffix(unit)?.trim().parse().ok());
        day_count.map(Self).ok_or("expected a number of days, such as \"7d\"")
    }
}

/// The origin of a package, as the values that a policy's `sources` patterns are matched against.
#[derive(Debug, Clone, Default)]
pub struct Provenance {
    /// The normalized URL (host and path), or `builtin` or `local`.
    pub location: String,
    /// The name of the catalog source, and whether it is trusted: the user added it, and it contains the package.
    pub catalog_source: Option<(String, bool)>,
}

impl PatternLists {
    /// Returns the patterns for the permission `kind`, such as `hosts`.
    fn get_patterns(&self, kind: &str) -> Option<&[String]> {
        match kind {
            "hosts" => &self.hosts,
            "programs" => &self.programs,
            "secrets" => &self.secrets,
            _ => &self.writes,
        }
        .as_deref()
    }
}

impl Policy {
    pub fn allows_waivers(&self) -> bool {
        self.allow_force != Some(false)
    }

    /// Returns the lowest severity that the policy blocks. Returns `None` unless `block` is below HIGH, which is the
    /// gate's own threshold.
    pub fn get_block_threshold(&self) -> Option<Severity> {
        self.block.filter(|threshold| *threshold < Severity::High).map(|threshold| threshold.max(Severity::Low))
    }

    /// Returns the latest release date that `min-release-age` allows on `today`.
    pub fn get_release_cutoff(&self, today: Date) -> Option<Date> {
        self.min_release_age.filter(|days| days.0 > 0).map(|days| today.saturating_sub(jiff::Span::new().days(days.0)))
    }

    /// Returns a message for each violation by a package with `severity` and `permissions`. `home_directory` is the
    /// value of `~` in paths. The caller prefixes each message with the policy's label.
    pub fn list_violations(&self, severity: Severity, permissions: &Permissions, home_directory: &str) -> Vec<String> {
        let mut violations = Vec::new();
        if let Some(threshold) = self.get_block_threshold()
            && severity >= threshold
        {
            violations.push(format!("blocks {threshold} and worse, and it is {severity}"));
        }
        for (kind, values) in permissions.iter_by_kind() {
            let matcher = PermissionMatcher { kind, home_directory };
            let is_violation = |value: &&String| {
                self.deny.get_patterns(kind).is_some_and(|denied| denied.iter().any(|it| matcher.is_denied(it, value)))
                    || self
                        .allow
                        .get_patterns(kind)
                        .is_some_and(|allowed| !allowed.iter().any(|it| matcher.is_allowed(it, value)))
            };
            violations.extend(
                values.iter().filter(is_violation).map(|value| format!("does not allow `{value}` among its {kind}")),
            );
        }
        violations
    }

    pub fn has_denied_secrets(&self) -> bool {
        self.deny.secrets.is_some()
    }

    pub fn denies_secret(&self, value: &str, home_directory: &str) -> bool {
        let matcher = PermissionMatcher { kind: "secrets", home_directory };
        self.deny.secrets.iter().flatten().any(|pattern| matcher.is_denied(pattern, value))
    }

    /// Returns a message if the package's source is denied, or is missing from an allow list. An untrusted catalog
    /// source's name can match only the deny list. Built-in packages are allowed unless they are denied.
    pub fn find_source_violation(&self, Provenance { location, catalog_source }: &Provenance) -> Option<String> {
        let matches_any = |patterns: &[String], requires_trust: bool| {
            let name =
                catalog_source.as_ref().filter(|(_, is_trusted)| *is_trusted || !requires_trust).map(|(name, _)| name);
            patterns.iter().map(|pattern| normalize_url(pattern)).any(|pattern| {
                matches_pattern(&pattern, location) || name.is_some_and(|name| matches_pattern(&pattern, name))
            })
        };
        let is_denied = self.deny.sources.as_deref().is_some_and(|denied| matches_any(denied, false));
        let is_unlisted =
            location != "builtin" && self.allow.sources.as_deref().is_some_and(|allowed| !matches_any(allowed, true));
        (is_denied || is_unlisted).then(|| format!("does not allow its source, {location}"))
    }
}

/// Reduces `url` to its host, non-default port and path, so that all URLs of one repository compare equal.
pub fn normalize_url(url: &str) -> String {
    let url_with_scheme = match url.split_once(':') {
        Some((host, path)) if !path.starts_with("//") && !path.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("ssh://{host}/{path}")
        }
        _ => url.to_owned(),
    };
    let parsed = url::Url::parse(&url_with_scheme).ok().filter(|_| url_with_scheme.contains("://"));
    let normalized = parsed.map_or_else(
        || url.to_owned(),
        |url| {
            let port = url.port().filter(|port| *port != 22).map_or_default(|port| format!(":{port}"));
            let path = join_paths("", &percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy());
            format!(
                "{}{port}/{}",
                url.host_str().unwrap_or_default().trim_end_matches('.'),
                path.trim_start_matches("../")
            )
        },
    );
    normalized.trim_end_matches('/').trim_end_matches(".git").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_normalized_to_its_host_and_path() {
        for (url, expected) in [
            ("https://example.com/acme/skills.git", "example.com/acme/skills"),
            ("git@example.com:acme/skills.git", "example.com/acme/skills"),
            ("ssh://git@example.com:22/acme/skills/", "example.com/acme/skills"),
            ("https://EXAMPLE.com./acme/other/../%73kills", "example.com/acme/skills"),
            ("https://example.com:8443/acme", "example.com:8443/acme"),
            ("acme", "acme"),
        ] {
            assert_eq!(normalize_url(url), expected, "{url}");
        }
    }
}
