//! Resolves the callee of a call, which is a function or class of the package, or else part of a library.

use super::Invocation;
use crate::code::Language;
use crate::flow::TaintAnalyzer;
use crate::flow::library::LibraryCall;
use crate::flow::models::CallModel;
use crate::flow::value::Argument;
use crate::flow::value::{Shape, Value};
use crate::syntax::ir::{BASE_CLASS_VARIABLE, Call, Node, RECEIVER_VARIABLE};

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn evaluate_call(&mut self, call: &'a Call<'a>) -> Value {
        let (receiver, name, callee) = match call.callee {
            Node::Member(member) => {
                let receiver = self.evaluate_node(&member.object);
                let (name, key) = self.evaluate_key(&member.key);
                let callee = self.find_method(&member.object, &receiver, name, &key);
                (Some(receiver), name.unwrap_or_default(), callee)
            }
            Node::Name(name) => (None, name, self.evaluate_node(&call.callee)),
            _ => (None, "", self.evaluate_node(&call.callee)),
        };
        let call_method = if let Shape::Object(id) = callee.shape { self.find_field(id, "__call__") } else { None };
        let callee = call_method.unwrap_or(callee);
        let arguments = self.evaluate_arguments(call);
        self.set_offset(call.offset);
        if matches!(callee.shape, Shape::Function { .. } | Shape::Class(_) | Shape::Resolver(_)) {
            return self.call_value(&callee, &arguments);
        }
        let outcome =
            self.call_library(&LibraryCall::new(&callee, receiver.as_ref(), name, &arguments, self.frame.language));
        if let (Some(receiver), Node::Member(member)) = (outcome.updated_receiver, call.callee) {
            self.update_operand(&member.object, receiver);
        }
        if let Some((argument, operand)) = outcome.updated_argument.zip(call.arguments.first()) {
            self.update_operand(&operand.value, argument);
        }
        outcome.value
    }

    /// Returns the function that calling the member `name` of `receiver` runs, or an empty value if the name alone
    /// determines what the call does.
    fn find_method(&mut self, node: &Node<'_>, receiver: &Value, name: Option<&str>, key: &Value) -> Value {
        match (receiver.shape, name) {
            (Shape::Class(_), Some("new")) => receiver.clone(),
            (Shape::Object(id) | Shape::Class(id), Some(name)) => {
                let mut method = self.find_field(id, name).unwrap_or_default();
                if let (Node::Name(BASE_CLASS_VARIABLE), Shape::Function { receiver, .. }) = (node, &mut method.shape)
                    && let Some(Shape::Object(instance)) = self.get_variable(RECEIVER_VARIABLE).map(|it| it.shape)
                {
                    *receiver = Some(instance);
                }
                method
            }
            (Shape::Library(_), _) | (Shape::Object(_), None) => self.get_member(receiver, name, key),
            // The approximate parser defines the methods of a class as functions.
            (Shape::Data, Some(name))
                if matches!(self.frame.language, Language::Other(_)) && CallModel::find_method(name).is_none() =>
            {
                self.get_variable(name).filter(|it| matches!(it.shape, Shape::Function { .. })).unwrap_or_default()
            }
            _ => Value::default(),
        }
    }

    fn evaluate_arguments(&mut self, call: &'a Call<'a>) -> Vec<Argument<'a>> {
        let mut arguments = Vec::with_capacity(call.arguments.len());
        for argument in call.arguments {
            let value = self.evaluate_node(&argument.value);
            self.check_model_facing_field(argument.keyword, value.taint);
            match (argument.value, value.shape) {
                (Node::Spread(_), _) => arguments.extend(self.spread_arguments(value)),
                _ => arguments.push(Argument { keyword: argument.keyword, value }),
            }
        }
        arguments
    }

    /// Returns the items of a list as positional arguments, or the fields of a record as keyword arguments.
    pub(super) fn spread_arguments(&mut self, collection: Value) -> Vec<Argument<'a>> {
        let Shape::Object(id) = collection.shape else { return vec![collection.into()] };
        let values = self.list_items(&collection);
        let keywords = self.heap[id].items.iter().map(|_| "").chain(self.heap[id].slots.iter().map(|slot| slot.name));
        keywords.chain([""]).zip(values).map(|(keyword, value)| Argument { keyword, value }).collect()
    }

    /// Calls `callee`, which is not the member of an object that a library defines.
    pub(in crate::flow) fn call_value(&mut self, callee: &Value, arguments: &[Argument<'a>]) -> Value {
        match callee.shape {
            Shape::Function { closure, receiver } => {
                let value = self.call_closure(closure, Invocation { receiver, arguments, input: None });
                // A bundler wraps each imported library in a helper that copies its members by reflection.
                match (arguments.first().map(|argument| &argument.value), value.shape) {
                    (Some(library @ Value { shape: Shape::Library(it), .. }), Shape::Data | Shape::Object(_))
                        if it.is_modeled() && self.heap.get_deep_taint(&value).is_empty() =>
                    {
                        library.clone()
                    }
                    _ => value,
                }
            }
            Shape::Class(class) => self.construct_instance(class, arguments),
            Shape::Resolver(results) => {
                if let Some(result) = arguments.first() {
                    self.heap.push_item(results, result.value.clone());
                }
                Value::unknown()
            }
            _ => self.call_library(&LibraryCall::new(callee, None, "", arguments, self.frame.language)).value,
        }
    }
}
