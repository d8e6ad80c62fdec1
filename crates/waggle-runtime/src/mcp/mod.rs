//! Implements an MCP client for stdio and streamable HTTP, with or without the handshake of older protocol revisions.

mod child;
mod connection;
mod error;
mod target;

use std::time::Duration;

pub use child::JsonRpcProcess;
pub use connection::{Connection, Tool};
use futures_util::StreamExt;
pub use target::ServerTarget;
use waggle_core::http::Network;
use waggle_sys as sys;
use waggle_types::error::Result;

pub use self::error::McpError;

const MAX_CONCURRENT_PROBES: usize = 8;

/// The protocol version, instructions and tools that a server reports.
pub struct ServerDescription {
    pub protocol: String,
    pub instructions: Option<String>,
    pub tools: Vec<Tool>,
    /// The number of lines on the server's stdout that were not JSON-RPC messages.
    pub skipped_line_count: usize,
}

/// Connects to each server in `targets`, reads its description and disconnects. Results are in the order of `targets`.
/// An interrupt leaves no server process running.
pub fn probe_servers(
    network: Network<'_>,
    targets: &[&ServerTarget],
    timeout: Duration,
) -> Result<Vec<Result<ServerDescription>>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let stop_signal = sys::listen_for_stop_signal()?;
        let probes = futures_util::stream::iter(targets).map(|target| probe_server(network, target, timeout));
        tokio::select! {
            descriptions = probes.buffered(MAX_CONCURRENT_PROBES).collect() => Ok(descriptions),
            () = stop_signal => Err(McpError::Interrupted.into()),
        }
    });
    // A background shutdown does not wait for a blocked DNS lookup.
    runtime.shutdown_background();
    result
}

async fn probe_server(network: Network<'_>, target: &ServerTarget, timeout: Duration) -> Result<ServerDescription> {
    let connection = Connection::open(network, target, timeout).await?;
    let description = connection.get_description();
    Ok(ServerDescription { skipped_line_count: connection.close().await, ..description })
}
