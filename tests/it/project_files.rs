//! The manifest, lockfile and checksum file under manual edits and git merges.

use crate::support::{Output, Sandbox};

#[test]
fn manifest_edits_preserve_comments_order_bom_and_line_endings() {
    let manifest = "# Ours\nagents = [\n  \"codex\", # main\n]\n\n[skills]\n# why\nstatus-update = \"1\" # pinned\nBrainstorm = \"1\"\n";
    for text in [manifest.to_owned(), format!("\u{feff}{}", manifest.replace('\n', "\r\n"))] {
        let sandbox = Sandbox::new();
        sandbox.write_file("waggle.toml", &text).chmod("waggle.toml", 0o700);
        sandbox.run_ok("install");
        sandbox.run_ok("install draft-memo writing-suite");
        sandbox.run_ok("skill disable brainstorm");
        sandbox.run_ok("skill enable brainstorm");
        sandbox.run_ok("remove draft-memo writing-suite");
        assert_eq!(sandbox.read_file("waggle.toml"), text);
        assert!(sandbox.take_snapshot(".")["waggle.toml"].starts_with("100 "));
        sandbox.run_ok("install --agent roo");
        assert!(sandbox.read_file("waggle.toml").replace('\r', "").contains("  \"codex\", # main\n  \"roo\",\n]"));
    }
}

#[test]
fn project_files_are_independent_of_install_order_and_not_rewritten_if_unchanged() {
    let (first, second) = (Sandbox::new(), Sandbox::new());
    for (sandbox, order) in
        [(&first, ["./s/a", "brainstorm", "writing-suite"]), (&second, ["writing-suite", "brainstorm", "./s/a"])]
    {
        sandbox.write_skill("s/a", "");
        order.iter().for_each(|spec| drop(sandbox.run_ok(&format!("install {spec}"))));
    }
    for file in ["waggle.lock", "waggle.sum"] {
        assert_eq!(first.read_file(file), second.read_file(file));
    }
    let get_mtimes = || {
        ["waggle.toml", "waggle.lock", "waggle.sum"]
            .map(|file| first.path(file).metadata().unwrap().modified().unwrap())
    };
    let before = get_mtimes();
    first.run_ok("install ./s/a brainstorm writing-suite").assert_stdout_contains("Nothing to change");
    first.run_ok("install");
    assert_eq!(get_mtimes(), before);
}

#[test]
fn changes_to_adjacent_lockfile_entries_merge_cleanly() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("s/a", "").write_skill("s/b", "");
    sandbox.run_ok("install ./s --all");
    sandbox.commit_all();
    for (branch, skill) in [("checkout -q -b other", "s/a"), ("checkout -q main", "s/b")] {
        sandbox.run_git(branch);
        sandbox.write_skill(skill, "Changed.");
        sandbox.run_ok("install");
        sandbox.commit_all();
    }
    sandbox.run_git("merge -q --no-edit other");
    sandbox.assert_verified();
}

fn create_merge_conflict(style: &str, ours: &str, theirs: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install brainstorm");
    sandbox.commit_all();
    for (branch, skill, body) in [("checkout -q -b other", theirs, "Theirs."), ("checkout -q main", ours, "Ours.")] {
        sandbox.run_git(branch);
        sandbox.write_skill(&format!("s/{skill}"), body);
        sandbox.run_ok(&format!("install ./s/{skill}"));
        sandbox.commit_all();
    }
    let merge =
        sandbox.build_command("git").args(["-c", &format!("merge.conflictStyle={style}"), "merge", "other"]).output();
    Output::from(merge.unwrap()).assert_exit_code(1).assert_stdout_contains("waggle.lock");
    sandbox
}

#[test]
fn install_resolves_lockfile_merge_conflicts() {
    for style in ["merge", "diff3"] {
        let sandbox = create_merge_conflict(style, "x", "y");
        sandbox
            .assert_no_changes("install", 1)
            .assert_stderr_contains("waggle.toml: the file contains git conflict markers");
        sandbox.write_file(
            "waggle.toml",
            "[skills]\nbrainstorm = \"1\"\nx = { path = \"s/x\" }\ny = { path = \"s/y\" }\n",
        );
        assert!(sandbox.list_verify_problems().contains(&"conflict waggle.lock".to_owned()));
        sandbox.assert_no_changes("install --locked", 4);
        sandbox.run_ok("install");
        assert_eq!(sandbox.list_installed_skills(), ["brainstorm", "x", "y"]);
        sandbox.assert_verified();
    }
}

#[test]
fn merge_conflict_within_one_package_is_not_resolved_automatically() {
    let sandbox = create_merge_conflict("merge", "x", "x");
    sandbox.assert_no_changes("install", 4).assert_stderr_contains("have different entries for x");
    sandbox.assert_no_changes("install draft-memo", 4);
    assert_eq!(sandbox.list_verify_problems(), ["conflict waggle.lock"]);
}

#[test]
fn invalid_project_file_is_an_error_and_is_not_modified() {
    let cases = [
        ("waggle.lock", "", "missing field `version`"),
        ("waggle.lock", "version = 1\n[skills.a\n", "line 2"),
        ("waggle.lock", "version = 2\nfuture = true\n", "version 2 is newer"),
        ("waggle.sum", "# waggle.sum version 9\n", "version 9 is newer"),
        ("waggle.toml", "version = 3\nfuture = true\n", "version 3 is newer"),
        ("waggle.toml", "\n[skils]\n", "line 2: unknown field `skils`"),
        (
            "waggle.toml",
            "[skills]\na = { git = \"https://example.com/r\", archive = \"a.zip\" }\n",
            "specify one source",
        ),
        ("waggle.toml", "[skills]\n\"../a\" = \"1\"\n", "not a valid package name"),
        ("waggle.toml", "[skills]\nPDF = \"1\"\npdf = \"1\"\n", "listed twice"),
        ("waggle.toml", "agents = [\"nobody\"]\n", "`nobody`"),
    ];
    for (file, text, cause) in cases {
        let sandbox = Sandbox::new();
        sandbox.write_file(file, text);
        sandbox.assert_no_changes("install draft-memo", 1).assert_stderr_contains(file).assert_stderr_contains(cause);
    }
}

#[test]
fn ten_concurrent_installs_all_succeed() {
    let sandbox = Sandbox::new();
    let names: Vec<_> = (0..10).map(|number| format!("s{number}")).collect();
    for name in &names {
        sandbox.write_skill(name, "");
    }
    let children: Vec<_> =
        names.iter().map(|name| sandbox.build_waggle_command(&format!("install ./{name}")).spawn().unwrap()).collect();
    children.into_iter().for_each(|child| drop(Output::from(child.wait_with_output().unwrap()).assert_exit_code(0)));
    assert_eq!(sandbox.list_installed_skills(), names);
    sandbox.assert_verified();
    assert_eq!(sandbox.run_ok("audit log --json").extract_rows("events", &["action"]), ["install"; 10]);
}

#[test]
fn a_moved_project_still_restores() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("skills/a", "");
    sandbox.with_directory(sandbox.path("docs")).run_ok(&format!("install {}", sandbox.path("skills").display()));
    assert!(!format!("{:?}", sandbox.take_snapshot(".")).contains(sandbox.temp_root.0.to_str().unwrap()));
    std::fs::rename(sandbox.path(""), sandbox.temp_root.path("moved")).unwrap();
    let moved = sandbox.with_directory(sandbox.temp_root.path("moved"));
    moved.delete_path(".agents");
    moved.home.delete_path(".waggle");
    moved.run_ok("install --locked");
    moved.assert_verified();
}

#[test]
fn the_users_git_attributes_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write_file(".gitattributes", "* text=auto\r\n");
    sandbox.run_ok("install draft-memo");
    assert!(sandbox.run_git("check-attr text .agents/skills/draft-memo/SKILL.md").ends_with("unset"));
    sandbox.run_ok("remove draft-memo");
    assert_eq!(sandbox.read_file(".gitattributes"), "* text=auto\r\n");
}

#[test]
fn gitignore_patterns_do_not_exclude_locked_files_from_a_clone() {
    let sandbox = Sandbox::new();
    sandbox.write_file(".gitignore", "build/\n*.log\n");
    sandbox
        .temp_root
        .write_skill("a", "Body.")
        .write_file("a/build/deep/tool [1].js", "x")
        .write_file("a/sample.log", "x");
    sandbox.run_ok("install ../a");
    sandbox.run_ok("install draft-memo");
    sandbox.commit_all();
    sandbox.clone_as_teammate("").assert_verified();
    sandbox.write_file(".agents/skills/a/run.log", "x");
    assert_eq!(sandbox.run_git("status --porcelain"), "");
    sandbox.delete_path(".agents/skills/a/run.log").delete_path(".agents/skills/a/sample.log");
    sandbox.run("audit verify").assert_exit_code(4).assert_stdout_contains("--discard-edits");
    sandbox.run_ok("remove a --discard-edits");
    assert_eq!(sandbox.list_installed_skills(), ["draft-memo"]);
}

#[test]
fn missing_manifest_lockfile_or_source_does_not_delete_skills() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("src/a", "Body.");
    sandbox.run_ok("install ./src/a draft-memo");
    let manifest = sandbox.read_file("waggle.toml");
    sandbox.delete_path("waggle.toml");
    sandbox.assert_no_changes("install brainstorm", 4).assert_stderr_contains("no waggle.toml");

    sandbox.write_file("waggle.toml", manifest).delete_path("waggle.lock").write_skill("src/a", "Second.");
    sandbox.run_ok("install");
    sandbox.assert_verified();

    sandbox.delete_path("src/a");
    sandbox.assert_no_changes("install", 1).assert_stderr_contains("no skill at ./src/a");
}

#[test]
fn disable_and_rollback_report_that_an_adopted_skill_is_left_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write_skill(".claude/skills/a", "Body.").write_skill(".agents/skills/b", "Body.");
    sandbox.run_ok("install ./.claude/skills/a ./.agents/skills/b");
    sandbox.run_ok("skill disable a").assert_stderr_contains("still load it");
    sandbox.write_skill(".agents/skills/b", "Second.");
    sandbox.run("audit verify").assert_exit_code(4).assert_output_lacks("keep");
    sandbox.run_ok("install");
    sandbox.run_ok("rollback").assert_stderr_contains("local modifications were kept");
}
