//! The candidates that shell completion scripts request from `waggle complete`.

use crate::support::{Output, Sandbox};

fn list_completions(sandbox: &Sandbox, line: &str) -> Vec<String> {
    let output = Output::from(sandbox.build_waggle_command("complete --").args(line.split(' ')).output().unwrap())
        .assert_exit_code(0);
    output.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn completion_candidates_depend_on_the_argument() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("pack install research-workflow");
    for (line, expected) in [
        ("pack install wri", &["writing-suite"][..]),
        ("skill install --dry-run decision", &["decision-matrix"]),
        ("skill disable ", &["explain-concept", "research-synthesis", "research-team"]),
        ("remove pack:", &["pack:research-workflow"]),
        ("mcp remove ", &[]),
        ("install x --agent codex,claude-c", &["codex,claude-code"]),
        ("run --preset=deb", &["--preset=debate"]),
        ("run --grant term", &["terminal"]),
        ("run /dec", &["/decide"]),
        ("mcp add x -- res", &[]),
    ] {
        assert_eq!(list_completions(&sandbox, line), expected, "{line}");
    }
}

#[test]
fn invalid_manifest_produces_no_completion_output() {
    let sandbox = Sandbox::new();
    sandbox.write_file("waggle.toml", "[");
    let output = sandbox.assert_no_changes("complete -- remove r", 0);
    assert_eq!(output.stdout + &output.stderr, "");
}

#[test]
fn bash_completes_commands_and_names() {
    let sandbox = Sandbox::new();
    let script = r#"source <(waggle completions bash)
        function=$(complete -p waggle | sed 's/.*-F \([^ ]*\).*/\1/')
        for COMP_LINE in "waggle marketp" "waggle pack install wri"; do
            COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMP_POINT=${#COMP_LINE}
            $function waggle "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"; echo "${COMPREPLY[@]}"
        done"#;
    assert_eq!(sandbox.run_shell("bash", script).stdout, "marketplace\nwriting-suite\n");
}
