//! `print`.

use super::failure::{Executed, check_limit};
use super::step::StepEvent;
use super::turn::ThreadTurn;
use crate::labs::language::code::Value;
use crate::labs::language::library::LifeFunction;
use crate::labs::language::limits;

impl ThreadTurn<'_> {
    /// Drops the older half of a long output, unless a search will list whole outputs. A report shows
    /// only the last lines.
    fn forget_old_output(&mut self) {
        let printed = &mut self.machine.printed;
        if !self.program.has_outputs() && printed.len() > limits::PRINTED_BYTES / 2 {
            let old = &printed.as_bytes()[..printed.len() / 2];
            let end_of_line = old.iter().rposition(|&byte| byte == b'\n');
            printed.edit().drain(..end_of_line.map_or(0, |it| it + 1));
        }
    }

    pub(super) fn print(&mut self, function: LifeFunction, value: Value) -> Executed<Value> {
        let lines = match function {
            LifeFunction::PrintBoard => self.read_all(value)?,
            _ => vec![value],
        };
        self.forget_old_output();
        let start = self.machine.printed.len();
        for line in lines {
            if function != LifeFunction::Print {
                self.read_all(line)?;
            }
            let text = match function {
                LifeFunction::Print => self.machine.as_printed(line),
                LifeFunction::PrintInts => self.machine.list_text(self.machine.heap.contents(line)),
                _ => self.machine.row_text(line),
            };
            let machine = &mut *self.machine;
            check_limit(
                machine.printed.len() + text.len(),
                limits::PRINTED_BYTES,
                "bytes of output",
            )?;
            machine.printed.edit().extend([&text, "\n"]);
        }
        self.events
            .push(StepEvent::Printed(start..self.machine.printed.len()));
        Ok(Value::Null)
    }
}
