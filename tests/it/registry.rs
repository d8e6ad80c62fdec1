use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::{Request, Response, Sandbox, Server};

const OFFICIAL_META_KEY: &str = "io.modelcontextprotocol.registry/official";

/// A mock MCP Registry with a page size of three rows.
#[derive(Default)]
struct MockRegistry {
    rows: Vec<Value>,
    clock: u32,
    /// If this is `Some(n)`, every nth request gets HTTP 429.
    throttle_every: Option<u32>,
    request_count: u32,
    failing_cursor: Option<&'static str>,
}

impl MockRegistry {
    fn next_timestamp(&mut self) -> String {
        self.clock += 1;
        format!("2020-01-01T00:{:02}:00Z", self.clock)
    }

    fn publish_version(&mut self, name: &str, version: &str) {
        for row in self.rows.iter_mut().filter(|row| row["server"]["name"] == name) {
            row["_meta"][OFFICIAL_META_KEY]["isLatest"] = json!(false);
        }
        let server = json!({"name": name, "version": version, "description": format!("Serves {version}"),
            "remotes": [{"type": "streamable-http", "url": "https://example.com/mcp"}]});
        let metadata = json!({"status": "active", "isLatest": true, "updatedAt": self.next_timestamp()});
        self.rows.push(json!({"server": server, "_meta": {OFFICIAL_META_KEY: metadata}}));
        self.rows.sort_by_key(|row| row["server"]["name"].to_string());
    }

    fn set_status(&mut self, name: &str, version: &str, status: &str) {
        let now = self.next_timestamp();
        let row = self
            .rows
            .iter_mut()
            .find(|row| row["server"]["name"] == name && row["server"]["version"] == version)
            .unwrap();
        (row["_meta"][OFFICIAL_META_KEY]["status"], row["_meta"][OFFICIAL_META_KEY]["updatedAt"]) =
            (json!(status), json!(now));
    }

    fn handle_request(&mut self, request: &Request) -> Response {
        let url = url::Url::parse(&format!("http://localhost{}", request.target)).unwrap();
        let query: HashMap<_, _> = url.query_pairs().into_owned().collect();
        let Some(path_suffix) = url.path().strip_prefix("/v0.1/servers") else { return Response::new(404, "") };
        self.request_count += 1;
        if self.throttle_every.is_some_and(|every| self.request_count.is_multiple_of(every)) {
            return Response::new(429, "").with_header("Retry-After: 0");
        } else if self.failing_cursor.is_some() && self.failing_cursor == query.get("cursor").map(String::as_str) {
            return Response::new(429, "").with_header("Retry-After: 3600");
        }
        let is_listed = |row: &&Value| {
            let name = row["server"]["name"].as_str().unwrap();
            let metadata = &row["_meta"][OFFICIAL_META_KEY];
            let is_updated =
                query.get("updated_since").map(|since| metadata["updatedAt"].as_str().unwrap() > since.as_str());
            is_updated.unwrap_or(metadata["status"] != "deleted")
                && (path_suffix.is_empty() || path_suffix == format!("/{}/versions", name.replace('/', "%2F")))
                && query.get("search").is_none_or(|part| name.to_lowercase().contains(&part.to_lowercase()))
                && (!query.contains_key("version") || metadata["isLatest"] == true)
        };
        let start = query.get("cursor").map_or(0, |cursor| cursor.strip_prefix("at&").unwrap().parse().unwrap());
        let rows: Vec<_> = self.rows.iter().filter(is_listed).skip(start).collect();
        let next_cursor = (rows.len() > 3).then(|| format!("at&{}", start + 3));
        Response::new(
            200,
            json!({"servers": rows[..rows.len().min(3)], "metadata": {"nextCursor": next_cursor}}).to_string(),
        )
    }
}

fn start_registry() -> (Sandbox, Arc<Mutex<MockRegistry>>, Server) {
    let sandbox = Sandbox::without_defaults();
    let registry = Arc::new(Mutex::new(MockRegistry::default()));
    for number in 0..10 {
        registry.lock().unwrap().publish_version(&format!("com.Example/server{number}"), "1.0.0");
    }
    let shared_registry = registry.clone();
    let server = Server::new(move |request| shared_registry.lock().unwrap().handle_request(request));
    sandbox.run_ok(&format!("marketplace add reg {}", server.url)).assert_stdout_contains("mcp-registry");
    (sandbox, registry, server)
}

#[test]
fn sync_handles_pagination_rate_limits_new_versions_and_deletions() {
    let (sandbox, registry, server) = start_registry();
    let update_registry = |change: &dyn Fn(&mut MockRegistry)| change(&mut registry.lock().unwrap());
    update_registry(&|registry| {
        registry.throttle_every = Some(3);
        registry.rows[8]["server"]["remotes"] = json!([]);
        registry.rows[9]["server"]["version"] = json!(7);
    });
    sandbox
        .run_ok("marketplace sync")
        .assert_stderr_contains("429")
        .assert_stderr_contains("skipped `com.Example/server9`")
        .assert_stdout_contains("8 packages");
    update_registry(&|registry| {
        registry.throttle_every = None;
        registry.rows.pop();
    });
    server.unread_requests();
    sandbox.run_ok("marketplace sync").assert_stdout_contains("unchanged");
    assert_eq!(server.unread_requests().len(), 1);

    update_registry(&|registry| {
        registry.set_status("com.Example/server0", "1.0.0", "deleted");
        registry.publish_version("com.Example/server1", "2027-nightly");
        registry.publish_version("com.Example/server2", "2.0.0");
        registry.set_status("com.Example/server2", "2.0.0", "deleted");
        registry.set_status("com.Example/server3", "1.0.0", "deprecated");
        registry.publish_version("org.example/server1", "0.1.0");
    });
    sandbox.run_ok("marketplace sync");
    assert!(server.unread_requests().iter().all(|request| request.target.contains("updated_since=")));
    let results = sandbox.run_ok("marketplace search --type mcp --json").extract_rows("results", &["name", "version"]);
    assert_eq!(results.len(), 8);
    for expected in ["com.Example/server1 2027-nightly", "com.Example/server2 1.0.0", "org.example/server1 0.1.0"] {
        assert!(results.contains(&expected.to_owned()), "{results:?}");
    }
    assert!(sandbox.search_package_names("server0").is_empty());
    sandbox.run_ok("marketplace show server3 --offline").assert_stdout_contains("deprecated");
    sandbox.run("marketplace show server1").assert_exit_code(2).assert_stderr_contains("org.example/server1");
}

#[test]
fn interrupted_sync_resumes_at_its_cursor() {
    let (sandbox, registry, server) = start_registry();
    registry.lock().unwrap().failing_cursor = Some("at&6");
    sandbox.run("marketplace sync").assert_exit_code(1).assert_stderr_contains("resets at");
    assert!(sandbox.search_package_names("--type mcp").is_empty());
    registry.lock().unwrap().failing_cursor = None;
    server.unread_requests();
    sandbox.run_ok("marketplace sync").assert_stdout_contains("10 packages");
    assert_eq!(server.unread_requests().len(), 2);

    (0..5).for_each(|number| {
        registry.lock().unwrap().set_status(&format!("com.Example/server{number}"), "1.0.0", "deleted")
    });
    registry.lock().unwrap().failing_cursor = Some("at&3");
    sandbox.run("marketplace sync").assert_exit_code(1).assert_stdout_contains("10 packages");
    registry.lock().unwrap().failing_cursor = None;
    sandbox.run_ok("marketplace sync").assert_stdout_contains("5 packages");
}

#[test]
fn show_queries_the_registry_without_a_sync() {
    let (sandbox, registry, server) = start_registry();
    registry.lock().unwrap().publish_version("com.Example/server4", "1.1.0");
    server.unread_requests();
    sandbox.run_ok("marketplace show com.Example/server4").assert_stdout_contains("1.1.0, 1.0.0");
    assert_eq!(server.unread_requests().len(), 1);
    sandbox.run_ok("marketplace show com.example/SERVER4").assert_stdout_contains("com.Example/server4 1.1.0");
    sandbox.run_ok("marketplace show mcp:server5").assert_stdout_contains("com.Example/server5");
    sandbox.run("marketplace show com.example/nothing").assert_exit_code(1).assert_stderr_contains("has no package");
    sandbox.run("marketplace show mcp:server5 --offline").assert_exit_code(1).assert_stderr_contains("offline");
}

#[test]
fn repeating_pagination_cursor_is_an_error() {
    let server = Server::new(|_| Response::new(200, r#"{"servers": [], "metadata": {"nextCursor": "again"}}"#));
    let sandbox = Sandbox::without_defaults();
    sandbox.run_ok(&format!("marketplace add reg {}/v0.1/servers --kind mcp-registry", server.url));
    sandbox.run("marketplace sync").assert_exit_code(1).assert_stderr_contains("pagination does not terminate");
}
