//! A loopback HTTP server with a custom request handler, which can delegate to `git http-backend`.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::Sandbox;

#[derive(Clone)]
pub(crate) struct Request {
    pub method: String,
    pub target: String,
    /// The request headers, keyed by lowercase name.
    pub headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

pub(crate) struct Response {
    status: u16,
    headers: Vec<String>,
    body: Vec<u8>,
    /// The number of bytes that `Content-Length` includes but that are never sent.
    missing_bytes: usize,
}

impl Response {
    pub(crate) fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Vec::new(), body: body.into(), missing_bytes: 0 }
    }

    pub(crate) fn with_header(mut self, header: impl Into<String>) -> Self {
        self.headers.push(header.into());
        self
    }

    pub(crate) fn with_missing_bytes(self, missing_bytes: usize) -> Self {
        Self { missing_bytes, ..self }
    }

    /// Returns the response of `git http-backend` to `request`, for the repositories in `sandbox`.
    pub(crate) fn from_git(sandbox: &Sandbox, request: &Request) -> Self {
        let (path, query) = request.target.split_once('?').unwrap_or((&request.target, ""));
        let mut backend = sandbox.build_command("git");
        backend.arg("http-backend").stdin(Stdio::piped()).env("GIT_PROJECT_ROOT", sandbox.temp_root.path("repos"));
        backend.envs([
            ("GIT_HTTP_EXPORT_ALL", "1"),
            ("PATH_INFO", path),
            ("QUERY_STRING", query),
            ("REQUEST_METHOD", &request.method),
        ]);
        for (header, variable) in [
            ("content-type", "CONTENT_TYPE"),
            ("content-encoding", "HTTP_CONTENT_ENCODING"),
            ("git-protocol", "GIT_PROTOCOL"),
        ] {
            backend.envs(request.headers.get(header).map(|value| (variable, value)));
        }
        let mut child = backend.spawn().unwrap();
        child.stdin.take().unwrap().write_all(&request.body).unwrap();
        let output = child.wait_with_output().unwrap().stdout;
        let header_end = output.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        let headers: Vec<_> = String::from_utf8_lossy(&output[..header_end]).lines().map(str::to_owned).collect();
        let status =
            headers.iter().find_map(|header| header.strip_prefix("Status: ")?[..3].parse().ok()).unwrap_or(200);
        Self { status, headers, body: output[header_end + 4..].to_vec(), missing_bytes: 0 }
    }
}

#[derive(Clone)]
pub(crate) struct Server {
    pub url: String,
    unread_requests: Arc<Mutex<Vec<Request>>>,
    sent_byte_count: Arc<AtomicUsize>,
}

impl Server {
    pub(crate) fn new(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        Self::start(None, handler)
    }

    pub(crate) fn serve_git(sandbox: &Sandbox) -> Self {
        let sandbox = sandbox.clone();
        Self::new(move |request| Response::from_git(&sandbox, request))
    }

    /// Starts an HTTPS server. Also returns the PEM certificate of the CA that signed the server's certificate.
    pub(crate) fn start_https(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> (Self, String) {
        let mut certificate_authority = rcgen::CertificateParams::default();
        certificate_authority.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
        certificate_authority
            .distinguished_name
            .push(rcgen::DnType::CommonName, format!("test authority {}", jiff::Timestamp::now()));
        let certificate_authority =
            rcgen::CertifiedIssuer::self_signed(certificate_authority, rcgen::KeyPair::generate().unwrap()).unwrap();
        let key = rcgen::KeyPair::generate().unwrap();
        let certificate = rcgen::CertificateParams::new(["127.0.0.1".to_owned()])
            .unwrap()
            .signed_by(&key, &certificate_authority)
            .unwrap();
        let config = rustls::ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config =
            config.with_single_cert(vec![certificate.der().clone()], key.serialize_der().try_into().unwrap()).unwrap();
        (Self::start(Some(config.into()), handler), certificate_authority.pem())
    }

    fn start(
        tls: Option<Arc<rustls::ServerConfig>>,
        handler: impl Fn(&Request) -> Response + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http{}://{}", if tls.is_some() { "s" } else { "" }, listener.local_addr().unwrap());
        let server = Self { url, unread_requests: Arc::default(), sent_byte_count: Arc::default() };
        let shared_server = server.clone();
        let handler = Arc::new(handler);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let server = shared_server.clone();
                let handler = handler.clone();
                let tls = tls.clone();
                std::thread::spawn(move || match tls {
                    Some(tls) => server.handle_connection(
                        rustls::StreamOwned::new(rustls::ServerConnection::new(tls).unwrap(), stream),
                        &*handler,
                    ),
                    None => server.handle_connection(stream, &*handler),
                });
            }
        });
        server
    }

    fn handle_connection(&self, stream: impl Read + Write, handler: &dyn Fn(&Request) -> Response) -> Option<()> {
        let mut reader = BufReader::new(stream);
        let lines: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let mut request_line_parts = lines.first()?.split(' ').map(str::to_owned);
        let headers = lines
            .iter()
            .filter_map(|line| line.split_once(": "))
            .map(|(name, value)| (name.to_lowercase(), value.to_owned()));
        let mut request = Request {
            method: request_line_parts.next()?,
            target: request_line_parts.next()?,
            headers: headers.collect(),
            body: Vec::new(),
        };
        let length = request.headers.get("content-length").map_or(0, |length| length.parse().unwrap());
        reader.by_ref().take(length).read_to_end(&mut request.body).ok()?;
        self.unread_requests.lock().unwrap().push(request.clone());

        let Response { status, headers, body, missing_bytes } = handler(&request);
        self.sent_byte_count.fetch_add(body.len(), Ordering::SeqCst);
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!(
            "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n",
            body.len() + missing_bytes
        );
        let mut stream = reader.into_inner();
        stream.write_all(&[head.as_bytes(), &body].concat()).and_then(|()| stream.flush()).ok()
    }

    /// Returns the requests received since the last call.
    pub(crate) fn unread_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.unread_requests.lock().unwrap())
    }

    pub(crate) fn bytes_sent(&self) -> usize {
        self.sent_byte_count.load(Ordering::SeqCst)
    }
}
