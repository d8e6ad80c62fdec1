//! The agent-independent configuration of an MCP server: the command that starts it, or the URL to connect to.

pub mod cli_args;
mod error;
pub mod manifest;
pub mod secrets;
pub mod template;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::error::ServerError;
use self::template::{Segment, is_variable_name};
use super::{File, Name, Tree};
use crate::error::{Error, Result};
use crate::text;

/// The name of the only file in a server's tree.
pub const SERVER_FILE: &str = "mcp.json";

/// A validated server entry. Any of its values can contain variable references; see the `template` module.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "RawServerEntry")]
pub enum Server {
    Local { command: String, args: Vec<String>, env: BTreeMap<String, String> },
    Remote { url: String, headers: BTreeMap<String, String>, transport: Transport },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Transport {
    #[default]
    #[serde(alias = "streamable-http")]
    Http,
    Sse,
}

/// A server entry as it is deserialized, before validation.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RawServerEntry {
    pub command: Option<String>,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub url: Option<String>,
    pub headers: BTreeMap<String, String>,
    pub transport: Option<Transport>,
}

/// Key-value pairs in serialization order.
pub type OrderedFields = Vec<(&'static str, Value)>;

impl TryFrom<RawServerEntry> for Server {
    type Error = Error;

    fn try_from(RawServerEntry { command, args, env, url, headers, transport }: RawServerEntry) -> Result<Self> {
        let server = match (command.filter(|command| !command.trim().is_empty()), url) {
            (Some(command), None) if headers.is_empty() && transport.is_none() => Self::Local { command, args, env },
            (None, Some(url)) if args.is_empty() && env.is_empty() => {
                Self::Remote { url, headers, transport: transport.unwrap_or_default() }
            }
            _ => {
                return Err(ServerError::AmbiguousTransport.into());
            }
        };
        server.validate()?;
        Ok(server)
    }
}

impl Server {
    fn validate(&self) -> Result<()> {
        let is_header_name = |name: &String| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c))
        };
        let is_http_url = |url: &str| {
            let sample_url = template::expand(url, |_| Some("1".to_owned())).unwrap_or_default();
            url.starts_with("${")
                || url::Url::parse(&sample_url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
        };
        if self.list_values().any(|text| text.contains('\0')) {
            return Err(ServerError::NulCharacter.into());
        }
        match self {
            Self::Local { env, .. } => {
                if !env.keys().all(|name| is_variable_name(name)) {
                    return Err(ServerError::InvalidVariableName.into());
                }
            }
            Self::Remote { url, headers, .. } => {
                if !is_http_url(url) {
                    return Err(ServerError::InvalidUrl.into());
                }
                if !headers.keys().all(is_header_name) {
                    return Err(ServerError::InvalidHeaderName.into());
                }
                if self.list_values().any(|text| text.contains(char::is_control)) {
                    return Err(ServerError::ControlCharacter.into());
                }
            }
        }
        Ok(())
    }

    /// Returns every value that can contain a variable reference.
    pub fn list_values(&self) -> impl Iterator<Item = &String> {
        let (target, arguments, settings) = match self {
            Self::Local { command, args, env } => (command, &args[..], env),
            Self::Remote { url, headers, .. } => (url, &[][..], headers),
        };
        [target].into_iter().chain(arguments).chain(settings.values())
    }

    pub fn try_map<E>(&self, transform: impl Fn(&str) -> Result<String, E>) -> Result<Self, E> {
        let map_values = |settings: &BTreeMap<String, String>| {
            settings.iter().map(|(name, value)| Ok((name.clone(), transform(value)?))).collect::<Result<_, E>>()
        };
        Ok(match self {
            Self::Local { command, args, env } => Self::Local {
                command: transform(command)?,
                args: args.iter().map(|argument| transform(argument)).collect::<Result<_, E>>()?,
                env: map_values(env)?,
            },
            Self::Remote { url, headers, transport } => {
                Self::Remote { url: transform(url)?, headers: map_values(headers)?, transport: *transport }
            }
        })
    }

    #[must_use]
    pub fn map(&self, transform: impl Fn(&str) -> String) -> Self {
        let Ok(transformed) = self.try_map(|text| Ok::<_, std::convert::Infallible>(transform(text)));
        transformed
    }

    /// Returns the name of each referenced variable, and whether it is required because the reference has no default.
    pub fn list_variables(&self) -> BTreeSet<(&str, bool)> {
        let to_variable = |segment| match segment {
            Segment::Variable { name, default } => Some((name, default.is_none())),
            Segment::Text(_) => None,
        };
        self.list_values().flat_map(|text| template::parse_segments(text)).filter_map(to_variable).collect()
    }

    /// Returns the fields to serialize. Empty fields are omitted.
    pub fn to_fields(&self) -> OrderedFields {
        let fields = match self {
            Self::Local { command, args, env } => {
                [("command", json!(command)), ("args", json!(args)), ("env", json!(env))]
            }
            Self::Remote { url, headers, transport } => {
                let transport = Some(transport).filter(|transport| **transport != Transport::Http);
                [("url", json!(url)), ("headers", json!(headers)), ("transport", json!(transport))]
            }
        };
        omit_empty_fields(fields)
    }

    /// Returns the tree that the gate scans. Lockfiles store its digest, so this format must never change.
    pub fn to_tree(&self) -> Result<Tree> {
        let lines: Vec<_> = self.to_fields().iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
        let file = File::new(format!("{{{}}}\n", lines.join(",\n")), false);
        Tree::new(BTreeMap::from([(SERVER_FILE.parse()?, file)]))
    }
}

pub fn omit_empty_fields(fields: impl IntoIterator<Item = (&'static str, Value)>) -> OrderedFields {
    fields.into_iter().filter(|(_, value)| ![Value::Null, json!([]), json!({})].contains(value)).collect()
}

/// Fails unless agents accept `name` for a server. Their rules are stricter than those for package names.
pub fn check_name(name: &Name) -> Result<()> {
    if name.as_str().chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_') {
        return Ok(());
    }
    Err(ServerError::InvalidName { name: name.clone() }.into())
}

/// Converts `words` to a name that `check_name` accepts.
pub fn to_server_name(words: &str) -> Option<Name> {
    Name::slugify(&words.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', " "))
}

impl Serialize for Server {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.to_fields())
    }
}

/// Formats a local server as a command line, and a remote server as its URL and headers.
impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local { command, args, env } => {
                for (name, value) in env {
                    write!(f, "{name}={} ", text::format_command_line([value]))?;
                }
                f.write_str(&text::format_command_line([command].into_iter().chain(args)))
            }
            Self::Remote { url, headers, .. } => {
                f.write_str(url)?;
                for (name, value) in headers {
                    write!(f, " ({name}: {value})")?;
                }
                Ok(())
            }
        }
    }
}
