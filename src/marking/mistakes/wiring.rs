//! A faulty program, turned into tables for one size of board, so that a generation needs only look-ups.

use std::ops::Range;

use super::budget::Budget;
use super::program::{Left, ProgramModel, UpdateOrder, UpdateStyle};
use crate::life::{Direction, Grid, Named, Position, Size, State, cycle};

pub(crate) struct Wiring {
    /// The cells, in the order that they are computed.
    computed: Vec<WiredCell>,
    killed: Vec<usize>,
    /// The cells that are never computed in either of two swapped boards: see `Left::Swapped`.
    swapped: Vec<usize>,
    /// `lives[state][count]` is 1 if such a cell lives in the next generation.
    lives: [[u8; 9]; 2],
    update: UpdateStyle,
}

struct WiredCell {
    index: usize,
    /// The indices of the neighbours. A missing neighbour has the index of a spare cell after the
    /// board's last cell. The spare cell is always dead.
    neighbours: [u32; 8],
}

impl Wiring {
    pub fn new(program: &ProgramModel, size: Size, budget: &mut Budget) -> Option<Wiring> {
        budget.spend(8 * size.cells() as u64)?;
        let mut positions: Vec<Position> = size.positions().collect();
        if let UpdateStyle::InPlace(UpdateOrder::ByColumns)
        | UpdateStyle::Aliased(UpdateOrder::ByColumns) = program.update
        {
            positions.sort_by_key(|at| at.column);
        }
        let lives = |state| {
            std::array::from_fn(|count| u8::from(program.rule.apply(state, count as u8).lives()))
        };
        let mut wiring = Wiring {
            computed: Vec::new(),
            killed: Vec::new(),
            swapped: Vec::new(),
            lives: [lives(State::Dead), lives(State::Live)],
            update: program.update,
        };
        for at in positions {
            let index = size.index(at);
            let neighbour = |number: usize| {
                let to = program.neighbour(size, at, Direction::ALL[number]);
                to.map_or(size.cells(), |to| size.index(to)) as u32
            };
            match program.omits(size, at) {
                None => wiring.computed.push(WiredCell {
                    index,
                    neighbours: std::array::from_fn(neighbour),
                }),
                Some(Left::Dead) => wiring.killed.push(index),
                Some(Left::Swapped) => wiring.swapped.push(index),
                Some(Left::Unchanged) => {}
            }
        }
        Some(wiring)
    }

    /// Advances `board` from generation `generations.start` to `generations.end`. `start` is board 0.
    pub fn run(
        &self,
        start: &Grid,
        board: Grid,
        mut generations: Range<u64>,
        budget: &mut Budget,
    ) -> Option<Grid> {
        let states = board.cells().iter();
        let mut cells: Vec<u8> = states.map(|state| u8::from(state.is_alive())).collect();
        cells.push(0);
        // After the spare cell, `cells` holds the states that the `swapped` cells have in the other
        // board.
        let other_is_start = generations.start % 2 == 1;
        let in_other = |&index: &usize| other_is_start && start.cells()[index].is_alive();
        cells.extend(self.swapped.iter().map(in_other).map(u8::from));
        let mut step = |cells: &Vec<u8>, update| {
            budget.spend(cells.len() as u64)?;
            Some(self.step(cells, update))
        };
        if generations.contains(&0) && matches!(self.update, UpdateStyle::Aliased(_)) {
            cells = step(&cells, UpdateStyle::Copied)?;
            generations.start = 1;
        }
        let times = generations.end - generations.start;
        cells = cycle::repeat(cells, times, |cells| step(cells, self.update))?;
        let size = board.size();
        Some(Grid::from_fn(size, |at| {
            State::from_alive(cells[size.index(at)] == 1)
        }))
    }

    fn step(&self, old: &[u8], update: UpdateStyle) -> Vec<u8> {
        let mut new = old.to_vec();
        for cell in &self.computed {
            let seen = if update == UpdateStyle::Copied {
                old
            } else {
                &new
            };
            let count: u8 = cell.neighbours.iter().map(|&it| seen[it as usize]).sum();
            new[cell.index] = self.lives[usize::from(old[cell.index])][usize::from(count)];
        }
        for &index in &self.killed {
            new[index] = 0;
        }
        let other_board = new.len() - self.swapped.len();
        for (number, &index) in self.swapped.iter().enumerate() {
            new.swap(index, other_board + number);
        }
        new
    }
}
