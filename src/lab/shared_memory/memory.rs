//! What a line of a program can see: the shared variables, its thread's own, and the constants.

use std::iter;

use crate::lab::Experiment;
use crate::life::{Grid, Position, Size, State, World, step};

/// Each program uses a few of these.
#[derive(Clone, Hash)]
pub(super) struct Memory {
    pub grid: Grid,
    pub next: Grid,
    /// By cell.
    pub tallies: Vec<u8>,
    pub population: usize,
    pub count: usize,
    pub round: usize,
    /// No program reads this. A line sets it when it has given a wrong result.
    pub has_gone_wrong: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shared {
    Grid,
    Next,
    Tallies,
    Population,
    Count,
    Round,
    Lock,
    RowLocks,
    Monitor,
}

#[derive(Clone, Default, Hash)]
pub(super) struct Locals {
    /// Counted from 0, as `g` is.
    pub generation: usize,
    /// Its row or its cell. For `main`, the cell that its loop has come to.
    pub index: usize,
    pub mine: usize,
    pub seen: usize,
    pub lives: bool,
}

pub(super) struct Setting {
    pub world: World,
    /// The number of the start.
    pub first: u64,
    /// The start, and then what each generation should give.
    pub boards: Vec<Grid>,
}

pub(super) struct Scope<'a> {
    pub shared: &'a mut Memory,
    pub own: &'a mut Locals,
    pub setting: &'a Setting,
}

impl Memory {
    pub fn new(board: &Grid) -> Memory {
        Memory {
            grid: board.clone(),
            next: Grid::dead(board.size()),
            tallies: vec![0; board.size().cells()],
            population: 0,
            count: 0,
            round: 0,
            has_gone_wrong: false,
        }
    }

    pub fn holds_the_last_board(&self, setting: &Setting) -> bool {
        self.grid == *setting.last_board()
    }
}

impl Setting {
    pub fn new(experiment: &Experiment) -> Setting {
        let start = iter::once(experiment.board.clone());
        Setting {
            world: experiment.world,
            first: experiment.first,
            boards: start.chain(experiment.right_boards()).collect(),
        }
    }

    pub fn size(&self) -> Size {
        self.boards[0].size()
    }

    pub fn generations(&self) -> usize {
        self.boards.len() - 1
    }

    pub fn last_board(&self) -> &Grid {
        &self.boards[self.generations()]
    }

    /// The number of the board that pass `g` of a loop makes.
    pub fn number(&self, g: usize) -> u64 {
        self.first + g as u64 + 1
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = Position> + use<> {
        (0..self.size().width).map(move |column| Position { row, column })
    }

    pub fn row_below(&self, row: usize) -> usize {
        (row + 1) % self.size().height
    }
}

impl Scope<'_> {
    /// By whatever `grid` holds just now.
    pub fn next_state(&self, at: Position) -> State {
        let generation = self.setting.number(self.own.generation);
        step::next_state(&self.shared.grid, at, &self.setting.world, generation)
    }
}

/// Such as `.X.`.
pub(super) fn row_text(board: &Grid, row: usize) -> String {
    let cells = board.rows().nth(row).unwrap_or_default().iter();
    cells
        .map(|state| if state.is_alive() { 'X' } else { '.' })
        .collect()
}
