//! Regular expressions used by the gate's built-in rules.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use regex_automata::meta::{self, Regex};
use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::util::syntax;
use serde::Deserialize;

/// The word lists in `words.toml`, by name. `{{name}}` in a pattern expands to the list `name`.
static WORD_LISTS: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).expect("words.toml is valid"));

/// A regular expression that is compiled on first use. Most packages need few patterns, and compiling all of them takes
/// longer than a scan.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Pattern {
    source: Cow<'static, str>,
    compiled: OnceLock<Regex>,
}

impl From<String> for Pattern {
    fn from(source: String) -> Self {
        Self { source: source.into(), compiled: OnceLock::new() }
    }
}

impl Pattern {
    pub(crate) const fn new(source: &'static str) -> Self {
        Self { source: Cow::Borrowed(source), compiled: OnceLock::new() }
    }

    pub(crate) fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let expand_placeholder = |source: String, (name, word_list): (&String, &String)| {
                source.replace(&format!("{{{{{name}}}}}"), &format!("(?:{word_list})"))
            };
            let source = if self.source.contains("{{") {
                WORD_LISTS.iter().fold(self.source.to_string(), expand_placeholder).into()
            } else {
                self.source.clone()
            };
            let syntax = syntax::Config::new()
                .unicode(false)
                .utf8(false)
                .case_insensitive(true)
                .ignore_whitespace(true)
                .multi_line(true);
            // Haystacks are short, so building a prefilter or a full DFA costs more time than it saves.
            let engine_config = meta::Config::new()
                .utf8_empty(false)
                .auto_prefilter(false)
                .onepass(false)
                .dfa(false)
                .which_captures(WhichCaptures::Implicit);
            Regex::builder()
                .syntax(syntax)
                .configure(engine_config)
                .build(&source)
                .expect("a test compiles every built-in pattern")
        })
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text.as_bytes())
    }
}
