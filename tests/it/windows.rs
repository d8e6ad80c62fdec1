//! Projects shared with Windows users. On other platforms, a debug build simulates Windows by hiding executable bits.

use crate::support::{ArchiveEntry, Repo, Sandbox, build_zip, format_skill};

const WINDOWS_GITCONFIG: &str = "[core]\nautocrlf = true\n";
const SCRIPT_PATH: &str = ".agents/skills/tidy/run.sh";

fn simulate_windows(sandbox: &Sandbox) -> Sandbox {
    sandbox.run_git("config core.fileMode false");
    sandbox.with_env("WAGGLE_FAULT", "modeless")
}

/// Clones `sandbox` as Git for Windows does: without executable bits, and with a regular file for each symlink.
fn clone_as_windows_user(sandbox: &Sandbox) -> Sandbox {
    let clone = simulate_windows(&sandbox.clone_as_teammate(WINDOWS_GITCONFIG));
    clone.run_git("config core.symlinks false");
    for path in clone.run_git("ls-files").lines() {
        clone.delete_path(path);
    }
    clone.run_git("checkout -q .");
    clone.home.write_file(".waggle/config.toml", "links = false\n");
    clone
}

fn commit_scripts(repo: &Sandbox, scripts: &[(&str, char)]) {
    repo.run_git("config core.fileMode false");
    for (path, chmod_sign) in scripts {
        repo.write_file(path, "echo tidy\n");
        repo.run_git(&format!("add --chmod={chmod_sign}x {path}"));
    }
    repo.commit_all();
}

fn create_upstream_repo(sandbox: &Sandbox) -> Repo {
    let repo = Repo::new(sandbox, "team", &["tidy"]);
    commit_scripts(&repo, &[("tidy/run.sh", '+'), ("tidy/plain.sh", '-')]);
    repo
}

fn commit_and_list_executables(sandbox: &Sandbox) -> Vec<String> {
    sandbox.commit_all();
    let files = sandbox.run_git("ls-tree -r HEAD");
    files
        .lines()
        .filter(|line| line.starts_with("100755"))
        .map(|line| line.split('\t').nth(1).unwrap().to_owned())
        .collect()
}

#[test]
fn lockfile_is_platform_independent_and_executable_bits_are_committed() {
    let (native, windows) = (Sandbox::new(), simulate_windows(&Sandbox::new()));
    let repo = create_upstream_repo(&native);
    native.run_ok(&format!("install {}", repo.url()));
    windows.run_ok(&format!("install {}", repo.url())).assert_stderr_contains("staged 1 file");
    assert_eq!(windows.read_file("waggle.lock"), native.read_file("waggle.lock"));
    assert_eq!(windows.get_mode(SCRIPT_PATH) & 0o100, 0);
    windows.assert_verified();
    windows.assert_no_changes("install", 0).assert_stdout_contains("Nothing to change");
    assert_eq!(windows.run_ok("skill list --json").extract_rows("skills", &["state"]), ["enabled"]);
    assert_eq!(commit_and_list_executables(&windows), [SCRIPT_PATH]);
    windows.clone_as_teammate("").assert_verified();

    commit_scripts(&repo, &[("tidy/run.sh", '-'), ("tidy/plain.sh", '+')]);
    windows.run_ok("update");
    assert_eq!(commit_and_list_executables(&windows), [".agents/skills/tidy/plain.sh"]);
    windows.clone_as_teammate("").assert_verified();
    windows.run_ok("rollback");
    assert_eq!(commit_and_list_executables(&windows), [SCRIPT_PATH]);
    windows.run_ok("remove tidy");
    assert!(windows.list_installed_skills().is_empty());
}

#[test]
fn hint_for_an_unstaged_executable_bit_is_shell_quoted() {
    let windows = simulate_windows(&Sandbox::new());
    let repo = Repo::new(&windows, "team", &["tidy"]);
    commit_scripts(&repo, &[("tidy/$HOME.sh", '+')]);
    windows.write_file(".git/index.lock", "");
    windows
        .run_ok(&format!("install {}", repo.url()))
        .assert_stderr_contains("`git add --chmod=+x '.agents/skills/tidy/$HOME.sh'`");
}

#[test]
fn clone_verifies_and_a_patch_preserves_executable_bits() {
    let author = Sandbox::new();
    author.run_ok(&format!("install {}", create_upstream_repo(&author).url()));
    author.commit_all();
    let windows = clone_as_windows_user(&author);
    windows.assert_verified();
    windows.run_ok("install --locked");
    assert_eq!(windows.run_git("status --porcelain"), "");

    windows.write_file(SCRIPT_PATH, "echo neat\n");
    assert_eq!(windows.list_verify_problems(), [format!("changed {SCRIPT_PATH}")]);
    windows.run_ok("skill keep tidy");
    assert!(!windows.read_file(".waggle/patches/tidy.patch").contains("mode"));
    assert_eq!(commit_and_list_executables(&windows), [SCRIPT_PATH]);
    windows.clone_as_teammate("").assert_verified();
}

#[test]
fn copy_from_before_a_pull_is_outdated_not_modified() {
    let author = Sandbox::new();
    let repo = create_upstream_repo(&author);
    author.write_file(".gitignore", ".agents/\n");
    author.run_ok(&format!("install {}", repo.url()));
    author.commit_all();
    let windows = clone_as_windows_user(&author);
    windows.run_ok("install --locked").assert_output_lacks("staged");
    windows.run_ok("audit scan");

    repo.commit_skill("tidy", "Second version.");
    commit_scripts(&repo, &[("tidy/run.sh", '-')]);
    author.run_ok("update");
    author.commit_all();
    windows.run_git("fetch -q");
    windows.run_git("merge -q origin/main");
    assert_eq!(windows.run_ok("skill list --json").extract_rows("skills", &["state"]), ["outdated"]);
    windows.run_ok("install --locked");
    windows.assert_verified();
}

#[test]
fn path_source_takes_executable_bits_from_the_git_index() {
    let windows = simulate_windows(&Sandbox::new());
    windows.write_file(".gitattributes", "tools/** -text\n").write_skill("tools/tidy", "Tidy up.");
    commit_scripts(&windows, &[("tools/tidy/run.sh", '+')]);
    windows.run_ok("install ./tools/tidy");
    assert!(windows.read_file("waggle.lock").contains(r#"executable = ["run.sh"]"#));
    windows.commit_all();
    windows.clone_as_teammate("").assert_verified();
    clone_as_windows_user(&windows).assert_verified();
}

#[test]
fn plugin_skills_and_imports_preserve_executable_bits() {
    let windows = simulate_windows(&Sandbox::new());
    let repo = Repo::new(&windows, "kit", &["skills/tidy"]);
    repo.write_file(".claude-plugin/plugin.json", r#"{"name": "kit"}"#);
    commit_scripts(&repo, &[("skills/tidy/run.sh", '+')]);
    windows.run_ok(&format!("plugin install {} --agent codex", repo.url()));
    windows.assert_verified();
    assert_eq!(windows.run_ok("plugin list --json").extract_rows("plugins", &["state"]), ["enabled"]);
    assert_eq!(commit_and_list_executables(&windows), [SCRIPT_PATH, ".waggle/plugins/kit/skills/tidy/run.sh"]);
    windows.run_ok("plugin remove kit");

    let entry =
        serde_json::json!({"source": repo.url(), "sourceType": "git", "commit": repo.run_git("rev-parse HEAD")});
    windows.write_file("skills-lock.json", serde_json::json!({"skills": {"tidy": entry}}).to_string());
    windows.write_skill(".agents/skills/tidy", "Edited.").write_file(SCRIPT_PATH, "echo tidy\n");
    windows.run_ok("import");
    assert!(!windows.read_file(".waggle/patches/tidy.patch").contains("mode"));
    windows.assert_verified();
}

#[test]
fn copies_replace_symlinks_and_verify_in_every_clone() {
    let author = Sandbox::new();
    author.run_ok(&format!("install {} --agent claude-code", create_upstream_repo(&author).url()));
    author.commit_all();
    let windows = clone_as_windows_user(&author);
    windows.run_ok("install --locked");
    windows.assert_verified();
    assert_eq!(windows.read_file(".claude/skills/tidy/run.sh"), "echo tidy\n");
    assert_eq!(commit_and_list_executables(&windows), [SCRIPT_PATH, ".claude/skills/tidy/run.sh"]);
    clone_as_windows_user(&windows).assert_verified();

    let native_clone = windows.clone_as_teammate("");
    native_clone.assert_verified();
    native_clone.run_ok("install draft-memo");
    assert!(native_clone.read_file(".gitattributes").contains("/.claude/skills/** -text"));
}

#[cfg(unix)]
#[test]
fn marking_every_file_executable_is_reported_as_a_mode_change() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo");
    sandbox.run_shell("sh", "chmod -R +x .").assert_exit_code(0);
    assert_eq!(sandbox.list_verify_problems(), ["mode .agents/skills/draft-memo/SKILL.md"]);
}

#[test]
fn file_name_that_is_invalid_on_windows_is_reported() {
    let sandbox = Sandbox::new();
    let text = format_skill("odd", "Text.");
    sandbox.write_file(
        "odd.zip",
        build_zip(&[ArchiveEntry::File("odd/SKILL.md", text.as_bytes()), ArchiveEntry::File("odd/12:30.txt", b"noon")]),
    );
    sandbox
        .run_ok("skill check odd.zip")
        .assert_stdout_contains("12:30.txt")
        .assert_stdout_contains("the file name is invalid on Windows");
    if cfg!(windows) {
        sandbox.assert_no_changes("install odd.zip", 1).assert_stderr_contains("12:30.txt");
    }
}

#[cfg(windows)]
#[test]
fn backslash_and_case_variants_resolve_to_the_same_path() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("tools/tidy", "Tidy up.");
    sandbox.run_ok(r"install tools\tidy");
    let lockfile = sandbox.read_file("waggle.lock");
    assert!(lockfile.contains(r#"path = "tools/tidy""#));
    sandbox.run_ok(&format!("install {}", sandbox.path("TOOLS/tidy").display()));
    assert_eq!(sandbox.read_file("waggle.lock"), lockfile);
    sandbox.replace_in_file("waggle.toml", "tools/tidy", "//127.0.0.1/share/tidy");
    sandbox.assert_no_changes("install", 1).assert_stderr_contains("network path");
}
