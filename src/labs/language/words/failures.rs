//! Exceptions in words.

use super::Narrator;
use crate::labs::language::machine::{Cause, Fault, text_in};
use crate::labs::language::value::Value;
use crate::words::{as_text, clipped};

const LONGEST_MESSAGE: usize = 300;

impl<'a> Narrator<'a> {
    /// Returns the class of the exception, if `cause` is an exception that nothing has caught.
    pub fn class_thrown(&self, cause: &Cause) -> Option<&'a str> {
        match cause {
            Cause::Thrown(exception) => Some(&self.class_of(*exception)?.name),
            Cause::Fault(fault) => {
                Some(&self.program.class(self.program.known(fault.class())).name)
            }
            _ => None,
        }
    }

    /// Returns the message of an exception that nothing has caught.
    pub fn message_of(&self, cause: &Cause) -> Option<String> {
        let message = match cause {
            Cause::Thrown(exception) => match self.heap.contents(*exception)[0] {
                Value::Null => return None,
                text => text_in(self.machine, text),
            },
            Cause::Fault(fault) => fault.message(self.machine)?,
            _ => return None,
        };
        Some(clipped(&as_text(&message), LONGEST_MESSAGE))
    }

    /// Returns a sentence that says more than the exception's own message. The exception was thrown at `line`.
    pub fn more_about_exception(&self, cause: &Cause, line: Option<usize>) -> Option<String> {
        let fault = match cause {
            Cause::Fault(fault) => fault,
            Cause::Thrown(exception) => return self.origin_of(*exception, line),
            _ => return None,
        };
        Some(match **fault {
            Fault::Null(what) => format!("It used {what} that is null."),
            Fault::Index { array, index } => {
                format!(
                    "It used index {index} of {}, whose length is {}.",
                    self.object_name(array),
                    self.heap.places(array).len()
                )
            }
            Fault::DivisionByZero(number) => format!("It divided {} by 0.", self.text_of(number)),
            Fault::NegativeLength(length) => format!("It made an array of length {length}."),
            Fault::NotHeld(lock, action) => {
                format!("It {action} without holding {}.", self.lock_name(lock))
            }
            _ => return None,
        })
    }

    /// Says where the trouble began, if `exception` was made at another line, or wraps another exception.
    fn origin_of(&self, exception: Value, thrown_at: Option<usize>) -> Option<String> {
        let cause_of =
            |&it: &Value| Some(self.heap.contents(it)[1]).filter(|&cause| cause != Value::Null);
        let first = std::iter::successors(Some(exception), cause_of)
            .take(LONGEST_MESSAGE)
            .last()?;
        let line = usize::try_from(self.heap.contents(first)[2].int())
            .ok()
            .filter(|&it| it > 0 && Some(it) != thrown_at)?;
        Some(format!(
            "The {} was made at line {line}.",
            self.class_of(first)?.name
        ))
    }
}
