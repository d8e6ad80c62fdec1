use crate::support::Sandbox;

#[test]
fn every_builtin_skill_passes_check_and_scan() {
    let sandbox = Sandbox::new();
    let packages = sandbox.run_ok("marketplace search --json").extract_rows("results", &["name"]);
    assert_eq!(packages.len(), 18 + 5);
    sandbox.run_ok(&format!("marketplace install {}", packages.join(" ")));
    sandbox.run_ok("skill check").assert_stdout_contains("Checked 18 skills: 0 errors, 0 warnings");
    assert_eq!(sandbox.run_ok("audit scan --json").extract_rows("packages", &["severity"]), ["clean"; 18]);
    assert_eq!(sandbox.run_ok("pack list --json").extract_rows("packs", &["state"]), ["complete"; 5]);
}

/// Existing lockfiles contain these digests, so any change to a built-in skill requires a new version.
#[test]
fn released_versions_still_restore() {
    let sandbox = Sandbox::new();
    sandbox.write_file("waggle.toml", include_str!("../../fixtures/released/waggle.toml"));
    sandbox.write_file("waggle.lock", include_str!("../../fixtures/released/waggle.lock"));
    sandbox.run_ok("install --locked --offline");
    assert_eq!(sandbox.list_installed_skills().len(), 18);
    sandbox.assert_verified();
}

#[test]
fn search_ranks_and_filters() {
    let sandbox = Sandbox::new();
    let search_names =
        |args: &str| sandbox.run_ok(&format!("marketplace search --json {args}")).extract_rows("results", &["name"]);
    assert_eq!(search_names("MEMO")[0], "draft-memo");
    assert_eq!(search_names("--type pack research"), ["research-workflow"]);
    assert_eq!(search_names("--category code"), ["code-review", "review-pair"]);
    assert_eq!(search_names("memo zebra")[0], "draft-memo");
    assert!(search_names("zebra").is_empty());
    let limited = sandbox.run_ok("marketplace search --type skill --limit 2 --json").parse_json();
    assert_eq!((limited["total"].as_u64(), limited["results"].as_array().unwrap().len()), (Some(18), 2));
    sandbox.run_ok("marketplace search brainstrom").assert_stdout_contains("Showing results for `brainstorm`.");
    sandbox
        .run("marketplace search --category cooking")
        .assert_exit_code(2)
        .assert_stderr_contains("writing, research");
    assert_eq!(sandbox.run_ok("marketplace search --json").extract_rows("categories", &["id"]).len(), 7);
}

#[test]
fn show_describes_a_package_and_reports_whether_it_is_installed() {
    let sandbox = Sandbox::new();
    sandbox
        .run_ok("marketplace show writing-suite")
        .assert_stdout_contains("compare-docs 1, draft-memo 1, extract-actions 1");
    sandbox.run_ok("install draft-memo");
    assert_eq!(sandbox.run_ok("marketplace show draft-memo --json").parse_json()["installed"], true);
    sandbox.run_ok("skill show brainstorm").assert_stdout_contains("built-in").assert_stdout_contains("## Method");
}
