//! Checks a skill against the Agent Skills specification: every rule for authors, and at install time only the rules
//! that stop an agent from loading the skill.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::frontmatter::Frontmatter;
use super::path::SKILL_FILE;
use super::skill::{MAX_DESCRIPTION_LENGTH, find_skill_file};
use super::{Name, Skill, Tree};
use crate::text::{self, format_thousands};

pub const MAX_NAME_LENGTH: usize = 64;
const MAX_COMPATIBILITY_LENGTH: usize = 500;
const RECOMMENDED_MAX_LINES: usize = 500;
const SPEC_KEYS: [&str; 6] = ["name", "description", "license", "compatibility", "metadata", "allowed-tools"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
}

#[derive(Debug, Serialize)]
pub struct Lint {
    pub level: Level,
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
}

/// Returns the reasons why an agent may not load `skill` when it is installed as `name`, although waggle accepts it.
pub fn list_agent_warnings(skill: &Skill, name: &Name) -> Vec<String> {
    let mut warnings = Vec::new();
    for (key, line) in &skill.unquoted_fields {
        warnings.push(format!(
            "{SKILL_FILE}:{line}: the value of `{key}` needs quotes; strict agents such as Codex may reject the file"
        ));
    }
    let character_count = skill.description.chars().count();
    if character_count > MAX_DESCRIPTION_LENGTH {
        warnings.push(format!(
            "its description has {} characters, over the {}-character limit of Codex (codex) and the specification",
            format_thousands(character_count),
            format_thousands(MAX_DESCRIPTION_LENGTH)
        ));
    }
    if skill.declared_name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH) {
        warnings.push(format!(
            "its name is over the {MAX_NAME_LENGTH}-character limit of Codex (codex); rename the skill with `--as`"
        ));
    }
    if name.as_str() == "synced" {
        warnings.push("Claude Code (claude-code) reserves the name `synced`; rename the skill with `--as`".to_owned());
    }
    warnings
}

/// Returns every violation of the specification in `tree`. `directory_name` is `None` for a single-file skill.
pub fn check_skill(tree: &Tree, directory_name: Option<&str>) -> Vec<Lint> {
    let mut linter = Linter { file: SKILL_FILE.to_owned(), key_lines: BTreeMap::new(), diagnostics: Vec::new() };
    if let Err(error) = linter.check_skill_file(tree, directory_name) {
        let hint_suffix = error.hint().map_or_default(|hint| format!("; {hint}"));
        linter.add_lint(Level::Error, "", format!("{}{hint_suffix}", error.message()));
    }
    linter.diagnostics.extend(tree.files().keys().filter(|path| !path.is_valid_on_windows()).map(|path| Lint {
        level: Level::Warning,
        file: path.to_string(),
        line: None,
        message: "the file name is invalid on Windows, so the skill cannot be installed there".to_owned(),
    }));
    linter.diagnostics
}

struct Linter {
    file: String,
    key_lines: BTreeMap<String, usize>,
    diagnostics: Vec<Lint>,
}

impl Linter {
    fn add_lint(&mut self, level: Level, key: &str, message: impl Into<String>) {
        let line = self.key_lines.get(key).copied();
        self.diagnostics.push(Lint { level, file: self.file.clone(), line, message: message.into() });
    }

    fn check_skill_file(&mut self, tree: &Tree, directory_name: Option<&str>) -> crate::Result<()> {
        let (path, file) = find_skill_file(tree)?;
        self.file = path.to_string();
        if path.as_str() != SKILL_FILE {
            self.add_lint(Level::Error, "", format!("the file must be named {SKILL_FILE}"));
        }
        if std::str::from_utf8(file.bytes()).is_err() {
            self.add_lint(Level::Error, "", "the file's encoding must be UTF-8");
        } else if encoding_rs::Encoding::for_bom(file.bytes()).is_some() {
            self.add_lint(
                Level::Warning,
                "",
                "Codex skips a file with a byte-order mark; waggle removes the mark on install",
            );
        }
        let skill = Skill::parse(file.bytes())?;
        let text = text::decode(file.bytes());
        let Some(frontmatter) = Frontmatter::find(&text)? else { return Ok(()) };
        self.key_lines = frontmatter.list_fields().iter().map(|field| (field.key.to_owned(), field.line)).collect();
        if frontmatter.start > 0 {
            self.add_lint(Level::Error, "", "whitespace precedes the frontmatter; `---` must be the first line");
        }
        for (key, _) in &skill.unquoted_fields {
            self.add_lint(Level::Error, key, format!("the value of `{key}` is not valid YAML; put it in quotes"));
        }
        self.check_name(skill.declared_name.as_deref(), directory_name);
        self.check_length("description", &skill.description, MAX_DESCRIPTION_LENGTH);
        for (key, value) in frontmatter.parse::<BTreeMap<String, Value>>()?.0 {
            self.check_field(&key, &value);
        }
        if frontmatter.body().trim().is_empty() {
            self.add_lint(Level::Warning, "", "there are no instructions after the frontmatter");
        } else if text.trim_end().lines().count() > RECOMMENDED_MAX_LINES {
            self.add_lint(
                Level::Warning,
                "",
                format!("the file has over {RECOMMENDED_MAX_LINES} lines; move details into separate files"),
            );
        }
        Ok(())
    }

    fn check_name(&mut self, name: Option<&str>, directory_name: Option<&str>) {
        let Some(name) = name else { return self.add_lint(Level::Error, "", "the frontmatter has no `name`") };
        self.check_length("name", name, MAX_NAME_LENGTH);
        if !is_spec_name(name) {
            self.add_lint(
                Level::Error,
                "name",
                "`name` must be lower-case letters and digits, joined by single hyphens",
            );
        }
        if let Some(directory_name) = directory_name.filter(|directory_name| !directory_name.nfkc().eq(name.nfkc())) {
            self.add_lint(
                Level::Error,
                "name",
                format!("`name` is `{name}` but the directory is `{directory_name}`; they must match"),
            );
        }
    }

    fn check_length(&mut self, key: &str, value: &str, limit: usize) {
        let character_count = value.chars().count();
        if character_count > limit {
            self.add_lint(
                Level::Error,
                key,
                format!(
                    "`{key}` has {} characters; the limit is {}",
                    format_thousands(character_count),
                    format_thousands(limit)
                ),
            );
        }
    }

    fn check_field(&mut self, key: &str, value: &Value) {
        match (key, value) {
            ("metadata", Value::Object(map)) => {
                for (metadata_key, _) in map.iter().filter(|(_, value)| !value.is_string()) {
                    self.add_lint(
                        Level::Error,
                        key,
                        format!("`metadata.{metadata_key}` must be a string; put it in quotes"),
                    );
                }
            }
            ("metadata", _) => self.add_lint(Level::Error, key, "`metadata` must map names to strings"),
            ("compatibility", Value::String(text)) => self.check_length(key, text, MAX_COMPATIBILITY_LENGTH),
            _ if !SPEC_KEYS.contains(&key) => {
                self.add_lint(
                    Level::Warning,
                    key,
                    format!("`{key}` is not in the specification; some agents ignore it"),
                );
            }
            (_, Value::String(_)) => {}
            _ => self.add_lint(Level::Error, key, format!("`{key}` must be a string; put it in quotes")),
        }
    }
}

pub fn is_spec_name(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.nfkc().all(|c| c.is_alphanumeric() && !c.is_uppercase());
    name.split('-').all(is_word)
}
