use crate::support::{Repo, Sandbox};

fn list_skill_states(sandbox: &Sandbox) -> Vec<String> {
    sandbox.run_ok("skill list --json").extract_rows("skills", &["name", "source", "state"])
}

#[test]
fn list_shows_project_and_user_skills_with_their_states() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo brainstorm catch-up");
    sandbox.run_ok("install -g draft-memo daily-plan");
    sandbox.write_file(".agents/skills/brainstorm/mine.md", "").delete_path(".agents/skills/catch-up");
    sandbox.write_skill(".agents/skills/handmade", "").write_file(".agents/skills/broken/SKILL.md", "nothing");
    sandbox
        .home
        .write_skill(".agents/skills/personal", "")
        .write_file(".waggle/skills/Flat.MD", "Be brief about zebras.\n");
    let expected = [
        "brainstorm project modified",
        "broken project invalid",
        "catch-up project missing",
        "daily-plan user enabled",
        "draft-memo project enabled",
        "draft-memo user shadowed",
        "flat user enabled",
        "handmade project available",
        "personal user available",
    ];
    assert_eq!(list_skill_states(&sandbox), expected);
    let paths = sandbox.run_ok("skill list ZEBRA --json").extract_rows("skills", &["path"]);
    assert_eq!(paths, [sandbox.home.path(".waggle/skills/Flat.MD").to_str().unwrap()]);
    assert_eq!(
        sandbox.run_ok("skill list --all retrospective --json").extract_rows("skills", &["source", "state"])[0],
        "built-in available"
    );
}

#[test]
fn disable_removes_the_files_and_keeps_the_lockfile_entry() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    sandbox.run_ok(&format!("install {} --agent claude-code", repo.url()));
    let before = sandbox.take_snapshot(".");
    sandbox.run_ok("skill disable a");
    assert!(!sandbox.has_path(".agents/skills/a") && !sandbox.has_path(".claude/skills/a"));
    assert_eq!(sandbox.take_snapshot(".")["waggle.lock"], before["waggle.lock"]);
    assert_eq!(
        sandbox.run_ok("skill list --json").extract_rows("skills", &["state", "description"]),
        ["disabled Does the a job."]
    );
    sandbox.assert_no_changes("install --locked", 0);
    sandbox.assert_verified();
    repo.commit_skill("a", "Second version.");
    sandbox.run_ok("skill enable a --offline");
    assert_eq!(sandbox.take_snapshot("."), before);

    sandbox.write_file(".agents/skills/a/mine.md", "");
    sandbox.assert_no_changes("skill disable a", 4);
}

#[test]
fn disable_does_not_move_unmanaged_or_user_scope_skills() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install -g daily-plan");
    sandbox.write_skill(".agents/skills/handmade", "");
    sandbox.run_ok("skill enable handmade");
    assert_eq!(list_skill_states(&sandbox), ["daily-plan user enabled", "handmade project enabled"]);
    sandbox.run_ok("skill disable handmade daily-plan").assert_stderr_contains("disabled for `waggle run`, but agents");
    assert_eq!(list_skill_states(&sandbox), ["daily-plan user disabled", "handmade project disabled"]);
    assert!(
        sandbox.has_path(".agents/skills/handmade/SKILL.md")
            && sandbox.home.has_path(".agents/skills/daily-plan/SKILL.md")
    );
    assert_eq!(
        list_skill_states(&sandbox.with_directory(sandbox.temp_root.path("other"))),
        ["daily-plan user enabled"]
    );
    sandbox.assert_verified();
    sandbox.assert_no_changes("skill enable nonesuch", 1);
    sandbox.assert_no_changes("skill enable brainstorm", 1).assert_stderr_contains("waggle skill install brainstorm");
}
