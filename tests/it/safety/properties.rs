//! Creates secrets and user files, runs random waggle and git commands, and checks for leaks and data loss.

use std::io::Read;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::json;

use super::find_files_containing;
use crate::support::model::{MockModel, pass_reply, tool_call};
use crate::support::{Dir, Repo, Sandbox, scale_case_count, seeded_config};

const MARKER: &str = "MARKER";
/// Git-ignored files that contain a secret. Their directories are sources, unmanaged skills or a plugin.
const PRIVATE_FILES: [&str; 6] = [
    "tools/local/.env",
    "tools/local/notes.local",
    ".claude/skills/own/.env",
    ".agents/skills/placed/token.json",
    "kit/.env",
    "data.local",
];

const WAGGLE_COMMANDS: [&str; 24] = [
    "install",
    "install --locked",
    "install --discard-edits",
    "install ./tools/local",
    "install REPOSITORY",
    "plugin install ./kit",
    "import",
    "update",
    "rollback",
    "remove remote",
    "remove --all",
    "remove --agent claude-code",
    "mcp add added --agent claude-code -- added-server",
    "skill disable remote",
    "skill enable remote",
    "skill disable local",
    "skill keep remote",
    "skill keep local",
    "cache clean",
    "marketplace build tools --out ../site",
    "status --html ../reports/status.html",
    "audit review ./tools/local",
    "audit review remote",
    "run Review",
];

#[derive(Debug, Clone)]
enum Operation {
    Waggle(&'static str),
    Commit,
    SwitchBranch(&'static str),
    ResetLastCommit,
    PublishVersion,
    /// Creates a private file in an installed skill, as running it would.
    UseSkill(&'static str, &'static str),
}

fn arb_operation() -> impl Strategy<Value = Operation> {
    let skills = prop::sample::select(&["remote", "local"][..]);
    prop_oneof![
        12 => prop::sample::select(&WAGGLE_COMMANDS[..]).prop_map(Operation::Waggle),
        3 => prop::sample::select(&WAGGLE_COMMANDS[3..7]).prop_map(Operation::Waggle),
        3 => Just(Operation::Commit),
        2 => prop::sample::select(&["main", "other"][..]).prop_map(Operation::SwitchBranch),
        1 => Just(Operation::ResetLastCommit),
        1 => Just(Operation::PublishVersion),
        3 => (skills, prop::sample::select(&[".env", "state.local"][..])).prop_map(|(skill, file)| Operation::UseSkill(skill, file)),
    ]
}

struct Scenario {
    sandbox: Sandbox,
    repo: Repo,
    model: MockModel,
    /// Unique strings from the user's files. Each must exist in the project or in a backup after every operation.
    user_texts: Vec<String>,
}

impl Scenario {
    fn new() -> Self {
        let sandbox = Sandbox::new().with_env("SHELL_TOKEN", "MARKER-in-environment");
        let repo = Repo::new(&sandbox, "r", &["remote"]);
        sandbox.write_file(".gitignore", ".env\n*.local\ntoken.json\n.mcp.json\n.claude/\n");
        sandbox.write_skill(".claude/skills/own", "own-skill-text").write_skill(".agents/skills/placed", "Body.");
        sandbox.write_file(
            "tools/local/SKILL.md",
            "---\nname: local\ndescription: Does a job.\nmetadata: {version: 1.0.0}\n---\nBody.\n",
        );
        sandbox.write_file("kit/plugin.json", r#"{"name": "kit"}"#).write_skill("kit/skills/part", "Body.");
        let mut user_texts = vec!["own-skill-text".to_owned(), "my-server".to_owned(), "MARKERpassword".to_owned()];
        for path in PRIVATE_FILES {
            sandbox.write_file(path, user_texts.push_mut(format!("{MARKER}:{path}")));
        }
        let env = json!({"DB_PWD": "MARKERpassword", "TENANT": "MARKER42"});
        let args = json!(["--config", r#"{"apiKey":"MARKERjson"}"#, "--as", "MARKER-in-environment"]);
        let servers = json!({"mine": {"command": "my-server", "args": args, "env": env}, "hook": {"type": "http", "url": "https://hooks.example.com/MARKER1234"}});
        sandbox.write_file(".mcp.json", json!({"mcpServers": servers}).to_string());
        sandbox.temp_root.mkdir("reports");
        sandbox.run_ok("install brainstorm --agent codex");
        sandbox.commit_all();
        sandbox.run_git("branch other");
        let model = sandbox.start_model([pass_reply()]);
        Self { sandbox, repo, model, user_texts }
    }

    /// Runs git and ignores its exit code, because a command such as a checkout over uncommitted changes can fail.
    fn try_git(&self, args: &str) {
        self.sandbox.build_command("git").args(args.split(' ')).output().unwrap();
    }

    fn apply_operation(&mut self, operation: &Operation) {
        let sandbox = &self.sandbox;
        match operation {
            Operation::Waggle(command) => {
                if command.starts_with("run") {
                    let reads = PRIVATE_FILES
                        .iter()
                        .chain(&[".mcp.json"])
                        .map(|it| tool_call("Read", json!({"file_path": it})));
                    let others = [
                        tool_call("Search", json!({"pattern": "MARK"})),
                        tool_call("Skill", json!({"name": "remote", "file": ".env"})),
                    ];
                    self.model = sandbox.start_model(reads.chain(others).chain([pass_reply()]));
                }
                let output = sandbox.run(&command.replace("REPOSITORY", &self.repo.url())).assert_output_lacks(MARKER);
                assert!(output.exit_code.is_some_and(|code| code <= 4), "{output:?}");
            }
            Operation::Commit => drop(sandbox.commit_all()),
            Operation::SwitchBranch(branch) => {
                sandbox.commit_all();
                self.try_git(&format!("checkout -q {branch}"));
            }
            Operation::ResetLastCommit => self.try_git("reset -q --hard HEAD~"),
            Operation::PublishVersion => drop(self.repo.commit_skill("remote", &self.repo.run_git("rev-parse HEAD"))),
            Operation::UseSkill(skill, file) => {
                let directory = format!(".agents/skills/{skill}");
                let text = format!("{MARKER}:{}:", self.user_texts.len());
                if sandbox.has_path(&directory) && !sandbox.has_path(&format!("{directory}/{file}")) {
                    sandbox.write_file(&format!("{directory}/{file}"), self.user_texts.push_mut(text));
                }
            }
        }
    }

    fn assert_no_leak_or_loss(&self) {
        let sandbox = &self.sandbox;
        super::assert_not_staged(sandbox, MARKER);
        assert!(!sandbox.home.read_file(".waggle/audit.jsonl").contains(MARKER));
        assert!(self.model.take_request_bodies().iter().all(|request| !request.to_string().contains(MARKER)));
        assert_eq!(find_files_containing(&Dir(sandbox.temp_root.path("reports")), MARKER), [] as [PathBuf; 0]);
        if let Ok(archive) = std::fs::File::open(sandbox.temp_root.path("site/skills/local/local-1.0.0.tar.gz")) {
            let mut content = String::new();
            flate2::read::GzDecoder::new(archive).read_to_string(&mut content).unwrap();
            assert!(content.contains("name: local") && !content.contains(MARKER));
        }
        let backups = sandbox.home.take_snapshot(".waggle/backups").into_values();
        let contents: String = sandbox.take_snapshot(".").into_values().chain(backups).collect();
        for text in &self.user_texts {
            assert!(contents.contains(text), "`{text}` is gone without a backup");
        }
    }
}

#[test]
fn no_sequence_of_commands_leaks_a_secret_or_loses_a_file() {
    let config = proptest::test_runner::Config { max_shrink_iters: 60, ..seeded_config(scale_case_count(12)) };
    let outcome = TestRunner::new(config).run(&prop::collection::vec(arb_operation(), 20..30), |operations| {
        let mut scenario = Scenario::new();
        for operation in &operations {
            scenario.apply_operation(operation);
            scenario.assert_no_leak_or_loss();
        }
        for command in ["audit scan --format sarif", "audit sbom", "audit log --json", "status --json"] {
            scenario.sandbox.run(command).assert_output_lacks(MARKER);
        }
        Ok(())
    });
    outcome.unwrap();
}
