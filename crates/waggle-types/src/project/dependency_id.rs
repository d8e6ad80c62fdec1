//! Identifies an npm or Python dependency of the project, which may ship skills.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use crate::error::{Code, Diagnostic};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PackageManager {
    Npm,
    Pypi,
}

impl PackageManager {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Pypi => "pypi",
        }
    }

    /// Splits `npm:name` into its package manager and the name.
    pub fn split_prefix(text: &str) -> Option<(Self, &str)> {
        let (prefix, name) = text.split_once(':')?;
        Some(([Self::Npm, Self::Pypi].into_iter().find(|it| it.as_str().eq_ignore_ascii_case(prefix))?, name))
    }
}

/// `npm:NAME` or `pypi:NAME`. The name cannot leave the directory that it is joined to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct DependencyId {
    package_manager: PackageManager,
    name: String,
}

impl DependencyId {
    pub fn new(package_manager: PackageManager, name: &str) -> Option<Self> {
        let is_valid_segment = |segment: &str| {
            segment.starts_with(|c: char| c.is_ascii_alphanumeric())
                && segment.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let name = match (package_manager, name.strip_prefix('@').and_then(|scoped| scoped.split_once('/'))) {
            (PackageManager::Npm, Some((scope, rest))) if is_valid_segment(scope) && is_valid_segment(rest) => {
                name.to_owned()
            }
            (PackageManager::Npm, None) if is_valid_segment(name) => name.to_owned(),
            (PackageManager::Pypi, None) if is_valid_segment(name) => normalize_python_name(name),
            _ => return None,
        };
        Some(Self { package_manager, name })
    }

    pub fn package_manager(&self) -> PackageManager {
        self.package_manager
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Normalizes the name of a Python distribution as PEP 503 specifies.
pub fn normalize_python_name(name: &str) -> String {
    Vec::from_iter(name.split(['-', '_', '.']).filter(|part| !part.is_empty())).join("-").to_ascii_lowercase()
}

impl FromStr for DependencyId {
    type Err = InvalidDependencyId;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let id =
            PackageManager::split_prefix(text).and_then(|(package_manager, name)| Self::new(package_manager, name));
        id.ok_or_else(|| InvalidDependencyId { text: text.to_owned() })
    }
}

impl TryFrom<String> for DependencyId {
    type Error = InvalidDependencyId;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for DependencyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.package_manager.as_str(), self.name)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{text}` is not of the form `npm:NAME` or `pypi:NAME`")]
pub struct InvalidDependencyId {
    text: String,
}

impl Diagnostic for InvalidDependencyId {
    fn code(&self) -> Code {
        Code::Usage
    }

    fn hint(&self) -> Option<String> {
        Some("give no version, because the project's installed version is used".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_normalized_and_cannot_leave_its_directory() {
        let parse = |text: &str| text.parse::<DependencyId>().ok().map(|id| id.to_string());
        assert_eq!(parse("PyPI:Zope.Interface__x").as_deref(), Some("pypi:zope-interface-x"));
        assert_eq!(parse("npm:@scope/some.name").as_deref(), Some("npm:@scope/some.name"));
        for invalid in ["npm:", "npm:..", "npm:a/b", "npm:@a/../b", "npm:@../b", "pypi:@a/b", "npm:a@1", "gem:a"] {
            assert_eq!(parse(invalid), None, "{invalid}");
        }
    }
}
