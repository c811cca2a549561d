//! Finding the counter that keeps a search from ever finishing.

use super::Narrator;
use crate::labs::language::value::Value;
use crate::labs::schedule::System;

/// A number that has moved further than this from 0 is treated as a counter.
const LEAST_GROWTH: u64 = 4;

impl Narrator<'_> {
    /// Returns the name of a number that has grown since `earlier`, which is a state of the same run.
    pub fn counter_grown_since(&self, earlier: Narrator) -> Option<String> {
        let mut places = 0..earlier.heap.len().min(self.heap.len());
        if let Some(place) = places.find(|&it| has_grown(earlier.heap[it], self.heap[it])) {
            return Some(self.name_of_place(place));
        }
        for thread in 0..earlier.machine.actors() {
            for (name, old) in earlier.locals_of(earlier.machine.thread(thread)) {
                let mut locals = self.locals_of(self.machine.thread(thread));
                if locals.any(|(other, new)| other == name && has_grown(old, new)) {
                    return Some(name.to_owned());
                }
            }
        }
        None
    }
}

fn has_grown(old: Value, new: Value) -> bool {
    let both = old.number().zip(new.number());
    both.is_some_and(|(old, new)| new.unsigned_abs() > old.unsigned_abs() + LEAST_GROWTH)
}
