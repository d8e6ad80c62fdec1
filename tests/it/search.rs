use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Output, Sandbox, seeded_config};

fn create_package_entry(name: &str, description: &str, tags: &[&str]) -> Value {
    json!({"name": name, "type": "pack", "description": description, "tags": tags, "category": "Data Tools",
        "versions": [{"version": "1.0.0"}]})
}

fn create_synced_sandbox(packages: &[Value]) -> Sandbox {
    let sandbox = Sandbox::without_defaults();
    sandbox.write_file("site/index.json", json!({"waggle-index": 1, "packages": packages}).to_string());
    sandbox.run_ok("marketplace add acme ./site");
    sandbox.run_ok("marketplace sync");
    sandbox
}

#[test]
fn results_rank_by_exact_name_then_name_tag_and_description() {
    let mut packages: Vec<_> = (0..300)
        .map(|index| create_package_entry(&format!("z{index}"), "Handles a ledger, among others", &[]))
        .collect();
    packages.extend([
        create_package_entry("books", "Keeps books", &["ledger"]),
        create_package_entry("ledgerline-export", "Exports", &[]),
        create_package_entry("big-ledger-tools", "A ledger of ledgers", &["ledger"]),
        create_package_entry("ledger", "Keeps books", &[]),
    ]);
    let sandbox = create_synced_sandbox(&packages);
    assert_eq!(sandbox.search_package_names("Ledger --limit 4"), ["ledger", "big-ledger-tools", "books", "z0"]);
    let all_results = sandbox.run_ok("marketplace search ledger --json");
    assert_eq!(
        (all_results.parse_json()["total"].as_u64(), all_results.extract_rows("results", &["name"]).len()),
        (Some(304), 20)
    );
    assert_eq!(sandbox.search_package_names("ledger --limit 1000").len(), 304);
    assert_eq!(sandbox.search_package_names("ledger export")[0], "ledgerline-export");
}

#[test]
fn search_matches_prefixes_stems_accents_and_cjk_text() {
    let sandbox = create_synced_sandbox(&[
        create_package_entry("a", "Converts invoices for companies", &[]),
        create_package_entry("b", "Rédige un résumé", &[]),
        create_package_entry("c", "把文章翻译成PDF文件", &[]),
        create_package_entry("d", "データベースを設計します", &[]),
    ]);
    let expected = [
        ("a", "invoi|converting|invoice company|how to convert an INVOICE|compani"),
        ("b", "resume|RÉSUMÉ|re\u{301}dige"),
        ("c", "翻译|文章翻译|译|ｐｄｆ 文件"),
        ("d", "データベース|設計|ﾃﾞｰﾀ"),
    ];
    for (name, queries) in expected {
        queries.split('|').for_each(|query| {
            assert_eq!(sandbox.search_package_names(&format!("--source acme {query}")), [name], "{query}")
        });
    }
    assert!(sandbox.search_package_names("译翻").is_empty());
    sandbox
        .run_ok("marketplace search convert invioces")
        .assert_stdout_contains("Showing results for `convert invoices`.");
    sandbox.run_ok("marketplace search qqqqqq").assert_output_lacks("Showing results");
}

#[test]
fn filters_and_browsing_cover_every_source() {
    let sandbox = create_synced_sandbox(
        &(0..80).map(|index| create_package_entry(&format!("memo{index}"), "A memo", &[])).collect::<Vec<_>>(),
    );
    assert_eq!(sandbox.search_package_names("memo --type skill")[0], "draft-memo");
    assert_eq!(sandbox.search_package_names("memo --category DATA-tools --limit 99").len(), 80);
    assert!(sandbox.search_package_names("memo --source builtin").iter().all(|name| !name.starts_with("memo")));
    sandbox.run("marketplace search memo --source nowhere").assert_exit_code(1);
    let unfiltered_results = sandbox.run_ok("marketplace search --json");
    assert_eq!(
        (
            unfiltered_results.parse_json()["total"].as_u64(),
            unfiltered_results.extract_rows("results", &["name"]).len()
        ),
        (Some(103), 50)
    );
    assert_eq!(unfiltered_results.extract_rows("categories", &["id", "count"]).last().unwrap(), "data-tools 80");
    assert_eq!(sandbox.run_ok("pack list --json").extract_rows("packs", &["name"]).len(), 85);
    sandbox.run("install memmo7").assert_exit_code(1).assert_stderr_contains("did you mean `memo7`");
}

#[test]
fn control_characters_are_stripped_from_catalog_text() {
    let mut malicious_entry =
        create_package_entry("odd", "Red\u{1b}[31m\u{9b}2J\r\nforged\u{202e}\u{7}", &["\u{1b}]0;x"]);
    malicious_entry["license"] = json!("\u{1b}[1m");
    let sandbox = create_synced_sandbox(&[malicious_entry, create_package_entry("\u{1b}[2Jbad", "x", &[])]);
    for command in ["search odd", "search odd --json", "show odd", "show odd --json", "sync --full"] {
        let Output { stdout, stderr, .. } = sandbox.run_ok(&format!("marketplace {command}"));
        assert!(!(stdout + &stderr).contains(|c: char| c != '\n' && (c.is_control() || c == '\u{202e}')), "{command}");
    }
}

#[test]
fn any_text_is_a_valid_query() {
    let sandbox = create_synced_sandbox(&[create_package_entry("near", "AND OR NOT c++", &[])]);
    let token = "[\"*():^+{}~_'%\\\\ -]|AND|OR|NOT|NEAR|_kpack|\\PC";
    let query = proptest::collection::vec(token, 0..8).prop_map(|tokens| tokens.concat());
    proptest!(seeded_config(60), |(query in query)| {
        Output::from(sandbox.build_waggle_command("marketplace search --json --").arg(query).output().unwrap()).assert_exit_code(0).parse_json();
    });
    assert_eq!(sandbox.search_package_names("--source acme NOT \"c++"), ["near"]);
    sandbox.run_ok(&format!("marketplace search {}", "word ".repeat(5000)));
}

#[test]
fn plain_language_queries_find_the_package_that_they_mean() {
    let sandbox = create_synced_sandbox(&[
        create_package_entry("decks", "Builds PowerPoint presentations", &[]),
        create_package_entry("clusters", "Operates Kubernetes clusters", &[]),
        create_package_entry("reviews", "Comments on a pull request", &[]),
        create_package_entry("tuning", "Tunes PostgreSQL queries", &[]),
        create_package_entry("money", "Forecasts cash flow", &[]),
        create_package_entry("layouts", "Frontend layouts", &[]),
        create_package_entry("widgets", "Custom widgets", &[]),
        create_package_entry("support", "Replies to customers", &[]),
    ]);
    for (query, expected) in [
        ("I need to make some slides please", "decks"),
        ("k8s", "clusters"),
        ("kuberntes", "clusters"),
        ("PR", "reviews"),
        ("my postgres is slow", "tuning"),
        ("cashflow", "money"),
        ("front end", "layouts"),
        ("customer", "support"),
    ] {
        assert_eq!(sandbox.search_package_names(&format!("--source acme {query}")), [expected], "{query}");
    }
    for nonsense in ["xqzvw", "blorft snizzle", "widgetz blorft snizzle"] {
        assert_eq!(sandbox.run_ok(&format!("search {nonsense}")).stdout, "Nothing found.\n");
    }
}

#[test]
fn packages_that_match_more_words_come_first() {
    let sandbox = create_synced_sandbox(&[
        create_package_entry("invoice", "An invoice for each invoice", &["invoice"]),
        create_package_entry("both", "Archives an invoice as a parquet file", &[]),
    ]);
    assert_eq!(sandbox.search_package_names("--source acme invoice parquet"), ["both", "invoice"]);
}

#[test]
fn headings_and_plugin_components_are_searchable_and_copies_collapse() {
    let sandbox = Sandbox::without_defaults();
    for source in ["one", "two"] {
        sandbox.write_skill(&format!("{source}/skills/tidy"), "## Quarantine\nText.");
    }
    sandbox
        .write_file(
            "one/.claude-plugin/marketplace.json",
            r#"{"name": "m", "plugins": [{"name": "kit", "source": "./kit"}]}"#,
        )
        .write_file("one/kit/.claude-plugin/plugin.json", r#"{"name": "kit", "description": "A kit"}"#)
        .write_file("one/kit/commands/harvest.md", "Text.");
    for command in ["add one ./one", "add two ./two", "sync"] {
        sandbox.run_ok(&format!("marketplace {command}"));
    }
    let search =
        |query: &str| sandbox.run_ok(&format!("search {query} --json")).extract_rows("results", &["name", "source"]);
    assert_eq!(search("quarantine"), ["tidy one"]);
    assert_eq!(search("harvest"), ["kit one"]);
}
