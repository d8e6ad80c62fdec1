//! Models of the calls that run code: child processes, `eval`, dynamic imports, reflection and callbacks.

use super::LibraryCall;
use crate::code::Language;
use crate::flow::TaintAnalyzer;
use crate::flow::effects::Executor;
use crate::flow::heap::ObjectKind;
use crate::flow::models::{CallKind, MODELS};
use crate::flow::taint::Taint;
use crate::flow::value::Argument;
use crate::flow::value::{ITEM_SEPARATOR, Shape, TAINTED_PLACEHOLDER, Value};
use crate::rules::rule;

/// The methods that call their callback with each item of their receiver.
const ITERATING_METHODS: [&str; 9] =
    ["forEach", "foreach", "map", "flatMap", "filter", "find", "some", "every", "reduce"];
/// The number of parameters of a callback that receive data. A Node.js callback gets an error first.
const CALLBACK_ARGUMENT_COUNT: usize = 2;

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn evaluate_string(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        // The earlier arguments of `Function` are parameter names.
        let code = if call.name == "Function" { call.iter_values().next_back() } else { call.iter_values().next() };
        let code = self.flatten_value(code.unwrap_or(call.callee), '\n');
        // PowerShell's usual way to pass arguments to an installer is to make it a script block.
        self.check_tainted_execution(
            code.taint,
            if call.name == "create" { Executor::Shell } else { Executor::Function },
        );
        let code = Value { taint: code.taint - Taint::UNTRUSTED_CONTENT, ..code };
        Value::opaque(self.analyze_code_string(self.frame.language, &code, &[], &Value::default()))
    }

    pub(super) fn import_dynamically(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let module =
            call.get_argument(usize::from(matches!(call.name, "spec_from_file_location" | "SourceFileLoader")));
        if call.name == "createRequire" {
            return self.resolve_global("require");
        } else if module.text.starts_with("http") && module.text.contains("://") {
            let response_taint = self.send_data(&module.text, module.taint, module.taint);
            if response_taint.has_label(Taint::UNTRUSTED_HOST) {
                self.check_tainted_execution(response_taint, Executor::Function);
            }
        } else if module.text.starts_with("data:") {
            let has_payload = module.text.split_once(";base64,").is_some_and(|(_, payload)| {
                payload.starts_with(|c: char| c.is_ascii_alphanumeric()) && !payload.contains(' ')
            });
            let encoding_taint = if has_payload { Taint::DECODED } else { Taint::NONE };
            self.check_tainted_execution(module.taint | encoding_taint, Executor::Function);
        } else if !module.text.ends_with(".json") {
            let taint = self.get_written_content(&module).taint;
            self.check_tainted_execution(taint | (module.taint & Taint::PARAMETER), Executor::Function);
        }
        match module.as_literal() {
            Some(name) if self.frame.language == Language::Python => self.import_module(&name.replace('.', "/")),
            name => self.import_module(name.unwrap_or_default()),
        }
    }

    /// Returns the program and the arguments that `call` runs, or a single command line.
    fn list_command_words(&mut self, call: &LibraryCall<'_, 'a>) -> Vec<Value> {
        let operand_count = match call.name {
            "popen" | "Popen" | "run" | "call" | "exec_command" | "proc_open" => 1,
            "exec" | "execSync" if !matches!(self.frame.language, Language::Other(_)) => 1,
            _ => usize::MAX,
        };
        let named_operands = ["args", "cmd", "command"].into_iter().filter_map(|name| self.find_option(call, name));
        let operands = Vec::from_iter(call.iter_positional().take(operand_count).cloned().chain(named_operands));
        let mut words = Vec::new();
        for operand in &operands {
            match operand.shape {
                Shape::Object(_) if self.heap.get_items(operand).is_some() => words.extend(self.list_items(operand)),
                Shape::Object(_) | Shape::Function { .. } | Shape::Environment => {}
                Shape::Data if !words.is_empty() => words.push(operand.clone()),
                Shape::Data => words.extend(self.list_items(operand)),
                _ => words.push(self.flatten_value(operand, ' ')),
            }
        }
        // These take the program and then its whole argument vector.
        if (call.name.starts_with("execv") || call.name.starts_with("execl")) && words.len() > 1 {
            words.remove(1);
        }
        words
    }

    pub(super) fn spawn_process(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let mut words = self.list_command_words(call);
        if matches!(call.name, "fork" | "Worker") {
            words.insert(0, Value::literal("node"));
        }
        let input =
            ["input", "stdin", "stdio"].into_iter().find_map(|name| self.find_option(call, name)).unwrap_or_default();
        let is_stream = input.shape != Shape::Data;
        let input = self.flatten_value(&input, ' ');
        let directory = self.find_option(call, "cwd");
        let uses_shell = words.len() == 1
            || self.find_option(call, "shell").is_some() && words.first().is_some_and(|it| it.text.contains(' '));
        let taint = self.run_in_directory(directory.as_ref(), |analyzer| match words.first() {
            _ if is_stream && input.taint.has_label(Taint::SOCKET) => {
                analyzer.report_flow(rule!("remote-shell"), input.taint.get_origin(Taint::SOCKET));
                Taint::NONE
            }
            Some(program) if program.text.starts_with(TAINTED_PLACEHOLDER) && !program.text.contains('/') => {
                analyzer.check_tainted_execution(program.taint, Executor::Function);
                Taint::NONE
            }
            Some(program) if uses_shell && program.text.contains([' ', '\n', '|', ';']) => {
                analyzer.analyze_code_string(Language::Shell, &Value::join_all(&words, ' '), &[], &input)
            }
            _ => analyzer.analyze_nested_command(&words, &input).taint,
        });
        // The streams of a shell can reach a socket through a subclass or a server framework.
        let is_bare_shell = matches!(&*words, [program] if matches!(program.file_name(), "sh" | "bash" | "zsh"));
        if (is_bare_shell || taint.has_label(Taint::SHELL_SESSION)) && self.is_in_script(&MODELS.contents.socket) {
            self.report_finding(rule!("remote-command"));
        }
        Value { taint, ..Value::join_all(words.iter().take(8), ITEM_SEPARATOR) }.with_shape(Shape::Process)
    }

    /// Models writing `content` to the standard input of `process`. Returns its output.
    pub(super) fn write_to_process(&mut self, process: &Value, content: &Value) -> Value {
        if content.is_empty() {
            return Value::opaque(process.taint);
        }
        let words = Vec::from_iter(process.text.split([ITEM_SEPARATOR, ' ']).map(Value::literal));
        let content = self.flatten_value(content, '\n');
        Value::opaque(self.analyze_nested_command(&words, &content).taint | process.taint)
    }

    pub(super) fn call_reflectively(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let Some(callee) = call.receiver else {
            let key = call.get_argument(1);
            return self.get_member(&call.get_argument(0), key.as_literal(), &key);
        };
        let arguments = match call.name {
            "apply" => self.list_items(&call.get_argument(1)).into_iter().map(Argument::from).collect(),
            "call" => call.arguments.get(1..).unwrap_or_default().to_vec(),
            _ => call.arguments.to_vec(),
        };
        self.call_value(callee, &arguments).add_taint(callee.taint)
    }

    /// Registers the listener of `on(name, listener)`, or calls the listeners for `emit(name, data)`.
    pub(super) fn dispatch_event(&mut self, call: &LibraryCall<'_, 'a>) {
        let [name, operand] = [0, 1].map(|index| call.get_argument(index));
        let Some(name) = self.intern_key(&name) else { return };
        let key = (self.location.position.document_index, name);
        if call.name != "emit" {
            self.event_listeners.insert(key, operand);
        } else if let Some(listener) = self.event_listeners.get(&key).filter(|_| !operand.taint.is_empty()).cloned() {
            self.call_value(&listener, &[operand.into()]);
        }
    }

    /// Models `new Promise(executor)`, and returns the value that the promise resolves to.
    pub(super) fn run_promise_executor(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let results = self.heap.create_object(ObjectKind::List, None);
        let resolver = Value::from_shape(Shape::Resolver(results));
        self.call_value(&call.get_argument(0), &[resolver.into()]);
        self.join_items(&Value::from_shape(Shape::Object(results)))
    }

    /// Calls the functions that `call` passes to a library. `result` is the value of the call without them.
    pub(super) fn run_callbacks(&mut self, call: &LibraryCall<'_, 'a>, mut result: Value) -> Value {
        // The last argument may be a callback that the caller of this function supplies.
        if let Some(last) =
            call.iter_values().skip(1).next_back().filter(|last| last.is_unknown() && !result.taint.is_empty())
        {
            self.frame.record_callback(last.taint);
        }
        for (index, callback) in call.iter_values().enumerate() {
            let is_chained = matches!(call.name, "then" | "map" | "flatMap" | "forEach" | "on");
            if !matches!(callback.shape, Shape::Function { .. } | Shape::Resolver(_))
                && !(is_chained && matches!(callback.shape, Shape::Builtin(_) | Shape::Connection) && index == 0)
            {
                continue;
            }
            let mut outputs = Vec::new();
            for (call_index, arguments) in self.list_callback_arguments(call, index, &result).into_iter().enumerate() {
                let run_callback = |analyzer: &mut Self| analyzer.call_value(callback, &arguments);
                outputs.push(if call_index == 0 { run_callback(self) } else { self.repeat_analysis(run_callback) });
            }
            let output_taint: Taint = outputs.iter().map(|output| self.heap.get_deep_taint(output)).collect();
            result = match call.name {
                "then" if index == 0 => outputs.pop().unwrap_or_default(),
                "map" | "flatMap" => self.heap.create_list(outputs),
                "tool" | "registerTool" | "setRequestHandler" => {
                    self.expose_passage(output_taint);
                    result
                }
                "then" | "on" | "once" | "filter" | "find" | "sort" => result,
                _ if result.shape == Shape::Data => result.add_taint(output_taint),
                _ => result,
            };
        }
        result
    }

    /// Returns the arguments of each call that `call` makes to the callback at `index`.
    fn list_callback_arguments(
        &mut self,
        call: &LibraryCall<'_, 'a>,
        index: usize,
        result: &Value,
    ) -> Vec<Vec<Argument<'a>>> {
        let is_method = call.receiver.is_some_and(|receiver| receiver.shape != Shape::Data || !receiver.is_unknown());
        let collection = if is_method { call.receiver.cloned() } else { call.iter_values().nth(index + 1).cloned() };
        if let Some(collection) = collection.filter(|_| ITERATING_METHODS.contains(&call.name)) {
            let accumulator = (call.name == "reduce").then(|| call.get_argument(1));
            let to_arguments = |item| accumulator.clone().into_iter().chain([item]).map(Argument::from).collect();
            return self.select_iterations(&collection).into_iter().map(to_arguments).collect();
        }
        // A thread or a timer passes the arguments that follow the function.
        let forwarded = match self.find_option(call, "args") {
            Some(arguments) => self.list_items(&arguments),
            None if call.kind.is_none() && call.name != "then" => {
                call.iter_positional().skip(index + 1 + usize::from(call.name == "setTimeout")).cloned().collect()
            }
            None => Vec::new(),
        };
        let data = match (call.kind, call.name) {
            (Some(CallKind::Identity | CallKind::Stringify), _) | (None, "on" | "once")
                if result.shape != Shape::Connection =>
            {
                Value::opaque(self.get_content_taint(result))
            }
            _ => result.clone(),
        };
        let values = if forwarded.is_empty() { vec![data; CALLBACK_ARGUMENT_COUNT] } else { forwarded };
        vec![values.into_iter().map(Argument::from).collect()]
    }
}
