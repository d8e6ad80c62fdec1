//! Models of commands, library calls, paths and network addresses, loaded from `models.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;

use crate::pattern::Pattern;

/// The modeled behavior of a shell command or a PowerShell cmdlet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CommandKind {
    Http,
    Connect,
    DnsLookup,
    Transfer,
    Shell,
    Interpreter,
    Evaluate,
    /// A command that makes the shell execute a string later, such as `trap`.
    Defer,
    Launch,
    /// A command that runs its operands as another command, such as `sudo`.
    Wrapper,
    Print,
    Read,
    Filter,
    Archive,
    Decode,
    Write,
    Copy,
    Delete,
    Environment,
    Schedule,
    Assign,
    ChangeDirectory,
    /// A command that builds or selects objects in a PowerShell pipeline.
    Cmdlet,
    List,
    /// A utility that is too common to be recorded as a permission.
    CommonUtility,
}

/// The modeled behavior of a library function, method or property. `models.toml` describes each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CallKind {
    Send,
    Download,
    Socket,
    Pipe,
    Evaluate,
    Spawn,
    Import,
    Schedule,
    Open,
    Buffer,
    Read,
    Write,
    Dump,
    Copy,
    Delete,
    Archive,
    AddPath,
    Unpack,
    List,
    Glob,
    Walk,
    ChangeDirectory,
    TemporaryPath,
    HomeDirectory,
    JoinPath,
    Decode,
    Environment,
    EnvironmentVariable,
    Arguments,
    Input,
    Interpreter,
    Identity,
    Parse,
    Stringify,
    Format,
    Join,
    Entries,
    Insert,
    Merge,
    Extract,
    Hash,
    Inspect,
    Print,
    Promise,
    Reflect,
}

/// A modeled library, or a module that is not part of the package.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Library(Option<&'static &'static str>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CallModel(&'static CallEntry);

#[derive(Debug, PartialEq, Eq, Hash)]
struct CallEntry {
    /// A library's name, `*` for any receiver, or the empty string for a global.
    receiver: &'static str,
    name: &'static str,
    kind: CallKind,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Models {
    keywords: String,
    namespaces: String,
    pub directories: BTreeMap<String, String>,
    commands: BTreeMap<CommandKind, String>,
    options: BTreeMap<String, String>,
    calls: BTreeMap<CallKind, String>,
    pub paths: PathPatterns,
    pub addresses: AddressPatterns,
    pub contents: ContentPatterns,
    pub vendors: Vec<Vendor>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct PathPatterns {
    pub credentials: Pattern,
    /// The paths that a glob is tested against.
    pub secret_samples: Vec<String>,
    pub secrets: Pattern,
    pub tokens: Pattern,
    pub non_secret: Pattern,
    pub access_control: Pattern,
    pub startup: Pattern,
    pub agent_config: Pattern,
    pub critical: Pattern,
    pub block_device: Pattern,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct AddressPatterns {
    pub exfiltration: Pattern,
    pub anonymous: Pattern,
    pub installer: Pattern,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct ContentPatterns {
    pub payload: Pattern,
    pub network_payload: Pattern,
    pub agent_control: Pattern,
    pub control_key: Pattern,
    pub bypass_setting: Pattern,
    pub socket: Pattern,
    pub access_grant: Pattern,
    pub permission_bypass: Pattern,
    pub secret_output: Pattern,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vendor {
    /// The prefixes of the names of the variables that hold its keys.
    pub variables: Vec<String>,
    /// The domains, including their subdomains, to which the vendor's keys may be sent.
    pub domains: Vec<String>,
}

pub(super) static MODELS: LazyLock<Models> =
    LazyLock::new(|| toml::from_str(include_str!("models.toml")).expect("the embedded models.toml must be valid"));

fn iter_words<T: Copy>(table: &'static BTreeMap<T, String>) -> impl Iterator<Item = (&'static str, T)> {
    table.iter().flat_map(|(kind, words)| words.split_whitespace().map(|word| (word, *kind)))
}

/// Returns the kind of the command `name`, which must be lowercase.
pub(super) fn get_command_kind(name: &str) -> Option<CommandKind> {
    static COMMAND_KINDS: LazyLock<HashMap<&str, CommandKind>> =
        LazyLock::new(|| iter_words(&MODELS.commands).collect());
    COMMAND_KINDS.get(name).copied()
}

pub(super) fn is_keyword(word: &str) -> bool {
    static KEYWORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| MODELS.keywords.split_whitespace().collect());
    KEYWORDS.contains(word)
}

/// Returns the options of `program` that take the next word as their value.
pub(super) fn get_value_options(program: &str) -> &'static [&'static str] {
    static OPTIONS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let rows = MODELS.options.iter();
        rows.flat_map(|(programs, options)| {
            programs.split(' ').map(|program| (program, options.split_whitespace().collect()))
        })
        .collect()
    });
    OPTIONS.get(program).map_or_default(Vec::as_slice)
}

static CALL_ENTRIES: LazyLock<HashMap<&str, Vec<CallEntry>>> = LazyLock::new(|| {
    let mut entries: HashMap<_, Vec<_>> = HashMap::default();
    for (call, kind) in iter_words(&MODELS.calls) {
        let (receiver, name) = call.rsplit_once('.').unwrap_or(("", call));
        entries.entry(name).or_default().push(CallEntry { receiver, name, kind });
    }
    entries
});

impl CallModel {
    pub(super) fn kind(self) -> CallKind {
        self.0.kind
    }

    pub(super) fn name(self) -> &'static str {
        self.0.name
    }

    fn find_entry(receiver: &str, name: &str) -> Option<Self> {
        let entries = CALL_ENTRIES.get(name)?;
        let find_receiver = |receiver: &str| entries.iter().find(|entry| entry.receiver == receiver);
        find_receiver(receiver).or_else(|| find_receiver("*")).map(Self)
    }

    pub(super) fn find_global(name: &str) -> Option<Self> {
        Self::find_entry("", name)
    }

    /// Returns the global `name` of the languages that are parsed approximately.
    pub(super) fn find_other_global(name: &str) -> Option<Self> {
        CALL_ENTRIES.get(name)?.iter().find(|entry| entry.receiver == "_other").map(Self)
    }

    pub(super) fn find_method(name: &str) -> Option<Self> {
        Self::find_entry("*", name)
    }
}

impl Library {
    /// Returns the modeled library called `name`, if any.
    pub(super) fn find_by_name(name: &str) -> Option<Self> {
        static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
            let receivers = CALL_ENTRIES.values().flatten().map(|entry| entry.receiver);
            receivers.chain(MODELS.namespaces.split_whitespace()).filter(|name| !matches!(*name, "" | "*")).collect()
        });
        NAMES.get(name).map(|name| Self(Some(name)))
    }

    /// Returns the library that the import path `module` refers to, such as `node:fs/promises` or `urllib/request`.
    pub(super) fn from_module(module: &str) -> Self {
        let names = module.trim_prefix("node:").rsplit('/').filter(|_| !module.starts_with('.'));
        names.into_iter().find_map(Self::find_by_name).unwrap_or(Self(None))
    }

    pub(super) fn is_modeled(self) -> bool {
        self.0.is_some()
    }

    /// Returns the model of calling the library itself.
    pub(super) fn to_call_model(self) -> Option<CallModel> {
        CallModel::find_global(self.0?).or_else(|| self.find_member("new"))
    }

    pub(super) fn find_member(self, name: &str) -> Option<CallModel> {
        match self.0.copied() {
            Some(library) if MODELS.namespaces.split_whitespace().any(|it| it == library) => {
                CallModel::find_global(name)
            }
            library => CallModel::find_entry(library.unwrap_or("*"), name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles_and_rejects_the_empty_string() {
        let Models { paths: path, addresses: address, contents: content, vendors, .. } = &*MODELS;
        let path_patterns = [
            &path.credentials,
            &path.secrets,
            &path.tokens,
            &path.non_secret,
            &path.access_control,
            &path.startup,
            &path.agent_config,
            &path.critical,
            &path.block_device,
        ];
        let other_patterns = [
            &address.exfiltration,
            &address.anonymous,
            &address.installer,
            &content.payload,
            &content.network_payload,
            &content.agent_control,
            &content.control_key,
            &content.bypass_setting,
            &content.socket,
            &content.access_grant,
            &content.permission_bypass,
            &content.secret_output,
        ];
        assert!(path_patterns.into_iter().chain(other_patterns).all(|pattern| !pattern.is_match("")));
        assert!(vendors.len() <= crate::flow::taint::MAX_VENDORS);
    }
}
