use std::process::Stdio;

use crate::support::{Output, Sandbox};

#[test]
fn agents_are_detected_by_their_directories_and_recorded_in_the_manifest() {
    let sandbox = Sandbox::new();
    sandbox.mkdir(".windsurf").mkdir("skills").mkdir("data/skills").mkdir("agent").mkdir(".github");
    sandbox.home.mkdir(".claude");
    sandbox.run_ok("install draft-memo");
    assert!(sandbox.read_file("waggle.toml").starts_with("agents = [\"claude-code\", \"windsurf\"]\n"));
    assert_eq!(sandbox.take_snapshot(".claude/skills")["draft-memo"], "link to ../../.agents/skills/draft-memo");
    assert!(sandbox.list_directory("skills").is_empty());

    sandbox.commit_all();
    let teammate = sandbox.clone_as_teammate("");
    teammate.home.mkdir(".roo");
    teammate.assert_no_changes("install", 0);
}

#[test]
fn install_places_a_skill_in_the_directory_of_every_supported_agent() {
    let sandbox = Sandbox::new();
    for (flag, root) in [("", &*sandbox), ("-g", &sandbox.home)] {
        let mut agents = sandbox.run_ok(&format!("agents --json {flag}")).extract_rows("agents", &["name", "path"]);
        assert_eq!(agents.len(), 81);
        agents.retain(|row| !row.ends_with(" null"));
        let (names, directories): (Vec<_>, Vec<_>) = agents.iter().map(|row| row.split_once(' ').unwrap()).unzip();
        sandbox.run_ok(&format!("install draft-memo {flag} --agent {}", names.join(",")));
        for directory in directories {
            assert!(
                root.read_file(&format!("{}/draft-memo/SKILL.md", directory.trim_start_matches("~/")))
                    .contains("name: draft-memo")
            );
        }
        sandbox.run_ok(&format!("audit verify {flag}"));
    }
}

#[test]
fn unknown_or_unsupported_agent_is_a_usage_error() {
    let sandbox = Sandbox::new();
    sandbox
        .assert_no_changes("install draft-memo --agent claud-code", 2)
        .assert_stderr_contains("did you mean `claude-code`?");
    sandbox.assert_no_changes("install draft-memo -g --agent eve", 2).assert_stderr_contains("only from a project");
    sandbox.run_ok("install draft-memo --agent Claude-Code");
}

#[test]
fn an_agent_is_selected_by_its_common_name_and_stored_by_its_id() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo --agent copilot,Claude,gemini");
    for id in ["github-copilot", "claude-code", "gemini-cli"] {
        assert!(sandbox.read_file("waggle.toml").contains(&format!("\"{id}\"")), "{id}");
    }
    sandbox.run_ok("remove --agent copilot");
    assert!(!sandbox.read_file("waggle.toml").contains("copilot"));
    sandbox.assert_no_changes("install draft-memo --agent copilto", 2).assert_stderr_contains("copilot`?");
}

#[test]
fn environment_variables_override_agent_home_directories() {
    let sandbox = Sandbox::new();
    let overridden = sandbox
        .with_env("CLAUDE_CONFIG_DIR", sandbox.temp_root.path("claude"))
        .with_env("CODEX_HOME", sandbox.temp_root.path("codex"));
    overridden.run_ok("install -g draft-memo").assert_stdout_contains("for claude-code, codex");
    assert!(sandbox.temp_root.read_file("claude/skills/draft-memo/SKILL.md").contains("draft-memo"));
    assert!(!sandbox.home.has_path(".claude"));
}

#[test]
fn adding_an_agent_links_the_installed_skills() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo");
    sandbox.write_file(".agents/skills/draft-memo/mine.md", "mine");
    sandbox.run_ok("install brainstorm --agent roo");
    assert_eq!(sandbox.list_directory(".roo/skills"), ["brainstorm", "draft-memo"]);

    sandbox.delete_path(".agents/skills/draft-memo/mine.md").replace_in_file("waggle.toml", "\"roo\"", "\"kode\"");
    sandbox.run_ok("install");
    assert!(!sandbox.has_path(".roo"));
    sandbox.assert_verified();
}

#[test]
fn agent_skill_directory_can_be_a_symlink() {
    for target in ["../dotfiles/claude/skills", "../.agents/skills"] {
        let sandbox = Sandbox::new();
        sandbox.home.mkdir("dotfiles/claude/skills").create_symlink(".claude/skills", target);
        sandbox.run_ok("install -g draft-memo");
        assert!(sandbox.home.read_file(".claude/skills/draft-memo/SKILL.md").contains("draft-memo"));
        sandbox.run_ok("audit verify -g");
        sandbox.run_ok("remove -g draft-memo");
        assert_eq!(sandbox.home.take_snapshot(".claude")["skills"], format!("link to {target}"));
        assert!(sandbox.home.list_directory(".claude/skills").is_empty());
    }
}

#[test]
fn removing_a_skill_for_one_agent_keeps_it_for_the_others() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo --agent claude-code --agent windsurf --agent codex");
    sandbox.run_ok("skill remove draft-memo --agent windsurf");
    assert!(!sandbox.has_path(".windsurf/skills/draft-memo") && sandbox.has_path(".claude/skills/draft-memo/SKILL.md"));
    sandbox.assert_no_changes("install", 0);
    sandbox.assert_verified();
    sandbox.assert_no_changes("skill remove draft-memo --agent codex", 2).assert_stderr_contains("other agents need");
    sandbox.run_ok("skill install draft-memo --agent windsurf");
    assert!(sandbox.has_path(".windsurf/skills/draft-memo/SKILL.md"));
}

#[test]
fn remove_deletes_only_managed_files() {
    let sandbox = Sandbox::new();
    sandbox
        .write_skill("skills/mine", "a")
        .write_skill(".agents/skills/handmade", "b")
        .write_skill(".claude/skills/own", "c");
    let before = sandbox.take_snapshot(".");
    sandbox.run_ok("install draft-memo --agent claude-code --agent openclaw");
    sandbox.assert_no_changes("skill remove handmade", 1).assert_stderr_contains("is not managed by waggle");
    sandbox.run_ok("skill remove --all");
    sandbox.delete_path("waggle.toml").delete_path("waggle.lock").delete_path("waggle.sum");
    assert_eq!(sandbox.take_snapshot("."), before);
}

#[test]
fn unmanaged_skill_at_the_destination_is_a_collision() {
    for directory in [".agents/skills/draft-memo", ".claude/skills/draft-memo"] {
        let sandbox = Sandbox::new();
        sandbox.write_skill(directory, "mine");
        sandbox
            .assert_no_changes("install draft-memo --agent claude-code --yes --force", 1)
            .assert_stderr_contains(directory)
            .assert_stderr_contains("--as");
    }
}

#[test]
fn copies_replace_symlinks_if_configured_and_are_verified() {
    let sandbox = Sandbox::new();
    sandbox.home.write_file(".waggle/config.toml", "links = false\n");
    sandbox.run_ok("install draft-memo --agent claude-code");
    assert_eq!(sandbox.take_snapshot(".claude/skills"), sandbox.take_snapshot(".agents/skills"));
    sandbox.assert_verified();
    sandbox.write_file(".claude/skills/draft-memo/extra", "");
    assert_eq!(sandbox.list_verify_problems(), ["added .claude/skills/draft-memo/extra"]);
    sandbox.assert_no_changes("remove draft-memo", 4);
    sandbox.delete_path(".claude/skills/draft-memo/extra");
    sandbox.run_ok("remove draft-memo");
    assert!(!sandbox.has_path(".claude"));
}

#[test]
fn user_configured_agents_leave_git_status_clean() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo --agent codex");
    sandbox.commit_all();
    sandbox.home.write_file(".waggle/config.toml", "agents = [\"windsurf\"]\n");
    sandbox.run_ok("install");
    assert!(sandbox.has_path(".windsurf/skills/draft-memo/SKILL.md"));
    assert_eq!(sandbox.run_git("status --porcelain"), "");
    sandbox.run_ok("remove draft-memo");
    assert!(!sandbox.has_path(".windsurf"));
}

#[test]
fn install_does_not_block_on_an_open_stdin_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("two/a", "").write_skill("two/b", "");
    for (args, exit_code) in [("install ./two", 2), ("install ./two --yes", 2), ("install ./two/a", 0)] {
        let mut child = sandbox.build_waggle_command(args).stdin(Stdio::piped()).spawn().unwrap();
        let _open_stdin = child.stdin.take();
        let output = Output::from(child.wait_with_output().unwrap()).assert_exit_code(exit_code);
        assert!(exit_code == 0 || output.stderr.contains("--skill"));
    }
}
