use super::assert_backed_up;
use crate::support::{Marketplace, Repo, Sandbox, format_skill};

const SERVERS: &str = r#"{"mcpServers": {"mine": {"command": "my-server"}}}"#;

/// Creates a project in which, on the branch `try`, waggle adopts a skill and a server that are unmanaged on `main`.
fn adopt_on_branch() -> Sandbox {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    sandbox.run_ok("install brainstorm");
    sandbox.write_file(".agents/skills/a/SKILL.md", format_skill("a", "First version."));
    sandbox.write_file(".gitignore", ".mcp.json\n").write_file(".mcp.json", SERVERS);
    sandbox.commit_all();
    sandbox.run_git("checkout -qb try");
    sandbox.run_ok(&format!("install {}", repo.url()));
    sandbox.run_ok("import");
    sandbox.commit_all();
    sandbox
}

#[test]
fn adopted_packages_survive_repeated_branch_switches() {
    let sandbox = adopt_on_branch();
    for branch in ["main", "try", "main"] {
        sandbox.run_git(&format!("checkout -q {branch}"));
        sandbox.run_ok("audit verify").assert_output_lacks("to remove it");
        sandbox.run_ok("install --locked");
        assert_eq!(
            (sandbox.read_file(".mcp.json"), sandbox.run_git("status --short")),
            (SERVERS.to_owned(), String::new())
        );
    }
}

#[test]
fn adoption_is_read_from_the_history_if_the_receipts_lack_it() {
    let sandbox = adopt_on_branch();
    let file = format!(".waggle/scopes/{}/receipts.json", sandbox.home.list_directory(".waggle/scopes")[0]);
    let mut receipts: serde_json::Value = serde_json::from_str(&sandbox.home.read_file(&file)).unwrap();
    receipts.as_object_mut().unwrap().remove("adopted").unwrap();
    sandbox.home.write_file(&file, receipts.to_string());
    sandbox.run_git("checkout -q main");
    sandbox.run_ok("install --locked");
    assert!(sandbox.has_path(".agents/skills/a/SKILL.md") && sandbox.read_file(".mcp.json") == SERVERS);
}

#[test]
fn remove_backs_up_packages_that_cannot_be_restored() {
    let sandbox = adopt_on_branch();
    sandbox.temp_root.write_skill("b", "Only copy.");
    sandbox.run_ok("install ../b");
    sandbox.temp_root.delete_path("b");
    sandbox.run_ok("remove a b mcp:mine");
    ["First version.", "my-server", "Only copy."].iter().for_each(|marker| assert_backed_up(&sandbox, marker));
}

#[test]
fn cache_commands_keep_disabled_packages() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a", "b"]);
    sandbox.run_ok(&format!("install {} --all", repo.url()));
    sandbox.run_ok("skill disable a");
    sandbox.temp_root.delete_path("repos");
    assert_eq!(sandbox.run_ok("cache clean --json").parse_json()["removed"], 1);
    std::fs::rename(sandbox.temp_root.path("project"), sandbox.temp_root.path("moved")).unwrap();
    let moved = sandbox.with_directory(sandbox.temp_root.path("moved"));
    moved.run_ok("cache prune");
    moved.run_ok("cache clean");
    moved.run_ok("skill enable a");
    moved.assert_verified();
}

#[test]
fn state_file_with_a_newer_format_version_is_rejected() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install brainstorm");
    let state = format!(".waggle/scopes/{}", sandbox.home.list_directory(".waggle/scopes")[0]);
    for (file, content) in [
        (format!("{state}/receipts.json"), r#"{"version": 2, "copies": 7}"#),
        (format!("{state}/journal.json"), r#"{"version": 2, "moves": 7}"#),
        (".waggle/audit.jsonl".to_owned(), "{\"format\": 2}\n"),
    ] {
        sandbox.home.write_file(&file, content);
        assert_eq!(
            sandbox.assert_no_changes("install draft-memo --json", 1).parse_json()["error"]["code"],
            "newer-format"
        );
        assert_eq!(sandbox.home.read_file(&file), content);
        sandbox.home.delete_path(&file);
    }
}

#[test]
fn skill_remove_all_keeps_the_plugins_of_a_pack() {
    let marketplace = Marketplace::new();
    marketplace.add_skill("tidy", "1.0.0").add_pack("mixed", "1.0.0", &[("tidy", "1"), ("plugin:kit", "*")]);
    marketplace.write_file(
        "src/.claude-plugin/marketplace.json",
        r#"{"name": "m", "plugins": [{"name": "kit", "source": "./kit"}]}"#,
    );
    marketplace
        .write_file("src/kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#)
        .write_file("src/kit/commands/go.md", "Go.");
    let sandbox = Sandbox::without_defaults();
    sandbox.run_ok(&format!("marketplace add acme {}", marketplace.path("src").display()));
    sandbox.run_ok("pack install mixed");
    sandbox.run_ok("skill remove --all");
    assert!(sandbox.has_path(".waggle/plugins/kit") && !sandbox.has_path(".agents/skills/tidy"));
    sandbox.assert_verified();
}
