//! Adding to the program's output.

use super::failure::{Executed, check_limit};
use super::step::StepEvent;
use super::turn::ThreadTurn;
use crate::labs::language::limits;
use crate::labs::language::value::Value;

impl ThreadTurn<'_> {
    /// Drops the older half of a long output, unless a search will list whole outputs. A report shows
    /// only the last lines.
    fn forget_old_output(&mut self) {
        let printed = &mut self.machine.printed;
        if !self.machine.keeps_output && printed.len() > limits::PRINTED_BYTES / 2 {
            let half = (printed.len() / 2..)
                .find(|&it| printed.is_char_boundary(it))
                .unwrap_or_default();
            let end = printed[..half].rfind('\n').map_or(half, |it| it + 1);
            printed.edit().drain(..end);
        }
    }

    pub(super) fn print(&mut self, text: &str) -> Executed<Value> {
        self.forget_old_output();
        let printed = &mut self.machine.printed;
        let start = printed.len();
        check_limit(start + text.len(), limits::PRINTED_BYTES, "bytes of output")?;
        printed.edit().push_str(text);
        self.work += text.len() / 8;
        self.events.push(StepEvent::Printed(start..printed.len()));
        Ok(Value::Null)
    }

    /// Prints each row on a line of its own, as in `.X.`.
    pub(super) fn print_rows(&mut self, rows: &[Value]) -> Executed<Value> {
        let mut text = String::new();
        for &row in rows {
            self.check_work()?;
            text.extend(
                self.read_all(row)?
                    .iter()
                    .map(|cell| if cell.is_true() { 'X' } else { '.' }),
            );
            text.push('\n');
        }
        self.print(&text)
    }

    pub(super) fn print_numbers(&mut self, array: Value) -> Executed<Value> {
        let numbers = Vec::from_iter(self.read_all(array)?.into_iter().filter_map(Value::as_text));
        self.print(&format!("[{}]\n", numbers.join(", ")))
    }
}
