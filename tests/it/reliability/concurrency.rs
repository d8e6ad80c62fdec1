use crate::support::{Output, Repo, Sandbox};

fn run_concurrently<'s>(commands: impl Iterator<Item = (&'s Sandbox, String)>) {
    let children = Vec::from_iter(commands.map(|(sandbox, args)| sandbox.build_waggle_command(&args).spawn().unwrap()));
    for child in children {
        Output::from(child.wait_with_output().unwrap()).assert_exit_code(0);
    }
}

#[test]
fn concurrent_commands_in_one_project_lose_no_change() {
    let sandbox = Sandbox::new();
    (0..20).for_each(|number| _ = sandbox.write_skill(&format!("src/s{number}"), "Text."));
    sandbox.run_ok("install ./src/s0 ./src/s5 ./src/s10 ./src/s15 --agent claude-code");
    run_concurrently((0..20).map(|number| match number % 5 {
        0 => (&sandbox, format!("remove s{number}")),
        1 => (&sandbox, format!("mcp add m{number} -- server")),
        2 => (&sandbox, "audit verify".to_owned()),
        _ => (&sandbox, format!("install ./src/s{number}")),
    }));
    assert_eq!(sandbox.list_installed_skills(), ["s13", "s14", "s18", "s19", "s3", "s4", "s8", "s9"]);
    sandbox.run_ok("audit verify").assert_stdout_contains("8 skills, 4 servers");
    assert_eq!(sandbox.run_ok("audit log --json").extract_rows("events", &["package"]).len(), 20);
}

#[test]
fn concurrent_projects_share_the_cache_and_the_audit_log() {
    let sandbox = Sandbox::new();
    let repo = Repo::new(&sandbox, "team", &[]);
    repo.write_skill("alpha", "One.").write_skill("beta", "Two.");
    repo.commit_all();
    let projects = Vec::from_iter(
        (0..20).map(|number| sandbox.with_directory(sandbox.temp_root.path(&format!("project-{number}")))),
    );
    let installs =
        projects.iter().map(|project| (project, format!("install {} --all --agent claude-code", repo.url())));
    run_concurrently(installs.flat_map(|install| [install, (&sandbox, "cache prune".to_owned())]));
    projects.iter().for_each(Sandbox::assert_verified);
    assert_eq!(sandbox.run_ok("audit log --json").extract_rows("events", &["package"]).len(), 40);
    sandbox.run_ok("cache check");
}
