//! Runs a `ProgramModel`, to find the boards that the program would print.

use super::budget::Budget;
use super::program::{Counting, Length, Omission, Padding, Printing, ProgramModel, UpdateStyle};
use super::wiring::Wiring;
use crate::life::{Grid, Size, World, cycle};
use crate::simulator::engine::Simulation;

impl ProgramModel {
    /// Returns the board that the program prints for each number of generations in `asked`, which must
    /// be in ascending order. Returns `None` if the budget runs out.
    pub fn boards(&self, start: &Grid, asked: &[u64], budget: &mut Budget) -> Option<Vec<Grid>> {
        let size = start.size();
        let (margin, added) = match self.padding {
            Padding::None => (0, 0),
            Padding::AllRound => (1, 2),
            Padding::BelowAndRight => (0, 1),
        };
        let start = &start.placed(Size::new(size.width + added, size.height + added), margin);
        let wiring = match self.is_ordinary() {
            true => None,
            false => Some(Wiring::new(self, start.size(), budget)?),
        };
        let mut board = start.clone();
        let mut done = 0;
        let mut printed = Vec::new();
        for &generations in asked {
            let target = self.generations_run(generations);
            board = match &wiring {
                None => self.run_packed(board, target - done, budget)?,
                Some(wiring) => wiring.run(start, board, done..target, budget)?,
            };
            done = target;
            let shown = board.placed(size, -margin);
            printed.push(match self.printing {
                Printing::Correct => shown,
                Printing::Inverted => shown.inverted(),
                Printing::Swapped => shown.transposed(),
            });
        }
        Some(printed)
    }

    pub fn board(&self, start: &Grid, generations: u64, budget: &mut Budget) -> Option<Grid> {
        self.boards(start, &[generations], budget)?.pop()
    }

    /// Returns `true` if one of our engines can compute this program's boards.
    pub fn is_ordinary(&self) -> bool {
        self.counting == Counting::Correct
            && self.update == UpdateStyle::Copied
            && self.omission == Omission::Nothing
            && !self.has_empty_border
    }

    fn generations_run(&self, asked: u64) -> u64 {
        match self.length {
            Length::Right => asked,
            Length::OneTooMany => asked.saturating_add(1),
            Length::OneTooFew => asked.saturating_sub(1),
            Length::Nothing => 0,
        }
    }

    fn run_packed(&self, start: Grid, generations: u64, budget: &mut Budget) -> Option<Grid> {
        // `STRIDE` is a multiple of the common periods, so a settled board repeats after a single
        // stride.
        const STRIDE: u64 = 240;
        let world = World::new(self.edges, self.rule);
        let mut run = |board: &Grid, generations| {
            budget.spend_packed(board.size().cells() as u64, generations)?;
            Some(Simulation::replay(board, &world, 0, generations))
        };
        let most = cycle::repeat(start, generations / STRIDE, |board| run(board, STRIDE))?;
        run(&most, generations % STRIDE)
    }
}
