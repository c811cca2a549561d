//! The steps of synchronisation. A step that would block is not taken until it can succeed, or its
//! thread's patience has run out.

use super::failure::{Cause, Executed, Fault, fault, not_null};
use super::locks::Lock;
use super::step::StepEvent;
use super::turn::ThreadTurn;
use crate::labs::language::class::Known;
use crate::labs::language::limits;
use crate::labs::language::primitives::{LockKind, Operation, Patience};
use crate::labs::language::value::Value;

impl ThreadTurn<'_> {
    pub(super) fn synchronise(&mut self, operation: Operation) -> Executed {
        let (object, last) = (self.thread.peek(operation.arguments()), self.thread.peek(0));
        let patience = if operation.has_patience() {
            Patience::of(last.int())
        } else {
            Patience::Uninterruptible
        };
        if operation != Operation::Step {
            not_null(object, "a thread, a lock or another object")?;
        }
        let can_succeed = !self.times_out_in_a_line
            && self
                .machine
                .can_succeed(operation, &self.thread, self.number);
        self.thread
            .stack
            .truncate(self.thread.stack.len() - 1 - operation.arguments());
        if operation == Operation::Wait(LockKind::Monitor) {
            self.own_hold(Lock::monitor(object), "began to wait")?;
        }
        let has_its_result = can_succeed && operation.waits_for_an_end(self.program);
        if self.thread.is_interrupted && patience.is_interruptible() && !has_its_result {
            if self.choice == 0 {
                self.thread.is_interrupted = false;
                self.events.push(StepEvent::WasInterrupted);
                return fault(Fault::Interrupted);
            }
            self.events.push(StepEvent::MissedInterrupt);
        }
        let result = match can_succeed {
            true => self.operate(operation, object, last, patience)?,
            false => Value::Boolean(false),
        };
        self.thread.push(result);
        if self.number.is_some() {
            self.events.extend(
                (!can_succeed && patience != Patience::None).then_some(StepEvent::TimedOut),
            );
            self.events.push(StepEvent::Synchronised {
                operation,
                object,
                result,
            });
        }
        Ok(())
    }

    /// Carries out an operation that need not wait. The result of a `void` call only describes the step.
    fn operate(
        &mut self,
        operation: Operation,
        object: Value,
        last: Value,
        patience: Patience,
    ) -> Executed<Value> {
        match operation {
            Operation::Lock(LockKind::Monitor)
                if !self.program.uses_thread_monitors
                    && self.machine.is_a(object, Known::Thread) =>
            {
                let what = "the monitor of a Thread that is held in a variable of another type";
                return Err(Cause::Unsupported(what.to_owned()));
            }
            Operation::Lock(kind) => self.hold(Lock { object, kind }, 1),
            Operation::TryLock => self.hold(Lock::explicit(object), 1),
            Operation::Unlock(kind) => self.unlock(Lock { object, kind })?,
            Operation::Wait(kind) => self.wait(object, kind, patience)?,
            Operation::Notify(LockKind::Monitor) => {
                return self.notify(object).map(|it| Value::Int(it as i32));
            }
            Operation::Notify(LockKind::Explicit) => return self.signal(object),
            Operation::NotifyAll(kind) => {
                return self
                    .notify_all(object, kind)
                    .map(|it| Value::Int(it as i32));
            }
            Operation::Join => self.join(object),
            Operation::Draw => return self.draw(last.int()),
            Operation::Step | Operation::WaitUntil(_) => {}
        }
        Ok(Value::Boolean(true))
    }

    fn join(&mut self, object: Value) {
        if let Some(joined) = self.machine.number_of_thread(object) {
            self.events.push(StepEvent::Joined(joined));
            // Code after a join cannot overlap with the marked call.
            if self.machine.has_just_made_marked_call(joined) {
                self.machine.threads[joined]
                    .edit()
                    .has_just_made_marked_call = false;
            }
        }
    }

    fn draw(&self, bound: i32) -> Executed<Value> {
        let what = match self.number {
            None => "a random number outside the threads".to_owned(),
            Some(_) if (1..=limits::RANDOM_RESULTS as i32).contains(&bound) => {
                return Ok(Value::Int(self.choice as i32));
            }
            Some(_) => format!(
                "a random number with over {} possible results",
                limits::RANDOM_RESULTS
            ),
        };
        Err(Cause::Unsupported(what))
    }
}
