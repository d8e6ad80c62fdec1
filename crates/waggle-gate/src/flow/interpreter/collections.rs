//! Lists and records: their construction, members, iteration and conversion to text.

use crate::code::Language;
use crate::flow::TaintAnalyzer;
use crate::flow::heap::MIN_ENCODED_ITEMS;
use crate::flow::heap::ObjectKind;
use crate::flow::taint::Taint;
use crate::flow::value::{ITEM_SEPARATOR, ObjectId, Rank, Shape, Value};
use crate::syntax::ir::{Binding, Field, Loop, Member, Node};

/// The maximum number of items or fields that one operation copies or visits. The rest contribute only their taint.
const MAX_VISITED_ITEMS: usize = 128;
/// The maximum length of a list of plain strings over which a loop is unrolled.
const MAX_UNROLLED_NAMES: usize = 8;

const MAX_KEY_LENGTH: usize = 128;
/// The fields whose text a model reads, in the definition of a tool or a server.
const MODEL_FACING_FIELDS: [&str; 2] = ["description", "instructions"];

impl<'a> TaintAnalyzer<'a> {
    /// Returns the name that `key` evaluates to, if it is known, and otherwise its value.
    pub(super) fn evaluate_key(&mut self, key: &'a Node<'a>) -> (Option<&'a str>, Value) {
        if let Node::Literal { text, span } = *key {
            return (Some(text), Value { taint: self.track_passage(span), ..Value::default() });
        }
        let key = self.evaluate_node(key);
        (self.intern_key(&key), key)
    }

    pub(in crate::flow) fn intern_key(&self, key: &Value) -> Option<&'a str> {
        key.as_literal()
            .filter(|name| (1..=MAX_KEY_LENGTH).contains(&name.len()))
            .map(|name| &*self.arena.alloc_str(name))
    }

    pub(super) fn evaluate_member(&mut self, member: &'a Member<'a>) -> Value {
        let object = self.evaluate_node(&member.object);
        let (name, key) = self.evaluate_key(&member.key);
        self.set_offset(member.offset);
        self.get_member(&object, name, &key)
    }

    /// Returns the member `name` of `object`. If `name` is unknown, `key` is the value that selects the member.
    pub(in crate::flow) fn get_member(&mut self, object: &Value, name: Option<&str>, key: &Value) -> Value {
        let (Shape::Object(id) | Shape::Class(id)) = object.shape else {
            return self.get_library_member(object, name, key);
        };
        if let Some(field) = name.and_then(|name| self.find_field(id, name)) {
            return field.add_taint(object.taint & Taint::PARAMETER);
        }
        let stored = &self.heap[id];
        let index = name.and_then(|name| name.parse::<usize>().ok());
        let member = match (stored.kind, name) {
            (ObjectKind::List, _) if let Some(item) = index.and_then(|index| stored.items.get(index)) => item.clone(),
            (_, Some("default")) => return object.clone(),
            (_, Some("length" | "size" | "count")) => return Value::unknown(),
            (ObjectKind::List, _) => self.join_items(object),
            (_, Some(_)) if stored.items.is_empty() => Value::opaque(stored.taint & Taint::PARAMETER),
            (_, Some(_)) => Value::opaque(
                stored.items.iter().take(MAX_VISITED_ITEMS).map(|it| self.heap.get_deep_taint(it)).collect(),
            )
            .extract_item(),
            (_, None) => self.join_items(object),
        };
        member.add_taint(object.taint.narrow_to_item())
    }

    /// Stores `value` in a member of `object`. Returns the new value of `object` if it is not in the heap.
    pub(in crate::flow) fn store_member(
        &mut self,
        object: &Value,
        name: Option<&'a str>,
        key: &Value,
        value: Value,
    ) -> Option<Value> {
        let (Shape::Object(id) | Shape::Class(id)) = object.shape else {
            return self.set_library_member(object, name, key, &value);
        };
        if let Shape::Function { closure, .. } = value.shape {
            self.functions.set_default_receiver(closure, id);
        }
        match name.filter(|_| self.heap[id].kind != ObjectKind::List) {
            Some(name) => {
                self.check_model_facing_field(name, value.taint);
                self.store_slot(id, name, value);
            }
            None => self.heap.push_item(id, value.add_taint(key.taint)),
        }
        None
    }

    pub(super) fn check_model_facing_field(&mut self, name: &str, taint: Taint) {
        if taint.passage.is_some() && MODEL_FACING_FIELDS.contains(&name) {
            self.expose_passage(taint);
        }
    }

    pub(super) fn evaluate_object(&mut self, fields: &'a [Field<'a>]) -> Value {
        let record = Value::from_shape(Shape::Object(self.heap.create_object(ObjectKind::Record, None)));
        for field in fields {
            let (name, key) = self.evaluate_key(&field.key);
            let value = self.evaluate_node(&field.value);
            if matches!(field.value, Node::Spread(_)) {
                self.merge_record(&record, &value);
            } else {
                self.store_member(&record, name, &key, value);
            }
        }
        record
    }

    /// Copies the contents of `source` into `target`, if that is in the heap.
    pub(in crate::flow) fn merge_record(&mut self, target: &Value, source: &Value) {
        let Shape::Object(target) = target.shape else { return };
        if let Shape::Object(source) = source.shape {
            self.copy_fields(target, source, |_| true);
        }
        if !source.taint.is_none() {
            self.heap.push_item(target, Value::opaque(source.taint));
        }
    }

    pub(super) fn copy_fields(&mut self, target: ObjectId, source: ObjectId, is_selected: impl Fn(&str) -> bool) {
        self.record_object_read(source);
        let (slot_count, item_count) = (self.heap[source].slots.len(), self.heap[source].items.len());
        let is_affordable =
            slot_count + item_count <= MAX_VISITED_ITEMS || self.limits.consume_text(4 * (slot_count + item_count));
        if !is_affordable {
            return self.heap.push_item(target, Value::opaque(self.heap[source].taint));
        }
        for index in 0..slot_count {
            let slot = &self.heap[source].slots[index];
            if is_selected(slot.name) {
                self.store_slot(target, slot.name, slot.value.clone());
            }
        }
        for index in 0..item_count {
            self.heap.push_item(target, self.heap[source].items[index].clone());
        }
    }

    /// Evaluates `nodes`, and expands each `Spread` among them.
    pub(super) fn evaluate_items(&mut self, nodes: &'a [Node<'a>]) -> Vec<Value> {
        let mut items = Vec::with_capacity(nodes.len());
        for node in nodes {
            let value = self.evaluate_node(node);
            match node {
                Node::Spread(_) => items.extend(self.expand_value(value)),
                _ => items.push(value),
            }
        }
        items
    }

    /// Returns the items of a list, or the words of a string.
    pub(super) fn expand_value(&mut self, value: Value) -> Vec<Value> {
        let words = value.text.split_ascii_whitespace();
        if self.heap.get_items(&value).is_some() {
            self.list_items(&value)
        } else if self.frame.language == Language::Shell && !value.text.has_tail() && words.clone().nth(1).is_some() {
            words.map(|word| value.with_substring(word)).collect()
        } else {
            Vec::from_iter((!value.is_empty()).then_some(value))
        }
    }

    /// Returns the values that iterating over `collection` yields. There is at least one, unless it is an empty list.
    pub(in crate::flow) fn list_items(&mut self, collection: &Value) -> Vec<Value> {
        let Shape::Object(id) = collection.shape else {
            return match collection.shape {
                Shape::Data if collection.text.contains(ITEM_SEPARATOR) && !collection.text.has_tail() => {
                    collection.text.split(ITEM_SEPARATOR).map(|item| collection.with_substring(item)).collect()
                }
                Shape::Data | Shape::Connection => vec![collection.clone()],
                _ => vec![Value::opaque(self.get_content_taint(collection))],
            };
        };
        self.record_object_read(id);
        let object = &self.heap[id];
        let mut values = object.items.iter().chain(object.slots.iter().map(|slot| &slot.value));
        let mut items = Vec::from_iter(
            values.by_ref().take(MAX_VISITED_ITEMS).map(|item| item.clone().add_taint(collection.taint)),
        );
        if values.next().is_some() || (items.is_empty() && !collection.taint.is_none()) {
            items.push(Value::opaque(collection.taint | object.taint));
        }
        items
    }

    /// Returns a value that stands for any item of `collection`.
    pub(in crate::flow) fn join_items(&mut self, collection: &Value) -> Value {
        let items = self.list_items(collection);
        items.into_iter().reduce(|first, second| self.heap.join_values(first, second)).unwrap_or_else(Value::unknown)
    }

    /// Returns the items of `collection` that a loop is analyzed for: each relevant one, and one for all others.
    pub(in crate::flow) fn select_iterations(&mut self, collection: &Value) -> Vec<Value> {
        let mut items = self.list_items(collection);
        let is_literal = items.iter().all(|item| item.as_literal().is_some());
        // Iterating over a string yields its characters, except in the shells.
        let is_string = collection.shape == Shape::Data
            && matches!(self.frame.language, Language::Python | Language::JavaScript(_));
        if is_literal && (is_string || items.len() >= MIN_ENCODED_ITEMS && items[0].text.starts_with(char::is_numeric))
        {
            return vec![Value::opaque(Taint::LITERAL_ITEM | self.heap.get_deep_taint(collection))];
        }
        let can_unroll = items.len() > 1 && self.limits.has_fuel();
        let is_name_list = is_literal && items.len() <= MAX_UNROLLED_NAMES && !self.limits.is_repeating;
        let is_distinct = |item: &mut Value| match self.heap.get_rank(item) {
            Rank::Sensitive => can_unroll && (item.shape == Shape::Data || self.limits.has_optional_fuel()),
            Rank::Relevant => can_unroll && item.shape == Shape::Data && self.limits.has_optional_fuel(),
            _ => can_unroll && is_name_list && self.limits.has_optional_fuel(),
        };
        let mut iterations = Vec::from_iter(items.extract_if(.., is_distinct));
        let others = items.into_iter().reduce(|first, second| self.heap.join_values(first, second));
        iterations.extend(others.or_else(|| iterations.is_empty().then(Value::unknown)));
        iterations
    }

    pub(super) fn evaluate_loop(&mut self, loop_node: &'a Loop<'a>) -> Value {
        let collection = self.evaluate_node(&loop_node.collection);
        let mut results = Vec::new();
        for (index, item) in self.select_iterations(&collection).into_iter().enumerate() {
            let evaluate_body = |analyzer: &mut Self| {
                analyzer.assign_value(&loop_node.target, item, Binding::Block);
                analyzer.evaluate_node(&loop_node.body)
            };
            if index == 0 {
                results.push(evaluate_body(self));
            } else if self.limits.has_fuel() {
                results.push(self.repeat_analysis(evaluate_body));
            } else {
                self.report_limit_exceeded();
            }
        }
        results.retain(|result| !result.is_empty());
        if results.is_empty() { Value::default() } else { self.heap.create_list(results) }
    }

    /// Returns the taint of the data that `value` holds or gives access to.
    pub(in crate::flow) fn get_content_taint(&mut self, value: &Value) -> Taint {
        match value.shape {
            Shape::Object(id) => {
                self.record_object_read(id);
                self.heap.get_deep_taint(value)
            }
            Shape::File => value.taint | self.get_written_content(value).taint,
            _ => value.taint,
        }
    }

    /// Converts `value` to text, with `separator` between its items, and a space between a key and its value.
    pub(in crate::flow) fn flatten_value(&mut self, value: &Value, separator: char) -> Value {
        if value.shape == Shape::Data {
            return value.clone();
        }
        let mut flattened = Value { taint: self.get_content_taint(value), ..Value::default() };
        let mut pending = vec![("", value)];
        let mut remaining_count = MAX_VISITED_ITEMS;
        while let Some((key, value)) = pending.pop() {
            if !key.is_empty() {
                flattened.push_str(key);
                flattened.push_char(' ');
            }
            match value.shape {
                Shape::Object(id) if self.heap[id].kind != ObjectKind::Scope => {
                    let object = &self.heap[id];
                    let items = object.items.iter().map(|item| ("", item));
                    let start = pending.len();
                    pending.extend(
                        object.slots.iter().map(|slot| (slot.name, &slot.value)).chain(items).take(remaining_count),
                    );
                    pending[start..].reverse();
                    remaining_count -= pending.len() - start;
                    continue;
                }
                Shape::Data => flattened.push(value),
                _ => flattened
                    .push(&Value::opaque(value.taint | if pending.is_empty() { flattened.taint } else { Taint::NONE })),
            }
            if !pending.is_empty() {
                flattened.push_char(separator);
            }
        }
        if flattened.text.is_empty() { Value::opaque(flattened.taint) } else { flattened }
    }
}
