//! Applies the secret classifier to a server entry. No message contains a secret's value.

use std::collections::BTreeMap;

use super::Server;
use super::error::ServerError;
use super::template::{format_reference, to_variable_name};
use crate::error::{Error, Result};
use crate::package::Name;
use crate::secrets::{self, AUTHENTICATION_SCHEMES, Position, Sensitivity, classify_value, is_secret_name};

/// Returns the error for a secret at `location`. `replacement` is what the user should write there.
pub fn create_secret_error(location: &str, replacement: &str) -> Error {
    ServerError::LiteralSecret { location: location.to_owned(), replacement: replacement.to_owned() }.into()
}

/// Pairs each argument with the flag that it is the value of, or with an empty string.
fn pair_with_flags(args: &[String]) -> impl Iterator<Item = (&str, &String)> {
    let is_flag = |argument: &str| argument.starts_with('-') && !argument.contains('=');
    let flags = args.iter().map(move |argument| if is_flag(argument) { argument.as_str() } else { "" });
    std::iter::once("").chain(flags).zip(args)
}

/// The variables that replace secret values, by name. Two different values never share a variable.
#[derive(Default)]
pub struct SecretVariables(BTreeMap<String, String>);

impl SecretVariables {
    /// Returns a variable reference for `value`. The variable is named after `words`, unless another value has that
    /// name.
    fn create_reference(&mut self, server: &Name, words: &str, value: &str) -> String {
        let numbered = (2..).map(|number| format!("{server} {words} {number}"));
        let candidates = [words.to_owned(), format!("{server} {words}")].into_iter().chain(numbered);
        let is_available = |name: &String| self.0.get(name).is_none_or(|assigned| assigned == value);
        let name = candidates.map(|words| to_variable_name(&words)).find(is_available).unwrap_or_default();
        self.0.insert(name.clone(), value.to_owned());
        format_reference(&name)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }
}

impl Server {
    /// Returns this entry with a reference in place of each value that is at least as sensitive as `threshold`.
    pub fn replace_secrets(&self, name: &Name, threshold: Sensitivity, variables: &mut SecretVariables) -> Self {
        let is_sensitive = |key: &str, value: &str, position| classify_value(key, value, position) >= threshold;
        let mut create_reference = |words: &str, value: &str| variables.create_reference(name, words, value);
        let mut server = self.map(|text| secrets::replace_environment_values(text, format_reference));
        match &mut server {
            Self::Local { args, env, .. } => {
                for (key, value) in env.iter_mut().filter(|(key, value)| is_sensitive(key, value, Position::Setting)) {
                    *value = create_reference(key, value);
                }
                let replace_argument = |(number, (flag, argument)): (usize, (&str, &String))| {
                    if !is_sensitive(flag, argument, Position::Argument) {
                        return argument.clone();
                    }
                    let is_key = |key: &str| {
                        (key.starts_with('-') || is_secret_name(key))
                            && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
                            && !is_sensitive("", key, Position::Argument)
                    };
                    match argument.split_once('=') {
                        Some((key, value)) if is_key(key) => {
                            format!("{key}={}", create_reference(&format!("{name} {key}"), value))
                        }
                        _ if !is_key(flag) => create_reference(&format!("{name} argument {number}"), argument),
                        _ => create_reference(&format!("{name} {flag}"), argument),
                    }
                };
                *args = (1..).zip(pair_with_flags(args)).map(replace_argument).collect();
            }
            Self::Remote { url, headers, .. } => {
                let is_scheme = |word: &str| AUTHENTICATION_SCHEMES.iter().any(|it| it.eq_ignore_ascii_case(word));
                for (key, value) in
                    headers.iter_mut().filter(|(key, value)| is_sensitive(key, value, Position::Setting))
                {
                    *value = match value.split_once(' ').filter(|(scheme, _)| is_scheme(scheme)) {
                        Some((scheme, token)) => {
                            format!("{scheme} {}", create_reference(&format!("{name} token"), token))
                        }
                        None => create_reference(&format!("{name} {key}"), value),
                    };
                }
                if is_sensitive("", url, Position::Argument) {
                    *url = create_reference(&format!("{name} url"), url);
                }
            }
        }
        server
    }

    /// Fails if a value is at least as sensitive as `threshold`.
    pub fn check_secrets(&self, threshold: Sensitivity) -> Result<()> {
        for text in self.list_values() {
            if let Some(variable) = secrets::find_environment_value(text) {
                let location = format!("the value of ${variable}, which the entry contains,");
                return Err(create_secret_error(&location, &format!("`{}` in its place", format_reference(variable))));
            }
        }
        let is_sensitive = |key: &str, value: &str, position| classify_value(key, value, position) >= threshold;
        let token = format_reference("TOKEN");
        let reject_at = |location: &str| Err(create_secret_error(location, &format!("`{token}` in its place")));
        match self {
            Self::Local { command, args, env } => {
                if let Some((key, _)) = env.iter().find(|(key, value)| is_sensitive(key, value, Position::Setting)) {
                    let replacement = format!("`--env {key}`, or `{}` in its place", format_reference(key));
                    return Err(create_secret_error(&format!("the value of {key}"), &replacement));
                }
                let is_secret = |(flag, argument): (&str, &String)| is_sensitive(flag, argument, Position::Argument);
                if let Some(index) = pair_with_flags(args).position(is_secret) {
                    return reject_at(&format!("argument {}", index + 1));
                }
                if is_sensitive("", command, Position::Argument) {
                    return reject_at("part of the command");
                }
            }
            Self::Remote { url, headers, .. } => {
                if let Some((key, _)) = headers.iter().find(|(key, value)| is_sensitive(key, value, Position::Setting))
                {
                    let scheme = if key.eq_ignore_ascii_case("authorization") { "Bearer " } else { "" };
                    return Err(create_secret_error(
                        &format!("the {key} header"),
                        &format!("`{key}: {scheme}{token}`"),
                    ));
                }
                if is_sensitive("", url, Position::Argument) {
                    return reject_at("part of the URL");
                }
            }
        }
        Ok(())
    }
}
