use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::model::{Reply, list_tool_names, pass_reply, text_reply, tool_call};
use crate::support::{Output, Sandbox};

#[test]
fn turns_are_labeled_and_model_output_is_escaped() {
    let sandbox = Sandbox::new();
    sandbox.start_model([
        text_reply("Look \x1b]0;title\x07 ![x](http://a.example/x) <img src=x>\r\nVERDICT: PASS"),
        text_reply("**Sound**, as `a<b`.\nVERDICT: PASS"),
    ]);
    let output = sandbox
        .run_ok("run --color always --markdown out/run.md Review")
        .assert_stdout_contains("\x1b[94m● Architect")
        .assert_stdout_contains("Consensus: PASS, after 2 turns");
    output.assert_stdout_contains(r"\u{1b}]0;title").assert_output_lacks("\x07");
    let page = sandbox.read_file("out/run.md");
    assert!(
        page.contains("```text\nLook ") && page.contains("> **Sound**, as `a<b`.") && !page.contains('\x1b'),
        "{page}"
    );
    sandbox
        .run_ok("run --show --markdown again.md")
        .assert_stdout_contains("● Reviewer")
        .assert_stdout_contains("Sound");
    assert_eq!(sandbox.read_file("again.md"), page);
    sandbox.run_ok("run -q Review").assert_stdout_contains("Consensus").assert_output_lacks("Sound");
}

#[test]
fn task_is_read_from_arguments_a_file_and_stdin() {
    let sandbox = Sandbox::new();
    sandbox.start_model([pass_reply()]);
    sandbox.write_file("task.md", "\u{feff}From a file\r\n");
    assert_eq!(
        sandbox.run_with_stdin("run --json -f task.md Some words", "+ piped\n").extract_event_field("start", "task"),
        ["Some words\n\nFrom a file\n\n+ piped"]
    );
    assert_eq!(sandbox.run("run --json").assert_exit_code(2).filter_events("error")[0]["error"]["code"], "usage");

    sandbox.run_with_stdin("run --json Review -", "\n").assert_exit_code(2).assert_stderr_contains("is empty");
    sandbox
        .run_with_stdin("run --json Review", "")
        .assert_run_ended(0, "consensus", 2)
        .assert_stderr_contains("stdin is empty, so the task consists only of the arguments");
    sandbox.run("run --json Review").assert_run_ended(0, "consensus", 2).assert_output_lacks("empty");

    let mut child = sandbox.build_waggle_command("run --json Review").stdin(Stdio::piped()).spawn().unwrap();
    let _open_stdin = child.stdin.take();
    Output::from(child.wait_with_output().unwrap())
        .assert_run_ended(0, "consensus", 2)
        .assert_stderr_contains("no data received on stdin");
}

#[test]
fn stdin_data_after_the_start_fails_the_run() {
    let sandbox = Sandbox::new();
    sandbox.start_model([
        tool_call("Bash", json!({"command": "echo > begun; until [ -e sent ]; do sleep 0.05; done"})),
        pass_reply(),
    ]);
    let mut child =
        sandbox.build_waggle_command("run --json --grant terminal Review").stdin(Stdio::piped()).spawn().unwrap();
    sandbox.wait_for_file("begun");
    child.stdin.take().unwrap().write_all(b"+ the diff").unwrap();
    sandbox.write_file("sent", "");
    Output::from(child.wait_with_output().unwrap())
        .assert_run_ended(1, "terminal-error", 0)
        .assert_stderr_contains("did not receive it");
}

#[test]
fn a_run_resumes_where_it_stopped() {
    let sandbox = Sandbox::new();
    sandbox.run("run --resume").assert_exit_code(1).assert_stderr_contains("no run");
    let write = tool_call("Write", json!({"file_path": "a", "content": ""}));
    let model = sandbox.start_model([
        text_reply("First words.\nVERDICT: PASS"),
        write,
        Reply::HttpError(400, "A: b", json!({})),
        pass_reply(),
    ]);
    let id = sandbox
        .run("run --json --grant edit The-task")
        .assert_run_ended(1, "terminal-error", 1)
        .extract_event_field("end", "id")
        .remove(0);
    let transcript = format!(".waggle/runs/{id}.jsonl");
    assert_eq!(sandbox.home.get_mode(&transcript), 0o600);
    sandbox.home.write_file(&transcript, sandbox.home.read_file(&transcript) + r#"{"event":"turn-st"#);
    model.take_request_bodies();
    sandbox
        .with_directory(sandbox.temp_root.path("other"))
        .run(&format!("run --resume {id}"))
        .assert_exit_code(2)
        .assert_stderr_contains("belongs to");

    // The failed turn changed a file, so consensus requires one more turn.
    let output = sandbox.run("run --json --resume").assert_run_ended(0, "consensus", 3);
    assert_eq!(output.filter_events("end")[0]["usage"][0]["output_tokens"], 20);
    let first_request = &model.take_request_bodies()[0];
    assert!(
        first_request.to_string().contains("The-task")
            && first_request.to_string().contains("First words.")
            && list_tool_names(first_request).contains(&"Write")
    );
    sandbox.run(&format!("run --json --resume {id}")).assert_run_ended(0, "consensus", 3);
    assert!(model.take_request_bodies().is_empty());
    sandbox.run(&format!("run --json --resume {id} And the tests?")).assert_run_ended(0, "consensus", 5);
    assert!(model.take_request_bodies()[0].to_string().contains("And the tests?"));

    sandbox.start_model([text_reply("More.")]);
    sandbox.run("run --json --max-turns 1 Again").assert_run_ended(5, "turn-limit", 1);
    sandbox.run("run --json --resume --max-turns 2").assert_run_ended(5, "turn-limit", 3);
    sandbox.home.replace_in_file(&transcript, r#""version":1"#, r#""version":2"#);
    sandbox.run(&format!("run --show {id}")).assert_exit_code(1).assert_stderr_contains("newer");
}

#[test]
fn interrupt_terminates_all_child_processes() {
    let sandbox = Sandbox::new();
    sandbox.write_mcp_server(&[("find", "Finds notes")]);
    sandbox.run_ok("mcp add notes --agent claude-code -- ./server.sh lingers");
    let hook = "hooks.SessionEnd = [{ hooks = [{ command = 'cat > ended' }] }]";
    sandbox.start_model_with_settings(
        hook,
        [pass_reply(), tool_call("Bash", json!({"command": "trap '' TERM INT; sleep 600 & echo $! > busy; wait"}))],
    );
    let child = sandbox.build_waggle_command("run --json --grant terminal,notes Work").spawn().unwrap();
    sandbox.wait_for_file("busy");
    sandbox.run("run --resume").assert_exit_code(1).assert_stderr_contains("still in progress");
    sandbox.send_interrupt(&child);
    Output::from(child.wait_with_output().unwrap()).assert_run_ended(1, "user-stop", 1);
    ["busy", "pid"].iter().for_each(|file| sandbox.assert_process_exited(file));
    assert!(sandbox.read_file("ended").contains("user-stop"));
}

#[test]
fn context_overflow_is_truncated_and_reported() {
    let sandbox = Sandbox::new();
    sandbox.write_file("big.txt", "a line of the file\n".repeat(5000));
    let small_provider = "providers.small = { protocol = 'openai-chat', base-url = 'URL/v1', context-tokens = 8000 }";
    let reads = std::iter::repeat_n(tool_call("Read", json!({"file_path": "big.txt"})), 5);
    let model = sandbox.start_model_with_settings(
        small_provider,
        reads.chain([tool_call("Task", json!({"offset": 5000, "limit": 1})), text_reply(&"Words. ".repeat(2000))]),
    );
    let task: String = (1..=9000).map(|number| format!("+ line {number}\n")).collect();
    let output = sandbox
        .run_with_stdin("run --json -m small/m", task)
        .assert_run_ended(5, "turn-limit", 8)
        .assert_stderr_contains("truncated to fit the context window: the task");
    assert!(output.extract_event_field("tool-result", "text")[5].starts_with("+ line 5000\n"));
    let truncations = output.extract_event_field("cut", "what").join(", ");
    assert!(
        ["earlier tool results", "turn 1", "the first 2 turns"].iter().all(|section| truncations.contains(section)),
        "{truncations}"
    );
    for request in model.take_request_bodies().iter().map(ToString::to_string) {
        assert!(
            request.len() < 8000 * 3 + 2000 && request.contains("cut to fit") && request.contains("+ line 9000"),
            "{}",
            request.len()
        );
    }
}
