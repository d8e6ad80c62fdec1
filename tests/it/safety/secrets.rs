use serde_json::json;

use super::{assert_backed_up, assert_not_staged};
use crate::support::Sandbox;

#[test]
fn mcp_add_refuses_each_form_of_secret() {
    let sandbox = Sandbox::new().with_env("NOTES_LOGIN", "k8Jd02MARKERx7Qp41Zr");
    for arguments in [
        "--env API_KEY_PROD=MARKER -- server",
        "--env DB_PWD=MARKER -- server",
        "--env CONN=Server=db;Pwd=MARKER -- server",
        r#"-- server --config {"apiKey":"MARKER"}"#,
        "-- server --user k8Jd02MARKERx7Qp41Zr",
        "--url https://hooks.example.com/services/T0/B0/MARKER99",
        "--url https://example.com/s/Zk3MARKERq8Lw2Xv9Tb5/mcp",
    ] {
        sandbox.assert_no_changes(&format!("mcp add s {arguments}"), 2).assert_output_lacks("MARKER");
    }
    sandbox.run_ok("mcp add s --url https://example.com/mcp?design=dark&author=me");
    assert!(sandbox.read_file("waggle.toml").contains("?design=dark&author=me"));
}

#[test]
fn import_replaces_ambiguous_values_only_if_their_config_is_private() {
    let servers = json!({"mcpServers": {
        "a": {"command": "a", "args": ["--account", "MARKERa1b2c3d4"], "env": {"TENANT": "MARKER77", "LEVEL": "debug"}},
    }});
    let sandbox = Sandbox::new();
    sandbox.write_file(".gitignore", ".mcp.json\n").write_file(".mcp.json", servers.to_string());
    assert_eq!(sandbox.run_ok("import --json").parse_json()["variables"], json!(["A_ACCOUNT", "TENANT"]));
    assert!(sandbox.read_file("waggle.toml").contains("debug"));
    assert_not_staged(&sandbox, "MARKER");
    assert_backed_up(&sandbox, "MARKER77");

    let tracked = Sandbox::new();
    tracked.write_file(".mcp.json", servers.to_string());
    tracked.commit_all();
    assert_eq!(tracked.run_ok("import --json").parse_json()["variables"], json!([]));
}

#[test]
fn import_gives_different_secrets_different_variables() {
    let sandbox = Sandbox::new().with_env("NOTES_TOKEN", "MARKER-from-shell");
    let create_server = |key: &str| json!({"command": "x", "args": ["--x=MARKER-from-shell"], "env": {"API_KEY": key}});
    sandbox.write_file(
        ".mcp.json",
        json!({"mcpServers": {"a": create_server("MARKER1"), "b": create_server("MARKER2")}}).to_string(),
    );
    assert_eq!(sandbox.run_ok("import --json").parse_json()["variables"], json!(["API_KEY", "B_API_KEY"]));
    assert!(sandbox.read_file("waggle.toml").contains("--x=${NOTES_TOKEN}"));
    assert_not_staged(&sandbox, "MARKER");
}

#[test]
fn local_plugin_or_patch_with_a_secret_is_rejected() {
    let sandbox = Sandbox::new();
    let create_servers =
        |value: &str| json!({"mcpServers": {"db": {"command": "db", "env": {"DB_PWD": value}}}}).to_string();
    sandbox
        .temp_root
        .write_file("kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#)
        .write_file("kit/.mcp.json", create_servers("MARKER"));
    sandbox
        .assert_no_changes("plugin install ../kit", 2)
        .assert_stderr_contains("server db: the value of DB_PWD")
        .assert_output_lacks("MARKER");
    sandbox.temp_root.write_file("kit/.mcp.json", create_servers("${DB_PWD}"));
    sandbox.run_ok("plugin install ../kit");
    sandbox.write_file(".waggle/plugins/kit/.mcp.json", create_servers("MARKER"));
    sandbox.assert_no_changes("plugin keep kit", 2).assert_output_lacks("MARKER");
}

#[test]
fn the_audit_log_is_redacted_and_private() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("mcp add -g s --url https://example.com/s/Zk3MARKERq8Lw2Xv9Tb5/mcp");
    assert!(sandbox.home.read_file(".waggle/audit.jsonl").contains("https://example.com/s/***/mcp"));
    for file in ["audit.jsonl", "waggle.toml", "waggle.lock"].into_iter().filter(|_| cfg!(unix)) {
        assert_eq!(sandbox.home.get_mode(&format!(".waggle/{file}")) & 0o077, 0, "{file}");
    }
}

#[test]
fn import_reports_configs_that_still_contain_a_plaintext_secret() {
    let sandbox = Sandbox::new();
    let settings = r#"{"context_servers": {"z": {"command": "z", "env": {"API_KEY": "MARKER123456"}}}}"#;
    sandbox.write_file(".zed/settings.json", settings);
    sandbox.run_ok("import").assert_stderr_contains(".zed/settings.json still contains a plaintext secret");
    assert!(
        sandbox.read_file(".zed/settings.json") == settings && !sandbox.read_file("waggle.toml").contains("MARKER")
    );
}
