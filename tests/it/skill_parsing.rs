//! Parsing and normalization of skill files with nonstandard encodings, frontmatter and names.

use crate::support::{Sandbox, format_skill};

const NORMALIZED_SKILL: &str = "---\nname: tidy\ndescription: Tidies files.\n---\nBody\n";

fn encode_utf16le(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn list_skills(sandbox: &Sandbox) -> Vec<String> {
    sandbox.run_ok("skill list --json").extract_rows("skills", &["name", "description", "state"])
}

#[test]
fn nonstandard_skill_file_is_normalized_on_install() {
    let variants = [
        ("SKILL.md", format!("\u{feff}{NORMALIZED_SKILL}").into_bytes()),
        ("SKILL.md", encode_utf16le(NORMALIZED_SKILL)),
        ("SKILL.md", format!("\n \n{NORMALIZED_SKILL}").into_bytes()),
        ("SKILL.md", NORMALIZED_SKILL.replace("name: tidy\n", "").into_bytes()),
        ("skill.md", NORMALIZED_SKILL.into()),
        ("SKILL.MD", NORMALIZED_SKILL.into()),
    ];
    for (file, bytes) in variants {
        let sandbox = Sandbox::new();
        sandbox.write_file(&format!("tidy/{file}"), bytes);
        sandbox.run_ok("install ./tidy").assert_stderr_contains("note: tidy:").assert_stdout_contains("CLEAN");
        assert_eq!(sandbox.list_directory(".agents/skills/tidy"), ["SKILL.md"]);
        assert_eq!(sandbox.read_file(".agents/skills/tidy/SKILL.md"), NORMALIZED_SKILL);
        sandbox.assert_verified();
    }
}

#[test]
fn line_endings_are_preserved_and_do_not_affect_parsing() {
    for text in [
        NORMALIZED_SKILL.replace('\n', "\r\n"),
        NORMALIZED_SKILL.replace("\nBody\n", "").replace('\n', "\r\n"),
        NORMALIZED_SKILL.replace('\n', " \n"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write_file("tidy/SKILL.md", &text);
        sandbox.run_ok("install ./tidy");
        assert_eq!(list_skills(&sandbox), ["tidy Tidies files. enabled"]);
        assert_eq!(sandbox.read_file(".agents/skills/tidy/SKILL.md"), text);
    }
}

#[test]
fn an_unquoted_colon_is_recovered_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write_skill("repo/fine", "");
    sandbox.write_file(
        "repo/a/SKILL.md",
        "---\nname: a\ndescription: Tidy imports. Use when: files\n  are messy\nargument-hint: [x] [y]\n---\n",
    );
    sandbox.run_ok("install ./repo --all").assert_stderr_contains("SKILL.md:3").assert_stderr_contains("Codex");
    assert_eq!(list_skills(&sandbox)[0], "a Tidy imports. Use when: files are messy enabled");
}

#[test]
fn block_scalar_descriptions_are_parsed_completely() {
    let sandbox = Sandbox::new();
    for (name, style) in [("folded", ">-"), ("literal", "|")] {
        let text =
            format!("---\nname: {name}\ndescription: {style}\n  one\n  zebra\nmetadata:\n  description: inner\n---\n");
        sandbox.write_file(&format!(".agents/skills/{name}/SKILL.md"), text);
    }
    assert_eq!(
        sandbox.run_ok("skill list zebra --json").extract_rows("skills", &["description"]),
        ["one zebra", "one\nzebra"]
    );
}

#[test]
fn scalar_names_keep_their_spelling_and_a_list_name_fails_only_its_skill() {
    let sandbox = Sandbox::new();
    for (directory, name) in [("a", "2048"), ("b", "1.10"), ("c", "true"), ("d", "[a]"), ("e", "normal")] {
        sandbox.write_file(&format!("repo/{directory}/SKILL.md"), format_skill(name, ""));
    }
    sandbox.run_ok("install ./repo --skill normal").assert_stderr_contains("repo/d/SKILL.md: line 2");
    sandbox.run_ok("install ./repo --all");
    assert_eq!(sandbox.list_installed_skills(), ["1.10", "2048", "normal", "true"]);
    sandbox.assert_no_changes("install ./repo --skill d", 1).assert_stderr_contains("line 2");
    sandbox.assert_verified();
}

#[test]
fn non_latin_names_stay_distinct_and_unicode_forms_are_normalized() {
    let sandbox = Sandbox::new();
    for (directory, name) in [("repo/a", "翻译"), ("repo/b", "总结"), ("repo/c", "caf\u{e9}"), ("other", "cafe\u{301}")]
    {
        sandbox.write_file(&format!("{directory}/SKILL.md"), format_skill(name, ""));
    }
    sandbox.run_ok("install ./repo --all");
    assert_eq!(sandbox.list_installed_skills(), ["caf\u{e9}", "总结", "翻译"]);
    sandbox.assert_no_changes("install ./other", 1).assert_stderr_contains("two sources");
    sandbox.assert_verified();
    sandbox.run_ok("remove CAFE\u{301}");
}

#[test]
fn declared_name_is_sanitized_to_one_path_component() {
    for (declared_name, directory) in [
        ("../../escape", "escape"),
        ("/etc/cron", "etc-cron"),
        ("team/PDF Tools", "team-pdf-tools"),
        ("..", "source"),
        (".git", "git"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write_file("source/SKILL.md", format_skill(declared_name, ""));
        sandbox.run_ok("install ./source");
        assert_eq!(sandbox.list_installed_skills(), [directory]);
        sandbox.assert_no_changes("install ./source --as ../x", 2);
    }
}

#[test]
fn long_description_warning_names_the_agent_and_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.write_file("long/SKILL.md", format!("---\nname: long\ndescription: {}\n---\n", "a".repeat(1100)));
    sandbox
        .run_ok("install ./long --agent claude-code --agent codex")
        .assert_stderr_contains("Codex")
        .assert_stderr_contains("1,024");
}

#[test]
fn invalid_skill_error_includes_the_file_cause_and_hint() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "no frontmatter"),
        (b"# Title\n", "no frontmatter"),
        (b"---\nname: a\n", "has no closing `---`"),
        (b"---\nname: a\n---\n", "no `description`"),
        (b"---\nname: a\ndescription: x\ndescription: y\n---\n", "line 4"),
        (b"---\nname: a\ndescription: caf\xe9\n---\n", "not UTF-8"),
    ];
    let sandbox = Sandbox::new();
    for (bytes, cause) in cases {
        sandbox.write_file("a/SKILL.md", bytes);
        sandbox
            .assert_no_changes("install ./a", 1)
            .assert_stderr_contains("SKILL.md")
            .assert_stderr_contains(cause)
            .assert_stderr_contains("hint:");
    }
}

#[test]
fn single_markdown_file_installs_as_a_skill() {
    let sandbox = Sandbox::new();
    sandbox
        .write_file("House Style.md", "# Style\n\nWrite plainly: short\nsentences.\n\nMore.\n")
        .write_file("tidy.md", NORMALIZED_SKILL);
    assert!(sandbox.build_waggle_command("install tidy.md").arg("./House Style.md").status().unwrap().success());
    assert_eq!(
        list_skills(&sandbox),
        ["house-style Write plainly: short sentences. enabled", "tidy Tidies files. enabled"]
    );
    assert_eq!(sandbox.read_file(".agents/skills/tidy/SKILL.md"), NORMALIZED_SKILL);
    sandbox.assert_verified();
}

#[test]
fn package_text_cannot_inject_terminal_escape_sequences() {
    let sandbox = Sandbox::new();
    sandbox.write_file("a/SKILL.md", "---\nname: a\ndescription: \"x\\e]0;title\\a\\u009b2J\"\n---\n\x1b[2Jbody\n");
    sandbox.run_ok("install ./a");
    for command in ["skill list", "skill show a", "install ./a --list"] {
        sandbox
            .run_ok(&format!("{command} --color always"))
            .assert_stdout_contains("\x1b[1m")
            .assert_output_lacks("\x1b]")
            .assert_output_lacks("\x1b[2J")
            .assert_output_lacks("\u{9b}");
    }
    sandbox.with_env("NO_COLOR", "1").run_ok("skill list").assert_output_lacks("\x1b");
}
