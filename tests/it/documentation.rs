//! Checks that the help text and the docs are consistent with the command tree and with each other.

use clap::Command;

use crate::support::{Sandbox, read_code_blocks, repository_root};

/// Returns the arguments of each `waggle` invocation in `line`. A real shell splits them, and runs no other command.
fn list_waggle_invocations(sandbox: &Sandbox, line: &str) -> Vec<Vec<String>> {
    let line = line.split("  #").next().unwrap();
    let waggle_invocations = line.split(" | ").flat_map(|part| part.split(" && "));
    let split_words = |invocation: &str| {
        let script = format!("set -f; printf '%s\\0' {}", invocation.split(" > ").next().unwrap().replace("$(", "(\\"));
        sandbox.run_shell("sh", &script).assert_exit_code(0).stdout.split_terminator('\0').map(str::to_owned).collect()
    };
    waggle_invocations.map(str::trim).filter(|invocation| invocation.starts_with("waggle ")).map(split_words).collect()
}

#[test]
fn every_documented_command_line_parses() {
    let (sandbox, pages) = (Sandbox::new(), repository_root().list_directory("docs"));
    let pages = pages.iter().map(|name| format!("docs/{name}")).chain(["README.md".to_owned()]);
    let text: String = pages
        .flat_map(|page| read_code_blocks(&page, "sh"))
        .chain([repository_root().read_file("src/commands/examples.txt")])
        .collect();
    let waggle_invocations =
        Vec::from_iter(text.replace("\\\n", " ").lines().flat_map(|line| list_waggle_invocations(&sandbox, line)));
    assert!(waggle_invocations.len() > 100, "only {} examples were found", waggle_invocations.len());
    let get_parse_error = |invocation: &Vec<String>| {
        let error =
            waggle::commands::build_command().try_get_matches_from(invocation).err().filter(clap::Error::use_stderr)?;
        Some(format!("{invocation:?}: {error}"))
    };
    assert_eq!(Vec::from_iter(waggle_invocations.iter().filter_map(get_parse_error)), [""; 0]);
}

#[test]
fn every_command_help_contains_an_example() {
    fn assert_help_has_examples(sandbox: &Sandbox, command: &Command, parent: &str) {
        for subcommand in
            command.get_subcommands().filter(|subcommand| subcommand.get_name() != "help" && !subcommand.is_hide_set())
        {
            let path = format!("{parent} {}", subcommand.get_name());
            let help = sandbox.run_ok(&format!("{path} --help")).stdout;
            assert!(help.split_once("Examples:").is_some_and(|(_, rest)| rest.contains(&path)), "{path}:\n{help}");
            let parent_help =
                sandbox.run_ok(&format!("{parent} --help")).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(
                parent_help.contains(help.lines().next().unwrap()),
                "{path} is described otherwise in its parent's help"
            );
            assert_help_has_examples(sandbox, subcommand, &path);
        }
    }
    assert_help_has_examples(&Sandbox::new(), &waggle::commands::build_manual_command(), "");
}

#[test]
fn every_relative_link_in_the_docs_resolves() {
    let (root, pages) = (repository_root(), repository_root().list_directory("docs"));
    for (directory, page) in pages.iter().map(|page| ("docs/", &**page)).chain([("", "README.md")]) {
        let text = root.read_file(&format!("{directory}{page}"));
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = format!("{directory}{}", if file.is_empty() { page } else { file });
            let slugify = |heading: &str| {
                let split_words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                split_words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
            };
            let has_anchor =
                || root.read_file(&file).lines().any(|line| line.starts_with('#') && slugify(line) == anchor);
            assert!(root.has_path(&file) && (anchor.is_empty() || has_anchor()), "{page}: {link}");
        }
    }
}
