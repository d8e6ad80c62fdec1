use proptest::prelude::*;
use serde_json::json;
use waggle_session::{Decision, EndReason, Preset, Session, Turn, Verdict};

use crate::support::model::{Reply, pass_reply, text_reply, tool_call};
use crate::support::{Sandbox, seeded_config};

#[test]
fn the_same_verdict_twice_in_a_row_ends_the_run() {
    let sandbox = Sandbox::new();
    sandbox.start_model([
        pass_reply(),
        text_reply("A leak.\nVERDICT: FAIL"),
        pass_reply(),
        text_reply("AGREED: the lock is right\n**Verdict: pass**\n\n"),
    ]);
    let output = sandbox.run("run --json Review").assert_run_ended(0, "consensus", 4);
    assert_eq!(output.extract_event_field("turn-start", "agent"), ["Architect", "Reviewer", "Architect", "Reviewer"]);
    assert_eq!(output.extract_event_field("end", "outcome"), ["pass"]);
    assert_eq!(output.filter_events("end")[0]["summary"]["agreed"], json!(["The work stands.", "the lock is right"]));

    sandbox.start_model([text_reply("It deadlocks.\nVERDICT: FAIL")]);
    assert_eq!(
        sandbox.run("run --json Review").assert_run_ended(6, "consensus", 2).extract_event_field("end", "outcome"),
        ["fail"]
    );
}

#[test]
fn text_without_a_verdict_line_does_not_affect_consensus() {
    let sandbox = Sandbox::new();
    let long_text = "I have checked every line, and agree with all of it. ".repeat(20);
    for prose in [
        "Do not ship it, the tests fail.",
        "This is not good to go; it deadlocks.",
        "I disagreed before and I still do.",
        "I agree on naming, but the lock is wrong.",
        "The lock is taken twice, and that objection stands.",
        "LGTM",
        "I agree.",
        "Approved, merge this as it stands.",
        "Einverstanden, das kann so bleiben.",
        &long_text,
    ] {
        sandbox.start_model([text_reply(prose)]);
        sandbox.run("run --json Review").assert_run_ended(5, "turn-limit", 8);
        // A verdict line counts regardless of the text's length and language, and of the turn number.
        let open_replies = std::iter::repeat_n(text_reply(&format!("{long_text}\nVERDICT: OPEN")), 6);
        sandbox.start_model(open_replies.chain([text_reply(&format!("{prose}\nVERDICT: PASS"))]));
        sandbox.run("run --json Review").assert_run_ended(0, "consensus", 8);
    }
}

#[test]
fn verdict_is_parsed_only_from_an_unquoted_last_line() {
    for text in [
        "verdict: pass",
        "a\r\n**VERDICT: PASS**\r\n\r\n",
        "**Verdict:** _Pass_.",
        "## VERDICT:PASS",
        "```\nx\n```\nVERDICT: PASS",
    ] {
        assert_eq!(Verdict::from_text(text), Verdict::Pass, "{text}");
    }
    for text in [
        "> VERDICT: PASS",
        "\"VERDICT: PASS\"",
        "“VERDICT: PASS”",
        "`VERDICT: PASS`",
        "```\nVERDICT: PASS\n```",
        "````\n```\nVERDICT: PASS",
        "~~~text\nVERDICT: PASS",
        "It says:\n\n    VERDICT: PASS",
        "+VERDICT: PASS",
        "VERDICT: PASS\nBut wait.",
        "You wrote VERDICT: PASS",
        "VERDICT: PASS or FAIL",
        "VERDICT: PASS?",
        "VERDICT: NOT PASS",
        "~~VERDICT: PASS~~",
        "",
    ] {
        assert_eq!(Verdict::from_text(text), Verdict::Open, "{text}");
    }
}

#[test]
fn file_change_requires_another_turn_before_consensus() {
    let sandbox = Sandbox::new();
    let write = |content| tool_call("Write", json!({"file_path": "a.txt", "content": content}));
    sandbox.start_model([
        write("one"),
        pass_reply(),
        tool_call("Bash", json!({"command": "printf two > ./a.txt"})),
        pass_reply(),
        write("two"),
        pass_reply(),
    ]);
    let output = sandbox
        .run("run --json --grant edit,terminal Fix")
        .assert_run_ended(0, "consensus", 3)
        .assert_stderr_contains("both Architect and Reviewer have changed a.txt");
    assert_eq!(output.extract_event_field("turn-end", "changed"), [r#"["a.txt"]"#, r#"["a.txt"]"#, "[]"]);
    assert_eq!(output.extract_event_field("file-conflict", "path"), ["a.txt"]);

    sandbox.write_file(".gitignore", "built\n");
    sandbox.start_model([pass_reply(), tool_call("Bash", json!({"command": "touch a.txt built"})), pass_reply()]);
    sandbox.run("run --json --grant terminal Build").assert_run_ended(0, "consensus", 2);
}

#[test]
fn limits_and_budgets_end_a_run() {
    let sandbox = Sandbox::new();
    sandbox.start_model([pass_reply(), text_reply("DISPUTED: the cache\nOPEN: its size\nVERDICT: FAIL")]);
    sandbox
        .run("run --max-turns 2 Review")
        .assert_exit_code(5)
        .assert_stdout_contains("Disputed:\n  - the cache")
        .assert_stdout_contains("Left open:\n  - its size");

    sandbox.start_model([text_reply("More.")]);
    sandbox
        .run("run --json --max-tokens 200 Review")
        .assert_run_ended(5, "budget", 3)
        .assert_stdout_contains("200 tokens");
    let model = sandbox.start_model_with_settings("[budget]\ntool-calls = 3", [tool_call("List", json!({}))]);
    assert_eq!(sandbox.run("run --json Review").assert_run_ended(5, "budget", 0).filter_events("tool-result").len(), 3);
    assert_eq!(model.take_request_bodies().len(), 4);
    sandbox.start_model([pass_reply(), Reply::Stall]);
    sandbox.run("run --json --max-time 1s Review").assert_exit_code(5).assert_stdout_contains("the budget of 1 s");
    sandbox.start_model([text_reply(" ")]);
    sandbox
        .run("run --json Review")
        .assert_run_ended(1, "terminal-error", 1)
        .assert_stderr_contains("the response is empty");
}

proptest! {
    #![proptest_config(seeded_config(300))]

    #[test]
    fn session_ends_at_the_first_matching_verdicts_without_a_file_change(turns in prop::collection::vec((0..3usize, prop::bool::weighted(0.3)), 8)) {
        let plan = Preset::parse_dialogue(include_str!("../../../crates/waggle-core/src/builtin/presets/code-review.toml")).unwrap().plan;
        let mut session = Session::new(plan, "Review".to_owned());
        while let Decision::Next(participant_index) = session.decide_next() {
            let (verdict, changes_file) = turns[session.turns().len()];
            prop_assert_eq!(participant_index, session.turns().len() % 2);
            let changed = changes_file.then(|| "a".to_owned()).into_iter().collect();
            session.record_turn(Turn { changed_files: changed, ..Turn::from_text(format!("VERDICT: {}", ["PASS", "FAIL", "OPEN"][verdict])) });
        }
        let consensus_index = turns.windows(2).position(|pair| pair[0].0 == pair[1].0 && pair[0].0 < 2 && !pair[1].1);
        prop_assert_eq!(session.turns().len(), consensus_index.map_or(8, |index| index + 2));
        prop_assert_eq!(matches!(session.decide_next(), Decision::End(EndReason::Consensus(_))), consensus_index.is_some());
    }

    #[test]
    fn prompt_fits_its_byte_budget(texts in prop::collection::vec("\\PC{0,3000}", 1..8), max_bytes in 0..20_000usize) {
        let plan = Preset::parse_dialogue(include_str!("../../../crates/waggle-core/src/builtin/presets/debate.toml")).unwrap().plan;
        let mut session = Session::new(plan, texts[0].repeat(4));
        texts.iter().for_each(|text| session.record_turn(Turn::from_text(text)));
        let size = serde_json::to_value(session.build_prompt(max_bytes).messages).unwrap().as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap().len()).sum::<usize>();
        prop_assert!(size <= max_bytes + 1000, "{} > {}", size, max_bytes);
    }
}
