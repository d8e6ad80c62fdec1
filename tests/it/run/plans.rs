use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::model::{Reply, list_tool_names, pass_reply, text_reply};

fn create_plan_config(model: &str, stop: &str) -> Value {
    let create_participant = |label| json!({"label": label, "model": model, "roleDescription": format!("Be the {label}"), "color": "violet", "icon": 1});
    json!({"mode": "sequential", "agents": [create_participant("Poet"), create_participant("Editor")], "stop": {"primary": stop, "maxTurnsSafety": 3}})
}

#[test]
fn config_parses_the_same_in_every_format_and_line_ending() {
    let sandbox = Sandbox::new();
    sandbox.start_model([pass_reply()]);
    let (json, toml) = (
        format!("{:#}", create_plan_config("$inherit", "user-stop")),
        toml::to_string(&create_plan_config("$inherit", "user-stop")).unwrap(),
    );
    let wrapped = json!({"id": "x", "config": create_plan_config("$inherit", "user-stop")}).to_string();
    let with_bom_and_crlf = |text: &str| format!("\u{feff}\r\n{}", text.replace('\n', "\r\n"));
    for text in [
        with_bom_and_crlf(&json),
        with_bom_and_crlf(&toml),
        toml.replace("maxTurnsSafety", "max-turns-safety").replace("violet", "Violet"),
        json,
        wrapped,
    ] {
        sandbox.write_file("pair", text);
        assert_eq!(
            sandbox
                .run("run --json --config pair Write")
                .assert_run_ended(0, "turn-limit", 3)
                .extract_event_field("turn-end", "agent"),
            ["Poet", "Editor", "Poet"]
        );
    }
}

#[test]
fn every_config_error_is_reported_with_its_key_path() {
    let sandbox = Sandbox::new();
    let agents =
        json!([{"label": 1, "model": "/m", "roleDescription": "", "color": "red"}, {"label": "", "model": "a/b "}, 7]);
    sandbox.write_file(
        "pair.json",
        json!({"mode": "parallel", "agents": agents, "stop": {"primary": "never", "maxTurnsSafety": 101}}).to_string(),
    );
    let output = sandbox
        .run("run --config pair.json Write")
        .assert_exit_code(1)
        .assert_stderr_contains("pair.json: found 11 validation errors");
    let paths = Vec::from_iter(output.stderr.lines().skip(1).map(|line| line.trim().split(':').next().unwrap()));
    let expected = "mode agents agents[0].label agents[0].model agents[0].color agents[1].model agents[1].roleDescription agents[1].color \
        agents[2] stop.primary stop.maxTurnsSafety";
    assert_eq!(paths.join(" "), expected);
}

#[test]
fn user_presets_override_builtins_and_project_presets_cannot() {
    let sandbox = Sandbox::new();
    let model = sandbox.start_model([pass_reply()]);
    let mut config_with_abilities = create_plan_config("$inherit", "consensus");
    config_with_abilities["abilities"] = json!(["terminal"]);
    sandbox.home.write_file(".waggle/presets/debate.json", create_plan_config("chat/own", "consensus").to_string());
    sandbox
        .write_file(".waggle/presets/code-review.json", config_with_abilities.to_string())
        .write_file(".waggle/presets/Poem.JSON", config_with_abilities.to_string());
    sandbox.write_file(".waggle/presets/loose.json", create_plan_config("acp/claude", "consensus").to_string());
    sandbox
        .temp_root
        .write_file("diary", "private")
        .create_symlink("project/.waggle/commands/diary.md", sandbox.temp_root.path("diary"));

    let listed = sandbox
        .run_ok("run --list --json")
        .assert_stderr_contains("code-review.json is ignored")
        .assert_stderr_contains("contains a symlink")
        .assert_output_lacks("private");
    assert_eq!(
        listed.extract_rows("presets", &["id", "source", "max_turns"]),
        ["code-review built-in 8", "debate user 3", "loose project 3", "poem project 3", "red-team built-in 8"]
    );
    assert_eq!(listed.extract_rows("workflows", &["id"]), ["plan-execute", "research-team", "review-pair"]);
    assert_eq!(listed.extract_rows("commands", &["id"]), ["decide", "draft", "plan", "research", "review"]);
    sandbox.run_ok("run Review").assert_stdout_contains("Architect");
    sandbox.run_ok("run -p debate Write").assert_stdout_contains("chat/own");
    model.take_request_bodies();
    sandbox.run_ok("run -p poem Write").assert_stderr_contains("pass `--grant terminal` to allow it");
    assert_eq!(list_tool_names(&model.take_request_bodies()[0]), ["Read", "List", "Search"]);
    sandbox
        .run("run -p loose Write")
        .assert_exit_code(3)
        .assert_stderr_contains("a project or plugin cannot select it");
    sandbox.run("run -p red-taem Write").assert_exit_code(1).assert_stderr_contains("did you mean `red-team`?");
}

#[test]
fn a_dry_run_shows_prompts_and_tools_and_calls_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_mcp_server(&[("find", "Finds notes")]);
    sandbox.run_ok("mcp add notes --agent claude-code -- ./server.sh silent");
    let args = "run --dry-run --grant edit:reviewer --grant notes Judge it";
    sandbox
        .assert_no_changes(args, 0)
        .assert_stdout_contains("You are Reviewer")
        .assert_stdout_contains("Judge it")
        .assert_stdout_contains("not set");
    let model = sandbox
        .start_model_with_settings("hooks.SessionStart = [{ hooks = [{ command = 'touch ran' }] }]", [pass_reply()]);
    let tools = sandbox.assert_no_changes(&format!("{args} --json"), 0).extract_rows("agents", &["tools"]);
    assert_eq!(
        tools,
        [r#"["Read","List","Search","mcp__notes__*"]"#, r#"["Read","List","Search","Write","Edit","mcp__notes__*"]"#]
    );
    assert!(model.take_request_bodies().is_empty() && !sandbox.home.has_path(".waggle/runs"));
}

#[test]
fn workflow_forwards_each_step_output_and_stops_at_a_failure() {
    let sandbox = Sandbox::new();
    let model = sandbox.start_model([
        text_reply("Findings"),
        text_reply("Draft answer\nVERDICT: FAIL"),
        text_reply("Final answer\nVERDICT: FAIL"),
    ]);
    let output = sandbox.run("run --json --workflow research-team Why?").assert_run_ended(6, "completed", 3);
    assert_eq!(output.extract_event_field("turn-end", "agent"), ["Researcher", "Synthesizer", "Reviewer"]);
    let last_request = model.take_request_bodies()[2].to_string();
    assert!(
        ["Why?", "Findings", "Draft answer", "step 3"].iter().all(|text| last_request.contains(text)),
        "{last_request}"
    );

    for failure in [Reply::HttpError(400, "A: b", json!({})), text_reply(""), Reply::OutputLimit("Half".to_owned())] {
        let model = sandbox.start_model([text_reply("Plan"), failure, text_reply("Done")]);
        sandbox
            .run("run --json -w plan-execute Tidy")
            .assert_run_ended(1, "terminal-error", 1)
            .assert_stderr_contains("Executor");
        assert_eq!(model.take_request_bodies().len(), 2);
        assert_eq!(sandbox.run_ok("run -q --resume").stdout, "Done\n");
    }
    sandbox.write_file(".waggle/workflows/odd.toml", "[[steps]]\nlabel = 'A'\n[[steps]]\nrole = 'b'\n");
    sandbox
        .run("run -w odd Tidy")
        .assert_exit_code(1)
        .assert_stderr_contains("steps[0].role")
        .assert_stderr_contains("steps[1].label");
    for name in ["research-team", "review-pair", "plan-execute"] {
        sandbox.run_ok(&format!("skill show {name}")).assert_stdout_contains(&format!("waggle run --workflow {name}"));
    }
}

#[test]
fn slash_commands_expand_the_task_and_select_the_plan() {
    let sandbox = Sandbox::new();
    let model = sandbox.start_model([pass_reply()]);
    sandbox.home.write_file(
        ".waggle/commands/rhyme.md",
        "\u{feff}---\r\npreset: red-team\r\n---\r\nRhyme $ARGUMENTS twice.\r\n",
    );
    sandbox.write_file("kit/commands/go.md", "Go on.").write_file("kit/plugin.json", r#"{"name": "kit"}"#);
    sandbox.run_ok("plugin install ./kit --agent claude-code");
    for (input, name, task) in [
        ("/research bees", "research-team", "sources: bees"),
        ("/draft a memo", "review-pair", "a memo"),
        ("/Review it", "review-pair", "its fix: it"),
        ("/plan a move", "plan-execute", "a move"),
        ("/decide on tabs", "debate", "on tabs"),
        ("/rhyme $ARGUMENTS", "red-team", "Rhyme $ARGUMENTS twice."),
        ("/kit:go far", "code-review", r"Go on.\n\nfar"),
        ("/go", "code-review", "Go on."),
        ("/etc/hosts is wrong", "code-review", "/etc/hosts is wrong"),
    ] {
        assert_eq!(sandbox.run_ok(&format!("run --json {input}")).extract_event_field("start", "name"), [name]);
        assert!(model.take_request_bodies()[0].to_string().contains(task), "{input}");
    }
    assert_eq!(
        sandbox.run_with_stdin("run --json", "/research bees").extract_event_field("start", "name"),
        ["code-review"]
    );
    sandbox.run("run /reserch bees").assert_exit_code(1).assert_stderr_contains("did you mean `research`?");
    sandbox.run("run /research").assert_exit_code(2);
}

#[test]
fn a_command_is_the_same_with_any_line_endings() {
    let sandbox = Sandbox::new();
    let run_dry = |line_ending: &str| {
        let text = "---\nworkflow: review-pair\n---\nWrite\n$ARGUMENTS\n".replace('\n', line_ending);
        sandbox.home.write_file(".waggle/commands/mine.md", text);
        sandbox.run_ok("run --model ollama/m --dry-run /mine this").assert_stdout_contains("review-pair").stdout
    };
    assert_eq!([run_dry("\r\n"), run_dry("\r")], [run_dry("\n"), run_dry("\n")]);
}
