//! The rule table, read from `rules.toml`.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize};
use waggle_types::package::Severity;

const RULES_TOML: &str = include_str!("rules.toml");

#[derive(Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: String,
    pub severity: Severity,
    /// The description of a finding. It is printed after the file path, which is its grammatical subject.
    pub message: String,
    /// The reason that the finding is a risk.
    pub why: String,
    /// The recommended remediation.
    pub fix: String,
}

pub fn rules() -> &'static [Rule] {
    #[derive(Deserialize)]
    struct RulesFile {
        rules: Vec<Rule>,
    }

    static RULE_TABLE: LazyLock<RulesFile> = LazyLock::new(|| toml::from_str(RULES_TOML).expect("rules.toml is valid"));
    &RULE_TABLE.rules
}

pub fn find_rule(id: &str) -> Option<&'static Rule> {
    rules().iter().find(|rule| rule.id == id)
}

/// Deserializes a rule ID as a reference to that rule.
pub(crate) fn deserialize_by_id<'de, D: Deserializer<'de>>(id: D) -> Result<&'static Rule, D::Error> {
    let id = String::deserialize(id)?;
    find_rule(&id).ok_or_else(|| serde::de::Error::custom(format!("unknown rule ID `{id}`")))
}

/// Expands to the rule with the ID `$id`. An ID that is not in `rules.toml` is a compile error.
macro_rules! rule {
    ($id:literal) => {
        &$crate::rules()[const { $crate::rules::find_rule_index($id).expect("the id is in rules.toml") }]
    };
}
pub(crate) use rule;

/// Returns the index of the rule `id`. Searches the raw text of `rules.toml`, so that it can run at compile time.
pub(crate) const fn find_rule_index(id: &str) -> Option<usize> {
    let mut rest = RULES_TOML.as_bytes();
    let mut index = 0;
    while let [_, after @ ..] = rest {
        if let [b'\n', b'i', b'd', b' ', b'=', b' ', b'"', value @ ..] = rest {
            if let Some((candidate_id, [b'"', ..])) = value.split_at_checked(id.len())
                && candidate_id.eq_ignore_ascii_case(id.as_bytes())
            {
                return Some(index);
            }
            index += 1;
        }
        rest = after;
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn const_rule_index_matches_parsed_index() {
        for (index, rule) in super::rules().iter().enumerate() {
            assert_eq!(super::find_rule_index(&rule.id), Some(index));
        }
    }
}
