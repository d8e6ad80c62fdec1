//! Shell completion. The generated scripts complete commands and flags, and call `waggle complete` for names.

use std::path::Path;

use clap::{Args, Command};
use clap_complete::Shell;
use waggle_core::Context;
use waggle_core::frontend::SilentFrontend;
use waggle_types::error::{Exit, Result};
use waggle_types::package::Kind;

use crate::ops::completion::{self, NameCategory};
use crate::output::Terminal;

#[derive(Args)]
pub(super) struct CompletionsArgs {
    /// The shell to generate the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::build_command(), "waggle", &mut script);
        let script = String::from_utf8_lossy_owned(script);
        let script = match self.shell {
            Shell::Bash => script + include_str!("names.bash"),
            Shell::Fish => script + include_str!("names.fish"),
            // The script ends by calling `_waggle`, so the wrapper must be defined before that call.
            Shell::Zsh => {
                script.replacen("\n_waggle() {", &format!("{}\n_waggle_grammar() {{", include_str!("names.zsh")), 1)
            }
            _ => script,
        };
        terminal.write_bytes(script.as_bytes()).map(|()| Exit::Success)
    }
}

/// Prints the completions of the last element of `words`, the command line up to the cursor without the program name.
pub(super) fn print_completions(words: &[String], terminal: &Terminal) -> Result<Exit> {
    let Some((last_word, preceding_words)) = words.split_last() else { return Ok(Exit::Success) };
    let (flag, value) = last_word
        .split_once('=')
        .filter(|_| last_word.starts_with("--"))
        .map_or((None, &**last_word), |(flag, value)| (Some(flag), value));
    let prefix = value.rsplit(',').next().unwrap_or_default();
    let preceding_words: Vec<_> = preceding_words.iter().map(String::as_str).chain(flag).collect();
    if let Some(category) = get_name_category(&preceding_words, prefix).filter(|_| !prefix.starts_with('-')) {
        let directory = preceding_words.windows(2).find(|pair| pair[0] == "-C").map(|pair| Path::new(pair[1]));
        let context = Context::new(
            directory,
            preceding_words.iter().any(|word| matches!(*word, "-g" | "--global")),
            true,
            &SilentFrontend,
        );
        let candidates = context.map_or_default(|context| completion::list_completions(&context, category, prefix));
        let unchanged_prefix = last_word.trim_suffix(prefix);
        terminal.write_bytes(
            candidates.iter().map(|name| format!("{unchanged_prefix}{name}\n")).collect::<String>().as_bytes(),
        )?;
    }
    Ok(Exit::Success)
}

/// Returns the category of name that can follow `preceding_words`. `prefix` is the part of the name typed so far.
fn get_name_category(preceding_words: &[&str], prefix: &str) -> Option<NameCategory> {
    let mut command = super::build_command();
    let mut command_path = Vec::new();
    // The ID of the option whose value is the next word.
    let mut pending_option = None;
    let mut positional_count = 0;
    build_arguments(&mut command);
    for word in preceding_words {
        if *word == "--" {
            return None;
        } else if word.starts_with('-') {
            let matches_flag = |arg: &&clap::Arg| {
                arg.get_long() == word.strip_prefix("--").or(Some(""))
                    || arg.get_short().is_some_and(|short| *word == format!("-{short}"))
            };
            pending_option = command
                .get_arguments()
                .find(matches_flag)
                .filter(|arg| arg.get_action().takes_values())
                .map(|arg| arg.get_id().to_string());
        } else if pending_option.take().is_some() {
            continue;
        } else if let Some(subcommand) = command.find_subcommand(word).cloned() {
            command = subcommand;
            build_arguments(&mut command);
            command_path.push(command.get_name().to_owned());
        } else {
            positional_count += 1;
        }
    }
    let command_path: Vec<_> = command_path.iter().map(String::as_str).collect();
    let kind = Kind::ALL.into_iter().find(|kind| command_path.first() == Some(&kind.as_str()));
    Some(match (pending_option.as_deref(), &command_path[..]) {
        (Some("agents"), _) => NameCategory::Agents,
        (Some("preset"), _) => NameCategory::Presets,
        (Some("workflow"), _) => NameCategory::Workflows,
        (Some("grants"), _) | (None, ["ability", "show"]) => NameCategory::Abilities,
        (Some("resume" | "show"), _) => NameCategory::Runs,
        (Some("from" | "source"), _) | (None, ["marketplace", "sync" | "remove"]) => NameCategory::Sources,
        (Some("package"), _) => NameCategory::Installed(None),
        (Some(_), _) => return None,
        (None, ["run"]) if positional_count == 0 && prefix.starts_with('/') => NameCategory::Commands,
        (None, ["audit", "rules"]) => NameCategory::Rules,
        (None, [.., "install"] | ["show"] | ["marketplace" | "pack", "show"] | ["audit", "review"]) => {
            NameCategory::Catalog(kind)
        }
        (None, [.., "remove" | "update" | "outdated" | "show" | "enable" | "disable" | "diff" | "keep" | "check"])
            if command_path[0] != "cache" =>
        {
            NameCategory::Installed(kind)
        }
        _ => return None,
    })
}

/// Makes clap build the deferred arguments of `command` only, which is much faster than building the whole tree.
fn build_arguments(command: &mut Command) {
    command.render_usage();
}
