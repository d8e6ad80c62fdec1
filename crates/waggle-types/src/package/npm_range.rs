//! Version ranges in npm's syntax, which plugin manifests and marketplaces use.

use semver::{Comparator, Op, Version, VersionReq};

use super::version::parse_range;
use crate::error::{Code, Diagnostic, Result};

pub struct NpmRange {
    text: String,
    range: nodejs_semver::Range,
}

impl NpmRange {
    pub fn parse(text: &str) -> Result<Self> {
        let text = if text.trim().is_empty() { "*" } else { text.trim() };
        let range = nodejs_semver::Range::parse(text).map_err(|_| InvalidNpmRange { text: text.to_owned() })?;
        Ok(Self { text: text.to_owned(), range })
    }

    pub fn matches(&self, version: &Version) -> bool {
        nodejs_semver::Version::parse(version.to_string()).is_ok_and(|version| self.range.satisfies(&version))
    }

    /// Converts the range to Cargo's syntax, which the lockfile uses and which has no `||`. Adjacent alternatives are
    /// merged. If a gap remains, only the highest alternative is kept, so that every match also satisfies this range.
    pub fn to_requirement(&self) -> Result<VersionReq> {
        let normalized = self.range.to_string();
        let is_equivalent = |requirement: &VersionReq| {
            Self::parse(&requirement.to_string().replace(',', "")).is_ok_and(|it| it.range.to_string() == normalized)
        };
        if let Some(requirement) =
            self.text.replace(" <", ", <").replace(" >", ", >").parse().ok().filter(is_equivalent)
        {
            return Ok(requirement);
        }
        let mut intervals = normalized.split("||").map(parse_interval).collect::<Result<Vec<_>>>()?;
        intervals.sort_by_key(|interval| interval.lower.as_ref().map(to_version));
        let highest = intervals.into_iter().reduce(Interval::merge).unwrap_or_default();
        if highest.lower.as_ref().is_some_and(|bound| bound.op == Op::Exact) {
            return Ok(highest.lower.into_iter().collect());
        }
        Ok(highest.lower.into_iter().chain(highest.upper).collect())
    }
}

/// A missing bound is unbounded. An exact version is both bounds.
#[derive(Default)]
struct Interval {
    lower: Option<Comparator>,
    upper: Option<Comparator>,
}

impl Interval {
    /// Returns the union with `next`, whose lower bound is not below this one's, or `next` if there is a gap.
    fn merge(self, next: Self) -> Self {
        let Some(upper) = &self.upper else { return self };
        let touches = next.lower.as_ref().is_none_or(|lower| {
            to_version(lower) < to_version(upper) || (to_version(lower) == to_version(upper) && lower.op != Op::Greater)
        });
        if !touches || upper.op == Op::Exact {
            return next;
        }
        match next.upper {
            Some(bound) if to_version(&bound) <= to_version(upper) => self,
            Some(bound) if bound.op == Op::Exact => {
                Self { upper: Some(Comparator { op: Op::LessEq, ..bound }), ..self }
            }
            bound => Self { upper: bound, ..self },
        }
    }
}

/// Parses one normalized alternative, such as `>=1.0.0 <2.0.0-0` or `1.2.3`.
fn parse_interval(text: &str) -> Result<Interval> {
    let mut interval = Interval::default();
    for word in text.split_whitespace() {
        let operator = if word.starts_with(|c: char| c.is_ascii_digit()) { "=" } else { "" };
        let word = if word.starts_with('<') { word.trim_suffix("-0") } else { word };
        for bound in parse_range(&format!("{operator}{word}"))?.comparators {
            if !matches!(bound.op, Op::Less | Op::LessEq) {
                interval.lower = Some(bound.clone());
            }
            if !matches!(bound.op, Op::Greater | Op::GreaterEq) {
                interval.upper = Some(bound);
            }
        }
    }
    Ok(interval)
}

fn to_version(bound: &Comparator) -> Version {
    let version = Version::new(bound.major, bound.minor.unwrap_or(0), bound.patch.unwrap_or(0));
    Version { pre: bound.pre.clone(), ..version }
}

/// Text that is not an npm version range.
#[derive(Debug, thiserror::Error)]
#[error("`{text}` is not an npm version range")]
pub struct InvalidNpmRange {
    pub text: String,
}

impl Diagnostic for InvalidNpmRange {
    fn code(&self) -> Code {
        Code::Usage
    }

    fn hint(&self) -> Option<String> {
        Some("write a range such as ^1.2 or 1.x".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn npm_ranges_convert_to_cargo_requirements() {
        for (text, expected) in [
            ("", "*"),
            ("^1.2", "^1.2"),
            ("~2.1.0", "~2.1.0"),
            (">=1.0.0 <3.0.0", ">=1.0.0, <3.0.0"),
            ("1.2.3", "=1.2.3"),
            ("1.2", ">=1.2.0, <1.3.0"),
            ("1.0.0 - 2.0.0", ">=1.0.0, <=2.0.0"),
            ("^1 || ^2", ">=1.0.0, <3.0.0"),
            ("^3 || ^1", ">=3.0.0, <4.0.0"),
            ("1.0.0 || 2.0.0", "=2.0.0"),
        ] {
            assert_eq!(NpmRange::parse(text).unwrap().to_requirement().unwrap().to_string(), expected, "{text}");
        }
        assert!(NpmRange::parse("latest").is_err());
    }

    #[test]
    fn a_converted_range_matches_no_version_that_npm_rejects() {
        let alternatives = ["^1", "^2.1", "~1.2", "1.2.1", "2.0.0", "<2", "<=2.0.0", ">2.0.0", ">=3", "2.x", "0.1"];
        let versions: Vec<_> = (0..64).map(|index| Version::new(index / 16, index / 4 % 4, index % 4)).collect();
        for first in alternatives {
            for second in alternatives {
                let range = NpmRange::parse(&format!("{first} || {second}")).unwrap();
                let requirement = range.to_requirement().unwrap();
                let matching: Vec<_> = versions.iter().filter(|version| requirement.matches(version)).collect();
                let is_nonempty_subset = !matching.is_empty() && matching.iter().all(|version| range.matches(version));
                assert!(is_nonempty_subset, "{first} || {second} became {requirement}");
            }
        }
    }
}
