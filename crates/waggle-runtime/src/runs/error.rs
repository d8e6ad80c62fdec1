//! The errors of `runs`.

use std::path::PathBuf;
use waggle_types::error::{Code, Diagnostic};
use waggle_types::package::{Name, Severity};
use waggle_types::text;

/// A run that cannot start with these arguments and installed packages.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("`--grant {grant}` matches no participant of this run")]
    UnknownParticipant { grant: String, labels: String },
    #[error("the ability `{id}` is defined by a project or plugin, and is not trusted")]
    UntrustedAbility { id: String },
    #[error("no run found in this workspace")]
    NoRuns,
    #[error("no run matches `{run_spec}`")]
    UnknownRun { run_spec: String },
    #[error("the run id prefix `{run_spec}` is ambiguous")]
    AmbiguousRun { run_spec: String },
    #[error("the run `{run_spec}` belongs to the workspace {run_workspace}")]
    OtherWorkspace { run_spec: String, run_workspace: String },
    #[error("cannot add a message to the run `{run_id}`: its workflow is complete")]
    WorkflowComplete { run_id: String },
    #[error("`--max-turns` cannot be used with a workflow, which runs each step once")]
    MaxTurnsWithWorkflow,
    #[error("the command `/{id}` requires arguments")]
    MissingCommandArguments { id: String },
    #[error("`{id}` starts `{agent}`, which waggle cannot sandbox, so a project or plugin cannot select it")]
    UntrustedAgentSelection { id: String, agent: String },
    #[error("no model is set")]
    MissingModel,
    #[error("invalid `[hooks]` table")]
    InvalidHooks { errors: Vec<String> },
    #[error("the tools of MCP server `{name}` do not match `waggle.lock`")]
    ChangedServerTools { name: Name },
    #[error("the tool descriptions of MCP server `{name}` failed the security scan (severity {severity})")]
    BlockedServerTools { name: Name, severity: Severity },
    #[error("cannot start the run: `waggle.lock` does not match {}", text::format_count(.mismatches.len(), "package"))]
    LockfileMismatch { mismatches: Vec<String> },
    #[error("no task was given")]
    MissingTask,
    #[error("{}", describe_empty_input(.file_path.as_deref(), *.includes_stdin))]
    EmptyInput { file_path: Option<PathBuf>, includes_stdin: bool },
    #[error("input arrived on stdin after the run started, so the participants did not receive it")]
    LateStdin,
}

impl Diagnostic for RunError {
    fn code(&self) -> Code {
        match self {
            Self::UnknownParticipant { .. }
            | Self::AmbiguousRun { .. }
            | Self::OtherWorkspace { .. }
            | Self::WorkflowComplete { .. }
            | Self::MaxTurnsWithWorkflow
            | Self::MissingCommandArguments { .. }
            | Self::MissingModel
            | Self::MissingTask
            | Self::EmptyInput { .. } => Code::Usage,
            Self::UntrustedAbility { .. } | Self::UntrustedAgentSelection { .. } => Code::Untrusted,
            Self::NoRuns | Self::UnknownRun { .. } => Code::NotFound,
            Self::InvalidHooks { .. } => Code::InvalidFile,
            Self::ChangedServerTools { .. } => Code::OutOfDate,
            Self::BlockedServerTools { .. } => Code::Blocked,
            Self::LockfileMismatch { .. } => Code::LocallyModified,
            Self::LateStdin => Code::Canceled,
        }
    }

    fn details(&self) -> Vec<String> {
        match self {
            Self::MissingModel => MODEL_FORMS.map(str::to_owned).into(),
            Self::InvalidHooks { errors } => errors.clone(),
            Self::LockfileMismatch { mismatches } => mismatches.clone(),
            _ => Vec::new(),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::UnknownParticipant { labels, .. } => format!("choose from {labels}"),
            Self::UntrustedAbility { .. } => {
                "pass `--trust` to trust this version of the file in this project".to_owned()
            }
            Self::OtherWorkspace { .. } => "resume it from that directory, or pass the directory with `-C`".to_owned(),
            Self::WorkflowComplete { .. } => "start a new run with the message as its task".to_owned(),
            Self::MissingCommandArguments { .. } => "write the arguments after the command name".to_owned(),
            Self::UntrustedAgentSelection { agent, .. } => {
                format!("pass `--model {agent}` with a preset that uses `$inherit`, or move the file to ~/.waggle")
            }
            Self::MissingModel => {
                "pass one as `--model`, set WAGGLE_MODEL, or write `model = \"…\"` in ~/.waggle/config.toml".to_owned()
            }
            Self::ChangedServerTools { name } => {
                format!("run `waggle mcp check {name}` to see the changes, and add `--pin` to accept them")
            }
            Self::LockfileMismatch { .. } => {
                "run `waggle audit verify` to see the differences and how to fix them".to_owned()
            }
            Self::MissingTask => "pass the task as arguments, with `--file`, or on stdin".to_owned(),
            Self::EmptyInput { .. } => "check the command or file that provides the input".to_owned(),
            Self::LateStdin => "add `-` to the task's arguments to wait for stdin".to_owned(),
            _ => return None,
        };
        Some(hint)
    }
}

const MODEL_FORMS: [&str; 3] = [
    "anthropic/MODEL, openai/MODEL, gemini/MODEL or openrouter/MODEL, with its API key in the environment",
    "ollama/MODEL, for a model on this machine",
    "acp/claude, acp/codex, acp/gemini or acp/opencode, for a coding agent that you have installed",
];

fn describe_empty_input(file_path: Option<&std::path::Path>, includes_stdin: bool) -> String {
    match file_path {
        Some(file_path) if includes_stdin => format!("`{}` is empty, and so is stdin", file_path.display()),
        Some(file_path) => format!("`{}` is empty", file_path.display()),
        None => "stdin is empty".to_owned(),
    }
}
