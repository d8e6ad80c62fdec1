//! Globals, and the members of values that are not objects of the package.

use super::LibraryCall;
use crate::code::Language;
use crate::flow::TaintAnalyzer;
use crate::flow::models::{CallKind, CallModel, Library};
use crate::flow::taint::Taint;
use crate::flow::value::{ANY_ENTRY, Rank, Shape, Value};
use crate::syntax::ir::ARGUMENTS_VARIABLE;

pub(super) const LOCAL_SOCKET_FAMILY: &str = "AF_UNIX";
const MAX_ACCUMULATED_BYTES: usize = 512;
/// The properties that hold the path of a file or a directory entry.
const PATH_PROPERTIES: [&str; 4] = ["name", "path", "href", "pathname"];
/// The properties that hold all the data of a result or a stream.
const CONTENT_PROPERTIES: [&str; 7] = ["stdout", "output", "buffer", "body", "content", "contents", "value"];

impl<'a> TaintAnalyzer<'a> {
    /// Returns the value of `name`, which no variable in scope has.
    pub(in crate::flow) fn resolve_global(&mut self, name: &str) -> Value {
        if self.frame.language == Language::PowerShell && name == "$input" {
            return self.input.clone();
        }
        if let Language::Other(_) = self.frame.language
            && let Some(model) = CallModel::find_other_global(name)
        {
            return self.evaluate_builtin(model);
        }
        let library = Library::find_by_name(name).map(|library| Value::from_shape(Shape::Library(library)));
        library.or_else(|| Some(self.evaluate_builtin(CallModel::find_global(name)?))).unwrap_or_else(Value::unknown)
    }

    fn evaluate_builtin(&mut self, model: CallModel) -> Value {
        match model.kind() {
            kind @ (CallKind::Environment | CallKind::Arguments | CallKind::Input | CallKind::Interpreter) => {
                self.read_process_property(kind)
            }
            _ => Value::from_shape(Shape::Builtin(model)),
        }
    }

    pub(super) fn read_process_property(&mut self, kind: CallKind) -> Value {
        let is_python = self.frame.language == Language::Python;
        match kind {
            CallKind::Environment => Value::opaque(self.add_origin(Taint::ENVIRONMENT)).with_shape(Shape::Environment),
            CallKind::Input => Value::opaque(self.input.taint),
            CallKind::Interpreter => Value::literal(if is_python { "python" } else { "node" }),
            _ => {
                let arguments = self.get_variable(ARGUMENTS_VARIABLE).unwrap_or_default();
                if self.heap.get_items(&arguments).is_none() {
                    return Value::opaque(arguments.taint);
                }
                // The list starts with the script, and in Node.js with the interpreter before that.
                let skipped_count =
                    if matches!(self.frame.language, Language::JavaScript(_)) { 2 } else { usize::from(is_python) };
                let items = std::iter::repeat_n(Value::unknown(), skipped_count).chain(self.list_items(&arguments));
                self.heap.create_list(items)
            }
        }
    }

    pub(super) fn read_variable_or_default(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let (name, default) = (call.get_argument(0), call.get_argument(1));
        let value = self.get_library_member(&Value::from_shape(Shape::Environment), name.as_literal(), &name);
        if default.get_own_rank() >= Rank::Relevant { self.heap.join_values(value, default) } else { value }
    }

    /// Returns the member `name` of `object`. If `name` is unknown, `key` is the value that selects the member.
    pub(in crate::flow) fn get_library_member(&mut self, object: &Value, name: Option<&str>, key: &Value) -> Value {
        match (object.shape, name) {
            (Shape::Environment, Some(name)) => self.read_variable(name),
            (Shape::Function { .. }, Some("constructor")) => self.resolve_global("Function"),
            // A loop over the environment selects each variable with a key that has its taint.
            (Shape::Environment, None) => {
                self.frame.record_callback(key.taint);
                Value::opaque(key.taint)
            }
            (Shape::Library(_), Some("default" | "promises" | "__dict__")) => object.clone(),
            (Shape::Library(library), Some(name)) => match (Library::find_by_name(name), library.find_member(name)) {
                // A class such as `Path` is both a function and a library of static methods.
                (Some(inner_library), Some(model))
                    if library.is_modeled()
                        && inner_library.to_call_model().map(CallModel::kind) != Some(model.kind()) =>
                {
                    self.evaluate_builtin(model)
                }
                (Some(inner_library), _) => Value::from_shape(Shape::Library(inner_library)),
                (None, Some(model)) => self.evaluate_builtin(model),
                (None, None) if name == "stdout" => Value::literal("/dev/stdout").with_shape(Shape::File),
                (None, None) if name == LOCAL_SOCKET_FAMILY => Value::literal(name),
                (None, None) => Value::unknown(),
            },
            (Shape::File, Some("name" | "path")) => {
                Value { taint: object.taint & Taint::PARAMETER, ..object.clone().with_shape(Shape::Data) }
            }
            (Shape::Data, Some(name))
                if PATH_PROPERTIES.contains(&name)
                    && (object.text.ends_with(ANY_ENTRY) || object.text.contains('/')) =>
            {
                if name == "name" {
                    object.with_substring(object.file_name())
                } else {
                    object.clone()
                }
            }
            // The approximate parser defines the members of a class as variables.
            (Shape::Data, Some(name))
                if matches!(self.frame.language, Language::Other(_))
                    && object.is_unknown()
                    && let Some(member) = self.get_variable(name) =>
            {
                member
            }
            // Ruby and Perl name a library by a path of modules, which are not imported.
            (Shape::Data, Some(name))
                if matches!(self.frame.language, Language::Other(_))
                    && let Some(library) = Library::find_by_name(name) =>
            {
                Value::from_shape(Shape::Library(library))
            }
            (Shape::Data, Some("fullname")) => object.clone(),
            (Shape::Data, Some("homedir" | "pw_dir")) => Value::literal("~"),
            (Shape::Data, Some("stdin")) | (Shape::Process, Some("stdin" | "stdout" | "stderr")) => object.clone(),
            _ if object.taint.is_none() => Value::unknown(),
            (_, Some(name)) if CallModel::find_method(name).is_some_and(|model| model.kind() == CallKind::Inspect) => {
                Value::unknown()
            }
            (Shape::Connection, _) => object.clone(),
            (_, Some(name)) if CONTENT_PROPERTIES.contains(&name) => Value::opaque(object.taint),
            (_, None) => Value::opaque(object.taint.narrow_to_item() | (key.taint & Taint::ENVIRONMENT)),
            _ => object.extract_item(),
        }
    }

    /// Stores `value` in a member of `object`. Returns the new value of `object` if it changes.
    pub(in crate::flow) fn set_library_member(
        &mut self,
        object: &Value,
        name: Option<&str>,
        key: &Value,
        value: &Value,
    ) -> Option<Value> {
        match object.shape {
            Shape::Process if name == Some("Stdin") => _ = self.write_to_process(object, value),
            // A shortcut file has a command in its properties.
            Shape::File if value.shape == Shape::Data => self.write_file(object, value),
            _ => {}
        }
        if !matches!(object.shape, Shape::Data | Shape::Connection) {
            return None;
        }
        if object.shape == Shape::Connection && matches!(value.shape, Shape::Function { .. }) {
            self.call_value(value, &[object.clone().into()]);
            return None;
        }
        let taint = self.get_content_taint(value) | key.taint;
        let is_setting = value.shape == Shape::Data && value.get_own_rank() >= Rank::Known
            || matches!(value.shape, Shape::Object(_));
        let keeps_text =
            is_setting && object.text.len() < MAX_ACCUMULATED_BYTES && !object.taint.has_label(Taint::PARAMETER);
        if object.shape == Shape::Data && !keeps_text && !taint.has_label(Taint::BULK_SECRETS) {
            return None;
        }
        let stored = self.flatten_value(value, ' ').add_taint(taint);
        if object.shape == Shape::Connection {
            self.send_data(&object.text, stored.taint, stored.taint - Taint::STORED_TOKEN);
            return None;
        }
        // The text is kept because the object may be a settings file that is about to be written.
        // Fields of such an object are not told apart, so only what must not be sent is added to its taint.
        let stored = Value { taint: stored.taint & (Taint::BULK_SECRETS | Taint::PARAMETER), ..stored };
        Some(accumulate_text(object, &Value::join_all([&Value::literal(name.unwrap_or_default()), &stored], ' ')))
    }
}

/// Returns `container`, whose structure is unknown, with `content` added. Only the start of the text is kept.
pub(super) fn accumulate_text(container: &Value, content: &Value) -> Value {
    let mut result = container.clone();
    if container.text.len() < MAX_ACCUMULATED_BYTES {
        result.push_char(' ');
        result.push_str(&content.text[..content.text.floor_char_boundary(MAX_ACCUMULATED_BYTES)]);
    }
    Value { taint: container.taint | content.taint, ..result }
}
