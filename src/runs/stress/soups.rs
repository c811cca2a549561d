//! Supplies a new soup (a random board) whenever the current soup has settled into a cycle.

use crate::format::checkpoint::StressProgress;
use crate::life::chance::{Chance, Purpose, hash, soup};
use crate::life::cycle::CycleFinder;
use crate::life::{Grid, Numbered, Replay, Size, World};

/// A settled soup nearly always repeats with a period shorter than this.
const SHORT_PERIOD: u64 = 16;

#[derive(Clone)]
pub(crate) struct Soups {
    density: Chance,
    seed: u64,
    pub reseeds: u64,
    /// The generation at which the last new soup was loaded.
    pub reseeded_at: u64,
    /// Finds the usual, short cycles sooner than `any_cycle` does.
    short_cycles: CycleFinder<Grid>,
    any_cycle: CycleFinder<Grid>,
}

impl Soups {
    pub fn new(density: Chance, seed: u64) -> Soups {
        Soups {
            density,
            seed,
            reseeds: 0,
            reseeded_at: 0,
            short_cycles: CycleFinder::for_periods_up_to(SHORT_PERIOD),
            any_cycle: CycleFinder::new(),
        }
    }

    /// Restores the state for a resumed run, as if `replacement_for` had seen every board from `origin`
    /// to the board before `generation`.
    pub fn catch_up(
        &mut self,
        origin: &Numbered,
        progress: StressProgress,
        world: &World,
        generation: u64,
        replay: Replay,
    ) {
        self.reseeds = progress.reseeds;
        self.reseeded_at = progress.reseeded_at;
        let loaded = match self.reseeds {
            0 => origin.clone(),
            _ => Numbered {
                board: self.current(origin.board.size()),
                generation: self.reseeded_at,
            },
        };
        let first = loaded.generation.max(self.first_watched());
        let board = |step| replay(&loaded.board, world, loaded.generation, first + step);
        let shown = generation.saturating_sub(first);
        self.short_cycles.catch_up(shown, board);
        self.any_cycle.catch_up(shown, board);
    }

    /// Returns the next soup if `board` repeats an earlier board. Call this for every board in turn.
    pub fn replacement_for(&mut self, board: &Grid, generation: u64) -> Option<Grid> {
        if generation < self.first_watched() {
            return None;
        }
        let short_period = self.short_cycles.observe(board);
        let any_period = self.any_cycle.observe(board);
        if short_period.is_none() && any_period.is_none() {
            return None;
        }
        *self = Soups {
            reseeds: self.reseeds + 1,
            reseeded_at: generation,
            ..Soups::new(self.density, self.seed)
        };
        Some(self.current(board.size()))
    }

    /// Returns the first generation that the cycle finders see: the generation after the last new soup
    /// was loaded.
    fn first_watched(&self) -> u64 {
        self.reseeded_at + u64::from(self.reseeds > 0)
    }

    fn current(&self, size: Size) -> Grid {
        let seed = hash(self.seed, Purpose::NextSoup, self.reseeds, 0);
        soup(size, self.density, seed)
    }
}
