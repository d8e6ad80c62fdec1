use crate::support::Sandbox;

#[test]
fn new_skill_passes_check_and_installs() {
    let sandbox = Sandbox::new();
    sandbox.assert_no_changes("skill new tidy --dry-run", 0);
    assert!(
        sandbox
            .build_waggle_command("skill new tidy --description")
            .arg("Tidies. Use when: \"messy\".")
            .status()
            .unwrap()
            .success()
    );
    sandbox.run_ok("skill new 2048 --dir drafts").assert_stdout_contains("drafts/2048/SKILL.md");
    sandbox.run_ok("skill check tidy drafts").assert_stdout_contains("2 skills: 0 errors, 0 warnings");
    sandbox.with_directory(sandbox.path("drafts/2048")).run_ok("skill check").assert_stdout_contains("1 skill:");
    sandbox.run_ok("install ./drafts/2048 ./.agents/skills/tidy");
    sandbox.assert_no_changes("skill new tidy", 1).assert_stderr_contains("already exists");
    for name in ["Tidy", "a--b", "../x", "a_b"] {
        sandbox.assert_no_changes(&format!("skill new {name}"), 2);
    }
}

#[test]
fn check_rejects_frontmatter_that_install_accepts() {
    let sandbox = Sandbox::new();
    sandbox.write_file(
        "a/SKILL.md",
        "---\nname: Other Name\ndescription: Use when: x\nmetadata:\n  version: 1.10\nmodel: fast\n---\nBody\n",
    );
    let output = sandbox.run("skill check a").assert_exit_code(1);
    let output = output
        .assert_stdout_contains("a/SKILL.md:2: error: `name` must be lower-case")
        .assert_stdout_contains("the directory is `a`")
        .assert_stdout_contains("a/SKILL.md:3: error");
    output
        .assert_stdout_contains("`metadata.version` must be a string")
        .assert_stdout_contains("a/SKILL.md:6: warning: `model`");
    sandbox.run_ok("install ./a");
    sandbox.write_file("b/SKILL.md", "no frontmatter");
    assert_eq!(sandbox.run("skill check b --json").assert_exit_code(1).parse_json()["ok"], false);
}
