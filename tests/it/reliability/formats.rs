//! Backward compatibility of stored files. `fixtures/formats/v1` contains one sample of each, as version 1 wrote it,
//! and must not be modified.

use crate::support::model::pass_reply;
use crate::support::{Dir, Sandbox};

fn create_v1_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let samples = Dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/formats/v1").into());
    for path in samples.take_snapshot(".").keys().filter(|path| samples.path(path).is_file()) {
        sandbox.temp_root.write_file(path, std::fs::read(samples.path(path)).unwrap());
    }
    // These files contain absolute paths from the machine that wrote them.
    for file in ["scopes/user/journal.json", "scopes/user/receipts.json", "runs/sample.jsonl"]
        .map(|file| format!(".waggle/{file}"))
    {
        sandbox.home.write_file(
            &file,
            sandbox.home.read_file(&file).replace("/srv/example", sandbox.temp_root.0.to_str().unwrap()),
        );
    }
    sandbox
}

#[test]
fn v1_manifest_lockfile_checksum_file_patch_and_index_restore() {
    let sandbox = create_v1_sandbox();
    let read_project_files = || ["waggle.toml", "waggle.lock", "waggle.sum"].map(|file| sandbox.read_file(file));
    let before = read_project_files();
    sandbox.run_ok("install --locked --trust");
    assert_eq!(read_project_files(), before);
    sandbox.run_ok("audit verify").assert_stdout_contains("6 skills, 1 plugin, 1 server");
    assert_eq!(sandbox.read_file(".agents/skills/tidy/notes.md"), "A kept edit.\n");
    sandbox.run_ok("marketplace sync acme");
    sandbox.run_ok("marketplace show tidy").assert_stdout_contains("1.0.0");
}

#[test]
fn v1_journal_history_and_audit_log_load() {
    let sandbox = create_v1_sandbox();
    sandbox.run_ok("skill list -g").assert_stderr_contains("undid a change");
    let events = sandbox.run_ok("audit log --json").extract_rows("events", &["action"]);
    assert_eq!(events.len(), sandbox.home.read_file(".waggle/audit.jsonl").lines().count());
    sandbox.run_ok("install -g --locked");
    sandbox.run_ok("rollback -g").assert_stdout_contains("brainstorm");
    sandbox.run_ok("audit log");
}

#[test]
fn v1_settings_and_transcript_load() {
    let sandbox = create_v1_sandbox();
    sandbox.run_ok("ability show web").assert_stdout_contains("yes");
    sandbox.run_ok("run --show sample").assert_stdout_contains("● Reviewer").assert_stdout_contains("turn-limit");
    sandbox.run_ok("install --locked --trust");
    sandbox.run_ok("install -g --locked");
    let model = sandbox.start_model([pass_reply()]);
    sandbox.run("run --json --resume sample --model chat/m").assert_run_ended(0, "consensus", 4);
    assert!(model.take_request_bodies()[0].to_string().contains("The rows are unsorted."));
}
