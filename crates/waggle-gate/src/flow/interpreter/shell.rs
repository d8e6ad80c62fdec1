//! Evaluates the statements of shell and PowerShell, whose value is their output.

use super::Invocation;
use crate::code::{ExecutionContext, Language};
use crate::flow::TaintAnalyzer;
use crate::flow::heap::ObjectKind;
use crate::flow::value::Argument;
use crate::flow::value::{Shape, Value};
use crate::syntax::ir::{ARGUMENTS_VARIABLE, Binding, COMMAND_SUFFIX, Command, Node, Redirected, Redirection};

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn evaluate_block(&mut self, statements: &'a [Node<'a>]) -> Value {
        let mut output = Value::default();
        for statement in statements {
            let value = self.evaluate_node(statement);
            if output.is_empty() {
                output = value.add_taint(output.taint);
            } else if !value.is_empty() {
                output = self.flatten_value(&output, '\n');
                output.push_char('\n');
                output.push(&self.flatten_value(&value, '\n'));
            }
        }
        output
    }

    pub(super) fn evaluate_pipeline(&mut self, stages: &'a [Node<'a>]) -> Value {
        let outer_input = self.input.clone();
        for stage in stages {
            self.input = self.evaluate_node(stage);
        }
        std::mem::replace(&mut self.input, outer_input)
    }

    pub(super) fn evaluate_redirected(&mut self, redirected: &'a Redirected<'a>) -> Value {
        let (outer_input, was_suppressed) = (self.input.clone(), self.location.is_output_suppressed);
        let mut output_paths = Vec::new();
        for redirection in redirected.redirections {
            match redirection {
                Redirection::InputFile(path) => {
                    let path = self.evaluate_node(path);
                    self.set_offset(redirected.offset);
                    self.input = self.read_file(&path);
                }
                Redirection::InputText(text) => self.input = self.evaluate_node(text),
                Redirection::OutputFile(path) => output_paths.push(self.evaluate_node(path)),
                Redirection::Suppressed => self.location.is_output_suppressed = true,
            }
        }
        let output = self.evaluate_node(&redirected.body);
        self.set_offset(redirected.offset);
        output_paths.retain(|path| !matches!(&*path.text, "/dev/stdout" | "/dev/stderr"));
        for path in &output_paths {
            let content = self.flatten_value(&output, '\n');
            self.write_file(path, &content);
        }
        (self.input, self.location.is_output_suppressed) = (outer_input, was_suppressed);
        if output_paths.is_empty() { output } else { Value::default() }
    }

    pub(super) fn evaluate_command(&mut self, command: &'a Command<'a>) -> Value {
        let mut words = Vec::with_capacity(command.words.len());
        for node in command.words {
            let value = self.evaluate_node(node);
            match (node, value.shape) {
                // Splatting passes each field as a named parameter.
                (Node::Spread(_), Shape::Object(id)) if self.heap[id].kind == ObjectKind::Record => {
                    for Argument { keyword, value } in self.spread_arguments(value) {
                        words.extend([Value::literal(&["-", keyword].concat()), value]);
                    }
                }
                (Node::Spread(_), _) => words.extend(self.expand_value(value)),
                _ => words.push(value),
            }
        }
        self.set_offset(command.offset);
        let execution_context = self.location.execution_context;
        if command.is_doubtful && execution_context == ExecutionContext::Documented {
            self.location.execution_context = ExecutionContext::Inferred;
        }
        let input = self.input.clone();
        let output = self.call_command(&words, &input).unwrap_or_else(|| self.analyze_command(&words, &input));
        self.location.execution_context = execution_context;
        Value { taint: self.add_origin(output.taint), ..output }
    }

    /// Returns the output of the shell function or script block that `words` call, or `None` if they call a program.
    fn call_command(&mut self, words: &[Value], input: &Value) -> Option<Value> {
        let (first_word, words) = match words {
            [dot, block, words @ ..] if dot.text == "." && block.shape != Shape::Data => (block, words),
            _ => words.split_first()?,
        };
        let is_powershell = self.frame.language == Language::PowerShell;
        let callee = match first_word.shape {
            Shape::Data if self.functions.command_variables.is_empty() => return None,
            Shape::Data => {
                let name =
                    if is_powershell { first_word.text.to_ascii_lowercase() } else { first_word.text.to_string() };
                self.get_variable(&(name + COMMAND_SUFFIX))?.shape
            }
            shape => shape,
        };
        let Shape::Function { closure, .. } = callee else { return None };
        let arguments = if is_powershell {
            self.bind_named_arguments(words)
        } else {
            words.iter().cloned().map(Argument::from).collect()
        };
        // A function that wraps a program of the same name calls that program.
        (self.frame.closure != Some(closure) || first_word.shape != Shape::Data).then(|| {
            self.call_closure(closure, Invocation { receiver: None, arguments: &arguments, input: Some(input) })
        })
    }

    /// Converts each `-Name value` in `words` to a keyword argument.
    pub(super) fn bind_named_arguments(&mut self, words: &[Value]) -> Vec<Argument<'a>> {
        let mut arguments = Vec::new();
        let mut keyword = "";
        for word in words {
            match word.as_literal().and_then(|word| word.strip_prefix('-')).filter(|name| !name.contains(' ')) {
                Some(name) => keyword = self.arena.alloc_str(&name.to_ascii_lowercase()),
                None => arguments.push(Argument { keyword: std::mem::take(&mut keyword), value: word.clone() }),
            }
        }
        arguments
    }

    /// Drops the first argument of the current function, as `shift` does.
    pub(in crate::flow) fn shift_arguments(&mut self) {
        if let Some(Shape::Object(arguments)) = self.get_variable(ARGUMENTS_VARIABLE).map(|it| it.shape) {
            self.heap.remove_first_item(arguments);
        }
    }

    /// Assigns `value` to the shell variable that `name` evaluates to.
    pub(in crate::flow) fn assign_named_variable(&mut self, name: &Value, value: Value) {
        if let Some(name) = self.intern_key(name) {
            self.set_variable(name, value, Binding::Existing);
        }
    }
}
