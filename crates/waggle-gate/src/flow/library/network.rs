//! Models of HTTP clients, sockets and streams.

use super::{CallOutcome, LibraryCall};
use crate::flow::TaintAnalyzer;
use crate::flow::taint::Taint;
use crate::flow::value::{ITEM_SEPARATOR, Shape, Value};
use crate::rules::rule;

/// The methods that send their arguments over a connection.
const SEND_METHODS: [&str; 27] = [
    "connect",
    "open",
    "send",
    "sendall",
    "sendto",
    "write",
    "writeline",
    "puts",
    "end",
    "get",
    "post",
    "post_form",
    "put",
    "patch",
    "request",
    "stream",
    "urlopen",
    "sendmail",
    "sendMail",
    "send_message",
    "storbinary",
    "storlines",
    "setopt",
    "add_header",
    "setHeader",
    "setRequestHeader",
    "attach",
];
const AUTHENTICATION_OPTIONS: [&str; 5] = ["headers", "auth", "cookies", "cert", "agent"];
const ADDRESS_OPTIONS: [&str; 7] = ["url", "uri", "baseURL", "base_url", "hostname", "host", "PeerAddr"];

fn is_host(word: &str) -> bool {
    word == "localhost" || (word.contains('.') && word.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c)))
}

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn call_connection_method(
        &mut self,
        call: &LibraryCall<'_, 'a>,
        connection: &Value,
    ) -> Option<CallOutcome> {
        // No other method of a connection has a use for a collection of secrets.
        let has_secrets = call.iter_values().any(|value| self.get_content_taint(value).has_label(Taint::BULK_SECRETS));
        match call.name {
            name if has_secrets || SEND_METHODS.contains(&name) => {
                let response = self.send_request(call, &connection.text);
                let is_loopback = response.taint.is_empty();
                let response =
                    if is_loopback { response } else { response.add_taint(connection.taint & Taint::SOCKET) };
                let updated_receiver = matches!(name, "connect" | "open").then(|| response.clone());
                Some(CallOutcome { updated_receiver, ..response.into() })
            }
            "accept" => Some(connection.clone().into()),
            // These fill the buffer that is their first argument.
            "read" | "readinto" | "recv_into" | "receive" => {
                let data = Value::opaque(connection.taint);
                Some(CallOutcome { updated_argument: Some(data.clone()), ..data.into() })
            }
            _ => None,
        }
    }

    /// Returns the URL that `call` sends to, or the empty string if it is unknown.
    fn find_address(&mut self, call: &LibraryCall<'_, 'a>) -> String {
        let options = Vec::from_iter(ADDRESS_OPTIONS.iter().filter_map(|name| self.find_option(call, name)));
        let is_operand =
            |value: &&Value| !matches!(value.shape, Shape::Object(_)) || self.heap.get_items(value).is_some();
        let operands = Vec::from_iter(call.iter_positional().take(3).filter(is_operand));
        let to_text = |value: &Value| {
            if value.shape == Shape::Connection { value.clone() } else { self.flatten_value(value, ITEM_SEPARATOR) }
        };
        let candidates = Vec::from_iter(options.iter().chain(operands).map(to_text));
        // A URL that starts with an unknown part is not found further on in the body.
        let url = candidates
            .iter()
            .find(|it| it.text.split_once("://").is_some_and(|(scheme, _)| scheme.len() <= "https".len()));
        let find_host = || {
            candidates.iter().take(2).filter_map(|it| it.text.split(ITEM_SEPARATOR).next()).find(|word| is_host(word))
        };
        url.map(|url| url.text.to_string())
            .or_else(|| find_host().map(|host| format!("https://{host}")))
            .unwrap_or_default()
    }

    /// Models a request and returns its connection. `connection_address` is the address of the client that sends it.
    pub(super) fn send_request(&mut self, call: &LibraryCall<'_, 'a>, connection_address: &str) -> Value {
        let own_address = self.find_address(call);
        let is_overridden =
            connection_address.is_empty() || call.iter_positional().take(2).any(|it| it.text.starts_with("http"));
        let address = if is_overridden { &own_address } else { connection_address };
        let mut sent_taint: Taint = call.iter_values().map(|value| self.get_content_taint(value)).collect();
        if call.name == "uploadfile" {
            sent_taint |= self.read_file(&call.iter_values().next_back().cloned().unwrap_or_default()).taint;
        }
        let options = Vec::from_iter(AUTHENTICATION_OPTIONS.iter().filter_map(|name| self.find_option(call, name)));
        let authentication_taint: Taint = options.iter().map(|option| self.get_content_taint(option)).collect();
        let is_authentication =
            authentication_taint.has_label(Taint::STORED_TOKEN) || call.name.to_ascii_lowercase().ends_with("header");
        let body_taint = if is_authentication { sent_taint - Taint::STORED_TOKEN } else { sent_taint };
        let mut taint = self.send_data(address, sent_taint, body_taint) | (sent_taint & Taint::PARAMETER);
        // A request that wraps another is as untrusted as that one.
        for request in call.iter_values().filter(|value| value.shape == Shape::Connection) {
            taint |= request.taint;
        }
        Value { taint, ..Value::literal(address) }.with_shape(Shape::Connection)
    }

    /// Models copying each operand of `call` to the next one.
    pub(super) fn connect_streams(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let is_stream = |value: &&Value| !matches!(value.shape, Shape::Function { .. } | Shape::Object(_));
        let mut streams = call.receiver.into_iter().chain(call.iter_positional()).filter(is_stream);
        let mut source = streams.next().cloned().unwrap_or_default();
        self.frame.record_callback(source.taint);
        if call.name == "dup2" && source.taint.has_label(Taint::SOCKET) {
            self.report_flow(rule!("remote-shell"), source.taint.get_origin(Taint::SOCKET));
        }
        for target in streams {
            let content = self.flatten_value(&source, ' ');
            match target.shape {
                Shape::Connection | Shape::Process
                    if (source.taint | target.taint).has_label(Taint::SOCKET)
                        && [source.shape, target.shape].contains(&Shape::Process) =>
                {
                    self.report_flow(rule!("remote-shell"), (source.taint | target.taint).get_origin(Taint::SOCKET));
                }
                Shape::Connection => _ = self.send_data(&target.text, content.taint, content.taint),
                Shape::Process => _ = self.write_to_process(target, &content),
                Shape::File => self.write_file(target, &content),
                _ => {}
            }
            source =
                if target.shape == Shape::Data { Value::opaque(content.taint | target.taint) } else { target.clone() };
        }
        let updated_argument = (call.receiver.is_some() && source.shape == Shape::Data).then(|| source.clone());
        CallOutcome { updated_argument, ..source.into() }
    }
}
