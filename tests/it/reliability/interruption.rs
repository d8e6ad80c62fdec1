//! Changes are atomic, at whichever point they are interrupted.

use std::collections::BTreeMap;
use std::time::Instant;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::support::{Output, Sandbox, scale_case_count, seeded_config};

type Snapshot = BTreeMap<String, String>;

const COMMANDS: [&str; 4] = ["install ../src/kit draft-memo", "update --trust", "rollback", "remove beta kit"];

fn write_version(sandbox: &Sandbox, version: &str) {
    for name in ["skills/alpha", "skills/beta"] {
        sandbox
            .temp_root
            .write_skill(&format!("src/{name}"), version)
            .write_file(&format!("src/{name}/data/part.txt"), version);
    }
    let servers = json!({"mcpServers": {"db": {"command": "db", "args": [version]}}});
    sandbox.temp_root.write_skill("src/kit/skills/part", version).write_file("src/kit/.mcp.json", servers.to_string());
    sandbox.temp_root.write_file("src/kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#);
}

/// One of `COMMANDS`, with snapshots of the project before and after it. It can be rerun from the same initial state.
struct FaultScenario {
    sandbox: Sandbox,
    command: &'static str,
    old_snapshot: Snapshot,
    new_snapshot: Snapshot,
}

impl FaultScenario {
    /// Creates the scenario for `COMMANDS[index]` by running the commands that precede it.
    /// The project also has an unmanaged skill, a patch and an unmanaged MCP server.
    fn for_command(index: usize) -> Self {
        let sandbox = Sandbox::new();
        sandbox
            .write_skill(".agents/skills/mine", "By hand.")
            .write_file(".codex/config.toml", "# mine\n[mcp_servers.own]\ncommand = 'own'\n");
        write_version(&sandbox, "one");
        sandbox.run_ok("install ../src/skills --all --agent claude-code,codex");
        sandbox.write_file(".agents/skills/alpha/notes.md", "My edit.");
        sandbox.run_ok("skill keep alpha");
        for command in &COMMANDS[..index] {
            sandbox.run_ok(command);
            write_version(&sandbox, "two");
        }
        run_shell_line(&sandbox, "cp -a project home tmp");
        let command = COMMANDS[index];
        let old_snapshot = sandbox.take_snapshot(".");
        sandbox.run_ok(command);
        let new_snapshot = sandbox.take_snapshot(".");
        assert_ne!(old_snapshot, new_snapshot);
        Self { sandbox, command, old_snapshot, new_snapshot }
    }

    fn reset(&self) {
        self.sandbox.temp_root.delete_path("project").delete_path("home");
        run_shell_line(&self.sandbox, "cp -a tmp/project tmp/home .");
    }

    /// Asserts that each package is entirely in its old or its new state before recovery, and that the whole project
    /// is after recovery. Returns `true` if the project is in the new state. `context` prefixes failure messages.
    #[track_caller]
    fn assert_atomic(&self, context: &str) -> bool {
        let interrupted_snapshot = self.sandbox.take_snapshot(".");
        let directories = [".agents/skills", ".claude/skills", ".waggle/plugins"];
        let packages = directories.iter().flat_map(|directory| {
            self.sandbox.list_directory(directory).into_iter().map(move |name| format!("{directory}/{name}"))
        });
        for package in packages.chain([".codex/config.toml", "waggle.toml", "waggle.lock"].map(str::to_owned)) {
            let filter_package_files = |files: &Snapshot| {
                Vec::from_iter(
                    files.clone().into_iter().filter(|(path, _)| std::path::Path::new(path).starts_with(&package)),
                )
            };
            assert!(
                [filter_package_files(&self.old_snapshot), filter_package_files(&self.new_snapshot)]
                    .contains(&filter_package_files(&interrupted_snapshot)),
                "{context}: {package} is not whole"
            );
            assert!(self.sandbox.path(&package).exists(), "{context}: {package} leads nowhere");
        }
        self.sandbox.run_ok("skill list");
        let recovered_snapshot = self.sandbox.take_snapshot(".");
        assert!(
            recovered_snapshot == self.old_snapshot || recovered_snapshot == self.new_snapshot,
            "{context}: {:#?}",
            Vec::from_iter(recovered_snapshot.keys())
        );
        self.sandbox.run_ok("audit log --limit 1");
        recovered_snapshot == self.new_snapshot
    }
}

fn run_shell_line(sandbox: &Sandbox, line: &str) {
    assert!(
        sandbox.build_command("sh").args(["-c", line]).current_dir(&sandbox.temp_root.0).status().unwrap().success()
    );
}

#[cfg(debug_assertions)]
fn inject_fault_at_each_step(index: usize) {
    let scenario = FaultScenario::for_command(index);
    let mut outcomes = Vec::new();
    for step in 1.. {
        scenario.reset();
        let run = |fault| scenario.sandbox.with_env("WAGGLE_FAULT", format!("{fault}:{step}")).run(scenario.command);
        if run("kill").exit_code.is_some() {
            break;
        }
        outcomes.push(scenario.assert_atomic(&format!("killed at step {step}")));
        if !outcomes[step - 1] && step % 4 == 0 {
            scenario.sandbox.run_ok(scenario.command);
            assert!(scenario.assert_atomic("run again"));
        }
        scenario.reset();
        let output = run("full");
        assert_eq!(scenario.assert_atomic(&format!("full at step {step}")), output.exit_code == Some(0), "{output:?}");
        assert!(output.exit_code == Some(0) || output.stderr.contains("No space left"), "{output:?}");
    }
    assert!(outcomes.len() > 15 && outcomes.is_sorted() && outcomes.contains(&true) && !outcomes[0], "{outcomes:?}");
}

#[cfg(debug_assertions)]
mod fault_at_each_step {
    #[test]
    fn install_is_atomic() {
        super::inject_fault_at_each_step(0);
    }

    #[test]
    fn update_is_atomic() {
        super::inject_fault_at_each_step(1);
    }

    #[test]
    fn rollback_is_atomic() {
        super::inject_fault_at_each_step(2);
    }

    #[test]
    fn remove_is_atomic() {
        super::inject_fault_at_each_step(3);
    }
}

/// The next command, which performs the recovery, is also killed.
#[test]
fn commands_are_atomic_when_killed_at_random_times() {
    for scenario in (0..COMMANDS.len()).map(FaultScenario::for_command) {
        scenario.reset();
        let start = Instant::now();
        scenario.sandbox.run_ok(scenario.command);
        let duration = start.elapsed();
        let kill = |args: &str, fraction: f64| {
            let mut child = scenario.sandbox.build_waggle_command(args).spawn().unwrap();
            std::thread::sleep(duration.mul_f64(fraction));
            child.kill().unwrap();
            Output::from(child.wait_with_output().unwrap()).assert_output_lacks("panicked");
        };
        let outcome = TestRunner::new(seeded_config(scale_case_count(7))).run(
            &(0.3..1.1, 0.0..0.5).no_shrink(),
            |(command_delay, recovery_delay)| {
                scenario.reset();
                kill(scenario.command, command_delay);
                kill("skill list", recovery_delay);
                scenario.assert_atomic(&format!("`{}` killed at {command_delay:.2}", scenario.command));
                Ok(())
            },
        );
        outcome.unwrap();
    }
}

#[test]
fn failed_install_leaves_no_partial_change_or_journal() {
    let sandbox = Sandbox::new();
    sandbox.write_file(".claude/skills", "a file where a directory should be");
    sandbox
        .assert_no_changes("install research-workflow --agent claude-code", 1)
        .assert_stderr_contains(".claude/skills");
    assert!(sandbox.home.take_snapshot(".waggle").keys().all(|path| !path.ends_with("journal.json")));
}
