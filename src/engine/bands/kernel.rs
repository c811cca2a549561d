//! The rule as logic gates, on 64 cells at once.
//!
//! Each cell's 3x3 block is summed in binary, one word for each digit: first along the rows, then
//! down the columns. The loops run over plain slices with no branch, so that the compiler
//! vectorises them.

use crate::life::Rule;

/// Words summed at a time, so that the sums stay in the fastest cache.
const TILE: usize = 1024;

pub(super) struct Kernel {
    rule: Rule,
    /// The two digits of each cell's sum with its left and right neighbours.
    ones: Vec<u64>,
    twos: Vec<u64>,
}

impl Kernel {
    pub fn new(rule: Rule) -> Kernel {
        Kernel {
            rule,
            ones: Vec::new(),
            twos: Vec::new(),
        }
    }

    /// Replaces every row of a band's `words` but the first and the last.
    pub fn step(&mut self, words: &mut [u64], stride: usize) {
        if self.rule == Rule::CONWAY {
            // The block holds three, or it holds four and the centre is one of them.
            return self.step_with(words, stride, |alive, [ones, twos, fours, _]| {
                ones & twos & !fours | alive & !ones & !twos & fours
            });
        }
        let mask = |lives: bool| if lives { u64::MAX } else { 0 };
        let born: [u64; 10] = std::array::from_fn(|sum| mask(self.rule.birth.contains(sum as u8)));
        let stays: [u64; 10] =
            std::array::from_fn(|sum| mask(sum > 0 && self.rule.survival.contains(sum as u8 - 1)));
        self.step_with(words, stride, |alive, [ones, twos, fours, eights]| {
            let at = |sum: usize| select(alive, stays[sum], born[sum]);
            let pair = |sum: usize| select(ones, at(sum + 1), at(sum));
            let four = |sum: usize| select(twos, pair(sum + 2), pair(sum));
            select(eights, pair(8), select(fours, four(4), four(0)))
        });
    }

    #[inline]
    fn step_with(&mut self, words: &mut [u64], stride: usize, rule: impl Fn(u64, [u64; 4]) -> u64) {
        let end = words.len() - 1 - stride;
        let tile = TILE.max(4 * stride).min(end - 1 - stride);
        self.ones.resize(tile + 2 * stride, 0);
        self.twos.resize(tile + 2 * stride, 0);

        // Words are replaced in place. That is safe because a row is summed before the one above it
        // changes.
        let mut start = 1 + stride;
        let mut carried = 0;
        loop {
            let length = tile.min(end - start);
            let summed = carried..length + 2 * stride;
            let source = &words[start - stride + carried - 1..start + length + stride + 1];
            sum_along(
                source,
                stride,
                &mut self.ones[summed.clone()],
                &mut self.twos[summed],
            );

            let [ones_above, ones_level, ones_below] = three_rows(&self.ones, stride, length);
            let [twos_above, twos_level, twos_below] = three_rows(&self.twos, stride, length);
            let cells = &mut words[start..][..length];
            for i in 0..length {
                let (ones, carry) = add(ones_above[i], ones_level[i], ones_below[i]);
                let (twos, fours) = add(twos_above[i], twos_level[i], twos_below[i]);
                cells[i] = rule(
                    cells[i],
                    [
                        ones,
                        twos ^ carry,
                        fours ^ twos & carry,
                        fours & twos & carry,
                    ],
                );
            }

            start += length;
            if start == end {
                return;
            }
            carried = 2 * stride;
            self.ones.copy_within(length..length + carried, 0);
            self.twos.copy_within(length..length + carried, 0);
        }
    }
}

/// `source` has one more word at each end than the sums.
#[inline]
fn sum_along(source: &[u64], stride: usize, ones: &mut [u64], twos: &mut [u64]) {
    let [before, words, after] = three_rows(source, 1, ones.len());
    let twos = &mut twos[..ones.len()];
    if stride == 1 {
        for i in 0..ones.len() {
            let (low, high) = add(words[i] << 1, words[i], words[i] >> 1);
            ones[i] = low;
            twos[i] = high;
        }
    } else {
        for i in 0..ones.len() {
            let west = words[i] << 1 | before[i] >> 63;
            let east = words[i] >> 1 | after[i] << 63;
            let (low, high) = add(west, words[i], east);
            ones[i] = low;
            twos[i] = high;
        }
    }
}

#[inline]
fn three_rows(words: &[u64], stride: usize, length: usize) -> [&[u64]; 3] {
    [
        &words[..length],
        &words[stride..][..length],
        &words[2 * stride..][..length],
    ]
}

/// A full adder: the low and the high digit of the sum.
#[inline]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline]
fn select(condition: u64, yes: u64, no: u64) -> u64 {
    no ^ condition & (yes ^ no)
}
