//! Fetches only the requested commits and blobs, into memory if possible and otherwise into a temporary bare
//! repository.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex};

use tempfile::TempDir;
use waggle_sys::parallel::lock_mutex;
use waggle_types::error::{Code, LogError, Result};
use waggle_types::project::{GitOid, SafeUrl};

use super::error::GitError;
use super::objects::{GitObject, ObjectReader, TreeEntry};
use super::pack::{ObjectMap, PackObject};
use super::protocol::ProtocolClient;
use super::refs::{Refs, could_be_commit_id, is_full_commit_id, is_safe_ref_name};
use super::transport::{REMOTE_NAME, Transport, is_shallow_fetch_unsupported};
use crate::frontend::ProgressTask;
use crate::http::Network;

const FETCH_ARGS: [&str; 6] =
    ["fetch", "--progress", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--stdin"];

pub struct Repository<'a> {
    network: Network<'a>,
    remote: SafeUrl,
    protocol_client: Mutex<Option<ProtocolClient>>,
    /// The objects that `protocol_client` has received.
    received: Mutex<ObjectMap>,
    reader: Mutex<Option<ObjectReader>>,
    /// The ids of blobs that will be read. They are fetched in one request when the first blob is missing.
    prefetch_queue: Mutex<BTreeSet<String>>,
    fetched_refs: Mutex<BTreeSet<String>>,
    /// A second repository with the same commits and all their blobs, used if the server refuses requests for
    /// individual blobs.
    unfiltered_repository: Mutex<Option<Box<Self>>>,
    git_directory: TempDir,
}

impl<'a> Repository<'a> {
    pub fn new(network: Network<'a>, remote: SafeUrl) -> Result<Self> {
        network.require_online(&remote)?;
        let directory = tempfile::Builder::new().prefix("waggle-git-").tempdir()?;
        // This is the minimum that gitrepository-layout(5) requires. It avoids a `git init` process and the user's
        // templates.
        fs_err::create_dir(directory.path().join("objects"))?;
        fs_err::create_dir(directory.path().join("refs"))?;
        fs_err::write(directory.path().join("HEAD"), "ref: refs/heads/main\n")?;
        fs_err::write(
            directory.path().join("config"),
            "[core]\nrepositoryformatversion = 1\nbare = true\nhooksPath = none\n",
        )?;
        Ok(Self {
            network,
            remote,
            protocol_client: Mutex::default(),
            received: Mutex::default(),
            reader: Mutex::default(),
            prefetch_queue: Mutex::default(),
            fetched_refs: Mutex::default(),
            unfiltered_repository: Mutex::default(),
            git_directory: directory,
        })
    }

    pub fn remote(&self) -> &SafeUrl {
        &self.remote
    }

    pub fn network(&self) -> Network<'a> {
        self.network
    }

    fn transport(&self) -> Transport<'_> {
        Transport { network: self.network, remote: &self.remote, git_dir: self.git_directory.path() }
    }

    fn run_fetch(&self, options: &[&str], requested: impl Iterator<Item = String>) -> Result<()> {
        let lines: String = requested.map(|line| line + "\n").collect();
        self.transport().run_git(&[&FETCH_ARGS, options, &[REMOTE_NAME]].concat(), &lines).map(drop)
    }

    pub fn list_refs(&self) -> Result<Refs> {
        let output = self.transport().run_git(&["ls-remote", "--refs", "--heads", "--tags", REMOTE_NAME], "")?;
        Ok(Refs::parse(&String::from_utf8_lossy(&output)))
    }

    /// Returns `true` if the branch, tag or `HEAD` called `name` points to `commit` on the remote.
    pub fn ref_points_to(&self, name: &str, commit: &GitOid) -> Result<bool> {
        if name == commit.as_str() || !is_safe_ref_name(name) {
            return Ok(name == commit.as_str());
        }
        // Over HTTP, protocol version 0 takes one request, and version 2 takes two.
        let args = ["-c", "protocol.version=0", "ls-remote", REMOTE_NAME, name, &format!("{name}^{{}}")];
        let output = self.transport().run_git(&args, "")?;
        let output = String::from_utf8_lossy(&output);
        let find_id =
            |full_name: &str| output.lines().find_map(|line| line.strip_suffix(full_name)?.strip_suffix('\t'));
        let full_names = [
            name.to_owned(),
            format!("refs/tags/{name}^{{}}"),
            format!("refs/tags/{name}"),
            format!("refs/heads/{name}"),
        ];
        Ok(full_names.iter().find_map(|full_name| find_id(full_name)) == Some(commit.as_str()))
    }

    /// Returns the last 30 commits that changed `directory`, among the last 2,000 commits of the ref `name`.
    pub fn list_history(&self, name: &str, directory: &str) -> Result<Vec<GitOid>> {
        if !is_safe_ref_name(name) {
            return Err(GitError::InvalidBranchName { name: name.to_string() }.into());
        }
        self.run_fetch(&["--depth=2000", "--filter=blob:none"], [format!("+{name}:refs/requested/0")].into_iter())?;
        let mut git = super::build_git_command(self.git_directory.path());
        git.args(["--literal-pathspecs", "rev-list", "--max-count=30", "refs/requested/0", "--"]);
        if !directory.is_empty() {
            git.arg(directory);
        }
        let output = super::run_with_input(git, b"").ok_or_else(|| GitError::History { name: name.to_owned() })?;
        String::from_utf8_lossy(&output).lines().map(|line| Ok(line.parse()?)).collect()
    }

    /// Fetches the commits of the refs or ids in `names` in one request, without history or blobs.
    pub fn fetch_commits(&self, names: &BTreeSet<String>) -> Result<BTreeMap<String, GitOid>> {
        if let Some(name) = names.iter().find(|name| !is_safe_ref_name(name)) {
            return Err(GitError::InvalidRefName { name: name.to_string() }.into());
        }
        let _span = tracing::info_span!("git fetch", remote = %self.remote).entered();
        lock_mutex(&self.fetched_refs).extend(names.iter().cloned());
        let commits = self.try_protocol_client(ProtocolClient::open, |protocol_client, task| {
            let (ids, refs): (Vec<_>, Vec<_>) = names.iter().partition(|name| is_full_commit_id(name));
            let ids = ids.into_iter().map(|id| (id, id.to_lowercase()));
            let ids: Vec<_> = protocol_client
                .resolve_refs(&refs)?
                .into_iter()
                .zip(refs)
                .map(|(id, name)| (name, id))
                .chain(ids)
                .collect();
            let objects = protocol_client.fetch_commits(ids.iter().map(|(_, id)| id.clone()), task)?;
            let commit = |id: &String| objects.get(id).filter(|object| object.kind == "commit").and(id.parse().ok());
            let commits: Option<_> = ids.iter().map(|(name, id)| Some(((*name).clone(), commit(id)?))).collect();
            Ok((commits.ok_or(io::ErrorKind::NotFound)?, objects))
        })?;
        commits.map_or_else(|| self.fetch_with_filter("--filter=blob:none", names), Ok)
    }

    /// Runs `request` on the protocol v2 client, which `open` creates if there is none. Returns `None` if the caller
    /// must fall back to `git fetch`. A timeout is an error, because the fallback would also time out.
    fn try_protocol_client<T>(
        &self,
        open: impl FnOnce(&Transport<'_>) -> io::Result<ProtocolClient>,
        request: impl FnOnce(&mut ProtocolClient, &dyn ProgressTask) -> io::Result<(T, ObjectMap)>,
    ) -> Result<Option<T>> {
        let mut guard = lock_mutex(&self.protocol_client);
        let task = self.network.frontend.start_task(&format!("Fetching {}", self.remote));
        let protocol_client = guard.take().map_or_else(|| open(&self.transport()), Ok);
        match protocol_client
            .and_then(|mut protocol_client| Ok((request(&mut protocol_client, &*task)?, protocol_client)))
        {
            Ok(((response, objects), protocol_client)) => {
                tracing::debug!("received {} objects from {}", objects.len(), self.remote);
                lock_mutex(&self.received).extend(objects);
                *guard = Some(protocol_client);
                Ok(Some(response))
            }
            Err(error) if error.kind() == io::ErrorKind::TimedOut => {
                Err(self.network.create_timeout_error(&self.remote))
            }
            Err(error) => {
                tracing::debug!("cannot fetch from {} into memory: {error}", self.remote);
                Ok(None)
            }
        }
    }

    fn fetch_with_filter(&self, filter: &str, names: &BTreeSet<String>) -> Result<BTreeMap<String, GitOid>> {
        let format_local_ref = |index: usize| format!("refs/requested/{index}");
        let format_refspec = |(index, name): (usize, &String)| format!("+{name}:{}", format_local_ref(index));
        let mut needs_history = false;
        if let Err(error) = self.run_fetch(&["--depth=1", filter], names.iter().enumerate().map(format_refspec)) {
            // Abbreviated ids, and servers that send only whole branches, require the full history.
            needs_history = error.code() == Code::NotFound
                && (names.iter().any(|name| could_be_commit_id(name)) || is_shallow_fetch_unsupported(&error));
            if !needs_history {
                return Err(error);
            }
            let all_refspecs = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"].map(str::to_owned);
            let named_refspecs =
                names.iter().enumerate().filter(|(_, name)| !could_be_commit_id(name)).map(format_refspec);
            self.run_fetch(&[filter], all_refspecs.into_iter().chain(named_refspecs))?;
        }
        let resolve = |(index, name): (usize, &String)| {
            let is_id = is_full_commit_id(name) || (needs_history && could_be_commit_id(name));
            let commit = self.read_object(
                &format!("{}^{{commit}}", if is_id { name.clone() } else { format_local_ref(index) }),
                name,
            )?;
            let commit = commit
                .ok_or_else(|| GitError::MissingCommit { remote: self.remote.clone(), name: name.to_string() })?;
            Ok((name.clone(), commit.id.parse()?))
        };
        names.iter().enumerate().map(resolve).collect()
    }

    fn read_object(&self, name: &str, display_name: &str) -> Result<Option<GitObject>> {
        if let Some(object) = self.get_received_object(name) {
            return Ok(Some(object));
        }
        let mut guard = lock_mutex(&self.reader);
        let mut reader = guard.take().map_or_else(|| ObjectReader::spawn(self.git_directory.path()), Ok)?;
        let object = reader.read_object(name, display_name)?;
        *guard = Some(reader);
        Ok(object)
    }

    /// Returns an object that `protocol_client` has received. `name` is an object id or `ID^{tree}`.
    fn get_received_object(&self, name: &str) -> Option<GitObject> {
        let id = name.trim_suffix("^{tree}");
        let PackObject { kind, bytes } = lock_mutex(&self.received).get(id)?.clone();
        match kind {
            "commit" if id != name => {
                self.get_received_object(str::from_utf8(bytes.strip_prefix(b"tree ")?.get(..id.len())?).ok()?)
            }
            _ => (id == name || kind == "tree").then(|| GitObject { id: id.to_owned(), bytes }),
        }
    }

    /// Returns the committer date of `commit` in UTC.
    pub fn read_commit_date(&self, commit: &GitOid) -> Option<jiff::civil::Date> {
        let object = self
            .read_object(commit.as_str(), commit.as_str())
            .ok_or_log(format_args!("cannot read commit {}", commit.as_str()))??;
        let text = String::from_utf8_lossy(&object.bytes);
        let seconds = text.lines().find(|line| line.starts_with("committer "))?.rsplit(' ').nth(1)?.parse().ok()?;
        jiff::Timestamp::from_second(seconds).ok().map(waggle_types::text::to_utc_date)
    }

    /// Returns the entries of the tree `id`, or of the root tree if `id` is a commit.
    pub fn read_tree(&self, id: &str, display_name: &str) -> Result<BTreeMap<String, TreeEntry>> {
        let entries =
            self.read_object(&format!("{id}^{{tree}}"), display_name)?.and_then(|object| object.parse_tree_entries());
        entries.ok_or_else(|| {
            GitError::MalformedTree { remote: self.remote.clone(), display_name: display_name.to_string() }.into()
        })
    }

    pub fn queue_prefetch(&self, blobs: impl IntoIterator<Item = String>) {
        lock_mutex(&self.prefetch_queue).extend(blobs);
    }

    pub fn read_blob(&self, id: &str, display_name: &str) -> Result<Arc<Vec<u8>>> {
        if let Some(object) = self.get_received_object(id) {
            return Ok(object.bytes);
        }
        let mut prefetch_queue = lock_mutex(&self.prefetch_queue);
        prefetch_queue.remove(id);
        let has_protocol_client = lock_mutex(&self.protocol_client).is_some();
        if let Some(object) =
            if has_protocol_client { self.get_received_object(id) } else { self.read_object(id, display_name)? }
        {
            return Ok(object.bytes);
        }
        let mut requested = Vec::from_iter(std::mem::take(&mut *prefetch_queue).into_iter().chain([id.to_owned()]));
        requested.retain(|id| self.get_received_object(id).is_none());
        let send_request = |protocol_client: &mut ProtocolClient, task: &dyn ProgressTask| {
            Ok(((), protocol_client.fetch_objects(requested.iter().cloned(), &[], task)?))
        };
        if let Some(object) = self
            .try_protocol_client(|_| Err(io::ErrorKind::NotConnected.into()), send_request)?
            .and(self.get_received_object(id))
        {
            return Ok(object.bytes);
        }
        let mut unfiltered_repository = lock_mutex(&self.unfiltered_repository);
        if unfiltered_repository.is_none()
            && let Err(error) = self.fetch_blobs(requested.into_iter())
        {
            if error.code() != Code::NotFound {
                return Err(error);
            }
            let repository = Self::new(self.network, self.remote.clone())?;
            repository.fetch_with_filter("--no-filter", &lock_mutex(&self.fetched_refs))?;
            *unfiltered_repository = Some(Box::new(repository));
        }
        let object = unfiltered_repository.as_deref().unwrap_or(self).read_object(id, display_name)?;
        let create_missing_blob_error =
            || GitError::MissingBlob { remote: self.remote.clone(), display_name: display_name.to_string() }.into();
        object.map(|object| object.bytes).ok_or_else(create_missing_blob_error)
    }

    /// Fetches the blobs `ids` as git's partial clones do. Negotiation is disabled, so that the server does not assume
    /// that the client has the blobs of its commits.
    fn fetch_blobs(&self, ids: impl Iterator<Item = String>) -> Result<()> {
        let lines: String = ids.map(|id| id + "\n").collect();
        let args = [&["-c", "fetch.negotiationAlgorithm=noop"], &FETCH_ARGS[..], &["--filter=blob:none", REMOTE_NAME]]
            .concat();
        self.transport().run_git(&args, &lines).map(drop)
    }
}
