//! How the ACP client handles incomplete, invalid and unknown messages.

use serde_json::{Value, json};

use crate::support::{Output, Sandbox};

const RUN_COMMAND: &str = "run --json --model acp/stub --max-turns 1";

/// Configures an agent that runs `turn_script` for each prompt. The script can call the functions of the fixture.
fn create_scripted_agent(turn_script: &str) -> Sandbox {
    let sandbox = Sandbox::new().with_env("WAGGLE_TIMEOUT", "20");
    sandbox
        .home
        .write_executable("agent.sh", include_str!("../../../fixtures/acp/scripted-agent.sh"))
        .write_file("turn.sh", turn_script);
    let command = sandbox.home.path("agent.sh");
    sandbox.home.write_file(".waggle/config.toml", format!("[acp.stub]\ncommand = {command:?}\nargs = ['1']"));
    sandbox
}

#[track_caller]
fn run_complete_turn(sandbox: &Sandbox, flags: &str) -> Output {
    sandbox.run(&format!("{RUN_COMMAND} {flags} Review")).assert_run_ended(5, "turn-limit", 1)
}

#[track_caller]
fn run_failing_turn(sandbox: &Sandbox) -> Output {
    sandbox.run(&format!("{RUN_COMMAND} Review")).assert_run_ended(1, "terminal-error", 0)
}

fn read_response(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.home.read_file("response")).unwrap()
}

/// Reports an edit of `notes.txt` as call `1`, and requests permission with `params` under `--grant edit`.
/// Returns the id of the selected option, or `cancelled`.
#[track_caller]
fn request_permission(params: impl std::fmt::Display) -> String {
    let sandbox = create_scripted_agent(&format!(
        r#"send_update '"sessionUpdate":"tool_call","toolCallId":"1","kind":"edit","locations":[{{"path":"notes.txt"}}]'
        call_method session/request_permission '{params}'"#
    ));
    run_complete_turn(&sandbox, "--grant edit");
    let outcome = &read_response(&sandbox)["result"]["outcome"];
    outcome["optionId"].as_str().or(outcome["outcome"].as_str()).unwrap().to_owned()
}

fn build_permission_params(tool_call: Value) -> Value {
    let options = ["allow_always", "reject_always", "allow_once", "reject_once"]
        .map(|kind| json!({"optionId": kind, "name": kind, "kind": kind}));
    json!({"sessionId": "s", "toolCall": tool_call, "options": options})
}

#[test]
fn invalid_permission_request_is_cancelled() {
    let valid_params = build_permission_params(json!({"toolCallId": "1", "title": "TITLE"}));
    assert_eq!(request_permission(&valid_params), "allow_once");
    for params in [
        build_permission_params(json!({"kind": "edit"})).to_string(),
        build_permission_params(json!("edit")).to_string(),
        json!({"toolCall": {"toolCallId": "1"}, "options": "allow_once"}).to_string(),
        json!({"toolCall": {"toolCallId": "1"}}).to_string(),
        valid_params.to_string().replace("TITLE", r"\ud83d"),
        "null".to_owned(),
        "[]".to_owned(),
        "7".to_owned(),
    ] {
        assert_eq!(request_permission(&params), "cancelled", "{params}");
    }
}

#[test]
fn always_options_and_unknown_options_are_never_selected() {
    let mut options = Vec::from(
        ["allow_always", "allow_session", "reject_always"].map(|kind| json!({"optionId": kind, "kind": kind})),
    );
    assert_eq!(request_permission(json!({"toolCall": {"toolCallId": "1"}, "options": options})), "cancelled");
    options.push(json!({"optionId": "once", "kind": "allow_once"}));
    assert_eq!(request_permission(json!({"toolCall": {"toolCallId": "1"}, "options": options})), "once");
}

#[test]
fn tool_call_with_an_unknown_kind_is_refused() {
    for tool_call in [
        json!({"toolCallId": "2"}),
        json!({"toolCallId": "2", "kind": "deploy"}),
        json!({"toolCallId": "1", "kind": "deploy"}),
        json!({"toolCallId": "1", "kind": 7}),
    ] {
        assert_eq!(request_permission(build_permission_params(tool_call.clone())), "reject_once", "{tool_call}");
    }
}

#[test]
fn paths_are_checked_in_items_that_do_not_match_the_schema() {
    for (path, expected_option) in [("notes.txt", "allow_once"), (".env", "reject_once")] {
        for tool_call in [
            json!({"toolCallId": "1", "locations": [7, {"path": path, "line": "first"}]}),
            json!({"toolCallId": "1", "content": [{"type": "diff", "path": path}]}),
            json!({"toolCallId": "1", "content": [{"type": "patch", "path": path}]}),
            json!({"toolCallId": "1", "rawInput": {"filePath": path}}),
        ] {
            assert_eq!(request_permission(build_permission_params(tool_call.clone())), expected_option, "{tool_call}");
        }
    }
}

#[test]
fn completed_edit_is_checked_even_if_its_update_does_not_match_the_schema() {
    for fields in [r#""toolCallId":"1""#, r#""toolCallId":1"#, r#""toolCallId":"1","isRefused":true"#] {
        let sandbox = create_scripted_agent(&format!(
            r#"send_update '"sessionUpdate":"tool_call",{fields},"kind":"edit","status":"completed","content":[{{"path":"a.txt"}}]'"#
        ));
        run_failing_turn(&sandbox).assert_stderr_contains("changed a.txt without a grant");
    }
}

#[test]
fn unknown_updates_and_methods_do_not_end_the_session() {
    let sandbox = create_scripted_agent(
        r#"send_text before
        send_update '"sessionUpdate":"future_update","value":1'
        send_update '"sessionUpdate":"agent_message_chunk","content":{"type":"video"}'
        send '"method":"session/update","params":7'
        send '"method":"future/notification"'
        send '"id":999,"result":{}'
        call_method fs/read_text_file '{"sessionId":"s","path":"notes.txt"}'
        send_update '"sessionUpdate":"agent_message_chunk","content":{"text":" after"}'"#,
    );
    let output = run_complete_turn(&sandbox, "");
    assert_eq!(output.extract_event_field("text", "text").concat().trim_end(), "before after\nVERDICT: PASS");
    assert_eq!(read_response(&sandbox)["error"], json!({"code": -32601, "message": "Method not found"}));
}

#[test]
fn all_updates_are_applied_in_order_if_the_agent_exits_after_its_response() {
    let sandbox = create_scripted_agent(
        r#"for index in $(seq 2000); do send_text "$index,"; done
        send_response "$response"
        exit"#,
    );
    let expected_text: String = (1..=2000).map(|index| format!("{index},")).collect();
    assert_eq!(run_complete_turn(&sandbox, "").extract_event_field("text", "text").concat().trim_end(), expected_text);
}

#[test]
fn read_timeout_restarts_at_each_message() {
    let sandbox = create_scripted_agent(r#"for index in $(seq 12); do sleep 0.25; send '"method":"ping"'; done"#);
    run_complete_turn(&sandbox.with_env("WAGGLE_TIMEOUT", "2"), "");
    let sandbox = create_scripted_agent("echo waiting >&2; sleep 600").with_env("WAGGLE_TIMEOUT", "1");
    run_failing_turn(&sandbox).assert_stderr_contains("no data received for 1 s").assert_stderr_contains("waiting");
}

#[test]
fn failed_turn_reports_its_cause() {
    for (turn_script, expected_messages) in [
        ("echo out of memory >&2; exit 3", ["exited without responding (exit status: 3)", "out of memory"]),
        (r#"response='"error":{"code":-32000,"message":"No account"}'"#, ["an error: No account", "sign in with"]),
        (r#"response='"error":{"code":-32000,"data":"expired"}'"#, [r#"an error: "expired""#, "sign in with"]),
        (r#"response='"result":{"stopReason":"refusal"}'"#, ["stop reason", "`refusal`"]),
        (r#"response='"result":{"stopReason":"future_reason"}'"#, ["stop reason", "`future_reason`"]),
    ] {
        let output = run_failing_turn(&create_scripted_agent(turn_script));
        output.assert_stderr_contains(expected_messages[0]).assert_stderr_contains(expected_messages[1]);
    }
}

#[test]
fn unsupported_protocol_version_is_refused() {
    for version in ["0", "2", "\"1\""] {
        let sandbox = create_scripted_agent("");
        sandbox.home.replace_in_file(".waggle/config.toml", "['1']", &format!("['{version}']"));
        run_failing_turn(&sandbox).assert_stderr_contains(&format!("uses ACP version {version}, but"));
        assert!(!sandbox.home.read_file("received").contains("session/new"));
    }
}

#[test]
fn usage_is_read_from_a_result_with_a_null_error() {
    let sandbox = create_scripted_agent(
        r#"response='"error":null,"result":{"stopReason":"end_turn","usage":{"inputTokens":12345,"outputTokens":6789}}'"#,
    );
    run_complete_turn(&sandbox, "").assert_stdout_contains(":12345").assert_stdout_contains(":6789");
}

#[test]
fn session_is_cancelled_after_a_complete_or_aborted_turn() {
    let expected_message = json!({"jsonrpc": "2.0", "method": "session/cancel", "params": {"sessionId": "s"}});
    for (turn_script, flags, reason) in [("", "", "turn-limit"), ("continue", "--max-time 2s", "budget")] {
        let sandbox = create_scripted_agent(turn_script);
        let output = sandbox.run(&format!("{RUN_COMMAND} {flags} Review"));
        assert!(output.extract_event_field("end", "reason")[0].starts_with(reason));
        let received = sandbox.home.read_file("received");
        assert_eq!(serde_json::from_str::<Value>(received.lines().last().unwrap()).unwrap(), expected_message);
    }
}
