//! Exit code 0 means that the command did everything requested, except for what its output reports as skipped.

use serde_json::json;
use waggle_core::sources::{GitLocation, SourceSpec};
use waggle_types::package::server::manifest::{ServerManifest, ServerSetup};

use crate::support::{Repo, Sandbox};

#[test]
fn git_setting_that_breaks_clone_verification_is_reported() {
    for (rule, command) in [
        (".claude/", "install brainstorm --agent claude-code"),
        (".agents", "install brainstorm"),
        (".vscode/", "mcp add n --agent vscode -- n"),
        ("*.lock", "install brainstorm"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write_file(".gitignore", rule);
        sandbox
            .run_ok(command)
            .assert_stderr_contains(&format!("(`{rule}` in .gitignore), so a clone will not verify"));
        sandbox.run_ok("install").assert_output_lacks("warning");
    }
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    repo.write_file("a/table.csv", "x\r\n").write_file("a/out/.gitignore", "*");
    repo.run_git("add -f a");
    repo.write_file("a/.gitattributes", "* text=auto");
    repo.run_git("add a/.gitattributes");
    repo.run_git("commit -qm change");
    sandbox
        .run_ok(&format!("install {}", repo.url()))
        .assert_stderr_contains("(`*` in .agents/skills/a/out/.gitignore)")
        .assert_stderr_contains("(`text=auto` in");
}

#[test]
fn a_selection_that_has_no_effect_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox
        .write_file("kit/plugin.json", r#"{"name": "kit"}"#)
        .write_skill("kit/skills/a", "Body.")
        .write_skill("kit/skills/b", "Body.");
    sandbox.assert_no_changes("plugin install ./kit --skill a", 2).assert_stderr_contains("`--skill` has no effect");
    sandbox.assert_no_changes("install brainstorm --skill a", 2).assert_stderr_contains("has no effect");
    sandbox.assert_no_changes("install brainstorm --except a", 2).assert_stderr_contains("has no effect");
}

#[test]
fn a_web_url_selects_the_ref_and_the_path_in_its_query() {
    let azure = "https://dev.azure.com/org/project/_git/repo";
    for (url, expected) in [
        (format!("{azure}?path=/skills/a&version=GBfix%2Flogin&_a=contents"), [azure, "fix/login", "skills/a"]),
        (format!("{azure}?version=GTv1.0&path=%2Fa"), [azure, "v1.0", "a"]),
        (
            "https://git.example.com/projects/P/repos/r/browse/a?at=refs%2Fheads%2Fnext".to_owned(),
            ["https://git.example.com/scm/P/r.git", "next", "a"],
        ),
    ] {
        let Ok(SourceSpec::Git { remote, location: GitLocation::Parsed { reference: revision, path } }) = url.parse()
        else {
            panic!("{url}")
        };
        assert_eq!([remote.to_string(), path.unwrap().to_string()], [expected[0], expected[2]]);
        assert_eq!(revision, waggle_types::project::GitReference::Ref(expected[1].to_owned()));
    }
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a", "b"]);
    repo.run_git("checkout -qb next");
    repo.commit_skill("b", "Next version.");
    repo.run_git("checkout -q main");
    sandbox.run_ok(&format!("install {}?path=/b&version=GBnext", repo.url()));
    assert!(sandbox.read_file(".agents/skills/b/SKILL.md").contains("Next version."));
    sandbox.assert_no_changes(&format!("install {}?folder=a", repo.url()), 2).assert_stderr_contains("`folder`");
}

/// Returns a repository whose skill `a` has a submodule at `lib`, and whose submodule `vendor` has the skill `b`.
fn create_superproject(sandbox: &Sandbox) -> (Repo, Repo) {
    let parent = Repo::new(sandbox, "parent", &["a"]);
    let child = Repo::new(sandbox, "child", &["b"]);
    let commit = child.run_git("rev-parse HEAD");
    child.commit_skill("b", "Later version.");
    let sections =
        ["a/lib", "vendor"].map(|path| format!("[submodule \"{path}\"]\n\tpath = {path}\n\turl = ../child\n"));
    parent.write_file(".gitmodules", sections.concat());
    parent.run_git("add .gitmodules");
    for path in ["a/lib", "vendor"] {
        parent.run_git(&format!("update-index --add --cacheinfo 160000,{commit},{path}"));
    }
    parent.run_git("commit -qm change");
    (parent, child)
}

#[test]
fn a_submodule_is_fetched_at_its_recorded_commit() {
    let sandbox = Sandbox::new();
    let (parent, child) = create_superproject(&sandbox);
    sandbox.write_file(".gitignore", ".agents\n");
    sandbox.run_ok(&format!("install {} --skill a,vendor/b", parent.url()));
    assert!(sandbox.read_file("waggle.lock").contains(&format!("submodules = [\"{}\"]", child.url())));
    sandbox.commit_all();
    let teammate = sandbox.clone_as_teammate("");
    teammate.run_ok("install --locked");
    for path in ["a/lib/b", "b"] {
        assert!(teammate.read_file(&format!(".agents/skills/{path}/SKILL.md")).contains("First version."));
    }
}

#[test]
fn a_submodule_is_subject_to_policy_and_url_checks() {
    let sandbox = Sandbox::new();
    let (parent, child) = create_superproject(&sandbox);
    let install = format!("install {} --skill a", parent.url());
    sandbox.write_file("waggle.toml", format!("[policy.deny]\nsources = ['{}']\n", child.url()));
    sandbox.assert_no_changes(&install, 3).assert_stderr_contains("the submodule `a/lib`");
    sandbox.delete_path("waggle.toml");
    parent.replace_in_file(".gitmodules", "../child", "ext::sh -c id");
    parent.run_git("add .gitmodules");
    parent.run_git("commit -qm change");
    sandbox.assert_no_changes(&install, 2).assert_stderr_contains("transport helper");
}

#[test]
fn lockfile_without_submodules_restores_without_them() {
    let sandbox = Sandbox::new();
    let (parent, _child) = create_superproject(&sandbox);
    sandbox.write_file(".gitignore", ".agents\n");
    let first_commit = parent.run_git("rev-parse HEAD~");
    parent.run_git("branch old HEAD~");
    sandbox.run_ok(&format!("install {}#old", parent.url()));
    sandbox.replace_in_file("waggle.lock", &first_commit, &parent.run_git("rev-parse HEAD"));
    sandbox.commit_all();
    sandbox.temp_root.delete_path("repos/child");
    let teammate = sandbox.clone_as_teammate("");
    teammate.run_ok("install --locked");
    assert_eq!(teammate.list_directory(".agents/skills/a"), ["SKILL.md"]);
}

#[test]
fn reference_to_a_sibling_skill_is_reported_with_its_install_command() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["skills/base"]);
    repo.write_file("skills/_shared/rules.md", "Rules.");
    repo.commit_skill(
        "skills/send",
        "Read [this](../base/SKILL.md#top) and `../_shared/rules.md`, never ../../etc/example.",
    );
    let output = sandbox
        .run_ok(&format!("install {} --skill send", repo.url()))
        .assert_stderr_contains("`../_shared/rules.md`")
        .assert_output_lacks("example");
    let command = output.stderr.split('`').find_map(|part| part.strip_prefix("waggle install ")).unwrap();
    sandbox.run_ok(&format!("install {command}"));
    assert!(sandbox.has_path(".agents/skills/send/../base/SKILL.md"));
    Sandbox::new().run_ok(&format!("install {} --all", repo.url())).assert_output_lacks("../base");
}

#[test]
fn test_fixtures_are_installed_only_by_name() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a", "b", "a/tests/fixtures/broken", "evals/__fixtures__/sample"]);
    sandbox.run_ok(&format!("install {} --all", repo.url())).assert_stderr_contains("skipped 2 test fixtures");
    assert_eq!(sandbox.list_installed_skills(), ["a", "b"]);
    sandbox.run_ok(&format!("install {} --skill sample", repo.url()));
}

#[test]
fn a_private_registry_is_passed_to_the_launcher() {
    for (registry_type, identifier, base_url, expected) in [
        ("npm", "notes", "https://npm.corp.example", "npx -y --registry=https://npm.corp.example notes@1.0.0"),
        (
            "npm",
            "@corp/notes",
            "https://n.example/",
            "npx -y --registry=https://n.example --@corp:registry=https://n.example @corp/notes@1.0.0",
        ),
        (
            "pypi",
            "notes",
            "https://pypi.corp.example",
            "uvx --default-index https://pypi.corp.example/simple notes==1.0.0",
        ),
        ("oci", "team/notes", "https://images.corp.example", "docker run -i --rm images.corp.example/team/notes:1.0.0"),
        ("oci", "team/notes", "https://docker.io", "docker run -i --rm team/notes:1.0.0"),
        (
            "nuget",
            "Notes",
            "https://n.example/v3/index.json",
            "dnx --source https://n.example/v3/index.json Notes@1.0.0 --yes --",
        ),
    ] {
        let package = json!({"registryType": registry_type, "identifier": identifier, "registryBaseUrl": base_url});
        let listing = ServerManifest::parse(&json!({"version": "1.0.0", "packages": [package]}).to_string()).unwrap();
        assert_eq!(
            listing.build_server(&"notes".parse().unwrap(), &ServerSetup::default()).unwrap().to_string(),
            expected
        );
    }
}

#[test]
fn oversized_project_and_config_files_are_rejected() {
    for file in ["waggle.toml", "waggle.lock", "waggle.sum", "../home/.waggle/config.toml"] {
        let sandbox = Sandbox::new();
        sandbox.write_file(file, "");
        std::fs::File::create(sandbox.path(file)).unwrap().set_len(1 << 30).unwrap();
        assert_eq!(
            sandbox.run("skill list --json").assert_exit_code(1).parse_json()["error"]["code"],
            "too-large",
            "{file}"
        );
    }
}

#[test]
fn git_attribute_that_converts_a_path_source_is_reported() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("tools/a", "Body.").write_file("tools/a/a.ps1", "Write-Host x\n");
    sandbox.write_file(".gitattributes", "*.ps1 text eol=crlf\n");
    sandbox.run_ok("install ./tools/a").assert_stderr_contains("git converts `tools/a/a.ps1` (`eol=crlf`");
}

#[cfg(unix)]
#[test]
fn import_reports_a_symlinked_skill_with_its_install_command() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("common/a", "Body.").create_symlink(".claude/skills/a", "../../common/a");
    sandbox.run_ok("import").assert_stdout_contains("delete the symlink and run `waggle install ./common/a`");
    sandbox.delete_path(".claude/skills/a");
    sandbox.run_ok("install ./common/a --agent claude-code");
    sandbox.run_ok("import").assert_stdout_contains("Nothing new to import");
}
