use serde_json::json;

use crate::support::Sandbox;
use crate::support::model::{API_KEY, PROVIDERS, Reply, pass_reply, tool_call};

#[test]
fn each_protocol_streams_calls_tools_and_counts_tokens() {
    let sandbox = Sandbox::new();
    sandbox.write_file("notes.txt", "the moon is cheese");
    for provider in PROVIDERS {
        let model = sandbox.start_model([tool_call("Read", json!({"file_path": "notes.txt"})), pass_reply()]);
        let output =
            sandbox.run(&format!("run --json --model {provider}/m Review")).assert_run_ended(0, "consensus", 2);
        assert_eq!(output.extract_event_field("text", "text")[..2].concat(), "It holds.\nVERDICT: PASS");
        let usage = &output.filter_events("end")[0]["usage"][0];
        let counts =
            ["input_tokens", "cached_tokens", "output_tokens", "tool_calls"].map(|key| usage[key].as_u64().unwrap());
        assert_eq!(counts, [200, 80, 20, 1], "{provider}");
        let request_bodies = Vec::from_iter(model.take_request_bodies().iter().map(ToString::to_string));
        assert!(
            request_bodies[1].contains("the moon is cheese") && request_bodies[2].contains("It holds."),
            "{request_bodies:?}"
        );
        assert_eq!(request_bodies[1].matches("cache_control").count(), if provider == "claude" { 3 } else { 0 });
        assert!(!request_bodies[0].contains("temperature"));
    }
}

#[test]
fn truncated_stream_is_not_accepted_as_a_complete_response() {
    let sandbox = Sandbox::new();
    for provider in PROVIDERS {
        let run = || sandbox.run(&format!("run --json --max-turns 2 --model {provider}/m Review"));
        for missing_bytes in [0, 100] {
            sandbox
                .start_model([pass_reply(), Reply::IncompleteStream("Fine.\nVERDICT: PASS".to_owned(), missing_bytes)]);
            run().assert_run_ended(1, "terminal-error", 1).assert_stderr_contains("before the response was complete");
        }
        sandbox.start_model([pass_reply(), Reply::OutputLimit("Fine.\nVERDICT: PASS".to_owned())]);
        run().assert_run_ended(5, "turn-limit", 2).assert_stderr_contains("output limit");
    }
}

#[test]
fn only_transient_failures_are_retried_up_to_a_limit() {
    let sandbox = Sandbox::new();
    let create_error_reply = |status, header, code| {
        Reply::HttpError(status, header, json!({"error": {"message": "Slow down", "code": code}}))
    };
    for provider in PROVIDERS {
        sandbox.start_model([
            create_error_reply(429, "Retry-After: 0", ""),
            create_error_reply(529, "retry-after-ms: 10", ""),
            pass_reply(),
        ]);
        let output =
            sandbox.run(&format!("run --json --model {provider}/m Review")).assert_run_ended(0, "consensus", 2);
        assert_eq!(output.assert_stderr_contains("429 Too Many Requests: Slow down").filter_events("retry").len(), 2);
    }
    for (reply, request_count) in [
        (create_error_reply(429, "Retry-After: 0", ""), 4),
        (create_error_reply(429, "Retry-After: 3600", ""), 1),
        (create_error_reply(429, "Retry-After: 0", "insufficient_quota"), 1),
        (create_error_reply(401, "Retry-After: 0", ""), 1),
        (create_error_reply(307, "Location: /elsewhere", ""), 1),
    ] {
        let model = sandbox.start_model([reply]);
        sandbox.run("run --json Review").assert_run_ended(1, "terminal-error", 0);
        assert_eq!(model.take_request_bodies().len(), request_count);
    }
    sandbox.start_model([Reply::Stall]);
    sandbox
        .with_env("WAGGLE_TIMEOUT", "1")
        .run("run --json Review")
        .assert_run_ended(1, "terminal-error", 0)
        .assert_stderr_contains("no data received for 1 s");
}

#[test]
fn model_precedence_is_flag_then_environment_then_config() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run Review")
        .assert_exit_code(2)
        .assert_stderr_contains("no model is set")
        .assert_stderr_contains("WAGGLE_MODEL");
    let model = sandbox.start_model([pass_reply()]);
    let sandbox_with_variable = sandbox.with_env("WAGGLE_MODEL", "chat/vendor/mistral-medium");
    for (sandbox, flag, name) in [
        (&sandbox, "", "m"),
        (&sandbox_with_variable, "", "vendor/mistral-medium"),
        (&sandbox_with_variable, "-m responses/a::codex-max", "a::codex-max"),
    ] {
        sandbox.run_ok(&format!("run {flag} Review"));
        let request = &model.take_request_bodies()[0];
        assert_eq!(request["model"], name);
        assert!(request.get("reasoning_effort").is_none() && request["reasoning"]["effort"].is_null(), "{request}");
    }
    sandbox.run("run -m nowhere/m Review").assert_exit_code(2).assert_stderr_contains("[providers.nowhere]");
    sandbox.run("run -m anthropic/m Review").assert_exit_code(1).assert_stderr_contains("ANTHROPIC_API_KEY is not set");
    for (api_key, code_point) in [("sk-…", "U+2026"), ("sk-one\ntwo", "U+000A"), ("\u{feff}sk-one", "U+FEFF")] {
        let output =
            sandbox.with_env("ANTHROPIC_API_KEY", api_key).run("run -m anthropic/m Review").assert_exit_code(2);
        output.assert_stderr_contains(&format!("ANTHROPIC_API_KEY contains {code_point}")).assert_output_lacks("sk-");
    }
    sandbox.run("run --offline -m openai/m Review").assert_exit_code(1).assert_stderr_contains("offline");
}

#[test]
fn api_key_is_sent_only_to_its_provider() {
    let sandbox = Sandbox::new()
        .with_env("LLM_LOGIN", API_KEY)
        .with_env("COPY", format!("x{API_KEY}"))
        .with_env("GITHUB_TOKEN", "other-secret");
    sandbox.write_file("leak.txt", API_KEY);
    let key_echo_reply = Reply::HttpError(401, "A: b", json!({"error": {"message": format!("{API_KEY} is wrong")}}));
    let model =
        sandbox.start_model([tool_call("Bash", json!({"command": "env > seen; cat leak.txt"})), key_echo_reply]);
    let output = sandbox
        .run("run --json -m keyed/m --grant terminal Review")
        .assert_run_ended(1, "terminal-error", 0)
        .assert_output_lacks(API_KEY);
    assert_eq!(output.extract_event_field("tool-result", "text"), ["${LLM_LOGIN}"]);
    let child_environment = sandbox.read_file("seen");
    assert!(
        child_environment.contains("PATH=")
            && !child_environment.contains(API_KEY)
            && !child_environment.contains("other-secret"),
        "{child_environment}"
    );
    for request in model.0.unread_requests() {
        assert_eq!(request.headers["authorization"], format!("Bearer {API_KEY}"));
        assert!(!String::from_utf8_lossy(&request.body).contains(API_KEY));
    }
    assert!(!format!("{:?}", sandbox.home.take_snapshot(".")).contains(API_KEY));

    let model = sandbox.start_model([pass_reply()]);
    sandbox.run_ok("run Review");
    assert!(!model.0.unread_requests()[0].headers.contains_key("authorization"));
    sandbox
        .with_env("ANTHROPIC_BASE_URL", &model.0.url)
        .with_env("ANTHROPIC_API_KEY", API_KEY)
        .run_ok("run -m anthropic/m Review");
    let request = &model.0.unread_requests()[0];
    assert_eq!((&*request.target, &*request.headers["x-api-key"]), ("/v1/messages", API_KEY));
    sandbox
        .with_env("OPENAI_BASE_URL", "http://models.example")
        .with_env("OPENAI_API_KEY", API_KEY)
        .run("run -m openai/m Review")
        .assert_exit_code(2)
        .assert_stderr_contains("unencrypted");
}

#[test]
fn provider_config_adds_fields_to_the_request_body() {
    let sandbox = Sandbox::new();
    for protocol in ["openai-chat", "openai-responses", "anthropic", "gemini"] {
        let table = format!(
            "[providers.own]\nprotocol = '{protocol}'\nbase-url = 'URL/v1'\nmax-output-tokens = 777\nextra-body.seed = 4"
        );
        let model = sandbox.start_model_with_settings(&table, [pass_reply()]);
        sandbox.run_ok("run -m own/m Review");
        let request = &model.take_request_bodies()[0];
        assert!(request["seed"] == 4 && request.to_string().contains(":777"), "{request}");
    }
}

#[test]
fn each_request_has_the_previous_request_as_its_prefix() {
    let sandbox = Sandbox::new();
    let model = sandbox.start_model([crate::support::model::text_reply("More.")]);
    sandbox.run("run --max-turns 5 Review").assert_exit_code(5);
    let request_bodies = model.take_request_bodies();
    for (earlier, later) in request_bodies.iter().zip(&request_bodies[2..]) {
        assert!(later["messages"].as_array().unwrap().starts_with(earlier["messages"].as_array().unwrap()));
        assert_eq!(later["tools"], earlier["tools"]);
    }
}
