//! Models of the calls that read and change lists and records.

use super::members::accumulate_text;
use super::{CallOutcome, LibraryCall};
use crate::flow::TaintAnalyzer;
use crate::flow::heap::ObjectKind;
use crate::flow::models::CallKind;
use crate::flow::taint::Taint;
use crate::flow::value::{Rank, Shape, Value};

/// The maximum number of pieces that a literal is split into.
const MAX_PIECES: usize = 32;

impl<'a> TaintAnalyzer<'a> {
    pub(super) fn access_collection(&mut self, kind: CallKind, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        match kind {
            CallKind::Entries => self.list_entries(&call.get_subject()).into(),
            CallKind::Insert => self.insert_items(call),
            CallKind::Merge => self.merge_arguments(call),
            CallKind::Extract => self.extract_from_subject(call).into(),
            _ => self.pass_through_subject(call).into(),
        }
    }

    fn pass_through_subject(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let subject = if call.name == "cast" { call.get_argument(1) } else { call.get_subject() };
        match (call.name, self.heap.get_items(&subject)) {
            ("slice", Some(items)) if let Ok(start) = call.get_argument(0).text.parse::<usize>() => {
                let items = Vec::from_iter(items.iter().skip(start).take(MAX_PIECES).cloned());
                self.heap.create_list(items).add_taint(subject.taint)
            }
            ("slice", None) => Value::opaque(self.get_content_taint(&subject)),
            ("next", Some(_)) => self.join_items(&subject),

            ("list" | "set" | "Set" | "Array", _) if call.arguments.is_empty() => self.heap.create_list([]),
            ("set", _) if call.receiver.is_some() => self.insert_items(call).value,
            _ if subject.is_empty() => Value::opaque(subject.taint),
            _ => subject,
        }
    }

    fn list_entries(&mut self, collection: &Value) -> Value {
        let keys = match collection.shape {
            Shape::Object(id) if self.heap[id].items.is_empty() => {
                Vec::from_iter(self.heap[id].slots.iter().take(MAX_PIECES).map(|slot| Value::literal(slot.name)))
            }
            Shape::Object(_) => Vec::new(),
            _ => return Value::opaque(self.get_content_taint(collection)),
        };
        let keys = keys.into_iter().chain(std::iter::repeat(Value::unknown()));
        let items = self.list_items(collection);
        let entries = Vec::from_iter(keys.zip(items).map(|(key, item)| self.heap.create_list([key, item])));
        self.heap.create_list(entries)
    }

    fn insert_items(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let Some(receiver) = call.receiver else { return self.call_unknown_function(call) };
        let Shape::Object(id) = receiver.shape else {
            // What is added to an unknown object matters only if it is tainted or is a setting.
            if receiver.shape == Shape::Data
                && call
                    .iter_values()
                    .all(|value| self.heap.get_rank(value) < Rank::Tainted && value.as_literal().is_none())
            {
                return Value::opaque(receiver.taint).into();
            }
            let mut content = self.flatten_arguments(call.iter_values(), ' ');
            if receiver.shape == Shape::File && call.name == "add" {
                content = Value::opaque(self.read_tree(&call.get_argument(0)));
            }
            return self.append_to_receiver(call, &content);
        };
        if self.heap[id].kind == ObjectKind::Record && call.arguments.len() == 2 {
            let (key, value) = (call.get_argument(0), call.get_argument(1));
            self.store_member(receiver, self.intern_key(&key), &key, value.clone());
            return value.into();
        }
        for value in call.iter_values().skip(usize::from(call.name == "insert")) {
            let items = if call.name == "extend" { self.list_items(value) } else { vec![value.clone()] };
            for item in items {
                self.heap.push_item(id, item);
            }
        }
        Value::unknown().into()
    }

    fn merge_arguments(&mut self, call: &LibraryCall<'_, 'a>) -> CallOutcome {
        let is_in_place = call.name == "assign" && call.receiver.is_none();
        let target = match call.receiver {
            Some(receiver) => receiver.clone(),
            None if is_in_place => call.get_argument(0),
            None if call.get_argument(0).shape == Shape::Environment && call.arguments.len() == 1 => {
                return call.get_argument(0).into();
            }
            None => Value::from_shape(Shape::Object(self.heap.create_object(ObjectKind::Record, None))),
        };
        let sources = &call.arguments[usize::from(is_in_place).min(call.arguments.len())..];
        if target.shape == Shape::Data {
            let content = self.flatten_arguments(sources.iter().map(|source| &source.value), ' ');
            // `update` also feeds a hash.
            if call.name == "update" {
                self.record_verification(content.taint);
            }
            let merged = accumulate_text(&target, &content);
            let (updated_receiver, updated_argument) =
                (call.receiver.map(|_| merged.clone()), is_in_place.then(|| merged.clone()));
            return CallOutcome { value: merged, updated_receiver, updated_argument };
        }
        for source in sources {
            match source.keyword {
                "" => self.merge_record(&target, &source.value),
                name => _ = self.store_member(&target, Some(name), &Value::default(), source.value.clone()),
            }
        }
        target.into()
    }

    fn extract_from_subject(&mut self, call: &LibraryCall<'_, 'a>) -> Value {
        let (subject, key) = (call.get_subject(), call.get_argument(0));
        match (subject.shape, subject.as_literal()) {
            (Shape::Object(_), _) => {
                let item = self.get_member(&subject, key.as_literal().filter(|name| !name.is_empty()), &key);
                let default = Some(call.get_argument(1)).filter(|it| self.heap.get_rank(it) >= Rank::Relevant);
                default.into_iter().fold(item, |item, default| self.heap.join_values(item, default))
            }
            (_, Some(text))
                if call.name == "split"
                    && let Some(separator) = key.as_literal()
                    && (!separator.is_empty() || call.arguments.is_empty()) =>
            {
                let pieces = text.splitn(MAX_PIECES, if separator.is_empty() { " " } else { separator });
                let pieces = Vec::from_iter(pieces.map(|piece| subject.with_substring(piece)));
                self.heap.create_list(pieces)
            }
            (_, Some(_)) if call.name == "split" => Value::opaque(subject.taint | Taint::LITERAL_ITEM),
            // The key of a lookup is not part of its result.
            _ if call.name == "get"
                && let Some(receiver) = call.receiver =>
            {
                receiver.extract_item()
            }
            _ => Value::opaque(self.get_operand_taint(call)).extract_item(),
        }
    }
}
