//! Reads a JSON or TOML document field by field, to report all validation errors at once, each with its path.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde_json::Value;
use waggle_types::error::{Code, Diagnostic, Result};
use waggle_types::project::parse_versioned_toml;
use waggle_types::text;

const FORMAT_VERSION: u64 = 1;

/// A path in the document and its value, if present. A required read returns `None` only after it records an error.
pub(crate) struct Field<'d> {
    value: Option<&'d Value>,
    path: String,
    errors: &'d RefCell<Vec<String>>,
}

/// Parses `text` as JSON or TOML and calls `read` on the root. Fails with every error that `read` recorded.
pub(crate) fn parse_document<T>(text: &str, read: impl FnOnce(Field<'_>) -> Option<T>) -> Result<T> {
    let text = text.trim_prefix('\u{feff}');
    let document: Value = if text.trim_start().starts_with('{') {
        serde_json::from_str(text).map_err(|error| DocumentError::Json { source: error })?
    } else {
        parse_versioned_toml(text, FORMAT_VERSION)?
    };
    let errors = RefCell::default();
    let value = read(Field { value: Some(&document), path: String::new(), errors: &errors });
    let errors = errors.into_inner();
    value.filter(|_| errors.is_empty()).ok_or_else(|| DocumentError::Validation { errors }.into())
}

impl<'d> Field<'d> {
    /// Returns the child field `name`. The match ignores case, `-` and `_`, so `maxTurns` also finds `max-turns` and
    /// `max_turns`.
    pub(crate) fn get_field(&self, name: &str) -> Self {
        let matches_name = |key: &str| key.replace(['-', '_'], "").eq_ignore_ascii_case(name);
        let fields = self.value.and_then(Value::as_object);
        let matching_field =
            fields.and_then(|fields| fields.get_key_value(name).or(fields.iter().find(|(key, _)| matches_name(key))));
        let path = format!("{}.{}", self.path, matching_field.map_or(name, |(key, _)| key));
        Self {
            value: matching_field.map(|(_, value)| value),
            path: path.trim_prefix('.').to_owned(),
            errors: self.errors,
        }
    }

    pub(crate) fn is_present(&self) -> bool {
        self.value.is_some()
    }

    pub(crate) fn read_optional<T>(&self, read: impl FnOnce(&Self) -> Option<T>) -> Option<T> {
        self.value.and_then(|_| read(self))
    }

    pub(crate) fn record_error<T>(&self, message: impl std::fmt::Display) -> Option<T> {
        self.errors.borrow_mut().push(format!("{}: {message}", self.path));
        None
    }

    pub(crate) fn read_required<T>(&self, expected: &str, read: impl FnOnce(&'d Value) -> Option<T>) -> Option<T> {
        let Some(value) = self.value else { return self.record_error(format_args!("is missing; expected {expected}")) };
        let format_actual = || text::summarize(&value.to_string(), 60);
        read(value).or_else(|| self.record_error(format_args!("must be {expected}, not {}", format_actual())))
    }

    pub(crate) fn read_table(&self) -> Option<&Self> {
        self.read_required("a table", Value::as_object).map(|_| self)
    }

    pub(crate) fn read_string(&self) -> Option<String> {
        self.read_required("a string", |value| value.as_str().map(str::to_owned))
    }

    /// Reads a string as a variant of the enum `T`, ignoring case. `expected` lists the variants for the error message.
    pub(crate) fn read_enum<T: DeserializeOwned>(&self, expected: &str) -> Option<T> {
        self.read_required(expected, |value| serde_json::from_value(value.as_str()?.to_lowercase().into()).ok())
    }

    /// Calls `read` on every item of a list, even after one fails, so that all errors are recorded.
    pub(crate) fn read_list<T>(&self, read: impl Fn(&Self) -> Option<T>) -> Option<Vec<T>> {
        let create_item_field =
            |(index, value)| Self { value: Some(value), path: format!("{}[{index}]", self.path), ..*self };
        let items = self.read_required("a list", Value::as_array)?.iter().enumerate();
        Vec::from_iter(items.map(|entry| read(&create_item_field(entry)))).into_iter().collect()
    }

    pub(crate) fn get_list_length(&self) -> Option<usize> {
        self.value?.as_array().map(Vec::len)
    }
}

/// An invalid preset, workflow or ability.
#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    #[error("invalid JSON: {source}")]
    Json { source: serde_json::Error },
    #[error("found {}", text::format_count(.errors.len(), "validation error"))]
    Validation { errors: Vec<String> },
}

impl Diagnostic for DocumentError {
    fn code(&self) -> Code {
        Code::InvalidFile
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::Validation { errors } => errors.clone(),
            _ => Vec::new(),
        }
    }
}
