use crate::support::{Output, Sandbox};

const MEMBERS: [&str; 3] = ["explain-concept", "research-synthesis", "research-team"];

fn get_pack_state(sandbox: &Sandbox) -> String {
    sandbox.run_ok("pack show research-workflow --json").parse_json()["state"].as_str().unwrap().to_owned()
}

#[test]
fn pack_installs_offline_and_verification_detects_a_modified_member() {
    let sandbox = Sandbox::new();
    sandbox
        .run_ok("pack install research-workflow --offline")
        .assert_stdout_contains("Installed 3 skills")
        .assert_stdout_contains("project/.agents/skills");
    assert_eq!(sandbox.list_installed_skills(), MEMBERS);
    assert_eq!(sandbox.read_file("waggle.toml"), "[packs]\nresearch-workflow = \"1\"\n");
    let run_sha256sum =
        || Output::from(sandbox.build_command("sha256sum").args(["--strict", "-c", "waggle.sum"]).output().unwrap());
    run_sha256sum().assert_exit_code(0).assert_stdout_contains("research-team/SKILL.md: OK");
    sandbox.assert_verified();

    sandbox.replace_in_file(".agents/skills/research-team/SKILL.md", "e", "E");
    run_sha256sum().assert_exit_code(1);
    sandbox
        .run("audit verify")
        .assert_exit_code(4)
        .assert_stdout_contains(".agents/skills/research-team/SKILL.md: changed");
}

#[test]
fn a_pack_goes_from_available_through_incomplete_to_complete() {
    let sandbox = Sandbox::new();
    assert_eq!(get_pack_state(&sandbox), "available");
    sandbox.run_ok("skill install research-team");
    assert_eq!(get_pack_state(&sandbox), "incomplete");
    let report = sandbox.run_ok("pack install research-workflow --json");
    assert_eq!(report.parse_json()["unchanged"], serde_json::json!(["research-team"]));
    assert_eq!(get_pack_state(&sandbox), "complete");
    assert_eq!(sandbox.run_ok("pack list --json").extract_rows("packs", &["name"]).len(), 5);
}

#[test]
fn removing_a_pack_keeps_directly_requested_members() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install research-workflow research-team");
    sandbox.run_ok("pack remove research-workflow").assert_stderr_contains("research-team");
    assert_eq!(sandbox.list_installed_skills(), ["research-team"]);
    sandbox.assert_verified();
}

#[test]
fn removed_member_stays_excluded_until_the_pack_is_reinstalled() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("pack install research-workflow");
    sandbox.run_ok("skill remove research-team");
    sandbox.assert_no_changes("install", 0);
    assert_eq!(get_pack_state(&sandbox), "incomplete");
    sandbox.assert_verified();
    sandbox.run_ok("pack install research-workflow");
    assert_eq!(sandbox.list_installed_skills(), MEMBERS);
    assert_eq!(sandbox.read_file("waggle.toml"), "[packs]\nresearch-workflow = \"1\"\n");
}

#[test]
fn modified_member_is_skipped_by_install_and_fails_remove() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("skill install research-team");
    sandbox.write_file(".agents/skills/research-team/mine.md", "mine");
    sandbox.run_ok("pack install research-workflow");
    assert_eq!(sandbox.read_file(".agents/skills/research-team/mine.md"), "mine");
    sandbox.assert_no_changes("remove --all", 4).assert_stderr_contains("mine.md (added)");
}

#[test]
fn a_dry_run_prints_the_plan_and_writes_nothing_anywhere() {
    let sandbox = Sandbox::new();
    let output = sandbox.assert_no_changes("pack install research-workflow --agent claude-code --dry-run", 0);
    output
        .assert_stdout_contains(".agents/skills/research-team")
        .assert_stdout_contains("link   .claude/skills/research-team")
        .assert_stdout_contains("waggle.lock");
    assert!(sandbox.home.list_directory(".").is_empty());
}

#[test]
fn removing_all_packages_leaves_only_the_project_files() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("pack install research-workflow --agent claude-code");
    sandbox.run_ok("pack uninstall research-workflow");
    assert_eq!(sandbox.list_directory("."), [".git", "waggle.lock", "waggle.sum", "waggle.toml"]);
    sandbox.assert_verified();
}

#[test]
fn the_scope_is_the_nearest_manifest_else_the_git_root_else_the_user() {
    let sandbox = Sandbox::new();
    sandbox.with_directory(sandbox.path("src/deep")).run_ok("install draft-memo");
    assert_eq!(sandbox.list_installed_skills(), ["draft-memo"]);
    sandbox.write_file("service/waggle.toml", "").mkdir("service/src");
    sandbox.run_ok("-C service/src install brainstorm");
    assert_eq!(sandbox.list_directory("service/.agents/skills"), ["brainstorm"]);

    sandbox.assert_no_changes("install -g catch-up", 0).assert_stdout_contains("~/.agents/skills");
    sandbox.with_directory(sandbox.home.0.clone()).run_ok("install daily-plan");
    assert_eq!(sandbox.home.list_directory(".agents/skills"), ["catch-up", "daily-plan"]);
    assert_eq!(sandbox.home.list_directory("."), [".agents", ".waggle"]);
    sandbox.run_ok("audit verify -g").assert_stdout_contains("2 skills");
}

#[test]
fn errors_have_a_uniform_json_format_and_distinct_exit_codes() {
    let sandbox = Sandbox::new();
    let error = &sandbox.assert_no_changes("pack install reserch-workflow --json", 1).parse_json()["error"];
    assert_eq!(error["code"], "not-found");
    assert_eq!(error["hint"], "did you mean `research-workflow`?");
    assert_eq!(sandbox.run("pack install --json").assert_exit_code(2).parse_json()["error"]["code"], "usage");
    sandbox
        .assert_no_changes("skill install research-workflow", 1)
        .assert_stderr_contains("`research-workflow` is a pack");
    sandbox.assert_no_changes("install draft-memo@2", 1).assert_stderr_contains("available built-in versions: 1.0.0");
    sandbox.assert_no_changes("install draft-memo nonesuch", 1);
    sandbox.assert_no_changes("remove draft-memo", 1).assert_stderr_contains("is installed in this project");
}
