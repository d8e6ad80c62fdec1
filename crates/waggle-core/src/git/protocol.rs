//! A git protocol v2 client that connects through git's HTTP remote helper or `upload-pack`.
//!
//! Unlike `git fetch`, it uses one connection for trees and blobs, and inflates each object once. On failure the caller
//! falls back to `git fetch`, which also produces the error messages.

use std::io::{self, BufRead, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use waggle_sys::ProcessGroup;

use super::pack::{self, ObjectMap};
use super::transport::{REMOTE_NAME, Transport};
use crate::frontend::ProgressTask;

const PACK_DATA_CHANNEL: u8 = 1;
const ERROR_CHANNEL: u8 = 3;

pub(super) struct ProtocolClient {
    child: Child,
    /// The child's process group. It is `None` only during `drop`.
    process_group: Option<ProcessGroup>,
    stdin: ChildStdin,
    /// The pkt-lines from the server. `None` is a flush packet, which ends a response.
    packets: Receiver<Option<Vec<u8>>>,
    read_timeout: Duration,
    supports_filter: bool,
}

fn create_unsupported_error() -> io::Error {
    io::ErrorKind::Unsupported.into()
}

/// Reads one pkt-line, which starts with its length in four hexadecimal digits (gitprotocol-common(5)). Lengths below 4
/// are special packets: 0 ends a response and yields `Some(None)`, and the others are skipped. Returns `None` on a read
/// or parse error.
fn read_packet(input: &mut impl Read) -> Option<Option<Vec<u8>>> {
    loop {
        let mut digits = [0; 4];
        input.read_exact(&mut digits).ok()?;
        match usize::from_str_radix(str::from_utf8(&digits).ok()?, 16).ok()? {
            0 => return Some(None),
            1..4 => {}
            length => {
                let mut packet = vec![0; length - 4];
                return input.read_exact(&mut packet).ok().map(|()| Some(packet));
            }
        }
    }
}

impl ProtocolClient {
    pub(super) fn open(transport: &Transport<'_>) -> io::Result<Self> {
        // The user's `insteadOf` rules may rewrite the URL to any scheme or host.
        let effective_url = transport.build_command(&["ls-remote", "--get-url", REMOTE_NAME], false).output()?.stdout;
        let effective_url = String::from_utf8_lossy_owned(effective_url);
        let effective_url = effective_url.trim_end();
        let url = url::Url::parse(effective_url).map_err(|_| create_unsupported_error())?;
        let (mut command, is_helper) = match url.scheme() {
            scheme @ ("http" | "https") => {
                (transport.build_command(&[&format!("remote-{scheme}"), REMOTE_NAME, effective_url], false), true)
            }
            "file" => {
                let mut command = transport.build_command(&["upload-pack"], false);
                command
                    .arg(url.to_file_path().map_err(|()| create_unsupported_error())?)
                    .env("GIT_PROTOCOL", "version=2")
                    .env_remove("GIT_DIR");
                (command, false)
            }
            _ => return Err(create_unsupported_error()),
        };
        let mut child = command.stderr(Stdio::null()).spawn()?;
        let process_group = Some(ProcessGroup::from_leader(Some(child.id())));
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).ok_or_else(create_unsupported_error)?;
        let (sender, packets) = sync_channel(64);
        std::thread::spawn(move || {
            let mut stdout = io::BufReader::new(stdout);
            // The remote helper responds with an empty line if the server supports protocol v2.
            let is_ready = !is_helper || stdout.skip_until(b'\n').is_ok_and(|length| length == 1);
            while is_ready && read_packet(&mut stdout).is_some_and(|packet| sender.send(packet).is_ok()) {}
        });
        let mut client = Self {
            child,
            process_group,
            stdin,
            packets,
            read_timeout: transport.network.settings.timeout(),
            supports_filter: false,
        };
        if is_helper {
            client.stdin.write_all(b"stateless-connect git-upload-pack\n")?;
        }
        let capabilities = client.receive_lines()?;
        let supports_feature = |feature| {
            capabilities
                .iter()
                .filter_map(|line| line.strip_prefix("fetch="))
                .any(|features| features.split(' ').any(|it| it == feature))
        };
        client.supports_filter = supports_feature("filter");
        if !supports_feature("shallow") || capabilities.iter().any(|line| line == "object-format=sha256") {
            return Err(create_unsupported_error());
        }
        Ok(client)
    }

    fn receive_packet(&self) -> io::Result<Option<Vec<u8>>> {
        self.packets.recv_timeout(self.read_timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout => io::ErrorKind::TimedOut.into(),
            RecvTimeoutError::Disconnected => create_unsupported_error(),
        })
    }

    fn receive_lines(&self) -> io::Result<Vec<String>> {
        let decode_line = |packet: Vec<u8>| String::from_utf8_lossy(packet.trim_ascii_end()).into_owned();
        std::iter::from_fn(|| self.receive_packet().transpose())
            .take(1 << 20)
            .map(|packet| packet.map(decode_line))
            .collect()
    }

    fn send_command(&mut self, command: &str, arguments: impl Iterator<Item = String>) -> io::Result<()> {
        let encode_packet = |line: String| format!("{:04x}{line}\n", line.len() + 5);
        let arguments: String = arguments.map(encode_packet).collect();
        self.stdin.write_all(format!("{}0001{arguments}0000", encode_packet(format!("command={command}"))).as_bytes())
    }

    /// Returns the commit id of each branch, tag or `HEAD` in `names`. Ref prefixes are tried in the same order as by
    /// `git fetch`.
    pub(super) fn resolve_refs(&mut self, names: &[&String]) -> io::Result<Vec<String>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let expand_ref_name =
            |name: &str| ["", "refs/", "refs/tags/", "refs/heads/"].map(|prefix| format!("{prefix}{name}"));
        let prefixes =
            names.iter().flat_map(|name| expand_ref_name(name)).map(|full_name| format!("ref-prefix {full_name}"));
        self.send_command("ls-refs", prefixes.chain(["peel".to_owned()]))?;
        let ref_lines = self.receive_lines()?;
        let find_commit = |full_name: &String| {
            let line = ref_lines.iter().find(|line| line.split(' ').nth(1) == Some(full_name))?;
            line.split(' ')
                .skip(2)
                .find_map(|word| word.strip_prefix("peeled:"))
                .or(line.split(' ').next())
                .map(str::to_owned)
        };
        names
            .iter()
            .map(|name| expand_ref_name(name).iter().find_map(find_commit).ok_or_else(create_unsupported_error))
            .collect()
    }

    /// Fetches the commits `ids` without history and, if the server supports filters, without blobs.
    pub(super) fn fetch_commits(
        &mut self,
        ids: impl Iterator<Item = String>,
        task: &dyn ProgressTask,
    ) -> io::Result<ObjectMap> {
        let options = ["deepen 1"].into_iter().chain(self.supports_filter.then_some("filter blob:none"));
        self.fetch_objects(ids, &Vec::from_iter(options), task)
    }

    pub(super) fn fetch_objects(
        &mut self,
        ids: impl Iterator<Item = String>,
        options: &[&str],
        task: &dyn ProgressTask,
    ) -> io::Result<ObjectMap> {
        let options = options.iter().chain(&["ofs-delta", "done"]).map(|option| (*option).to_owned());
        self.send_command("fetch", ids.map(|id| format!("want {id}")).chain(options))?;
        while self
            .receive_packet()?
            .filter(|line| !line.starts_with(b"ERR"))
            .ok_or_else(create_unsupported_error)?
            .trim_ascii_end()
            != b"packfile"
        {}
        let mut data = SidebandReader { client: self, packet: Vec::new(), position: 0, has_ended: false };
        let objects = pack::decode_pack(&mut data, |decoded_count, object_count| {
            task.set_progress(decoded_count, Some(object_count))
        })?;
        io::copy(&mut data, &mut io::sink()).map(|_| objects)
    }
}

impl Drop for ProtocolClient {
    fn drop(&mut self) {
        drop(self.process_group.take());
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Reads the pack data from a side-band stream, in which the first byte of each packet is its channel.
struct SidebandReader<'d> {
    client: &'d ProtocolClient,
    packet: Vec<u8>,
    position: usize,
    has_ended: bool,
}

impl BufRead for SidebandReader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.position == self.packet.len() && !self.has_ended {
            match self.client.receive_packet()? {
                Some(packet) if packet.first() == Some(&PACK_DATA_CHANNEL) => {
                    self.packet = packet;
                    self.position = 1;
                }
                Some(packet) if packet.first() == Some(&ERROR_CHANNEL) => return Err(create_unsupported_error()),
                other => self.has_ended = other.is_none(),
            }
        }
        Ok(&self.packet[self.position..])
    }

    fn consume(&mut self, amount: usize) {
        self.position += amount;
    }
}

impl Read for SidebandReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|length| self.consume(*length))
    }
}
