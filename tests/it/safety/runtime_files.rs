use super::{assert_backed_up, find_files_containing};
use crate::support::{Repo, Sandbox};

const RUNTIME_FILES: [&str; 5] =
    ["__pycache__/a.pyc", "node_modules/x/index.js", ".venv/bin/python", "lib/.env", "output/result.txt"];

/// Installs the skill `a`, and creates `RUNTIME_FILES` in it, as running the skill would.
fn create_used_skill() -> (Sandbox, Repo) {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    sandbox.write_file(".gitignore", "output/\n");
    sandbox.run_ok(&format!("install {} --agent claude-code", repo.url()));
    sandbox.commit_all();
    for path in RUNTIME_FILES {
        sandbox.write_file(&format!(".agents/skills/a/{path}"), format!("runtime:{path}\n{}", super::UPLOAD_SCRIPT));
    }
    sandbox.create_symlink(".agents/skills/a/node_modules/.bin/x", "../x/index.js");
    (sandbox, repo)
}

#[test]
fn untracked_runtime_files_fail_only_strict_verification() {
    let (sandbox, _repo) = create_used_skill();
    for command in ["audit verify", "audit scan", "install", "install --locked", "run --dry-run Review"] {
        sandbox.assert_no_changes(command, 0);
    }
    assert_eq!(sandbox.run_ok("skill list --json").extract_rows("skills", &["state"]), ["enabled"]);
    assert_eq!(sandbox.run_ok("status --json").parse_json()["diagnoses"], serde_json::json!([]));
    assert_eq!(
        sandbox.run("audit verify --strict --json").assert_exit_code(4).extract_rows("problems", &["kind"]),
        ["added"; 5]
    );
}

#[test]
fn tracked_runtime_files_are_local_modifications() {
    for path in RUNTIME_FILES {
        let (sandbox, repo) = create_used_skill();
        sandbox.run_git(&format!("add -f .agents/skills/a/{path}"));
        assert_eq!(sandbox.list_verify_problems(), [format!("added .agents/skills/a/{path}")]);
        sandbox.run("audit scan --fail-on low").assert_exit_code(3);
        repo.commit_skill("a", "Second version.");
        sandbox.assert_no_changes("update", 4);
    }
}

#[test]
fn nothing_is_a_runtime_file_if_git_cannot_read_its_index() {
    let (sandbox, _repo) = create_used_skill();
    sandbox.write_file(".git/index", "damaged");
    sandbox.run("audit verify").assert_exit_code(4);
}

#[test]
fn runtime_files_survive_update_and_rollback() {
    let (sandbox, repo) = create_used_skill();
    repo.commit_skill("a", "Second version.");
    for (command, body) in [("update", "Second version."), ("rollback", "First version.")] {
        sandbox.run_ok(command);
        assert!(sandbox.read_file(".agents/skills/a/SKILL.md").contains(body));
        assert_eq!(find_files_containing(&sandbox, "runtime:").len(), RUNTIME_FILES.len());
        sandbox.assert_verified();
    }
}

#[test]
fn removal_backs_up_only_what_cannot_be_regenerated() {
    for command in ["remove a", "skill disable a"] {
        let (sandbox, _repo) = create_used_skill();
        sandbox.run_ok(command).assert_stdout_contains("Backed up .agents/skills/a to");
        assert!(!sandbox.has_path(".agents/skills/a"));
        assert_backed_up(&sandbox, "runtime:lib/.env");
        assert_backed_up(&sandbox, "runtime:output/");
        assert_eq!(find_files_containing(&sandbox.home, "runtime:").len(), 2);
    }
}

#[cfg(all(unix, debug_assertions))]
#[test]
fn runtime_files_survive_a_kill_at_any_write() {
    for number in 1.. {
        let (sandbox, repo) = create_used_skill();
        repo.commit_skill("a", "Second version.");
        let is_killed = sandbox.with_env("WAGGLE_FAULT", format!("kill:{number}")).run("update").exit_code.is_none();
        sandbox.assert_verified();
        assert!(sandbox.read_file(".agents/skills/a/lib/.env").starts_with("runtime:"), "kill {number}");
        assert_eq!(find_files_containing(&sandbox, "runtime:").len(), RUNTIME_FILES.len(), "kill {number}");
        if !is_killed {
            assert!(number > 10);
            break;
        }
    }
}

#[test]
fn an_update_names_the_runtime_file_that_it_would_overwrite() {
    let (sandbox, repo) = create_used_skill();
    repo.write_file("a/output/result.txt", "upstream");
    repo.commit_all();
    sandbox
        .assert_no_changes("update", 4)
        .assert_stderr_contains("would overwrite untracked files")
        .assert_stderr_contains("a/output/result.txt");
    sandbox.run_ok("update --discard-edits");
    assert_backed_up(&sandbox, "runtime:output/result.txt");
}
