//! The closures of a package, and what is known about each.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::ParameterUse;
use crate::code::{ExecutionContext, Language};
use crate::flow::heap::Readers;
use crate::flow::taint::Taint;
use crate::flow::value::{Argument, ClosureId, ObjectId, Value};
use crate::hit::Position;
use crate::syntax::ir::{COMMAND_SUFFIX, Function, FunctionKind};

/// A function with the scope that it was defined in.
pub(super) struct Closure<'a> {
    pub function: &'a Function<'a>,
    pub language: Language,
    /// The enclosing scope, which a script does not have. A code block runs directly in it.
    pub scope: Option<ObjectId>,
    pub global_scope: Option<ObjectId>,
    pub position: Position,
    pub execution_context: ExecutionContext,
    pub ambient_taint: Taint,
    /// The `context_key` of the frame that created the closure.
    pub context_key: u64,
    pub state: ClosureState,
}

#[derive(Default)]
pub(super) struct ClosureState {
    pub default_receiver: Option<ObjectId>,
    pub base_summary: Option<Summary>,
    pub summary_count: usize,
    /// The number of times that the summaries were discarded. It is part of their keys.
    pub generation: u32,
    /// The labels of the arguments of the calls that are in progress, if there are any.
    pub active_labels: Option<u32>,
    /// The labels that a base summary has returned.
    pub result_labels: u32,
    pub callers: Readers,
    /// The scope of the first run, which holds the definitions of a module.
    pub first_scope: Option<ObjectId>,
}

#[derive(Clone, Default)]
pub(super) struct Summary {
    pub value: Value,
    pub output_taint: Taint,
    pub parameter_use: ParameterUse,
}

impl Summary {
    /// Returns the summary of a recursive call whose operands have `taint`.
    pub(super) fn approximate(taint: Taint) -> Self {
        Self { value: Value::opaque(taint), ..Self::default() }
    }
}

#[derive(Default)]
pub(in crate::flow) struct FunctionTable<'a> {
    closures: Vec<Closure<'a>>,
    pub(super) summaries: HashMap<u64, Summary>,
    pub(super) analyzed_functions: HashSet<*const Function<'a>>,
    /// The closures that may never be called, and so are analyzed when nothing else is left.
    pub(super) pending_closures: VecDeque<ClosureId>,
    pub(super) invalidated_closures: VecDeque<ClosureId>,
    /// The names of all shell and PowerShell functions, with `COMMAND_SUFFIX`.
    pub(super) command_variables: HashSet<&'a str>,
    identity_count: u32,
}

/// The operands of a call.
#[derive(Clone, Copy, Default)]
pub(in crate::flow) struct Invocation<'i, 'a> {
    pub receiver: Option<ObjectId>,
    pub arguments: &'i [Argument<'a>],
    /// The standard input, if the callee is a command.
    pub input: Option<&'i Value>,
}

impl<'i> Invocation<'i, '_> {
    pub(super) fn iter_values(&self) -> impl Iterator<Item = &'i Value> + use<'i> {
        let arguments: &'i [Argument<'i>] = self.arguments;
        arguments.iter().map(|argument| &argument.value).chain(self.input)
    }
}

impl<'a> FunctionTable<'a> {
    pub(super) fn add_closure(&mut self, closure: Closure<'a>) -> ClosureId {
        let id = ClosureId(self.closures.len() as u32);
        self.closures.push(closure);
        self.pending_closures.push_back(id);
        id
    }

    pub(super) fn get_closure(&self, id: ClosureId) -> &Closure<'a> {
        &self.closures[id.0 as usize]
    }

    pub(super) fn get_state_mut(&mut self, id: ClosureId) -> &mut ClosureState {
        &mut self.closures[id.0 as usize].state
    }

    pub(super) fn get_closure_count(&self) -> usize {
        self.closures.len()
    }

    pub(super) fn is_getter(&self, id: ClosureId) -> bool {
        self.get_closure(id).function.kind == FunctionKind::Getter
    }

    pub(super) fn is_analyzed(&self, id: ClosureId) -> bool {
        self.analyzed_functions.contains(&std::ptr::from_ref(self.get_closure(id).function))
    }

    pub(super) fn set_default_receiver(&mut self, id: ClosureId, receiver: ObjectId) {
        self.get_state_mut(id).default_receiver.get_or_insert(receiver);
    }

    pub(in crate::flow) fn create_identity(&mut self) -> u32 {
        self.identity_count = self.identity_count.wrapping_add(1);
        self.identity_count
    }

    pub(in crate::flow) fn is_command_defined(&self, name: &str) -> bool {
        self.command_variables.contains(&*[name, COMMAND_SUFFIX].concat())
    }
}
