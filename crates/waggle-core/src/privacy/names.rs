//! File names that identify a credential store or generated content.

use std::sync::LazyLock;

use waggle_types::text::matches_wildcard;

/// The wildcard patterns for credential files. A pattern with a `/` also matches on the parent directory's name.
const CREDENTIAL_FILES: &str = ".env .env.* .env-* .env_* .env~ .env*~ *.env .envrc .flaskenv .dev.vars .dev.vars.* \
    *.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx *.tfstate *.tfstate.* *.tfvars *.tfvars.json \
    id_rsa* id_dsa* id_ecdsa* id_ed25519* .netrc _netrc .npmrc .pypirc .pgpass .my.cnf .htpasswd .s3cfg .boto \
    .git-credentials .vault-token .secrets .secret .token kubeconfig *.kubeconfig .*_history \
    credentials credentials.json credentials.toml credentials.yaml credentials.yml *credentials.json \
    secrets.json secrets.toml secrets.yaml secrets.yml token.json token.pickle client_secret*.json \
    service-account*.json service_account*.json .claude.json .claude/settings.local.json .codex/auth.json \
    .gemini/oauth_creds.json opencode/auth.json .docker/config.json";
const CREDENTIAL_DIRECTORIES: &str =
    ".ssh .gnupg .aws .azure .kube .password-store .secrets .credentials .config/gh .config/gcloud .config/op";
/// A name with one of these dot-separated parts is a template or a public key.
const SAMPLE_PARTS: [&str; 6] = ["example", "sample", "template", "tmpl", "dist", "pub"];

const CACHE_NAMES: [&str; 6] =
    ["__pycache__", ".DS_Store", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".ipynb_checkpoints"];
const DEPENDENCY_DIRECTORIES: [&str; 5] = ["node_modules", ".venv", "venv", ".tox", "__pypackages__"];

/// Pairs of an optional parent directory name and a wildcard pattern.
type Patterns = Vec<(Option<&'static str>, &'static str)>;

fn parse_patterns(patterns: &'static str) -> Patterns {
    let parse = |pattern: &'static str| {
        pattern.split_once('/').map_or((None, pattern), |(directory, name)| (Some(directory), name))
    };
    patterns.split_whitespace().map(parse).collect()
}

/// Returns whether the `/`-separated `path` is named like a credential store, or is inside one.
pub fn is_credential_store(path: &str, is_directory: bool) -> bool {
    static FILES: LazyLock<Patterns> = LazyLock::new(|| parse_patterns(CREDENTIAL_FILES));
    static DIRECTORIES: LazyLock<Patterns> = LazyLock::new(|| parse_patterns(CREDENTIAL_DIRECTORIES));
    let path = path.to_ascii_lowercase();
    let mut components = path.split('/').peekable();
    let mut parent = "";
    while let Some(name) = components.next() {
        let is_file = !is_directory && components.peek().is_none();
        let patterns = if is_file { &*FILES } else { &*DIRECTORIES };
        let is_match = |(directory, pattern): &(Option<&str>, &str)| {
            directory.is_none_or(|directory| directory == parent) && matches_wildcard(pattern, name)
        };
        if patterns.iter().any(is_match) {
            return !(is_file && name.split(['.', '-', '_']).any(|part| SAMPLE_PARTS.contains(&part)));
        }
        parent = name;
    }
    false
}

/// Returns whether `path` is in a cache that an interpreter or the operating system writes by itself.
pub fn is_cache(path: &str) -> bool {
    path.split('/').any(|name| CACHE_NAMES.contains(&name))
}

/// Returns whether a directory called `name` contains third-party dependencies, which package discovery skips.
pub fn is_dependency_directory(name: &str) -> bool {
    matches!(name, "node_modules" | ".venv")
}

/// Returns whether `path` is in a cache, or in a directory that a package manager can install again.
pub fn is_regenerable(path: &str) -> bool {
    is_cache(path) || path.split('/').any(|name| DEPENDENCY_DIRECTORIES.contains(&name))
}

#[cfg(test)]
mod tests {
    use super::is_credential_store;

    #[test]
    fn credential_stores_are_matched_by_name() {
        let stores = ".env a/.ENV.local .env-prod .env~ prod.env a/id_rsa .ssh/config x/.aws/config token.json \
            client_secret_1.json terraform.tfvars.json .claude/settings.local.json gcp-credentials.json tls/server.key";
        for path in stores.split_whitespace() {
            assert!(is_credential_store(path, false), "{path}");
        }
        let others = ".env.example .env.local.sample example.env id_rsa.pub credentials/index.js environment.md \
            tokens.json .environment settings.local.json .env/bin/python secrets.md config.json";
        for path in others.split_whitespace() {
            assert!(!is_credential_store(path, false), "{path}");
        }
    }
}
