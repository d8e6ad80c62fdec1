//! The default publisher sources.

use crate::support::{Repo, Sandbox};

/// Returns a sandbox in which GitHub has the five general default sources, and two publishers.
fn create_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let rule =
        format!("[url \"file://{}/\"]\ninsteadOf = https://github.com/\n", sandbox.temp_root.path("repos").display());
    sandbox.home.write_file(".gitconfig", rule);
    let locations = sandbox.run_ok("marketplace list --json").extract_rows("sources", &["location"]);
    for repository in locations.iter().filter_map(|location| location.strip_prefix("https://github.com/")) {
        Repo::new(&sandbox, repository, &["skills/pdf"]);
    }
    let stripe = Repo::new(&sandbox, "stripe/ai", &["skills/refunds", ".claude/skills/release-process"]);
    stripe.write_file("skills/closed/SKILL.md", "---\nname: closed\ndescription: Text.\nlicense: Proprietary\n---\n");
    stripe.commit_skill("skills/pdf", "The publisher's version.");
    Repo::new(&sandbox, "docker/skills", &["skills/docker-best-practices", "skills/python-sandboxes"]);
    sandbox
}

#[test]
fn a_publisher_adds_names_but_takes_over_none() {
    let sandbox = create_sandbox();
    sandbox.run_ok("marketplace sync");
    let rows =
        sandbox.run_ok("search --source stripe --json").extract_rows("results", &["name", "publisher", "license"]);
    assert_eq!(rows, ["pdf stripe MIT", "refunds stripe MIT"]);
    let changes = sandbox.run_ok("install pdf refunds --json").extract_rows("changes", &["name", "source"]);
    assert_eq!(changes, ["pdf anthropic-skills", "refunds stripe"]);
    sandbox.run_ok("install pdf@stripe --as other-pdf");
    assert!(sandbox.read_file(".agents/skills/other-pdf/SKILL.md").contains("The publisher's version."));
}

#[test]
fn an_unreachable_publisher_is_an_error_only_when_it_is_named() {
    let sandbox = create_sandbox();
    let output = sandbox.run_ok("marketplace sync").assert_stderr_contains("waggle marketplace sync adobe");
    assert_eq!(output.stderr.lines().count(), 1);
    sandbox.run_ok("search refunds").assert_output_lacks("note:");
    sandbox.run("marketplace sync adobe").assert_exit_code(1).assert_stderr_contains("cannot be fetched");
}

#[test]
fn a_vendor_is_suggested_only_to_projects_that_use_its_product() {
    let sandbox = create_sandbox();
    sandbox.run_ok("marketplace sync");
    let list_names = || sandbox.run_ok("suggest --json").extract_rows("suggestions", &["name"]);
    sandbox.write_file("pyproject.toml", "");
    assert_eq!(list_names(), [""; 0]);
    sandbox.write_file("Dockerfile", "FROM scratch\n");
    assert_eq!(list_names(), ["docker-best-practices"]);
}
