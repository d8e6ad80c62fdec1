//! Converts an MCP server definition to and from the config entry format of one agent.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use regex::Regex;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use waggle_types::error::LogError;
use waggle_types::package::server::template::Segment;
use waggle_types::package::server::{OrderedFields, RawServerEntry, Transport, cli_args, omit_empty_fields, template};
use waggle_types::package::{Name, Server};

/// The placeholder for the project directory in a server definition. Formatting replaces it with the agent's syntax.
pub const WORKSPACE_PLACEHOLDER: &str = "\0";

/// The MCP config format of one agent, parsed from its table in `servers.toml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Dialect {
    /// The paths of the config file in a project. The first that exists is used.
    pub(super) project: Vec<String>,
    /// A project config that no other agent reads, for the servers of plugins.
    pub(super) project_unshared: Option<String>,
    /// The paths of the config file in the user scope.
    pub(super) user: Vec<String>,
    /// The key that holds the server entries.
    pub section: String,
    pub loads_plugins: bool,
    /// The syntax of a reference to an environment variable, if the agent has one.
    reference: Option<String>,
    /// Whether variables are passed by listing their names, instead of by references in values.
    by_name: bool,
    /// Whether a reference can have a default value.
    defaults: bool,
    /// Whether the agent leaves references in a URL unexpanded.
    literal_url: bool,
    /// A regular expression for the text that the agent would expand as a variable.
    expands: Option<String>,
    workspace: Option<String>,
    /// The server names that the agent does not accept.
    reserved: Vec<String>,
    /// Whether `command` is an array that also contains the arguments.
    #[serde(rename = "one-list")]
    command_includes_args: bool,
    env_key: Option<String>,
    url_key: Option<String>,
    /// The fixed fields of an entry for a stdio server. `http` and `sse` are those for remote servers.
    local: Map<String, Value>,
    http: Option<Map<String, Value>>,
    sse: Option<Map<String, Value>>,
    /// The fields to add to an entry that has an `Authorization` header.
    with_authorization: Map<String, Value>,
    /// The compiled `expands` pattern.
    #[serde(skip)]
    expands_regex: OnceLock<Option<Regex>>,
}

pub(super) fn find_dialect(agent_id: &str) -> Option<&'static Dialect> {
    static DIALECTS: LazyLock<BTreeMap<String, Dialect>> =
        LazyLock::new(|| toml::from_str(include_str!("servers.toml")).expect("a test parses the dialects"));
    DIALECTS.get(agent_id)
}

/// The reason why a server cannot be converted to or from an agent's format.
type UnsupportedReason = String;

fn iter_fixed_fields(fixed_fields: &'static Map<String, Value>) -> impl Iterator<Item = (&'static str, Value)> {
    fixed_fields.iter().map(|(key, value)| (key.as_str(), value.clone()))
}

impl Dialect {
    /// Returns the fields of the config entry for `server` in this agent's format.
    pub fn format_entry(&'static self, name: &Name, server: &Server) -> Result<OrderedFields, UnsupportedReason> {
        if self.reserved.iter().any(|reserved| reserved == name.as_str()) {
            return Err("the agent reserves that server name".to_owned());
        }
        let (fixed_fields, specific) = match server {
            Server::Local { command, args, env } => (&self.local, self.build_local_fields(command, args, env)?),
            Server::Remote { url, headers, transport } => {
                let fixed_fields = match transport {
                    Transport::Http => self.http.as_ref().ok_or("its config format does not support remote servers")?,
                    Transport::Sse => self.sse.as_ref().ok_or("its config format does not support SSE servers")?,
                };
                (fixed_fields, self.build_remote_fields(url, headers)?)
            }
        };
        let mut fields = omit_empty_fields(specific);
        let fixed_fields: Vec<_> = iter_fixed_fields(fixed_fields)
            .filter(|(key, _)| !fields.iter().any(|(specific, _)| specific == key))
            .collect();
        fields.extend(fixed_fields);
        fields.sort_by_key(|(key, _)| *key != "type");
        Ok(fields)
    }

    /// Parses an unmanaged config `entry` into a server. The error never quotes a value, which may be a secret.
    pub fn parse_entry(&self, entry: &Value) -> Result<Server, UnsupportedReason> {
        let mut parsed = RawServerEntry::default();
        let mut transport_name = "";
        for (key, value) in entry.as_object().ok_or("the entry is not a table")? {
            let create_type_error = || format!("the value of `{key}` has an unsupported type");
            let read_text = |value: &Value| match value {
                Value::String(text) if self.expands.is_some() => {
                    Ok(cli_args::normalize_references(&text.replace("${workspaceFolder}", ".")))
                }
                Value::String(text) => Ok(text.clone()),
                Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
                _ => Err(create_type_error()),
            };
            let parse_list =
                || value.as_array().ok_or_else(create_type_error)?.iter().map(read_text).collect::<Result<Vec<_>, _>>();
            let parse_table = || {
                value
                    .as_object()
                    .ok_or_else(create_type_error)?
                    .iter()
                    .map(|(name, it)| Ok((name.clone(), read_text(it)?)))
                    .collect::<Result<Vec<_>, UnsupportedReason>>()
            };
            let is_default_field = [Some(&self.local), self.http.as_ref(), Some(&self.with_authorization)]
                .into_iter()
                .flatten()
                .any(|it| it.get(key) == Some(value));
            match (key.as_str(), value) {
                ("command", Value::Array(_)) => {
                    let mut argv = parse_list()?.into_iter();
                    parsed.command = argv.next();
                    parsed.args = argv.collect();
                }
                ("command", _) => parsed.command = Some(read_text(value)?),
                ("args", _) => parsed.args.extend(parse_list()?),
                ("env" | "environment", _) => parsed.env.extend(parse_table()?),
                ("env_vars", _) => parsed
                    .env
                    .extend(parse_list()?.into_iter().map(|name| (name.clone(), template::format_reference(&name)))),
                ("url" | "serverUrl" | "httpUrl", _) => parsed.url = Some(read_text(value)?),
                ("headers" | "http_headers", _) => parsed.headers.extend(parse_table()?),
                ("env_http_headers", _) => parsed.headers.extend(
                    parse_table()?.into_iter().map(|(header, name)| (header, template::format_reference(&name))),
                ),
                ("bearer_token_env_var", _) => {
                    parsed.headers.insert(
                        "Authorization".to_owned(),
                        format!("Bearer {}", template::format_reference(&read_text(value)?)),
                    );
                }
                ("type" | "transport", Value::String(declared_transport)) => transport_name = declared_transport,
                ("enabled", Value::Bool(true)) | ("disabled", Value::Bool(false)) => {}
                _ if is_default_field => {}
                _ => return Err(format!("the entry has the unsupported setting `{key}`, which would be lost")),
            }
        }
        parsed.transport = transport_name.eq_ignore_ascii_case("sse").then_some(Transport::Sse);
        let server = Server::try_from(parsed).map_err(|error| error.message())?;
        let has_agent_placeholder = |text: &String| {
            ["${input:", "${userHome}", "${command:", "${config:", "{file:"].iter().any(|it| text.contains(it))
        };
        if server.list_values().any(has_agent_placeholder) {
            return Err("the entry has a placeholder that only that agent can expand".to_owned());
        }
        Ok(server)
    }

    fn build_local_fields(
        &'static self,
        command: &str,
        args: &[String],
        env: &BTreeMap<String, String>,
    ) -> Result<OrderedFields, UnsupportedReason> {
        let argv = [command].into_iter().chain(args.iter().map(String::as_str));
        let argv = argv.map(|argument| self.format_template(argument)).collect::<Result<Vec<_>, _>>()?;
        let mut fields = match argv.split_first().filter(|_| !self.command_includes_args) {
            Some((command, args)) => vec![("command", json!(command)), ("args", json!(args))],
            None => vec![("command", json!(argv))],
        };
        let mut values = Map::new();
        let mut forwarded_variables = Vec::new();
        for (name, value) in env {
            match self.get_sole_variable(value) {
                Some(variable) if variable == name => forwarded_variables.push(name),
                Some(variable) => {
                    return Err(format!("its config format cannot pass ${variable} under the different name {name}"));
                }
                None => {
                    values.insert(name.clone(), self.format_template(value)?.into());
                }
            }
        }
        fields.extend([
            (self.env_key.as_deref().unwrap_or("env"), values.into()),
            ("env_vars", json!(forwarded_variables)),
        ]);
        Ok(fields)
    }

    fn build_remote_fields(
        &'static self,
        url: &str,
        headers: &BTreeMap<String, String>,
    ) -> Result<OrderedFields, UnsupportedReason> {
        let formatted_url = self.format_template(url)?;
        if self.literal_url && formatted_url.contains("${") {
            return Err("its config format cannot reference a variable in a URL".to_owned());
        }
        let mut fields = vec![(self.url_key.as_deref().unwrap_or("url"), formatted_url.into())];
        let mut values = Map::new();
        let mut forwarded_variables = Map::new();
        for (name, value) in headers {
            let is_authorization = name.eq_ignore_ascii_case("authorization");
            let bearer =
                value.split_once(' ').filter(|(scheme, _)| is_authorization && scheme.eq_ignore_ascii_case("bearer"));
            match (bearer.and_then(|(_, token)| self.get_sole_variable(token)), self.get_sole_variable(value)) {
                (Some(variable), _) => fields.push(("bearer_token_env_var", variable.into())),
                (_, Some(variable)) => {
                    forwarded_variables.insert(name.clone(), variable.into());
                }
                _ => {
                    values.insert(name.clone(), self.format_template(value)?.into());
                }
            }
            if is_authorization {
                fields.extend(iter_fixed_fields(&self.with_authorization));
            }
        }
        fields.push((if self.by_name { "http_headers" } else { "headers" }, values.into()));
        fields.push(("env_http_headers", forwarded_variables.into()));
        Ok(fields)
    }

    /// Returns the variable name if `text` is exactly one variable reference and the agent forwards variables by name.
    fn get_sole_variable<'t>(&self, text: &'t str) -> Option<&'t str> {
        match template::parse_segments(text)[..] {
            [Segment::Variable { name, default: None | Some("") }] if self.by_name => Some(name),
            _ => None,
        }
    }

    /// Returns `text` with its variable references and the workspace placeholder in this agent's syntax.
    fn format_template(&self, text: &str) -> Result<String, UnsupportedReason> {
        let format_segment = |segment| match (segment, &self.reference) {
            (Segment::Text(text), _) => match self.find_expansion(text) {
                Some(syntax) => Err(format!("the agent would expand the literal text `{syntax}` in the entry")),
                None => Ok(text.replace(WORKSPACE_PLACEHOLDER, self.workspace.as_deref().unwrap_or("."))),
            },
            (Segment::Variable { name, .. }, None) if self.by_name => Err(format!(
                "its config format supports ${name} only as the entire value of a variable, a header or a bearer token"
            )),
            (Segment::Variable { name, .. }, None) => {
                Err(format!("its config format cannot reference ${name}, and waggle never writes the value"))
            }
            (Segment::Variable { name, default: Some(default) }, Some(syntax)) if self.defaults => {
                Ok(syntax.replace("NAME", &format!("{name}:-{default}")))
            }
            (Segment::Variable { name, default: None | Some("") }, Some(syntax)) => Ok(syntax.replace("NAME", name)),
            (Segment::Variable { name, .. }, _) => {
                Err(format!("its config format does not support a default value for ${name}"))
            }
        };
        template::parse_segments(text).into_iter().map(format_segment).collect()
    }

    /// Returns the first substring of `text` that the agent would expand as a placeholder.
    fn find_expansion<'t>(&self, text: &'t str) -> Option<&'t str> {
        let pattern = self.expands.as_deref().filter(|_| text.contains(['$', '{']))?;
        Some(
            self.expands_regex
                .get_or_init(|| Regex::new(pattern).ok_or_log("invalid `expands` pattern"))
                .as_ref()?
                .find(text)?
                .as_str(),
        )
    }
}
