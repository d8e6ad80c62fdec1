//! `waggle show`, which reads a package without installing it.

use crate::support::{Repo, Sandbox};

const HIGH_SEVERITY_TEXT: &str = include_str!("../../fixtures/gate/download-run/fires.txt");

#[test]
fn a_package_is_shown_from_a_name_a_path_or_a_url() {
    let sandbox = Sandbox::without_defaults();
    let repo = Repo::new(&sandbox, "acme", &["skills/tidy"]);
    sandbox.run_ok(&format!("marketplace add acme {}", repo.url()));
    for spec in ["tidy", "skill:tidy@acme", "../repos/acme/skills/tidy", &repo.url()] {
        let report = sandbox.assert_no_changes(&format!("show {spec} --json"), 0).parse_json();
        assert_eq!(
            (&report["name"], &report["severity"], &report["installed"]),
            (&"tidy".into(), &"clean".into(), &false.into())
        );
        assert_eq!((&report["files"][0]["path"], &report["context"]["tokens"]), (&"SKILL.md".into(), &6.into()));
        assert_eq!(sandbox.run_ok(&format!("show {spec} --content")).stdout, repo.read_file("skills/tidy/SKILL.md"));
    }
    sandbox.run_ok("skill show tidy").assert_stdout_contains("Gate: CLEAN");
}

#[test]
fn a_blocked_package_can_be_read_and_its_findings_are_shown() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("risky", HIGH_SEVERITY_TEXT);
    sandbox
        .assert_no_changes("show ./risky", 0)
        .assert_stdout_contains("HIGH, needs a waiver")
        .assert_stdout_contains("SKILL.md:5");
    sandbox.run_ok("show ./risky --content").assert_stderr_contains("would be blocked");
}

#[test]
fn file_prints_only_text_that_would_be_installed() {
    let sandbox = Sandbox::new();
    sandbox
        .write_skill("kit", "Text.")
        .write_file("kit/notes.md", "a\u{1b}[2Jb\r\n")
        .write_file("kit/image.png", b"\x89PNG\0")
        .write_file("kit/.env", "KEY=1");
    assert_eq!(sandbox.run_ok("show ./kit --file ./Notes.md").stdout, "a\\u{1b}[2Jb\n");
    sandbox.run("show ./kit --file image.png").assert_exit_code(1).assert_stderr_contains("binary");
    for path in [".env", "../kit/.env"] {
        sandbox.run(&format!("show ./kit --file {path}")).assert_exit_code(1).assert_output_lacks("KEY=1");
    }
}

#[test]
fn a_source_with_several_packages_and_a_pack_are_summarized() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("kit/safe", "Text.").write_skill("kit/risky", HIGH_SEVERITY_TEXT);
    let list_packages =
        |spec: &str| sandbox.run_ok(&format!("show {spec} --json")).extract_rows("packages", &["name", "blocked"]);
    assert_eq!(list_packages("./kit"), ["risky true", "safe false"]);
    assert_eq!(list_packages("writing-suite"), ["compare-docs false", "draft-memo false", "extract-actions false"]);
    sandbox.run("show ./kit --content").assert_exit_code(2).assert_stderr_contains("--skill NAME");
    sandbox.run_ok("show ./kit --skill safe --content").assert_stdout_contains("Text.");
}

#[test]
fn an_installed_name_shows_the_files_that_agents_have() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo");
    sandbox
        .replace_in_file(".agents/skills/draft-memo/SKILL.md", "## Method", "## Edited")
        .write_skill(".agents/skills/mine", "Own text.");
    sandbox.run_ok("show draft-memo --content").assert_stdout_contains("## Edited");
    sandbox.run_ok("show draft-memo@builtin --content").assert_output_lacks("## Edited");
    sandbox.run_ok("show mine --content").assert_stdout_contains("Own text.");
}
