//! A marketplace fixture: a directory of packages that is built into an index and served as static files.

use super::{Dir, Response, Sandbox, Server};

pub(crate) struct Marketplace {
    publisher: Sandbox,
    pub site: Dir,
    pub server: Server,
}

impl Marketplace {
    pub(crate) fn new() -> Self {
        let publisher = Sandbox::new();
        let site = Dir(publisher.path("site"));
        Self { server: Server::serve_directory(&site), publisher, site }
    }

    pub(crate) fn add_skill(&self, name: &str, version: &str) -> &Self {
        self.add_skill_with_body(name, version, &format!("{name} at {version}."))
    }

    pub(crate) fn add_skill_with_body(&self, name: &str, version: &str, body: &str) -> &Self {
        let frontmatter =
            format!("name: {name}\ndescription: Does the {name} job.\nmetadata:\n  version: \"{version}\"");
        self.publisher.write_file(&format!("src/skills/{name}/SKILL.md"), format!("---\n{frontmatter}\n---\n{body}\n"));
        self
    }

    pub(crate) fn add_pack(&self, name: &str, version: &str, dependencies: &[(&str, &str)]) -> &Self {
        let dependencies: String =
            dependencies.iter().map(|(name, range)| format!("\"{name}\" = \"{range}\"\n")).collect();
        let text = format!(
            "name = \"{name}\"\nversion = \"{version}\"\ndescription = \"A pack\"\n[dependencies]\n{dependencies}"
        );
        self.publisher.write_file(&format!("src/packs/{name}/pack.toml"), text);
        self
    }

    #[track_caller]
    pub(crate) fn build_index(&self) -> &Self {
        self.publisher.run_ok("marketplace build src --out site");
        self
    }

    #[track_caller]
    pub(crate) fn add_as_source(&self, sandbox: &Sandbox, name: &str) {
        sandbox.run_ok(&format!("marketplace add {name} {}", self.server.url));
    }
}

impl std::ops::Deref for Marketplace {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.publisher
    }
}

impl Server {
    /// Starts a server for the files in `directory`, with ETag support.
    pub(crate) fn serve_directory(directory: &Dir) -> Self {
        let directory = directory.clone();
        Self::new(move |request| {
            let path =
                percent_encoding::percent_decode_str(request.target.split('?').next().unwrap()).decode_utf8().unwrap();
            let Ok(bytes) = std::fs::read(directory.path(&path[1..])) else { return Response::new(404, "") };
            let etag = format!("\"{}\"", waggle_types::package::Digest::hash_bytes(&bytes).to_short_hex());
            if request.headers.get("if-none-match") == Some(&etag) {
                Response::new(304, "")
            } else {
                Response::new(200, bytes).with_header(format!("ETag: {etag}"))
            }
        })
    }
}

impl Sandbox {
    /// Creates a sandbox in which every default source is disabled.
    pub(crate) fn without_defaults() -> Self {
        let sandbox = Self::new();
        let names = sandbox.run_ok("marketplace list --json").extract_rows("sources", &["name"]);
        let lines: String = names.iter().map(|name| format!("{name} = false\n")).collect();
        sandbox.home.write_file(".waggle/waggle.toml", format!("[sources]\n{lines}"));
        sandbox
    }

    /// Returns the package names that `marketplace search` finds for `args`, in rank order.
    #[track_caller]
    pub(crate) fn search_package_names(&self, args: &str) -> Vec<String> {
        self.run_ok(&format!("marketplace search --json {args}")).extract_rows("results", &["name"])
    }

    /// Returns `name version` for each lockfile entry, packs first. An unversioned package has the version `*`.
    pub(crate) fn list_locked_versions(&self) -> Vec<String> {
        let (lockfile, _) = waggle_types::project::Lockfile::parse(self.read_file("waggle.lock").as_bytes()).unwrap();
        let packs = lockfile.packs.iter().map(|(name, pack)| format!("{name} {}", pack.version));
        let format_version = |locked_source: &waggle_types::project::LockedSource| {
            locked_source.get_semver().map_or("*".to_owned(), ToString::to_string)
        };
        packs
            .chain(lockfile.packages.iter().map(|(name, skill)| format!("{name} {}", format_version(&skill.source))))
            .collect()
    }
}
