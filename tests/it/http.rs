use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::{ArchiveEntry, Request, Response, Sandbox, Server, build_tar_gz, format_skill};

fn respond_with_archive(_: &Request) -> Response {
    Response::new(200, build_tar_gz(&[ArchiveEntry::File("a/SKILL.md", format_skill("a", "").as_bytes())]))
}

#[test]
fn transient_failures_are_retried_honoring_retry_after() {
    let attempts = AtomicUsize::new(0);
    let server = Server::new(move |request| match attempts.fetch_add(1, Ordering::SeqCst) {
        0 => respond_with_archive(request).with_missing_bytes(100),
        1 => Response::new(429, "").with_header("Retry-After: 1"),
        2 => Response::new(503, "").with_header("Retry-After: Wed, 01 Jan 2020 00:00:00 GMT"),
        _ => respond_with_archive(request),
    });
    Sandbox::new().run_ok(&format!("install {}/a.tgz", server.url)).assert_stderr_contains("trying again in 1.0 s");
}

#[test]
fn retries_are_bounded_and_a_long_rate_limit_reports_its_reset_time() {
    type Handler = fn(&Request) -> Response;
    let cases: [(Handler, &str, usize); 5] = [
        (|_| Response::new(503, "").with_header("Retry-After: 0"), "503", 4),
        (|_| Response::new(404, ""), "404", 1),
        (|_| Response::new(429, "").with_header("Retry-After: 3600"), "resets at", 1),
        (
            |_| {
                Response::new(403, "")
                    .with_header("X-RateLimit-Remaining: 0")
                    .with_header("X-RateLimit-Reset: 32503680000")
            },
            "3000-01-01",
            1,
        ),
        (|_| Response::new(200, "").with_missing_bytes(1 << 40), "limit of 256 MiB", 1),
    ];
    for (handler, message, request_count) in cases {
        let server = Server::new(handler);
        Sandbox::new().assert_no_changes(&format!("install {}/a.tgz", server.url), 1).assert_stderr_contains(message);
        assert_eq!(server.unread_requests().len(), request_count);
    }
}

#[test]
fn proxy_environment_variables_are_honored() {
    let (proxy, origin) = (Server::new(respond_with_archive), Server::new(respond_with_archive));
    let sandbox = Sandbox::new().with_env("HTTP_PROXY", &proxy.url).with_env("HTTPS_PROXY", &proxy.url);
    sandbox.run_ok(&format!("install {}/a.tgz --dry-run", origin.url));
    assert!(proxy.unread_requests().is_empty());
    let sandbox = sandbox.with_env("NO_PROXY", "");
    sandbox.run_ok(&format!("install {}/a.tgz --dry-run", origin.url));
    assert_eq!(proxy.unread_requests()[0].target, format!("{}/a.tgz", origin.url));
    sandbox.run(&format!("install {}/a.tgz", origin.url.replace("http", "https")));
    assert_eq!(proxy.unread_requests()[0].method, "CONNECT");
}

#[test]
fn extra_ca_file_extends_the_system_trust_store() {
    let sandbox = Sandbox::new();
    let [(system_server, system_ca), (private_server, private_ca)] =
        [Server::start_https(respond_with_archive), Server::start_https(respond_with_archive)];
    sandbox.temp_root.write_file("system.pem", system_ca).write_file("extra.pem", private_ca);
    let sandbox = sandbox.with_env("SSL_CERT_FILE", sandbox.temp_root.path("system.pem"));
    let install = |server: &Server| format!("install {}/a.tgz --dry-run", server.url);
    sandbox.run(&install(&private_server)).assert_exit_code(1).assert_stderr_contains("WAGGLE_CA_FILE");
    let sandbox = sandbox.with_env("WAGGLE_CA_FILE", sandbox.temp_root.path("extra.pem"));
    sandbox.run_ok(&install(&private_server));
    sandbox.run_ok(&install(&system_server));
}

#[test]
fn redirect_drops_credentials_and_cannot_downgrade_to_http() {
    let sandbox = Sandbox::new();
    let mirror = Server::new(respond_with_archive);
    let location = format!("Location: {}/a.tgz", mirror.url);
    let redirect = move |_: &Request| Response::new(302, "").with_header(&location);
    let origin = Server::new(redirect.clone());
    sandbox.run_ok(&format!("install {}/a.tgz?token=x --dry-run", origin.url.replace("//", "//user:secret@")));
    assert!(origin.unread_requests()[0].headers.contains_key("authorization"));
    let forwarded_headers = &mirror.unread_requests()[0].headers;
    assert!(!forwarded_headers.contains_key("authorization") && !forwarded_headers.contains_key("referer"));

    let (https_server, ca_certificate) = Server::start_https(redirect);
    sandbox.temp_root.write_file("ca.pem", ca_certificate);
    sandbox
        .with_env("WAGGLE_CA_FILE", sandbox.temp_root.path("ca.pem"))
        .run(&format!("install {}/a.tgz", https_server.url))
        .assert_exit_code(1)
        .assert_stderr_contains("plain HTTP");
    sandbox.run(&format!("install {}/a.tgz --offline", origin.url)).assert_exit_code(1);
    assert!(origin.unread_requests().is_empty());
}
