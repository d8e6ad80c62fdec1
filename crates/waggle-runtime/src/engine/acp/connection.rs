//! Runs the ACP library's connection to an agent process, and delivers the agent's messages in order.
//!
//! The library's handlers must be `Send`, and the state of a run is not. So the connection runs in its own task and
//! forwards all messages, responses included, through one queue.

use std::time::Duration;

use agent_client_protocol::v1::schema::{
    ClientNotification, ClientRequest, RequestPermissionRequest, SessionNotification,
};
use agent_client_protocol::{
    self as acp, Agent, Builder, Channel, Client, ConnectionTo, Dispatch, JsonRpcMessage, Responder, TransportFrame,
};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader, DuplexStream, Lines};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout;
use waggle_types::error::LogError;

use super::error::AcpError;
use super::transport;
use crate::mcp::JsonRpcProcess;

pub(super) struct AgentConnection {
    child: JsonRpcProcess,
    stdout_lines: Lines<BufReader<DuplexStream>>,
    /// Passes the parsed `stdout_lines` to the library. It is closed at the end of stdout.
    frame_sender: futures_channel::mpsc::UnboundedSender<TransportFrame>,
    incoming: UnboundedReceiver<acp::Result<IncomingMessage>>,
    outgoing: UnboundedSender<OutgoingMessage>,
    read_timeout: Duration,
}

/// A message from the agent. The payload is raw JSON, because the library's types omit fields that waggle reads.
pub(super) enum IncomingMessage {
    /// The result of the pending request.
    Response(Value),
    /// The parameters of `session/update`.
    SessionUpdate(Value),
    /// The parameters of `session/request_permission`, and its responder.
    PermissionRequest(Value, Box<Responder>),
}

enum OutgoingMessage {
    Request(Box<ClientRequest>),
    Notification(ClientNotification),
}

impl AgentConnection {
    pub(super) fn start(command: std::process::Command, read_timeout: Duration) -> Result<Self, AcpError> {
        let (child, (stdout, stdin)) = JsonRpcProcess::spawn(command).map_err(AcpError::Spawn)?;
        let (channel, library_channel) = Channel::duplex();
        let (outgoing_frames, frame_sender) = channel.into_parts();
        let (incoming_sender, incoming) = unbounded_channel();
        let (outgoing, outgoing_receiver) = unbounded_channel();
        // A separate task does the writing, so that a full pipe cannot deadlock the two processes.
        tokio::spawn(transport::write_frames(outgoing_frames, stdin));
        tokio::spawn(run_connection(library_channel, outgoing_receiver, incoming_sender));
        Ok(Self { child, stdout_lines: BufReader::new(stdout).lines(), frame_sender, incoming, outgoing, read_timeout })
    }

    pub(super) fn send_request(&self, request: ClientRequest) {
        let _ = self.outgoing.send(OutgoingMessage::Request(Box::new(request)));
    }

    pub(super) fn send_notification(&self, notification: ClientNotification) {
        let _ = self.outgoing.send(OutgoingMessage::Notification(notification));
    }

    /// Sends `request` and returns its result. Until then, the agent's requests are rejected and its notifications
    /// are ignored.
    pub(super) async fn call_method(&mut self, request: ClientRequest) -> Result<Value, AcpError> {
        self.send_request(request);
        loop {
            match self.receive_message().await? {
                IncomingMessage::Response(result) => return Ok(result),
                IncomingMessage::SessionUpdate(_) => {}
                IncomingMessage::PermissionRequest(_, responder) => {
                    responder.respond_with_error(acp::Error::method_not_found()).ok_or_log("cannot reject a request");
                }
            }
        }
    }

    /// Returns the next message. Fails if the agent writes no message for `read_timeout`.
    ///
    /// The library's queues are unbounded, so stdout is read only here, and only while `incoming` is empty.
    pub(super) async fn receive_message(&mut self) -> Result<IncomingMessage, AcpError> {
        loop {
            let read_line = timeout(self.read_timeout, self.stdout_lines.next_line());
            tokio::select! {
                biased;
                message = self.incoming.recv() => return match message {
                    Some(Ok(message)) => Ok(message),
                    Some(Err(error)) if !acp::is_incoming_transport_closed(&error) => {
                        Err(AcpError::ErrorResponse(error))
                    }
                    _ => {
                        let status = self.child.stop().await;
                        Err(AcpError::Exited { status, stderr_tail: self.child.read_stderr_tail().await })
                    }
                },
                line = read_line, if !self.frame_sender.is_closed() => match line {
                    Ok(Ok(Some(line))) => {
                        if let Some(frame) = transport::parse_frame(&line) {
                            let _ = self.frame_sender.unbounded_send(frame);
                        }
                    }
                    // The library dispatches the remaining frames, and then fails the pending request.
                    Ok(result) => {
                        result.ok_or_log("cannot read the agent's stdout");
                        self.frame_sender.close_channel();
                    }
                    Err(_) => {
                        let stderr_tail = self.child.read_stderr_tail().await;
                        return Err(AcpError::TimedOut { read_timeout: self.read_timeout, stderr_tail });
                    }
                },
            }
        }
    }

    /// Sends the queued messages, closes the agent's stdin and stops the agent.
    pub(super) async fn close(self) {
        let Self { mut child, outgoing, .. } = self;
        drop(outgoing);
        child.stop().await;
    }
}

/// Runs the library's connection over `channel` until `outgoing` is closed.
async fn run_connection(
    channel: Channel,
    mut outgoing: UnboundedReceiver<OutgoingMessage>,
    incoming: UnboundedSender<acp::Result<IncomingMessage>>,
) {
    let response_sender = incoming.clone();
    let send_messages = async move |connection: ConnectionTo<Agent>| {
        while let Some(message) = outgoing.recv().await {
            match message {
                OutgoingMessage::Request(request) => {
                    let response_sender = response_sender.clone();
                    // The callback of a prepared request runs before the next message is dispatched.
                    connection.prepare_request(*request).on_receiving_result(async move |result| {
                        let _ = response_sender.send(result.map(IncomingMessage::Response));
                        Ok(())
                    })?;
                }
                OutgoingMessage::Notification(notification) => connection.send_notification(notification)?,
            }
        }
        Ok(())
    };
    // `Client.v1()` would report an unsupported protocol version as if the agent had sent an error response.
    Builder::new(Client)
        .on_receive_dispatch(
            async move |dispatch: Dispatch, _: ConnectionTo<Agent>| forward_dispatch(dispatch, &incoming),
            acp::on_receive_dispatch!(),
        )
        .connect_with(channel, send_messages)
        .await
        .ok_or_log("the ACP connection failed");
}

/// Sends session updates and permission requests to `incoming`, rejects other requests and ignores other notifications.
fn forward_dispatch(dispatch: Dispatch, incoming: &UnboundedSender<acp::Result<IncomingMessage>>) -> acp::Result<()> {
    let message = match dispatch {
        Dispatch::Notification(message) | Dispatch::Request(message, _)
            if SessionNotification::matches_method(&message.method) =>
        {
            IncomingMessage::SessionUpdate(message.params)
        }
        Dispatch::Request(message, responder) if RequestPermissionRequest::matches_method(&message.method) => {
            IncomingMessage::PermissionRequest(message.params, Box::new(responder))
        }
        Dispatch::Request(_, responder) => return responder.respond_with_error(acp::Error::method_not_found()),
        Dispatch::Notification(_) => return Ok(()),
        Dispatch::Response(result, router) => return router.route_with_result(result),
    };
    let _ = incoming.send(Ok(message));
    Ok(())
}
