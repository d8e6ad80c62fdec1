//! Variables and assignments, and the merging of their values after a choice.

use crate::code::Language;
use crate::flow::TaintAnalyzer;
use crate::flow::heap::ObjectKind;
use crate::flow::value::{ObjectId, Shape, Value};
use crate::syntax::ir::{Binding, COMMAND_SUFFIX, Field, Node};

impl<'a> TaintAnalyzer<'a> {
    pub(in crate::flow) fn get_variable(&mut self, name: &str) -> Option<Value> {
        let (scope, index) = self.heap.find_owner(self.frame.scope, name)?;
        let value = self.heap[scope].slots[index].value.clone();
        if scope < self.frame.first_object
            && let Some(closure) = self.frame.closure
        {
            match value.shape {
                Shape::Function { .. } | Shape::Class(_) | Shape::Library(_) | Shape::Builtin(_) => {}
                _ => self.heap.add_slot_reader(scope, index, closure),
            }
        }
        Some(value)
    }

    /// Returns the value of `name`, which no scope has yet.
    pub(super) fn resolve_free_variable(&mut self, name: &'a str) -> Value {
        let value = self.resolve_global(name);
        let is_undeclared = matches!(self.frame.language, Language::JavaScript(_))
            && value.taint.is_empty()
            && name.starts_with(char::is_lowercase);
        // A callback can use the variable that receives the result of the call that it is passed to.
        if let Some(scope) = self.heap[self.frame.function_scope].parent.filter(|_| is_undeclared) {
            self.heap.set_slot(scope, name, value.clone());
            if let Some(((scope, index), closure)) = self.heap.find_owner(scope, name).zip(self.frame.closure) {
                self.heap.add_slot_reader(scope, index, closure);
            }
        }
        value
    }

    /// Records that the current function depends on the contents of the object `id`.
    pub(super) fn record_object_read(&mut self, id: ObjectId) {
        if let Some(closure) = self.frame.closure.filter(|_| id < self.frame.first_object) {
            self.heap.add_object_reader(id, closure);
        }
    }

    pub(in crate::flow) fn set_variable(&mut self, name: &'a str, value: Value, binding: Binding) {
        let scope = match binding {
            Binding::Block => self.frame.scope,
            Binding::Function => self.frame.function_scope,
            Binding::Existing => {
                self.heap.find_owner(self.frame.scope, name).map_or(self.frame.global_scope, |it| it.0)
            }
        };
        if name.ends_with(COMMAND_SUFFIX) {
            self.functions.command_variables.insert(name);
        }
        self.store_slot(scope, name, value);
    }

    pub(in crate::flow) fn store_slot(&mut self, id: ObjectId, name: &'a str, mut value: Value) {
        value.add_identity(self.functions.create_identity());
        if id < self.frame.first_object {
            let previous = self.heap.get_own_field(id, name).cloned().unwrap_or_default();
            let joined = self.heap.join_values(previous, value);
            self.heap.set_slot(id, name, joined);
        } else {
            let previous = self.heap.set_slot(id, name, value);
            if id < self.frame.first_branch_object {
                self.frame.undo_log.push((id, name, previous));
            }
        }
    }

    /// Evaluates each of `alternatives` from the same state, and then merges the states and the values.
    pub(super) fn evaluate_choice(&mut self, alternatives: &'a [Node<'a>]) -> Value {
        let outer_first_object = std::mem::replace(&mut self.frame.first_branch_object, self.heap.get_next_id());
        let log_length = self.frame.undo_log.len();
        let mut result = Value::default();
        let mut stores = Vec::new();
        for (index, alternative) in alternatives.iter().enumerate() {
            let value = self.evaluate_node(alternative);
            result =
                if value.is_empty() { result.add_taint(value.taint) } else { self.heap.join_values(result, value) };
            for (id, name, previous) in self.frame.undo_log.drain(log_length..).rev() {
                let stored = self.heap.set_slot(id, name, previous.unwrap_or_default());
                stores.push((id, name, index, stored.unwrap_or_default()));
            }
        }
        self.frame.first_branch_object = outer_first_object;
        // The sort is stable, so the last store of each alternative stays first.
        stores.sort_by_key(|(id, name, ..)| (*id, *name));
        stores.dedup_by_key(|(id, name, index, _)| (*id, *name, *index));
        for slot_stores in stores.chunk_by_mut(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (id, name, ..) = slot_stores[0];
            let previous = self.heap.get_own_field(id, name).filter(|_| slot_stores.len() < alternatives.len());
            let values = slot_stores.iter_mut().map(|(.., value)| std::mem::take(value));
            let joined = values.fold(previous.cloned().unwrap_or_default(), |a, b| self.heap.join_values(a, b));
            self.store_slot(id, name, joined);
        }
        result
    }

    pub(super) fn assign_value(&mut self, target: &'a Node<'a>, value: Value, binding: Binding) {
        match *target {
            Node::Name(name) | Node::Variable(name) => self.set_variable(name, value, binding),
            Node::Member(member) => {
                let object = self.evaluate_node(&member.object);
                let (name, key) = self.evaluate_key(&member.key);
                self.set_offset(member.offset);
                if let Some(updated_object) = self.store_member(&object, name, &key, value) {
                    self.update_operand(&member.object, updated_object);
                }
            }
            Node::List(targets) => self.assign_items(targets, &value, binding),
            Node::Object(fields) => self.assign_fields(fields, &value, binding),
            Node::Spread(target) => self.assign_value(target, value, binding),
            Node::Choice([target, default]) => {
                let default = self.evaluate_node(default);
                let is_missing = value.is_empty() || value.is_unknown();
                let value =
                    if is_missing && !default.is_empty() { self.heap.join_values(value, default) } else { value };
                self.assign_value(target, value, binding);
            }
            _ => {}
        }
    }

    /// Stores `value`, the result of mutating the value of `operand`, if `operand` is a variable or a field of one.
    pub(super) fn update_operand(&mut self, operand: &'a Node<'a>, value: Value) {
        let mut root = operand;
        while let Node::Member(member) = root
            && matches!(member.key, Node::Literal { .. } | Node::Name(_))
        {
            root = &member.object;
        }
        if let Node::Name(name) = root
            && (matches!(self.frame.language, Language::Other(_))
                || self.heap.find_owner(self.frame.scope, name).is_some())
        {
            // The caller sees the mutation of an argument only if the function is analyzed for that argument.
            if !value.taint.is_empty() {
                self.frame.record_callback(value.taint);
            }
            crate::syntax::ensure_stack(|| self.assign_value(operand, value, Binding::Existing));
        }
    }

    fn assign_items(&mut self, targets: &'a [Node<'a>], value: &Value, binding: Binding) {
        let items = self
            .heap
            .get_items(value)
            .filter(|items| items.len() >= targets.len())
            .map(|it| it[..targets.len()].to_vec());
        for (index, target) in targets.iter().enumerate() {
            let item = match (&items, target) {
                (_, Node::Spread(_)) => value.clone(),
                (Some(items), _) => items[index].clone().add_taint(value.taint),
                (None, _) if matches!(value.shape, Shape::Object(_)) => self.join_items(value),
                (None, _) if value.shape == Shape::Data => Value::opaque(value.taint),
                (None, _) => value.clone(),
            };
            self.assign_value(target, item, binding);
        }
    }

    fn assign_fields(&mut self, fields: &'a [Field<'a>], value: &Value, binding: Binding) {
        for field in fields {
            let item = match field.value {
                Node::Spread(_) => self.copy_remaining_fields(value, fields),
                _ => {
                    let (name, key) = self.evaluate_key(&field.key);
                    self.get_member(value, name, &key)
                }
            };
            self.assign_value(&field.value, item, binding);
        }
    }

    /// Returns the fields of `value` that `named_fields` do not select.
    fn copy_remaining_fields(&mut self, value: &Value, named_fields: &[Field<'a>]) -> Value {
        let Shape::Object(source) = value.shape else { return value.clone() };
        let copy = self.heap.create_object(ObjectKind::Record, None);
        self.copy_fields(copy, source, |name| {
            named_fields.iter().take(32).all(|field| field.key.as_text() != Some(name))
        });
        Value { taint: value.taint, ..Value::from_shape(Shape::Object(copy)) }
    }
}
