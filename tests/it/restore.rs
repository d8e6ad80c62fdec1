use crate::support::{Repo, Sandbox, Server, format_skill};

#[test]
fn fresh_clone_restores_identical_files_after_upstream_changes() {
    for gitignore in [".agents\n.claude\n", ""] {
        let sandbox = Sandbox::new();
        let server = Server::serve_git(&sandbox);
        let repos = ["a", "b", "c"].map(|name| Repo::new(&sandbox, name, &[&format!("skills/{name}")]));
        repos[0]
            .write_file("skills/a/SKILL.md", format_skill("a", "Windows.").replace('\n', "\r\n"))
            .write_executable("skills/a/run.sh", "echo\n");
        repos[0].commit_all();
        repos[1].write_file(".gitattributes", "* text eol=crlf ident\n").write_file("skills/b/id.txt", "$Id$\n");
        repos[1].commit_all();
        sandbox.write_file(".gitignore", gitignore).write_file(".gitattributes", "* text=auto\n");
        sandbox.run_ok(&format!("install {0}/a {0}/b {0}/c --agent claude-code", server.url));
        assert_eq!(sandbox.read_file(".agents/skills/b/id.txt"), "$Id$\n");
        sandbox.commit_all();
        for (repo, name) in repos.iter().zip(["a", "b", "c"]) {
            repo.commit_skill(&format!("skills/{name}"), "Second version.");
        }
        for gitconfig in ["", "[core]\nautocrlf = true\n"] {
            let teammate = sandbox.clone_as_teammate(gitconfig);
            server.unread_requests();
            teammate.run_ok("install --locked");
            assert_eq!(server.unread_requests().is_empty(), gitignore.is_empty());
            assert_eq!(teammate.take_snapshot(".agents"), sandbox.take_snapshot(".agents"));
            assert_eq!(teammate.run_git("status --porcelain"), "");
            teammate.assert_verified();
        }
    }
}

fn create_project_from_repository() -> (Sandbox, Repo) {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a", "b"]);
    sandbox.write_file(".gitignore", ".agents\n");
    sandbox.run_ok(&format!("install {} --all", repo.url()));
    sandbox.commit_all();
    (sandbox, repo)
}

#[test]
fn locked_flag_rejects_any_lockfile_change() {
    let (sandbox, _repo) = create_project_from_repository();
    let manifest = sandbox.read_file("waggle.toml");
    let without_b: String = manifest.split_inclusive('\n').filter(|line| !line.starts_with("b =")).collect();
    for edited_manifest in
        [format!("{manifest}brainstorm = \"1\"\n"), without_b, manifest.replace("\"a\" }", "\"a\", ref = \"main\" }")]
    {
        sandbox.write_file("waggle.toml", edited_manifest);
        sandbox.assert_no_changes("install --locked", 4).assert_stderr_contains("--locked");
    }
    sandbox.write_file("waggle.toml", manifest);
    sandbox.assert_no_changes("install --locked brainstorm", 4);
    sandbox.delete_path("waggle.lock");
    sandbox.assert_no_changes("install --locked", 4);
}

#[test]
fn offline_install_uses_the_cache_and_rejects_corrupt_entries() {
    let (sandbox, _repo) = create_project_from_repository();
    sandbox.delete_path(".agents");
    sandbox.with_env("WAGGLE_OFFLINE", "1").run_ok("install");
    sandbox.run_ok("cache check").assert_stdout_contains("2 cached packages");

    let entry = format!(".waggle/store/trees-v1/{}", sandbox.home.list_directory(".waggle/store/trees-v1")[0]);
    sandbox.home.replace_in_file(&entry, "First", "Evil!");
    sandbox.run("cache check").assert_exit_code(4).assert_stdout_contains("corrupt");
    sandbox.delete_path(".agents");
    sandbox.assert_no_changes("install --offline", 1).assert_stderr_contains("offline");
    sandbox.run_ok("install");
    sandbox.assert_verified();
    sandbox.run_ok("cache check");
}

#[test]
fn digest_mismatch_installs_nothing() {
    let (sandbox, repo) = create_project_from_repository();
    let locked_commit = repo.run_git("rev-parse HEAD");
    let teammate = sandbox.clone_as_teammate("");
    teammate.replace_in_file("waggle.lock", &locked_commit, &repo.commit_skill("a", "Swapped."));
    assert_eq!(teammate.assert_no_changes("install --json", 4).parse_json()["error"]["code"], "digest-mismatch");

    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo");
    let lockfile = sandbox.read_file("waggle.lock");
    sandbox.delete_path(".agents").replace_in_file(
        "waggle.lock",
        &lockfile.split("sha256:").nth(1).unwrap()[..64],
        &"0".repeat(64),
    );
    sandbox.assert_no_changes("install", 4);
}

#[test]
fn outdated_and_removed_copies_are_not_local_modifications_after_a_pull() {
    let (sandbox, repo) = create_project_from_repository();
    let teammate = sandbox.clone_as_teammate("");
    teammate.run_ok("install");
    repo.commit_skill("a", "Second version.");
    sandbox.run_ok("update");
    sandbox.run_ok("remove b");
    sandbox.commit_all();
    teammate.run_git("pull -q");
    teammate.run_ok("install --locked");
    assert_eq!(teammate.take_snapshot(".agents"), sandbox.take_snapshot(".agents"));
}

#[test]
fn prune_keeps_entries_referenced_by_lockfiles_and_rollback_history() {
    let (sandbox, repo) = create_project_from_repository();
    let count_cached_trees = || sandbox.run_ok("cache --json").parse_json()["trees"].as_u64().unwrap();
    repo.commit_skill("a", "Second version.");
    sandbox.run_ok("update");
    let deleted_project = sandbox.with_directory(sandbox.temp_root.path("gone"));
    deleted_project.write_skill("c", "");
    deleted_project.run_ok("install ./c");
    sandbox.temp_root.delete_path("gone");
    sandbox.run_ok("cache clean --dry-run");
    assert_eq!(count_cached_trees(), 4);
    sandbox.run_ok("cache prune");
    assert_eq!(count_cached_trees(), 3);
    sandbox.run_ok("rollback");
    sandbox.assert_no_changes("cache clean", 0);
    assert_eq!(count_cached_trees(), 0);
    sandbox.assert_verified();
}
