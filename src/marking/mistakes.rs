//! The right answer, and the answers that the classic mistakes lead to.

use std::cell::OnceCell;

use crate::engine::Simulation;
use crate::life::{Edges, Grid, World, cycle, step};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    OneTooMany,
    OneTooFew,
    OtherEdges,
    InPlace,
    CountsItself,
    Swapped,
}

impl Mistake {
    const ALL: [Mistake; 6] = {
        use Mistake::*;
        [
            OneTooMany,
            OneTooFew,
            OtherEdges,
            InPlace,
            CountsItself,
            Swapped,
        ]
    };

    pub fn describe(self, edges: Edges) -> &'static str {
        match self {
            Mistake::OneTooMany => "one generation too many",
            Mistake::OneTooFew => "one generation too few",
            Mistake::OtherEdges if edges == Edges::Dead => "edges that wrap around",
            Mistake::OtherEdges => "edges that do not wrap around",
            Mistake::InPlace => "the board updated in place",
            Mistake::CountsItself => "a cell counted as its own neighbour",
            Mistake::Swapped => "rows and columns swapped",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Mistake::OneTooMany | Mistake::OneTooFew => {
                "the start is board 0; check the loop's bounds"
            }
            Mistake::OtherEdges => {
                "check the border, or give --edges if that is what the course wants"
            }
            Mistake::InPlace => "count every cell's neighbours before changing any cell",
            Mistake::CountsItself => "leave out the centre of the 3x3 block",
            Mistake::Swapped => "check the order of the indices in reading and printing",
        }
    }
}

/// The boards that one start leads to in one number of generations.
pub(crate) struct Solution<'a> {
    start: &'a Grid,
    pub(super) world: World,
    pub(super) generations: u64,
    pub right: Grid,
    /// By mistake, computed when first needed.
    wrong: OnceCell<Vec<(Mistake, Grid)>>,
}

impl<'a> Solution<'a> {
    pub fn new(start: &'a Grid, world: World, generations: u64) -> Solution<'a> {
        Solution {
            start,
            world,
            generations,
            right: play(start, &world, generations),
            wrong: OnceCell::new(),
        }
    }

    /// The mistakes that give exactly `board`.
    pub(super) fn mistakes_giving(&self, board: &Grid) -> Vec<Mistake> {
        let wrong = self.wrong.get_or_init(|| {
            Mistake::ALL
                .into_iter()
                .filter_map(|mistake| Some((mistake, self.answer_with(mistake)?)))
                .collect()
        });
        wrong
            .iter()
            .filter(|(_, answer)| answer == board)
            .map(|&(mistake, _)| mistake)
            .collect()
    }

    fn answer_with(&self, mistake: Mistake) -> Option<Grid> {
        let Solution {
            start,
            mut world,
            generations,
            ..
        } = *self;
        match mistake {
            Mistake::OneTooMany => return Some(play(&self.right, &world, 1)),
            Mistake::OneTooFew => return Some(play(start, &world, generations.checked_sub(1)?)),
            Mistake::Swapped => return Some(self.right.transposed()),
            Mistake::InPlace => {
                let step =
                    |board: &Grid| step::in_place(board, &world, 1, board.size().positions());
                return Some(cycle::repeat(start.clone(), generations, step));
            }
            Mistake::OtherEdges => {
                world.edges = if world.edges == Edges::Dead {
                    Edges::Torus
                } else {
                    Edges::Dead
                }
            }
            Mistake::CountsItself => {
                let counts = world.laws.rule.survival.iter();
                world.laws.rule.survival =
                    counts.filter_map(|count| count.checked_sub(1)).collect();
            }
        }
        Some(play(start, &world, generations))
    }
}

fn play(start: &Grid, world: &World, generations: u64) -> Grid {
    const STRIDE: u64 = 256;
    let most = cycle::repeat(start.clone(), generations / STRIDE, |board| {
        Simulation::replay(board, world, 0, STRIDE)
    });
    Simulation::replay(&most, world, 0, generations % STRIDE)
}
