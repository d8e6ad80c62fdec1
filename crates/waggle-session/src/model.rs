use std::fmt;
use std::str::FromStr;

use waggle_types::error::{Code, Diagnostic, Result};
use waggle_types::text;
use waggle_types::text::serde_as_string;

/// A model identifier of the form `provider/model`. The model name can contain further slashes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelId {
    provider: String,
    name: String,
}

impl ModelId {
    pub fn provider(&self) -> &str {
        &self.provider
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns `true` if this identifies a locally installed agent (provider `acp`) rather than an HTTP model endpoint.
    pub fn is_installed_agent(&self) -> bool {
        self.provider.eq_ignore_ascii_case("acp")
    }
}

impl FromStr for ModelId {
    type Err = InvalidModelId;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        match input.split_once('/') {
            Some((provider, name)) if !provider.is_empty() && !name.is_empty() && input == input.trim() => {
                Ok(Self { provider: provider.to_owned(), name: name.to_owned() })
            }
            _ => Err(InvalidModelId { input: text::summarize(input, 80) }),
        }
    }
}

impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.provider, self.name)
    }
}

serde_as_string!(ModelId);

/// A model ID without a provider or a model name.
#[derive(Debug, thiserror::Error)]
#[error("`{input}` is not of the form PROVIDER/MODEL")]
pub struct InvalidModelId {
    pub input: String,
}

impl Diagnostic for InvalidModelId {
    fn code(&self) -> Code {
        Code::Usage
    }
}
