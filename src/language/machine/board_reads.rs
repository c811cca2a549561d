//! Counting the reads of the starting board, as a measure of a program's work.
//!
//! Any array with the same contents as a starting row counts as that row. So a copy of the board counts
//! too, however it was made.

use std::rc::Rc;

use super::Machine;
use super::step::StepEvent;
use super::turn::ThreadTurn;
use crate::language::code::Value;
use crate::life::State;

impl Machine {
    /// From now on, each step says how many cells of the starting board it read.
    pub fn count_board_reads(&mut self) {
        let as_values =
            |row: &[State]| row.iter().map(|it| Value::Boolean(it.is_alive())).collect();
        let rows = self.game.boards[0].rows().map(as_values);
        self.counted_rows = Some(Rc::new(rows.collect()));
    }

    pub(super) fn counts_reads_of(&self, array: Value) -> bool {
        let rows = self.counted_rows.as_ref();
        rows.is_some_and(|rows| rows.contains(self.heap.contents(array)))
    }
}

impl ThreadTurn<'_> {
    pub(super) fn note_board_reads(&mut self, row: Value, cells: usize) {
        if self.machine.counts_reads_of(row) && !self.is_in_a_harmless_assert() {
            self.events.push(StepEvent::ReadBoard { cells });
        }
    }

    /// Such an `assert` only checks the work, and is no part of it.
    fn is_in_a_harmless_assert(&self) -> bool {
        let mut frames = self.thread.callers.iter().chain([&self.thread.frame]);
        let asserts = &self.program.harmless_asserts;
        frames.any(|frame| asserts.iter().any(|code| code.contains(&(frame.next - 1))))
    }
}
