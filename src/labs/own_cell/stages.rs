//! The boards that a cell is tried on, from easy to hard.

use crate::labs::Experiment;
use crate::life::chance::{Chance, Dice, Purpose, hash, soup};
use crate::life::{Edges, Grid, Position, Rule, Size, State, World};

pub(super) struct TestStage {
    pub title: &'static str,
    pub schedules: u64,
    size: Size,
    edges: Edges,
    generations: u64,
}

/// The columns are the title, the number of schedules, the size, the edges and the generations.
#[rustfmt::skip]
pub(super) const STAGES: [TestStage; 7] = [
    stage("1x1: a cell with no neighbours",         4, [1, 1], Edges::Dead,  1),
    stage("2x1: one neighbour, in any order",      40, [2, 1], Edges::Dead,  1),
    stage("2x2: corners, and the rule",            60, [2, 2], Edges::Dead,  1),
    stage("2x2: three generations",                60, [2, 2], Edges::Dead,  3),
    stage("3x3: edges, and every tally",           72, [3, 3], Edges::Dead,  2),
    stage("2x2 torus: one neighbour on two sides", 60, [2, 2], Edges::Torus, 2),
    stage("4x4 torus: a longer life",              12, [4, 4], Edges::Torus, 5),
];

const fn stage(
    title: &'static str,
    schedules: u64,
    [width, height]: [usize; 2],
    edges: Edges,
    generations: u64,
) -> TestStage {
    TestStage {
        title,
        schedules,
        size: Size::new(width, height),
        edges,
        generations,
    }
}

impl TestStage {
    /// Returns case `number` of this stage. The experiment's own seed decides the schedule.
    pub fn experiment(&self, rule: Rule, seed: u64, number: u64) -> Experiment {
        let place = self.size.cells() as u64 * self.generations;
        let seed = hash(seed, Purpose::Suite, number, place);
        let world = World::new(self.edges, rule);
        Experiment {
            seed,
            ..Experiment::new(self.board(seed, number), world, self.generations)
        }
    }

    /// Returns the number of lines that the student's program is sent in one schedule.
    pub fn lines(&self) -> u64 {
        let neighbours = |at| self.size.neighbours(at, self.edges).count();
        let states: usize = self.size.positions().map(neighbours).sum();
        let cells = self.size.cells() as u64;
        cells + self.generations * (2 * cells + states as u64)
    }

    /// Returns the board for case `number`. Boards of up to four cells go through every pattern. On 3x3,
    /// the centre cell goes through every state and tally.
    fn board(&self, seed: u64, number: u64) -> Grid {
        let size = self.size;
        if size.cells() <= 4 {
            return Grid::from_fn(size, |at| {
                State::from_alive(number >> size.index(at) & 1 == 1)
            });
        }
        if size != Size::new(3, 3) {
            return soup(size, Chance::of(0.4), seed);
        }
        let centre = Position { row: 1, column: 1 };
        let mut ring: Vec<Position> = size.positions().filter(|&at| at != centre).collect();
        Dice::new(seed).shuffle(&mut ring);
        ring.truncate((number / 2 % 9) as usize);
        ring.extend((number % 2 == 1).then_some(centre));
        Grid::from_fn(size, |at| State::from_alive(ring.contains(&at)))
    }
}
