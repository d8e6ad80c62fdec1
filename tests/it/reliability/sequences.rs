//! After any sequence of commands, the project verifies and its project files restore the same content elsewhere.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;

use crate::support::{Repo, Sandbox, scale_case_count, seeded_config};

const PACKAGE_NAMES: [&str; 6] = ["alpha", "beta", "kit", "notes", "research-team", "research-workflow"];

#[derive(Debug, Clone)]
enum Step {
    Install(usize),
    Remove(usize),
    Toggle(usize, bool),
    Keep(usize),
    Publish,
    AddAgent(usize),
    Rollback,
    CleanCache,
}

fn arb_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => (0..PACKAGE_NAMES.len()).prop_map(Step::Install),
        2 => (0..PACKAGE_NAMES.len()).prop_map(Step::Remove),
        3 => (0..PACKAGE_NAMES.len() - 1, any::<bool>()).prop_map(|(package_index, is_enabled)| Step::Toggle(package_index, is_enabled)),
        2 => (0..2usize).prop_map(Step::Keep),
        2 => Just(Step::Publish),
        1 => (0..3usize).prop_map(Step::AddAgent),
        3 => Just(Step::Rollback),
        1 => Just(Step::CleanCache),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 40, ..seeded_config(scale_case_count(3)) })]

    #[test]
    fn any_sequence_of_commands_can_be_restored(steps in prop::collection::vec(arb_step(), 10..20)) {
        let sandbox = Sandbox::new();
        let repo = Repo::new(&sandbox, "team", &[]);
        let publish = |version: usize| {
            repo.write_skill("skills/alpha", &format!("Version {version}.")).write_skill("skills/beta", "Text.").write_executable("skills/beta/run.sh", format!("echo {version}"));
            let servers = json!({"mcpServers": {"db": {"command": "db", "args": [version.to_string()]}}});
            repo.write_skill("kit/skills/part", &format!("Version {version}.")).write_file("kit/.mcp.json", servers.to_string());
            repo.write_file("kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#);
            repo.commit_all();
        };
        publish(0);
        sandbox.run_ok("install brainstorm --agent claude-code");
        for (number, step) in (1..).zip(&steps) {
            let get_subcommand = |package_index: usize| ["skill", "skill", "plugin", "mcp", "skill", "pack"][package_index];
            let args = match *step {
                Step::Install(package_index @ 0..3) => format!("install {} --{} {} --trust", repo.url(), get_subcommand(package_index), PACKAGE_NAMES[package_index]),
                Step::Install(3) => format!("mcp add notes -- notes {number}"),
                Step::Install(package_index) => format!("install {}", PACKAGE_NAMES[package_index]),
                Step::Remove(package_index) => format!("remove {}", PACKAGE_NAMES[package_index]),
                Step::Toggle(package_index, is_enabled) => format!("{} {} {}", get_subcommand(package_index), if is_enabled { "enable" } else { "disable" }, PACKAGE_NAMES[package_index]),
                Step::Keep(package_index) if sandbox.has_path(&format!(".agents/skills/{}", PACKAGE_NAMES[package_index])) => {
                    sandbox.write_file(&format!(".agents/skills/{}/notes-{number}.md", PACKAGE_NAMES[package_index]), "An edit.");
                    format!("skill keep {}", PACKAGE_NAMES[package_index])
                }
                Step::Keep(_) => continue,
                Step::Publish => {
                    publish(number);
                    "update --trust".to_owned()
                }
                Step::AddAgent(agent) => format!("install --agent {}", ["codex", "windsurf", "gemini-cli"][agent]),
                Step::Rollback => "rollback".to_owned(),
                Step::CleanCache => "cache clean".to_owned(),
            };
            let (before, output) = (sandbox.take_snapshot("."), sandbox.run(&args));
            prop_assert!(output.exit_code == Some(0) || (output.stderr.contains("hint:") && sandbox.take_snapshot(".") == before), "{}: {:?}", args, output);
            if !sandbox.has_path("waggle.toml") {
                sandbox.run_ok("install brainstorm --agent claude-code");
            }
            // A rollback of `skill keep` leaves the local modification in place.
            if args == "rollback" && sandbox.run("audit verify").stdout.contains("/notes-") {
                sandbox.run_ok("install --discard-edits");
            }
            sandbox.assert_verified();

            let teammate = Sandbox::new();
            let is_project_file = |path: &&String| ["waggle.", ".waggle/patches/", ".gitattributes"].iter().any(|prefix| path.starts_with(prefix));
            let files = sandbox.take_snapshot(".");
            files.keys().filter(is_project_file).for_each(|path| _ = teammate.write_file(path, sandbox.read_file(path)));
            teammate.run_ok("install --locked --trust");
            let list_files = |sandbox: &Sandbox| Vec::from_iter(sandbox.take_snapshot(".").into_iter().filter(|(_, content)| !content.is_empty()));
            // Agents' configs list their entries in insertion order, so files are compared as sets of lines.
            let to_line_set = |(path, content): (String, String)| (path, BTreeSet::from_iter(content.split("\\n").map(|line| line.trim_suffix(',').to_owned())));
            let [original, restored] = [&sandbox, &teammate].map(|it| BTreeSet::from_iter(list_files(it).into_iter().map(to_line_set)));
            prop_assert!(original == restored, "after {}: {:?}", args, original.symmetric_difference(&restored).collect::<Vec<_>>());
        }
    }
}
