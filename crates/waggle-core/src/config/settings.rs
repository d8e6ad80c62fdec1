use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use url::{Host, Url};
use waggle_session::{Budget, Grant, ModelId};
use waggle_sys as sys;
use waggle_types::error::{Annotate, Result};
use waggle_types::package::limits::MAX_MANIFEST_BYTES;
use waggle_types::project::{Policy, SafeUrl, parse_versioned_toml};
use waggle_types::text;

use super::error::ConfigError;
use super::{AcpAgentConfig, Home, ModelsConfig, ProviderConfig};

const VERSION: u64 = 1;

/// The user's `config.toml`. A project cannot set any of this.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    version: u64,
    /// The ids of the agents that get symlinks in every project, without an entry in the project's manifest.
    pub agents: Vec<String>,
    /// Whether agents get symlinks to installed packages. If `false`, they get copies.
    pub links: bool,
    /// The network read timeout in seconds.
    timeout: Option<u32>,
    /// The file of CA certificates to trust in addition to the system roots.
    pub ca_file: Option<PathBuf>,
    pub policy: Policy,
    /// The name of the environment variable that holds the access token, by URL origin.
    tokens: BTreeMap<String, String>,
    /// The default model for the participants of a run that specify none.
    pub model: Option<ModelId>,
    /// The grants that apply to every run.
    pub grants: Vec<Grant>,
    pub budget: Budget,
    /// The user's hooks, in Claude Code's format.
    pub hooks: Option<serde_json::Value>,
    providers: BTreeMap<String, ProviderConfig>,
    acp: BTreeMap<String, AcpAgentConfig>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            agents: Vec::new(),
            links: true,
            timeout: None,
            ca_file: None,
            policy: Policy::default(),
            tokens: BTreeMap::new(),
            model: None,
            grants: Vec::new(),
            budget: Budget::default(),
            hooks: None,
            providers: BTreeMap::new(),
            acp: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn load(home: &Home) -> Result<Self> {
        let path = home.get_config_path();
        let mut settings = match sys::read_limited(&path, MAX_MANIFEST_BYTES)? {
            Some(bytes) => parse_versioned_toml(&text::decode(&bytes), VERSION)
                .map_err(|error| error.with_context(path.display()))?,
            None => Self::default(),
        };
        settings.ca_file = sys::get_env_var("WAGGLE_CA_FILE")
            .map(PathBuf::from)
            .or(settings.ca_file.map(|file| home.waggle_directory.join(file)));
        if let Some(seconds) = sys::get_env_var("WAGGLE_TIMEOUT") {
            let create_usage_error = |error: std::num::ParseIntError| ConfigError::InvalidTimeout { source: error };
            settings.timeout = Some(seconds.to_string_lossy().trim().parse().map_err(create_usage_error)?);
        }
        Ok(settings)
    }

    /// Returns the token that the user has bound to the origin of `safe_url`. Fails if it would be sent unencrypted.
    pub fn get_token(&self, safe_url: &SafeUrl) -> Result<Option<String>> {
        let Ok(url) = Url::parse(safe_url.expose_credentials()) else { return Ok(None) };
        let is_bound = |origin: &str| Url::parse(origin).is_ok_and(|bound| bound.origin() == url.origin());
        let Some((_, variable)) = self.tokens.iter().find(|(origin, _)| is_bound(origin)) else { return Ok(None) };
        if url.scheme() != "https" && !is_loopback(&url) {
            return Err(ConfigError::UnencryptedToken { safe_url: safe_url.clone() }.into());
        }
        read_credential(variable)
    }

    /// Binds the environment `variable` to the origin of `url` for this command only, and returns the origin.
    pub fn bind_token(&mut self, url: &str, variable: &str) -> Result<String> {
        let origin = Url::parse(url).ok().filter(|url| url.scheme().starts_with("http")).map(|url| url.origin());
        let origin = origin.ok_or(ConfigError::InvalidTokenUrl)?;
        // The validation is strict, so that a token that is passed by mistake is neither stored nor printed.
        if variable.is_empty() || !variable.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_') {
            return Err(ConfigError::InvalidTokenVariable.into());
        }
        self.tokens.insert(origin.ascii_serialization(), variable.to_owned());
        Ok(origin.ascii_serialization())
    }

    /// Writes the binding of `variable` to `origin` into `config.toml`, and preserves the rest of the file.
    pub fn save_token(home: &Home, origin: &str, variable: &str) -> Result<()> {
        let path = sys::resolve_symlinks(&home.get_config_path())?;
        let original = sys::read_optional(&path)?.unwrap_or_default();
        let mut document: toml_edit::DocumentMut =
            text::decode(&original).parse().map_err(|error| ConfigError::InvalidToml { source: error })?;
        let tokens = document.entry("tokens").or_insert(toml_edit::table());
        if let Some(tokens) = tokens.as_table_like_mut() {
            tokens.insert(origin, toml_edit::value(variable));
        }
        sys::write_atomic(&path, &text::encode_like_original(&original, &document.to_string()))?;
        Ok(())
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout.unwrap_or(60).max(1).into())
    }

    /// Returns the read timeout for model requests. The default is 5 minutes, because a model can take minutes to send
    /// its first token.
    pub fn get_model_timeout(&self) -> Duration {
        self.timeout.map_or(Duration::from_mins(5), |_| self.timeout())
    }

    pub fn load_models(&self) -> Result<ModelsConfig> {
        ModelsConfig::load_builtin()?.with_overrides(&self.providers, &self.acp)
    }
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(domain)) => domain == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Reads an API key or token for an HTTP header from the environment `variable`. Fails unless it is printable ASCII.
pub fn read_credential(variable: &str) -> Result<Option<String>> {
    let value = sys::get_trimmed_env_var(variable);
    match value.iter().flat_map(|value| value.chars()).find(|c| !c.is_ascii() || c.is_ascii_control()) {
        Some(invalid_character) => {
            Err(ConfigError::InvalidCredential { variable: variable.to_string(), code_point: invalid_character.into() }
                .into())
        }
        None => Ok(value),
    }
}
