use crate::support::{Marketplace, Sandbox};

const BUILD_COMMAND: &str = "marketplace build src --out site";

#[test]
fn new_packages_build_into_an_index_that_installs_from_a_directory() {
    let sandbox = Sandbox::without_defaults();
    sandbox.run_ok("skill new tidy --dir src");
    sandbox.run_ok("pack new tidy --dir src/packs --description \"quoted\"");
    sandbox.assert_no_changes("pack new tidy --dir src/packs", 1);
    sandbox.replace_in_file("src/packs/tidy/pack.toml", "# draft-memo = \"1\"", "tidy = \"0.1\"\nlater = \"1\"");
    sandbox
        .assert_no_changes(&format!("{BUILD_COMMAND} --dry-run"), 0)
        .assert_stderr_contains("`later`")
        .assert_stdout_contains("2 versions");
    sandbox.replace_in_file("src/packs/tidy/pack.toml", "later", "\"pack:writing-suite\"");
    assert_eq!(sandbox.run_ok(BUILD_COMMAND).stderr, "");
    sandbox.run_ok("marketplace add mine site").assert_stdout_contains("(index ");
    sandbox.run_ok("install tidy --offline");
    assert_eq!(sandbox.list_installed_skills(), ["compare-docs", "draft-memo", "extract-actions", "tidy"]);
    sandbox.assert_verified();
}

#[test]
fn archives_are_reproducible_extract_with_tar_and_the_index_has_default_permissions() {
    let [first, second] = [0o755, 0o700].map(|mode| {
        let marketplace = Marketplace::new();
        marketplace
            .add_skill("tidy", "1.0.0")
            .write_executable("src/skills/tidy/run.sh", "true\n")
            .chmod("src/skills/tidy/run.sh", mode);
        marketplace.build_index();
        marketplace
    });
    assert_eq!(first.site.take_snapshot("skills"), second.site.take_snapshot("skills"));
    first.assert_no_changes(BUILD_COMMAND, 0).assert_stdout_contains("1 already published");
    first.mkdir("unpacked");
    assert!(
        first
            .build_command("tar")
            .args(["-xzf", "site/skills/tidy/tidy-1.0.0.tar.gz", "-C", "unpacked"])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(first.take_snapshot("unpacked"), first.take_snapshot("src/skills/tidy"));
    assert_eq!(first.get_mode("site/index.json"), first.get_mode("src/skills/tidy/SKILL.md"));
}

#[test]
fn earlier_versions_are_retained_and_published_versions_are_immutable() {
    let marketplace = Marketplace::new();
    marketplace.add_skill("tidy", "1.0.0").add_pack("suite", "1.0.0", &[("tidy", "1")]).build_index();
    marketplace.add_skill_with_body("tidy", "1.0.0", "Other.").add_skill("fresh", "1.0.0").add_pack(
        "suite",
        "1.0.0+again",
        &[("tidy", "*")],
    );
    marketplace
        .assert_no_changes(BUILD_COMMAND, 1)
        .assert_stderr_contains("tidy 1.0.0")
        .assert_stderr_contains("suite 1.0.0");
    marketplace.add_skill("tidy", "1.1").delete_path("src/packs");
    marketplace.build_index();
    assert_eq!(marketplace.site.list_directory("skills/tidy"), ["tidy-1.0.0.tar.gz", "tidy-1.1.0.tar.gz"]);
    assert!(marketplace.site.read_file("index.json").contains("suite"));
    marketplace.site.replace_in_file("index.json", "\"waggle-index\":1", "\"waggle-index\":2");
    marketplace.assert_no_changes(BUILD_COMMAND, 1).assert_stderr_contains("upgrade waggle");
}

#[test]
fn build_reports_every_error_and_publishes_nothing() {
    let marketplace = Marketplace::new();
    marketplace.add_skill("good", "1.0.0").assert_no_changes("marketplace build src --out src/skills/good/site", 2);
    marketplace.add_skill("leaky", "1.0.0").write_file("src/skills/leaky/.env", "TOKEN=1");
    marketplace
        .write_file("src/plain/SKILL.md", crate::support::format_skill("plain", "Body."))
        .write_file("src/p/pack.toml", "name = \"p\"\nverison = 1\n");
    marketplace
        .assert_no_changes(BUILD_COMMAND, 1)
        .assert_stderr_contains("metadata.version")
        .assert_stderr_contains("`.env` is left out")
        .assert_stderr_contains("pack.toml: line 2");
}
