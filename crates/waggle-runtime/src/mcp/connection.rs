//! Opens a connection to one MCP server, lists its tools and calls them.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use reqwest::header::{HeaderName, HeaderValue};
use rmcp::RoleClient;
use rmcp::model::{CallToolRequestParams, ClientCapabilities, ClientConfig, Implementation, ProtocolVersion};
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use serde_json::Value;
use tokio::time::{Instant, timeout, timeout_at};
use waggle_core::http::{Network, format_root_cause};
use waggle_sys as sys;
use waggle_types::error::{Annotate, Error, Result};
use waggle_types::package::Server;
use waggle_types::package::server::Transport;

use super::child::JsonRpcProcess;
use super::error::McpError;
use super::{ServerDescription, ServerTarget};

const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

type Service = RunningService<RoleClient, ClientConfig>;

#[derive(Debug, Clone)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// The complete tool definition that a model receives, with sorted keys.
    pub definition: Value,
}

pub struct Connection {
    service: Service,
    child: Option<JsonRpcProcess>,
    protocol: String,
    instructions: Option<String>,
    pub tools: Vec<Tool>,
}

/// The error of one connection attempt.
struct ConnectFailure {
    error: Error,
    /// Whether the server rejected the request or disconnected, as it may if it supports only the other lifecycle
    /// (handshake or stateless).
    may_be_protocol_mismatch: bool,
}

impl<E: Into<Error>> From<E> for ConnectFailure {
    fn from(error: E) -> Self {
        Self { error: error.into(), may_be_protocol_mismatch: false }
    }
}

impl Connection {
    /// Connects to `target` and lists its tools within `timeout_duration`. Like agents, it tries the `initialize`
    /// handshake before the stateless lifecycle, because an older server may hang on any other first request.
    pub async fn open(network: Network<'_>, target: &ServerTarget, timeout_duration: Duration) -> Result<Self> {
        let connector = Connector { network, target, timeout_duration, deadline: Instant::now() + timeout_duration };
        let stateless_mode = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] };
        let result = match connector.connect(ClientLifecycleMode::Initialize).await {
            Err(handshake_failure) if handshake_failure.may_be_protocol_mismatch => {
                connector.connect(stateless_mode).await.map_err(|stateless_failure| {
                    if stateless_failure.may_be_protocol_mismatch { handshake_failure } else { stateless_failure }
                })
            }
            result => result,
        };
        result.map_err(|failure| target.redact_error(failure.error))
    }

    pub fn get_description(&self) -> ServerDescription {
        let skipped_line_count = self.child.as_ref().map_or(0, JsonRpcProcess::skipped_line_count);
        ServerDescription {
            protocol: self.protocol.clone(),
            instructions: self.instructions.clone(),
            tools: self.tools.clone(),
            skipped_line_count,
        }
    }

    /// Calls `tool` with `arguments`. Returns the redacted text of the result, and whether the tool reported an error.
    pub async fn call_tool(
        &self,
        target: &ServerTarget,
        tool: &str,
        arguments: Value,
        timeout_duration: Duration,
    ) -> Result<(String, bool)> {
        let request = CallToolRequestParams::new(tool.to_owned())
            .with_arguments(serde_json::from_value(arguments).unwrap_or_default());
        let call_error = |cause: String| target.redact_error(McpError::ToolCall { cause }.into());
        let result = timeout(timeout_duration, self.service.call_tool(request)).await;
        let result = result
            .map_err(|_| call_error(format!("tool `{tool}` timed out after {} s", timeout_duration.as_secs())))?;
        let result = result.map_err(|error| call_error(format_root_cause(&error)))?;
        let block_to_text = |block| {
            let block = serde_json::to_value(block).unwrap_or_default();
            let text = ["/text", "/resource/text", "/uri"].iter().find_map(|pointer| block.pointer(pointer)?.as_str());
            text.map_or_else(|| format!("[content of type {} is left out]", block["type"]), str::to_owned)
        };
        let mut parts: Vec<_> = result.content.iter().map(block_to_text).collect();
        if result.content.is_empty()
            && let Some(json) = &result.structured_content
        {
            parts.push(json.to_string());
        }
        Ok((target.redact_secrets(&parts.join("\n")), result.is_error == Some(true)))
    }

    /// Closes the connection and stops a local server. Returns the number of stdout lines that were not JSON-RPC.
    pub async fn close(self) -> usize {
        let _ = timeout(CLOSE_TIMEOUT, self.service.cancel()).await;
        let Some(mut child) = self.child else { return 0 };
        child.stop().await;
        child.skipped_line_count()
    }
}

struct Connector<'a> {
    network: Network<'a>,
    target: &'a ServerTarget,
    timeout_duration: Duration,
    deadline: Instant,
}

impl Connector<'_> {
    async fn connect(&self, mode: ClientLifecycleMode) -> Result<Connection, ConnectFailure> {
        let mut child = None;
        let timeout_error = McpError::Timeout { seconds: self.timeout_duration.as_secs() };

        let result = timeout_at(self.deadline, self.connect_and_list_tools(mode, &mut child))
            .await
            .unwrap_or(Err(timeout_error.into()));
        match (result, child) {
            (Ok(connection), child) => Ok(Connection { child, ..connection }),
            (Err(failure), None) => Err(failure),
            (Err(ConnectFailure { mut error, may_be_protocol_mismatch }), Some(mut child)) => {
                if let Some(status) = child.stop().await.filter(|status| !status.success()) {
                    error = McpError::ProcessEnded { status, source: error }.into();
                }
                Err(ConnectFailure {
                    error: error.with_details(child.read_stderr_tail().await),
                    may_be_protocol_mismatch,
                })
            }
        }
    }

    async fn connect_and_list_tools(
        &self,
        mode: ClientLifecycleMode,
        child: &mut Option<JsonRpcProcess>,
    ) -> Result<Connection, ConnectFailure> {
        let client =
            ClientConfig::new(ClientCapabilities::default(), Implementation::new("waggle", env!("CARGO_PKG_VERSION")));
        let client = client.with_protocol_version(match mode {
            ClientLifecycleMode::Initialize => ProtocolVersion::LATEST_WITH_INITIALIZE,
            _ => ProtocolVersion::LATEST,
        });
        let service = match &self.target.server {
            Server::Local { command, args, env } => {
                let mut process =
                    std::process::Command::new(sys::resolve_program(&self.target.working_directory, command));
                sys::restrict_env(&mut process);
                process.args(args).envs(env).current_dir(&self.target.working_directory);
                let (spawned_child, pipes) = JsonRpcProcess::spawn(process)?;
                *child = Some(spawned_child);
                client.serve_with_lifecycle(pipes, mode).await
            }
            Server::Remote { transport: Transport::Sse, .. } => {
                return Err(McpError::SseTransport.into());
            }
            Server::Remote { url, headers, .. } => {
                client.serve_with_lifecycle(self.create_http_transport(url, headers)?, mode).await
            }
        };
        let service = service.map_err(convert_initialize_error)?;
        let server_info = service.peer_info().ok_or(McpError::MissingCapabilities)?;
        let server_tools = match service.list_all_tools().await {
            // A server that provides only resources or prompts need not implement `tools/list`.
            Err(_) if server_info.capabilities.tools.is_none() => Vec::new(),
            server_tools => server_tools.map_err(|error| McpError::ListTools { cause: format_root_cause(&error) })?,
        };
        Ok(Connection {
            protocol: server_info.protocol_version.to_string(),
            instructions: server_info.instructions.as_deref().map(|text| self.target.redact_secrets(text)),
            tools: server_tools.iter().map(|tool| self.convert_tool(tool)).collect(),
            service,
            child: None,
        })
    }

    fn create_http_transport(
        &self,
        url: &str,
        headers: &BTreeMap<String, String>,
    ) -> Result<StreamableHttpClientTransport<reqwest::Client>> {
        if self.network.offline {
            return Err(McpError::Offline.into());
        }
        let parse_header = |(name, value): (&String, &String)| {
            let parsed = HeaderName::try_from(name).ok().zip(HeaderValue::try_from(value).ok());
            parsed.ok_or_else(|| McpError::InvalidHeader { name: name.clone() }.into())
        };
        let headers: HashMap<_, _> = headers.iter().map(parse_header).collect::<Result<_>>()?;
        let config = StreamableHttpClientTransportConfig::with_uri(url).custom_headers(headers);
        Ok(StreamableHttpClientTransport::with_client(self.network.build_async_client()?, config))
    }

    /// Converts `tool` and redacts secrets in it. Lockfiles pin the digest of the definition, so `DEFINITION_KEYS` must
    /// never change.
    fn convert_tool(&self, tool: &rmcp::model::Tool) -> Tool {
        const DEFINITION_KEYS: [&str; 6] =
            ["name", "title", "description", "inputSchema", "outputSchema", "annotations"];
        let mut definition = serde_json::to_value(tool).unwrap_or_default();
        if let Some(fields) = definition.as_object_mut() {
            fields.retain(|key, _| DEFINITION_KEYS.contains(&key.as_str()));
        }
        definition.sort_all_objects();
        self.target.redact_json(&mut definition);
        let read_text = |key: &str| definition[key].as_str().unwrap_or_default().to_owned();
        Tool { name: read_text("name"), description: read_text("description"), definition }
    }
}

fn convert_initialize_error(error: ClientInitializeError) -> ConnectFailure {
    let error = match &error {
        _ if error.is_authorization_required() => return McpError::Unauthorized.into(),
        ClientInitializeError::ConnectionClosed(_) => McpError::ConnectionClosed,
        ClientInitializeError::JsonRpcError(rpc_error) => {
            McpError::InitializationRejected { reason: rpc_error.message.to_string() }
        }
        ClientInitializeError::TransportError { error, .. } => {
            McpError::Unreachable { cause: format_root_cause(&*error.error) }
        }
        other => McpError::InvalidResponse { cause: other.to_string() },
    };
    ConnectFailure { error: error.into(), may_be_protocol_mismatch: true }
}
