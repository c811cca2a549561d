//! The arrays and objects, in one vector. Each is a header followed by its contents.

use std::iter;
use std::ops::{Index, Range};

use super::failure::{Executed, check_limit, not_null};
use super::part::SharedPart;
use crate::labs::language::limits;
use crate::labs::language::value::{ClassId, Header, Value};

#[derive(Clone, Default)]
pub(crate) struct Heap {
    pub(super) values: SharedPart<Vec<Value>>,
    /// The values before this index were created before the first step, and are never moved.
    pub(super) fixed_part: usize,
    /// At the last collection, the fixed part led to every object before this index. So a thread's own
    /// references to those objects make no difference to a collection.
    pub(super) anchored_part: usize,
    /// `true` if a reference to an object that can move has changed since the last collection.
    pub(super) may_have_garbage: bool,
}

impl Heap {
    pub(super) fn allocate(
        &mut self,
        class: ClassId,
        contents: impl ExactSizeIterator<Item = Value>,
    ) -> Executed<Value> {
        let (address, length) = (self.values.len(), contents.len());
        check_limit(length, limits::ARRAY_LENGTH, "elements in an array")?;
        check_limit(
            address + length,
            limits::MEMORY,
            "values in all the arrays and objects that it has made",
        )?;
        let header = Header {
            class,
            is_shared: false,
            variable: 0,
            length: length as u32,
        };
        self.values
            .edit()
            .extend(iter::once(Value::Header(header)).chain(contents));
        self.may_have_garbage = true;
        Ok(Value::Object(address as u32))
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    /// Returns the address of the first object that only a thread may keep alive. Returns `None` if there
    /// is no such object, or if a collection is already due.
    pub(super) fn first_unanchored(&self) -> Option<usize> {
        let first = self.anchored_part.max(self.fixed_part);
        (self.len() > first && !self.may_have_garbage).then_some(first)
    }

    /// Returns every array and object, the oldest first.
    pub fn objects(&self) -> impl Iterator<Item = Value> {
        let after = |&object: &Value| Some(self.places(object).end).filter(|&it| it < self.len());
        iter::successors(Some(Value::Object(0)), move |it| {
            Some(Value::Object(after(it)? as u32))
        })
    }

    pub fn header(&self, object: Value) -> Option<Header> {
        let Value::Object(address) = object else {
            return None;
        };
        match self.values.get(address as usize)? {
            Value::Header(header) => Some(*header),
            _ => None,
        }
    }

    pub(super) fn change_header(&mut self, object: Value, change: impl FnOnce(&mut Header)) {
        if let Value::Object(address) = object
            && let Value::Header(header) = &mut self.values.edit()[address as usize]
        {
            change(header);
        }
    }

    /// Returns `true` if another thread could reach `object`.
    pub(super) fn is_shared(&self, object: Value) -> bool {
        self.header(object).is_some_and(|header| header.is_shared)
    }

    fn can_move(&self, value: Value) -> bool {
        matches!(value, Value::Object(address) if address as usize >= self.fixed_part)
    }

    /// Returns the heap indexes of the contents of `object`. The range is empty for a value that is not
    /// an object.
    pub fn places(&self, object: Value) -> Range<usize> {
        match (object, self.header(object)) {
            (Value::Object(address), Some(header)) => {
                let first = address as usize + 1;
                first..first + header.length as usize
            }
            _ => 0..0,
        }
    }

    pub(super) fn places_of_array(&self, array: Value) -> Executed<Range<usize>> {
        Ok(self.places(not_null(array, "an array")?))
    }

    pub fn contents(&self, object: Value) -> &[Value] {
        &self.values[self.places(object)]
    }

    /// Writes `value` at `place`, which lies in `object`.
    pub(super) fn set(&mut self, object: Value, place: usize, value: Value) {
        let old = self.values[place];
        if old != value {
            self.may_have_garbage |= self.can_move(old) || self.can_move(value);
            self.values.edit()[place] = value;
            if self.is_shared(object) {
                self.share(value);
            }
        }
    }

    /// Marks `value`, and every object that `value` leads to, as reachable by other threads.
    pub(super) fn share(&mut self, value: Value) {
        let mut waiting = Vec::new();
        let mut next = Some(value);
        while let Some(object) = next {
            if self.header(object).is_some_and(|header| !header.is_shared) {
                self.change_header(object, |header| header.is_shared = true);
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
