//! Evaluates the body of a function in a new frame.

use super::Frame;
use super::functions::{Closure, Invocation, Summary};
use crate::code::Language;
use crate::flow::TaintAnalyzer;
use crate::flow::heap::ObjectKind;
use crate::flow::taint::Taint;
use crate::flow::value::{Argument, ClosureId, Shape, Value};
use crate::syntax::ir::{Binding, FunctionKind, Node, RECEIVER_VARIABLE};

/// The maximum number of arguments that are matched with parameters by keyword.
const MAX_KEYWORD_ARGUMENTS: usize = 64;

impl<'a> TaintAnalyzer<'a> {
    /// Runs `id`, which was parsed from a string, in the current working directory. Returns the taint of its output.
    pub(super) fn run_evaluated_code(&mut self, id: ClosureId, invocation: Invocation<'_, 'a>) -> Taint {
        let summary = self.run_closure(id, Some(invocation), Taint::NONE, self.frame.context_key);
        self.frame.record_use(Taint::PARAMETER, summary.parameter_use);
        summary.value.taint
    }

    /// Evaluates the body of `id` for `invocation`, or for unknown arguments if that is `None`.
    pub(super) fn run_closure(
        &mut self,
        id: ClosureId,
        invocation: Option<Invocation<'_, 'a>>,
        taint: Taint,
        context_key: u64,
    ) -> Summary {
        let closure_count = self.functions.get_closure_count();
        let &Closure {
            function,
            language,
            scope: outer_scope,
            global_scope,
            position,
            execution_context,
            ambient_taint,
            ..
        } = self.functions.get_closure(id);
        let is_program = function.kind == FunctionKind::Program;
        let scope = outer_scope
            .filter(|_| is_program)
            .unwrap_or_else(|| self.heap.create_object(ObjectKind::Scope, outer_scope));
        let state = self.functions.get_state_mut(id);
        let outer_labels = state.active_labels.replace(state.active_labels.unwrap_or_default() | taint.to_bits());
        state.first_scope.get_or_insert(scope);
        let has_own_receiver = matches!(function.kind, FunctionKind::Method | FunctionKind::Getter);
        let receiver = invocation.and_then(|it| it.receiver).or(state.default_receiver).filter(|_| has_own_receiver);
        let frame = Frame {
            ambient_taint,
            context_key,
            is_specialized: if is_program { self.frame.is_specialized } else { invocation.is_some() },
            has_receiver: receiver.is_some(),
            ..Frame::new(Some(id), language, scope, global_scope.unwrap_or(scope))
        };
        let outer_frame = std::mem::replace(&mut self.frame, frame);
        let outer_location = self.location;
        (self.location.position, self.location.execution_context) = (position, execution_context);
        let is_command = is_program || matches!(language, Language::Shell | Language::PowerShell);
        let input = match invocation {
            Some(invocation) => invocation.input.cloned(),
            None => is_command.then(|| Value { taint: Taint::PARAMETER, ..Value::default() }),
        };
        let outer_input = input.map(|input| std::mem::replace(&mut self.input, input));
        let outer_directory = is_program.then(|| self.working_directory.clone());
        if is_program && invocation.is_none() {
            self.working_directory.clear();
        }
        let is_repetition = !self.functions.analyzed_functions.insert(function);
        let was_repeating = std::mem::replace(&mut self.limits.is_repeating, is_repetition);

        if let Some(receiver) = receiver {
            self.set_variable(RECEIVER_VARIABLE, Value::from_shape(Shape::Object(receiver)), Binding::Block);
        }
        if is_program {
            self.define_module_variables();
        }
        self.bind_parameters(function.parameters, invocation.map(|it| it.arguments));
        let body_value = self.evaluate_node(&function.body);

        self.limits.is_repeating = was_repeating;
        self.working_directory = outer_directory.unwrap_or_else(|| std::mem::take(&mut self.working_directory));
        self.input = outer_input.unwrap_or_else(|| std::mem::take(&mut self.input));
        self.location = outer_location;
        let Frame { return_value, output_taint, parameter_use, .. } = std::mem::replace(&mut self.frame, outer_frame);
        self.discard_stale_summaries();
        self.functions.get_state_mut(id).active_labels = outer_labels;
        if !is_program && self.functions.get_closure_count() == closure_count {
            self.heap.release_scope(scope);
        }
        let value = if body_value.is_empty() { return_value } else { self.heap.join_values(return_value, body_value) };
        match (is_program, is_command) {
            (true, _) => {
                let printed_taint = if matches!(language, Language::Shell | Language::PowerShell) {
                    self.heap.get_deep_taint(&value)
                } else {
                    Taint::NONE
                };
                Summary { value: Value::opaque(output_taint | printed_taint), output_taint: Taint::NONE, parameter_use }
            }
            (false, false) if value.is_empty() => {
                Summary { value: Value::opaque(value.taint), output_taint, parameter_use }
            }
            (false, _) => Summary { value, output_taint, parameter_use },
        }
    }

    fn bind_parameters(&mut self, parameters: &'a [Node<'a>], arguments: Option<&[Argument<'a>]>) {
        let Some(arguments) = arguments else {
            for (index, parameter) in parameters.iter().enumerate() {
                let taint =
                    if let Node::Spread(_) = parameter { Taint::PARAMETER } else { Taint::for_parameter(index) };
                self.assign_value(parameter, Value::opaque(taint), Binding::Block);
            }
            return;
        };
        let mut positional = arguments.iter().filter(|argument| argument.keyword.is_empty()).map(|it| it.value.clone());
        let mut keyword_arguments =
            Vec::from_iter(arguments.iter().filter(|it| !it.keyword.is_empty()).take(MAX_KEYWORD_ARGUMENTS));
        for (index, parameter) in parameters.iter().enumerate() {
            let value = match parameter {
                Node::Spread(_) if index + 1 == parameters.len() && !keyword_arguments.is_empty() => {
                    let record = self.heap.create_object(ObjectKind::Record, None);
                    for argument in keyword_arguments.drain(..) {
                        self.store_slot(record, argument.keyword, argument.value.clone());
                    }
                    Value::from_shape(Shape::Object(record))
                }
                Node::Spread(_) => self.heap.create_list(positional.by_ref()),
                _ => {
                    let name = match parameter {
                        Node::Name(name) | Node::Choice([Node::Name(name), _]) => name.trim_start_matches('$'),
                        _ => "",
                    };
                    let keyword_index = keyword_arguments.iter().position(|argument| argument.keyword == name);
                    let keyword_value = keyword_index.map(|index| keyword_arguments.swap_remove(index).value.clone());
                    keyword_value.or_else(|| positional.next()).unwrap_or_else(Value::unknown)
                }
            };
            self.assign_value(parameter, value, Binding::Block);
        }
    }
}
