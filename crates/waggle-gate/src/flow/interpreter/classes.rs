//! Classes, their instances and the lookup of fields and methods.

use super::Invocation;
use crate::flow::TaintAnalyzer;
use crate::flow::heap::ObjectKind;
use crate::flow::value::Argument;
use crate::flow::value::{ObjectId, Rank, Shape, Value};
use crate::syntax::ir::{BASE_CLASS_VARIABLE, Binding, CONSTRUCTOR_MEMBER, Class, RECEIVER_VARIABLE};

/// Returns the instance of `class` that stands for every instance without relevant constructor arguments.
fn get_default_instance(class: ObjectId) -> ObjectId {
    ObjectId(class.0 + 1)
}

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn evaluate_class(&mut self, node: &'a Class<'a>) -> Value {
        let base = self.evaluate_node(&node.base);
        let class = self
            .heap
            .create_object(ObjectKind::Record, if let Shape::Class(base) = base.shape { Some(base) } else { None });
        let instance = self.heap.create_object(ObjectKind::Record, Some(class));
        self.with_block_scope(|analyzer| {
            let outer_scope = std::mem::replace(&mut analyzer.frame.function_scope, analyzer.frame.scope);
            analyzer.set_variable(BASE_CLASS_VARIABLE, base, Binding::Block);
            analyzer.set_variable(RECEIVER_VARIABLE, Value::from_shape(Shape::Object(instance)), Binding::Block);
            for member in node.members {
                let (name, _) = analyzer.evaluate_key(&member.key);
                let value = analyzer.evaluate_node(&member.value);
                if let Shape::Function { closure, .. } = value.shape {
                    analyzer.functions.set_default_receiver(closure, instance);
                }
                analyzer.store_slot(class, name.unwrap_or_default(), value);
            }
            analyzer.frame.function_scope = outer_scope;
        });
        Value::from_shape(Shape::Class(class))
    }

    /// Returns the field `name` of the object `id` or of its class. A method is bound, and a getter is called.
    pub(in crate::flow) fn find_field(&mut self, id: ObjectId, name: &str) -> Option<Value> {
        if self.heap[id].kind == ObjectKind::Scope {
            return self.heap.get_own_field(id, name).cloned();
        }
        self.record_object_read(id);
        let (owner, index) = self.heap.find_owner(id, name)?;
        let field = self.heap[owner].slots[index].value.clone();
        let Shape::Function { closure, receiver: None } = field.shape else { return Some(field) };
        let receiver = (owner != id).then_some(id);
        Some(if self.functions.is_getter(closure) {
            self.call_closure(closure, Invocation { receiver, ..Invocation::default() })
        } else {
            field.with_shape(Shape::Function { closure, receiver })
        })
    }

    pub(super) fn construct_instance(&mut self, class: ObjectId, arguments: &[Argument<'a>]) -> Value {
        let is_relevant = arguments.iter().any(|argument| self.heap.get_rank(&argument.value) >= Rank::Relevant);
        let instance = if is_relevant && self.limits.has_optional_fuel() {
            self.heap.create_object(ObjectKind::Record, Some(class))
        } else {
            get_default_instance(class)
        };
        match self.find_field(instance, CONSTRUCTOR_MEMBER) {
            Some(constructor) => _ = self.call_value(&constructor, arguments),
            None => {
                for argument in arguments.iter().filter(|_| is_relevant) {
                    self.heap.push_item(instance, argument.value.clone());
                }
            }
        }
        Value::from_shape(Shape::Object(instance))
    }
}
