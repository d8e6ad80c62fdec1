//! The objects and variable scopes of the analyzed program, and the functions whose summaries depend on them.

use foldhash::HashMap;

use super::taint::Taint;
use super::value::{ClosureId, ObjectId, Rank, Shape, Value};

/// The number of slots above which an object has a hash index.
const MAX_UNINDEXED_SLOTS: usize = 12;

/// The minimum length of a list of numbers that may be character codes.
pub(super) const MIN_ENCODED_ITEMS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ObjectKind {
    Scope,
    List,
    /// A map, an instance or a class.
    Record,
}

/// A list of the closures that have read a variable, an object or a file, stored in the heap.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Readers(Option<u32>);

pub(super) struct Slot<'a> {
    pub name: &'a str,
    pub value: Value,
    readers: Readers,
}

pub(super) struct Object<'a> {
    pub kind: ObjectKind,
    /// The enclosing scope, the class or the base class, in which a missing name is looked up.
    pub parent: Option<ObjectId>,
    pub slots: Vec<Slot<'a>>,
    slot_indexes: Option<Box<HashMap<&'a str, usize>>>,
    /// The items of a list, or the values that a record stores under unknown keys.
    pub items: Vec<Value>,
    /// The combined taint and the highest rank of everything that was ever stored in the object, at any depth.
    pub taint: Taint,
    pub rank: Rank,
    /// The number of stores of a relevant value.
    pub version: u32,
    /// The object that this one was last stored in.
    container: Option<ObjectId>,
    readers: Readers,
}

impl Object<'_> {
    fn find_slot(&self, name: &str) -> Option<usize> {
        match &self.slot_indexes {
            Some(indexes) => indexes.get(name).copied(),
            None => self.slots.iter().position(|slot| slot.name == name),
        }
    }
}

#[derive(Default)]
pub(super) struct Heap<'a> {
    objects: Vec<Object<'a>>,
    reader_links: Vec<(ClosureId, Readers)>,
    /// The closures that read a value before it gained taint.
    pub stale_closures: Vec<ClosureId>,
}

impl<'a> std::ops::Index<ObjectId> for Heap<'a> {
    type Output = Object<'a>;

    fn index(&self, id: ObjectId) -> &Object<'a> {
        &self.objects[id.0 as usize]
    }
}

impl<'a> Heap<'a> {
    /// Returns the ID of the next object. IDs increase, so they tell which objects existed at an earlier point.
    pub(super) fn get_next_id(&self) -> ObjectId {
        ObjectId(self.objects.len() as u32)
    }

    pub(super) fn create_object(&mut self, kind: ObjectKind, parent: Option<ObjectId>) -> ObjectId {
        let id = self.get_next_id();
        self.objects.push(Object {
            kind,
            parent,
            slots: Vec::new(),
            slot_indexes: None,
            items: Vec::new(),
            taint: Taint::NONE,
            rank: Rank::Known,
            version: 0,
            container: None,
            readers: Readers::default(),
        });
        id
    }

    pub(super) fn create_list(&mut self, items: impl IntoIterator<Item = Value>) -> Value {
        let list = self.create_object(ObjectKind::List, None);
        for item in items {
            self.push_item(list, item);
        }
        Value::from_shape(Shape::Object(list))
    }

    /// Frees the variables of `scope`, which nothing refers to.
    pub(super) fn release_scope(&mut self, scope: ObjectId) {
        let object = &mut self.objects[scope.0 as usize];
        (object.slots, object.slot_indexes) = (Vec::new(), None);
    }

    /// Returns the items of `value` if it is a list.
    pub(super) fn get_items(&self, value: &Value) -> Option<&[Value]> {
        match value.shape {
            Shape::Object(id) if self[id].kind == ObjectKind::List => Some(&self[id].items),
            _ => None,
        }
    }

    /// Returns the object in the parent chain of `id` that has `name`, and the index of the slot.
    pub(super) fn find_owner(&self, id: ObjectId, name: &str) -> Option<(ObjectId, usize)> {
        /// A longer chain of base classes would make each lookup slow.
        const MAX_CHAIN_LENGTH: usize = 1024;
        let chain = std::iter::successors(Some(id), |id| self[*id].parent);
        chain.take(MAX_CHAIN_LENGTH).find_map(|id| Some((id, self[id].find_slot(name)?)))
    }

    pub(super) fn get_own_field(&self, id: ObjectId, name: &str) -> Option<&Value> {
        self[id].find_slot(name).map(|index| &self[id].slots[index].value)
    }

    /// Returns the taint of `value` and of everything in it.
    pub(super) fn get_deep_taint(&self, value: &Value) -> Taint {
        if let Shape::Object(id) = value.shape { value.taint | self[id].taint } else { value.taint }
    }

    pub(super) fn get_rank(&self, value: &Value) -> Rank {
        let rank = value.get_own_rank();
        if let Shape::Object(id) = value.shape { rank.max(self[id].rank) } else { rank }
    }

    /// Returns a value that stands for either of two values: the one of higher rank, with the taint of both.
    pub(super) fn join_values(&self, first: Value, second: Value) -> Value {
        if first.is_empty() || (first.shape == second.shape && first.text == &*second.text) {
            return second.add_taint(first.taint);
        }
        let (kept, dropped) =
            if self.get_rank(&first) > self.get_rank(&second) { (first, second) } else { (second, first) };
        let known_taint = self.get_deep_taint(&kept);
        let dropped_taint = self.get_deep_taint(&dropped);
        if (dropped_taint - known_taint).is_none() { kept } else { kept.add_taint(dropped_taint) }
    }

    /// Stores `value` in the slot `name` of `id`, and returns the previous value.
    pub(super) fn set_slot(&mut self, id: ObjectId, name: &'a str, value: Value) -> Option<Value> {
        let index = self[id].find_slot(name);
        let previous_slot = index.map(|index| &self[id].slots[index]);
        let has_readers = self[id].readers.0.is_some() || previous_slot.is_some_and(|slot| slot.readers.0.is_some());
        if has_readers && self.is_significant_change(previous_slot.map(|slot| &slot.value), &value) {
            let object = &mut self.objects[id.0 as usize];
            let slot_readers = index.map_or_default(|index| std::mem::take(&mut object.slots[index].readers));
            for readers in [std::mem::take(&mut object.readers), slot_readers] {
                self.invalidate_readers(readers);
            }
        }
        if self[id].kind != ObjectKind::Scope {
            self.absorb_value(id, &value);
        }
        let object = &mut self.objects[id.0 as usize];
        if let Some(index) = index {
            return Some(std::mem::replace(&mut object.slots[index].value, value));
        }
        object.slots.push(Slot { name, value, readers: Readers::default() });
        if let Some(indexes) = &mut object.slot_indexes {
            indexes.insert(name, object.slots.len() - 1);
        } else if object.slots.len() > MAX_UNINDEXED_SLOTS {
            object.slot_indexes = Some(Box::new(object.slots.iter().map(|slot| slot.name).zip(0..).collect()));
        }
        None
    }

    fn is_significant_change(&self, previous: Option<&Value>, value: &Value) -> bool {
        let previous_taint = previous.map_or_default(|previous| self.get_deep_taint(previous));
        let was_sensitive = || previous.is_some_and(|previous| previous.get_own_rank() == Rank::Sensitive);
        !(self.get_deep_taint(value) - previous_taint).is_empty()
            || (value.get_own_rank() == Rank::Sensitive && !was_sensitive())
    }

    pub(super) fn push_item(&mut self, id: ObjectId, value: Value) {
        self.absorb_value(id, &value);
        self.objects[id.0 as usize].items.push(value);
    }

    pub(super) fn remove_first_item(&mut self, id: ObjectId) {
        let items = &mut self.objects[id.0 as usize].items;
        if items.len() > 1 {
            items.remove(0);
        }
    }

    /// Adds the taint and the rank of `value` to `id` and to the objects that contain it.
    fn absorb_value(&mut self, id: ObjectId, value: &Value) {
        // A long list of numbers may be character codes.
        let is_code_list =
            self[id].items.len() + 1 == MIN_ENCODED_ITEMS && value.text.starts_with(|c: char| c.is_ascii_digit());
        let rank = self.get_rank(value).max(if is_code_list { Rank::Relevant } else { Rank::Empty });
        let taint = self.get_deep_taint(value);
        if let Shape::Object(inner) = value.shape {
            self.objects[inner.0 as usize].container = Some(id);
        }
        self.objects[id.0 as usize].version += u32::from(rank >= Rank::Relevant);
        let mut next = Some(id);
        while let Some(object) = next.map(|id| &mut self.objects[id.0 as usize])
            && (object.rank < rank
                || !(taint - object.taint).is_empty()
                || (next == Some(id) && object.taint | taint != object.taint))
        {
            let has_new_label = !(taint - object.taint).is_empty();
            let is_settled = object.rank >= rank && !has_new_label;
            (object.taint, object.rank) = (object.taint | taint, object.rank.max(rank));
            next = object.container.filter(|_| !is_settled);
            if has_new_label {
                let readers = std::mem::take(&mut object.readers);
                self.invalidate_readers(readers);
            }
        }
    }

    /// Returns `readers` with `closure` added.
    pub(super) fn add_reader(&mut self, readers: Readers, closure: ClosureId) -> Readers {
        if readers.0.is_some_and(|index| self.reader_links[index as usize].0 == closure) {
            return readers;
        }
        self.reader_links.push((closure, readers));
        Readers(Some(self.reader_links.len() as u32 - 1))
    }

    pub(super) fn add_slot_reader(&mut self, id: ObjectId, index: usize, closure: ClosureId) {
        let readers = self.add_reader(self[id].slots[index].readers, closure);
        self.objects[id.0 as usize].slots[index].readers = readers;
    }

    pub(super) fn add_object_reader(&mut self, id: ObjectId, closure: ClosureId) {
        self.objects[id.0 as usize].readers = self.add_reader(self[id].readers, closure);
    }

    pub(super) fn invalidate_readers(&mut self, mut readers: Readers) {
        while let Some(index) = readers.0 {
            let (closure, next) = self.reader_links[index as usize];
            self.stale_closures.push(closure);
            readers = next;
        }
    }
}
