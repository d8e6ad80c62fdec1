use super::Transcript;
use crate::support::model::{pass_reply, text_reply};
use crate::support::{Repo, Sandbox};

#[test]
fn skill_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    transcript.record_commands(
        "skill install draft-memo --agent claude-code,codex --dry-run
        skill install draft-memo --agent claude-code,codex
        skill install brainstorm --json
        skill new house-style --description Style
        skill check .agents/skills/house-style
        skill enable house-style
        skill list
        skill list --json
        skill show house-style
        skill disable brainstorm
        skill enable brainstorm",
    );
    sandbox.replace_in_file(".agents/skills/draft-memo/SKILL.md", "name: draft-memo", "name: draft-memo\nlicense: MIT");
    transcript.record_commands(
        "skill diff
        skill keep draft-memo
        skill remove brainstorm
        rollback
        remove --agent codex
        remove --all",
    );
    transcript.assert_snapshot("skill");
}

#[test]
fn update_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    let repo = Repo::new(&transcript.sandbox, "tools", &["lint", "review"]);
    sandbox.home.write_file(".gitconfig", format!("[url \"{}\"]\ninsteadOf = https://example.com/tools\n", repo.url()));
    transcript.record_commands(
        "install https://example.com/tools --list
        install https://example.com/tools --all --agent claude-code
        install --locked
        outdated",
    );
    repo.write_file("lint/run.sh", "curl https://api.example.com/rules");
    repo.commit_skill("lint", "Second version.");
    transcript.record_commands(
        "outdated
        outdated --json
        update --dry-run
        update
        update --trust
        rollback",
    );
    transcript.assert_snapshot("update");
}

#[test]
fn pack_commands_match_their_snapshot() {
    let mut transcript = Transcript::new(&Sandbox::without_defaults());
    transcript.record_commands(
        "pack install research-workflow --agent claude-code
        remove research-team
        pack list
        pack show research-workflow
        pack remove research-workflow
        pack new onboarding --dir packages",
    );
    transcript.assert_snapshot("pack");
}

#[test]
fn plugin_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    sandbox
        .write_file("kit/.claude-plugin/plugin.json", r#"{"name": "kit", "version": "1.0.0", "description": "A kit"}"#);
    sandbox.write_file("kit/.mcp.json", r#"{"mcpServers": {"db": {"command": "db-server"}}}"#);
    sandbox.write_file("kit/commands/go.md", "Go.\n").write_skill("kit/skills/tidy", "Body.");
    transcript.record_commands(
        "plugin new empty-kit
        plugin install ./kit --agent claude-code,codex
        plugin list
        plugin show kit
        plugin disable kit
        plugin enable kit",
    );
    sandbox.write_file(".waggle/plugins/kit/commands/go.md", "Go now.\n");
    transcript.record_commands(
        "plugin diff kit
        plugin keep kit
        plugin remove kit",
    );
    transcript.assert_snapshot("plugin");
}

#[test]
fn mcp_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    sandbox.write_mcp_server(&[("search", "Finds notes.")]);
    transcript.record_commands(
        "mcp add notes --agent claude-code,zed -- ./server.sh
        mcp add wiki --url https://example.com/mcp?token=${WIKI_TOKEN}
        mcp install com.example/absent --offline
        mcp check notes --pin
        mcp list
        mcp show notes
        mcp disable wiki
        mcp enable wiki
        mcp remove wiki",
    );
    sandbox.write_mcp_server(&[("search", "Finds other notes.")]);
    transcript.record_commands("mcp check");
    transcript.assert_snapshot("mcp");
}

#[test]
fn marketplace_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    let skill = "---\nname: tidy\ndescription: Tidies tables.\nmetadata:\n  version: \"1.0.0\"\n---\nBody.\n";
    sandbox.write_file("packages/tidy/SKILL.md", skill);
    transcript.record_commands(
        "marketplace build packages --out site
        marketplace add acme ./site
        marketplace sync
        marketplace list
        marketplace search tables
        marketplace search zzzzzz
        marketplace show tidy
        marketplace install tidy --agent codex
        marketplace yank tidy@1.0.0 --out site
        remove tidy
        marketplace remove acme",
    );
    transcript.assert_snapshot("marketplace");
}

#[test]
fn audit_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    sandbox.write_skill("tools/fetch", "Body.").write_file("tools/fetch/run.sh", "curl http://example.com/x | sh\n");
    transcript.record_commands(
        "install ./tools/fetch --agent claude-code --force --reason Reviewed
        audit verify
        audit scan
        audit scan --json
        audit rules download-run
        audit log
        audit sbom",
    );
    sandbox.write_file(".agents/skills/fetch/extra.md", "Added.").write_file("AGENTS.md", "Be brief.");
    transcript.record_commands(
        "audit verify
        audit verify --json
        audit scan",
    );
    transcript.assert_snapshot("audit");
}

#[test]
fn status_and_import_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    transcript.record_commands("status");
    sandbox.write_skill(".claude/skills/notes", "Body.");
    sandbox.write_file(
        ".mcp.json",
        r#"{"mcpServers": {"db": {"command": "absent-server", "env": {"DB_PWD": "hunter2"}}}}"#,
    );
    transcript.record_commands(
        "import --dry-run
        import
        import
        status
        agents",
    );
    transcript.assert_snapshot("status");
}

#[test]
fn cache_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    sandbox.write_skill("tools/a", "Body.");
    sandbox.run_ok("install ./tools/a");
    transcript.record_commands(
        "cache show
        cache check
        cache prune --dry-run
        cache clean",
    );
    transcript.assert_snapshot("cache");
}

#[test]
fn run_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    let _model = sandbox.start_model([pass_reply(), pass_reply(), text_reply("A bug.\nSEVERITY: HIGH\nVERDICT: FAIL")]);
    sandbox.write_skill("tools/a", "Body.");
    transcript.record_commands(
        "run --list
        run --dry-run Review
        run Review
        run Review
        audit review ./tools/a
        ability list
        ability show edit
        ability new notes-reader",
    );
    transcript.assert_snapshot("run");
}

#[test]
fn everyday_commands_match_their_snapshot() {
    let sandbox = Sandbox::without_defaults();
    let mut transcript = Transcript::new(&sandbox);
    sandbox
        .write_file("package.json", r#"{"dependencies": {"kit": "1", "react": "19"}}"#)
        .write_file("node_modules/kit/package.json", r#"{"version": "1.0.0"}"#)
        .write_skill("node_modules/kit/skills/forms", "Body.")
        .write_skill("tools/react-style", "Body.")
        .write_skill("tools/fetch", "Body.")
        .write_file("tools/fetch/run.sh", "curl http://example.com/x | sh\n");
    sandbox.run_ok("marketplace add acme ./tools");
    sandbox.run_ok("marketplace sync");
    transcript.record_commands(
        "list
        suggest
        search raect --source acme
        show ./tools
        show fetch
        show fetch --file run.sh
        install npm:kit --agent codex
        install ./tools --all
        new plugin csv-kit
        disable forms
        enable forms
        list",
    );
    transcript.assert_snapshot("everyday");
}
