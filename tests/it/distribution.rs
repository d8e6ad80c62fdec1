//! `package.sh` and `install.sh`.

use crate::support::{Output, Sandbox, Server, repository_root};

fn run_script(sandbox: &Sandbox, script: &str, args: &[&str]) -> Output {
    sandbox.build_command("sh").arg(repository_root().path(script)).args(args).output().unwrap().into()
}

#[test]
fn install_script_installs_and_uninstalls_only_its_own_files() {
    let sandbox = Sandbox::new();
    sandbox.home.write_file(".local/bin/other", "").write_file(".local/share/man/man1/waggle-dance.1", "");
    let run_installer = |args: &[&str]| run_script(&sandbox, "install.sh", args);
    let list_installed_files = || {
        sandbox
            .home
            .take_snapshot(".local")
            .into_iter()
            .filter(|(_, content)| !content.is_empty())
            .map(|(path, _)| path)
            .collect::<Vec<_>>()
    };
    let before = list_installed_files();
    sandbox.write_executable("built", "#!/bin/sh\necho built\n");
    run_installer(&["--binary", "built"]).assert_exit_code(0);
    Output::from(sandbox.build_command(sandbox.home.path(".local/bin/waggle")).output().unwrap())
        .assert_stdout_contains("built");
    assert!(
        sandbox.home.has_path(".local/share/man/man1/waggle-audit-verify.1")
            && sandbox.home.has_path(".local/share/zsh/site-functions/_waggle")
    );
    run_installer(&["--uninstall"]).assert_exit_code(0);
    assert_eq!(list_installed_files(), before);
    run_installer(&["--binary=built", "--prefix", "my prefix"]).assert_exit_code(0);
    assert!(sandbox.has_path("my prefix/bin/waggle"));
    run_installer(&["--nonsense"]).assert_exit_code(2);
}

#[test]
fn release_archive_is_installed_only_if_its_checksum_matches() {
    let sandbox = Sandbox::new();
    sandbox.write_executable("built", "#!/bin/sh\necho waggle 7.8.9\n");
    run_script(&sandbox, "package.sh", &["--binary", "built", "--target", "some-system", "--out", "dist"])
        .assert_exit_code(0);
    let (archive, checksum_file) =
        ("dist/waggle-7.8.9-some-system.tar.gz", "dist/waggle-7.8.9-some-system.tar.gz.sha256");
    let hash = sandbox.read_file(checksum_file)[..64].to_owned();
    let install =
        |prefix: &str, args: &[&str]| run_script(&sandbox, "install.sh", &[&["--prefix", prefix], args].concat());

    install("a", &["--archive", archive]).assert_exit_code(0);
    assert_eq!(sandbox.read_file("a/bin/waggle"), sandbox.read_file("built"));
    assert!(
        sandbox.has_path("a/share/man/man1/waggle-status.1") && sandbox.has_path("a/share/zsh/site-functions/_waggle")
    );

    let server = Server::serve_directory(&sandbox);
    let archive_url = format!("{}/{archive}", server.url);
    install("b", &["--archive", &archive_url]).assert_exit_code(2).assert_stderr_contains("needs --sha256");
    install("b", &["--archive", &archive_url, "--sha256", &"0".repeat(64)])
        .assert_exit_code(4)
        .assert_stderr_contains(&hash);
    sandbox.write_file(checksum_file, "");
    install("b", &["--archive", archive]).assert_exit_code(4);
    sandbox.delete_path(checksum_file);
    install("b", &["--archive", archive]).assert_exit_code(1).assert_stderr_contains("--sha256");
    assert!(!sandbox.has_path("b"));
    install("b", &["--archive", &archive_url, "--sha256", &hash.to_uppercase()]).assert_exit_code(0);
    assert_eq!(sandbox.take_snapshot("a").len(), sandbox.take_snapshot("b").len());
}

#[test]
fn the_windows_archive_installs_under_git_bash() {
    let sandbox = Sandbox::new();
    sandbox
        .write_executable("built", "#!/bin/sh\necho waggle 7.8.9\n")
        .write_executable("bin/uname", "#!/bin/sh\necho MINGW64_NT-10.0\n");
    run_script(&sandbox, "package.sh", &["--binary", "built", "--target", "x86_64-pc-windows-msvc", "--out", "dist"])
        .assert_exit_code(0);
    let args = ["--prefix", "to", "--archive", "dist/waggle-7.8.9-x86_64-pc-windows-msvc.tar.gz"];
    run_script(&sandbox, "install.sh", &args).assert_exit_code(1).assert_stderr_contains("it has no waggle");
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    run_script(&sandbox.with_env("PATH", path), "install.sh", &args).assert_exit_code(0);
    assert_eq!(sandbox.list_directory("to/bin"), ["waggle.exe"]);
}
