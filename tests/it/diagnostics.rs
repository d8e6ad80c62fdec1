//! Logging, and hints in the user scope.

use crate::support::Sandbox;

#[test]
fn verbose_logs_version_choices_cache_misses_and_phase_times() {
    let output = Sandbox::new().run_ok("install draft-memo -v --json");
    assert_eq!(output.extract_rows("changes", &["name"]), ["draft-memo"]);
    output
        .assert_stderr_contains("selected draft-memo 1.0.0 from builtin")
        .assert_stderr_contains("no cached scan result")
        .assert_stderr_contains("approve: close time.busy=");
    assert_eq!(Sandbox::new().run_ok("install draft-memo").stderr, "");
}

#[test]
fn the_log_variable_filters_by_module() {
    let sandbox = Sandbox::new();
    let output = sandbox.with_env("WAGGLE_LOG", "waggle_core::cache=debug").run_ok("install draft-memo");
    output.assert_stderr_contains("no cached scan result").assert_output_lacks("selected");
    for invalid_filter in ["a=b=c", "debgu"] {
        sandbox
            .with_env("WAGGLE_LOG", invalid_filter)
            .run("status")
            .assert_exit_code(2)
            .assert_stderr_contains("WAGGLE_LOG");
    }
}

#[test]
fn logs_contain_no_secret_from_the_environment() {
    let sandbox = Sandbox::new().with_env("DEPLOY_TOKEN", "marker-0123456789");
    let server = crate::support::Server::new(|_| crate::support::Response::new(404, ""));
    let output = sandbox.run(&format!("install -vv {}/marker-0123456789/a.zip", server.url)).assert_exit_code(1);
    let request_line = output.stderr.lines().find(|line| line.contains("GET ")).unwrap();
    assert!(request_line.ends_with("/***/a.zip"), "{request_line}");
}

#[test]
fn a_hint_in_the_user_scope_has_the_global_flag() {
    let sandbox = Sandbox::new();
    sandbox.run("remove absent -g").assert_stderr_contains("`waggle status -g`");
    sandbox.run_ok("plugin new kit -g").assert_stdout_contains("`waggle plugin install ./kit -g`");
    sandbox.run_ok("install draft-memo -g");
    sandbox.home.delete_path(".agents/skills/draft-memo");
    sandbox.run("audit verify -g").assert_exit_code(4).assert_stdout_contains("`waggle install -g`");
}
