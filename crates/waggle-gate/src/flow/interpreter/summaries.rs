//! Function summaries. A function's base summary is its result for unknown arguments. It gets a further summary only
//! for arguments that can matter, and each summary is computed once, until a variable that it read gains taint.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::ParameterUse;
use super::functions::{Closure, ClosureState, Invocation, Summary};
use crate::flow::TaintAnalyzer;
use crate::flow::taint::Taint;
use crate::flow::value::{ClosureId, Rank, Shape, Value, is_identity};
use crate::syntax::ir::{Function, FunctionKind};

/// The number of summaries of one closure after which only sensitive arguments are told apart by their text.
const MAX_EXACT_SUMMARIES: usize = 6;
/// The number of times that a function is analyzed again for the variables that it reads, unless there is fuel to spare.
const MAX_REQUIRED_GENERATIONS: u32 = 2;
/// The maximum number of words of a command that are part of a summary's key.
const MAX_HASHED_WORDS: usize = 64;

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn create_function(&mut self, function: &'a Function<'a>) -> Value {
        let closure = self.functions.add_closure(Closure {
            function,
            language: self.frame.language,
            scope: Some(self.frame.scope),
            global_scope: Some(self.frame.global_scope),
            position: self.location.position,
            execution_context: self.location.execution_context,
            ambient_taint: self.frame.ambient_taint,
            context_key: self.frame.context_key,
            state: ClosureState::default(),
        });
        Value::from_shape(Shape::Function { closure, receiver: None })
    }

    /// Analyzes the functions that were never called, and again those whose summaries were discarded.
    pub(super) fn analyze_remaining_closures(&mut self) {
        loop {
            self.discard_stale_summaries();
            let id = match self.functions.pending_closures.pop_front() {
                Some(id) if self.functions.is_analyzed(id) => continue,
                Some(id) => id,
                None if let Some(id) = self.functions.invalidated_closures.pop_front() => id,
                None => return,
            };
            self.working_directory.clear();
            self.get_base_summary(id);
        }
    }

    pub(super) fn discard_stale_summaries(&mut self) {
        while let Some(id) = self.heap.stale_closures.pop() {
            let has_optional_fuel = self.limits.has_optional_fuel();
            let state = self.functions.get_state_mut(id);
            if state.generation >= MAX_REQUIRED_GENERATIONS && !has_optional_fuel {
                continue;
            }
            // A function sees its own stores in the order in which they happen.
            if state.active_labels.is_none() && (state.base_summary.take().is_some() || state.summary_count > 0) {
                (state.generation, state.summary_count) = (state.generation + 1, 0);
                self.functions.invalidated_closures.push_back(id);
            }
        }
    }

    pub(in crate::flow) fn call_closure(&mut self, id: ClosureId, mut invocation: Invocation<'_, 'a>) -> Value {
        self.discard_stale_summaries();
        let closure = self.functions.get_closure(id);
        let is_nested = closure.scope.is_some_and(|scope| scope >= self.frame.first_object);
        let has_own_receiver = matches!(closure.function.kind, FunctionKind::Method | FunctionKind::Getter);
        invocation.receiver =
            invocation.receiver.filter(|it| has_own_receiver && Some(*it) != closure.state.default_receiver);
        let taint: Taint = invocation.iter_values().map(|value| self.heap.get_deep_taint(value)).collect();
        let summary = self.find_summary(id, invocation, taint);
        if let Some(caller) = self.frame.closure {
            let callers = self.heap.add_reader(self.functions.get_closure(id).state.callers, caller);
            self.functions.get_state_mut(id).callers = callers;
        }
        self.discard_stale_summaries();
        self.frame.record_use(if is_nested { Taint::PARAMETER } else { taint }, summary.parameter_use);
        self.frame.output_taint |= summary.output_taint - Taint::PARAMETER;
        summary.value
    }

    /// Returns the summary of `id` that fits `invocation`, whose operands have `taint`.
    fn find_summary(&mut self, id: ClosureId, invocation: Invocation<'_, 'a>, taint: Taint) -> Summary {
        let active_labels = self.functions.get_closure(id).state.active_labels;
        if active_labels.is_some_and(|labels| taint.to_bits() & !labels == 0) {
            return Summary::approximate(taint);
        }
        let receiver_rank = invocation.receiver.map_or(Rank::Empty, |_| Rank::Relevant);
        let rank = invocation.iter_values().map(|value| self.rank_argument(value)).fold(receiver_rank, Rank::max);
        // Most closures are called once, so a base summary would only double the work at each level of nesting.
        let is_first_call = rank >= Rank::Relevant
            && self.functions.get_closure(id).state.first_scope.is_none()
            && if self.functions.is_analyzed(id) { self.limits.has_fuel() } else { !self.limits.is_too_deep() };
        if !is_first_call {
            let base = self.get_base_summary(id);
            let is_required = base.parameter_use == ParameterUse::Sink && rank >= Rank::Relevant;
            let builds_sensitive_text =
                base.value.taint.has_label(Taint::PARAMETER) && base.value.get_own_rank() == Rank::Sensitive;
            let is_useful = rank
                >= if base.parameter_use > ParameterUse::Result || builds_sensitive_text {
                    Rank::Known
                } else {
                    Rank::Relevant
                };
            if is_required && !self.limits.has_fuel() {
                self.report_limit_exceeded();
            }
            if !(is_required && self.limits.has_fuel() || is_useful && self.limits.has_optional_fuel()) {
                return self.instantiate_base_summary(base, invocation);
            }
        }
        self.run_memoized(id, Some(invocation), taint)
    }

    /// Returns the summary of `id` for `invocation`, and computes it unless an equivalent call has.
    fn run_memoized(&mut self, id: ClosureId, invocation: Option<Invocation<'_, 'a>>, taint: Taint) -> Summary {
        let context_key = self.compute_context_key(id, invocation);
        let state = &self.functions.get_closure(id).state;
        let mut hasher = FixedState::default().build_hasher();
        (context_key, state.generation).hash(&mut hasher);
        // While there is fuel to spare, calls are equivalent only if their operands are equal.
        if self.limits.has_optional_fuel() {
            id.hash(&mut hasher);
            for invocation in invocation.iter().filter(|_| state.summary_count < MAX_EXACT_SUMMARIES) {
                let get_version = |shape| if let Shape::Object(object) = shape { self.heap[object].version } else { 0 };
                invocation.receiver.hash(&mut hasher);
                invocation
                    .iter_values()
                    .for_each(|value| (&*value.text, value.shape, get_version(value.shape)).hash(&mut hasher));
            }
        }
        let key = hasher.finish();
        match self.functions.summaries.entry(key) {
            Entry::Occupied(entry) => return entry.get().clone(),
            Entry::Vacant(entry) => entry.insert(Summary::approximate(taint)),
        };
        let summary = self.run_closure(id, invocation, taint, context_key);
        self.functions.get_state_mut(id).summary_count += 1;
        self.functions.summaries.insert(key, summary.clone());
        summary
    }

    fn rank_argument(&self, value: &Value) -> Rank {
        let rank = self.heap.get_rank(value);
        if rank < Rank::Tainted && self.files.is_tainted(value) { Rank::Tainted } else { rank }
    }

    /// Returns a hash of the function of `id`, and of the labels and the sensitive texts that it can see in `invocation`
    /// and in its enclosing calls.
    fn compute_context_key(&self, id: ClosureId, invocation: Option<Invocation<'_, 'a>>) -> u64 {
        let closure = self.functions.get_closure(id);
        let mut hasher = FixedState::default().build_hasher();
        (std::ptr::from_ref(closure.function), closure.context_key, invocation.is_some()).hash(&mut hasher);
        let Some(invocation) = invocation else { return hasher.finish() };
        let receiver = invocation.receiver.map(|it| (self.heap[it].taint.to_bits(), self.heap[it].rank));
        (receiver, self.working_directory.starts_with('~').then_some(&self.working_directory)).hash(&mut hasher);
        for value in invocation.iter_values() {
            let (taint, rank) = (self.heap.get_deep_taint(value), self.rank_argument(value));
            (taint.to_bits(), taint.passage.is_some(), rank >= Rank::Tainted).hash(&mut hasher);
            // A command given as a list is as sensitive as one given as a string.
            let texts =
                self.heap.get_items(value).filter(|_| rank == Rank::Sensitive).unwrap_or(std::slice::from_ref(value));
            for Value { text, .. } in
                texts.iter().take(MAX_HASHED_WORDS).filter(|it| it.get_own_rank() == Rank::Sensitive)
            {
                text.split(is_identity).chain(text.get_last_chunk()).for_each(|part| part.hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    /// Returns the base summary with the taint of each operand of `invocation` in place of that of its parameter.
    fn instantiate_base_summary(&mut self, mut base: Summary, invocation: Invocation<'_, 'a>) -> Summary {
        base.output_taint |= self.substitute_parameters(base.output_taint, invocation);
        let result_taint = self.heap.get_deep_taint(&base.value);
        if result_taint.has_label(Taint::PARAMETER) {
            if base.value.text.contains(is_identity) && !base.value.text.has_tail() {
                base.value.text = base.value.text.replace(is_identity, "").as_str().into();
            }
            base.value.taint = base.value.taint - Taint::PARAMETER;
            base.value = base.value.add_taint(self.substitute_parameters(result_taint, invocation));
        }
        base
    }

    /// Returns the taint of the operands of `invocation` whose parameters have a label in `result_taint`.
    fn substitute_parameters(&mut self, result_taint: Taint, invocation: Invocation<'_, 'a>) -> Taint {
        let is_positional = invocation.arguments.iter().all(|argument| argument.keyword.is_empty());
        let mut taint = Taint::NONE;
        for (index, operand) in invocation.iter_values().enumerate() {
            let used_labels = result_taint & if is_positional { Taint::for_parameter(index) } else { Taint::PARAMETER };
            if used_labels.is_none() {
                continue;
            }
            let mut operand_taint = self.heap.get_deep_taint(operand);
            if let Shape::Function { closure, .. } = operand.shape {
                let result = self.get_base_summary(closure).value;
                operand_taint |= self.heap.get_deep_taint(&result) - Taint::PARAMETER;
            }
            taint |= if used_labels.has_label(Taint::WHOLE_PARAMETER) {
                operand_taint
            } else {
                operand_taint.narrow_to_item()
            };
        }
        taint
    }

    fn get_base_summary(&mut self, id: ClosureId) -> Summary {
        let state = &self.functions.get_closure(id).state;
        if let Some(summary) = &state.base_summary {
            return summary.clone();
        }
        // A function that is skipped for its depth is still pending, so it is analyzed later.
        if state.active_labels.is_some() || self.limits.is_too_deep() {
            let parameter_use = if self.limits.is_too_deep() { ParameterUse::Sink } else { ParameterUse::Callback };
            return Summary { value: Value::opaque(Taint::PARAMETER), output_taint: Taint::NONE, parameter_use };
        }
        if self.functions.is_analyzed(id) && !self.limits.has_fuel() {
            self.report_limit_exceeded();
            return Summary { value: Value::opaque(Taint::PARAMETER), ..Summary::default() };
        }
        let summary = self.run_memoized(id, None, Taint::NONE);
        let labels = (self.heap.get_deep_taint(&summary.value) | summary.output_taint).to_bits();
        let state = self.functions.get_state_mut(id);
        state.base_summary = Some(summary.clone());
        if labels & !state.result_labels != 0 {
            state.result_labels |= labels;
            let callers = std::mem::take(&mut state.callers);
            self.heap.invalidate_readers(callers);
        }
        summary
    }
}
