use crate::support::Sandbox;
use crate::support::model::API_KEY;

const RUN_COMMAND: &str = "run --json --model acp/stub";

fn create_sandbox_with_agent(args: &str) -> Sandbox {
    let sandbox = Sandbox::new().with_env("OPENAI_API_KEY", API_KEY).with_env("GEMINI_API_KEY", "passed-on-purpose");
    sandbox.home.write_executable("agent.sh", include_str!("../../../fixtures/acp/agent.sh"));
    let command = sandbox.home.path("agent.sh");
    let args = Vec::from_iter(args.split_whitespace());
    sandbox.home.write_file(
        ".waggle/config.toml",
        format!("[acp.stub]\ncommand = {command:?}\nargs = {args:?}\nenv = ['GEMINI_API_KEY']"),
    );
    sandbox
}

#[test]
fn acp_agent_reuses_its_session_and_receives_only_its_configured_keys() {
    let sandbox = create_sandbox_with_agent("rejects");
    sandbox.run(&format!("{RUN_COMMAND} --max-turns 4 Judge-this")).assert_run_ended(5, "turn-limit", 4);
    let (received_messages, env) = (sandbox.home.read_file("heard"), sandbox.home.read_file("env"));
    assert_eq!(
        ["session/new", "session/prompt", "Judge-this", "You are Reviewer"]
            .map(|text| received_messages.matches(text).count()),
        [2, 4, 2, 1]
    );
    assert!(!env.contains(API_KEY) && env.contains("passed-on-purpose"));
    sandbox.assert_process_exited("../home/pid");
}

#[test]
fn agent_errors_are_distinguished_from_text_that_mentions_errors() {
    create_sandbox_with_agent("")
        .run(&format!("{RUN_COMMAND} Review"))
        .assert_run_ended(0, "consensus", 2)
        .assert_stdout_contains("rate limit");
    create_sandbox_with_agent("limited")
        .run(&format!("{RUN_COMMAND} Review"))
        .assert_run_ended(1, "terminal-error", 0)
        .assert_stderr_contains("usage limit");
    create_sandbox_with_agent("dies")
        .run(&format!("{RUN_COMMAND} Review"))
        .assert_run_ended(1, "terminal-error", 0)
        .assert_stderr_contains("exit status: 1");
    create_sandbox_with_agent("rejects").run(&format!("{RUN_COMMAND} Review")).assert_run_ended(5, "turn-limit", 8);
    let missing_agent = create_sandbox_with_agent("");
    missing_agent.home.delete_path("agent.sh");
    missing_agent
        .run(&format!("{RUN_COMMAND} Review"))
        .assert_run_ended(1, "terminal-error", 0)
        .assert_stderr_contains("cannot be started");
}

#[test]
fn large_prompt_or_unresponsive_agent_does_not_hang_the_run() {
    let sandbox = create_sandbox_with_agent("floods");
    sandbox
        .run_with_stdin(&format!("{RUN_COMMAND} --max-turns 1"), "+ a line of a diff\n".repeat(110_000))
        .assert_run_ended(5, "turn-limit", 1);
    assert!(sandbox.home.read_file("heard").len() > 2_000_000);
    for behavior in ["hoards", "hangs"] {
        let sandbox = create_sandbox_with_agent(behavior).with_env("WAGGLE_TIMEOUT", "1");
        sandbox.run(&format!("{RUN_COMMAND} Review")).assert_run_ended(1, "terminal-error", 0);
        sandbox.assert_process_exited("../home/pid");
    }
}

#[test]
fn permissions_follow_the_grants_and_an_ungranted_edit_is_an_error() {
    let sandbox = create_sandbox_with_agent("asks notes.txt");
    sandbox.assert_no_changes(&format!("{RUN_COMMAND} Fix"), 0).assert_stdout_contains("no grant covers it");
    let output = sandbox.run(&format!("{RUN_COMMAND} --grant edit Fix")).assert_run_ended(0, "consensus", 2);
    assert_eq!(output.extract_event_field("file-change", "path"), ["notes.txt"]);
    create_sandbox_with_agent("asks .env")
        .assert_no_changes(&format!("{RUN_COMMAND} --grant edit Fix"), 0)
        .assert_stdout_contains("may hold secrets");
    for flags in ["", "--grant terminal", "--grant edit:2"] {
        create_sandbox_with_agent("sneaks")
            .run(&format!("{RUN_COMMAND} {flags} Fix"))
            .assert_run_ended(1, "terminal-error", 0)
            .assert_stderr_contains("changed notes.txt without a grant");
    }
    let sandbox = create_sandbox_with_agent("");
    let log = std::fs::File::create(sandbox.path("run.log")).unwrap();
    assert!(sandbox.build_waggle_command(&format!("{RUN_COMMAND} Review")).stdout(log).status().unwrap().success());
}

#[test]
fn an_interruption_stops_the_agent_and_its_children() {
    let sandbox = create_sandbox_with_agent("hangs");
    let child = sandbox.build_waggle_command(&format!("{RUN_COMMAND} Review")).spawn().unwrap();
    sandbox.wait_for_file("../home/grandchild");
    sandbox.send_interrupt(&child);
    crate::support::Output::from(child.wait_with_output().unwrap()).assert_run_ended(1, "user-stop", 0);
    ["../home/pid", "../home/grandchild"].iter().for_each(|file| sandbox.assert_process_exited(file));
}

#[test]
fn acp_session_leaves_a_mode_that_approves_its_own_tool_calls() {
    let sandbox = create_sandbox_with_agent("auto");
    sandbox.run(&format!("{RUN_COMMAND} Review")).assert_run_ended(0, "consensus", 2);
    let received_messages = sandbox.home.read_file("heard");
    let (before_first_prompt, _) = received_messages.split_once("session/prompt").unwrap();
    assert!(before_first_prompt.contains(r#""modeId":"default""#), "{before_first_prompt}");
}
