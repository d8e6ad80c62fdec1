use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use super::{Output, os};

#[cfg(unix)]
pub(crate) const UNPRIVILEGED_USER: u32 = 65534;

pub(crate) fn format_skill(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Does the {name} job.\n---\n{body}\n")
}

/// A directory, with helpers that create and inspect files by relative path.
#[derive(Clone)]
pub(crate) struct Dir(pub PathBuf);

impl Dir {
    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.join(path)
    }

    fn create_parent_directory(&self, path: &str) -> PathBuf {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        self.path(path)
    }

    pub(crate) fn write_file(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.create_parent_directory(path), content).unwrap();
        self
    }

    /// Writes a file that can be executed as soon as this returns.
    ///
    /// A process that another test forks during the write inherits the descriptor until it calls `exec`, and Linux
    /// refuses to execute a file that is open for writing. The lock is released only when every copy is closed.
    pub(crate) fn write_executable(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let mut file = fs::File::create(self.create_parent_directory(path)).unwrap();
        file.lock().unwrap();
        file.write_all(content.as_ref()).unwrap();
        drop(file);
        fs::File::open(self.path(path)).unwrap().lock_shared().unwrap();
        self.chmod(path, 0o755)
    }

    pub(crate) fn chmod(&self, path: &str, mode: u32) -> &Self {
        os::chmod(&self.path(path), mode);
        self
    }

    /// Writes `{directory}/SKILL.md` with `body`. The skill's name is the last component of `directory`.
    pub(crate) fn write_skill(&self, directory: &str, body: &str) -> &Self {
        self.write_file(&format!("{directory}/SKILL.md"), format_skill(directory.rsplit('/').next().unwrap(), body))
    }

    pub(crate) fn mkdir(&self, path: &str) -> &Self {
        fs::create_dir_all(self.path(path)).unwrap();
        self
    }

    pub(crate) fn create_symlink(&self, path: &str, target: impl AsRef<Path>) -> &Self {
        os::symlink(target, self.create_parent_directory(path)).unwrap();
        self
    }

    pub(crate) fn delete_path(&self, path: &str) -> &Self {
        fs::remove_file(self.path(path)).or_else(|_| fs::remove_dir_all(self.path(path))).unwrap();
        self
    }

    /// Replaces the first occurrence of `old` with `new` in the file at `path`. Panics if there is none.
    #[track_caller]
    pub(crate) fn replace_in_file(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read_file(path);
        assert!(text.contains(old), "`{old}` is not in {path}:\n{text}");
        self.write_file(path, text.replacen(old, new, 1))
    }

    #[track_caller]
    pub(crate) fn read_file(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub(crate) fn get_mode(&self, path: &str) -> u32 {
        os::mode(&self.path(path))
    }

    pub(crate) fn has_path(&self, path: &str) -> bool {
        self.path(path).symlink_metadata().is_ok()
    }

    /// Returns the sorted entry names of `directory`, or an empty list if it cannot be read.
    pub(crate) fn list_directory(&self, directory: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(directory)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Returns the executable bit and content, or the symlink target, of every path under `directory` except `.git`.
    pub(crate) fn take_snapshot(&self, directory: &str) -> BTreeMap<String, String> {
        let mut entries_by_path = BTreeMap::new();
        for name in self.list_directory(directory).into_iter().filter(|name| name != ".git") {
            let path = self.path(directory).join(&name);
            let metadata = path.symlink_metadata().unwrap();
            let content = if metadata.is_symlink() {
                format!("link to {}", path.read_link().unwrap().display())
            } else if metadata.is_dir() {
                entries_by_path.extend(
                    Dir(path)
                        .take_snapshot(".")
                        .into_iter()
                        .map(|(child_path, content)| (format!("{name}/{child_path}"), content)),
                );
                String::new()
            } else {
                format!("{:o} {}", os::mode(&path) & 0o100, fs::read(&path).unwrap().escape_ascii())
            };
            entries_by_path.insert(name, content);
        }
        entries_by_path
    }
}

/// An isolated user environment with an empty home directory and a git project. It dereferences to the project.
#[derive(Clone)]
pub(crate) struct Sandbox {
    project: Dir,
    pub home: Dir,
    /// The parent of the project and home directories. Tests also use it for files outside both.
    pub temp_root: Dir,
    env: Vec<(String, String)>,
    _temp_directory: Arc<TempDir>,
}

impl std::ops::Deref for Sandbox {
    type Target = Dir;

    fn deref(&self) -> &Dir {
        &self.project
    }
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        let temp_directory = TempDir::new().unwrap();
        let temp_root = Dir(dunce::canonicalize(temp_directory.path()).unwrap());
        temp_root.mkdir("project").mkdir("home").mkdir("tmp");
        let sandbox = Self {
            project: Dir(temp_root.path("project")),
            home: Dir(temp_root.path("home")),
            temp_root,
            env: Vec::new(),
            _temp_directory: temp_directory.into(),
        };
        sandbox.run_git("init -q -b main");
        sandbox
    }

    #[must_use]
    pub(crate) fn with_env(&self, name: &str, value: impl AsRef<Path>) -> Self {
        let mut sandbox = self.clone();
        sandbox.env.push((name.to_owned(), value.as_ref().display().to_string()));
        sandbox
    }

    /// Returns a sandbox with the same home directory and with `directory` as its working directory.
    #[must_use]
    pub(crate) fn with_directory(&self, directory: PathBuf) -> Self {
        fs::create_dir_all(&directory).unwrap();
        Self { project: Dir(directory), ..self.clone() }
    }

    /// Returns a new sandbox whose project is a clone of this one, and whose home contains only `gitconfig`.
    pub(crate) fn clone_as_teammate(&self, gitconfig: &str) -> Self {
        let teammate = Self::new();
        teammate.home.write_file(".gitconfig", gitconfig);
        teammate.delete_path(".git");
        teammate.run_git(&format!("clone -q {} .", self.0.display()));
        teammate
    }

    /// Returns a function that runs waggle as a non-root user, so that file permissions apply.
    #[cfg(unix)]
    pub(crate) fn create_unprivileged_runner(&self) -> impl Fn(&str) -> Output {
        use std::os::unix::process::CommandExt;

        // That user may have no access to the target directory.
        self.temp_root.write_executable("waggle", fs::read(env!("CARGO_BIN_EXE_waggle")).unwrap());
        move |args| {
            let mut command = self.build_command("sh");
            command.args(["-c", &format!("../waggle {args}")]);
            if rustix::process::geteuid().is_root() {
                let owner = UNPRIVILEGED_USER.to_string();
                assert!(self.build_command("chown").args(["-R", &owner, ".."]).status().unwrap().success());
                command.uid(UNPRIVILEGED_USER);
            }
            command.output().unwrap().into()
        }
    }

    /// Returns a command that inherits only the environment variables that are required to start programs.
    /// Its proxy is a closed port, so it can reach only loopback hosts.
    pub(crate) fn build_command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .current_dir(&self.project.0)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
            .env("PATH", std::env::var_os("PATH").unwrap())
            .envs(["HOME", "USERPROFILE"].map(|name| (name, &self.home.0)))
            .envs(["TMPDIR", "TMP"].map(|name| (name, self.temp_root.path("tmp"))));
        command.envs(["SYSTEMROOT", "PATHEXT"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("ALL_PROXY", "http://127.0.0.1:1")
            .env("NO_PROXY", "127.0.0.1,localhost");
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command.envs(self.env.iter().cloned());
        command
    }

    pub(crate) fn build_waggle_command(&self, args: &str) -> Command {
        let mut command = self.build_command(env!("CARGO_BIN_EXE_waggle"));
        command.args(args.split_whitespace());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Output {
        self.build_waggle_command(args).output().unwrap().into()
    }

    /// Runs waggle with the whitespace-separated `args`, and asserts that it exits with code 0.
    #[track_caller]
    pub(crate) fn run_ok(&self, args: &str) -> Output {
        self.run(args).assert_exit_code(0)
    }

    /// Runs waggle with `args`, and asserts that it exits with `exit_code` and does not modify the project directory.
    #[track_caller]
    pub(crate) fn assert_no_changes(&self, args: &str, exit_code: i32) -> Output {
        let before = self.take_snapshot(".");
        let output = self.run(args).assert_exit_code(exit_code);
        assert_eq!(self.take_snapshot("."), before);
        output
    }

    /// Asserts that `waggle audit verify` succeeds.
    #[track_caller]
    pub(crate) fn assert_verified(&self) {
        self.run_ok("audit verify");
    }

    /// Asserts that `waggle audit verify` exits with code 4, and returns each problem as `kind path`.
    #[track_caller]
    pub(crate) fn list_verify_problems(&self) -> Vec<String> {
        self.run("audit verify --json").assert_exit_code(4).extract_rows("problems", &["kind", "path"])
    }

    pub(crate) fn list_installed_skills(&self) -> Vec<String> {
        self.list_directory(".agents/skills")
    }

    #[track_caller]
    pub(crate) fn run_git(&self, args: &str) -> String {
        Output::from(self.build_command("git").args(args.split_whitespace()).output().unwrap())
            .assert_exit_code(0)
            .stdout
            .trim()
            .to_owned()
    }

    /// Commits all changes, and returns the commit ID.
    pub(crate) fn commit_all(&self) -> String {
        self.run_git("add -A");
        self.run_git("commit -q --allow-empty -m change");
        self.run_git("rev-parse HEAD")
    }
}
