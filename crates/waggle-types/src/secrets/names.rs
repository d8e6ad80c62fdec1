//! Classifies the names of variables, headers, flags and parameters.

/// The suffixes that mark a name as secret if its last word ends in one, as in `APIKEY`.
const SUFFIXES: &str =
    "TOKEN SECRET PASSWORD PASSWD PASSPHRASE KEY CREDENTIAL CREDENTIALS AUTHORIZATION AUTH COOKIE JWT SIGNATURE BEARER";
const LAST_WORDS: &str = "PAT PASS SIG";
/// The words that end in `KEY` but do not denote a key.
const FALSE_SUFFIX_WORDS: &str = "HOTKEY MONKEY DONKEY TURKEY HOCKEY JOCKEY WHISKEY";
const PUBLIC_PREFIXES: [&str; 7] = ["NO_", "PUBLIC_", "SORT_", "PRIMARY_", "PARTITION_", "PROJECT_KEY", "CACHE_KEY"];

/// The words that mark a name as secret at any position.
const SECRET_WORDS: &str = "TOKEN SECRET SECRETS PASSWORD PASSWORDS PASSWD PASSPHRASE PASSCODE PASS PWD PW PSW PSWD \
    APIKEY APIKEYS APITOKEN PRIVKEY CREDENTIAL CREDENTIALS CREDS AUTHORIZATION COOKIE COOKIES JWT BEARER PAT \
    MNEMONIC SEEDPHRASE";
/// The words that mark a name as secret if `KEY` follows them, at any position.
const KEY_QUALIFIERS: &str = "API ACCESS PRIVATE LICENSE LICENCE MASTER ADMIN APP AUTH CLIENT SERVICE SIGNING \
    ENCRYPTION ACCOUNT SUBSCRIPTION";
/// The words that distinguish variants of a key, as in `STRIPE_KEY_PROD`.
const VARIANT_WORDS: &str = "PROD PRODUCTION DEV DEVELOPMENT TEST STAGE STAGING LIVE LOCAL SANDBOX QA OLD NEW V B BASE";
/// The words that, after a secret word, mark a name as metadata about the secret, as in `TOKEN_FILE`.
const DESCRIPTOR_WORDS: &str = "URL URI ENDPOINT HOST FILE FILENAME PATH DIR DIRECTORY NAME ID ARN TYPE HEADER PREFIX \
    ENV VAR VARIABLE COMMAND CMD HELPER MODE METHOD PROVIDER SOURCE STORE STORAGE BACKEND MANAGER SCOPE SCOPES FORMAT \
    ISSUER AUDIENCE ALGORITHM DOMAIN REGION TTL TIMEOUT EXPIRY EXPIRES LIMIT BUDGET COUNT LENGTH SIZE ENABLED REQUIRED \
    ADDRESS SYMBOL ENCODING THROUGH";

const IDENTIFIER_WORDS: &str = "IDS UUID GUID SHA SHA256 COMMIT REV REVISION REF DIGEST CHECKSUM FINGERPRINT THUMBPRINT \
    VERSION PROJECT TENANT ORG ACCOUNT WORKSPACE TEAM DATABASE BUCKET ZONE MODEL";

fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

fn split_words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_ascii_uppercase).collect()
}

fn has_public_prefix(words: &[String]) -> bool {
    let name = format!("_{}", words.join("_"));
    PUBLIC_PREFIXES.iter().any(|prefix| name.contains(&format!("_{prefix}")))
}

/// Returns whether the last word of `name` indicates a secret.
///
/// The gate records such variables as permissions, and a lockfile that lacks one is rejected. Widening this predicate
/// would therefore reject lockfiles that a released version wrote.
pub fn has_secret_suffix(name: &str) -> bool {
    let words = split_words(name);
    let Some(last) = words.last() else { return false };
    let has_suffix = SUFFIXES.split(' ').any(|suffix| last.ends_with(suffix)) && !is_listed(FALSE_SUFFIX_WORDS, last);
    (has_suffix || is_listed(LAST_WORDS, last)) && !has_public_prefix(&words)
}

/// Returns whether any word of `name` indicates a secret, as in `API_KEY_PROD`, `DB_PWD` or `apiKeyV2`.
pub fn is_secret_name(name: &str) -> bool {
    if has_secret_suffix(name) {
        return true;
    }
    let mut separated = String::new();
    for c in name.chars() {
        let starts_word = c.is_ascii_uppercase() || c.is_ascii_digit();
        if starts_word && separated.ends_with(|previous: char| previous.is_ascii_lowercase()) {
            separated.push('_');
        }
        separated.push(c);
    }
    let words = split_words(&separated);
    let is_secret_word = |index: &usize| {
        let word = words[*index].trim_end_matches(|c: char| c.is_ascii_digit());
        let is_qualified = *index > 0 && is_listed(KEY_QUALIFIERS, &words[index - 1]);
        let is_variant = |word: &String| {
            let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
            stem.is_empty() || is_listed(VARIANT_WORDS, stem)
        };
        let has_variant = *index + 1 < words.len() && words[index + 1..].iter().all(is_variant);
        let is_wallet_phrase = word == "PHRASE" && *index > 0 && is_listed("SEED RECOVERY", &words[index - 1]);
        is_listed(SECRET_WORDS, word)
            || is_wallet_phrase
            || (matches!(word, "KEY" | "KEYS") && (is_qualified || has_variant))
    };
    let Some(index) = (0..words.len()).rfind(is_secret_word) else { return false };
    !has_public_prefix(&words) && !words[index + 1..].iter().any(|word| is_listed(DESCRIPTOR_WORDS, word))
}

/// Returns whether `name` indicates an identifier or a descriptive value, as in `DATABASE_ID` or `--commit`.
pub(super) fn is_identifier_name(name: &str) -> bool {
    let is_identifier = |word: &String| is_listed(DESCRIPTOR_WORDS, word) || is_listed(IDENTIFIER_WORDS, word);
    let words = split_words(name);
    has_public_prefix(&words) || words.iter().any(is_identifier) || name.ends_with("Id")
}
