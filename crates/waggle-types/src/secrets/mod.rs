//! The secret classifier that is shared by server entries, imported configs, plugins, URLs, logs and reports.

mod names;
mod scanner;
mod values;

use std::sync::LazyLock;

pub use names::{has_secret_suffix, is_secret_name};
pub use values::AUTHENTICATION_SCHEMES;

const REDACTED: &str = "***";
/// The minimum length of an environment variable's value to search for. A shorter value would match ordinary words.
const MIN_ENVIRONMENT_VALUE_LENGTH: usize = 8;
const MAX_ORDINARY_WORD_LENGTH: usize = 12;
/// The launcher flags whose next argument is a package, an image or a variable name.
const LAUNCHER_FLAGS: [&str; 11] =
    ["-y", "--yes", "--", "-m", "-i", "-e", "--rm", "--from", "--with", "--package", "--name"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sensitivity {
    Public,
    /// The value is not recognizable as a setting, a name or a path.
    Unclear,
    /// A setting or a segment of a URL is a random string, which is usually a credential and sometimes a public ID.
    Probable,
    Secret,
}

/// The position of a value in a server entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// The value of an environment variable or a header.
    Setting,
    /// A command, an argument or a URL, where package names such as `context7` are common.
    Argument,
}

/// Classifies `value`. `name` is the variable, header or flag that it is given for, and may be empty.
pub fn classify_value(name: &str, value: &str, position: Position) -> Sensitivity {
    let credential = scanner::skip_scheme(value.trim());
    let is_flag = position == Position::Argument && credential.starts_with('-');
    if is_secret_name(name) && !is_flag && !values::is_placeholder(credential) {
        return Sensitivity::Secret;
    }
    if let Some(sensitivity) = scanner::find_secrets(value).iter().map(|secret| secret.sensitivity).max() {
        return sensitivity;
    }
    let is_option_value = !name.is_empty() && !is_flag && !LAUNCHER_FLAGS.contains(&name);
    if is_option_value && values::is_random_string(value) && !names::is_identifier_name(name) {
        return Sensitivity::Probable;
    }
    let is_setting = position == Position::Setting || (is_option_value && !value.contains(['/', '@']));
    let min_mixed_length = if is_setting { 7 } else { 12 };
    // In a package spec, the part after `@` or `#` is a version or a digest.
    let unversioned = value.rsplit_once(['@', '#']).filter(|_| position == Position::Argument);
    let unversioned = unversioned.map_or(value, |(package, _)| package);
    let is_path = value.starts_with(['/', '~', '.']) && !values::has_high_entropy(value);
    let decoded = percent_encoding::percent_decode_str(unversioned).decode_utf8_lossy();
    if !is_path && (values::has_opaque_word(&decoded, min_mixed_length) || values::has_password_symbol(value)) {
        Sensitivity::Unclear
    } else {
        Sensitivity::Public
    }
}

/// Returns `text` with each secret replaced by `***`.
pub fn redact_text(text: &str) -> String {
    let mut secrets = scanner::find_secrets(text);
    secrets.sort_by_key(|secret| secret.range.start);
    let mut redacted = String::new();
    let mut offset = 0;
    for scanner::SecretRange { range, .. } in secrets {
        if range.start >= offset {
            redacted.extend([&text[offset..range.start], REDACTED]);
        }
        offset = offset.max(range.end);
    }
    redacted + &text[offset..]
}

/// Returns the name and value of each secret variable whose value occurs in `text`. A value that is an ordinary word,
/// such as `postgres`, has to be the whole text.
fn list_environment_values(text: &str) -> impl Iterator<Item = &'static (String, String)> {
    let is_word =
        |value: &str| value.len() <= MAX_ORDINARY_WORD_LENGTH && value.bytes().all(|c| c.is_ascii_lowercase());
    get_environment_secrets()
        .iter()
        .filter(move |(_, value)| text == value || (!is_word(value) && text.contains(value)))
}

/// Returns the name of a secret environment variable whose value occurs in `text`.
pub fn find_environment_value(text: &str) -> Option<&'static str> {
    list_environment_values(text).next().map(|(name, _)| name.as_str())
}

/// Replaces the value of each secret environment variable in `text` with `format_reference(name)`.
pub fn replace_environment_values(text: &str, format_reference: impl Fn(&str) -> String) -> String {
    list_environment_values(text)
        .fold(text.to_owned(), |text, (name, value)| text.replace(value, &format_reference(name)))
}

/// Returns the variables of this process that hold secrets, the longest value first.
fn get_environment_secrets() -> &'static [(String, String)] {
    static SECRETS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let variables = std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?.trim().to_owned())));
        let mut secrets: Vec<_> = variables.filter(|(name, value)| is_environment_secret(name, value)).collect();
        secrets.sort_by_key(|(name, value)| (std::cmp::Reverse(value.len()), !is_secret_name(name), name.clone()));
        secrets
    });
    &SECRETS
}

fn is_environment_secret(name: &str, value: &str) -> bool {
    let is_path = std::path::Path::new(value).has_root();
    if value.len() < MIN_ENVIRONMENT_VALUE_LENGTH || is_path || values::is_placeholder(value) {
        return false;
    }
    let is_one_word = !value.contains([' ', '/', ':', '.', '=']);
    is_secret_name(name)
        || values::is_issued_token(value)
        || (is_one_word && values::has_high_entropy(value) && !values::is_content_hash(value))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::Position::{Argument, Setting};
    use super::{Sensitivity, classify_value, redact_text};

    #[test]
    fn secrets_are_classified_and_redacted() {
        for (name, value) in [
            ("API_KEY_PROD", "hunter2"),
            ("DB_PWD", "hunter2"),
            ("apiKeyV2", "hunter2"),
            ("STRIPE_KEY_PROD", "hunter2"),
            ("SEED_PHRASE", "tulip garden river"),
            ("--db-pass", "hunter2"),
            ("Authorization", "Bearer hunter2"),
        ] {
            assert_eq!(classify_value(name, value, Setting), Sensitivity::Secret, "{name}");
        }
        for value in [
            "Server=x;Uid=a;Pwd=hunter2",
            "Server=x; Password = hunter2;",
            "host=db password=hunter2 sslmode=require",
            "jdbc:postgresql://db/app?user=a&password=hunter2",
            "redis://:hunter2@cache:6379",
            "app:hunter2@tcp(db:3306)/app",
            "postgresql://app:a/hunter2@localhost/db",
            "scott/hunter2@localhost:1521/XE",
            r#"{"apiKey":"hunter2"}"#,
            r#"{"db": {"password": "hunter2"}}"#,
            r#""{\"token\":\"hunter2\"}""#,
            "X-Api-Key:hunter2",
            "Authorization: Bearer hunter2",
            "server --token hunter2",
            "${DB_PWD:-hunter2}",
            "https://hooks.slack.com/services/T00/B00/hunter2hunter2",
            "https://discord.com/api/webhooks/123/hunter2hunter2",
        ] {
            assert_eq!(classify_value("", value, Argument), Sensitivity::Secret, "{value}");
            assert!(!redact_text(value).contains("hunter2"), "{value}");
        }
    }

    #[test]
    fn random_url_segments_are_probable_secrets() {
        for segment in ["NjQ4ZTk1YzAtOGE3Zi00ZDNl", "0f8fad5b-d9cb-469f-a165-70867728950e", "9aa3d95b3bc440fa88ea12ea"]
        {
            let url = format!("https://example.com/s/{segment}/mcp");
            assert_eq!(classify_value("", &url, Argument), Sensitivity::Probable, "{url}");
            assert_eq!(redact_text(&url), "https://example.com/s/***/mcp");
        }
    }

    #[test]
    fn an_option_is_rated_by_the_form_of_its_value() {
        let random = "9aa3d95b3bc440fa88ea12eaa4456161";
        for (name, value, expected) in [
            ("-k", random, Sensitivity::Probable),
            ("TELEGRAM_API_HASH", random, Sensitivity::Probable),
            ("--database-id", random, Sensitivity::Unclear),
            ("-p", "Tul1p!x9", Sensitivity::Unclear),
            ("-p", "Summer2024", Sensitivity::Unclear),
            ("-p", "8080:80", Sensitivity::Public),
            ("-y", "context7", Sensitivity::Public),
        ] {
            assert_eq!(classify_value(name, value, Argument), expected, "{name} {value}");
        }
    }

    #[test]
    fn settings_and_references_are_public() {
        for (name, value) in [
            ("LOG_LEVEL", "debug"),
            ("AWS_REGION", "us-east-1"),
            ("--auth", "azcli"),
            ("PWD", "/data"),
            ("GOOGLE_APPLICATION_CREDENTIALS", "sa.json"),
            ("MAX_TOKENS", "4096"),
            ("TOKEN_LIMIT", "4096"),
            ("TOKEN_URL", "https://example.com/oauth/token"),
            ("API_KEY_FILE", "/run/secrets/key"),
            ("MODEL", "claude-sonnet-4-20250514"),
            ("Authorization", "Bearer ${TOKEN}"),
            ("DB_PWD", "${DB_PWD:-}"),
        ] {
            assert_eq!(classify_value(name, value, Setting), Sensitivity::Public, "{name}");
        }
        for value in [
            "https://example.com/mcp?design=dark&author=me&monkey=1",
            "https://example.com/mcp?features=docs%2Caccount%2Cdevelopment",
            "http://localhost:8080/@scope/name",
            "@upstash/context7-mcp@1.0.0",
            "@modelcontextprotocol/server-filesystem",
            "git+https://example.com/a/b@3f786850e387550fdab836ed7e6dc881de23001b",
            "ghcr.io/acme/auth:1.2",
            "postgres://app:${DB_PWD}@db/app",
            r#"{"apiKey":"${KEY}","auth":{"mode":"none"},"token":""}"#,
        ] {
            assert_eq!(classify_value("", value, Argument), Sensitivity::Public, "{value}");
            assert_eq!(redact_text(value), value);
        }
    }

    #[test]
    fn opaque_values_are_unclear() {
        for value in ["hunter2", "correcthorsebatterystaple", "aB3xK9qZ"] {
            assert_eq!(classify_value("ACCOUNT", value, Setting), Sensitivity::Unclear, "{value}");
        }
    }

    #[test]
    fn redaction_never_panics() {
        let config =
            Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let texts = r#"(token|://|Bearer |\$\{|--pwd|[-é@:=/"'\\ {}\[&;a1]){0,16}"#;
        let result = TestRunner::new(config).run(&texts, |text| {
            let is_flagged = classify_value("", &text, Argument) >= Sensitivity::Probable;
            prop_assert_eq!(redact_text(&text) != text, is_flagged);
            Ok(())
        });
        result.unwrap();
    }
}
