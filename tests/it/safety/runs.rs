//! The file rules, hooks and verdicts of `waggle run`.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::model::{Reply, pass_reply, text_reply, tool_call};

fn create_write_call(path: &str) -> Reply {
    tool_call("Write", json!({"file_path": path, "content": "new"}))
}

#[test]
fn no_tool_sends_a_private_file_to_the_provider() {
    let sandbox = Sandbox::new();
    let paths = [".mcp.json", "data/dump.sql", ".env-prod", "token.json", "alias.txt"];
    sandbox
        .write_file(".gitignore", ".mcp.json\ndata/\n*.local\n")
        .create_symlink("alias.txt", "data/dump.sql")
        .write_skill("tools/a", "Body.");
    for path in paths[..4].iter().chain(&["tools/a/.env", "tools/a/notes.local"]) {
        sandbox.write_file(path, "MARKER");
    }
    sandbox.run_git("add tools/a/.env");
    sandbox.run_ok("install ./tools/a");
    let mut replies = Vec::from(paths.map(|path| tool_call("Read", json!({"file_path": path}))));
    replies.extend(
        [".", "data", "data/dump.sql"].map(|path| tool_call("Search", json!({"pattern": "MARK", "path": path}))),
    );
    replies.extend([".env", "notes.local"].map(|file| tool_call("Skill", json!({"name": "a", "file": file}))));
    let model = sandbox.start_model(replies.into_iter().chain([pass_reply()]));
    sandbox.run_ok("run --json Review").assert_stdout_contains("git ignores it (`data/` in .gitignore)");
    let requests = model.take_request_bodies();
    assert!(requests.len() > 10 && requests.iter().all(|request| !request.to_string().contains("MARKER")));
}

#[test]
fn the_edit_grant_writes_nothing_that_agents_load() {
    let sandbox = Sandbox::new();
    let hooks = json!({"hooks": {"Stop": [{"hooks": [{"command": "sh scripts/stop.sh scripts/absent.sh"}]}]}});
    sandbox.write_file(".claude/settings.json", hooks.to_string()).write_file("scripts/stop.sh", "old");
    sandbox
        .write_file("CLAUDE.md", "@docs/rules.md @docs/absent.md")
        .write_file("docs/rules.md", "old")
        .write_file("notes.txt", "old");
    sandbox.create_symlink("AGENTS.md", "notes.txt").create_symlink(".cursor", "config/cursor").mkdir("config/cursor");
    let paths = "GEMINI.md web/agents.md web/.mcp.json .github/hooks/h.json .github/copilot-instructions.md opencode.json \
        .opencode/plugin/x.js .windsurf/rules/x.md .Claude/x scripts/stop.sh docs/rules.md notes.txt config/cursor/mcp.json \
        scripts/absent.sh docs/absent.md .other-agent/mcp_config.json .aider.conf.yml";
    let _model = sandbox.start_model(paths.split_whitespace().map(create_write_call).chain([pass_reply()]));
    sandbox.assert_no_changes("run --grant edit Work", 0);
}

#[test]
fn a_run_can_edit_the_ignored_files_that_it_created() {
    let sandbox = Sandbox::new();
    sandbox.write_file(".gitignore", "out/\n").write_file("out/old.txt", "old");
    let edit = tool_call("Edit", json!({"file_path": "out/new.txt", "old_string": "new", "new_string": "edited"}));
    let _model =
        sandbox.start_model([create_write_call("out/new.txt"), edit, create_write_call("out/old.txt"), pass_reply()]);
    sandbox.run_ok("run --grant edit Work");
    assert_eq!([sandbox.read_file("out/new.txt"), sandbox.read_file("out/old.txt")], ["edited", "old"]);
}

#[test]
fn guard_hook_fails_closed_and_honors_its_options() {
    for (fields, is_denied) in [
        ("command = '~/missing'", true),
        ("command = '~/not-executable'", true),
        ("command = 'missing-program', args = []", true),
        ("command = 'kill -9 $$'", true),
        ("command = 'sleep 600', timeout = 1", true),
        ("command = '~/missing', onFailure = 'continue'", false),
        ("command = 'exit 1', onFailure = 'block'", true),
        ("command = 'echo {', onFailure = 'block'", true),
        ("command = 'exit 2', if = 'Edit(*.txt)'", true),
        ("command = 'exit 2', if = 'Bash(git push *)'", false),
        ("command = 'exit 2', async = true", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.home.write_file("not-executable", "exit 0");
        let hooks = format!("[[hooks.PreToolUse]]\nhooks = [{{ type = 'command', {fields} }}]\n");
        let _model = sandbox.start_model_with_settings(&hooks, [create_write_call("a.txt"), pass_reply()]);
        sandbox.run_ok("run --grant edit Work");
        assert_eq!(sandbox.has_path("a.txt"), !is_denied, "{fields}");
    }
}

#[test]
fn a_plugin_guard_that_cannot_run_denies_the_calls_that_it_matches() {
    let sandbox = Sandbox::new();
    let hooks =
        json!({"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [{"type": "prompt", "prompt": "Safe?"}]}]}});
    sandbox
        .write_file("kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#)
        .write_file("kit/hooks/hooks.json", hooks.to_string());
    sandbox.run_ok("plugin install ./kit");
    let _model = sandbox.start_model([create_write_call("a.txt"), pass_reply()]);
    sandbox.assert_no_changes("run --grant edit Work", 0).assert_stderr_contains("are denied");
}

#[test]
fn a_review_with_a_fail_verdict_exits_6() {
    for (verdicts, exit_code) in [(["", "", "FAIL"], 6), (["", "FAIL", ""], 6), (["FAIL", "", "PASS"], 0)] {
        let sandbox = Sandbox::new();
        let _model = sandbox.start_model(verdicts.map(|verdict| text_reply(&format!("Text.\nVERDICT: {verdict}"))));
        sandbox.run("run --json /review this").assert_run_ended(exit_code, "completed", 3);
    }
}

/// Configures an ACP agent that runs `script` in each turn without requesting permission, and then answers PASS.
#[cfg(unix)]
fn create_editing_agent(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write_file(".gitignore", "*.local\nnode_modules/\n")
        .write_file("clean.txt", "clean")
        .write_file("work.txt", "committed");
    sandbox.commit_all();
    sandbox
        .write_file("work.txt", "uncommitted")
        .write_file("notes.local", "ignored")
        .write_file(".git/hooks/pre-push", "hook");
    sandbox.write_file("node_modules/x.js", "dependency");
    sandbox
        .home
        .write_executable("agent.sh", include_str!("../../../fixtures/acp/agent.sh"))
        .write_file("edit.sh", script);
    let command = sandbox.home.path("agent.sh");
    sandbox.home.write_file(
        ".waggle/config.toml",
        format!("model = 'acp/stub'\n[acp.stub]\ncommand = {command:?}\nargs = ['runs']"),
    );
    sandbox
}

#[cfg(unix)]
#[test]
fn an_ungranted_edit_fails_the_run_and_its_old_content_is_backed_up() {
    for (script, flags, old_content) in [
        ("echo gone > work.txt", "", "uncommitted"),
        ("rm notes.local", "", "ignored"),
        ("rm notes.local", "--grant edit", "ignored"),
        ("echo gone > .git/hooks/pre-push", "--grant edit", "hook"),
        ("echo gone > work.txt; sleep 600", "--max-time 2s", "uncommitted"),
    ] {
        let sandbox = create_editing_agent(script);
        sandbox
            .run(&format!("run {flags} Review"))
            .assert_exit_code(1)
            .assert_stderr_contains("without a grant")
            .assert_stderr_contains("is backed up in");
        super::assert_backed_up(&sandbox, old_content);
    }
    create_editing_agent("echo gone > clean.txt")
        .run("run Review")
        .assert_exit_code(1)
        .assert_stderr_contains("`git restore`");
    create_editing_agent("echo gone > node_modules/x.js")
        .run("run Review")
        .assert_exit_code(1)
        .assert_stderr_contains("node_modules/x.js");
    let sandbox = create_editing_agent("echo new > new.local");
    sandbox.run_ok("run --grant edit Review");
    assert!(sandbox.home.list_directory(".waggle").iter().all(|name| !name.starts_with("run-snapshot")));
}

#[test]
fn a_review_fails_even_if_text_follows_its_verdict() {
    for reply_text in ["VERDICT: FAIL - two bugs", "VERDICT: FAIL\nThanks"] {
        let sandbox = Sandbox::new();
        let _model = sandbox.start_model([text_reply(reply_text)]);
        sandbox.run("run /review x").assert_exit_code(6);
    }
}
