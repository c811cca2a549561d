//! Running one instruction.

use std::mem;
use std::ops::Range;

use super::failure::{Cause, Executed, FailedAssertion, Fault, check_limit, fault, not_null};
use super::step::StepEvent;
use super::texts::text_in;
use super::thread::CallFrame;
use super::turn::ThreadTurn;
use crate::labs::language::code::Instruction;
use crate::labs::language::limits;
use crate::labs::language::value::{ClassId, STATICS, Value};

impl ThreadTurn<'_> {
    #[inline(always)]
    pub(super) fn execute(&mut self, instruction: Instruction) -> Executed {
        use Instruction::*;
        let thread = &mut self.thread;
        match instruction {
            Push(value) => thread.push(value),
            Pop(count) => thread.stack.truncate(thread.stack.len() - count),
            Copy(count) => thread
                .stack
                .extend_from_within(thread.stack.len() - count..),
            CopyUnder(count) => thread
                .stack
                .insert(thread.stack.len() - 1 - count, thread.peek(0)),
            GetLocal(slot) => thread.push(thread.stack[thread.frame.base + slot]),
            SetLocal(slot) => thread.stack[thread.frame.base + slot] = thread.peek(0),
            Apply(operator) => {
                let [left, right] = thread.pop_several();
                match operator.apply(left, right) {
                    Some(result) => thread.push(result),
                    None => return fault(Fault::DivisionByZero(left)),
                }
            }
            Jump(target) => thread.frame.next = target,
            JumpIf(target) | JumpUnless(target) => {
                if thread.pop().is_true() == matches!(instruction, JumpIf(_)) {
                    thread.frame.next = target;
                }
            }
            NextTurn(target) => {
                thread.frame.next = target;
                self.note_turn();
            }
            MarkCall => {
                thread.has_just_made_marked_call = true;
                self.events.push(StepEvent::MarkedCall);
            }
            Call(method) => self.call(method)?,
            CallVirtual(method) => self.call_virtually(method)?,
            Return => self.return_to_caller(),
            Throw => {
                let exception = not_null(thread.pop(), "an exception")?;
                self.throw(exception)?;
            }
            SetUpClass(class) => self.set_up_class(class)?,
            EndSetUp(class) => {
                self.machine.heap.set(
                    STATICS,
                    self.program.place_of_progress(class),
                    Value::Boolean(true),
                );
                self.events.push(StepEvent::EndedSetUp);
            }
            Fail(assertion) => return Err(self.failed_assertion(assertion)),
            Synchronise(operation) => self.synchronise(operation)?,
            _ => {
                let before = self.machine.heap.len();
                let value = match instruction {
                    Native(native) => self.call_native(native)?,
                    Life(function) => self.call_life(function)?,
                    _ => self.work_with_objects(instruction)?,
                };
                self.thread.push(value);
                self.work += self.machine.heap.len() - before;
            }
        }
        Ok(())
    }

    fn call(&mut self, method: usize) -> Executed {
        let (method, thread) = (&self.program.methods[method], &mut self.thread);
        check_limit(
            thread.callers.len() + 1,
            limits::CALL_DEPTH,
            "calls inside one another",
        )?;
        let base = thread.stack.len() - method.parameters;
        if method.has_this {
            not_null(thread.stack[base], "an object")?;
        }
        let next = method.code.start;
        thread
            .callers
            .push(mem::replace(&mut thread.frame, CallFrame { next, base }));
        Ok(())
    }

    fn call_virtually(&mut self, declared: usize) -> Executed {
        let object = self
            .thread
            .peek(self.program.methods[declared].parameters - 1);
        let class = self
            .machine
            .class_of(not_null(object, "an object")?)
            .unwrap_or_default();
        self.call(self.program.overrides[&(class, declared)])
    }

    fn return_to_caller(&mut self) {
        self.result = self.thread.pop();
        match self.leave_call() {
            true => self.thread.push(self.result),
            false => self.thread.finish(),
        }
    }

    fn set_up_class(&mut self, class: ClassId) -> Executed {
        let progress = self.program.place_of_progress(class);
        let set_up = self
            .program
            .class(class)
            .set_up
            .filter(|_| self.machine.heap[progress] == Value::Null);
        let Some(set_up) = set_up else {
            self.thread.push(Value::Null);
            return Ok(());
        };
        self.machine.heap.set(STATICS, progress, self.own_number());
        self.events.push(StepEvent::BeganSetUp(class));
        self.call(set_up.method)
    }

    fn failed_assertion(&mut self, number: usize) -> Cause {
        let assertion = &self.program.assertions[number];
        let message = Some(self.thread.pop()).filter(|&it| it != Value::Null);
        let kept = &self.thread.stack[self.thread.stack.len() - assertion.parts.len()..];
        let mut values = Vec::new();
        for (part, &value) in assertion.parts.iter().zip(kept) {
            // A part after `&&` may never have been evaluated, and is then null.
            if value != Value::Null && values.iter().all(|(other, _)| other != part) {
                values.push((part.clone(), value));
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
            message: message.map(|it| text_in(self.machine, it)),
            values,
            read: self.events.iter().filter_map(read).collect(),
        }))
    }
}
