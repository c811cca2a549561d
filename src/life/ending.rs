//! Noticing that a game is over: extinct, still, or in a loop.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use super::chance::Chance;
use super::{Grid, World, step};

/// How a game ends. Each generation is the first of that state. It prints as `run` reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// No cell lives, and none will.
    Extinct {
        /// The first empty board.
        at: u64,
    },
    /// The board no longer changes.
    StillLife {
        /// The first such board.
        from: u64,
    },
    /// The boards repeat.
    Loop {
        /// How many generations a turn takes.
        period: u64,
        /// The first board of the first turn.
        from: u64,
    },
}

/// `replay(board, world, from, to)` computes board `to` from board `from`.
pub(crate) type Replay = fn(&Grid, &World, u64, u64) -> Grid;

/// Is shown every board in turn, and keeps only a fingerprint of each.
pub(crate) struct EndingWatch {
    world: World,
    replay: Replay,
    /// The oldest board in `seen` and its generation. Any later one can be computed again from it.
    first: Option<(Grid, u64)>,
    /// Fingerprint and generation. A tree, because a hash table needs triple the memory while it
    /// grows.
    seen: BTreeSet<(u64, u64)>,
    fingerprint: fn(&Grid) -> u64,
}

impl EndingWatch {
    /// How many generations a watch is kept up by default, which bounds its memory.
    pub const DEFAULT_CAP: u64 = 10_000_000;

    pub fn new(world: World, replay: Replay) -> EndingWatch {
        EndingWatch {
            world,
            replay,
            first: None,
            seen: BTreeSet::new(),
            fingerprint,
        }
    }

    /// Equal fingerprints are only a hint, so the earlier board is computed again and compared.
    pub fn observe(&mut self, board: &Grid, generation: u64) -> Option<Ending> {
        let is_empty = !board.cells().iter().any(|state| state.is_alive());
        if is_empty && !self.world.laws.rule.birth.contains(0) {
            return Some(Ending::Extinct { at: generation });
        }
        if self.chance_can_change(board) {
            // A loop through this board could be left by luck, so nothing before it starts an
            // ending.
            self.first = None;
            self.seen.clear();
            return None;
        }
        let (first, first_generation) = self
            .first
            .get_or_insert_with(|| (board.clone(), generation));
        let fingerprint = (self.fingerprint)(board);
        for &(_, from) in self.seen.range((fingerprint, 0)..=(fingerprint, u64::MAX)) {
            if (self.replay)(first, &self.world, *first_generation, from) == *board {
                return Some(match generation - from {
                    1 => Ending::StillLife { from },
                    period => Ending::Loop { period, from },
                });
            }
        }
        self.seen.insert((fingerprint, generation));
        None
    }

    fn chance_can_change(&self, board: &Grid) -> bool {
        let World { edges, laws } = self.world;
        if laws.mutation.mutate == Chance::NEVER && !board.has_mutants() {
            return false;
        }
        board.size().positions().any(|at| {
            let by_rule = laws.by_rule(board.at(at), step::tally(board, at, edges));
            laws.mutation.leaves_to_chance(by_rule)
        })
    }
}

fn fingerprint(board: &Grid) -> u64 {
    let mut hasher = DefaultHasher::new();
    for cells in board.cells().chunks(32) {
        hasher.write_u64(
            cells
                .iter()
                .fold(0, |word, &state| word << 2 | state as u64),
        );
    }
    hasher.finish()
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Extinct { at } => write!(f, "extinct at generation {at}"),
            Ending::StillLife { from } => write!(f, "still life from generation {from}"),
            Ending::Loop { period, from } => write!(f, "period {period} from generation {from}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Edges;

    fn ending(picture: &str, mut watch: EndingWatch) -> Option<Ending> {
        let world = watch.world;
        let mut board: Grid = picture.parse().unwrap();
        (0..100).find_map(|generation| {
            let ending = watch.observe(&board, generation);
            board = step::next_board(&board, &world, generation + 1);
            ending
        })
    }

    #[test]
    fn colliding_fingerprints_are_never_a_repeat() {
        let mut watch = EndingWatch::new(
            World {
                edges: Edges::Torus,
                ..World::default()
            },
            step::later_board,
        );
        watch.fingerprint = |_| 0;
        // A glider moves one cell in four generations, so it rounds a 6x6 torus in 24.
        let glider = ".X.... ..X... XXX... ...... ...... ......";
        assert_eq!(
            ending(glider, watch),
            Some(Ending::Loop {
                period: 24,
                from: 0
            })
        );
    }

    #[test]
    fn an_empty_board_is_not_extinct_under_b0() {
        let mut world = World::default();
        world.laws.rule = "B0/S".parse().unwrap();
        assert_eq!(
            ending("... ...", EndingWatch::new(world, step::later_board)),
            Some(Ending::Loop { period: 2, from: 0 })
        );
    }

    #[test]
    fn a_repeat_is_no_ending_while_chance_can_change_it() {
        let with = |mutate, spread| {
            let mut world = World::default();
            world.laws.mutation.mutate = Chance::new(mutate).unwrap();
            world.laws.mutation.spread = Chance::new(spread).unwrap();
            EndingWatch::new(world, step::later_board)
        };
        assert_eq!(ending("XX XX", with(1e-12, 0.0)), None);
        assert_eq!(ending("C. ..", with(0.0, 1e-12)), None);
        assert_eq!(
            ending("C. ..", with(0.5, 0.0)),
            Some(Ending::StillLife { from: 0 })
        );
        assert_eq!(
            ending("C. ..", with(0.5, 1.0)),
            Some(Ending::StillLife { from: 1 })
        );
    }
}
