//! The whole output of each command and of the common errors, as a user sees it.
//!
//! After a change of wording, run `INSTA_UPDATE=always cargo test snapshots::` and review the diff of the `.snap` files.

mod commands;
mod errors;

use std::fmt::Write;

use crate::support::{Sandbox, repository_root};

/// Pairs of a regular expression for what differs between runs, and its replacement.
const FILTERS: [(&str, &str); 7] = [
    (r"\d{8}T\d{6}(\.\d+)?Z", "[TIMESTAMP]"),
    (r"\d{8}-\d{6}-[0-9a-f]+", "[RUN_ID]"),
    (r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?", "[DATE]"),
    (r"127\.0\.0\.1:\d+", "[ADDRESS]"),
    (r"\b\d+(\.\d+)? ?(ms|s)\b", "[DURATION]"),
    (r"[\d,]+ (tokens)\b", "[COUNT] $1"),
    (r"(?m) +$", ""),
];

/// The commands that ran in one sandbox, with their output.
struct Transcript {
    sandbox: Sandbox,
    text: String,
}

impl Transcript {
    fn new(sandbox: &Sandbox) -> Self {
        // Fixed dates give the same commit IDs on every run.
        let sandbox = sandbox.with_env("GIT_AUTHOR_DATE", "2030-01-01T00:00:00Z");
        Self { sandbox: sandbox.with_env("GIT_COMMITTER_DATE", "2030-01-01T00:00:00Z"), text: String::new() }
    }

    /// Runs each line of `commands`. Lines of stderr are marked with `!`.
    fn record_commands(&mut self, commands: &str) {
        for command in commands.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let output = self.sandbox.run(command);
            write!(self.text, "$ waggle {command}\n{}", output.stdout).unwrap();
            for line in output.stderr.lines() {
                writeln!(self.text, "! {line}").unwrap();
            }
            writeln!(self.text, "[exit {}]\n", output.exit_code.unwrap()).unwrap();
        }
    }

    #[track_caller]
    fn assert_snapshot(&self, name: &str) {
        let text = self.text.replace(self.sandbox.temp_root.0.to_str().unwrap(), "[ROOT]");
        insta::with_settings!({
            filters => FILTERS.to_vec(),
            snapshot_path => "expected",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(name, text);
        });
    }
}

fn list_leaf_commands(command: &clap::Command, prefix: &str) -> Vec<String> {
    let path = format!("{prefix} {}", command.get_name());
    if !command.has_subcommands() {
        return vec![path];
    }
    command.get_subcommands().flat_map(|subcommand| list_leaf_commands(subcommand, &path)).collect()
}

#[test]
fn every_command_has_a_snapshot() {
    let snapshots: String = repository_root().take_snapshot("tests/it/snapshots/expected").into_values().collect();
    let mut missing = list_leaf_commands(&waggle::commands::build_manual_command(), "$");
    // The completion scripts are committed whole, in `completions/`.
    missing.retain(|command| !snapshots.contains(command) && command != "$ waggle completions");
    assert_eq!(missing, [""; 0]);
}
