use crate::support::{Marketplace, Repo, Sandbox};

const HIGH_SEVERITY_TEXT: &str = include_str!("../../fixtures/gate/download-run/fires.txt");
const MEDIUM_SEVERITY_TEXT: &str = include_str!("../../fixtures/gate/installer-pipe/fires.txt");
const NETWORK_ACCESS_TEXT: &str = "```sh\ncurl -H \"Key: $NOTES_TOKEN\" https://api.example.com/v1 > ~/notes.json\n```";
const CONFIG_PATH: &str = ".waggle/config.toml";

#[test]
fn update_that_adds_a_permission_requires_approval_once() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    sandbox.run_ok(&format!("install {}", repo.url()));
    repo.commit_skill("a", "```sh\nmkdir -p out && cp a out/\n```");
    sandbox.run_ok("update");

    repo.commit_skill("a", NETWORK_ACCESS_TEXT);
    sandbox.assert_no_changes("update --dry-run", 0).assert_stdout_contains("hosts: api.example.com");
    for command in ["update --yes --force".to_owned(), format!("install {}", repo.url())] {
        sandbox
            .assert_no_changes(&command, 3)
            .assert_stderr_contains("a gains hosts: api.example.com")
            .assert_stderr_contains("secrets: NOTES_TOKEN")
            .assert_stderr_contains("--trust");
    }
    assert_eq!(sandbox.run_ok("audit log --json").extract_rows("events", &["action"])[0], "block");
    assert_eq!(
        sandbox.run_ok("update --trust --json").parse_json()["changes"][0]["gained"]["writes"][0],
        "~/notes.json"
    );
    assert!(sandbox.read_file("waggle.lock").contains("permissions.hosts = [\"api.example.com\"]"));
    sandbox.run_ok("rollback");
    sandbox.run_ok("update");

    // A permission that an older version of waggle omitted from the lockfile does not count as added.
    sandbox.replace_in_file("waggle.lock", "permissions.hosts = [\"api.example.com\"]\n", "");
    repo.commit_skill("a", &format!("{NETWORK_ACCESS_TEXT}\nMore words."));
    sandbox.run_ok("update");
}

#[test]
fn a_policy_allows_and_denies_permissions_and_no_flag_overrides_it() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("a", NETWORK_ACCESS_TEXT);
    let cases = [
        ("deny.hosts = [\"*.EXAMPLE.com\"]", Some("`api.example.com` among its hosts")),
        ("allow.hosts = [\"example.com\"]", Some("`api.example.com`")),
        ("deny.programs = [\"curl\"]", Some("`curl`")),
        ("allow.secrets = []", Some("`NOTES_TOKEN`")),
        ("deny.writes = [\"~\"]", Some("`~/notes.json`")),
        ("deny.sources = [\"local\"]", Some("its source, local")),
        ("allow.hosts = [\"*.example.com\"]\ndeny.programs = [\"cur\"]", None),
    ];
    for (policy, violation) in cases {
        sandbox.write_file("waggle.toml", format!("[policy]\n{policy}\n"));
        match violation {
            Some(violation) => sandbox
                .assert_no_changes("install ./a --force --trust", 3)
                .assert_stderr_contains(violation)
                .assert_stderr_contains("the project's policy"),
            None => sandbox.run_ok("install ./a"),
        };
    }
    sandbox.home.write_file(CONFIG_PATH, "[policy.deny]\nprograms = [\"curl\"]\n");
    sandbox.assert_no_changes("install", 3).assert_stderr_contains("your policy");
    sandbox.run("audit scan").assert_exit_code(3).assert_stdout_contains("your policy");
    sandbox.run_ok("remove a");
    sandbox.write_file("waggle.toml", "[policy]\nblok = \"low\"\n");
    sandbox.assert_no_changes("install", 1).assert_stderr_contains("blok");
}

#[test]
fn a_project_can_only_tighten_the_users_policy() {
    let sandbox = Sandbox::new();
    sandbox
        .write_skill("medium", MEDIUM_SEVERITY_TEXT)
        .write_skill("risky", HIGH_SEVERITY_TEXT)
        .write_file("waggle.toml", "[policy]\nblock = \"critical\"\nallow-force = true\n");
    sandbox.assert_no_changes("install ./risky", 3);
    sandbox.home.write_file(CONFIG_PATH, "[policy]\nallow-force = false\n");
    sandbox.assert_no_changes("install ./risky --force", 3).assert_stderr_contains("forbids `--force`");
    sandbox.home.write_file(CONFIG_PATH, "[policy]\nblock = \"Medium\"\n");
    sandbox
        .assert_no_changes("install ./medium --force", 3)
        .assert_stderr_contains("blocks MEDIUM and worse")
        .assert_stderr_contains("installer-pipe");
    sandbox.run("audit scan medium").assert_exit_code(3);

    sandbox.home.delete_path(CONFIG_PATH);
    sandbox.run_ok("install ./risky --force");
    sandbox.replace_in_file("waggle.toml", "true", "false");
    sandbox.assert_no_changes("install --trust", 3);
}

#[test]
fn source_policy_matches_by_location_and_ignores_source_names_from_a_clone() {
    let (sandbox, marketplace) = (Sandbox::without_defaults(), Marketplace::new());
    let [allowed_repo, denied_repo] = ["acme/skills", "acme-evil/skills"].map(|name| Repo::new(&sandbox, name, &["a"]));
    let allow_policy =
        format!("[policy.allow]\nsources = [\"{}\", \"acme\"]\n", sandbox.temp_root.path("repos/acme").display());
    sandbox.home.write_file(CONFIG_PATH, &allow_policy);
    for url in [denied_repo.url(), format!("{}/../../acme-evil/skills", allowed_repo.url())] {
        sandbox.assert_no_changes(&format!("install {url}"), 3).assert_stderr_contains("does not allow its source");
    }
    sandbox.run_ok(&format!("install {} draft-memo", allowed_repo.url()));
    marketplace.add_skill("tidy", "1.0.0").build_index().add_as_source(&sandbox, "acme");
    sandbox.run_ok("install tidy");
    sandbox.commit_all();
    let teammate = sandbox.clone_as_teammate("");
    teammate.home.write_file(CONFIG_PATH, allow_policy);
    teammate.assert_no_changes("install", 3).assert_stderr_contains("tidy: your policy");
}

#[test]
fn minimum_release_age_skips_recent_releases_and_keeps_locked_versions() {
    let (sandbox, marketplace) = (Sandbox::without_defaults(), Marketplace::new());
    marketplace.add_skill("tidy", "1.0.0").build_index();
    let index: serde_json::Value = serde_json::from_str(&marketplace.site.read_file("index.json")).unwrap();
    marketplace.site.replace_in_file(
        "index.json",
        index["packages"][0]["versions"][0]["published"].as_str().unwrap(),
        "2020-01-01",
    );
    marketplace
        .add_skill("tidy", "1.1.0")
        .add_skill("fresh", "1.0.0")
        .add_skill("early", "1.0.0")
        .build_index()
        .add_as_source(&sandbox, "acme");
    sandbox.run_ok("install early");
    sandbox.home.write_file(CONFIG_PATH, "[policy]\nmin-release-age = \"7d\"\n");
    sandbox.run_ok("install tidy draft-memo");
    assert_eq!(sandbox.list_locked_versions(), ["draft-memo 1.0.0", "early 1.0.0", "tidy 1.0.0"]);
    sandbox.assert_no_changes("update", 0);
    sandbox.assert_no_changes("install", 0);
    sandbox.assert_no_changes("install fresh", 3).assert_stderr_contains("takes only releases up to");

    let repo = Repo::new(&sandbox, "r", &["a"]);
    sandbox.assert_no_changes(&format!("install {}", repo.url()), 3);
    repo.with_env("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z").commit_all();
    sandbox.run_ok(&format!("install {}", repo.url()));
    sandbox
        .assert_no_changes(&format!("install {}/skills/fresh/fresh-1.0.0.tar.gz", marketplace.server.url), 3)
        .assert_stderr_contains("gives no date");
}
