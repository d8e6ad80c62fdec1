//! File system, output and network faults are reported or repaired, without data loss.

use std::process::Stdio;

use crate::support::{Output, Repo, Response, Sandbox, Server};

const WAGGLE_BINARY: &str = env!("CARGO_BIN_EXE_waggle");

#[test]
fn partial_write_failure_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("big", "Text.").write_file("big/data.txt", "words\n".repeat(100_000));
    sandbox.run_ok("install draft-memo --agent claude-code");
    let before = sandbox.take_snapshot(".");
    let limited_output = sandbox
        .build_command("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 100; exec \"$0\" install ./big", WAGGLE_BINARY])
        .output();
    Output::from(limited_output.unwrap()).assert_exit_code(1).assert_stderr_contains("File too large");
    assert_eq!(sandbox.take_snapshot("."), before);
    sandbox.run_ok("install ./big");
    sandbox.assert_verified();
}

#[cfg(unix)]
#[test]
fn read_only_directory_reports_a_permission_error() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("install draft-memo --agent claude-code");
    let run = sandbox.create_unprivileged_runner();
    for directory in [".", ".agents", ".agents/skills", ".claude/skills"] {
        let before = sandbox.chmod(directory, 0o555).take_snapshot(".");
        for args in ["install brainstorm", "remove draft-memo"] {
            run(args)
                .assert_exit_code(1)
                .assert_stderr_contains("Permission denied")
                .assert_stderr_contains("owner and permissions");
            assert_eq!(sandbox.take_snapshot("."), before);
        }
        run("audit verify").assert_exit_code(0);
        sandbox.chmod(directory, 0o755);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn cache_and_temporary_directory_can_be_on_another_file_system() {
    let other_file_system = tempfile::tempdir_in("/dev/shm").unwrap();
    let sandbox = Sandbox::new()
        .with_env("WAGGLE_HOME", other_file_system.path().join("home"))
        .with_env("TMPDIR", other_file_system.path());
    let repo = Repo::new(&sandbox, "team", &[]);
    repo.write_skill("alpha", "One.");
    repo.commit_all();
    for scope in ["", "-g"] {
        sandbox.run_ok(&format!("install {scope} {} --agent claude-code", repo.url()));
        sandbox.run_ok(&format!("remove {scope} alpha"));
        sandbox.run_ok(&format!("rollback {scope} --offline"));
        sandbox.run_ok(&format!("audit verify {scope}"));
    }
    sandbox.write_file(".agents/skills/alpha/notes.md", "My edit.");
    sandbox.run_ok("install --discard-edits");
    assert!(
        crate::support::Dir(other_file_system.path().join("home/backups"))
            .take_snapshot(".")
            .values()
            .any(|content| content.contains("My edit."))
    );
}

#[test]
fn corrupt_file_in_waggle_home_is_repaired_or_reported() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "team", &[]);
    repo.write_skill("alpha", "One.");
    repo.commit_all();
    sandbox.run_ok(&format!("marketplace add team {}", repo.url()));
    sandbox.run_ok("install alpha --from team --agent claude-code");
    let (project, home) = (sandbox.take_snapshot("."), sandbox.home.take_snapshot(".waggle"));
    for path in home.keys().map(|path| format!(".waggle/{path}")).filter(|path| sandbox.home.path(path).is_file()) {
        let original = std::fs::read(sandbox.home.path(&path)).unwrap();
        for corrupted in [original[..original.len() / 2].to_vec(), original.iter().map(|byte| byte ^ 0x5a).collect()] {
            sandbox.home.write_file(&path, &corrupted);
            sandbox.delete_path(".agents");
            sandbox.run_ok("install --locked");
            assert_eq!(sandbox.take_snapshot("."), project, "{path}");
            sandbox.run_ok("marketplace sync team");
            sandbox.run_ok("marketplace search alpha").assert_stdout_contains("Does the alpha job");
            for args in ["audit log", "rollback --dry-run", "cache prune"] {
                let output = sandbox.run(args).assert_output_lacks("panicked");
                assert!(output.exit_code == Some(0) || output.stderr.contains("hint:"), "{path}: {args}: {output:?}");
            }
        }
        sandbox.home.write_file(&path, original);
    }
}

#[test]
fn closed_output_pipe_succeeds_and_a_full_output_device_fails() {
    let sandbox = Sandbox::new();
    for args in [
        "install research-workflow --agent claude-code",
        "skill list --json",
        "audit log",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert!(
            sandbox
                .build_waggle_command(args)
                .stderr(writer.try_clone().unwrap())
                .stdout(writer)
                .status()
                .unwrap()
                .success(),
            "{args}"
        );
    }
    sandbox.assert_verified();
    if let Ok(full_device) = std::fs::File::options().write(true).open("/dev/full") {
        Output::from(sandbox.build_waggle_command("skill list").stdout(Stdio::from(full_device)).output().unwrap())
            .assert_exit_code(1)
            .assert_stderr_contains("No space left");
    }
}

#[test]
fn truncated_or_stalled_download_changes_nothing() {
    let sandbox = Sandbox::new().with_env("WAGGLE_TIMEOUT", "1");
    let repo = Repo::new(&sandbox, "team", &[]);
    repo.write_skill("alpha", "One.");
    repo.commit_all();
    let origin = sandbox.clone();
    let truncating_server = Server::new(move |request| {
        if String::from_utf8_lossy(&request.body).contains("want") || request.target.ends_with(".zip") {
            Response::new(200, "00")
                .with_header("Content-Type: application/x-git-upload-pack-result")
                .with_missing_bytes(100)
        } else {
            Response::from_git(&origin, request)
        }
    });
    let stalling_server = Server::new(|_| {
        std::thread::sleep(std::time::Duration::from_secs(30));
        Response::new(500, "")
    });
    for (server, cause) in [(truncating_server, "cannot be"), (stalling_server, "timed out")] {
        for file in ["team", "team.zip"] {
            sandbox.assert_no_changes(&format!("install {}/{file}", server.url), 1).assert_stderr_contains(cause);
        }
    }
    assert!(sandbox.temp_root.list_directory("tmp").is_empty());
}
