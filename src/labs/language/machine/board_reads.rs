//! Counting reads of the board, as a measure of a program's work.

use super::step::StepEvent;
use super::turn::ThreadTurn;
use crate::labs::language::value::Value;

/// The arrays whose reads count as reads of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CountedArrays {
    /// Any array with the same contents as a row of the starting board. So every copy of a row counts
    /// too.
    StartingRows,
    /// Every array of booleans or numbers, for a program that keeps the board in a form of its own.
    All,
}

impl ThreadTurn<'_> {
    pub(super) fn counts_reads_of(&self, array: Value) -> bool {
        let Some(counted) = self.machine.counted_arrays else {
            return false;
        };
        let cells = self.machine.heap.contents(array);
        match counted {
            CountedArrays::All => matches!(
                cells,
                [
                    Value::Boolean(_) | Value::Int(_) | Value::Char(_) | Value::Long(_),
                    ..
                ]
            ),
            CountedArrays::StartingRows => self.machine.game.boards[0].rows().any(|row| {
                let states = row.iter().map(|state| Value::Boolean(state.is_alive()));
                states.eq(cells.iter().copied())
            }),
        }
    }

    pub(super) fn note_board_reads(&mut self, row: Value, cells: usize) {
        if self.counts_reads_of(row) && !self.is_only_looking() {
            self.events.push(StepEvent::ReadBoard { cells });
        }
    }

    /// Returns `true` inside an `assert` or a `print` that changes nothing. Reads there do not count as
    /// work.
    fn is_only_looking(&self) -> bool {
        let mut frames = self.thread.frames();
        let looks = &self.program.harmless_looks;
        frames.any(|frame| looks.iter().any(|code| code.contains(&(frame.next - 1))))
    }
}
