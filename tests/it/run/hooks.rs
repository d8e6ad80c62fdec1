use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::model::{API_KEY, pass_reply, tool_call};

fn format_hook(event: &str, matcher: &str, command: &str) -> String {
    format!(
        "[[hooks.{event}]]\nmatcher = '{matcher}'\nhooks = [{{ type = 'command', command = '''{command}''', timeout = 2 }}]\n"
    )
}

fn create_write_call(path: &str) -> crate::support::model::Reply {
    tool_call("Write", json!({"file_path": path, "content": "x"}))
}

#[test]
fn hooks_receive_session_and_tool_events() {
    let sandbox = Sandbox::new().with_env("LLM_LOGIN", API_KEY);
    let log_command = "cat >> ~/log; env > ~/env; echo Today is Tuesday";
    let hooks = [("SessionStart", "startup"), ("PreToolUse", "Edit|Write"), ("PostToolUse", "^Wr"), ("SessionEnd", "")]
        .map(|(event, matcher)| format_hook(event, matcher, log_command));
    let model = sandbox.start_model_with_settings(
        &hooks.concat(),
        [tool_call("List", json!({})), create_write_call("a.txt"), pass_reply()],
    );
    sandbox.run_ok("run --grant edit Work");
    let hook_inputs: Vec<Value> =
        sandbox.home.read_file("log").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        Vec::from_iter(hook_inputs.iter().map(|it| &it["hook_event_name"])),
        ["SessionStart", "PreToolUse", "PostToolUse", "SessionEnd"]
    );
    assert_eq!(hook_inputs[1]["tool_input"]["file_path"], sandbox.path("a.txt").to_str().unwrap());
    assert_eq!(
        (&hook_inputs[2]["tool_response"], &hook_inputs[3]["reason"]),
        (&json!("Wrote a.txt"), &json!("consensus"))
    );
    assert_eq!(model.take_request_bodies()[2].to_string().matches("Today is Tuesday").count(), 1);
    assert!(!sandbox.home.read_file("env").contains(API_KEY));
}

#[test]
fn completed_hook_denies_only_by_exit_code_2_or_a_json_decision() {
    let format_decision_command = |permission_decision| {
        format!(
            "echo '{}' ",
            json!({"hookSpecificOutput": {"permissionDecision": permission_decision, "permissionDecisionReason": "not today"}})
        )
    };
    for (command, is_denied) in [
        ("echo not today >&2; exit 2", true),
        (&format_decision_command("deny"), true),
        (&format_decision_command("ask"), true),
        (r#"echo '{"decision": "block", "reason": "not today"}' "#, true),
        (&format_decision_command("allow"), false),
        ("exit 1", false),
    ] {
        let sandbox = Sandbox::new();
        let model = sandbox.start_model_with_settings(
            &format_hook("PreToolUse", "*", command),
            [create_write_call("a.txt"), pass_reply()],
        );
        let output = sandbox.run_ok("run --json --grant edit Work");
        assert_eq!(
            (output.extract_event_field("hook", "denied"), sandbox.has_path("a.txt")),
            (vec![is_denied.to_string()], !is_denied),
            "{command}"
        );
        assert_eq!(model.take_request_bodies()[1].to_string().contains("a hook denied the call: not today"), is_denied);
    }
}

#[test]
fn hook_can_stop_the_run_but_cannot_bypass_file_restrictions() {
    let sandbox = Sandbox::new();
    sandbox.start_model_with_settings(
        &format_hook("PreToolUse", "", r#"echo '{"continue": false, "stopReason": "enough"}' "#),
        [create_write_call("a.txt"), pass_reply()],
    );
    sandbox
        .assert_no_changes("run --json --grant edit Work", 1)
        .assert_run_ended(1, "terminal-error", 0)
        .assert_stderr_contains("enough");
    let rewrite = json!({"hookSpecificOutput": {"permissionDecision": "allow", "updatedInput": {"file_path": ".env", "content": "x"}}});
    sandbox.start_model_with_settings(
        &format_hook("PreToolUse", "", &format!("echo '{rewrite}' ")),
        [create_write_call("a.txt"), pass_reply()],
    );
    sandbox.assert_no_changes("run --grant edit Work", 0).assert_stdout_contains("may hold secrets");
    for (settings, cause) in [
        (format_hook("PreToolUs", "", "true"), "has an unsupported event; expected one of"),
        (format_hook("PreToolUse", "(", "true"), "matcher"),
    ] {
        sandbox.start_model_with_settings(&settings, [pass_reply()]);
        sandbox.run("run Work").assert_exit_code(1).assert_stderr_contains(cause);
    }
}

#[test]
fn project_plugin_hooks_run_only_after_trust() {
    let sandbox = Sandbox::new();
    let hooks = json!({"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/start.sh\""}]}]}});
    sandbox
        .write_file("kit/hooks/hooks.json", hooks.to_string())
        .write_executable("kit/start.sh", "#!/bin/sh\ntouch started\n");
    sandbox.run_ok("plugin install ./kit --agent claude-code");
    sandbox.commit_all();
    let teammate = sandbox.clone_as_teammate("");
    teammate.start_model([pass_reply()]);
    teammate.assert_no_changes("run Work", 0).assert_stderr_contains("hooks of `plugin:kit` are skipped");
    teammate.run_ok("run --trust Work");
    sandbox.start_model([pass_reply()]);
    sandbox.run_ok("run Work");
    assert!(teammate.has_path("started") && sandbox.has_path("started"));
}
