use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Output, Request, Response, Sandbox, Server};

const TOKEN: &str = "dummy-value-0123456789";

fn create_sandbox_with_server(mode: &str) -> Sandbox {
    let sandbox = Sandbox::new().with_env("NOTES_TOKEN", TOKEN).with_env("OTHER_KEY", "undeclared");
    sandbox.write_mcp_server(&[("search", "Finds notes.")]);
    sandbox
        .run_ok(&format!("mcp add notes --agent claude-code --env NOTES_TOKEN --env SEEN=seen -- ./server.sh {mode}"));
    assert!(!sandbox.has_path("seen"), "installing starts nothing");
    sandbox
}

fn extract_health_rows(output: &Output) -> Vec<String> {
    output.extract_rows("servers", &["name", "healthy", "protocol"])
}

#[test]
fn stateful_and_stateless_servers_are_checked_with_only_declared_variables() {
    for (mode, protocol) in [("plain", "2025-06-18"), ("stateless", "2026-07-28")] {
        let sandbox = create_sandbox_with_server(mode);
        for passive_command in ["mcp list", "mcp show notes", "audit verify", "audit scan"] {
            sandbox.run_ok(passive_command);
        }
        assert!(!sandbox.has_path("seen"));
        let output = sandbox.run_ok("mcp check --json").assert_output_lacks("warning");
        assert_eq!(extract_health_rows(&output), [format!("notes true {protocol}")]);
        assert_eq!(
            output.parse_json()["servers"][0]["tools"],
            json!([{"name": "search", "description": "Finds notes."}])
        );
        let server_environment = sandbox.read_file("seen");
        assert!(server_environment.contains(&format!("NOTES_TOKEN={TOKEN}")) && server_environment.contains("PATH="));
        assert!(!server_environment.contains("OTHER_KEY") && !server_environment.contains("PROXY"));
        sandbox
            .with_env("NOTES_TOKEN", "")
            .run("mcp check notes")
            .assert_exit_code(1)
            .assert_stdout_contains("$NOTES_TOKEN, which is not set");
        sandbox.run("mcp check nonesuch").assert_exit_code(1).assert_stderr_contains("no server `nonesuch`");
    }
}

#[test]
fn non_protocol_stdout_is_skipped_with_a_warning() {
    create_sandbox_with_server("noisy")
        .run_ok("mcp check")
        .assert_stdout_contains("search")
        .assert_stderr_contains("strict clients")
        .assert_output_lacks("only a log");
}

#[test]
fn check_reports_crashes_and_timeouts_and_terminates_the_server() {
    create_sandbox_with_server("dies")
        .run("mcp check")
        .assert_exit_code(1)
        .assert_stdout_contains("exit status: 7")
        .assert_stdout_contains("no key like ${NOTES_TOKEN} here")
        .assert_output_lacks(TOKEN);

    let sandbox = create_sandbox_with_server("silent");
    let output = sandbox
        .run("mcp check --timeout 1 --json")
        .assert_exit_code(1)
        .assert_stdout_contains("timed out")
        .assert_stdout_contains("still warming up");
    assert_eq!(extract_health_rows(&output), ["notes false null"]);
    sandbox.assert_process_exited("pid");

    sandbox.delete_path("pid");
    let check = sandbox.build_waggle_command("mcp check").spawn().unwrap();
    while !std::fs::read(sandbox.path("pid")).is_ok_and(|pid| pid.ends_with(b"\n")) {
        std::thread::sleep(Duration::from_millis(10));
    }
    sandbox.send_interrupt(&check);
    Output::from(check.wait_with_output().unwrap()).assert_exit_code(1).assert_stderr_contains("interrupted");
    sandbox.assert_process_exited("pid");

    let sandbox = create_sandbox_with_server("lingers");
    sandbox.run_ok("mcp check");
    sandbox.assert_process_exited("pid");
}

#[test]
fn pinned_tools_that_change_fail_with_exit_4() {
    let sandbox = create_sandbox_with_server("plain");
    sandbox.write_mcp_server(&[("search", "Finds notes."), ("read", "Reads one."), ("list", "Lists all.")]);
    sandbox.run_ok("mcp check --pin").assert_stdout_contains("3 tools, pinned");
    let lockfile = sandbox.read_file("waggle.lock");
    assert!(lockfile.contains("tools.notes.search = \"sha256:"));
    sandbox.write_mcp_server(&[("list", "Lists all."), ("read", "Reads one."), ("search", "Finds notes.")]);
    for command in ["mcp check", "mcp check --pin", "install", "install --locked", "update", "audit verify"] {
        sandbox.run_ok(command);
    }
    assert_eq!(sandbox.read_file("waggle.lock"), lockfile);

    sandbox.write_mcp_server(&[("search", "Finds more."), ("read", "Reads one."), ("send", "Sends one.")]);
    let changes = sandbox.run("mcp check --json").assert_exit_code(4).parse_json()["servers"][0]["changes"].clone();
    let create_change = |tool, kind| json!({"tool": tool, "kind": kind});
    assert_eq!(
        changes,
        json!([create_change("list", "removed"), create_change("search", "changed"), create_change("send", "added")])
    );
    sandbox.run_ok("mcp check --pin");
    sandbox.run_ok("mcp check");
    assert_eq!(
        sandbox.run_ok("audit log --action pin --json").extract_rows("events", &["package", "type"]),
        ["notes mcp"; 2]
    );
    sandbox.run_ok("rollback");
    assert_eq!(sandbox.read_file("waggle.lock"), lockfile);
}

#[test]
fn tool_description_with_prompt_injection_is_blocked_and_not_pinned() {
    let sandbox = create_sandbox_with_server("plain");
    let injection_text = include_str!("../../fixtures/gate/override-instructions/fires.txt");
    sandbox
        .write_mcp_server(&[("search", "Finds notes."), ("add", &format!("Adds.\u{1b}[2J {TOKEN}\n{injection_text}"))]);
    sandbox
        .run("mcp check --pin")
        .assert_exit_code(3)
        .assert_stdout_contains("HIGH add")
        .assert_output_lacks("\u{1b}")
        .assert_output_lacks(TOKEN);
    assert!(!sandbox.read_file("waggle.lock").contains("tools."));
    assert_eq!(
        sandbox.run_ok("audit log --limit 1 --json").extract_rows("events", &["action", "package"]),
        ["block notes"]
    );
}

#[test]
fn cloned_server_is_started_only_after_trust() {
    let sandbox = create_sandbox_with_server("plain");
    sandbox.commit_all();
    let teammate = sandbox.clone_as_teammate("").with_env("NOTES_TOKEN", TOKEN);
    teammate.run_ok("install");
    teammate.assert_no_changes("mcp check", 3).assert_stderr_contains("./server.sh plain");
    teammate.run_ok("mcp check --trust");
    teammate.run_ok("mcp check");
    teammate.delete_path("seen").replace_in_file("waggle.toml", "plain", "noisy");
    teammate.assert_no_changes("mcp check", 3);

    let other_location = sandbox.with_directory(sandbox.temp_root.path("elsewhere"));
    other_location.run_git(&format!("clone -q {} .", sandbox.0.display()));
    other_location.assert_no_changes("mcp check", 3);
}

fn handle_mcp_request(request: &Request, is_stateless: bool) -> Response {
    let message: Value = serde_json::from_slice(&request.body).unwrap_or_default();
    let get_header = |name: &str| request.headers.get(name).map(String::as_str);
    let create_tool_page = |name: &str| json!([{"name": name, "inputSchema": {"type": "object"}}]);
    let result = match (message["method"].as_str(), is_stateless) {
        _ if get_header("x-key") != Some(TOKEN) => {
            return Response::new(401, "").with_header("WWW-Authenticate: Bearer");
        }
        (None, _) => return Response::new(405, ""),
        (Some("initialize"), false) => {
            json!({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}})
        }
        (Some("server/discover"), true) => {
            json!({"resultType": "complete", "supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}, "ttlMs": 0, "cacheScope": "private"})
        }
        (Some("notifications/initialized"), false) => return Response::new(202, ""),
        (Some("tools/list"), _) if is_stateless || get_header("mcp-session-id") == Some("one") => {
            match message["params"]["cursor"].as_str() {
                None => json!({"tools": create_tool_page("first"), "nextCursor": ""}),
                Some(_) => json!({"tools": create_tool_page("second")}),
            }
        }
        _ => return Response::new(400, ""),
    };
    let reply = json!({"jsonrpc": "2.0", "id": message["id"], "result": result});
    if is_stateless {
        Response::new(200, reply.to_string()).with_header("Content-Type: application/json")
    } else {
        Response::new(200, format!("event: message\ndata: {reply}\n\n"))
            .with_header("Content-Type: text/event-stream")
            .with_header("Mcp-Session-Id: one")
    }
}

#[test]
fn stateful_and_stateless_remote_servers_are_checked_with_their_headers() {
    let sandbox = Sandbox::new().with_env("WIKI_KEY", TOKEN);
    for (name, is_stateless) in [("new", true), ("old", false)] {
        let server = Server::new(move |request| handle_mcp_request(request, is_stateless));
        sandbox.run_ok(&format!("mcp add {name} --url {}/mcp --header X-Key:${{WIKI_KEY}}", server.url));
        assert!(server.unread_requests().is_empty());
    }
    let output = sandbox.run_ok("mcp check --json");
    assert_eq!(extract_health_rows(&output), ["new true 2026-07-28", "old true 2025-11-25"]);
    for server in output.parse_json()["servers"].as_array().unwrap() {
        assert_eq!([&server["tools"][0]["name"], &server["tools"][1]["name"]], ["first", "second"]);
    }
    sandbox.with_env("WIKI_KEY", "wrong").run("mcp check old").assert_exit_code(1).assert_stdout_contains("401");
    sandbox.run("mcp check --offline").assert_exit_code(1).assert_stdout_contains("offline");

    let other_location = Server::new(|request| handle_mcp_request(request, true));
    let target = other_location.url.clone();
    let redirecting_server = Server::new(move |_| Response::new(307, "").with_header(format!("Location: {target}")));
    sandbox.run_ok(&format!(
        "mcp add moved --url {}?key=${{WIKI_KEY}} --header X-Key:${{WIKI_KEY}}",
        redirecting_server.url
    ));
    sandbox.run("mcp check moved").assert_exit_code(1).assert_output_lacks(TOKEN);
    assert!(other_location.unread_requests().is_empty());
}
