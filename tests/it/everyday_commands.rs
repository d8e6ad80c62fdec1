//! The top-level commands that work for every kind, and the ways to spell one package.

use crate::support::{Repo, Sandbox};

const HIGH_SEVERITY_TEXT: &str = include_str!("../../fixtures/gate/download-run/fires.txt");

#[test]
fn new_list_enable_and_disable_work_for_every_kind() {
    let sandbox = Sandbox::new();
    for command in
        ["new plugin kit", "new style", "install ./kit writing-suite --agent claude-code", "mcp add kit -- server"]
    {
        sandbox.run_ok(command);
    }
    let list_states = |table: &str| sandbox.run_ok("list --json").extract_rows(table, &["name", "state"]);
    assert_eq!(list_states("packs"), ["writing-suite complete"]);
    assert_eq!(sandbox.run_ok("list --type server --json").parse_json().as_object().unwrap().len(), 1);
    sandbox.assert_no_changes("disable kit", 2).assert_stderr_contains("`plugin:kit`, `mcp:kit`");
    sandbox.run_ok("disable plugin:kit writing-suite");
    sandbox.run_ok("disable kit --type mcp");
    assert_eq!([list_states("plugins"), list_states("servers")], [["kit disabled"], ["kit disabled"]]);
    assert_eq!(sandbox.list_installed_skills(), ["style"]);
    sandbox.run_ok("enable draft-memo mcp:kit");
    assert_eq!(sandbox.list_installed_skills(), ["draft-memo", "style"]);
    for command in ["new plugin", "new gadget kit", "new plugin:a --type skill"] {
        sandbox.assert_no_changes(command, 2);
    }
}

#[test]
fn a_name_selects_its_source_by_the_name_in_marketplace_json() {
    let sandbox = Sandbox::without_defaults();
    sandbox
        .write_file(
            "one/.claude-plugin/marketplace.json",
            r#"{"name": "acme-tools", "plugins": [{"name": "kit", "source": "./kit"}]}"#,
        )
        .write_file("one/kit/.claude-plugin/plugin.json", r#"{"name": "kit", "version": "1.2.0"}"#)
        .write_skill("one/kit/skills/tidy", "Text.");
    sandbox.run_ok("marketplace add one ./one");
    sandbox.run_ok("marketplace sync");
    sandbox.assert_no_changes("install kit@elsewhere", 1).assert_stderr_contains("elsewhere");
    sandbox.assert_no_changes("install kit@one --from builtin", 2);
    assert_eq!(
        sandbox.run_ok("plugin install kit@acme-tools --json").extract_rows("changes", &["name", "source"]),
        ["kit one"]
    );
    sandbox.assert_no_changes("remove kit@builtin", 1);
    for command in ["disable kit@acme-tools", "enable kit@one", "remove kit@one"] {
        sandbox.run_ok(command);
    }
}

#[test]
fn two_specs_for_one_directory_are_one_package() {
    let sandbox = Sandbox::without_defaults();
    let repo = Repo::new(&sandbox, "acme/skills", &["skills/tidy", "skills/other"]);
    let rewrites = "insteadOf = https://github.com/acme/\ninsteadOf = https://github.com/ACME/\ninsteadOf = git@github.com:acme/\n";
    sandbox.home.write_file(".gitconfig", format!("[url \"{}\"]\n{rewrites}", repo.url().trim_end_matches("skills")));
    sandbox.run_ok("marketplace add -g acme acme/skills");
    let specs = ["tidy", "acme/skills/skills/tidy", "ACME/skills@tidy", "git@github.com:acme/skills --skill tidy"];
    for first in specs {
        sandbox.run_ok(&format!("install {first}"));
        for second in specs {
            sandbox.assert_no_changes(&format!("install {second}"), 0);
        }
        sandbox.run_ok("remove tidy");
    }
    sandbox.run_ok("install tidy acme/skills/skills/tidy");
    sandbox.run_ok("install ACME/skills/skills/tidy#main");
    assert!(sandbox.read_file("waggle.toml").contains("ref = \"main\""));
    sandbox.assert_no_changes("install other --as tidy", 1).assert_stderr_contains("two sources");
    sandbox.assert_verified();
}

#[test]
fn a_partly_blocked_install_prints_the_command_for_the_rest() {
    let sandbox = Sandbox::new();
    sandbox
        .write_skill("my kit/safe", "Text.")
        .write_skill("my kit/risky", HIGH_SEVERITY_TEXT)
        .write_skill("more/extra", "Text.");
    let script = |command: &str| command.replacen("waggle", env!("CARGO_BIN_EXE_waggle"), 1);
    let output =
        sandbox.run_shell("sh", &script("waggle install './my kit' ./more --all -a codex")).assert_exit_code(3);
    let command = output.stderr.lines().last().unwrap().split('`').nth(1).unwrap();
    assert_eq!(command, "waggle install './my kit' ./more --all -a codex --except risky");
    sandbox.run_shell("sh", &script(command)).assert_exit_code(0);
    assert_eq!(sandbox.list_installed_skills(), ["extra", "safe"]);
}
