//! A rule as logic gates, on a word of cells at once.
//!
//! Each cell's neighbours are summed in binary, with a word for each digit: first down the columns,
//! and then along the row. Everything here is inlined, so that it is compiled for its caller's
//! vectors.

use crate::life::Rule;

pub(in crate::simulator::engine) trait Gates {
    /// Returns the next states of the cells in `level`. The first and last bits of the result mean
    /// nothing.
    fn next(&self, above: u64, level: u64, below: u64) -> u64;
}

/// The number of a cell's live neighbours is `one + 2 * (two + other_two) + 4 * four`.
struct Sum {
    one: u64,
    two: u64,
    other_two: u64,
    four: u64,
}

#[inline(always)]
fn sum_of_neighbours(above: u64, level: u64, below: u64) -> Sum {
    let (column_ones, column_twos) = add(above, level, below);
    // In a cell's own column, only the cells above and below are neighbours.
    let (one, two) = add(column_ones << 1, above ^ below, column_ones >> 1);
    let (other_two, four) = add(column_twos << 1, above & below, column_twos >> 1);
    Sum {
        one,
        two,
        other_two,
        four,
    }
}

/// A full adder: the low and the high digit of the sum.
#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ c ^ b, a & c | (a ^ c) & b)
}

pub(in crate::simulator::engine) struct Conway;

impl Gates for Conway {
    #[inline(always)]
    fn next(&self, above: u64, level: u64, below: u64) -> u64 {
        let sum = sum_of_neighbours(above, level, below);
        let is_two_or_three = (sum.two ^ sum.other_two) & !sum.four;
        is_two_or_three & (sum.one | level)
    }
}

/// Each array has a word for each count of neighbours: all ones if the cell lives, or else zero.
#[derive(Clone)]
pub(in crate::simulator::engine) struct AnyRule {
    born: [u64; 9],
    survives: [u64; 9],
}

impl AnyRule {
    pub fn new(rule: Rule) -> AnyRule {
        let mask = |lives: bool| if lives { u64::MAX } else { 0 };
        AnyRule {
            born: std::array::from_fn(|count| mask(rule.birth.contains(count as u8))),
            survives: std::array::from_fn(|count| mask(rule.survival.contains(count as u8))),
        }
    }

    #[inline(always)]
    fn at(&self, count: usize, level: u64) -> u64 {
        select(level, self.survives[count], self.born[count])
    }

    /// The next states of the cells whose count is `first` to `first + 3`.
    #[inline(always)]
    fn among_four(&self, first: usize, level: u64, ones: u64, twos: u64) -> u64 {
        let low = select(ones, self.at(first + 1, level), self.at(first, level));
        let high = select(ones, self.at(first + 3, level), self.at(first + 2, level));
        select(twos, high, low)
    }
}

impl Gates for AnyRule {
    #[inline(always)]
    fn next(&self, above: u64, level: u64, below: u64) -> u64 {
        let sum = sum_of_neighbours(above, level, below);
        let twos = sum.two ^ sum.other_two;
        let carry = sum.two & sum.other_two;
        let from_zero = self.among_four(0, level, sum.one, twos);
        let from_four = self.among_four(4, level, sum.one, twos);
        let below_eight = select(sum.four ^ carry, from_four, from_zero);
        select(sum.four & carry, self.at(8, level), below_eight)
    }
}

#[inline(always)]
fn select(condition: u64, yes: u64, no: u64) -> u64 {
    no ^ condition & (yes ^ no)
}
