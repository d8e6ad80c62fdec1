//! Expands environment variables in a server's configuration, and redacts their values from its output.

use std::cmp::Reverse;
use std::path::PathBuf;

use serde_json::Value;
use waggle_types::error::{Error, Result};
use waggle_types::package::Server;
use waggle_types::package::server::template;
use waggle_types::secrets::is_secret_name;

use super::error::McpError;

/// The minimum length of a redacted value. A shorter value would also match inside ordinary words.
const MIN_REDACTED_LENGTH: usize = 4;

/// A server configuration with its variables expanded. It contains secrets, so it does not implement `Debug`.
pub struct ServerTarget {
    pub(super) server: Server,
    /// The working directory of a local server.
    pub(super) working_directory: PathBuf,
    /// The `(value, name)` pair of each variable, with the longest value first.
    variable_values: Vec<(String, String)>,
}

impl ServerTarget {
    pub fn new(server: &Server, working_directory: PathBuf) -> Result<Self> {
        let get_value = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let create_unset_variable_error = |name: &str| McpError::UnsetVariable { name: name.to_owned() };
        let expanded = server.try_map(|text| template::expand(text, get_value).map_err(create_unset_variable_error))?;
        let variable_values =
            server.list_variables().into_iter().filter_map(|(name, _)| Some((get_value(name)?, name.to_owned())));
        let mut variable_values: Vec<_> =
            variable_values.filter(|(value, _)| value.len() >= MIN_REDACTED_LENGTH).collect();
        variable_values.sort_by_key(|(value, _)| Reverse(value.len()));
        Ok(Self { server: expanded, working_directory, variable_values })
    }

    /// Replaces the raw and URL-encoded values in `text` with `${NAME}`, for each name that `should_redact` accepts.
    fn replace_variable_values(&self, text: &str, should_redact: impl Fn(&str) -> bool) -> String {
        let selected_values = self.variable_values.iter().filter(|(_, name)| should_redact(name));
        selected_values.fold(text.to_owned(), |text, (value, name)| {
            let url_encoded: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
            text.replace(value, &template::format_reference(name))
                .replace(&url_encoded, &template::format_reference(name))
        })
    }

    /// Redacts the values of all variables in `error`, because an error can quote any part of the configuration.
    pub(super) fn redact_error(&self, error: Error) -> Error {
        let redact_all = |text: &str| self.replace_variable_values(text, |_| true);
        let details = redact_all(&error.details().join("\n")).lines().map(str::to_owned).collect();
        McpError::Redacted { code: error.code(), message: redact_all(&error.message()), details, hint: error.hint() }
            .into()
    }

    /// Redacts only secret variables in the server output `text`, because another value can be an ordinary word.
    pub(super) fn redact_secrets(&self, text: &str) -> String {
        self.replace_variable_values(text, is_secret_name)
    }

    pub(super) fn redact_json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.redact_secrets(text),
            Value::Array(items) => {
                for item in items {
                    self.redact_json(item);
                }
            }
            Value::Object(fields) => {
                for value in fields.values_mut() {
                    self.redact_json(value);
                }
            }
            _ => {}
        }
    }
}
