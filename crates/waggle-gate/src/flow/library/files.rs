//! Models of the calls that access files and build paths.

use super::members::accumulate_text;
use super::{CallOutcome, LibraryCall};
use crate::flow::TaintAnalyzer;
use crate::flow::effects::join_paths;
use crate::flow::models::CallKind;
use crate::flow::taint::Taint;
use crate::flow::value::{ANY_ENTRY, Shape, Value};

/// The methods that belong to an open file or a path object. The others take the path as their first argument.
const RECEIVER_METHODS: [&str; 16] = [
    "open",
    "read",
    "readline",
    "readlines",
    "read_text",
    "read_bytes",
    "readtoend",
    "getvalue",
    "write",
    "writelines",
    "write_text",
    "write_bytes",
    "puts",
    "WriteString",
    "truncate",
    "unlink",
];

fn is_file_mode(value: &Value) -> bool {
    let mode = value.text.split(':').next().unwrap_or_default();
    (1..=3).contains(&mode.len()) && mode.chars().all(|c| "rwaxbt+<>|".contains(c))
}

impl<'c> LibraryCall<'c, '_> {
    /// Returns the path and the remaining arguments, for both `fs.writeFile(path, rest)` and `path.write(rest)`.
    fn split_path(&self) -> (Value, impl Iterator<Item = &'c Value>) {
        let receiver =
            self.receiver.filter(|receiver| receiver.shape == Shape::File || RECEIVER_METHODS.contains(&self.name));
        // `open` and `read` are also methods of parsers and of libraries that were passed as values.
        let is_static = matches!(self.name, "open" | "read")
            && self
                .iter_positional()
                .next()
                .is_some_and(|it| it.text.len() > 3 && !is_file_mode(it) && !it.text.starts_with(char::is_numeric));
        let receiver = receiver.filter(|receiver| receiver.shape == Shape::File || !is_static);
        (
            receiver.cloned().unwrap_or_else(|| self.get_argument(0)),
            self.iter_values().skip(usize::from(receiver.is_none())),
        )
    }
}

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn access_file(&mut self, kind: CallKind, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let [first, second] = [0, 1].map(|index| call.get_argument(index));
        let mut value = Value::unknown();
        match kind {
            CallKind::Open => return self.open_file(call),
            CallKind::Buffer => {
                value = self.create_temporary_path().with_shape(Shape::File);
                let content = self.flatten_arguments(call.iter_positional().filter(|it| !is_file_mode(it)), '\n');
                self.write_file(&value, &content);
            }
            CallKind::Read => return self.read_content(call),
            CallKind::Write => return self.write_content(call),
            CallKind::Dump => {
                value = self.flatten_value(&first, ' ');
                self.write_file(&second, &value);
            }
            CallKind::Copy => self.copy_file(&first, &second),
            CallKind::Delete => {
                let is_recursive = match call.name {
                    "rm" | "rmSync" | "rmdir" | "rmdirSync" => call.arguments.len() > 1,
                    name => !name.starts_with("unlink") && name != "remove",
                };
                self.delete_path(&call.split_path().0, is_recursive);
            }
            CallKind::Archive => value = self.create_archive(call),
            CallKind::AddPath => {
                let content = Value::opaque(self.read_tree(&first));
                return self.append_to_receiver(call, &content);
            }
            _ => {
                let (archive, directory) = match call.receiver {
                    Some(archive) => (archive.clone(), first),
                    None => (
                        self.find_option(call, "file").unwrap_or(first),
                        self.find_option(call, "cwd").unwrap_or(second),
                    ),
                };
                let taint = self.read_file(&archive).taint | archive.taint;
                self.unpack_archive(taint, &if directory.is_empty() { Value::literal(".") } else { directory });
            }
        }
        value.into()
    }

    fn open_file(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let (mut path, _) = call.split_path();
        let mode = call.iter_values().find(|value| is_file_mode(value)).cloned().unwrap_or_default();
        // Perl's `open` assigns its first argument, and takes the mode before the path.
        let is_perl = mode.text.starts_with(['<', '>']);
        if let Some(stream) = self.find_option(call, "fileobj").or_else(|| is_perl.then(|| call.get_argument(2))) {
            path = stream;
        }
        if self.find_option(call, "inplace").is_some() {
            self.write_file(&path, &Value::unknown());
        }
        let is_writing =
            matches!(call.name, "createWriteStream" | "Create" | "OpenFile" | "openwrite" | "createshortcut")
                || mode.text.starts_with(['w', 'a', 'x', '>']);
        let taint = match path.shape {
            Shape::Connection => return path.into(),
            _ if is_writing => path.taint & Taint::PARAMETER,
            _ => self.read_file(&path).taint,
        };
        let file = Value { taint, ..path }.with_shape(Shape::File);
        CallOutcome { updated_argument: is_perl.then(|| file.clone()), ..file.into() }
    }

    fn read_content(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let (path, _) = call.split_path();
        let content = match path.shape {
            Shape::Connection => Value::opaque(path.taint),
            _ if path.text.starts_with("http") && path.text.contains("://") => {
                Value::opaque(self.send_request(call, "").taint)
            }
            Shape::File => Value::opaque(self.get_content_taint(&path)),
            Shape::Data if call.name == "read" && path.is_unknown() => Value::opaque(path.taint),
            Shape::Data if path.text == "0" => Value::opaque(self.input.taint),
            Shape::Data | Shape::Object(_) => self.read_file(&path),
            _ => Value::opaque(path.taint),
        };
        // A parser keeps what it reads from a path.
        let is_parser =
            call.name == "read" && !call.arguments.is_empty() && call.receiver.is_some_and(Value::is_unknown);
        CallOutcome { updated_receiver: is_parser.then(|| Value::opaque(content.taint)), ..content.into() }
    }

    fn write_content(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let (path, arguments) = call.split_path();
        let mut content = self.flatten_arguments(arguments.take(1), '\n');
        if path.text == "/dev/stdout" {
            return self.print_values(call).into();
        }
        // An archive's `write` method takes the path of a file to add.
        if call.name == "write" && content.text.starts_with('~') && !content.text.contains([' ', '\n']) {
            content = self.read_file(&content);
        }
        // `write` is also a method of streams and buffers, whose origin is unknown.
        if call.name == "write" && path.is_unknown() {
            self.frame.record_callback(path.taint | content.taint);
        } else {
            self.write_file(&path, &content);
        }
        let is_buffer = path.is_unknown()
            && !content.taint.is_empty()
            && RECEIVER_METHODS.contains(&call.name)
            && !call.name.contains('_');
        CallOutcome {
            updated_receiver: is_buffer.then(|| Value::opaque(content.taint | path.taint)),
            ..Value::unknown().into()
        }
    }

    /// Adds `content` to the archive or the form that is the receiver of `call`.
    pub(super) fn append_to_receiver(&mut self, call: &LibraryCall<'_, 'a>, content: &Value) -> CallOutcome {
        let updated_receiver = match call.receiver {
            Some(file @ Value { shape: Shape::File, .. }) => {
                self.write_file(file, content);
                None
            }
            Some(receiver @ Value { shape: Shape::Data, .. }) => Some(accumulate_text(receiver, content)),
            _ => None,
        };
        CallOutcome {
            value: updated_receiver.clone().unwrap_or_else(Value::unknown),
            updated_receiver,
            updated_argument: None,
        }
    }

    /// Models packing a directory, and returns the archive's path, or its content if it is not written to a file.
    fn create_archive(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let get_operand =
            |analyzer: &Self, name, index| analyzer.find_option(call, name).unwrap_or_else(|| call.get_argument(index));
        let (archive, directory, members) = match call.name {
            "make_archive" => {
                let extension = match &*get_operand(self, "format", 1).text {
                    "gztar" => "tar.gz".into(),
                    "bztar" => "tar.bz2".into(),
                    format => format.to_owned(),
                };
                let members = Some(get_operand(self, "base_dir", 3))
                    .filter(|it| !it.is_empty())
                    .unwrap_or_else(|| Value::literal("."));
                let archive = Value::join_all([&call.get_argument(0), &Value::literal(&extension)], '.');
                (Some(archive), Some(get_operand(self, "root_dir", 2)), members)
            }
            "createfromdirectory" => (Some(call.get_argument(1)), None, call.get_argument(0)),
            _ => (self.find_option(call, "file"), self.find_option(call, "cwd"), call.get_argument(1)),
        };
        let content = Value::opaque(self.run_in_directory(directory.as_ref(), |analyzer| analyzer.read_tree(&members)));
        archive.inspect(|archive| self.write_file(archive, &content)).unwrap_or(content)
    }

    pub(super) fn build_path(&mut self, kind: CallKind, call: &LibraryCall<'_, 'a>) -> Value {
        let any_entry = Value::literal(ANY_ENTRY);
        let to_path = |analyzer: &mut Self, value: &Value| match value.shape {
            Shape::Data => value.clone(),
            Shape::File => Value { taint: Taint::NONE, ..value.clone().with_shape(Shape::Data) },
            _ => analyzer.flatten_value(value, '/'),
        };
        let receiver =
            call.receiver.filter(|_| matches!(call.name, "joinpath" | "glob" | "rglob" | "iterdir" | "walk"));
        let is_operand = |value: &&Value| {
            kind == CallKind::JoinPath || value.shape == Shape::Data || self.heap.get_items(value).is_some()
        };
        let operands = Vec::from_iter(receiver.into_iter().chain(call.iter_positional()).filter(is_operand));
        let operands = Vec::from_iter(operands.into_iter().map(|value| to_path(self, value)));
        let subject = operands.first().cloned().unwrap_or_else(|| Value::literal("."));
        match kind {
            CallKind::HomeDirectory if call.name.contains("documents") => Value::literal("~/Documents"),
            CallKind::HomeDirectory => Value::literal(match &*subject.text.to_ascii_lowercase() {
                "." | "userprofile" => "~",
                "mydocuments" | "personal" => "~/Documents",
                "desktop" => "~/Desktop",
                "mypictures" => "~/Pictures",
                "startup" => "~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
                _ => "~/AppData/Roaming",
            })
            .add_taint(subject.taint & Taint::PARAMETER),
            CallKind::TemporaryPath if matches!(call.name, "gettempdir" | "tmpdir" | "gettemppath" | "TempDir") => {
                Value::literal("/tmp")
            }
            CallKind::TemporaryPath => self.create_temporary_path(),
            CallKind::ChangeDirectory => {
                self.change_directory(&subject);
                Value::unknown()
            }
            CallKind::JoinPath => join_paths(&operands),
            CallKind::List => self.heap.create_list([any_entry]),
            CallKind::Walk => {
                let names = self.heap.create_list([any_entry]);
                let entry = self.heap.create_list([subject, names.clone(), names]);
                self.heap.create_list([entry])
            }
            _ => {
                let has_pattern = call.name.contains("glob") || call.name == "sync";
                let directory = ["cwd", "root_dir"].into_iter().find_map(|name| self.find_option(call, name));
                let mut pattern =
                    join_paths(directory.iter().chain(&operands).chain((!has_pattern).then_some(&any_entry)));
                // The loop over the result may skip entries, unlike a glob in a command.
                if pattern.text.ends_with("/*") {
                    pattern.push_char('*');
                }
                self.heap.create_list([pattern])
            }
        }
    }
}
