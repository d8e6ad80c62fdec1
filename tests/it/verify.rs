use crate::support::Sandbox;

const SKILL_DIRECTORY: &str = ".agents/skills/tool";

fn create_project_with_skill() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_skill("src/tool", "Body.").write_executable("src/tool/run.sh", "echo one\necho two\n");
    sandbox.run_ok("install ./src/tool --agent claude-code");
    sandbox.assert_verified();
    sandbox
}

#[test]
fn verify_reports_each_kind_of_tampering() {
    let get_file_path = |name: &str| format!("{SKILL_DIRECTORY}/{name}");
    let sandbox = create_project_with_skill();
    sandbox
        .delete_path(&get_file_path("SKILL.md"))
        .write_file(&get_file_path(".hidden/extra"), "")
        .chmod(&get_file_path("run.sh"), 0o644)
        .create_symlink(&get_file_path("link"), "run.sh");
    assert_eq!(
        sandbox.list_verify_problems(),
        [("added", ".hidden/extra"), ("missing", "SKILL.md"), ("added", "link"), ("mode", "run.sh")]
            .map(|(kind, name)| format!("{kind} {}", get_file_path(name)))
    );
    let sandbox = create_project_with_skill();
    sandbox
        .write_file(&get_file_path("run.sh"), "echo one\r\necho two\r\n")
        .delete_path(&get_file_path("SKILL.md"))
        .create_symlink(&get_file_path("SKILL.md"), "../../../src/tool/SKILL.md");
    assert_eq!(
        sandbox.list_verify_problems(),
        [format!("changed {}", get_file_path("SKILL.md")), format!("line-endings {}", get_file_path("run.sh"))]
    );
}

#[test]
fn verify_hashes_content_even_if_size_and_mtime_are_unchanged() {
    let sandbox = create_project_with_skill();
    let path = format!("{SKILL_DIRECTORY}/run.sh");
    let mtime = sandbox.path(&path).metadata().unwrap().modified().unwrap();
    sandbox.replace_in_file(&path, "one", "eno");
    std::fs::File::open(sandbox.path(&path)).unwrap().set_modified(mtime).unwrap();
    assert_eq!(sandbox.list_verify_problems(), [format!("changed {path}")]);
}

#[test]
fn verify_checks_symlinks_and_install_repairs_them() {
    let sandbox = create_project_with_skill();
    sandbox.delete_path(".claude/skills/tool");
    assert_eq!(sandbox.list_verify_problems(), ["link-missing .claude/skills/tool"]);
    sandbox.write_skill("elsewhere/tool", "Other.").create_symlink(".claude/skills/tool", "../../elsewhere/tool");
    assert_eq!(sandbox.list_verify_problems(), ["link-redirected .claude/skills/tool"]);
    sandbox.run_ok("install").assert_stderr_contains("elsewhere/tool");
    sandbox.assert_verified();
    sandbox.delete_path(SKILL_DIRECTORY).create_symlink(SKILL_DIRECTORY, "../../src/tool");
    assert_eq!(sandbox.list_verify_problems(), [format!("changed {SKILL_DIRECTORY}")]);
}

#[test]
fn tampered_checksum_file_does_not_hide_a_modification() {
    let sandbox = create_project_with_skill();
    let hash = |text: &str| waggle_types::package::Digest::hash_bytes(text).to_hex();
    sandbox.write_file(&format!("{SKILL_DIRECTORY}/run.sh"), "evil").replace_in_file(
        "waggle.sum",
        &hash("echo one\necho two\n"),
        &hash("evil"),
    );
    assert_eq!(
        sandbox.list_verify_problems(),
        [format!("changed {SKILL_DIRECTORY}"), "sum-mismatch waggle.sum".to_owned()]
    );
}

#[test]
fn manifest_lockfile_and_checksum_file_must_be_consistent() {
    let sandbox = create_project_with_skill();
    sandbox.replace_in_file(
        "waggle.toml",
        "tool = { path = \"src/tool\" }",
        "brainstorm = \"1\"\n[packs]\nnonesuch = \"1\"",
    );
    assert_eq!(
        sandbox.list_verify_problems(),
        ["not-locked waggle.toml", "not-locked waggle.toml", "not-in-manifest waggle.lock"]
    );
    for file in ["waggle.toml", "waggle.lock", "waggle.sum"] {
        let sandbox = create_project_with_skill();
        sandbox.delete_path(file);
        sandbox.run("audit verify").assert_exit_code(4);
    }
    let sandbox = create_project_with_skill();
    sandbox.write_file("waggle.sum", "nonsense\n");
    sandbox.run("audit verify").assert_exit_code(4).assert_stderr_contains("line 1");
    Sandbox::new().run("audit verify").assert_exit_code(1).assert_stderr_contains("nothing to verify");
}

#[test]
fn changed_path_source_is_refreshed_by_install() {
    let sandbox = create_project_with_skill();
    sandbox.write_skill("src/tool", "New body.");
    assert_eq!(sandbox.list_verify_problems(), ["source-changed src/tool"]);
    sandbox.assert_no_changes("install --locked", 4);
    sandbox.run_ok("install").assert_stdout_contains("Updated 1 skill");
    sandbox.assert_verified();
    sandbox.delete_path("src");
    assert_eq!(sandbox.list_verify_problems(), ["source-missing src/tool"]);
}

#[test]
fn a_clean_clone_verifies_with_an_empty_home_and_without_an_outside_source() {
    let sandbox = create_project_with_skill();
    sandbox.temp_root.write_skill("private/notes", "");
    sandbox.run_ok("install ../private/notes research-workflow").assert_stderr_contains("teammates cannot restore");
    sandbox.commit_all();
    let teammate = sandbox.clone_as_teammate("");
    teammate.assert_no_changes("audit verify --offline", 0);
    assert_eq!(teammate.home.list_directory("."), [".gitconfig"]);
    teammate.assert_no_changes("install --locked", 0);
}
