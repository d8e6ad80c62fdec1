//! Evaluates the IR over abstract values. Every statement is evaluated once, in order, whatever its condition.

mod bindings;
mod calls;
mod classes;
mod collections;
mod data_files;
mod frames;
mod functions;

mod programs;
mod shell;
mod summaries;

pub(super) use self::functions::{FunctionTable, Invocation};
pub(super) use self::programs::ProgramTable;
use super::TaintAnalyzer;
use super::heap::{Heap, ObjectKind};
use super::taint::Taint;
use super::value::{ClosureId, ObjectId, Shape, TAINTED_PLACEHOLDER, UNKNOWN_PLACEHOLDER, Value};
use crate::code::Language;
use crate::syntax::ensure_stack;
use crate::syntax::ir::{Node, Offset};

/// The evaluation depths at which the stack is checked are multiples of this.
const STACK_CHECK_INTERVAL: usize = 8;

/// The state of the function or program that is being evaluated.
pub(super) struct Frame<'a> {
    pub closure: Option<ClosureId>,
    pub language: Language,
    scope: ObjectId,
    function_scope: ObjectId,
    global_scope: ObjectId,
    /// The first object that this frame created. Other code may see the earlier ones, so a store to one of them keeps
    /// the previous value too.
    first_object: ObjectId,
    /// The first object that the innermost alternative of a choice created.
    first_branch_object: ObjectId,
    /// The values that the alternatives being evaluated have replaced in earlier objects.
    undo_log: Vec<(ObjectId, &'a str, Option<Value>)>,
    return_value: Value,
    /// The taint of what the frame prints.
    pub output_taint: Taint,
    /// The taint of the placeholders in code that was built at run time.
    ambient_taint: Taint,
    /// A hash of what can matter in the arguments of this call and of the calls that enclose its function.
    context_key: u64,
    /// Whether the function is analyzed for the arguments of one call, which a check in it may reject.
    pub is_specialized: bool,
    has_receiver: bool,
    parameter_use: ParameterUse,
}

/// What a function does with its parameters and its receiver.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ParameterUse {
    /// At most its result depends on them.
    #[default]
    Result,
    /// It passes tainted data to one of them, by calling or mutating it.
    Callback,
    /// They are operands of a side effect.
    Sink,
}

impl Frame<'_> {
    pub(super) fn new_root(heap: &mut Heap<'_>) -> Self {
        let scope = heap.create_object(ObjectKind::Scope, None);
        Self::new(None, Language::Shell, scope, scope)
    }

    fn new(closure: Option<ClosureId>, language: Language, scope: ObjectId, global_scope: ObjectId) -> Self {
        Self {
            closure,
            language,
            scope,
            function_scope: scope,
            global_scope,
            first_object: scope,
            first_branch_object: scope,
            undo_log: Vec::new(),
            return_value: Value::default(),
            output_taint: Taint::NONE,
            ambient_taint: Taint::NONE,
            context_key: 0,
            is_specialized: false,
            has_receiver: false,
            parameter_use: ParameterUse::Result,
        }
    }

    /// Records that a value with `taint` is an operand of a side effect.
    pub(super) fn record_sink(&mut self, taint: Taint) {
        self.record_use(taint, ParameterUse::Sink);
    }

    /// Records `usage` of a value with `taint`, if it may come from a parameter or from the receiver.
    pub(super) fn record_use(&mut self, taint: Taint, usage: ParameterUse) {
        if self.has_receiver || taint.has_label(Taint::PARAMETER) {
            self.parameter_use = self.parameter_use.max(usage);
        }
    }

    /// Records that a value with `taint` is called with, or is given, tainted data.
    pub(super) fn record_callback(&mut self, taint: Taint) {
        self.record_use(taint, ParameterUse::Callback);
    }
}

impl<'a> TaintAnalyzer<'a> {
    fn set_offset(&mut self, offset: Offset) {
        if let Some(offset) = offset {
            self.location.position.offset = offset as usize;
        }
    }

    fn evaluate_node(&mut self, node: &'a Node<'a>) -> Value {
        self.limits.consume_fuel(usize::from(self.limits.is_repeating));
        match *node {
            Node::Unknown => Value::unknown(),
            Node::Literal { text, span } => self.evaluate_literal(text, span),
            Node::Name(name) => self.get_variable(name).unwrap_or_else(|| self.resolve_free_variable(name)),
            _ => {
                self.limits.depth += 1;
                let value = if self.limits.depth.is_multiple_of(STACK_CHECK_INTERVAL) {
                    ensure_stack(|| self.evaluate_compound_node(node))
                } else {
                    self.evaluate_compound_node(node)
                };
                self.limits.depth -= 1;
                value
            }
        }
    }

    fn evaluate_compound_node(&mut self, node: &'a Node<'a>) -> Value {
        match *node {
            Node::Unknown | Node::Literal { .. } | Node::Name(_) => self.evaluate_node(node),
            Node::Variable(name) => self.get_variable(name).unwrap_or_else(|| self.read_variable(name)),
            Node::Concat(parts) => self.evaluate_concatenation(parts),
            Node::Derived(operands) => {
                Value::opaque(operands.iter().map(|operand| self.evaluate_taint(operand)).collect())
            }
            Node::List(items) => {
                let items = self.evaluate_items(items);
                self.heap.create_list(items)
            }
            Node::Object(fields) => self.evaluate_object(fields),
            Node::Spread(inner) => self.evaluate_node(inner),
            Node::Member(member) => self.evaluate_member(member),
            Node::Call(call) => self.evaluate_call(call),
            Node::Sequence(nodes) => self.evaluate_sequence(nodes),
            Node::Scope(nodes) => self.with_block_scope(|analyzer| analyzer.evaluate_sequence(nodes)),
            Node::Choice(alternatives) => self.evaluate_choice(alternatives),
            Node::Assign(assign) => {
                let value = self.evaluate_node(&assign.value);
                self.assign_value(&assign.target, value.clone(), assign.binding);
                value
            }
            Node::Loop(loop_node) => self.evaluate_loop(loop_node),
            Node::Function(function) => self.create_function(function),
            Node::Class(class) => self.evaluate_class(class),
            Node::Return(inner) => {
                let value = self.evaluate_node(inner);
                self.frame.return_value = self.heap.join_values(std::mem::take(&mut self.frame.return_value), value);
                Value::unknown()
            }
            Node::Import(import) => self.evaluate_import(import),
            Node::Block(statements) => self.evaluate_block(statements),
            Node::Command(command) => self.evaluate_command(command),
            Node::Pipeline(stages) => self.evaluate_pipeline(stages),
            Node::Redirected(redirected) => self.evaluate_redirected(redirected),
            Node::Subshell(body) => {
                let working_directory = self.working_directory.clone();
                let output = self.evaluate_node(body);
                self.working_directory = working_directory;
                output
            }
            Node::Unparsed(offset) => {
                self.set_offset(offset);
                self.report_limit_exceeded();
                Value::unknown()
            }
        }
    }

    fn evaluate_taint(&mut self, node: &'a Node<'a>) -> Taint {
        let value = self.evaluate_node(node);
        self.get_content_taint(&value)
    }

    fn evaluate_literal(&mut self, text: &str, span: (u32, u32)) -> Value {
        let mut taint = if span.1 > 0 { self.track_passage(span) } else { Taint::NONE };
        let ambient_taint = self.frame.ambient_taint;
        if !ambient_taint.is_none() && text.contains([TAINTED_PLACEHOLDER, UNKNOWN_PLACEHOLDER]) {
            taint |= if text.contains(TAINTED_PLACEHOLDER) { ambient_taint } else { ambient_taint & Taint::PARAMETER };
        }
        Value { taint, ..Value::literal(text) }
    }

    fn evaluate_sequence(&mut self, nodes: &'a [Node<'a>]) -> Value {
        nodes.iter().fold(Value::default(), |_, node| self.evaluate_node(node))
    }

    fn evaluate_concatenation(&mut self, parts: &'a [Node<'a>]) -> Value {
        let mut result = Value::default();
        for (index, part) in parts.iter().enumerate() {
            let value = self.evaluate_node(part);
            let is_list = self.heap.get_items(&value).is_some();
            if parts.len() == 1 {
                return value;
            } else if is_list
                && result.text.is_empty()
                && matches!(self.frame.language, Language::Python | Language::PowerShell)
            {
                let mut items = self.list_items(&value);
                for part in &parts[index + 1..] {
                    let value = self.evaluate_node(part);
                    items.extend(self.list_items(&value));
                }
                return self.heap.create_list(items);
            }
            // A variable that starts out empty usually gets a directory in a way that is not modeled.
            if index > 0 && result.text.is_empty() && value.text.starts_with('/') && parts[0].as_text().is_none() {
                result.push_char(UNKNOWN_PLACEHOLDER);
            }
            result.push(&if value.shape == Shape::Data { value } else { self.flatten_value(&value, ' ') });
        }
        result
    }

    fn with_block_scope<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let (outer_scope, closure_count) = (self.frame.scope, self.functions.get_closure_count());
        let scope = self.heap.create_object(ObjectKind::Scope, Some(outer_scope));
        self.frame.scope = scope;
        let result = evaluate(self);
        self.frame.scope = outer_scope;
        if self.functions.get_closure_count() == closure_count {
            self.heap.release_scope(scope);
        }
        result
    }
}
