use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::support::{Repo, Response, Sandbox, Server};

fn read_skill_body(sandbox: &Sandbox, name: &str) -> String {
    sandbox.read_file(&format!(".agents/skills/{name}/SKILL.md")).lines().last().unwrap().to_owned()
}

#[test]
fn shorthand_resolves_to_github_https_and_honors_insteadof() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "owner/repo", &["skills/a", "skills/a/nested", "skills/b"]);
    let server = Server::serve_git(&sandbox);
    sandbox.home.write_file(".gitconfig", format!("[url \"{}/\"]\ninsteadOf = https://github.com/\n", server.url));
    sandbox.with_env("GIT_DIR", sandbox.path(".git")).run_ok("install owner/repo/skills/a#main");
    let manifest = "[skills]\na = { git = \"https://github.com/owner/repo\", path = \"skills/a\", ref = \"main\" }\n";
    assert_eq!(sandbox.read_file("waggle.toml"), manifest);
    assert!(sandbox.read_file("waggle.lock").contains(&format!("commit = \"{}\"", repo.run_git("rev-parse HEAD"))));
    sandbox.run_ok("install https://github.com/owner/repo/blob/main/skills/b/SKILL.md#L3");
    assert_eq!(sandbox.list_installed_skills(), ["a", "b"]);
    assert!(sandbox.temp_root.list_directory("tmp").is_empty());
}

#[test]
fn install_resolves_head_tags_semver_ranges_and_commits() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &[]);
    let mut commits = Vec::new();
    for version in ["v1.2.0", "1.10.0", "v1.11.0-rc.1", "v2.0.0", "lib/v1.2"] {
        commits.push(repo.commit_skill("a", version));
        repo.run_git(&format!("tag -a {version} -m release"));
    }
    repo.commit_skill("a", "tip");
    let url = format!("{}/r", Server::serve_git(&sandbox).url);
    let cases = [
        ("", "tip"),
        ("#lib/v1.2", "lib/v1.2"),
        ("#semver:^1.2", "1.10.0"),
        (&format!("#{}", commits[0]), "v1.2.0"),
        (&format!("#{}", &commits[3][..8]), "v2.0.0"),
    ];
    for (fragment, expected) in cases {
        sandbox.run_ok(&format!("install {url}{fragment}"));
        assert_eq!(read_skill_body(&sandbox, "a"), expected);
        sandbox.assert_verified();
    }
    sandbox.assert_no_changes(&format!("install {url}#nonesuch"), 1).assert_stderr_contains("nonesuch");
    sandbox.assert_no_changes(&format!("install {url}#semver:3"), 1).assert_stderr_contains("2.0.0");
}

#[test]
fn web_url_is_split_into_ref_and_path_using_remote_refs() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "team/r", &["libs/skills/a"]);
    repo.run_git("tag fix");
    repo.run_git("checkout -q -b fix/login");
    repo.commit_skill("libs/skills/a", "On the branch.");
    repo.run_git("checkout -q main");
    let url = format!("{}/team/r", Server::serve_git(&sandbox).url);
    for url_path in [
        "tree/fix/login/libs/skills",
        "tree/fix%2Flogin/libs/skills/",
        "-/tree/fix/login/libs?ref_type=heads",
        "src/branch/fix/login",
    ] {
        sandbox.run_ok(&format!("install {url}/{url_path}"));
        assert_eq!(read_skill_body(&sandbox, "a"), "On the branch.");
        assert!(
            sandbox
                .read_file("waggle.lock")
                .contains(&format!("git = \"{url}\"\npath = \"libs/skills/a\"\nref = \"fix/login\"\n"))
        );
        sandbox.run_ok("remove a");
    }
    sandbox
        .assert_no_changes(&format!("install {url}/tree/nonesuch/libs"), 1)
        .assert_stderr_contains("no branch or tag");
}

#[test]
fn only_the_selected_skill_directory_is_fetched() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["skills/a", "skills/b"]);
    let incompressible_data: String =
        (0..30_000).map(|number| waggle_types::package::Digest::hash_bytes(number.to_string()).to_hex()).collect();
    repo.write_file("skills/b/video.bin", incompressible_data).write_file("skills/a/guide.md", "Guide.");
    repo.commit_all();
    let server = Server::serve_git(&sandbox);
    sandbox.run_ok(&format!("install {}/r --skill a", server.url));
    assert_eq!(sandbox.read_file(".agents/skills/a/guide.md"), "Guide.");
    assert!(server.bytes_sent() < 50_000, "{} bytes", server.bytes_sent());
}

#[test]
fn each_of_several_repositories_is_read_over_one_connection() {
    let (sandbox, names) = (Sandbox::new(), ["a", "b", "c", "d", "e", "f"]);
    let server = Server::serve_git(&sandbox);
    let urls = names.map(|name| {
        Repo::new(&sandbox, name, &[name]);
        format!("{}/{name}", server.url)
    });
    sandbox.run_ok(&format!("install {}", urls.join(" ")));
    assert_eq!(sandbox.list_installed_skills(), names);
    assert_eq!(
        server.unread_requests().iter().filter(|request| request.target.contains("info/refs")).count(),
        names.len()
    );
}

#[test]
fn restore_works_without_partial_clone_or_protocol_v2() {
    for (allow_filter, protocol) in [("false", 2), ("true", 0), ("false", 0)] {
        let sandbox = Sandbox::new();
        let repo = Repo::new(&sandbox, "r", &["a"]);
        repo.run_git(&format!("config uploadpack.allowFilter {allow_filter}"));
        sandbox.home.write_file(".gitconfig", format!("[protocol]\nversion = {protocol}\n"));
        sandbox.run_ok(&format!("install {}", repo.url()));
        repo.commit_skill("a", "Second version.");
        sandbox.delete_path(".agents");
        sandbox.run_ok("cache clean");
        sandbox.run_ok("install --locked");
        assert_eq!(read_skill_body(&sandbox, "a"), "First version.");
    }
}

#[test]
fn ssh_uses_the_configured_client_and_does_not_block_on_a_prompt() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    sandbox.temp_root.write_executable("ssh", "#!/bin/sh\nfor last; do :; done\nexec sh -c \"git ${last#git-}\"\n");
    let ssh_sandbox = sandbox.with_env("GIT_SSH_COMMAND", sandbox.temp_root.path("ssh"));
    for url in [
        format!("git@localhost:{}", repo.path("").display()),
        format!("ssh://git@localhost{}", repo.path("").display()),
    ] {
        ssh_sandbox.run_ok(&format!("install {url}"));
        ssh_sandbox.run_ok("remove a");
    }
    sandbox.temp_root.write_executable(
        "ssh",
        "#!/bin/sh\nread answer </dev/tty\necho 'Permission denied (publickey).' >&2\nexit 255\n",
    );
    ssh_sandbox.assert_no_changes("install git@localhost:r", 1).assert_stderr_contains("ssh-agent");
}

#[test]
fn private_repository_uses_git_credentials_and_auth_failure_reports_unknown_status() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    let (backend, revoked) = (sandbox.clone(), Arc::new(AtomicBool::new(false)));
    let is_revoked = revoked.clone();
    let server = Server::new(move |request| match request.headers.get("authorization") {
        // The header value is `user:dummy-token` in base64.
        Some(authorization)
            if authorization == "Basic dXNlcjpkdW1teS10b2tlbg==" && !is_revoked.load(Ordering::SeqCst) =>
        {
            Response::from_git(&backend, request)
        }
        _ => Response::new(401, "").with_header("WWW-Authenticate: Basic realm=\"git\""),
    });
    sandbox.assert_no_changes(&format!("install {}/r", server.url), 1).assert_stderr_contains("credential helper");
    sandbox
        .run_ok(&format!("install -v {}/r", server.url.replace("//", "//user:dummy-token@")))
        .assert_output_lacks("dummy-token");
    assert!(!format!("{:?}", (sandbox.take_snapshot("."), sandbox.home.take_snapshot("."))).contains("dummy-token"));

    sandbox.home.write_file(
        ".gitconfig",
        "[credential]\nhelper = \"!f() { echo username=user; echo password=dummy-token; }; f\"\n",
    );
    repo.commit_skill("a", "Second version.");
    sandbox.run_ok("update");
    assert_eq!(read_skill_body(&sandbox, "a"), "Second version.");
    revoked.store(true, Ordering::SeqCst);
    assert_eq!(
        sandbox.assert_no_changes("outdated --json", 1).extract_rows("packages", &["name", "status"]),
        ["a unknown"]
    );
    sandbox
        .assert_no_changes("update", 1)
        .assert_stderr_contains("for updates, so nothing was updated")
        .assert_output_lacks("up to date");
}

#[test]
fn unresponsive_server_reports_a_timeout_not_a_credential_error() {
    let sandbox = Sandbox::new();
    let server = Server::new(|_| {
        std::thread::sleep(std::time::Duration::from_secs(60));
        Response::new(500, "")
    });
    for name in ["r", "a.zip"] {
        let output =
            sandbox.with_env("WAGGLE_TIMEOUT", "1").assert_no_changes(&format!("install {}/{name}", server.url), 1);
        output
            .assert_stderr_contains("timed out")
            .assert_stderr_contains("WAGGLE_TIMEOUT")
            .assert_output_lacks("credential");
    }
}

#[test]
fn update_batches_fetches_per_repository_and_retries_rate_limits() {
    let sandbox = Sandbox::new();
    let directories: Vec<_> = (0..20).map(|number| format!("skills/s{number}")).collect();
    let repo = Repo::new(&sandbox, "r", &directories.iter().map(String::as_str).collect::<Vec<_>>());
    let (backend, pending_rate_limits) = (sandbox.clone(), Arc::new(AtomicUsize::new(0)));
    let remaining = pending_rate_limits.clone();
    let server = Server::new(move |request| {
        match remaining.try_update(Ordering::SeqCst, Ordering::SeqCst, |remaining| remaining.checked_sub(1)) {
            Ok(_) => Response::new(429, ""),
            Err(_) => Response::from_git(&backend, request),
        }
    });
    sandbox.run_ok(&format!("install {}/r --all", server.url));
    for directory in &directories {
        repo.write_skill(directory, "Second version.");
    }
    repo.commit_all();
    server.unread_requests();
    pending_rate_limits.store(1, Ordering::SeqCst);
    sandbox.run_ok("update").assert_stdout_contains("Updated 20 skills");
    // The expected requests are the rate-limited one, one to fetch the trees and one to fetch the blobs.
    assert_eq!(server.unread_requests().iter().filter(|request| request.target.contains("info/refs")).count(), 3);
}
