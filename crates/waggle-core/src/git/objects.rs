//! Reads objects through one long-lived `git cat-file --batch`.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::Arc;

use waggle_types::error::Result;
use waggle_types::package::limits;
use waggle_types::package::limits::MAX_FILE_BYTES;

use super::error::GitError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryMode {
    Tree,
    Blob { executable: bool },
    Symlink,
    Submodule,
}

#[derive(Debug, Clone)]
pub struct TreeEntry {
    pub mode: EntryMode,
    pub id: String,
}

pub(super) struct GitObject {
    pub id: String,
    pub bytes: Arc<Vec<u8>>,
}

pub(super) struct ObjectReader {
    child: Child,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
}

impl ObjectReader {
    pub(super) fn spawn(git_dir: &Path) -> Result<Self> {
        let mut git = super::build_git_command(git_dir);
        git.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = git.spawn().map_err(super::create_spawn_error)?;
        let (stdin, stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or(io::Error::other("cannot open the stdin and stdout pipes of `git cat-file`"))?;
        Ok(Self { child, stdin, stdout: BufReader::with_capacity(64 * 1024, stdout) })
    }

    /// Reads the object `name`, or returns `None` if it is not in the repository. After an error the output stream is
    /// desynchronized, and the reader must be dropped.
    pub(super) fn read_object(&mut self, name: &str, display_name: &str) -> Result<Option<GitObject>> {
        self.stdin.write_all(format!("{name}\n").as_bytes())?;
        let mut header = String::new();
        self.stdout.read_line(&mut header)?;
        let (id, size) = match header.split_whitespace().collect::<Vec<_>>()[..] {
            [id, _kind, size] => (id.to_owned(), size.parse().map_err(io::Error::other)?),
            [_, "missing" | "ambiguous"] => return Ok(None),
            _ => return Err(GitError::UnreadableObject { display_name: display_name.to_string() }.into()),
        };
        limits::check_size(format_args!("`{display_name}`"), size, MAX_FILE_BYTES)?;
        let mut bytes = vec![0; size as usize + 1];
        self.stdout.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Some(GitObject { id, bytes: bytes.into() }))
    }
}

impl Drop for ObjectReader {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl GitObject {
    /// Parses a tree object, which is a sequence of `<octal mode> <name>\0<binary id>`. Returns `None` if it is
    /// malformed.
    pub(super) fn parse_tree_entries(&self) -> Option<BTreeMap<String, TreeEntry>> {
        let mut entries = BTreeMap::new();
        let mut rest = &self.bytes[..];
        while !rest.is_empty() {
            let (entry_header, remainder) = rest.split_at(memchr::memchr(0, rest)?);
            let (id, remainder) = remainder[1..].split_at_checked(self.id.len() / 2)?;
            let entry_header = String::from_utf8_lossy(entry_header);
            let (mode, name) = entry_header.split_once(' ').filter(|(_, name)| !name.contains('/'))?;
            let mode = match u32::from_str_radix(mode, 8).ok()? {
                0o040000 => EntryMode::Tree,
                0o120000 => EntryMode::Symlink,
                0o160000 => EntryMode::Submodule,
                mode => EntryMode::Blob { executable: mode & 0o100 != 0 },
            };
            if entries.insert(name.to_owned(), TreeEntry { mode, id: base16ct::lower::encode_string(id) }).is_some() {
                return None;
            }
            rest = remainder;
        }
        Some(entries)
    }
}
