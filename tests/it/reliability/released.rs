//! `fixtures/formats/0.1.0.tar.gz` is a project and a home directory that release 0.1.0 wrote. It never changes.

use waggle_types::package::Digest;

use crate::support::{Sandbox, repository_root};

const ORIGINAL_ROOT: &str = "/tmp/waggle-sample";

/// Unpacks the sample, and updates the state that depends on its absolute path.
fn unpack_sample() -> Sandbox {
    let sandbox = Sandbox::new();
    let archive = std::fs::File::open(repository_root().path("fixtures/formats/0.1.0.tar.gz")).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(&sandbox.temp_root.0).unwrap();

    let root = sandbox.temp_root.0.to_str().unwrap();
    let rename = |create_path: &dyn Fn(&str) -> String| {
        let [old_path, new_path] = [ORIGINAL_ROOT, root].map(|root| create_path(&format!("{root}/project")));
        std::fs::rename(sandbox.home.path(&old_path), sandbox.home.path(&new_path)).unwrap();
    };
    rename(&|project| format!(".waggle/scopes/{}", &Digest::hash_bytes(project).to_hex()[..24]));
    rename(&|project| {
        let location_hash = Digest::hash_bytes(format!("index {project}/index")).to_hex();
        format!(".waggle/catalog-v1/{}.sqlite", &location_hash[..32])
    });
    let lockfile: toml::Value = toml::from_str(&sandbox.read_file("waggle.lock")).unwrap();
    let server_digest = lockfile["mcp"]["notes"]["digest"].as_str().unwrap().trim_start_matches("sha256:");
    rename(&|project| {
        format!(".waggle/trust-v1/{}.commands", Digest::hash_bytes(format!("{server_digest}{project}")).to_hex())
    });

    let scopes = sandbox.home.list_directory(".waggle/scopes");
    let receipts = scopes.iter().map(|scope| format!(".waggle/scopes/{scope}/receipts.json"));
    let transcripts =
        sandbox.home.list_directory(".waggle/runs").into_iter().map(|name| format!(".waggle/runs/{name}"));
    for file in receipts.chain(transcripts) {
        sandbox.home.write_file(&file, sandbox.home.read_file(&file).replace(ORIGINAL_ROOT, root));
    }
    sandbox
}

#[test]
fn the_released_project_files_need_no_change() {
    let sandbox = unpack_sample();
    for command in ["audit verify", "audit verify -g", "audit scan", "install --locked --offline", "install --offline"]
    {
        sandbox.assert_no_changes(command, 0);
    }
    sandbox.run_ok("skill diff review --upstream").assert_stdout_contains("+A kept edit.");
}

#[test]
fn the_released_cache_restores_packages_offline() {
    let sandbox = unpack_sample();
    sandbox.delete_path(".agents").delete_path(".mcp.json");
    sandbox.run_ok("install --locked --offline");
    sandbox.run_ok("skill enable tidy --offline");
    sandbox.assert_verified();
    sandbox.run_ok("cache check");
}

#[test]
fn the_released_history_rolls_back() {
    let sandbox = unpack_sample();
    sandbox.run_ok("rollback");
    assert!(!sandbox.has_path(".agents/skills/brainstorm"));
    sandbox.run_ok("rollback");
    assert!(sandbox.has_path(".agents/skills/tidy"));
    sandbox.assert_verified();
}

#[test]
fn the_released_audit_log_continues_its_hash_chain() {
    let sandbox = unpack_sample();
    sandbox.run_ok("remove brainstorm");
    let log = sandbox.run_ok("audit log --json");
    assert_eq!(log.parse_json()["intact"], true);
    let events = log.extract_rows("events", &["action", "package"]);
    assert_eq!(events[0], "remove brainstorm");
    assert!(events.contains(&"keep review".to_owned()), "{events:?}");
}

#[test]
fn the_released_trust_health_index_and_transcript_open() {
    let sandbox = unpack_sample();
    assert_eq!(sandbox.run_ok("status --json").parse_json()["servers"][0]["health"]["healthy"], true);
    assert_eq!(
        sandbox.run_ok("mcp check --json").extract_rows("servers", &["name", "healthy", "pinned"]),
        ["notes true true"]
    );
    assert_eq!(sandbox.search_package_names("tidy --offline")[0], "tidy");
    sandbox.run_ok("run --show").assert_stdout_contains("VERDICT: PASS");
}
