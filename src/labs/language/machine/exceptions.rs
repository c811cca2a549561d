//! Throwing an exception, and finding the handler that takes it.
//!
//! An exception that nothing will catch stops the run where it is thrown, so that a report shows the
//! thread at that line, with its locks still held.

use std::iter;

use super::Machine;
use super::failure::{Cause, Executed, Fault};
use super::turn::ThreadTurn;
use crate::labs::language::class::Known;
use crate::labs::language::program::{Handler, HandlerKind};
use crate::labs::language::value::{ClassId, Value};

impl Fault {
    pub(in crate::labs::language) fn class(&self) -> Known {
        match self {
            Fault::Null(_) => Known::NullPointerException,
            Fault::Index { .. } => Known::ArrayIndexOutOfBoundsException,
            Fault::DivisionByZero(_) => Known::ArithmeticException,
            Fault::NegativeLength(_) => Known::NegativeArraySizeException,
            Fault::NotHeld(..) => Known::IllegalMonitorStateException,
            Fault::Cast { .. } => Known::ClassCastException,
            Fault::Store(_) => Known::ArrayStoreException,
            Fault::Interrupted => Known::InterruptedException,
            Fault::BadArgument(_) => Known::IllegalArgumentException,
        }
    }

    /// Returns the text that `getMessage` gives.
    pub(in crate::labs::language) fn message(&self, machine: &Machine) -> Option<String> {
        let name = |class: ClassId| &machine.program.class(class).full_name;
        Some(match self {
            Fault::NotHeld(lock, _) if lock.is_a_monitor() => {
                "current thread is not owner".to_owned()
            }
            Fault::Null(_) | Fault::NotHeld(..) | Fault::Interrupted => return None,
            Fault::Index { array, index } => format!(
                "Index {index} out of bounds for length {}",
                machine.heap.places(*array).len()
            ),
            Fault::DivisionByZero(_) => "/ by zero".to_owned(),
            Fault::NegativeLength(length) => length.to_string(),
            Fault::Cast { value, to } => format!(
                "class {} cannot be cast to class {}",
                name(machine.class_of(*value)?),
                name(*to)
            ),
            Fault::Store(value) => name(machine.class_of(*value)?).clone(),
            Fault::BadArgument(message) => message.clone(),
        })
    }
}

impl<'a> ThreadTurn<'a> {
    pub(super) fn throw(&mut self, exception: Value) -> Executed {
        let class = self.machine.class_of(exception).unwrap_or_default();
        let (calls_left, handler) = self
            .first_handler_if_caught(class)?
            .ok_or(Cause::Thrown(exception))?;
        for _ in 0..calls_left {
            self.leave_call();
        }
        self.thread
            .stack
            .truncate(self.thread.frame.base + handler.locals);
        self.thread.push(exception);
        self.thread.frame.next = handler.target;
        Ok(())
    }

    /// Turns a fault into an exception, if the program catches that exception.
    #[cold]
    pub(super) fn throw_if_caught(&mut self, cause: Cause) -> Executed {
        let Cause::Fault(fault) = &cause else {
            return Err(cause);
        };
        let class = self.program.known(fault.class());
        if self.first_handler_if_caught(class)?.is_none() {
            return Err(cause);
        }
        let message = match fault.message(self.machine) {
            Some(text) => self.new_text(&Vec::from_iter(text.encode_utf16()))?,
            None => Value::Null,
        };
        let line = self.thread.line(self.program).unwrap_or_default();
        let exception = self.machine.heap.allocate(
            class,
            [message, Value::Null, Value::Int(line as i32)].into_iter(),
        )?;
        self.throw(exception)
    }

    /// Returns the first handler for an exception of `class`, and the number of calls that must be left
    /// to reach that handler. That handler might be a `finally`. Returns `None` if no `catch` takes the exception.
    fn first_handler_if_caught(
        &self,
        mut class: ClassId,
    ) -> Executed<Option<(usize, &'a Handler)>> {
        let program = self.program;
        let mut has_left_an_initialiser = false;
        let mut first = None;
        for (calls_left, frame) in self.thread.frames().enumerate() {
            let innermost = program.handler_at[frame.next - 1];
            for number in iter::successors(innermost, |&it| program.handlers[it].outer) {
                let handler = &program.handlers[number];
                match handler.kind {
                    HandlerKind::Wall => return Ok(None),
                    HandlerKind::StaticInitialiser => {
                        class = program.known(Known::Error);
                        has_left_an_initialiser = true;
                    }
                    HandlerKind::CleanUp => first = first.or(Some((calls_left, handler))),
                    HandlerKind::Catch(caught) if program.is_subclass(class, caught) => {
                        if has_left_an_initialiser {
                            let what = "catching an exception that comes from a static initialiser";
                            return Err(Cause::Unsupported(what.to_owned()));
                        }
                        return Ok(first.or(Some((calls_left, handler))));
                    }
                    HandlerKind::Catch(_) => {}
                }
            }
        }
        Ok(None)
    }
}
