//! Resolves a `provider/model` id to a backend, and keeps API keys out of output and child processes.

use std::collections::BTreeMap;
use std::ffi::OsString;

use url::Url;
use waggle_core::config::{AcpAgentConfig, ModelsConfig, Protocol, is_loopback, read_credential};
use waggle_session::{ModelId, truncation};
use waggle_sys as sys;
use waggle_types::error::Result;
use waggle_types::package::server::template;
use waggle_types::text;

use super::provider_error::ProviderError;

const DEFAULT_CONTEXT_TOKENS: usize = 128_000;
/// The minimum length of a redacted API key. A shorter key is a placeholder, such as `none`, and matches ordinary text.
const MIN_REDACTED_KEY_LENGTH: usize = 8;

/// The source of a participant's responses: a model API or an installed ACP agent.
pub enum Backend {
    Model(Endpoint),
    Acp(AcpAgentConfig),
}

/// The settings for calling one model. This type gives access to an API key, so it does not implement `Debug`.
pub struct Endpoint {
    pub(super) provider: String,
    pub(super) model: String,
    pub(super) protocol: Protocol,
    /// The base URL of the API. Its path always ends with `/`.
    pub(super) base_url: Url,
    pub(super) key_env: Option<String>,
    pub(super) max_output_tokens: Option<u32>,
    pub(super) extra_body: serde_json::Map<String, serde_json::Value>,
    context_tokens: usize,
}

/// Returns the entry `name` of the config table `section`. An exact match is preferred to a case-insensitive one.
fn find_config_entry<'t, T>(
    table: &'t BTreeMap<String, T>,
    name: &str,
    entry_kind: &str,
    section: &str,
) -> Result<&'t T> {
    let entry = table
        .get(name)
        .or(table.iter().find(|(entry_name, _)| entry_name.eq_ignore_ascii_case(name)).map(|(_, it)| it));
    entry.ok_or_else(|| {
        ProviderError::UnknownName {
            entry_kind: entry_kind.to_owned(),
            name: name.to_owned(),
            section: section.to_owned(),
            known_names: text::join_with_commas(table.keys()),
        }
        .into()
    })
}

impl Backend {
    pub fn from_model(model: &ModelId, ModelsConfig { providers, acp, .. }: &ModelsConfig) -> Result<Self> {
        if model.is_installed_agent() {
            return find_config_entry(acp, model.name(), "installed agent", "acp").cloned().map(Self::Acp);
        }
        let name = model.provider();
        let provider = find_config_entry(providers, name, "provider", "providers")?;

        let url_text =
            provider.base_url_env.as_deref().and_then(sys::get_trimmed_env_var).or(provider.base_url.clone());
        let (Some(protocol), Some(url_text)) = (provider.protocol, url_text) else {
            return Err(ProviderError::IncompleteConfig { provider: name.to_owned() }.into());
        };
        let base_url = Url::parse(url_text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut base_url = base_url.ok_or_else(|| ProviderError::InvalidBaseUrl { provider: name.to_owned() })?;
        // Anthropic's SDKs expect a base URL without `/v1`, so both forms are accepted.
        let path = base_url.path().trim_end_matches('/').to_owned();
        let version = if protocol == Protocol::Anthropic && !path.ends_with("/v1") { "/v1" } else { "" };
        base_url.set_path(&format!("{path}{version}/"));
        Ok(Self::Model(Endpoint {
            provider: name.to_owned(),
            model: model.name().to_owned(),
            protocol,
            base_url,
            key_env: provider.key_env.clone(),
            max_output_tokens: provider.max_output_tokens,
            extra_body: provider.extra_body.clone(),
            context_tokens: provider.context_tokens.unwrap_or(DEFAULT_CONTEXT_TOKENS),
        }))
    }

    /// Checks, without sending a request, that `offline` permits this backend and that its API key is set and would
    /// not be sent unencrypted to a remote host.
    pub fn check_usable(&self, offline: bool) -> Result<()> {
        let Self::Model(Endpoint { provider, base_url, key_env, .. }) = self else { return Ok(()) };
        match key_env {
            _ if offline && !is_loopback(base_url) => Err(ProviderError::Offline { provider: provider.clone() }.into()),
            Some(name) if read_credential(name)?.is_none() => {
                Err(ProviderError::MissingApiKey { provider: provider.clone(), name: name.clone() }.into())
            }
            Some(_) if base_url.scheme() != "https" && !is_loopback(base_url) => {
                Err(ProviderError::UnencryptedApiKey { provider: provider.clone() }.into())
            }
            _ => Ok(()),
        }
    }

    /// Returns the maximum size of a request: the context window minus the tokens reserved for the response.
    /// An ACP agent manages its own context, so it has no limit.
    pub(super) fn max_request_bytes(backend: Option<&Self>) -> usize {
        let (context_tokens, output_tokens) = match backend {
            Some(Self::Acp(_)) => return usize::MAX,
            Some(Self::Model(endpoint)) => (endpoint.context_tokens, endpoint.max_output_tokens),
            None => (DEFAULT_CONTEXT_TOKENS, None),
        };
        let output_tokens =
            output_tokens.map_or(context_tokens / 8, |tokens| (tokens as usize).min(context_tokens / 2));
        (context_tokens - output_tokens).saturating_mul(truncation::BYTES_PER_TOKEN)
    }
}

impl Endpoint {
    pub(super) fn read_api_key(&self) -> Option<String> {
        sys::get_trimmed_env_var(self.key_env.as_deref()?)
    }
}

/// The providers' API keys that are set in the environment, by variable name.
pub struct ApiKeys(BTreeMap<String, String>);

impl ApiKeys {
    pub fn from_environment(models: &ModelsConfig) -> Self {
        let names = models.providers.values().filter_map(|provider| provider.key_env.as_deref());
        let other_names = models.other_key_variables.iter().map(String::as_str);
        Self(
            names
                .chain(other_names)
                .filter_map(|name| Some((name.to_owned(), sys::get_trimmed_env_var(name)?)))
                .collect(),
        )
    }

    fn list_redactable_keys(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter().filter(|(_, value)| value.len() >= MIN_REDACTED_KEY_LENGTH)
    }

    pub fn redact(&self, text: &str) -> String {
        let text = self
            .list_redactable_keys()
            .fold(text.to_owned(), |text, (name, value)| text.replace(value, &template::format_reference(name)));
        waggle_types::secrets::replace_environment_values(&text, template::format_reference)
    }

    /// Returns this process's environment without the API key variables and any other variable that contains a key.
    pub(super) fn build_sanitized_environment(&self) -> impl Iterator<Item = (OsString, OsString)> {
        std::env::vars_os().filter(|(name, value)| {
            let value = value.to_string_lossy();
            !self.0.contains_key(&*name.to_string_lossy())
                && !self.list_redactable_keys().any(|(_, key)| value.contains(key))
        })
    }
}
