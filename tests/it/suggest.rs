//! `waggle suggest`, and the skills that a project's dependencies ship.

use crate::support::Sandbox;

const HIGH_SEVERITY_TEXT: &str = include_str!("../../fixtures/gate/download-run/fires.txt");
const SITE_PACKAGES: &str = ".venv/lib/python3.14/site-packages";

fn create_sandbox(skill_names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::without_defaults();
    for name in skill_names {
        sandbox.temp_root.write_skill(&format!("catalog/{name}"), "Text.");
    }
    sandbox.run_ok("marketplace add -g acme ../catalog");
    sandbox.run_ok("marketplace sync");
    sandbox
}

fn list_suggestions(sandbox: &Sandbox) -> Vec<String> {
    sandbox.assert_no_changes("suggest --json --limit 30", 0).extract_rows("suggestions", &["name", "reason"])
}

fn write_npm_dependency(sandbox: &Sandbox, version: &str, body: &str) {
    sandbox
        .write_file(".gitignore", "node_modules\n*.txt\n")
        .write_file("package.json", r#"{"dependencies": {"@acme/router": "^1"}}"#)
        .write_file("node_modules/@acme/router/package.json", format!(r#"{{"version": "{version}"}}"#))
        .write_skill("node_modules/@acme/router/skills/routing", body);
}

#[test]
fn each_type_of_manifest_leads_to_a_package_with_its_reason() {
    let cases = [
        (
            "package.json",
            "\u{feff}{\"devDependencies\": {\"react\": \"19\"}}",
            "react-patterns",
            "package.json depends on react",
        ),
        ("api/requirements.txt", "Django==6\r\n", "django-testing", "api/requirements.txt depends on django"),
        ("Cargo.toml", "[dependencies]\nredis = '1'", "redis-guide", "Cargo.toml depends on redis"),
        ("go.mod", "require github.com/lib/pq v1", "postgres-design", "go.mod depends on github.com/lib/pq"),
        (
            "build.gradle",
            "id 'org.springframework.boot'",
            "spring-boot",
            "build.gradle depends on org.springframework.boot",
        ),
        ("src/A/A.csproj", "<PackageReference Include=\"xunit\"/>", "xunit-tests", "src/A/A.csproj depends on xunit"),
        ("Dockerfile", "FROM scratch", "docker-style", "the project has Dockerfile"),
        ("infra/main.tf", "provider \"aws\" {}", "aws-basics", "infra/main.tf uses the provider aws"),
        (".github/workflows/a.yml", "- uses: a/b@v1", "github-actions", ".github/workflows/a.yml uses a/b"),
    ];
    let sandbox = create_sandbox(&cases.map(|(_, _, name, _)| name));
    assert_eq!(list_suggestions(&sandbox), [""; 0]);
    for (path, content, name, reason) in cases {
        sandbox.write_file(path, content);
        assert_eq!(list_suggestions(&sandbox), [format!("{name} {reason}")]);
        sandbox.delete_path(path);
    }
}

#[test]
fn packages_for_other_technologies_and_installed_ones_are_not_suggested() {
    let sandbox = create_sandbox(&["react-patterns", "react-native-patterns", "react-azure", "debug", "vue-guide"]);
    sandbox
        .write_file("package.json", r#"{"dependencies": {"react": "19", "debug": "4"}}"#)
        .write_file("examples/package.json", r#"{"dependencies": {"vue": "3"}}"#)
        .write_file("broken/package.json", "{");
    let output = sandbox.run_ok("suggest --json").assert_stderr_contains("broken/package.json");
    assert_eq!(output.extract_rows("suggestions", &["command"]), ["waggle install react-patterns"]);
    sandbox.run_ok("install react-patterns");
    sandbox.run_ok("suggest").assert_stdout_contains("Already installed: react-patterns.");
    sandbox.run("suggest -g").assert_exit_code(2);
}

#[test]
fn a_skill_of_an_npm_dependency_is_pinned_to_its_version() {
    let sandbox = Sandbox::without_defaults();
    write_npm_dependency(&sandbox, "1.0.0", "First.");
    sandbox
        .write_file("node_modules/@acme/router/skills/routing/.env", "KEY=1")
        .write_file("node_modules/@acme/router/skills/routing/a.txt", "A");
    assert_eq!(list_suggestions(&sandbox), ["routing it ships with @acme/router 1.0.0"]);
    sandbox.run_ok("install npm:@acme/router/routing");
    assert_eq!(sandbox.list_directory(".agents/skills/routing"), ["SKILL.md", "a.txt"]);
    assert!(
        sandbox
            .read_file("waggle.toml")
            .contains(r#"routing = { dependency = "npm:@acme/router", path = "skills/routing" }"#)
    );
    assert!(sandbox.read_file("waggle.lock").contains(r#"dependency-version = "1.0.0""#));

    write_npm_dependency(&sandbox, "1.1.0", "Second.");
    sandbox.assert_no_changes("install --locked", 0);
    sandbox.run_ok("status").assert_stdout_contains("but the project has 1.1.0");
    sandbox.run_ok("update");
    assert!(sandbox.read_file(".agents/skills/routing/SKILL.md").contains("Second."));
    assert!(sandbox.read_file("waggle.lock").contains(r#"dependency-version = "1.1.0""#));
    sandbox.assert_verified();

    write_npm_dependency(&sandbox, "2.0.0", "");
    sandbox.delete_path("node_modules/@acme/router/skills");
    assert_eq!(sandbox.run_ok("status --json").extract_rows("diagnoses", &["fix"]), ["waggle remove routing"]);
}

#[test]
fn every_suggested_spec_of_a_dependency_installs() {
    let sandbox = Sandbox::without_defaults();
    write_npm_dependency(&sandbox, "1.0.0", "Text.");
    sandbox
        .write_skill("node_modules/@acme/router/meta/routing", "Another skill with the same name.")
        .write_skill("node_modules/@acme/router/skills/forms", "Text.")
        .write_skill("node_modules/@acme/router/skills/forms/nested", "Text.")
        .write_file("node_modules/.pnpm/node_modules/core/package.json", r#"{"version": "1.0.0"}"#)
        .write_skill("node_modules/.pnpm/node_modules/core/skills/indirect", "Text.");
    let specs = sandbox.run_ok("suggest --json").extract_rows("suggestions", &["spec"]);
    assert_eq!(specs, ["npm:@acme/router/forms", "npm:@acme/router/skills/routing"]);
    sandbox.run_ok(&format!("show {} --content", specs[1])).assert_stdout_contains("Text.");
    sandbox.run_ok(&format!("install {} npm:core", specs.join(" ")));
    assert_eq!(sandbox.list_installed_skills(), ["forms", "indirect", "routing"]);
}

#[test]
fn deprecated_skills_and_those_that_need_their_plugin_are_not_suggested() {
    let sandbox = create_sandbox(&["rust-guide"]);
    sandbox.temp_root.write_skill("catalog/rust-review", "Run `${CLAUDE_PLUGIN_ROOT}/scripts/review`.").write_file(
        "catalog/rust-style/SKILL.md",
        "---\nname: rust-style\ndescription: Deprecated. Use another.\n---\n",
    );
    sandbox.write_file("Cargo.toml", "");
    sandbox.run_ok("marketplace sync");
    assert_eq!(list_suggestions(&sandbox), ["rust-guide the project has Cargo.toml"]);
    sandbox.run_ok("install rust-review").assert_stderr_contains("may work only as part of its plugin");
}

#[test]
fn restoring_a_dependency_skill_needs_the_locked_version_and_content() {
    let sandbox = Sandbox::without_defaults();
    write_npm_dependency(&sandbox, "1.0.0", "First.");
    sandbox.run_ok("install npm:@acme/router");
    sandbox.commit_all();
    let teammate = sandbox.clone_as_teammate("");
    teammate.assert_verified();
    teammate.delete_path(".agents/skills/routing");
    teammate.assert_no_changes("install --locked", 1).assert_stderr_contains("is not installed in this project");
    write_npm_dependency(&teammate, "2.0.0", "First.");
    teammate.assert_no_changes("install --locked", 1).assert_stderr_contains("1.0.0, but the project has 2.0.0");
    write_npm_dependency(&teammate, "1.0.0", "Tampered.");
    teammate.assert_no_changes("install --locked", 4);
    write_npm_dependency(&teammate, "1.0.0", "First.");
    teammate.run_ok("install --locked");
    teammate.assert_verified();
}

#[test]
fn a_dependency_skill_goes_through_the_gate_and_the_policy() {
    let sandbox = Sandbox::without_defaults();
    write_npm_dependency(&sandbox, "1.0.0", HIGH_SEVERITY_TEXT);
    sandbox.assert_no_changes("install npm:@acme/router", 3);
    write_npm_dependency(&sandbox, "1.0.0", "Text.");
    sandbox.write_file("waggle.toml", "[policy.allow]\nsources = ['local']\n");
    sandbox.assert_no_changes("install npm:@acme/router", 3).assert_stderr_contains("npm:@acme/router");
}

#[test]
fn a_skill_of_a_python_dependency_is_found_through_its_record() {
    let sandbox = Sandbox::without_defaults();
    sandbox
        .write_file("pyproject.toml", "[project]\ndependencies = ['Web.Kit[all]>=2']")
        .write_file(
            &format!("{SITE_PACKAGES}/web_kit-2.0rc1.dist-info/RECORD"),
            "kit/.agents/skills/forms/SKILL.md,sha256=x,1\r\n",
        )
        .write_skill(&format!("{SITE_PACKAGES}/kit/.agents/skills/forms"), "Text.")
        .write_file(&format!("{SITE_PACKAGES}/kit/.agents/skills/forms/__pycache__/a.pyc"), "")
        .write_skill(&format!("{SITE_PACKAGES}/other/skills/unrelated"), "Text.");
    assert_eq!(list_suggestions(&sandbox), ["forms it ships with web-kit 2.0rc1"]);
    sandbox.run_ok("install pypi:web_kit --all");
    assert_eq!(sandbox.list_installed_skills(), ["forms"]);
    assert_eq!(sandbox.list_directory(".agents/skills/forms"), ["SKILL.md"]);
    sandbox.assert_verified();
}
