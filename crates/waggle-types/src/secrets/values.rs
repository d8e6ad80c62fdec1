//! Classifies values by their format.

/// The prefixes that issuers give their tokens.
const TOKEN_PREFIXES: &str = "sk- sk_live_ sk_test_ rk_live_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxb- xoxp- \
    xoxa- xoxc- xoxd- xapp- AKIA ASIA AIza ya29. eyJ npm_ hf_ pypi- lin_api_ ntn_ sbp_ dop_v1_ shpat_ tvly- SG. \
    whsec_ gsk_ xai- pplx- figd_ ATATT sntrys_ sntryu_ dckr_pat_ hvs.";
const AUTHENTICATION_METHODS: &str =
    "oauth oauth2 oidc sso iam adc azcli envvar env interactive browser azureclicredential managedidentitycredential";
const MIN_TOKEN_LENGTH: usize = 20;
const MIN_RANDOM_LENGTH: usize = 16;
const MAX_WORD_LENGTH: usize = 20;

/// HTTP authentication schemes, which precede the credential in a header.
pub const AUTHENTICATION_SCHEMES: [&str; 3] = ["bearer", "basic", "token"];

pub(super) fn is_issued_token(word: &str) -> bool {
    let is_random = word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase()) || word.len() > 32;
    word.len() >= MIN_TOKEN_LENGTH
        && is_random
        && TOKEN_PREFIXES.split_ascii_whitespace().any(|prefix| word.starts_with(prefix))
}

/// Returns whether `value`, assigned to a secret name, is a boolean, an authentication method, a file path or a
/// variable reference instead of the secret itself.
pub(super) fn is_placeholder(value: &str) -> bool {
    let is_option_keyword = matches!(&*value.to_ascii_lowercase(), "true" | "false" | "none" | "null" | "0" | "1")
        || AUTHENTICATION_METHODS.split(' ').any(|method| method.eq_ignore_ascii_case(value));
    let has_directory = value.get(1..).is_some_and(|rest| rest.contains('/')) && !has_high_entropy(value);
    let is_path = ["/", "./", "../", "~/"].iter().any(|prefix| value.starts_with(prefix))
        && (value.contains('.') || has_directory || value.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()));
    let is_file_name = [".json", ".env", ".pem", ".yaml", ".yml", ".toml", ".txt"].iter().any(|it| value.ends_with(it));
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['{', '(']) || name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
    });
    value.is_empty()
        || is_option_keyword
        || is_path
        || is_file_name
        || is_variable
        || value.starts_with("--")
        || value.contains("${")
}

fn split_alphanumeric(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// Counts the changes between digits, lower case and upper case, except after the capital that starts a word.
fn count_class_changes(word: &str) -> usize {
    let is_change = |[left, right]: &&[u8; 2]| {
        left.is_ascii_digit() != right.is_ascii_digit() || (left.is_ascii_lowercase() && right.is_ascii_uppercase())
    };
    word.as_bytes().array_windows().filter(is_change).count()
}

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && text.bytes().all(|c| c.is_ascii_hexdigit() || c == b'-')
}

/// Returns whether `text` contains a randomly generated identifier. Names and version numbers change character class
/// a few times, and random text does so every few characters.
pub(super) fn has_high_entropy(text: &str) -> bool {
    let is_random = |part: &str| {
        let change_count: usize = split_alphanumeric(part).map(count_class_changes).sum();
        let has_long_word = split_alphanumeric(part).any(|word| word.len() >= 12);
        is_uuid(part) || (part.len() >= MIN_RANDOM_LENGTH && has_long_word && change_count * 5 >= part.len())
    };
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).any(is_random)
}

/// Returns whether all of `text` is one long random string. A UUID does not count.
pub(super) fn is_random_string(text: &str) -> bool {
    let is_encoded = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_+=%".contains(&byte));
    text.len() > MAX_WORD_LENGTH && is_encoded && !is_uuid(text) && has_high_entropy(text)
}

/// Returns whether `text` mixes letters with punctuation that is common in passwords and rare in settings.
pub(super) fn has_password_symbol(text: &str) -> bool {
    let is_inner_symbol = |[left, symbol]: &[u8; 2]| left.is_ascii_alphanumeric() && b"!$^".contains(symbol);
    !text.contains([' ', '{']) && text.as_bytes().array_windows().any(is_inner_symbol)
}

/// Returns whether `text` is a git commit ID or a SHA-256 digest.
pub(super) fn is_content_hash(text: &str) -> bool {
    let stem = text.split('.').next().unwrap_or_default();
    matches!(stem.len(), 40 | 64) && stem.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Returns whether `text` contains a word that is not recognizable as a name or a number. A word with a digit counts if
/// it has at least `min_mixed_length` characters and is not a date.
pub(super) fn has_opaque_word(text: &str, min_mixed_length: usize) -> bool {
    let is_opaque = |word: &str| {
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        let is_date = word.len() == 8 && word.starts_with("20") && word.bytes().all(|byte| byte.is_ascii_digit());
        let has_lowercase = word.contains(|c: char| c.is_ascii_lowercase());
        let has_capital_run = word.as_bytes().array_windows::<4>().any(|run| run.iter().all(u8::is_ascii_uppercase));
        word.len() > MAX_WORD_LENGTH
            || (has_digit && word.len() >= min_mixed_length && !is_date)
            || (word.len() >= 8 && ((has_lowercase && has_capital_run) || count_class_changes(word) * 3 >= word.len()))
    };
    has_high_entropy(text) || split_alphanumeric(text).any(is_opaque)
}
