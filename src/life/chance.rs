//! All randomness, as one fixed hash.
//!
//! A seed must give the same results on every platform and in every release, and no random-number crate
//! promises that for its distributions. A hash also has no state, so the order in which threads run
//! cannot change the results.

use std::fmt;

#[cfg(feature = "cli")]
use super::{Grid, Size, State};

/// The use that a random number is for, so that each use of a seed gets different numbers. Never change
/// these values, because saved seeds would then give other results.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Purpose {
    Soup = 1,
    Spread = 2,
    Mutate = 3,
    Kind = 4,
    Jitter = 5,
    Schedule = 6,
    NextSoup = 7,
    Digest = 8,
    Suite = 9,
}

pub(crate) fn hash(seed: u64, purpose: Purpose, time: u64, place: u64) -> u64 {
    [purpose as u64, time, place]
        .into_iter()
        .fold(mix(seed), |hash, word| mix(hash ^ word))
}

/// Returns a hash of `board`. Saved files hold this hash, so it must never change.
#[cfg(feature = "cli")]
pub(crate) fn digest(board: &Grid) -> u64 {
    let Size { width, height } = board.size();
    let size = hash(0, Purpose::Digest, width as u64, height as u64);
    board
        .packed()
        .fold(size, |digest, cells| mix(digest ^ cells))
}

/// One step of SplitMix64.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// A probability, stored as the bits of an `f64` so that `Eq` and `Hash` can be derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Chance(u64);

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.probability().fmt(f)
    }
}

impl Chance {
    pub const NEVER: Chance = Chance::of(0.0);
    pub const ALWAYS: Chance = Chance::of(1.0);

    /// Returns `None` unless `probability` is from 0 to 1.
    pub const fn new(probability: f64) -> Option<Chance> {
        if 0.0 <= probability && probability <= 1.0 {
            // `abs` turns -0 into 0.
            Some(Chance(probability.abs().to_bits()))
        } else {
            None
        }
    }

    /// Like `new`, for a constant. Panics unless `probability` is from 0 to 1.
    pub const fn of(probability: f64) -> Chance {
        Chance::new(probability).expect("a probability is from 0 to 1")
    }

    pub fn probability(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// Returns `true` with this probability, given a random `hash`. Only the top 53 bits of `hash` are
    /// used, since an `f64` holds no more.
    pub fn happens(self, hash: u64) -> bool {
        hash >> 11 < (self.probability() * (1_u64 << 53) as f64) as u64
    }
}

/// The density of a soup (a random board) when the user gives no density.
#[cfg(feature = "cli")]
pub(crate) const DEFAULT_DENSITY: Chance = Chance::of(0.35);

/// Returns a board on which each cell is live with chance `density`.
#[cfg(feature = "cli")]
pub(crate) fn soup(size: Size, density: Chance, seed: u64) -> Grid {
    Grid::from_fn(size, |at| {
        let roll = hash(seed, Purpose::Soup, at.row as u64, at.column as u64);
        State::from_alive(density.happens(roll))
    })
}

/// A repeatable stream of choices.
#[cfg(feature = "cli")]
pub(crate) struct Dice {
    seed: u64,
    rolls: u64,
}

#[cfg(feature = "cli")]
impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice { seed, rolls: 0 }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.rolls += 1;
        (hash(self.seed, Purpose::Schedule, self.rolls, 0) % bound as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn mix_gives_splitmix64s_first_output() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
    }

    /// The picture comes from a separate implementation of the hash, in Python.
    #[test]
    fn a_seed_means_the_same_soup_in_every_release() {
        let soup = soup(Size::new(8, 3), Chance::of(0.5), 7);
        assert_eq!(soup, "XOOXOXOO XXXOXOXO XXOXOXXO".parse().unwrap());
    }

    #[test]
    fn a_soup_has_the_density_asked_for() {
        let population = |density| soup(Size::new(100, 100), Chance::of(density), 1).population();
        assert_eq!((population(0.0), population(1.0)), (0, 10_000));
        assert!((2_850..3_150).contains(&population(0.3)));
    }
}
