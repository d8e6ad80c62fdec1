//! The tools that models can call: built-in tools, plugin tools and MCP server tools.

mod error;
mod files;
mod guard;
mod search;
mod skills;
mod web;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub use guard::PathGuard;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
pub use skills::{SkillFiles, SkillSet};
use waggle_core::http::Network;
use waggle_session::{ToolId, truncation};
use waggle_sys as sys;
use waggle_types::error::{LogError, Result};
use waggle_types::package::plugin::CommandSpec;
use waggle_types::package::{Digest, PackageId, plugin};
use waggle_types::secrets::is_secret_name;
pub(super) use web::resolve_public_addresses;

pub use self::error::ToolError;
use super::process::{ProcessOutput, Subprocess};
use super::{ApiKeys, CommandOrigin};
use crate::mcp::{self, Connection, ServerTarget};

const DEFAULT_COMMAND_TIMEOUT: Duration = Duration::from_mins(2);
const MAX_COMMAND_TIMEOUT: Duration = Duration::from_mins(10);
/// The maximum length of a tool name that providers accept.
const MAX_TOOL_NAME_LENGTH: usize = 64;

static BUILTIN_TOOLS: LazyLock<Value> = LazyLock::new(|| {
    toml::from_str(include_str!("tools.toml")).ok_or_log("cannot parse the built-in tools.toml").unwrap_or_default()
});

#[derive(Clone)]
pub struct Tool {
    pub id: ToolId,
    /// The name by which the model calls the tool: `id`, sanitized and shortened to what providers accept.
    pub name: String,
    pub description: String,
    pub schema: Value,
    kind: ToolKind,
}

#[derive(Clone)]
enum ToolKind {
    Builtin,
    Command(CommandSpec, CommandOrigin),
    /// A tool of the MCP server at this index in `ToolExecutor::servers`.
    Server(usize),
}

impl Tool {
    /// The built-in tools that require a grant. The other two do not: `Skill` is offered if any skill is enabled, and
    /// `Task` if the task was truncated.
    pub const GRANTABLE: [&str; 7] = ["Read", "List", "Search", "Write", "Edit", "Bash", "WebFetch"];

    fn new(id: ToolId, description: &str, mut schema: Value, kind: ToolKind) -> Self {
        let full_name = id.to_string();
        let mut name = full_name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        if name != full_name || name.len() > MAX_TOOL_NAME_LENGTH {
            name = format!("{name:.57}_{:.6}", Digest::hash_bytes(&full_name).to_short_hex());
        }
        // OpenAI rejects an object schema without `properties`.
        schema = if schema.is_object() { schema } else { json!({}) };
        for (key, default) in [("type", json!("object")), ("properties", json!({}))] {
            schema[key] = schema.get(key).cloned().unwrap_or(default);
        }
        Self { id, name, description: description.to_owned(), schema, kind }
    }

    pub fn builtin(name: &str) -> Self {
        let mut schema = BUILTIN_TOOLS[name].clone();
        let description =
            schema.as_object_mut().and_then(|fields| fields.shift_remove("description")).unwrap_or_default();
        Self::new(ToolId::new_built_in(name), description.as_str().unwrap_or_default(), schema, ToolKind::Builtin)
    }

    pub fn from_plugin(owner: &PackageId, tool: &plugin::Tool, origin: &CommandOrigin) -> Self {
        let kind = ToolKind::Command(tool.command_spec.clone(), origin.clone());
        Self::new(ToolId::with_owner(owner.clone(), &tool.name), &tool.description, tool.parameters.clone(), kind)
    }

    pub(super) fn size_in_bytes(&self) -> usize {
        self.name.len() + self.description.len() + self.schema.to_string().len()
    }

    /// Returns `true` if the tool can change files without reporting them. An MCP server's read-only annotation is not
    /// trusted.
    pub(super) fn needs_change_tracking(&self) -> bool {
        !matches!(self.kind, ToolKind::Builtin) || self.name == "Bash"
    }
}

#[derive(Default)]
pub(super) struct ToolOutput {
    pub text: String,
    pub is_error: bool,
    pub changed_file: Option<String>,
}

impl ToolOutput {
    pub(super) fn failure(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: true, changed_file: None }
    }
}

impl From<String> for ToolOutput {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<ProcessOutput> for ToolOutput {
    fn from(ProcessOutput { status, stdout, stderr }: ProcessOutput) -> Self {
        let status_line = match status {
            Some(status) if status.success() => String::new(),
            Some(status) => format!("[{status}]"),
            None => "[the command timed out]".to_owned(),
        };
        let parts = [stdout.trim_end(), stderr.trim_end(), &status_line].into_iter().filter(|part| !part.is_empty());
        Self { text: Vec::from_iter(parts).join("\n"), is_error: !status_line.is_empty(), changed_file: None }
    }
}

/// Executes tool calls, using the workspace, skills, network and MCP connections of a run.
pub struct ToolExecutor<'a> {
    pub guard: Arc<PathGuard>,
    pub skill_set: SkillSet,
    pub network: Network<'a>,
    task: String,
    servers: Vec<(Connection, ServerTarget)>,
}

fn parse_arguments<T: DeserializeOwned>(arguments: Value) -> Result<T> {
    serde_json::from_value(arguments).map_err(|error| ToolError::InvalidArguments { source: error }.into())
}

#[derive(Deserialize)]
struct PagingArguments {
    offset: Option<usize>,
    limit: Option<usize>,
}

impl<'a> ToolExecutor<'a> {
    pub fn new(guard: PathGuard, network: Network<'a>, task: String) -> Self {
        Self { guard: Arc::new(guard), skill_set: SkillSet::default(), network, task, servers: Vec::new() }
    }

    /// Adds a connected MCP server, and returns its tools.
    pub fn add_server(&mut self, owner: &PackageId, connection: Connection, target: ServerTarget) -> Vec<Tool> {
        let convert_tool = |mcp::Tool { name, description, definition }: &mcp::Tool| {
            let id = ToolId::with_owner(owner.clone(), name);
            Tool::new(id, description, definition["inputSchema"].clone(), ToolKind::Server(self.servers.len()))
        };
        let tools = connection.tools.iter().map(convert_tool).collect();
        self.servers.push((connection, target));
        tools
    }

    pub(super) async fn close(self) {
        futures_util::future::join_all(self.servers.into_iter().map(|(connection, _)| connection.close())).await;
    }

    /// Returns `arguments` with an absolute `file_path`, which is what Claude Code passes to hooks. Symlinks are
    /// resolved too, so that a hook checks the target file.
    pub(super) fn build_hook_input(&self, tool: &Tool, mut arguments: Value) -> Value {
        let path = arguments["file_path"].as_str().filter(|_| tool.id.owner.is_none());
        if let Some(path) = path.and_then(|path| self.guard.resolve_readable_path(path).ok()) {
            arguments["file_path"] = json!(sys::to_slash_string(&path));
        }
        arguments
    }

    /// Calls `tool` with `arguments`. A tool that supports pagination returns pages of `max_bytes`.
    pub(super) async fn call_tool(
        &self,
        tool: &Tool,
        arguments: Value,
        api_keys: &ApiKeys,
        max_bytes: usize,
    ) -> ToolOutput {
        let working_directory = &self.guard.root;
        let output = match &tool.kind {
            ToolKind::Builtin => self.call_builtin_tool(&tool.name, arguments, api_keys, max_bytes).await,
            ToolKind::Command(command_spec, origin) => {
                let environment = api_keys.build_sanitized_environment().collect();
                let input = format!("{arguments}\n");
                Subprocess {
                    command_spec,
                    origin,
                    working_directory,
                    environment,
                    input: input.as_bytes(),
                    timeout: MAX_COMMAND_TIMEOUT,
                }
                .run()
                .await
                .map(ToolOutput::from)
            }
            ToolKind::Server(server_index) => {
                let (connection, target) = &self.servers[*server_index];
                let call_result = connection
                    .call_tool(target, &tool.id.name, arguments, self.network.settings.get_model_timeout())
                    .await;
                call_result.map(|(text, is_error)| ToolOutput { text, is_error, changed_file: None })
            }
        };
        output.unwrap_or_else(|error| ToolOutput::failure(error.to_string()))
    }

    async fn call_builtin_tool(
        &self,
        name: &str,
        arguments: Value,
        api_keys: &ApiKeys,
        max_bytes: usize,
    ) -> Result<ToolOutput> {
        let PagingArguments { offset, limit } = parse_arguments(arguments.clone())?;
        let paginate =
            |text: &str| truncation::get_page(text, offset.unwrap_or(1), limit.unwrap_or(usize::MAX), max_bytes).into();
        let guard = Arc::clone(&self.guard);
        match name {
            "Read" => files::read_file(&guard, parse_arguments(arguments)?).map(|text| paginate(&text)),
            "Write" => files::write_file(&guard, parse_arguments(arguments)?),
            "Edit" => files::edit_file(&guard, parse_arguments(arguments)?),
            "List" | "Search" => {
                // The query runs on a separate thread, so that it cannot delay Ctrl-C or the time budget.
                let run_query = if name == "List" { search::list_files } else { search::search_files };
                let query = parse_arguments(arguments)?;
                let query_result = tokio::task::spawn_blocking(move || run_query(&guard, &query, max_bytes)).await;
                query_result.map_err(std::io::Error::from)?.map(ToolOutput::from)
            }
            "Bash" => self.run_shell_command(parse_arguments(arguments)?, api_keys).await,
            "WebFetch" => web::fetch_page(self.network, parse_arguments(arguments)?).await.map(|text| paginate(&text)),
            "Skill" => self.skill_set.load_file(parse_arguments(arguments)?).map(|text| paginate(&text)),
            _ => Ok(paginate(&self.task)),
        }
    }

    /// Runs a `Bash` tool call. The model chose the command, so all secret variables are removed from its environment.
    async fn run_shell_command(
        &self,
        BashArguments { command, timeout }: BashArguments,
        api_keys: &ApiKeys,
    ) -> Result<ToolOutput> {
        let command_spec = match sys::find_program(&self.guard.root, "bash") {
            Some(_) => CommandSpec { command: "bash".to_owned(), args: Some(vec!["-c".to_owned(), command]) },
            None => CommandSpec { command, args: None },
        };
        let environment = api_keys
            .build_sanitized_environment()
            .filter(|(name, _)| !is_secret_name(&name.to_string_lossy()))
            .collect();
        Subprocess {
            command_spec: &command_spec,
            origin: &CommandOrigin::Model,
            working_directory: &self.guard.root,
            environment,
            input: &[],
            timeout: timeout
                .map_or(DEFAULT_COMMAND_TIMEOUT, Duration::from_millis)
                .clamp(Duration::from_secs(1), MAX_COMMAND_TIMEOUT),
        }
        .run()
        .await
        .map(ToolOutput::from)
    }
}

#[derive(Deserialize)]
struct BashArguments {
    command: String,
    timeout: Option<u64>,
}
