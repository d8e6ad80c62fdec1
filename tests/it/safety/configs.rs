//! Agents' configs that are shared, private, read-only or owned by another user.

#![cfg(unix)]

use std::os::unix::fs::MetadataExt;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Sandbox, UNPRIVILEGED_USER};

const ADD_SERVER: &str = "mcp add -g notes --agent claude-code -- npx -y notes@1.0.0";

#[test]
fn concurrent_config_writes_by_an_agent_are_not_lost() {
    let sandbox = Sandbox::new();
    sandbox.home.write_file(".claude.json", "{}");
    let is_done = AtomicBool::new(false);
    let read_config = || serde_json::from_str::<Value>(&sandbox.home.read_file(".claude.json")).unwrap();
    let write_count = std::thread::scope(|threads| {
        let agent = threads.spawn(|| {
            let mut write_count = 0;
            while !is_done.load(Ordering::SeqCst) {
                let mut config = read_config();
                config[format!("key-{write_count}")] = json!(true);
                sandbox.home.write_file("draft.json", format!("{config:#}"));
                std::fs::rename(sandbox.home.path("draft.json"), sandbox.home.path(".claude.json")).unwrap();
                write_count += 1;
                std::thread::sleep(Duration::from_millis(20));
            }
            write_count
        });
        let outputs =
            Vec::from_iter((0..8).map(|number| sandbox.run(&ADD_SERVER.replacen("notes", &format!("s{number}"), 1))));
        is_done.store(true, Ordering::SeqCst);
        assert!(outputs.iter().any(|output| output.exit_code == Some(0)), "{outputs:?}");
        agent.join().unwrap()
    });
    let config = read_config();
    assert!((0..write_count).all(|number| config[format!("key-{number}")] == true), "{config}");
}

#[test]
fn hard_linked_config_is_written_in_place() {
    let sandbox = Sandbox::new();
    sandbox.home.write_file(".claude.json", r#"{"numStartups": 3}"#);
    std::fs::hard_link(sandbox.home.path(".claude.json"), sandbox.temp_root.path("host.json")).unwrap();
    sandbox.run_ok(ADD_SERVER);
    assert!(sandbox.temp_root.read_file("host.json").contains("notes@1.0.0"));
    sandbox.run_ok("mcp remove -g notes");
    assert_eq!(sandbox.temp_root.read_file("host.json"), r#"{"numStartups": 3}"#);
}

#[cfg(debug_assertions)]
#[test]
fn a_write_in_place_is_undone_after_a_kill() {
    for number in 1.. {
        let sandbox = Sandbox::new();
        sandbox.home.write_file(".claude.json", "{}");
        std::fs::hard_link(sandbox.home.path(".claude.json"), sandbox.temp_root.path("host.json")).unwrap();
        let is_killed = sandbox.with_env("WAGGLE_FAULT", format!("kill:{number}")).run(ADD_SERVER).exit_code.is_none();
        let is_installed = !sandbox.run_ok("mcp list -g --json").extract_rows("servers", &["name"]).is_empty();
        assert_eq!(sandbox.temp_root.read_file("host.json") != "{}", is_installed, "kill {number}");
        if !is_killed {
            break;
        }
    }
}

#[test]
fn config_in_a_read_only_directory_is_written_and_a_read_only_config_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.home.write_file(".codex/config.toml", "model = 'm'\n").chmod(".codex", 0o555);
    let run_unprivileged = sandbox.create_unprivileged_runner();
    run_unprivileged("mcp add -g a --agent codex -- a").assert_exit_code(0);
    assert!(sandbox.home.read_file(".codex/config.toml").contains("[mcp_servers.a]"));
    sandbox.home.chmod(".codex/config.toml", 0o444);
    run_unprivileged("mcp add -g b -- b")
        .assert_exit_code(1)
        .assert_stderr_contains("`~/.codex/config.toml` for Codex")
        .assert_stderr_contains("Permission denied");
    sandbox.home.chmod(".codex", 0o755);
}

#[test]
fn configs_and_backups_keep_their_mode_and_owner() {
    let sandbox = Sandbox::new();
    sandbox
        .home
        .write_file(".claude.json", r#"{"mcpServers": {"notes": {"command": "mine"}}}"#)
        .chmod(".claude.json", 0o600);
    if rustix::process::geteuid().is_root() {
        assert!(
            sandbox
                .build_command("chown")
                .args(["-R", &UNPRIVILEGED_USER.to_string(), "../home"])
                .status()
                .unwrap()
                .success()
        );
    }
    let owner = sandbox.home.path(".claude.json").metadata().unwrap().uid();
    sandbox.run_ok(&ADD_SERVER.replace("add", "add --discard-edits"));
    let backup = format!(".waggle/backups/{}", sandbox.home.list_directory(".waggle/backups")[0]);
    for (path, mode) in [(".claude.json", 0o600), (&backup, 0o700), (&format!("{backup}/.claude.json"), 0o600)] {
        assert_eq!(sandbox.home.get_mode(path) & 0o777, mode, "{path}");
    }
    for path in sandbox.home.take_snapshot(".").keys() {
        assert_eq!(sandbox.home.path(path).symlink_metadata().unwrap().uid(), owner, "{path}");
    }
}

#[test]
fn read_only_commands_work_without_a_home_directory() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install brainstorm");
    let sandbox_without_home = sandbox.with_env("HOME", "/dev/null/home");
    for command in ["audit verify", "audit scan", "audit sbom", "status"] {
        sandbox_without_home.run_ok(command);
    }
    sandbox_without_home.assert_no_changes("install draft-memo", 1).assert_stderr_contains("WAGGLE_HOME");
    sandbox_without_home.with_env("WAGGLE_HOME", sandbox.temp_root.path("state")).run_ok("install draft-memo");
}
