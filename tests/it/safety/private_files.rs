use std::path::PathBuf;

use super::{assert_not_staged, find_files_containing};
use crate::support::model::pass_reply;
use crate::support::{Dir, Marketplace, Repo, Sandbox, repository_root};

#[test]
fn install_excludes_files_matched_by_any_git_ignore_source() {
    let sandbox = Sandbox::new();
    sandbox.home.write_file(".gitconfig", "[core]\nexcludesFile = ~/ignore\n").write_file("ignore", "*.user\n");
    sandbox.write_file(".gitignore", "\u{feff}*.log\r\ncache/\r\n").write_file(".git/info/exclude", "mine.txt\n");
    sandbox.write_skill("tools/a", "Body.").write_file("tools/a/.gitignore", "local.json\n!kept.log\n");
    let private = ["run.log", "cache/x.txt", "mine.txt", "x.user", "deep/local.json"];
    for path in private {
        sandbox.write_file(&format!("tools/a/{path}"), "MARKER");
    }
    sandbox.write_file("tools/a/kept.log", "kept").write_file("tools/a/forced.log", "forced");
    sandbox.run_git("add -f tools/a/forced.log");
    sandbox.create_symlink("tools/a/alias.txt", "run.log");

    let output = sandbox
        .run_ok("install ./tools/a")
        .assert_stderr_contains("`run.log` is left out: git ignores it (`*.log` in .gitignore)");
    assert_eq!(output.stderr.matches("is left out").count(), private.len() + 1, "{}", output.stderr);
    assert_eq!(sandbox.list_directory(".agents/skills/a"), [".gitignore", "SKILL.md", "forced.log", "kept.log"]);
    assert_not_staged(&sandbox, "MARKER");
    sandbox.assert_verified();
}

#[test]
fn credential_stores_are_left_out_of_sources_without_git() {
    let sandbox = Sandbox::new();
    sandbox
        .temp_root
        .write_skill("a", "Body.")
        .write_file("a/.env.example", "KEY=")
        .write_file("kit/plugin.json", r#"{"name": "kit"}"#);
    for path in ["a/.env", "a/keys/id_ed25519", "a/.aws/config", "kit/token.json"] {
        sandbox.temp_root.write_file(path, "MARKER");
    }
    sandbox.run_ok("install ../a").assert_stderr_contains("`.env` is left out: it is named like a credential store");
    sandbox.run_ok("plugin install ../kit").assert_stderr_contains("`token.json` is left out");
    assert!(sandbox.has_path(".agents/skills/a/.env.example"));
    assert!(sandbox.build_command("tar").args(["-czf", "../b.tgz", "-C", "..", "a"]).status().unwrap().success());
    sandbox.run_ok("install ../b.tgz --as b").assert_stderr_contains("`.env` is left out");
    assert_eq!(find_files_containing(&sandbox, "MARKER"), [] as [PathBuf; 0]);
}

#[test]
fn a_wholly_ignored_source_is_imported_without_its_private_files() {
    for rule in [".claude/", ".claude/**", "/.claude/skills/*"] {
        let sandbox = Sandbox::new();
        sandbox.write_file(".gitignore", format!("*.local\n{rule}\n")).write_skill(".claude/skills/a", "Body.");
        sandbox
            .write_file(".claude/skills/a/guide.md", "Guide.")
            .write_file(".claude/skills/a/settings.local", "MARKER");
        sandbox
            .run_ok("import")
            .assert_stderr_contains("its copy in `.agents/skills/a` will be committed")
            .assert_stderr_contains("`settings.local` is left out");
        assert_eq!(sandbox.list_directory(".agents/skills/a"), ["SKILL.md", "guide.md"], "{rule}");
        assert_not_staged(&sandbox, "MARKER");
        sandbox.commit_all();
        let teammate = sandbox.clone_as_teammate("");
        teammate.run_ok("install --locked");
        teammate.assert_verified();
    }
}

#[test]
fn a_skill_used_in_place_does_not_pin_its_private_files() {
    let sandbox = Sandbox::new();
    sandbox
        .write_file(".gitignore", ".env\n")
        .write_skill(".agents/skills/a", "Body.")
        .write_file(".agents/skills/a/.env", "MARKER");
    sandbox.run_ok("import").assert_stderr_contains("`.env` is left out");
    assert!(!sandbox.read_file("waggle.sum").contains(".env"));
    sandbox.commit_all();
    sandbox.clone_as_teammate("").assert_verified();
}

#[test]
fn ignore_exceptions_cover_only_the_pinned_files() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    repo.write_file("a/build/tool.js", "tool").write_file("a/.env", "KEY=");
    repo.commit_all();
    sandbox.write_file(".gitignore", "build/\n.env\n");
    sandbox
        .run_ok(&format!("install {}", repo.url()))
        .assert_stderr_contains("git ignores `.agents/skills/a/.env` (`.env` in .gitignore)");
    sandbox.write_file(".agents/skills/a/.env", "KEY=MARKER").write_file(".agents/skills/a/build/output.txt", "MARKER");
    assert_not_staged(&sandbox, "MARKER");
    assert!(sandbox.run_git("ls-files").contains(".agents/skills/a/build/tool.js"));
    sandbox.assert_no_changes("skill keep a", 2).assert_stderr_contains("credential stores");
}

#[test]
fn published_archives_and_reviews_exclude_private_files() {
    let marketplace = Marketplace::new();
    marketplace.add_skill("a", "1.0.0").write_file(".gitignore", "*.local\n");
    marketplace.write_file("src/skills/a/notes.local", "MARKER").write_file("src/skills/a/.env", "MARKER");
    marketplace.run_git("add src");
    marketplace
        .run_ok("marketplace build src --out site")
        .assert_stderr_contains("`notes.local` is left out")
        .assert_stderr_contains("`.env` is left out");
    let listing =
        marketplace.build_command("tar").args(["-tzf", "site/skills/a/a-1.0.0.tar.gz"]).output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&listing).trim(), "SKILL.md");

    let model = marketplace.start_model([pass_reply()]);
    marketplace
        .run_ok("audit review ./src/skills/a")
        .assert_stderr_contains("`notes.local` is left out")
        .assert_stderr_contains("`.env` is left out");
    marketplace.run_ok("install ./src/skills/a");
    marketplace.write_file(".agents/skills/a/more.local", "MARKER");
    marketplace.run_ok("audit review a").assert_stderr_contains("`more.local` is left out");
    let requests = model.take_request_bodies();
    assert!(!requests.is_empty() && requests.iter().all(|request| !request.to_string().contains("MARKER")));
}

/// Copies a project that the released version locked, including a `.env` file and a password that it did not detect.
fn create_released_project() -> Sandbox {
    let sandbox = Sandbox::new();
    let samples = Dir(repository_root().path("fixtures/formats/v1-assessed"));
    for path in samples.take_snapshot(".").keys().filter(|path| samples.path(path).is_file()) {
        sandbox.write_file(path, samples.read_file(path));
    }
    sandbox.write_file("tools/deploy/.env", "DEPLOY_TOKEN=placeholder\n").write_file(".gitignore", "*.local\n");
    sandbox
}

#[test]
fn lockfile_from_the_released_version_restores_verifies_and_scans() {
    let sandbox = create_released_project();
    let lockfile = sandbox.read_file("waggle.lock");
    sandbox.run_ok("install --locked --trust");
    sandbox.assert_verified();
    sandbox.run_ok("audit scan");
    assert_eq!(sandbox.read_file("waggle.lock"), lockfile);
}

#[test]
fn status_reports_pinned_private_data_until_install_unpins_it() {
    let sandbox = create_released_project();
    sandbox.run_ok("install --locked --trust");
    let list_problems =
        || sandbox.run_ok("status --json").extract_rows("diagnoses", &["subject", "problem"]).join("\n");
    let problems = list_problems();
    for subject in
        [".agents/skills/deploy/.env it is private", "deploy/notes.local it is private", "mcp:db the value of DB_PWD"]
    {
        assert!(problems.contains(subject), "{problems}");
    }
    sandbox.run_ok("install").assert_stderr_contains("`.env` is left out");
    assert!(!list_problems().contains("it is private") && !sandbox.read_file("waggle.sum").contains(".env"));
    assert!(sandbox.has_path("tools/deploy/.env"));
}

#[test]
fn html_status_includes_user_scope_data_only_with_include_user() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("mcp add -g mine --url https://personal-host.example.com/mcp");
    sandbox
        .home
        .write_skill(".agents/skills/personal-skill", "Body.")
        .write_file(".waggle/skills/personal-flat.md", "Text.");
    sandbox.home.write_file(".waggle/commands/personal-command.md", "Text.");
    sandbox.home.write_file(".waggle/config.toml", "[[hooks.SessionStart]]\nhooks = [{ command = 'personal-hook' }]\n");
    sandbox.write_file(".gitignore", ".mcp.json\n");
    sandbox.write_file(".mcp.json", r#"{"mcpServers": {"own": {"url": "https://personal-ignored.example.com"}}}"#);
    sandbox.run_ok("install brainstorm");
    sandbox.run_ok("status --html page.html --json").assert_output_lacks("personal-");
    assert!(
        sandbox.read_file("page.html").contains("brainstorm") && !sandbox.read_file("page.html").contains("personal-")
    );
    sandbox.run_ok("status --html page.html --include-user");
    for name in ["host", "skill", "flat", "command", "hook", "ignored"] {
        assert!(sandbox.read_file("page.html").contains(&format!("personal-{name}")), "{name}");
    }
}

#[test]
fn enclosing_and_global_ignore_rules_exclude_untracked_source_files() {
    let sandbox = Sandbox::new();
    sandbox.write_file(".gitignore", "*.local\n").write_skill(".claude/skills/a", "Body.");
    sandbox.run_git("-C .claude/skills/a init -q");
    sandbox.write_file(".claude/skills/a/notes.local", "MARKER");
    sandbox
        .run_ok("import")
        .assert_stderr_contains("`notes.local` is left out")
        .assert_stderr_contains("is a nested git repository");

    sandbox.home.write_file(".config/git/ignore", "*.private\n");
    sandbox
        .temp_root
        .write_skill("b", "Body.")
        .write_file("b/notes.private", "MARKER")
        .write_file("b/table.local", "data");
    sandbox
        .run_ok("install ../b")
        .assert_stderr_contains("`notes.private` is left out")
        .assert_stderr_contains("`table.local` will be committed");
    assert_eq!(find_files_containing(&Dir(sandbox.path(".agents")), "MARKER"), [] as [PathBuf; 0]);
}

#[test]
fn an_ignored_skill_is_not_published() {
    let marketplace = Marketplace::new();
    marketplace.add_skill("a", "1.0.0").add_skill("draft", "1.0.0").write_file(".gitignore", "draft/\n");
    marketplace.run_ok("marketplace build src --out site").assert_stderr_contains("draft` is left out");
    assert!(marketplace.has_path("site/skills/a") && !marketplace.has_path("site/skills/draft"));
    marketplace.write_file(".gitignore", "src/\n");
    marketplace.run_ok("marketplace build src --out site").assert_stdout_contains("draft");
}
