//! Parses the command-line arguments that configure a server.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::error::ServerError;
use super::template::{format_reference, is_variable_name};
use crate::error::Result;
use crate::secrets::{AUTHENTICATION_SCHEMES, Position, Sensitivity, classify_value};

/// Rewrites `$NAME` and OpenCode's `{env:NAME}` in `text` to `${NAME}`.
pub fn normalize_references(text: &str) -> String {
    static ALTERNATE_SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\$?\{env:([A-Za-z_][A-Za-z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)(?-u:\b)")
            .expect("the pattern is a valid regular expression")
    });
    ALTERNATE_SYNTAX.replace_all(text, "$${${1}${2}}").into_owned()
}

/// Parses `--env` arguments. `NAME` forwards that environment variable, and `NAME=VALUE` sets it.
pub fn parse_env_arguments(input: &[String]) -> Result<BTreeMap<String, String>> {
    let parse_variable = |input: &String| {
        let (name, value) = input
            .split_once('=')
            .map_or((&**input, format_reference(input)), |(name, value)| (name, normalize_references(value)));
        if is_variable_name(name) && classify_value("", name, Position::Argument) < Sensitivity::Secret {
            Ok((name.to_owned(), value))
        } else {
            Err(ServerError::InvalidEnvArgument.into())
        }
    };
    input.iter().map(parse_variable).collect()
}

/// Splits each of `input` into a name and a value at the first of `separators`. `usage` is the error message for an
/// argument that has no separator.
pub fn parse_pairs(input: &[String], separators: &[char], usage: &'static str) -> Result<BTreeMap<String, String>> {
    let parse_pair = |input: &String| {
        let (name, value) = input.split_once(separators).ok_or(ServerError::InvalidPair { usage })?;
        Ok((name.trim().to_owned(), normalize_references(value.trim())))
    };
    input.iter().map(parse_pair).collect()
}

/// Parses `--header` arguments. A blank value is an error, because it usually means that the shell expanded an unset
/// variable inside double quotes.
pub fn parse_header_arguments(input: &[String]) -> Result<BTreeMap<String, String>> {
    let headers = parse_pairs(input, &[':', '='], "`--header` takes `Name: value`")?;
    let is_blank = |value: &str| {
        value.is_empty() || AUTHENTICATION_SCHEMES.iter().any(|scheme| scheme.eq_ignore_ascii_case(value))
    };
    match headers.iter().find(|(_, value)| is_blank(value)) {
        Some((name, _)) => Err(ServerError::EmptyHeader { name: name.clone() }.into()),
        None => Ok(headers),
    }
}
