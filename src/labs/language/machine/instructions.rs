//! Running the plain instructions.

use std::iter::repeat_n;
use std::mem;
use std::ops::Range;

use super::failure::{Cause, Executed, FailedAssertion, check_limit, error};
use super::heap::{Heap, place_of_field};
use super::step::{Access, StepEvent};
use super::thread::CallFrame;
use super::turn::ThreadTurn;
use crate::labs::language::code::{Instruction, Shape, Value};
use crate::labs::language::limits;

impl ThreadTurn<'_> {
    pub(super) fn execute(&mut self, instruction: Instruction) -> Executed {
        use Instruction::*;
        let thread = &mut self.thread;
        match instruction {
            Push(value) => thread.push(value),
            Pop(count) => thread.stack.truncate(thread.stack.len() - count),
            CopyPair => thread.stack.extend_from_within(thread.stack.len() - 2..),
            GetLocal(slot) => thread.push(thread.stack[thread.frame.base + slot]),
            SetLocal(slot) => thread.stack[thread.frame.base + slot] = thread.peek(0),
            Apply(operator) => {
                let (right, left) = (thread.pop(), thread.pop());
                match operator.apply(left, right) {
                    Some(result) => thread.push(result),
                    None => return error(format!("it divided {} by 0", left.int())),
                }
            }
            Jump(target) => thread.frame.next = target,
            NextTurn(target) => {
                thread.frame.next = target;
                self.events.extend(self.number.map(StepEvent::FinishedTurn));
            }
            JumpUnless(target) => {
                if !thread.pop().is_true() {
                    thread.frame.next = target;
                }
            }
            MarkCall => {
                thread.has_just_made_marked_call = true;
                self.events.push(StepEvent::MarkedCall);
            }
            Call(method) => self.call(method)?,
            Return => self.return_to_caller(),
            Fail(assertion) => return Err(self.failed_assertion(assertion)),
            Library(operation) => self.call_library(operation)?,
            _ => {
                let before = self.machine.heap.len();
                let value = self.work_out(instruction)?;
                self.thread.push(value);
                self.work += self.machine.heap.len() - before;
            }
        }
        Ok(())
    }

    /// Runs an instruction that uses the heap. Pops the operands, and returns the result.
    fn work_out(&mut self, instruction: Instruction) -> Executed<Value> {
        use Instruction::*;
        let (thread, heap) = (&mut self.thread, &mut self.machine.heap);
        match instruction {
            GetField(number) => {
                let field = &self.program.fields[number];
                let place = place_of_field(number);
                Ok(match field.is_variable() {
                    true => self.load(place, field.is_volatile),
                    false => heap[place],
                })
            }
            SetField(number) => {
                let value = thread.pop();
                Ok(self.store(
                    place_of_field(number),
                    value,
                    self.program.fields[number].is_volatile,
                ))
            }
            GetElement | GetFixedElement => {
                let (index, array) = (thread.pop(), thread.pop());
                let place = self.place_of_element(array, index.int())?;
                self.note_board_reads(array, 1);
                Ok(
                    match instruction == GetElement && self.machine.heap.is_shared(array) {
                        true => self.load(place, false),
                        false => self.machine.heap[place],
                    },
                )
            }
            SetElement => {
                let (value, index, array) = (thread.pop(), thread.pop(), thread.pop());
                let place = self.place_of_element(array, index.int())?;
                if self.machine.heap.is_shared(array) {
                    return Ok(self.store(place, value, false));
                }
                self.machine.heap[place] = value;
                Ok(value)
            }
            Length => Ok(Value::Int(heap.places_of_array(thread.pop())?.len() as i32)),
            NewArray { lengths, fill } => {
                let lengths = thread.stack.split_off(thread.stack.len() - lengths);
                if let Some(length) = lengths.iter().find(|length| length.int() < 0) {
                    return error(format!("it made an array of length {}", length.int()));
                }
                new_array(heap, &lengths, fill)
            }
            ArrayOf(count) => heap.allocate(
                Shape::Array,
                thread.stack.drain(thread.stack.len() - count..),
            ),
            JoinText => heap.allocate(
                Shape::JoinedText,
                thread.stack.drain(thread.stack.len() - 2..),
            ),
            New(class) => heap.new_object(class, thread.pop().int()),
            Start(lambda) => self.start_thread(lambda),
            Life(function) => self.call_life(function),
            _ => unreachable!("`execute` has done the others"),
        }
    }

    pub(super) fn load(&mut self, place: usize, is_volatile: bool) -> Value {
        let value = self.machine.heap[place];
        self.record(place, false, is_volatile);
        value
    }

    pub(super) fn store(&mut self, place: usize, value: Value, is_volatile: bool) -> Value {
        self.machine.heap.share(value);
        self.machine.heap[place] = value;
        self.record(place, true, is_volatile);
        value
    }

    fn record(&mut self, place: usize, is_write: bool, is_volatile: bool) {
        let value = Some(self.machine.heap[place]);
        self.note_access(Access {
            places: place..place + 1,
            is_write,
            is_volatile,
            value,
        });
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
        let length = places.len();
        if let Some(place) = usize::try_from(index)
            .ok()
            .and_then(|index| places.nth(index))
        {
            return Ok(place);
        }
        let name = self.machine.name_of(array).unwrap_or("an array".to_owned());
        error(format!(
            "it used index {index} of {name}, whose length is {length}"
        ))
    }

    fn call(&mut self, method: usize) -> Executed {
        let (method, thread) = (&self.program.methods[method], &mut self.thread);
        check_limit(
            thread.callers.len() + 1,
            limits::CALL_DEPTH,
            "calls inside one another",
        )?;
        let frame = CallFrame {
            next: method.entry,
            base: thread.stack.len() - method.parameters,
        };
        thread.callers.push(mem::replace(&mut thread.frame, frame));
        Ok(())
    }

    fn return_to_caller(&mut self) {
        let thread = &mut self.thread;
        self.result = thread.pop();
        let Some(caller) = thread.callers.pop() else {
            return thread.finish();
        };
        thread.stack.truncate(thread.frame.base);
        thread.frame = caller;
        thread.push(self.result);
    }

    fn failed_assertion(&mut self, number: usize) -> Cause {
        let assertion = &self.program.assertions[number];
        let message = Some(self.thread.pop()).filter(|&it| it != Value::Null);
        let kept = &self.thread.stack[self.thread.stack.len() - assertion.parts.len()..];
        let mut values = Vec::new();
        for (part, &value) in assertion.parts.iter().zip(kept) {
            // A part after `&&` may never have been evaluated, and is then null.
            if value != Value::Null && values.iter().all(|(other, _)| other != part) {
                values.push((part.clone(), self.machine.show(value)));
            }
        }
        let read = |event: &StepEvent| -> Option<Range<usize>> {
            match event {
                StepEvent::Access(access) => Some(access.places.clone()),
                _ => None,
            }
        };
        Cause::Assertion(Box::new(FailedAssertion {
            condition: assertion.condition.clone(),
            message: message.map(|message| self.machine.as_printed(message)),
            values,
            read: self.events.iter().filter_map(read).collect(),
        }))
    }
}

fn new_array(heap: &mut Heap, lengths: &[Value], fill: Value) -> Executed<Value> {
    let length = lengths[0].int() as usize;
    match &lengths[1..] {
        [] => heap.allocate(Shape::Array, repeat_n(fill, length)),
        inner => heap.new_array_with(length, |heap, _| new_array(heap, inner, fill)),
    }
}
