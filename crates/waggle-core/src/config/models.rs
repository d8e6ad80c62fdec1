//! The model provider endpoints and the commands that start ACP agents. They come only from the built-in defaults and
//! the user's `config.toml`, never from a project.

use std::collections::BTreeMap;

use serde::Deserialize;
use waggle_types::error::Result;
use waggle_types::project::parse_versioned_toml;

use super::error::ConfigError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    OpenaiChat,
    OpenaiResponses,
    Anthropic,
    Gemini,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ProviderConfig {
    pub protocol: Option<Protocol>,
    pub base_url: Option<String>,
    /// The name of the environment variable that overrides `base_url`.
    pub base_url_env: Option<String>,
    pub key_env: Option<String>,
    pub context_tokens: Option<usize>,
    pub max_output_tokens: Option<u32>,
    /// The fields to add to every request body, such as a temperature.
    #[serde(default)]
    pub extra_body: serde_json::Map<String, serde_json::Value>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AcpAgentConfig {
    pub command: String,
    pub args: Vec<String>,
    /// The names of the API key variables that are passed to the agent process.
    pub env: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ModelsConfig {
    pub providers: BTreeMap<String, ProviderConfig>,
    pub acp: BTreeMap<String, AcpAgentConfig>,
    /// The names of further API key variables that are hidden from child processes, as every `key_env` is.
    #[serde(rename = "other-keys")]
    pub other_key_variables: Vec<String>,
}

impl ModelsConfig {
    pub(super) fn load_builtin() -> Result<Self> {
        parse_versioned_toml(include_str!("../builtin/models.toml"), 1)
    }

    /// Merges each of the user's `providers` and `acp` tables into the built-in table of the same name. A provider that
    /// overrides `base_url` does not inherit `key_env`, so the built-in provider's API key is not sent to another URL.
    pub(super) fn with_overrides(
        mut self,
        providers: &BTreeMap<String, ProviderConfig>,
        acp: &BTreeMap<String, AcpAgentConfig>,
    ) -> Result<Self> {
        for (name, overrides) in providers.clone() {
            // The validation is strict, so that an API key that is pasted into `key-env` is never printed.
            let is_variable_name = |name: &String| {
                !name.is_empty() && name.len() < 80 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            if !overrides.key_env.as_ref().is_none_or(is_variable_name) {
                return Err(ConfigError::InvalidKeyVariable { name: name.to_string() }.into());
            }
            let mut defaults = self.providers.remove(&name.to_lowercase()).unwrap_or_default();
            self.other_key_variables.extend(defaults.key_env.clone());
            if overrides.base_url.is_some() {
                defaults.base_url_env = None;
                defaults.key_env = None;
            }
            let merged = ProviderConfig {
                protocol: overrides.protocol.or(defaults.protocol),
                base_url: overrides.base_url.or(defaults.base_url),
                base_url_env: overrides.base_url_env.or(defaults.base_url_env),
                key_env: overrides.key_env.or(defaults.key_env),
                context_tokens: overrides.context_tokens.or(defaults.context_tokens),
                max_output_tokens: overrides.max_output_tokens,
                extra_body: overrides.extra_body,
            };
            self.providers.insert(name.to_lowercase(), merged);
        }
        for (name, overrides) in acp.clone() {
            let defaults = self.acp.remove(&name.to_lowercase()).filter(|_| overrides.command.is_empty());
            let apply_overrides = |defaults: AcpAgentConfig| AcpAgentConfig {
                args: [defaults.args, overrides.args.clone()].concat(),
                env: overrides.env.clone(),
                ..defaults
            };
            self.acp.insert(name.to_lowercase(), defaults.map(apply_overrides).unwrap_or(overrides));
        }
        Ok(self)
    }
}
