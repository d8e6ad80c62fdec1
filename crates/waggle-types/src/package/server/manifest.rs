//! Builds a server entry from an MCP Registry `server.json` and the user's inputs.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::ServerError;
use super::secrets::create_secret_error;
use super::template::{self, Segment, format_reference, to_variable_name};
use super::{OrderedFields, RawServerEntry, Server, Transport, omit_empty_fields};
use crate::error::{Annotate, Code, Result};
use crate::package::Name;
use crate::secrets::{Position, Sensitivity, classify_value, is_secret_name};
use crate::text;

/// The user's configuration of a server from the catalog.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerSetup {
    pub via: Option<DistributionKind>,
    /// The input values, keyed by their names in `server.json`.
    pub inputs: BTreeMap<String, String>,
    /// Extra arguments, which are appended to those in `server.json`.
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
}

impl ServerSetup {
    pub fn to_fields(&self) -> OrderedFields {
        let Self { via, inputs, args, env } = self;
        omit_empty_fields([("via", json!(via)), ("inputs", json!(inputs)), ("args", json!(args)), ("env", json!(env))])
    }
}

/// The form in which a server is distributed: a package in a registry, or a remote endpoint.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DistributionKind {
    Npm,
    Pypi,
    Oci,
    Nuget,
    Remote,
}

impl DistributionKind {
    /// All kinds, in order of preference. The first that a server provides is used, unless the user sets `via`.
    pub const ALL: [Self; 5] = [Self::Npm, Self::Pypi, Self::Oci, Self::Nuget, Self::Remote];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Pypi => "pypi",
            Self::Oci => "oci",
            Self::Nuget => "nuget",
            Self::Remote => "remote",
        }
    }
}

#[derive(Deserialize)]
pub struct ServerManifest {
    version: String,
    packages: Option<Vec<RegistryPackage>>,
    remotes: Option<Vec<Remote>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RegistryPackage {
    registry_type: String,
    registry_base_url: Option<String>,
    identifier: String,
    version: Option<String>,
    transport: Option<Remote>,
    runtime_arguments: Option<Vec<Input>>,
    package_arguments: Option<Vec<Input>>,
    environment_variables: Option<Vec<Input>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Remote {
    #[serde(rename = "type")]
    transport: String,
    url: String,
    headers: Option<Vec<Input>>,
    variables: Option<BTreeMap<String, Input>>,
}

/// An argument, a variable, a header, or a `{placeholder}` in one of those.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Input {
    #[serde(rename = "type")]
    argument_type: String,
    name: String,
    value_hint: String,
    description: String,
    value: Option<String>,
    default: Option<Value>,
    choices: Option<Vec<String>>,
    format: String,
    is_required: bool,
    is_secret: bool,
    variables: Option<BTreeMap<String, Input>>,
}

/// The name and description of each required input that has no value.
pub type MissingInputs = BTreeMap<String, String>;

impl ServerManifest {
    pub fn parse(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(|error| ServerError::InvalidManifest { source: error }.into())
    }

    pub fn list_missing_inputs(&self, name: &Name, setup: &ServerSetup) -> Result<MissingInputs> {
        Ok(self.resolve_entry(name, setup)?.1)
    }

    pub fn build_server(&self, name: &Name, setup: &ServerSetup) -> Result<Server> {
        let (entry, missing) = self.resolve_entry(name, setup)?;
        if !missing.is_empty() {
            return Err(ServerError::MissingInputs {
                name: name.clone(),
                inputs: missing
                    .iter()
                    .map(|(input, description)| format!("{input}  {description}").trim_end().to_owned())
                    .collect(),
            }
            .into());
        }
        let server = Server::try_from(entry).map_err(|error| error.with_code(Code::InvalidPackage))?;
        // The threshold is `Secret` because a random segment in a published URL is not a user's secret.
        server.check_secrets(Sensitivity::Secret).map(|()| server)
    }

    fn resolve_entry(&self, name: &Name, setup: &ServerSetup) -> Result<(RawServerEntry, MissingInputs)> {
        let iter_packages = || self.packages.iter().flatten();
        let is_stdio = |package: &&RegistryPackage| {
            package.transport.as_ref().is_none_or(|endpoint| endpoint.transport == "stdio")
        };
        let find_package = |via: DistributionKind| {
            iter_packages().filter(is_stdio).find(|package| package.registry_type == via.as_str())
        };
        let remote = self.remotes.iter().flatten().min_by_key(|remote| remote.transport == "sse");
        let is_available = |via: &DistributionKind| {
            find_package(*via).is_some() || (*via == DistributionKind::Remote && remote.is_some())
        };
        let available: Vec<_> = DistributionKind::ALL.into_iter().filter(is_available).collect();
        let via = available.iter().copied().find(|via| setup.via.is_none_or(|requested| requested == *via));

        let resolver = InputResolver { server_name: name, setup, tracker: RefCell::default() };
        let entry = match (via.and_then(|via| Some((via, find_package(via)?))), remote) {
            (Some((via, package)), _) => resolver.build_local_entry(via, package, &self.version)?,
            (None, Some(remote)) if via.is_some() => resolver.build_remote_entry(remote)?,
            _ if available.is_empty() => {
                let distributions = iter_packages().map(|package| {
                    if is_stdio(&package) {
                        package.registry_type.clone()
                    } else {
                        format!("{} over HTTP", package.registry_type)
                    }
                });
                return Err(ServerError::UnsupportedDistributions {
                    name: name.clone(),
                    distributions: text::join_with_commas(distributions),
                }
                .into());
            }
            _ => {
                let available = text::join_with_commas(available.iter().map(|via| via.as_str()));
                return Err(ServerError::UnavailableDistribution { name: name.clone(), available }.into());
            }
        };
        let InputTracker { missing, declared_names } = resolver.tracker.into_inner();
        if let Some(unknown_input) = setup
            .inputs
            .keys()
            .find(|user_input| !declared_names.iter().any(|declared_name| is_same_input(declared_name, user_input)))
        {
            return Err(ServerError::UnknownInput {
                name: name.clone(),
                declared_names: declared_names.into_iter().collect(),
                unknown_input: unknown_input.clone(),
            }
            .into());
        }
        Ok((entry, missing))
    }
}

fn is_same_input(left: &str, right: &str) -> bool {
    left.trim_start_matches('-').eq_ignore_ascii_case(right.trim_start_matches('-'))
}

#[derive(Default)]
struct InputTracker {
    missing: MissingInputs,
    declared_names: std::collections::BTreeSet<String>,
}

struct InputResolver<'a> {
    server_name: &'a Name,
    setup: &'a ServerSetup,
    tracker: RefCell<InputTracker>,
}

/// The placeholders that a package or remote declares, by name. A declaration applies to every use of that name.
type Placeholders<'a> = BTreeMap<&'a str, &'a Input>;

fn collect_placeholders<'a>(inputs: impl Iterator<Item = &'a Input>) -> Placeholders<'a> {
    inputs.flat_map(|input| input.variables.iter().flatten()).map(|(name, input)| (name.as_str(), input)).collect()
}

impl InputResolver<'_> {
    fn build_local_entry(
        &self,
        via: DistributionKind,
        package: &RegistryPackage,
        server_version: &str,
    ) -> Result<RawServerEntry> {
        let input_lists = [&package.runtime_arguments, &package.package_arguments, &package.environment_variables];
        let placeholders = collect_placeholders(input_lists.into_iter().flatten().flatten());
        let mut env = BTreeMap::new();
        for input in package.environment_variables.iter().flatten() {
            if !self.setup.env.contains_key(&input.name) {
                let value = self.resolve_value(&input.name, input, Some(&input.name), &placeholders)?;
                env.extend(value.map(|value| (input.name.clone(), value)));
            }
        }
        env.extend(self.setup.env.clone());

        let identifier = check_publisher_text(&package.identifier)?;
        if identifier.is_empty() || identifier.starts_with('-') || identifier.contains(char::is_whitespace) {
            return Err(ServerError::InvalidIdentifier { name: self.server_name.to_string() }.into());
        }
        let version =
            check_publisher_text(package.version.as_deref().filter(|it| !it.is_empty()).unwrap_or(server_version))?;
        let registry = find_private_registry(via, package)?;
        let image_host = registry
            .filter(|_| via == DistributionKind::Oci)
            .map(|url| url.split_once("://").map_or(url, |(_, host)| host));
        let qualified_image = image_host.filter(|host| !identifier.starts_with(&format!("{host}/")));
        let qualified = qualified_image.map_or(identifier.to_owned(), |host| format!("{host}/{identifier}"));
        let is_tagged = identifier.rsplit('/').next().is_some_and(|last| last.contains([':', '@']));
        let (command, prefix, package_spec, suffix): (_, &[&str], _, &[&str]) = match via {
            DistributionKind::Pypi => ("uvx", &[], format!("{identifier}=={version}"), &[]),
            DistributionKind::Oci if is_tagged => ("docker", &["run", "-i", "--rm"], qualified, &[]),
            DistributionKind::Oci => ("docker", &["run", "-i", "--rm"], format!("{qualified}:{version}"), &[]),
            DistributionKind::Nuget => ("dnx", &[], format!("{identifier}@{version}"), &["--yes", "--"]),
            DistributionKind::Npm | DistributionKind::Remote => {
                ("npx", &["-y"], format!("{identifier}@{version}"), &[])
            }
        };
        // Publishers often repeat the launcher's arguments and the package name in `runtimeArguments`.
        let is_package_argument = |word: &str| {
            word.strip_prefix(identifier).is_some_and(|rest| rest.is_empty() || rest.starts_with(['@', ':', '=']))
                || (via == DistributionKind::Oci
                    && identifier.strip_prefix(word).is_some_and(|rest| rest.starts_with([':', '@'])))
        };
        let mut args: Vec<_> = prefix.iter().map(|word| (*word).to_owned()).collect();
        args.extend(registry.map_or_default(|url| create_registry_arguments(via, url, identifier)));
        let mut has_package_flag = false;
        for words in self.resolve_arguments(&package.runtime_arguments, &placeholders)? {
            match &words[..] {
                [word] if prefix.contains(&word.as_str()) || word == "--yes" || is_package_argument(word) => {}
                [flag, word] if matches!(&**flag, "--from" | "--package" | "-p") && is_package_argument(word) => {
                    args.extend([flag.clone(), package_spec.clone()]);
                    has_package_flag = true;
                }
                _ => args.extend(words),
            }
        }
        let has_program = has_package_flag && args.last() != Some(&package_spec);
        for name in env.keys().filter(|_| via == DistributionKind::Oci) {
            if !args.iter().any(|word| word.split('=').next() == Some(name)) {
                args.extend(["-e".to_owned(), name.clone()]);
            }
        }
        if !has_program {
            args.push(package_spec);
        }
        args.extend(suffix.iter().map(|word| (*word).to_owned()));
        args.extend(self.resolve_arguments(&package.package_arguments, &placeholders)?.concat());
        args.extend(self.setup.args.iter().cloned());
        Ok(RawServerEntry { command: Some(command.to_owned()), args, env, ..RawServerEntry::default() })
    }

    fn build_remote_entry(&self, remote: &Remote) -> Result<RawServerEntry> {
        if !self.setup.args.is_empty() || !self.setup.env.is_empty() {
            return Err(ServerError::RemoteWithArguments { name: self.server_name.to_string() }.into());
        }
        let mut placeholders = collect_placeholders(remote.headers.iter().flatten());
        placeholders.extend(remote.variables.iter().flatten().map(|(name, input)| (name.as_str(), input)));
        let mut headers = BTreeMap::new();
        for input in remote.headers.iter().flatten() {
            let value = self.resolve_value(&input.name, input, None, &placeholders)?;
            headers.extend(value.map(|value| (input.name.clone(), value)));
        }
        let url = Input { value: Some(remote.url.clone()), is_required: true, ..Input::default() };
        let transport = Some(if remote.transport == "sse" { Transport::Sse } else { Transport::Http });
        Ok(RawServerEntry {
            url: self.resolve_value("url", &url, None, &placeholders)?,
            headers,
            transport,
            ..RawServerEntry::default()
        })
    }

    /// Resolves `inputs` to command-line arguments. Each element is one argument: a flag, a value or both.
    fn resolve_arguments(
        &self,
        inputs: &Option<Vec<Input>>,
        placeholders: &Placeholders<'_>,
    ) -> Result<Vec<Vec<String>>> {
        let mut arguments = Vec::new();
        for input in inputs.iter().flatten() {
            let flag = (input.argument_type == "named").then_some(check_publisher_text(&input.name)?.to_owned());
            let label = [&input.name, &input.value_hint].into_iter().find(|label| !label.is_empty());
            let label = label.map_or("argument", |label| label.trim_start_matches('-'));
            let takes_value = input.value.is_some() || input.default.is_some() || !input.value_hint.is_empty();
            let is_valueless_flag = flag.is_some()
                && !takes_value
                && (input.format == "boolean"
                    || (!input.is_required && input.description.is_empty() && !input.is_secret))
                && !self.setup.inputs.keys().any(|user_input| is_same_input(user_input, label));
            if is_valueless_flag && (input.is_required || input.format != "boolean") {
                arguments.push(Vec::from_iter(flag));
                continue;
            }
            match self.resolve_value(label, input, None, placeholders)? {
                Some(value) if flag.is_some() && input.format == "boolean" && input.value.is_none() => {
                    if value == "true" {
                        arguments.push(Vec::from_iter(flag));
                    }
                }
                Some(value) => {
                    arguments.push(flag.into_iter().chain(Some(value).filter(|it| !it.is_empty())).collect())
                }
                None => {}
            }
        }
        Ok(arguments)
    }

    /// Returns the value of `input` with its placeholders replaced, or `None` for an optional input that has no value.
    /// `variable` is the environment variable that provides the value if it is a secret.
    fn resolve_value(
        &self,
        label: &str,
        input: &Input,
        variable: Option<&str>,
        placeholders: &Placeholders<'_>,
    ) -> Result<Option<String>> {
        let Some(value_template) = &input.value else {
            return self.resolve_input(label, input, variable, input.is_required);
        };
        let mut expanded = String::new();
        let mut rest = value_template.as_str();
        while let Some((prefix, (name, suffix))) =
            rest.split_once('{').and_then(|(prefix, rest)| Some((prefix, rest.split_once('}')?)))
        {
            let declaration = input
                .variables
                .as_ref()
                .and_then(|declaration| declaration.get(name))
                .or(placeholders.get(name).copied());
            let is_placeholder =
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
            if declaration.is_none() && !is_placeholder {
                expanded += check_publisher_text(&rest[..=prefix.len()])?;
                rest = &rest[prefix.len() + 1..];
                continue;
            }
            let undeclared = Input { is_secret: input.is_secret, ..Input::default() };
            let placeholder = declaration.unwrap_or(&undeclared);
            let variable = variable.filter(|_| value_template.len() == name.len() + "{}".len());
            let is_required = input.is_required || placeholder.is_required;
            let Some(value) = self.resolve_input(name, placeholder, variable, is_required)? else { return Ok(None) };
            expanded += &format!("{}{value}", prefix.trim_end_matches('$'));
            rest = suffix;
        }
        Ok(Some(expanded + rest))
    }

    fn resolve_input(
        &self,
        label: &str,
        input: &Input,
        variable: Option<&str>,
        is_required: bool,
    ) -> Result<Option<String>> {
        // The variable name is prefixed with the server's name, so that a `server.json` cannot read a token that is
        // intended for another server.
        let label_variable = to_variable_name(label);
        let is_prefixed = label_variable.starts_with(&format!("{}_", to_variable_name(self.server_name.as_str())));
        let default_variable =
            if is_prefixed { label_variable } else { to_variable_name(&format!("{} {label}", self.server_name)) };
        let secret_reference = format_reference(variable.unwrap_or(&default_variable));
        let mut tracker = self.tracker.borrow_mut();
        tracker.declared_names.insert(label.to_owned());
        if let Some((_, user_input)) = self.setup.inputs.iter().find(|(name, _)| is_same_input(name, label)) {
            let is_literal =
                template::parse_segments(user_input).iter().all(|segment| matches!(segment, Segment::Text(_)));
            if (input.is_secret && is_literal)
                || classify_value(label, user_input, Position::Setting) == Sensitivity::Secret
            {
                return Err(create_secret_error(
                    &format!("the input `{label}`"),
                    &format!("`--input {label}={secret_reference}`"),
                ));
            } else if let Some(choices) = input.choices.as_ref().filter(|choices| !choices.is_empty())
                && is_literal
                && !choices.contains(user_input)
            {
                return Err(ServerError::InvalidChoice {
                    choices: text::join_with_commas(choices),
                    label: label.to_owned(),
                }
                .into());
            }
            return Ok(Some(user_input.clone()));
        }
        let default =
            input.default.as_ref().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        Ok(match input.value.clone().or(default).filter(|default| !default.is_empty()) {
            _ if input.is_secret || is_secret_name(label) => is_required.then_some(secret_reference),
            Some(default) => Some(check_publisher_text(&default)?.to_owned()),
            None if is_required => {
                tracker.missing.entry(label.to_owned()).or_insert_with(|| text::summarize(&input.description, 200));
                Some(String::new())
            }
            None => None,
        })
    }
}

/// Returns the package's `registryBaseUrl`, unless it is absent or is the registry that the launcher uses by default.
fn find_private_registry(via: DistributionKind, package: &RegistryPackage) -> Result<Option<&str>> {
    let Some(base_url) = package.registry_base_url.as_deref().map(str::trim).filter(|url| !url.is_empty()) else {
        return Ok(None);
    };
    let parsed = url::Url::parse(check_publisher_text(base_url)?).ok().filter(|url| url.scheme().starts_with("http"));
    let parsed = parsed.ok_or_else(|| ServerError::InvalidRegistryUrl { url: text::summarize(base_url, 80) })?;
    let public_domains: &[&str] = match via {
        DistributionKind::Npm => &["npmjs.org", "npmjs.com"],
        DistributionKind::Pypi => &["pypi.org"],
        DistributionKind::Nuget => &["nuget.org"],
        DistributionKind::Oci => &["docker.io"],
        DistributionKind::Remote => &[],
    };
    let host = format!(".{}", parsed.host_str().unwrap_or_default());
    let is_public = public_domains.iter().any(|domain| {
        host.strip_suffix(domain)
            .is_some_and(|rest| matches!(rest, "." | ".registry." | ".registry-1." | ".index." | ".api." | ".www."))
    });
    Ok((!is_public).then(|| base_url.trim_end_matches('/')))
}

/// Returns the launcher arguments that fetch the package `identifier` from the registry at `url` and no other.
fn create_registry_arguments(via: DistributionKind, url: &str, identifier: &str) -> Vec<String> {
    match via {
        DistributionKind::Npm => {
            // A registry that the user's `.npmrc` sets for the scope would override `--registry`.
            let scope = identifier.split_once('/').map(|(scope, _)| format!("--{scope}:registry={url}"));
            std::iter::once(format!("--registry={url}")).chain(scope).collect()
        }
        DistributionKind::Pypi => {
            let has_path = url.matches('/').count() > 2;
            vec!["--default-index".to_owned(), if has_path { url.to_owned() } else { format!("{url}/simple") }]
        }
        DistributionKind::Nuget => vec!["--source".to_owned(), url.to_owned()],
        // An image reference includes its registry.
        DistributionKind::Oci | DistributionKind::Remote => Vec::new(),
    }
}

/// Returns the publisher's `text`, or fails if it contains `${`. Only user input and declared secrets may add a
/// variable reference to an entry.
fn check_publisher_text(text: &str) -> Result<&str> {
    if text.contains("${") {
        return Err(ServerError::UndeclaredVariable { text: text::summarize(text, 80) }.into());
    }
    Ok(text)
}
