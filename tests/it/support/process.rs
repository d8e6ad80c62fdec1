//! Helpers for the stub MCP server and for child processes.

use std::io::Write;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::json;

use super::{Output, Sandbox};

impl Sandbox {
    /// Writes the stub MCP server `./server.sh`, which lists the `(name, description)` pairs in `tools`.
    pub(crate) fn write_mcp_server(&self, tools: &[(&str, &str)]) {
        let tool_to_json = |(name, description): &(&str, &str)| json!({"name": name, "description": description, "inputSchema": {"type": "object"}});
        self.write_executable("server.sh", include_str!("../../../fixtures/mcp/server.sh"));
        self.write_file("tools.json", json!(Vec::from_iter(tools.iter().map(tool_to_json))).to_string());
    }

    /// Runs `script` with `shell`, with the `waggle` binary on `PATH`.
    pub(crate) fn run_shell(&self, shell: &str, script: &str) -> Output {
        let directory = std::path::Path::new(env!("CARGO_BIN_EXE_waggle")).parent().unwrap();
        let path = format!("{}:{}", directory.display(), std::env::var("PATH").unwrap());
        self.build_command(shell).env("PATH", path).args(["-c", script]).output().unwrap().into()
    }

    pub(crate) fn send_interrupt(&self, child: &Child) {
        super::os::interrupt(child);
    }

    /// Asserts that the process whose ID is in `pid_file` exits or becomes a zombie within 5 seconds.
    #[track_caller]
    pub(crate) fn assert_process_exited(&self, pid_file: &str) {
        let stat = format!("/proc/{}/stat", self.read_file(pid_file).trim());
        let has_exited = |_| {
            std::thread::sleep(Duration::from_millis(20));
            !std::fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z"))
        };
        assert!((0..250).any(has_exited), "{stat} still runs");
    }
}

impl Sandbox {
    /// Waits up to 30 seconds until `file` exists and is not empty.
    #[track_caller]
    pub(crate) fn wait_for_file(&self, file: &str) {
        let is_written = |_| {
            std::thread::sleep(Duration::from_millis(20));
            self.has_path(file) && !self.read_file(file).is_empty()
        };
        assert!((0..1500).any(is_written), "{file} was never written");
    }

    pub(crate) fn run_with_stdin(&self, args: &str, input: impl AsRef<[u8]>) -> Output {
        let mut child = self.build_waggle_command(args).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}
