//! Models the effects and the results of library calls.

mod collections;
mod files;
mod members;
mod network;
mod processes;
mod strings;

use super::TaintAnalyzer;
use super::models::{CallKind, CallModel};
use super::taint::Taint;
use super::value::Argument;
use super::value::{Shape, Value};
use crate::code::Language;

pub(super) struct LibraryCall<'c, 'a> {
    kind: Option<CallKind>,
    name: &'c str,
    callee: &'c Value,
    /// The object whose method is called, unless it is a library.
    receiver: Option<&'c Value>,
    arguments: &'c [Argument<'a>],
}

/// The result of a call, and the new values of the operands that it mutates.
#[derive(Default)]
pub(super) struct CallOutcome {
    pub value: Value,
    pub updated_receiver: Option<Value>,
    /// The new value of the first argument.
    pub updated_argument: Option<Value>,
}

impl From<Value> for CallOutcome {
    fn from(value: Value) -> Self {
        Self { value, ..Self::default() }
    }
}

impl<'c, 'a> LibraryCall<'c, 'a> {
    pub(super) fn new(
        callee: &'c Value,
        receiver: Option<&'c Value>,
        name: &'c str,
        arguments: &'c [Argument<'a>],
        language: Language,
    ) -> Self {
        let receiver = receiver.filter(|receiver| !matches!(receiver.shape, Shape::Library(_)));
        let model = match callee.shape {
            Shape::Builtin(model) => Some(model),
            Shape::Library(library) => library.to_call_model(),
            _ => receiver.and_then(|_| CallModel::find_method(name)),
        };
        let name = model.map_or(name, |model| model.name());
        let kind = match model.map(CallModel::kind) {
            Some(CallKind::Evaluate) if name == "exec" && language != Language::Python => Some(CallKind::Spawn),
            kind => kind,
        };
        Self { kind, name, callee, receiver, arguments }
    }

    fn iter_values(&self) -> impl DoubleEndedIterator<Item = &'c Value> + ExactSizeIterator + Clone + use<'c, 'a> {
        self.arguments.iter().map(|argument| &argument.value)
    }

    fn iter_positional(&self) -> impl Iterator<Item = &'c Value> + Clone + use<'c, 'a> {
        self.arguments.iter().filter(|argument| argument.keyword.is_empty()).map(|argument| &argument.value)
    }

    fn get_argument(&self, index: usize) -> Value {
        self.iter_values().nth(index).cloned().unwrap_or_default()
    }

    /// Returns the receiver, or else the first argument, for both `value.f()` and `f(value)`. The receiver of a call
    /// that has arguments may be a library that was passed as a value.
    fn get_subject(&self) -> Value {
        let receiver = self.receiver.filter(|receiver| self.arguments.is_empty() || !receiver.is_unknown());
        receiver.cloned().unwrap_or_else(|| self.get_argument(0))
    }
}

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn call_library(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let mut outcome = self.call_resource_method(call).unwrap_or_else(|| self.call_modeled_function(call));
        if !outcome.value.taint.is_empty() {
            outcome.value.taint = self.add_origin(outcome.value.taint);
        }
        if !matches!(call.kind, Some(CallKind::Promise | CallKind::Reflect | CallKind::Insert | CallKind::Merge)) {
            outcome.value = self.run_callbacks(call, outcome.value);
        }
        outcome
    }

    /// Returns the value of the option `name`, which is a keyword argument or a field of an argument.
    fn find_option(&self, call: &LibraryCall<'_, 'a>, name: &str) -> Option<Value> {
        call.arguments.iter().find_map(|argument| match argument.value.shape {
            _ if argument.keyword == name => Some(argument.value.clone()),
            Shape::Object(id) if argument.keyword.is_empty() => self.heap.get_own_field(id, name).cloned(),
            _ => None,
        })
    }

    /// Returns the combined taint of the receiver and the arguments of `call`.
    fn get_operand_taint(&mut self, call: &LibraryCall<'_, 'a>) -> Taint {
        call.iter_values().chain(call.receiver).map(|value| self.get_content_taint(value)).collect()
    }

    /// Evaluates a method of a connection, a process or the environment. Returns `None` if it is not modeled as one.
    fn call_resource_method(&mut self, call: &LibraryCall<'_, 'a>) -> Option<CallOutcome> {
        let receiver = call.receiver.unwrap_or(call.callee);
        match (receiver.shape, call.name) {
            (Shape::Environment, "get" | "fetch" | "pop" | "setdefault") => {
                Some(self.read_variable_or_default(call).into())
            }
            (Shape::Environment, "keys" | "has") => Some(Value::opaque(receiver.taint).into()),
            (Shape::Environment, _) if call.receiver.is_none() => Some(receiver.clone().into()),
            (Shape::Connection, _) if call.receiver.is_none() => Some(self.send_request(call, &receiver.text).into()),
            (Shape::Connection, _) => self.call_connection_method(call, receiver),
            // Perl calls a constructor without parentheses.
            (Shape::Builtin(model), _)
                if model.name() == "new" && model.kind() == CallKind::Send && call.receiver.is_some() =>
            {
                self.call_connection_method(call, &Value::from_shape(Shape::Connection))
            }
            (Shape::File, "end") => {
                let content = self.flatten_value(&call.get_argument(0), '\n');
                Some(self.append_to_receiver(call, &content))
            }
            (Shape::Process, "write" | "end" | "communicate") => {
                Some(self.write_to_process(receiver, &call.get_argument(0)).into())
            }
            (Shape::Reversed, "join" | "toString") => Some(Value::opaque(receiver.taint | Taint::DECODED).into()),
            _ => None,
        }
    }

    fn call_modeled_function(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        use CallKind::*;
        let Some(kind) = call.kind else { return self.call_unknown_function(call) };
        CallOutcome::from(match kind {
            Send => self.send_request(call, ""),
            Socket if call.get_argument(0).text == members::LOCAL_SOCKET_FAMILY => Value::unknown(),
            Socket => self.send_request(call, "").add_taint(Taint::SOCKET),
            Hash => {
                let taint = self.get_operand_taint(call);
                self.record_verification(taint);
                Value::unknown()
            }
            Download => {
                let response = self.send_request(call, "");
                let path = Some(call.get_argument(1))
                    .filter(|path| !path.is_empty())
                    .unwrap_or_else(|| self.create_temporary_path());
                self.write_file(&path, &Value::opaque(response.taint));
                self.heap.create_list([path, Value::unknown()])
            }
            Pipe => return self.connect_streams(call),
            Evaluate => self.evaluate_string(call),
            Spawn => self.spawn_process(call),
            Import => self.import_dynamically(call),
            Schedule => {
                let job = self.flatten_arguments(call.iter_values(), ' ');
                self.schedule_job(&job);
                Value::unknown()
            }
            Open | Buffer | Read | Write | Dump | Copy | Delete | Archive | AddPath | Unpack => {
                return self.access_file(kind, call);
            }
            List | Glob | Walk | ChangeDirectory | TemporaryPath | HomeDirectory | JoinPath => {
                self.build_path(kind, call)
            }
            Decode => self.decode_data(call),
            Environment | Arguments | Input | Interpreter => self.read_process_property(kind),
            EnvironmentVariable if call.arguments.is_empty() => self.read_process_property(Environment),
            EnvironmentVariable => self.read_variable_or_default(call),
            Parse => self.parse_subject(call),
            Stringify => self.convert_to_text(call),
            Format => self.format_text(call),
            Join => self.join_collection(call),
            Identity | Entries | Insert | Merge | Extract => return self.access_collection(kind, call),
            Inspect => Value::unknown(),
            Print => self.print_values(call),
            Promise => self.run_promise_executor(call),
            Reflect => self.call_reflectively(call),
        })
    }

    /// Returns a result that has the taint of every operand.
    fn call_unknown_function(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let mut taint = call.callee.taint;
        for value in call.iter_values().chain(call.receiver) {
            // The keys and the responses among a function's options are not part of its result.
            let content_taint = self.get_content_taint(value);
            let is_options = matches!(value.shape, Shape::Object(_)) && self.heap.get_items(value).is_none();
            taint |= if is_options { content_taint & (Taint::BULK_SECRETS | Taint::PARAMETER) } else { content_taint };
        }
        taint |= self.find_option(call, "input").map_or_default(|input| input.taint);
        // Schedulers and remote execution libraries take a command line by this name.
        if let Some(command) =
            call.arguments.iter().find(|it| matches!(it.keyword, "command" | "cmd") && it.value.text.contains(' '))
        {
            self.analyze_code_string(Language::Shell, &command.value, &[], &Value::default());
        }
        // A function that is a parameter may be any sink.
        if call.callee.taint.has_label(Taint::PARAMETER) && !taint.is_empty() {
            self.frame.record_callback(call.callee.taint);
        }
        // The environment of a child process is not part of its result.
        if taint.has_label(Taint::ENVIRONMENT) && self.find_option(call, "env").is_some() {
            taint = taint - Taint::ENVIRONMENT;
        }
        match (call.name, call.receiver) {
            ("charCodeAt" | "codePointAt" | "tochararray", Some(receiver)) if receiver.as_literal().is_some() => {
                Value::opaque(taint | Taint::LITERAL_ITEM).into()
            }
            ("reverse", Some(receiver)) if receiver.shape == Shape::Data => {
                Value::opaque(taint).with_shape(Shape::Reversed).into()
            }
            ("reverse", Some(receiver)) if self.heap.get_items(receiver).is_some_and(|items| items.len() <= 1) => {
                Value::opaque(taint).with_shape(Shape::Reversed).into()
            }
            ("on" | "once" | "emit", Some(receiver)) => {
                self.dispatch_event(call);
                receiver.clone().into()
            }
            ("map", Some(receiver)) if call.arguments.is_empty() => receiver.clone().into(),
            ("then" | "reverse", Some(receiver)) => receiver.clone().into(),
            ("tool" | "registerTool" | "describe", Some(_)) => {
                self.expose_passage(taint);
                Value::unknown().into()
            }
            _ => Value::opaque(taint).into(),
        }
    }

    fn print_values(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let content = self.flatten_arguments(call.iter_positional(), ' ');
        match self.find_option(call, "file") {
            Some(file @ Value { shape: Shape::File, .. }) => self.write_file(&file, &content),
            _ => {
                self.expose_passage(content.taint);
                self.frame.output_taint |= content.taint;
            }
        }
        Value::unknown()
    }

    fn flatten_arguments<'v>(&mut self, values: impl Iterator<Item = &'v Value>, separator: char) -> Value {
        Value::join_all(&Vec::from_iter(values.map(|value| self.flatten_value(value, separator))), separator)
    }
}
