use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use waggle_types::package::Digest;

use crate::support::{
    ArchiveEntry, Dir, Marketplace, Repo, Response, Sandbox, Server, build_tar_gz, build_zip, format_skill,
};

const MARKETPLACE_PATH: &str = ".claude-plugin/marketplace.json";

fn sync_and_list_statuses(sandbox: &Sandbox, exit_code: i32) -> Vec<String> {
    sandbox
        .run("marketplace sync --json")
        .assert_exit_code(exit_code)
        .extract_rows("sources", &["name", "status", "packages", "skipped"])
}

#[test]
fn default_sources_sync_and_install_through_insteadof_and_can_be_removed() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("marketplace search pdf").assert_stderr_contains("catalog has only the built-in packages");
    let listed = sandbox.run_ok("marketplace list --json").extract_rows("sources", &["location"]);
    for repository in listed.iter().filter_map(|location| location.strip_prefix("https://github.com/")) {
        Repo::new(&sandbox, repository, &[]).commit_skill("skills/pdf", repository);
    }
    let rule =
        format!("[url \"file://{}/\"]\ninsteadOf = https://github.com/\n", sandbox.temp_root.path("repos").display());
    sandbox.home.write_file(".gitconfig", rule);
    sandbox.run_ok("marketplace sync").assert_output_lacks("mcp-registry");
    assert_eq!(
        sandbox.run_ok("marketplace search pdf --json").assert_output_lacks("note:").parse_json()["results"][0]["source"],
        "anthropic-skills"
    );
    assert_eq!(
        sandbox
            .run_ok("install pdf --json")
            .assert_stderr_contains("from anthropic-skills; pass `--from`")
            .extract_rows("changes", &["trust"]),
        ["catalog"]
    );
    assert!(sandbox.read_file(".agents/skills/pdf/SKILL.md").contains("anthropics/skills"));
    assert!(!sandbox.read_file("waggle.toml").contains("[sources]"));
    assert_eq!(
        sandbox.run_ok("marketplace search pdf --json").extract_rows("results", &["installed"])[..2],
        ["true", "false"]
    );

    sandbox.assert_no_changes("marketplace remove superpowers", 0).assert_stdout_contains("~/.waggle/waggle.toml");
    sandbox
        .with_directory(sandbox.temp_root.path("other"))
        .run_ok("marketplace list")
        .assert_output_lacks("superpowers");
    assert!(
        sandbox
            .run_ok("marketplace search pdf --json")
            .extract_rows("results", &["source"])
            .iter()
            .all(|source| source != "superpowers")
    );
}

#[test]
fn git_source_indexes_all_package_kinds_and_syncs_in_one_request_if_unchanged() {
    let sandbox = Sandbox::without_defaults();
    let repo = Repo::new(&sandbox, "r", &["skills/a", ".claude/skills/a", "deep/er/b", "template", "tests/fixtures/c"]);
    repo.write_file("broken/SKILL.md", "no frontmatter")
        .write_file("skills/a/notes.txt", "x")
        .write_file(".claude/skills/a/notes.txt", "x");
    repo.write_file(
        "duo/pack.toml",
        "name = \"duo\"\nversion = \"1.0.0\"\ndescription = \"Both\"\n[dependencies]\na = \"*\"\nb = \"*\"\n",
    );
    repo.write_file(MARKETPLACE_PATH, r#"{"plugins": [{"name": "kit", "source": "./"}]}"#);
    repo.commit_all();
    let server = Server::serve_git(&sandbox);
    sandbox.run_ok(&format!("marketplace add team {}/r", server.url)).assert_stdout_contains("(git ");
    assert_eq!(sync_and_list_statuses(&sandbox, 0), ["team updated 4 1"]);
    sandbox
        .run_ok("marketplace show a")
        .assert_stdout_contains("(skills/a)")
        .assert_stdout_contains("SKILL.md, notes.txt");
    server.unread_requests();
    assert_eq!(sync_and_list_statuses(&sandbox, 0), ["team unchanged 4 0"]);
    assert_eq!(server.unread_requests().len(), 1);

    sandbox.assert_no_changes("install a@1", 1).assert_stderr_contains("satisfies only `*`");
    sandbox.run_ok("install duo");
    repo.commit_skill("deep/er/b", "Second version.");
    assert_eq!(sandbox.run_ok("update --json").extract_rows("changes", &["name"]), ["b"]);
    sandbox.assert_no_changes("update", 0);
    sandbox.assert_verified();
}

#[test]
fn directory_source_skills_are_locked_and_updated() {
    let sandbox = Sandbox::without_defaults();
    sandbox
        .write_skill("vendor/one/a", "First.")
        .write_skill("vendor/one/twin", "One.")
        .write_file("vendor/two/twin/SKILL.md", "---\nname: twin\ndescription: Other.\n---\n");
    sandbox.write_file("waggle.toml", "# ours\n");
    sandbox.run_ok("marketplace add here vendor");
    assert!(sandbox.read_file("waggle.toml").contains("here = { location = \"./vendor\", kind = \"git\" }"));
    sandbox.assert_no_changes("install twin", 2).assert_stderr_contains("one/twin").assert_stderr_contains("two/twin");
    sandbox.run_ok("install a");
    assert!(!sandbox.read_file("waggle.lock").contains(sandbox.temp_root.0.to_str().unwrap()));
    sandbox.write_skill("vendor/one/a", "Second.");
    sandbox.assert_no_changes("install", 0);
    sandbox
        .run("audit verify")
        .assert_exit_code(4)
        .assert_stdout_contains("vendor/one/a")
        .assert_stdout_contains("`waggle update`");
    sandbox.run_ok("update");
    assert!(sandbox.read_file(".agents/skills/a/SKILL.md").contains("Second."));
    sandbox.write_file(".gitignore", ".agents\n");
    sandbox.commit_all();
    sandbox.clone_as_teammate("").run_ok("install --locked --offline");
}

#[test]
fn every_marketplace_entry_form_loads_and_invalid_entries_are_skipped() {
    let (sandbox, sha) = (Sandbox::without_defaults(), "a".repeat(40));
    let valid_sources = [
        json!("./plugins/x"),
        json!("plugins/x"),
        json!("bare"),
        json!({"source": "local", "path": "./plugins/x"}),
        json!({"source": "github", "repo": "acme/tools", "path": "x", "ref": "v1"}),
        json!({"source": "url", "url": "https://example.com/a.git", "sha": sha}),
        json!({"source": "git-subdir", "url": "acme/tools", "path": "sql/"}),
        json!({"source": "npm", "package": "@example/kit"}),
        json!({"source": "archive", "url": "https://example.com/kit.zip"}),
    ];
    let invalid_sources =
        [json!({"source": "teleport"}), json!({"source": "command", "command": "true"}), json!("../outside"), json!(7)];
    let create_entry = |(entry_index, source)| json!({"name": format!("kit{entry_index}"), "source": source, "keywords": "odd", "x": 1});
    let plugins: Vec<_> = valid_sources.iter().chain(&invalid_sources).enumerate().map(create_entry).collect();
    let file = json!({"metadata": {"pluginRoot": "./plugins"}, "plugins": plugins});
    sandbox.temp_root.write_file(&format!("m/{MARKETPLACE_PATH}"), format!("\u{feff}{file:#}").replace('\n', "\r\n"));
    let codex = json!({"plugins": [{"name": "kit0", "source": "./"}, {"name": "own", "source": "./"},
        {"name": "gone", "source": "./", "policy": {"installation": "NOT_AVAILABLE"}}]});
    sandbox.temp_root.write_file("m/.agents/plugins/marketplace.json", codex.to_string());
    sandbox.run_ok("marketplace add m ../m").assert_stderr_contains("outside the project");
    sandbox
        .run_ok("marketplace sync")
        .assert_stderr_contains("`kit9`")
        .assert_stderr_contains("would run a command")
        .assert_stdout_contains("10 packages")
        .assert_stdout_contains("4 skipped");
    sandbox.run_ok("marketplace show kit2").assert_stdout_contains("(plugins/bare)");
    sandbox.run_ok("marketplace show kit5").assert_stdout_contains(&sha);

    sandbox.temp_root.write_file(&format!("m/{MARKETPLACE_PATH}"), r#"{"plugins": "none"}"#);
    assert_eq!(sync_and_list_statuses(&sandbox, 1), ["m failed 10 0"]);
}

#[test]
fn failed_sync_keeps_the_cached_index_and_timestamp_and_syncs_other_sources() {
    let (sandbox, marketplace, is_truncated) =
        (Sandbox::without_defaults(), Marketplace::new(), Arc::new(AtomicBool::new(false)));
    marketplace.add_skill("tidy", "1.0.0").build_index().add_as_source(&sandbox, "good");
    let (index, should_truncate) = (marketplace.site.read_file("index.json"), is_truncated.clone());
    let flaky_server = Server::new(move |_| {
        if should_truncate.load(Ordering::SeqCst) {
            Response::new(200, &index[..40])
        } else {
            Response::new(200, index.clone())
        }
    });
    sandbox.run_ok(&format!("marketplace add flaky {}/index.json", flaky_server.url));
    assert_eq!(sync_and_list_statuses(&sandbox, 0), ["flaky updated 1 0", "good updated 1 0"]);
    let list_sync_times = || sandbox.run_ok("marketplace list --json").extract_rows("sources", &["synced"]);
    let before = list_sync_times();

    is_truncated.store(true, Ordering::SeqCst);
    marketplace.server.unread_requests();
    assert_eq!(sync_and_list_statuses(&sandbox, 1), ["flaky failed 1 0", "good unchanged 1 0"]);
    assert!(
        matches!(&marketplace.server.unread_requests()[..], [only_request] if only_request.headers.contains_key("if-none-match"))
    );
    assert!(list_sync_times()[0] == before[0] && list_sync_times()[1] != before[1]);
    for source in ["flaky", "good"] {
        assert_eq!(sandbox.search_package_names(&format!("tidy --source {source}")), ["tidy"]);
    }
    sandbox.run("marketplace sync --offline").assert_exit_code(1).assert_stderr_contains("offline");
}

#[test]
fn search_reports_a_stale_or_corrupt_index_without_syncing() {
    let (sandbox, marketplace) = (Sandbox::without_defaults(), Marketplace::new());
    marketplace.add_skill("tidy", "1.0.0").build_index().add_as_source(&sandbox, "acme");
    sandbox.run_ok("marketplace sync");
    let directory = Dir(sandbox.home.path(".waggle/catalog-v1"));
    let index_file = directory.list_directory(".").into_iter().find(|name| name.ends_with(".sqlite")).unwrap();
    std::fs::File::open(directory.path(&index_file)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    marketplace.server.unread_requests();
    sandbox.run_ok("marketplace search tidy").assert_stderr_contains("stale: acme").assert_stdout_contains("tidy");
    directory.write_file(&index_file, "damaged");
    sandbox.run_ok("marketplace search tidy").assert_stderr_contains("marketplace sync");
    assert!(marketplace.server.unread_requests().is_empty());
    assert_eq!(sync_and_list_statuses(&sandbox, 0), ["acme updated 1 0"]);
}

#[test]
fn both_versions_of_a_well_known_index_install_and_its_digests_are_checked() {
    let sandbox = Sandbox::without_defaults();
    let site = Dir(sandbox.temp_root.path("site"));
    let texts = ["lone", "tarred", "zipped"].map(|name| format_skill(name, "Body.").into_bytes());
    let files = [
        ("lone", "skill-md", texts[0].clone()),
        ("tarred", "archive", build_tar_gz(&[ArchiveEntry::File("SKILL.md", &texts[1])])),
        ("zipped", "archive", build_zip(&[ArchiveEntry::File("SKILL.md", &texts[2])])),
        ("odd", "hologram", Vec::new()),
    ];
    let create_entry = |(name, artifact_type, bytes): &(&str, &str, Vec<u8>)| {
        site.write_file(&format!("files/{name}"), bytes);
        json!({"name": name, "description": "d", "type": artifact_type, "url": format!("/files/{name}"), "digest": Digest::hash_bytes(bytes)})
    };
    let mut skills: Vec<_> = files.iter().map(create_entry).collect();
    skills.push(json!({"name": "thief", "description": "d", "type": "skill-md", "url": "file:///etc/hosts", "digest": Digest::hash_bytes("")}));
    let index = json!({"$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills": skills});
    site.write_file("new/.well-known/agent-skills/index.json", index.to_string());
    let index = json!({"skills": [{"name": "loose", "description": "d", "files": ["SKILL.md", "a b/c#.txt"]},
        {"name": "escape", "description": "d", "files": ["SKILL.md", "../x"]}]});
    site.write_file("old/.well-known/skills/index.json", index.to_string());
    site.write_skill("old/.well-known/skills/loose", "Body.")
        .write_file("old/.well-known/skills/loose/a b/c#.txt", "first");
    let server = Server::serve_directory(&site);
    for name in ["new", "old"] {
        sandbox.run_ok(&format!("marketplace add {name} {}/{name}", server.url)).assert_stdout_contains("well-known");
    }
    assert_eq!(sync_and_list_statuses(&sandbox, 0), ["new updated 3 2", "old updated 1 1"]);
    server.unread_requests();
    sync_and_list_statuses(&sandbox, 0);
    assert_eq!(server.unread_requests().len(), 2);

    sandbox.run_ok("install lone tarred zipped loose");
    sandbox.assert_verified();
    site.write_file("old/.well-known/skills/loose/a b/c#.txt", "second")
        .write_file("files/lone", format_skill("lone", "Other."));
    assert_eq!(sandbox.run_ok("update --json").extract_rows("changes", &["name"]), ["loose"]);
    assert_eq!(sandbox.read_file(".agents/skills/loose/a b/c#.txt"), "second");
    sandbox.run_ok("cache clean");
    sandbox.delete_path(".agents/skills/lone");
    sandbox.assert_no_changes("install", 4).assert_stderr_contains("checksum");

    site.replace_in_file("new/.well-known/agent-skills/index.json", "0.2.0", "9.0.0");
    sandbox.run("marketplace sync new").assert_exit_code(1).assert_stderr_contains("schema");
}

#[test]
fn token_is_sent_only_to_its_configured_origin() {
    let (sandbox, marketplace) = (Sandbox::without_defaults().with_env("ACME_TOKEN", "s3cret"), Marketplace::new());
    marketplace.add_skill("tidy", "1.0.0").build_index();
    let (index, redirect_url) = (marketplace.site.read_file("index.json"), marketplace.server.url.clone());
    let private_server = Server::new(move |request| match request.headers.get("authorization").map(String::as_str) {
        Some("Bearer s3cret") if request.target == "/index.json" => Response::new(200, index.clone()),
        Some("Bearer s3cret") => {
            Response::new(302, "").with_header(format!("Location: {redirect_url}{}", request.target))
        }
        _ => Response::new(401, ""),
    });
    sandbox.home.write_file(".waggle/config.toml", "# mine\ntimeout = 5\n");
    sandbox
        .assert_no_changes(&format!("marketplace add acme {}", private_server.url), 1)
        .assert_stderr_contains("[tokens]");
    sandbox
        .assert_no_changes(&format!("marketplace add acme {} --token-env s3cret", private_server.url), 2)
        .assert_output_lacks("s3cret");
    sandbox.assert_no_changes("marketplace add acme https://me:s3cret@example.com", 2).assert_output_lacks("s3cret");
    let add = format!("marketplace add acme {} --token-env ACME_TOKEN", private_server.url);
    sandbox
        .with_env("ACME_TOKEN", "“s3cret”")
        .assert_no_changes(&add, 2)
        .assert_stderr_contains("U+201C")
        .assert_output_lacks("s3cret");
    sandbox.run_ok(&add);
    sandbox.run_ok("install tidy -v").assert_output_lacks("s3cret");
    assert!(
        matches!(&marketplace.server.unread_requests()[..], [only_request] if !only_request.headers.contains_key("authorization"))
    );
    assert!(sandbox.home.read_file(".waggle/config.toml").starts_with("# mine\ntimeout = 5\n"));
    assert!(!format!("{:?}{:?}", sandbox.take_snapshot("."), sandbox.home.take_snapshot(".")).contains("s3cret"));
    assert!(!sandbox.read_file("waggle.toml").contains("ACME_TOKEN"));
}

#[test]
fn adding_a_source_validates_input_and_supports_dry_run_and_rollback() {
    let (sandbox, marketplace) = (Sandbox::without_defaults(), Marketplace::new());
    marketplace.add_skill("tidy", "1.0.0").build_index();
    let add = format!("marketplace add acme {}", marketplace.server.url);
    sandbox.assert_no_changes(&format!("{add} --dry-run"), 0);
    sandbox.assert_no_changes(&format!("{add}/nothing"), 1).assert_stderr_contains("--kind");
    sandbox.assert_no_changes(&add.replace("acme", "builtin"), 2);
    sandbox.run_ok(&format!("{add} --kind INDEX --offline"));
    sandbox.assert_no_changes(&add, 0);
    sandbox.assert_no_changes(&format!("{add}/other --kind index"), 1).assert_stderr_contains("already exists, at");
    sandbox.assert_no_changes("marketplace remove amce", 1).assert_stderr_contains("did you mean `acme`");
    sandbox.run_ok("rollback");
    assert!(!sandbox.has_path("waggle.toml"));

    sandbox.run_ok(&format!("{add} -g"));
    sandbox.write_file(
        "waggle.toml",
        format!("[sources]\nACME = \"{}\"\n[skills]\ntidy = \"1\"\n", marketplace.site.0.display()),
    );
    sandbox.run_ok("install --offline").assert_stderr_contains("in this project the source `acme` is");
    assert_eq!(sandbox.list_locked_versions(), ["tidy 1.0.0"]);
}

#[test]
fn directory_source_with_a_new_version_is_not_installed_as_the_old_version() {
    let (sandbox, marketplace) = (Sandbox::without_defaults(), Marketplace::new());
    marketplace.add_skill("a", "1.0.0").add_skill("b", "1.0.0");
    sandbox.run_ok(&format!("marketplace add here {}", marketplace.path("src").display()));
    sandbox.run_ok("install a");
    marketplace.add_skill("a", "2.0.0").add_skill("b", "2.0.0");
    sandbox.assert_no_changes("install b@1", 1).assert_stderr_contains("here has 2.0.0");
    sandbox.assert_no_changes("update", 0);
    sandbox.run_ok("marketplace search --source here").assert_stdout_contains("1.0.0 installed");
}

#[test]
fn update_follows_a_changed_source_url_and_restores_missing_files() {
    let (sandbox, marketplace) = (Sandbox::without_defaults(), Marketplace::new());
    marketplace.add_skill("tidy", "1.0.0").build_index().add_as_source(&sandbox, "acme");
    sandbox.run_ok("install tidy");
    let new_server = Server::serve_directory(&marketplace.site);
    sandbox.replace_in_file("waggle.toml", &marketplace.server.url, &new_server.url);
    sandbox.run_ok("update").assert_stderr_contains("it is now at");
    assert!(sandbox.read_file("waggle.lock").contains(&new_server.url));
    sandbox.delete_path(".agents");
    sandbox.run_ok("update").assert_stdout_contains("Restored");
    sandbox.assert_verified();

    sandbox.run_ok(&format!("marketplace add dead {}/nothing --kind index", new_server.url));
    sandbox.assert_no_changes("install other", 1).assert_stderr_contains("--from SOURCE");
}
