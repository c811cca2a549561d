//! A machine and its steps in English. Nothing here changes the machine.

mod counters;
mod failures;
mod names;
mod steps;
mod threads;
mod values;

pub(crate) use self::values::Shown;
use super::class::Class;
use super::machine::{Heap, Machine};
use super::program::Program;
use super::value::Value;

/// Describes one state of a program.
#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a> {
    machine: &'a Machine,
    program: &'a Program,
    heap: &'a Heap,
}

impl<'a> Narrator<'a> {
    pub fn of(machine: &'a Machine) -> Narrator<'a> {
        Narrator {
            machine,
            program: machine.program(),
            heap: &machine.heap,
        }
    }

    /// Returns the class of an array or an object on the heap.
    fn class_of(&self, object: Value) -> Option<&'a Class> {
        Some(self.program.class(self.heap.header(object)?.class))
    }

    fn is_an_array(&self, value: Value) -> bool {
        self.class_of(value)
            .is_some_and(|class| class.element.is_some())
    }
}
