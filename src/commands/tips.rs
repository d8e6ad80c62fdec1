//! Suggests the intended command for an invalid command line.

use std::ffi::OsString;

use clap::Command;
use clap::error::{ContextKind, ContextValue};
use waggle_types::text;

pub(super) fn find_tip(error: &clap::Error, args: &[OsString]) -> Option<String> {
    let mut root = super::build_command().disable_help_subcommand(true);
    root.build();
    let (mut command, mut command_path) = (&root, Vec::new());
    for argument in args.iter().skip(1) {
        if let Some(argument) = command.find_subcommand(argument) {
            command = argument;
            command_path.push(argument.get_name());
        }
    }
    let unknown_argument = match error.get(ContextKind::InvalidSubcommand).or(error.get(ContextKind::InvalidArg)) {
        Some(ContextValue::String(word)) => word.as_str(),
        _ => "",
    };
    find_listed_tip(&command_path.join(" "), unknown_argument)
        .or_else(|| suggest_other_commands(&root, unknown_argument).filter(|_| command.has_subcommands()))
}

/// Returns the tip in `tips.txt` for `unknown_argument` under the subcommand `command_path`.
fn find_listed_tip(command_path: &str, unknown_argument: &str) -> Option<String> {
    include_str!("tips.txt").lines().filter(|row| !row.starts_with('#')).find_map(|row| {
        let mut cells = row.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        let (parent_command, word, tip) = (cells.next()?.trim_prefix('-'), cells.next()?, cells.next()?);
        ((parent_command == "*" || parent_command == command_path) && (word == "*" || word == unknown_argument))
            .then(|| tip.to_owned())
    })
}

/// Returns a tip that lists the commands that have `subcommand_name` as a subcommand.
fn suggest_other_commands(root: &Command, subcommand_name: &str) -> Option<String> {
    if root.find_subcommand(subcommand_name).is_some() {
        return Some(format!("`waggle {subcommand_name}` is for packages of any kind"));
    }
    let parents = root.get_subcommands().filter(|parent| parent.find_subcommand(subcommand_name).is_some());
    let commands =
        text::join_with_commas(parents.map(|parent| format!("`waggle {} {subcommand_name}`", parent.get_name())));
    (!commands.is_empty()).then(|| format!("try {commands}"))
}

/// Adds `tip` to `error`, replacing clap's suggestions, which are based only on spelling similarity.
pub(super) fn attach_tip(error: &mut clap::Error, tip: &str) {
    for suggestion_kind in [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg] {
        error.remove(suggestion_kind);
    }
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.to_owned().into()]));
}
