//! Keeping only the reachable objects, in the order in which they are found (Cheney's algorithm). So two
//! states become equal if they differ only in garbage, or in which thread ran `new` first.

use std::mem;

use super::Machine;
use crate::labs::language::value::Value;

pub(super) fn collect(machine: &mut Machine) {
    let heap = &mut machine.heap;
    if !mem::take(&mut heap.may_have_garbage) || heap.len() == heap.fixed_part {
        return;
    }
    let values = heap.values.edit();
    let mut mover = Mover {
        old: values.split_off(heap.fixed_part),
        new: values,
        fixed_part: heap.fixed_part,
        scanned: 0,
    };
    // Shared objects come first, so that one thread's own objects seldom move them.
    mover.move_all_that_is_reached();
    heap.anchored_part = mover.new.len();
    for thread in &mut machine.threads {
        let mut moves = |values: &[Value]| {
            values
                .iter()
                .any(|&it| matches!(it, Value::Object(_)) && mover.moved(it) != it)
        };
        if moves(&thread.stack) || moves(&thread.other_values()) {
            thread
                .edit()
                .change_values(|value| *value = mover.moved(*value));
        }
        mover.move_all_that_is_reached();
    }
    for hold in &mut machine.holds {
        hold.lock.object = mover.moved(hold.lock.object);
    }
    mover.move_all_that_is_reached();
}

struct Mover<'a> {
    /// The heap before collection. When an object moves, its header here is replaced by its new address.
    old: Vec<Value>,
    new: &'a mut Vec<Value>,
    fixed_part: usize,
    /// The values of `new` before this index already hold new addresses.
    scanned: usize,
}

impl Mover<'_> {
    /// Returns the new address of `value`, and moves the object if it has not yet been moved.
    #[inline]
    fn moved(&mut self, value: Value) -> Value {
        let Value::Object(address) = value else {
            return value;
        };
        let Some(start) = (address as usize).checked_sub(self.fixed_part) else {
            return value;
        };
        if let Value::Header(header) = self.old[start] {
            let new_address = Value::Object(self.new.len() as u32);
            self.new
                .extend(&self.old[start..=start + header.length as usize]);
            self.old[start] = new_address;
        }
        self.old[start]
    }

    fn move_all_that_is_reached(&mut self) {
        while let Some(&value) = self.new.get(self.scanned) {
            if let Value::Object(_) = value {
                self.new[self.scanned] = self.moved(value);
            }
            self.scanned += 1;
        }
    }
}
