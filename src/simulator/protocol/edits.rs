//! Changing the board between generations, without new threads.
//!
//! A cell owns its state, so an edit has to be sent to it. It rides on the next `Count`.

use super::{Address, Letter, Message};
use crate::life::Grid;

pub(crate) struct Edits {
    /// The board that the cells still hold.
    pub old: Grid,
    pub new: Grid,
}

impl Edits {
    /// Puts the new state into the `Count` of each cell that has changed.
    pub fn attach_to(&self, orders: &mut [Letter]) {
        for order in orders {
            if let Address::Cell(id) = order.to
                && let Message::Count { edit } = &mut order.message
            {
                let old = self.old.cells()[id.index()];
                let new = self.new.cells()[id.index()];
                *edit = (new != old).then_some(new);
            }
        }
    }
}
