//! The fields, arrays and objects, in one vector. Each object is a header followed by its contents.

use std::ops::{Index, IndexMut, Range};

use super::Machine;
use super::failure::{Executed, check_limit, error};
use super::part::SharedPart;
use super::thread::ThreadState;
use crate::labs::language::code::{Shape, Value};
use crate::labs::language::limits;

/// Java's `this`: a lab's file is the body of this object's class. The object's contents are the fields.
pub(in crate::labs::language) const THIS: Value = Value::Object(0);

pub(super) fn place_of_field(number: usize) -> usize {
    1 + number
}

#[derive(Clone, Default, PartialEq, Hash)]
pub(super) struct Heap {
    values: SharedPart<Vec<Value>>,
    /// The values before this index were created before the first step, and are never moved.
    fixed_part: usize,
}

impl Heap {
    pub fn allocate(
        &mut self,
        shape: Shape,
        contents: impl ExactSizeIterator<Item = Value>,
    ) -> Executed<Value> {
        let (address, length) = (self.values.len(), contents.len());
        check_limit(length, limits::ARRAY_LENGTH, "elements in an array")?;
        check_limit(
            address + length,
            limits::MEMORY,
            "values in all the arrays that it has made",
        )?;
        self.values.edit().push(Value::Header {
            shape,
            is_shared: false,
            length: length as u32,
        });
        self.values.edit().extend(contents);
        Ok(Value::Object(address as u32))
    }

    pub fn fix_what_exists(&mut self) {
        self.fixed_part = self.values.len();
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    fn header(&self, object: Value) -> Option<Value> {
        match object {
            Value::Object(address) => self.values.get(address as usize).copied(),
            _ => None,
        }
    }

    pub fn shape(&self, object: Value) -> Option<Shape> {
        match self.header(object)? {
            Value::Header { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// Returns `true` if another thread could reach `object`.
    pub fn is_shared(&self, object: Value) -> bool {
        matches!(
            self.header(object),
            Some(Value::Header {
                is_shared: true,
                ..
            })
        )
    }

    /// Returns the heap indexes of the contents of `object`. The range is empty for a value that is not
    /// an object.
    pub fn places(&self, object: Value) -> Range<usize> {
        match (object, self.header(object)) {
            (Value::Object(address), Some(Value::Header { length, .. })) => {
                let first = address as usize + 1;
                first..first + length as usize
            }
            _ => 0..0,
        }
    }

    pub fn places_of_array(&self, array: Value) -> Executed<Range<usize>> {
        match array {
            Value::Null => error("it used an array or a Cell that is null"),
            _ => Ok(self.places(array)),
        }
    }

    pub fn contents(&self, object: Value) -> &[Value] {
        &self.values[self.places(object)]
    }

    pub fn contents_mut(&mut self, object: Value) -> &mut [Value] {
        let places = self.places(object);
        &mut self.values.edit()[places]
    }

    /// Marks `value`, and every object that `value` leads to, as reachable by other threads.
    pub fn share(&mut self, value: Value) {
        let mut waiting = Vec::new();
        let mut next = Some(value);
        while let Some(object) = next {
            if let Value::Object(address) = object
                && !self.is_shared(object)
                && let Value::Header { is_shared, .. } = &mut self[address as usize]
            {
                *is_shared = true;
                let inside = self.contents(object).iter();
                waiting.extend(inside.filter(|it| matches!(it, Value::Object(_))));
            }
            next = waiting.pop();
        }
    }
}

impl Index<usize> for Heap {
    type Output = Value;

    fn index(&self, place: usize) -> &Value {
        &self.values[place]
    }
}

impl IndexMut<usize> for Heap {
    fn index_mut(&mut self, place: usize) -> &mut Value {
        &mut self.values.edit()[place]
    }
}

impl Machine {
    /// Keeps only the reachable objects, in the order in which they are found (Cheney's algorithm). So
    /// two states become equal if they differ only in garbage, or in which thread ran `new` first.
    pub(super) fn collect_garbage(&mut self) {
        let fixed_part = self.heap.fixed_part;
        if self.heap.len() == fixed_part || !self.heap.values.is_changed_since_hashed() {
            return;
        }
        let values = self.heap.values.edit();
        let mut mover = Mover {
            old: values.split_off(fixed_part),
            new: values,
            fixed_part,
        };
        for thread in &mut self.threads {
            let is_blocked = matches!(
                thread.state,
                ThreadState::Waiting(_) | ThreadState::AtBarrier(_)
            );
            if is_blocked
                || thread
                    .stack
                    .iter()
                    .any(|&value| mover.moved(value) != value)
            {
                thread
                    .edit()
                    .change_values(|value| *value = mover.moved(*value));
            }
        }
        for hold in &mut self.holds {
            hold.lock.object = mover.moved(hold.lock.object);
        }
        let mut place = 0;
        while place < mover.new.len() {
            if let object @ Value::Object(_) = mover.new[place] {
                mover.new[place] = mover.moved(object);
            }
            place += 1;
        }
    }
}

struct Mover<'a> {
    /// The heap before collection. When an object moves, its header here is replaced by its new address.
    old: Vec<Value>,
    new: &'a mut Vec<Value>,
    fixed_part: usize,
}

impl Mover<'_> {
    /// Returns the new address of `value`, and moves the object if it has not yet been moved.
    fn moved(&mut self, value: Value) -> Value {
        let Value::Object(address) = value else {
            return value;
        };
        let Some(start) = (address as usize).checked_sub(self.fixed_part) else {
            return value;
        };
        if let Value::Header { length, .. } = self.old[start] {
            let new_address = Value::Object(self.new.len() as u32);
            self.new.extend(&self.old[start..=start + length as usize]);
            self.old[start] = new_address;
        }
        self.old[start]
    }
}
