//! Strings. A string that is made at run time holds its length, and then four characters in each value.

use super::Machine;
use super::failure::{Executed, check_limit};
use super::turn::ThreadTurn;
use crate::labs::language::class::Known;
use crate::labs::language::limits;
use crate::labs::language::value::Value;

const UNITS_IN_A_VALUE: usize = 4;

/// Returns the characters that a string, a box, a primitive value or null adds to a string.
pub(super) fn units_in(machine: &Machine, value: Value) -> Vec<u16> {
    match machine.heap.contents(value) {
        [] => machine.program.units_of_constant(value),
        [boxed] if !machine.is_a(value, Known::String) => machine.program.units_of_constant(*boxed),
        [length, packed @ ..] => packed
            .iter()
            .flat_map(letters)
            .take(length.int() as usize)
            .collect(),
    }
}

/// Like `units_in`, as a Rust string.
pub(in crate::labs::language) fn text_in(machine: &Machine, value: Value) -> String {
    String::from_utf16_lossy(&units_in(machine, value))
}

fn letters(value: &Value) -> [u16; UNITS_IN_A_VALUE] {
    match *value {
        Value::Letters(units) => units,
        _ => Default::default(),
    }
}

impl ThreadTurn<'_> {
    pub(super) fn new_text(&mut self, units: &[u16]) -> Executed<Value> {
        check_limit(units.len(), limits::ARRAY_LENGTH, "characters in a string")?;
        let mut contents = vec![Value::Int(units.len() as i32)];
        for chunk in units.chunks(UNITS_IN_A_VALUE) {
            let mut packed = [0; UNITS_IN_A_VALUE];
            packed[..chunk.len()].copy_from_slice(chunk);
            contents.push(Value::Letters(packed));
        }
        self.machine
            .heap
            .allocate(self.program.known(Known::String), contents.into_iter())
    }

    pub(super) fn length_of_text(&self, text: Value) -> Value {
        match text {
            Value::Text(number) => Value::Int(self.program.texts[number as usize].len() as i32),
            _ => self.machine.heap.contents(text)[0],
        }
    }

    /// The library has checked the index.
    pub(super) fn unit_at(&self, text: Value, index: usize) -> Value {
        Value::Char(match text {
            Value::Text(number) => self.program.texts[number as usize][index],
            _ => letters(&self.machine.heap.contents(text)[1 + index / UNITS_IN_A_VALUE])
                [index % UNITS_IN_A_VALUE],
        })
    }
}
