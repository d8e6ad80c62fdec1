//! The content that the package's code writes to files, through which data flows between commands and scripts.

use foldhash::{HashMap, HashSet};

use super::paths::split_path;
use crate::flow::TaintAnalyzer;
use crate::flow::heap::Readers;
use crate::flow::taint::Taint;
use crate::flow::value::{TAINTED_PLACEHOLDER, UNKNOWN_PLACEHOLDER, Value, is_placeholder};

/// The maximum number of files with one name that are told apart. Further ones share the last entry.
const MAX_NAMESAKES: usize = 32;
/// The name under which the content of everything in a directory is stored.
const ANY_FILE: &str = "*";

#[derive(Default)]
pub(in crate::flow) struct FileTable {
    files_by_name: HashMap<String, Namesakes>,
    has_tainted_file: bool,
    /// The path and the operands' labels of each written file that is being run.
    pub(super) running_files: HashSet<(String, u32)>,
}

#[derive(Default)]
struct Namesakes {
    files: Vec<WrittenFile>,
    readers: Readers,
}

struct WrittenFile {
    directory: String,
    document_index: usize,
    content: Value,
}

/// Returns `true` if `name` is the same wherever it appears: it does not end with an unknown part without an identity.
fn is_identifiable(name: &str) -> bool {
    !name.ends_with([UNKNOWN_PLACEHOLDER, TAINTED_PLACEHOLDER])
        && !matches!(name, "" | "null" | "tmp" | "." | ".." | "~" | "-" | "stdout" | "stderr")
}

impl WrittenFile {
    /// Returns `true` if this file may be in `directory`. An unknown or relative directory can equal another only within
    /// one document, because unrelated scripts use the same file names.
    fn is_in_directory(&self, directory: &str, document_index: usize) -> bool {
        let may_contain = |outer: &str, inner: &str| {
            let literal_suffix = inner.rsplit(is_placeholder).next().unwrap_or_default();
            (inner.contains(is_placeholder) || !inner.starts_with(['/', '~'])) && outer.ends_with(literal_suffix)
        };
        let is_same_document = self.document_index == document_index;
        (self.directory == directory && (is_same_document || !directory.ends_with(UNKNOWN_PLACEHOLDER)))
            || (is_same_document
                && (may_contain(&self.directory, directory) || may_contain(directory, &self.directory)))
    }
}

impl FileTable {
    /// Returns `true` if tainted content was written to a file with the name that `path` has.
    pub(in crate::flow) fn is_tainted(&self, path: &Value) -> bool {
        let namesakes = self.has_tainted_file.then(|| self.files_by_name.get(path.file_name())).flatten();
        namesakes.is_some_and(|namesakes| namesakes.files.iter().any(|file| !file.content.taint.is_empty()))
    }

    /// Returns the content of the files whose name appears in `text`.
    pub(super) fn find_mentioned_files<'t>(&'t self, text: &'t str) -> impl Iterator<Item = &'t Value> {
        let paths =
            text.split(|c: char| c.is_whitespace() || "\"'<>=;".contains(c) || c == crate::flow::value::ITEM_SEPARATOR);
        let names = paths.filter_map(|path| path.rsplit_once(['/', '\\'])).filter(|(_, name)| *name != ANY_FILE);
        names.filter_map(|(_, name)| self.files_by_name.get(name)).flat_map(|it| &it.files).map(|file| &file.content)
    }
}

impl TaintAnalyzer<'_> {
    /// Adds `content` to the file at the normalized `path`.
    pub(super) fn record_content(&mut self, path: &str, content: &Value) {
        let (directory, name) = split_path(path);
        if !is_identifiable(name) {
            return;
        }
        let document_index = self.location.position.document_index;
        let Namesakes { files, readers } = self.files.files_by_name.entry(name.to_owned()).or_default();
        let index = files.iter().position(|file| file.directory == directory && file.document_index == document_index);
        if index.is_none() && files.len() < MAX_NAMESAKES {
            files.push(WrittenFile { directory: directory.to_owned(), document_index, content: Value::default() });
        }
        let index = index.unwrap_or(files.len() - 1);
        let stored = &mut files[index].content;
        if !(content.taint - stored.taint).is_empty() {
            self.files.has_tainted_file = true;
            self.heap.invalidate_readers(std::mem::take(readers));
        }
        stored.taint |= content.taint - Taint::PARAMETER;
        if !stored.text.has_tail() && !stored.text.contains(&*content.text) {
            if !stored.text.is_empty() {
                stored.push_char('\n');
            }
            stored.text.push(&content.text);
        }
    }

    /// Records that every file below the normalized `directory` has `taint`.
    pub(super) fn record_directory_content(&mut self, directory: &str, taint: Taint) {
        self.record_content(
            &[if directory == "." { "" } else { directory }, "/", ANY_FILE].concat(),
            &Value::opaque(taint),
        );
    }

    /// Returns the content that was written to the normalized `path`, which is empty if there is none.
    pub(super) fn find_content(&mut self, path: &str) -> Value {
        let (directory, name) = split_path(path.trim_end_matches(['*', '/']));
        let document_index = self.location.position.document_index;
        let mut content = Value::default();
        if let Some(namesakes) = self.files.files_by_name.get(ANY_FILE) {
            let contains_path = |file: &&WrittenFile| match path.strip_prefix(&*file.directory) {
                _ if file.document_index != document_index && !file.directory.starts_with(['/', '~']) => false,
                _ if file.directory.is_empty() => !path.starts_with(['/', '~']) && !path.starts_with(is_placeholder),
                rest => rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/')),
            };
            content.taint = namesakes.files.iter().filter(contains_path).map(|file| file.content.taint).collect();
        }
        if is_identifiable(name) {
            let Namesakes { files, readers } = self.files.files_by_name.entry(name.to_owned()).or_default();
            if let Some(closure) = self.frame.closure {
                *readers = self.heap.add_reader(*readers, closure);
            }
            for file in files.iter().filter(|file| file.is_in_directory(directory, document_index)) {
                content = Value { taint: content.taint | file.content.taint, ..file.content.clone() };
            }
        }
        if content.text.is_empty() && !content.taint.is_empty() { Value::opaque(content.taint) } else { content }
    }

    /// Returns the content that was written to the files that `path` stands for.
    pub(in crate::flow) fn get_written_content(&mut self, path: &Value) -> Value {
        let contents = Vec::from_iter(self.resolve_paths(path).iter().map(|path| self.find_content(path)));
        Value::join_all(contents.iter().filter(|content| !content.is_empty()), '\n')
    }
}
