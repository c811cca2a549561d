//! The instructions that make, read and write objects and arrays.

use std::iter::repeat_n;

use super::failure::{Executed, Fault, fault, not_null};
use super::step::{Access, StepEvent};
use super::texts::units_in;
use super::turn::ThreadTurn;
use crate::labs::language::class::Element;
use crate::labs::language::code::{Instruction, Sharing};
use crate::labs::language::limits;
use crate::labs::language::value::{ClassId, Value};

impl ThreadTurn<'_> {
    /// Pops the instruction's operands, and returns its result.
    pub(super) fn work_with_objects(&mut self, instruction: Instruction) -> Executed<Value> {
        use Instruction::*;
        let (thread, heap) = (&mut self.thread, &mut self.machine.heap);
        match instruction {
            GetField(index, sharing) => {
                let object = not_null(thread.pop(), "an object")?;
                let place = heap.places(object).start + index;
                Ok(self.record(object, place, false, sharing))
            }
            SetField(index, sharing) => {
                let [object, value] = thread.pop_several();
                let place = heap.places(not_null(object, "an object")?).start + index;
                heap.set(object, place, value);
                Ok(self.record(object, place, true, sharing))
            }
            GetElement(sharing) => {
                let [array, index] = thread.pop_several();
                let place = self.place_of_element(array, index.int())?;
                self.note_board_reads(array, 1);
                Ok(self.record(array, place, false, sharing))
            }
            SetElement(sharing) => {
                let [array, index, value] = thread.pop_several();
                let place = self.place_of_element(array, index.int())?;
                if let Some(Element::Reference(class)) = self.element_of(array)
                    && !self.can_be_cast(value, class)
                {
                    return fault(Fault::Store(value));
                }
                self.machine.heap.set(array, place, value);
                Ok(self.record(array, place, true, sharing))
            }
            Length => Ok(Value::Int(heap.places_of_array(thread.pop())?.len() as i32)),
            New(class) => heap.allocate(
                class,
                self.program
                    .class(class)
                    .fields
                    .iter()
                    .map(|it| it.first_value),
            ),
            ArrayOf(class, count) => {
                heap.allocate(class, thread.stack.drain(thread.stack.len() - count..))
            }
            NewArray(class, count) => {
                let lengths = thread.stack.split_off(thread.stack.len() - count);
                match lengths.iter().find(|length| length.int() < 0) {
                    Some(length) => fault(Fault::NegativeLength(length.int())),
                    None => self.new_array(class, &lengths),
                }
            }
            JoinText => {
                let parts: [Value; 2] = thread.pop_several();
                self.new_text(&parts.map(|it| units_in(self.machine, it)).concat())
            }
            _ => {
                let value = thread.pop();
                self.convert(instruction, value)
            }
        }
    }

    /// Runs an instruction that has one operand.
    fn convert(&mut self, instruction: Instruction, value: Value) -> Executed<Value> {
        let heap = &self.machine.heap;
        match instruction {
            Instruction::Convert(primitive) => Ok(value.converted_to(primitive)),
            // Java keeps one box for each small number, and makes a new box for any other.
            Instruction::Box if value.number().is_none_or(|it| (-128..128).contains(&it)) => {
                Ok(value)
            }
            Instruction::Box => {
                let class = self.machine.class_of(value).unwrap_or_default();
                self.machine.heap.allocate(class, [value].into_iter())
            }
            Instruction::Unbox => Ok(*heap
                .contents(not_null(value, "an Integer or another boxed value")?)
                .first()
                .unwrap_or(&value)),
            Instruction::Cast(to) if self.can_be_cast(value, to) => Ok(value),
            Instruction::Cast(to) => fault(Fault::Cast { value, to }),
            Instruction::IsInstance(class) => Ok(Value::Boolean(
                value != Value::Null && self.can_be_cast(value, class),
            )),
            Instruction::NameObject(variable) => {
                if heap
                    .header(value)
                    .is_some_and(|header| header.variable == 0)
                {
                    self.machine
                        .heap
                        .change_header(value, |header| header.variable = variable);
                }
                Ok(value)
            }
            _ => unreachable!("`execute` has done the others"),
        }
    }

    fn can_be_cast(&self, value: Value, to: ClassId) -> bool {
        self.machine
            .class_of(value)
            .is_none_or(|class| self.program.is_subclass(class, to))
    }

    fn element_of(&self, array: Value) -> Option<Element> {
        self.program
            .class(self.machine.heap.header(array)?.class)
            .element
    }

    /// Records an access that another thread could notice. Returns the value that is now at `place`.
    fn record(&mut self, object: Value, place: usize, is_write: bool, sharing: Sharing) -> Value {
        let value = self.machine.heap[place];
        if sharing != Sharing::Silent && self.machine.heap.is_shared(object) {
            self.note_access(Access {
                places: place..place + 1,
                is_write,
                is_volatile: sharing != Sharing::Plain,
                value: Some(value),
            });
        }
        value
    }

    /// Records a read or a write. A long `check` may read without end, so only its latest accesses are
    /// kept.
    pub(super) fn note_access(&mut self, access: Access) {
        if self.number.is_none() && self.events.len() > limits::ARRAY_LENGTH {
            self.events.clear();
        }
        self.events.push(StepEvent::Access(access));
    }

    pub(super) fn place_of_element(&self, array: Value, index: i32) -> Executed<usize> {
        let mut places = self.machine.heap.places_of_array(array)?;
        match usize::try_from(index)
            .ok()
            .and_then(|index| places.nth(index))
        {
            Some(place) => Ok(place),
            None => fault(Fault::Index { array, index }),
        }
    }

    fn new_array(&mut self, class: ClassId, lengths: &[Value]) -> Executed<Value> {
        let element = self.program.class(class).element;
        let first_value = match element {
            Some(Element::Primitive(zero)) => zero,
            _ => Value::Null,
        };
        let array = self
            .machine
            .heap
            .allocate(class, repeat_n(first_value, lengths[0].int() as usize))?;
        if let (Some(Element::Reference(inner)), [_, _, ..]) = (element, lengths) {
            for place in self.machine.heap.places(array) {
                let row = self.new_array(inner, &lengths[1..])?;
                self.machine.heap.set(array, place, row);
            }
        }
        Ok(array)
    }
}
