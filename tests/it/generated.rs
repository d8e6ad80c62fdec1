//! Checks the committed files that are generated from the command tree or the rule table.
//! `WAGGLE_BLESS=1 cargo test generated` rewrites them.

use crate::support::{Dir, Sandbox, repository_root};

const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "waggle.bash"),
    ("zsh", "_waggle"),
    ("fish", "waggle.fish"),
    ("powershell", "_waggle.ps1"),
    ("elvish", "waggle.elv"),
];

fn assert_up_to_date(generated: &Dir, directory: &str) {
    let repository = repository_root();
    if std::env::var_os("WAGGLE_BLESS").is_some() {
        repository.mkdir(directory).delete_path(directory);
        for name in generated.list_directory(directory) {
            repository.write_file(&format!("{directory}/{name}"), generated.read_file(&format!("{directory}/{name}")));
        }
    }
    assert!(
        repository.take_snapshot(directory) == generated.take_snapshot(directory),
        "{directory}/ is out of date: run `WAGGLE_BLESS=1 cargo test generated`"
    );
}

#[test]
fn completions_match_the_command_tree() {
    let sandbox = Sandbox::new();
    for (shell, file) in COMPLETIONS {
        sandbox.write_file(
            &format!("completions/{file}"),
            sandbox.run_ok(&format!("completions {shell}")).assert_stdout_contains("marketplace").stdout,
        );
    }
    assert_up_to_date(&sandbox, "completions");
}

#[test]
fn man_pages_match_the_command_tree() {
    let sandbox = Sandbox::new();
    waggle::commands::build_command().debug_assert();
    clap_mangen::generate_to(waggle::commands::build_manual_command(), sandbox.mkdir("man").path("man")).unwrap();
    // `clap_mangen` puts the text after the options under the generic heading EXTRA.
    for page in sandbox.list_directory("man").iter().map(|name| format!("man/{name}")) {
        sandbox.replace_in_file(&page, ".SH EXTRA\nExamples:\n", ".SH EXAMPLES\n.nf\n");
    }
    assert_up_to_date(&sandbox, "man");
}

#[test]
fn rules_page_matches_the_rule_table() {
    let rules = Sandbox::new().run_ok("audit rules --json").parse_json();
    let mut page = "# The gate's rules\n\n`waggle audit rules [ID]` prints the same table.\n\n".to_owned();
    page += "| Rule | Severity | The package… | Why it matters | What to do |\n|---|---|---|---|---|\n";
    for rule in rules["rules"].as_array().unwrap() {
        let [id, severity, message, why, fix] =
            ["id", "severity", "message", "why", "fix"].map(|key| rule[key].as_str().unwrap());
        page += &format!("| `{id}` | {} | {message} | {why} | {fix} |\n", severity.to_uppercase());
    }
    if std::env::var_os("WAGGLE_BLESS").is_some() {
        repository_root().write_file("docs/rules.md", &page);
    }
    assert!(
        repository_root().read_file("docs/rules.md") == page,
        "docs/rules.md is out of date: run `WAGGLE_BLESS=1 cargo test generated`"
    );
}
