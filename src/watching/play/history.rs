//! The undo history: the board before each edit.

use std::collections::VecDeque;

use crate::format::Snapshot;

const MOST_EDITS: usize = 1000;
/// The most cells in all stored boards together, at one byte per cell. The latest edit is kept even if
/// its boards are larger.
const MOST_CELLS: usize = 1 << 28;

#[derive(Default)]
pub(super) struct History(VecDeque<BeforeEdit>);

pub(super) struct BeforeEdit {
    pub shown: Snapshot,
    /// The value of `Game::origin` before the edit.
    pub origin: Snapshot,
}

impl History {
    pub fn push(&mut self, before: BeforeEdit) {
        self.0.push_back(before);
        while self.0.len() > MOST_EDITS || (self.0.len() > 1 && self.cells() > MOST_CELLS) {
            self.0.pop_front();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pop(&mut self) -> Option<BeforeEdit> {
        self.0.pop_back()
    }

    fn cells(&self) -> usize {
        let boards = self.0.iter().flat_map(|edit| [&edit.shown, &edit.origin]);
        boards.map(|board| board.grid.size().cells()).sum()
    }
}
