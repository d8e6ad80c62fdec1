//! Discovery of the skills in a source, and copying of their files.

use crate::support::{Output, Repo, Sandbox, format_skill};

#[test]
fn skills_are_discovered_at_every_depth() {
    let sandbox = Sandbox::new();
    let repo =
        Repo::new(&sandbox, "r", &["skills/a", "skills/x/b", "skills/x/y/c", "skills/.curated/d", "tools/skills/e"]);
    repo.write_file("SKILL.md", format_skill("root", "")).write_skill("node_modules/dependency", "");
    repo.commit_all();
    for source in [repo.url(), repo.path("").display().to_string()] {
        let mut names = sandbox.run_ok(&format!("install {source} --list --json")).extract_rows("skills", &["name"]);
        names.sort();
        assert_eq!(names, ["a", "b", "c", "d", "e", "root"]);
    }
    sandbox.run_ok(&format!("install {} --skill e", repo.url()));
    repo.commit_skill("tools/skills/e", "Second version.");
    sandbox.run_ok("update").assert_output_lacks("removed");
    assert!(sandbox.read_file(".agents/skills/e/SKILL.md").contains("Second"));
}

#[test]
fn selection_flags_choose_skills_from_a_source() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("repo/a", "").write_skill("repo/b", "").write_skill("repo/c", "");
    sandbox.write_file("repo/hidden/SKILL.md", "---\nname: hidden\ndescription: x\nmetadata:\n  internal: true\n---\n");
    sandbox
        .assert_no_changes("install ./repo", 2)
        .assert_stderr_contains("b (b)")
        .assert_stderr_contains("--all")
        .assert_output_lacks("hidden");
    sandbox.assert_no_changes("install ./repo --skill nonesuch", 1);
    sandbox.assert_no_changes("install ./repo --all --as one", 2);
    sandbox.assert_no_changes("install repo/a", 2).assert_stderr_contains("./repo/a");
    sandbox.run_ok("install ./repo --all --except b");
    assert_eq!(sandbox.list_installed_skills(), ["a", "c"]);
    sandbox.run_ok("skill install B hidden --from ./repo");
    assert_eq!(sandbox.list_installed_skills(), ["a", "b", "c", "hidden"]);
}

#[test]
fn identical_skills_are_deduplicated_and_differing_ones_require_selection() {
    let sandbox = Sandbox::new();
    sandbox
        .write_skill("repo/.claude/skills/same", "")
        .write_skill("repo/skills/same", "")
        .write_skill("repo/x/review", "x")
        .write_skill("repo/y/review", "y");
    sandbox
        .assert_no_changes("install ./repo --all", 2)
        .assert_stderr_contains("review (x/review)")
        .assert_stderr_contains("review (y/review)")
        .assert_output_lacks("same (");
    sandbox.run_ok("install ./repo --except y/review");
    assert!(sandbox.read_file("waggle.toml").contains("same = { path = \"repo/skills/same\" }"));
    sandbox.run_ok("install ./repo --skill y/review --as review-y");
    assert_eq!(
        sandbox.read_file(".agents/skills/review-y/SKILL.md"),
        format_skill("review", "y").replace("name: review", "name: review-y")
    );
    sandbox.assert_verified();
}

#[test]
fn same_name_from_two_sources_requires_an_alias_and_both_update() {
    let sandbox = Sandbox::new();
    let [first, second] = ["first", "second"].map(|name| Repo::new(&sandbox, name, &["review"]));
    sandbox.run_ok(&format!("install {}", first.url()));
    sandbox
        .assert_no_changes(&format!("install {} --yes --force", second.url()), 1)
        .assert_stderr_contains(&first.url())
        .assert_stderr_contains(&second.url())
        .assert_stderr_contains("--as");
    sandbox.run_ok(&format!("install {} --as review-2", second.url()));
    first.commit_skill("review", "From first.");
    second.commit_skill("review", "From second.");
    sandbox.run_ok("update").assert_output_lacks("renamed");
    assert!(sandbox.read_file(".agents/skills/review/SKILL.md").contains("From first."));
    assert!(sandbox.read_file(".agents/skills/review-2/SKILL.md").contains("From second."));
    sandbox.assert_verified();
}

#[test]
fn installing_from_the_destination_adopts_the_skill_without_deleting_it() {
    for source in ["./.agents/skills", "./shortcut", "./.agents/skills/mine"] {
        let sandbox = Sandbox::new();
        sandbox.write_skill(".agents/skills/mine", "My work.").create_symlink("shortcut", ".agents/skills");
        let before = sandbox.take_snapshot(".agents");
        sandbox.run_ok(&format!("install {source} --agent claude-code"));
        assert!(
            sandbox.read_file("waggle.sum").contains("mine/SKILL.md")
                && sandbox.has_path(".claude/skills/mine/SKILL.md")
        );
        sandbox.assert_verified();
        sandbox.run_ok("skill disable mine").assert_stderr_contains("disabled for `waggle run`");
        sandbox.assert_verified();
        sandbox.run_ok("remove mine --discard-edits").assert_stderr_contains("was not deleted");
        assert_eq!(sandbox.take_snapshot(".agents"), before);
    }
}

#[test]
fn install_relocks_an_adopted_skill_after_a_modification() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo");
    sandbox.write_skill(".agents/skills/mine", "One.");
    sandbox.run_ok("install ./.agents/skills --all");
    sandbox.write_skill(".agents/skills/mine", "Two.");
    assert_eq!(sandbox.list_verify_problems(), ["changed .agents/skills/mine/SKILL.md"]);
    sandbox.run_ok("install");
    sandbox.assert_verified();
    sandbox.run_ok("rollback");
    assert!(sandbox.read_file(".agents/skills/mine/SKILL.md").contains("Two."));
}

#[test]
fn source_in_an_agent_directory_or_containing_the_destination_is_preserved() {
    let sandbox = Sandbox::new();
    sandbox.write_skill(".claude/skills/mine", "My work.");
    sandbox.run_ok("install ./.claude/skills/mine");
    sandbox.assert_verified();
    sandbox.run_ok("remove mine");
    assert!(sandbox.read_file(".claude/skills/mine/SKILL.md").contains("My work."));
    sandbox.write_file("SKILL.md", format_skill("whole", ""));
    sandbox.assert_no_changes("install . --skill whole --discard-edits", 1).assert_stderr_contains("overlaps");
}

#[test]
fn install_copies_dotfiles_binary_files_and_executable_bits() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["full"]);
    repo.write_file("full/pkg/__init__.py", "")
        .write_file("full/.prettierrc", "{}")
        .write_file("full/metadata.json", "{}")
        .write_file("full/a b.bin", [0, 255]);
    repo.write_executable("full/run", "#!/bin/sh\necho ran\n");
    repo.commit_all();
    for source in [repo.url(), repo.path("full").display().to_string()] {
        sandbox.run_ok(&format!("install {source}"));
        assert_eq!(sandbox.take_snapshot(".agents/skills/full"), repo.take_snapshot("full"));
        Output::from(sandbox.build_command(sandbox.path(".agents/skills/full/run")).output().unwrap())
            .assert_stdout_contains("ran");
        sandbox.assert_verified();
        sandbox.run_ok("remove full");
    }
}

#[test]
fn internal_symlinks_are_copied_and_escaping_symlinks_are_skipped() {
    let sandbox = Sandbox::new();
    sandbox.temp_root.write_file("marker.txt", "MARKER-TEXT");
    let repo = Repo::new(&sandbox, "r", &["skills/a"]);
    repo.write_file("shared/guide.md", "Shared.")
        .create_symlink("skills/a/guide.md", "../../shared/guide.md")
        .create_symlink("skills/a/lost", "nowhere");
    repo.create_symlink("skills/a/out", "../../../../marker.txt")
        .create_symlink("skills/a/absolute", sandbox.temp_root.path("marker.txt"));
    repo.create_symlink("skills/a/config", "../../.git/config").create_symlink("skills/a/loop", "..");
    sandbox
        .run_ok("install ../repos/r/skills/a")
        .assert_stderr_contains("`lost`")
        .assert_stderr_contains("`out`")
        .assert_stderr_contains("`absolute`")
        .assert_output_lacks("MARKER-TEXT");
    assert_eq!(sandbox.list_directory(".agents/skills/a"), ["SKILL.md", "guide.md"]);
    assert_eq!(sandbox.take_snapshot(".agents/skills/a")["guide.md"], "0 Shared.");
    sandbox.assert_verified();
    sandbox.assert_no_changes("install", 0);
    assert!(!format!("{:?}", sandbox.home.take_snapshot(".")).contains("MARKER-TEXT"));
}

#[test]
fn local_skill_cannot_symlink_to_project_secrets() {
    let sandbox = Sandbox::new();
    sandbox
        .write_file(".env", "MARKER-TEXT")
        .write_skill("downloads/a", "")
        .create_symlink("downloads/a/notes.md", "../../.env");
    sandbox.run_ok("install ./downloads/a").assert_stderr_contains("`notes.md` is left out");
    assert_eq!(sandbox.list_directory(".agents/skills/a"), ["SKILL.md"]);
}
