//! The examples in help text. A command's examples are the lines of `examples.txt` that invoke it.

use clap::Command;

const MAX_EXAMPLES: usize = 4;

/// Returns the "Examples:" section for `command_path`, such as `waggle skill install`.
pub(super) fn format_examples(command_path: &str) -> String {
    let invokes_command = |line: &&str| format!("{line} ").contains(&format!("{command_path} "));
    let lines: String = include_str!("examples.txt")
        .lines()
        .filter(invokes_command)
        .take(MAX_EXAMPLES)
        .map(|line| format!("\n  {line}"))
        .collect();
    format!("Examples:{lines}")
}

/// Returns the command path in the usage line of `help`, or `None` for the root command.
pub(super) fn parse_command_path(help: &str) -> Option<String> {
    let usage = help.lines().find_map(|line| line.strip_prefix("Usage: "))?.split(' ').skip(1);
    let words: Vec<_> = usage.take_while(|word| word.starts_with(|c: char| c.is_ascii_lowercase())).collect();
    (!words.is_empty()).then(|| format!("waggle {}", words.join(" ")))
}

/// Appends examples to the help of every subcommand of `command`, recursively. `command` must already be built.
pub(super) fn attach_examples(command: Command, command_path: &str) -> Command {
    command.mut_subcommands(|subcommand| {
        let command_path = format!("{command_path} {}", subcommand.get_name());
        attach_examples(subcommand.after_help(format_examples(&command_path)), &command_path)
    })
}
