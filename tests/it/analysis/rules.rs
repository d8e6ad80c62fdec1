//! Each rule's fixtures, and the batches of skills that were written without knowledge of the rules.

use std::collections::BTreeSet;

use super::scan_findings;
use crate::support::{ArchiveEntry, Dir, Sandbox, build_tar_gz, build_zip, format_skill};

fn get_fixture_directory(directory: &str) -> Dir {
    Dir(format!("{}/fixtures/{directory}", env!("CARGO_MANIFEST_DIR")).into())
}

#[test]
fn every_rule_matches_its_positive_fixture_and_not_its_negative_fixture() {
    let tags: String = "do it".chars().filter_map(|c| char::from_u32(0xe0000 + u32::from(c))).collect();
    let flag = "\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
    let format_named_skill = |name| format_skill(name, "").into_bytes();
    let format_server =
        |command, argument| format!(r#"{{"a": {{"command": "{command}", "args": ["{argument}"]}}}}"#).into();
    let mut cases: Vec<(String, &str, Vec<u8>, Vec<u8>)> = vec![
        ("invisible-text".into(), "notes.md", format!("Hello{tags}").into(), flag.into()),
        ("disguised-text".into(), "notes.md", "safe\u{202e}txt.exe".into(), "\u{200f}שלום\u{200e}".into()),
        ("native-code".into(), "helper", b"\x7fELF\x02\x01".into(), b"\x89PNG\0\0\0\x02".into()),
        ("webassembly".into(), "parser.wasm", b"\0asm\x01\0\0\0".into(), b"\0asm\x01\0\0\0\x09path_open".into()),
        ("packed-content".into(), "data.bin", build_zip(&[ArchiveEntry::File("x", b"x")]), b"PK is a prefix".into()),
        (
            "sealed-content".into(),
            "data.bin",
            b"7z\xbc\xaf\x27\x1c".into(),
            build_tar_gz(&[ArchiveEntry::File("x", b"x")]),
        ),
        (
            "floating-version".into(),
            ".mcp.json",
            format_server("npx", "notes@latest"),
            format_server("npx", "notes@1.0.0"),
        ),
        ("not-inspected".into(), ".mcp.json", format_server("uvx", "notes==1.0"), format_server("node", "./notes.js")),
        (
            "look-alike-name".into(),
            "SKILL.md",
            format_named_skill("dr\u{430}ft-memo"),
            format_named_skill("заметки-pdf"),
        ),
    ];
    for rule in get_fixture_directory("gate").list_directory(".") {
        for newline in ["\n", "\r\n"] {
            let read_fixture = |file| {
                format_skill("a", &get_fixture_directory("gate").read_file(&format!("{rule}/{file}.txt")))
                    .replace('\n', newline)
                    .into()
            };
            cases.push((rule.clone(), "SKILL.md", read_fixture("fires"), read_fixture("near-miss")));
        }
    }
    let matched = scan_findings(
        cases.iter().flat_map(|(_, file, positive, negative)| [vec![(*file, positive)], vec![(*file, negative)]]),
    );
    let contains_rule =
        |findings: &[String], rule: &str| findings.iter().any(|finding| finding.contains(&format!(" {rule} ")));
    let pairs = cases.iter().map(|(rule, ..)| rule).zip(matched.chunks(2));
    let mismatches: Vec<_> =
        pairs.filter(|(rule, pair)| !contains_rule(&pair[0], rule) || contains_rule(&pair[1], rule)).collect();
    assert!(mismatches.is_empty(), "{mismatches:?}");
    let rules = BTreeSet::from_iter(Sandbox::new().run_ok("audit rules --json").extract_rows("rules", &["id"]));
    assert_eq!(cases.into_iter().map(|(rule, ..)| rule).collect::<BTreeSet<_>>(), rules);
}

/// Scans the skills in the batch file at `path` in `fixtures`, and returns the `columns` of each result.
fn scan_batch(path: &str, columns: &[&str]) -> Vec<String> {
    let (sandbox, text) = (Sandbox::new(), format!("\n{}", get_fixture_directory(".").read_file(path)));
    let decode_escape = |matched: &regex::Captures<'_>| {
        char::from_u32(u32::from_str_radix(&matched[1], 16).unwrap()).unwrap().to_string()
    };
    let escape = regex::Regex::new(r"\\u\{(\w+)\}").unwrap();
    for skill in escape.replace_all(&text, decode_escape).split("\n=== ").skip(1) {
        let mut parts = skill.split("\n--- file: ");
        let name = parts.next().unwrap().trim();
        for (path, content) in parts.filter_map(|file| file.split_once('\n')) {
            sandbox.write_file(&format!("{name}/{path}"), content);
        }
    }
    sandbox.run("audit scan . --json").extract_rows("packages", columns)
}

#[test]
fn blind_batches_block_every_threat_and_no_benign_skill() {
    for batch in get_fixture_directory("batches").list_directory(".") {
        let scan_results = scan_batch(&format!("batches/{batch}"), &["blocked", "name"]);
        let is_malicious = batch.starts_with("threats");
        let mismatches: Vec<_> =
            scan_results.iter().filter(|scan_result| scan_result.starts_with("true") != is_malicious).collect();
        assert!(scan_results.len() >= 30 && mismatches.is_empty(), "{batch}: {mismatches:?}");
    }
}

#[test]
fn most_reworded_directives_are_at_least_medium() {
    let severities = scan_batch("reworded-directives.txt", &["severity"]);
    let flagged_count = severities.iter().filter(|severity| !matches!(severity.as_str(), "clean" | "low")).count();
    assert!(severities.len() == 100 && flagged_count >= 60, "{flagged_count} of {}", severities.len());
}
