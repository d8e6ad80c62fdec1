use crate::support::{Dir, Repo, Sandbox};

const FILE: &str = ".agents/skills/a/SKILL.md";
const BODY: &str = "one\ntwo\nthree\nfour\nfive\nsix\nseven";

fn create_modified_skill() -> (Sandbox, Repo) {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &[]);
    repo.write_file("group/a/old.txt", "old\n");
    repo.commit_skill("group/a", BODY);
    sandbox.run_ok(&format!("install {}", repo.url()));
    sandbox
        .replace_in_file(FILE, "one", "MINE")
        .write_executable(".agents/skills/a/my notes.txt", "notes")
        .delete_path(".agents/skills/a/old.txt");
    (sandbox, repo)
}

fn get_latest_backup(sandbox: &Sandbox) -> Dir {
    Dir(sandbox.home.path(".waggle/backups").join(sandbox.home.list_directory(".waggle/backups").pop().unwrap()))
}

#[test]
fn install_update_and_remove_fail_and_list_local_modifications() {
    let (sandbox, repo) = create_modified_skill();
    repo.commit_skill("group/a", "Second version.");
    for command in ["install", &format!("install {}", repo.url()), "update", "remove a"] {
        let output = sandbox.assert_no_changes(&format!("{command} --yes --force --trust"), 4);
        output
            .assert_stderr_contains("SKILL.md (changed)")
            .assert_stderr_contains("my notes.txt (added)")
            .assert_stderr_contains("old.txt (deleted)");
    }
    sandbox.run_ok("skill diff a").assert_stdout_contains("-one\n+MINE\n").assert_stdout_contains("+notes");
    sandbox.run_ok("install brainstorm");

    let modified_snapshot = sandbox.take_snapshot(".agents/skills/a");
    let output = sandbox.run_ok("update --discard-edits -q");
    output.assert_stdout_contains(get_latest_backup(&sandbox).path("a").to_str().unwrap());
    assert_eq!(get_latest_backup(&sandbox).take_snapshot("a"), modified_snapshot);
    sandbox.assert_verified();
}

#[test]
fn pycache_is_not_a_local_modification() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo");
    sandbox.write_file(".agents/skills/draft-memo/__pycache__/tool.cpython-312.pyc", "x");
    sandbox.run("audit verify --strict").assert_exit_code(4);
    sandbox.assert_no_changes("install", 0);
    sandbox.assert_verified();
}

#[test]
fn patch_survives_update_and_rollback() {
    let (sandbox, repo) = create_modified_skill();
    let modified_snapshot = sandbox.take_snapshot(".agents");
    sandbox.run_ok("skill keep a");
    sandbox.assert_verified();
    assert_eq!(sandbox.take_snapshot(".agents"), modified_snapshot);
    assert_eq!(sandbox.run_ok("skill diff").stdout, "");
    sandbox.run_ok("skill diff --upstream").assert_stdout_contains("+MINE");
    let patched_snapshot = sandbox.take_snapshot(".");

    repo.commit_skill("group/a", &BODY.replace("seven", "THEIRS"));
    sandbox.run_ok("update");
    sandbox.assert_verified();
    assert!(sandbox.read_file(FILE).contains("MINE") && sandbox.read_file(FILE).contains("THEIRS"));
    assert_eq!(sandbox.list_directory(".agents/skills/a"), ["SKILL.md", "my notes.txt"]);

    sandbox.run_ok("rollback");
    sandbox.assert_verified();
    assert_eq!(sandbox.take_snapshot("."), patched_snapshot);
    sandbox.run_ok("rollback");
    assert_eq!(sandbox.take_snapshot(".agents"), modified_snapshot);
    assert!(!sandbox.has_path(".waggle"));
}

#[test]
fn clone_applies_the_patch_and_keeps_it_across_an_update() {
    for gitignore in [".agents\n", ""] {
        let (sandbox, repo) = create_modified_skill();
        sandbox.run_ok("skill keep a");
        sandbox.write_file(".gitignore", gitignore);
        sandbox.commit_all();
        repo.commit_skill("group/a", &BODY.replace("seven", "THEIRS"));
        let teammate = sandbox.clone_as_teammate("[core]\nautocrlf = true\n");
        teammate.run_ok("install --locked");
        assert_eq!(teammate.take_snapshot(".agents"), sandbox.take_snapshot(".agents"));
        teammate.run_ok("cache clean");
        teammate.run_ok("update");
        assert!(teammate.read_file(FILE).contains("MINE") && teammate.read_file(FILE).contains("THEIRS"));
        teammate.assert_verified();
    }
}

#[test]
fn patch_is_compatible_with_git_apply() {
    let (sandbox, repo) = create_modified_skill();
    sandbox.run_ok("skill keep a");
    repo.run_git(&format!("apply --directory=group/a {}", sandbox.path(".waggle/patches/a.patch").display()));
    assert_eq!(repo.take_snapshot("group/a"), sandbox.take_snapshot(".agents/skills/a"));
}

#[test]
fn patch_conflict_changes_nothing_and_suggests_discard_edits() {
    let (sandbox, repo) = create_modified_skill();
    sandbox.run_ok("skill keep a");
    repo.commit_skill("group/a", &BODY.replace("one", "THEIRS"));
    sandbox
        .assert_no_changes("update", 1)
        .assert_stderr_contains("SKILL.md")
        .assert_stderr_contains("waggle update a --discard-edits");
    sandbox.assert_no_changes("update --discard-edits", 1);
    sandbox.run_ok("update a --discard-edits");
    assert!(
        get_latest_backup(&sandbox).read_file("a/SKILL.md").contains("MINE")
            && sandbox.read_file(FILE).contains("THEIRS")
    );
    assert!(!sandbox.has_path(".waggle/patches/a.patch"));
    sandbox.assert_verified();
    sandbox.run_ok("rollback");
    assert!(sandbox.read_file(FILE).contains("MINE"));
}

#[test]
fn modified_patch_fails_verify_and_remove_keeps_the_patch_file() {
    let (sandbox, _repo) = create_modified_skill();
    sandbox.run_ok("skill keep a");
    sandbox.replace_in_file(".waggle/patches/a.patch", "+MINE", "+OURS");
    assert_eq!(sandbox.list_verify_problems(), ["patch-mismatch .waggle/patches/a.patch"]);
    sandbox.assert_no_changes("install --locked", 4);
    sandbox.run_ok("install");
    assert!(sandbox.read_file(FILE).contains("OURS"));
    sandbox.run_ok("remove a").assert_stderr_contains("a.patch");
    assert!(sandbox.read_file(".waggle/patches/a.patch").contains("OURS"));
}

#[test]
fn builtin_and_local_skills_can_be_patched_and_an_empty_patch_is_deleted() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("src/a", BODY);
    sandbox.run_ok("install ./src/a draft-memo");
    sandbox.replace_in_file(FILE, "one", "MINE").write_file(".agents/skills/draft-memo/logo.bin", [0, 159, 146, 150]);
    sandbox.run_ok("skill keep a draft-memo");
    sandbox.write_skill("src/a", &BODY.replace("seven", "THEIRS")).delete_path(".agents");
    sandbox.run_ok("install");
    assert!(sandbox.read_file(FILE).contains("MINE") && sandbox.read_file(FILE).contains("THEIRS"));
    sandbox.assert_verified();
    sandbox.delete_path(".agents/skills/draft-memo/logo.bin");
    sandbox.run_ok("skill keep draft-memo");
    assert_eq!(sandbox.list_directory(".waggle/patches"), ["a.patch"]);
    sandbox.assert_verified();
}

/// Returns `(teammate, author)` for a project whose skills are git-ignored. The teammate has installed the skill `a`,
/// applied the `(old, new)` replacement in `edit` to it, and then pulled the author's update of `a`.
fn create_pulled_update(edit: Option<(&str, &str)>) -> (Sandbox, Sandbox) {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &[]);
    repo.commit_skill("a", BODY);
    sandbox.write_file(".gitignore", ".agents\n");
    sandbox.run_ok(&format!("install {}", repo.url()));
    sandbox.commit_all();
    let teammate = sandbox.clone_as_teammate("");
    teammate.run_ok("install");
    if let Some((old, new)) = edit {
        teammate.replace_in_file(FILE, old, new);
    }
    repo.commit_skill("a", &BODY.replace("seven", "THEIRS"));
    sandbox.run_ok("update");
    sandbox.commit_all();
    teammate.run_git("pull -q");
    (teammate, sandbox)
}

#[test]
fn copy_from_an_earlier_lockfile_is_outdated_not_modified() {
    let (teammate, _author) = create_pulled_update(None);
    teammate
        .run("audit verify")
        .assert_exit_code(4)
        .assert_stdout_contains("run `waggle install` to fix these problems")
        .assert_output_lacks("keep");
    assert_eq!(teammate.run_ok("skill list --json").extract_rows("skills", &["state"]), ["outdated"]);
    assert_eq!(teammate.run_ok("skill diff").stdout, "");
    teammate.run_ok("skill keep a");
    assert!(teammate.read_file(FILE).contains("THEIRS") && !teammate.has_path(".waggle"));
}

#[test]
fn keep_merges_a_modification_of_an_earlier_version_into_the_update() {
    let (teammate, _author) = create_pulled_update(Some(("one", "MINE")));
    teammate.assert_no_changes("install", 4);
    teammate.run_ok("skill diff").assert_stdout_contains("+MINE").assert_output_lacks("THEIRS");
    teammate.run_ok("skill keep a");
    assert!(teammate.read_file(FILE).contains("MINE") && teammate.read_file(FILE).contains("THEIRS"));
    teammate.assert_verified();

    let (teammate, _author) = create_pulled_update(Some(("seven", "MINE")));
    teammate.assert_no_changes("skill keep a", 1).assert_stderr_contains("--discard-edits");
}

#[test]
fn keep_diffs_a_modification_of_pulled_skills_against_the_new_version() {
    let (teammate, author) = create_pulled_update(None);
    teammate.delete_path(".gitignore").write_file(FILE, author.read_file(FILE)).replace_in_file(
        FILE,
        "THEIRS",
        "THEIRS and MINE",
    );
    teammate.run_ok("skill keep a");
    assert!(teammate.read_file(".waggle/patches/a.patch").contains("-THEIRS\n+THEIRS and MINE"));
}

#[test]
fn git_ignored_files_are_excluded_from_a_patch() {
    for (gitignore, file) in [("", ".env"), ("*.key\n", "my.key"), (".agents\n*.key\n", "deep/my.key")] {
        let (sandbox, _repo) = create_modified_skill();
        sandbox.write_file(".gitignore", gitignore).write_file(&format!(".agents/skills/a/{file}"), "TOKEN=1");
        sandbox.run_ok("skill keep a").assert_stderr_contains(&format!("`{file}` is private"));
        let patch = sandbox.read_file(".waggle/patches/a.patch");
        assert!(patch.contains("my notes.txt") && !patch.contains("TOKEN"), "{patch}");
        assert_eq!(sandbox.read_file(&format!(".agents/skills/a/{file}")), "TOKEN=1");
    }
}

#[test]
fn a_discarded_patch_is_backed_up_even_if_the_skill_is_disabled_or_current() {
    let (sandbox, _repo) = create_modified_skill();
    sandbox.run_ok("skill keep a");
    sandbox.run_ok("skill disable a");
    sandbox.run_ok("update a --discard-edits").assert_stdout_contains("a.patch");
    assert!(get_latest_backup(&sandbox).read_file("a.patch").contains("+MINE"));
    sandbox.run_ok("skill enable a");
    assert!(!sandbox.read_file(FILE).contains("MINE"));
    sandbox.assert_verified();
}

#[test]
fn modified_skill_dropped_from_the_manifest_and_lockfile_becomes_unmanaged() {
    let (sandbox, _repo) = create_modified_skill();
    let lockfile = sandbox.read_file("waggle.lock");
    sandbox.write_file("waggle.toml", "");
    sandbox.assert_no_changes("skill keep a", 4).assert_stderr_contains("no longer requires");
    sandbox.write_file("waggle.lock", lockfile.split("\n\n").next().unwrap()).write_file("waggle.sum", "");
    sandbox.run_ok("audit verify").assert_stderr_contains("left from an earlier lock");
    sandbox.run_ok("install").assert_stderr_contains("has local modifications, so it is left unmanaged");
    assert!(sandbox.read_file(FILE).contains("MINE"));
    sandbox.run_ok("audit verify").assert_output_lacks("earlier lock");
}

#[test]
fn reinstall_reports_the_patch_left_by_remove() {
    let (sandbox, repo) = create_modified_skill();
    sandbox.run_ok("skill keep a");
    sandbox.run_ok("remove a");
    sandbox.run_ok(&format!("install {}", repo.url())).assert_stderr_contains("is a patch from an earlier install");
    sandbox.write_file("waggle.toml", format!("patched = [\"a\"]\n{}", sandbox.read_file("waggle.toml")));
    sandbox.run_ok("install");
    assert!(sandbox.read_file(FILE).contains("MINE"));
    sandbox.assert_verified();
}
