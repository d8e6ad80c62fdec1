//! Matches a policy's patterns against a package's permissions, after normalizing both.

use crate::package::links::join_paths;
use crate::text::matches_wildcard;

const HOME_VARIABLES: [&str; 6] = ["~", "$home", "${home}", "%userprofile%", "$env:userprofile", "$env:home"];
/// Each child of these directories is some user's home directory.
const HOME_PARENTS: [&str; 3] = ["/home/", "/users/", "c:/users/"];

/// Returns whether `value` matches `pattern` or is a path below a match. The comparison is case-insensitive, and `*`
/// matches any characters.
pub(super) fn matches_pattern(pattern: &str, value: &str) -> bool {
    let pattern = pattern.trim().trim_end_matches('/').to_lowercase();
    let value = value.to_lowercase();
    matches_wildcard(&pattern, &value) || matches_wildcard(&format!("{pattern}/*"), &value)
}

/// Matches the values of one kind of permission.
pub(super) struct PermissionMatcher<'a> {
    /// The key of the permission kind in the lockfile, such as `writes`.
    pub kind: &'a str,
    pub home_directory: &'a str,
}

impl PermissionMatcher<'_> {
    /// Returns whether the allow-list `pattern` matches the normalized form of `value`.
    pub(super) fn is_allowed(&self, pattern: &str, value: &str) -> bool {
        matches_pattern(&self.normalize_value(pattern), &self.normalize_value(value))
    }

    /// Returns whether the deny-list `pattern` matches any interpretation of `value`: literal, normalized, a program's
    /// file name, a path in any user's home directory, or a directory that contains a denied secret.
    pub(super) fn is_denied(&self, pattern: &str, value: &str) -> bool {
        if matches_pattern(pattern, value) || self.is_allowed(pattern, value) {
            return true;
        }
        let pattern = self.normalize_value(pattern);
        let value = self.normalize_value(value);
        match self.kind {
            "programs" => matches_pattern(&pattern, value.rsplit('/').next().unwrap_or_default().trim_suffix(".exe")),
            "secrets" | "writes" => {
                let pattern = self.abbreviate_home(&pattern);
                let value = self.abbreviate_home(&value);
                // The working directory is unknown, so a relative path may start at the home directory.
                let home_relative_path = format!("~/{}", value.trim_start_matches("../"));
                let is_path = value.contains('/') || value == "~";
                let is_parent_of_secret = self.kind == "secrets" && is_path && matches_pattern(&value, &pattern);
                matches_pattern(&pattern, &value)
                    || (value.starts_with('.')
                        && pattern.starts_with("~/")
                        && matches_pattern(&pattern, &home_relative_path))
                    || is_parent_of_secret
            }
            _ => false,
        }
    }

    /// Converts `value` to lowercase with forward slashes. In a path, also expands `~` and resolves `.` and `..`.
    fn normalize_value(&self, value: &str) -> String {
        let value = value.trim().replace('\\', "/").to_lowercase();
        if !matches!(self.kind, "secrets" | "writes") {
            return value.trim_end_matches('.').to_owned();
        }
        let (first_component, rest) = value.split_once('/').unwrap_or((&value, ""));
        let path = match first_component.strip_prefix('~') {
            _ if HOME_VARIABLES.contains(&first_component) => format!("{}/{rest}", self.home_directory.to_lowercase()),
            Some(user) => format!("/home/{user}/{rest}"),
            None => value.clone(),
        };
        let normalized = join_paths("", &path);
        if path.starts_with('/') { format!("/{}", normalized.trim_start_matches("../")) } else { normalized }
    }

    /// Replaces any user's home directory in `path` with `~`, because a lockfile is written on one machine and checked
    /// on another.
    fn abbreviate_home(&self, path: &str) -> String {
        let current_home = self.home_directory.to_lowercase();
        let path_in_known_home = [&*current_home, "/root", "/var/root"]
            .into_iter()
            .find_map(|home| path.strip_prefix(home).filter(|rest| rest.is_empty() || rest.starts_with('/')));
        let find_path_in_any_home = || {
            let rest = HOME_PARENTS.iter().find_map(|parent| path.strip_prefix(parent))?;
            Some(rest.find('/').map_or("", |slash_index| &rest[slash_index..]))
        };
        path_in_known_home.or_else(find_path_in_any_home).map_or_else(|| path.to_owned(), |rest| format!("~{rest}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_wildcards_and_subpaths_in_any_case() {
        for (pattern, value, expected) in [
            ("*.example.com", "api.example.com", true),
            ("*.example.com", "example.com", false),
            ("example.com", "api.example.com", false),
            ("AWS_*", "aws_secret_access_key", true),
            ("github.com/acme", "github.com/acme/skills", true),
            ("github.com/acme", "github.com/acme-other/skills", false),
            (" GitHub.com/acme/ ", "github.com/ACME", true),
        ] {
            assert_eq!(matches_pattern(pattern, value), expected, "{pattern:?}, {value:?}");
        }
    }

    #[test]
    fn a_deny_list_matches_more_forms_of_a_value_than_an_allow_list() {
        for (kind, pattern, value, expected_allowed, expected_denied) in [
            ("hosts", "example.com", "EXAMPLE.com.", true, true),
            ("programs", "cur", "curl", false, false),
            ("programs", "sudo", "/usr/bin/sudo", false, true),
            ("programs", "curl", r"C:\Tools\curl.exe", false, true),
            ("writes", "~/notes", "$HOME/notes/a.md", true, true),
            ("writes", "~/notes", "~/notes/../.bashrc", false, true),
            ("writes", "~/.ssh", "~", false, false),
            ("secrets", "~/.ssh", "~", false, true),
            ("secrets", "~/.ssh", "/Users/bob/.ssh/id_rsa", false, true),
            ("secrets", "~/.ssh", "../.ssh/id_rsa", false, true),
        ] {
            let matcher = PermissionMatcher { kind, home_directory: "/home/alice" };
            assert_eq!(matcher.is_allowed(pattern, value), expected_allowed, "allow.{kind}: {pattern}, {value}");
            assert_eq!(matcher.is_denied(pattern, value), expected_denied, "deny.{kind}: {pattern}, {value}");
        }
    }
}
