//! Noticing that a game is over, in bounded memory.
//!
//! `EndingFinder` keeps a fingerprint (a hash) of each board. When there are too many, only every
//! second fingerprint is kept, then every fourth, and so on. A repeat may then be noticed late, which
//! can also happen in a resumed run. So the first repeat is found by computing earlier boards again.

use std::collections::BTreeSet;

use super::{BoardView, Ending, Grid, World};

/// `replay(board, world, from, to)` computes the board of generation `to` from the board of generation
/// `from`. The result is `None` if the user stopped the run, and then no ending is reported.
pub(crate) type Replay = fn(&Grid, &World, u64, u64) -> Option<Grid>;

/// Finds the ending of a game. Call `observe` for every board in turn.
pub(crate) struct EndingFinder {
    world: World,
    replay: Replay,
    /// The oldest board that an ending could start from. Every later board can be computed from this
    /// board.
    origin: Option<Numbered>,
    /// The first generation, at or after `origin`, that was given to `observe`.
    first_shown: Option<u64>,
    /// Pairs of a fingerprint and its generation. This is a tree, because a hash table needs three
    /// times its memory while it grows.
    kept: BTreeSet<(u64, u64)>,
    /// A fingerprint is kept only if its generation is a multiple of `spacing`.
    spacing: u64,
    capacity: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Numbered {
    pub board: Grid,
    pub generation: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub ending: Ending,
    /// The first empty board, or the first repeated board. The run may have gone past this board.
    pub last: Numbered,
}

impl EndingFinder {
    /// For this many generations, every repeat is noticed at once.
    pub const DEFAULT_CAP: u64 = 10_000_000;

    pub fn new(world: World, replay: Replay) -> EndingFinder {
        EndingFinder {
            world,
            replay,
            origin: None,
            first_shown: None,
            kept: BTreeSet::new(),
            spacing: 1,
            capacity: EndingFinder::DEFAULT_CAP as usize,
        }
    }

    /// Tells the finder that the run began at `origin`, although `observe` will get only later boards.
    #[cfg(feature = "cli")]
    pub fn resume_from(&mut self, origin: Numbered) {
        self.origin = Some(origin);
    }

    pub fn observe(&mut self, board: &impl BoardView, generation: u64) -> Option<Found> {
        if board.is_left_to_chance(&self.world) {
            // Chance could break a loop through this board, so no earlier board can start a true loop.
            self.origin = None;
            self.first_shown = None;
            self.kept.clear();
            self.spacing = 1;
            return None;
        }
        let now = || Numbered {
            board: board.grid(),
            generation,
        };
        self.origin.get_or_insert_with(now);
        self.first_shown.get_or_insert(generation);

        if board.is_empty() && !self.world.laws.rule.birth.contains(0) {
            return self.extinction(&now());
        }
        let fingerprint = board.fingerprint();
        for &(_, earlier) in self.kept.range((fingerprint, 0)..=(fingerprint, u64::MAX)) {
            // Different boards can have equal fingerprints, so compare the boards themselves.
            if self.board_at(earlier)? == board.grid() {
                return self.first_repeat(&now(), generation - earlier);
            }
        }
        self.keep(fingerprint, generation);
        None
    }

    /// Finds an ending that came by generation `last`, but was not yet noticed. Call this after the
    /// last `observe`. Further boards are computed for as long as noticing could take. `goes_on` gets
    /// the progress, from 0 to 1, and returns `false` to stop the search.
    pub fn conclude(
        &mut self,
        shown: &impl BoardView,
        last: u64,
        mut goes_on: impl FnMut(f64) -> bool,
    ) -> Option<Found> {
        let mut board = shown.grid();
        let mut generation = last;
        while generation - last < self.most_delay()? && generation < u64::MAX {
            goes_on((generation - last) as f64 / self.most_delay()? as f64).then_some(())?;
            board = (self.replay)(&board, &self.world, generation, generation + 1)?;
            generation += 1;
            if let Some(found) = self.observe(&shown.with(board.clone()), generation) {
                return (found.last.generation <= last).then_some(found);
            }
        }
        None
    }

    fn most_delay(&self) -> Option<u64> {
        let unseen = self.first_shown? - self.origin.as_ref()?.generation;
        Some(unseen.saturating_add(self.spacing - 1))
    }

    fn keep(&mut self, fingerprint: u64, generation: u64) {
        if self.kept.len() >= self.capacity {
            self.spacing *= 2;
            let spacing = self.spacing;
            self.kept.retain(|(_, kept)| kept.is_multiple_of(spacing));
        }
        if generation.is_multiple_of(self.spacing) {
            self.kept.insert((fingerprint, generation));
        }
    }

    fn extinction(&self, empty: &Numbered) -> Option<Found> {
        let earliest = self.earliest_unnoticed(empty.generation, 1);
        let at = self.start_of_cycle(empty, 1, earliest)?;
        let last = Numbered {
            board: empty.board.clone(),
            generation: at,
        };
        let ending = Ending::Extinct { at };
        Some(Found { ending, last })
    }

    fn first_repeat(&self, repeat: &Numbered, period: u64) -> Option<Found> {
        let known = Numbered {
            board: repeat.board.clone(),
            generation: repeat.generation - period,
        };
        let earliest = self.earliest_unnoticed(known.generation, self.spacing);
        let from = self.start_of_cycle(&known, period, earliest)?;
        let ending = match period {
            1 => Ending::StillLife { from },
            _ => Ending::Loop { period, from },
        };
        let last = Numbered {
            board: self.on_cycle(&known, period, from)?,
            generation: from + period,
        };
        Some(Found { ending, last })
    }

    /// Returns the earliest generation at which an ending could have begun, if the ending was first
    /// noticed at `generation` by looking at boards that are `spacing` apart.
    fn earliest_unnoticed(&self, generation: u64, spacing: u64) -> u64 {
        match self.first_shown {
            Some(first) if generation - first >= spacing => generation - spacing + 1,
            _ => self.origin().generation,
        }
    }

    /// Returns the first generation, from `earliest` on, whose board is on the same cycle as `known`. A
    /// game never leaves its cycle, so a binary search works.
    fn start_of_cycle(&self, known: &Numbered, period: u64, earliest: u64) -> Option<u64> {
        let mut low = earliest;
        let mut high = known.generation;
        // Each replay starts from `base`, which is never later than `low`. So the whole search computes
        // each generation only about twice.
        let mut base = self.origin().clone();
        while low < high {
            let middle = low.midpoint(high);
            let board = (self.replay)(&base.board, &self.world, base.generation, middle)?;
            if board == self.on_cycle(known, period, middle)? {
                high = middle;
            } else {
                low = middle + 1;
                base = Numbered {
                    board,
                    generation: middle,
                };
            }
        }
        Some(low)
    }

    /// Returns the board that an earlier `generation` must have had, if that board was on the cycle of
    /// `known`.
    fn on_cycle(&self, known: &Numbered, period: u64, generation: u64) -> Option<Grid> {
        let behind = (known.generation - generation) % period;
        (self.replay)(&known.board, &self.world, 0, (period - behind) % period)
    }

    fn board_at(&self, generation: u64) -> Option<Grid> {
        let origin = self.origin();
        (self.replay)(&origin.board, &self.world, origin.generation, generation)
    }

    fn origin(&self) -> &Numbered {
        self.origin.as_ref().expect("a board has been shown")
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::life::chance::{Chance, soup};
    use crate::life::{Edges, Size, step};

    fn replay(board: &Grid, world: &World, from: u64, to: u64) -> Option<Grid> {
        Some(step::later_board(board, world, from, to))
    }

    /// A board whose fingerprint is always 0, so that all fingerprints collide.
    struct Colliding(Grid);

    impl BoardView for Colliding {
        fn grid(&self) -> Grid {
            self.0.clone()
        }
        fn with(&self, grid: Grid) -> Colliding {
            Colliding(grid)
        }
        fn fingerprint(&self) -> u64 {
            0
        }
        fn is_empty(&self) -> bool {
            self.0.is_empty()
        }
        fn is_left_to_chance(&self, world: &World) -> bool {
            self.0.is_left_to_chance(world)
        }
    }

    fn ending(picture: &str, mut finder: EndingFinder) -> Option<Ending> {
        let world = finder.world;
        let mut board: Grid = picture.parse().unwrap();
        (0..100).find_map(|generation| {
            let ending = finder.observe(&Colliding(board.clone()), generation);
            board = step::next_board(&board, &world, generation + 1);
            ending.map(|found| found.ending)
        })
    }

    #[test]
    fn colliding_fingerprints_are_never_a_repeat() {
        let world = World::new(Edges::Torus, Default::default());
        let finder = EndingFinder::new(world, replay);

        // A glider moves one cell in four generations, so it rounds a 6x6 torus in 24.
        let glider = ".X.... ..X... XXX... ...... ...... ......";
        let (period, from) = (24, 0);
        assert_eq!(ending(glider, finder), Some(Ending::Loop { period, from }));
    }

    #[test]
    fn an_empty_board_is_not_extinct_under_b0() {
        let mut world = World::default();
        world.laws.rule = "B0/S".parse().unwrap();
        assert_eq!(
            ending("... ...", EndingFinder::new(world, replay)),
            Some(Ending::Loop { period: 2, from: 0 })
        );
    }

    #[test]
    fn a_repeat_is_no_ending_while_chance_can_change_it() {
        let with = |mutate, spread| {
            let mut world = World::default();
            world.laws.mutation.mutate = Chance::of(mutate);
            world.laws.mutation.spread = Chance::of(spread);
            EndingFinder::new(world, replay)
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

    /// Finds the ending by comparing each board with all before it.
    fn plain_search(boards: &[Grid]) -> Option<Found> {
        (0..boards.len()).find_map(|now| {
            let generation = now as u64;
            let earlier = boards[..now].iter().position(|board| *board == boards[now]);
            let ending = match earlier.map(|from| from as u64) {
                _ if boards[now].population() == 0 => Ending::Extinct { at: generation },
                Some(from) if from + 1 == generation => Ending::StillLife { from },
                Some(from) => Ending::Loop {
                    period: generation - from,
                    from,
                },
                None => return None,
            };
            let last = Numbered {
                board: boards[now].clone(),
                generation,
            };
            Some(Found { ending, last })
        })
    }

    #[test]
    fn a_short_memory_or_a_late_start_finds_the_same_ending() {
        let world = World {
            edges: Edges::Torus,
            ..World::default()
        };
        for seed in 0..60 {
            let mut boards = vec![soup(Size::new(6, 5), Chance::of(0.4), seed)];
            for generation in 0..70 {
                boards.push(step::next_board(&boards[generation], &world, 1));
            }
            for last in 0..boards.len() {
                for (capacity, first_shown) in [(3, 0), (99, last), (4, last / 2)] {
                    let mut finder = EndingFinder::new(world, replay);
                    finder.capacity = capacity;
                    finder.resume_from(Numbered {
                        board: boards[0].clone(),
                        generation: 0,
                    });
                    let found = (first_shown..=last)
                        .find_map(|now| finder.observe(&boards[now], now as u64))
                        .or_else(|| finder.conclude(&boards[last], last as u64, |_| true));
                    let expected = plain_search(&boards[..=last]);
                    assert_eq!(found, expected, "seed {seed}, to {last}");
                    assert!(finder.kept.len() <= capacity);
                }
            }
        }
    }
}
