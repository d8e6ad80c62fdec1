use std::path::{Path, PathBuf};
use std::process::Command;

use crate::os;

/// Clears the environment of `command` except for the variables that every program needs, so that no API key leaks.
pub fn restrict_env(command: &mut Command) {
    command.env_clear().envs(os::BASE_ENV_VARS.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
}

/// Returns a command that runs `command_line` with the POSIX shell, resolved for the working directory `directory`.
pub fn create_shell_command(directory: &Path, command_line: &str) -> Command {
    let mut command = Command::new(os::resolve_program(directory, "sh"));
    command.args(["-c", command_line]);
    command
}

/// Returns the path of `program`, or `None` if a command with the working directory `directory` could not start it.
pub fn find_program(directory: &Path, program: &str) -> Option<PathBuf> {
    which::which_in(os::resolve_program(directory, program), crate::get_env_var("PATH"), directory).ok()
}
