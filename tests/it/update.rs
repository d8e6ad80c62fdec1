use crate::support::{Repo, Sandbox, format_skill};

fn create_project_with_skill() -> (Sandbox, Repo) {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["group/a", "group/b", "group/c"]);
    sandbox.run_ok(&format!("install {} --skill a --agent claude-code", repo.url()));
    (sandbox, repo)
}

#[test]
fn update_modifies_only_packages_that_changed_upstream() {
    let (sandbox, repo) = create_project_with_skill();
    repo.commit_skill("group/b", "Unrelated.");
    sandbox.assert_no_changes("outdated", 0).assert_stdout_contains("all up to date");
    sandbox.assert_no_changes("update", 0);

    repo.commit_skill("group/a", "Second version.");
    let home = sandbox.home.take_snapshot(".");
    assert_eq!(
        sandbox.assert_no_changes("outdated --json", 0).extract_rows("packages", &["name", "status"]),
        ["a outdated"]
    );
    sandbox.assert_no_changes("update --dry-run", 0).assert_stdout_contains("-First version.\n+Second version.");
    assert_eq!(sandbox.home.take_snapshot("."), home);
    sandbox.assert_no_changes("install", 0);

    sandbox.run_ok("update a").assert_stdout_contains("SKILL.md (changed)");
    assert_eq!(sandbox.read_file(".claude/skills/a/SKILL.md"), format_skill("a", "Second version."));
    assert_eq!(sandbox.list_installed_skills(), ["a"]);
    sandbox.assert_verified();
    sandbox.assert_no_changes("update nonesuch", 1);
}

#[test]
fn update_affects_only_the_named_skill_and_respects_its_range() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a", "b"]);
    repo.run_git("tag v1.0.0");
    sandbox.run_ok(&format!("install {}#semver:1 --all", repo.url()));
    for tag in ["v1.1.0", "v2.0.0"] {
        repo.write_skill("a", tag);
        repo.commit_skill("b", tag);
        repo.run_git(&format!("tag {tag}"));
    }
    sandbox.run_ok("update a").assert_stdout_contains("v1.0.0 -> v1.1.0");
    assert_eq!(
        sandbox.run_ok("outdated --json").extract_rows("packages", &["name", "current", "latest"]),
        ["b v1.0.0 v1.1.0"]
    );
    let before = sandbox.take_snapshot(".");
    sandbox.delete_path(".agents");
    sandbox.run_ok("cache clean");
    sandbox.run_ok("install --locked");
    assert_eq!(sandbox.take_snapshot("."), before);
}

#[test]
fn upstream_moves_renames_and_removals_are_detected() {
    let (sandbox, repo) = create_project_with_skill();
    repo.run_git("mv group moved");
    repo.commit_all();
    sandbox.run_ok("update").assert_stderr_contains("moved upstream");
    assert!(sandbox.read_file("waggle.toml").contains("path = \"moved/a\""));
    sandbox.assert_verified();

    repo.write_file("moved/a/SKILL.md", format_skill("alpha", "Renamed."));
    repo.commit_all();
    sandbox.run_ok("update").assert_stderr_contains("renamed upstream, to `alpha`");
    assert!(sandbox.read_file(".agents/skills/a/SKILL.md").starts_with("---\nname: a\n"));

    repo.delete_path("moved/a");
    repo.commit_all();
    assert_eq!(sandbox.run_ok("outdated --json").extract_rows("packages", &["status"]), ["removed"]);
    sandbox.assert_no_changes("update", 0).assert_stderr_contains("removed or renamed upstream");
    sandbox.assert_no_changes("update a", 1);
}

#[test]
fn update_runs_the_gate() {
    let (sandbox, repo) = create_project_with_skill();
    repo.commit_skill("group/a", include_str!("../../fixtures/gate/decode-run/fires.txt"));
    sandbox.assert_no_changes("update", 3);
    let before = sandbox.take_snapshot(".");
    sandbox.run_ok("update --force");
    sandbox.run_ok("rollback");
    assert_eq!(sandbox.take_snapshot("."), before);
}

#[test]
fn rollback_reverts_every_change_in_reverse_order_offline() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    let install = format!("install {} --agent claude-code", repo.url());
    let mut states = Vec::new();
    for command in [
        &install,
        "update",
        "install writing-suite --agent roo",
        "skill disable a",
        "skill enable a",
        "remove draft-memo --agent roo",
        "remove --all",
    ] {
        states.push(sandbox.take_snapshot("."));
        repo.commit_skill("a", command);
        sandbox.run_ok(command);
    }
    sandbox.temp_root.delete_path("repos");
    sandbox.assert_no_changes("rollback --dry-run", 0);
    while let Some(state) = states.pop() {
        sandbox.run_ok("rollback");
        assert_eq!(sandbox.take_snapshot("."), state);
    }
    sandbox.assert_no_changes("rollback", 1).assert_stderr_contains("no change to roll back");
    assert_eq!(sandbox.run_ok("audit log --limit 1 --json").extract_rows("events", &["action"]), ["rollback"]);
}

#[test]
fn rollback_fails_after_a_pull_or_a_local_modification() {
    let (sandbox, _repo) = create_project_with_skill();
    for file in ["waggle.toml", "waggle.lock"] {
        let text = sandbox.read_file(file);
        sandbox.write_file(file, format!("{text}# from a teammate\n"));
        sandbox.assert_no_changes("rollback", 4).assert_stderr_contains(file);
        sandbox.write_file(file, text);
    }
    sandbox.write_file(".agents/skills/a/mine.md", "");
    sandbox.assert_no_changes("rollback", 4).assert_stderr_contains("mine.md");
}
