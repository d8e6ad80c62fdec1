use crate::support::Sandbox;

const AUDIT_LOG_PATH: &str = ".waggle/audit.jsonl";

fn create_sandbox_with_history() -> Sandbox {
    let sandbox = Sandbox::new();
    for command in ["install draft-memo", "install brainstorm", "remove draft-memo"] {
        sandbox.run_ok(command);
    }
    sandbox
}

#[test]
fn the_log_is_newest_first_and_filters() {
    let sandbox = create_sandbox_with_history();
    let query_log = |filter: &str| {
        sandbox.run_ok(&format!("audit log --json {filter}")).extract_rows("events", &["action", "package"])
    };
    assert_eq!(query_log(""), ["remove draft-memo", "install brainstorm", "install draft-memo"]);
    assert_eq!(query_log("--package Draft-Memo --action install"), ["install draft-memo"]);
    assert_eq!(query_log("--limit 1 --since 1h"), ["remove draft-memo"]);
    let day = sandbox.run_ok("audit log --json").extract_rows("events", &["time"])[0][..10].to_owned();
    assert_eq!(query_log(&format!("--since {day} --until {day}"))[0], "remove draft-memo");
    assert!(query_log("--until 2020-01-01").is_empty() && query_log("--since 2999-01-01T00:00:00Z").is_empty());
    sandbox.run("audit log --since soon").assert_exit_code(2);
    assert_eq!(
        sandbox.run_ok("audit log --json").extract_rows("events", &["source", "severity", "approval"])[2],
        "builtin clean standard"
    );
}

#[test]
fn tampering_permanently_breaks_the_hash_chain() {
    let sandbox = create_sandbox_with_history();
    let (audit_log_text, head) = (sandbox.home.read_file(AUDIT_LOG_PATH), sandbox.home.read_file(".waggle/audit.head"));
    let lines: Vec<_> = audit_log_text.split_inclusive('\n').collect();
    let reorder_lines = |order: &[usize]| order.iter().map(|index| lines[*index]).collect::<String>();
    let cases = [
        (audit_log_text.replacen("brainstorm", "innocent", 1), 2),
        (reorder_lines(&[0, 2]), 2),
        (reorder_lines(&[1, 2]), 1),
        (reorder_lines(&[1, 0, 2]), 1),
        (reorder_lines(&[0, 1]), 3),
        (String::new(), 1),
        (format!("{audit_log_text}nonsense\n"), 4),
    ];
    for (index, (tampered, line)) in cases.into_iter().enumerate() {
        sandbox.home.write_file(AUDIT_LOG_PATH, tampered).write_file(".waggle/audit.head", &head);
        let output = sandbox.run("audit log --json").assert_exit_code(4).assert_stderr_contains("chain is broken");
        assert_eq!(output.parse_json()["broken"]["line"], line);
        sandbox.run_ok(if index % 2 == 0 { "install catch-up" } else { "remove catch-up" });
        sandbox.run("audit log").assert_exit_code(4).assert_stdout_contains("catch-up");
    }
}

#[test]
fn torn_write_or_stale_head_is_not_reported_as_tampering() {
    let sandbox = create_sandbox_with_history();
    let head = sandbox.home.read_file(".waggle/audit.head");
    sandbox.run_ok("install catch-up");
    sandbox
        .home
        .write_file(AUDIT_LOG_PATH, sandbox.home.read_file(AUDIT_LOG_PATH) + "{\"format\":1,\"time\":\"20")
        .write_file(".waggle/audit.head", head);
    sandbox.run_ok("install daily-plan");
    assert_eq!(sandbox.run_ok("audit log --json").extract_rows("events", &["package"]).len(), 5);
}

#[test]
fn change_is_aborted_if_the_audit_log_is_unwritable() {
    let sandbox = create_sandbox_with_history();
    sandbox.home.delete_path(AUDIT_LOG_PATH).mkdir(AUDIT_LOG_PATH);
    sandbox
        .assert_no_changes("install research-workflow --agent claude-code", 1)
        .assert_stderr_contains("audit log cannot be written");
    sandbox.assert_no_changes("remove brainstorm", 1);
}

#[test]
fn long_log_is_truncated_and_reports_the_omitted_event_count() {
    let sandbox = Sandbox::new();
    for number in 0..203 {
        sandbox.write_skill(&format!("many/skill-{number}"), "Text.");
    }
    sandbox.run_ok("install ./many --all");
    assert_eq!(
        sandbox
            .run_ok("audit log")
            .assert_stdout_contains("3 older not shown; pass `--limit 203` to show all events.")
            .stdout
            .lines()
            .count(),
        201
    );
    assert_eq!(sandbox.run_ok("audit log --limit 203").stdout.lines().count(), 203);
    assert_eq!(sandbox.run_ok("audit log --json").extract_rows("events", &["package"]).len(), 203);
}
