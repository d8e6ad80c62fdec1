//! Common command-line mistakes, and the hints that they produce.

use crate::support::{Repo, Response, Sandbox, Server};

#[test]
fn invalid_command_line_suggests_the_intended_command() {
    let sandbox = Sandbox::new();
    for (command_line, expected_hint) in [
        ("diff", "`waggle skill diff`, `waggle plugin diff`"),
        ("info pdf", "`waggle show SPEC`"),
        ("verify", "`waggle audit verify`"),
        ("find pdf", "`waggle search WORDS`"),
        ("check", "`waggle outdated`"),
        ("init", "`waggle new skill NAME`"),
        ("-g plugin update", "`waggle update` is for packages of any kind"),
        ("marketplace update", "`waggle marketplace sync`"),
        ("agents remove cursor", "`waggle remove --agent NAME`"),
        ("add draft-memo --copy", "`links = false`"),
        ("mcp add notes npx notes", "`waggle mcp add NAME -- COMMAND ARGS`"),
        ("mcp add notes --transport http", "`--url URL`"),
        ("marketplace add acme/skills", "NAME LOCATION"),
        ("instal", "'install'"),
    ] {
        sandbox.assert_no_changes(command_line, 2).assert_stderr_contains(expected_hint);
    }
    assert_eq!(
        sandbox.run("--json sync").assert_exit_code(2).parse_json()["error"]["hint"],
        "try `waggle marketplace sync`"
    );
    sandbox.with_env("WAGGLE_OFFLINE", "1").run("remove").assert_exit_code(2).assert_output_lacks("--offline");
}

#[test]
fn extra_value_after_a_flag_is_not_parsed_as_a_package() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("kit/pdf", "Text.").write_skill("kit/draft-memo", "Text.");
    sandbox.assert_no_changes("install ./kit --skill pdf draft-memo", 2).assert_stderr_contains("`pdf,draft-memo`");
    sandbox
        .assert_no_changes("install draft-memo -a claude-code codex", 1)
        .assert_stderr_contains("`--agent claude-code,codex`");
    sandbox.run_ok("install ./kit --skill pdf skill:brainstorm");
    assert_eq!(sandbox.list_installed_skills(), ["brainstorm", "pdf"]);
}

#[test]
fn kind_specific_command_rejects_other_package_kinds() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("pack install writing-suite");
    sandbox.assert_no_changes("skill install pack:research-workflow", 2).assert_stderr_contains("`waggle pack …`");
    sandbox.assert_no_changes("pack install skill:brainstorm", 2).assert_stderr_contains("`waggle skill …`");
    sandbox.assert_no_changes("plugin remove pack:writing-suite", 2).assert_stderr_contains("`waggle pack …`");
    sandbox.assert_no_changes("skill install ./kit --plugin kit", 2).assert_stderr_contains("`waggle plugin install`");
    sandbox.assert_no_changes("install --list", 2).assert_stderr_contains("`--list` requires a source");
    for command_line in ["plugin enable", "mcp disable", "mcp install"] {
        sandbox.assert_no_changes(command_line, 2).assert_stderr_contains("to open a picker");
    }
    sandbox.run_ok("marketplace search notes --type server");
}

#[test]
fn unknown_package_name_reports_the_likely_cause() {
    let sandbox = Sandbox::new();
    sandbox
        .assert_no_changes("plugin install code-review", 1)
        .assert_stderr_contains("not synced yet")
        .assert_stderr_contains("`skill:code-review`");
    sandbox.run_ok("skill new pdf");

    sandbox.assert_no_changes("install pdf", 1).assert_stderr_contains("`./.agents/skills/pdf`");
    sandbox.run_ok("install ./.agents/skills/pdf");
    for command_line in ["remove pfd", "update pfd", "skill show pfd"] {
        sandbox.assert_no_changes(command_line, 1).assert_stderr_contains("did you mean `pdf`?");
    }
    assert_eq!(sandbox.run_ok("audit scan pdf --json").extract_rows("packages", &["name"]), ["pdf"]);

    let site = Server::new(|_| Response::new(404, ""));
    sandbox
        .assert_no_changes(&format!("install {}", site.url), 1)
        .assert_stderr_contains("`waggle marketplace add NAME ");
}

#[test]
fn mcp_add_rejects_incorrectly_quoted_arguments() {
    let sandbox = Sandbox::new();
    let add = |args: &[&str]| {
        crate::support::Output::from(sandbox.build_waggle_command("mcp add x").args(args).output().unwrap())
    };
    add(&["--", "python3 server.py"])
        .assert_exit_code(2)
        .assert_stderr_contains("pass the executable and each argument separately");
    add(&["--url", "https://example.com/mcp", "-H", "Authorization: Bearer "])
        .assert_exit_code(2)
        .assert_stderr_contains("single quotes");
    sandbox.write_executable("my server", "");
    add(&["--", "./my server"]).assert_exit_code(0);
    add(&["--", "other"])
        .assert_exit_code(1)
        .assert_stderr_contains("server `x` already exists")
        .assert_stderr_contains("`waggle mcp remove x`");
}

#[test]
fn verify_gives_a_working_hint_if_the_manifest_or_lockfile_is_missing() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("pack install research-workflow");
    let manifest = sandbox.read_file("waggle.toml");
    sandbox.delete_path("waggle.toml");
    sandbox.run("audit verify").assert_exit_code(4).assert_stdout_contains("restore it from git");
    sandbox.write_file("waggle.toml", manifest).delete_path("waggle.lock");
    sandbox
        .run("audit verify")
        .assert_exit_code(4)
        .assert_stdout_contains("`waggle install`")
        .assert_output_lacks("to remove it");
    sandbox.run_ok("install");
    sandbox.assert_verified();
}

#[test]
fn removing_an_agent_keeps_the_packages() {
    let sandbox = Sandbox::new();
    sandbox.run_ok(&format!("install {} --agent claude-code,windsurf", Repo::new(&sandbox, "team", &["pdf"]).url()));
    sandbox.run_ok("mcp add notes -- notes");
    sandbox
        .assert_no_changes("remove --agent windsurf --dry-run", 0)
        .assert_stdout_contains("Dry run: Would change the agents of");
    sandbox.run_ok("remove --agent windsurf");
    assert!(!sandbox.has_path(".windsurf") && sandbox.has_path(".claude/skills/pdf"));
    sandbox.assert_no_changes("remove --agent windsurf", 1).assert_stderr_contains("is not listed in the manifest");

    sandbox.home.mkdir(".claude");
    sandbox.run_ok("remove --agent claude-code");
    sandbox.run_ok("install draft-memo");
    assert!(
        sandbox.read_file("waggle.toml").contains("agents = []")
            && !sandbox.has_path(".claude")
            && !sandbox.has_path(".mcp.json")
    );
    assert_eq!(sandbox.list_installed_skills(), ["draft-memo", "pdf"]);
    sandbox.assert_verified();
}
