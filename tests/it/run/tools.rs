use serde_json::{Value, json};

use crate::support::model::{pass_reply, tool_call};
use crate::support::{Response, Sandbox, Server};

/// Starts a run in which the model makes `calls`, and returns the result text of each call.
#[track_caller]
pub(super) fn run_tool_calls(
    sandbox: &Sandbox,
    flags: &str,
    calls: impl IntoIterator<Item = (&'static str, Value)>,
) -> Vec<String> {
    sandbox.start_model(calls.into_iter().map(|(tool, arguments)| tool_call(tool, arguments)).chain([pass_reply()]));
    sandbox.run_ok(&format!("run --json {flags} Work")).extract_event_field("tool-result", "text")
}

#[test]
fn files_are_read_listed_and_searched() {
    let sandbox = Sandbox::new();
    sandbox
        .write_file("src/a.rs", "one\r\ntwo bees\r\nthree\r\n")
        .write_file("src/credentials/b.py", "bees\n")
        .write_file("logo.png", b"\0bees");
    sandbox
        .write_file(".gitignore", "built\n")
        .write_file("built/c.rs", "bees")
        .write_file(".env", "bees")
        .write_file(".env.example", "wasps");
    let calls = [
        ("Read", json!({"file_path": "src/a.rs", "offset": 2, "limit": 1})),
        ("Read", json!({"file_path": "logo.png"})),
        ("Read", json!({"path": 1})),
        ("List", json!({})),
        ("List", json!({"glob": "*.rs"})),
        ("Search", json!({"pattern": "be+s$"})),
        ("Search", json!({"pattern": "bees", "path": "src", "glob": "*.py"})),
    ];
    let expected = [
        "two bees\r\n[… cut to fit: lines 3 to 3 follow; ask with offset 3 …]",
        "Error: the file is binary",
        "Error: invalid arguments: missing field `file_path`",
        ".env.example\n.gitignore\nlogo.png\nsrc/\n",
        "src/a.rs\n",
        "src/a.rs:2: two bees\nsrc/credentials/b.py:1: bees\n",
        "src/credentials/b.py:1: bees\n",
    ];
    assert_eq!(run_tool_calls(&sandbox, "", calls), expected);
}

#[test]
fn file_tools_reject_paths_outside_the_project_and_protected_files() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo --agent claude-code");
    sandbox.temp_root.write_file("diary", "hidden").write_file("project-two/diary", "hidden");
    for secret in [".env", "app/.ENV.local", "certs/site.pem", ".ssh/config", ".git/notes", ".waggle/notes"] {
        sandbox.write_file(secret, "hidden");
    }
    sandbox.create_symlink("out", "..").create_symlink("harmless", ".env").create_symlink("dangling", "../new");
    let outside_path = sandbox.temp_root.path("diary").display().to_string();
    let forbidden_paths = [
        "../diary",
        "../project-two/diary",
        &outside_path,
        "~/diary",
        "out/diary",
        "harmless",
        "dangling",
        "missing/../../diary",
        ".env",
        "app/.ENV.local",
        "certs/site.pem",
        ".ssh/config",
        ".git/notes",
        ".GIT/x",
        ".waggle/notes",
        "waggle.lock",
    ];
    let read_only_paths = [
        ".agents/skills/draft-memo/SKILL.md",
        ".claude/skills/draft-memo/x",
        ".claude/settings.json",
        ".mcp.json",
        "opencode.json",
    ];
    let reads = forbidden_paths.iter().map(|path| ("Read", json!({"file_path": path})));
    let writes = forbidden_paths
        .iter()
        .chain(&read_only_paths)
        .map(|path| ("Write", json!({"file_path": path, "content": "x"})));
    let searches = ["..", "out", ".git", ".ssh"].map(|path| ("Search", json!({"pattern": "hidden", "path": path})));
    let before = sandbox.take_snapshot(".");
    let tool_results = run_tool_calls(&sandbox, "--grant edit", reads.chain(writes).chain(searches));
    assert!(
        tool_results.len() == 41 && tool_results.iter().all(|result| result.starts_with("Error: `")),
        "{tool_results:#?}"
    );
    assert_eq!(run_tool_calls(&sandbox, "", [("Search", json!({"pattern": "^hidden"}))]), ["[nothing found]"]);
    assert!(sandbox.take_snapshot(".") == before && !sandbox.temp_root.has_path("new"));
}

#[test]
fn edit_tool_preserves_mode_bom_and_line_endings() {
    let sandbox = Sandbox::new();
    sandbox.write_executable("run.sh", "\u{feff}a\r\nb\r\nb\r\n").create_symlink("alias", "run.sh");
    let create_edit_call = |old, new| ("Edit", json!({"file_path": "alias", "old_string": old, "new_string": new}));
    let tool_results = run_tool_calls(
        &sandbox,
        "--grant edit",
        [
            create_edit_call("b", "c"),
            create_edit_call("z", "c"),
            create_edit_call("a\nb", "x\ny"),
            ("Write", json!({"file_path": "new/file", "content": ""})),
        ],
    );
    assert!(tool_results[0].contains("2 times") && tool_results[1].contains("not in the file"), "{tool_results:?}");
    assert_eq!((&*sandbox.read_file("run.sh"), sandbox.get_mode("run.sh")), ("\u{feff}x\r\ny\r\nb\r\n", 0o755));
    assert!(sandbox.path("alias").is_symlink() && sandbox.has_path("new/file"));
}

#[test]
fn shell_tool_limits_time_and_output_and_terminates_children() {
    let sandbox = Sandbox::new();
    let create_bash_call = |command| ("Bash", json!({"command": command, "timeout": 2000}));
    let calls = [
        create_bash_call("cat; echo out; echo err >&2; exit 3"),
        create_bash_call("sleep 600 & echo $! > pid"),
        create_bash_call("echo begun; sleep 600"),
        create_bash_call("seq 400000"),
    ];
    let tool_results = run_tool_calls(&sandbox, "--grant terminal", calls);
    assert_eq!(
        tool_results[..3],
        ["Error: out\nerr\n[exit status: 3]", "[no output]", "Error: begun\n[the command timed out]"]
    );
    assert!(
        tool_results[3].len() < 70_000
            && tool_results[3].starts_with("1\n2\n")
            && tool_results[3].ends_with("\n400000")
            && tool_results[3].contains("cut to fit")
    );
    sandbox.assert_process_exited("pid");
}

#[test]
fn the_web_tool_reaches_only_public_addresses() {
    let private_server = Server::new(|_| Response::new(200, "inside"));
    let private_url = private_server.url.clone();
    // This proxy mocks the internet: it receives every request to a host other than loopback.
    let proxy = Server::new(move |request| match request.target.rsplit('/').next() {
        Some("moved") => Response::new(302, "").with_header("Location: /page"),
        Some("trap") => Response::new(302, "").with_header(format!("Location: {private_url}")),
        _ => Response::new(200, "<script>a<b</script><h1>Bees &amp; co</h1><p>See <a href=/more>more</a>")
            .with_header("Content-Type: text/html"),
    });
    let sandbox = Sandbox::new().with_env("ALL_PROXY", &proxy.url);
    let loopback_urls =
        ["127.0.0.1", "localhost", "2130706433", "0x7f.1"].map(|host| private_server.url.replace("127.0.0.1", host));
    let urls = ["http://203.0.113.7/moved", "file:///etc/hosts", "http://203.0.113.7/trap"]
        .map(str::to_owned)
        .into_iter()
        .chain(loopback_urls);
    let tool_results = run_tool_calls(&sandbox, "--grant web", urls.map(|url| ("WebFetch", json!({"url": url}))));
    assert_eq!(tool_results[0], "Bees & co\nSee more (/more)");
    assert!(
        tool_results[1].contains("not an http")
            && tool_results[2..].iter().all(|result| result.contains("private address")),
        "{tool_results:?}"
    );
    assert!(private_server.unread_requests().is_empty());
}
