//! Finding the counter that keeps a search from ever finishing.

use super::Machine;
use crate::labs::language::code::Value;

/// A number that has moved further than this from 0 is treated as a counter.
const LEAST_GROWTH: u32 = 4;

impl Machine {
    /// Returns the name of a number that has grown since `earlier`, which is a state of the same run.
    pub fn counter_grown_since(&self, earlier: &Machine) -> Option<String> {
        let mut places = 0..earlier.heap.len().min(self.heap.len());
        if let Some(place) = places.find(|&it| has_grown(earlier.heap[it], self.heap[it])) {
            return Some(self.name_of_place(place));
        }
        for (before, after) in earlier.threads.iter().zip(&self.threads) {
            for (name, old) in earlier.locals_of(before) {
                let mut locals = self.locals_of(after);
                if locals.any(|(other, new)| other == name && has_grown(old, new)) {
                    return Some(name.to_owned());
                }
            }
        }
        None
    }
}

fn has_grown(old: Value, new: Value) -> bool {
    match (old, new) {
        (Value::Int(old), Value::Int(new)) => {
            new.unsigned_abs() > old.unsigned_abs() + LEAST_GROWTH
        }
        _ => false,
    }
}
