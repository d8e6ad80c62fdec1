//! Malicious input: path traversal, option injection and packages that exceed limits.

use std::io::Write;
use std::process::Stdio;

use tar::EntryType;

use crate::support::{ArchiveEntry, Output, Repo, Sandbox, build_tar_gz, build_zip, format_skill};

#[test]
fn archive_with_an_unsafe_or_ambiguous_entry_is_rejected_naming_the_entry() {
    let sandbox = Sandbox::new();
    let text = format_skill("a", "");
    let cases = [
        (vec![ArchiveEntry::File("a/../../escape", b"")], "a/../../escape"),
        (vec![ArchiveEntry::File("/tmp/absolute", b"")], "/tmp/absolute"),
        (vec![ArchiveEntry::File("..\\escape", b"")], "escape"),
        (vec![ArchiveEntry::File("C:/escape", b"")], "C:/escape"),
        (vec![ArchiveEntry::Symlink("a/out", "../../secret")], "a/out"),
        (vec![ArchiveEntry::Symlink("a/out", "/etc/hostname")], "a/out"),
        (vec![ArchiveEntry::Symlink("a/dir", "."), ArchiveEntry::File("a/dir/file", b"")], "a/dir/file"),
        (
            vec![ArchiveEntry::File("a/Notes.md", b""), ArchiveEntry::File("a/notes.md", b"")],
            "`Notes.md` and `notes.md`",
        ),
        (vec![ArchiveEntry::File("a/Docs/x", b""), ArchiveEntry::File("a/docs/y", b"")], "`Docs` and `docs`"),
        (vec![ArchiveEntry::File("a/line\nbreak", b"")], "control character"),
        (vec![ArchiveEntry::File("a/./SKILL.md", b"second")], "twice"),
        (vec![ArchiveEntry::Special("a/device", EntryType::Char, "")], "a/device"),
        (vec![ArchiveEntry::Special("a/pipe", EntryType::Fifo, "")], "a/pipe"),
        (vec![ArchiveEntry::Special("a/hard", EntryType::Link, "../secret")], "a/hard"),
    ];
    for (mut entries, name) in cases {
        entries.insert(0, ArchiveEntry::File("a/SKILL.md", text.as_bytes()));
        let zip_bytes = (!matches!(entries[1], ArchiveEntry::Special(..))).then(|| build_zip(&entries));
        for bytes in zip_bytes.into_iter().chain([build_tar_gz(&entries)]) {
            sandbox.write_file("a.skill", bytes);
            sandbox.assert_no_changes("install a.skill", 1).assert_stderr_contains(name);
        }
    }
    assert_eq!(sandbox.temp_root.list_directory("."), ["home", "project", "tmp"]);
}

#[test]
fn package_that_exceeds_a_limit_or_contains_a_fifo_is_rejected() {
    let sandbox = Sandbox::new();
    let zeros = vec![0; 40 << 20];
    sandbox.write_file("bomb.tgz", build_tar_gz(&[ArchiveEntry::File("zeros", &zeros)]));
    sandbox.run("install bomb.tgz").assert_exit_code(1).assert_stderr_contains("compression ratio");

    sandbox.write_skill("big", "");
    std::fs::File::create(sandbox.path("big/sparse")).unwrap().set_len(1 << 40).unwrap();
    sandbox
        .run("install ./big")
        .assert_exit_code(1)
        .assert_stderr_contains("`sparse` is larger than the limit of 64 MiB");

    sandbox.write_skill("deep", "").write_file(&format!("deep/{}file", "d/".repeat(40)), "");
    sandbox.run("install ./deep").assert_exit_code(1).assert_stderr_contains("limit of 32 directories");

    sandbox.write_file("wordy/SKILL.md", format!("---\nname: a\ndescription: {}\n---\n", "a".repeat(70_000)));
    sandbox.run("install ./wordy").assert_exit_code(1).assert_stderr_contains("64 KiB");

    sandbox.write_skill("pipe", "");
    assert!(sandbox.build_command("mkfifo").arg("pipe/fifo").status().unwrap().success());
    sandbox.run("install ./pipe").assert_exit_code(1).assert_stderr_contains("`fifo`");
    assert!(sandbox.list_installed_skills().is_empty());
}

/// Writes a git tree from `listing` with `git mktree`, which accepts entries that `git add` rejects. Returns its ID.
fn write_git_tree(repo: &Repo, listing: &str) -> String {
    let mut child = repo.build_command("git").arg("mktree").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(listing.as_bytes()).unwrap();
    Output::from(child.wait_with_output().unwrap()).assert_exit_code(0).stdout.trim().to_owned()
}

#[test]
fn git_tree_with_an_unsafe_entry_or_too_many_entries_is_rejected() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    repo.create_symlink("out", "../../../secret");
    repo.commit_all();
    let [file, link] = ["a/SKILL.md", "out"].map(|path| repo.run_git(&format!("rev-parse HEAD:{path}")));
    let inner = write_git_tree(&repo, &format!("100644 blob {file}\tx\n"));
    let bomb = (0..8).fold(inner.clone(), |tree, _| {
        write_git_tree(&repo, &(0..10).map(|n| format!("040000 tree {tree}\td{n}\n")).collect::<String>())
    });
    let cases = [
        (format!("040000 tree {inner}\t..\n"), "`..`"),
        (format!("040000 tree {inner}\t.GIT\n"), ".GIT"),
        (format!("120000 blob {link}\tout\n"), "`out`"),
        (format!("100644 blob {file}\tskill.md\n"), "differ only by case"),
        (format!("040000 tree {bomb}\tbomb\n"), "more than the limit"),
    ];
    for (entry, name) in cases {
        let tree = write_git_tree(&repo, &format!("100644 blob {file}\tSKILL.md\n{entry}"));
        repo.run_git(&format!(
            "update-ref refs/heads/main {}",
            repo.run_git(&format!("commit-tree {tree} -m hostile"))
        ));
        sandbox.write_file("waggle.toml", format!("[skills]\na = {{ git = \"{}\" }}\n", repo.url()));
        sandbox.assert_no_changes("install", 1).assert_stderr_contains(name);
    }
}

#[test]
fn urls_and_refs_cannot_inject_git_options_or_remote_helpers() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "r", &["a"]);
    sandbox
        .temp_root
        .write_executable("touch-marker", format!("#!/bin/sh\ntouch {}\n", sandbox.temp_root.path("marker").display()));
    let program = sandbox.temp_root.path("touch-marker").display().to_string();
    let urls = [
        format!("ext::{program}"),
        format!("--upload-pack={program}"),
        "ssh://-oProxyCommand=x/r".into(),
        "git@-oProxyCommand=x:r".into(),
        "fd::3".into(),
        "helper://x/r".into(),
    ];
    for url in urls {
        sandbox.run(&format!("install -- {url}")).assert_exit_code(2).assert_stderr_contains("is refused");
        sandbox.write_file("waggle.toml", format!("[skills]\na = {{ git = \"{url}\" }}\n"));
        sandbox.assert_no_changes("install", 1).assert_stderr_contains("is refused");
        sandbox.delete_path("waggle.toml");
    }
    for revision in
        [format!("--upload-pack={program}"), "main:refs/heads/x".into(), "+main".into(), "main%0Amain".into()]
    {
        sandbox
            .assert_no_changes(&format!("install {}#{revision}", repo.url()), 2)
            .assert_stderr_contains("is refused");
    }
    assert!(!sandbox.temp_root.has_path("marker"));
}

#[test]
fn project_symlinks_cannot_redirect_writes_outside_the_project() {
    let links = [
        (".agents", "../victim"),
        (".agents/skills", "../../victim"),
        (".claude", "../victim"),
        (".agents/skills", "../.git/hooks"),
        ("waggle.sum", "../victim/new"),
        (".gitattributes", "../victim/new"),
    ];
    for (path, target) in links {
        let sandbox = Sandbox::new();
        sandbox.temp_root.mkdir("victim");
        sandbox.create_symlink(path, target);
        sandbox.assert_no_changes("install draft-memo --agent claude-code", 1).assert_stderr_contains("links outside");
        assert!(sandbox.temp_root.list_directory("victim").is_empty() && !sandbox.has_path(".git/hooks/draft-memo"));
    }
}

#[test]
fn manifest_root_cannot_copy_home_files_into_the_project() {
    let sandbox = Sandbox::new();
    sandbox.home.write_file("secret", "MARKER-TEXT");
    sandbox
        .write_skill("a", "")
        .create_symlink("a/loot", "../../home/secret")
        .write_file("waggle.toml", "[skills]\na = { path = \"a\", root = \"..\" }\n");
    sandbox.run_ok("install").assert_stderr_contains("`loot` is left out");
    assert_eq!(sandbox.list_directory(".agents/skills/a"), ["SKILL.md"]);
}
