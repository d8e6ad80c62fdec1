//! Parses a skill's `SKILL.md` as leniently as agents do, and normalizes it for installation.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::frontmatter::{Frontmatter, quote_yaml_string};
pub use super::path::SKILL_FILE;
use super::{File, Name, RelPath, Tree};
use crate::error::{Annotate, Code, Diagnostic, Result};
use crate::text;

pub const MAX_DESCRIPTION_LENGTH: usize = 1024;

#[derive(Debug, Clone)]
pub struct Skill {
    /// The `name` in the frontmatter, before conversion to a `Name`.
    pub declared_name: Option<String>,
    pub description: String,
    pub license: Option<String>,
    pub version: Option<String>,
    pub category: Option<String>,
    pub tags: Vec<String>,
    /// Whether `metadata.internal` is set, which hides the skill from listings.
    pub internal: bool,
    /// The key and line number of each field whose value is invalid YAML unless it is quoted.
    pub unquoted_fields: Vec<(String, usize)>,
}

#[derive(Default, Deserialize)]
struct RequiredFields {
    name: Option<String>,
    description: Option<String>,
}

/// The optional fields. They are parsed separately from `RequiredFields`, so that a malformed optional field does not
/// invalidate the skill.
#[derive(Default, Deserialize)]
struct OptionalFields {
    license: Option<Value>,
    metadata: Option<Metadata>,
}

#[derive(Default, Deserialize)]
struct Metadata {
    version: Option<String>,
    category: Option<Value>,
    tags: Option<Value>,
    internal: Option<Value>,
}

impl Skill {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes);
        let frontmatter = Frontmatter::find(&text)?.ok_or(SkillError::MissingFrontmatter)?;
        let (required_fields, unquoted_fields) = frontmatter.parse::<RequiredFields>()?;
        let description = trim_non_blank(required_fields.description).ok_or(SkillError::MissingDescription)?;
        let has_optional_fields =
            frontmatter.list_fields().iter().any(|field| matches!(field.key, "license" | "metadata"));
        let optional_fields =
            has_optional_fields.then(|| frontmatter.parse::<OptionalFields>().ok()).flatten().unwrap_or_default().0;
        let metadata = optional_fields.metadata.unwrap_or_default();
        let to_string_value = |value: Value| value.as_str().map(str::to_owned);
        Ok(Self {
            declared_name: trim_non_blank(required_fields.name),
            description,
            license: optional_fields.license.and_then(to_string_value),
            version: metadata.version,
            category: metadata.category.and_then(to_string_value),
            tags: metadata.tags.map_or_default(parse_tags),
            internal: metadata.internal.is_some_and(|value| value == true || value == "true"),
            unquoted_fields: unquoted_fields.iter().map(|field| (field.key.to_owned(), field.line)).collect(),
        })
    }

    pub fn from_tree(tree: &Tree) -> Result<Self> {
        let (path, file) = find_skill_file(tree)?;
        Self::parse(file.bytes()).map_err(|error| error.with_context(path))
    }

    /// Returns the name to install the skill under: the declared name, or else `directory_name`.
    pub fn resolve_name(&self, directory_name: &str) -> Result<Name> {
        self.get_declared_slug().or_else(|| Name::slugify(directory_name)).ok_or_else(|| SkillError::InvalidName.into())
    }

    pub fn get_declared_slug(&self) -> Option<Name> {
        self.declared_name.as_deref().and_then(Name::slugify)
    }
}

pub fn is_skill_file(file_name: &str) -> bool {
    file_name.eq_ignore_ascii_case(SKILL_FILE)
}

pub fn find_skill_file(tree: &Tree) -> Result<(&RelPath, &File)> {
    tree.files()
        .iter()
        .find(|(path, _)| is_skill_file(path.as_str()))
        .ok_or_else(|| SkillError::MissingSkillFile.into())
}

fn trim_non_blank(value: Option<String>) -> Option<String> {
    value.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn parse_tags(tags: Value) -> Vec<String> {
    match tags {
        Value::String(text) => text.split(',').filter_map(|tag| trim_non_blank(Some(tag.to_owned()))).collect(),
        Value::Array(items) => items.into_iter().flat_map(parse_tags).collect(),
        _ => Vec::new(),
    }
}

/// Returns `tree` as it is installed under `name`, and a note for each change. A skill that agents can already load is
/// returned unchanged. Lockfiles store the digest of the result, so this algorithm must never change.
pub fn normalize_skill(tree: &Tree, name: &Name) -> Result<(Tree, Vec<String>)> {
    let skill = Skill::from_tree(tree)?;
    let (path, file) = find_skill_file(tree)?;
    let mut notes = Vec::new();
    if path.as_str() != SKILL_FILE {
        notes.push(format!("`{path}` is installed as {SKILL_FILE}, the file name that agents require"));
    }
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(file.bytes()) {
        let encoding_name = encoding.name();
        notes.push(format!(
            "{path} ({encoding_name} with a byte-order mark) is installed as plain UTF-8, which all agents read"
        ));
    } else if std::str::from_utf8(file.bytes()).is_err() {
        return Err(SkillError::InvalidEncoding { path: path.to_string() }.into());
    }
    let mut text = text::decode(file.bytes()).into_owned();
    if skill.get_declared_slug().as_ref() != Some(name) {
        text = set_field(&text, "name", &format_name_scalar(name))?;
        notes.push(format!("the installed {SKILL_FILE} declares `name: {name}`"));
    }
    if text.starts_with(char::is_whitespace) {
        text = text.trim_start().to_owned();
        notes.push("the whitespace before the frontmatter is removed, because agents would skip the skill".to_owned());
    }
    if notes.is_empty() {
        return Ok((tree.clone(), notes));
    }
    let mut files = tree.files().clone();
    files.remove(path);
    files.insert(RelPath::skill_file(), File::new(text, file.executable));
    Ok((Tree::new(files)?, notes))
}

/// Converts a single Markdown file to a skill. If it has no description, its first paragraph is used.
pub fn from_single_file(bytes: Vec<u8>, stem: &str) -> Result<Tree> {
    let mut text = text::decode(&bytes).into_owned();
    if Frontmatter::find(&text)?.is_none() {
        let name = Name::slugify(stem).map_or_else(|| quote_yaml_string(stem), |name| format_name_scalar(&name));
        let newline = text::detect_line_ending(&text);
        text = format!("---{newline}name: {name}{newline}---{newline}{newline}{}", text.trim_start());
    }
    let frontmatter = Frontmatter::find(&text)?.ok_or(SkillError::MissingFrontmatter)?;
    let bytes = if trim_non_blank(frontmatter.parse::<RequiredFields>()?.0.description).is_some() {
        bytes
    } else {
        let description = extract_description(frontmatter.body()).ok_or(SkillError::EmptyFile)?;
        set_field(&text, "description", &quote_yaml_string(&description))?.into_bytes()
    };
    Tree::new(BTreeMap::from([(RelPath::skill_file(), File::new(bytes, false))]))
}

fn extract_description(body: &str) -> Option<String> {
    let is_prose = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let iter_lines = || body.lines().map(str::trim);
    let paragraph: Vec<_> = iter_lines().skip_while(|line| !is_prose(line)).take_while(is_prose).take(20).collect();
    let find_heading = || iter_lines().find_map(|line| trim_non_blank(Some(line.trim_start_matches('#').to_owned())));
    trim_non_blank(Some(paragraph.join(" "))).or_else(find_heading).map(|words| text::summarize(&words, 300))
}

/// Formats `name` as a YAML scalar, quoted if YAML would otherwise parse it as a number, a boolean or null.
pub fn format_name_scalar(name: &Name) -> String {
    let name = name.as_str();
    let is_keyword = matches!(name, "true" | "false" | "null" | "yes" | "no" | "on" | "off" | "y" | "n");
    if is_keyword || name.starts_with(|c: char| c.is_ascii_digit()) { quote_yaml_string(name) } else { name.to_owned() }
}

fn set_field(text: &str, key: &str, scalar: &str) -> Result<String> {
    let frontmatter = Frontmatter::find(text)?.ok_or(SkillError::MissingFrontmatter)?;
    let fields = frontmatter.list_fields();
    let find_field_span = |key| fields.iter().find(|field| field.key == key).map(|field| field.span.clone());
    let insert_offset = find_field_span("name").map_or(frontmatter.first_key_offset(), |span| span.end);
    let mut edited = text.to_owned();
    let line = format!("{key}: {scalar}{}", text::detect_line_ending(text.trim_start()));
    edited.replace_range(find_field_span(key).unwrap_or(insert_offset..insert_offset), &line);
    // The edit is line-based, so the result is parsed again to verify that `key` is set and that the other required
    // field is unchanged.
    let old_fields = frontmatter.parse::<RequiredFields>()?.0;
    let new_fields = Frontmatter::find(&edited)?.map(|it| it.parse::<RequiredFields>());
    let value = serde_saphyr::from_str::<String>(scalar).ok();
    let is_valid_edit = new_fields.and_then(Result::ok).is_some_and(|(new_fields, _)| match key {
        "name" => new_fields.name == value && new_fields.description == old_fields.description,
        _ => new_fields.description == value && new_fields.name == old_fields.name,
    });
    if !is_valid_edit {
        return Err(SkillError::UneditableFrontmatter { key: key.to_owned() }.into());
    }
    Ok(edited)
}

/// A directory or file that is not a valid skill.
#[derive(Debug, thiserror::Error)]
pub enum SkillError {
    #[error("neither the skill's `name` nor its directory name is a valid package name")]
    InvalidName,
    #[error("there is no SKILL.md")]
    MissingSkillFile,
    #[error("{path}: its encoding is not UTF-8")]
    InvalidEncoding { path: String },
    #[error("`{key}` cannot be set in this frontmatter")]
    UneditableFrontmatter { key: String },
    #[error("the file has no frontmatter")]
    MissingFrontmatter,
    #[error("the frontmatter has no `description`")]
    MissingDescription,
    #[error("the file has no text")]
    EmptyFile,
}

impl Diagnostic for SkillError {
    fn code(&self) -> Code {
        Code::InvalidPackage
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::InvalidName => "set `name` to letters, digits and hyphens".to_owned(),
            Self::MissingSkillFile => "specify a directory that has a SKILL.md at its root".to_owned(),
            Self::InvalidEncoding { .. } => "save it as UTF-8".to_owned(),
            Self::UneditableFrontmatter { .. } => "write the frontmatter with one unindented key per line".to_owned(),
            Self::MissingFrontmatter | Self::MissingDescription | Self::EmptyFile => {
                "start the file with `name:` and `description:` between two `---` lines".to_owned()
            }
        };
        Some(hint)
    }
}

/// Returns whether the text of a `SKILL.md` uses the variable that agents set only for the skills of a plugin.
pub fn refers_to_plugin_root(skill_file: &[u8]) -> bool {
    ["${CLAUDE_PLUGIN_ROOT", "$CLAUDE_PLUGIN_ROOT"]
        .iter()
        .any(|it| memchr::memmem::find(skill_file, it.as_bytes()).is_some())
}
